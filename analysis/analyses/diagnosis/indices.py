"""The audit of a table's indices: how they were made, and which values still do not fit."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...data.schema import CODES, INDICES, WEATHER
from ...data.study import Study
from ...fwi.codes import Array
from .calculation import Calculation
from .conventions import supplied_seasons, yearly_starts
from .recipe import Recipe
from .restarts import carried_over, find_restarts
from .search import best_recipe, one_day_loss, with_tables
from .steps import SOURCES, Steps
from .support import FEWEST_DAYS, supported
from .whole_seasons import match_whole_seasons, matching_values

MOST_SEARCHES = 4
STRAY_SHARE = 0.05  # of values that slips of the hand may account for
MISMATCHED_SHARE = 0.2  # of an index's values, beyond which the readings are not its own


@dataclass(frozen=True)
class IndexAudit:
    """What the one-day checks found.

    Attributes
    ----------
    calculations
        Usually one; more where regions or seasons were computed differently. Faulty ones come
        first, then larger ones.
    checked
        How many values of each index could be checked.
    mismatches
        ``region, date, index, supplied, expected`` for each value that no fault explains.
    off_season, yearly_starts
        The rows in which codes stand still, and those in which they start a new year.
    other_readings
        The daily means or extremes that the indices were evidently not made from. Checks that
        need them are left out.
    """

    calculations: tuple[Calculation, ...]
    checked: dict[str, int]
    mismatches: pd.DataFrame
    off_season: Array
    yearly_starts: Array
    other_readings: tuple[str, ...] = ()

    @property
    def faults(self) -> list[str]:
        """The codes of the faults of calculation, in any region or season."""
        return list(dict.fromkeys(code for each in self.calculations for code in each.faults))

    @property
    def carried(self) -> Array:
        """The rows that follow a gap over which the codes were carried unchanged."""
        return np.concatenate([carried_over(each.steps, each.recipe) for each in self.calculations])

    @property
    def proven_faults(self) -> list[str]:
        """Those of `faults` that are shown to lie in the indices."""
        proven = (f for each in self.calculations for f in each.faults if each.blames_indices(f))
        return list(dict.fromkeys(proven))

    @property
    def mismatched_throughout(self) -> bool:
        """Whether the codes contradict the weather too often for slips of the hand."""
        return any(self.contradicted_share(name) > MISMATCHED_SHARE for name in CODES)

    def contradicted_share(self, name: str) -> float:
        """The share of an index's checks that fail, with the faults allowed for."""
        wrong = sum(c.restarted.contradicted(name, c.recipe).sum() for c in self.calculations)
        return float(wrong / max(self.checked[name], 1))


def _contradictions(steps: Steps, recipe: Recipe) -> Array:
    """How many values that depend on the recipe contradict it, in each season."""
    wrong = sum(steps.contradicted(name, recipe) for name in (*CODES, "isi"))
    return np.bincount(steps["season"], wrong)


def _recipes(steps: Steps) -> list[tuple[Array, Recipe]]:
    """Share the seasons out among as few recipes as explain them."""
    recipes = [with_tables(steps, Recipe())]
    wrong = _contradictions(steps, recipes[0])
    used, searched = np.zeros(len(wrong), dtype=int), np.zeros(len(wrong), dtype=bool)
    for search in range(MOST_SEARCHES):
        # First all seasons together; then the worst that is left, in case it differs.
        unexplained = np.where(searched, 0, wrong)
        if (unexplained.max() if search else wrong.sum()) < FEWEST_DAYS:
            break
        chosen = np.arange(len(wrong)) == unexplained.argmax() if search else wrong >= 0
        searched |= chosen & (chosen.sum() == 1)
        part = steps.take(chosen[steps["season"]])
        recipe = supported(part, best_recipe(part))[0]
        if not recipe.faults and search:
            break
        recipe = with_tables(steps, recipe)
        left = _contradictions(steps, recipe)
        if search:
            better = (left <= wrong / 2) & (left <= wrong - FEWEST_DAYS)
            if not better.any():
                break
        else:
            better = (left < wrong + FEWEST_DAYS) & bool(recipe.faults)
        used[better], wrong = len(recipes), np.where(better, left, wrong)
        recipes.append(recipe)
    return [(used[steps["season"]] == k, recipes[k]) for k in np.unique(used)]


def _explains_enough(calculation: Calculation) -> bool:
    """Whether the faults account for most of what is wrong with the indices that they act on.

    Indices made from other weather, such as the rain of the day before, resemble some fault on
    some days. Naming it would mislead.
    """
    steps, recipe = calculation.restarted, calculation.recipe
    plain = with_tables(calculation.steps, Recipe())
    verdicts = []
    for name in (*CODES, "isi"):
        before = calculation.steps.contradicted(name, plain).sum()
        left = steps.contradicted(name, recipe).sum()
        if left < before:
            verdicts.append(left <= max(before / 3, STRAY_SHARE * steps.checkable(name).sum()))
    # Restarts straight after gaps mend no one-day check, and so leave nothing to judge.
    return not verdicts or sum(verdicts) > len(verdicts) / 2


