"""The spans of days over which the moisture codes run without starting afresh."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..data.seasons import season_starts
from ..data.settings import Indices
from .codes import Array
from .record import Record

FEWEST_TO_JUDGE = 5  # days with readings, before a record can be called other than daily


@dataclass(frozen=True)
class Spans:
    """Runs of dates in order of region and date, as days since 1970 with both ends included."""

    region: Array
    first: Array
    last: Array

    @property
    def lengths(self) -> Array:
        """How many days each holds."""
        return self.last - self.first + 1

    @property
    def follows(self) -> Array:
        """Whether each has an earlier one in its region."""
        return np.diff(self.region, prepend=-1) == 0

    @property
    def breaks(self) -> Spans:
        """The days between each and the one before; none before a region's first."""
        first = np.where(self.follows, np.roll(self.last, 1) + 1, self.first)
        return Spans(self.region, first, self.first - 1)

    @property
    def starts(self) -> Array:
        """For each of their days, whether it is the first of its span."""
        lengths = self.lengths[self.lengths > 0]
        starts = np.zeros(lengths.sum(), dtype=bool)
        starts[lengths.cumsum() - lengths] = True
        return starts

    def match(self, record: Record) -> bool:
        """Whether `record` has a row for each of their days, and no other."""
        first, after = self.rows_in(record).T
        return self.lengths.sum() == (after - first).sum() == len(record.day)

    def rows_in(self, record: Record) -> Array:
        """Where each begins and ends among the sorted rows of `record`."""
        limits = self.region * 2**32 + [self.first, self.last + 1]
        return (record.region * 2**32 + record.day).searchsorted(limits.T)

    def holding(self, region: Array, day: Array) -> Array:
        """The span that holds each day, or -1."""
        found = np.searchsorted(self.region * 2**32 + self.first, region * 2**32 + day, "right") - 1
        inside = (np.r_[self.region, -1][found] == region) & (day <= np.r_[self.last, 0][found])
        return np.where(inside, found, -1)


@dataclass(frozen=True)
class Calendar:
    """A row for every day of some spans, with NaN for what the record lacks.

    Attributes
    ----------
    starts
        True on each span's first row.
    rows
        For each row of the record's frame, its row here, or -1 outside the spans.
    """

    region: Array
    day: Array
    weather: dict[str, Array]
    starts: Array
    rows: Array

    @classmethod
    def of(cls, record: Record, spans: Spans) -> Calendar:
        """Lay `record` out on `spans`."""
        lengths, starts = spans.lengths, spans.starts
        offsets = lengths.cumsum() - lengths
        day = np.arange(len(starts)) + (spans.first - offsets).repeat(lengths)

        # The record's sorted rows are by turns outside a span and inside one.
        edges = spans.rows_in(record).ravel()
        shifts = np.full(len(edges) + 1, -(2**32))
        shifts[1::2] = offsets - spans.first
        shifts = shifts.repeat(np.diff(edges, prepend=0, append=len(record.day)))
        rows = np.empty_like(record.order)
        rows[record.order] = np.maximum(record.day + shifts, -1)
        weather = {}
        for name, values in record.weather.items():
            laid_out = np.full(len(day) + 1, np.nan)
            laid_out[rows] = values  # rows outside the spans go to the spare last cell
            weather[name] = laid_out[:-1]
        return cls(spans.region.repeat(lengths), day, weather, starts, rows)

    def in_given_order(self, values: Array) -> Array:
        """One value for each row of the record's frame; NaN outside the spans."""
        given = values[self.rows] if len(values) else np.empty(len(self.rows))
        given[self.rows < 0] = np.nan
        return given


def find_seasons(record: Record, latitudes: Array, rule: Indices, *, break_days: int) -> Spans:
    """Each region's seasons, from its first day with temperature and rain to its last.

    They are the windows of `rule`, if it has any, and otherwise end at the record's off-seasons.
    A region that is read less often than daily has none.
    """
    lacking = np.isnan(record.weather["temperature"]) | np.isnan(record.weather["rain"])
    usable, edges = ~lacking[record.order], record.region.searchsorted(range(len(latitudes) + 1))
    found = []
    for k, (low, high) in enumerate(pairwise(edges)):
        own = record.day[low:high][usable[low:high]]
        if len(own) and is_daily(own):
            if rule.season_start:
                first, last = windows(own[0], own[-1], rule)
            else:
                again = season_starts(own, latitudes[k], break_days=break_days)
                first, last = own[[0, *again]], own[[*(again - 1), -1]]
            found.append((np.full(len(first), k), first, last))
    return Spans(*np.concatenate([np.empty((3, 0), dtype=int), *found], axis=1))


def is_daily(day: Array) -> bool:
    """Whether at least half of these ascending days follow the one before."""
    return len(day) < FEWEST_TO_JUDGE or bool((np.diff(day) == 1).mean() >= 0.5)


def windows(first: int, last: int, rule: Indices) -> tuple[Array, Array]:
    """The yearly windows, cut to the days from `first` to `last`."""
    start, end = str(rule.season_start), str(rule.season_end)
    low, high = np.array([first, last]).astype("M8[D]").astype("M8[Y]").astype(int)
    years = np.arange(low - 1, high + 1)  # since 1970

    def on(month_day: str, years: Array) -> Array:
        month, day = map(int, month_day.split("-"))
        return (12 * years + month - 1).astype("M8[M]").astype("M8[D]").astype(int) + day - 1

    opens = np.maximum(on(start, years), first)
    closes = np.minimum(on(end, years + int(end < start)), last)
    return opens[opens <= closes], closes[opens <= closes]
