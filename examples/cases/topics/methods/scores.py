"""Scores of stored predictions, with block-bootstrap intervals."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from firereport.learn.scores import resampled_auc
from firereport.stats.bootstrap import BlockBootstrap

from .predictions import Predictions

# Each row's part of a score that is a mean, or for the RMSE the root of one.
_TERMS = {
    "accuracy": lambda p: p.truth == p.prediction,
    "micro_f1": lambda p: p.truth == p.prediction,  # the same thing when each row has one class
    "brier": lambda p: (p.probability - p.truth) ** 2,
    "rmse": lambda p: (p.prediction - p.truth) ** 2,
    "mae": lambda p: np.abs(p.prediction - p.truth),
}


def resampled(
    predictions: Predictions, name: str, bootstrap: BlockBootstrap
) -> tuple[float, np.ndarray]:
    """A score and its value in every resample; NaN where it is undefined.

    `bootstrap` is over all the rows of the data, which ``predictions.rows`` point into.
    """
    if name in ("auc", "brier") and predictions.probability is None:
        return np.nan, np.full(len(bootstrap.weights), np.nan)
    scored = bootstrap.take(predictions.rows)
    if name == "auc":
        return resampled_auc(predictions.truth, np.asarray(predictions.probability), scored)
    terms, power = _TERMS[name](predictions), 0.5 if name == "rmse" else 1
    return float(terms.mean() ** power), scored.means(terms) ** power


def score_table(
    models: Mapping[str, Predictions], names: Sequence[str], bootstrap: BlockBootstrap
) -> pd.DataFrame:
    """Columns ``model, score, estimate, low, high, rows``, with 95% intervals if there can be."""
    records = []
    for model, predictions in models.items():
        for name in names:
            estimate, draws = resampled(predictions, name, bootstrap)
            limits = bootstrap.take(predictions.rows).interval(draws)
            records.append((model, name, estimate, *map(float, limits), len(predictions.rows)))
    return pd.DataFrame(records, columns=["model", "score", "estimate", "low", "high", "rows"])
