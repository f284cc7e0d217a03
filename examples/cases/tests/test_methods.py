import doctest

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from firereport.learn.folds import Fold, shuffled_folds
from firereport.stats.bootstrap import BlockBootstrap
from topics.methods import frequent_classes
from topics.methods.counts import BalancedCounts, count_scores
from topics.methods.encoding import GroupProfile, InteractionTargetEncoder
from topics.methods.frequent_classes import frequency_ranks, most_probable
from topics.methods.mixtures import ClassMixtures
from topics.methods.predictions import Predictions
from topics.methods.selection import forward_selection
from topics.methods.stacked_features import StackedProbabilities

CROSS_FITTED = dict.fromkeys(
    ["check_transformer_general", "check_transformer_data_not_an_array"],
    "fit_transform is cross-fitted, so it differs from transform by design",
)


@pytest.mark.parametrize(
    ("estimator", "excused"),
    [
        (ClassMixtures((1, 2), folds=2), {}),
        (BalancedCounts(LinearRegression()), {}),
        (GroupProfile(), {}),
        (InteractionTargetEncoder(folds=2), CROSS_FITTED),
        (StackedProbabilities(DecisionTreeClassifier(random_state=0), folds=2), CROSS_FITTED),
    ],
    ids=lambda value: type(value).__name__,
)
def test_scikit_learn_estimator_checks(estimator, excused):
    results = check_estimator(estimator, expected_failed_checks=excused, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 30


def test_one_diagonal_component_is_naive_bayes():
    random = np.random.default_rng(0)
    y = random.choice(["a", "b", "c"], 300, p=[0.6, 0.3, 0.1])
    x = random.normal(size=(300, 3)) + (y == "a")[:, None]
    ours = ClassMixtures((1,)).fit(x, y).predict_proba(x)
    np.testing.assert_allclose(ours, GaussianNB().fit(x, y).predict_proba(x), atol=1e-4)


def test_each_class_gets_its_own_number_of_components():
    random = np.random.default_rng(0)
    centres = np.r_[np.zeros((400, 2)), random.choice([-6, 6], (400, 2))]
    model = ClassMixtures((1, 4, 16)).fit(random.normal(centres), np.repeat([0, 1], 400))
    assert model.sizes_ == [1, 4]


def test_interaction_is_the_smoothed_mean_of_its_cell():
    x, y = [[0, 1], [0, 1], [1, 0], [1, 0], [1, 1]], [1.0, 2.0, 5.0, 8.0, 9.0]
    encoder = InteractionTargetEncoder([[0, 1]], target_type="continuous", smooth=1).fit(x, y)
    encoded = encoder.transform([[-0.0, 1], [1, 0], [0, 0]])
    np.testing.assert_allclose(encoded.ravel(), [(3 + 5) / 3, (13 + 5) / 3, 5])


@pytest.mark.parametrize(
    "transformer",
    [
        InteractionTargetEncoder([[0, 1]], target_type="multiclass"),
        StackedProbabilities(DecisionTreeClassifier(random_state=0)),
    ],
    ids=["encoding", "stacking"],
)
@given(row=st.integers(0, 59))
def test_a_training_row_never_sees_its_own_target(transformer, row):
    random = np.random.default_rng(0)
    x, y = random.integers(0, 4, (60, 2)), np.arange(60) % 3
    changed = np.where(np.arange(60) == row, (y + 1) % 3, y)
    before, after = (transformer.fit_transform(x, target) for target in (y, changed))
    np.testing.assert_array_equal(before[row], after[row])


def test_stacking_a_class_that_a_fold_lacks():
    x, y = np.arange(21)[:, None], np.r_[np.zeros(10), np.full(10, 2), 1].astype(int)
    stacked = StackedProbabilities(DecisionTreeClassifier(), log=True).fit_transform(x, y)
    assert stacked[[0, 20]].argmax(axis=1).tolist() == [0, 2]
    assert np.isfinite(stacked).all()


def test_profile_of_a_group_never_seen():
    profile = GroupProfile().fit([[7, 1], [7, 3], [8, 8]]).transform([[7, 0], [9, 0]])
    np.testing.assert_allclose(profile, [[np.log(3), 2], [0, 4]])


@given(st.lists(st.integers(1, 31), min_size=2, max_size=200), st.integers(1, 20))
def test_balancing_draws_what_it_promises(counts, rows):
    y, edges = np.array(counts), [1, 2, 4, 8, 16]
    capped = BalancedCounts(DummyRegressor(), rows).fit(y[:, None], y)
    assert len(set(capped.rows_)) == len(capped.rows_)
    assert (np.bincount(y[capped.rows_]) == np.minimum(np.bincount(y), rows)).all()
    filled = BalancedCounts(DummyRegressor(), rows, edges=edges, fill=True).fit(y[:, None], y)
    assert set(pd.Series(np.log2(y[filled.rows_]).astype(int)).value_counts()) == {rows}
    assert len(filled.predict(y[:, None])) == len(y)


def _scores(truth, prediction):
    fold = Fold(1, np.arange(0), np.arange(50, len(truth)))
    held_out = Predictions.of(fold, truth, prediction[50:])
    return count_scores(held_out, BlockBootstrap.over(np.arange(len(truth)))).set_index("score")


def test_count_scores_match_their_definitions():
    random = np.random.default_rng(0)
    guess = random.uniform(1, 9, 400)
    truth = random.poisson(guess)
    scores, (y, p) = _scores(truth, guess), (truth[50:], guess[50:])
    expected = {
        "correlation": stats.pearsonr(y, p).statistic,
        "rmse": np.sqrt(np.mean((y - p) ** 2)),
        "mae": np.abs(y - p).mean(),
        "rae": np.abs(y - p).sum() / np.abs(y - y.mean()).sum(),
        "rrse": np.sqrt(((y - p) ** 2).sum() / ((y - y.mean()) ** 2).sum()),
    }
    assert scores["estimate"].to_dict() == pytest.approx(expected)
    assert ((scores["low"] < scores["estimate"]) & (scores["estimate"] < scores["high"])).all()


def test_constant_prediction_has_no_correlation():
    assert _scores(np.arange(200) % 7, np.full(200, 3.3)).loc["correlation"].isna().all()


def test_labels_unseen_in_training_are_other():
    assert frequency_ranks(list("zab"), list("bbaac"), most=5).tolist() == [5, 0, 1]


def test_rare_classes_together_outweigh_the_likeliest():
    probabilities = np.array([[0.4, 0.3, 0.3], [0.1, 0.6, 0.3]])
    assert most_probable(probabilities, 1).tolist() == [1, 1]
    assert most_probable(probabilities, 2).tolist() == [0, 1]


def test_forward_selection_agrees_with_scikit_learn_and_stops_at_noise():
    random = np.random.default_rng(0)
    x, folds = random.normal(size=(240, 4)), shuffled_folds(240, count=4)
    y = 3 * x[:, 3] + x[:, 1] + random.normal(0, 0.5, 240)
    assert list(forward_selection(LinearRegression(), x, y, folds)["candidate"]) == [3, 1]

    three = forward_selection(LinearRegression(), x, y, folds, most=3, least_gain=-1)
    options = {"n_features_to_select": 3, "scoring": "neg_mean_squared_error", "cv": folds}
    theirs = SequentialFeatureSelector(LinearRegression(), **options).fit(x, y)
    assert sorted(three["candidate"]) == list(theirs.get_support(indices=True))

    groups = {"noise": [0], "pair": [1, 2]}
    steps = forward_selection(LinearRegression(), x, y, folds, candidates=groups, always=[3])
    assert list(steps["candidate"]) == ["pair"]


def test_docstring_examples():
    failed, tried = doctest.testmod(frequent_classes)
    assert (failed, tried > 0) == (0, True)
