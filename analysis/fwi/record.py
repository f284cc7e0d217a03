"""A data frame's weather as checked arrays, in order of region and date."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.schema import UNITS, WEATHER
from ..errors import FireReportError
from .codes import Array

POSSIBLE = {"temperature": (-90, 60), "humidity": (0, 105), "wind": (0, 410), "rain": (0, 2000)}


@dataclass(frozen=True)
class Record:
    """A frame's rows sorted by region, then date.

    Attributes
    ----------
    order
        The position in the frame of each sorted row.
    regions, region
        The names (``[None]`` without a region column), and each row's place among them.
    day
        Days since 1970.
    weather, unsorted
        The readings, and the pair of `region` and `day`, still in the frame's order.
    """

    order: Array
    regions: list
    region: Array
    day: Array
    weather: dict[str, Array]
    unsorted: tuple[Array, Array]

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Record:
        """Check and sort `frame`."""
        for name in ("date", *WEATHER):
            if (found := list(frame.columns).count(name)) != 1:
                raise FireReportError(
                    f"The indices need one column each named date, {', '.join(WEATHER)}; "
                    f"there are {found} named {name}."
                )
        region, regions = np.zeros(len(frame), dtype=int), [None]
        if "region" in frame:
            region, distinct = pd.factorize(frame["region"])
            regions = list(distinct)
            _refuse(frame["region"], region < 0, "every row needs a region")
        unsorted = region, day = region, _days(frame["date"])
        # Both sorts are quick: dates come in long runs, and small integers are sorted by radix.
        order = np.lexsort((day, region.astype(np.min_scalar_type(len(regions)))))
        region, day = np.arange(len(regions)).repeat(np.bincount(region, minlength=1)), day[order]
        repeated = np.zeros(len(frame), dtype=bool)
        repeated[order[1:][(day[1:] == day[:-1]) & (region[1:] == region[:-1])]] = True
        cure = "keep one row a day, and name different places in a region column"
        _refuse(frame["date"], repeated, f"this date is repeated; {cure}")
        weather = {name: _reading(frame[name], name) for name in WEATHER}
        return cls(order, regions, region, day, weather, unsorted)


def months_of(day: Array) -> Array:
    """The month, from 1 to 12, of each of some days since 1970."""
    dates = np.arange(first := day.min(initial=0), day.max(initial=0) + 1).astype("M8[D]")
    return (dates.astype("M8[M]").astype(int) % 12 + 1).astype(np.int16)[day - first]


def _refuse(column: pd.Series, wrong: Array, reason: str) -> None:
    if wrong.any():
        row = wrong.argmax()
        raise FireReportError(
            f"Row {column.index[row]}, column {column.name}, holds {column.iloc[row]}: {reason}."
        )


def _days(column: pd.Series) -> Array:
    cure = "give dates as datetimes, or as text of the form 2024-06-30"
    if pd.api.types.is_datetime64_any_dtype(column):
        dates = column.dt.tz_localize(None)
    else:  # the local date as written, whatever time or offset follows it
        dates = pd.to_datetime(column.astype("str").str[:10], format="%Y-%m-%d", errors="coerce")
    _refuse(column, dates.isna().to_numpy(), cure)
    return dates.to_numpy().astype("M8[D]").view(np.int64)


def _reading(column: pd.Series, name: str) -> Array:
    numbers = column
    if not pd.api.types.is_float_dtype(column):
        numbers = pd.to_numeric(column, errors="coerce")
        _refuse(column, (numbers.isna() & column.notna()).to_numpy(), "this is not a number")
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    low, high = POSSIBLE[name]
    cure = f"{name} lies between {low} and {high} {UNITS[name]}; convert it, or mark it missing"
    _refuse(column, (values < low) | (values > high), cure)
    # Sensors read a little over saturation.
    return np.minimum(values, 100) if name == "humidity" and (values > 100).any() else values