def _bias_fits_as_well(steps: Steps, recipe: Recipe) -> bool:
    """Whether a factor on the temperature is only a stand-in for readings from another hour."""
    if recipe.temperature == 1 or recipe.temperature_offset:
        return False
    bias = (recipe.temperature - 1) * np.nanmean(steps["temperature"])
    shifted = replace(recipe, temperature=1.0, temperature_offset=bias)
    checked = sum(steps.checkable(name).sum() for name in CODES)
    left = sum(steps.contradicted(name, recipe).sum() for name in CODES)
    by_bias, by_factor = (one_day_loss(steps, each).sum() for each in (shifted, recipe))
    return left > STRAY_SHARE * checked or by_bias < 1.5 * by_factor


def _calculation(steps: Steps, fitted: Recipe) -> Calculation:
    recipe, support = supported(steps, with_tables(steps, fitted))
    found = Calculation(steps, replace(recipe, restarts=find_restarts(steps, recipe)), support)
    if found.faults and (
        not _explains_enough(found) or _bias_fits_as_well(found.restarted, recipe)
    ):
        return Calculation(steps, with_tables(steps, Recipe()), {})
    return found


def _mismatches(calculation: Calculation) -> pd.DataFrame:
    """Each contradictory value, but not its echo in the values that are made from it."""
    steps, recipe = calculation.restarted, calculation.recipe
    mended, found = steps, []
    for name in INDICES:
        wrong, expected = steps.contradicted(name, recipe), steps.expected(name, recipe)
        right = np.where(wrong, expected, steps[name])
        if name in CODES:
            before = f"{name}_before"
            follows = np.roll(wrong, 1) & (steps[before] == np.roll(steps[name], 1))
            mended = mended.changed({before: np.where(follows, np.roll(right, 1), steps[before])})
        after_mending = np.any([mended[key] != steps[key] for key in SOURCES[name]], axis=0)
        wrong &= ~after_mending | mended.contradicted(name, recipe, margin=2)
        mended = mended.changed({name: np.where(wrong, expected, steps[name])})
        cells = {"row": steps["row"], "supplied": steps[name], "expected": expected}
        found.append(pd.DataFrame(cells)[wrong].assign(index=name))
    return pd.concat(found)


def audit_indices(study: Study) -> IndexAudit:
    """Check the supplied indices against the weather and against each other."""
    audit = _audit(study)
    daily = tuple(name for name in WEATHER if name in study.not_at_noon)
    affected = [name for name in INDICES if set(daily) & set(SOURCES[name])]
    # Noon indices are often published beside daily means, which then cannot check them.
    if any(audit.contradicted_share(name) > MISMATCHED_SHARE for name in affected):
        rest = study.table.assign(**dict.fromkeys(daily, np.nan))
        return replace(_audit(replace(study, table=rest)), other_readings=daily)
    return audit


def _audit(study: Study) -> IndexAudit:
    steps, off_season = supplied_seasons(study)
    # A column of one value is a placeholder: wrong, but no clue to how the others were made.
    constant = [name for name in INDICES if study.table[name].nunique() == 1]
    clues = steps.changed(dict.fromkeys(constant, np.full(len(steps), np.nan)))
    calculations, yearly = [], np.empty(0, dtype=int)
    for rows, fitted in _recipes(clues):
        found = _calculation(clues.take(rows), fitted)
        starts = np.isin(found.steps["row"], yearly_starts(found))
        if starts.any():
            found = _calculation(found.steps.starting(starts), fitted)
        calculations.append(replace(found, steps=steps.take(rows).starting(starts)))
        yearly = np.union1d(yearly, found.steps["row"][starts])
    checked = {n: sum(int(c.steps.checkable(n).sum()) for c in calculations) for n in INDICES}
    if not any(map(study.has, CODES)) and (matched := match_whole_seasons(clues)):
        calculations = [matched]
        checked |= matching_values(matched)
    calculations.sort(key=lambda each: (not each.faults, -len(each.steps)))
    cells = pd.concat(map(_mismatches, calculations)).sort_values("row", kind="stable")
    places = study.table[["region", "date"]].iloc[cells["row"]].reset_index(drop=True)
    mismatches = places.join(cells[["index", "supplied", "expected"]].reset_index(drop=True))
    return IndexAudit(tuple(calculations), checked, mismatches, off_season, yearly)
