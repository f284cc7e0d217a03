import numpy as np
import pytest
from scipy import signal

from firereport.errors import NotComputable
from firereport.stats.bootstrap import BlockBootstrap


def test_weighted_means_equal_means_of_the_resampled_rows():
    rng = np.random.default_rng(0)
    dates, x = rng.permutation(np.tile(np.arange(53), 2)), rng.normal(size=106)
    bootstrap = BlockBootstrap.over(dates, resamples=5)
    assert all(len(set(bootstrap.block[dates == date])) == 1 for date in range(53))
    literal = [np.repeat(x, w[bootstrap.block].astype(int)).mean() for w in bootstrap.weights]
    np.testing.assert_allclose(bootstrap.means(x), literal)


def test_interval_covers_the_mean_of_an_autocorrelated_season():
    noise = np.random.default_rng(0).normal(size=(122, 1000))
    series = signal.lfilter([1], [1, -0.5], noise, axis=0)
    bootstrap = BlockBootstrap.over(np.arange(122))
    low, high = bootstrap.interval(bootstrap.means(series))
    assert 0.91 < np.mean((low < 0) & (high > 0)) < 0.97


def test_a_fortnight_is_too_short():
    with pytest.raises(NotComputable, match="only 14 dates"):
        BlockBootstrap.over(np.arange(14))


def test_rows_in_three_blocks_of_twenty_get_no_interval():
    few = BlockBootstrap.over(np.arange(200)).take(np.arange(30))
    assert np.isnan(few.interval(few.means(np.arange(30)))).all()
