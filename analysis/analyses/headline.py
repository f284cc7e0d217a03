"""The headline model, and the regression that it is built on."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import special
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import HistGradientBoostingClassifier

from ..learn.crossfit import case_control, expected, fit
from ..learn.folds import inner_folds
from .climatology import by_group, fit_glm, harmonics

PLACE_AND_SEASON = ["climatology", "region", "season_sin", "season_cos", "trend"]
# The predictors whose slopes may differ by region and season, the most telling first.
VARYING = [
    *("log_fwi", "wind", "humidity", "temperature", "log_ffmc", "log_dc", "log_dmc", "rain_10d"),
    *("area_wind", "area_humidity", "area_log_fwi"),
]
MOST_REGIONAL_TERMS = 150  # in all, so that many regions each get fewer
SCALES = (0.02, 0.05, 0.15, 0.5, 1.5)
TUNING_ROWS = 5_000


@dataclass(kw_only=True, eq=False, repr=False)
class Additive(RegressorMixin, BaseEstimator):
    """Ridge logistic regression, or Poisson regression of `counts`, on a protocol's inputs.

    It fits the regions' levels and the season again beside the climatology, because the weather
    accounts for part of them. ``predict`` gives the probability or the expected count.

    Parameters
    ----------
    flexible
        Add squares of the predictors, and let slopes differ by region and season.
    scale
        The prior standard deviation of a standardised predictor's slope. With None, blocked
        inner folds choose among `SCALES`, leaving out `gap` days on each side, and the prior is
        wider for the predictors that go with the climatology's errors (adaptive ridge). That
        keeps a short record's few telling predictors from being drowned by the rest.
    """

    flexible: bool = False
    scale: float | None = None
    counts: bool = False
    gap: int = 3

    def fit(self, x: pd.DataFrame, y: np.ndarray) -> Self:
        """Fit on inputs indexed by date."""
        self.names_ = [name for name in x if name not in PLACE_AND_SEASON]
        weather = x[self.names_].to_numpy(float)
        self.centre_, spread = weather.mean(axis=0), weather.std(axis=0, ddof=min(len(x) - 1, 1))
        self.spread_ = np.where(spread > 1e-9, spread, 1)
        self.regions_ = pd.Index(x["region"].unique())
        z = self._standardised(x)
        self.scale_ = self.scale or self._best_scale(x, z, y)
        self.weights_ = 1.0 if self.scale else self._relevance(x, z, y)
        self.model_ = fit_glm(self._terms(x, z, self.scale_, self.weights_), y, counts=self.counts)
        return self

    def _standardised(self, x: pd.DataFrame) -> np.ndarray:
        z = (x[self.names_].to_numpy(float) - self.centre_) / self.spread_
        return z.clip(-5, 5)  # so that one wild reading cannot decide a fit

    def _relevance(self, x: pd.DataFrame, z: np.ndarray, y: np.ndarray) -> np.ndarray:
        errors = y - (np.exp if self.counts else special.expit)(x["climatology"].to_numpy())
        size = np.abs((errors - errors.mean()) @ z)
        return size * np.sqrt(len(size) / max(size @ size, 1e-12))

    def _best_scale(self, x: pd.DataFrame, z: np.ndarray, y: np.ndarray) -> float:
        rows = case_control(y, TUNING_ROWS)
        x, z, y, errors = x.iloc[rows], z[rows], y[rows], dict.fromkeys(SCALES, 0.0)
        for train, test in inner_folds(x.index, count=4, gap=self.gap):
            weights = self._relevance(x.iloc[train], z[train], y[train])
            for scale in SCALES:
                terms = self._terms(x, z, scale, weights)
                model = fit_glm(terms[train], y[train], counts=self.counts)
                errors[scale] += ((expected(model, terms[test]) - y[test]) ** 2).sum()
        return min(errors, key=errors.__getitem__)

    def _terms(
        self, x: pd.DataFrame, z: np.ndarray, scale: float, weights: np.ndarray | float
    ) -> np.ndarray:
        names, calendar = self.names_, min(2 * scale, 1)
        season, regional = calendar * harmonics(x.index, 2), np.full((len(x), 1), calendar)
        given = {"climatology": 1, "trend": calendar}
        terms = [prior * x[name].to_numpy()[:, None] for name, prior in given.items() if name in x]
        terms += [2 * season, scale * weights * z]
        if self.flexible:
            varying = scale * 0.4 * z[:, [names.index(name) for name in VARYING if name in names]]
            regional = np.hstack([regional, varying[:, :2], 0.3 * season[:, :2], varying[:, 2:]])
            terms += [scale * 0.2 * z.clip(-3, 3) ** 2, *(varying * season[:, [k]] for k in (0, 1))]
        regions = len(self.regions_)
        regional = regional[:, : max(MOST_REGIONAL_TERMS // regions, 1)]
        own = by_group(self.regions_.get_indexer(x["region"]), regions, regional)
        # By column, as the data frame holds them, which is several times quicker than by row.
        return np.vstack([term.T for term in (*terms, own.toarray(order="F"))]).T

    def predict(self, x: pd.DataFrame) -> np.ndarray:
        """The probability or the expected count."""
        terms = self._terms(x, self._standardised(x), self.scale_, self.weights_)
        return expected(self.model_, terms)


def boosted_trees(rows: int, seed: int | None = None) -> Any:
    """Gradient boosting on histograms, held back by large leaves and a penalty on their values."""
    return HistGradientBoostingClassifier(
        max_iter=80,
        max_leaf_nodes=24,
        min_samples_leaf=int(np.clip(rows // 50, 5, 100)),
        l2_regularization=min(rows // 200, 50),
        max_features=0.3,
        max_bins=31,
        early_stopping=False,  # it would validate on shuffled rows
        random_state=seed,
    )


class Headline(BaseEstimator):
    """The mean of the forecasts of its `members`, which are pairs of a name and an estimator."""

    def __init__(self, members: list[tuple[str, Any]]) -> None:
        self.members = members

    def fit(self, x: pd.DataFrame, y: np.ndarray) -> Self:
        """Fit each member."""
        self.members_ = {name: fit(member, x, y) for name, member in self.members}
        return self

    def forecasts(self, x: pd.DataFrame) -> dict[str, np.ndarray]:
        """The probability or expected count from each member, and the "headline" from them all."""
        members = {name: expected(member, x) for name, member in self.members_.items()}
        return members | {"headline": np.mean(list(members.values()), axis=0)}
