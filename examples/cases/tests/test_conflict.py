from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from firereport import FireReportError
from firereport.exhibits import NotComputable
from topics.common.settings import ConflictSettings
from topics.common.supply import Supplied
from topics.conflict import actors, deaths
from topics.conflict.design import event_split, predictors
from topics.conflict.indicators import event_indicators
from topics.conflict.reading import NO_REGION, events

OWN = """id,year,type_of_violence,side_a,side_b,source_article,latitude,longitude,country,region,date_start,best,high
1,2001,1,Government,Rebels,"two
lines, quoted",1.5,2.5,Northland (Old),North,2001-03-04 00:00:00.000,3,9
2,2002,2,Clan A,Clan B,,1.5,2.5,NA,North,2002-05-06 00:00:00.000,0,9
3,2003,3,Militia,Civilians,,1.5,2.5,Southland,South,2003-12-31,7,9
"""  # noqa: E501
RENAMED = """year,month,country,type_of_violence,side_a,side_b,latitude,longitude,best_death
2003,12,Southland,One-sided violence,Militia,Civilians,1.5,2.5,7
2001,3,Northland (Old),State-based violence,Government,Rebels,1.5,2.5,3
2002,5,NA,Non-state violence,Clan A,Clan B,1.5,2.5,0
"""
TERRORISM = {
    "year": "iyear",
    "month": "imonth",
    "country": "country_txt",
    "region": "region_txt",
    "latitude": "latitude",
    "longitude": "longitude",
    "violence": "attacktype1_txt",
    "deaths": "nkill",
    "actor": "gname",
}
DOWNLOAD = """\ufeff"Data Source","World Development Indicators",

"Last Updated Date","2020-01-01",

"Country Name","Country Code","Indicator Name","Indicator Code","2001","2002","2003",
"Northland","NOR","Population, total","SP.POP.TOTL","10","11","12",
"Southland, Rep.","SOU","Population, total","SP.POP.TOTL","20","","22",
"World","WLD","Population, total","SP.POP.TOTL","30","31","34",
"""


def supplied(folder, settings=None, **contents):
    for role, content in contents.items():
        (folder / f"{role}.csv").write_text(content, encoding="utf-8")
    paths = {role: folder / f"{role}.csv" for role in contents}
    return Supplied(paths, settings or ConflictSettings())


def test_publishers_columns_and_renamed_ones_agree(tmp_path):
    own = events(supplied(tmp_path, events=OWN)).table
    lookup = "country,region,region_from\nNorthland (Old),North,ucdp\nNA,North,ucdp\n"
    renamed = events(supplied(tmp_path, events=RENAMED, lookup=f"{lookup}Southland,South,model"))
    assert renamed.table.pop("model_labelled").tolist() == [False, False, True]
    pd.testing.assert_frame_equal(own[renamed.table.columns], renamed.table)
    assert own["actor"].fillna("").tolist() == ["Rebels", "", "Militia"]
    assert own["month"].tolist() == [3, 5, 12]


def test_publishers_region_outranks_a_model_labelled_one(tmp_path):
    lookup = "country,region,region_from\nSouthland,East,model\n"
    table = events(supplied(tmp_path, events=OWN, lookup=lookup)).table
    assert table["region"].iloc[-1] == "South"
    assert not table["model_labelled"].any()


def test_no_region_column_and_no_lookup(tmp_path):
    assert set(events(supplied(tmp_path, events=RENAMED)).table["region"]) == {NO_REGION}


@pytest.mark.parametrize("name", ["export.csv", "export.xlsx"])
def test_terrorism_export_with_its_unknowns(tmp_path, name):
    rows = [
        [1990, 1, "Côte", "West", 1, 2, "Bombing", 2, "Group"],
        [1990, 0, "Côte", "West", 1, 2, "Bombing", 2, "Group"],
        [1990, 2, "Côte", "West", None, None, "Bombing", 2, "Group"],
        [1990, 2, "Côte", "West", 1, -8618589, "Bombing", 2, "Group"],
        [1991, 3, "Côte", "West", 1, 2, "Assault", None, "Unknown"],
    ]
    export, path = pd.DataFrame(rows, columns=list(TERRORISM.values())), tmp_path / name
    if name.endswith("csv"):
        export.to_csv(path, index=False, encoding="latin-1")
        with pytest.raises(FireReportError, match=r"set conflict\.encoding"):
            events(Supplied({"events": path}, ConflictSettings(columns=TERRORISM)))
    else:
        export.to_excel(path, index=False)
    settings = ConflictSettings(columns=TERRORISM, encoding="latin-1")
    read = events(Supplied({"events": path}, settings))
    assert (read.read, read.incomplete, read.layout) == (5, 3, "mapped")
    assert read.table["country"].tolist() == ["Côte", "Côte"]
    assert read.table[["deaths", "actor"]].isna().to_numpy().tolist() == [[False] * 2, [True] * 2]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (OWN.replace(",7,9", ",-7,9"), "data row 3, column best: expected a number from 0 up"),
        (OWN.replace("2003-12-31", "31/12/2003"), "data row 3, column date_start"),
        (OWN.replace("2002,2,", "2002,4,"), "data row 2, column type_of_violence"),
        (RENAMED.replace("2003,12", "2003,13"), "data row 1, column month"),
        (RENAMED.splitlines()[0], "has no rows"),
        ("iyear,nkill\n1990,1\n", "has no column country.*data/cases.toml"),
    ],
    ids=["negative deaths", "day first", "unknown type", "month 13", "header only", "unmapped"],
)
def test_bad_event_file(tmp_path, content, complaint):
    with pytest.raises(FireReportError, match=f"events.csv.*{complaint}"):
        events(supplied(tmp_path, events=content))


