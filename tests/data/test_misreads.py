"""Files that could be misread without a word, each with its right values worked out by hand."""

import gzip
import io
import tracemalloc
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from firereport.data.loading import load_study, read_files, read_new_days
from firereport.data.rain import _is_running
from firereport.data.settings import Settings
from firereport.errors import FireReportError

INPUTS = Path(__file__).parents[1] / "inputs"
AIR = ["temperature", "humidity", "wind"]
nan = np.nan


def sample(name, **settings):
    return read_files([INPUTS / f"{name}.csv"], settings=Settings(**settings))


def hourly(header="time", rain="rain", values=None, *, start="2021-07-01", freq="h", stamp=""):
    """Three days; each row's temperature is the hour on its clock."""
    values = [0] * 72 if values is None else values
    times = pd.date_range(start, periods=len(values), freq=freq)
    rows = (f"{t:%Y-%m-%d %H:%M}{stamp},{t.hour},{v}\n" for t, v in zip(times, values, strict=True))
    return f"{header},temp,{rain}\n" + "".join(rows)


INMET = {"date": "Data", "hour": "Hora UTC", "rain": "Chuva", "humidity": "Umidade"}


@pytest.mark.parametrize(
    ("name", "settings", "noon"),
    [
        ("utc-in-header", {"timezone": "America/Edmonton"}, [27, 28, 16]),
        ("hr-column", {"timezone": "America/Toronto"}, [21, 51, 10]),
        ("short-rows", {}, [3.5, 62, 12]),
        ("yyyymmddhh", {"clock": "standard"}, [24, 44, 8]),
        (
            "utc-in-hour-cell",
            {"timezone": "America/Sao_Paulo", "encoding": "latin-1", "columns": INMET},
            [29.5, 35, 9],
        ),
    ],
)
def test_noon_is_found_on_the_files_own_clock(name, settings, noon):
    assert sample(name, **settings).table[AIR].to_numpy().tolist() == [noon]


@pytest.mark.parametrize(
    ("files", "settings", "hour"),
    [
        ({"a.csv": hourly("time_utc")}, {}, 19),
        ({"a.csv": hourly("DateTimeUTC")}, {}, 19),
        ({"a.csv": hourly("Time (GMT)")}, {}, 19),
        ({"a.csv": hourly("Time (UTC-07:00)")}, {}, 12),
        ({"a.csv": hourly("Date/Time (local standard time)")}, {}, 12),
        ({"a.csv": hourly("Time (MST)")}, {}, 12),
        ({"a.csv": hourly(stamp=" MST")}, {}, 12),
        ({"a.csv": hourly(stamp=" MDT")}, {}, 13),
        ({"a.csv": hourly(stamp=" LST")}, {}, 12),
        ({"a.csv": "# All times are in UTC\n" + hourly()}, {}, 19),
        ({"a.csv": "Time zone: UTC\n" + hourly()}, {}, 19),
        ({"a.csv": "Exported 2021-08-01 09:30 UTC\n" + hourly()}, {}, 13),
        ({"a.csv": hourly("time,tz", stamp=",UTC")}, {}, 19),
        ({"a_UTC.csv": hourly()}, {}, 19),
        ({"a_lst.csv": hourly()}, {}, 12),
        ({"Grand-Est.csv": hourly()}, {}, 13),
        ({"a.csv": hourly()}, {"clock": "UTC"}, 19),
        ({"a_UTC.csv": hourly()}, {"clock": "local"}, 13),
    ],
    ids=lambda value: next(iter(value.values()), "")[:24] if isinstance(value, dict) else None,
)
def test_whatever_names_the_clock_is_believed(read, files, settings, hour):
    table = read(files, timezone="America/Edmonton", **settings).table
    assert set(table["temperature"]) == {hour}


def test_power_in_utc_gives_the_row_of_noon():
    table = sample("POWER_old_header_UTC", timezone="America/Los_Angeles").table
    assert set(table["temperature"]) == {20}
    assert table["rain"].dropna().tolist() == [24, 24]


def test_power_without_its_header_asks_for_the_clock(refusal):
    rows = "".join(f"2021,7,1,{hour},{hour}\n" for hour in range(24))
    assert "clock" in refusal("YEAR,MO,DY,HR,T2M\n" + rows, timezone="Europe/Madrid")


def test_local_midnight_written_in_utc_keeps_its_local_date(read):
    dates = sample("utc-midnight", timezone="Europe/Madrid").table["date"]
    assert dates.dt.strftime("%d %B").tolist() == ["01 July", "02 July"]
    with pytest.raises(FireReportError, match="timezone"):
        sample("utc-midnight")
    bare = read("date,temp\n2020-07-01T00:00:00Z,30\n", timezone="America/Denver")
    assert bare.table["date"][0] == pd.Timestamp("2020-07-01")


