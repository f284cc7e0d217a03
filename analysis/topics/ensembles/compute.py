"""The held-out forecasts of every model, each fitted once in each fold."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from ...analyses.days import best_indices
from ...analyses.models import Model
from ...analyses.predictors import Predictors, log_indices, predictors
from ...analyses.protocol import OUTCOMES, Protocol, fire_protocol
from ...errors import FireReportError
from ...exhibits import NotComputable, Study, analysis, declared, optional, use
from ...learn.crossfit import expected, fit, subsample
from ...learn.folds import check_trainable, inner_folds

RUNGS = {"climatology": "Climatology", "index": "Climatology and FWI", "headline": "Headline model"}
MEMBERS = ("logistic", "forest", "svm")
COMBINED = {"hard_voting": "Hard voting", "soft_voting": "Soft voting", "stack": "Stacking"}
SHARDS = tuple("12345678")  # of the folds, so that they are fitted side by side
STACKING_ROWS = 4_000
FEWEST_TO_SPLIT = 3  # days of each class, for a model to calibrate itself on three inner folds


@analysis()
def log_fwi(indices: pd.DataFrame = use(best_indices)) -> pd.DataFrame:
    """The FWI that an agency would have."""
    index = log_indices(indices)[["log_fwi"]]
    if index["log_fwi"].nunique() < 2:
        raise NotComputable("The study has no Fire Weather Index.")
    return index


def climb(protocol: Protocol, index: pd.DataFrame | None) -> pd.DataFrame:
    """The forecasts of each of `RUNGS`, and of the headline's members. ``index`` may be empty."""
    found = protocol.headline().assign(climatology=protocol.climatology, index=np.nan)
    if index is not None:
        with suppress(NotComputable):
            found["index"] = protocol.held_out(protocol.regression(), index)
    return found


@analysis(seconds=20)
def ladder(
    protocol: Protocol = use(fire_protocol), index: pd.DataFrame | None = optional(log_fwi)
) -> pd.DataFrame:
    """The probabilities of a fire day from each rung."""
    return climb(protocol, index)


@analysis(seconds=6)
def without_weather(protocol: Protocol = use(fire_protocol)) -> pd.Series:
    """The headline model told only place and season, which it may read more finely."""
    return protocol.headline(protocol.days[[]])["headline"]


def _fit_all(
    x: pd.DataFrame, y: np.ndarray, new: pd.DataFrame, estimators: dict[str, Any]
) -> dict[str, np.ndarray]:
    if min(y.sum(), len(y) - y.sum()) < FEWEST_TO_SPLIT:
        return {name: np.full(len(new), y.mean()) for name in estimators}
    return {name: expected(fit(estimator, x, y), new) for name, estimator in estimators.items()}


def _stacking_weights(x: pd.DataFrame, y: np.ndarray, members: dict, gap: int) -> np.ndarray:
    """The mixture of the members that has the least Brier score in blocked inner folds."""
    weights = np.zeros(len(members))
    if folds := inner_folds(x.index, gap=gap):
        inner = [pd.DataFrame(_fit_all(x.iloc[a], y[a], x.iloc[b], members)) for a, b in folds]
        truth = y[np.concatenate([fold.test for fold in folds])]
        mixture = LinearRegression(fit_intercept=False, positive=True)
        weights = mixture.fit(pd.concat(inner), truth).coef_
    return weights if weights.any() else np.ones(len(members))


def _fit_and_combine(
    x: pd.DataFrame, y: np.ndarray, new: pd.DataFrame, estimators: dict, inner: dict, settings: Any
) -> dict[str, np.ndarray]:
    found = _fit_all(x, y, new, estimators)
    members = np.column_stack([found[name] for name in MEMBERS])
    rows = subsample(len(y), STACKING_ROWS, settings.seed)
    weights = _stacking_weights(x.iloc[rows], y[rows], inner, settings.gap_days)
    return found | {
        # At any cut, most members are above it exactly when their median is.
        "hard_voting": np.median(members, axis=1),
        "soft_voting": members.mean(axis=1),
        "stack": np.average(members, axis=1, weights=weights),
    }


@analysis(each=SHARDS, seconds=3)
def model_folds(
    part: str, protocol: Protocol = use(fire_protocol), models: dict[str, Model] = declared(Model)
) -> pd.DataFrame:
    """The forecasts of every declared model, and of their votes and stack, in some of the folds."""
    if taken := {*RUNGS, *COMBINED, "additive"} & set(models):
        raise FireReportError(f"The report has its own model named {min(taken)}: rename yours.")
    if not (folds := protocol.folds[SHARDS.index(part) :: len(SHARDS)]):
        raise NotComputable("There are no more folds.")
    rows, seed = len(protocol.days), protocol.settings.seed
    fitted_already = dict(protocol.headline_model().members)
    estimators = {n: m.estimator(rows, seed) for n, m in models.items() if n not in fitted_already}
    inner = {name: models[name].estimator(min(rows, STACKING_ROWS), seed) for name in MEMBERS}
    shared = estimators, inner, protocol.settings
    return protocol.cross_validate(_fit_and_combine, *shared, folds=folds).dropna(how="all")


@analysis()
def forecasts(
    ladder: pd.DataFrame = use(ladder), shards: dict[str, pd.DataFrame] = use(model_folds)
) -> pd.DataFrame:
    """Every model's held-out probability of a fire day, a column each."""
    found = ladder.join(pd.concat(shards.values())).dropna(axis=1, how="all")
    return found if "boosting" in ladder else found.drop(columns="additive")


@analysis(seconds=10)
def forward(
    protocol: Protocol = use(fire_protocol), ladder: pd.DataFrame = use(ladder)
) -> tuple[pd.DataFrame, pd.Series]:
    """The climatology and the headline model fitted on earlier blocks alone, and their skill."""
    check_trainable(folds := protocol.blocks.forward(protocol.days["date"]))
    # The ladder's last fold was already fitted so.
    found = ladder[["headline", "climatology"]].iloc[folds[-1].test].reindex(ladder.index)
    if earlier := folds[:-1]:
        found = found.fillna(climb(protocol.with_folds(earlier), None))
    return found, protocol.skill(found, found["climatology"]).loc["headline"]


@analysis(each=OUTCOMES[1:], requires=fire_protocol, seconds=15)
def other_outcomes(
    study: Study,
    part: str,
    predictors: Predictors = use(predictors),
    index: pd.DataFrame | None = optional(log_fwi),
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ladder's forecasts of large-fire days or of the number of fires, and their skill."""
    protocol = Protocol.of(study, part, predictors)
    found = climb(protocol, index)[list(RUNGS)].dropna(axis=1, how="all")
    scores = protocol.skill(found).assign(mean=protocol.truth.mean())
    return found.assign(truth=protocol.truth), scores
