"""Weather and indices as plausible numbers in the standard units."""

import shlex
from dataclasses import dataclass, replace

import pandas as pd

from ..errors import FireReportError
from .log import ROWS, OpenQuestion, listed, quoted
from .names import meaning
from .numbers import read_numbers
from .schema import INDICES, UNITS
from .section import Section
from .units import (
    KNOWN_UNITS,
    QUANTITIES,
    STANDARD_WIND_HEIGHT_M,
    Unit,
    find_unit,
    humidity_from_dew_point,
    unit_named,
    wind_factor,
)

# A little beyond the world's records. Humidity from 100 to 105 is a sensor's error.
PLAUSIBLE = {
    "temperature": (-90, 60),
    "humidity": (0, 105),
    "wind": (0, 250),
    "rain": (0, 1900),
    **dict.fromkeys(INDICES, (0, 9000)),
    "ffmc": (0, 101),
}
# Common stand-ins for no value, none of which is a plausible reading.
_INDEX_FILLS = (-99, -99.9, -99.99, 9999, 9999.9, 99999)
_WEATHER_FILLS = (*_INDEX_FILLS, 999, 999.9)
_TRACES = [case(word) for word in ("t", "tr", "trace") for case in (str, str.upper, str.title)]


@dataclass(frozen=True)
class Reading:
    """A column's header, its values in the standard unit, and the unit if one was stated.

    Rain has a `period`, as the setting ``rain.period``.
    """

    header: str
    values: pd.Series
    unit: Unit | None
    period: str = ""


def converted(section: Section, name: str, role: str, raw: pd.Series) -> Reading:
    """A column's `raw` numbers, converted from any unit that the file or the settings give it."""
    quantity = QUANTITIES.get(role, role)
    standard = KNOWN_UNITS[quantity][0].name
    written = meaning(name, role).unit or section.units.get(name)
    own = find_unit(role, written or "")
    setting = find_unit(role, getattr(section.settings.units, quantity) or "")
    if written and not (own or setting):
        choices = listed(quoted(unit.name) for unit in KNOWN_UNITS[quantity])
        raise OpenQuestion(
            f"{section.place(column=name)}: {quoted(written)} is not a known unit of {quantity}. "
            f"Those are {choices}, and tenths of them: convert the column, or say which it is in "
            f"with units.{quantity} (--unit {quantity}=UNIT).",
            f"units.{quantity}",
            standard,
        )
    unit = own or setting
    if not unit or (unit.factor, unit.zero) == (1, 0):
        return Reading(name, raw, unit)
    section.note("unit-converted", f"{name} was converted from {unit.name} to {standard}.")
    return Reading(name, unit.to_standard(raw), unit)


def _implausible(values: pd.Series, quantity: str) -> pd.Series:
    low, high = PLAUSIBLE[quantity]
    numbers = values.to_numpy()
    if quantity == "humidity" and 0 < values.max() <= 1.05:
        return values.notna()
    return pd.Series((numbers < low) | (numbers > high), values.index)


def _refuse_implausible(
    section: Section, name: str, quantity: str, raw: pd.Series, values: pd.Series
) -> None:
    if not (bad := _implausible(values, quantity)).any():
        return
    low, high = PLAUSIBLE[quantity]
    high = 100 if quantity == "humidity" else high
    complaint = f"is not a plausible {quantity} ({low} to {high} {UNITS.get(quantity, '')}".strip()
    units = [*KNOWN_UNITS.get(quantity, ())]
    if quantity in ("temperature", "wind") and (raw.dropna() % 1 == 0).all():
        # Whole numbers in the hundreds are tenths more often than kelvin.
        units.insert(2, unit_named(quantity, "tenths"))
    likely = [unit for unit in units if not _implausible(unit.to_standard(raw), quantity).any()]
    if not likely:
        cure = "Correct it, or list it under missing_values if it means no value."
        section.refuse_any(bad, name, f"{complaint}). {cure}")
    unit = likely[0].name
    rival = " They also allow K." if likely[0].factor == 0.1 and likely[-1].name == "K" else ""
    spelling = unit.replace("°", "")
    option = shlex.quote(f"{quantity}={spelling}")
    cure = f'set units.{quantity} = "{spelling}" (--unit {option})'
    if meaning(name, quantity).unit or name in section.units:
        cure = "correct the unit in the header"
    complaint += (
        f"). If the column is in {unit}, as its values allow, {cure}; else correct the cell.{rival}"
    )
    raise OpenQuestion(section.about(bad.idxmax(), name, complaint), f"units.{quantity}", spelling)


