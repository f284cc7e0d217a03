"""What ``study.toml`` may say."""

import codecs
import re
from datetime import date
from glob import escape
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from .names import USUAL_NAMES, name_key
from .schema import FIRE_TOTALS
from .seasons import BREAK_DAYS
from .units import KNOWN_UNITS, unit_named
from .zones import clock_named

VERSION = 1
# Where `firereport fetch` saves; a study reads it whatever its `files` say.
FETCHED = "raw/fetched"


def _known_encoding(name: str) -> str:
    try:
        b"x".decode(codecs.lookup(name).name, "ignore")
    except LookupError:
        raise ValueError(f'"{name}" is no text encoding; give a name such as "cp1252"') from None
    return name


def _known_clock(name: str) -> str:
    if clock_named(name) is None:
        raise ValueError(f'"{name}" is no clock; give "UTC", "UTC-7", "standard" or "local"')
    return name


def _known_period(name: str) -> str:
    if not re.fullmatch(r"since-last|since-midnight|counter|([1-9]|1\d|2[0-4])h", name):
        raise ValueError(
            f'"{name}" is no period; give "since-last", "since-midnight", "counter", or the last '
            'so many hours, such as "24h"'
        )
    return name


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except KeyError, ValueError, OSError:
        raise ValueError(f'"{name}" is no time zone; give a name such as "Africa/Lagos"') from None
    return name


TimeZone = Annotated[str, AfterValidator(_known_zone)]
Code = Annotated[str, Field(coerce_numbers_to_str=True, min_length=1)]
_ONE_OR_SEVERAL = BeforeValidator(lambda given: [given] if isinstance(given, str | dict) else given)
Countries = Annotated[tuple[Annotated[str, Field(pattern="[A-Za-z]")], ...], _ONE_OR_SEVERAL]


class Section(pydantic.BaseModel):
    """A table of settings in which a misspelt key is an error."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Period(Section):
    """Settings that may limit the dates, both ends included."""

    start_date: date | None = None
    end_date: date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start_date and self.end_date and self.start_date > self.end_date:
            raise ValueError("start_date is after end_date")
        return self


_ROLES: dict[str, Any] = dict.fromkeys(USUAL_NAMES, (str | None, None))
# The files' own header for each role; an empty one says that there is none.
Columns: Any = pydantic.create_model("Columns", __base__=Section, **_ROLES)


class Units(Section):
    """The units of columns whose headers give none."""

    temperature: str | None = None
    humidity: str | None = None
    wind: str | None = None
    rain: str | None = None
    area: str | None = None
    wind_height_m: float | None = Field(default=None, ge=0.5, le=200)

    @field_validator(*KNOWN_UNITS)
    @classmethod
    def _known(cls, spelling: str | None, field: pydantic.ValidationInfo) -> str | None:
        return spelling and unit_named(str(field.field_name), spelling).name


class Labels(Section):
    """Further spellings of the fire label."""

    fire: tuple[str, ...] = ()
    no_fire: tuple[str, ...] = ()


class Rain(Section):
    """What the numbers in a rain column mean."""

    period: Annotated[str, AfterValidator(_known_period)] | None = None
    totals: dict[str, Annotated[int, Field(ge=1, le=24)]] = Field(default_factory=dict)
    blank: Literal["missing", "dry"] = "missing"
    trace: tuple[float, ...] = ()


class Reading(Section):
    """All that a group of files may have of its own."""

    region: str | None = Field(default=None, min_length=1)
    date_order: Literal["day-first", "month-first", "year-first"] | None = None
    clock: Annotated[str, AfterValidator(_known_clock)] | None = None
    decimal: Literal[".", ","] | None = None
    encoding: Annotated[str, AfterValidator(_known_encoding)] = "utf-8"
    missing_values: tuple[str | float, ...] = ()
    columns: Columns = Columns()
    units: Units = Units()
    labels: Labels = Labels()
    rain: Rain = Rain()

    @property
    def headers(self) -> dict[str, str]:
        """The headers that `columns` names, by role."""
        return {role: name for role, name in self.columns if name}


class Group(Reading):
    """Files that are read otherwise than the study's others."""

    files: tuple[str, ...] = Field(min_length=1)


