from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from harness import Results, changed, quick, steps_of
from planted import calculate, planted
from printed import printed_rows
from shapes import SHAPES, rows_of

from firereport.analyses.further_indices import further_index
from firereport.data.settings import Indices, Settings
from firereport.data.simulation import simulate
from firereport.data.study import Credit
from firereport.errors import NotComputable
from firereport.exhibits import Figure, Table
from firereport.exhibits.drawing import themed
from firereport.fwi.danger import danger_class
from firereport.topics.bulletin.findings import outlook, sources
from firereport.topics.climate.compute import pooled
from firereport.topics.danger.findings import index_informs


@cache
def years(seasons, regions=3):
    return quick(simulate(regions=regions, seasons=seasons, fire_rate=0.3))


def age(table):
    return table["date"].dt.year - 2001


def fires_by(probability, study):
    draws = np.random.default_rng(0).random(len(study.table))
    return changed(study, fire=1.0 * (draws < probability))


def all_year(peak_month=7, **columns):
    """Seven years and two months at one place, hottest and driest in `peak_month`."""
    study, dates = simulate(regions=1), pd.date_range("2001-01-01", "2008-02-29")
    draw, summer = np.random.default_rng(0), np.cos((dates.month - peak_month) * np.pi / 6)
    table = pd.DataFrame({"region": study.regions[0], "date": dates}).assign(
        temperature=18 + 10 * summer + draw.normal(0, 3, len(dates)),
        humidity=55 - 20 * summer + draw.uniform(-15, 15, len(dates)),
        wind=draw.uniform(5, 30, len(dates)),
        rain=12.0 * (draw.random(len(dates)) < 0.15 - 0.12 * summer),
        fires=draw.poisson(0.3 + 0.25 * summer).astype(float),
        burned_area=lambda t: t["fires"] * draw.lognormal(0, 2, len(dates)),
        largest_fire=lambda t: t["burned_area"] / t["fires"].clip(lower=1),
        fire=lambda t: np.sign(t["fires"]),
    )
    table = study.table[:0].reindex(table.index).assign(**table).assign(**columns)
    return quick(replace(study, table=table))


@pytest.mark.parametrize(("peak", "start", "first"), [(7, "01-01", 2001), (1, "07-01", 2000)])
def test_a_season_keeps_its_summer_whole(peak, start, first):
    results = Results(all_year(peak))
    seasons, days = results["climate.seasons"], results["recomputed"].set_index("date")
    assert ",".join(seasons) == "region,season,days,fires,burned_area,severity"
    own = days[f"2002-{start}" : pd.Timestamp(f"2003-{start}") - pd.Timedelta(days=1)]
    severity = (0.0272 * own["fwi"] ** 1.77).mean()
    expected = [365, own["fires"].sum(), own["burned_area"].sum(), severity]
    assert list(seasons.set_index("season").loc[2002])[1:] == pytest.approx(expected)
    assert seasons["season"].min() == first


@pytest.mark.parametrize(
    ("opens", "closes", "days"), [("10-01", "04-30", 212), ("04-01", "04-30", 30)]
)
def test_a_stated_window_is_one_season_even_across_new_year(opens, closes, days):
    window = {"indices": Indices(season_start=opens, season_end=closes)}
    results = Results(quick(all_year(peak_month=1), settings=window))
    fwi = results["recomputed"].set_index("date")["fwi"][f"2002-{opens}" :][:days]
    severity = results["climate.seasons"].set_index("season")["severity"][2002]
    assert severity == pytest.approx((0.0272 * fwi**1.77).mean(skipna=False))


def test_an_unfinished_season_is_compared_to_the_same_date():
    hot = changed(years(6), temperature=lambda t: t["temperature"] + 6 * (age(t) == 5))
    results = Results(rows_of(lambda t: t["date"] <= "2006-06-25", hot))
    assert 2006 not in results["fire_climate"].index
    assert set(results["seasons_to_date"]["days"]) == {25}
    assert results["climate.unfinished"]["seasons"].raw == 6
    days = results["recomputed"].query("date.dt.month == 6 and date.dt.day <= 25")
    to_date = days.groupby(["region", days["date"].dt.year])["dsr"].mean().unstack()
    expected = to_date[2006] / to_date.drop(columns=2006).mean(axis=1)
    assert results["region_standing"]["relative"].to_dict() == pytest.approx(expected.to_dict())
    assert isinstance(Results(hot)["climate.unfinished"], NotComputable)


def test_an_absent_region_does_not_pass_for_a_mild_season():
    keys = pd.MultiIndex.from_product([["calm", "windy"], [1, 2, 3]], names=["region", "season"])
    assert list(pooled(pd.Series([2, 2, 2, 8, np.nan, 8], keys, name="severity"))) == [5, 5, 5]


