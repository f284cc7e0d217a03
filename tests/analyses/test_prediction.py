from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from firereport.analyses.indices import recomputed
from firereport.analyses.prediction import predict_days
from firereport.analyses.protocol import Protocol
from firereport.data.schema import INDICES
from firereport.data.settings import Settings
from firereport.data.settings_file import revised
from firereport.data.simulation import simulate
from firereport.errors import FireReportError
from firereport.learn.folds import Fold

WHOLE = simulate()
LATE = WHOLE.table["date"] >= "2001-09-01"


def part(rows, study=WHOLE, **columns):
    return replace(study, table=study.table.assign(**columns)[rows].reset_index(drop=True))


STUDY, NEW = part(~LATE), part(LATE)


def flagged(forecast, flag):
    return forecast.table["flags"].str.split().map(lambda flags: flag in flags)


def notes(forecast):
    return {note.code: note.message for note in forecast.notes}


def test_a_split_file_and_a_whole_one_agree():
    whole = predict_days(STUDY, WHOLE)
    split = predict_days(STUDY, NEW)
    pd.testing.assert_frame_equal(split.table, whole.table[LATE].reset_index(drop=True))
    assert not flagged(split, "start-up").any()
    assert list(flagged(whole, "in-training")) == list(~LATE)


def test_it_is_the_headline_model_on_the_unbroken_history_and_codes():
    protocol = Protocol.of(WHOLE)
    late = LATE[protocol.days.index].to_numpy()
    protocol = protocol.with_folds([Fold(1, np.flatnonzero(~late), np.flatnonzero(late))])
    found = predict_days(STUDY, NEW).table
    held_out = {"probability": protocol.headline()["headline"], "normal": protocol.climatology}
    for column, expected in held_out.items():
        np.testing.assert_allclose(found[column], expected.sort_index()[LATE], atol=1e-4)
    np.testing.assert_allclose(found["fwi"], recomputed(WHOLE)["fwi"][LATE])
    assert list(found["danger"]) == list(recomputed(WHOLE)["danger"][LATE])


def test_a_files_own_indices_and_labels_are_ignored():
    loaded = part(LATE, fire=1.0, **dict.fromkeys(INDICES, 99.0))
    pd.testing.assert_frame_equal(predict_days(STUDY, loaded).table, predict_days(STUDY, NEW).table)


def test_later_days_change_no_earlier_prediction():
    early = NEW.table["date"] < "2001-09-10"
    expected = predict_days(STUDY, NEW).table[early].reset_index(drop=True)
    pd.testing.assert_frame_equal(predict_days(STUDY, part(early, NEW)).table, expected)


def test_a_revised_reading_counts_and_an_absent_one_comes_from_the_study():
    last = WHOLE.table["date"] == "2001-08-31"
    same, absent, wet = (
        predict_days(STUDY, part(last, rain=rain)).table
        for rain in (WHOLE.table["rain"], np.nan, 80.0)
    )
    pd.testing.assert_frame_equal(absent, same)
    assert (wet["fwi"] < same["fwi"]).all()


@pytest.mark.parametrize("days_later", [1, 20, 300])
def test_days_that_do_not_adjoin_the_study_start_up(days_later):
    moved = part(LATE, date=WHOLE.table["date"] + pd.Timedelta(days=days_later))
    assert list(flagged(predict_days(STUDY, moved), "start-up")) == 2 * ([True] * 10 + [False] * 20)


def test_a_missing_reading_empties_that_day_alone():
    gap = WHOLE.table["date"] == "2001-09-05"
    found = predict_days(STUDY, part(LATE, humidity=WHOLE.table["humidity"].mask(gap)))
    for column in ("probability", "danger"):
        assert list(found.table[column].isna()) == list(gap[LATE])
    assert list(flagged(found, "missing-weather")) == list(gap[LATE])
    assert list(found.table["date"][flagged(found, "after-gap")].dt.day) == [6, 6]
    assert "on interpolated readings" in notes(found)["after-gap"]


@pytest.mark.parametrize(("bridge", "flag"), [(4, "start-up"), (5, "after-gap")])
def test_a_gap_is_short_if_the_codes_bridge_it(bridge, flag):
    study = replace(STUDY, settings=revised(STUDY.settings, {"indices": {"bridge_days": bridge}}))
    found = predict_days(
        study, part(LATE & ~WHOLE.table["date"].between("2001-09-05", "2001-09-09"))
    )
    after = found.table[found.table["date"] == "2001-09-10"]
    assert set(after["flags"].str.split().str[0]) == {flag}
    assert list(after["fwi"].notna()) == 2 * [flag == "after-gap"]


