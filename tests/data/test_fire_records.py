"""Lists of fires and daily counts, beside the weather."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from typer.testing import CliRunner

from firereport.cli import app
from firereport.data.loading import read_files
from firereport.data.schema import COLUMNS
from firereport.errors import FireReportError

INPUTS = Path(__file__).parents[1] / "inputs"
OUTCOMES = ["fire", "fires", "burned_area", "largest_fire"]
nan = np.nan


def weather(regions="A", start="2020-07-01", end="2020-07-05"):
    dates = pd.date_range(start, end)
    return "region,date,temp\n" + "".join(f"{r},{d:%F},20\n" for r in regions for d in dates)


FIRES = """region,date,size_ha,cause
A,2020-07-01 10:00,0.5,Lightning
A,2020-07-02 10:00,2,Arson
A,2020-07-02 11:00,30,
B,2020-07-04 10:00,1,Arson
"""


@pytest.fixture
def days(read):
    def days(listed=FIRES, **settings):
        return read({"w.csv": weather(), "f.csv": listed}, **settings).table

    return days


def test_tidy_joins_a_list_to_the_weather_and_reads_back(read):
    files = [str(INPUTS / f"incident-{name}.csv") for name in ("weather", "list")]
    printed = CliRunner().invoke(app, ["tidy", *files]).stdout
    table = read(printed).table
    assert list(table) == [*COLUMNS, *OUTCOMES[1:]]
    assert_array_equal(table["fire"], [nan, 1, 0, 0, 0, 0, 1, 0])
    # Fires of 12 and 3 acres, at 0.4047 ha each.
    assert_allclose(table.loc[1, OUTCOMES].astype(float), [1, 2, 6.07, 4.86], atol=0.005)
    pd.testing.assert_frame_equal(table, read_files(files).table)


@pytest.mark.parametrize(
    "listed",
    [
        "fire_id,region,date\n1,A,2020-07-01\n2,A,2020-07-01\n",
        "region,date,count\nA,2020-07-01,2\n",
        "incident_county,incident_date_created,incident_acres\nA,2020-07-01,1\nA,2020-07-01,1",
        "Region;Date;Heure;Surface (ha)\nA;2020-07-01;14h30;0,5\nA;2020-07-01;9h05;1,5\n",
    ],
    ids=range(4),
)
def test_usual_forms_need_no_settings(days, listed):
    assert days(listed)["fires"][0] == 2


def test_a_fire_without_a_date_is_left_out_and_counted(read, said):
    study = read({"w.csv": weather(), "f.csv": FIRES + "A,,500,Arson\n"})
    assert study.table["burned_area"].sum() == 0.5 + 2 + 30
    assert "1 row with no date" in said(study, "fires-unmatched")


def test_beside_the_weather_a_count_may_be_of_anything_and_fires_may_be_a_label(read):
    table = read("date,temp,count,fires\n2020-07-01,20,7,yes\n2020-07-02,21,0,no\n").table
    assert (table["fire"].tolist(), table["count"].tolist()) == ([1, 0], [7, 0])
    assert read("date,temp,count\n2020-07-01,20,7\n").table["fire"].isna().all()


def test_daily_counts_are_kept():
    table = read_files([INPUTS / "fire-counts.csv"]).table
    assert table[["fire", "fires"]].to_numpy().tolist() == [[0, 0], [1, 2], [1, 1]]


def test_counts_and_areas_within_the_table_of_days(read):
    text = "date,temp,fires,burned area (acres)\n"
    text += "2020-07-01,20,0,0\n2020-07-02,20,1,2\n2020-07-03,20,3,50\n"
    assert read(text).table["fire"].tolist() == [0, 1, 1]
    assert read(text, fires={"fire_day_ha": 1}).table["fire"].tolist() == [0, 0, 1]


def test_files_of_one_record_may_differ_in_form(read):
    files = {
        "w.csv": weather("ABC"),
        "counts.csv": "region,date,fires\nA,2020-07-01,2\nA,2020-07-02,1\n",
        "areas.csv": "region,date,burned_area\nA,2020-07-01,2\nA,2020-07-02,0.5\n",
        "list.csv": "region,started,size_ha,wind\nB,2020-07-01,3,40\nB,2020-07-01,1,45\n",
    }
    table = read(files, fires={"fire_day_ha": 1}).table.set_index("region")[OUTCOMES[:3]].dropna()
    assert table.to_numpy().tolist() == [[1, 2, 2], [0, 1, 0.5], [1, 2, 4], [0, 0, 0]]


def test_a_list_for_each_region_is_known_by_its_name(read):
    files = {f"fires_{r}.csv": f"started\tsize_ha\n2020-07-0{d}\t1\n" for r, d in ("a1", "b2")}
    assert read({"w.csv": weather("AB"), **files}).table["fire"].dropna().tolist() == [1, 0, 0, 1]


def test_totals_must_be_daily_and_agree(refusal):
    monthly = "date,fires\n" + "".join(f"2020-{month:02}-01,3\n" for month in range(1, 13))
    assert "by week, month or year" in refusal({"w.csv": weather(), "f.csv": monthly})
    files = {f"f{n}.csv": f"date,fires\n2020-07-01,{n}\n" for n in (1, 2)}
    assert "f1.csv and f2.csv" in refusal(files)


def test_daily_areas_are_not_taken_for_one_fire_each(days):
    table = days("region,date,area_ha\nA,2020-07-01,0\nA,2020-07-02,4\nA,2020-07-04,0\n")
    assert_array_equal(table["fire"], [0, 1, 0, 0, nan])
    assert table["fires"].isna().all()


def test_period_runs_to_the_last_fire_in_any_region_unless_stated(days):
    assert_array_equal(days()["fire"], [1, 1, 0, 0, nan])
    stated = {"files": ["f.csv"], "start_date": "2020-07-02", "end_date": "2020-07-31"}
    assert_array_equal(days(records={"R": stated})["fire"], [nan, 1, 0, 0, 0])


def test_sizes_make_fire_days_and_large_fire_days(read):
    study = read(
        {"w.csv": weather(), "f.csv": FIRES}, fires={"fire_day_ha": 0.5, "large_fire_ha": 30}
    )
    assert_array_equal(study.large_fire, [0, 1, 0, 0, nan])
    assert_array_equal(study.table["fire"], [1, 1, 0, 0, nan])


@pytest.mark.parametrize(
    ("record", "counts"),
    [
        ({"smallest_ha": 2}, [0, 2]),
        ({"causes": ["arson"]}, [0, 1]),
        ({"exclude_causes": ["Arson"]}, [1, 1]),
    ],
)
def test_filters_leave_the_period_alone(days, record, counts):
    table = days(records={"R": {"files": ["f.csv"], **record}})
    assert_array_equal(table["fires"], [*counts, 0, 0, nan])


@pytest.mark.parametrize(
    ("header", "cell"), [("acres", "24.7105"), ("Size (m²)", "100000"), ("area_km2", "0.1")]
)
def test_units_of_area(days, header, cell):
    table = days(f"region,started,{header}\nA,2020-07-01 10:00,{cell}\n")
    assert table["burned_area"][0] == pytest.approx(10, abs=1e-4)


def test_fire_of_unknown_size_is_not_passed_off_as_small(days):
    table = days(FIRES.replace(",0.5,", ",,").replace(",2,", ",,"), fires={"fire_day_ha": 1})
    assert_array_equal(table["fire"], [nan, 1, 0, 0, nan])


@pytest.mark.parametrize(
    ("listed", "settings", "cause"),
    [
        (FIRES.replace("size_ha", "size"), {}, "units.area"),
        (FIRES.replace(",30,", ",-3,"), {}, "line 4"),
        (FIRES.replace("A,", "Z,"), {}, '"Z"'),
        (FIRES.replace("2020", "2019"), {}, "cover none"),
        (FIRES, {"records": {"R": {"files": ["f.csv"], "causes": ["Arsen"]}}}, '"Arson"'),
        ("region,date\nA,2020-07-01\n", {"fires": {"fire_day_ha": 1}}, "gives none"),
        (FIRES, {"fires": {"record": "other"}}, "fires.record"),
    ],
    ids=range(7),
)
def test_unusable_record_is_refused(refusal, listed, settings, cause):
    assert cause in refusal({"w.csv": weather(), "f.csv": listed}, **settings)


def test_codes_match_without_their_leading_zeros_and_the_rest_are_counted(read, said):
    listed = "county,date\n05,2020-07-01\n5,2020-07-02\n6,2020-07-03\n,2020-07-04\n"
    study = read({"w.csv": weather("AB"), "f.csv": listed}, regions={"A": {"codes": ["05"]}})
    assert_array_equal(study.table["fire"], [1, 1, 0, 0, *[nan] * 6])
    assert "2 of the 4 rows" in said(study, "fires-unmatched")
    assert '"B"' in said(study, "fires-elsewhere")


def test_coordinates_and_utc_times(days):
    listed = "lat,lon,started (UTC)\n40,10,2020-07-01 12:00\n"
    listed += "40.1,10,2020-07-02 23:30\n41,10,2020-07-05 08:00\n"
    place = {"latitude": 40, "longitude": 10, "radius_km": 20, "timezone": "Europe/Rome"}
    assert days(listed, regions={"A": place})["fire"].tolist() == [1, 0, 1, 0, 0]


def test_like_rows_are_two_fires_but_overlapping_files_count_once(read):
    twice = "region,date\nA,2020-07-01\nA,2020-07-01\n"
    table = read({"w.csv": weather(), "f1.csv": twice, "f2.csv": twice + "A,2020-07-02\n"}).table
    assert table["fires"][:2].tolist() == [2, 1]


def test_day_with_fires_but_no_weather_keeps_its_row_within_the_season(read):
    lacking = weather().replace("A,2020-07-02,20\n", "")
    table = read({"w.csv": lacking, "f.csv": FIRES + "A,2020-12-01 10:00,1,\n"}).table
    assert table["fires"].tolist() == [1, 2, 0, 0, 0]


def test_two_records_are_both_kept_and_the_study_names_one(read, refusal):
    labelled = weather().replace("temp", "fire").replace(",20\n", ",0\n")
    files = {"w.csv": labelled, "f.csv": FIRES}
    assert "fires.record" in refusal(files)
    for name, other, total in [("label", "fire (fire list)", 0), ("fire list", "fire (label)", 2)]:
        table = read(files, fires={"record": name}).table
        assert (table["fire"].sum(), table[other].sum()) == (total, 2 - total)


def register(seed, rates, years=range(2010, 2018)):
    """Fires at these daily rates from June to September, and a tenth of them otherwise."""
    rng, dates = np.random.default_rng(seed), pd.date_range(f"{years[0]}", f"{years[-1]}-12-31")
    season = np.where(dates.month.isin([6, 7, 8, 9]), 1, 0.1)
    lists = {
        name: pd.Series(dates.repeat(rng.poisson(rate * season))) for name, rate in rates.items()
    }
    return pd.concat(lists, names=["region"]).rename("date").reset_index(level=0)


def test_year_missing_for_a_region_or_for_all_is_unknown(read, said):
    fires = register(0, {"A": 0.2, "B": 1})
    years = fires["date"].dt.year
    text = fires[(years != 2015) & ((years != 2012) | (fires["region"] == "B"))].to_csv(index=False)
    study = read(text)
    known = study.table.groupby(["region", study.table["date"].dt.year]).size()
    assert {("A", 2012), ("A", 2015), ("B", 2015)}.isdisjoint(known.index)
    assert known["B", 2012] == 366
    assert 'no row for "A" from 2011-' in said(study, "fires-silent")
    trusted = read(text, records={"R": {"files": ["hill.csv"], "complete": True}})
    assert (trusted.table["date"].dt.year == 2012).sum() == 2 * 366


@settings(max_examples=12)
@given(seed=st.integers(0, 1000), rate=st.sampled_from([0.01, 0.05, 0.3, 2]))
def test_sound_register_keeps_every_fire_and_has_no_silence(tmp_path_factory, seed, rate):
    fires, path = register(seed, {"A": rate, "B": 0.5}), tmp_path_factory.mktemp("f") / "f.csv"
    fires.to_csv(path, index=False)
    table = read_files([path]).table
    assert (
        table.groupby("region")["fires"].sum().to_dict() == fires["region"].value_counts().to_dict()
    )
    assert len(table) == 2 * ((fires["date"].max() - fires["date"].min()).days + 1)


def test_satellites_outage_is_unknown_and_flares_are_no_fires(mirror):
    days = read_files([mirror / "exports/modis_2001_Colombia.csv"]).table.set_index("date")
    # The file has no row between 14 June and 4 July.
    unknown = pd.date_range("2001-01-01", "2001-12-31").difference(days.index)
    assert list(unknown) == list(pd.date_range("2001-06-15", "2001-07-03"))
    path = mirror / "exports/modis_2017_Algeria.csv"
    assert read_files([path]).table["fires"].sum() == (pd.read_csv(path)["type"] == 0).sum()


def test_region_beyond_the_border_is_unknown_but_a_quiet_one_within_is_not(read, mirror):
    places = {
        "Tlemcen": {"latitude": 34.9, "longitude": -1.3},
        "Tetouan": {"latitude": 35.3, "longitude": -5.4},
        "Meknes": {"latitude": 33.9, "longitude": -5.55, "radius_km": 1},
    }
    files = {"w.csv": weather(places, "2012-08-01", "2012-08-31")}
    files["f.csv"] = (mirror / "exports/viirs-snpp_2012_Morocco.csv").read_text()
    fire = read(files, regions=places, satellite={"radius_km": 30}).table.groupby("region")["fire"]
    assert fire.count().to_dict() == {"Tlemcen": 0, "Tetouan": 31, "Meknes": 31}
    assert fire.sum()["Meknes"] == 0


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
@pytest.mark.parametrize("mark", ",.")
def test_an_area_may_have_spaces_between_its_thousands(days, space, mark):
    listed = f"region;date;size_ha\nA;2020-07-01;1{space}500{mark}5\nA;2020-07-02;12{space}000\n"
    assert list(days(listed)["burned_area"][:2]) == [1500.5, 12000]


@pytest.mark.parametrize("heading", ["fires", "fires,temp"])
def test_a_slip_among_counts_of_fires_is_blamed_and_not_the_counts(read, heading):
    more = ",20" * ("temp" in heading)
    rows = "".join(f"2020-07-0{day},{n}{more}\n" for day, n in enumerate([0, 3, "2o", 1], 1))
    with pytest.raises(FireReportError, match=r'line 4, column "fires": "2o" is not a number'):
        read(f"date,{heading}\n{rows}")
