import numpy as np
import pandas as pd
import pytest
from planted import next_ffmc

from firereport.data.schema import INDICES
from firereport.fwi.behaviour import buildup_index, daily_severity_rating
from firereport.fwi.codes import MOISTURE_CODES
from firereport.fwi.danger import danger_class
from firereport.fwi.day_length import day_lengths, latitude_band
from firereport.fwi.frame import fire_weather


def one_day(code, yesterday, **inputs):
    arrays = {name: np.array([float(value)]) for name, value in inputs.items()}
    return MOISTURE_CODES[code].after(np.array([float(yesterday)]), arrays)[0]


def test_all_294_values_of_the_published_test_table(mirror):
    table = pd.read_csv(mirror / "fwi_reference_49_days.csv")
    weather = table.rename(
        columns={"temp": "temperature", "rh": "humidity", "ws": "wind", "pr": "rain"}
    ).drop(columns=list(INDICES))
    weather["date"] = pd.to_datetime({"year": 1985, "month": table["mth"], "day": table["day"]})
    computed = fire_weather(weather, latitude=44)[list(INDICES)]
    assert computed.size == 294
    pd.testing.assert_frame_equal(computed.round(1), table[list(INDICES)])


@pytest.mark.parametrize(
    ("humidity", "change"), [(42, 1), (65, 0), (90, -1)], ids=["drying", "between", "wetting"]
)
def test_ffmc_on_each_side_of_the_equilibria(humidity, change):
    ffmc = one_day("ffmc", 85, temperature=20, humidity=humidity, wind=10, rain=0)
    assert ffmc == pytest.approx(next_ffmc(85, 20, humidity, 10, 0, 147.2))
    assert np.sign(round(ffmc - 85)) == change


def test_ffmc_reference_values_to_three_decimals():
    drying = one_day("ffmc", 85, temperature=17, humidity=42, wind=25, rain=0)
    between = one_day("ffmc", 85, temperature=20, humidity=65, wind=10, rain=0)
    assert (drying, between) == pytest.approx((87.693, 85.048), abs=5e-4)


def test_bui_of_two_zero_codes():
    assert buildup_index(np.zeros(1), np.zeros(1)) == 0


def test_frost_dries_nothing():
    assert one_day("dmc", 20, temperature=-5, humidity=30, rain=0, dmc_day_length=9) == 20
    assert one_day("dc", 20, temperature=-9, rain=0, dc_day_length=-1.6) == 20
    assert one_day("dc", 20, temperature=-9, rain=0, dc_day_length=6.4) == pytest.approx(
        20 + 6.4 / 2
    )


# The tables and bands are xclim's.
@pytest.mark.parametrize(
    ("latitude", "dmc", "dc"),
    [
        (-90, 6.5, -1.6),
        (-30, 7.9, -1.6),
        (-15, 9, 1.39),
        (14.9, 9, 1.39),
        (15, 10.1, 6.4),
        (30, 12.4, 6.4),
        (90, 12.4, 6.4),
    ],
)
def test_july_day_lengths_at_the_limits_of_the_bands(latitude, dmc, dc):
    assert list(day_lengths(latitude_band(latitude), np.array(7)).values()) == [dmc, dc]


def test_each_danger_class_starts_at_its_limit():
    limits = np.array([11.2, 21.3, 38, 50, 70])
    names = ["low", "moderate", "high", "very high", "extreme", "very extreme"]
    assert list(danger_class(limits)) == names[1:]
    assert list(danger_class(limits - 0.01)) == names[:-1]


def test_severity_rating_is_van_wagners_power_of_the_fwi():
    # 0.0272 FWI^1.77, where 10^1.77 is 58.884.
    found = daily_severity_rating(np.array([0.0, 1.0, 10.0]))
    assert found == pytest.approx([0, 0.0272, 0.0272 * 58.884], rel=1e-4)
