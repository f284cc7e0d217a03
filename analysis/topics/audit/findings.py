"""The values and claims of the audit."""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ...analyses.diagnosis.indices import IndexAudit
from ...analyses.indices import indices, recomputed, weather_gaps
from ...analyses.label_rule import LabelRule, label_audit
from ...analyses.requirements import supplied_indices
from ...data.schema import CODES, INDICES, WEATHER
from ...data.study import Study
from ...exhibits import NotComputable, Verdict, claim, download, optional, use, values
from ...exhibits.formats import (
    Value,
    Values,
    any_names,
    count,
    day,
    interval,
    names,
    number,
    percent,
    text,
)
from ...exhibits.labels import in_prose, label, place
from ...stats.pca import Components, congruence
from .common import last_index, name, twin_rules
from .compute import AuditFindings, audit_components, audit_danger, audit_findings, index_audit
from .evidence import RainProfile, Reruns, audit_day_lengths, audit_rain_profile, audit_reruns

LITTLE = 0.05  # of days that change danger class


def _any_of(codes: Iterable[str]) -> Verdict:
    found = ", ".join(codes)
    return Verdict(bool(found), f"The audit found {found or 'nothing of the kind'}.")


@claim("The supplied indices were miscalculated.", requires=supplied_indices)
def indices_faulty(audit: IndexAudit | None = optional(index_audit)) -> Verdict:
    return _any_of(audit.proven_faults if audit else ())


@claim("The indices and their inputs disagree on a unit or a latitude.", requires=supplied_indices)
def inputs_disagree(audit: IndexAudit | None = optional(index_audit)) -> Verdict:
    return _any_of([f for f in audit.faults if f not in audit.proven_faults] if audit else ())


@claim("Every supplied index could be checked, and passed.", requires=supplied_indices)
def indices_sound(audit: AuditFindings = use(audit_findings)) -> Verdict:
    if not audit.indices_checked or audit.unchecked:
        return Verdict(False, "Not every index is supplied with what it takes to check it.")
    found = _any_of(finding.code for finding in audit if finding.code != "label-threshold")
    return Verdict(audit.indices_sound, found.evidence)


@claim("Some supplied values contradict their own inputs.", requires=index_audit)
def rows_contradict(audit: AuditFindings = use(audit_findings)) -> Verdict:
    finding = audit.get("index-mismatch")
    return Verdict(bool(finding), finding.evidence if finding else "None does, beyond rounding.")


@claim("The listed readings may not be those that the indices used.")
def other_readings(audit: IndexAudit = use(index_audit)) -> Verdict:
    worst = max(map(audit.contradicted_share, INDICES))
    return Verdict(
        bool(audit.other_readings or audit.mismatched_throughout),
        f"Daily values that do not fit: {names(audit.other_readings)}. Otherwise up to "
        f"{percent(worst)} of an index's checks fail.",
    )


@claim("Recomputing moves no more than one day in twenty to another danger class.")
def matters_little(days: pd.DataFrame = use(audit_danger)) -> Verdict:
    moved = (days["supplied"] != days["recomputed"]).mean()
    return Verdict(bool(moved <= LITTLE), f"It moves {percent(moved)}.")


@claim("One threshold on one predictor almost reproduces the label.")
def label_is_threshold(rules: list[LabelRule] = use(label_audit)) -> Verdict:
    shown = rule(rules)
    evidence = "The closest is right on {accuracy} of days, and the commoner class on {majority}."
    return Verdict(rules[0].reproduces_label, evidence.format(**shown))


@claim("The label follows a supplied index, and not the same index recomputed.")
def label_follows_faults(rules: list[LabelRule] = use(label_audit)) -> Verdict:
    twins = twin_rules(rules)
    if len(twins) < 2:
        raise NotComputable("The closest predictor is not both supplied and recomputed.")
    supplied, ours = twins
    scores = names(f"{percent(each.threshold.score)} on the {name(each, rules)}" for each in twins)
    holds = supplied.reproduces_label and ours.errors > 2 * supplied.errors
    return Verdict(holds and not ours.reproduces_label, f"One threshold gives {scores}.")


def _dates(dates: pd.Series) -> Value | None:
    return any_names(map(day, dates.drop_duplicates().sort_values()), most=4)


@values()
def found(
    study: Study, audit: IndexAudit = use(index_audit), told: AuditFindings = use(audit_findings)
) -> Values:
    return {
        "checked": count(sum(audit.checked.values())),
        "supplied": count(study.table[list(INDICES)].count().sum(), "value"),
        "stray": count(len(audit.mismatches), "value"),
        "unchecked": any_names(map(in_prose, told.unchecked)),
        "carried": _dates(study.table["date"].iloc[audit.carried]),
    }


@values()
def rain(profile: RainProfile = use(audit_rain_profile)) -> dict[str, Value]:
    """The factor, with limits to three figures that are rounded away from each other."""
    (low, high), factor = profile.limits, profile.factor
    digits = max(0, 2 - math.floor(math.log10(factor or 100)))
    low, high = (f(x * 10**digits) / 10**digits for f, x in ((np.floor, low), (np.ceil, high)))
    return {
        "factor": interval(factor, low, high, digits) if low > 0 else number(factor, digits),
        "days": count(profile.days, "wet day"),
    }