def read_reading(section: Section, name: str, role: str) -> Reading:
    """One column of weather, in the standard unit."""
    quantity, cells, rain = QUANTITIES.get(role, role), section.cells[name], section.settings.rain
    if quantity == "humidity" and cells.str.endswith("%").any():
        section.cells[name], section.units[name] = cells.str.rstrip("% "), "%"
    if quantity == "rain" and (in_words := cells.isin(_TRACES)).any():
        section.cells[name] = cells.mask(in_words, "0")
    raw = read_numbers(section, name, fills=_WEATHER_FILLS)
    if quantity == "rain" and (trace := in_words | raw.isin(rain.trace)).any():
        raw = raw.mask(trace, 0)
        section.note_rows(
            "rain-trace", f"A trace of rain in {name} was read as 0, in {ROWS}.", trace
        )
    reading = converted(section, name, role, raw)
    values, unit = reading.values, reading.unit
    if quantity == "rain":  # packing leaves a model's dry days a hair below zero
        values = values.mask((values < 0) & (values > -0.01), 0)
    is_unbounded = quantity == "rain" and (rain.period == "counter" or (unit and unit.per_hours))
    _refuse_implausible(
        section, name, quantity, raw, values.clip(upper=0) if is_unbounded else values
    )
    return Reading(name, values, unit)


def _at_standard_height(section: Section, wind: Reading) -> Reading:
    name = wind.header
    height = meaning(name).height_m or section.settings.units.wind_height_m
    if not height or height == STANDARD_WIND_HEIGHT_M:
        return wind
    if height < 0.5:
        raise FireReportError(f"{section.place(column=name)}: wind at {height:g} m is too low.")
    factor = wind_factor(height)
    message = f"{name} was brought from {height:g} m to 10 m by a log profile (× {factor:.3f})."
    section.note("wind-height", message)
    return replace(wind, values=(wind.values * factor).round(10))


def read_air(section: Section) -> dict[str, Reading]:
    """The temperature, humidity and wind that a section has."""
    roles, air = section.roles, ("temperature", "humidity", "wind")
    found = {role: read_reading(section, roles[role], role) for role in air if role in roles}
    if "wind" in found:
        found["wind"] = _at_standard_height(section, found["wind"])
    if name := roles.get("dew_point"):
        if unit := found["temperature"].unit:
            section.units.setdefault(name, unit.name)
        dew_point = read_reading(section, name, "dew_point").values
        values = humidity_from_dew_point(found["temperature"].values, dew_point).round(10)
        too_high = values > PLAUSIBLE["humidity"][1]
        section.refuse_any(too_high, name, "is a dew point well above the temperature. Correct it.")
        message = f"Humidity was computed from the dew point, {name}, by the Magnus formula."
        section.note("humidity-from-dew-point", message)
        found["humidity"] = Reading(name, values, KNOWN_UNITS["humidity"][0])
    if (humidity := found.get("humidity")) and (above := humidity.values > 100).any():
        found["humidity"] = replace(humidity, values=humidity.values.clip(upper=100))
        message = f"Humidity just above 100% was read as 100%, in {ROWS}."
        section.note_rows("humidity-capped", message, above)
    return found


def read_indices(section: Section) -> dict[str, pd.Series]:
    """The indices that a section has."""
    found = {}
    for index in INDICES:
        if name := section.roles.get(index):
            found[index] = values = read_numbers(section, name, fills=_INDEX_FILLS)
            _refuse_implausible(section, name, index, values, values)
    return found
