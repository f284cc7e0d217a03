"""A study: its settings, its tidy table, and what was done to get that table."""

from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from .schema import COLUMNS, FIRE_TOTALS, INDICES
from .settings import Settings
lazy from .fires.totals import fire_days


@dataclass(frozen=True)
class Note:
    """A repair, conversion, gap or doubt met while reading."""

    code: str
    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"[{self.code}] {place}{': ' if place else ''}{self.message}"


@dataclass(frozen=True)
class FireRecord:
    """A source of fire days.

    Attributes
    ----------
    kind
        ``"label"`` (yes or no), ``"totals"`` (daily counts or areas), ``"list"`` (a row for each
        fire) or ``"satellite"`` (a row for each detection).
    column
        The column of the study's table that holds its fire days.
    """

    name: str
    kind: str
    column: str


@dataclass(frozen=True)
class Credit:
    """The model or instrument that fetched files come from, and their latest download."""

    product: str
    downloaded: date | None
    regions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    """Validated data, ready to analyse.

    Attributes
    ----------
    table
        `schema.COLUMNS`, `schema.FIRE_TOTALS` if the fire record is more than a label, then any
        further columns. One row per region and date; regions in order of first appearance, dates
        ascending. ``fire`` is 0.0, 1.0 or NaN (unknown). An attribute that the files lack is all
        NaN.
    records
        The fire records, with the one that is modelled first.
    assumed_units, stated_units
        The unit taken for each weather reading that some file gives without stating one; and one
        that some header states.
    not_at_noon
        The readings that some file gives as daily means or extremes.
    fetched
        The source of the ``weather`` and of the ``fires``, if ``firereport fetch`` supplied them.
    """

    settings: Settings
    table: pd.DataFrame
    notes: tuple[Note, ...] = ()
    assumed_units: dict[str, str] = field(default_factory=dict)
    not_at_noon: tuple[str, ...] = ()
    stated_units: dict[str, str] = field(default_factory=dict)
    records: tuple[FireRecord, ...] = ()
    fetched: dict[str, Credit] = field(default_factory=dict)

    @property
    def regions(self) -> list[str]:
        """The regions' names, in the order used throughout the report."""
        return list(self.table["region"].unique())

    @property
    def analysed(self) -> pd.DataFrame:
        """The table without the further columns that no analysis reads, which may be private."""
        records = (record.column for record in self.records)
        used = {*COLUMNS, *FIRE_TOTALS, *records, *self.settings.extra_predictors}
        return self.table[[name for name in self.table.columns if name in used]]

    @property
    def record_kind(self) -> str | None:
        """The `FireRecord.kind` of the record that is modelled."""
        return self.records[0].kind if self.records else None

    @property
    def latitudes(self) -> dict[str, float]:
        """The latitude of each region for which it is known."""
        places = self.settings.regions.items()
        return {name: place.latitude for name, place in places if place.latitude is not None}

    @property
    def large_fire(self) -> pd.Series | None:
        """Whether each day had a large fire, if the settings say what is large."""
        least = self.settings.fires.large_fire_ha
        if not least or "largest_fire" not in self.table:
            return None
        return fire_days(self.table, least).rename("large_fire")

    @property
    def supplies_indices(self) -> bool:
        """Whether the files give any index on any day."""
        return any(map(self.has, INDICES))

    def has(self, *columns: str) -> bool:
        """Whether some row holds all of `columns`."""
        return bool(self.table[list(columns)].notna().all(axis=1).any())