@values()
def rain_total(study: Study, audit: IndexAudit = use(index_audit)) -> dict[str, Value]:
    """The wettest season, where the rain that the indices imply rules out a wrong column."""
    found = audit.calculations[0]
    if not found.blames_indices("rain-unit"):
        raise NotComputable("The rain that the indices imply is credible.")
    rain = pd.Series(found.steps["rain"], found.steps["row"]).groupby(found.steps["season"])
    wettest = rain.get_group(rain.mean().idxmax()).dropna()
    return {
        "region": place(study.table["region"].iloc[wettest.index[0]]),
        "days": count(len(wettest), "day"),
        "listed": number(wettest.sum(), 0),
        "implied": number(wettest.sum() * found.recipe.rain, 0),
    }


@values()
def day_length(terms: pd.DataFrame = use(audit_day_lengths)) -> dict[str, Value]:
    """The month in which the day length read is furthest from the proper one."""
    worst = terms.loc[(terms["used"] - terms["defined"]).abs().idxmax()]
    month = text(f"{pd.Timestamp(2000, int(worst['month']), 1):%B}")
    return {"month": month, **{key: number(worst[key], 1) for key in ("implied", "defined")}}


@values()
def restart(study: Study, audit: IndexAudit = use(index_audit)) -> dict[str, Value]:
    """The restart with the largest fall in the slowest code, on a dry day if there is one."""
    found = audit.calculations[0]
    restarts = found.recipe.restarts
    if not restarts or not any(map(study.has, restarts.start)):
        raise NotComputable("No supplied code restarts inside a season.")
    code = [name for name in CODES if name in restarts.start][-1]
    steps = found.steps.take(np.isin(found.steps["row"], restarts.rows))
    fall = np.nan_to_num(np.abs(steps[f"{code}_before"] - steps[code]))
    k = np.lexsort([fall, (steps["rain"] == 0) & (fall > 0)])[-1]
    row = study.table.iloc[steps["row"][k]]
    return {
        "code": text(in_prose(code)),
        "region": place(row["region"]),
        "date": day(row["date"]),
        "rain": Value(f"{row['rain']:g}", row["rain"]),
        "before": number(steps[f"{code}_before"][k], 1),
        "after": number(steps[code][k], 1),
    }


@values()
def rerun(reruns: Reruns = use(audit_reruns)) -> dict[str, Value]:
    plain, faulty = (last_index(reruns).iloc[k] for k in (0, -1))
    return {
        "index": text(label(plain["index"])),
        "plain": percent(plain["matched"] / plain["days"], 0),
        "faulty": percent(faulty["matched"] / faulty["days"], 0),
    }


@values()
def danger(days: pd.DataFrame = use(audit_danger)) -> dict[str, Value]:
    change = days["recomputed"] - days["supplied"]
    return {
        "days": count(len(days), "day"),
        "moved": count((change != 0).sum()),
        "up": count((change > 0).sum()),
        "down": count((change < 0).sum()),
    }


@values()
def components(fitted: dict[str, Components] = use(audit_components)) -> dict[str, Value]:
    first = abs(np.asarray(congruence(*(each.loadings for each in fitted.values())))[0, 0])
    shares = {version: percent(each.shares.iloc[0], 0) for version, each in fitted.items()}
    return {"congruence": number(first), **shares}


@values()
def rule(rules: list[LabelRule] = use(label_audit)) -> dict[str, Value]:
    best, rain = rules[0].threshold, [each for each in rules if each.predictor == "rain"]
    return {
        "predictor": text(name(rules[0], rules)),
        "cut": number(best.cut, 1),
        "correct": count(best.correct),
        "days": count(best.rows, "day"),
        "accuracy": percent(best.score),
        "majority": percent(1 - rules[0].minority / best.rows),
        "recomputed": percent(twin_rules(rules)[-1].threshold.score),
        "rain": percent(rain[0].threshold.score if rain else None),
    }


@values(requires=indices)
def readings(study: Study) -> Values:
    units = (f"{name} in {unit}" for name, unit in study.assumed_units.items())
    return {"assumed_units": any_names(units), "not_at_noon": any_names(study.not_at_noon)}


@values()
def starts(study: Study, events: pd.DataFrame = use(weather_gaps)) -> Values:
    return {
        "codes": names(f"{label(name)} {value:g}" for name, value in study.settings.start_up),
        "dates": _dates(events.loc[events["event"].str.endswith("start"), "first"]),
        "bridge": count(study.settings.indices.bridge_days, "day"),
    }


@values()
def gap_counts(
    study: Study, ours: pd.DataFrame = use(recomputed), events: pd.DataFrame = use(weather_gaps)
) -> dict[str, Value]:
    kinds = events["event"].value_counts()
    if not kinds.index.str.endswith("gap").any():
        raise NotComputable("The weather has no gaps.")
    read, rule = ours.dropna(subset=list(WEATHER)), study.settings.indices
    if rule.season_start and rule.season_end:
        date = read["date"].dt.strftime("%m-%d")
        after, before = date >= rule.season_start, date <= rule.season_end
        read = read[after & before if rule.season_start <= rule.season_end else after | before]
    return {
        "short": count(kinds.get("short gap", 0), "short gap"),
        "long": count(kinds.get("long gap", 0), "long gap"),
        "fwi": percent(read["fwi"].notna().mean()),
        "dc": percent(read["dc"].notna().mean()),
    }


@download()
def gaps(events: pd.DataFrame = use(weather_gaps)) -> pd.DataFrame:
    """Every gap in the weather, with its region and dates."""
    return events
