import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from firereport.errors import NotComputable
from firereport.stats.lda import fisher_weights, separation


def sample(seed=0):
    rng = np.random.default_rng(seed)
    labels = (np.arange(90) < 30) * 1.0
    values = (rng.normal(size=(90, 3)) + labels[:, None]) @ rng.normal(size=(3, 3))
    return pd.DataFrame(values, columns=list("abc")), labels


@given(st.integers(0, 1000))
def test_agrees_with_scikit_learn_and_beats_every_single_variable(seed):
    table, labels = sample(seed)
    ours = fisher_weights(table, labels)
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(table, labels).coef_[0]
    np.testing.assert_allclose(ours, theirs / np.linalg.norm(theirs), atol=1e-6)
    best = separation(table @ ours, labels)
    assert all(best >= abs(separation(table[name], labels)) for name in table)


def test_constant_and_repeated_columns_and_unknown_labels():
    table, labels = sample()
    labels[0] = np.nan
    plain = fisher_weights(table, labels)
    awkward = table.assign(flat=0.1, again=table["a"])
    found = fisher_weights(awkward, labels)
    assert found["flat"] == 0
    pd.testing.assert_series_equal(plain, fisher_weights(table[1:], labels[1:]))
    assert (awkward @ found).corr(table @ plain) == pytest.approx(1)


def test_a_variable_that_separates_perfectly_takes_all_the_weight():
    table, labels = sample()
    assert fisher_weights(table.assign(d=labels), labels)["d"] == pytest.approx(1)


def test_one_class():
    table, _ = sample()
    assert np.isnan(separation(table["a"], np.zeros(90)))
    with pytest.raises(NotComputable):
        fisher_weights(table, np.zeros(90))


def test_separation_is_in_pooled_standard_deviations():
    assert separation([0, 2, 4, 10, 12, 14, np.nan], [0, 0, 0, 1, 1, 1, 1]) == pytest.approx(5)
