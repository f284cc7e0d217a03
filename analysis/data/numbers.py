"""Cells as numbers: decimal marks, and the ways of writing that a value is absent."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .log import ROWS, OpenQuestion, listed, quoted
from .schema import FIRE_TOTALS
from .section import Section
from .settings import Settings

ABSENT_WORDS = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "none", "missing", "unknown", "<na>", "?", "."}
    | {"-", "--", "–", "—", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
FILL_VALUES = (-999, -999.9, -999.99, -9999, -9999.9, -99999)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)
_SIGN, _SPACE = "[-+−]?", "[ \xa0\u202f]"


def _grouped(mark: str) -> str:
    """A whole number with `mark` between its thousands."""
    return rf"{_SIGN}[1-9]\d{{0,2}}(\{mark}\d{{3}})+"


def _fractional(mark: str) -> str:
    other = "," if mark == "." else "."
    return rf"({_SIGN}\d*|{_grouped(other)})\{mark}\d+([eE][+-]?\d+)? *%?"


def _shows(mark: str, cells: pd.Series) -> bool:
    """Whether some cell can only be using `mark` for decimals, as 1,234 and 1.234 need not."""
    return bool(
        (cells.str.fullmatch(_fractional(mark)) & ~cells.str.fullmatch(_grouped(mark))).any()
    )


def _decimal_mark(section: Section, columns: list[str]) -> str:
    """The mark that the cells leave no doubt of."""
    shown, doubtful = set(), {}
    for mark in ",.":
        for name in columns:
            either = section.cells[name].str.fullmatch(rf"{_SIGN}[1-9]\d{{0,2}}\{mark}\d{{3}}")
            if _shows(mark, section.cells[name]):
                shown.add(mark)
            if either.any() and (mark == "," or section.widths is not None):
                doubtful[mark] = (either.idxmax(), name)
    mark = "," if "," in shown else "."
    if cell := doubtful.get("." if mark == "," else ",") or (len(shown) > 1 and doubtful.get(",")):
        complaint = (
            'has a decimal mark or a thousands separator. Set decimal to "." or "," (--decimal).'
        )
        raise OpenQuestion(section.about(*cell, complaint), "decimal", mark)
    return mark


def use_decimal_points(section: Section, columns: list[str]) -> None:
    """Rewrite the numbers in `columns` with a decimal point and no thousands separator."""
    cells, decimal = section.cells, section.settings.decimal
    # Only in areas: in a reading, a space may part two values that a lost separator has joined.
    for name in filter(None, map(section.roles.get, ("size", *FIRE_TOTALS[1:]))):
        spaced = cells[name].str.fullmatch(rf"[1-9]\d{{0,2}}({_SPACE}\d{{3}})+([.,]\d+)?")
        cells[name] = cells[name].mask(spaced, cells[name].str.replace(_SPACE, "", regex=True))
    with_commas = [name for name in columns if cells[name].str.contains(",", regex=False).any()]
    number = f"{_fractional(',')}|{_fractional('.')}|{_grouped(',')}|[^,]*"
    prose = {name for name in with_commas if not cells[name].str.fullmatch(number).all()}
    # A study with decimal commas may also hold exports that plainly use points.
    if len(prose) == len(with_commas) and (
        decimal != "," or any(_shows(".", cells[name]) for name in columns)
    ):
        return
    columns = [name for name in columns if name not in prose]
    mark = decimal or _decimal_mark(section, columns)
    changed = False
    for name in columns:
        text = cells[name]
        if mark == ".":
            has_groups = text.str.fullmatch(_grouped(",") + r"(\.\d+)?")
            cells[name] = text.mask(has_groups, text.str.replace(",", ""))
        else:
            # In a workbook or Parquet file, a point alone comes from a cell that is a number.
            fraction = r"(,\d+)" if section.widths is None else r"(,\d+)?"
            has_groups = text.str.fullmatch(_grouped(".") + fraction)
            cells[name] = text.mask(has_groups, text.str.replace(".", "")).str.replace(",", ".")
        changed |= not cells[name].equals(text)
    if changed:
        meant = "decimal marks" if mark == "," else "thousands separators"
        section.note("decimal-mark", f"Commas in numbers were read as {meant}.")


def absent_words(settings: Settings) -> set[str]:
    """The lower-case words that stand for no value."""
    return {*ABSENT_WORDS, *(str(word).strip().lower() for word in settings.missing_values)}


def _number(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").lower()
    return float(text) if _NUMBER.fullmatch(text) else np.inf


def parse(cells: pd.Series, absent: Collection[str] = ()) -> pd.Series:
    """Numbers; NaN where a cell says that there is none, and infinity where it is no number."""
    text = pa.array(cells)
    is_absent = pc.is_in(text, pa.array(["", *absent], text.type))
    try:
        values = pc.if_else(is_absent, None, text).cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        codes, texts = pd.factorize(cells)
        distinct = [np.nan if not t or t.lower() in absent else _number(t) for t in texts.tolist()]
        values = np.array(distinct)[codes]
    return pd.Series(values + 0.0, index=cells.index)  # adding zero turns -0.0 into 0.0


def read_numbers(section: Section, name: str, *, fills: tuple[float, ...] = ()) -> pd.Series:
    """A column as numbers, with NaN for absent values, `FILL_VALUES` and `fills`."""
    absent = absent_words(section.settings)
    values = parse(section.cells[name], absent)
    section.refuse_any(
        np.isinf(values),
        name,
        "is not a number. Correct it, or list it under missing_values if it means no value.",
    )
    own = [number for word in absent if np.isfinite(number := _number(word))]
    values[np.isin(values, [*FILL_VALUES, *fills, *own])] = np.nan
    marks = section.cells[name][np.isnan(values.to_numpy())]
    if (marked := marks != "").any():
        words = listed(quoted(mark) for mark in marks.unique() if mark)
        message = f"{words} in {name} was read as no value, in {ROWS}."
        section.note_rows("missing-marker", message, marked)
    return values


def words_in(section: Section, name: str) -> pd.Series:
    """Which cells of a column are neither numbers nor absent."""
    return np.isinf(parse(section.cells[name], absent_words(section.settings)))
