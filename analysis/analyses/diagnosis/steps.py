"""One-day checks: each supplied index against the supplied values that it is made from.

A moisture code is checked from the day before, so start-up codes play no part and an error in
one row does not spread through the season.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...data.schema import ATTRIBUTES, CODES, WEATHER
from ...data.study import Study
from ...fwi.behaviour import buildup_index, fire_weather_index, initial_spread_index
from ...fwi.codes import MOISTURE_CODES, Array
from ...fwi.series import run_codes, with_behaviour
from ...learn.folds import day_numbers
from ..indices import in_supplied_season, with_seasons
from .recipe import Recipe, Restarts, proper_tables

_BEHAVIOUR = {"isi": initial_spread_index, "bui": buildup_index, "fwi": fire_weather_index}
SOURCES = {
    **{
        name: (f"{name}_before", *(key for key in code.inputs if key in WEATHER))
        for name, code in MOISTURE_CODES.items()
    },
    "isi": ("ffmc", "wind"),
    "bui": ("dmc", "dc"),
    "fwi": ("isi", "bui"),
}
MATCH = 0.15  # two values printed to one decimal agree when they differ by no more
# Published variants of the equations differ by up to this much in a day, plus this share of
# the ISI, or of the DMC after rain.
_VARIANTS, _VARIANTS_SHARE = 0.08, 0.003
_FACTOR_ERROR = 0.02  # how far off an estimated factor may be


def _rounding(values: Array) -> float:
    """The most that rounding can have moved a value: it is kept to no decimals, or to one."""
    known = values[~np.isnan(values)]
    return 0.5 if (known == known.round()).all() and len(np.unique(known)) > 2 else 0.05


def equation(name: str, inputs: Mapping[str, Array]) -> Array:
    """One index from its sources, as they reached the equations."""
    # A wrong recipe can take the equations out of their domain; NaN then matches nothing.
    with np.errstate(all="ignore"):
        if name in CODES:
            return MOISTURE_CODES[name].after(inputs[f"{name}_before"], inputs)
        return _BEHAVIOUR[name](*(inputs[key] for key in SOURCES[name]))


@dataclass(frozen=True)
class Steps:
    """A table's rows, each with the codes of the day before.

    Attributes
    ----------
    given
        The attributes; ``ffmc_before`` and so on (NaN without a row for the day before); and
        each row's ``row`` in the table, ``region``, ``season``, ``day``, ``month`` and
        ``day_of_month``. Regions and seasons are numbered through the whole table, and the
        rows are in their order.
    rounding
        The most that rounding can have moved each of the values.
    proper
        Regions by `recipe.TABLES`: the day-length tables that each may rightly have used.
    start_up
        The study's codes on the day before a season.
    """

    given: dict[str, Array]
    rounding: dict[str, float]
    proper: Array
    start_up: dict[str, float]

    @classmethod
    def of(cls, study: Study) -> Steps:
        """The seasons that supply an index. Others are no evidence of how indices were made."""
        table = with_seasons(study).reset_index(drop=True)
        table = table[in_supplied_season(table)]
        region, names = table["region"].factorize()
        given = {name: table[name].to_numpy(float) for name in ATTRIBUTES}
        rounding = {name: _rounding(values) for name, values in given.items()}
        given |= {
            "row": table.index.to_numpy(),
            "region": region,
            "season": table.groupby([region, "season"]).ngroup().to_numpy(),
            "day": day_numbers(table["date"]),
            "month": table["date"].dt.month.to_numpy(),
            "day_of_month": table["date"].dt.day.to_numpy(),
        }
        follows = np.r_[False, (np.diff(given["season"]) == 0) & (np.diff(given["day"]) == 1)]
        for name in CODES:
            given[f"{name}_before"] = np.where(follows, np.roll(given[name], 1), np.nan)
            rounding[f"{name}_before"] = rounding[name]
        proper = np.array([proper_tables(study.latitudes.get(name)) for name in names])
        return cls(given, rounding, proper, dict(study.settings.start_up))

    def __len__(self) -> int:
        return len(self.given["row"])

    def __getitem__(self, name: str) -> Array:
        return self.given[name]

    def take(self, rows: Array) -> Steps:
        """Some of the rows, by mask or position."""
        return replace(self, given={name: values[rows] for name, values in self.given.items()})

    def changed(self, values: Mapping[str, Array]) -> Steps:
        """The same rows with some `values` replaced."""
        return replace(self, given={**self.given, **values})

    def starting(self, starts: Array) -> Steps:
        """The same rows, with a new season from each of `starts`."""
        befores = {f"{n}_before": np.where(starts, np.nan, self[f"{n}_before"]) for n in CODES}
        return self.changed(befores | {"season": self["season"] + starts.cumsum()})

    def restarted(self, restarts: Restarts | None) -> Steps:
        """The same rows, with those of any `restarts` following from their start-up values."""
        if not restarts:
            return self
        here = np.isin(self["row"], restarts.rows)
        befores = {
            f"{n}_before": np.nan if restarts.printed else v for n, v in restarts.start.items()
        }
        return self.changed({key: np.where(here, v, self[key]) for key, v in befores.items()})

    def checkable(self, name: str) -> Array:
        """The rows that hold an index and all its sources."""
        return ~np.isnan(sum((self[key] for key in SOURCES[name]), self[name]))

    def expected(self, name: str, recipe: Recipe) -> Array:
        """What an index should be in each row."""
        return equation(name, recipe.entered(self.given))

    def rerun(self, recipe: Recipe) -> dict[str, Array]:
        """The six indices from the weather alone, without a look at yesterday's supplied codes."""
        inputs, restarts = recipe.entered(self.given), recipe.restarts or Restarts({})
        first = np.diff(self["season"], prepend=-1) != 0
        again = np.isin(self["row"], restarts.rows)
        again |= first & restarts.monthly & (self["day_of_month"] == 1)
        from_here = np.roll(again, 1) & ~first if restarts.printed else again
        starts = first | from_here
        usual = {name: v for name, v in self.start_up.items() if name not in restarts.start}
        with np.errstate(all="ignore"):
            codes = run_codes(inputs, starts=first, start_up=usual)
            for name, value in restarts.start.items():
                values = np.where(from_here, value, self.start_up[name])[starts]
                codes |= run_codes(inputs, starts=starts, start_up={name: values})
                codes[name][again & restarts.printed] = value
            return with_behaviour(codes, inputs["wind"])

    def contradicted(self, name: str, recipe: Recipe, *, margin: float = 1) -> Array:
        """Where an index is further from `expected` than rounding, times `margin`, can explain."""
        expected = self.expected(name, recipe)
        varies = self["rain"] > 0 if name == "dmc" else name == "isi"
        allowed = self.rounding[name] + _VARIANTS + _VARIANTS_SHARE * varies * expected
        error = self[name] - expected
        wrong = self.checkable(name) & ~(np.abs(error) <= margin * allowed)
        (doubtful,) = wrong.nonzero()
        slack = self.take(doubtful)._slack(name, recipe, np.sign(error[doubtful]))
        wrong[doubtful] = ~(np.abs(error[doubtful]) <= margin * (allowed[doubtful] + slack))
        return wrong

    def _slack(self, name: str, recipe: Recipe, direction: Array) -> Array:
        """How far the rounding of its sources can move an index up (1) or down (-1)."""
        expected, slack = self.expected(name, recipe), np.zeros(len(self))
        for key in SOURCES[name]:
            lowest = -np.inf if key == "temperature" else 0
            highest = {"humidity": 100, "ffmc": 101, "ffmc_before": 101}.get(key, np.inf)
            estimated = getattr(recipe, key, 1) != 1
            doubt, moves = self.rounding[key] + _FACTOR_ERROR * estimated * abs(self[key]), []
            for step in (-doubt, doubt):
                nudged = self.changed({key: np.clip(self[key] + step, lowest, highest)})
                moves.append(direction * (nudged.expected(name, recipe) - expected))
            slack += np.fmax(np.fmax(*moves), 0)
        return slack
