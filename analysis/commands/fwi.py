"""``firereport fwi``."""

from typing import Annotated

from typer import Option

from ..errors import FireReportError, NotComputable
from ._inputs import ClassLimits, Inputs, Latitudes, with_inputs
lazy from ..analyses import indices
lazy from ..analyses.further_indices import further_indices
lazy from ..analyses.requirements import full_weather
lazy from ..data.schema import WEATHER
lazy from ..data.study import Note, Study
lazy from ._tables import print_table, read, with_classes, with_latitudes


@with_inputs
def fwi(
    inputs: Inputs,
    latitude: Latitudes = None,
    start_ffmc: Annotated[
        float | None, Option(help="The FFMC before each season. [default: 85]")
    ] = None,
    start_dmc: Annotated[
        float | None, Option(help="The DMC before each season. [default: 6]")
    ] = None,
    start_dc: Annotated[
        float | None, Option(help="The DC before each season. [default: 15]")
    ] = None,
    season_start: Annotated[
        str | None, Option(metavar="MM-DD", help="Start the codes on this day each year.")
    ] = None,
    season_end: Annotated[
        str | None, Option(metavar="MM-DD", help="The last day of each season.")
    ] = None,
    overwinter: Annotated[
        bool | None, Option(help="Start each season's DC from the last one and the winter's rain.")
    ] = None,
    index: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Add vpd, kbdi, ffdi, nesterov or fosberg. Repeat for more."),
    ] = None,
    annual_rain: Annotated[
        float | None,
        Option(min=0, metavar="MM", help="For kbdi and ffdi. [default: each region's mean]"),
    ] = None,
    class_limits: ClassLimits = None,
    list_all: Annotated[bool, Option("--all", help="List every short gap.")] = False,
) -> None:
    """Print the clean table with the six indices computed from the weather, plus dsr and danger.

    Indices in the files are replaced. With no FILE, reads the study in the current folder.
    """
    start_up = {"ffmc": start_ffmc, "dmc": start_dmc, "dc": start_dc}
    seasons = {"season_start": season_start, "season_end": season_end, "overwinter": overwinter}
    study = with_latitudes(read(inputs, {"start_up": start_up, "indices": seasons}), latitude)
    added, notes = further_indices(study, index or [], annual_rain)
    notes = [*study.notes, *indices.input_notes(study), *notes]
    if added and not study.has(*WEATHER):
        table = study.table
        notes.append(Note("no-indices", "The FWI system needs all four readings, so is not run."))
    else:
        _check(study)
        table, scale = with_classes(indices.with_indices(study, study.table), class_limits)
        gaps = indices.weather_gaps(study, table)
        most = None if list_all else indices.MOST_DATES
        notes += [*indices.gap_notes(study, gaps, most=most), scale]
    print_table(table.assign(**added), notes)


def _check(study: Study) -> None:
    try:
        full_weather(study)
    except NotComputable as reason:
        hint = " --index kbdi gives a drought index from temperature and rain alone."
        raise FireReportError(f"{reason}{hint * study.has('temperature', 'rain')}") from None
    if absent := [name for name in study.regions if name not in study.latitudes]:
        raise FireReportError(
            f"The day lengths depend on the latitude, and none is known for {', '.join(absent)}. "
            "Give --latitude DEGREES (negative in the south), or --latitude REGION=DEGREES for "
            "each region, or set it in study.toml."
        )
    indices.check_daily(study)
