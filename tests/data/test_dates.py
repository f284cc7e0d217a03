import datetime

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def dated(*dates):
    return "date;rain\n" + "".join(f"{date};0\n" for date in dates)


def iso(study):
    return study.table["date"].dt.strftime("%Y-%m-%d").tolist()


@pytest.mark.parametrize(
    "spelling",
    [
        *("2012-06-30", "2012/6/30", "20120630", "30/06/2012", "6/30/2012", "30.06.2012"),
        *("30-Jun-12", "30 June 2012", "Jun 30, 2012", "Saturday, June 30th, 2012", "30/6/12"),
        *("2012-06-30 00:00:00", "2012-06-30T23:30:00-07:00", "6/30/2012 12:00:00 AM"),
    ],
)
def test_usual_spelling(read, spelling):
    assert iso(read(dated(spelling))) == ["2012-06-30"]


@pytest.mark.parametrize(
    "text",
    [
        "Year,Month,Day,rain\n2012,6,30,0",
        "day,month,year,rain\n30.0,June,12,0",
        "YEAR,DOY,rain\n2012,182,0",
        "day,rain\n2012-06-30,0",
        "date,time,rain\n2012-06-30,12:00,0",
    ],
)
def test_date_in_other_columns(read, text):
    assert iso(read(text)) == ["2012-06-30"]


@pytest.mark.parametrize("ending", ["", "00", "0000", ".0", "00.0", "0000.0"])
def test_stamps_of_digits_alone_may_call_midnight_hour_24(read, ending):
    rows = (
        f"202107{day:02}{hour:02}{ending},{hour},1\n" for day in (1, 2) for hour in range(1, 25)
    )
    table = read("date,temp,rain\n" + "".join(rows), clock="standard").table
    assert table.loc[1, ["temperature", "rain"]].tolist() == [12, 24]


def test_day_and_month_are_never_guessed(read, refusal):
    text = dated("01/06/2012", "02/06/2012", "03/06/2012")
    message = refusal(text)
    assert "line 2" in message
    assert "1 June 2012 or 6 January 2012" in message
    assert "date_order" in message
    assert iso(read(text, date_order="day-first"))[0] == "2012-06-01"
    assert iso(read(text, date_order="month-first"))[0] == "2012-01-06"


def test_one_telling_date_settles_the_order(read, said):
    study = read(dated("1/2/84", "1/13/84"))
    assert iso(study) == ["1984-01-02", "1984-01-13"]
    assert "month-first" in said(study, "date-order")


def test_two_digit_year_that_may_come_first(read, refusal):
    text = dated("13-06-01", "13-06-02", "13-06-30")
    assert "year-first" in refusal(text)
    assert iso(read(text, date_order="year-first"))[-1] == "2013-06-30"


def test_iso_dates_ignore_the_order_setting(read):
    assert iso(read(dated("2012-06-01"), date_order="day-first")) == ["2012-06-01"]


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        (dated("13/06/2012", "06/14/2012"), {}, "line 3"),
        (dated("06/14/2012"), {"date_order": "day-first"}, "when read day-first"),
        (dated("2013-02-29"), {}, "not a date"),
        (dated("31/31/2012"), {}, "not a date"),
        (dated("30 June"), {}, "year"),
        (dated("30/06"), {}, "year"),
        (dated("2012-06-30 25:00"), {}, "not a date"),
        (dated("2012063025"), {}, "not a date"),
        (dated("2012063112"), {}, "not a date"),
        (dated("2012063012", "Total"), {}, 'line 3, column "date": "Total"'),
        (dated("1341057600"), {}, "Unix time"),
        (dated("41090"), {}, "count of days"),
        ("year,month,day,rain\n2012,6,31,0", {}, 'column "day"'),
        ("year,month,day,rain\n2012,,3,0", {}, 'column "month"'),
        ("year,doy,rain\n2013,366,0", {}, 'column "doy"'),
    ],
)
def test_impossible_date_is_refused(refusal, text, settings, cause):
    assert cause in refusal(text, **settings)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sets(st.dates(datetime.date(1950, 1, 1), datetime.date(2049, 12, 31)), min_size=1),
    st.sampled_from(["%d/%m/%y", "%d.%m.%Y", "%Y%m%d", "%b %d, %Y", "%d-%b-%y"]),
)
def test_any_dates_read_back(read, dates, spelling):
    study = read(dated(*(date.strftime(spelling) for date in dates)), date_order="day-first")
    assert study.table["date"].tolist() == sorted(map(pd.Timestamp, dates))


def test_period_includes_both_ends_and_says_what_it_left_out(read, refusal, said):
    text = dated(*(f"2012-06-0{day}" for day in range(1, 6)))
    study = read(text, start_date="2012-06-02", end_date="2012-06-04")
    assert iso(study) == ["2012-06-02", "2012-06-03", "2012-06-04"]
    assert "2 rows" in said(study, "outside-period")
    assert "leave no rows" in refusal(text, start_date="2013-01-01")


def test_the_column_of_the_day_of_the_year_can_be_named(read):
    study = read("year,n,rain\n2020,61,0\n", columns={"day_of_year": "n"})
    assert str(study.table["date"][0].date()) == "2020-03-01"
