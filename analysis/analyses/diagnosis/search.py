"""Search for the recipe that best explains the supplied indices."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial, reduce

import numpy as np

from ...data.schema import CODES
from ...fwi.codes import Array
from .recipe import TABLES, Recipe
from .steps import Steps, equation

FACTOR_RANGES = {"wind": (0.1, 10.0), "rain": (0.01, 100.0), "temperature": (0.2, 5.0)}
# Factor and offset: as given, °F, °C taken for °F and converted, and kelvin.
TEMPERATURE_SCALES = ((1.0, 0.0), (1.8, 32.0), (5 / 9, -160 / 9), (1.0, 273.15))
# Shift and fixed month, simplest first.
CALENDARS = (
    *((shift, 0) for shift in sorted(range(-5, 7), key=abs)),
    *((0, month) for month in range(1, 13)),
)
SAMPLE_ROWS = 1500
MOST_ROUNDS = 10
_SURPRISE = 6.0  # the loss that an improper table must save, per region; about one wrong value

# How badly a recipe explains each row.
Loss = Callable[[Steps, Recipe], Array]
Move = Callable[[Recipe], Recipe]


def misfit(error: Array) -> Array:
    """A loss that grows so slowly that a few wild values cannot move its minimum (Cauchy's)."""
    return np.log1p(np.square(np.fmin(np.abs(error), 1e3) / 0.1))


def one_day_loss(steps: Steps, recipe: Recipe, names: Sequence[str] = CODES) -> Array:
    """The misfit of the one-day checks. A value that cannot be checked costs any recipe alike."""
    entered = recipe.entered(steps.given)
    return reduce(np.add, (misfit(steps[name] - equation(name, entered)) for name in names))


_slow_codes_loss = partial(one_day_loss, names=("dmc", "dc"))


def _loss_for_any_day_length(steps: Steps, recipe: Recipe) -> Array:
    """The FFMC has no day length, and the DC's cancels between two errors of one month."""
    dc_error = steps["dc"] - steps.expected("dc", recipe)
    return one_day_loss(steps, recipe, ["ffmc"]) + misfit(np.diff(dc_error, prepend=np.nan))


def closest(steps: Steps, trials: Iterable[Recipe], loss: Loss) -> Recipe:
    """The first of `trials` with the least total loss."""
    return min(trials, key=lambda trial: loss(steps, trial).sum())


def _sample(steps: Steps) -> Steps:
    """Enough wet and dry days from every region; the evidence is later counted on all rows."""
    steps = steps.take(np.any([steps.checkable(name) for name in (*CODES, "isi")], axis=0))
    stratum = 2 * steps["region"] + (steps["rain"] > 0)
    sizes = np.bincount(stratum)
    each = max(SAMPLE_ROWS / max(len(np.unique(stratum)), 1), 10)
    return steps.take(np.random.default_rng(0).random(len(steps)) * sizes[stratum] < each)


def _table_losses(steps: Steps, recipe: Recipe, loss: Loss = _slow_codes_loss) -> Array:
    """The loss by region, true month and row of `TABLES`; infinite for a row that none may use."""
    cell, regions = steps["region"] * 12 + steps["month"] - 1, len(steps.proper)
    losses = np.full((regions * 12, len(TABLES)), np.inf)
    for row in np.flatnonzero(steps.proper.any(axis=0) | recipe.any_latitude).tolist():
        trial = replace(recipe, tables=(row,) * regions)
        losses[:, row] = np.bincount(cell, loss(steps, trial), minlength=len(losses))
    return losses.reshape(regions, 12, -1)


def with_tables(steps: Steps, recipe: Recipe, loss: Loss = _slow_codes_loss) -> Recipe:
    """Give each region the day-length tables that fit it best, of those the recipe allows."""
    losses = _table_losses(steps, recipe, loss).sum(axis=1)
    losses += np.where(steps.proper, 0, _SURPRISE if recipe.any_latitude else np.inf)
    return replace(recipe, tables=tuple(losses.argmin(axis=1).tolist()))


def _best_calendar(steps: Steps, recipe: Recipe) -> Recipe:
    """Choose the month and the tables together, since either can pass for the other."""
    months, free = np.arange(1, 13), replace(recipe, any_latitude=True)
    read_at = np.array([_table_losses(steps, replace(free, fixed_month=int(m))) for m in months])
    found = []
    for rank, (shift, fixed) in enumerate(CALENDARS):
        trial = replace(recipe, month_shift=shift, fixed_month=fixed)
        losses = read_at[trial.month_read(months) - 1, :, months - 1].sum(axis=0)
        losses += _SURPRISE * ~steps.proper
        tables = losses.argmin(axis=1)
        improper = not steps.proper[np.arange(len(tables)), tables].all()
        trial = replace(trial, tables=tuple(tables.tolist()), any_latitude=improper)
        found.append((losses.min(axis=1).sum() + 0.1 * rank + 2 * bool(rank), trial))
    return min(found, key=lambda pair: pair[0])[1]


def best_factor(steps: Steps, recipe: Recipe, reading: str, loss: Loss) -> Recipe:
    """Search a wide logarithmic grid, then ever finer ones, to three significant figures."""

    def scaled(factor: float) -> Recipe:
        return replace(recipe, **{reading: factor})  # type: ignore[arg-type]

    total = cache(lambda factor: loss(steps, scaled(factor)).sum())
    low, high = FACTOR_RANGES[reading]
    for points in (41, 9, 9, 9, 5):
        grid = np.geomspace(low, high, points)
        factors = [float(f"{factor:.3g}") for factor in grid]
        best = factors.index(min(factors, key=total))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, points - 1)]
    # A factor of 1 wins a near tie; so does 0, for rain scaled down until none of it counts.
    head_start = {factors[best]: 0.0, 1.0: 3.0, **({0.0: 1.0} if reading == "rain" else {})}
    return scaled(min(head_start, key=lambda factor: total(factor) - head_start[factor]))


