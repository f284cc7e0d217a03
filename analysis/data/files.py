"""Reading one file, which is parsed once for as long as it and its settings stay the same."""

import hashlib
import pickle
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePath

import pandas as pd

from ..cache import Cache
from .exports import interpret_exports
from .finding import project_of, sha256
from .fires.reading import FireList, lists_fires, read_list
from .grids import read_grids
from .layout import find_sections
from .log import Log
from .pieces import Piece, read_piece
from .regions import RegionNames
from .repairs import repair_rows
from .roles import choose_columns, require_dates
from .schema import MOST_BYTES
from .section import Section
from .settings import Reading, Settings
from .stations import choose_stations

# The settings that bear on what one file gives.
_BEARING = {*Reading.model_fields, "timezone", "regions", "extra_predictors", "satellite"}


@dataclass(frozen=True)
class DataFile:
    """A file, with what the study says of it.

    Attributes
    ----------
    name
        What notes and refusals call it.
    settings
        The study's, with those of the file's group or record.
    region, record
        The region of all its rows, and the fire record that it is part of.
    """

    path: Path
    name: str
    settings: Settings
    region: str | None = None
    record: str | None = None

    def as_only_file(self) -> DataFile:
        """As the study's only file, which is that of the settings' region if they have just one."""
        if self.record or self.settings.region or len(self.settings.regions) != 1:
            return self
        (sole,) = self.settings.regions
        return replace(self, settings=self.settings.model_copy(update={"region": sole}))


@dataclass
class Contents:
    """What a file holds: pieces of the table, and parts of fire records."""

    pieces: list[Piece] = field(default_factory=list)
    lists: list[FireList] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    log: Log = field(default_factory=Log)


def read_sections(path: Path, name: str, settings: Settings, log: Log) -> list[Section]:
    """One file's tables, with their roles but still text; notes and refusals call it `name`."""
    sections = find_sections(read_grids(path, name, settings, log))
    for section in sections:
        repair_rows(section)
    sections = interpret_exports(sections)
    for section in sections:
        section.roles = choose_columns(section)
    return sections


def parse_file(file: DataFile) -> Contents:
    """Read each of a file's tables, as days or as a part of a fire record."""
    found, settings = Contents(), file.settings
    names = RegionNames(settings, found.log)
    sections = read_sections(file.path, file.name, settings, found.log)
    for section in sections:
        found.headers += list(section.cells.columns)
        if file.record or lists_fires(section):
            region = file.region
            if not section.roles.keys() & {"region", "latitude"}:
                region = region or names.known_within(PurePath(file.name).stem) or settings.region
            found.lists.append(read_list(section, file.record, region))
            continue
        require_dates(section)
        if settings.stations and "region" in section.roles and not file.region:
            choose_stations(section)
        if len(section.cells):
            found.pieces.append(read_piece(section, sections, file.region, names))
    return found


@cache
def _readers() -> list[str]:
    return [pd.__version__, *map(sha256, sorted(Path(__file__).parent.rglob("*.py")))]


class Parser:
    """Parses a study's files, keeping the results in its project if that can be written."""

    def __init__(self, study_file: Path) -> None:
        self._cache = Cache(project_of(study_file) / "_results" / "files")
        self._used: set[str] = set()

    def __call__(self, file: DataFile) -> Contents:
        if file.path.stat().st_size > MOST_BYTES:  # refused without being read
            return parse_file(file)
        stated = file.settings.model_dump_json(include=_BEARING)
        about = (file.name, file.region, file.record, sha256(file.path), stated, _readers())
        self._used.add(key := hashlib.sha256(repr(about).encode()).hexdigest())
        if key in self._cache:
            with suppress(OSError, EOFError, pickle.UnpicklingError):  # another is writing it
                return self._cache[key]
        contents = parse_file(file)
        with suppress(OSError):
            self._cache[key] = contents
        return contents

    def forget_others(self) -> None:
        """Drop what was kept of files that have changed or gone."""
        with suppress(OSError):
            self._cache.keep_only(self._used)
