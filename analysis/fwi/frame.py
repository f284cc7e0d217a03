"""The Fire Weather Index system on a data frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..data.seasons import BREAK_DAYS
from ..data.settings import Indices, StartUp
from ..data.settings_file import validate_settings
from ..errors import FireReportError
from .behaviour import daily_severity_rating
from .codes import Array
from .danger import danger_class
from .day_length import day_lengths, latitude_band
from .gaps import Filled
from .record import Record, months_of
from .seasons import Calendar, Spans, find_seasons
from .series import run_codes, run_seasons, with_behaviour


def fire_weather(
    frame: pd.DataFrame,
    *,
    latitude: float | Mapping[str, float],
    start_up: StartUp | Mapping[str, float] | None = None,
    break_days: int = BREAK_DAYS,
    **settings: Any,
) -> pd.DataFrame:
    """Compute the six indices, the daily severity rating and the danger class of each day.

    An index is left empty on a day that lacks a reading it needs. The codes run on through a
    short gap; after a long one an index stays empty until the unknown weather no longer matters.
    `firereport.list_gaps` dates every gap and restart.

    Parameters
    ----------
    frame
        One row per region and day, in any order: ``date``; noon ``temperature`` (°C),
        ``humidity`` (%) and ``wind`` (km/h); the ``rain`` of the 24 hours to noon (mm); and
        ``region``, if there are several.
    latitude
        Degrees north: one for all rows, or one for each region by name.
    start_up
        Any of ``ffmc``, ``dmc`` and ``dc`` on the day before a season; by default 85, 6 and 15.
    break_days
        The codes start afresh after a yearly off-season of more than this many days.
    **settings
        Those of ``[indices]`` in ``study.toml``: ``season_start`` and ``season_end`` (such as
        ``"04-01"``), ``overwinter``, ``carry_over``, ``wetting_efficiency`` and ``bridge_days``.

    Returns
    -------
    pandas.DataFrame
        A copy of `frame`, in its order, with ``ffmc``, ``dmc``, ``dc``, ``isi``, ``bui``,
        ``fwi``, ``dsr`` and ``danger`` added or replaced. The danger classes are those
        that EFFIS has used since June 2021.

    Raises
    ------
    FireReportError
        For an absent column or latitude, a repeated date, or an impossible value.

    Examples
    --------
    >>> day = {"date": "2024-04-13", "temperature": 17, "humidity": 42, "wind": 25, "rain": 0}
    >>> fire_weather(pd.DataFrame([day]), latitude=44)[["ffmc", "fwi", "danger"]].round(1)
       ffmc   fwi danger
    0  87.7  10.1    low
    """
    valid = validate_settings(
        {"start_up": start_up or {}, "indices": settings}, origin="fire_weather"
    )
    start, rule = valid.start_up, valid.indices
    record = Record.of(frame)
    latitudes = latitudes_of(latitude, record.regions)
    seasons = find_seasons(record, latitudes, rule, break_days=break_days)
    indices = _indices(record, seasons, latitude_band(latitudes).astype(np.int16), start, rule)
    indices["dsr"] = daily_severity_rating(indices["fwi"])
    columns = {name: pd.Series(values, frame.index, copy=False) for name, values in indices.items()}
    return frame.assign(**columns, danger=danger_class(indices["fwi"]))


def _indices(
    record: Record, seasons: Spans, band: Array, start: StartUp, rule: Indices
) -> dict[str, Array]:
    """The six indices, in the frame's order."""
    whole = not any(np.isnan(values.sum()) for values in record.weather.values())
    if whole and not rule.overwinter and seasons.match(record):
        # With nothing to fill or leave out, the rows need not be moved.
        region, day = record.unsorted
        inputs = record.weather | day_lengths(band[region], months_of(day))
        codes = run_codes(inputs, starts=seasons.starts, start_up=dict(start), order=record.order)
        return with_behaviour(codes, record.weather["wind"])
    days = Calendar.of(record, seasons)
    found = run_seasons(
        days.weather | day_lengths(band[days.region], months_of(days.day)),
        starts=days.starts,
        start_up=start,
        rule=rule,
        winter_rain=_winter_rain(record, seasons, rule) if rule.overwinter else None,
    )
    return {name: days.in_given_order(found.pop(name)) for name in list(found)}


def _winter_rain(record: Record, seasons: Spans, rule: Indices) -> np.ndarray:
    """The rain before each season, as `run_seasons` takes it."""
    winters = seasons.breaks
    days = Calendar.of(record, winters)
    rain = Filled.of("rain", days.weather["rain"], days.starts, bridge_days=rule.bridge_days)
    winter = np.arange(len(winters.region)).repeat(winters.lengths)
    runs = (rain.values, *rain.bounds("rain"))
    totals = [np.bincount(winter, run, minlength=len(winters.region)) for run in runs]
    return np.where(seasons.follows, totals, np.nan)


def latitudes_of(latitude: float | Mapping[str, float], regions: list) -> np.ndarray:
    """The latitude of each of `regions`."""
    if not isinstance(latitude, Mapping | pd.Series):
        given = [latitude] * len(regions)
    elif regions == [None]:
        raise FireReportError("There is no region column, so give the latitude as one number.")
    elif absent := [repr(name) for name in regions if name not in latitude]:
        raise FireReportError(f"No latitude is given for {', '.join(absent)}.")
    else:
        given = [latitude[name] for name in regions]
    for value in given:
        if not isinstance(value, int | float | np.number) or not -90 <= value <= 90:
            raise FireReportError(
                f"A latitude is a number from -90 (south) to 90 (north), and {value!r} is not."
            )
    return np.array(given, dtype=float)
