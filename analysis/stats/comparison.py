"""Means, shares and group differences of series whose neighbouring values are alike.

The variance of a mean is Newey and West's, taken after a first-order autoregression has been
filtered out (prewhitening), with a t reference whose degrees of freedom follow from the
bandwidth and the persistence. Plain Newey-West intervals are far too narrow for short,
persistent series.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.sandwich_covariance import S_hac_simple

ALPHA = 0.05  # the significance level of every test
FEWEST_TIMES = 20  # with fewer, an estimate comes without limits
FEWEST_DEGREES_OF_FREEDOM = 3
MOST_PERSISTENCE = 0.97  # keeps the prewhitening filter invertible


class Estimate(NamedTuple):
    """An estimate, its limits, the two-sided p-value against 0, and the rows behind it."""

    estimate: float
    low: float
    high: float
    p: float
    rows: int


def _serial_mean(values: ArrayLike, order: ArrayLike) -> tuple[float, float, float, int]:
    """The mean, its standard error and degrees of freedom, and the rows behind it."""
    x, times = np.asarray(values, dtype=float), np.asarray(order)
    if times.dtype.kind == "M":
        times = times.astype("datetime64[D]")
    known = ~np.isnan(x)
    x, times = x[known], times[known].astype(int)
    n = len(np.unique(times))
    if n < FEWEST_TIMES:
        return x.mean() if n else np.nan, np.nan, np.nan, len(x)
    bandwidth = round(1.3 * np.sqrt(n))
    degrees_of_freedom = 1.5 * n / bandwidth
    # Rows that share a time are summed, and an absent time counts 0, so lags keep their length.
    residual = np.bincount(times - times.min(), x - x.mean())
    if not np.ptp(x) or not residual.any():
        return x.mean(), 0.0, degrees_of_freedom, len(x)
    rho = residual[1:] @ residual[:-1] / (residual @ residual)
    rho = np.clip(rho + (1 + 4 * rho) / n, 0, MOST_PERSISTENCE)  # the estimate is biased low
    effective = n * (1 - rho) / (1 + rho)  # independent values that would tell as much
    degrees_of_freedom = np.clip(effective, FEWEST_DEGREES_OF_FREEDOM, degrees_of_freedom)
    whitened = np.convolve(residual, [1, -rho])
    variance = S_hac_simple(whitened, nlags=bandwidth - 1).item() / (1 - rho) ** 2
    # Centring on the sample mean removes about bandwidth / n of the variance.
    error = np.sqrt(variance / (1 - bandwidth / n)) / len(x)
    return x.mean(), error, degrees_of_freedom, len(x)


def mean_interval(values: ArrayLike, order: ArrayLike) -> Estimate:
    """The mean of `values`, skipping NaN, with limits that allow for autocorrelation.

    `order` holds each row's date or whole-number time, in any order. Rows may share one.
    """
    mean, error, degrees_of_freedom, rows = _serial_mean(values, order)
    half_width = special.stdtrit(degrees_of_freedom, 1 - ALPHA / 2) * error
    p = 2 * special.stdtr(degrees_of_freedom, -abs(mean) / error) if error else float(mean == 0)
    return Estimate(float(mean), float(mean - half_width), float(mean + half_width), float(p), rows)


def share_interval(values: ArrayLike, order: ArrayLike) -> Estimate:
    """The share of ones among 0/1 `values`: Wilson's interval at the effective sample size.

    The limits stay within 0 and 1. A share of exactly 0 or 1 says nothing of the autocorrelation,
    so its rows count only as many as the degrees of freedom. There is no p-value.
    """
    share, error, degrees_of_freedom, rows = _serial_mean(values, order)
    if np.isnan(error):
        return Estimate(float(share), np.nan, np.nan, np.nan, rows)
    effective = min(rows, share * (1 - share) / error**2) if error else degrees_of_freedom
    tail = special.ndtr(special.stdtrit(degrees_of_freedom, ALPHA / 2))  # Student's, not normal
    low, high = proportion_confint(share * effective, effective, 2 * tail, method="wilson")
    return Estimate(float(share), low, high, np.nan, rows)


def group_differences(
    table: pd.DataFrame, columns: Sequence[str], *, group: str, order: str
) -> pd.DataFrame:
    """Compare each group with the mean of the other groups at the same times.

    Two groups give one comparison, the second less the first. `table` has at most one row per
    group and time; times at which a group has no partner are left out.

    Returns
    -------
    ``variable, group, estimate, low, high, p, rows, p_holm``. The limits hold one at a time;
    ``p_holm`` is adjusted for all the comparisons in the frame.
    """
    groups = list(table[group].unique())
    wide = table.pivot(index=order, columns=group, values=list(columns)).astype(float)
    found = []
    for column in columns:
        series = wide[column]
        total, present = series.sum(axis=1), series.count(axis=1)
        partners = (present - 1).where(present > 1)
        for name in groups[1:] if len(groups) == 2 else groups:
            # Rounding keeps the arithmetic's own error from passing as a difference.
            gap = (series[name] - (total - series[name]) / partners).round(9)
            estimate = mean_interval(gap, wide.index)
            found.append({"variable": column, "group": name, **estimate._asdict()})
    differences = pd.DataFrame(found)
    return differences.assign(p_holm=holm(differences["p"]))


def holm(p: ArrayLike) -> np.ndarray:
    """Adjust p-values for their number by Holm's method, skipping NaN."""
    adjusted = np.array(p, dtype=float)
    tested = ~np.isnan(adjusted)
    if tested.any():
        adjusted[tested] = multipletests(adjusted[tested], method="holm")[1]
    return adjusted
