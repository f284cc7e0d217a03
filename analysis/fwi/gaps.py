"""The rule for missing readings: bridge a short gap, and bound a long one.

The codes run through every gap, on readings interpolated across it and no rain. A short gap needs
no more. Through any other they also run in wet weather and in dry, and afterwards an index is
given only on days when those two runs agree. A day never gets an index that needs a reading which
it lacks. ``benchmarks/gap_error.py`` measures the error.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..data.schema import INDICES, WEATHER
from .codes import MOISTURE_CODES, Array

# A gap is not short if it brings the days that lack its reading to more than this in a month.
MOST_MISSING, MONTH = 10, 30
WET_RAIN = 10.0
# What stands for a missing reading in the wet run and in the dry, from the interpolated one.
BOUNDS: dict[str, Callable[[Array], tuple[Array | float, Array | float]]] = {
    "temperature": lambda usual: (usual - 5, usual + 5),
    "humidity": lambda usual: (np.maximum(usual, 90), np.minimum(usual, 30)),
    "wind": lambda usual: (0.0, np.maximum(usual, 30)),
    "rain": lambda usual: (WET_RAIN, 0.0),
}
# The two runs agree if they are within these points, plus `SHARE` of the index (but the FFMC).
POINTS = {"ffmc": 3.0, "dmc": 5.0, "dc": 30.0, "isi": 1.0, "bui": 5.0, "fwi": 2.0}
POINTS |= {"kbdi": 10.0, "ffdi": 2.0, "nesterov": 300.0}
SHARE = 0.15
NEEDS = {
    name: [key for key in MOISTURE_CODES[code].inputs if key in WEATHER]
    for name, code in zip(INDICES, ("ffmc", "dmc", "dc", "ffmc", "dmc", "ffmc"), strict=True)
}


@dataclass(frozen=True)
class Filled:
    """One reading with its gaps filled, the rows that were `missing`, and those in `long` gaps."""

    values: Array
    missing: Array
    long: Array

    @classmethod
    def of(cls, name: str, values: Array, starts: Array, *, bridge_days: int) -> Filled:
        """Fill series of consecutive days, which begin where `starts` is true."""
        (missing,) = np.isnan(values).nonzero()
        if not len(missing):
            return cls(values, missing, missing)
        (opens,) = ((np.diff(missing, prepend=-2) > 1) | starts[missing]).nonzero()
        lengths = np.diff(opens, append=len(missing))
        first, last = missing[opens], missing[opens + lengths - 1]
        (firsts,) = starts.nonzero()
        since = np.maximum(firsts[firsts.searchsorted(first, "right") - 1], last + 1 - MONTH)
        recent = opens + lengths - missing.searchsorted(since)
        long = ((lengths > bridge_days) | (recent > MOST_MISSING)).repeat(lengths)

        filled = values.copy()
        if name == "rain":
            filled[missing] = 0.0
            return cls(filled, missing, missing[long])
        following = (last + 1) % len(values)
        before = np.where(starts[first], np.nan, values[first - 1])
        after = np.where(starts[following], np.nan, values[following])
        before = np.where(np.isnan(before), after, before)
        slope = np.nan_to_num(after - before) / (lengths + 1)
        steps = missing - (first - 1).repeat(lengths)
        filled[missing] = before.repeat(lengths) + slope.repeat(lengths) * steps
        return cls(filled, missing, missing[long])

    def bounds(self, name: str) -> tuple[Array, Array]:
        """The reading in the wet run and in the dry."""
        wet, dry = self.values.copy(), self.values.copy()
        wet[self.long], dry[self.long] = BOUNDS[name](self.values[self.long])
        return wet, dry


def agree(name: str, wet: Array, dry: Array) -> Array:
    """Where an index is close enough in the two runs to be given."""
    return np.abs(dry - wet) <= POINTS[name] + SHARE * (name != "ffmc") * (wet + dry) / 2
