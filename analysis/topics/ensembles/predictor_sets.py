"""A few models on other predictors than the headline ones."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ...analyses.days import in_season_indices
from ...analyses.headline import PLACE_AND_SEASON
from ...analyses.indices import recomputed
from ...analyses.models import Model
from ...analyses.predictors import log_indices, usable
from ...analyses.protocol import Protocol, fire_protocol
from ...data.schema import INDICES
from ...exhibits import NotComputable, Study, analysis, declared, optional, use
from ...learn.crossfit import expected, fit
from ...learn.folds import check_trainable, shuffled_folds
from .compute import ladder

SETS = {
    "weather": "The day’s weather",
    "history": "Adding earlier days",
    "indices": "Adding the indices",
    "area": "Adding the other regions’ weather",
    "day_before": "All of these, a day earlier",
    "published": "The day’s weather and the supplied indices",
}
PLAIN_SETS = {
    "published": "Weather and supplied indices",
    "ffmc_fwi": "Supplied FFMC and FWI",
    "four_components": "Four principal components",
    "recomputed": "Weather and recomputed indices",
    "history": "Weather and its history",
    "weather": "The day’s weather",
    "temperature_humidity_wind": "Temperature, humidity and wind",
}
FEW_MODELS = ("threshold", "tree", "logistic", "forest")
COMPONENTS = 4
MOST_CATEGORIES = 20


@analysis(seconds=4)
def predictor_worth(
    protocol: Protocol = use(fire_protocol), indices: pd.DataFrame = use(in_season_indices)
) -> pd.DataFrame:
    """The linear regression's skill on each of `SETS`, and its ``gain`` over the set before."""
    given, days = protocol.predictors, protocol.days
    groups = list(given.groups)
    sets = {group: given.of(*groups[: k + 1]) for k, group in enumerate(groups)}
    follows = days["date"].groupby(days["region"]).diff() == pd.Timedelta(days=1)
    sets["day_before"] = given.values.groupby(days["region"]).shift().where(follows)
    if supplied := [f"log_{name}" for name in usable(indices, INDICES)]:
        sets["published"] = given.of("weather").join(log_indices(indices)[supplied])
    found = {}
    for name, values in sets.items():
        with suppress(NotComputable):
            found[name] = protocol.held_out(protocol.regression(), values)
    steps = [name for name in groups if name in found]
    before = dict(zip(steps[1:], steps, strict=False)) | {"day_before": steps[-1]}
    gains = [protocol.skill({n: found[n]}, found[b]) for n, b in before.items() if n in found]
    return protocol.skill(found).join(pd.concat(gains).add_prefix("gain_") if gains else [])


def _as_numbers(column: pd.Series) -> pd.DataFrame:
    """A numeric column as it is, and any other as indicators of its commonest values."""
    if pd.api.types.is_numeric_dtype(column):
        return column.astype(float).to_frame("extra")
    levels = column.value_counts().index[:MOST_CATEGORIES]
    flags = {f"extra {k}": column == level for k, level in enumerate(levels)}
    return pd.DataFrame(flags, column.index, dtype=float).where(column.notna())


@analysis(seconds=3)
def extra_gains(
    study: Study, protocol: Protocol = use(fire_protocol), ladder: pd.DataFrame = use(ladder)
) -> pd.DataFrame:
    """The skill of the headline model with each of ``extra_predictors``, over itself without."""
    if not (names := study.settings.extra_predictors):
        raise NotComputable("The study lists no column under extra_predictors.")
    gains, base = [], protocol.predictors.values
    for name in names:
        wider = base.join(_as_numbers(study.table[name]))
        known = wider.notna().all(axis=1)
        with_it = without = ladder["headline"] * np.nan
        with suppress(NotComputable):
            with_it = protocol.headline(wider)["headline"]
            # Both are fitted on the same days, so that a patchy column is not charged for gaps.
            without = (ladder if known.all() else protocol.headline(base[known]))["headline"]
        gains.append(protocol.skill({name: with_it}, without, family=len(names)))
    return pd.concat(gains)


def _unplaced(x: pd.DataFrame, y: np.ndarray, new: pd.DataFrame, estimators: dict) -> dict:
    x, new = (days.drop(columns=PLACE_AND_SEASON, errors="ignore") for days in (x, new))
    return {name: expected(fit(estimator, x, y), new) for name, estimator in estimators.items()}


@analysis(each=tuple(PLAIN_SETS), seconds=1)
def plain_fits(
    study: Study,
    part: str,
    protocol: Protocol = use(fire_protocol),
    recomputed: pd.DataFrame | None = optional(recomputed),
    indices: pd.DataFrame = use(in_season_indices),
    models: dict[str, Model] = declared(Model),
) -> pd.DataFrame:
    """`FEW_MODELS` told neither place nor season, as earlier work fitted them.

    On the weather, the column ``shuffled`` is the forest again, in folds of days drawn at random.
    """
    if not study.settings.published:
        raise NotComputable("The study lists no earlier scores to compare with.")
    weather = study.table[protocol.predictors.weather]
    supplied = indices[usable(indices, INDICES)]
    ours = weather[[]] if recomputed is None else recomputed[list(INDICES)]
    widest = weather.join(ours if supplied.empty else supplied)
    values, columns = {
        "published": (weather.join(supplied), weather.shape[1] + 1),
        "ffmc_fwi": (supplied.filter(["ffmc", "fwi"]), 2),
        "four_components": (widest, COMPONENTS + 1),
        "recomputed": (weather.join(ours), weather.shape[1] + 1),
        "history": (protocol.predictors.required, protocol.predictors.of("weather").shape[1] + 1),
        "weather": (weather, 1),
        "temperature_humidity_wind": (weather.drop(columns="rain", errors="ignore"), 3),
    }[part]
    if values.shape[1] < columns:
        raise NotComputable("The data lack these predictors.")
    dates = protocol.days["date"][values.notna().all(axis=1)]
    check_trainable(protocol.blocks.split(dates))
    rows, seed = len(dates), protocol.settings.seed
    estimators = {name: models[name].estimator(rows, seed) for name in FEW_MODELS}
    if part == "four_components":
        reduction = StandardScaler(), PCA(COMPONENTS)
        estimators = {name: make_pipeline(*reduction, own) for name, own in estimators.items()}
    found = protocol.cross_validate(_unplaced, estimators, values=values)
    if part == "weather":
        dealt = shuffled_folds(len(protocol.days), count=len(protocol.folds), seed=seed)
        folds = [
            replace(f, number=own.number) for f, own in zip(dealt, protocol.folds, strict=True)
        ]
        forest = {"shuffled": estimators["forest"]}
        found = found.join(protocol.cross_validate(_unplaced, forest, values=values, folds=folds))
    return found.dropna(how="all")
