"""The provenance, settings and table that the appendices publish."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ..data.study import Study
from ..exhibits import Table, download, gt, table, values
from ..exhibits.formats import Values, text
from .changes.record import Record

# Shown in the data description, or no setting of the analysis.
ELSEWHERE = ("title", "source", "published", "download", "version", "withhold_data")


def _flatten(name: str, setting: Any) -> Iterator[tuple[str, str]]:
    if isinstance(setting, dict):
        for key, inner in setting.items():
            yield from _flatten(f"{name}.{key}" if name else key, inner)
    elif isinstance(setting, list) and setting and isinstance(setting[0], dict):
        yield from _flatten(name, dict(enumerate(setting, 1)))
    elif isinstance(setting, list) and setting:
        yield name, ", ".join(map(str, setting))
    elif setting not in (None, []):
        yield name, str(setting).lower() if isinstance(setting, bool) else str(setting)


@table()
def settings(record: Record) -> Table:
    """Every setting in force, defaults included, with the regions last."""
    used = {k: v for k, v in record["provenance"]["settings"].items() if k not in ELSEWHERE}
    used["regions"] = used.pop("regions")
    data = pd.DataFrame(_flatten("", used), columns=["setting", "value"])
    return Table(data, gt(data.rename(columns=str.capitalize), most_rows=100))


@table()
def files(record: Record) -> Table:
    """The hash of every file that was read."""
    data = pd.DataFrame(record["provenance"]["files"].items(), columns=["file", "sha256"])
    shown = data.set_axis(["File", "SHA-256"], axis=1).pipe(gt, most_rows=12)
    return Table(data, shown, "" if len(data) else "No file was read: the data were simulated.")


@values()
def colophon(study: Study, record: Record) -> Values:
    """These follow the `record` and are not in it, so a blind review's copy names no repository."""
    provenance, repository = record["provenance"], study.settings.repository
    profile = "" if provenance["edition"] == "report" else f" --profile {provenance['edition']}"
    return {
        "version": text(provenance["firereport"]),
        "source": text(provenance["source_sha256"][:16]),
        "commit": text(provenance["commit"] or "none (the project has no git history)"),
        "python": text(provenance["versions"]["python"]),
        "repository": text(repository) if repository else None,
        "command": text(f"quarto render{profile}"),
    }


@download()
def tidy(study: Study) -> pd.DataFrame:
    """The table that every analysis starts from, with a line for each region and date.

    It has the weather (°C, %, km/h and mm), any supplied indices, and `fire` as 0 or 1.
    """
    return study.analysed
