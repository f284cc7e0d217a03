"""Classifiers of 0 and 1, and a transformer, that scikit-learn lacks."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.preprocessing import StandardScaler

from ..stats.threshold import best_threshold
from .crossfit import case_control


def _both_classes(second: np.ndarray) -> np.ndarray:
    return np.column_stack([1 - second, second])


class OneThreshold(ClassifierMixin, BaseEstimator):
    """The one predictor, direction and cut that best part the classes.

    Its probabilities are the training shares of 1s on each side of the cut. The cut weighs the
    two classes equally, however rare one is.
    """

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Search every column in both directions."""
        self.classes_, label = np.unique(np.asarray(y), return_inverse=True)
        rules = [best_threshold(v, label, balanced=True) for v in np.asarray(x).T]
        self.column_ = int(np.argmax([rule.score for rule in rules]))
        self.rule_ = rules[self.column_]
        side = self.predict(x)
        rows, ones = np.bincount(side, minlength=2), np.bincount(side, label, minlength=2)
        self.shares_ = np.where(rows, ones / rows.clip(1), label.mean())
        return self

    def predict(self, x: ArrayLike) -> np.ndarray:
        """The class on each row's side of the cut."""
        return self.rule_.predict(np.asarray(x)[:, self.column_]).astype(int)

    def predict_proba(self, x: ArrayLike) -> np.ndarray:
        """The probability of each class."""
        return _both_classes(self.shares_[self.predict(x)])


class LogisticAdaBoost(AdaBoostClassifier):
    """AdaBoost whose probabilities read its weighted vote as log-odds.

    That is what the exponential loss estimates. scikit-learn divides the vote by its total weight,
    which keeps every probability between 0.12 and 0.88.
    """

    def predict_proba(self, x: ArrayLike) -> np.ndarray:
        """The probability of each class."""
        vote = self.decision_function(x) * self.estimator_weights_.sum() / 2
        return _both_classes(special.expit(vote))


class CaseControl(ClassifierMixin, BaseEstimator):
    """Fit a slow `estimator` on at most `most_rows` rows, and correct its odds for the sampling.

    The classes are drawn as evenly as they can be, which loses least when one is rare.
    """

    def __init__(self, estimator: Any, most_rows: int, *, random_state: int | None = None) -> None:
        self.estimator = estimator
        self.most_rows = most_rows
        self.random_state = random_state

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Draw the sample and fit."""
        self.classes_, label = np.unique(np.asarray(y), return_inverse=True)
        rows = case_control(label, self.most_rows, self.random_state or 0)
        self.shift_ = special.logit(label.mean()) - special.logit(label[rows].mean())
        self.estimator_ = clone(self.estimator).fit(np.asarray(x)[rows], label[rows])
        return self

    def predict_proba(self, x: ArrayLike) -> np.ndarray:
        """The probability of each class."""
        sampled = self.estimator_.predict_proba(np.asarray(x))[:, 1]
        return _both_classes(special.expit(special.logit(sampled.clip(0, 1)) + self.shift_))

    def predict(self, x: ArrayLike) -> np.ndarray:
        """The more probable class."""
        return self.classes_[self.predict_proba(x).argmax(axis=1)]


class Tenths(StandardScaler):
    """Standardise and round to one decimal, which leaves a tree fewer cuts to try."""

    def transform(self, x: ArrayLike, copy: bool | None = None) -> np.ndarray:
        """Each value in standard deviations from the training mean."""
        return super().transform(x, copy).round(1)
