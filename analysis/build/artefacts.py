"""Turning what a chapter's function returns into files and an entry for the filter."""

import inspect
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from ..data.writing import to_csv
from ..exhibits.drawing import svg, themed
from ..exhibits.formats import Value
from ..exhibits.kinds import Figure, Table, Verdict
from ..exhibits.table_style import as_html
from .listing import listing
from .task import Task

# Ten digits hide the last-bit differences between processors' arithmetic.
FLOAT_FORMAT = "%.10g"
LACKING = {"reason": "These data do not give a value that this needs."}
RETURNS = {
    "figure": (Figure, "Figure(plot, data, alt)"),
    "table": (Table, "Table(data, shown)"),
    "claim": (Verdict, "Verdict(holds, evidence)"),
    "values": (Value, "a Value, such as number(x) or text(x), or a dict of them"),
    "download": (pd.DataFrame, "a data frame"),
}


@dataclass(frozen=True)
class Artefact:
    """Named entries that the prose can use, and the files and the values that come with them."""

    entries: dict[str, dict[str, Any]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    values: dict[str, dict[str, Any]] = field(default_factory=dict)


def _csv(frame: pd.DataFrame) -> bytes:
    named_index = any(name is not None for name in frame.index.names)
    named_index = named_index and not set(frame.index.names) & set(frame.columns)
    flat = frame.reset_index() if named_index else frame
    return to_csv(flat, float_format=FLOAT_FORMAT)


def _checked(result: Any, kind: str) -> Any:
    expected, in_words = RETURNS[kind]
    if not isinstance(result, expected):
        raise TypeError(f"expected {in_words}, found {type(result).__name__}")
    return result


def _values(name: str, found: Any) -> dict[str, dict[str, Any]]:
    if not isinstance(found, dict):
        return {name: asdict(_checked(found, "values"))}
    return {
        f"{name}.{key}": LACKING if value is None else asdict(_checked(value, "values"))
        for key, value in found.items()
    }


def make(task: Task, arguments: dict[str, Any]) -> Artefact:
    """Call the function of an exhibit and finish what it returns."""
    name, kind = task.name, task.step.kind
    with themed():
        result = task.function(**arguments)
        if kind == "values":
            return Artefact(values=_values(name, result))
        _checked(result, kind)
        files = {f"{name}.svg": svg(result)} if kind == "figure" else {}
    if kind == "download":
        file = f"{task.function.__name__}.csv"
        about = {"about": inspect.getdoc(task.function) or ""}
        return Artefact({file: about}, {file: _csv(result)})
    if kind == "claim":
        verdict = {"holds": bool(result.holds), "evidence": str(result.evidence)}
        entries = {name: {"statement": task.step.statement, **verdict}}
        return Artefact(entries, values=_values(name, result.values))
    entry = {"html": as_html(result, name)} if kind == "table" else {"alt": result.alt}
    entry |= {"source": listing(task.function)}
    return Artefact({name: entry}, files | {f"{name}.csv": _csv(result.data)})
