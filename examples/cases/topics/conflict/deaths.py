"""Deaths in two stages: whether there were any, then how many."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.tree import DecisionTreeRegressor

from firereport.exhibits import NotComputable, analysis, use
from firereport.learn.crossfit import subsample
from firereport.learn.folds import Fold, inner_folds
from firereport.stats.pca import principal_components
from topics.common.settings import SEED
from topics.methods.counts import BalancedCounts
from topics.methods.predictions import Predictions, out_of_fold
from topics.methods.selection import forward_selection

from .design import TimeSplit, event_split, month_numbers, predictors
from .indicators import event_indicators
from .reading import Events, events

BUCKETS = (1, 2, 4, 8, 16)
MOST_DEATHS = 31
PER_BUCKET, PER_COUNT = 1000, 500
UNBALANCED, BY_BUCKET, BY_COUNT = (
    "No balancing",
    f"{PER_BUCKET:,} rows per bucket",
    f"At most {PER_COUNT} rows per count",
)
ALL, PCA, SELECTED = "All predictors", "Principal components", "Forward selection"
POISSON, TRAINING_MEAN, TRAINING_MEDIAN = "Poisson boosting", "Training mean", "Training median"
TRAINING_SHARE, BOOSTING = "Training share", "Gradient boosting"
VARIANCE_KEPT = 0.9
MOST_SELECTED = 10
SELECTION_ROWS = 10_000

# Early stopping would be the default on large tables only, and so differ between balancings.
_BOOSTING = {"min_samples_leaf": 50, "early_stopping": False, "random_state": SEED}


@dataclass(frozen=True)
class Counts:
    """Held-out predictions by balancing and model, and the number of predictors that they used."""

    predictions: dict[tuple[str, str], Predictions]
    width: int


def _regressors() -> dict[str, Any]:
    return {
        "Linear model": Ridge(),
        "Tree": DecisionTreeRegressor(min_samples_leaf=50, max_depth=10, random_state=SEED),
        "Neural network": MLPRegressor(
            hidden_layer_sizes=(32,),
            learning_rate_init=0.005,
            early_stopping=True,
            n_iter_no_change=3,
            max_iter=40,
            random_state=SEED,
        ),
        POISSON: HistGradientBoostingRegressor(loss="poisson", **_BOOSTING),
    }


def _balancings(model: Any) -> dict[str, Any]:
    return {
        UNBALANCED: model,
        BY_BUCKET: BalancedCounts(model, PER_BUCKET, edges=BUCKETS, fill=True, random_state=SEED),
        BY_COUNT: BalancedCounts(model, PER_COUNT, random_state=SEED),
    }


def _count_fold(events: Events, split: TimeSplit) -> Fold:
    counted = events.table["deaths"].between(1, MOST_DEATHS)
    return split.trainable(counted, f"events with 1 to {MOST_DEATHS} deaths")


def _predict_counts(model: Any, x: np.ndarray, events: Events, fold: Fold) -> Predictions:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the network's passes are a budget
        held_out = out_of_fold(model, x, events.table["deaths"], [fold])
    return replace(held_out, prediction=held_out.prediction.clip(1, MOST_DEATHS))


def _reduced(x: np.ndarray, table: pd.DataFrame, train: np.ndarray, how: str) -> np.ndarray:
    if how == PCA:
        components = principal_components(pd.DataFrame(x[train]), standardise=False)
        return components.scores(pd.DataFrame(x)).to_numpy()[:, : components.needed(VARIANCE_KEPT)]
    if how == SELECTED:
        rows = train[subsample(len(train), SELECTION_ROWS, SEED)]
        folds = inner_folds(month_numbers(table)[rows], gap=1)
        if not folds:
            raise NotComputable("The training events span too few months to select predictors.")
        deaths = table["deaths"].to_numpy()[rows]
        steps = forward_selection(Ridge(), x[rows], deaths, folds, most=MOST_SELECTED, least_gain=0)
        return x[:, steps["candidate"].tolist()]
    return x


@analysis(each=(ALL, PCA, SELECTED), seconds=15)
def death_counts(
    part: str, events: Events = use(events), event_split: TimeSplit = use(event_split)
) -> Counts:
    """Every model under every balancing, on one set of predictors and the same held-out rows."""
    fold = _count_fold(events, event_split)
    x = _reduced(predictors(events.table, fold.train), events.table, fold.train, part)
    predictions = {
        (balancing, name): _predict_counts(balanced, x, events, fold)
        for name, model in _regressors().items()
        for balancing, balanced in _balancings(model).items()
    }
    return Counts(predictions, x.shape[1])


@analysis()
def constant_counts(
    events: Events = use(events), event_split: TimeSplit = use(event_split)
) -> dict[str, Predictions]:
    """One number for every event."""
    fold, x = _count_fold(events, event_split), np.zeros((len(events.table), 1))
    models = {TRAINING_MEAN: DummyRegressor(), TRAINING_MEDIAN: DummyRegressor(strategy="median")}
    return {name: _predict_counts(model, x, events, fold) for name, model in models.items()}


@analysis(seconds=10)
def death_counts_with_indicators(
    events: Events = use(events),
    event_split: TimeSplit = use(event_split),
    event_indicators: pd.DataFrame = use(event_indicators),
) -> dict[str, Predictions]:
    """The unbalanced models again, with the country indicators."""
    fold = _count_fold(events, event_split)
    x = predictors(events.table, fold.train, event_indicators)
    return {name: _predict_counts(model, x, events, fold) for name, model in _regressors().items()}


def _any_deaths(
    events: Events, split: TimeSplit, indicators: pd.DataFrame | None
) -> dict[str, Predictions]:
    deaths = events.table["deaths"]
    fold = split.trainable(deaths.notna(), "events with a known number of deaths")
    y = deaths.gt(0).to_numpy(dtype=int)
    if any(np.ptp(y[rows]) == 0 for rows in fold):
        raise NotComputable("This needs events with and without deaths on each side of the split.")
    x = predictors(events.table, fold.train, indicators)
    models = {
        TRAINING_SHARE: DummyClassifier(),
        "Logistic regression": LogisticRegression(solver="newton-cholesky"),
        BOOSTING: HistGradientBoostingClassifier(**_BOOSTING),
    }
    return {name: out_of_fold(model, x, y, [fold]) for name, model in models.items()}


@analysis(seconds=4)
def any_deaths(
    events: Events = use(events), event_split: TimeSplit = use(event_split)
) -> dict[str, Predictions]:
    """Whether the recorded number of deaths is above zero."""
    return _any_deaths(events, event_split, None)


@analysis(seconds=4)
def any_deaths_with_indicators(
    events: Events = use(events),
    event_split: TimeSplit = use(event_split),
    event_indicators: pd.DataFrame = use(event_indicators),
) -> dict[str, Predictions]:
    """The same, with the country indicators."""
    return _any_deaths(events, event_split, event_indicators)
