"""Micro-F1 of the stored predictions, with intervals that resample whole places."""

import numpy as np
import pandas as pd

from firereport.exhibits import NotComputable, analysis, use
from firereport.stats.bootstrap import FEWEST_BLOCKS, BlockBootstrap
from topics.common.settings import SEED
from topics.methods.comparison import paired_differences
from topics.methods.predictions import Predictions
from topics.methods.scores import score_table

from .best import Best, best_damage_model
from .ladder import STEPS, Rungs, damage_ladder
from .reading import PLACES, Buildings, buildings

BEST = max(STEPS) + 1


@analysis()
def place_bootstrap(buildings: Buildings = use(buildings)) -> BlockBootstrap:
    """Neighbours share their errors, so the places of the middle level are resampled whole."""
    places = buildings.features[PLACES[1]]
    if places.nunique() < FEWEST_BLOCKS:
        raise NotComputable(f"Intervals need buildings in {FEWEST_BLOCKS} or more level-2 places.")
    return BlockBootstrap.over(places, length=1, seed=SEED)


def _held_out(ladder: dict[str, Rungs], best: Best) -> dict[int, Predictions]:
    pooled = {s: Predictions.join([rungs.held_out[s] for rungs in ladder.values()]) for s in STEPS}
    return pooled | {BEST: best.held_out}


@analysis()
def damage_scores(
    damage_ladder: dict[str, Rungs] = use(damage_ladder),
    best_damage_model: Best = use(best_damage_model),
    place_bootstrap: BlockBootstrap = use(place_bootstrap),
) -> pd.DataFrame:
    """For each ``step``, the held-out ``estimate, low, high, rows`` and the ``training`` score."""
    models = {str(step): p for step, p in _held_out(damage_ladder, best_damage_model).items()}
    scores = score_table(models, ["micro_f1"], place_bootstrap).drop(columns=["model", "score"])
    training = [np.mean([rungs.training[s] for rungs in damage_ladder.values()]) for s in STEPS]
    scores["training"] = [*training, best_damage_model.training]
    return scores.set_axis(pd.Index([*STEPS, BEST], name="step"))


@analysis()
def damage_gains(
    damage_ladder: dict[str, Rungs] = use(damage_ladder),
    best_damage_model: Best = use(best_damage_model),
    place_bootstrap: BlockBootstrap = use(place_bootstrap),
) -> pd.DataFrame:
    """Each ``step`` less the one before it, on the rows that both predicted."""
    models = _held_out(damage_ladder, best_damage_model)
    later = pd.Index(list(models)[1:], name="step")
    pairs = {str(step): (models[step], models[step - 1]) for step in later}
    return paired_differences(pairs, "micro_f1", place_bootstrap).set_axis(later)


@analysis()
def damage_importance(
    best_damage_model: Best = use(best_damage_model),
    place_bootstrap: BlockBootstrap = use(place_bootstrap),
) -> pd.DataFrame:
    """The fall in micro-F1 when each group of features is shuffled, largest first."""
    intact = best_damage_model.held_out
    pairs = {group: (intact, shuffled) for group, shuffled in best_damage_model.shuffled.items()}
    falls = paired_differences(pairs, "micro_f1", place_bootstrap).rename(columns={"pair": "group"})
    return falls.sort_values("difference", ascending=False, kind="stable", ignore_index=True)
