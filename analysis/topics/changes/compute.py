"""What differs between two saved ``results.json``."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from ...exhibits import NotComputable, analysis
from ...exhibits.formats import count, names, number
from .record import CELL_WIDTH, Record

VERDICTS = {True: "Holds.", False: "Does not hold.", None: "Not checked."}
OUTCOMES = {True: "Now holds", False: "No longer holds", None: "Can no longer be checked"}
NEWLY_CHECKED, REWORDED = "Now checked, and does not hold", "Reworded, with another verdict"
STILL = {True: "Still holds", False: "Still does not hold"}
ORDER = [OUTCOMES[False], OUTCOMES[True], OUTCOMES[None], NEWLY_CHECKED, REWORDED, *STILL.values()]
NUMBER = re.compile(r"((?<![\w.])[−+]?\d+(?:,\d{3})*(?:\.\d+)?%?)")


class RowChange(NamedTuple):
    """The dates of one region that were added, removed, or revised in the same columns."""

    change: str
    region: str
    dates: list[str]
    columns: str = ""


class Shift(NamedTuple):
    """A value, as it was printed before and after."""

    name: str
    before: str
    after: str
    by: str


class Finding(NamedTuple):
    """A claim whose verdict or evidence differs."""

    name: str
    outcome: str
    statement: str
    before: str
    after: str
    by: str


@dataclass(frozen=True)
class Changes:
    """Findings, rows, settings and values that differ. Printing it gives a plain-text report.

    `rows` is None if either file withholds them. `unmatched` counts the claims and values that
    could not be compared, since other software made the two files.
    """

    claims: list[Finding]
    rows: list[RowChange] | None
    settings: list[str]
    values: list[Shift]
    unmatched: int

    def count(self, change: str) -> int:
        """How many rows were "added", "removed" or "revised"."""
        return sum(len(run.dates) for run in self.rows or [] if run.change == change)

    @property
    def flipped(self) -> list[Finding]:
        """The findings whose verdict differs."""
        return [finding for finding in self.claims if finding.outcome not in STILL.values()]

    def __bool__(self) -> bool:
        return bool(self.claims or self.rows or self.settings or self.values or self.unmatched)

    def __str__(self) -> str:
        unknown = "Rows: not compared, since a file withholds them"
        if not self:
            return "Nothing changed." if self.rows == [] else f"No result changed. {unknown}."
        flipped = len(self.flipped)
        lines = [f"Findings: {flipped} changed verdict, {len(self.claims) - flipped} moved"]
        for found in self.claims:
            lines += [f"  {found.outcome}: {found.statement}", f"    Before: {found.before}"]
            lines += [f"    Now:    {found.after}" + (f" ({found.by})" if found.by else "")]
        counts = (f"{self.count(change)} {change}" for change in ("added", "removed", "revised"))
        lines.append(unknown if self.rows is None else f"Rows: {', '.join(counts)}")
        for change, region, dates, columns in self.rows or []:
            which = f" ({columns})" if columns else ""
            lines.append(f"  {change} {len(dates)} in {region}{which}: {span(dates)}")
        if self.settings:
            lines.append(f"Settings that differ: {', '.join(self.settings)}")
        lines.append(f"Values that moved: {len(self.values)}")
        lines += [f"  {v.name}: {v.before} -> {v.after}" for v in self.values]
        if self.unmatched:
            unmatched = count(self.unmatched, "claim or value", "claims and values")
            lines.append(f"The software differs too, so {unmatched} could not be compared.")
        return "\n".join(lines)


def span(dates: list[str], most: int = 4) -> str:
    """Write dates as runs of days, or give the first and last if there are many runs."""
    by_run = groupby(enumerate(dates), lambda at: date.fromisoformat(at[1]).toordinal() - at[0])
    runs = [[day for _, day in run] for _, run in by_run]
    if len(runs) > most:
        return f"{len(runs):,} spells between {dates[0]} and {dates[-1]}"
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)


def _revised_columns(old: Record, new: Record, region: str, dates: list[str]) -> Iterator[str]:
    if not ("cells" in old and "cells" in new):
        yield from ["columns not recorded"] * len(dates)
        return
    cells = [side["cells"].get(region, {}) for side in (old, new)]
    places = [{day: n for n, day in enumerate(side["rows"][region])} for side in (old, new)]

    def cell(side: int, name: str, day: str) -> str:
        start = CELL_WIDTH * places[side][day]
        return str(cells[side].get(name, "")[start : start + CELL_WIDTH].strip("-"))

    for day in dates:
        differ = (name for name in cells[1] | cells[0] if cell(0, name, day) != cell(1, name, day))
        yield names(differ, most=20, none="another column").text


def _rows(old: Record, new: Record) -> Iterator[RowChange]:
    for region in new["rows"] | old["rows"]:
        before, after = old["rows"].get(region, {}), new["rows"].get(region, {})
        for change, dates in (("added", after.keys() - before), ("removed", before.keys() - after)):
            if dates:
                yield RowChange(change, region, sorted(dates))
        if revised := sorted(day for day in before.keys() & after if before[day] != after[day]):
            found = sorted(zip(_revised_columns(old, new, region, revised), revised, strict=True))
            for columns, run in groupby(found, lambda pair: pair[0]):
                yield RowChange("revised", region, [day for _, day in run], columns)


def _alike(before: str, after: str) -> bool:
    """Whether two texts differ in nothing but their numbers, in the same units."""
    blank = [NUMBER.sub(lambda n: "%" if "%" in n[0] else "#", x) for x in (before, after)]
    return blank[0] == blank[1]


def _difference(before: str, after: str) -> tuple[str, float]:
    """How the first number that differs has moved: in words, and as a share of its size."""
    pairs = zip(NUMBER.findall(before), NUMBER.findall(after), strict=False)
    for written in pairs if _alike(before, after) else ():
        a, b = (float(x.replace("−", "-").replace(",", "").rstrip("%")) for x in written)
        if a != b:
            digits = max(len(x.rstrip("%").partition(".")[2]) for x in written)
            by = f"{number(abs(b - a), digits)}{' points' if '%' in written[0] else ''}"
            words = f"{'up' if b > a else 'down'} {by}, from {written[0]} to {written[1]}"
            return words, abs(b - a) / max(abs(a), abs(b))
    return "", 0.0


def _finding(name: str, was: Record, now: Record, *, same_software: bool) -> Finding | None:
    before, after = (side.get("evidence") or "" for side in (was, now))
    statement, held, holds = now.get("statement", name), was["holds"], now["holds"]
    reworded = was.get("statement", name) != statement
    by = "" if reworded else _difference(before, after)[0]
    if held == holds:
        if holds is None or before == after or not (same_software or by):
            return None
        outcome = STILL[holds]
    elif reworded:
        outcome = REWORDED
        before = f"“{was['statement']}” {VERDICTS[held]} {before}"
        after = f"{VERDICTS[holds]} {after}"
    else:
        outcome = NEWLY_CHECKED if held is None and not holds else OUTCOMES[holds]
    return Finding(name, outcome, statement, before, after, by)


def _settings(old: Any, new: Any, name: str = "") -> Iterator[str]:
    """Those that both files know, since a later release adds its own."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in [key for key in new if key in old and key != "previous"]:
            yield from _settings(old[key], new[key], f"{name}.{key}".lstrip("."))
    elif old != new and not isinstance(old, dict) and name and (old or new):
        yield name


