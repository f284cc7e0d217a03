"""Held-out predictions of classes or amounts, from which every score is computed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier

from firereport.learn.crossfit import fit, map_fits
from firereport.learn.folds import Fold, check_trainable


@dataclass(frozen=True)
class Predictions:
    """One model's held-out predictions, in the order of the rows.

    Attributes
    ----------
    rows
        Which rows were predicted: ascending positions in the data.
    probability
        Of class 1; a column per class when there are more than two; None when there is none.
    """

    rows: np.ndarray
    fold: np.ndarray
    truth: np.ndarray
    prediction: np.ndarray
    probability: np.ndarray | None = None

    @classmethod
    def of(
        cls,
        fold: Fold,
        y: np.ndarray,
        prediction: np.ndarray,
        probability: np.ndarray | None = None,
    ) -> Predictions:
        """Record the predictions for a fold's held-out rows; `y` holds every row's target."""
        number = np.full(len(fold.test), fold.number, dtype=np.int16)
        return cls(fold.test, number, y[fold.test], prediction, probability)

    @classmethod
    def join(cls, parts: Sequence[Predictions]) -> Predictions:
        """Pool the predictions of several folds."""
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        pooled = cls(*(None if c[0] is None else np.concatenate(c) for c in columns))  # type: ignore[arg-type]
        return pooled.take(np.argsort(pooled.rows, kind="stable"))

    def take(self, which: np.ndarray) -> Predictions:
        """Keep some predictions, by mask or by position among them."""
        return Predictions(*(None if c is None else c[which] for c in vars(self).values()))  # type: ignore[arg-type]


def probability(model: Any, x: Any, classes: ArrayLike = (0, 1)) -> np.ndarray:
    """The probability of the second of two sorted `classes`, or a column for each of more.

    A class that the model never saw has probability 0.
    """
    known = np.asarray(classes)
    aligned = np.zeros((x.shape[0], len(known)))
    aligned[:, np.searchsorted(known, model.classes_)] = model.predict_proba(x)
    return aligned[:, 1] if len(known) == 2 else aligned


def _predict_fold(fold: Fold, estimator: Any, x: np.ndarray, y: np.ndarray) -> Predictions:
    model, probabilities = fit(estimator, x[fold.train], y[fold.train]), None
    if is_classifier(estimator) and hasattr(estimator, "predict_proba"):
        classes = (0, 1) if np.isin(y, (0, 1)).all() else np.unique(y)
        probabilities = probability(model, x[fold.test], classes)
    return Predictions.of(fold, y, model.predict(x[fold.test]), probabilities)


def out_of_fold(estimator: Any, x: ArrayLike, y: ArrayLike, folds: Sequence[Fold]) -> Predictions:
    """Predict each fold's held-out rows from a copy of `estimator` fitted on its training rows.

    `estimator` is any scikit-learn classifier or regressor. The folds need not cover every row.
    """
    check_trainable(folds)
    return Predictions.join(map_fits(_predict_fold, folds, estimator, np.asarray(x), np.asarray(y)))
