"""``firereport check``."""

from typing import Annotated

import typer
lazy import pandas as pd

from ..errors import FireReportError
from ._inputs import Inputs, Latitudes, with_inputs
lazy from ..analyses.indices import MOST_DATES, study_notes
lazy from ..data.log import counted, on_trial
lazy from ..data.study import Study
lazy from ..topics.audit.compute import audit_study
lazy from ._tables import read, with_latitudes

MOST_LISTED = 100


@with_inputs
def check(
    inputs: Inputs,
    latitude: Latitudes = None,
    list_all: Annotated[
        bool, typer.Option("--all", help="List every short gap and contradictory value.")
    ] = False,
) -> None:
    """Print repairs, gaps and audit findings, each with a stable code. Changes no data.

    With no FILE, reads the study in the current folder. Exits with 0 whenever it can read the data.
    """
    study = with_latitudes(_read(inputs), latitude)
    lines = [_size(study)]
    lines += map(str, [*study.notes, *study_notes(study, most=None if list_all else MOST_DATES)])

    audit = audit_study(study)
    for finding in (*audit, *audit.conventions):
        lines += ["", f"[{finding.code}] {finding.evidence}"]
        if finding.code == "index-mismatch" and audit.index_audit:
            lines += _listing(audit.index_audit.mismatches, None if list_all else MOST_LISTED)
        lines.append(f"  What to do: {finding.advice}")
    typer.echo("\n".join([*lines, "", *audit.remarks]).rstrip().encode())


def _size(study: Study) -> str:
    dates = study.table["date"]
    size = f"{counted(len(dates), 'row')} in {counted(len(study.regions), 'region')}"
    return f"{size}, {dates.min():%Y-%m-%d} to {dates.max():%Y-%m-%d}."


def _read(inputs: Inputs) -> Study:
    """The study. With units in doubt, print what does not depend on them, and ask for all."""
    study, asked = on_trial(lambda *answers: read(inputs, *answers), about="units.")
    questions = FireReportError("\n".join(map(str, asked.values())))
    if isinstance(study, FireReportError):
        raise questions if asked else study
    if asked:
        notes = (str(note) for note in study.notes if note.code != "unit-converted")
        typer.echo("\n".join([_size(study), *notes]).encode())
        raise questions
    return study


def _listing(mismatches: pd.DataFrame, most: int | None) -> list[str]:
    shown = mismatches.iloc[:most]
    lines = [
        f"    {region}, {date:%Y-%m-%d}: {name.upper()} is {supplied:g}, its inputs give {ours:.1f}"
        for region, date, name, supplied, ours in shown.itertuples(index=False)
    ]
    if more := len(mismatches) - len(shown):
        lines.append(f"    and {more:,} more; --all lists them")
    return lines
