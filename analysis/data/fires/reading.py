"""A section that lists fires, detections or daily totals, as typed rows."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import FireReportError
from ..clocks import stated_clock, written_times
from ..dates import read_dates
from ..labels import are_counts, are_labels
from ..layout import FIRMS_DATE
from ..log import ROWS, OpenQuestion, listed
from ..names import FIRE_START, bare, snake
from ..numbers import parse, read_numbers, use_decimal_points
from ..roles import require_dates
from ..schema import ATTRIBUTES, COORDINATES, FIRE_TOTALS
from ..section import Section
from ..weather import converted

# The names of records that the settings do not name.
LABEL, REGISTER, FIRMS = "label", "fire list", "FIRMS"
# The least MODIS percentage in each class; VIIRS gives the class itself.
CONFIDENCE = {"low": 0, "nominal": 30, "high": 80}
# Larger than any fire on record.
MOST_HECTARES = 2e7


@dataclass(frozen=True)
class FireList:
    """The rows of one section of a fire record.

    Attributes
    ----------
    rows
        ``time``, whether that is ``in_utc``, the ``place`` named, ``longitude``, ``latitude``,
        whether the row ``counts`` as a fire, and a hash of its ``cells``. Then any of ``size``,
        ``cause`` and `schema.FIRE_TOTALS`.
    """

    record: str
    file: str
    rows: pd.DataFrame
    from_satellite: bool


def _is_firms(section: Section) -> bool:
    return FIRMS_DATE in map(snake, section.cells)


def lists_fires(section: Section) -> bool:
    """Whether a section is plainly a fire record, and not a table of days."""
    if _is_firms(section):
        return True
    roles, predictors = section.roles, section.settings.extra_predictors
    mark = f"{FIRE_START}|(fire|incident)(id|name|number)"
    starts = any(re.fullmatch(mark, bare(name)) for name in section.cells)
    if roles.keys() & set(ATTRIBUTES) or any(n in section.cells for n in predictors):
        # A list may give the weather at each fire, but then every row has a size.
        sized = "size" in roles and (parse(section.cells[roles["size"]]) > 0).mean() > 0.9
        return bool(sized and "fire" not in roles and (starts or "cause" in roles))
    if "fire" in roles and are_labels(section, roles["fire"]):
        return False
    if "fires" in roles:
        return are_counts(section, roles["fires"])
    only_when_and_where = "fire" not in roles and len(roles) == section.cells.shape[1] > 1
    return bool(roles.keys() & {"size", "cause", *FIRE_TOTALS} or starts or only_when_and_where)


def _hectares(section: Section, name: str, role: str) -> pd.Series:
    area = converted(section, name, role, read_numbers(section, name))
    # Only the tidy table's own names say that they are in hectares.
    if area.unit is None and name not in FIRE_TOTALS:
        raise OpenQuestion(
            f"{section.place(column=name)}: no unit is stated. Say it in the header, or with "
            'units.area (--unit area=UNIT): "ha", "acres", "m2", "km2" or "mi2".',
            "units.area",
            "ha",
        )
    complaint = "is not a plausible area. Check its unit, or list it under missing_values."
    section.refuse_any((area.values < 0) | (area.values > MOST_HECTARES), name, complaint)
    return area.values


def read_totals(section: Section) -> dict[str, pd.Series]:
    """The counts and areas that a section has."""
    roles, areas = section.roles, ("size", *FIRE_TOTALS[1:])
    found = {role: _hectares(section, roles[role], role) for role in areas if role in roles}
    if name := roles.get("fires"):
        counts = found["fires"] = read_numbers(section, name)
        section.refuse_any((counts < 0) | (counts % 1 > 0), name, "is not a number of fires.")
    return found


def _firms_roles(section: Section) -> dict[str, str]:
    cells = section.cells.rename(columns=snake)
    section.cells = cells.loc[:, ~cells.columns.duplicated()]
    roles = {axis: axis for axis in COORDINATES} | {"date": FIRMS_DATE, "hour": "acq_time"}
    needed = [*roles.values(), *["confidence"] * (section.settings.satellite.confidence != "low")]
    if lacking := [name for name in needed if name not in section.cells]:
        raise FireReportError(
            f"{section.place()}: this FIRMS file has no {listed(lacking)} column."
        )
    # Saved as a number, 0003 becomes 3 or 3.0, which is three minutes past midnight.
    section.cells["acq_time"] = section.cells["acq_time"].str.removesuffix(".0").str.zfill(4)
    is_time = section.cells["acq_time"].str.fullmatch(r"([01]?\d|2[0-3]):?[0-5]\d(:\d\d)?")
    section.refuse_any(~is_time, "acq_time", "is not a time like 1330.")
    return roles


def _presumed_fires(section: Section) -> pd.Series:
    """Which detections are of vegetation, with enough confidence."""
    cells = section.cells
    if "type" not in cells:
        message = "There is no type column, so gas flares and other fixed heat count as fires."
        section.note("satellite-untyped", message)
    # Near-real-time rows joined to an archive have no type.
    counts = parse(cells.get("type", pd.Series("", cells.index))).fillna(0) == 0
    if least := CONFIDENCE[section.settings.satellite.confidence]:
        classes = {word: value for name, value in CONFIDENCE.items() for word in (name, name[0])}
        named = cells["confidence"].str.lower().map(classes).astype(float)
        confidence = named.fillna(parse(cells["confidence"]))
        section.refuse_any(~confidence.between(0, 100), "confidence", "is not 0 to 100, l, n or h.")
        counts &= confidence >= least
    return counts


def read_list(section: Section, record: str | None, region: str | None) -> FireList:
    """Read a fire record's section; `record` and `region` are any that the settings give it."""
    from_satellite = _is_firms(section)
    roles = section.roles = _firms_roles(section) if from_satellite else section.roles
    require_dates(section)
    if "date" in roles and 0 < (undated := section.cells[roles["date"]] == "").mean() < 1:
        section.note_rows("fires-unmatched", f"Left out: {ROWS} with no date.", undated)
        section.cells = section.cells[~undated]
    numeric = [roles[role] for role in (*COORDINATES, "size", *FIRE_TOTALS) if role in roles]
    use_decimal_points(section, numeric)
    cells, stamps = section.cells, read_dates(section)
    clock = 0.0 if from_satellite else stated_clock(section)
    in_utc = stamps["offset"].fillna(clock if isinstance(clock, float) else np.nan) == 0
    named = cells[roles["region"]] if "region" in roles else ""
    rows = pd.DataFrame(
        {
            "time": written_times(stamps),
            # Midnight in every row is how software writes a bare date.
            "in_utc": in_utc & (from_satellite or stamps["minutes"].any()),
            "place": region or named,
            "counts": _presumed_fires(section) if from_satellite else True,
            "cells": pd.util.hash_pandas_object(cells, index=False, categorize=True),
            **read_totals(section),
        }
    )
    for axis, limit in zip(COORDINATES, (90, 360), strict=True):
        rows[axis] = read_numbers(section, roles[axis]) if axis in roles else np.nan
        bad = rows[axis].abs() > limit
        section.refuse_any(bad, roles.get(axis, ""), f"is not a {axis} in degrees.")
    rows["longitude"] = rows["longitude"].mask(rows["longitude"] > 180.001, rows["longitude"] - 360)
    if "cause" in roles:
        rows["cause"] = cells[roles["cause"]]
    record = record or (FIRMS if from_satellite else REGISTER)
    return FireList(record, section.file, rows, from_satellite)
