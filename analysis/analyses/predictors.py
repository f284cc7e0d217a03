"""What the models are told of each day's weather. No outcome and no later day enters here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.schema import INDICES, WEATHER
from ..data.study import Study
from ..errors import NotComputable
from .history import drying_power, history_features
from .indices import recomputed, with_seasons
from .step import analysis, optional

AVERAGED = ("temperature", "humidity", "wind", "log_rain", "rain_10d")
AVERAGED_INDICES = ("log_ffmc", "log_dmc", "log_dc", "log_fwi")
FEWEST_REGIONS = 3
REPORTING_SHARE = 0.75


@dataclass(frozen=True)
class Predictors:
    """A column for each predictor and a row for each day of a table, NaN where it is unknown.

    Attributes
    ----------
    weather
        The readings that they are made from.
    groups
        The columns of the day's "weather", and of any "history", "indices" and "area". The first
        two are known whenever the day's readings are.
    """

    values: pd.DataFrame
    weather: list[str]
    groups: dict[str, list[str]]

    def of(self, *groups: str) -> pd.DataFrame:
        """The columns of those of `groups` that there are."""
        return self.values[[name for group in groups for name in self.groups.get(group, [])]]

    @property
    def required(self) -> pd.DataFrame:
        """The predictors without which a day has no forecast."""
        return self.of("weather", "history")


def usable(table: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Those of `columns` that vary, and are recorded on at least half the rows that have any."""
    present = table[list(columns)].notna()
    enough = present.any(axis=1).sum() / 2
    return [c for c in columns if present[c].sum() >= enough and table[c].nunique() > 1]


def log_indices(table: pd.DataFrame) -> pd.DataFrame:
    """The indices without their skew. The FFMC's long tail is towards 0, so it is turned round."""
    logs = np.log1p(table[list(INDICES)].clip(lower=0))
    return logs.assign(ffmc=-np.log1p((101 - table["ffmc"]).clip(lower=0))).add_prefix("log_")


def derive(
    study: Study, weather: Sequence[str], indices: pd.DataFrame | None, area: Collection[str]
) -> dict[str, pd.DataFrame]:
    """Every group of predictors, from the `weather` readings of a study and its `indices`.

    The "area" predictors are the day's means over the regions in `area`, if most of them report.
    """
    table = with_seasons(study)
    today = table[[name for name in weather if name != "rain"]]
    if (drying := drying_power(table, weather)) is not None:
        today = today.assign(drying=drying)
    if "rain" in weather:
        today = today.assign(log_rain=np.log1p(table["rain"]), rained=np.sign(table["rain"]))
    groups = {"weather": today, "history": history_features(table, weather)}
    if indices is not None:
        groups["indices"] = log_indices(indices)
    if len(area) >= FEWEST_REGIONS:
        inside = table["region"].isin(area)
        local = pd.concat(groups.values(), axis=1).filter([*AVERAGED, *AVERAGED_INDICES])
        by_date = local[inside].groupby(table["date"])
        enough = by_date.transform("count") >= REPORTING_SHARE * len(area)
        groups["area"] = by_date.transform("mean")[enough].reindex(table.index).add_prefix("area_")
    return groups


@analysis(seconds=0.5)
def predictors(study: Study, recomputed: pd.DataFrame | None = optional(recomputed)) -> Predictors:
    """The headline predictors. Supplied indices are not among them, since a label may copy one."""
    table = study.table
    if not (weather := usable(table, WEATHER)):
        raise NotComputable("Models need a weather reading that varies from day to day.")
    groups = derive(study, weather, recomputed, study.regions)
    step = table.sort_values("date").groupby("region")["date"].diff().dt.days
    if (step == 1).mean() < 0.5:  # most days follow no recorded day
        del groups["history"]
    values = pd.concat(groups.values(), axis=1)
    kept = usable(values, list(values))
    columns = {group: [name for name in frame if name in kept] for group, frame in groups.items()}
    return Predictors(values[kept], weather, {g: names for g, names in columns.items() if names})
