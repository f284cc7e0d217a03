"""The audit of a table without moisture codes, whose indices can only be run from the start.

One wrong reading or other start-up codes would spoil such a run for weeks. So only a match
counts as evidence: where there is none, nothing is concluded.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from ...fwi.codes import Array
from .calculation import Calculation
from .recipe import Recipe, Restarts
from .restarts import USUAL_STARTS
from .search import (
    CALENDARS,
    Move,
    best_factor,
    closest,
    descend,
    misfit,
    temperature_scales,
    with_tables,
)
from .steps import MATCH, Steps
from .support import Support

BEHAVIOUR = ("isi", "bui", "fwi")
SOUND_SHARE, FAULTY_SHARE = 0.98, 0.7  # of values that must match
FEWEST_VALUES = 30
_SEARCHED_DAYS, _SEARCHED_SEASONS = 100, 4


def _errors(steps: Steps, recipe: Recipe) -> Array:
    rerun = steps.rerun(recipe)
    return np.array([steps[name] - rerun[name] for name in BEHAVIOUR])


def _loss(steps: Steps, recipe: Recipe) -> Array:
    return misfit(_errors(steps, recipe)).sum(axis=0)


def _agrees(steps: Steps, errors: Array) -> Array:
    return np.abs(errors) <= MATCH + 0.01 * np.array([steps[name] for name in BEHAVIOUR])


def matching_values(found: Calculation) -> dict[str, int]:
    """How many values of each index a run reproduces. Of the others, it says nothing."""
    matches = _agrees(found.steps, _errors(found.steps, found.recipe)).sum(axis=1)
    return dict(zip(BEHAVIOUR, matches.tolist(), strict=True))


def _search(steps: Steps, plain: Recipe, supplied: Array) -> Recipe:
    seasons = np.unique(steps["season"][supplied.any(axis=0)])[:_SEARCHED_SEASONS]
    position = np.arange(len(steps)) - np.searchsorted(steps["season"], steps["season"])
    sample = steps.take(np.isin(steps["season"], seasons) & (position < _SEARCHED_DAYS))
    firsts = tuple(steps["row"][(steps["day_of_month"] == 1) & (position > 0)].tolist())
    restarts = [None, *(Restarts(start, rows=firsts, monthly=True) for start in USUAL_STARTS)]
    best = partial(closest, sample, loss=_loss)
    moves: list[Move] = [
        partial(best_factor, sample, reading="rain", loss=_loss),
        partial(best_factor, sample, reading="wind", loss=_loss),
        lambda recipe: best(temperature_scales(recipe)),
        lambda recipe: best(replace(recipe, restarts=each) for each in restarts),
        partial(with_tables, sample, loss=_loss),
        lambda recipe: best(replace(recipe, month_shift=a, fixed_month=b) for a, b in CALENDARS),
    ]
    return with_tables(steps, descend(sample, plain, moves, _loss), _loss)


def match_whole_seasons(steps: Steps) -> Calculation | None:
    """The calculation that reproduces most of the supplied ISI, BUI and FWI, if there is one."""
    plain = with_tables(steps, Recipe(), _loss)
    supplied = ~np.isnan(as_defined := _errors(steps, plain))
    if supplied.sum() < FEWEST_VALUES:
        return None

    def support(trial: Recipe, fault: str) -> Support:
        errors = _errors(steps, trial), _errors(steps, trial.without(fault))
        right, righted = (_agrees(steps, each) for each in errors)
        affected = supplied & ~(np.abs(errors[0] - errors[1]) <= MATCH)
        counts = (affected, right & affected, righted & affected, (right & ~righted).any(axis=0))
        return Support(*(int(count.sum()) for count in counts))

    if _agrees(steps, as_defined)[supplied].mean() >= SOUND_SHARE:
        return Calculation(steps, plain, {})
    found = _search(steps, plain, supplied)
    found = found.without(*(f for f in found.faults if not support(found, f).convincing))
    if not found.faults or _agrees(steps, _errors(steps, found))[supplied].mean() < FAULTY_SHARE:
        return None
    return Calculation(steps, found, {fault: support(found, fault) for fault in found.faults})
