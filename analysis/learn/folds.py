"""Ways of splitting rows that are ordered in time into training and held-out rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from sklearn.model_selection import KFold

from ..errors import NotComputable

FEWEST_SEASONS = 5


@dataclass(frozen=True)
class Fold:
    """Row positions to fit on and to predict. Unpacks as scikit-learn's ``(train, test)``."""

    number: int
    train: np.ndarray
    test: np.ndarray

    def __iter__(self) -> Iterator[np.ndarray]:
        return iter((self.train, self.test))


def day_numbers(order: ArrayLike) -> np.ndarray:
    """Turn dates into whole days; whole numbers pass through."""
    array = np.asarray(order)
    return (array.astype("datetime64[D]") if array.dtype.kind in "MO" else array).astype(np.int64)


@dataclass(frozen=True)
class Blocks:
    """A division of time into consecutive blocks, which splits any rows in the same way.

    Attributes
    ----------
    starts
        The first day of every block but the first.
    gap
        Days on each side of the held-out rows that are not trained on.
    unit
        What the blocks keep whole: "dates", "seasons" or "years".
    years
        The first day of every season or year but the first.
    """

    starts: tuple[int, ...]
    gap: int = 3
    unit: str = "dates"
    years: tuple[int, ...] = ()

    @classmethod
    def of_dates(cls, order: ArrayLike, *, count: int = 8, gap: int = 3) -> Blocks:
        """Give each block the same number of distinct dates."""
        runs = np.array_split(np.unique(day_numbers(order)), count)
        return cls(tuple(int(run[0]) for run in runs[1:] if len(run)), gap)

    @classmethod
    def of_seasons(
        cls, order: ArrayLike, *, count: int = 8, gap: int = 3, break_days: int = 30
    ) -> Blocks:
        """Keep seasons whole when there are five or more, in at most `count` blocks.

        A season ends when no row falls in more than `break_days` days. A record without such
        breaks is cut into years, and one that is too short for that into runs of dates.
        """
        days = day_numbers(order)
        distinct = np.unique(days)
        seasons = np.r_[0, np.cumsum(np.diff(distinct) - 1 > break_days)]
        years = _years(days, distinct)
        for unit, period in (("seasons", seasons), ("years", years)):
            _, first, sizes = np.unique(period, return_index=True, return_counts=True)
            # A few stray dates around one long season are not five seasons.
            if len(sizes) >= FEWEST_SEASONS and sizes.max() <= len(distinct) / 2:
                runs = np.array_split(distinct[first], min(count, len(sizes)))
                starts = tuple(int(run[0]) for run in runs[1:])
                return cls(starts, gap, unit, tuple(distinct[first[1:]].tolist()))
        turns = distinct[1:][np.diff(years) > 0]
        return replace(cls.of_dates(days, count=count, gap=gap), years=tuple(turns.tolist()))

    @property
    def count(self) -> int:
        """The number of blocks."""
        return len(self.starts) + 1

    def number(self, order: ArrayLike) -> np.ndarray:
        """The block of each row, from 1."""
        return np.searchsorted(self.starts, day_numbers(order), side="right") + 1

    @property
    def whole_years(self) -> bool:
        """Whether the blocks hold out whole seasons or years."""
        return self.unit != "dates"

    def year(self, order: ArrayLike) -> np.ndarray:
        """The season or year of each row, from 0."""
        return np.searchsorted(self.years, day_numbers(order), side="right")

    def split(self, order: ArrayLike) -> list[Fold]:
        """Hold out each block that has rows, training on both sides of it beyond the gap."""
        days, block = day_numbers(order), self.number(order)
        folds = []
        for number in np.unique(block):
            held = days[block == number]
            clear = (days < held.min() - self.gap) | (days > held.max() + self.gap)
            folds.append(Fold(int(number), np.flatnonzero(clear), np.flatnonzero(block == number)))
        return folds

    def forward(self, order: ArrayLike, *, warm_up: int = 2) -> list[Fold]:
        """Train on earlier days only. The first `warm_up` blocks are never predicted."""
        days = day_numbers(order)
        return [
            Fold(fold.number, fold.train[days[fold.train] < days[fold.test].min()], fold.test)
            for fold in self.split(days)[warm_up:]
        ]


def _years(days: np.ndarray, distinct: np.ndarray) -> np.ndarray:
    """Number the years of a record, turning them in the month with the fewest rows a day."""
    month = days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    distinct_month = distinct.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    span = np.arange(distinct[0], distinct[-1] + 1).astype("datetime64[D]")
    calendar_days = np.bincount(pd.DatetimeIndex(span).month - 1, minlength=12)
    density = np.bincount(month % 12, minlength=12) / np.maximum(calendar_days, 1)
    # Among months about as quiet, the first from the record's start, which gives whole years.
    months = (distinct_month[0] + np.arange(12)) % 12
    turn = months[np.argmax(density[months] <= 1.05 * density.min())]
    return (distinct_month - turn) // 12


def inner_folds(order: ArrayLike, *, count: int = 3, gap: int = 3) -> list[Fold]:
    """Blocked folds inside training rows, less any that the gap leaves nothing to train on."""
    folds = Blocks.of_dates(order, count=count, gap=gap).split(order)
    return [fold for fold in folds if len(fold.train)]


def shuffled_folds(rows: int, *, count: int = 8, seed: int = 0) -> list[Fold]:
    """Deal rows into folds at random, ignoring their order."""
    splits = KFold(count, shuffle=True, random_state=seed).split(np.empty(rows))
    return [Fold(number, *split) for number, split in enumerate(splits, start=1)]


def check_trainable(folds: Sequence[Fold], *, fewest: int = 10) -> None:
    """Raise `NotComputable` unless there are folds, each with `fewest` rows to fit on."""
    smallest = min((len(fold.train) for fold in folds), default=0)
    if smallest < fewest:
        raise NotComputable(
            f"Cross-validation needs at least {fewest} training rows in every fold, "
            f"and one fold has {smallest}."
        )
