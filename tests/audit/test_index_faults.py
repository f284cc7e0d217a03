from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from planted import monthly, planted, weather

from firereport.data.schema import CODES, INDICES
from firereport.errors import NotComputable
from firereport.topics.audit.compute import index_audit
from firereport.topics.audit.wording import index_findings

USUAL = (85, 6, 15)


def found(study):
    """Each finding's evidence, by code."""
    return {f.code: f.evidence for f in index_findings(index_audit(study), study)}


def edited(study, edit):
    return replace(study, table=edit(study.table.copy()).reset_index(drop=True))


def keeping(study, *names):
    return edited(study, lambda t: t.assign(**dict.fromkeys(set(INDICES) - set(names), np.nan)))


@pytest.mark.parametrize("latitude", [55, 30, 22, 17, 12, 0, -12, -17, -30, -42])
@pytest.mark.parametrize("cffdrs", [False, True])
@pytest.mark.parametrize("known", [False, True])
def test_silent_on_correct_data_at_any_latitude(latitude, cffdrs, known):
    year = weather(regions=1, days=365, warmth=20, seed=abs(latitude))
    assert found(planted(year, latitude=latitude, cffdrs=cffdrs, known=known)) == {}


SOUND = {
    "other start-up codes": lambda: planted(start=(40, 80, 500)),
    "start-up from zero": lambda: planted(start=(0, 0, 0)),
    "several seasons": lambda: planted(weather(seasons=3)),
    "weather rounded after the calculation": lambda: planted(weather(seasons=8), round_first=False),
    "whole-number weather": lambda: edited(
        planted(), lambda t: t.round({"temperature": 0, "wind": 0})
    ),
    "whole-number indices": lambda: planted(digits=0),
    "the DMC's other form in a long drought": lambda: planted(
        weather(wet=0.03, days=300), report_35=True
    ),
    "frost": lambda: planted(weather(warmth=0, first="12-01")),
    "no rain": lambda: planted(weather(wet=0)),
    "rain every day": lambda: planted(weather(wet=1)),
    "rows dropped": lambda: edited(
        planted(), lambda t: t.sample(frac=0.6, random_state=0).sort_index()
    ),
    "readings missing": lambda: planted(
        weather().assign(wind=lambda t: t["wind"].mask(t.index % 9 == 0))
    ),
    "no humidity": lambda: edited(planted(), lambda t: t.assign(humidity=np.nan)),
    "the FFMC alone": lambda: keeping(planted(), "ffmc"),
    "the FWI alone": lambda: keeping(planted(latitude=-35, known=False), "fwi"),
    "a single row": lambda: edited(planted(), lambda t: t[:1]),
}


@pytest.mark.parametrize("case", SOUND)
def test_silent_on_correct_data(case):
    assert found(SOUND[case]()) == {}


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        ({"rain": 10}, "rain-unit", "by 10, the factor between centimetres and millimetres"),
        ({"rain": 3.7}, "rain-unit", "by 3.7."),
        ({"rain": 1.3}, "rain-unit", "by 1.3."),
        ({"rain": 0.5}, "rain-unit", "by 0.5."),
        ({"rain": 1 / 25.4}, "rain-unit", "rain"),
        ({"rain": 0}, "rain-unit", "rain left out"),
        ({"rain": 25.4, "round_first": False}, "rain-unit", "inches"),
        ({"wind": 3.6}, "wind-unit", "between m/s and km/h"),
        ({"wind": 1 / 1.852}, "wind-unit", "between knots and km/h"),
        ({"temperature": (1.8, 32)}, "temperature-unit", "entered in °F"),
        ({"temperature": (5 / 9, -160 / 9)}, "temperature-unit", "taken for °F"),
        ({"temperature": (0.7, 0), "known": False}, "temperature-unit", "by 0.7."),
        ({"shift": 1}, "month-shift", "next month"),
        ({"shift": -3, "known": False}, "month-shift", "3 months earlier"),
        ({"shift": 6}, "month-shift", "6 months later"),
        ({"shift": 2, "latitude": -35, "known": False}, "month-shift", "2 months later"),
        ({"shift": -1, "latitude": 22, "cffdrs": True}, "month-shift", "previous month"),
        ({"month": 7}, "month-shift", "July's"),
        ({"latitude": 46, "known": -35}, "latitude-band", "north of 30° N"),
        ({"restart": monthly, "restart_from": USUAL}, "code-restart", "85, 6 and 15 on the first"),
        (
            {"restart": monthly, "restart_from": USUAL, "printed": True},
            "code-restart",
            "each month",
        ),
        (
            {"restart": monthly, "restart_from": (None, None, 15)},
            "code-restart",
            "the DC restarted",
        ),
        ({"restart": lambda d: d.day_of_year == 200}, "code-restart", "2001-07-19"),
        (
            {"restart": lambda d: d.day % 10 == 5, "restart_from": (60, 25, 120)},
            "code-restart",
            "25 and 120",
        ),
        # Every one of the 244 days but each region's first.
        ({"restart": lambda d: True, "restart_from": USUAL}, "code-restart", "on 242 days"),
    ],
)
def test_one_fault_gives_one_finding(fault, code, words):
    findings = found(planted(**fault))
    assert list(findings) == [code]
    assert words in findings[code]


