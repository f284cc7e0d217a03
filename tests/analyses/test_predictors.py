import numpy as np
import pandas as pd
import pytest
from harness import changed
from hypothesis import given
from hypothesis import strategies as st

from firereport.analyses.history import drying_power
from firereport.analyses.indices import recomputed
from firereport.analyses.predictors import derive, predictors
from firereport.data.schema import COLUMNS, WEATHER
from firereport.data.settings import Settings
from firereport.data.simulation import simulate
from firereport.data.study import Study


def weather(days=40, region="A", start="2020-06-01", seed=0):
    rng = np.random.default_rng(seed)
    readings = {
        "region": region,
        "date": pd.date_range(start, periods=days),
        "temperature": rng.uniform(20, 35, days),
        "humidity": rng.uniform(20, 90, days),
        "wind": rng.uniform(5, 25, days),
        "rain": rng.choice([0, 0, 0.4, 6], days),
    }
    return pd.DataFrame(readings).reindex(columns=COLUMNS)


def history(table):
    return derive(Study(Settings(), table), WEATHER, None, [])["history"]


def made_from(table):
    return predictors(Study(Settings(), table), None)


def test_vapour_pressure_deficit_of_a_textbook_day():
    day = pd.DataFrame({"temperature": [25.0], "humidity": [50.0]})
    # Saturation at 25 °C is 3.168 kPa by Tetens's formula, and the air holds half of that.
    assert drying_power(day, WEATHER)[0] == pytest.approx(3.168 / 2, abs=1e-3)


def test_features_by_hand_across_an_absent_day():
    table = weather(6).assign(rain=[3, 0, 0, 1, 0, 0]).drop(index=2)
    features = history(table)
    assert np.expm1(features["dry_days"]).tolist() == pytest.approx([0, 1, 0, 1, 2])
    assert np.expm1(features["unsoaked_days"]).tolist() == pytest.approx([0, 1, 2, 3, 4])
    assert features["wind_before"].tolist() == table["wind"][[0, 0, 3, 3, 4]].tolist()
    expected = np.average(np.log1p([3, 0, 1]), weights=[1 / 8, 1 / 4, 1])
    assert features.loc[4, "rain_1d"] == pytest.approx(expected)


@given(st.integers(1, 39))
def test_later_days_change_nothing(days):
    pd.testing.assert_frame_equal(history(weather()[:days]), history(weather())[:days])


def test_other_regions_earlier_seasons_and_row_order_change_nothing():
    parts = [weather(), weather(region="B", seed=1), weather(start="2019-06-01", seed=2)]
    mixed = pd.concat(parts, ignore_index=True).sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(history(mixed).loc[range(40)], history(weather()))


def test_history_starts_afresh_after_a_winter_break_as_the_codes_do():
    autumn, spring = weather(108, start="2019-08-15"), weather(start="2020-03-01", seed=1)
    table = pd.concat([autumn, spring], ignore_index=True).assign(rain=0.0)
    study = Study(Settings(regions={"A": {"latitude": 45}}), table)
    dry_days = np.expm1(derive(study, WEATHER, None, [])["history"]["dry_days"])
    assert dry_days[107:110].tolist() == pytest.approx([108, 1, 2])


def test_a_missing_reading_costs_only_its_own_day():
    table = weather()
    table.loc[0, "rain"] = table.loc[9, "humidity"] = np.nan
    assert set(range(40)) - set(made_from(table).required.dropna().index) == {0, 9}


def test_absent_constant_and_unlisted_columns_are_not_predictors():
    found = made_from(weather().assign(humidity=np.nan, wind=3.0, burnt=range(40)))
    assert found.weather == ["temperature", "rain"]
    assert not {"burnt", "wind", "humidity"} & set(found.values)


def test_outcomes_and_supplied_indices_change_no_predictor():
    study = simulate(regions=3)
    other = changed(study, fire=0.0, fires=3.0, burned_area=1.0, largest_fire=1.0, fwi=range(366))
    pd.testing.assert_frame_equal(*(predictors(s, recomputed(s)).values for s in (study, other)))


def test_weekly_rows_have_no_history():
    assert list(made_from(weather(140)[::7]).groups) == ["weather"]


def test_the_areas_weather_is_the_mean_of_its_regions_when_most_report():
    table = pd.concat([weather(3, name, seed=k) for k, name in enumerate("ABCDE")])
    table = table.reset_index(drop=True).assign(wind=np.repeat([1.0, 2, 3, 6, 99], 3))
    table.loc[[1, 2, 5], "wind"] = np.nan
    area = derive(Study(Settings(), table), WEATHER, None, list("ABCD"))["area"]["area_wind"]
    np.testing.assert_allclose(area[:3], [3, 11 / 3, np.nan])
    assert area[12:].isna().all()  # a region outside the area may lie anywhere