@pytest.mark.parametrize(
    ("lookup", "expected"),
    [({}, [10, 0, 0]), ({"lookup": "country,iso3\nSouthland,SOU\n"}, [10, 0, 22])],
    ids=["by name alone", "with a partial lookup"],
)
def test_world_banks_own_download(tmp_path, lookup, expected):
    files = supplied(tmp_path, events=OWN, population=DOWNLOAD, **lookup)
    joined = event_indicators(files, events(files))
    assert joined["population"].fillna(0).tolist() == expected
    assert joined[["income", "energy"]].isna().all(axis=None)


def test_download_replaces_the_same_indicator_of_the_tidy_file(tmp_path):
    tidy = "iso3,country,year,population,gni_per_capita_usd,energy_use_kgoe_per_capita\n"
    files = supplied(
        tmp_path, events=OWN, population=DOWNLOAD, indicators=f"{tidy}NOR,Northland,2001,99,5,0\n"
    )
    assert event_indicators(files, events(files)).iloc[0].fillna(-1).tolist() == [10, 5, -1]


def test_no_indicator_files(tmp_path):
    files = supplied(tmp_path, events=OWN)
    with pytest.raises(NotComputable, match=r"data\.worldbank\.org"):
        event_indicators(files, events(files))


@pytest.fixture
def invented(tmp_path):
    """Ten years in one country, with one actor and few deaths in the west, and the reverse."""
    random, row = np.random.default_rng(0), np.arange(1000)
    east = random.random(1000) < 0.4
    table = pd.DataFrame({"year": 2000 + row // 100, "month": row % 12 + 1, "country": "Land"})
    table = table.assign(
        type_of_violence=1,
        side_a="Government",
        side_b=np.where(east, "East", "West"),
        latitude=random.random(1000),
        longitude=east + random.random(1000) / 2,
        best_death=random.poisson(1 + 9 * east),
    )
    return events(supplied(tmp_path, events=table.to_csv(index=False)))


def test_split_holds_out_whole_final_years(invented):
    split = event_split(invented)
    assert split.first_year == 2008
    assert split.held_out.tolist() == (invented.table["year"] >= 2008).tolist()
    assert split.bootstrap.blocks == 2 * 4  # the quarters of two years


def test_a_single_year_cannot_be_split(invented):
    with pytest.raises(NotComputable, match="two years"):
        event_split(replace(invented, table=invented.table.assign(year=2000)))


def test_predictors_ignore_the_answers_and_the_held_out_rows(invented):
    table, train = invented.table, np.arange(800)
    changed = table.assign(deaths=0, actor="Nobody")
    changed.loc[800:, ["country", "latitude"]] = ["Elsewhere", 80]
    np.testing.assert_array_equal(predictors(table, train)[:800], predictors(changed, train)[:800])


@pytest.mark.parametrize("part", [deaths.PCA, deaths.SELECTED])
def test_held_out_deaths_change_no_prediction_and_all_models_share_rows(invented, part):
    split, table = event_split(invented), invented.table
    counted = split.held_out & table["deaths"].between(1, 31)
    changed = replace(invented, table=table.assign(deaths=table["deaths"].mask(counted, 31)))
    first, second = (deaths.death_counts(part, e, split).predictions for e in (invented, changed))
    assert len(first) == 4 * 3  # models and balancings
    for key, held_out in first.items():
        np.testing.assert_array_equal(held_out.rows, np.flatnonzero(counted))
        np.testing.assert_array_equal(held_out.prediction, second[key].prediction)
        assert np.corrcoef(held_out.prediction, held_out.truth)[0, 1] > 0.5


def test_every_event_has_deaths(invented):
    with pytest.raises(NotComputable, match="with and without deaths"):
        deaths.any_deaths(
            replace(invented, table=invented.table.assign(deaths=1)), event_split(invented)
        )


def test_new_actor_is_other_and_a_tiny_region_is_marked_but_not_fitted(invented):
    table = invented.table.copy()
    table.loc[900:949, "actor"] = "Newcomer"
    table.loc[:4, "region"] = "Islet"
    result = actors.regional_actors(replace(invented, table=table), event_split(invented))
    regions = result.regions.set_index("region")
    assert regions.loc[NO_REGION].tolist() == [795, 200, 2, 0.25, True]
    assert set(result.curves["region"]) == set(regions.index) - {"Islet"}
    accuracy = result.curves.set_index(["kept", "model"])["estimate"]
    west = table["actor"][800:].eq("West").mean()
    assert accuracy[2].to_dict() == pytest.approx(
        {actors.FOREST: 0.75, actors.BASELINE: west, actors.OTHER: 0.25}
    )
    assert accuracy[1, actors.OTHER] == pytest.approx(1 - west)
