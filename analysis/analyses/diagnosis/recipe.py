"""Recipes: the ways, right and wrong, in which weather can be fed to the equations."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ...fwi.codes import Array
from ...fwi.day_length import BAND_LIMITS, DC_DAY_LENGTH, DMC_DAY_LENGTH

# The pairs of day-length tables in use, as the band of the DMC's and the band of the DC's.
# The last two arise in cffdrs, which draws the limits elsewhere.
TABLES = np.array([(4, 4), (3, 3), (2, 2), (1, 1), (0, 0), (3, 2), (1, 2)])
# The limits of the DMC's bands, then the DC's: ours, and those of two versions of cffdrs.
_CONVENTIONS = (
    (BAND_LIMITS, BAND_LIMITS),
    ((-30, -10, 10, 30), (-30, -20, 20, 30)),
    ((-30, -10, 10, 30), (-30, -10, 10, 30)),
)

# The fields of a recipe that each fault sets.
FAULT_FIELDS = {
    "rain-unit": ("rain",),
    "temperature-unit": ("temperature", "temperature_offset"),
    "wind-unit": ("wind",),
    "month-shift": ("month_shift", "fixed_month"),
    "latitude-band": ("any_latitude",),
    "code-restart": ("restarts",),
}


def proper_tables(latitude: float | None) -> Array:
    """Which of `TABLES` a correct calculation may use; all, for an unknown latitude."""
    if latitude is None:
        return np.ones(len(TABLES), dtype=bool)
    pairs = {
        tuple(int(np.digitize(latitude, limits, right=right)) for limits in convention)
        for convention in _CONVENTIONS
        for right in (False, True)
    }
    return np.array([tuple(pair) in pairs for pair in TABLES])


@dataclass(frozen=True)
class Restarts:
    """Where codes began again, and from what.

    Attributes
    ----------
    start
        The start-up value of each code that restarts.
    printed
        Whether a restart's row shows those values themselves, and not a day's weather on them.
    rows
        Their positions in the table.
    monthly
        Whether they are the first day of every month.
    """

    start: dict[str, float]
    printed: bool = False
    rows: tuple[int, ...] = ()
    monthly: bool = False


@dataclass(frozen=True)
class Recipe:
    """How a table's weather was entered. The defaults are the equations as defined.

    Attributes
    ----------
    rain, wind, temperature
        What each reading was multiplied by.
    temperature_offset
        What was then added to the temperature.
    month_shift
        Months added before the day-length tables were read: -1 is the previous month.
    fixed_month
        The month for which they were read all year, or 0.
    any_latitude
        Whether a region may have used the tables of a latitude other than its own.
    tables
        The row of `TABLES` that each region used.
    restarts
        Any inside a season. One-day checks allow for them through `Steps.restarted`.
    """

    rain: float = 1.0
    wind: float = 1.0
    temperature: float = 1.0
    temperature_offset: float = 0.0
    month_shift: int = 0
    fixed_month: int = 0
    any_latitude: bool = False
    tables: tuple[int, ...] = field(default=(), compare=False)
    restarts: Restarts | None = None

    @property
    def faults(self) -> list[str]:
        """The codes of the ways in which this departs from the definition."""
        return [code for code in FAULT_FIELDS if self.without(code) != self]

    def without(self, *faults: str) -> Recipe:
        """This recipe with `faults` put right."""
        names = [name for code in faults for name in FAULT_FIELDS[code]]
        return replace(self, **{name: getattr(Recipe, name) for name in names})

    def month_read(self, month: Array) -> Array:
        """The month whose day lengths were used in each `month`."""
        if self.fixed_month:
            return np.full_like(month, self.fixed_month)
        return (month - 1 + self.month_shift) % 12 + 1

    def entered(self, given: Mapping[str, Array]) -> dict[str, Array]:
        """`given`, with the weather and day lengths as they reached the equations."""
        bands = TABLES[list(self.tables)][given["region"]]
        month = self.month_read(given["month"]) - 1
        return {
            **given,
            "rain": given["rain"] * self.rain,
            "wind": given["wind"] * self.wind,
            "temperature": given["temperature"] * self.temperature + self.temperature_offset,
            "dmc_day_length": DMC_DAY_LENGTH[bands[:, 0], month],
            "dc_day_length": DC_DAY_LENGTH[bands[:, 1], month],
        }
