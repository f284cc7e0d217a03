"""The audit of a study's indices and label."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from ...analyses.days import in_season_indices
from ...analyses.diagnosis.indices import IndexAudit, audit_indices
from ...analyses.indices import recomputed, weather_gaps
from ...analyses.label_rule import LabelRule, label_audit
from ...analyses.requirements import supplied_indices
from ...data.log import counted, listed
from ...data.schema import CODES, INDICES, WEATHER
from ...data.study import Study
from ...exhibits import NotComputable, analysis, optional, use
from ...fwi.danger import DANGER_SCALE, danger_class
from ...stats.pca import Components, principal_components
from ..records.compute import record_agreement
from .wording import ADVICE, Finding, conventions, index_findings

LEAST_CHECKED = 0.5  # of an index's values, before it can be said to have passed


@analysis(seconds=1)
def index_audit(study: Study) -> IndexAudit:
    """The one-day checks of the supplied indices."""
    supplied_indices(study)
    audit = audit_indices(study)
    if not (any(audit.checked.values()) or audit.other_readings):
        raise NotComputable(
            "The supplied indices cannot be checked against the weather: that needs either a "
            "moisture code with its readings on consecutive days, or a run of the equations that "
            "reproduces them."
        )
    return audit


@dataclass(frozen=True)
class Versions:
    """The same rows with each version of the indices, each value present in both or neither."""

    supplied: pd.DataFrame
    recomputed: pd.DataFrame
    indices: list[str]

    def both(self) -> dict[str, pd.DataFrame]:
        """The two tables by name."""
        return {"supplied": self.supplied, "recomputed": self.recomputed}


@analysis(requires=supplied_indices)
def audit_versions(
    given: pd.DataFrame = use(in_season_indices), recomputed: pd.DataFrame = use(recomputed)
) -> Versions:
    """The days on which supplied and recomputed indices can be compared."""
    shared = given.notna() & recomputed[list(INDICES)].notna()
    names, rows = [name for name in INDICES if shared[name].any()], shared.any(axis=1)
    if not names:
        raise NotComputable("No day has both a supplied index and the weather to recompute it.")
    context = recomputed[["region", "date", "season", *WEATHER]]
    supplied, ours = (
        context.join(table[names].where(shared))[rows] for table in (given, recomputed)
    )
    return Versions(supplied, ours, names)


@analysis()
def audit_danger(audit_versions: Versions = use(audit_versions)) -> pd.DataFrame:
    """Each day's danger class, counted from 0, as ``supplied`` and as ``recomputed``."""
    if "fwi" not in audit_versions.indices:
        raise NotComputable(
            "Danger classes need the FWI, and it is not among the supplied indices."
        )
    days = audit_versions.supplied[["region", "date", "season"]].assign(
        **{name: danger_class(rows["fwi"]).codes for name, rows in audit_versions.both().items()}
    )
    return days[days["supplied"] >= 0]


@analysis()
def audit_components(versions: Versions = use(audit_versions)) -> dict[str, Components]:
    """The standardised principal components of all regions together, for each version."""
    columns = [*WEATHER, *versions.indices]
    return {name: principal_components(table[columns]) for name, table in versions.both().items()}


@analysis()
def auditable(
    study: Study,
    label: object = optional(label_audit),
    records: object = optional(record_agreement),
    events: pd.DataFrame | None = optional(weather_gaps),
) -> None:
    """The chapter has something to check."""
    gaps = events is not None and events["event"].str.endswith("gap").any()
    if not (study.supplies_indices or label or records is not None or gaps):
        raise NotComputable("The data have no supplied indices, label or gaps that it could check.")


