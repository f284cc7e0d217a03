"""What the audit found, in words: a stable code, the evidence, and what to do."""

import calendar
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...analyses.diagnosis.calculation import Calculation
from ...analyses.diagnosis.indices import IndexAudit
from ...analyses.diagnosis.recipe import TABLES, Recipe, Restarts
from ...analyses.label_rule import LABEL_ADVICE
from ...data.log import counted, listed
from ...data.schema import UNITS
from ...data.study import Study
from ...exhibits.labels import in_prose

_RECOMPUTE = "Recompute the indices from the weather with `firereport fwi`."
_UNIT_ADVICE = (
    "Check the unit of the {0} column. If it is wrong, state it under [units] in study.toml; "
    "if it is right, the indices are not, and `firereport fwi` recomputes them."
)
_UNIT_QUESTION = (
    "What is the unit of the {0}? None is stated, and {1} was assumed. Give it under [units] in "
    "study.toml, or with --unit {0}=UNIT, and check again."
)
ADVICE = {
    **{f"{name}-unit": _UNIT_ADVICE.format(name) for name in ("rain", "temperature", "wind")},
    "month-shift": f"Check the dates. If they are right, the DMC and DC are not. {_RECOMPUTE}",
    "latitude-band": "Check the latitude and its sign. If it is right, the DMC and DC are not.",
    "code-restart": f"The codes forget the drought before each restart. {_RECOMPUTE}",
    "codes-carried": f"The codes are wrong until heavy rain. {_RECOMPUTE}",
    "index-mismatch": f"Check these rows, and their weather, against the source. {_RECOMPUTE}",
    "other-readings": "Nothing is known against the indices. To check them, give noon readings.",
    "label-threshold": LABEL_ADVICE,
}
_UNIT_PAIRS = {
    "rain": {25.4: "inches and millimetres", 10: "centimetres and millimetres"},
    "wind": {3.6: "m/s and km/h", 1.852: "knots and km/h", 1.609: "mph and km/h"},
}
_TEMPERATURES = {
    32: "the temperature entered in °F",
    -18: "the temperature taken for °F and converted to °C",
    273: "the temperature entered in kelvin",
}
_BANDS = (
    "south of 30° S",
    "the southern subtropics",
    "the equator",
    "the northern subtropics",
    "north of 30° N",
)


@dataclass(frozen=True)
class Finding:
    """A fault or a convention that was found. `evidence` and `advice` are full sentences."""

    code: str
    evidence: str
    advice: str


def _scaling(reading: str, factor: float) -> str:
    if factor == 0:
        return "the rain left out, or scaled down until none of it counts"
    causes = [
        f", the factor between {pair}"
        for usual, pair in _UNIT_PAIRS.get(reading, {}).items()
        if math.isclose(max(factor, 1 / factor), usual, rel_tol=0.03)
    ]
    return f"the {reading} multiplied by {factor:.3g}{''.join(causes)}"


def _restarting(restarts: Restarts) -> str:
    values = [f"{value:g}" for value in restarts.start.values()]
    start = values[0] if len(set(values)) == 1 else listed(values)
    when = f"on {counted(len(restarts.rows), 'day')} inside a season"
    when = "on the first of each month" if restarts.monthly else when
    codes = f"the {listed(map(in_prose, restarts.start))}"
    codes = "all three codes" if len(values) == 3 and start == values[0] else codes
    return f"{codes} restarted from {start} {when}"


def _day_lengths(recipe: Recipe) -> str:
    shift = recipe.month_shift
    if recipe.fixed_month:
        return f"{calendar.month_name[recipe.fixed_month]}'s day length used in every month"
    if abs(shift) == 1:
        return f"the day length of the {'previous' if shift < 0 else 'next'} month"
    return f"the day length of {abs(shift)} months {'earlier' if shift < 0 else 'later'}"


def describe(calculation: Calculation, fault: str) -> str:
    """A fault as a phrase that can follow "computed with", with its likely cause."""
    recipe, reading = calculation.recipe, fault.removesuffix("-unit")
    if fault == "code-restart" and recipe.restarts:
        return _restarting(recipe.restarts)
    if fault == "month-shift":
        return _day_lengths(recipe)
    if fault == "latitude-band":
        proper = calculation.steps.proper
        used = {TABLES[k, 0] for own, k in zip(proper, recipe.tables, strict=True) if not own[k]}
        return f"the day lengths of another latitude ({listed(_BANDS[k] for k in sorted(used))})"
    if reading == "temperature" and recipe.temperature_offset:
        return _TEMPERATURES[round(recipe.temperature_offset)]
    return _scaling(reading, getattr(recipe, reading))


