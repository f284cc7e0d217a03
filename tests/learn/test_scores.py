import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from firereport.learn.scores import resampled_auc
from firereport.stats.bootstrap import BlockBootstrap


@pytest.mark.parametrize(("rows", "digits", "slack"), [(200, 1, 1e-12), (3000, 6, 1e-3)])
def test_auc_and_its_resamples_agree_with_scikit_learn(rows, digits, slack):
    rng, bootstrap = np.random.default_rng(0), BlockBootstrap.over(range(rows), resamples=3)
    probability = rng.beta(1, 2, rows).round(digits)
    truth = rng.random(rows) < probability
    estimate, draws = resampled_auc(truth, probability, bootstrap)
    assert estimate == pytest.approx(roc_auc_score(truth, probability))
    weights = bootstrap.weights[:, bootstrap.block]
    expected = [roc_auc_score(truth, probability, sample_weight=w) for w in weights]
    assert draws == pytest.approx(expected, abs=slack)


def test_rows_of_one_class_have_no_auc():
    estimate, draws = resampled_auc([0] * 40, np.linspace(0, 1, 40), BlockBootstrap.over(range(40)))
    assert np.isnan([estimate, *draws]).all()