@dataclass(frozen=True)
class AuditFindings:
    """Everything that the audit found; ``"rain-unit" in findings`` asks after one code.

    Attributes
    ----------
    indices_checked, label_checked
        Whether the data allowed each half of the audit.
    unchecked
        The supplied indices of which most values could not be checked.
    conventions
        Ordinary practices that the codes follow, which are not among the findings.
    index_audit
        From `audit_study`: the detail on the indices, such as ``index_audit.mismatches``.
    remarks
        From `audit_study`: what was checked, with what verdict, and how much it matters.
    """

    findings: tuple[Finding, ...]
    indices_checked: bool
    label_checked: bool
    unchecked: tuple[str, ...] = ()
    conventions: tuple[Finding, ...] = ()
    index_audit: IndexAudit | None = field(default=None, repr=False, compare=False)
    remarks: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __contains__(self, code: str) -> bool:
        return self.get(code) is not None

    def get(self, code: str) -> Finding | None:
        """The finding with this code, if its fault was found."""
        return next((finding for finding in self.findings if finding.code == code), None)

    @property
    def indices_sound(self) -> bool:
        """Whether every supplied index could be checked, and passed."""
        faults = [finding for finding in self if finding.code != "label-threshold"]
        return self.indices_checked and not self.unchecked and not faults


@analysis()
def audit_findings(
    study: Study,
    index_audit: IndexAudit | None = optional(index_audit),
    label_audit: list[LabelRule] | None = optional(label_audit),
) -> AuditFindings:
    """The findings of whichever checks the data allow. It is always computable."""
    doubted = []
    if label_audit and label_audit[0].reproduces_label:
        doubted = [Finding("label-threshold", label_audit[0].evidence, ADVICE["label-threshold"])]
    if not index_audit:
        return AuditFindings(tuple(doubted), False, label_audit is not None)
    in_season = study.table[list(INDICES)].drop(study.table.index[index_audit.off_season]).count()
    return AuditFindings(
        (*index_findings(index_audit, study), *doubted),
        True,
        label_audit is not None,
        tuple(n for n in INDICES if index_audit.checked[n] < LEAST_CHECKED * in_season[n]),
        tuple(conventions(index_audit, study.table)),
    )


def _attempt(step: Callable[..., Any], *arguments: Any) -> tuple[Any, str]:
    try:
        return step(*arguments), ""
    except NotComputable as reason:
        return None, str(reason)


def _index_remarks(study: Study, audit: AuditFindings, indices: IndexAudit) -> list[str]:
    checked = [name.upper() for name in INDICES if indices.checked[name]]
    values = f"{sum(indices.checked.values()):,} of {study.table[list(INDICES)].count().sum():,}"
    remarks = [f"Checked: {values} supplied values, of the {listed(checked)}."] if checked else []
    if audit.indices_sound:
        remarks.append(
            "The indices passed: every value checked follows from its inputs. A code's level at "
            "the start of a season or after a gap is taken on trust."
        )
    if audit.unchecked:
        what = listed(name.upper() for name in audit.unchecked)
        codes = "moisture codes" if audit.unchecked == CODES else what
        remarks.append(
            f"The {codes} could not be checked, so the indices are not certified. A code needs its "
            "value of the day before and its noon readings, and any other index needs its parts."
        )
    return remarks


def _effect(study: Study, ours: pd.DataFrame) -> str:
    days = audit_danger(audit_versions(in_season_indices(study), ours))
    moved = (days["supplied"] != days["recomputed"]).sum()
    return (
        f"Recomputing from the weather as read changes the danger class on {moved:,} of "
        f"{counted(len(days), 'day')} ({DANGER_SCALE})."
    )


def audit_study(study: Study) -> AuditFindings:
    """Run every check that the data allow, as ``firereport check`` does.

    Examples
    --------
    >>> import firereport
    >>> audit = firereport.audit_study(firereport.simulate())
    >>> [finding.code for finding in audit], audit.indices_checked, audit.label_checked
    ([], False, True)
    """
    indices, why_no_indices = _attempt(index_audit, study)
    ours, why_not_ours = _attempt(recomputed, study)
    label, why_no_label = _attempt(label_audit, study, ours)
    audit = audit_findings(study, indices, label)
    if indices:
        effect, why = (None, why_not_ours) if ours is None else _attempt(_effect, study, ours)
        effect = effect or f"They were not compared with recomputed indices. {why}"
        remarks = [*_index_remarks(study, audit, indices), effect]
    else:
        remarks = [f"The indices were not audited. {why_no_indices}"]
    if not label:
        remarks.append(f"The label was not audited. {why_no_label}")
    elif "label-threshold" not in audit:
        remarks.append("The label passed: no single cut on one predictor reproduces it.")
    return replace(audit, index_audit=indices, remarks=tuple(remarks))
