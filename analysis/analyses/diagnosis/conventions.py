"""Breaks in the codes that agencies make on purpose: an off-season, and a yearly fresh start."""

import numpy as np
import pandas as pd

from ...data.schema import CODES, INDICES
from ...data.seasons import season_starts
from ...data.study import Study
from ...fwi.codes import Array
from .calculation import Calculation
from .recipe import Recipe
from .restarts import CLEAR
from .search import with_tables
from .steps import Steps

SHORTEST_OFF_SEASON = 14  # days
COOLER = 5  # °C, than the days on which the codes run
_YEAR, _MOST_OF_A_YEAR = 365.25, 270


def _regions(steps: Steps) -> list[Array]:
    return np.split(np.arange(len(steps)), np.flatnonzero(np.diff(steps["region"])) + 1)


def _dormant(steps: Steps, still: Array, wrong: Array) -> Array:
    """The rows of long runs in which a code stands `still`, in the cold or every year.

    Frost can hold a code still too, so a run must have days on which that is `wrong`.
    """
    days = pd.DataFrame({"day": steps["day"], "temperature": steps["temperature"]})
    days = days.assign(run=(~still).cumsum(), wrong=still & wrong)
    dormant = np.zeros(len(steps), dtype=bool)
    for rows in _regions(steps) if days["wrong"].any() else ():
        own = days.iloc[rows]
        runs = own.groupby("run")
        at_end = own["run"].isin(own["run"].iloc[[0, -1]])
        long = (runs["day"].transform("size") >= SHORTEST_OFF_SEASON) | at_end
        idle = long & (runs["wrong"].transform("sum") >= 2)
        cool = runs["temperature"].transform("mean") <= own["temperature"][~idle].mean() - COOLER
        again = own["day"].isin(np.r_[own["day"][idle] - 365, own["day"][idle] + 365])
        # A column that never moves is a placeholder.
        yearly = (again.groupby(own["run"]).transform("mean") > 0.5) & (~idle).any()
        dormant[rows] = idle & (cool | yearly)
    return dormant


def supplied_seasons(study: Study) -> tuple[Steps, Array]:
    """A study's steps, blank in off-seasons and starting a season after each; and those rows.

    In an off-season the codes are empty, or are held at zero or at their last value.
    """
    steps, break_days = Steps.of(study), study.settings.analysis.season_break_days
    recipe = with_tables(steps, Recipe())
    still = {name: steps[name] == steps[f"{name}_before"] for name in CODES}
    wrong = np.logical_or.reduce([still[n] & steps.contradicted(n, recipe) for n in CODES])
    dormant = {name: _dormant(steps, still[name], wrong) for name in CODES}
    any_dormant: Array = np.logical_or.reduce(list(dormant.values()))
    blanks = {name: dormant.get(name, any_dormant) for name in INDICES}
    steps = steps.changed({n: np.where(blank, np.nan, steps[n]) for n, blank in blanks.items()})
    starts: Array = np.logical_or.reduce(
        [~each & np.r_[False, each[:-1]] for each in dormant.values()]
    )
    coded = np.logical_or.reduce([~np.isnan(steps[name]) for name in CODES])
    for rows in _regions(steps):
        latitude = study.latitudes.get(study.table["region"].iloc[steps["row"][rows[0]]])
        rows = rows[coded[rows]]
        starts[rows[season_starts(steps["day"][rows], latitude, break_days=break_days)]] = True
    return steps.starting(starts), steps["row"][any_dormant]


def yearly_starts(found: Calculation) -> Array:
    """The rows on which the codes start a new year, from start-up or from overwintered values.

    Such a break is the only one for most of a year. It falls on 1 January or on the same date in
    another year; or it goes to known start-up values, in about that season or after cool weather.
    """
    steps, restarts = found.steps, found.recipe.restarts
    restart = np.isin(steps["row"], restarts.rows if restarts else ())
    breaks = restart.copy()
    for name in ("dmc", "dc"):
        jump = steps.contradicted(name, found.recipe, margin=CLEAR)
        # A mistyped value jumps and comes back.
        breaks |= jump & ~np.roll(jump, 1) & ~np.roll(jump, -1)
    date, yearly = 100 * steps["month"] + steps["day_of_month"], np.zeros(len(steps), dtype=bool)
    for rows in _regions(steps):
        day, warmth = steps["day"][rows], pd.Series(steps["temperature"][rows])
        own = rows[breaks[rows]]
        dates, times = np.unique(date[own], return_counts=True)
        # Stray jumps come of mistyped readings, and do not count against a yearly pattern.
        own = own[restart[own] | np.isin(date[own], [101, *dates[times > 1]])]
        apart = np.diff(steps["day"][own], prepend=-np.inf, append=np.inf) > _MOST_OF_A_YEAR
        for row in (alone := own[apart[:-1] & apart[1:]]):
            since = steps["day"][row] - day
            cool = warmth[(since >= 0) & (since < 30)].mean() < warmth.mean()
            alike = (steps["day"][alone] - steps["day"][row] + 30) % _YEAR <= 60
            if date[row] == 101 or alike.sum() > 1 or (cool and np.ptp(day) > _MOST_OF_A_YEAR):
                # In a wet year a restart may change too little to be seen.
                fixed = (date[alone] == date[row]).all()
                yearly[rows[date[rows] == date[row]] if fixed else row] = True
    return steps["row"][yearly & (np.diff(steps["season"], prepend=-1) == 0)]