class Record(Reading, Period):
    """A list of fires, or daily counts: its files, the period covered, and which fires count."""

    files: tuple[str, ...] = ()
    complete: bool = False
    smallest_ha: float = Field(default=0, ge=0)
    causes: tuple[str, ...] = ()
    exclude_causes: tuple[str, ...] = ()


class Satellite(Period):
    """NASA FIRMS files, and the period that they cover."""

    files: tuple[str, ...] = ()
    radius_km: float | None = Field(default=None, gt=0)
    confidence: Literal["low", "nominal", "high"] = "low"
    instrument: Literal["modis", "viirs-snpp", "viirs-jpss1"] | None = None


class Fires(Section):
    """The record to model, and the sizes that make a fire day and a large-fire day."""

    record: str | None = None
    fire_day_ha: float = Field(default=0, ge=0)
    large_fire_ha: float | None = Field(default=None, gt=0)

    @model_validator(mode="after")
    def _large_is_larger(self) -> Self:
        if self.large_fire_ha and self.large_fire_ha <= self.fire_day_ha:
            raise ValueError("large_fire_ha must be more than fire_day_ha")
        return self


class StartUp(Section):
    """The moisture codes on the day before a season starts."""

    ffmc: float = Field(default=85, ge=0, le=101)
    dmc: float = Field(default=6, ge=0)
    dc: float = Field(default=15, ge=0)


class Indices(Section):
    """When the moisture codes run, and how they cross a gap."""

    season_start: str | None = None
    season_end: str | None = None
    overwinter: bool = False
    carry_over: float = Field(default=0.75, gt=0, le=1)
    wetting_efficiency: float = Field(default=0.75, ge=0, le=1)
    bridge_days: int = Field(default=3, ge=0, le=10)

    @field_validator("season_start", "season_end")
    @classmethod
    def _day_of_every_year(cls, text: str | None) -> str | None:
        try:
            return text if text is None else f"{date.fromisoformat(f'2001-{text}'):%m-%d}"
        except ValueError:
            raise ValueError('give a month and day that every year has, as "04-30"') from None

    @model_validator(mode="after")
    def _whole_window(self) -> Self:
        if (self.season_start is None) != (self.season_end is None):
            raise ValueError("give both season_start and season_end, or neither")
        if self.overwinter and not self.season_start:
            raise ValueError("overwinter needs season_start and season_end")
        return self


class Source(Section):
    """Who to credit for the data."""

    name: str | None = None
    citation: str | None = None
    licence: str | None = None


class Region(Section):
    """Where a region is."""

    latitude: float | None = Field(default=None, ge=-90, le=90)
    longitude: float | None = Field(default=None, ge=-180, le=180)
    timezone: TimeZone | None = None
    files: tuple[str, ...] = ()
    stations: tuple[Code, ...] = ()
    codes: tuple[Code, ...] = ()
    radius_km: float | None = Field(default=None, gt=0)
    outline: str | None = None
    country: Countries = ()


class Download(Section):
    """A published file, or one for each ``{year}`` or ``{month}``, fetched when it is absent."""

    url: str = Field(pattern=r"^https?://")
    file: str
    sha256: str | None = Field(default=None, pattern=r"^[0-9a-f]{64}$")
    mirror_folder: str = ""


class Analysis(Section):
    """Choices that the statistics depend on."""

    seed: int = Field(default=0, ge=0)
    season_break_days: int = Field(default=BREAK_DAYS, ge=1)
    block_days: int = Field(default=10, ge=1)
    resamples: int = Field(default=2000, ge=100)
    folds: int = Field(default=8, ge=3)
    gap_days: int = Field(default=3, ge=0)


class PublishedScore(Section):
    """A score that earlier work reported on these data."""

    citation: str
    model: str
    predictors: str
    validation: str = "not given"
    accuracy: float = Field(ge=0, le=1)