def seasons_of(calculation: Calculation, table: pd.DataFrame) -> list[str]:
    """Name a calculation's rows: whole regions where it covers them, else region and year."""
    steps, sizes = calculation.steps, table["region"].value_counts()
    covered: Mapping = table["region"].iloc[steps["row"]].value_counts().to_dict()
    firsts = table.iloc[steps["row"][np.diff(steps["season"], prepend=-1) != 0]]
    names = (
        str(region) if covered[region] == sizes[region] else f"{region} {date.year}"
        for region, date in zip(firsts["region"], firsts["date"], strict=True)
    )
    return list(dict.fromkeys(names))


def _days(rows: pd.DataFrame) -> str:
    return listed(sorted(set(rows["date"].dt.strftime("%Y-%m-%d"))), most=4)


def _side(calculation: Calculation, fault: str) -> str:
    """Whether the indices or the readings are at fault, as far as the readings can tell."""
    reading = fault.removesuffix("-unit")
    read, implied = calculation.season_means(reading)
    unit = UNITS[reading] + " a day" * (reading == "rain")
    verdict = (
        "The second is not credible, so the fault is in the indices."
        if calculation.blames_indices(fault)
        else "That does not show the indices to be wrong; the column may be."
    )
    return (
        f"A season's {reading} averages up to {read:.1f} {unit} as read, and {implied:.1f} as "
        f"the indices have it. {verdict}"
    )


def _evidence(calculation: Calculation, fault: str, table: pd.DataFrame) -> str:
    whole = len(calculation.steps) == len(table)
    where = "" if whole else f" of {listed(seasons_of(calculation, table), most=4)}"
    parts = [f"The indices{where} match a calculation with {describe(calculation, fault)}."]
    if fault == "code-restart" and (restarts := calculation.recipe.restarts):
        days = _days(table.iloc[list(restarts.rows)])
        parts.append(f"The codes follow from those values, not from the day before, on {days}.")
    else:
        support = calculation.support[fault]
        parts.append(
            f"Of the {support.affected:,} values that this changes, {support.agree_with:,} "
            f"agree with it and {support.agree_without:,} agree without it."
        )
    if fault.endswith("-unit"):
        parts.append(_side(calculation, fault))
    moved, of = calculation.days_reclassed(fault)
    if of:
        parts.append(f"Alone, it changes the danger class on {moved:,} of {counted(of, 'day')}.")
    return " ".join(parts)


def index_findings(audit: IndexAudit, study: Study) -> list[Finding]:
    """One finding for each way in which the study's indices and weather disagree."""
    table = study.table
    evidence = {
        fault: " ".join(_evidence(c, fault, table) for c in audit.calculations if fault in c.faults)
        for fault in audit.faults
    }
    if cells := len(audit.mismatches):
        rows = len(audit.mismatches.drop_duplicates(["region", "date"]))
        allowed = ", even with the other findings allowed for" if audit.faults else ""
        evidence["index-mismatch"] = (
            f"{cells:,} of {sum(audit.checked.values()):,} checked values, in "
            f"{counted(rows, 'row')}, cannot be reconciled with their own inputs{allowed}."
        )
        if audit.mismatched_throughout:
            evidence["index-mismatch"] += (
                " With so many, the readings may not be those that the indices used: they may be "
                "daily means or extremes, or from another hour or station."
            )
    if len(carried := audit.carried):
        evidence["codes-carried"] = (
            f"The codes were carried unchanged over {counted(len(carried), 'long gap')}, "
            f"whose drying and rain they miss. They resume on {_days(table.iloc[carried])}."
        )
    if audit.other_readings:
        evidence["other-readings"] = (
            "The readings are not those that the indices used: the data give daily means or "
            f"extremes of the {listed(audit.other_readings)}, and indices are defined for noon."
        )
    advice = dict(ADVICE)
    for reading, unit in study.assumed_units.items():
        advice[f"{reading}-unit"] = _UNIT_QUESTION.format(reading, unit)
    advice |= {code: _RECOMPUTE for code in audit.proven_faults if code.endswith("-unit")}
    return [Finding(code, evidence[code], advice[code]) for code in ADVICE if code in evidence]


def conventions(audit: IndexAudit, table: pd.DataFrame) -> list[Finding]:
    """The ordinary practices that the supplied codes follow."""
    found = []
    if len(audit.off_season):
        rows = table.iloc[audit.off_season]
        firsts = rows[rows.groupby("region")["date"].diff().dt.days != 1]
        evidence = (
            f"The codes are held at zero or at one value on {counted(len(rows), 'day')}, from "
            f"{_days(firsts)}. That is an off-season, not a fault."
        )
        advice = "Those values rate no danger, so the report keeps them out of means and models."
        found.append(Finding("off-season", evidence, advice))
    if len(audit.yearly_starts):
        evidence = (
            "The codes start afresh once a year, from start-up or overwintered values, on "
            f"{_days(table.iloc[audit.yearly_starts])}. That is a convention, not a fault."
        )
        advice = "To recompute in the same way, set season_start and season_end under [indices]."
        found.append(Finding("yearly-start", evidence, advice))
    return found
