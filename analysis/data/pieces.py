"""A section's cells as typed rows."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import FireReportError
from .clocks import local_times, region_clocks, written_times
from .dates import read_dates
from .fires.reading import read_totals
from .labels import are_counts, read_labels
from .log import listed, quoted
from .names import folded, meaning
from .numbers import FILL_VALUES, absent_words, parse, read_numbers, use_decimal_points, words_in
from .rain import daily_rain, is_part_of_a_day, read_falls, read_rain
from .regions import RegionNames
from .roles import column_named
from .schema import ATTRIBUTES, COLUMNS, COORDINATES, FIRE_TOTALS
from .section import Section
from .unit_questions import UnitUse, unit_uses
from .weather import Reading, read_air, read_indices
from .writing import unguarded
from .zones import clock_in_remark

# Codes such as 007, and numbers too long for a float, would be changed by reading them as numbers.
_IDENTIFIER = r"0\d+|\d{16,}"


@dataclass(frozen=True)
class Piece:
    """Rows of the tidy table, indexed by line, with only the columns that their section has.

    In an `hourly` piece, ``date`` is the local standard time, and the rain is in `falls`.
    """

    source: str
    rows: pd.DataFrame
    hourly: bool
    names_regions: bool
    units: list[UnitUse]
    not_at_noon: list[str]
    falls: pd.DataFrame | None = None

    @cached_property
    def regions(self) -> list[str]:
        """The regions, or stations, that it has rows of."""
        return list(self.rows["region"].unique())

    def respelt(self, names: RegionNames) -> Piece:
        """With each region spelt as other files have spelt it."""
        usual = {name: names.usual(name, self.source) for name in self.regions}
        if list(usual) == list(usual.values()):
            return self
        falls = None if self.falls is None else self.falls.replace({"region": usual})
        return replace(self, rows=self.rows.replace({"region": usual}), falls=falls)


def _further_column(section: Section, name: str) -> pd.Series:
    """Numbers if the column is a predictor or holds nothing else, and otherwise text."""
    cells = section.cells[name]
    if name in section.settings.extra_predictors:
        truths = cells.str.lower().map({"true": "1", "yes": "1", "false": "0", "no": "0"})
        section.cells[name] = truths.fillna(cells).astype("str")
        words = words_in(section, name)
        section.refuse_any(words, name, "is not a number, as one of the extra_predictors must be.")
        return read_numbers(section, name)
    values = parse(cells, absent_words(section.settings))
    if np.isinf(values).any() or cells.str.fullmatch(_IDENTIFIER).any():
        guarded = cells.str.startswith("'")
        return cells.mask(guarded, cells[guarded].map(unguarded)).mask(cells == "")
    return values.mask(values.isin(FILL_VALUES))


def _is_hourly(section: Section, stamps: pd.DataFrame, region: pd.Series) -> bool:
    """Whether most days have readings at several times, or the rows are some of such readings."""
    if "rain" in section.roles and is_part_of_a_day(section.settings.rain.period):
        return bool(stamps["minutes"].any())
    times = stamps[["date", "minutes"]].assign(region=region).drop_duplicates()
    return len(times) > 1.5 * len(times.drop_duplicates(["region", "date"]))


def _not_at_noon(section: Section, air: dict[str, Reading], times: pd.Series) -> list[str]:
    """Of one row a day, the readings that are means or extremes, or were taken at another hour."""
    hours = (times - times.dt.normalize()) / pd.Timedelta(hours=1)
    if air and hours.any() and abs(hours.median() - 12.25) > 1.75:
        what = f"were read at about {hours.median():.0f}:00, and are"
        others = list(air)
    else:
        # Beside the day's highest and lowest, a plain temperature is its mean.
        headers = folded(" ".join(section.cells.columns))
        extremes = len(set(re.findall(r"t(?:emp\w*?)?[ _]?(max|min)", headers))) == 2
        summary = section.daily_means or (extremes and not hours.any() and "noon" not in headers)
        what = "are daily means or extremes,"
        others = [role for role, r in air.items() if summary or meaning(r.header).summarises_day]
    if others:
        message = (
            f"The values of {listed(air[role].header for role in others)} {what} not the noon "
            "values for which the Fire Weather Index is defined."
        )
        section.note("daily-means", message)
    return others


def _note_preamble(section: Section, region: str) -> None:
    for line, text in section.preamble.items():
        if folded(region) not in folded(text) and clock_in_remark(text) is None:
            message = f"Text above the table was skipped, from {quoted(text)}."
            section.note("text-skipped", message, line)
            break


def _other_columns(section: Section, further: list[str]) -> dict[str, pd.Series]:
    """The indices, the fires, and the further columns."""
    roles, columns = section.roles, read_indices(section) | read_totals(section)
    if "fire" in roles:
        columns["fire"] = read_labels(section, roles["fire"])
    renamed = {roles[axis]: axis for axis in COORDINATES if axis in roles}
    for name in (name for name in section.cells.columns if name in further or name in renamed):
        is_taken = name in (*COLUMNS, *FIRE_TOTALS)
        kept_as = renamed.get(name, f"{name} (unused)" if is_taken else name)
        columns[kept_as] = _further_column(section, name)
    return columns


def _own_roles(section: Section) -> dict[str, str]:
    """The roles that a table of days can have."""
    roles = {role: name for role, name in section.roles.items() if role not in ("size", "cause")}
    if folded(roles.get("fires", "")) == "count" and "fires" not in section.settings.headers:
        del roles["fires"]  # beside the weather, it may count anything
    if "fire" not in roles and "fires" in roles and not are_counts(section, roles["fires"]):
        roles["fire"] = roles.pop("fires")
    if not {*ATTRIBUTES, "fire", *FIRE_TOTALS} & roles.keys():
        raise FireReportError(
            f"{section.place()}: no column is known as weather, an index or the fire label. Its "
            f"columns are {listed(map(quoted, section.cells), most=20)}. Name them under [columns] "
            "(--column temperature=HEADER). If each row is a fire, list the file under [records]."
        )
    return roles


def read_piece(
    section: Section, siblings: list[Section], region: str | None, names: RegionNames
) -> Piece:
    """Read one of a file's sections; `region` is the one that the settings give this file."""
    settings = section.settings
    roles = section.roles = _own_roles(section)
    totals = list(filter(None, (column_named(section, name) for name in settings.rain.totals)))
    further = [name for name in section.cells.columns if name not in (*roles.values(), *totals)]
    if settings.stations:
        further = [name for name in further if name in settings.extra_predictors]
    measures = (*ATTRIBUTES, *FIRE_TOTALS, "dew_point", *COORDINATES)
    numeric = [roles[role] for role in measures if role in roles]
    use_decimal_points(section, [*numeric, *totals, *further])
    stamps = read_dates(section)
    has_column = "region" in roles and bool((section.cells[roles["region"]] != "").any())
    if has_column and not region:
        regions = names.from_column(section)
    else:
        region = region or names.from_context(section, siblings, stamps["date"].dt.year.unique())
        regions = pd.Series(region, stamps.index, dtype="str")
    _note_preamble(section, regions.iloc[0])
    hourly, clocks = _is_hourly(section, stamps, regions), region_clocks(section, regions)
    rows = pd.DataFrame({"region": regions, "date": local_times(stamps, clocks, hourly=hourly)})

    readings, not_at_noon, falls = read_air(section), [], None
    if not hourly:
        not_at_noon = _not_at_noon(section, readings, rows["date"])
        rows["date"] = rows["date"].dt.normalize()
    columns = {role: reading.values for role, reading in readings.items()}
    if "rain" in roles:
        rain = readings["rain"] = read_rain(section, [*columns.values()], rows, hourly=hourly)
        columns["rain"] = rain.values if hourly else daily_rain(rain, rows)
        if hourly:
            falls = read_falls(rain, rows, written_times(stamps).to_numpy(), clocks)
        if rain.period == "counter" or (hourly and rain.period != "since-last"):
            # It is the steps of a running total that show its unit.
            readings["rain"] = replace(rain, values=rain.values.diff().clip(lower=0).round(10))
    rows = pd.concat([rows, pd.DataFrame(columns | _other_columns(section, further))], axis=1)
    units = unit_uses(section, readings, regions, hourly=hourly)
    return Piece(section.source, rows, hourly, has_column, units, not_at_noon, falls)
