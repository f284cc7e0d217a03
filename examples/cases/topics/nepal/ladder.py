"""Five logistic regressions, each given more than the last, in every fold."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from firereport.exhibits import analysis, use
from firereport.learn.crossfit import subsample
from firereport.learn.folds import shuffled_folds
from topics.common.settings import SEED
from topics.methods.encoding import InteractionTargetEncoder
from topics.methods.predictions import Predictions
from topics.methods.selection import forward_selection
from topics.methods.stacked_features import StackedProbabilities

from .reading import (
    BINARY,
    CATEGORICAL,
    COUNTS,
    FEATURES,
    FOLDS,
    MEASURES,
    PLACES,
    UNKNOWN_AGE,
    Buildings,
    buildings,
    positions,
)

STEPS = {
    1: ("one_hot", "binary"),
    2: ("one_hot", "binary", "tree"),
    3: ("one_hot", "binary", "forest"),
    4: ("one_hot", "binary", "forest", "means"),
    5: ("one_hot", "binary", "forest", "means", "interactions"),
}
CANDIDATES = list(product(PLACES, [name for name in FEATURES if name not in PLACES]))
BINS = 5
SELECTION_ROWS = 30_000
MOST_INTERACTIONS = 12
LEAST_GAIN = 0.0005

# The columns of the training rows, cross-fitted; of the same rows as if new; and of held-out rows.
Columns = list[np.ndarray]


@dataclass(frozen=True)
class Rungs:
    """One fold's held-out predictions and training accuracy by step, and its interactions."""

    held_out: dict[int, Predictions]
    training: dict[int, float]
    interactions: list[tuple[str, str]]


def _sources() -> ColumnTransformer:
    numeric = positions(PLACES + MEASURES + COUNTS)
    tree = DecisionTreeClassifier(min_samples_leaf=50, random_state=SEED)
    forest = RandomForestClassifier(25, min_samples_leaf=8, max_features=0.5, random_state=SEED)
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    means = InteractionTargetEncoder(target_type="multiclass", random_state=SEED)
    stacked: dict[str, Any] = {"folds": 3, "log": True, "random_state": SEED}
    return ColumnTransformer(
        [
            ("one_hot", one_hot, positions(CATEGORICAL)),
            ("binary", "passthrough", positions(BINARY)),
            ("tree", StackedProbabilities(tree, **stacked), numeric),
            ("forest", StackedProbabilities(forest, **stacked), numeric),
            ("means", means, positions(PLACES + MEASURES + COUNTS)),
        ]
    )


def binned(x: np.ndarray, train: np.ndarray) -> np.ndarray:
    """Cut age, area and height into k-means bins of the `train` rows; an unknown age is bin -1."""
    cut = x.copy()
    for name, column in zip(MEASURES, positions(MEASURES), strict=True):
        known = (x[:, column] != UNKNOWN_AGE) | (name != "age")
        values, counts = np.unique(x[train[known[train]], column], return_counts=True)
        if len(values) > BINS:
            bins = KMeans(BINS, n_init=10, random_state=SEED)
            bins.fit(values[:, None], sample_weight=counts)
            cut[:, column] = np.where(known, bins.predict(x[:, [column]]), -1)
    return cut


def _encoder(pairs: list[tuple[str, str]], target_type: str) -> InteractionTargetEncoder:
    groups = [positions(list(pair)) for pair in pairs]
    return InteractionTargetEncoder(groups, target_type=target_type, random_state=SEED)


def choose_interactions(x: np.ndarray, y: np.ndarray, so_far: np.ndarray) -> list[tuple[str, str]]:
    """The pairs whose mean grade adds most to the probabilities `so_far`, among training rows.

    Least squares on the grade is the judge, since it is fitted thousands of times.
    """
    rows = subsample(len(y), SELECTION_ROWS, SEED)
    means = _encoder(CANDIDATES, "continuous").fit_transform(x, y.astype(float))
    start = so_far.shape[1] - 1
    steps = forward_selection(
        LinearRegression(),
        np.asfortranarray(np.column_stack([so_far[rows, 1:], means[rows]])),
        y[rows].astype(float),
        shuffled_folds(len(rows), count=2, seed=SEED),
        always=range(start),
        most=MOST_INTERACTIONS,
        least_gain=LEAST_GAIN,
    )
    return [CANDIDATES[column - start] for column in steps["candidate"]]


def _columns(transformer: Any, x: np.ndarray, y: np.ndarray, held_out: np.ndarray) -> Columns:
    made = [transformer.fit_transform(x, y), *map(transformer.transform, (x, held_out))]
    return [columns.astype(np.float32) for columns in made]


@analysis(each=[str(number) for number in range(1, FOLDS + 1)], seconds=50)
def damage_ladder(part: str, buildings: Buildings = use(buildings)) -> Rungs:
    """Climb the ladder in one fold. Each source of columns is fitted once, for all steps."""
    fold = buildings.fold(int(part))
    x, y = buildings.features.to_numpy(), buildings.grades[fold.train]
    sources = _sources()
    made = _columns(sources, x[fold.train], y, x[fold.test])
    blocks = {name: [m[:, at] for m in made] for name, at in sources.output_indices_.items()}
    rungs = Rungs({}, {}, [])

    def climb(step: int) -> np.ndarray:
        used = [blocks[name] for name in STEPS[step] if name in blocks]
        crossed, as_new, held_out = map(np.hstack, zip(*used, strict=True))
        model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(crossed, y)
        rungs.training[step] = model.score(as_new, y)
        rungs.held_out[step] = Predictions.of(fold, buildings.grades, model.predict(held_out))
        return model.predict_proba(crossed)

    for step in (1, 2, 3, 4):
        so_far = climb(step)
    cut = binned(x, fold.train)
    rungs.interactions.extend(choose_interactions(cut[fold.train], y, so_far))
    if rungs.interactions:
        encoder = _encoder(rungs.interactions, "multiclass")
        blocks["interactions"] = _columns(encoder, cut[fold.train], y, cut[fold.test])
    climb(5)
    return rungs


@analysis()
def interactions_chosen(damage_ladder: dict[str, Rungs] = use(damage_ladder)) -> pd.DataFrame:
    """Columns ``place, feature, folds, rank``: how often each pair was chosen, and how early."""
    chosen = [
        (*pair, rank)
        for rungs in damage_ladder.values()
        for rank, pair in enumerate(rungs.interactions, start=1)
    ]
    table = pd.DataFrame(chosen, columns=["place", "feature", "rank"]).astype({"rank": float})
    counted = table.groupby(["place", "feature"])["rank"].agg(folds="size", rank="mean")
    return counted.sort_values(["folds", "rank"], ascending=[False, True]).reset_index()
