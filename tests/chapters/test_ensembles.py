import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from harness import Results, declared, quick, steps_of
from printed import printed_rows
from scipy import special
from shapes import HOSTILE, SHAPES
from sklearn import metrics
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from benchmarks import verdicts
from firereport import read_files, simulate
from firereport.analyses import protocol
from firereport.analyses.models import Model
from firereport.data.schema import INDICES
from firereport.data.settings import PublishedScore, Settings
from firereport.errors import NotComputable
from firereport.exhibits import Figure, Table
from firereport.exhibits.drawing import svg, themed
from firereport.topics.ensembles.compute import MEMBERS

INPUTS = Path(__file__).parents[1] / "inputs"


def circular():
    """Supplied indices, a label cut from one of them, earlier scores, and further columns."""
    study, rng = simulate(), np.random.default_rng(0)
    indices = {name: rng.uniform(0, 90, 244) for name in INDICES}
    fire = (indices["ffmc"] > 45) * 1.0
    extra = {
        "leak": fire,
        HOSTILE: pd.Series(rng.choice(["oak", "pine", None], 244), dtype="str"),
        "empty": np.nan,
    }
    earlier = PublishedScore(citation="abid2020", model="Tree", predictors="All", accuracy=0.8)
    settings = {"extra_predictors": tuple(extra), "published": (earlier,)}
    return quick(study, settings=settings, fire=fire, **indices, **extra)


def register():
    """Whole seasons, with the number and the sizes of the fires."""
    study, rng = simulate(regions=3, seasons=5), np.random.default_rng(0)
    fire = study.table["fire"]
    sizes = {"fires": fire * rng.integers(1, 4, 1830), "largest_fire": fire * 20 * rng.random(1830)}
    sizes["burned_area"] = sizes["largest_fire"]
    return quick(study, settings={"fires": Settings(fires={"large_fire_ha": 10}).fires}, **sizes)


AWKWARD = ("only rain", "a region without fires", "scattered gaps", "no common date")
STUDIES = {
    "circular": circular,
    "register": register,
    "counts alone": lambda: quick(
        simulate(), fires=simulate().table["fire"], burned_area=np.nan, largest_fire=np.nan
    ),
    "one outbreak": lambda: quick(simulate(regions=1), fire=(np.arange(122) < 6) * 1.0),
    "rare fires": lambda: quick(simulate(fire_rate=0.025)),
    "weekly": lambda: quick(simulate(regions=1, seasons=5), rows=slice(None, None, 7)),
    **{name: lambda name=name: quick(SHAPES[name]()) for name in AWKWARD},
}


@cache
def results(name):
    return Results(STUDIES[name]())


@pytest.mark.parametrize("study", STUDIES)
def test_every_exhibit_is_made_or_says_why_not(study):
    found = results(study)
    for name in steps_of("ensembles", "transfer"):
        made = found[name]
        if isinstance(made, Table):
            assert not re.search(r"\b(nan|inf)\b", str(printed_rows(made))), name
        elif isinstance(made, Figure) and study in ("register", "one outbreak"):
            with themed():
                assert svg(made)
    for name in ("summary", "rungs", "comparison", "calibration", "worth", "forecasts"):
        assert not isinstance(found[f"ensembles.{name}"], NotComputable), name


def test_the_downloads_give_the_printed_scores():
    found = results("register")
    days, scores = found["ensembles.forecasts"], found["fire_scores"]
    normal = metrics.brier_score_loss(days["truth"], days["climatology"])
    for name, row in scores.iterrows():
        assert row["skill"] == pytest.approx(
            1 - metrics.brier_score_loss(days["truth"], days[name]) / normal
        )
        assert row["auc"] == pytest.approx(metrics.roc_auc_score(days["truth"], days[name]))
    alerts = days["truth"][days["headline"] >= days["headline"].quantile(0.9)]
    assert scores["hit_rate"]["headline"] == pytest.approx(
        alerts.sum() / days["truth"].sum(), abs=0.002
    )
    deviance = [
        metrics.mean_poisson_deviance(days["fires_truth"], days[f"fires_{name}"].clip(1e-4))
        for name in ("headline", "climatology")
    ]
    assert found["ensembles.outcome_skill"]["fires"].raw[0] == pytest.approx(
        1 - deviance[0] / deviance[1]
    )
    assert found["ensembles.outcome_skill"]["large_fire"].raw[1] > 0


def test_a_hard_vote_is_the_members_majority_at_any_cut():
    days = results("register")["forecasts"]
    for cut in (0.20005, 0.50005):
        assert (days["hard_voting"] > cut).equals((days[list(MEMBERS)] > cut).sum(axis=1) >= 2)


def test_the_forward_test_never_sees_a_later_day():
    study = register()
    last = study.table["date"].dt.year == 2005
    other = replace(study, table=study.table.assign(fire=study.table["fire"].mask(last, 0)))
    before, after = results("register")["forward"][0], Results(other)["forward"][0]
    assert before["headline"].count() > 0
    pd.testing.assert_frame_equal(before, after)


