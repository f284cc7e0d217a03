"""Find the days on which moisture codes start afresh inside a season."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from ...data.schema import CODES
from ...fwi.codes import Array
from .recipe import Recipe, Restarts
from .steps import Steps
from .support import FEWEST_DAYS

USUAL_STARTS = (dict.fromkeys(CODES, 0.0), {"ffmc": 85.0, "dmc": 6.0, "dc": 15.0})
LONG_GAP = 4  # days from one code to the next, beyond which lost drying matters
CLEAR = 5  # a jump is a step this many times further out than rounding can explain


def _explained(steps: Steps, name: str, recipe: Recipe, trial: Restarts) -> Array:
    """The rows whose code is what a restart would give."""
    if name not in trial.start:
        return np.zeros(len(steps), dtype=bool)
    if trial.printed:
        return np.abs(steps[name] - trial.start[name]) <= steps.rounding[name]
    fresh = steps.changed({f"{name}_before": np.full(len(steps), trial.start[name])})
    return ~fresh.contradicted(name, recipe)


def _implied_start(jumps: Mapping[str, Steps], recipe: Recipe) -> dict[str, float]:
    """The value from which each code's jumps follow best, in whole numbers."""
    start = {}
    for name, steps in jumps.items():
        if len(steps) >= FEWEST_DAYS:
            few = steps.take(np.arange(0, len(steps), len(steps) // 50 + 1))
            grid = np.arange(102.0 if name == "ffmc" else 601.0)
            trials = few.take(np.tile(np.arange(len(few)), len(grid)))
            trials = trials.changed({f"{name}_before": grid.repeat(len(few))})
            error = np.abs(trials[name] - trials.expected(name, recipe)).reshape(len(grid), -1)
            start[name] = float(grid[np.fmin(error, 1).sum(axis=1).argmin()])
    return start


def _across_gaps(steps: Steps) -> Steps:
    """Give each row the codes last seen in its season."""
    codes = pd.DataFrame({f"{name}_before": steps[name] for name in CODES})
    last = codes.groupby(steps["season"]).ffill().groupby(steps["season"]).shift()
    return steps.changed({str(key): values.to_numpy() for key, values in last.items()})


def carried_over(steps: Steps, recipe: Recipe) -> Array:
    """The rows on which the slow codes resume after a long, warm gap as if no day had passed."""
    carried, slow = _across_gaps(steps), ("dmc", "dc")
    coded = pd.Series(steps["day"]).where(~np.isnan(steps["dc"]))
    resumed = (steps["day"] - coded.ffill().shift() > LONG_GAP).to_numpy()
    # In the cold or the wet, a code may rightly stand still.
    after = carried.take(resumed & (steps["temperature"] > 10) & (carried["dc_before"] > 50))
    wrong = np.logical_or.reduce([after.contradicted(name, recipe) for name in slow])
    follows = after.checkable("dc") & ~wrong
    # One match among many gaps can be chance.
    return after["row"][follows & (2 * follows.sum() > len(after))]


class _Breaks:
    """Where the codes do not follow from their last values. Each array is codes by rows."""

    def __init__(self, steps: Steps, recipe: Recipe) -> None:
        carried = _across_gaps(steps)
        wrong = np.array([carried.contradicted(name, recipe) for name in CODES])
        # Only these rows can be restarts, and in a large study they are few.
        rows = wrong.any(axis=0) | (np.diff(steps["month"], prepend=0) != 0)
        self.steps, self.recipe, self.wrong = carried.take(rows), recipe, wrong[:, rows]
        self.supplied = np.array([self.steps.checkable(name) for name in CODES])
        self.jumped = np.array([self.steps.contradicted(n, recipe, margin=CLEAR) for n in CODES])
        self.after_gap = np.isnan([steps[f"{name}_before"][rows] for name in CODES])

    def locate(self, trial: Restarts, *, fewest: int) -> Restarts | None:
        """The codes and rows that `trial` explains better than chance would."""
        fits = self.supplied & [_explained(self.steps, n, self.recipe, trial) for n in CODES]
        # Either several codes jump to it at once, or most of one code's jumps do. The second
        # does not count after a gap, where unseen rain can do the same, and needs several days
        # if they are wet or the code is the FFMC, which soon forgets its start.
        all_fit = (fits == self.supplied).all(axis=0)
        at_once = all_fit & (self.jumped.sum(axis=0) >= 2)
        at_once &= at_once.sum() >= fewest
        jumps = self.jumped & ~self.after_gap
        hits = (jumps & fits).sum(axis=1)
        dry_hits = (jumps & fits & (self.steps["rain"] == 0)).sum(axis=1)
        enough = (hits >= FEWEST_DAYS) | (dry_hits >= [FEWEST_DAYS, fewest, fewest])
        alone = enough & (hits >= jumps.sum(axis=1) / 2)
        seen = at_once | (jumps & fits)[alone].any(axis=0)
        if not seen.any():
            return None

        mostly = fits[:, seen].sum(axis=1) > self.supplied[:, seen].sum(axis=1) / 2
        restarting = alone | (mostly & (at_once.any() | (fits & self.wrong)[:, seen].any(axis=1)))
        agree = fits[restarting].sum(axis=0) > self.supplied[restarting].sum(axis=0) / 2
        # After heavy rain a restart changes little or nothing, so the pattern is completed.
        seen |= agree & (self.wrong & ~self.after_gap)[restarting].any(axis=0)
        firsts = (self.steps["day_of_month"] == 1) & self.supplied[restarting].any(axis=0)
        monthly = bool(firsts[seen].all() and seen.sum() > 1 and agree[firsts].mean() > 0.9)
        return replace(
            trial,
            start={name: trial.start[name] for name in compress(CODES, restarting)},
            rows=tuple(self.steps["row"][firsts if monthly else seen].tolist()),
            monthly=monthly,
        )

    def left_by(self, restarts: Restarts) -> int:
        """How many contradictions remain with `restarts`."""
        rest = self.steps.restarted(restarts)
        return sum(int(rest.contradicted(name, self.recipe).sum()) for name in CODES)


def find_restarts(steps: Steps, recipe: Recipe) -> Restarts | None:
    """Try the usual start-up values, the study's own, and those that the jumps imply."""
    breaks = _Breaks(steps, recipe)
    if not breaks.jumped.any():
        return None
    found = [
        breaks.locate(Restarts(dict(start), printed), fewest=1)
        for printed in (False, True)
        for start in (*USUAL_STARTS, steps.start_up)
    ]
    jumps = dict(zip(CODES, map(breaks.steps.take, breaks.jumped & ~breaks.after_gap), strict=True))
    found.append(breaks.locate(Restarts(_implied_start(jumps, recipe)), fewest=FEWEST_DAYS))
    return min(filter(None, found), key=breaks.left_by, default=None)
