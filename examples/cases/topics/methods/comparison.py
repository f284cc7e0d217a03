"""Paired differences between models, with control of the family-wise error."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import special

from firereport.stats.bootstrap import FEWEST_BLOCKS, BlockBootstrap

from .predictions import Predictions
from .scores import resampled


def paired_differences(
    pairs: Mapping[str, tuple[Predictions, Predictions]],
    name: str,
    bootstrap: BlockBootstrap,
    *,
    level: float = 0.95,
) -> pd.DataFrame:
    """The first model's score less the second's, on the rows that both predicted.

    Standard errors come from the bootstrap. They rest on few blocks, so they are referred to a t
    distribution. Intervals and p-values are Bonferroni-adjusted: they hold for all pairs at once.

    Returns
    -------
    pandas.DataFrame
        Columns ``pair, first, second, difference, low, high, p, rows``.
    """
    measured = [_measure(*models, name, bootstrap) for models in pairs.values()]
    first, second, error, blocks, rows = np.array(measured, dtype=float).reshape(-1, 5).T
    difference, degrees_of_freedom = first - second, np.maximum(blocks - 1, 1)
    family = max(np.isfinite(difference).sum(), 1)
    half_width = error * special.stdtrit(degrees_of_freedom, 1 - (1 - level) / (2 * family))
    size = np.abs(difference) / np.maximum(error, 1e-12)
    return pd.DataFrame(
        {
            "pair": list(pairs),
            "first": first,
            "second": second,
            "difference": difference,
            "low": difference - half_width,
            "high": difference + half_width,
            "p": np.minimum(2 * family * special.stdtr(degrees_of_freedom, -size), 1),
            "rows": rows.astype(int),
        }
    )


def _measure(
    one: Predictions, other: Predictions, name: str, bootstrap: BlockBootstrap
) -> tuple[float, float, float, int, int]:
    """Both scores, the standard error of their difference, and the blocks and rows compared."""
    one, other = one.take(np.isin(one.rows, other.rows)), other.take(np.isin(other.rows, one.rows))
    if not len(one.rows):
        return np.nan, np.nan, np.nan, 0, 0
    (first, a), (second, b) = resampled(one, name, bootstrap), resampled(other, name, bootstrap)
    blocks = bootstrap.take(one.rows).spanned
    widening = np.sqrt(blocks / (blocks - 1)) if blocks >= FEWEST_BLOCKS else np.nan
    return first, second, pd.Series(a - b).std() * widening, blocks, len(one.rows)
