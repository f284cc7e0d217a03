"""Fisher's linear discriminant: the direction that best separates two classes."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..errors import NotComputable


def fisher_weights(table: pd.DataFrame, labels: ArrayLike) -> pd.Series:
    """The unit vector along which class 1 stands furthest above class 0, for their spread.

    `labels` are 0, 1 or NaN. Constant columns get no weight, and collinear ones share theirs.

    >>> table = pd.DataFrame({"a": [0, 1, 0, 1, 4, 5, 4, 5], "b": [0, 0, 1, 1, 0, 0, 1, 1]})
    >>> fisher_weights(table, [0, 0, 0, 0, 1, 1, 1, 1]).round(6).abs().to_dict()
    {'a': 1.0, 'b': 0.0}
    """
    x, y = table.to_numpy(dtype=float), np.asarray(labels, dtype=float)
    known = ~np.isnan(x).any(axis=1) & ~np.isnan(y)
    x, positive = x[known], y[known] == 1
    if min(positive.sum(), (~positive).sum()) < 2:
        raise NotComputable("A discriminant needs at least two complete rows in each class.")
    # The total scatter gives the same direction as the scatter within classes, and still
    # gives one when a variable separates the classes perfectly.
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    scaled = (x - x.mean(axis=0)) / spread
    weights = np.linalg.lstsq(scaled, positive - positive.mean(), rcond=1e-10)[0] / spread
    if not np.linalg.norm(weights):
        raise NotComputable("The two classes have the same means, so no direction separates them.")
    return pd.Series(weights / np.linalg.norm(weights), table.columns)


def separation(scores: ArrayLike, labels: ArrayLike) -> float:
    """The mean score of class 1 less that of class 0, in pooled within-class standard deviations.

    Rows without a score or a label are skipped. The result is NaN without both classes.
    """
    x, y = np.asarray(scores, dtype=float), np.asarray(labels, dtype=float)
    low, high = (x[(y == label) & ~np.isnan(x)] for label in (0, 1))
    if not (len(low) and len(high)):
        return np.nan
    squares = low.var() * len(low) + high.var() * len(high)
    with np.errstate(divide="ignore", invalid="ignore"):
        return float((high.mean() - low.mean()) / np.sqrt(squares / (len(low) + len(high) - 2)))
