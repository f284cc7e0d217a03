"""Reading a supplied table, with refusals that name the file, row and column."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from firereport import FireReportError


@dataclass(frozen=True)
class Sheet:
    """A file's cells, with empty ones absent."""

    path: Path
    cells: pd.DataFrame

    @classmethod
    def read(cls, path: str | Path, *, encoding: str = "utf-8-sig", **options: Any) -> Sheet:
        """Read CSV, which may be compressed, or xlsx. `options` go to pandas."""
        path = Path(path)
        options |= {"keep_default_na": False, "na_values": [""]}
        try:
            if path.suffix.lower() == ".xlsx":
                cells = pd.read_excel(path, **options)
            else:
                cells = pd.read_csv(path, encoding=encoding, low_memory=False, **options)
        except UnicodeDecodeError:
            raise FireReportError(
                f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8 or, for an "
                "event file, set conflict.encoding in data/cases.toml."
            ) from None
        except (OSError, ValueError, EOFError, LookupError, zipfile.BadZipFile) as failure:
            raise FireReportError(f"{path} cannot be read as a table: {failure}") from None
        if len(cells.columns) and not len(cells):
            raise FireReportError(f"{path} has no rows.")
        # pandas takes the first column for an index when rows are longer than the header.
        if not isinstance(cells.index, pd.RangeIndex):
            raise FireReportError(f"{path} has more values in a row than names in its header.")
        return cls(path, cells)

    def require(self, columns: Iterable[str], *, cure: str = "") -> None:
        """Refuse a file that lacks any of `columns`."""
        if absent := [name for name in columns if name not in self.cells]:
            raise FireReportError(f"{self.path} has no column {', '.join(absent)}. {cure}".strip())

    def refuse(self, column: str, wrong: pd.Series, expected: str) -> None:
        """Refuse the file at the first row that is `wrong`, if there is one."""
        if wrong.any():
            row = int(np.argmax(wrong))
            cell = self.cells[column].iloc[row]
            found = "an empty cell" if pd.isna(cell) else f'"{cell}"'
            raise FireReportError(
                f"{self.path}, data row {row + 1}, column {column}: "
                f"expected {expected}, found {found}."
            )

    def numbers(self, column: str, *, empty: bool = False, least: float = -np.inf) -> pd.Series:
        """A column of finite numbers from `least` up; with `empty`, absent ones are NaN."""
        cells = self.cells[column]
        values = pd.to_numeric(cells, errors="coerce").astype(float)
        wrong = ~(np.isfinite(values) & (values >= least)) & ~(cells.isna() & empty)
        self.refuse(column, wrong, "a number" + (f" from {least:g} up" if least > -np.inf else ""))
        return values

    def among(self, column: str, allowed: tuple[int, ...]) -> pd.Series:
        """A column of whole numbers, each one of `allowed`."""
        values = pd.to_numeric(self.cells[column], errors="coerce")
        self.refuse(column, ~values.isin(allowed), " or ".join(map(str, allowed)))
        return values.astype(int)
