"""The audit's evidence, laid out so that a reader can weigh it.

Where regions or seasons were computed in different ways, these describe the largest faulty group.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...analyses.diagnosis.calculation import Calculation
from ...analyses.diagnosis.indices import IndexAudit
from ...analyses.diagnosis.search import FACTOR_RANGES, misfit
from ...analyses.diagnosis.steps import MATCH, Steps
from ...analyses.diagnosis.support import FEWEST_DAYS
from ...analyses.requirements import full_weather
from ...analyses.resampling import bootstrap_over
from ...data.schema import CODES, INDICES
from ...data.study import Study
from ...exhibits import NotComputable, analysis, use
from .compute import index_audit

MOST_WET_DAYS = 3000  # a larger study's rain factor is profiled on an even sample


@analysis()
def audit_one_day(study: Study, index_audit: IndexAudit = use(index_audit)) -> pd.DataFrame:
    """Each code beside what follows from the day before, as ``defined`` and with the ``faults``."""
    found = index_audit.calculations[0]
    steps, plain = found.steps, found.without(*found.faults)
    places = study.table[["region", "date"]].iloc[steps["row"]]
    checks = pd.concat(
        places.assign(
            code=name,
            wet=steps["rain"] > 0,
            supplied=steps[name],
            defined=steps.expected(name, plain),
            faults=found.restarted.expected(name, found.recipe),
        )[steps.checkable(name)]
        for name in CODES
    )
    if checks.empty:
        raise NotComputable("No moisture code comes with its readings on consecutive days.")
    return checks.reset_index(drop=True)


@dataclass(frozen=True)
class RainProfile:
    """How well each rain factor explains the codes of wet days.

    Attributes
    ----------
    errors
        The median absolute error of each code (column) at each factor (index).
    factor, limits
        The audit's estimate, and its 95% block-bootstrap limits (NaN with too few wet dates).
    """

    errors: pd.DataFrame
    factor: float
    limits: tuple[float, float]
    days: int


def _rain_errors(steps: Steps, found: Calculation, name: str, factors: np.ndarray) -> np.ndarray:
    recipes = (replace(found.recipe, rain=factor) for factor in factors)
    return np.column_stack([steps[name] - steps.expected(name, recipe) for recipe in recipes])


def _rain_limits(wet: Steps, found: Calculation, study: Study) -> tuple[float, float]:
    """Resample blocks of dates, and find the best factor on a fine grid in each resample."""
    offsets = np.geomspace(1e-4, 0.3, 60)
    factors = found.recipe.rain * np.exp([*-offsets[::-1], 0, *offsets])
    loss = sum(misfit(_rain_errors(wet, found, name, factors)) for name in CODES)
    try:
        bootstrap = bootstrap_over(wet["day"], study.settings.analysis)
    except NotComputable:
        return np.nan, np.nan
    low, high = bootstrap.interval(factors[bootstrap.sums(loss).argmin(axis=1)])
    return (np.nan, np.nan) if low == factors[0] or high == factors[-1] else (low, high)


@analysis(seconds=0.5)
def audit_rain_profile(study: Study, index_audit: IndexAudit = use(index_audit)) -> RainProfile:
    """The error on wet days against the rain factor, with any other faults allowed for."""
    found = index_audit.calculations[0]
    if "rain-unit" not in found.faults:
        raise NotComputable("The indices and the rain agree on its unit.")
    steps = found.restarted
    usable = np.any([steps.checkable(name) for name in CODES], axis=0)
    (rows,) = (usable & (steps["rain"] > 0)).nonzero()
    if len(rows) < FEWEST_DAYS:
        raise NotComputable("Too few wet days have a moisture code to check the unit of the rain.")
    wet = steps.take(rows[:: len(rows) // MOST_WET_DAYS + 1])
    codes = [name for name in CODES if wet.checkable(name).any()]
    low, high = FACTOR_RANGES["rain"]
    factors = np.union1d(np.geomspace(low, high, 81), [found.recipe.rain or low])
    errors = {
        name: np.median(abs(_rain_errors(wet, found, name, factors))[wet.checkable(name)], axis=0)
        for name in codes
    }
    return RainProfile(
        pd.DataFrame(errors, pd.Index(factors, name="factor")),
        found.recipe.rain,
        _rain_limits(wet, found, study),
        len(wet),
    )


@analysis()
def audit_day_lengths(index_audit: IndexAudit = use(index_audit)) -> pd.DataFrame:
    """The DC's day-length term by month: ``implied`` by its rise on dry days, and as ``defined``.

    ``used`` is the entry that the audit found to have been read. Only the regions that share the
    first one's tables take part.
    """
    found = index_audit.calculations[0]
    if "month-shift" not in found.faults:
        raise NotComputable("No code was found to use another month’s day length.")
    steps, plain = found.restarted, found.without(*found.faults)
    entered, tables = found.recipe.entered(steps.given), np.array(found.recipe.tables)
    rise = steps["dc"] - steps["dc_before"]
    terms = pd.DataFrame(
        {
            "month": steps["month"],
            "implied": 2 * rise - 0.36 * np.maximum(entered["temperature"] + 2.8, 0),
            "defined": plain.entered(steps.given)["dc_day_length"],
            "used": entered["dc_day_length"],
        }
    )
    alike = tables[steps["region"]] == tables[steps["region"][0]]
    months = terms[alike & (steps["rain"] == 0) & (rise > 0)].dropna().groupby("month", sort=False)
    if not len(months):
        raise NotComputable("The day length shows in the DC of dry days, and there is none.")
    return months.median().assign(days=months.size()).reset_index()


@dataclass(frozen=True)
class Reruns:
    """Whole seasons run from the weather alone, adding one fault at a time.

    Attributes
    ----------
    scores
        ``fault`` (empty for the equations as defined), ``index``, ``days``, ``matched``, ``rmse``.
    diagnosed
        The indices of the run with every fault, indexed by the rows' positions in the study.
    """

    scores: pd.DataFrame
    diagnosed: pd.DataFrame


@analysis(requires=full_weather)
def audit_reruns(index_audit: IndexAudit = use(index_audit)) -> Reruns:
    """How far each further fault brings a season-long run towards the supplied indices."""
    found = index_audit.calculations[0]
    if not found.faults:
        raise NotComputable("No systematic fault was found.")
    scores = []
    for kept, fault in enumerate(["", *found.faults]):
        rerun = found.steps.rerun(found.without(*found.faults[kept:]))
        for name in INDICES:
            if len(error := pd.Series(found.steps[name] - rerun[name]).dropna()):
                rmse = np.sqrt(error.pow(2).mean())
                scores.append((fault, name, len(error), int((error.abs() <= MATCH).sum()), rmse))
    if not scores:
        raise NotComputable("No day has both a supplied index and the weather to recompute it.")
    columns = ["fault", "index", "days", "matched", "rmse"]
    return Reruns(pd.DataFrame(scores, columns=columns), pd.DataFrame(rerun, found.steps["row"]))
