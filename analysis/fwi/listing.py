"""The dates of every start of the moisture codes, and of every gap in their weather."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from ..data.log import listed
from ..data.schema import INDICES, WEATHER
from ..data.seasons import BREAK_DAYS
from ..data.settings import Indices
from ..data.settings_file import validate_settings
from .frame import latitudes_of
from .gaps import Filled
from .record import Record
from .seasons import Calendar, Spans, find_seasons, windows

GAP_DATES = ("first", "last", "resumed")


def list_gaps(
    frame: pd.DataFrame,
    *,
    latitude: float | Mapping[str, float],
    break_days: int = BREAK_DAYS,
    **settings: Any,
) -> pd.DataFrame:
    """List the starts and gaps in `frame`, a result of `fire_weather` with the same arguments.

    Returns
    -------
    pandas.DataFrame
        In order of region and date: ``region``; the ``event``, which is ``start``,
        ``overwintered start``, ``short gap`` or ``long gap``; its ``first`` and ``last`` dates and
        its ``days``; the readings ``missing`` on any of them; and the date on which all six
        indices are ``resumed``, if that is in the same season.

    Examples
    --------
    >>> from firereport import fire_weather
    >>> days = pd.DataFrame({"date": ["2024-07-01", "2024-07-03"], "humidity": [40, 35]})
    >>> days = fire_weather(days.assign(temperature=25, wind=10, rain=0), latitude=44)
    >>> list_gaps(days, latitude=44)[["event", "first", "days", "resumed"]]
           event      first  days    resumed
    0      start 2024-07-01     1 2024-07-01
    1  short gap 2024-07-02     1 2024-07-03
    """
    rule = validate_settings({"indices": settings}, origin="list_gaps").indices
    latitudes = latitudes_of(latitude, (record := Record.of(frame)).regions)
    seasons = find_seasons(record, latitudes, rule, break_days=break_days)
    starts = {"region": seasons.region, "first": seasons.first, "last": seasons.first}
    kinds = np.where(seasons.follows & rule.overwinter, "overwintered start", "start")
    parts = [pd.DataFrame(starts | {"event": kinds, "missing": ""}), _gaps(record, seasons, rule)]
    parts.append(_gaps(record, _edges(record, seasons, rule), rule))
    if rule.overwinter:
        parts.append(_gaps(record, seasons.breaks, rule, readings=("rain",)))
    events = pd.concat(parts).sort_values(["region", "first"], kind="stable", ignore_index=True)

    region, first, last = (events[key].to_numpy(int) for key in ("region", "first", "last"))
    whole = frame[list(INDICES)].notna().all(axis=1).to_numpy()[record.order]
    later = np.searchsorted((record.region * 2**32 + record.day)[whole], region * 2**32 + last)
    resumed_in, resumed = (np.append(v[whole], -1)[later] for v in (record.region, record.day))
    same = (resumed_in == region) & (
        (seasons.holding(region, resumed) == seasons.holding(region, last))
        | (seasons.holding(region, last) < 0)
    )
    return pd.DataFrame(
        {
            "region": [record.regions[k] for k in region],
            "event": events["event"],
            "first": pd.to_datetime(first, unit="D"),
            "last": pd.to_datetime(last, unit="D"),
            "days": last - first + 1,
            "missing": events["missing"],
            "resumed": pd.to_datetime(resumed, unit="D").where(same),
        }
    )


def _edges(record: Record, seasons: Spans, rule: Indices) -> Spans:
    """The rows before each region's first season and after its last, inside any windows."""
    found = [np.empty((3, 0), dtype=int)]
    for k in np.unique(seasons.region):
        low, high = record.region.searchsorted([k, k + 1])
        opens, closes = seasons.first[seasons.region == k], seasons.last[seasons.region == k]
        for a, b in ((record.day[low], opens[0] - 1), (closes[-1] + 1, record.day[high - 1])):
            first, last = windows(a, b, rule) if rule.season_start else ([a], [b])
            found.append(np.array([[k] * len(first), first, last], dtype=int))
    return Spans(*np.concatenate(found, axis=1))


def _gaps(
    record: Record, spans: Spans, rule: Indices, readings: tuple[str, ...] = WEATHER
) -> pd.DataFrame:
    """Each run of days within `spans` that lack any of `readings`."""
    days = Calendar.of(record, spans)
    lacking = np.isnan(np.array([days.weather[name] for name in readings]))
    long = np.zeros(len(days.day), dtype=bool)
    for name in readings:
        filled = Filled.of(name, days.weather[name], days.starts, bridge_days=rule.bridge_days)
        long[filled.long] = True
    (rows,) = np.nonzero(lacking.any(axis=0))
    (opens,) = ((np.diff(rows, prepend=-2) > 1) | days.starts[rows]).nonzero()
    which = np.logical_or.reduceat(lacking[:, rows], opens, axis=1).T
    return pd.DataFrame(
        {
            "region": days.region[rows[opens]],
            "first": days.day[rows[opens]],
            "last": np.maximum.reduceat(days.day[rows], opens),
            "event": np.where(np.logical_or.reduceat(long[rows], opens), "long gap", "short gap"),
            "missing": [listed(compress(readings, each)) for each in which],
        }
    )
