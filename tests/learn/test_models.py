import numpy as np
import pytest
from joblib import parallel_config
from scipy import special
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from firereport.learn.crossfit import case_control, expected, fit, map_fits
from firereport.learn.estimators import CaseControl, LogisticAdaBoost, OneThreshold, Tenths

RNG = np.random.default_rng(0)
X, NEW = RNG.normal(size=(240, 4)), RNG.normal(size=(60, 4))
Y = (X[:, 0] + np.abs(X[:, 2]) + RNG.normal(0, 0.5, 240) > 0.8) * 1


def test_another_backend_gives_identical_predictions():
    forests = [RandomForestClassifier(10, random_state=seed) for seed in (0, 1)]
    with parallel_config("loky", n_jobs=2):
        elsewhere = map_fits(fit, forests, X, Y)
    for theirs, own in zip(elsewhere, forests, strict=True):
        assert (expected(theirs, NEW) == own.fit(X, Y).predict_proba(NEW)[:, 1]).all()


@pytest.mark.parametrize("label", [0, 1])
def test_training_rows_of_one_class_give_that_class(label):
    assert (expected(fit(LogisticRegression(), X, np.full(240, label)), NEW) == label).all()


def test_adaboost_probabilities_follow_its_vote():
    model = LogisticAdaBoost(random_state=0).fit(X, Y)
    vote = sum(
        weight * (2 * stump.predict(NEW) - 1)
        for weight, stump in zip(model.estimator_weights_, model.estimators_, strict=True)
    )
    assert model.predict_proba(NEW)[:, 1] == pytest.approx(1 / (1 + np.exp(-vote)))


@pytest.mark.parametrize(("ones", "kept"), [(1, 1), (100, 10), (237, 17)])
def test_a_case_control_sample_is_as_even_as_it_can_be(ones, kept):
    y = (np.arange(240) < ones) * 1
    assert np.bincount(y[case_control(y, 20)]).tolist() == [20 - kept, kept]


def test_a_model_fitted_on_cases_and_controls_gives_the_true_probabilities():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(40_000, 1))
    true = special.expit(x[:, 0] - 3.5)
    model = CaseControl(LogisticRegression(), 3_000).fit(x, rng.random(len(x)) < true)
    assert np.abs(model.predict_proba(x)[:, 1] - true).mean() < 0.003


def test_threshold_finds_column_direction_and_cut():
    model = OneThreshold().fit(X, X[:, 2] < 0.3)
    assert (model.column_, model.rule_.above) == (2, False)
    assert model.rule_.cut == pytest.approx(0.3, abs=0.03)


def test_threshold_does_not_ignore_a_rare_class():
    y = (X[:, 0] + np.random.default_rng(1).normal(size=240) > 2.1) * 1
    model = OneThreshold().fit(X, y)
    assert model.predict(X)[y == 1].mean() > 0.6
    assert model.predict_proba(X)[:, 1].mean() == pytest.approx(y.mean())


def test_tenths_are_of_the_training_rows_standard_deviation():
    binned = Tenths().fit([[0], [20]]).transform([[10.4], [10.6], [33]])
    assert binned.ravel().tolist() == [0, 0.1, 2.3]
