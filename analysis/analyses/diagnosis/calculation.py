"""An account of how indices were made, and what its faults amount to."""

from dataclasses import dataclass, replace

import pandas as pd

from ...fwi.danger import danger_class
from .recipe import Recipe
from .steps import Steps
from .support import Support

# The most that a reading can credibly average over a season: a heat wave, a gale and a monsoon.
MOST_CREDIBLE = {"temperature": 50, "wind": 40, "rain": 10}


@dataclass(frozen=True)
class Calculation:
    """One way in which indices were made, and the rows made in that way."""

    steps: Steps
    recipe: Recipe
    support: dict[str, Support]

    @property
    def faults(self) -> list[str]:
        """The codes of its faults."""
        return self.recipe.faults

    def season_means(self, reading: str) -> tuple[float, float]:
        """A reading's highest mean over a season, as listed and as the indices have it."""
        versions = (self.steps.given, self.recipe.entered(self.steps.given))
        listed, implied = (
            pd.Series(v[reading]).groupby(v["season"]).mean().max() for v in versions
        )
        return listed, implied

    def blames_indices(self, fault: str) -> bool:
        """Whether the evidence puts `fault` in the indices, and not in an input as listed."""
        if (reading := fault.removesuffix("-unit")) in MOST_CREDIBLE:
            listed, implied = self.season_means(reading)
            return bool(listed < MOST_CREDIBLE[reading] < implied)
        return fault != "latitude-band"

    def days_reclassed(self, fault: str) -> tuple[int, int]:
        """On how many days `fault` alone changes the danger class, and of how many."""
        runs = (self.without(*set(self.faults) - {fault}), self.without(*self.faults))
        faulty, plain = (danger_class(self.steps.rerun(run)["fwi"]).codes for run in runs)
        return int((faulty != plain).sum()), int((plain >= 0).sum())

    @property
    def restarted(self) -> Steps:
        """`steps`, with the restarts allowed for."""
        return self.steps.restarted(self.recipe.restarts)

    def without(self, *faults: str) -> Recipe:
        """The recipe with `faults` put right. Only "latitude-band" changes its `tables`."""
        tables = self.recipe.tables
        if "latitude-band" in faults:
            proper = zip(self.steps.proper, tables, strict=True)
            tables = tuple(k if own[k] else int(own.argmax()) for own, k in proper)
        return replace(self.recipe.without(*faults), tables=tables)
