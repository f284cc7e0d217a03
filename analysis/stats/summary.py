"""Location, spread, outliers and persistence of numeric columns."""

import numpy as np
import pandas as pd

FENCE = 1.5  # Tukey's: interquartile ranges beyond a quartile


def varying(table: pd.DataFrame) -> list[str]:
    """The columns that take at least two values."""
    return list(table.columns[table.max() > table.min()])


def summarise(table: pd.DataFrame) -> pd.DataFrame:
    """``rows, missing, mean, sd, min, q1, median, q3, max, range`` of each column, skipping NaN."""
    names = {"count": "rows", "std": "sd", "25%": "q1", "50%": "median", "75%": "q3"}
    summary = table.describe().T.rename(columns=names).astype({"rows": int})
    summary.insert(1, "missing", len(table) - summary["rows"])
    return summary.assign(range=summary["max"] - summary["min"]).rename_axis("variable")


def outlier_sides(values: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Mark each value as below (-1), within (0) or above (1) its own group's Tukey fences."""
    q1, q3 = (values.groupby(groups).transform("quantile", q) for q in (0.25, 0.75))
    margin = FENCE * (q3 - q1) + 1e-9  # a value on the fence is within it, whatever the rounding
    return (values > q3 + margin).astype(int) - (values < q1 - margin).astype(int)


def shifted(values: pd.DataFrame, groups: pd.Series, dates: pd.Series, days: int) -> pd.DataFrame:
    """For each row, its group's `values` so many days later; NaN where that day is absent."""
    keyed = values.set_axis(pd.MultiIndex.from_arrays([groups, dates]))
    wanted = pd.MultiIndex.from_arrays([groups, dates + pd.Timedelta(days=days)])
    return keyed.reindex(wanted).set_axis(values.index)


def persistence(values: pd.DataFrame, groups: pd.Series, dates: pd.Series) -> pd.Series:
    """Each column's correlation with itself a day later, about its group's mean."""
    today = values - values.groupby(groups).transform("mean")
    tomorrow = shifted(today, groups, dates, 1)
    today, tomorrow = today.where(tomorrow.notna()), tomorrow.where(today.notna())
    scale = np.sqrt((today**2).sum() * (tomorrow**2).sum())
    return (today * tomorrow).sum() / scale.where(scale > 1e-12)


def decimals(values: pd.Series) -> float:
    """How many decimals the values were recorded to; NaN if more than three.

    >>> decimals(pd.Series([1.0, 2.5, None]))
    1
    """
    known = values.dropna().to_numpy()
    exact = (n for n in range(4) if np.allclose(known, known.round(n), rtol=0, atol=1e-9))
    return next(exact, np.nan)
