import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_predict

from firereport.learn.folds import Blocks, shuffled_folds
from topics.methods.predictions import out_of_fold

RNG = np.random.default_rng(0)
X = RNG.normal(size=(240, 4))
Y = (X[:, 0] + np.abs(X[:, 2]) + RNG.normal(0, 0.5, 240) > 0.8) * 1
DAYS = np.arange(240) // 2
FOLDS = Blocks.of_dates(DAYS, count=4).split(DAYS)


def test_runner_agrees_with_scikit_learn():
    ours = out_of_fold(LogisticRegression(), X, Y, FOLDS)
    theirs = cross_val_predict(LogisticRegression(), X, Y, cv=FOLDS, method="predict_proba")
    assert ours.probability == pytest.approx(theirs[:, 1])
    ours = out_of_fold(LinearRegression(), X[:, 1:], X[:, 0], FOLDS)
    theirs = cross_val_predict(LinearRegression(), X[:, 1:], X[:, 0], cv=FOLDS)
    assert ours.prediction == pytest.approx(theirs)


def test_training_fold_with_one_class():
    held_out = out_of_fold(LogisticRegression(), X, (DAYS < 10) * 1, FOLDS)
    first = held_out.take(held_out.fold == 1)
    assert not first.probability.any()
    assert not first.prediction.any()


def test_class_that_one_training_fold_lacks():
    y = np.where(DAYS < 10, "a", np.where(Y, "b", "c"))
    held_out = out_of_fold(LogisticRegression(), X, y, FOLDS)
    assert not held_out.probability[held_out.fold == 1, 0].any()
    assert held_out.probability.sum(axis=1) == pytest.approx(1)


def test_shuffled_folds_are_seeded_and_not_contiguous():
    first = shuffled_folds(80)[0].test
    assert list(first) == list(shuffled_folds(80)[0].test)
    assert np.ptp(first) > len(first)
