"""Learning the Fire Weather Index from the weather."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor, VotingRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ...analyses.days import in_season_indices
from ...analyses.indices import recomputed
from ...analyses.predictors import Predictors, predictors
from ...analyses.protocol import divide
from ...data.study import Study
from ...exhibits import NotComputable, analysis, optional, use
from ...learn.folds import check_trainable

MOST_ROWS = 3_000


def _ridge_and_forest(seed: int) -> VotingRegressor:
    ridge = make_pipeline(StandardScaler(), Ridge())
    rooted = TransformedTargetRegressor(ridge, func=np.sqrt, inverse_func=np.square)
    forest = RandomForestRegressor(n_estimators=30, max_features=0.5, random_state=seed)
    return VotingRegressor([("ridge", rooted), ("forest", forest)])


@analysis(each=("supplied", "recomputed"), seconds=1)
def index_errors(
    study: Study,
    part: str,
    supplied: pd.DataFrame = use(in_season_indices),
    ours: pd.DataFrame | None = optional(recomputed),
    predictors: Predictors = use(predictors),
) -> pd.DataFrame:
    """Each model's held-out RMSE for one version of the FWI, in folds like the fire models'."""
    source, settings = supplied if part == "supplied" else ours, study.settings.analysis
    complete = predictors.required.notna().all(axis=1)
    # Too few dates for an interval is the reason for every part, so it is looked for first.
    divide(study.table["date"], settings)
    if source is None or source["fwi"][complete].nunique() < 2:
        raise NotComputable("This needs weather readings and a Fire Weather Index that varies.")
    fwi = source["fwi"][complete].dropna().clip(lower=0)
    dates = study.table["date"][fwi.index]
    blocks, bootstrap = divide(dates, settings)
    every, weather = len(fwi) // MOST_ROWS + 1, study.table[predictors.weather]
    folds = [replace(fold, train=fold.train[::every]) for fold in blocks.split(dates)]
    designs: dict[str, tuple[Any, pd.DataFrame]] = {
        "mean": (DummyRegressor(), weather),
        "least_squares": (LinearRegression(), weather),
        "weather": (_ridge_and_forest(settings.seed), weather),
    }
    if "history" in predictors.groups:
        designs["history"] = _ridge_and_forest(settings.seed), predictors.required
    check_trainable(folds)
    found = pd.DataFrame(index=fwi.index)
    for name, (model, x) in designs.items():
        found[name] = cross_val_predict(model, x.loc[fwi.index].to_numpy(), fwi, cv=folds)
    if part == "supplied" and ours is not None:
        found["equations"] = ours["fwi"]
    errors = {}
    for name, squares in (found.dropna(axis=1, how="all").sub(fwi, axis=0) ** 2).items():
        scored = bootstrap.take(squares.notna().to_numpy())
        limits = scored.interval(np.sqrt(scored.means(squares.dropna())))
        errors[name] = ("rmse", np.sqrt(squares.mean()), *limits, squares.count())
    columns = ["score", "estimate", "low", "high", "rows"]
    return pd.DataFrame.from_dict(errors, "index", columns=columns).rename_axis("model")