def test_all_five_faults_at_once():
    study = planted(rain=4, wind=1.609, temperature=(1.8, 32), shift=2, restart=monthly)
    codes = ["rain-unit", "temperature-unit", "wind-unit", "month-shift", "code-restart"]
    assert list(found(study)) == codes


def test_rain_every_day_and_no_isi_does_not_spread_one_fault_over_other_units():
    study = keeping(planted(weather(wet=1, days=200), latitude=12, rain=1.4), *CODES)
    assert list(found(study)) == ["rain-unit"]


@pytest.mark.parametrize(
    ("kept", "fault", "code"),
    [
        ("ffmc", {"rain": 10}, "rain-unit"),
        ("ffmc", {"wind": 3.6}, "wind-unit"),
        ("dc", {"shift": 1}, "month-shift"),
        ("dmc", {"restart": monthly}, "code-restart"),
        ("fwi", {"rain": 10}, "rain-unit"),
        ("fwi", {"restart": monthly}, "code-restart"),
    ],
)
def test_a_single_index_is_enough(kept, fault, code):
    assert list(found(keeping(planted(**fault), kept))) == [code]


def test_the_days_that_support_a_fault_are_counted_once_for_all_their_indices():
    study = planted(rain=10)
    study.table[["ffmc", "dmc", "dc"]] = np.nan
    support = index_audit(study).calculations[0].support["rain-unit"]
    assert 0 < support.days <= len(study.table) < support.agree_with - support.agree_without


def test_an_fwi_alone_that_matches_nothing_is_neither_blamed_nor_passed():
    with pytest.raises(NotComputable, match="cannot be checked"):
        index_audit(keeping(planted(weather(regions=1), start=(70, 90, 400)), "fwi"))


def test_a_restart_after_a_missing_day():
    gaps = weather().loc[lambda t: t["date"].dt.day != 19]
    study = planted(gaps, restart=lambda date: date.day == 20, restart_from=USUAL)
    assert list(found(study)) == ["code-restart"]


def test_a_fault_in_one_region_of_four_is_found_and_placed():
    faulty, sound = (planted(weather(regions=4), **faults) for faults in ({"rain": 10}, {}))
    findings = found(edited(faulty, lambda t: pd.concat([t[:122], sound.table[122:]])))
    assert list(findings) == ["rain-unit"]
    assert findings["rain-unit"].startswith("The indices of R0 match")


@pytest.mark.parametrize("name", INDICES)
def test_a_mistyped_value_is_listed_once_without_its_echoes(name):
    study = planted()
    true = study.table.loc[50, name]
    study.table.loc[50, name] = true + 7
    (cell,) = index_audit(study).mismatches.to_dict("records")
    assert (cell["region"], cell["date"], cell["index"]) == ("R0", study.table["date"][50], name)
    assert cell["expected"] == pytest.approx(true, abs=0.3)
    assert list(found(study)) == ["index-mismatch"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda t: t.assign(rain=t["rain"].shift()),
        lambda t: t.assign(humidity=(t["humidity"] + 10).clip(upper=100)),
        lambda t: t.assign(dmc=t["dc"], dc=t["dmc"]),
        lambda t: t.assign(**dict.fromkeys(INDICES, 0.0)),
    ],
    ids=["rain a day late", "other humidity", "columns swapped", "placeholders"],
)
def test_indices_from_other_data_are_not_given_a_false_cause(edit):
    assert list(found(edited(planted(), edit))) == ["index-mismatch"]


def test_the_audit_changes_no_data():
    study = planted(rain=10, restart=monthly)
    before = study.table.copy()
    found(study)
    pd.testing.assert_frame_equal(study.table, before)
