"""A classifier that models each class as a mixture of Gaussians."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.mixture import GaussianMixture
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from firereport.learn.folds import shuffled_folds


class ClassMixtures(ClassifierMixin, BaseEstimator):
    """Bayes' rule on one Gaussian mixture per class, each sized inside the training rows.

    Parameters
    ----------
    sizes
        The numbers of components to try. Each class takes the one with the highest likelihood
        in `folds` shuffled folds of its own rows. Sizes above half its rows are not tried.
    covariance
        As `covariance_type` in `sklearn.mixture.GaussianMixture`.

    Attributes
    ----------
    sizes_, mixtures_
        For each class, the size chosen and the mixture fitted on all its rows.
    search_
        ``label, size, log_likelihood``: the held-out mean per row, for each size that was tried.
    """

    def __init__(
        self,
        sizes: Sequence[int] = (1, 2, 4, 8, 16, 32),
        *,
        covariance: str = "diag",
        folds: int = 5,
        random_state: int = 0,
    ) -> None:
        self.sizes = sizes
        self.covariance = covariance
        self.folds = folds
        self.random_state = random_state

    def _mixture(self, size: int, rows: np.ndarray) -> GaussianMixture:
        return GaussianMixture(
            size, covariance_type=self.covariance, max_iter=500, random_state=self.random_state
        ).fit(rows)

    def _likelihoods(self, rows: np.ndarray) -> dict[int, float]:
        sizes = [size for size in self.sizes if size <= len(rows) / 2]
        if len(sizes) < 2:
            return {}
        folds = shuffled_folds(len(rows), count=min(self.folds, len(rows)), seed=self.random_state)
        return {
            size: sum(self._mixture(size, rows[a]).score_samples(rows[b]).sum() for a, b in folds)
            / len(rows)
            for size in sizes
        }

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Size and fit each class's mixture."""
        rows, target = validate_data(self, x, y, dtype=float)
        check_classification_targets(target)
        self.classes_, counts = np.unique(target, return_counts=True)
        self.priors_ = counts / counts.sum()
        self.sizes_, self.mixtures_, tried = [], [], []
        for label in self.classes_:
            members = rows[target == label]
            likelihoods = self._likelihoods(members)
            size = max(likelihoods, key=likelihoods.__getitem__, default=min(self.sizes))
            self.sizes_.append(size)
            self.mixtures_.append(self._mixture(size, members))
            tried += [(label, *pair) for pair in likelihoods.items()]
        self.search_ = pd.DataFrame(tried, columns=["label", "size", "log_likelihood"])
        return self

    def predict_proba(self, x: ArrayLike) -> np.ndarray:
        """The probability of each class, with the training shares as priors."""
        check_is_fitted(self)
        rows = validate_data(self, x, dtype=float, reset=False)
        densities = np.column_stack([mixture.score_samples(rows) for mixture in self.mixtures_])
        return special.softmax(densities + np.log(self.priors_), axis=1)

    def predict(self, x: ArrayLike) -> np.ndarray:
        """The most probable class."""
        best = self.predict_proba(x).argmax(axis=1)
        return self.classes_[best]
