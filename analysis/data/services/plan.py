"""What a study lacks, and fetching it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ...errors import FireReportError
from .. import fetched
from ..download import say, with_progress
from ..fetched import FIRES_FILE, INSTRUMENTS, Position
from ..fires.areas import region_area
from ..loading import read_own, read_settings
from ..log import Log, counted, listed, quoted
from ..regions import with_coordinates
from ..schema import MOST_ROWS, WEATHER
from ..settings import FETCHED, Settings
from . import firms
from .client import today
from .open_meteo import BYTES_A_DAY, OpenMeteo, Span, missing_spans


@dataclass(frozen=True)
class Plan:
    """The requests that would bring a study up to date.

    Attributes
    ----------
    known_countries
        Those of which the study has a file, so that their names are FIRMS's.
    """

    folder: Path
    weather: list[Span]
    fires: list[str]
    forecasts: list[Position]
    known_countries: set[str]

    def summary(self) -> Iterator[str]:
        """How much it will download."""
        if spans := self.weather:
            days, places = sum(map(len, spans)), counted(len({s.at for s in spans}), "position")
            yield (
                f"Open-Meteo: {counted(days, 'day')} of ERA5 weather over {places}, about "
                f"{max(days * BYTES_A_DAY / 1e6, 0.1):.1f} MB in {counted(len(spans), 'request')}. "
                f"They count as {sum(s.calls for s in spans):,.0f} of the 10,000 calls a day that "
                "are free for non-commercial use."
            )
        if self.fires:
            yield (
                f"NASA FIRMS: {counted(len(self.fires), 'yearly file')} "
                f"({listed(self.fires, most=2)}), each from under 1 MB to hundreds, by the country."
            )
        if self.forecasts:
            yield f"Open-Meteo: the forecast for {counted(len(self.forecasts), 'position')}."


def _positions(regions: list[str], settings: Settings, folder: Path) -> list[Position]:
    found = {name: fetched.position(name, settings, folder) for name in regions}
    if unplaced := [quoted(name) for name, at in found.items() if not at]:
        raise FireReportError(
            f"Give {listed(unplaced)} a latitude and longitude, or an outline, under [regions]."
        )
    return list({fetched.place_name(at): at for at in found.values() if at}.values())


def _weather(regions: list[str], settings: Settings, folder: Path) -> list[Span]:
    places = _positions(regions, settings, folder)
    start, end = settings.start_date, settings.end_date
    if not start or start >= today():
        raise FireReportError(
            f"To fetch the weather of {listed(map(quoted, regions))}, set start_date, at the top "
            "of study.toml, to a day in the past."
        )
    if (hours := 24 * len(regions) * (min(end or today(), today()) - start).days) > MOST_ROWS:
        raise FireReportError(
            f"That is {hours:,} hours of weather, and a study can read {MOST_ROWS:,} rows. Choose "
            "fewer regions or a later start_date."
        )
    return [span for at in places for span in missing_spans(at, start, end, folder / FETCHED)]


def _instrument(settings: Settings, detections: list[str], files: list[Path]) -> str:
    """The one instrument, which must be that of any detections of the user's own."""
    chosen = fetched.instrument(settings, files)
    for name in detections:
        named = FIRES_FILE.fullmatch(Path(name).name)
        if named["instrument"] != chosen if named else not settings.satellite.instrument:
            raise FireReportError(
                f"{name} may be from another instrument than {chosen}, and they see different "
                f"numbers of fires. Set satellite.instrument to its own ({', '.join(INSTRUMENTS)}),"
                " or list it under exclude."
            )
    return chosen


def _years(settings: Settings, own: pd.DataFrame, *, open_ended: bool) -> list[int]:
    """The years of the study's period; if all its weather is its own, those that have some."""
    start, end = settings.start_date, min(settings.end_date or today(), today())
    if start and open_ended:
        return list(range(start.year, end.year + 1))
    if own.empty:
        raise FireReportError("To fetch fires, set start_date at the top of study.toml.")
    years = map(int, own["date"].dt.year.unique())
    return sorted(year for year in years if (start.year if start else 0) <= year <= end.year)


def make_plan(path: Path, *, only: str | None = None, forecast: bool = False) -> Plan:
    """Work out what the study of a ``study.toml`` lacks: ``"weather"``, ``"fires"`` or both."""
    settings, folder = read_settings(path), path.parent
    own, detections, files = read_own(path, settings)
    if not (regions := list(dict.fromkeys([*settings.regions, *own["region"].unique()]))):
        raise FireReportError(
            f'{path} names no region. Add one, as [regions."Name"], with its latitude, longitude, '
            "radius_km and country."
        )
    # Reanalysis is never spliced into a region's own readings.
    observed = list(own.dropna(subset=list(WEATHER), how="all")["region"].unique())
    bare = [name for name in regions if name not in observed]
    located = with_coordinates(settings, own[own["region"].isin(observed)], Log())
    weather = _weather(bare, settings, folder) if bare and only != "fires" else []
    if observed and only != "fires":
        say(f"No weather is fetched for {listed(map(quoted, observed))}: the study has its own.")

    fires, countries = [], fetched.countries(settings)
    if only == "fires" and not countries:
        raise FireReportError('To fetch fires, set country in study.toml, as country = "Algeria".')
    if not (only or countries):
        say("No fires are fetched, since study.toml names no country.")
    if countries and only != "weather":
        if vague := [quoted(name) for name in regions if not region_area(name, located, folder)]:
            raise FireReportError(
                f"Say which fires are in {listed(vague)}: under [regions], set an outline, or "
                "latitude, longitude and radius_km. satellite.radius_km serves all regions."
            )
        chosen = _instrument(settings, detections, files)
        first, years = INSTRUMENTS[chosen][0], _years(settings, own, open_ended=bool(bare))
        if years and years[0] < first.year:
            say(f"FIRMS has {chosen} from {first}: earlier days get no label from it.")
        if today().year in years:
            say(f"FIRMS has only finished years: days of {today().year} get no label from it.")
        years = [year for year in years if first.year <= year < today().year]
        fires = [f"{chosen}_{year}_{country}.csv" for country in countries for year in years]
    held = {file.name for file in files}
    return Plan(
        folder,
        weather,
        [n for n in fires if n not in held and not os.path.lexists(folder / FETCHED / n)],
        _positions(regions, located, folder) if forecast else [],
        {named["country"] for name in held if (named := FIRES_FILE.fullmatch(name))},
    )


def carry_out(plan: Plan) -> None:
    """Fetch what is planned. Each file is saved as it comes, so a later run goes on from there."""
    service, home = OpenMeteo(), plan.folder / FETCHED
    # First, since a misspelt country shows at once.
    firms.fetch_years(plan.fires, home, plan.known_countries)
    steps = with_progress(plan.weather, lambda span: span.name)
    if unfilled := set().union(*(service.fetch_span(span, home) for span in steps)):
        say(
            f"The archive has not filled {counted(len(unfilled), 'day')}, from {min(unfilled)}. "
            "The next run will ask again."
        )
    for at in with_progress(plan.forecasts, lambda _: "the forecast"):
        service.fetch_forecast(at, plan.folder / fetched.FORECAST)
