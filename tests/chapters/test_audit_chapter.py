import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from harness import Results, changed, steps_of
from planted import NORTH, calculate, monthly, next_ffmc, planted, weather
from shapes import HOSTILE

from firereport.data.schema import INDICES, WEATHER
from firereport.data.settings import Indices
from firereport.data.simulation import simulate
from firereport.errors import NotComputable
from firereport.exhibits.drawing import draw, themed
from firereport.exhibits.kinds import Figure, Table

NAMES = [*steps_of("audit", "regression"), "summary.indices", "summary.label"]


def blanked(study, *columns):
    return changed(study, **dict.fromkeys(columns, np.nan))


def derived_label():
    study = planted(weather(warmth=20), rain=25.4, shift=-1, restart=monthly)
    return changed(study, fire=lambda t: (t["ffmc"] > 80).astype(float))


def two_calculations():
    faulty, sound = (planted(weather(regions=3), **faults) for faults in ({"wind": 3.6}, {}))
    table = pd.concat([faulty.table[:122], sound.table[122:]])
    table.loc[244:, list(INDICES)] = np.nan
    return replace(faulty, table=table)


def scrambled():
    rng = np.random.default_rng(0)
    return changed(planted(), **{n: lambda t, n=n: rng.permutation(t[n]) for n in INDICES})


def with_gaps():
    study = simulate(seasons=2)
    rule = Indices(season_start="06-10", season_end="09-20")
    table = study.table.drop([20, *range(40, 60)]).reset_index(drop=True)
    settings = study.settings.model_copy(update={"indices": rule})
    return replace(study, settings=settings, table=table, assumed_units={"wind": "km/h"})


STUDIES = {
    "gaps": with_gaps,
    "weekly": lambda: replace(planted(), table=planted().table[::7].reset_index(drop=True)),
    "daily means": lambda: replace(scrambled(), not_at_noon=("temperature", "wind")),
    "sound": planted,
    "derived label": derived_label,
    "two calculations": two_calculations,
    "scrambled": scrambled,
    "weather alone": simulate,
    "rare fires": lambda: changed(fire=(np.arange(244) % 20 == 10) * 1.0),
    "no humidity": lambda: blanked(planted(shift=1), "humidity"),
    "no latitude or labels": lambda: blanked(planted(rain=2, known=False), "fire"),
    "the FWI alone": lambda: blanked(planted(weather(regions=1), restart=monthly), *INDICES[:-1]),
    "the DC alone": lambda: blanked(planted(restart=monthly), "ffmc", "dmc", "isi", "bui", "fwi"),
    "no rain": lambda: planted(
        weather(wet=0), restart=monthly, restart_from=(85, 6, 15), printed=True
    ),
    "rain left out": lambda: planted(rain=0),
    "a week": lambda: planted(weather(days=7)),
    "many regions": lambda: planted(
        weather(regions=8, seasons=2, days=60), rain=10, start=(60, 90, 500)
    ),
    "hostile name": lambda: planted(weather(regions=1).assign(region=HOSTILE), rain=10),
}


@cache
def results(case):
    return Results(STUDIES[case]())


@pytest.fixture(scope="module")
def shipped(algeria):
    return Results(algeria)


@pytest.mark.parametrize("case", STUDIES)
def test_every_exhibit_is_made_or_says_why_not(case):
    for name in NAMES:
        result = results(case)[name]
        if isinstance(result, NotComputable):
            assert str(result).endswith(".")
        elif isinstance(result, Figure | Table):
            assert len(result.data)
            assert not re.search(r"\bnan\b", getattr(result, "alt", ""))


@pytest.mark.parametrize("case", ["derived label", "no rain", "hostile name"])
def test_figures_draw_without_a_warning(case):
    figures = [r for r in map(results(case).__getitem__, NAMES) if isinstance(r, Figure)]
    assert len(figures) >= 3
    with themed():
        for figure in figures:
            draw(figure).draw_without_rendering()


@pytest.mark.parametrize(
    ("name", "holds", "fails"),
    [
        ("indices_faulty", "derived label", "scrambled"),
        ("indices_sound", "sound", "scrambled"),
        ("indices_sound", "a week", "no humidity"),
        ("label_is_threshold", "derived label", "sound"),
        ("inputs_disagree", "no latitude or labels", "derived label"),
        ("other_readings", "scrambled", "derived label"),
        ("rows_contradict", "scrambled", "derived label"),
        ("label_follows_faults", "derived label", "sound"),
        ("matters_little", "sound", "derived label"),
    ],
)
def test_claims_both_ways(name, holds, fails):
    assert results(holds)[f"audit.{name}"].holds
    assert not results(fails)[f"audit.{name}"].holds


@pytest.mark.parametrize(
    ("name", "found", "absent"),
    [
        ("rain", "many regions", "no humidity"),
        ("day_length", "no humidity", "many regions"),
        ("restart", "the DC alone", "sound"),
        ("indices_sound", "sound", "weather alone"),
        ("indices_faulty", "sound", "weather alone"),
        ("label_is_threshold", "sound", "no latitude or labels"),
    ],
)
def test_nothing_is_said_of_what_is_not_there(name, found, absent):
    assert not isinstance(results(found)[f"audit.{name}"], NotComputable)
    assert isinstance(results(absent)[f"audit.{name}"], NotComputable)