def compare(old: Record, new: Record) -> Changes:
    """Compare two records as `read_results` gives them."""
    made = [side.get("provenance", {}) for side in (old, new)]
    same_software = made[0].get("source_sha256") == made[1].get("source_sha256")

    claims = [
        found
        for name, now in new["claims"].items()
        if name in old["claims"]
        and (found := _finding(name, old["claims"][name], now, same_software=same_software))
    ]
    claims.sort(key=lambda f: (ORDER.index(f.outcome), -_difference(f.before, f.after)[1]))
    unmatched = len(old["claims"].keys() ^ new["claims"].keys())

    values = []
    absent = {"value": None, "text": "absent"}
    for name in sorted(old["values"] | new["values"]):
        was, now = (side["values"].get(name, absent) for side in (old, new))
        if was["text"] == now["text"] or _same(was["value"], now["value"]):
            continue
        # In another release a name may have gone, or may stand for another quantity.
        if same_software or _alike(was["text"], now["text"]):
            by = _difference(was["text"], now["text"])[0]
            values.append(Shift(name, was["text"], now["text"], by))
        else:
            unmatched += 1
    values.sort(key=lambda value: -_difference(value.before, value.after)[1])

    rows = None if old.get("withheld") or new.get("withheld") else list(_rows(old, new))
    settings = list(_settings(*(side.get("settings") for side in made)))
    return Changes(claims, rows, settings, values, unmatched)


@analysis()
def changes(previous: Record | None, record: Record) -> Changes:
    """What differs from the earlier results that the study names."""
    if previous is None:
        raise NotComputable("The study names no earlier results to compare with.")
    return compare(previous, record)


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b, strict=True))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return a == b
