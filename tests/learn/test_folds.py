import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_predict

from firereport.errors import NotComputable
from firereport.learn.folds import Blocks, check_trainable, inner_folds


def summers(years, start="06-01", days=122):
    return np.concatenate(
        [pd.date_range(f"{2000 + y}-{start}", periods=days) for y in range(years)]
    )


def starts(blocks):
    return pd.to_datetime(np.array(blocks.starts, dtype="datetime64[D]"))


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=200), st.integers(0, 9))
def test_every_row_is_held_out_once_and_beyond_the_gap(days, gap):
    days = np.array(days)
    folds = Blocks.of_seasons(days, gap=gap).split(days)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(days)))
    for train, test in folds:
        assert (np.abs(days[train][:, None] - days[test]) > gap).all()


def test_one_season_gives_equal_blocks_with_shared_dates_together():
    dates = np.tile(summers(1), 2)
    folds = Blocks.of_seasons(dates).split(dates)
    # 122 dates are 2 × 16 + 6 × 15, with two rows each; the gap takes three dates on each side.
    assert [len(fold.test) for fold in folds] == [32, 32, 30, 30, 30, 30, 30, 30]
    assert [len(folds[0].train), len(folds[2].train)] == [244 - 32 - 6, 244 - 30 - 12]


@pytest.mark.parametrize(
    ("years", "unit", "count"), [(4, "dates", 8), (5, "seasons", 5), (20, "seasons", 8)]
)
def test_five_seasons_or_more_stay_whole(years, unit, count):
    blocks = Blocks.of_seasons(summers(years))
    assert (blocks.unit, blocks.count) == (unit, count)
    assert (set(starts(blocks).strftime("%m-%d")) == {"06-01"}) == (unit == "seasons")


def test_unbroken_forty_years_are_cut_into_whole_years():
    blocks = Blocks.of_seasons(pd.date_range("1984-01-01", "2023-12-31"))
    assert blocks.unit == "years"
    assert list(starts(blocks).strftime("%F")) == [f"{y}-01-01" for y in range(1989, 2020, 5)]


def test_overlapping_seasons_are_cut_where_fewest_rows_fall():
    dates = np.concatenate([summers(6, "03-01", 275)] * 3 + [summers(6, "10-01", 200)])
    assert set(starts(Blocks.of_seasons(dates)).month) <= {12, 1, 2}


def test_stray_dates_around_one_season_are_not_seasons():
    assert Blocks.of_seasons([-400, -200, *range(120), 300, 500]).unit == "dates"


def test_forward_folds_train_on_the_past_only():
    days = np.arange(80)[::-1]
    folds = Blocks.of_dates(days).forward(days)  # by default, the first two of eight only train
    assert [fold.number for fold in folds] == [3, 4, 5, 6, 7, 8]
    assert all(days[train].max() == days[test].min() - 4 for train, test in folds)


def test_folds_serve_as_scikit_learn_splits():
    y = np.arange(6.0)
    held_out = cross_val_predict(DummyRegressor(), y[:, None], y, cv=inner_folds(y, gap=0))
    assert list(held_out) == [3.5, 3.5, 2.5, 2.5, 1.5, 1.5]


def test_a_gap_that_swallows_the_training_rows():
    assert inner_folds([1, 2, 3], gap=3) == []
    with pytest.raises(NotComputable, match="one fold has 0"):
        check_trainable(Blocks.of_dates(range(16), gap=20).split(range(16)))
