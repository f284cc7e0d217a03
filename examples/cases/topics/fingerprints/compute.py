"""Projections and classifiers, all fitted on the training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.svm import SVC

from firereport.exhibits import analysis, use
from firereport.stats.bootstrap import BlockBootstrap
from firereport.stats.lda import fisher_weights
from firereport.stats.pca import Components, principal_components
from firereport.stats.threshold import best_threshold
from topics.common.settings import SEED
from topics.methods.comparison import paired_differences
from topics.methods.mixtures import ClassMixtures
from topics.methods.predictions import Predictions, out_of_fold
from topics.methods.scores import score_table

from .reading import Prints, prints

MIDPOINT = "LDA, midpoint threshold"
TUNED = "LDA, threshold tuned on validation rows"
MIXTURES = "Gaussian mixtures"
BLOCKS = 400  # the rows are independent; runs of them only make resampling quicker


@dataclass(frozen=True)
class Discriminant:
    """Fisher's direction, and the score halfway between the two classes' mean scores."""

    direction: pd.Series
    midpoint: float

    def scores(self, table: pd.DataFrame) -> pd.Series:
        """Project rows on the direction."""
        return table[self.direction.index] @ self.direction


@dataclass(frozen=True)
class Projections:
    """The principal components, Fisher's direction, and the best cut for the validation rows."""

    components: Components
    discriminant: Discriminant
    tuned: float


@dataclass(frozen=True)
class Errors:
    """Error rates by ``rows`` and ``model``, and paired gains in accuracy over the midpoint."""

    rates: pd.DataFrame
    gains: pd.DataFrame


@analysis()
def print_projections(prints: Prints = use(prints)) -> Projections:
    """The features share a scale, so the components are of centred, unstandardised values."""
    training, labels = prints.features.iloc[prints.training], prints.labels[prints.training]
    direction = fisher_weights(training, labels)
    discriminant = Discriminant(direction, (training @ direction).groupby(labels).mean().mean())
    scores = discriminant.scores(prints.features.iloc[prints.validation])
    tuned = best_threshold(scores, prints.labels[prints.validation])
    return Projections(principal_components(training, standardise=False), discriminant, tuned.cut)


@analysis(seconds=2)
def print_mixtures(prints: Prints = use(prints)) -> ClassMixtures:
    """A diagonal Gaussian mixture for each class, sized by folds of the training rows."""
    x = prints.features.to_numpy()
    return ClassMixtures(random_state=SEED).fit(x[prints.training], prints.labels[prints.training])


def _bootstrap(prints: Prints) -> BlockBootstrap:
    rows = len(prints.labels)
    return BlockBootstrap.over(np.arange(rows), length=max(rows // BLOCKS, 1), seed=SEED)


def _error_rates(models: dict[str, Predictions], bootstrap: BlockBootstrap) -> pd.DataFrame:
    right = score_table(models, ["accuracy"], bootstrap)
    limits = {"estimate": 1 - right["estimate"], "low": 1 - right["high"], "high": 1 - right["low"]}
    return right[["model"]].assign(**limits)


@analysis(seconds=2)
def print_errors(
    prints: Prints = use(prints),
    print_projections: Projections = use(print_projections),
    print_mixtures: ClassMixtures = use(print_mixtures),
) -> Errors:
    """Every classifier on the validation rows and on the evaluation file."""
    x, y, bootstrap = prints.features.to_numpy(), prints.labels, _bootstrap(prints)
    scores = print_projections.discriminant.scores(prints.features).to_numpy()
    cuts = {MIDPOINT: print_projections.discriminant.midpoint, TUNED: print_projections.tuned}
    others = {"Quadratic discriminant": QuadraticDiscriminantAnalysis(), "Radial SVM": SVC()}
    rates, gains = [], []
    for rows, fold in prints.held_out.items():
        models = {n: Predictions.of(fold, y, scores[fold.test] > cut) for n, cut in cuts.items()}
        models |= {name: out_of_fold(model, x, y, [fold]) for name, model in others.items()}
        models[MIXTURES] = Predictions.of(fold, y, print_mixtures.predict(x[fold.test]))
        pairs = {name: (models[name], models[MIDPOINT]) for name in (TUNED, MIXTURES)}
        rates.append(_error_rates(models, bootstrap).assign(rows=rows))
        gains.append(paired_differences(pairs, "accuracy", bootstrap).assign(rows=rows))
    return Errors(pd.concat(rates, ignore_index=True), pd.concat(gains, ignore_index=True))


@analysis()
def print_dimensions(
    prints: Prints = use(prints), print_projections: Projections = use(print_projections)
) -> pd.DataFrame:
    """The midpoint rule's error on the first few components: ``rows, dimensions, estimate, …``."""
    scores, bootstrap = print_projections.components.scores(prints.features), _bootstrap(prints)
    midpoint_rule, curves = LinearDiscriminantAnalysis(priors=[0.5, 0.5]), []
    for rows, fold in prints.held_out.items():
        models = {
            last: out_of_fold(midpoint_rule, scores.loc[:, :last], prints.labels, [fold])
            for last in scores
        }
        rates = _error_rates(models, bootstrap).drop(columns="model")
        curves.append(rates.assign(rows=rows, dimensions=rates.index + 1))
    return pd.concat(curves, ignore_index=True)
