"""What the audit certifies, excuses and leaves open."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from harness import Results, changed
from planted import days_reclassed, planted, weather

from firereport import audit_study, fire_weather
from firereport.data.schema import CODES, COLUMNS, INDICES
from firereport.data.settings import Region, Settings
from firereport.data.study import Study

SIX, USUAL = list(INDICES), (85, 6, 15)


def given(name, **known):
    table = pd.read_csv(Path(__file__).parents[1] / "inputs" / name, parse_dates=["date"])
    settings = Settings(regions={"A": Region(latitude=float(table["latitude"][0]))})
    return Study(settings, table.reindex(columns=COLUMNS), **known)


def years(n=3, swing=12, **options):
    table = weather(regions=1, first="01-01", days=365 * n, warmth=14, **options)
    table["temperature"] -= swing * np.cos(2 * np.pi * table.index / 365)
    return table


def verdict(study):
    """The codes of the findings and conventions, and which of the report's verdicts holds."""
    audit, results = audit_study(study), Results(study)
    names = ("indices_sound", "indices_faulty", "inputs_disagree")
    held = [name for name in names if results[f"audit.{name}"].holds]
    told = results["audit.found"]
    held += ["indices_unchecked"] * bool(isinstance(told, dict) and told["unchecked"])
    return [finding.code for finding in (*audit, *audit.conventions)], held


def test_weekly_rows_leave_the_codes_unchecked(algeria):
    rows = algeria.table[algeria.table["region"] != "Bejaia"][::7].reset_index(drop=True)
    study = replace(algeria, table=rows)
    assert verdict(study) == ([], ["indices_unchecked"])
    remarks = " ".join(audit_study(study).remarks)
    assert "The moisture codes could not be checked" in remarks
    assert "indices passed" not in remarks


def test_a_few_consecutive_days_or_a_missing_reading_certify_nothing():
    study = planted()
    sparse = study.table[(study.table.index % 7 == 0) | (study.table.index < 5)]
    assert verdict(replace(study, table=sparse.reset_index(drop=True)))[1] == ["indices_unchecked"]
    assert audit_study(changed(study, humidity=np.nan)).unchecked == ("ffmc", "dmc")


def test_a_restart_each_january_is_a_convention_with_a_small_effect():
    study = given("restart-each-january.csv")
    assert verdict(study) == (["yearly-start"], ["indices_sound"])
    assert 0 < (moved := days_reclassed(study.table, latitude=55)) < 10
    assert f"danger class on {moved} of 1,096 days" in " ".join(audit_study(study).remarks)


@pytest.mark.parametrize(
    ("n", "dates", "start"),
    [
        (2, ["2002-01-01"], USUAL),
        (1, ["2001-04-01"], USUAL),
        (3, ["2001-04-11", "2002-03-28", "2003-04-20"], USUAL),
        (3, ["2001-07-01", "2002-07-01", "2003-07-01"], (0, 0, 0)),
        (3, ["2001-04-01", "2002-04-01", "2003-04-01"], (None, None, 333)),
    ],
)
def test_other_yearly_starts(n, dates, start):
    study = planted(years(n), restart=lambda day: f"{day:%F}" in dates, restart_from=start)
    assert verdict(study) == (["yearly-start"], ["indices_sound"])


@pytest.mark.parametrize(
    "restart",
    [lambda d: f"{d:%F}" == "2002-07-20", lambda d: d.day == 1, lambda d: d.is_quarter_start],
)
def test_other_restarts_in_a_long_record_are_faults(restart):
    study = planted(years(), restart=restart, restart_from=USUAL)
    assert verdict(study) == (["code-restart"], ["indices_faulty"])


def test_a_restart_after_a_month_without_weather_in_midsummer_is_a_fault():
    study = planted(weather(regions=1).drop(range(30, 65)).reset_index(drop=True))
    assert verdict(study) == (["code-restart"], ["indices_faulty"])


@pytest.mark.parametrize(
    "kept", [lambda t: ~t.index.isin(range(30, 55)), lambda t: t.index % 7 == 0]
)
def test_codes_carried_over_long_gaps_do_not_pass(kept):
    codes, held = verdict(planted(weather(regions=1, wet=0.05).loc[kept].reset_index(drop=True)))
    assert codes == ["codes-carried"]
    assert "indices_sound" not in held


def test_codes_of_zero_in_winter_are_an_off_season():
    assert verdict(given("winter-codes-zero.csv")) == (["off-season"], ["indices_sound"])


