"""The best model of damage, and the call that applies it to a new file.

Its form and settings were chosen within the first fold's training rows.
"""

import warnings
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import FeatureUnion, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from topics.common.settings import SEED
from topics.methods.encoding import GroupProfile, InteractionTargetEncoder, combination_codes
from topics.methods.stacked_features import StackedProbabilities

from .reading import (
    BINARY,
    CATEGORICAL,
    COUNTS,
    FEATURES,
    MATERIALS,
    MEASURES,
    PLACES,
    TARGET,
    UNKNOWN_AGE,
    positions,
    read_buildings,
    read_features,
)

MAIN_TRAITS = [["foundation_type"], ["roof_type"], MATERIALS]
TRAITS = [
    *MAIN_TRAITS,
    *(["ground_floor_type"], ["other_floor_type"], ["count_floors_pre_eq"]),
    *(["age"], ["land_surface_condition"], ["position"]),
]
PROFILED = [
    *("has_superstructure_mud_mortar_stone", "has_superstructure_cement_mortar_brick"),
    "has_superstructure_timber",
]
MEMBERS = {
    "boosting": ("raw", "places", "local_traits", "profiles"),
    "stacked boosting": ("raw", "places", "profiles", "regression"),
    "network": ("coded", "places", "local_traits", "profiles", "regression"),
}


def _groups(places: list[str], traits: list[list[str]]) -> list[list[int]]:
    return [positions([place, *trait]) for place in places for trait in traits]


def _measures() -> list[tuple[Any, list[int]]]:
    """Age, area and height as logarithms; an unknown age takes the median and is flagged."""
    age = SimpleImputer(missing_values=UNKNOWN_AGE, strategy="median", add_indicator=True)
    logged = [FunctionTransformer(np.log1p), StandardScaler()]
    return [
        (make_pipeline(age, *logged), positions(MEASURES[:1])),
        (make_pipeline(*logged), positions(MEASURES[1:])),
    ]


def _profile(place: str) -> Any:
    """How many buildings the place has, and what they are like."""
    named = ("passthrough", positions([place, *PROFILED]))
    return make_pipeline(make_column_transformer(named, *_measures()), GroupProfile())


def _regression() -> Any:
    """Ridge logistic regression with a term for every place, and for each trait within it."""

    def terms(groups: list[list[int]]) -> Any:
        codes = FunctionTransformer(combination_codes, kw_args={"groups": groups})
        return make_pipeline(codes, OneHotEncoder(handle_unknown="ignore", dtype=np.float32))

    design = FeatureUnion(
        [
            ("main", terms(_groups(PLACES, [[]]) + [positions(trait) for trait in TRAITS])),
            ("local", terms(_groups(PLACES, TRAITS))),
            ("measures", make_column_transformer(*_measures())),
        ],
        transformer_weights={"local": 0.4},  # shrinks the local terms harder
    )
    ridge = LogisticRegression(alpha=5, solver="newton-cg", tol=3e-4)
    return make_pipeline(design, StackedProbabilities(ridge, log=True, random_state=SEED))


def _sources() -> ColumnTransformer:
    means: dict[str, Any] = {"target_type": "multiclass", "folds": 10, "random_state": SEED}
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    sources = {
        "raw": "passthrough",
        "coded": make_column_transformer(
            (one_hot, positions(CATEGORICAL)),
            ("passthrough", positions(COUNTS + BINARY)),
            *_measures(),
        ),
        "places": InteractionTargetEncoder(_groups(PLACES, [[]]), smooth=3, **means),
        "local_traits": InteractionTargetEncoder(
            _groups(PLACES[1:], MAIN_TRAITS), smooth=5, **means
        ),
        "profiles": FeatureUnion([(place, _profile(place)) for place in PLACES[1:]]),
        "regression": _regression(),
    }
    return ColumnTransformer([(name, s, positions(FEATURES)) for name, s in sources.items()])


def _member(name: str) -> Any:
    if name == "network":
        network = MLPClassifier((128,), alpha=0.03, batch_size=512, max_iter=12, random_state=SEED)
        return make_pipeline(StandardScaler(), network)
    return HistGradientBoostingClassifier(
        learning_rate=0.08,
        max_iter=150,
        max_leaf_nodes=63,
        min_samples_leaf=40,
        l2_regularization=10,
        max_features=0.3,
        early_stopping=False,
        random_state=SEED,
    )


class DamageModel(ClassifierMixin, BaseEstimator):
    """The mean probabilities of two boosted models and a network, from rows of `FEATURES`."""

    def _inputs(self, columns: np.ndarray, member: str) -> np.ndarray:
        spans = [self.sources_.output_indices_[source] for source in MEMBERS[member]]
        return np.hstack([columns[:, span] for span in spans], dtype=np.float32)

    def fit(self, x: np.ndarray, y: np.ndarray) -> Self:
        """Cross-fit the encodings and the regression once, and fit the members on them."""
        self.classes_, self.sources_ = np.unique(y), _sources()
        columns = self.sources_.fit_transform(x, y)
        with warnings.catch_warnings():
            # The network's few passes are its regularisation, and its batch may exceed the rows.
            warnings.filterwarnings("ignore", category=ConvergenceWarning)
            warnings.filterwarnings("ignore", "Got `batch_size`")
            self.members_ = {n: _member(n).fit(self._inputs(columns, n), y) for n in MEMBERS}
        return self

    def predict_proba(self, x: np.ndarray) -> np.ndarray:
        """The probability of each grade."""
        columns = self.sources_.transform(x)
        members = self.members_.items()
        return np.mean(
            [member.predict_proba(self._inputs(columns, n)) for n, member in members], axis=0
        )

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The most probable grade."""
        return self.classes_[self.predict_proba(x).argmax(axis=1)]


def predict_damage(values: str | Path, labels: str | Path, new: str | Path) -> pd.DataFrame:
    """Fit `DamageModel` on every labelled building, and grade the buildings of another file.

    Parameters
    ----------
    values, labels, new
        Files laid out as DrivenData's ``train_values.csv``, ``train_labels.csv`` and
        ``test_values.csv``. `new` may hold places and categories that the others do not.

    Returns
    -------
    pandas.DataFrame
        ``damage_grade``, indexed by ``building_id`` in the order of `new`.
    """
    unlabelled, known = read_features(new), read_buildings(values, labels)
    model = DamageModel().fit(known.features.to_numpy(), known.grades)
    return pd.DataFrame({TARGET: model.predict(unlabelled.to_numpy())}, unlabelled.index)
