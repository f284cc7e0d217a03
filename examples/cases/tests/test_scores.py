import numpy as np
import pytest
from sklearn import metrics

from firereport.stats.bootstrap import BlockBootstrap
from topics.methods.predictions import Predictions
from topics.methods.scores import resampled, score_table

CALLS = {
    "accuracy": metrics.accuracy_score,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
}
CHANCES = {
    "auc": metrics.roc_auc_score,
    "brier": metrics.brier_score_loss,
}


def stored(truth, prediction, probability=None):
    rows = np.arange(len(truth))
    return Predictions(rows, rows * 0, np.asarray(truth), np.asarray(prediction), probability)


def noisy(rows, digits):
    rng = np.random.default_rng(0)
    chance = rng.beta(1, 2, rows).round(digits)
    return stored((rng.random(rows) < chance) * 1, (chance > 0.5) * 1, chance)


@pytest.mark.parametrize("name", [*CALLS, *CHANCES])
@pytest.mark.parametrize(("rows", "digits", "slack"), [(200, 1, 1e-12), (3000, 6, 1e-3)])
def test_scores_and_resamples_agree_with_scikit_learn(name, rows, digits, slack):
    p, bootstrap = noisy(rows, digits), BlockBootstrap.over(range(rows), resamples=3)
    theirs, guess = (CALLS[name], p.prediction) if name in CALLS else (CHANCES[name], p.probability)
    estimate, draws = resampled(p, name, bootstrap)
    assert estimate == pytest.approx(theirs(p.truth, guess))
    expected = [theirs(p.truth, guess, sample_weight=w[bootstrap.block]) for w in bootstrap.weights]
    assert draws == pytest.approx(expected, abs=slack)


def test_a_class_that_is_only_ever_predicted():
    truth, called = list("aabbbc" * 10), list("abbbdd" * 10)
    found, _ = resampled(stored(truth, called), "micro_f1", BlockBootstrap.over(range(60)))
    assert found == pytest.approx(metrics.f1_score(truth, called, average="micro"))


def test_no_probability_leaves_scores_empty():
    never = {"never": stored([0, 1] * 20, [0] * 40)}
    table = score_table(never, ["auc", "brier"], BlockBootstrap.over(range(40)))
    assert table[["estimate", "low", "high"]].isna().all(axis=None)


def test_predictions_in_three_blocks_of_twenty_get_no_interval():
    few, bootstrap = noisy(200, 2).take(np.arange(30)), BlockBootstrap.over(range(200))
    scores = score_table({"few": few}, ["accuracy"], bootstrap)
    assert scores["estimate"].notna().all()
    assert scores["low"].isna().all()
