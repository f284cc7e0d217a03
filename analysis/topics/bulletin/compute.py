"""The last two weeks and the forecast, and where each region stands."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ...analyses.days import best_indices
from ...analyses.fire_seasons import Danger, danger_days, normal_years, season_days, seasons_to_date
from ...analyses.indices import recomputed
from ...analyses.step import attempt
from ...data.loading import FORECAST_FILES, read_forecast
from ...data.schema import KEY, WEATHER
from ...data.seasons import well_covered
from ...exhibits import Find, NotComputable, Study, analysis, optional, source, use
from ...fwi.danger import local_class, local_limits

FORTNIGHT, LONGEST_FORECAST, STALE = (pd.Timedelta(days=n) for n in (14, 14, 3))
AGAINST_NORMAL = np.array(["Well below", "Below", "Normal", "Above", "Well above"])
FEWEST_DAYS = 20
SHOWN = [*KEY, "index", "danger"]


@source()
def forecast_files(find: Find) -> list[Path]:
    """The files in the folder ``forecast``, beside ``study.toml``."""
    return find(f"data/{FORECAST_FILES}") or find(FORECAST_FILES)


@analysis()
def forecast_weather(study: Study, files: list[Path] = use(forecast_files)) -> Study:
    """The forecast's days that follow the record."""
    if not (forecast := read_forecast(study, files[0].parents[1]) if files else None):
        raise NotComputable("No forecast follows the record.")
    return forecast


@analysis()
def forecast_danger(
    study: Study, danger: Danger = use(danger_days), forecast: Study = use(forecast_weather)
) -> pd.DataFrame:
    """The index run on from the record through the forecast."""
    old, new = (s.table.set_index(KEY)[list(WEATHER)] for s in (study, forecast))
    new = new[new.index.isin(study.regions, level="region")]
    table = old.combine_first(new).sort_index().reset_index().reindex(columns=study.table.columns)
    joined = replace(study, table=table)
    run_on = season_days(joined, best_indices(attempt(recomputed, joined), table))
    days = run_on.days.merge(new.index.to_frame(index=False))[SHOWN].dropna()
    days = days[days["date"].between(danger.today - FORTNIGHT, danger.today + LONGEST_FORECAST)]
    if days.empty or run_on.index != danger.index:
        raise NotComputable("The forecast lacks a reading, or does not join the record.")
    if danger.index != "fwi":
        limits = local_limits(danger.days["index"], danger.days["region"])
        days["danger"] = local_class(days["index"], days["region"], limits)
    return days


@analysis()
def last_fortnight(danger: Danger = use(danger_days)) -> pd.DataFrame:
    """The last 14 days that have the index."""
    days = danger.days.dropna(subset="index")
    return days.loc[days["date"] > danger.today - FORTNIGHT, SHOWN]


@analysis()
def class_history(danger: Danger = use(danger_days)) -> pd.DataFrame:
    """By region and class: the labelled ``days`` and, if they are enough, the share with a fire."""
    days = danger.days.dropna(subset=["fire", "index"])
    if days["fire"].nunique() < 2:
        raise NotComputable("This needs a record of days with fire and without.")
    classes = days.groupby(["region", "danger"])[["fire", "large_fire"]]
    return classes.mean().where(classes.size() >= FEWEST_DAYS, axis=0).assign(days=classes.size())


@analysis()
def region_standing(
    danger: Danger = use(danger_days),
    recent: pd.DataFrame = use(last_fortnight),
    normals: pd.DataFrame | None = optional(normal_years),
    to_date: pd.DataFrame | None = optional(seasons_to_date),
    forecast: pd.DataFrame | None = optional(forecast_danger),
    history: pd.DataFrame | None = optional(class_history),
) -> pd.DataFrame:
    """A row for each region, the highest class and then the highest index first."""
    days, now = danger.days, danger.position()
    latest = recent[recent["date"] >= danger.today - STALE].groupby("region").last()
    found = latest.reindex(days["region"].unique())
    if history is not None:
        risks = history["fire"].to_dict()
        found["risk"] = [risks.get(key, np.nan) for key in found["danger"].items()]
    if normals is not None:
        position = now["day"].groupby(days["region"]).first()
        today = normals[normals["index"] == danger.index].merge(position.reset_index())
        today = today.dropna(subset=["latest", "p50"]).set_index("region")
        above = today[["p75", "p90"]].lt(today["latest"], axis=0).sum(axis=1)
        below = today[["p10", "p25"]].gt(today["latest"], axis=0).sum(axis=1)
        found["week"] = pd.Series(AGAINST_NORMAL[2 + above - below], today.index)
    if to_date is not None:
        so_far = days[days["day"] <= now["day"]]
        labelled = so_far[well_covered(so_far, "fire", so_far["season"])]
        seasons = to_date.assign(fire=labelled.groupby(["region", "season"])["fire"].sum())
        severity, earlier = seasons["severity"].groupby("region"), seasons[~seasons["latest"]]
        seasons = seasons.assign(
            rank=severity.rank(ascending=False, method="min"), seasons=severity.transform("count")
        )
        this = seasons[seasons["latest"]].droplevel("season")
        usual = earlier[["severity", "fire"]].groupby("region").mean()
        this = this.assign(relative=this["severity"] / usual["severity"], usual_fire=usual["fire"])
        found = found.join(this[["relative", "rank", "seasons", "fire", "usual_fire"]])
    if forecast is not None:
        found["forecast"] = forecast.groupby("region")["danger"].max()
    return found.sort_values(["danger", "index"], ascending=False).rename_axis("region")
