import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import calculate, weather

from firereport import fire_weather, list_gaps
from firereport.data.schema import INDICES, WEATHER
from firereport.data.seasons import number_seasons, well_covered
from firereport.fwi.series import fire_weather_grid

SIX = list(INDICES)


def record(*periods, **options):
    """One region's weather in the given periods."""
    dates = np.concatenate([pd.date_range(*period.split()) for period in periods])
    return weather(regions=1, days=len(dates), **options).assign(date=dates)


def cut(table, first, last, readings=WEATHER):
    return table.assign(**{n: table[n].mask(table["date"].between(first, last)) for n in readings})


def events(table, latitude=45, **settings):
    found = list_gaps(
        fire_weather(table, latitude=latitude, **settings), latitude=latitude, **settings
    )
    return [f"{row.event} {row.first:%F} {row.days}" for row in found.itertuples()]


def test_an_empty_humidity_leaves_that_day_empty_but_for_the_dc():
    table = weather(regions=1, days=3).assign(humidity=[40, np.nan, 35])
    found = fire_weather(table, latitude=45)
    assert found.loc[1, [*SIX, "dsr", "danger"]].dropna().index.tolist() == ["dc"]
    np.testing.assert_allclose(found.loc[2, SIX].tolist(), calculate(table.fillna(37.5), 45).loc[2])


@pytest.mark.parametrize("rows_absent", [True, False])
def test_a_short_gap_is_crossed_on_interpolated_readings_and_no_rain(rows_absent):
    table = cut(weather(regions=1, days=20), "2001-06-05", "2001-06-07")
    filled = table.fillna({"rain": 0}).assign(**{n: table[n].interpolate() for n in WEATHER[:3]})
    known = table["rain"].notna()
    found = fire_weather(table[known] if rows_absent else table, latitude=45)[SIX]
    np.testing.assert_allclose(found.dropna(), calculate(filled, 45)[known])
    assert events(table) == ["start 2001-06-01 1", "short gap 2001-06-05 3"]


@pytest.mark.parametrize("rows_absent", [True, False])
@pytest.mark.parametrize("period", ["2001-06-01 2001-09-30", "2001-01-01 2003-12-31"])
def test_a_midsummer_gap_neither_resets_the_dc_nor_passes_unseen(period, rows_absent):
    whole = record(period, wet=0.05)
    table = cut(whole, "2001-07-01", "2001-08-09")
    table = table.dropna(subset="rain") if rows_absent else table
    found = fire_weather(table, latitude=45).set_index("date")
    assert found.loc["2001-07-01":"2001-09-30", "dc"].isna().all()
    assert found.loc["2001-08-10":"2001-08-12", "fwi"].isna().all()
    assert found.loc["2001-08-20":, "ffmc"].notna().all()
    assert events(table)[1:] == ["long gap 2001-07-01 40"]
    assert number_seasons(table).nunique() == 1


def test_indices_return_once_rain_has_erased_the_gap():
    whole = record("2001-01-01 2001-12-31", wet=0.05)
    whole.loc[whole["date"].between("2001-10-01", "2001-10-05"), "rain"] = 80.0
    found = fire_weather(cut(whole, "2001-07-01", "2001-07-31"), latitude=45)
    resumed = list_gaps(found, latitude=45)["resumed"].iloc[-1]
    assert pd.Timestamp("2001-10-01") <= resumed <= pd.Timestamp("2001-10-05")
    np.testing.assert_allclose(found[SIX][280:], calculate(whole, 45)[280:], atol=0.5)


def test_many_short_gaps_count_as_long():
    table = weather(regions=1, wet=0.05).assign(rain=lambda t: t["rain"].mask(t.index % 5 > 2))
    assert fire_weather(table, latitude=45)["dc"][60:].isna().all()


def test_weekly_readings_get_no_indices():
    assert fire_weather(weather()[::7], latitude=45)[SIX].isna().all(axis=None)


@pytest.mark.parametrize(
    ("periods", "latitude", "second"),
    [
        (["2001-06-01 2001-09-30", "2002-06-10 2002-09-30"], 45, "start"),
        (["2001-08-15 2001-09-30", "2002-05-01 2002-09-30"], 45, "start"),
        (["2001-08-15 2001-11-30", "2002-03-01 2002-09-30"], 45, "start"),
        (["2001-01-01 2001-04-30", "2001-10-01 2002-04-30"], -35, "start"),
        (["2001-04-01 2001-11-30", "2002-04-01 2002-11-30"], -12, "start"),
        (["2001-06-01 2001-09-30", "2002-08-01 2002-09-30"], 45, "long gap"),
        (["2001-01-01 2001-11-30", "2002-07-15 2003-12-31"], 45, "long gap"),
        (["2001-07-15 2003-04-01", "2003-07-20 2004-12-31"], 45, "long gap"),
        (["2001-01-01 2001-05-15", "2001-09-01 2001-12-31"], 45, "long gap"),
        (["2001-10-01 2001-12-20", "2002-02-10 2002-04-30"], -35, "long gap"),
    ],
)
def test_only_a_yearly_break_starts_a_season(periods, latitude, second):
    (_, event) = events(record(*periods), latitude)
    assert event.startswith(second)


