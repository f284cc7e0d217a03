"""The published data set, copies of it as people re-saved it, and real exports."""

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from firereport.cli import app
from firereport.data.loading import read_files
from firereport.data.schema import COLUMNS
from firereport.data.settings import Settings
from firereport.errors import FireReportError


@pytest.fixture
def public(mirror):
    return lambda name, **settings: read_files([mirror / name], settings=Settings(**settings))


def test_published_file_has_two_titled_regions_and_one_repair(algeria):
    table = algeria.table
    assert tuple(table.columns) == COLUMNS
    assert table.groupby("region")["fire"].agg(["size", "sum"]).to_dict("index") == {
        "Bejaia": {"size": 122, "sum": 59},
        "Sidi-Bel Abbes": {"size": 122, "sum": 79},
    }
    assert [(note.code, note.line) for note in algeria.notes] == [("cell-split", 171)]
    day = table.set_index(["region", "date"]).loc["Sidi-Bel Abbes", "2012-07-14"]
    assert day[["dc", "isi", "bui", "fwi", "fire"]].tolist() == [14.6, 9, 12.5, 10.4, 1]
    # The means of the file's own column, by NumPy.
    assert table.groupby("region")["dc"].mean().round(3).tolist() == [53.161, 45.416]


@pytest.mark.parametrize(
    "copy", ["spreadsheet-padded", "empty-cell-before-label", "region-column", "labels-0-1"]
)
def test_resaved_copy_gives_the_same_table(public, algeria, copy):
    pd.testing.assert_frame_equal(public(f"saved-copies/{copy}.csv").table, algeria.table)


def test_copy_with_region_codes_and_a_dropped_row(public, said):
    study = public("saved-copies/row-dropped-region-codes.csv")
    assert (len(study.table), study.regions) == (243, ["0", "1"])
    assert "2012-07-14" in said(study, "missing-days")


def test_copy_with_one_region(public):
    study = public("saved-copies/one-region.csv")
    assert (len(study.table), study.regions) == (122, ["Bejaia"])


@pytest.mark.parametrize(
    ("copy", "cause"),
    [
        ("no-year", "the dates have no year"),
        ("semicolons-no-region", "line 2 and .* line 124 .* nothing in these rows names a region"),
        ("rescaled-no-dates", "there are no dates"),
    ],
)
def test_copy_that_lost_something_is_refused(public, copy, cause):
    with pytest.raises(FireReportError, match=cause):
        public(f"saved-copies/{copy}.csv")


def test_california_as_it_comes(public, said):
    with pytest.raises(FireReportError, match=r"MAX_TEMP.*°F"):
        public("california_1984_2025.csv")
    with pytest.raises(FireReportError, match=r"WIND_SPEED.*temperature is in °F.*the rain too"):
        public("california_1984_2025.csv", units={"temperature": "F"})
    with pytest.raises(FireReportError, match=r"PRECIPITATION.*inches"):
        public("california_1984_2025.csv", columns={"temperature": ""}, units={"wind": "mph"})
    study = public(
        "california_1984_2025.csv", units={"temperature": "F", "wind": "mph", "rain": "in"}
    )
    assert len(study.table) == 14988
    assert "2024 and 2025" in said(study, "no-fires")


def test_california_with_its_settings(public, said):
    study = public(
        "california_1984_2025.csv",
        columns={"temperature": "MAX_TEMP"},
        units={"temperature": "F", "wind": "mph", "rain": "inches"},
        date_order="month-first",
        end_date="2023-12-31",
    )
    table = study.table
    assert (len(table), table["wind"].isna().sum()) == (14610, 3)
    assert table["date"][0] == pd.Timestamp("1984-01-01")
    # The first row has 79 °F and 4.7 mph.
    first = table.loc[0, ["temperature", "wind"]].tolist()
    assert first == pytest.approx([(79 - 32) / 1.8, 4.7 * 1.609344])
    assert "humidity" in said(study, "absent-columns")
    assert not said(study, "no-fires")


