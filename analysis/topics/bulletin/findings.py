"""The values of the bulletin."""

from pathlib import Path

import pandas as pd

from ...analyses.fire_seasons import Danger, danger_days
from ...data.fetched import Fetched
from ...exhibits import Study, Value, day, names, percent, text, use, values
from ...exhibits.formats import Values
from ...exhibits.labels import place
from ...exhibits.seasons import INDEX_NAMES
from ...fwi.danger import DANGER_LIMITS, DANGER_SCALE
from ..description.credits import credited
from .compute import forecast_danger, forecast_files, region_standing


@values()
def latest(
    danger: Danger = use(danger_days), standing: pd.DataFrame = use(region_standing)
) -> Values:
    highest, relative = standing["danger"].iloc[0], standing.get("relative", pd.Series()).dropna()
    return {
        "date": day(danger.today),
        "index": text(INDEX_NAMES[danger.index]),
        "danger": text(highest),
        "regions": names(map(place, standing.index[standing["danger"] == highest]), most=4),
        "severest": place(relative.idxmax()) if len(relative) else None,
        "severity": percent(relative.max(), 0),
        "scale": text(DANGER_SCALE) if danger.index == "fwi" else None,
        "limits": names(f"{x:g}" for x in DANGER_LIMITS) if danger.index == "fwi" else None,
    }


@values()
def outlook(forecast: pd.DataFrame = use(forecast_danger)) -> dict[str, Value]:
    worst = forecast[forecast["danger"] == forecast["danger"].max()].sort_values("index")[::-1]
    return {
        "until": day(forecast["date"].max()),
        "danger": text(worst["danger"].iloc[0]),
        "regions": names(map(place, worst["region"].unique()), most=4),
        "date": day(worst["date"].min()),
    }


@values()
def sources(study: Study, files: list[Path] = use(forecast_files)) -> Value:
    ahead = files and Fetched(files, study.settings, files[0].parents[1]).positions
    return credited(study, *["weather"] * bool(ahead))
