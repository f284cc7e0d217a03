import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

BLOCK = "latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation\n"


def hours(start="2021-07-01", periods=72, freq="h", *, rain="0.5", zone=None, suffix=""):
    """Each row's temperature is the hour on its clock."""
    times = pd.date_range(start, periods=periods, freq=freq, tz=zone)
    rows = (f"{time:%Y-%m-%dT%H:%M}{suffix},{time.hour},{rain}\n" for time in times)
    return "time,temperature_2m (°C),precipitation (mm)\n" + "".join(rows)


def export(offset, zone, *, longitude=2):
    return f"{BLOCK}41,{longitude},10,{offset},{zone},X\n\n{hours()}"


@pytest.mark.parametrize(
    ("text", "timezone", "hour"),
    [
        (export(0, "GMT"), "Africa/Lagos", 11),
        (export(0, "GMT"), "Europe/Madrid", 11),
        (export(0, "GMT"), "Europe/Dublin", 12),
        (export(0, "GMT"), "Asia/Kathmandu", 6),
        (export(0, "GMT", longitude=-118), None, 20),
        (export(7200, "Europe/Madrid"), None, 13),
        (export(3600, "Europe/Madrid"), None, 12),
        (export(0, "GMT").upper(), "Africa/Lagos", 11),
        (hours(), "Europe/Madrid", 13),
        (hours(), "Australia/Sydney", 12),
        (hours(suffix="Z"), "Australia/Sydney", 2),
        (hours(suffix="+03:00"), None, 12),
        (hours(freq="3h"), "UTC", 12),
    ],
    ids=lambda value: "" if "\n" in str(value) else str(value),
)
def test_noon_is_local_standard_time(read, text, timezone, hour):
    assert set(read(text, timezone=timezone).table["temperature"]) == {hour}


@pytest.mark.parametrize(("start", "noons"), [("03-27", [12, 13, 13]), ("10-30", [13, 12, 12])])
def test_wall_clock_through_a_change_keeps_24_hours_of_rain(read, start, noons):
    table = read(hours(f"2021-{start}", 70, zone="Europe/Madrid"), timezone="Europe/Madrid").table
    assert table["temperature"].tolist() == noons
    assert_array_equal(table["rain"], [np.nan, 12, 12])


def test_clock_that_ignores_summer_time_is_standard(read):
    assert set(read(hours("2021-03-27"), timezone="Europe/Madrid").table["temperature"]) == {12}


def test_rain_at_noon_belongs_to_that_day_and_after_it_to_the_next(read):
    text = hours(rain="0").replace("02T12:00,12,0", "02T12:00,12,3")
    table = read(text.replace("02T13:00,13,0", "02T13:00,13,7"), timezone="UTC").table
    assert_array_equal(table["rain"], [np.nan, 3, 7])


def test_empty_hourly_rain_is_missing_not_zero(read):
    assert read(hours(rain=""), timezone="UTC").table["rain"].isna().all()


@pytest.mark.parametrize("row", ["", "2021-07-02T03:00,3,\n"])
def test_one_lost_hour_makes_the_days_rain_unknown(read, row):
    table = read(hours().replace("2021-07-02T03:00,3,0.5\n", row), timezone="UTC").table
    assert_array_equal(table["rain"], [np.nan, np.nan, 12])


def test_overlapping_hourly_files_join_before_rain_is_summed(read):
    files = {"a.csv": hours(periods=30), "b.csv": hours("2021-07-02", 48)}
    assert_array_equal(read(files, timezone="UTC", region="A").table["rain"], [np.nan, 12, 12])


def test_day_without_a_noon_reading_is_counted(read, said):
    study = read(hours(periods=54), timezone="UTC")
    assert len(study.table) == 2
    assert "1 day with no reading near noon" in said(study, "hourly-to-noon")


def test_hourly_data_without_noon_or_zone_are_refused(refusal):
    assert "timezone" in refusal(hours())
    assert "no reading near local noon" in refusal(hours(periods=5), timezone="UTC")


def test_date_and_hour_columns_with_a_fire_at_night(read):
    rows = "".join(f"2021-07-01,{hour},{hour},{int(hour == 22)}\n" for hour in range(24))
    table = read("date,hour,temp,fire\n" + rows, timezone="UTC").table
    assert table[["temperature", "fire"]].to_numpy().tolist() == [[12, 1]]


def test_open_meteo_with_hourly_and_daily_blocks(read, said):
    study = read(export(0, "GMT") + "\ntime,sunrise (iso8601)\n2021-07-01,2021-07-01T04:20\n")
    assert study.table["temperature"].tolist() == [12] * 3
    assert said(study, "block-skipped")


def test_open_meteo_daily_for_two_locations(read, said):
    study = read(
        f"location_id,{BLOCK}0,41,2,9,0,GMT,GMT\n1,43,3,9,0,GMT,GMT\n\n"
        "location_id,time,temperature_2m_max (°F),wind_speed_10m_max (mp/h),rain_sum (inch)\n"
        "0,2021-07-01,86,10,0\n1,2021-07-01,77,10,1\n"
    )
    assert study.latitudes == {"hill 0": 41, "hill 1": 43}
    assert study.table.loc[1, ["temperature", "wind", "rain"]].tolist() == [25, 16.09344, 25.4]
    assert said(study, "daily-means")


@pytest.mark.parametrize("header", ["YEAR,MO,DY,T2M,WS2M,WS10M", "year,mo,dy,rh2m,ws2m,ws10m"])
def test_power_without_its_header_block_is_still_in_metres_per_second(read, header):
    table = read(f"{header}\n2021,7,1,20,1,2\n").table
    assert table["wind"].tolist() == [7.2]


@pytest.mark.parametrize(("unit", "rain"), [("mm/hour", 48), ("mm/day", 2)])
def test_power_hourly(read, said, unit, rain):
    study = read(
        "-BEGIN HEADER-\nNASA/POWER Hourly Data\nDates: 07/01/2021 through 07/02/2021 in LST\n"
        f"PRECTOTCORR  Precipitation ({unit})\n-END HEADER-\nYEAR,MO,DY,HR,T2M,PRECTOTCORR\n"
        + "".join(f"2021,7,{1 + n // 24},{n % 24},{n % 24},2\n" for n in range(48))
    )
    assert study.table.loc[1, ["temperature", "rain"]].tolist() == [12, rain]
    assert not said(study, "daily-means")


def test_gsod_stand_ins_and_unreported_rain_are_missing(read, said):
    study = read(
        "STATION,DATE,NAME,TEMP,DEWP,WDSP,PRCP,PRCP_ATTRIBUTES,STP\n"
        "1,2021-07-01,HILL,9999.9,9999.9,999.9,99.99,,999.9\n"
        "1,2021-07-02,HILL,68.0,50.0,10.0,0.10,G,999.9\n"
        "1,2021-07-03,HILL,68.0,50.0,10.0,0.00,H,999.9\n"
    )
    weather = study.table[["temperature", "humidity", "wind", "rain"]]
    assert weather.loc[0].isna().all()
    # 68 °F with a dew point of 50 °F (23.39 and 12.28 hPa of vapour), 10 knots and 0.1 inch.
    assert weather.loc[1].tolist() == pytest.approx([20, 52.5, 18.52, 2.54], rel=0.001)
    assert np.isnan(weather["rain"][2])
    assert said(study, "rain-unreported")
    assert (study.regions, study.table["STP"][0]) == (["HILL"], 999.9)