def test_empty_rows_at_either_end_are_listed():
    table = cut(cut(weather(regions=1), "2001", "2001-06-10"), "2001-09-01", "2002", ["rain"])
    assert events(table) == [
        "long gap 2001-06-01 10",
        "start 2001-06-11 1",
        "long gap 2001-09-01 30",
    ]


@given(st.integers(0, 99), st.integers(12, 121))
def test_with_gaps_later_days_still_play_no_part_and_grids_agree(seed, days):
    table, rng = weather(regions=3, seed=seed), np.random.default_rng(seed)
    for name in WEATHER:
        holes = np.convolve(rng.random(366) < 0.02, np.ones(rng.integers(1, 7)), "same") > 0
        table[name] = table[name].mask(holes & (table.index % 122 > 0) & (table.index < 244))
    whole, earlier = fire_weather(table, latitude=45)[SIX], table.index % 122 < days
    pd.testing.assert_frame_equal(fire_weather(table[earlier], latitude=45)[SIX], whole[earlier])
    grids = {name: table[name].to_numpy().reshape(3, -1).T for name in WEATHER}
    found = fire_weather_grid(**grids, month=table["date"].dt.month[:122], latitude=45)
    np.testing.assert_allclose(np.column_stack([found[n].T.ravel() for n in SIX]), whole)


@pytest.mark.parametrize(("days", "least_given"), [(2, 0.99), (7, 0.5), (30, 0.3)])
def test_what_is_given_after_a_hole_is_close_to_the_uncut_run(days, least_given):
    whole, end = weather(regions=20, days=180, warmth=22), pd.Timestamp("2001-08-01")
    holed = cut(whole, end - pd.Timedelta(days=days - 1), end)
    error = fire_weather(holed, latitude=45)["fwi"] - fire_weather(whole, latitude=45)["fwi"]
    error = error[whole["date"] > end].abs()
    assert error.notna().mean() > least_given
    assert error.mean() < 0.5


NORTH = {"latitude": 55, "season_start": "04-15", "season_end": "10-15"}
SOUTH = {"latitude": -35, "season_start": "10-01", "season_end": "04-30"}
YEARS = weather(regions=1, first="01-01", days=1300, warmth=18, wet=0.08)


# From xclim 1.0.1's cffwis_indices, with these windows as its season_mask.
@pytest.mark.parametrize(
    ("settings", "first_dcs", "mean_fwi", "days"),
    [
        (NORTH, [19.9797, 18.8835, 19.1273, 17.9999], 18.07798, 652),
        (NORTH | {"overwinter": True}, [19.9797, 558.4569, 713.2795, 532.4094], 19.483302, 652),
        (SOUTH, [17.9903, 20.3006, 19.4333], 19.657702, 757),
        (
            SOUTH | {"overwinter": True, "carry_over": 0.5, "wetting_efficiency": 0.9},
            [239.8134, 601.2735, 738.0234],
            20.850171,
            757,
        ),
    ],
)
def test_windows_and_overwintering_agree_with_xclim(settings, first_dcs, mean_fwi, days):
    # Beside a shorter region, whose seasons must not mix with these.
    table = pd.concat([YEARS[400:900].assign(region="other"), YEARS])
    found = fire_weather(table, **settings)[500:]
    opening = found["date"].dt.strftime("%m-%d") == settings["season_start"]
    assert found["dc"][opening].tolist() == pytest.approx(first_dcs, abs=1e-4)
    assert (found["fwi"].mean(), found["fwi"].count()) == pytest.approx((mean_fwi, days))


def test_overwintering_needs_only_rain_in_winter_and_does_not_guess_it():
    settings, winter = NORTH | {"overwinter": True}, ("2001-10-16", "2002-04-14")
    whole = fire_weather(YEARS, **settings)[SIX]
    gauge = fire_weather(cut(YEARS, *winter, WEATHER[:3]), **settings)[SIX]
    pd.testing.assert_frame_equal(gauge, whole)
    found = fire_weather(cut(YEARS, *winter), **settings).set_index("date")
    assert found.loc["2002-04-15":"2002-06-01", "dc"].isna().all()
    assert events(cut(YEARS, *winter), **settings)[1:3] == [
        "long gap 2001-10-16 181",
        "overwintered start 2002-04-15 1",
    ]


@pytest.mark.parametrize("rows", [slice(0), slice(30)])
def test_no_day_in_season(rows):
    assert fire_weather(YEARS[rows], **NORTH, overwinter=True)[SIX].isna().all(axis=None)
    assert events(YEARS[rows], **NORTH, overwinter=True) == []


def test_poorly_covered_years():
    # 2001 lacks its first four months and 2003 most of July; a tenth of the days costs no year.
    table = cut(record("2001-05-01 2006-12-31"), "2003-07-01", "2003-07-25")
    table["rain"] = table["rain"].mask(table.index % 10 == 0)
    assert table["date"].dt.year[well_covered(table, "rain")].unique().tolist() == [
        2002,
        2004,
        2005,
        2006,
    ]
    assert well_covered(weather(seasons=3), "rain").all()
    assert not well_covered(weather(), "fwi").any()