def test_a_declared_model_is_scored_shown_and_published(monkeypatch):
    mine = {"mine": Model(HOSTILE, False, RidgeClassifier)}  # which has no probabilities
    monkeypatch.setattr("harness.declared", lambda kind: declared(kind) | mine)
    found = Results(quick(simulate()))
    assert found["fire_scores"]["low"]["mine"] > 0
    assert HOSTILE in set(found["ensembles.comparison"].data["label"])
    for table in ("all_scores", "model_settings"):
        assert any(HOSTILE in row for row in printed_rows(found[f"ensembles.{table}"]))
    assert "mine" in found["ensembles.forecasts"]
    assert "mine" in set(found["ensembles.predictions"]["model"])


def test_a_models_settings_are_printed_without_an_address_in_memory(monkeypatch):
    model = Model("Mine", False, lambda: make_pipeline(FunctionTransformer(np.round), GaussianNB()))
    monkeypatch.setattr("harness.declared", lambda kind: {"mine": model})
    printed = Results(quick(simulate()))["ensembles.model_settings"].data["estimator"].iloc[-1]
    assert "func=<function round>" in printed


@pytest.mark.parametrize("rows", [2_000, 100_000])
def test_the_models_for_long_records_learn(rows):
    x = np.random.default_rng(0).normal(size=(3_000, 3))
    for model in declared(Model).values():
        fitted = model.estimator(rows, 0).fit(x, 1 * (x[:, 0] > 0.5))
        assert metrics.roc_auc_score(x[:, 0] > 0.5, fitted.predict_proba(x)[:, 1]) > 0.9


def test_a_column_that_leaks_the_label_gains_and_noise_does_not():
    gains = results("circular")["extra_gains"]
    assert (gains["low"] > 0).to_dict() == {"leak": True, HOSTILE: False, "empty": False}


def test_the_headline_model_is_not_given_the_supplied_indices():
    found = results("circular")
    assert not found["ensembles.beats_climatology"].holds
    assert found["plain_scores"]["accuracy"]["published", "threshold"] > 0.98


def test_partial_effects_recover_the_law():
    study, rng = simulate(regions=2, seasons=10), np.random.default_rng(0)
    fire = rng.random(2440) < special.expit(0.2 * (study.table["wind"] - 18))
    found = Results(quick(study, fire=fire * 1.0))
    assert found["ensembles.drivers"]["widest"].text == "Wind (km/h)"
    curves = found["partial_effects"].groupby("driver")
    slopes = curves.apply(lambda c: np.polyfit(c["value"], np.log(c["odds_ratio"]), 1)[0])
    assert slopes["wind"] == pytest.approx(0.2, abs=0.03)
    assert slopes[["temperature", "humidity"]].abs().max() < 0.02


def test_an_ensemble_helps_only_where_a_regression_cannot_follow():
    assert not results("register")["ensembles.ensemble_helps"].holds
    assert results("register")["ensembles.ensemble_helps"].values["worse"].raw > 0
    study = simulate(regions=2, seasons=3)
    wind, humidity = study.table["wind"], study.table["humidity"]
    fire = (humidity < 45) | (wind > 20) | (wind < 11)
    found = Results(quick(study, fire=fire * 1.0))
    assert found["ensembles.ensemble_helps"].holds
    assert found["predictor_worth"]["gain_low"]["history"] < 0


def test_the_fwi_is_not_beaten_where_fires_follow_it():
    found = Results(quick(simulate(seasons=3)))
    odds = 2 * (found["log_fwi"]["log_fwi"] - 3.3)
    fire = np.random.default_rng(0).random(732) < special.expit(odds)
    found = Results(quick(simulate(seasons=3), fire=fire * 1.0))
    assert found["ensembles.beats_climatology"].holds
    assert not found["ensembles.beats_index"].holds
    humid = 1.0 * (simulate().table["humidity"] > 55)
    assert Results(quick(simulate(), fire=humid))["ensembles.beats_index"].holds


@pytest.mark.parametrize(
    ("name", "helps"), [("at-random", False), ("by-calendar", False), ("by-humidity", True)]
)
def test_the_weather_is_credited_only_with_what_it_adds(name, helps):
    found = Results(read_files([INPUTS / f"fires-{name}.csv"]))
    assert found["ensembles.beats_climatology"].holds == helps
    assert helps or not found["ensembles.holds_forward"].holds
    assert found["ensembles.headline"]["index"].isna().all()  # no latitude, so no FWI


def test_a_hot_region_with_more_fires_is_no_skill():
    study, rng = simulate(), np.random.default_rng(0)
    hot = study.table["region"] == study.regions[0]
    fire = 1.0 * (rng.random(244) < np.where(hot, 0.8, 0.15))
    study = quick(study, folds=8, fire=fire, temperature=study.table["temperature"] + 10 * hot)
    assert not Results(study)["ensembles.beats_climatology"].holds


def test_a_calendar_that_only_trees_can_read_is_not_credited_to_the_weather(monkeypatch):
    monkeypatch.setattr(protocol, "AMPLE", 100)
    study = simulate(seasons=6)
    fire = study.table["date"].dt.day_of_year // 10 % 2
    found = Results(quick(study, fire=fire * 1.0))
    assert found["headline_over"]["low"]["climatology"] > 0
    assert not found["ensembles.beats_climatology"].holds


@pytest.mark.parametrize("world", verdicts.WORLDS)
def test_the_verdict_in_a_simulated_world(world):
    found = verdicts.run(world, seasons=10, seed=0)
    assert found["claimed"] == (world not in verdicts.WITHOUT_WEATHER)
    assert not found["false"]
