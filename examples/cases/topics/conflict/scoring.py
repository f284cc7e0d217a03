"""Scores and paired comparisons of the stored predictions of deaths."""

import pandas as pd

from firereport.exhibits import analysis, optional, use
from topics.methods.comparison import paired_differences
from topics.methods.counts import count_scores
from topics.methods.predictions import Predictions
from topics.methods.scores import score_table

from .deaths import (
    ALL,
    BOOSTING,
    POISSON,
    TRAINING_MEAN,
    TRAINING_SHARE,
    UNBALANCED,
    Counts,
    any_deaths,
    any_deaths_with_indicators,
    constant_counts,
    death_counts,
    death_counts_with_indicators,
)
from .design import TimeSplit, event_split

Models = dict[str, Predictions]


@analysis()
def any_deaths_scores(
    any_deaths: Models = use(any_deaths), event_split: TimeSplit = use(event_split)
) -> pd.DataFrame:
    """Accuracy, ROC AUC and Brier score, as in `score_table`."""
    return score_table(any_deaths, ["accuracy", "auc", "brier"], event_split.bootstrap)


@analysis()
def any_deaths_gain(
    any_deaths: Models = use(any_deaths), event_split: TimeSplit = use(event_split)
) -> pd.Series:
    """Boosting's Brier score less that of the training share."""
    pair = {BOOSTING: (any_deaths[BOOSTING], any_deaths[TRAINING_SHARE])}
    return paired_differences(pair, "brier", event_split.bootstrap).iloc[0]


@analysis(seconds=1)
def death_count_scores(
    death_counts: dict[str, Counts] = use(death_counts),
    constant_counts: Models = use(constant_counts),
    event_split: TimeSplit = use(event_split),
) -> pd.DataFrame:
    """Columns ``predictors, balancing, model, score, estimate, low, high``."""
    models = {("None", UNBALANCED, name): held_out for name, held_out in constant_counts.items()}
    for part, counts in death_counts.items():
        models |= {(part, *key): held_out for key, held_out in counts.predictions.items()}
    scores = {
        key: count_scores(held_out, event_split.bootstrap) for key, held_out in models.items()
    }
    names = ["predictors", "balancing", "model"]
    return pd.concat(scores, names=names).reset_index(names).reset_index(drop=True)


@analysis()
def death_count_gains(
    death_counts: dict[str, Counts] = use(death_counts),
    constant_counts: Models = use(constant_counts),
    event_split: TimeSplit = use(event_split),
) -> dict[str, pd.DataFrame]:
    """Paired differences in RMSE, in three families: the model, the balancing and the reduction."""
    full = death_counts[ALL].predictions
    families = {
        "model": {POISSON: (full[UNBALANCED, POISSON], constant_counts[TRAINING_MEAN])},
        "balancing": {
            f"{model}, {balancing}": (held_out, full[UNBALANCED, model])
            for (balancing, model), held_out in full.items()
            if balancing != UNBALANCED
        },
        "reduction": {
            f"{model}, {part.lower()}": (held_out, full[UNBALANCED, model])
            for part, counts in death_counts.items()
            for (balancing, model), held_out in counts.predictions.items()
            if part != ALL and balancing == UNBALANCED
        },
    }
    bootstrap = event_split.bootstrap
    return {name: paired_differences(pairs, "rmse", bootstrap) for name, pairs in families.items()}


@analysis()
def indicator_gains(
    death_counts_with_indicators: Models = use(death_counts_with_indicators),
    death_counts: dict[str, Counts] = use(death_counts),
    any_deaths_with_indicators: Models | None = optional(any_deaths_with_indicators),
    any_deaths: Models | None = optional(any_deaths),
    event_split: TimeSplit = use(event_split),
) -> pd.DataFrame:
    """Each model's loss with the indicators less its loss without, and the ``score`` used."""
    without = death_counts[ALL].predictions
    families = {
        "rmse": {n: (p, without[UNBALANCED, n]) for n, p in death_counts_with_indicators.items()}
    }
    if any_deaths and any_deaths_with_indicators:
        pairs = {n: (p, any_deaths[n]) for n, p in any_deaths_with_indicators.items()}
        del pairs[TRAINING_SHARE]
        families = {"brier": pairs} | families
    return pd.concat(
        [
            paired_differences(pairs, score, event_split.bootstrap).assign(score=score)
            for score, pairs in families.items()
        ],
        ignore_index=True,
    )