class Settings(Reading, Period):
    """A whole ``study.toml``."""

    version: Literal[1] = 1
    title: str = "Forest fires and fire weather"
    authors: tuple[str, ...] = ()
    simulated: bool = False
    files: tuple[str, ...] = ("raw/*",)
    exclude: tuple[str, ...] = ()
    extra_predictors: tuple[str, ...] = ()
    previous: str | None = None
    repository: str | None = Field(default=None, pattern=r"^https?://[^\s@]+$")  # with no password
    withhold_data: bool = False
    timezone: TimeZone | None = None
    country: Countries = ()
    download: Annotated[tuple[Download, ...], _ONE_OR_SEVERAL] = ()
    groups: tuple[Group, ...] = ()
    records: dict[str, Record] = Field(default_factory=dict)
    fires: Fires = Fires()
    satellite: Satellite = Satellite()
    source: Source = Source()
    regions: dict[str, Region] = Field(default_factory=dict)
    analysis: Analysis = Analysis()
    start_up: StartUp = StartUp()
    indices: Indices = Indices()
    published: tuple[PublishedScore, ...] = ()

    @field_validator("extra_predictors")
    @classmethod
    def _usable(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if "season" in names:
            raise ValueError('the report numbers its own "season"; rename that column')
        if outcomes := set(names).intersection(FIRE_TOTALS):
            raise ValueError(f'"{outcomes.pop()}" describes the fires, and would give them away')
        return tuple(dict.fromkeys(names))

    @property
    def input_patterns(self) -> tuple[str, ...]:
        """Every name or glob that loading reads, relative to the folder of ``study.toml``."""
        outlines = (escape(place.outline) for place in self.regions.values() if place.outline)
        return (*self.data_patterns, *self.subfolder_patterns, *outlines)

    @property
    def data_patterns(self) -> tuple[str, ...]:
        """The names and globs of the data files."""
        places = (name for place in self.regions.values() for name in place.files)
        return (*self.files, *places, *self.group_patterns, f"{FETCHED}/*.csv")

    @property
    def group_patterns(self) -> tuple[str, ...]:
        """The names and globs of the groups and the fire records."""
        listed = [group.files for group in self.groups] + [r.files for r in self.records.values()]
        return tuple(name for files in (*listed, self.satellite.files) for name in files)

    @property
    def subfolder_patterns(self) -> tuple[str, ...]:
        """The files in subfolders that `files` would take if it descended."""
        globs = (PurePosixPath(name) for name in self.files if "**" not in name)
        return tuple(str(g.parent / "*/**" / g.name) for g in globs if g.name[:1] == "*")

    @property
    def region_keys(self) -> dict[str, str]:
        """The region for each of the names and codes, by `names.name_key`."""
        places = self.regions.items()
        codes = {name_key(code): name for name, place in places for code in place.codes}
        return codes | {name_key(name): name for name in self.regions}

    @property
    def stations(self) -> dict[str, list[str]]:
        """The regions that each chosen station stands for."""
        regions: dict[str, list[str]] = {}
        for name, place in self.regions.items():
            for station in place.stations:
                regions.setdefault(station, []).append(name)
        return regions

    @property
    def named_columns(self) -> tuple[str, ...]:
        """Every header that the settings name."""
        return (*self.headers.values(), *self.rain.totals, *self.extra_predictors)

    def timezone_of(self, region: str) -> str | None:
        """A region's own time zone, else the study's."""
        return self.regions.get(region, Region()).timezone or self.timezone

    def overridden_by(self, group: Reading) -> Self:
        """These settings with what a group of files says for itself."""
        changes = {n: getattr(group, n) for n in group.model_fields_set & {*Reading.model_fields}}
        for name, own in changes.items():
            if isinstance(own, Section):
                stated = own.model_dump(exclude_unset=True)
                changes[name] = getattr(self, name).model_copy(update=stated)
        return self.model_copy(update=changes)
