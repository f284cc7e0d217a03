"""The tables of the audit."""

import numpy as np
import pandas as pd

from ...analyses.diagnosis.indices import IndexAudit
from ...analyses.diagnosis.steps import MATCH
from ...analyses.indices import supply_notes, weather_gaps
from ...analyses.label_rule import LabelRule, label_audit
from ...data.schema import INDICES
from ...data.study import Study
from ...exhibits import NotComputable, Table, gt, shade, table, use
from ...exhibits.formats import names
from ...exhibits.labels import label
from .common import last_index, name
from .compute import AuditFindings, audit_findings, index_audit
from .evidence import Reruns, audit_one_day, audit_reruns
from .wording import describe, seasons_of

FAULT_NAMES = {
    "": "The equations as defined",
    "rain-unit": "+ the rain factor",
    "temperature-unit": "+ the temperature unit",
    "wind-unit": "+ the wind factor",
    "month-shift": "+ the wrong month",
    "latitude-band": "+ the other latitude",
    "code-restart": "+ the restarts",
}


def _headed(data: pd.DataFrame, **headings: str) -> pd.DataFrame:
    return data[list(headings)].rename(columns=headings)


@table()
def longest_gaps(events: pd.DataFrame = use(weather_gaps)) -> Table:
    data = events[events["event"].str.endswith("gap")]
    if data.empty:
        raise NotComputable("The weather has no gaps.")
    data = data.sort_values("days", ascending=False, kind="stable")
    lacking = data["missing"].mask(data["missing"].str.count(",") == 2, "all four")
    shown = _headed(
        data.assign(missing=lacking),
        region="Region",
        first="From",
        days="Days",
        missing="Missing on any day",
        resumed="All indices again",
    )
    return Table(data, gt(shown, most_rows=8))


@table()
def checks(
    study: Study,
    audit: IndexAudit = use(index_audit),
    findings: AuditFindings = use(audit_findings),
) -> Table:
    data = pd.DataFrame({"supplied": study.table[list(INDICES)].count(), "checked": audit.checked})
    data["unexplained"] = audit.mismatches["index"].value_counts().reindex(INDICES, fill_value=0)
    data = data[data["supplied"] > 0].rename_axis("index")
    shown = data.rename(index=label, columns=str.capitalize).T.reset_index(names="Values")
    notes = [f"{each.evidence} {each.advice}" for each in findings.conventions]
    notes += [note.message for note in supply_notes(study)]
    return Table(data.reset_index(), gt(shown), " ".join(notes))


@table()
def faults(study: Study, audit: IndexAudit = use(index_audit)) -> Table:
    if not audit.faults:
        raise NotComputable("No systematic fault was found.")
    data = pd.DataFrame(
        [
            (
                names(seasons_of(each, study.table), most=3).text,
                describe(each, fault),
                "the indices" if each.blames_indices(fault) else "undecided",
                *each.days_reclassed(fault),
            )
            for each in audit.calculations
            for fault in each.faults
        ],
        columns=["rows", "calculation", "at_fault", "reclassed", "days"],
    )
    shown = _headed(
        data.assign(share=data["reclassed"] / data["days"]),
        **({"rows": "Where"} if len(audit.calculations) > 1 else {}),
        calculation="The indices match a calculation with",
        at_fault="At fault",
        share="Days that change class",
    )
    return Table(data, gt(shown).fmt_percent("Days that change class", decimals=1))


@table()
def agreement(one_day: pd.DataFrame = use(audit_one_day)) -> Table:
    errors = one_day[["defined", "faults"]].sub(one_day["supplied"], axis=0).abs()
    keys = [one_day["code"], one_day["wet"].map({False: "Dry", True: "Wet"}).rename("kind")]
    groups, agree = errors.groupby(keys, sort=False), errors.le(MATCH).groupby(keys, sort=False)
    parts = [agree.sum().add_prefix("matched_"), groups.median().add_prefix("median_error_")]
    data = pd.concat([groups.size().rename("days"), *parts], axis=1).reset_index()
    shown = {("", "Code"): data["code"].map(label), ("", "Weather"): data["kind"]}
    shown["", "Days"] = data["days"]
    headings = {"defined": "Equations as defined", "faults": "As diagnosed"}
    for key in ["defined"] if errors["defined"].equals(errors["faults"]) else headings:
        shown[headings[key], "Matched"] = data[f"matched_{key}"]
        shown[headings[key], "Median error"] = data[f"median_error_{key}"]
    return Table(data, gt(pd.DataFrame(shown)), note=f"A match is within {MATCH}.")


@table()
def contradictions(audit: IndexAudit = use(index_audit)) -> Table:
    cells = audit.mismatches
    if cells.empty:
        raise NotComputable("No value contradicts its own inputs.")
    size = np.nan_to_num((cells["supplied"] - cells["expected"]).abs())
    data = cells.iloc[np.argsort(-size, kind="stable")]
    shown = data.assign(index=data["index"].map(label)).rename(columns=str.capitalize)
    return Table(data, gt(shown, most_rows=5).fmt_number(["Supplied", "Expected"], decimals=1))


@table()
def thresholds(label_audit: list[LabelRule] = use(label_audit)) -> Table:
    data = pd.DataFrame(
        {"predictor": each.predictor, "recomputed": each.recomputed, **vars(each.threshold)}
        for each in label_audit
    )
    finite = np.isfinite(data["cut"])
    shown = {
        "Predictor": [name(each, label_audit) for each in label_audit],
        "Fire when": data["above"].map({True: "above", False: "below"}).where(finite),
        "Threshold": data["cut"].where(finite),
        "Days": data["rows"],
        "Errors": [each.errors for each in label_audit],
        "Accuracy": data["score"],
    }
    note = "" if finite.all() else "A dash: no threshold does better than the commoner class."
    return Table(data, gt(pd.DataFrame(shown)).fmt_percent("Accuracy", decimals=1), note)


@table()
def ladder(reruns: Reruns = use(audit_reruns)) -> Table:
    scores, last, heading = reruns.scores, last_index(reruns), f"Days within {MATCH}"
    shown = {("", "Calculation"): [FAULT_NAMES[fault] for fault in last["fault"]]}
    for index, rows in scores.groupby("index", sort=False):
        shown[heading, label(index)] = list(rows["matched"] / rows["days"])
    shares = [f"{upper}: {lower}" for upper, lower in shown if upper]
    shown["RMSE", label(last["index"].iloc[0])] = list(last["rmse"])
    printed = gt(pd.DataFrame(shown)).fmt_percent(shares, decimals=0)
    return Table(scores, printed.pipe(shade, shares, 0, 1))
