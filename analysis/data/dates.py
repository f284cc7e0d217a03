"""Dates and times, in the usual spellings. Day and month are never told apart by guessing."""

import re

import numpy as np
import pandas as pd

from ..errors import FireReportError
from .log import OpenQuestion, quoted
from .numbers import parse
from .section import Section
from .zones import CLOCK_NAMES, clock_named

MONTHS: tuple[str, ...] = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
FIRST_YEAR, LAST_YEAR = 1800, 2200
# Two-digit years run from 1950 to 2049.
CENTURY_PIVOT = 50

_MONTH_NUMBERS = {name[:size]: n for n, name in enumerate(MONTHS, 1) for size in (3, 4, 9)}
_TIME = (
    r"(?P<hour>\d\d?)(?:[:h](?P<minute>[0-5]\d)(?::[0-6]\d(?:\.\d+)?)?)?\s*(?P<half>[ap]m)?"
    rf"\s*\(?(?P<zone>{CLOCK_NAMES})?\)?"
)
_STAMP = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]*\s+)?"
    r"(?P<a>\d{1,4}|[a-z]+)(?:st|nd|rd|th)?[-/., ]+(?P<b>\d\d?|[a-z]+)(?:st|nd|rd|th)?[-/., ]+"
    rf"(?P<c>\d{{4}}|\d\d?)\.?(?:(?:t|,?\s+){_TIME})?$"
)
# The 1500 of "2023-08-09 1500 UTC".
_BARE_TIME = (r"^(\S{8,10}[t ])([0-2]\d)([0-5]\d)(?:[0-5]\d)?($|\D)", r"\1\2:\3\4")
# Some loggers call midnight hour 24.
_DIGITS_ONLY = r"((?:19|20)\d{6})((?:[01]\d|2[0-4])(?:[0-5]\d){0,2})"
_FIELDS = {"day-first": "cba", "month-first": "cab", "year-first": "abc"}


def _calendar(year: pd.Series, month: pd.Series, day: pd.Series) -> pd.Series:
    """Dates, with NaT for those that do not exist."""
    year = year.mask(year.between(0, 99), year + np.where(year < CENTURY_PIVOT, 2000, 1900))
    valid = year.isin(range(FIRST_YEAR, LAST_YEAR)) & month.isin(range(1, 13)) & day.isin(range(32))
    parts = pd.DataFrame({"year": year, "month": month, "day": day}).where(valid)
    return pd.to_datetime(parts, errors="coerce").astype("M8[us]")


def _time_of_day(parts: pd.DataFrame) -> pd.DataFrame:
    """Minutes after midnight (NaN if impossible), and what each cell says of its clock."""
    hour, minute = (parse(parts[name].fillna("0")) for name in ("hour", "minute"))
    hour = hour.mask(parts["half"].notna(), hour % 12 + 12 * (parts["half"] == "pm"))
    clocks = {zone: clock_named(zone) for zone in parts["zone"].dropna().unique()}
    offsets = {zone: clock for zone, clock in clocks.items() if isinstance(clock, float)}
    return pd.DataFrame(
        {
            "minutes": (60 * hour + minute).where(lambda total: total <= 24 * 60),
            "offset": parts["zone"].map(offsets).astype(float),
            "standard": parts["zone"].map(clocks) == "standard",
        }
    )


def _from_digits(cells: pd.Series) -> pd.DataFrame | None:
    """Stamps such as 2021071410, read quickly if that is what all the cells are."""
    codes, distinct = pd.factorize(cells)
    if not distinct.str.fullmatch(_DIGITS_ONLY).all():
        return None
    dates = pd.to_datetime(distinct.str[:8], format="%Y%m%d", errors="coerce").as_unit("us")
    if dates.hasnans:
        return None
    hour, minute = np.divmod(distinct.str[8:12].str.ljust(4, "0").to_numpy(float), 100)
    found = {"date": dates[codes], "minutes": (60 * hour + minute)[codes]}
    return pd.DataFrame(found | {"offset": np.nan, "standard": False}, index=cells.index)


def _order(section: Section, name: str, readings: pd.DataFrame, *, short_years: bool) -> str:
    """The one order in which all these dates exist, from their `readings` in each order."""
    readings = readings[readings[["day-first", "month-first"]].notna().any(axis=1)]
    fits = [order for order in ("day-first", "month-first") if readings[order].notna().all()]
    if not fits:
        one, other = (readings[order].isna().idxmax() for order in ("month-first", "day-first"))
        raise FireReportError(
            section.about(one, name, "puts the day first, but line ")
            + f"{other}, {quoted(section.cells.at[other, name])}, puts the month first. "
            "Write all dates one way."
        )
    if short_years and readings["year-first"].notna().all():
        # Nearly any such date can be read year first; that is a rival only if it is more compact.
        spans = readings.max() - readings.min()
        fits += ["year-first"] * bool(spans["year-first"] < spans[fits[0]])
    if (differ := readings[fits[0]] != readings[fits[-1]]).any():
        line = differ.idxmax()
        either = " or ".join(f"{readings.at[line, order]:%d %B %Y}".lstrip("0") for order in fits)
        choices = " or ".join(f'"{order}"' for order in fits)
        complaint = f"could be {either}. Set date_order to {choices} (--date-order)."
        raise OpenQuestion(section.about(line, name, complaint), "date_order", fits[0])
    return fits[0]


