"""The format of ``results.json``: opening one, and the hashes by which its data are compared."""

import base64
import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

lazy import pandas as pd

from ...errors import FireReportError

Record = dict[str, Any]
RESULTS_VERSION = 1
CELL_WIDTH = 2  # characters of base 64, so one revision in 4,096 goes unplaced


def _cells(column: pd.Series, finish: Callable[[str], str]) -> list[str]:
    codes, distinct = column.factorize()
    written = [x if isinstance(x, str) else f"{x + 0.0:.10g}" for x in distinct]
    cells = [f"{column.name}={x};" for x in written] + [""]  # an absent value has the code -1
    finished = [finish(cell) for cell in cells]
    return [finished[code] for code in codes.tolist()]


def row_hashes(table: pd.DataFrame) -> dict[str, dict[str, str]]:
    """A short hash of each row's present values, by region and date.

    Saved files are compared by these, so the recipe is part of the format: ``column=value;`` for
    each value present, in the order of the columns' names, numbers to ten significant digits.
    """
    columns = [_cells(table[name], str) for name in sorted(table.columns.drop(["region", "date"]))]
    hashes: dict[str, dict[str, str]] = {}
    dates = table["date"].dt.strftime("%Y-%m-%d").tolist()
    for region, date, *row in zip(table["region"].tolist(), dates, *columns, strict=True):
        hashes.setdefault(region, {})[date] = hashlib.sha256("".join(row).encode()).hexdigest()[:10]
    return hashes


def cell_hashes(table: pd.DataFrame) -> dict[str, dict[str, str]]:
    """By region and column, a tiny hash of each cell, joined in the order of `row_hashes`."""

    def tiny(cell: str) -> str:
        digest = base64.b64encode(hashlib.sha256(cell.encode()).digest()).decode()
        return digest[:CELL_WIDTH] if cell else "-" * CELL_WIDTH

    return {
        str(region): {
            name: "".join(_cells(rows[name], tiny))
            for name in rows.columns.drop(["region", "date"])
            if rows[name].notna().any()
        }
        for region, rows in table.groupby("region", sort=False)
    }


def read_results(path: Path | str) -> Record:
    """Open a saved ``results.json``."""
    try:
        record = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise FireReportError(f"Cannot open {path}: {error.strerror}.") from None
    except ValueError as error:
        raise FireReportError(f"{path} is not a results.json: {error}.") from None
    version = record.get("version") if isinstance(record, dict) else None
    if isinstance(version, int) and version > RESULTS_VERSION:
        raise FireReportError(
            f"{path} has format version {version}. Upgrade firereport to read it."
        )
    if version != RESULTS_VERSION or not all(
        isinstance(record.get(part), dict) for part in ("values", "claims", "rows")
    ):
        raise FireReportError(f"{path} is not a results.json that firereport wrote.")
    return record