def test_trend_claims_follow_what_was_planted():
    steady = years(20)
    fewer = fires_by(0.6 - 0.025 * age(steady.table), steady)
    drier = {"humidity": lambda t: t["humidity"] * (1 - 0.03 * age(t))}
    wetter = {"humidity": lambda t: 100 - (100 - t["humidity"]) * (1 - 0.04 * age(t))}
    for study, expected in [
        (steady, [False, False]),
        (changed(fewer, **drier), [True, True]),
        (changed(fewer, **wetter), [False, False]),
    ]:
        results = Results(study)
        claims = ["climate.severity_rises", "climate.fires_fall_alone"]
        assert [results[name].holds for name in claims] == expected


def test_a_moved_station_is_flagged():
    study = years(20)
    moved = (study.table["region"] == study.regions[1]) & (age(study.table) >= 11)
    assert not Results(study)["climate.has_steps"].holds
    steps = Results(changed(study, wind=study.table["wind"] + 6 * moved))["season_steps"]
    assert steps.iloc[0].tolist()[:4] == ["wind", study.regions[1], 2012, pytest.approx(6, abs=1.5)]


def test_class_shares_are_those_of_a_cross_table():
    results = Results(all_year())
    days, shares = results["recomputed"], results["class_shares"]["share"]
    for name in ("fire", "burned_area"):
        expected = days.groupby("danger")[name].sum() / days[name].sum()
        assert shares[name].drop("upper").to_dict() == pytest.approx(expected.to_dict())
    assert shares["rate", "low"] == pytest.approx(days.loc[days["fwi"] < 11.2, "fire"].mean())


def verdicts(study):
    results = Results(study)
    names = ["index_informs", "local_limits_better", "rival_better"]
    return [results[f"danger.{name}"].holds for name in names]


def test_fires_by_the_calendar_credit_no_index_and_no_scale():
    study = years(8, 2)
    summer = study.table["date"].dt.month.map({6: 0.1, 7: 0.4, 8: 0.6, 9: 0.2})
    assert verdicts(fires_by(summer, study)) == [False, False, False]


def test_an_index_gets_no_credit_for_what_its_regression_does_to_a_noisy_climatology():
    table = planted().table.drop(index=[20, 50, 51]).reset_index(drop=True)
    study = replace(planted(), table=table)
    results = Results(quick(study, fire=1.0 * (np.random.default_rng(0).random(len(table)) < 0.3)))
    assert not results["danger.index_informs"].holds
    flattered = results["index_skill"].assign(low=0.01)
    assert not index_informs(results["danger_days"], flattered, results["index_over_itself"]).holds


def test_the_scale_or_index_that_fires_follow_is_found():
    study = years(8, 2)
    windy = study.table["region"] == study.regions[0]
    study = changed(study, wind=study.table["wind"] * np.where(windy, 2, 0.3))
    days = Results(study)["danger_days"].days
    assert verdicts(fires_by(0.05 + 0.8 * (days["percentile"] > 75), study))[:2] == [True, True]
    assert verdicts(fires_by(0.05 + 0.8 * (days["index"] > 38), study))[:2] == [True, False]
    results = Results(fires_by(further_index(study, "vpd").rank(pct=True) ** 3, study))
    assert results["danger.rival_better"].holds
    assert results["index_skill"].index[0] == "vpd"


def test_the_forecast_gets_the_index_that_its_days_would_have_had(tmp_path):
    whole = years(6)
    late = whole.table["date"] > "2006-09-23"
    (file := tmp_path / "forecast" / "week.csv").parent.mkdir()
    whole.table[late].dropna(axis=1).drop(columns="fire").to_csv(file, index=False)
    results = Results(rows_of(~late, whole))
    results["forecast_files"] = [file]
    expected = Results(whole)["recomputed"][late].sort_values(["region", "date"])["fwi"]
    assert list(results["forecast_danger"]["index"]) == pytest.approx(list(expected))
    standing = results["region_standing"]
    assert standing["index"].is_monotonic_decreasing
    assert set(standing["date"]) == {pd.Timestamp("2006-09-23")}


def test_a_forecast_of_the_drought_index_is_classed_by_the_record_alone(tmp_path):
    whole = all_year(humidity=np.nan)
    late = whole.table["date"] > "2007-08-24"
    (file := tmp_path / "forecast" / "week.csv").parent.mkdir()
    whole.table.loc[late, ["region", "date", "temperature", "rain"]][:7].to_csv(file, index=False)
    results = Results(rows_of(~late, whole))
    results["forecast_files"] = [file]
    week = results["forecast_danger"]
    limits = np.percentile(results["danger_days"].days["index"], [50, 75, 90, 97, 99])
    assert len(week) == 7
    assert list(week["danger"].cat.codes) == list(np.digitize(week["index"], limits))


