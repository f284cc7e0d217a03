import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA

from firereport.errors import NotComputable
from firereport.stats.bootstrap import BlockBootstrap
from firereport.stats.pca import (
    component_intervals,
    congruence,
    principal_angles,
    principal_components,
)


def sample(seed=0, rows=200):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(rows, 4)) @ rng.normal(size=(4, 4)), columns=list("abcd"))


@given(st.integers(0, 1000))
def test_agrees_with_scikit_learn_and_signs_the_largest_loading_positive(seed):
    table = sample(seed)
    ours, theirs = principal_components(table, standardise=False), PCA(svd_solver="full").fit(table)
    np.testing.assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    np.testing.assert_allclose(ours.scores(table), theirs.transform(table), atol=1e-7)
    assert (ours.loadings.max() == ours.loadings.abs().max()).all()


def test_standardised_components_ignore_units():
    first, second = (principal_components(sample() * [1, unit, 1, 1]) for unit in (1, 1e4))
    pd.testing.assert_frame_equal(first.loadings, second.loadings)


def test_empty_and_constant_columns_cost_no_rows_and_incomplete_rows_are_counted():
    table = sample().assign(empty=np.nan, flat=0.1)
    table.loc[3, "a"] = table.loc[4, "flat"] = np.nan
    fitted = principal_components(table)
    assert (fitted.variables, fitted.rows) == (list("abcd"), 199)
    assert fitted.scores(table).loc[3].isna().all()


@pytest.mark.parametrize("table", [sample()[["a"]], sample(rows=4), sample() * np.nan])
def test_too_little_data_is_refused(table):
    with pytest.raises(NotComputable):
        principal_components(table)


@pytest.mark.parametrize("standardise", [True, False])
def test_intervals_equal_those_from_refitting_each_resample(standardise):
    table = sample(3).add(3 * sample(4)["a"], axis=0)  # so that PC1 always comes first
    table.loc[7, "b"] = np.nan
    bootstrap = BlockBootstrap.over(table.index, resamples=40)
    fitted = principal_components(table, standardise=standardise)
    refits = []
    for weights in bootstrap.weights.astype(int):
        resample = table.loc[table.index.repeat(weights[bootstrap.block])]
        first = principal_components(resample, standardise=standardise).loadings["PC1"]
        refits.append(first * np.sign(first @ fitted.loadings["PC1"]))
    found = pd.DataFrame(component_intervals(fitted, table, bootstrap)[0])[:4]
    np.testing.assert_allclose(found[["low", "high"]].T, bootstrap.interval(refits), atol=1e-8)


def test_components_of_equal_variance_are_matched_when_they_trade_places():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 2)), columns=["a", "b"])
    fitted = principal_components(table)
    bootstrap = BlockBootstrap.over(table.index, resamples=200)
    loadings, shares = component_intervals(fitted, table, bootstrap)
    assert shares["in_place"].max() < 0.95
    # Two standardised variables always load ±1/√2, so matched components do not vary at all.
    np.testing.assert_allclose(loadings["low"], fitted.loadings.T.stack())


def test_a_variable_that_is_constant_in_some_resamples():
    table = sample().assign(rare=lambda t: (t.index == 5) * 1.0)
    bootstrap = BlockBootstrap.over(table.index, resamples=100)
    loadings, _ = component_intervals(principal_components(table), table, bootstrap)
    assert pd.DataFrame(loadings).abs().le(1 + 1e-9).all(axis=None)


def test_a_rotation_within_a_plane_lowers_congruence_but_leaves_the_angles():
    plane = pd.DataFrame([[1.0, 0], [0, 1]], ["a", "b"])
    turned = pd.DataFrame([[0.6, -0.8], [0.8, 0.6], [0, 0]], list("abc"))
    tilted = pd.DataFrame([[1, 0], [0, 1], [0, 1.0]], list("abc"))
    np.testing.assert_allclose(np.diag(congruence(plane, turned)), 0.6)
    np.testing.assert_allclose(principal_angles(plane, turned), 0, atol=1e-5)
    np.testing.assert_allclose(principal_angles(plane, tilted), [0, 45], atol=1e-5)