def test_open_meteo_in_gmt_takes_noon_in_the_regions_zone(public, mirror, said):
    name = "exports/openmeteo_hourly_abuja.csv"
    study = public(name, regions={"Abuja": {"timezone": "Africa/Lagos"}})
    noon = pd.read_csv(mirror / name, skiprows=3).iloc[11::24]
    assert study.latitudes == {"Abuja": 9.033392}
    assert study.table["temperature"].tolist() == noon["temperature_2m (°C)"].tolist()
    # FAO-56's equation 47 brings 100 m to 2 m by 0.552, and 10 m to 2 m by 0.748.
    np.testing.assert_allclose(study.table["wind"], noon.iloc[:, 4] * 0.552 / 0.748, rtol=1e-3)
    assert study.table["rain"].isna().tolist() == [True] + [False] * 14
    assert "100 m to 10 m" in said(study, "wind-height")


def test_open_meteo_without_its_header_block(public, mirror, said):
    name = "exports/openmeteo_hourly_kathmandu_user_edited.csv"
    with pytest.raises(FireReportError, match="timezone"):
        public(name)
    study, hours = public(name, timezone="Asia/Kathmandu"), pd.read_csv(mirror / name)
    assert study.table["wind"].tolist() == hours["wind_speed_10m (km/h)"][12::24].tolist()
    totals = hours["precipitation (mm)"].to_numpy()[13:-11].reshape(-1, 24).sum(axis=1)
    assert totals.any()
    np.testing.assert_allclose(study.table["rain"], [np.nan, *totals], atol=1e-9)
    assert not said(study, "wind-height")


def test_power_edited_in_a_spreadsheet(public, said):
    study = public("exports/nasapower_daily_cuenca_user_edited.csv")
    assert study.table["wind"][0] == pytest.approx(0.76 * 3.6 * 1.337, rel=1e-3)
    assert study.table.iloc[-1][["temperature", "humidity", "wind", "rain"]].isna().all()
    assert list(study.latitudes.values()) == [-2.9196]
    assert "not the noon values" in said(study, "daily-means")


def test_power_with_one_day_no_rain_and_wind_at_ten_metres(public):
    (day,) = public("exports/nasapower_raw_daily_ag_point.csv").table.to_dict("records")
    assert (day["date"], day["wind"]) == (pd.Timestamp("1983-01-01"), 6.948)  # 1.93 m/s
    assert np.isnan(day["rain"])


@pytest.mark.parametrize("units", [{}, {"temperature": "F", "wind": "knots", "rain": "in"}])
def test_gsod_is_converted_once(public, said, units):
    study = public("exports/gsod_72286903171_2020.csv", units=units)
    first = study.table.loc[0, ["temperature", "humidity", "wind"]].tolist()
    # 53.4 °F with a dew point of 32.4 °F, at which vapour saturates at 13.93 and 6.21 hPa; 4 knots.
    assert first == pytest.approx([(53.4 - 32) / 1.8, 100 * 6.21 / 13.93, 4 * 1.852], rel=0.003)
    assert study.table["rain"].max() == pytest.approx(1.54 * 25.4)
    assert said(study, "daily-means")


@pytest.mark.parametrize(
    ("name", "fires", "first"), [("modis", 108, "2012-01-05"), ("viirs-snpp", 292, "2012-01-20")]
)
def test_firms_file_as_one_region(public, mirror, name, fires, first):
    table = public(f"exports/{name}_2012_Morocco.csv").table
    rows = pd.read_csv(mirror / f"exports/{name}_2012_Morocco.csv")
    assert table["fire"].sum() == rows.query("type == 0")["acq_date"].nunique() == fires
    assert table["date"].min() == pd.Timestamp(first)


def test_check_asks_for_every_unit_at_once_and_still_points_out_the_rest(mirror):
    result = CliRunner().invoke(app, ["check", str(mirror / "california_1984_2025.csv")])
    assert "14,988 rows" in result.stdout
    assert "2024 and 2025" in result.stdout
    assert all(f"units.{name}" in str(result.exception) for name in ("temperature", "wind", "rain"))
