from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from harness import Results, quick
from scipy import special

from firereport import read_files, simulate
from firereport.errors import NotComputable
from firereport.learn.folds import Fold
from firereport.topics.transfer import compute, findings

INPUTS = Path(__file__).parents[1] / "inputs"
STUDY = simulate(regions=2, seasons=8)
SECOND = STUDY.table["region"] == STUDY.regions[1]
DRY = (STUDY.table["humidity"].mean() - STUDY.table["humidity"]) / STUDY.table["humidity"].std()


def burning(log_odds, **columns):
    fire = np.random.default_rng(0).random(len(DRY)) < special.expit(log_odds)
    return Results(quick(STUDY, folds=4, fire=fire * 1.0, **columns))


def holding(found):
    claims = ("response_carries", "level_matters", "percentiles_help", "pooling_helps")
    return {name for name in claims if found[f"transfer.{name}"].holds}


@pytest.fixture(scope="module")
def one_law():
    return burning(1.2 * DRY - 1)


def test_under_one_law_a_model_can_be_borrowed_as_it_is(one_law):
    assert holding(one_law) == {"response_carries"}


def test_one_law_at_unequal_rates_needs_a_level_and_pooling_gains_no_artefact():
    found = burning(1.2 * DRY - 3.8 + 2.4 * SECOND)
    assert found["transfer_scores"].regions["rate"].tolist() == pytest.approx(
        [0.25, 0.04], abs=0.03
    )
    assert {"response_carries", "level_matters"} <= holding(found)
    assert abs(found["transfer.headline"]["own_gain"].raw[0]) < 0.02
    assert found["transfer.seasons"]["needed"].raw == 1  # rates so far apart show in one season


def test_a_region_counts_as_a_win_only_if_its_own_interval_is_above_zero(one_law):
    found = one_law["transfer_scores"]
    lows = pd.Series([-0.01, 0.05], STUDY.regions).reindex(found.by_region.index, level="region")
    scored = replace(found, by_region=found.by_region.assign(low=lows))
    assert findings.headline(scored)["level_wins"].raw == 1


def test_opposite_responses_do_not_carry():
    found = burning(np.where(SECOND, 3, -0.4) * DRY - 1)
    assert "pooling_helps" in holding(found)
    assert "response_carries" not in holding(found)
    assert found["transfer.headline"]["level_wins"].raw == 0


def test_percentiles_mend_a_station_that_reads_low():
    humidity = STUDY.table["humidity"].mask(SECOND, 0.6 * STUDY.table["humidity"])
    found = burning(1.2 * DRY - 1, humidity=humidity)
    assert "percentiles_help" in holding(found)
    assert found["transfer.headline"]["percentiles_wins"].raw == 2


def test_with_no_skill_there_is_nothing_to_transfer():
    reason = Results(read_files([INPUTS / "fires-at-random.csv"]))["transfer.headline"]
    assert isinstance(reason, NotComputable)
    assert "none to transfer" in str(reason)


def test_a_region_without_fires_decides_no_advice():
    study = read_files([INPUTS / "one-region-without-fires.csv"])
    found = Results(quick(study))
    others = Results(quick(study, study.table["region"] != "Minho"))
    assert "Minho" in found["transfer.level_and_ranking"].note
    pd.testing.assert_frame_equal(
        found["transfer_scores"].contrasts, others["transfer_scores"].contrasts, atol=0.002
    )


@pytest.mark.parametrize("groups", [10, 2])
def test_a_borrowed_model_sees_no_label_of_its_target_or_of_its_dates(groups, monkeypatch):
    monkeypatch.setattr(compute, "MOST_GROUPS", groups)
    rng, region = np.random.default_rng(0), np.tile([0, 1, 2], 60)
    dates = pd.date_range("2001-06-01", periods=60).repeat(3)
    x = pd.DataFrame({"wind": rng.normal(size=180), "region": region}, dates)
    truth, fold = pd.Series(rng.integers(0, 2, 180)), Fold(1, np.arange(120), np.arange(120, 180))
    flipped = truth.mask((region == 0) | (truth.index >= 120), 1 - truth)
    one, other = (
        compute._forecast_fold((fold, x), y, 0 * region, ["wind"]).loc[120 + np.arange(0, 60, 3)]
        for y in (truth, flipped)
    )
    assert one["p_borrowed"].equals(other["p_borrowed"])
    assert not one["p_own"].equals(other["p_own"])


def test_the_level_is_the_intercept_of_a_regression_with_an_offset():
    rng = np.random.default_rng(0)
    offset = rng.normal(size=2_000)
    y = 1 * (rng.random(2_000) < special.expit(offset - 1))
    theirs = sm.GLM(y, np.ones(2_000), sm.families.Binomial(), offset=offset).fit().params[0]
    assert compute.level_shift(offset, y) == pytest.approx(theirs, abs=0.005)
    assert -6 < compute.level_shift(offset[:100], np.zeros(100)) < -3