def test_an_unknown_region_has_a_probability_but_needs_a_latitude_for_its_class():
    first = STUDY.regions[0]
    new = part(LATE, region=WHOLE.table["region"].replace({first: "Elsewhere"}))
    unknown = new.table["region"] == "Elsewhere"
    found = predict_days(STUDY, new)
    assert list(flagged(found, "new-region")) == list(found.table["danger"].isna()) == list(unknown)
    assert found.table["probability"].notna().all()
    assert list(found.table["normal"].isna()) == list(flagged(found, "estimated")) == list(unknown)
    assert "level of fire is unknown" in notes(found)["new-region"]
    assert "--latitude" in notes(found)["no-danger-class"]
    placed = replace(new, settings=Settings(regions={"Elsewhere": {"latitude": 40}}))
    assert predict_days(STUDY, placed).table["danger"].notna().all()


def test_a_heat_beyond_the_training_days_is_flagged_and_named():
    hot = WHOLE.table["date"] == "2001-09-30"
    found = predict_days(STUDY, part(LATE, temperature=WHOLE.table["temperature"].mask(hot, 55)))
    assert flagged(found, "outside-range")[hot[LATE].to_numpy()].all()
    assert found.table["outside"].iloc[-1].startswith("temperature")
    assert not flagged(predict_days(STUDY, STUDY), "outside-range").any()


def test_a_study_without_humidity_gives_classes_only_if_the_file_has_it():
    dry = part(~LATE, humidity=np.nan)
    without, with_it = (predict_days(dry, new) for new in (part(LATE, humidity=np.nan), NEW))
    assert without.table["danger"].isna().all()
    assert "no humidity" in notes(without)["no-danger-class"]
    assert without.table["probability"].tolist() == with_it.table["probability"].tolist()
    assert with_it.table["danger"].notna().any()
    assert flagged(with_it, "start-up").sum() == 20


def test_weekly_records_use_the_days_weather_alone():
    weekly = part(slice(None, None, 7), simulate(seasons=3))
    columns = predict_days(weekly, NEW).models.outcomes["fire"].columns
    assert columns == ["temperature", "humidity", "wind", "drying", "log_rain", "rained"]


def test_a_file_without_a_reading_that_the_model_needs_is_refused():
    with pytest.raises(FireReportError, match="lack wind"):
        predict_days(STUDY, part(LATE, wind=np.nan))


@pytest.mark.parametrize("fire", [np.nan, 0.0])
def test_a_study_without_both_labels_is_refused(fire):
    with pytest.raises(FireReportError, match=r"cannot give a model.*firereport fwi"):
        predict_days(part(~LATE, fire=fire), NEW)


def test_the_audits_doubt_about_the_label_is_repeated_only_when_found():
    cut = part(~LATE, fire=(WHOLE.table["temperature"] > 30) * 1.0)
    assert "temperature" in notes(predict_days(cut, NEW))["label-threshold"]
    assert "label-threshold" not in notes(predict_days(STUDY, NEW))


def test_each_region_gets_its_own_rate():
    study = simulate(regions=3, seasons=2)
    rare = study.table["region"] == study.regions[0]
    study = part(
        slice(None), study, fire=study.table["fire"].mask(rare & (study.table.index % 8 > 0), 0)
    )
    found = predict_days(study, study).table.groupby("region")[["probability", "normal"]].mean()
    rates = study.table.groupby("region")["fire"].mean()
    assert rates.min() < rates.max() / 5
    assert found.sub(rates, axis=0).abs().max(axis=None) < 0.015


def test_a_record_of_sizes_gives_large_fires_and_counts():
    rng, fire = np.random.default_rng(0), WHOLE.table["fire"]
    sizes = {
        "fires": fire * rng.integers(1, 4, 244),
        "largest_fire": fire * rng.uniform(0, 20, 244),
    }
    sizes["burned_area"] = sizes["largest_fire"]
    study = replace(part(slice(None), **sizes), settings=Settings(fires={"large_fire_ha": 10}))
    found = predict_days(study, study).table
    assert (found["large_fire_probability"] <= found["probability"]).all()
    assert found["large_fire_probability"].mean() == pytest.approx(
        study.large_fire.mean(), abs=0.02
    )
    assert found["expected_fires"].mean() == pytest.approx(sizes["fires"].mean(), abs=0.03)
    assert (found["expected_fires"] >= found["probability"]).all()
    assert "expected_fires" not in predict_days(STUDY, NEW).table


def test_one_regions_days_alone_are_predicted_from_an_estimate_of_the_areas_weather():
    whole = simulate(regions=4)
    late, first = whole.table["date"] >= "2001-09-01", whole.table["region"] == whole.regions[0]
    study = part(~late, whole)
    together = predict_days(study, part(late, whole))
    alone = predict_days(study, part(late & first, whole), together.models)
    assert flagged(alone, "estimated").all()
    assert not flagged(together, "estimated").any()
    assert (alone.table["probability"] - together.table["probability"][:30]).abs().mean() < 0.05
