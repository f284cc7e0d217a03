"""A file as grids of trimmed text, by line number: one for CSV or Parquet, one for each sheet."""

import csv
import gzip
import io
import itertools
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
lazy import openpyxl
lazy from pyarrow.parquet import ParquetFile

from ..errors import FireReportError
from .log import Log, OpenQuestion
from .names import is_needed, roles_among
from .schema import MOST_BYTES, MOST_CELLS, MOST_LINE_BYTES, MOST_ROWS
from .section import Section
from .settings import Settings

SEPARATORS = ",;\t|"
_UNREAD_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".zip", ".7z", ".json", ".nc", ".shp")
_BATCH_ROWS = 5000


def _within_limits(name: str, *, size: int = 0, rows: int = 0, columns: int = 0) -> None:
    if size > MOST_BYTES or rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise FireReportError(
            f"{name} is too large: the limit is {MOST_BYTES // 10**6:,} MB unpacked, "
            f"{MOST_ROWS:,} rows and {MOST_CELLS:,} cells. Keep only the regions, dates and "
            "columns that the study needs."
        )


def _tabulate(file: Section, rows: Iterator[tuple[int, list[str]]]) -> Section:
    """Numbered rows, padded alike. Taken in batches, so that few Python strings exist at once."""
    batches, widest = [pd.DataFrame(index=np.arange(0))], 0
    widths: list[int] = []
    while batch := dict(itertools.islice(rows, _BATCH_ROWS)):
        widths += map(len, batch.values())
        widest = max(widest, *map(len, batch.values()))
        _within_limits(file.file, rows=len(widths), columns=widest)
        columns = itertools.zip_longest(*batch.values(), fillvalue="")
        batches.append(pd.DataFrame(dict(enumerate(columns)), list(batch), dtype="str"))
    cells = pd.concat(batches).fillna("").apply(lambda column: column.str.strip())
    return replace(file, cells=cells, widths=pd.Series(widths, cells.index))


def _separator(text: str, settings: Settings) -> str:
    """The separator that reveals most column names, else the commonest."""
    lines, chosen = text[:100_000].splitlines()[:100], settings.headers
    wordy = [line.replace('"', "") for line in lines if sum(map(str.isalpha, line)) > len(line) / 3]

    def score(separator: str) -> tuple[int, int]:
        named = (len(roles_among(line.split(separator), chosen)) for line in wordy)
        return max([1, *named]), sum(separator in line for line in lines)

    return max(SEPARATORS, key=score)


def _text_rows(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as failure:
        raise FireReportError(
            f"{name}, line {line}: this is not valid CSV ({failure}). Look for a stray or "
            "unclosed quotation mark."
        ) from None


def _regular_cells(name: str, text: str, separator: str, settings: Settings) -> pd.DataFrame | None:
    """The cells by Arrow's reader, if every line is one row as wide as the first; else None.

    Of an archive from which stations are chosen, only the columns that are needed are read.
    """
    lines = text.count("\n") + (text[-1:] != "\n")
    _within_limits(name, rows=lines - 1)
    first = text[:MOST_LINE_BYTES].partition("\n")[0].rstrip("\r")
    if "\r" in first or ('"' in text and (f'{separator} "' in text or text.count('"') % 2)):
        return None
    header = [cell.strip() for cell in next(csv.reader([first], delimiter=separator), [])]
    wanted = list(range(len(header)))
    if settings.stations and {"region", "date"} <= roles_among(header, settings.headers):
        wanted = [n for n in wanted if is_needed(header[n], settings.named_columns)]
    _within_limits(name, rows=lines - 1, columns=len(wanted))
    names = [str(n) for n in range(len(header))]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text.encode()),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                include_columns=[names[n] for n in wanted],
            ),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != lines:
        return None
    columns = (pd.array(pc.utf8_trim_whitespace(c.combine_chunks()), "str") for c in table.columns)
    return pd.DataFrame(dict(enumerate(columns)), index=np.arange(table.num_rows) + 1)


