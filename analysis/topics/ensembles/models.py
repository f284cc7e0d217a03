"""The models that are compared. Their settings depend on the number of days and nothing else."""

from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ...analyses.headline import boosted_trees
from ...exhibits import model
from ...learn.estimators import CaseControl, LogisticAdaBoost, OneThreshold, Tenths

SAMPLE = 4_000  # the most rows that one tree, or a model that does not scale, is fitted on


def _sampled(estimator: Any, rows: int, most: int = SAMPLE) -> Any:
    return CaseControl(estimator, most) if rows > most else estimator


def _binned(trees: Any, rows: int) -> Any:
    return make_pipeline(Tenths(), trees) if rows > SAMPLE // 4 else trees


def _leaf(rows: int) -> int:
    """A leaf must hold enough days for its share of fires to be a probability."""
    return int(np.clip(rows // 150, 1, 15))


@model("One threshold")
def threshold(rows: int) -> Any:
    return _sampled(OneThreshold(), rows)


@model("Small tree")
def tree(rows: int) -> Any:
    small = DecisionTreeClassifier(max_depth=3, min_samples_leaf=5)
    return _sampled(_binned(small, rows), rows, 5 * SAMPLE)


@model("Plain logistic regression")
def logistic() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))


@model("Linear discriminant")
def lda() -> Any:
    # A little shrinkage, since some predictors are nearly sums of others.
    return make_pipeline(StandardScaler(), LinearDiscriminantAnalysis("lsqr", shrinkage=0.01))


@model("Support vector machine")
def svm(rows: int) -> Any:
    """A radial kernel, approximated on a long record. Platt's method gives the probabilities."""
    exact = rows <= SAMPLE // 4
    machine = CalibratedClassifierCV(SVC() if exact else LinearSVC(), cv=3, ensemble=False)
    kernel = [] if exact else [Nystroem(gamma=0.01)]
    return _sampled(make_pipeline(StandardScaler(), *kernel, machine), rows)


@model("Bagging", ensemble=True)
def bagging(rows: int) -> Any:
    """Deep trees on bootstrap samples: a forest that offers each split every predictor."""
    trees = RandomForestClassifier(50, max_features=None, min_samples_leaf=_leaf(rows))
    if rows > SAMPLE // 4:
        trees.set_params(n_estimators=30, max_samples=min(SAMPLE / 3 / min(rows, 3 * SAMPLE), 1))
    return _sampled(_binned(trees, rows), rows, 3 * SAMPLE)


@model("Random forest", ensemble=True)
def forest(rows: int) -> Any:
    trees = RandomForestClassifier(min_samples_leaf=_leaf(rows))
    if rows > SAMPLE // 4:
        trees.set_params(n_estimators=50, max_samples=min(SAMPLE / rows, 0.25))
    return _binned(trees, rows)


@model("AdaBoost", ensemble=True)
def adaboost(rows: int) -> Any:
    stump = DecisionTreeClassifier(max_depth=1, max_features=0.3) if rows > SAMPLE else None
    return _sampled(_binned(LogisticAdaBoost(stump), rows), rows)


@model("Gradient boosting", ensemble=True)
def boosting(rows: int) -> Any:
    return boosted_trees(rows)


@model("Stochastic boosting", ensemble=True)
def stochastic_boosting(rows: int) -> Any:
    """Each tree sees a random part of the days."""
    trees = GradientBoostingClassifier(subsample=0.5, min_samples_leaf=_leaf(rows))
    if rows > SAMPLE // 4:
        trees.set_params(max_features="sqrt", subsample=0.25)
    return _sampled(_binned(trees, rows), rows, 3 * SAMPLE)
