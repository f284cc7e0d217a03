import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from firereport.stats.comparison import (
    group_differences,
    holm,
    mean_interval,
    share_interval,
)


def persistent(rho, series, length, seed=0):
    noise = np.random.default_rng(seed).normal(size=(series, length + 100))
    return signal.lfilter([1], [1, -rho], noise)[:, 100:]


def long(series):
    dates = pd.date_range("2001-01-01", periods=len(next(iter(series.values()))), name="date")
    return pd.DataFrame(series, dates).reset_index().melt("date", var_name="place", value_name="x")


def differences(table):
    return group_differences(table, ["x"], group="place", order="date")


@pytest.mark.parametrize(("rho", "length"), [(0, 120), (0.5, 120), (0.9, 120), (0.5, 30)])
def test_a_95_percent_interval_covers_about_that_often(rho, length):
    found = [mean_interval(x, np.arange(length)) for x in persistent(rho, 4000, length)]
    assert 0.92 < np.mean([e.low < 0 < e.high for e in found]) < 0.98


def test_share_intervals_cover_for_rare_clustered_events():
    rare = persistent(0.8, 1000, 120) * 0.6 > 1.645
    found = [share_interval(x, np.arange(120)) for x in rare]
    assert np.mean([e.low <= 0.05 <= e.high for e in found]) > 0.92


def test_a_long_series_approaches_the_known_standard_error():
    found = mean_interval(persistent(0.6, 1, 100_000)[0], np.arange(100_000))
    # The mean of an AR(1) series with unit noise has a standard error of 1 / ((1 − ρ) √n).
    assert (found.high - found.low) / 2 == pytest.approx(1.96 / 0.4 / 100_000**0.5, rel=0.1)


def test_row_order_and_copies_of_a_series_add_no_information():
    x, times = persistent(0.5, 1, 90)[0], np.arange(90)
    twice = mean_interval(np.r_[x[::-1], x], np.r_[times[::-1], times])
    assert twice[:4] == pytest.approx(mean_interval(x, times)[:4])


def test_pairing_removes_what_the_groups_share():
    shared, noise = persistent(0.95, 2, 120)
    found = differences(long({"b": 50 * shared, "a": 50 * shared + 1 + noise / 100}))
    assert found["group"].tolist() == ["a"]
    assert 0.9 < found["low"][0] < found["high"][0] < 1.1


def test_three_groups_are_each_set_against_the_others_present():
    table = long({"a": np.zeros(30), "b": np.ones(30), "c": np.full(30, 5.0)})
    assert differences(table)["estimate"].tolist() == [-3, -1.5, 4.5]


def test_identical_groups_do_not_differ_by_rounding_error():
    found = differences(long({name: np.full(40, 0.1) for name in "abc"}))
    assert found["p_holm"].tolist() == [1, 1, 1]


def test_groups_without_a_common_date():
    table = long({"a": np.r_[np.ones(30), [np.nan] * 30], "b": np.r_[[np.nan] * 30, np.ones(30)]})
    found = differences(table).iloc[0]
    assert found["rows"] == 0
    assert found[["estimate", "low", "p_holm"]].isna().all()


def test_few_times_give_an_estimate_without_limits():
    found = mean_interval([1, 2, 3], [0, 1, 2])
    assert found.estimate == 2
    assert np.isnan([found.low, found.p]).all()


def test_a_series_without_events_still_has_an_upper_limit():
    none, unknown = (share_interval(np.full(120, x), np.arange(120)) for x in (0, np.nan))
    assert none.low == pytest.approx(0)
    assert 3 / 120 < none.high < 0.3  # above the "rule of three" for independent rows
    assert np.isnan(unknown.estimate)


def test_holm_skips_missing_values():
    np.testing.assert_allclose(holm([0.01, np.nan, 0.04, 0.03]), [0.03, np.nan, 0.06, 0.06])


def test_the_share_of_independent_values_has_wilsons_interval():
    x = np.random.default_rng(0).random(20_000) < 0.02
    found = share_interval(x, np.arange(len(x)))
    expected = stats.binomtest(int(x.sum()), len(x)).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(expected, abs=2e-4)