def _text_grid(file: Section, content: bytes) -> Section:
    name, settings = file.file, file.settings
    try:
        text = content.decode(settings.encoding).removeprefix("\ufeff")
    except UnicodeError as failure:
        line = content.count(b"\n", 0, getattr(failure, "start", 0)) + 1
        raise OpenQuestion(
            f"{name}, line {line}: this is not {settings.encoding} text. Save the file as CSV "
            'UTF-8, or set encoding (--encoding), such as "cp1252" or "utf-16".',
            "encoding",
            "cp1252",
        ) from None
    separator = _separator(text, settings)
    if (cells := _regular_cells(name, text, separator, settings)) is not None:
        return replace(file, cells=cells, widths=pd.Series(cells.shape[1], cells.index))
    return _tabulate(file, _text_rows(name, text, separator))


def _filled_rows(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
    """A sheet's rows up to their last value: a cell that is only formatted holds none."""
    for line, row in enumerate(rows, 1):
        if width := max((n for n, cell in enumerate(row, 1) if cell is not None), default=0):
            yield line, ["" if cell is None else str(cell) for cell in row[:width]]


def _sheet_grids(file: Section, content: bytes) -> Iterator[Section]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _within_limits(file.file, size=sum(member.file_size for member in archive.infolist()))
    # openpyxl warns about styles and extensions, none of which bear on the values.
    with warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(io.BytesIO(content), True, data_only=True).worksheets:
            sheet.reset_dimensions()
            cells = _tabulate(file, _filled_rows(sheet.values)).cells
            yield replace(file, cells=cells, sheet=sheet.title)


def _parquet_grid(file: Section, content: bytes) -> Section:
    """The names are line 1, so that rows are numbered as they would be in a CSV file."""
    stored = ParquetFile(pa.BufferReader(content))
    _within_limits(file.file, rows=stored.metadata.num_rows, columns=stored.metadata.num_columns)
    table = stored.read()
    columns = {}
    for n, header in enumerate(table.column_names):
        if not header.startswith("__index_level_"):
            chunks = [pa.array([header]), *table.column(n).cast(pa.string()).fill_null("").chunks]
            columns[n] = pd.array(pc.utf8_trim_whitespace(pa.chunked_array(chunks)), "str")
    return replace(file, cells=pd.DataFrame(columns, index=np.arange(table.num_rows + 1) + 1))


def _content(path: Path, name: str, *, packed: bool, is_text: bool) -> bytes:
    """The unpacked bytes, in steps, so that a file past a limit is refused in little memory."""
    _within_limits(name, size=path.stat().st_size)
    chunks, size = [], 0
    with gzip.open(path) if packed else path.open("rb") as file:
        while chunk := file.read(MOST_LINE_BYTES):
            chunks.append(chunk)
            _within_limits(name, size=(size := size + len(chunk)))
            if is_text and len(chunk) == MOST_LINE_BYTES and not (b"\n" in chunk or b"\r" in chunk):
                raise FireReportError(
                    f"{name} has a line of over {MOST_LINE_BYTES:,} bytes, so it is not a table."
                )
    return b"".join(chunks)


def read_grids(path: Path, name: str, settings: Settings, log: Log) -> list[Section]:
    """Read a file, by its extension; messages call it `name`."""
    packed = path.suffix.lower() == ".gz"
    kind = (path.with_suffix("") if packed else path).suffix.lower()
    if kind in _UNREAD_FORMATS:
        raise FireReportError(
            f"{name}: {kind} files are not read. Unpack it or save it as CSV, xlsx or Parquet; "
            "if it holds no data for this study, list it under exclude in study.toml."
        )
    is_text = kind not in (".xlsx", ".xlsm", ".parquet", ".pq")
    try:
        content = _content(path, name, packed=packed, is_text=is_text)
    except (OSError, EOFError, zlib.error) as failure:
        reason = getattr(failure, "strerror", None) or failure
        raise FireReportError(f"{path} cannot be read: {reason}.") from None
    file = Section(name, settings, log)
    if is_text:
        return [_text_grid(file, content)]
    try:
        return [*_sheet_grids(file, content)] if "xls" in kind else [_parquet_grid(file, content)]
    except FireReportError:
        raise
    except Exception as failure:  # a damaged file can raise almost anything in these libraries
        raise FireReportError(
            f"{name} cannot be read as a {kind} file ({failure}). Export it again."
        ) from None