def test_the_outlook_names_every_region_in_the_worst_class_and_its_first_day():
    fwi, dates = [55, 71, 75, 72, 60], pd.to_datetime([f"2022-08-1{k}" for k in (1, 2, 3, 4, 5)])
    days = pd.DataFrame({"region": list("AABBC"), "date": dates, "index": fwi})
    found = outlook(days.assign(danger=danger_class(fwi)))
    said = ["15 August 2022", "very extreme", "B and A", "12 August 2022"]
    assert [value.text for value in found.values()] == said


def test_a_fetched_forecast_is_credited_beside_a_station_s_weather(tmp_path):
    place = {"North": {"latitude": 43.5, "longitude": 5}}
    study = quick(simulate(), settings={"regions": Settings(regions=place).regions})
    fetched, own = (tmp_path / "forecast" / n for n in ("forecast_43.5000N_5.0000E.csv", "my.csv"))
    assert "Open-Meteo" in sources(study, [fetched]).text
    assert "Open-Meteo" not in sources(study, [own]).text + sources(study, []).text


def test_a_fetched_study_names_its_services_and_no_files_of_its_own():
    study = years(6)
    weather, fires = Credit("ERA5", None, tuple(study.regions)), Credit("MODIS", None, ())
    unnamed = quick(study, settings={"source": Settings().source})
    found = Results(replace(unnamed, fetched={"fires": fires, "weather": weather}))
    assert found["description.source"]["all"].text == "Open-Meteo.com (CC BY 4.0); NASA FIRMS"
    found = Results(replace(unnamed, fetched={"fires": fires}))
    assert found["bulletin.sources"].text == "the files supplied with this study; NASA FIRMS"


def test_the_ranking_shows_the_season_that_burned_most_however_mild():
    study = years(20)
    middling = Results(study)["fire_climate"].index[:-1].drop(2020, errors="ignore")[10]
    area = 1.0 + 9 * (study.table["date"].dt.year == middling)
    shown = printed_rows(Results(changed(study, burned_area=area))["climate.ranking"])
    assert str(middling) in [row[0] for row in shown]


def test_the_limits_and_the_regions_rates_are_those_of_their_percentiles():
    results = Results(years(8, 2))
    days = results["recomputed"]
    fwi = days.groupby("region")["fwi"]
    limits = results["danger.limits"].data.set_index("region")
    assert list(limits.loc["EFFIS"]) == [11.2, 21.3, 38, 50, 70]
    assert limits["extreme"][1:].to_dict() == pytest.approx(fwi.quantile(0.97).to_dict())
    rates = days[days["fwi"] > fwi.transform("quantile", 0.9)].groupby("region")["fire"].mean()
    spread = results["danger.spread"]
    assert (spread["least"].raw, spread["most"].raw) == pytest.approx(sorted(rates), abs=0.01)
    assert spread["most_in"].text == rates.idxmax()


def test_one_summer_has_its_season_published_and_no_climate(algeria):
    results = Results(algeria)
    assert results["climate.seasons"]["days"].tolist() == [122, 122]
    assert "5 well-covered seasons" in str(results["fire_climate"])
    by_hand = pd.concat(calculate(rows, 36) for _, rows in algeria.table.groupby("region"))
    np.testing.assert_allclose(results["danger_days"].days["index"], by_hand["fwi"], rtol=1e-3)


AWKWARD = {
    "no humidity, all year": lambda: all_year(humidity=np.nan),
    "a region that stops": lambda: rows_of(
        lambda t: (t["region"] != t["region"][0]) | (age(t) < 3), years(11)
    ),
    "no fire in years": lambda: changed(years(10, 1), fire=0.0),
    **{n: SHAPES[n] for n in ("only rain", "a fortnight", "one day", "hostile names")},
}


@pytest.mark.parametrize("shape", AWKWARD)
def test_every_exhibit_is_made_or_refused(shape):
    results = Results(quick(AWKWARD[shape]()))
    for name in steps_of("climate", "danger", "bulletin"):
        if isinstance(exhibit := results[name], Figure):
            assert "nan" not in exhibit.alt.split()
            with themed():
                exhibit.plot.draw()
        elif isinstance(exhibit, Table):
            assert "nan" not in str(printed_rows(exhibit)).lower()
    if "humidity" in shape:
        assert results["climate.index"].text == "Keetch–Byram index"
        assert isinstance(results["bulletin.season"], Figure)
        assert set(results["climate.normal"].data["index"]) == {"kbdi"}
