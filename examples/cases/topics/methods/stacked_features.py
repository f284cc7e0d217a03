"""One model's class probabilities as another's predictors."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from firereport.learn.crossfit import fit
from firereport.learn.folds import shuffled_folds

_LEAST_PROBABILITY = 1e-3


class StackedProbabilities(TransformerMixin, BaseEstimator):
    """Turn rows into a classifier's probabilities, cross-fitted for the training rows.

    Two classes give one column, for the second; more give a column each. The folds are shuffled,
    so this suits rows that are not ordered in time.

    Parameters
    ----------
    log
        Give logarithms, the scale on which a logistic regression adds evidence.
    """

    def __init__(
        self, estimator: Any, *, folds: int = 5, log: bool = False, random_state: int = 0
    ) -> None:
        self.estimator = estimator
        self.folds = folds
        self.log = log
        self.random_state = random_state

    def _checked(self, *data: ArrayLike, reset: bool = True) -> Any:
        return validate_data(self, *data, accept_sparse="csr", reset=reset)

    def _columns(self, model: Any, rows: Any) -> np.ndarray:
        probabilities = np.zeros((rows.shape[0], len(self.classes_)))
        probabilities[:, np.searchsorted(self.classes_, model.classes_)] = model.predict_proba(rows)
        if len(self.classes_) == 2:
            probabilities = probabilities[:, 1:]
        return np.log(np.maximum(probabilities, _LEAST_PROBABILITY)) if self.log else probabilities

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Fit the classifier on all rows."""
        rows, target = self._checked(x, y)
        self.classes_ = np.unique(target)
        self.estimator_ = fit(self.estimator, rows, target)
        return self

    def fit_transform(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Fit, and give each row the probabilities from the folds that do not hold it."""
        self.fit(x, y)
        rows, target = self._checked(x, y)
        folds = shuffled_folds(len(target), count=self.folds, seed=self.random_state)
        parts = [self._columns(fit(self.estimator, rows[a], target[a]), rows[b]) for a, b in folds]
        return np.vstack(parts)[np.argsort(np.concatenate([fold.test for fold in folds]))]

    def transform(self, x: ArrayLike) -> np.ndarray:
        """The probabilities of new rows, from the classifier fitted on all training rows."""
        check_is_fitted(self)
        return self._columns(self.estimator_, self._checked(x, reset=False))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.input_tags.sparse = get_tags(self.estimator).input_tags.sparse
        return tags
