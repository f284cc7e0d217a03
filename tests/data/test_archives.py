"""Stations chosen from an archive, groups of files, and the French study."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from harness import Results
from numpy.testing import assert_array_equal

from firereport.data import files
from firereport.data.loading import load_study

FRANCE = Path(__file__).parents[2] / "examples" / "france" / "study.toml"
ARCHIVE = """station,date,temp,pressure
007,2020-07-01,20,1000
007,2020-07-02,,1000
008,2020-07-01,25,1000
008,2020-07-02,26,1000
009,2020-07-01,broken,1000
"""


@pytest.mark.parametrize("title", ["", "The national archive\n"])
def test_stations_stand_for_regions_and_the_next_fills_a_hole(read, said, title):
    regions = {"North": {"stations": [8]}, "South": {"stations": ["007", "008"]}}
    study = read(title + ARCHIVE, regions=regions)
    assert study.regions == ["North", "South"]
    assert study.table["temperature"].tolist() == [25, 26, 20, 26]
    assert "pressure" not in study.table
    assert "1 row" in said(study, "other-stations")


def test_stations_that_no_file_has_are_refused(refusal):
    assert '"010"' in refusal(ARCHIVE, regions={"North": {"stations": ["010"]}})


def test_groups_of_files_have_their_own_columns_units_and_codes(read):
    texts = {
        "old.csv": "day,tx\n2020-07-01,77\n2020-07-02,7\n",
        "new.csv": "date,tx\n2020-07-03,7\n",
    }
    old = {"files": ["old*"], "units": {"temperature": "F"}, "missing_values": [7]}
    study = read(
        texts, region="A", columns={"temperature": "tx"}, units={"temperature": "C"}, groups=[old]
    )
    assert_array_equal(study.table["temperature"], [25, np.nan, 7])


def test_longer_totals_cover_a_lost_reading(read):
    times = pd.date_range("2020-07-01 12:00", periods=9, freq="3h")
    rows = [f"{t},20,{'' if t.hour == 21 else 1},{2.5 if t.hour == 0 else ''}\n" for t in times]
    text = "time (LST),temp,rain,rr6\n" + "".join(rows)
    assert np.isnan(read(text).table["rain"][1])
    # The 2.5 mm to midnight stand for two of the eight readings; the others are 1 mm each.
    assert read(text, rain={"totals": {"rr6": 6}}).table["rain"][1] == 2.5 + 6


def test_a_few_hours_of_rain_never_pass_for_the_days(read, refusal):
    noons = "time (LST),temp,rain_3h,rr24\n2020-07-01 12:00,20,1,9\n2020-07-02 12:00,20,2,\n"
    assert "columns.rain" in refusal(noons)
    study = read(noons, rain={"period": "3h", "totals": {"rr24": 24}})
    assert_array_equal(study.table["rain"], [9, np.nan])
    assert read(noons, rain={"period": "24h"}).table["rain"].tolist() == [1, 2]


def test_only_a_changed_file_is_parsed_again(write, monkeypatch):
    parsed, read_grids = [], files.read_grids
    monkeypatch.setattr(files, "read_grids", lambda *a: parsed.append(a[1]) or read_grids(*a))
    write("raw/a.csv", "date,temp (F)\n2020-07-01,77\n")
    write("raw/b.csv", "date,temp\n2020-07-01,20\n")
    first = load_study(write("study.toml", ""))
    write("raw/b.csv", "date,temp\n2020-07-01,21\n")
    second = load_study(write("study.toml", 'title = "Another"'))
    assert parsed == ["a.csv", "b.csv", "b.csv"]
    assert (second.table["temperature"].tolist(), second.notes) == ([25, 21], first.notes)
    fahrenheit = load_study(write("study.toml", 'units.temperature = "F"'))
    assert fahrenheit.table["temperature"][1] == pytest.approx((21 - 32) / 1.8)


@pytest.mark.xdist_group("france")
def test_the_whole_french_study(mirror, tmp_path):
    """The reference figures were computed apart from this package, with NumPy and xclim."""
    study = load_study(shutil.copy(FRANCE, tmp_path))
    table = study.table.assign(any=study.table["fires"] > 0, large=study.large_fire)
    totals = table.groupby("region", sort=False)[["fires", "burned_area", "any", "fire", "large"]]
    assert totals.sum().round().to_numpy().tolist() == [
        [319, 1073, 287, 106, 19],
        [4064, 14614, 2429, 687, 239],
        [5730, 33654, 2767, 629, 130],
        [738, 2025, 594, 222, 32],
        [7973, 26017, 3716, 808, 142],
        [9638, 81686, 3166, 1616, 368],
        [4310, 20646, 2358, 1196, 237],
        [2628, 14532, 1827, 1152, 128],
        [5296, 46981, 2828, 561, 107],
    ]
    assert table["fire"].count() == len(table) == 88758
    assert table.iloc[:, 2:6].notna().all(axis=1).mean() >= 0.92
    day = table.set_index(["region", "date"]).loc["Bouches-du-Rhône", "2016-08-10"]
    assert day[["temperature", "humidity", "wind", "fires", "largest_fire"]].tolist() == [
        *(25.9, 32, 57.6, 8, 2663)
    ]

    # In 2022 the stations report their own 24-hour total at noon.
    raw = pd.read_csv(mirror / "france/synop/synop.202211.csv.gz", sep=";", na_values="mq")
    noons = raw[(raw["numer_sta"] == 7577) & (raw["date"] % 1000000 == 120000)]
    ours = table[(table["region"] == "Drôme") & (table["date"].dt.strftime("%Y%m") == "202211")]
    reported = noons["rr24"].notna().to_numpy()
    assert_array_equal(ours["rain"][reported], noons["rr24"][reported].clip(lower=0))

    # The reference took only days with all four readings, under another rule for gaps.
    results = Results(study)
    seasons, shares = results["climate.seasons"], results["class_shares"]["share"]
    in_2003 = seasons.loc[seasons["season"] == 2003, ["fires", "burned_area"]].sum()
    register = pd.read_csv(mirror / "france/bdiff/Incendies_2000_2009.csv", sep=";", dtype=str)
    codes = [code for place in study.settings.regions.values() for code in place.codes]
    own = register[register["Département"].isin(codes) & (register["Année"] == "2003")]
    hectares = own["Surface parcourue (m2)"].astype(float) / 10_000
    assert in_2003.tolist() == pytest.approx([len(own), hectares.sum()])
    over_50 = shares.unstack()[["extreme", "very extreme"]].sum(axis=1)
    assert over_50["days"] == pytest.approx(0.06, abs=0.01)
    # One day that holds 3% of all the area has an FWI within a point of 50.
    worst = results["danger_days"].days.query("6900 < burned_area < 7000").iloc[0]
    assert worst["index"] == pytest.approx(50, abs=1)
    moved = (worst["index"] < 50) * worst["burned_area"] / table["burned_area"].sum()
    assert over_50["burned_area"] + moved == pytest.approx(0.49, abs=0.01)
    assert results["scale_skill"].loc["local", "burned_area"] == pytest.approx(0.63, abs=0.01)
    limits = results["danger.class_limits"].set_index("region")["extreme"]
    assert limits[["Alpes-Maritimes", "Var"]].tolist() == pytest.approx([39, 89], abs=1)
    days = results["danger_days"].days
    rates = [days.query(which)["fire"].mean() for which in ("`index` < 5.2", "`index` > 50")]
    assert rates == pytest.approx([0.013, 0.27], rel=0.1)
    assert results["climate.fires_fall_alone"].holds
