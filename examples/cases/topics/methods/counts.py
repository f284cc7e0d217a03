"""Regression of skewed counts: rebalancing the training rows, and relative errors."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data

from firereport.stats.bootstrap import BlockBootstrap

from .predictions import Predictions
from .scores import resampled


class BalancedCounts(RegressorMixin, BaseEstimator):
    """Fit a regressor on training rows that are resampled by the size of their target.

    Only `fit` resamples, so rows that are predicted and scored stay as they are.

    Parameters
    ----------
    rows
        How many rows to draw from each bucket.
    edges
        The lowest target of each bucket. By default every whole number is a bucket.
    fill
        Repeat the rows of a smaller bucket until it has `rows`; otherwise keep it as it is.

    Attributes
    ----------
    rows_, estimator_
        The positions of the rows used, and the fitted regressor.
    """

    def __init__(
        self,
        estimator: Any,
        rows: int = 500,
        *,
        edges: Sequence[float] | None = None,
        fill: bool = False,
        random_state: int = 0,
    ) -> None:
        self.estimator = estimator
        self.rows = rows
        self.edges = edges
        self.fill = fill
        self.random_state = random_state

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Draw the rows and fit."""
        table, target = validate_data(self, x, y, y_numeric=True)
        bucket = np.floor(target) if self.edges is None else np.digitize(target, self.edges)
        random = np.random.default_rng(self.random_state)
        shuffled = [random.permutation(np.flatnonzero(bucket == b)) for b in np.unique(bucket)]
        drawn = [
            np.resize(rows, self.rows) if self.fill else rows[: self.rows] for rows in shuffled
        ]
        self.rows_ = np.sort(np.concatenate(drawn))
        self.estimator_ = clone(self.estimator).fit(table[self.rows_], target[self.rows_])
        return self

    def predict(self, x: ArrayLike) -> np.ndarray:
        """Predict every row."""
        check_is_fitted(self)
        return self.estimator_.predict(validate_data(self, x, reset=False))


def count_scores(held_out: Predictions, bootstrap: BlockBootstrap) -> pd.DataFrame:
    """Columns ``score, estimate, low, high`` for correlation, mae, rmse, rae and rrse.

    The relative absolute error (rae) and root relative squared error (rrse) divide the MAE and RMSE
    by those of always predicting the scored rows' own mean. `bootstrap` is over all the rows of
    the data, as in `scores.resampled`.
    """
    truth = held_out.truth
    own_mean = Predictions(held_out.rows, held_out.fold, truth, np.full(len(truth), truth.mean()))
    drawn = {"correlation": _correlation(held_out, bootstrap)}
    for name, relative in (("rmse", "rrse"), ("mae", "rae")):
        error, trivial = (np.r_[resampled(p, name, bootstrap)] for p in (held_out, own_mean))
        drawn |= {name: error, relative: error / np.where(trivial > 0, trivial, np.nan)}
    scores = [(name, v[0], *map(float, bootstrap.interval(v[1:]))) for name, v in drawn.items()]
    return pd.DataFrame(scores, columns=["score", "estimate", "low", "high"])


def _correlation(held_out: Predictions, bootstrap: BlockBootstrap) -> np.ndarray:
    """Pearson's correlation, and then its value in each resample; NaN for a constant."""
    a, b = (v - np.median(v) for v in (held_out.truth, held_out.prediction))
    products = np.column_stack([a, b, a * a, b * b, a * b])
    scored = bootstrap.take(held_out.rows)
    x, y, xx, yy, xy = np.vstack([products.mean(axis=0), scored.means(products)]).T
    spread = (xx - x * x) * (yy - y * y)
    return (xy - x * y) / np.sqrt(np.where(spread > 1e-18, spread, np.nan))