def _from_text(section: Section, name: str) -> pd.DataFrame:
    cells = section.cells[name]
    if (stamps := _from_digits(cells)) is not None:
        return stamps
    distinct = cells.drop_duplicates()
    text = distinct.str.normalize("NFKC").str.lower()
    text = text.str.replace(rf"^{_DIGITS_ONLY}(?:\.0+)?$", r"\1 \2", regex=True)
    text = text.str.replace(r"^(\d{4})(\d\d)(\d\d)(?:\.0+)?($|[t ])", r"\1-\2-\3\4", regex=True)
    parts = text.str.replace(*_BARE_TIME, regex=True).str.extract(_STAMP)
    named = {field: parts[field].map(_MONTH_NUMBERS).astype(float) for field in "ab"}
    number = {field: parse(parts[field].fillna("")) for field in "abc"}
    number |= {field: named[field].fillna(number[field]) for field in "ab"}
    readings = pd.DataFrame(
        {order: _calendar(*(number[f] for f in fields)) for order, fields in _FIELDS.items()}
    )
    year_leads = parts["a"].str.fullmatch(r"\d{4}")
    short_year = ~year_leads & (parts["c"].str.len() == 2)
    readings = readings.where(year_leads | (parts["c"].str.len() > 1), axis=0)
    year_leads |= short_year & named["a"].isna() & (section.settings.date_order == "year-first")
    dates = readings["day-first"].mask(named["a"].notna(), readings["month-first"])
    dates = dates.mask(year_leads, readings["year-first"])
    numeric = ~year_leads & named["a"].isna() & named["b"].isna() & parts["a"].notna()
    order: str | None = section.settings.date_order
    if numeric.any():
        if order not in ("day-first", "month-first"):
            order = _order(section, name, readings[numeric], short_years=short_year[numeric].all())
            if not readings["day-first"][numeric].equals(readings["month-first"][numeric]):
                message = f"Dates were read {order}, the only order in which they all exist."
                section.note("date-order", message)
        dates = dates.mask(numeric, readings[order])
    stamps = _time_of_day(parts).assign(date=dates)
    if (bad := stamps[["date", "minutes"]].isna().any(axis=1)).any():
        line = bad.idxmax()
        fault = _fault(text[line], numeric[line] and order)
        raise FireReportError(section.about(line, name, fault))
    if short_year.any():
        message = f"Two-digit years were read as {dates.min():%Y} to {dates.max():%Y}."
        section.note("two-digit-years", message)
    return stamps.iloc[pd.factorize(cells)[0]].set_axis(cells.index)


def _fault(text: str, order: str | None) -> str:
    if not text:
        return "is empty, and every row needs a date. Give it one, or delete a row of totals."
    if text.replace(".", "", 1).isdigit():
        return (
            "is a number, not a date. If it is a spreadsheet's count of days or a Unix time, "
            "export the column as dates such as 2012-06-30."
        )
    if order:
        return f"is not a date when read {order}. Correct it, or set date_order (--date-order)."
    return "is not a date with a day, month and year. Write it like 2012-06-30."


def _from_parts(section: Section) -> pd.Series:
    roles = section.roles

    def part(role: str, allowed: range) -> pd.Series:
        cells = section.cells[roles[role]]
        values = parse(cells)
        if role == "month" and np.isinf(values).any():
            values = cells.str.lower().map(_MONTH_NUMBERS).astype(float).fillna(values)
        complaint = f"is not a {role.replace('_', ' ')}; every row needs a whole date."
        section.refuse_any(~values.isin(allowed), roles[role], complaint)
        return values

    year = part("year", range(LAST_YEAR))
    if "day_of_year" in roles:
        last, one = roles["day_of_year"], pd.Series(1.0, year.index)
        start = _calendar(year, one, one)
        dates = start + pd.to_timedelta(part("day_of_year", range(1, 367)) - 1, unit="D")
        dates = dates.where(dates.dt.year == start.dt.year)
    else:
        last = roles["day"]
        dates = _calendar(year, part("month", range(1, 13)), part("day", range(1, 32)))
    section.refuse_any(dates.isna(), last, "is not a day in that row's month and year.")
    return dates.astype("M8[us]")


def _as_hours_and_minutes(digits: re.Match[str]) -> str:
    return f"{int(digits[0]) // 100}:{int(digits[0]) % 100:02}"


def read_dates(section: Section) -> pd.DataFrame:
    """Each row's ``date``, and its ``minutes`` after midnight.

    Where a cell names its clock, ``offset`` is the seconds ahead of UTC, or ``standard`` is true.
    """
    roles = section.roles
    if "date" in roles:
        stamps = _from_text(section, roles["date"])
    else:
        stamps = _from_parts(section).to_frame("date")
        stamps = stamps.assign(minutes=0, offset=np.nan, standard=False)
    if "hour" in roles and not stamps["minutes"].any():
        cells = section.cells[roles["hour"]]
        codes, texts = pd.factorize(cells)
        text = pd.Series(texts).str.lower().str.replace(r"^(\d+)\.0$", r"\1", regex=True)
        if text.str.match(r"\d{3,4}(\D|$)").any():
            # Among times such as 1330, a spreadsheet has made 3 of 0003.
            text = text.str.replace(r"^\d{1,4}(?![\d:h])", _as_hours_and_minutes, regex=True)
        parts = text.str.extract(f"^{_TIME}$")
        times = _time_of_day(parts).iloc[codes].set_axis(stamps.index)
        bad = times["minutes"].isna() | parts["hour"].isna().to_numpy()[codes]
        if len(texts) > 1:
            cure = 'If the column is not the time of the reading, set columns.hour = "".'
            section.refuse_any(
                bad & (cells != ""), roles["hour"], f"is not a time like 13:00. {cure}"
            )
        if not bad.all():
            stamps = times.fillna({"minutes": 0}).assign(date=stamps["date"])
    return stamps
