"""The best model in the one fold whose held-out rows had no part in designing it."""

from dataclasses import dataclass

import numpy as np

from firereport.exhibits import analysis, use
from firereport.learn.crossfit import subsample
from firereport.learn.folds import Fold
from topics.common.settings import SEED
from topics.methods.predictions import Predictions

from .model import DamageModel
from .reading import (
    CATEGORICAL,
    COUNTS,
    MATERIALS,
    MEASURES,
    PLACES,
    USES,
    Buildings,
    buildings,
    positions,
)

PLACE = "place"
FEATURE_GROUPS = {
    PLACE: PLACES,
    "materials": MATERIALS,
    "uses": USES,
    **{name: [name] for name in MEASURES + COUNTS + CATEGORICAL},
}
SHUFFLED_ROWS = 20_000


@dataclass(frozen=True)
class Best:
    """Held-out predictions, training accuracy, and predictions with each group shuffled."""

    held_out: Predictions
    training: float
    shuffled: dict[str, Predictions]


@analysis(seconds=200)
def best_damage_model(buildings: Buildings = use(buildings)) -> Best:
    """Fit and score the model, then shuffle groups of features among a sample of held-out rows."""
    fold, x, y = buildings.fold(1), buildings.features.to_numpy(), buildings.grades
    model = DamageModel().fit(x[fold.train], y[fold.train])
    sample = Fold(1, fold.train, fold.test[subsample(len(fold.test), SHUFFLED_ROWS, SEED)])
    others = np.random.default_rng(SEED).permutation(sample.test)
    shuffled = {}
    for group, features in FEATURE_GROUPS.items():
        rows, columns = x[sample.test], positions(features)
        rows[:, columns] = x[others][:, columns]
        shuffled[group] = Predictions.of(sample, y, model.predict(rows))
    held_out = Predictions.of(fold, y, model.predict(x[fold.test]))
    return Best(held_out, model.score(x[fold.train], y[fold.train]), shuffled)
