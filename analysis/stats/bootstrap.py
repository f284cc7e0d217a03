"""The block bootstrap, as weights that resample stored results in one matrix product."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from scipy import special

from ..errors import NotComputable

FEWEST_BLOCKS = 4


@dataclass(frozen=True)
class BlockBootstrap:
    """Resamples of whole blocks of rows.

    Attributes
    ----------
    block
        The block of each row, from 0.
    weights
        How often each resample (row) draws each block (column).
    """

    block: np.ndarray
    weights: np.ndarray

    @classmethod
    def over(
        cls, order: ArrayLike, *, length: int = 10, resamples: int = 2000, seed: int = 0
    ) -> BlockBootstrap:
        """Cut the distinct values of `order`, such as dates, into runs of about `length`.

        Rows that share a value stay together, which keeps regions paired by date.
        """
        rank, distinct = pd.factorize(np.asarray(order), sort=True)
        blocks = round(len(distinct) / length)
        if blocks < FEWEST_BLOCKS:
            raise NotComputable(
                f"An interval needs at least {FEWEST_BLOCKS} blocks of {length} dates, "
                f"and only {len(distinct)} dates are usable."
            )
        draws = np.random.default_rng(seed).multinomial(blocks, [1 / blocks] * blocks, resamples)
        return cls(rank * blocks // len(distinct), draws.astype(float))

    @property
    def blocks(self) -> int:
        """The number of blocks."""
        return self.weights.shape[1]

    @property
    def spanned(self) -> int:
        """How many of them hold a row, which is what an interval really rests on."""
        return int(np.count_nonzero(np.bincount(self.block)))

    def take(self, rows: np.ndarray) -> BlockBootstrap:
        """The same resamples, for some of the rows."""
        return BlockBootstrap(self.block[rows], self.weights)

    def sums(self, values: ArrayLike) -> np.ndarray:
        """Total `values` (one row per data row, any further axes) in every resample."""
        array = np.asarray(values, dtype=float)
        totals = np.zeros((self.blocks, *array.shape[1:]))
        np.add.at(totals, self.block, array)
        return np.tensordot(self.weights, totals, axes=1)

    def means(self, values: ArrayLike) -> np.ndarray:
        """Average `values` in every resample, skipping NaN."""
        array = np.asarray(values, dtype=float)
        with np.errstate(invalid="ignore"):
            return self.sums(np.nan_to_num(array)) / self.sums(~np.isnan(array))

    def interval(self, resampled: ArrayLike) -> np.ndarray:
        """The 95% limits from statistics stacked along the first axis, skipping NaN.

        Plain percentiles are too narrow with few blocks, so they are moved outwards by the
        factor that separates a t interval from a normal one (the expanded percentile interval).
        """
        array, blocks = np.asarray(resampled, dtype=float), max(self.spanned, FEWEST_BLOCKS)
        tail = special.ndtr(-special.stdtrit(blocks - 1, 0.975) * np.sqrt(blocks / (blocks - 1)))
        undefined = np.isnan(array).all(axis=0) | (self.spanned < FEWEST_BLOCKS)
        limits = np.nanquantile(np.where(undefined, 0.0, array), [tail, 1 - tail], axis=0)
        return np.where(undefined, np.nan, limits)
