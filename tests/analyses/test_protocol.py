import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from harness import changed, quick
from scipy import special
from sklearn.linear_model import LogisticRegression

from firereport import Protocol, simulate
from firereport.analyses import climatology, protocol
from firereport.analyses.climatology import Climatology, fit_glm
from firereport.learn.folds import Blocks


def calendar(years=12):
    """Two regions whose fires follow a known level, season and trend."""
    dates = pd.date_range("2001-01-01", periods=365 * years)
    days = pd.MultiIndex.from_product([["A", "B"], dates], names=["region", "date"]).to_frame(False)
    angle, south = 2 * np.pi * days["date"].dt.day_of_year / 365, days["region"] == "B"
    trend = (days["date"].dt.year - 2006) / 10
    return days, (-2 + south - 1.5 * np.cos(angle - south) - 0.7 * trend).to_numpy()


@pytest.mark.parametrize("counts", [False, True])
def test_the_climatology_recovers_level_season_and_trend(counts):
    (days, true), rng = calendar(), np.random.default_rng(0)
    true = np.exp(true) if counts else special.expit(true)
    y = rng.poisson(true) if counts else 1 * (rng.random(len(true)) < true)
    model = Climatology(Blocks.of_seasons(days["date"]), counts=counts).fit(days, y)
    assert np.abs(model.predict(days) - true).mean() < 0.08 * true.mean()
    far, further = (days.assign(date=days["date"] + pd.DateOffset(years=n)) for n in (28, 56))
    assert model.predict(far) == pytest.approx(model.predict(further))  # the trend stops


@pytest.mark.parametrize("counts", [False, True])
def test_the_regression_from_a_pilot_sample_is_statsmodels_ridge(counts, monkeypatch):
    monkeypatch.setattr(climatology, "PILOT_FROM", 100)
    rng = np.random.default_rng(0)
    x = rng.normal(size=(400, 3)) * 0.2
    y = 1 * (rng.random(400) < special.expit(5 * x[:, 0]))
    family = sm.families.Poisson() if counts else sm.families.Binomial()
    theirs = sm.GLM(y, sm.add_constant(x), family).fit_regularized(
        alpha=np.array([0, 1, 1, 1]) / 400, L1_wt=0
    )
    assert fit_glm(x, y, counts=counts).coef_.ravel() == pytest.approx(theirs.params[1:], abs=0.01)


@pytest.mark.parametrize("ample", [1_000, 10])
def test_nothing_in_a_fold_is_learnt_from_its_own_labels(ample, monkeypatch):
    monkeypatch.setattr(protocol, "AMPLE", ample)
    study = quick(simulate(regions=3))
    before = Protocol.of(study)
    held = before.days.index[before.folds[1].test]
    fire = study.table["fire"]
    after = Protocol.of(changed(study, fire=fire.mask(fire.index.isin(held), 1 - fire)))
    one, other = (p.headline().assign(climatology=p.climatology) for p in (before, after))
    assert ("boosting" in one) == (ample == 10)
    pd.testing.assert_frame_equal(one.loc[held], other.loc[held])
    assert not one.drop(held).equals(other.drop(held))


# Under five seasons, of 122 days each, the clusters are runs of about ten dates.
@pytest.mark.parametrize(("seasons", "clusters"), [(1, 12), (4, 49), (5, 5), (11, 11)])
def test_intervals_rest_on_years_when_the_folds_do(seasons, clusters):
    assert Protocol.of(simulate(regions=1, seasons=seasons)).cluster.nunique() == clusters


def test_any_estimator_can_be_scored_on_any_predictors():
    study = quick(simulate(seasons=3))
    found = Protocol.of(study)
    patchy = study.table[["humidity"]].mask(study.table["wind"] > 18)
    forecast = found.held_out(LogisticRegression(max_iter=1000), patchy)
    assert forecast.sort_index().isna().tolist() == patchy["humidity"].isna().tolist()
    assert found.skill({"humidity": forecast}).loc["humidity", "low"] > 0


def test_counts_too_large_for_single_precision_are_fitted_in_double(monkeypatch):
    monkeypatch.setattr(climatology, "PILOT_FROM", 100)
    rng = np.random.default_rng(0)
    x = rng.normal(size=2_000)
    y = rng.poisson(1e5 * np.exp(0.5 * x))
    # Only the prior tells the twin columns apart, and it shares their slope equally.
    assert fit_glm(np.c_[x, x], y, counts=True).coef_ == pytest.approx([0.25, 0.25], abs=1e-3)
