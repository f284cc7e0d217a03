"""``firereport init``."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import FireReportError
lazy from ..build.project import create_project
lazy from ..data.regions import UNNAMED
lazy from ..data.starter import place_settings

Day = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Of the study's period.")]


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the project.")],
    more: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE...", help="Data to copy into data/raw/.")
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start from an example: france or cases.")
    ] = None,
    region: Annotated[str | None, typer.Option(help="The name of a place to fetch.")] = None,
    latitude: Annotated[float | None, typer.Option(help="Its degrees north.")] = None,
    longitude: Annotated[float | None, typer.Option(help="Its degrees east.")] = None,
    radius_km: Annotated[float | None, typer.Option(help="Fires this near are its own.")] = None,
    outline: Annotated[Path | None, typer.Option(help="Or its outline, as GeoJSON.")] = None,
    country: Annotated[list[str] | None, typer.Option(help="Its country, in English.")] = None,
    timezone: Annotated[str | None, typer.Option(help="Such as Europe/Lisbon.")] = None,
    start_date: Day = None,
    end_date: Day = None,
) -> None:
    """Start a report project, from data or from a place. Nothing that exists is overwritten."""
    # An option takes one value, so the rest of `--data a.csv b.csv` arrives as arguments.
    if more and not data:
        raise typer.BadParameter("put --data before the data files")
    if data and example:
        raise typer.BadParameter("an example brings its own data")
    files = [*(data or []), *(more or [])]
    days = _given(start_date=start_date, end_date=end_date)
    period = {name: day.date() for name, day in days.items()}
    place = _given(latitude=latitude, longitude=longitude, radius_km=radius_km)
    place |= _given(outline=outline and outline.name, country=country, timezone=timezone)
    text = None
    if region or period or place:
        if files or example:
            raise typer.BadParameter("with --data or --example, write the place in data/study.toml")
        if not (start_date and (outline or None not in (latitude, longitude))):
            raise typer.BadParameter(
                "a place needs --start-date, and --latitude and --longitude or --outline"
            )
        text = place_settings(region or UNNAMED, period, place)
    try:
        kept = create_project(folder, files, example=example, settings=text, outline=outline)
    except OSError as error:
        raise FireReportError(f"Cannot make the project: {error}.") from None
    if kept:
        examples = ", ".join(str(path.relative_to(folder)) for path in sorted(kept)[:3])
        print(f"Left {len(kept)} existing files as they were ({examples}).", file=sys.stderr)
    first = "Read data/study.toml" if files else "Put your data in data/raw/"
    settings = folder / "data" / "study.toml"
    if text:
        first = "Add the place to data/study.toml" if settings in kept else "Run `firereport fetch`"
    elif example:
        first = "Read data/study.toml" if settings.exists() else "Put its files in data/raw/"
    elif settings not in kept and "\n# QUESTION" in settings.read_text("utf-8"):
        first = "Answer the # QUESTION lines in data/study.toml"
    print(f"The project is in {folder}. {first}, then run `quarto render` there.", file=sys.stderr)