def _best_temperature(steps: Steps, recipe: Recipe) -> Recipe:
    """Try each scale and the best factors, each with the day lengths that suit it."""
    scales = temperature_scales(recipe)
    for loss in (one_day_loss, _loss_for_any_day_length):
        scales.append(best_factor(steps, scales[0], "temperature", loss))
    trials = [_best_calendar(steps, scale) for scale in dict.fromkeys(scales)]
    return closest(steps, trials, one_day_loss)


def temperature_scales(recipe: Recipe) -> list[Recipe]:
    """The recipe on each of `TEMPERATURE_SCALES`."""
    return [replace(recipe, temperature=a, temperature_offset=b) for a, b in TEMPERATURE_SCALES]


def descend(steps: Steps, start: Recipe, moves: Sequence[Move], loss: Loss) -> Recipe:
    """Take the best single move, then each in turn until the loss stops falling.

    Starting with the best keeps other parts from bending to make up for a lone fault.
    """
    best = closest(steps, (move(start) for move in moves), loss)
    for _ in range(MOST_ROUNDS):
        before = loss(steps, best).sum()
        for move in moves:
            best = move(best)
        if loss(steps, best).sum() > 0.995 * before:
            break
    return best


def best_recipe(steps: Steps) -> Recipe:
    """The units and day lengths under which the one-day checks come closest."""
    sample = _sample(steps)
    # The ISI gives the wind away whatever else is wrong.
    wind_loss = partial(one_day_loss, names=["isi" if sample.checkable("isi").any() else "ffmc"])
    moves: list[Move] = [
        partial(best_factor, sample, reading="wind", loss=wind_loss),
        partial(best_factor, sample.take(sample["rain"] > 0), reading="rain", loss=one_day_loss),
        partial(_best_temperature, sample),
    ]
    loss = partial(one_day_loss, names=(*CODES, "isi"))
    return with_tables(steps, descend(sample, with_tables(sample, Recipe()), moves, loss))