def test_one_reading_a_day_in_the_morning_is_not_noon(read):
    assert read("date,temp\n2020-07-01 09:00,20\n2020-07-02 09:00,21\n").not_at_noon
    assert not read("date,temp\n2020-07-01 13:00,20\n2020-07-02 13:00,21\n").not_at_noon


def test_reanalysis_rain_runs_from_midnight_in_metres():
    day = sample("rain-since-midnight", timezone="Europe/Madrid").table.iloc[-1]
    assert (day["date"], day["rain"]) == (pd.Timestamp("2022-08-03"), 2)
    assert day["humidity"] == pytest.approx(37, abs=0.5)


def test_seasons_counter_gives_what_it_gained():
    assert_array_equal(
        sample("rain-season-counter", timezone="America/Denver").table["rain"], [nan, 1]
    )


# Rain at hours 15 and 30 falls before noon of the second day, and at hours 40 and 50 of the third.
FALLS = np.zeros(72)
FALLS[[15, 30, 40, 50]] = [3, 2, 7, 4]
RUNNING = {
    "counter": 100 + FALLS.cumsum(),
    "since-midnight": pd.Series(FALLS).groupby((np.arange(72) - 1) // 24).cumsum(),
    "24h": pd.Series(FALLS).rolling(24, min_periods=1).sum(),
}


@pytest.mark.parametrize("period", RUNNING)
def test_running_total_is_asked_about_then_read(read, refusal, period):
    text = hourly(values=RUNNING[period])
    assert "rain.period" in refusal(text, clock="standard")
    rain = read(text, clock="standard", rain={"period": period}).table["rain"]
    assert rain.tolist()[1:] == [5, 11]


@pytest.mark.parametrize(
    ("header", "period"),
    [
        ("precip_24h", "24h"),
        ("Rain since midnight (mm)", "since-midnight"),
        ("rain_accum", "counter"),
    ],
)
def test_header_can_say_what_the_rain_covers(read, header, period):
    rain = read(hourly(rain=header, values=RUNNING[period]), clock="standard").table["rain"]
    assert rain.tolist()[1:] == [5, 11]


@settings(max_examples=10)
@given(
    falls=st.lists(st.sampled_from([0, 0, 0, 0.2, 1.4, 9]), min_size=72, max_size=72),
    hours=st.sampled_from([1, 2, 3, 6, 12, 24]),
)
def test_every_way_of_writing_rain_gives_the_same_days(tmp_path_factory, falls, hours):
    falls = pd.Series(falls)
    path = tmp_path_factory.mktemp("rain") / "a.csv"
    for period, values in {
        "since-last": falls,
        "counter": 3000 + falls.cumsum(),
        "since-midnight": falls.groupby((falls.index - 1) // 24).cumsum(),
        f"{hours}h": falls.rolling(hours, min_periods=1).sum(),
    }.items():
        path.write_text(hourly(rain="rain (mm)", values=values.round(1)))
        study = read_files([path], settings=Settings(clock="standard", rain={"period": period}))
        assert_allclose(study.table["rain"][1:], [falls[13:37].sum(), falls[37:61].sum()])


@pytest.mark.parametrize(
    "values",
    [
        pd.Series(FALLS + np.roll(FALLS, 1) / 2).rolling(3, min_periods=1).sum(),
        pd.Series(FALLS).rolling(6, min_periods=1).sum(),
        FALLS.cumsum() / 100,
        np.arange(72) / 2,
        [180] * 72,
    ],
    ids=["last 3 hours", "last 6 hours", "light", "steady", "dry"],
)
def test_other_running_totals_are_asked_about(refusal, values):
    assert "rain.period" in refusal(hourly(values=values), clock="standard")


def test_real_hourly_rain_is_not_taken_for_a_running_total(mirror):
    raw = pd.read_csv(mirror / "france/synop/synop.202211.csv.gz", sep=";", na_values="mq")
    stations = raw.assign(time=pd.to_datetime(raw["date"].astype(str))).set_index("time")
    for column in ("rr1", "rr3", "rr24"):
        gauges = stations.dropna(subset=column).groupby("numer_sta")[column]
        share = np.mean([_is_running(own.clip(lower=0)) for _, own in gauges if len(own) > 200])
        assert share > 0.7 if column == "rr24" else share == 0


def test_total_from_local_midnight_with_times_in_utc(read):
    totals = pd.Series(FALLS).groupby((np.arange(72) - 7) // 24).cumsum()
    text = hourly(values=totals, stamp="Z")
    rain = read(text, timezone="America/Denver", rain={"period": "since-midnight"}).table["rain"]
    # Noon is 19:00 UTC, which is hours 19, 43 and 67.
    assert rain.tolist()[1:] == [2 + 7, 4]


def test_counter_that_is_reset_or_drops_out(read):
    reset, dip = RUNNING["counter"].copy(), RUNNING["counter"].copy()
    reset[35:] -= reset[34]
    dip[35] = 0
    rain = [
        read(hourly(values=v), clock="standard", rain={"period": "counter"}) for v in (reset, dip)
    ]
    assert_array_equal(rain[0].table["rain"], [nan, 5, 11])
    assert_array_equal(rain[1].table["rain"], [nan, nan, 11])


def test_daily_counter(read, refusal):
    totals = [40] * 7 + [46] * 3
    text = "date,rain\n" + "".join(f"2020-07-{n:02},{v}\n" for n, v in enumerate(totals, 1))
    assert "rain.period" in refusal(text)
    assert read(text, rain={"period": "counter"}).table["rain"].tolist()[5:] == [0, 0, 6, 0, 0]


def test_gauge_read_each_morning_gives_the_nearest_24_hours(read, said):
    values = [{7: 1, 31: 2, 55: 3}.get(hour, "") for hour in range(72)]
    study = read(hourly(values=values), clock="standard", rain={"period": "24h"})
    assert study.table["rain"].tolist() == [1, 2, 3]
    assert "On 3 days" in said(study, "hourly-to-noon")


def test_a_rate_of_rain_is_believed_and_otherwise_asked_for(mirror):
    path = mirror / "exports/POWER_Point_Hourly_no_header_UTC.csv"
    with pytest.raises(FireReportError, match=r"units\.rain"):
        read_files([path], settings=Settings(timezone="UTC"))
    study = read_files([path], settings=Settings(timezone="UTC", units={"rain": "mm/day"}))
    # Its 24 rates add up to 630, and each lasts a 24th of a day.
    assert study.table["rain"][1] == pytest.approx(630 / 24, abs=0.05)


@pytest.mark.parametrize(
    ("name", "settings", "rain"),
    [
        ("rain-and-showers", {}, [nan, 24, 24]),
        ("ghcn-tenths", {}, [0, 5.3, 12.7, 0, 0.8]),
        ("tiny-negative-rain", {}, [1.2, 0, 0]),
        ("blank-rain-is-dry", {"columns": {"date": "tm", "rain": "sumRn"}}, [nan, nan, 6.5, nan]),
        (
            "blank-rain-is-dry",
            {"columns": {"date": "tm", "rain": "sumRn"}, "rain": {"blank": "dry"}},
            [0, 0, 6.5, 0],
        ),
    ],
)
def test_rain(name, settings, rain):
    assert_array_equal(sample(name, **settings).table["rain"], rain)


def test_tenths_of_a_degree():
    assert sample("ghcn-tenths").table["temperature"][0] == 22.8


def days(header, values, start=1):
    dates = pd.date_range(f"2020-{start:02}-01", periods=len(values))
    return f"date,{header}\n" + "".join(f"{d:%F},{v}\n" for d, v in zip(dates, values, strict=True))


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ((INPUTS / "wind-unstated.csv").read_text(), "units.wind"),
        ((INPUTS / "sound-indices-wind-unstated.csv").read_text(), "units.wind"),
        (days("rain", [0.03, 0, 0.25, 0.11, 1.02] * 4), "units.rain"),
        (days("rain", [53, 0, 127, 8, 0, 30] * 4), "units.rain"),
        (days("rain", [0.0012, 0, 0.0204] * 4), "units.rain"),
        (days("temp (F),wind", ["80,12"]), "units.wind"),
        (days("temp (F),rain", ["80,1"]), "units.rain"),
    ],
    ids=range(7),
)
def test_unit_is_asked_for_where_another_is_likely(refusal, text, setting):
    assert setting in refusal(text)


def test_assumed_units_are_known_and_stated_ones_are_not_asked_for(read):
    study = read(days("temp,wind (km/h),rain", ["20,3,0", "21,4,2.5"] * 6))
    assert study.assumed_units == {"temperature": "°C", "rain": "mm"}


def test_one_regions_files_must_agree_on_units(read, refusal, write):
    files = {"a.csv": days("wind (mph)", [12]), "b.csv": days("wind", [12], start=2)}
    assert "units.wind" in refusal(files, region="A")
    assert (
        read(files, region="A", units={"wind": "mph"}).table["wind"].round(1).tolist() == [19.3] * 2
    )
    assert read(files).regions == ["a", "b"]
    with pytest.raises(FireReportError, match=r"units\.wind"):
        read_new_days([write("new.csv", files["b.csv"])], read(files["a.csv"]))


def test_new_days_need_no_unit_for_the_sake_of_an_archive_or_if_tidy_printed_them(read, write):
    archive = {"files": ["hill.csv"], "columns": {"wind": "ff"}, "units": {"wind": "m/s"}}
    new = read_new_days(
        [write("new.csv", days("wind", [12]))], read(days("ff", [4]), groups=[archive])
    )
    assert new.table["wind"].tolist() == [12]
    printed = write("tidy.csv", new.table.to_csv(index=False))
    assert read_new_days([printed], read(days("wind (mph)", [9]))).table["wind"].tolist() == [12]


def test_daily_values_are_known_as_such():
    study = sample("daily-means")
    assert (study.regions, study.not_at_noon) == (["Villa Seca"], tuple(AIR))


@pytest.mark.parametrize(
    ("header", "row", "column", "value"),
    [
        ("stn,date,temp", "X,2020-07-01,20", "region", "X"),
        ("id,date,temp", "1,2020-07-01,20\n2,2020-07-02,20", "region", "hill"),
        ("valid_time,temp", "2020-07-01,20", "temperature", 20),
        ("weather_date,Precip. Amount (mm)", "2020-07-01,3", "rain", 3),
        ("date,T2M,T2MDEW", "2020-07-01,20,20", "humidity", 100),
        ("date,temp_min,temp_max", "2020-07-01,11,25", "temperature", 25),
        ("date,windspeed_10m_mean", "2020-07-01,12", "wind", 12),
        ("date,rh_valid,rh", "2020-07-01,True,40\n2020-07-02,False,0", "humidity", 40),
    ],
)
def test_usual_names(read, header, row, column, value):
    assert read(f"{header}\n{row}\n").table[column].dropna().unique().tolist() == [value]


def test_dew_point_can_be_named(read):
    table = read("date,temp,rosée\n2020-07-01,20,10\n", columns={"dew_point": "rosée"}).table
    # Vapour saturates at 12.28 hPa at 10 °C, and 23.39 at 20 °C.
    assert table["humidity"][0] == pytest.approx(100 * 12.28 / 23.39, abs=0.1)


def test_agency_exports(mirror, said):
    canada = read_files([mirror / "exports/ec-climate_hourly_54199_2019_08.csv"])
    source = pd.read_csv(mirror / "exports/ec-climate_hourly_54199_2019_08.csv")
    assert_array_equal(canada.table["temperature"], source["Temp (°C)"][12::24])
    # Its last readings are at 11:00 standard time, which is noon an hour further east.
    columbia = Settings(clock="UTC-8", timezone="America/Phoenix", units={"wind": "km/h"})
    table = read_files([mirror / "exports/bc_wildfire_hourly.csv"], settings=columbia).table
    assert table.iloc[0, :5].tolist() == ["ALEXIS CREEK", pd.Timestamp("2020-08-31"), 13.2, 81, 5.6]
    gsod = read_files([mirror / "exports/gsod_flag_i_two_rows.csv"])
    assert gsod.table["rain"].tolist() == [0, 0]
    assert "flag I" in said(gsod, "rain-unreported")


def test_regions_that_differ_by_a_minus_sign(read):
    text = "region,date,rain\n36.5_-5.5,2020-07-01,1\n36.5_5.5,2020-07-01,2\n"
    assert read(text).regions == ["36.5_-5.5", "36.5_5.5"]


def test_file_in_a_subfolder_is_named_as_skipped(write, said):
    write("raw/a.csv", days("rain", [1]))
    write("raw/2021/x.csv", days("rain", [1]))
    assert "raw/2021/x.csv" in said(load_study(write("study.toml", "")), "file-skipped")
    assert load_study(write("study.toml", 'files = ["raw/**/*"]')).regions == ["x", "a"]


def test_workbook_with_a_formatted_cell_far_away(read):
    book = openpyxl.Workbook()
    book.active.append(["date", "rain"])
    book.active.append(["2020-07-01", 3])
    book.active.cell(60_000, 16_000).number_format = "0.00"
    book.save(content := io.BytesIO())
    assert read({"a.xlsx": content.getvalue()}).table["rain"].tolist() == [3]


def test_one_endless_line_is_refused_in_little_memory(refusal):
    content = gzip.compress(b"1," * 5_000_000) * 40
    tracemalloc.start()
    message = refusal({"a.csv.gz": content})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "not a table" in message
    assert peak < 10_000_000
