"""The one protocol under which every model of fire is judged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..data.settings import Analysis
from ..data.study import Study
from ..errors import NotComputable
from ..learn.crossfit import map_fits
from ..learn.folds import Blocks, Fold, check_trainable
from ..learn.skill import brier_loss, poisson_loss, skill_scores
from ..stats.bootstrap import BlockBootstrap
from .climatology import Climatology
from .headline import Additive, Headline, boosted_trees
from .indices import recomputed
from .predictors import Predictors, predictors
from .requirements import both_classes
from .resampling import bootstrap_over
from .step import analysis, attempt, use

OUTCOMES = ("fire", "large_fire", "fires")
FEWEST_OF_A_CLASS = 5
AMPLE = 1_000  # days with the outcome, and without, from which the flexible models pay
DECIMALS = 4  # of stored forecasts, so that the published ones give the published scores

Forecaster = Callable[..., Mapping[str, np.ndarray]]


def divide(dates: Any, settings: Analysis) -> tuple[Blocks, BlockBootstrap]:
    """The outer folds of some dates, and their resamples: whole years where the folds are."""
    blocks = Blocks.of_seasons(
        dates, count=settings.folds, gap=settings.gap_days, break_days=settings.season_break_days
    )
    order, length = (blocks.year(dates), 1) if blocks.whole_years else (dates, None)
    return blocks, bootstrap_over(order, settings, length)


@dataclass(frozen=True)
class Preparation:
    """What every model of a fold starts from, learnt once from its training days.

    Attributes
    ----------
    imputer
        Estimates the indices and the area's weather, where they lack, from the `required` columns.
    """

    climatology: Climatology
    imputer: Any
    required: list[str]

    def complete(self, values: pd.DataFrame) -> pd.DataFrame:
        """Fill the gaps in the headline predictors."""
        cells = values.to_numpy(float, copy=True)
        if (rows := np.isnan(cells).any(axis=1)).any():
            gaps, estimates = cells[rows], self.imputer.predict(values.loc[rows, self.required])
            cells[rows] = np.where(np.isnan(gaps), estimates.reshape(gaps.shape), gaps)
        return pd.DataFrame(cells, values.index, values.columns, copy=False)


@dataclass(frozen=True, repr=False)
class Protocol:
    """An outcome, its folds, and the climatology that forecasts of it must beat.

    Every frame and series is indexed as ``study.table``, on the days that have the outcome and
    the weather, in order of date. Folds hold positions among those days.

    Attributes
    ----------
    days, truth
        Each day's ``region`` and ``date``, and its outcome.
    bootstrap
        Its blocks are the clusters that intervals rest on.
    """

    outcome: str
    days: pd.DataFrame
    truth: pd.Series
    predictors: Predictors
    blocks: Blocks
    folds: list[Fold]
    bootstrap: BlockBootstrap
    settings: Analysis

    @classmethod
    def of(cls, study: Study, outcome: str = "fire", given: Predictors | None = None) -> Protocol:
        """The protocol for "fire" days, "large_fire" days, or the number of "fires".

        `given` spares computing the study's predictors again.
        """
        if outcome not in OUTCOMES:
            raise ValueError(f"The outcome is one of {OUTCOMES}, not {outcome!r}.")
        target = study.large_fire if outcome == "large_fire" else study.table.get(outcome)
        if target is None:
            raise NotComputable("This needs a record of single fires, with their sizes.")
        given = given or predictors(study, attempt(recomputed, study))
        known = target.notna() & given.required.notna().all(axis=1)
        days = study.table.loc[known, ["region", "date"]].sort_values("date", kind="stable")
        truth = target[days.index].astype(int)
        fewest = (truth > 0).sum() if outcome == "fires" else min(truth.sum(), (1 - truth).sum())
        if fewest < FEWEST_OF_A_CLASS:
            raise NotComputable(
                f"Models need at least {FEWEST_OF_A_CLASS} days with fire and as many without, "
                f"all with complete weather, and the rarer kind has {fewest}."
            )
        blocks, bootstrap = divide(days["date"], study.settings.analysis)
        check_trainable(folds := blocks.split(days["date"]))
        given = replace(given, values=given.values.loc[days.index])
        return cls(outcome, days, truth, given, blocks, folds, bootstrap, study.settings.analysis)

    @property
    def counts(self) -> bool:
        """Whether the outcome is a number of fires."""
        return self.outcome == "fires"

    @property
    def ample(self) -> bool:
        """Whether the record is long enough for the flexible models."""
        events = int((self.truth > 0).sum())
        return events >= AMPLE and (self.counts or len(self.truth) - events >= AMPLE)

    def regression(self, *, flexible: bool = False) -> Additive:
        """The regression: linear, with its penalty tuned in inner folds, on a short record."""
        return Additive(
            flexible=flexible and self.ample,
            scale=0.5 if self.ample else None,
            counts=self.counts,
            gap=self.settings.gap_days,
        )

    def headline_model(self) -> Headline:
        """The headline model, unfitted: the regression, with boosting given ample fire days."""
        members: list[tuple[str, Any]] = [("additive", self.regression(flexible=True))]
        if self.ample and self.outcome == "fire":
            members.append(("boosting", boosted_trees(len(self.truth), self.settings.seed)))
        return Headline(members)

    def prepare(self, rows: np.ndarray) -> Preparation:
        """Fit the climatology and the imputer on the days at positions `rows`."""
        normal = Climatology(self.blocks, counts=self.counts)
        normal.fit(self.days.iloc[rows], self.truth.to_numpy()[rows])
        values, required = self.predictors.values.iloc[rows], list(self.predictors.required)
        whole = values.dropna() if values.notna().all(axis=1).any() else values.fillna(0)
        imputer = make_pipeline(StandardScaler(), Ridge()).fit(whole[required], whole)
        return Preparation(normal, imputer, required)

    @cached_property
    def prepared(self) -> dict[int, tuple[Preparation, pd.DataFrame]]:
        """By the fold's number: its preparation, and every day's place and season under it."""
        fitted = {fold.number: self.prepare(fold.train) for fold in self.folds}
        return {k: (p, p.climatology.place_and_season(self.days)) for k, p in fitted.items()}

    def with_folds(self, folds: list[Fold]) -> Protocol:
        """The same days under other folds, such as ``blocks.forward(days["date"])``."""
        check_trainable(folds)
        return replace(self, folds=folds)

    def inputs(self, fold: Fold, values: pd.DataFrame | None = None) -> pd.DataFrame:
        """What a model is given in a fold, indexed by date: place, season and predictors."""
        preparation, told = self.prepared[fold.number]
        if values is None:
            values = preparation.complete(self.predictors.values)
        return told.join(values).set_axis(self.days["date"])

    def held_out(self, estimator: Any, values: pd.DataFrame | None = None) -> pd.Series:
        """Forecast each day from a copy of `estimator` fitted on the other folds.

        Parameters
        ----------
        estimator
            A scikit-learn classifier with probabilities, or a regressor of the expected outcome.
        values
            Predictors to give it beside place and season, in place of the headline ones. A day on
            which one is NaN is neither fitted nor forecast.
        """
        alone = Headline([("forecast", estimator)])
        return self.cross_validate(_headline, alone, values=values)["forecast"]

    def headline(self, values: pd.DataFrame | None = None) -> pd.DataFrame:
        """As `held_out`, for the ``headline`` model and each of its members."""
        return self.cross_validate(_headline, self.headline_model(), values=values)

    def cross_validate(
        self,
        forecaster: Forecaster,
        *shared: Any,
        values: pd.DataFrame | None = None,
        folds: list[Fold] | None = None,
    ) -> pd.DataFrame:
        """Pool ``forecaster(x, y, held_out_x, *shared)``, a dict of forecasts, over the folds."""
        tasks = ((fold, self.inputs(fold, values)) for fold in folds or self.folds)
        return self._pool(map_fits(_run_fold, tasks, self.truth, forecaster, shared))

    def _pool(self, folds: list[pd.DataFrame]) -> pd.DataFrame:
        pooled = pd.concat(folds).reindex(self.days.index).round(DECIMALS)
        if pooled.columns.empty:
            raise NotComputable("The days that have these predictors all lie in one fold.")
        return pooled

    @cached_property
    def climatology(self) -> pd.Series:
        """Each day's held-out normal."""
        folds = [
            (self.prepared[f.number][0].climatology, self.days.iloc[f.test]) for f in self.folds
        ]
        return self._pool([pd.DataFrame(c.predict(days), days.index) for c, days in folds])[0]

    def loss(self, forecasts: Mapping[str, pd.Series] | pd.DataFrame) -> pd.DataFrame:
        """Each day's Brier score, or its Poisson deviance for counts."""
        return (poisson_loss if self.counts else brier_loss)(pd.DataFrame(forecasts), self.truth)

    @property
    def cluster(self) -> pd.Series:
        """Each day's year or, where folds are not whole years, its block of dates."""
        return pd.Series(self.bootstrap.block, self.days.index)

    def skill(
        self,
        forecasts: Mapping[str, pd.Series] | pd.DataFrame,
        over: pd.Series | None = None,
        *,
        family: int = 1,
    ) -> pd.DataFrame:
        """Each forecast's skill over the climatology, or `over` another: see `skill_scores`."""
        reference = self.loss({"over": self.climatology if over is None else over})["over"]
        return skill_scores(self.loss(forecasts), reference, self.cluster, family=family)


def _run_fold(
    task: tuple[Fold, pd.DataFrame], truth: pd.Series, forecaster: Forecaster, shared: tuple
) -> pd.DataFrame:
    fold, x = task
    known = x.notna().all(axis=1).to_numpy()
    train, test = (rows[known[rows]] for rows in fold)
    if not (len(train) and len(test)):
        return pd.DataFrame()
    found = forecaster(x.iloc[train], truth.to_numpy()[train], x.iloc[test], *shared)
    return pd.DataFrame(found, truth.index[test])


def _headline(x: pd.DataFrame, y: np.ndarray, new: pd.DataFrame, model: Headline) -> dict:
    return clone(model).fit(x, y).forecasts(new)


@analysis(requires=both_classes, seconds=1)
def fire_protocol(study: Study, predictors: Predictors = use(predictors)) -> Protocol:
    """The protocol for fire days, with the climatology of each fold fitted."""
    protocol = Protocol.of(study, "fire", predictors)
    _ = protocol.climatology  # cached with it, so that no later step fits it again
    return protocol
