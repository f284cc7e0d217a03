"""Choosing predictors by folds inside the training rows."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from firereport.learn.folds import Fold

from .predictions import out_of_fold


def forward_selection(
    estimator: Any,
    x: ArrayLike,
    y: ArrayLike,
    folds: Sequence[Fold],
    *,
    candidates: Mapping[Any, Sequence[int]] | None = None,
    always: Sequence[int] = (),
    most: int | None = None,
    least_gain: float = 0.01,
) -> pd.DataFrame:
    """Greedily add the candidate that most lowers a regressor's cross-validated squared error.

    Parameters
    ----------
    x, y, folds
        Training rows only, and folds inside them.
    candidates
        Each candidate's columns. By default every column is one, named by its position.
    always
        Columns that are in from the start.
    most, least_gain
        Stop at this many candidates, or when the best lowers the loss by less than this share.

    Returns
    -------
    pandas.DataFrame
        Columns ``candidate, loss``, in the order chosen.
    """
    rows = np.asarray(x)

    def loss(columns: list[int]) -> float:
        held_out = out_of_fold(estimator, rows[:, columns], y, folds)
        return float(np.mean((held_out.prediction - held_out.truth) ** 2))

    left: dict[Hashable, Sequence[int]] = dict(
        {i: [i] for i in range(rows.shape[1]) if i not in always}
        if candidates is None
        else candidates
    )
    columns = list(always)
    current = loss(columns) if columns else np.inf
    steps: list[tuple[Hashable, float]] = []
    while left and len(steps) != most:
        losses = {c: loss([*columns, *left[c]]) for c in left}
        best = min(losses, key=losses.__getitem__)
        if losses[best] >= current * (1 - least_gain):
            break
        current = losses[best]
        columns += left.pop(best)
        steps.append((best, current))
    return pd.DataFrame(steps, columns=["candidate", "loss"])
