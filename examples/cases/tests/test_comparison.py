import numpy as np
import pytest

from firereport.stats.bootstrap import BlockBootstrap
from topics.methods.comparison import paired_differences
from topics.methods.predictions import Predictions


def right_on(share, rng, rows=200):
    return Predictions(
        np.arange(rows), np.zeros(rows), np.ones(rows), 1 * (rng.random(rows) < share)
    )


def test_equal_models_are_rarely_told_apart_however_many_are_compared():
    rng, bootstrap = np.random.default_rng(0), BlockBootstrap.over(range(200), resamples=300)
    alarms = 0
    for _ in range(150):
        base = right_on(0.8, rng)
        pairs = {str(k): (right_on(0.8, rng), base) for k in range(8)}
        alarms += (paired_differences(pairs, "accuracy", bootstrap)["p"] < 0.05).any()
    assert 1 <= alarms <= 12  # 5% is 7.5; without adjustment it would be about 40


def test_a_real_difference_a_tie_and_rows_that_do_not_overlap():
    rng = np.random.default_rng(1)
    good, poor = right_on(0.95, rng), right_on(0.6, rng)
    early, late = np.arange(100), np.arange(100, 200)
    pairs = {
        "real": (good, poor),
        "tie": (good, good.take(early)),
        "apart": (good.take(early), poor.take(late)),
    }
    table = paired_differences(pairs, "accuracy", BlockBootstrap.over(range(200))).set_index("pair")
    assert table.loc["real", "difference"] == pytest.approx(
        np.mean(good.prediction - poor.prediction)
    )
    assert table.loc["real", "low"] > 0
    assert table.loc["real", "p"] < 0.01
    assert list(table.loc["tie", ["difference", "low", "high", "p", "rows"]]) == [0, 0, 0, 1, 100]
    assert table.loc["apart", ["difference", "low", "p"]].isna().all()


def test_predictions_in_three_blocks_of_twenty_get_no_interval():
    few = right_on(0.8, np.random.default_rng(0), rows=30)
    gaps = paired_differences({"few": (few, few)}, "accuracy", BlockBootstrap.over(range(200)))
    assert gaps[["low", "p"]].isna().all(axis=None)
