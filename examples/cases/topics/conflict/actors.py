"""A model for each region of which frequent actor is recorded for an event."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from firereport.exhibits import NotComputable, analysis, use
from firereport.learn.crossfit import fit
from firereport.learn.folds import Fold
from topics.common.settings import SEED
from topics.methods.comparison import paired_differences
from topics.methods.frequent_classes import frequency_ranks, most_probable
from topics.methods.predictions import Predictions, probability
from topics.methods.scores import score_table

from .design import TimeSplit, event_split, predictors
from .reading import Events, events

MOST_ACTORS = 50
ENOUGH_TRAINING, ENOUGH_HELD_OUT = 1000, 500
FEWEST_TO_FIT = 20
FOREST, BASELINE, OTHER = "Random forest", "Country's most frequent actor", "Always “Other”"


@dataclass(frozen=True)
class Actors:
    """How well actors are told apart.

    Attributes
    ----------
    regions
        ``region, training, held_out, actors, new, few``: the events on each side of the split, the
        actors in training, the share of held-out events whose actor is not among them, and whether
        the region has too few events to be relied on.
    curves
        ``region, kept, model, estimate, low, high``: accuracy with the `kept` most frequent actors.
    gains
        The forest's accuracy less the baseline's, at each region's largest `kept`.
    """

    regions: pd.DataFrame
    curves: pd.DataFrame
    gains: pd.DataFrame


def _describe(table: pd.DataFrame, fold: Fold) -> dict[str, float]:
    known = table["actor"].iloc[fold.train].unique()
    return {
        "training": len(fold.train),
        "held_out": len(fold.test),
        "actors": len(known),
        "new": 1 - table["actor"].iloc[fold.test].isin(known).mean(),
        "few": len(fold.train) < ENOUGH_TRAINING or len(fold.test) < ENOUGH_HELD_OUT,
    }


def predict_actors(table: pd.DataFrame, fold: Fold) -> dict[int, dict[str, Predictions]]:
    """Each model's held-out predictions for every K, from one forest."""
    training, held_out = table.iloc[fold.train], table.iloc[fold.test]
    most = min(MOST_ACTORS, training["actor"].nunique())
    ranks = np.full(len(table), most)
    for rows in fold:
        ranks[rows] = frequency_ranks(table["actor"].iloc[rows], training["actor"], most=most)
    x = predictors(table.iloc[np.r_[fold.train, fold.test]], np.arange(len(training)))
    forest = RandomForestClassifier(60, min_samples_leaf=3, max_features=0.3, random_state=SEED)
    fitted = fit(forest, x[: len(training)], ranks[fold.train])
    # One class more than there are, since `probability` gives two classes a single column.
    probabilities = probability(fitted, x[len(training) :], np.arange(most + 2))
    usual = training.groupby("country")["actor"].agg(lambda actors: actors.mode().iloc[0])
    usual_rank = pd.Series(frequency_ranks(usual, training["actor"], most=most), usual.index)
    guess = usual_rank.reindex(held_out["country"], fill_value=most).to_numpy()

    def keeping(k: int) -> dict[str, Predictions]:
        called = {
            FOREST: most_probable(probabilities, k),
            BASELINE: guess,
            OTHER: np.full(len(guess), k),
        }
        truth = np.minimum(ranks, k)
        return {name: Predictions.of(fold, truth, np.minimum(c, k)) for name, c in called.items()}

    return {k: keeping(k) for k in range(1, most + 1)}


@analysis(seconds=15)
def regional_actors(
    events: Events = use(events), event_split: TimeSplit = use(event_split)
) -> Actors:
    """Rank each region's actors by their training events, and score every K on the later years."""
    table, bootstrap = events.table, event_split.bootstrap
    regions, curves, pairs = [], [], {}
    for region in sorted(table["region"].unique()):
        fold = event_split.fold(table["actor"].notna() & table["region"].eq(region))
        regions.append({"region": region, **_describe(table, fold)})
        if min(len(fold.train), len(fold.test)) < FEWEST_TO_FIT:
            continue
        for kept, models in predict_actors(table, fold).items():
            scores = score_table(models, ["accuracy"], bootstrap).drop(columns=["score", "rows"])
            curves.append(scores.assign(region=region, kept=kept))
        pairs[region] = models[FOREST], models[BASELINE]
    if not curves:
        raise NotComputable(
            f"No region has {FEWEST_TO_FIT} events with a named actor on each side of the split."
        )
    gains = paired_differences(pairs, "accuracy", bootstrap).rename(columns={"pair": "region"})
    return Actors(pd.DataFrame(regions), pd.concat(curves, ignore_index=True), gains)
