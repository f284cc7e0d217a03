"""Numbers, units, labels and further columns."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from firereport.errors import FireReportError


def column(header, *cells):
    rows = (f"2020-06-{day:02};{cell}\n" for day, cell in enumerate(cells, 1))
    return f"date;{header}\n" + "".join(rows)


@pytest.mark.parametrize(
    ("header", "cell", "name", "value"),
    [
        ("wind (knots)", "10", "wind", 18.52),
        ("wind_mph", "10", "wind", 16.09344),
        ("Wind speed [m s-1]", "10", "wind", 36),
        ("wind_km_h", "10", "wind", 10),
        ("rain (inches)", "0.10", "rain", 2.54),
        ("rain (0.1 mm)", "12", "rain", 1.2),
        ("Temp (tenths of a degree C)", "228", "temperature", 22.8),
        ("temp (C)", "48", "temperature", 48),
        ("rain (kg m-2 s-1)", "0.0001", "rain", 8.64),
        ("rain_cm", "1.2", "rain", 12),
        ("TempF", "77", "temperature", 25),
        ("Temperature (℉)", "77", "temperature", 25),
        ("t2m (K)", "298.15", "temperature", 25),
        ("Temperature (noon)", "−3", "temperature", -3),
        ("Relative humidity (RH)", "45 %", "humidity", 45),
        ("rain", "1.5e1", "rain", 15),
        ("rain", "T", "rain", 0),
        ("rain;id", "1;72,286,903", "id", 72286903),
        ("dc", "1,024.5", "dc", 1024.5),
        ("dc", "1.024,5", "dc", 1024.5),
    ],
)
def test_value_in_standard_units(read, header, cell, name, value):
    assert read(column(header, cell)).table[name].tolist() == [value]


def test_units_setting_serves_only_headers_without_one(read, said):
    study = read(column("temp;wind (km/h)", "77;10"), units={"temperature": "F", "wind": "mph"})
    assert study.table.loc[0, ["temperature", "wind"]].tolist() == [25, 10]
    assert "°F to °C" in said(study, "unit-converted")


def test_row_of_units_converts(read):
    assert read("date,temp,rain\n,°F,in\n2020-06-01,77,1").table["rain"][0] == 25.4


def test_wind_height_from_header_or_settings(read):
    # By FAO-56, wind at 2 m is 0.748 of that at 10 m, and 10 / 0.748 is 13.37.
    assert read(column("wind at 2 m", "10")).table["wind"][0] == pytest.approx(13.37, abs=0.005)
    low = read(column("wind", "10"), units={"wind_height_m": 2})
    assert low.table["wind"][0] == pytest.approx(13.37, abs=0.005)


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("temp", ["55", "88"], 'line 3, column "temp": "88" .* units.temperature = "F"'),
        ("temp", ["298.2", "301"], 'units.temperature = "K"'),
        ("temp (C)", ["88"], "°F.* unit in the header"),
        ("rh", ["0.4", "0.62"], 'units.humidity = "fraction"'),
        ("rh", ["40", "140"], 'line 3, column "rh": "140" is not a plausible humidity'),
        ("rain", ["-1"], "not a plausible rain"),
        ("wind", ["400"], "not a plausible wind"),
        ("ffmc", ["120"], "not a plausible ffmc"),
        ("temp", ["228", "256"], 'units.temperature = "0.1 C".* also allow K'),
        ("temp", ["48", "55"], "high for °C.* units.temperature"),
        ("rain (0.2 mm)", ["12"], "not a known unit"),
        ("wind (Beaufort)", ["4"], "not a known unit"),
        ("rain", ["inf"], "not a number"),
        ("rain", ["1_0"], "not a number"),
        ("rain", ["1,5", "about 3"], 'line 3, .*"about 3" is not a number'),
        ("dc", ["1,024"], "decimal"),
        ("dc", ["1.024", "7,5"], "decimal"),
        ("fire", ["2"], "not a known fire label"),
        ("fire", ["fire", "None"], "labels.no_fire"),
    ],
)
def test_doubtful_value_is_refused(read, header, cells, cause):
    with pytest.raises(FireReportError, match=cause):
        read(column(header, *cells))


@pytest.mark.parametrize(("decimal", "value"), [(".", 1024), (",", 1.024)])
def test_decimal_setting_settles_a_comma(read, decimal, value):
    assert read(column("dc", "1,024"), decimal=decimal).table["dc"][0] == value


def test_humidity_just_over_100_is_capped_and_logged(read, said):
    study = read(column("rh", "40", "100.4"))
    assert study.table["humidity"].tolist() == [40, 100]
    assert "line 3" in said(study, "humidity-capped")


def test_dew_point_gives_humidity_capped_at_100(read, said):
    study = read(column("temp;dew point", "20;10", "20;20.1"))
    # Vapour saturates at 12.28 hPa at 10 °C, and 23.39 at 20 °C.
    assert_allclose(study.table["humidity"], [100 * 12.28 / 23.39, 100], atol=0.1)
    assert said(study, "humidity-capped")


def test_empty_cell_stays_empty_and_is_reported(read, said):
    study = read(column("rh", "40", "", "35"))
    assert_array_equal(study.table["humidity"], [40, np.nan, 35])
    assert "humidity in 1 row" in said(study, "missing-values")
    assert "2020-06-02" in said(study, "missing-values")


def test_negative_zero_rain_is_zero(read):
    assert str(read(column("rain", "-0.0")).table["rain"][0]) == "0.0"


@pytest.mark.parametrize("mark", ["-999", "-9999.0", "999.9", "NA", "NaN", "#DIV/0!", "M", "77.0"])
def test_stand_in_for_no_value_is_never_a_number(read, said, mark):
    study = read(column("rain (in)", mark, "1"), missing_values=["M", 77])
    assert_array_equal(study.table["rain"], [np.nan, 25.4])
    assert mark in said(study, "missing-marker")


def test_drought_code_of_999_is_a_number(read):
    assert read(column("dc", "999.9")).table["dc"][0] == 999.9


def test_labels_in_any_case_and_a_missing_one_is_unknown(read, said):
    cells = ["FIRE", "Not  Fire", "no_fire", "Yes", "false", "1.0", "0", "", "n/a", "-999"]
    study = read(column("Classes", *cells))
    assert_array_equal(study.table["fire"], [1, 0, 0, 1, 0, 1, 0, np.nan, np.nan, np.nan])
    assert "3 rows" in said(study, "unknown-labels")


def test_own_labels_override_the_usual(read):
    study = read(column("fire", "2", "1", "None"), labels={"fire": ["2"], "no_fire": ["1", "none"]})
    assert study.table["fire"].tolist() == [1, 0, 0]


def test_named_column_beats_the_usual_name(read, refusal):
    text = column("temperature;Tx (F)", "20;86")
    table = read(text, columns={"temperature": "tx"}).table
    assert table.loc[0, ["temperature", "temperature (unused)"]].tolist() == [30, 20]
    assert 'columns.wind is "gale"' in refusal(text, columns={"wind": "gale"})


def test_further_columns_are_kept_and_noted_unless_predictors(read, said):
    text = column("rain;soil;crew;lightning;burnt", "0;0,25;007;yes;12", "1;-999;012;no;0")
    study = read(text, extra_predictors=["soil", "lightning"])
    assert study.table.iloc[0, -4:].tolist() == [0.25, "007", 1, 12]
    assert np.isnan(study.table["soil"][1])
    assert '"crew" and "burnt"' in said(study, "unused-columns")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("soil", 'line 3, column "soil"'),
        ("slope", '"soil"'),
        ("rain", "further"),
        ("void", "values"),
    ],
)
def test_unusable_extra_predictor_is_refused(refusal, name, cause):
    assert cause in refusal(column("rain;soil;void", "0;1;", "0;wet;"), extra_predictors=[name])


def test_decimal_comma_setting_leaves_a_file_of_points_alone(read):
    assert read(column("rain", "1.125", "0.5"), decimal=",").table["rain"].tolist() == [1.125, 0.5]


def test_empty_name_declines_a_column_with_a_usual_name(read):
    table = read(column("rain;class", "0;very high"), columns={"fire": ""}).table
    assert table["class"].tolist() == ["very high"]
    assert table["fire"].isna().all()


def test_a_winter_without_readings_is_not_missing_days(read, said):
    days = [*pd.date_range("2020-04-01", "2020-11-15"), *pd.date_range("2021-02-01", "2021-02-10")]
    text = "date,rain\n" + "".join(f"{day.date()},0\n" for day in days)
    assert not said(read(text, regions={"Hill": {"latitude": 45}}), "missing-days")
    southern = read(text, regions={"Hill": {"latitude": -45}})
    assert "2020-11-16 to 2021-01-31" in said(southern, "missing-days")
