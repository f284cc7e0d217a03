"""Each day's danger within its fire season, and each season's totals."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.schema import FIRE_TOTALS, WEATHER
from ..data.seasons import well_covered
from ..data.study import Study
from ..errors import NotComputable
from ..fwi.behaviour import daily_severity_rating
from ..fwi.danger import danger_class, local_class, local_limits
from .days import best_indices
from .further_indices import further_index
from .step import analysis, use

KEYS = ["region", "season"]
FEWEST_SEASONS = 5
BANDS = {0.1: "p10", 0.25: "p25", 0.5: "p50", 0.75: "p75", 0.9: "p90"}
NEW_YEAR, MIDYEAR = pd.Timestamp("2001-01-01"), pd.Timestamp("2001-07-01")


@dataclass(frozen=True)
class Danger:
    """The study's days with the one index that describes their danger.

    Attributes
    ----------
    index
        "fwi", or "kbdi" where the readings give no FWI.
    days
        The study's rows with ``season`` (the year in which it starts), ``day`` (of the season, from
        0), ``index``, its ``percentile`` in the region, ``danger``, ``severity``, ``large_fire``.
    starts
        The date on which each region's seasons start, in 2001.
    """

    index: str
    days: pd.DataFrame
    starts: pd.Series

    @property
    def today(self) -> pd.Timestamp:
        """The last date on which some region has the index."""
        return self.days.loc[self.days["index"].notna(), "date"].max()

    def position(self) -> pd.DataFrame:
        """The ``season`` and ``day`` of `today`, for the region of each of `days`."""
        today = pd.DataFrame({"region": self.starts.index, "date": self.today}, self.starts.index)
        return _calendar(today, self.starts).loc[self.days["region"]].set_axis(self.days.index)


def _calendar(days: pd.DataFrame, starts: pd.Series) -> pd.DataFrame:
    date = days["date"].dt
    since = date.day_of_year - (date.is_leap_year & (date.day_of_year > 59))
    since -= days["region"].map(starts.dt.day_of_year)
    return pd.DataFrame({"season": date.year - (since < 0), "day": since % 365})


def _season_starts(study: Study, fwi: pd.Series) -> pd.Series:
    """New Year, or 1 July where the weeks around New Year are the more dangerous."""
    table, window = study.table, study.settings.indices
    if window.season_start and window.season_end:
        crosses = window.season_end < window.season_start
        start = pd.Timestamp(f"2001-{window.season_start}") if crosses else NEW_YEAR
        return pd.Series(start, study.regions)
    dry_heat = table["temperature"].clip(lower=0).fillna(1) * ~(table["rain"] > 1)
    weight = fwi if fwi.notna().any() else dry_heat
    months = weight.groupby([table["region"], table["date"].dt.month]).mean().unstack()
    months = months.reindex(index=study.regions, columns=range(1, 13)).fillna(0)
    return (months[12] + months[1] > months[6] + months[7]).map({True: MIDYEAR, False: NEW_YEAR})


@analysis()
def season_days(study: Study, table: pd.DataFrame = use(best_indices)) -> Danger:
    """The FWI from the weather, else the supplied one, else the Keetch–Byram index, else none."""
    table = table.assign(large_fire=study.large_fire)
    name, index, region = "fwi", table["fwi"], table["region"]
    if index.isna().all():
        with suppress(NotComputable):
            name, index = "kbdi", further_index(study, "kbdi")
    if name == "kbdi" and index.notna().any():
        limits = local_limits(index, region)
        severity, classes = index.to_numpy(), local_class(index, region, limits)
    else:
        severity, classes = daily_severity_rating(index.to_numpy()), danger_class(index)
    starts = _season_starts(study, table["fwi"])
    columns = ["region", "date", *WEATHER, "dc", "fire", "large_fire", *FIRE_TOTALS]
    days = table.reindex(columns=columns).astype(dict.fromkeys(columns[2:], float))
    days = days.join(_calendar(table, starts)).assign(
        index=index,
        percentile=100 * index.groupby(region).rank(pct=True),
        danger=classes,
        severity=severity,
    )
    return Danger(name, days, starts)


@analysis()
def danger_days(danger: Danger = use(season_days)) -> Danger:
    """`season_days`, if some have an index."""
    if danger.days["index"].isna().all():
        raise NotComputable(
            "This needs the FWI, or a year of daily temperature and rain for a drought index."
        )
    return danger


def running_mean(days: pd.DataFrame, column: str, length: int) -> pd.Series:
    """Each day's mean over the last `length` days in its region, if half of them are known."""
    windows = days.groupby("region", sort=False).rolling(f"{length}D", length // 2 + 1, on="date")
    return pd.Series(windows[column].mean().to_numpy(), days.index)  # the rows are in this order


def summarise(days: pd.DataFrame) -> pd.DataFrame:
    """Each region's seasons. Weather and danger are empty where too few days have them.

    ``length`` counts the days whose fortnight averaged above the region's mean index.
    """
    usual = days.groupby("region")["index"].transform("mean")
    counted = pd.DataFrame(
        {
            "length": running_mean(days, "index", 14) > usual,
            "above_90": days["percentile"] > 90,
            "above_97": days["percentile"] > 97,
        }
    )
    covered = well_covered(days, "index", days["season"])
    seasons = days.join(counted).assign(covered=covered).groupby(KEYS, sort=False)
    totals = seasons[["fire", "fires", "burned_area"]].sum(min_count=1)
    danger = seasons[list(counted)].sum().assign(severity=seasons["severity"].mean())
    return totals.assign(days=seasons.size()).join(danger[seasons["covered"].all()])


@analysis()
def season_totals(danger: Danger = use(season_days)) -> pd.DataFrame:
    """`summarise` for every season, and whether it is ``finished``."""
    days = danger.days
    last = days.groupby(KEYS, sort=False)["day"].max()
    early = last < last.groupby("region").transform("median") - 7
    latest = days.groupby(KEYS, sort=False)["date"].max() == days["date"].max()
    return summarise(days).assign(finished=~(early & latest))


@analysis()
def several_seasons(
    danger: Danger = use(danger_days), totals: pd.DataFrame = use(season_totals)
) -> pd.DataFrame:
    """The finished seasons, if some region has enough of them for a normal."""
    finished = totals[totals["finished"]]
    most = finished["severity"].groupby("region").count().max()
    if most < FEWEST_SEASONS:
        raise NotComputable(
            f"A normal takes {FEWEST_SEASONS} well-covered seasons, and the record has {most}."
        )
    return finished


@analysis(requires=several_seasons)
def seasons_to_date(danger: Danger = use(danger_days)) -> pd.DataFrame:
    """`summarise` for every season up to today's date, and whether it is the ``latest``."""
    days, now = danger.days, danger.position()
    found = summarise(days[days["day"] <= now["day"]])
    if found["severity"].isna().all():
        raise NotComputable("No season is well covered up to the date on which the record ends.")
    latest = (days["season"] == now["season"]).groupby([days["region"], days["season"]]).any()
    return found.assign(latest=latest)


@analysis(requires=several_seasons)
def normal_years(
    danger: Danger = use(danger_days), seasons: pd.DataFrame = use(several_seasons)
) -> pd.DataFrame:
    """Each date's percentiles of the weekly mean, beside the latest and the worst season.

    The percentiles take the earlier seasons' days within a week of the date.
    """
    days = danger.days.assign(latest=danger.days["season"] == danger.position()["season"])
    columns = ["index", *(["dc"] if days["dc"].notna().any() else [])]
    days = days.assign(**{name: running_mean(days, name, 7) for name in columns})
    found = []
    for region, own in days.groupby("region", sort=False):
        earlier = own.loc[~own["latest"], "season"]
        severity = seasons["severity"].get(region, pd.Series()).reindex(earlier.unique()).dropna()
        if len(severity) < FEWEST_SEASONS - 1:
            continue
        for name in columns:
            grid = own.groupby(["day", "season"])[name].mean().unstack().reindex(range(365))
            past = grid[earlier.unique()].to_numpy()
            near = pd.DataFrame(np.hstack([np.roll(past, k, axis=0) for k in range(-7, 8)]))
            enough = (~np.isnan(past)).sum(axis=1) >= FEWEST_SEASONS - 1
            bands = near[enough].quantile(list(BANDS), axis=1).T.rename(columns=BANDS)
            found.append(
                bands.reindex(range(365)).assign(
                    latest=grid.drop(columns=earlier.unique()).mean(axis=1),
                    worst=grid[severity.idxmax()],
                    worst_season=severity.idxmax(),
                    region=region,
                    day=range(365),
                    index=danger.index if name == "index" else name,
                    date=pd.date_range(danger.starts[region], periods=365),
                )
            )
    if not any(year["p50"].notna().any() for year in found):
        raise NotComputable("No region has enough earlier seasons for a normal year.")
    return pd.concat(found, ignore_index=True)
