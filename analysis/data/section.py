"""One table within a file, and how to speak of a place in it."""

from dataclasses import dataclass, field, replace

import pandas as pd
from numpy.typing import ArrayLike

from ..errors import FireReportError
from .log import Log, quoted
from .settings import Settings
from .zones import Clock

# Starts the name of a column whose header is blank, until padding has been told from data.
UNNAMED_COLUMN = "no name, number "


@dataclass
class Section:
    """A header and the rows under it, still as text, with the settings and the log for reading it.

    Until `layout` has found its headers, a whole file or sheet is one, with numbered columns.

    Attributes
    ----------
    cells
        Indexed by line number, with a distinct name for each column.
    preamble
        The lines of text above the header, by line number.
    widths
        The number of cells on each line of a text file. None for formats that store cells by
        position and numbers as numbers.
    units, roles
        The unit of a column where the file's layout tells it, and the column for each role.
    clock, zone
        What an export says of its clock, and of the place's time zone.
    rain_follows
        Whether an hourly row holds the rain of the hour after its time, not of the hour before.
    rain_period
        What an export's rain covers if it is a running total.
    undecided
        Settings that this kind of export needs stated, since it comes in more than one form.
    location
        Which of an export's several locations this is.
    """

    file: str
    settings: Settings
    log: Log
    cells: pd.DataFrame = field(default_factory=pd.DataFrame)
    sheet: str | None = None
    header_line: int = 0
    preamble: dict[int, str] = field(default_factory=dict)
    widths: pd.Series | None = None
    units: dict[str, str] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    daily_means: bool = False
    clock: Clock | None = None
    zone: str | None = None
    rain_follows: bool = False
    rain_period: str | None = None
    undecided: frozenset[str] = frozenset()
    location: str | None = None

    @property
    def source(self) -> str:
        """The file, and the sheet if there is one."""
        return f"{self.file}, sheet {quoted(self.sheet)}" if self.sheet else self.file

    def cut_to(self, rows: ArrayLike) -> Section:
        """A section of its own, with some of these rows."""
        units = {name: unit for name, unit in self.units.items() if unit}
        return replace(self, cells=self.cells.loc[rows], units=units, roles=dict(self.roles))

    def note(self, code: str, message: str, line: int | None = None) -> None:
        """Log something about this table, or one of its lines."""
        self.log.add(code, message, self.source, line)

    def note_rows(self, code: str, message: str, marked: pd.Series) -> None:
        """Log something about the `marked` rows, if any; `log.ROWS` stands for their number."""
        if marked.any():
            self.log.add(code, message, self.source, marked.idxmax(), rows=marked.sum())

    def place(self, line: int | None = None, column: str | None = None) -> str:
        """A line, by default the header's, and perhaps a column."""
        where = f"{self.source}, line {line or self.header_line}"
        return f"{where}, column {quoted(column)}" if column else where

    def about(self, line: int, column: str, complaint: str) -> str:
        """A sentence about one cell, which starts with its place and its text."""
        return f"{self.place(line, column)}: {quoted(self.cells.at[line, column])} {complaint}"

    def refuse_any(self, bad: pd.Series, column: str, complaint: str) -> None:
        """Refuse the first cell of `column` that `bad` marks, if any."""
        if bad.any():
            more = f" {bad.sum() - 1:,} more in this column." if bad.sum() > 1 else ""
            raise FireReportError(self.about(bad.idxmax(), column, complaint) + more)