def test_indices_that_could_not_be_checked_are_named():
    assert "DMC" in results("no humidity")["audit.found"]["unchecked"].text
    assert results("sound")["audit.found"]["unchecked"] is None


def test_gaps_seasons_and_assumed_units_reach_the_report():
    found = results("gaps")
    assert found["audit.gaps"]["first"].dt.strftime("%m-%d").tolist()[:3] == [
        "06-10",
        "06-21",
        "07-11",
    ]
    assert found["audit.longest_gaps"].data["days"].tolist() == [20, 1]
    # Four seasons of 103 days lack 21. After 20 unknown days the DC stays unknown, from 31 July.
    read, emptied = 4 * 103 - 21, 1 + 31 + 20
    assert found["audit.gap_counts"]["dc"].raw == (read - emptied) / read
    assert found["audit.readings"]["assumed_units"].text == "wind in km/h"
    assert isinstance(results("weather alone")["audit.gap_counts"], NotComputable)
    assert not any(results("weather alone")["audit.readings"].values())


def test_a_region_without_indices_is_no_evidence_about_those_of_the_others():
    alone = derived_label()
    bare = simulate(regions=1, seed=5).table.assign(region="Added", rain=lambda t: 3 * t["rain"])
    joined = Results(replace(alone, table=pd.concat([bare, alone.table], ignore_index=True)))
    for name in ("found", "rain_total", "restart"):
        assert joined[f"audit.{name}"] == results("derived label")[f"audit.{name}"]
    assert joined["audit.rule"]["rain"] == results("derived label")["audit.rule"]["rain"]


def by_hand(study, **faults):
    """The shipped study's indices from the plain day-by-day calculation."""
    regions = study.table.groupby("region")
    return pd.concat(calculate(rows, study.latitudes[name], **faults) for name, rows in regions)


def test_the_one_day_check_of_the_shipped_ffmc_is_the_plain_one(algeria, shipped):
    days = algeria.table.assign(before=algeria.table.groupby("region")["ffmc"].shift())
    days = days.dropna(subset="before")
    expected = [next_ffmc(*row, 147.2) for row in days[["before", *WEATHER]].to_numpy()]
    error = (days["ffmc"] - expected).abs().groupby(np.where(days["rain"] > 0, "Wet", "Dry"))
    found = shipped["audit.agreement"].data.query("code == 'ffmc'").set_index("kind")
    assert found["days"].to_dict() == error.size().to_dict()
    assert found["matched_defined"].to_dict() == error.agg(lambda e: (e <= 0.15).sum()).to_dict()
    assert found["median_error_defined"].to_dict() == pytest.approx(error.median().to_dict())


def test_the_shipped_rain_was_read_as_inches_and_the_month_as_the_one_before(algeria, shipped):
    inch = 25.4
    assert shipped["audit_rain_profile"].errors.idxmin().tolist() == [inch] * 3
    assert shipped["audit.rain"]["factor"].raw == pytest.approx([inch, inch - 0.1, inch + 0.1])
    wettest = algeria.table.groupby("region")["rain"].sum().max()
    assert shipped["audit.rain_total"]["implied"].raw == pytest.approx(inch * wettest)
    may_to_august = NORTH[4:8]  # the record runs from June to September
    assert shipped["audit_day_lengths"]["implied"].round(1).tolist() == may_to_august


def test_each_rerun_of_the_shipped_seasons_is_the_plain_one_with_those_faults(algeria, shipped):
    scores, faults = shipped["audit_reruns"].scores.set_index(["fault", "index"]), {}
    for fault, added in {
        "": {},
        "rain-unit": {"rain": 25.4},
        "month-shift": {"shift": -1},
        "code-restart": {"restart": monthly},
    }.items():
        faults |= added
        error = algeria.table[list(INDICES)] - by_hand(algeria, **faults)
        assert scores.loc[fault, "matched"].to_dict() == (error.abs() <= 0.15).sum().to_dict()
        rmse = (error**2).mean() ** 0.5
        assert scores.loc[fault, "rmse"].to_dict() == pytest.approx(rmse.to_dict(), rel=1e-3)


def test_the_shipped_labels_thresholds_are_those_found_by_trying_every_cut(algeria, shipped):
    def best(values):
        right = [((values > cut) == algeria.table["fire"]).mean() for cut in values]
        return pytest.approx(max(*right, 1 - min(right)))

    rule = shipped["audit.rule"]
    assert (rule["predictor"].text, rule["correct"].raw / 244) == (
        "supplied FFMC",
        rule["accuracy"].raw,
    )
    assert rule["accuracy"].raw == best(algeria.table["ffmc"])
    assert rule["recomputed"].raw == best(by_hand(algeria)["ffmc"])
    assert rule["rain"].raw == best(algeria.table["rain"])
