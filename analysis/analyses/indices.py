"""The indices computed from the study's weather, and where the report's indices come from."""

import json
from dataclasses import replace
from typing import Any

import pandas as pd

from ..data.log import counted, listed, quoted
from ..data.schema import INDICES
from ..data.seasons import number_seasons
from ..data.study import Note, Study
from ..errors import NotComputable
from ..fwi.frame import fire_weather
from ..fwi.listing import GAP_DATES, list_gaps
from ..fwi.seasons import is_daily
from .requirements import full_weather
from .step import analysis, use

MOST_DATES = 30
NOT_DAILY = (
    "The moisture codes add up every day's drying and rain, and most of these readings are more "
    "than a day apart."
)
LONG_GAP_RULE = (
    "A long gap lasts over bridge_days, or comes in a month of many gaps. The codes run through it "
    "in wet weather and in dry, and an index is left empty until the two runs agree."
)


def with_seasons(study: Study) -> pd.DataFrame:
    """The tidy table with each row's ``season``."""
    break_days = study.settings.analysis.season_break_days
    season = number_seasons(study.table, break_days=break_days, latitudes=study.latitudes)
    return study.table.assign(season=season)


def in_supplied_season(table: pd.DataFrame) -> pd.Series:
    """Whether the region and ``season`` of each row give any index on any day."""
    supplied = table[list(INDICES)].notna().any(axis=1)
    return supplied.groupby([table["region"], table["season"]]).transform("any")


def _check_computable(study: Study) -> None:
    full_weather(study)
    if absent := [name for name in study.regions if name not in study.latitudes]:
        others = f" or for {counted(len(absent) - 1, 'other region')}" if len(absent) > 1 else ""
        raise NotComputable(
            "Computing the fire weather indices needs each region's latitude, and none is given "
            f"for {quoted(absent[0])}{others}: add a latitude under "
            f"[regions.{json.dumps(absent[0], ensure_ascii=False)}] in study.toml."
        )


def check_daily(study: Study) -> None:
    """Refuse a study in which no region is read every day."""
    if len(_not_daily(study)) == len(study.regions):
        raise NotComputable(f"The fire weather indices cannot be computed. {NOT_DAILY}")


def _not_daily(study: Study) -> list[str]:
    dates = study.table.dropna(subset=["temperature", "rain"]).groupby("region", sort=False)["date"]
    return [str(name) for name, own in dates if not is_daily(own.to_numpy("M8[D]").astype(int))]


def _options(study: Study) -> dict[str, Any]:
    break_days = study.settings.analysis.season_break_days
    return {"latitude": study.latitudes, "break_days": break_days, **dict(study.settings.indices)}


def with_indices(study: Study, table: pd.DataFrame) -> pd.DataFrame:
    """Compute the indices of `table` under the study's settings."""
    _check_computable(study)
    return fire_weather(table, start_up=study.settings.start_up, **_options(study))


def input_notes(study: Study) -> list[Note]:
    """What a reader of indices from this study's weather must know about that weather."""
    notes = []
    if units := [f"the {name} in {unit}" for name, unit in study.assumed_units.items()]:
        message = f"No unit was stated, so the indices take {listed(units)}."
        notes.append(Note("units-assumed", f"{message} If that is wrong, set [units] or --unit."))
    if study.not_at_noon:
        message = (
            "The indices are defined for noon, but the data give daily means or extremes of the "
            f"{listed(study.not_at_noon)}. Means understate the danger, and extremes overstate it."
        )
        notes.append(Note("indices-not-noon", message))
    return notes


def gap_notes(study: Study, gaps: pd.DataFrame, *, most: int | None = MOST_DATES) -> list[Note]:
    """Date each row of `weather_gaps`, but at `most` so many bridged gaps in a region."""
    first, last, resumed = (gaps[key].dt.strftime("%Y-%m-%d") for key in GAP_DATES)
    gaps = gaps.assign(dates=first.where(first == last, first + " to " + last), resumed=resumed)
    notes = [
        Note("not-daily", f"{quoted(r)} has no indices. {NOT_DAILY}") for r in _not_daily(study)
    ]
    for region, rows in gaps.groupby("region", sort=False):
        name, events = quoted(region), dict(list(rows.groupby("event")))
        for event, origin in _origins(study).items():
            if event in events:
                dates = listed(events[event]["dates"], most=len(rows))
                notes.append(
                    Note("codes-started", f"The codes of {name} start {origin} on {dates}.")
                )
        if "short gap" in events:
            short = events["short gap"]["dates"]
            shown = most or len(short)
            hint = " --all lists every one." if len(short) > shown else ""
            message = (
                f"The codes of {name} run through {counted(len(short), 'short gap')}, on "
                f"interpolated readings and no rain: {listed(short, most=shown)}.{hint}"
            )
            notes.append(Note("gap-bridged", message))
        long = rows[rows["event"] == "long gap"]
        for again, spell in long.groupby("resumed", dropna=False):
            lacks = (
                f"{missing} on {listed(own['dates'], most=len(own))}"
                for missing, own in spell.groupby("missing", sort=False)
            )
            outcome = (
                f"All six indices are given again on {again}."
                if isinstance(again, str)
                else "No later day of the season has all six indices."
            )
            notes.append(Note("gap-long", f"{name} lacks {'; '.join(lacks)}. {outcome}"))
    if (gaps["event"] == "long gap").any():
        notes.append(Note("gap-rule", LONG_GAP_RULE))
    return notes


def _origins(study: Study) -> dict[str, str]:
    start = listed(f"{name.upper()} {value:g}" for name, value in study.settings.start_up)
    return {
        "start": f"from {start}, with no memory of earlier weather,",
        "overwintered start": "afresh, with the DC overwintered,",
    }


def supply_notes(study: Study) -> list[Note]:
    """Say so if only some regions or seasons supply indices."""
    bare = (~in_supplied_season(with_seasons(study))).sum()
    if not bare or not study.supplies_indices:
        return []
    message = (
        f"Some regions or seasons supply indices and others ({bare:,} rows) do not. Those rows are "
        "left without, so that two calculations are never mixed. Replace the files by the output "
        "of `firereport fwi` to have indices from one calculation throughout."
    )
    return [Note("indices-partial", message)]


@analysis()
def recomputed(study: Study) -> pd.DataFrame:
    """The study's rows with ``season``, and indices, ``dsr`` and ``danger`` from the weather."""
    check_daily(study)
    return with_indices(study, with_seasons(study))


@analysis()
def weather_gaps(study: Study, recomputed: pd.DataFrame = use(recomputed)) -> pd.DataFrame:
    """Every start of the moisture codes and every gap in their weather; see `list_gaps`."""
    return list_gaps(recomputed, **_options(study))


def study_notes(study: Study, *, most: int | None = MOST_DATES) -> list[Note]:
    """The notes on the indices that the study supplies, or that it would be given."""
    try:
        gaps = gap_notes(study, weather_gaps(study, recomputed(study)), most=most)
    except NotComputable as reason:
        if not study.supplies_indices:
            return [Note("no-indices", str(reason))]
        gaps = []
    if study.supplies_indices:
        gaps = [replace(note, message=f"(Recomputed indices) {note.message}") for note in gaps]
    return [*supply_notes(study), *input_notes(study), *gaps]


@analysis()
def indices(study: Study) -> None:
    """The table `days` has indices, supplied or computed."""
    if not study.supplies_indices:
        _check_computable(study)
        check_daily(study)
