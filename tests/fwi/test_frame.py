import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import calculate, weather

from firereport.data.schema import INDICES, WEATHER
from firereport.errors import FireReportError
from firereport.fwi import series
from firereport.fwi.frame import fire_weather

SIX = list(INDICES)
READINGS = st.tuples(
    st.floats(-40, 55), st.floats(0, 100), st.floats(0, 120), st.just(0.0) | st.floats(0, 300)
)


@st.composite
def frames(draw):
    """One to three regions of different lengths, each of one or two yearly seasons."""
    parts = []
    for region in "abc"[: draw(st.integers(1, 3))]:
        for year in range(2020, 2020 + draw(st.integers(1, 2))):
            readings = draw(st.lists(READINGS, min_size=1, max_size=15))
            dates = pd.date_range(f"{year}-01-20", periods=len(readings))
            parts.append(pd.DataFrame(readings, columns=WEATHER).assign(region=region, date=dates))
    return pd.concat(parts, ignore_index=True)


def days(**columns):
    size = max(np.size(values) for values in columns.values()) if columns else 3
    usual = {"temperature": 25.0, "humidity": 40.0, "wind": 10.0, "rain": 0.0}
    return pd.DataFrame({"date": pd.date_range("2024-06-01", periods=size), **usual} | columns)


@given(frames(), st.floats(-90, 90))
def test_agrees_with_a_plain_calculation_of_each_region_alone(frame, latitude):
    expected = pd.concat(calculate(rows, latitude) for _, rows in frame.groupby("region"))
    np.testing.assert_allclose(fire_weather(frame, latitude=latitude)[SIX], expected, 1e-8, 1e-8)


@given(frames())
def test_bounds(frame):
    found = fire_weather(frame, latitude=45)
    numbers = found[[*SIX, "dsr"]].to_numpy()
    assert np.isfinite(numbers).all()
    assert not np.signbit(numbers).any()
    assert (found["ffmc"] <= 101).all()
    assert found["danger"].notna().all()


@given(frames(), st.integers(0, 99))
def test_row_order_does_not_matter_and_is_kept(frame, seed):
    shuffled = frame.sample(frac=1, random_state=seed)
    expected = fire_weather(frame, latitude=45).loc[shuffled.index]
    pd.testing.assert_frame_equal(fire_weather(shuffled, latitude=45), expected)


@given(frames())
def test_regions_are_independent(frame):
    together = fire_weather(frame, latitude={"a": -40, "b": 0, "c": 50})
    alone = fire_weather(frame[frame["region"] == "a"], latitude=-40)
    pd.testing.assert_frame_equal(together.loc[alone.index], alone)


@given(frames())
def test_a_gap_in_another_region_changes_nothing(frame):
    holed = days(region="z", wind=[10, np.nan, 10])
    together = fire_weather(pd.concat([frame, holed], ignore_index=True), latitude=45)
    np.testing.assert_allclose(together[SIX][: len(frame)], fire_weather(frame, latitude=45)[SIX])


def test_rows_outside_the_season_do_not_stand_in_for_as_many_absent_days():
    frame = days(rain=[0.0] * 5).drop(index=2)
    found = fire_weather(frame, latitude=45, season_start="06-02", season_end="06-30")
    assert found["fwi"].notna().tolist() == [False, True, True, True]


@given(frames(), st.integers(0, 24))
def test_later_days_play_no_part(frame, row):
    earlier = frame[frame["date"] <= frame["date"].iloc[row % len(frame)]]
    whole = fire_weather(frame, latitude=45).loc[earlier.index]
    pd.testing.assert_frame_equal(fire_weather(earlier, latitude=45), whole)


def test_batches_join_up_on_frames_and_grids(monkeypatch):
    monkeypatch.setattr(series, "BATCH", 7)
    table = weather(regions=3, days=40)
    expected = pd.concat(calculate(rows, -20) for _, rows in table.groupby("region"))
    np.testing.assert_allclose(fire_weather(table, latitude=-20)[SIX], expected)
    grids = {name: table[name].to_numpy().reshape(3, 40).T for name in WEATHER}
    found = series.fire_weather_grid(**grids, month=table["date"].dt.month[:40], latitude=-20)
    np.testing.assert_allclose(np.column_stack([found[n].T.ravel() for n in SIX]), expected)


def test_chosen_start_up_codes():
    found = fire_weather(days(), latitude=45, start_up={"ffmc": 60, "dc": 300})
    np.testing.assert_allclose(found[SIX], calculate(days(), 45, start=(60, 6, 300)))


def test_humidity_a_little_over_saturation():
    over, at = (fire_weather(days(humidity=[h]), latitude=45)[SIX] for h in (100.4, 100))
    pd.testing.assert_frame_equal(over, at)


def test_zoned_and_text_dates_keep_their_local_day():
    zoned = pd.date_range("2024-07-01 00:30", periods=2, tz="Pacific/Auckland")
    expected = fire_weather(days(date=pd.date_range("2024-07-01", periods=2)), latitude=45)[SIX]
    for dates in (zoned, zoned.astype(str), zoned.date):
        pd.testing.assert_frame_equal(fire_weather(days(date=dates), latitude=45)[SIX], expected)


def test_the_given_frame_is_untouched_and_a_repeated_index_is_harmless():
    frame = days(fwi=[1, 2, 3]).set_axis([7, 7, 7])
    found = fire_weather(frame, latitude=45)
    assert frame["fwi"].tolist() == [1, 2, 3]
    np.testing.assert_allclose(found[SIX], calculate(frame, 45))


def test_no_rows():
    found = fire_weather(days().iloc[:0], latitude=45)
    assert (len(found), list(found)) == (0, [*days(), *SIX, "dsr", "danger"])


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (days().drop(columns="wind"), {}, "0 named wind"),
        (days(humidity=[40, 140]), {}, "Row 1, column humidity, holds 140"),
        (days(rain=[-999]), {}, "mark it missing"),
        (days(temperature=[298]), {}, "°C"),
        (days(wind=["calm"]), {}, "not a number"),
        (days(date=["2024-06-01", "2024-06-01"]), {}, "region column"),
        (days(date=["01/06/2024"]), {}, "2024-06-30"),
        (days(region=["a", None]), {}, "needs a region"),
        (days(), {"latitude": 91}, "from -90"),
        (days(), {"latitude": None}, "from -90"),
        (days(), {"latitude": {"a": 3}}, "one number"),
        (days(region=["a", "b"]), {"latitude": {"a": 3}}, "for 'b'"),
        (days(), {"start_up": {"ffmc": 120}}, "start_up.ffmc"),
        (days(), {"season_start": "04-01"}, "both season_start and season_end"),
        (days(), {"season_start": "02-29", "season_end": "31/10"}, "every year has"),
        (days(), {"overwinter": True}, "needs season_start"),
    ],
)
def test_refusals_name_the_cause(frame, options, message):
    with pytest.raises(FireReportError, match=message):
        fire_weather(frame, **{"latitude": 45} | options)


def test_means_on_the_shipped_study(algeria):
    means = fire_weather(algeria.table, latitude=algeria.latitudes).groupby("region")[SIX].mean()
    # Computed apart from this package, with NumPy and xclim 1.0, from start-up codes 85, 6 and 15.
    expected = [
        [83.40, 84.09, 459.12, 5.49, 105.93, 18.85],
        [87.26, 79.65, 507.61, 7.94, 111.18, 25.64],
    ]
    np.testing.assert_allclose(means, expected, atol=0.005)