@pytest.mark.parametrize("overwinter", [False, True])
@pytest.mark.parametrize(
    ("winter", "swing"), [("empty", 12), ("zero", 12), ("frozen", 12), ("zero", 0)]
)
def test_off_seasons_of_every_kind(winter, swing, overwinter):
    study = planted(years(swing=swing, wet=0.1))
    window = {"season_start": "04-01", "season_end": "10-31", "overwinter": overwinter}
    ours = fire_weather(study.table, latitude=40, **window)[SIX].round(1)
    ours = {"empty": ours, "zero": ours.fillna(0), "frozen": ours.ffill()}[winter]
    assert verdict(changed(study, **ours)) == (
        ["off-season"] * (winter != "empty"),
        ["indices_sound"],
    )


def test_a_fault_is_still_found_beside_an_off_season():
    study = planted(years(), rain=25.4)
    study.table.loc[~study.table["date"].dt.month.between(4, 10), SIX] = 0.0
    assert verdict(study) == (["rain-unit", "off-season"], ["indices_faulty"])


def test_codes_stuck_in_one_summer_are_no_off_season():
    study = planted(years())
    study.table.loc[550:590, list(CODES)] = study.table.loc[550, list(CODES)].tolist()
    assert verdict(study)[0] == ["index-mismatch"]


def test_an_unstated_wind_unit_is_asked_for_and_either_answer_is_judged_fairly():
    stated = given("sound-indices-wind-unstated.csv")
    unstated = replace(stated, assumed_units={"wind": "km/h"})
    assert verdict(unstated) == verdict(stated) == (["wind-unit"], ["inputs_disagree"])
    assert "What is the unit of the wind?" in audit_study(unstated).get("wind-unit").advice
    assert verdict(changed(stated, wind=lambda t: 3.6 * t["wind"])) == ([], ["indices_sound"])


@pytest.mark.parametrize(
    ("fault", "held"),
    [
        ({"wind": 3.6}, "indices_faulty"),
        ({"wind": 1.852}, "inputs_disagree"),
        ({"rain": 25.4}, "indices_faulty"),
        ({"rain": 0.1}, "inputs_disagree"),
        ({"temperature": (1.8, 32)}, "indices_faulty"),
        ({"temperature": (5 / 9, -160 / 9)}, "inputs_disagree"),
        ({"latitude": 46, "known": -35}, "inputs_disagree"),
    ],
)
def test_indices_are_blamed_only_for_weather_that_cannot_be(fault, held):
    assert verdict(planted(**fault))[1] == [held]


@pytest.mark.parametrize(("bias", "noise"), [(-4, 0), (-4, 0.3), (-4, 1.5), (2, 0.5)])
def test_noon_indices_beside_daily_means_or_maxima(bias, noise):
    noon = planted(weather().assign(temperature=lambda t: 27 + (t["temperature"] - 27) / 2))
    error = np.random.default_rng(0).normal(bias, noise, 244)
    study = changed(noon, temperature=(noon.table["temperature"] + error).round(1))
    known = replace(study, not_at_noon=("temperature",))
    assert verdict(known) == (["other-readings"], ["indices_unchecked"])
    (finding,) = audit_study(study)
    assert "may not be those that the indices used" in finding.evidence


def test_indices_made_from_the_daily_means_are_checked_against_them():
    assert verdict(replace(planted(), not_at_noon=("temperature",))) == ([], ["indices_sound"])


def test_our_own_indices_pass_across_long_gaps():
    study = planted(years())
    table = study.table.drop([*range(180, 215), *range(400, 406), 700]).reset_index(drop=True)
    table = table.assign(**fire_weather(table, latitude=40)[SIX])
    assert verdict(replace(study, table=table)) == ([], ["indices_sound"])


def test_the_zeros_of_an_off_season_reach_no_mean_or_model():
    study = given("winter-codes-zero.csv")
    results, resting = Results(study), study.table["dc"] == 0
    assert resting.sum() > 100
    for name in ("days", "in_season_indices"):
        assert results[name].loc[resting, ["dc", "fwi"]].isna().all().all()
        assert results[name]["fwi"][~resting].equals(study.table["fwi"][~resting])
    scored = results["index_errors"]["supplied"]["rows"].max()
    assert scored <= (~resting).sum()


def test_an_off_seasons_zeros_are_not_compared_with_the_recomputed_danger():
    study = given("winter-codes-zero.csv")
    running = study.table[["ffmc", "dmc", "dc"]].any(axis=1)
    assert 0 < running.sum() < len(running)
    assert list(Results(study)["audit_danger"]["date"]) == list(study.table["date"][running])
