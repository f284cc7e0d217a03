"""Each region's days and place, and how fires follow fires."""

import pandas as pd

from ...analyses.record import enough_days, recorded
from ...analyses.requirements import both_classes
from ...data.study import Study
from ...exhibits import NotComputable, analysis
from ...stats.summary import shifted


@analysis()
def region_counts(days: pd.DataFrame) -> pd.DataFrame:
    """Each region's period, and its days by class and completeness.

    ``absent`` counts the dates inside a season that have no row.
    """
    kinds = {
        "fire": days["fire"] == 1,
        "no_fire": days["fire"] == 0,
        "unknown": days["fire"].isna(),
        "incomplete": days[recorded(days)].isna().any(axis=1),
    }
    counts = days.groupby("region", sort=False).agg(
        first=("date", "min"),
        last=("date", "max"),
        seasons=("season", "nunique"),
        days=("date", "size"),
    )
    counts = counts.join(pd.DataFrame(kinds).groupby(days["region"]).sum())
    seasons = days.groupby(["region", "season"])["date"]
    spanned = ((seasons.max() - seasons.min()).dt.days + 1).groupby("region").sum()
    return counts.assign(absent=spanned - counts["days"]).reset_index()


@analysis()
def region_places(study: Study) -> pd.DataFrame:
    """``region, latitude, longitude`` of the regions that have both coordinates."""
    given = study.settings.regions
    places = pd.DataFrame(
        [(r, given[r].latitude, given[r].longitude) for r in study.regions if r in given],
        columns=["region", "latitude", "longitude"],
    ).dropna()
    if places.empty:
        raise NotComputable("There is no map, since no region has a latitude and a longitude.")
    return places


@analysis(requires=[both_classes, enough_days])
def fire_after(days: pd.DataFrame) -> pd.Series:
    """The share of fire days after a day without fire (0) and after a day with one (1)."""
    yesterday = shifted(days[["fire"]], days["region"], days["date"], -1)["fire"]
    shares = days["fire"].groupby(yesterday).mean().dropna()
    if len(shares) < 2:
        raise NotComputable("Too few labelled days are consecutive to look for runs of fires.")
    return shares


@analysis()
def one_year(days: pd.DataFrame) -> None:
    """Variation between years is out of sight."""
    if (days["date"].max() - days["date"].min()).days >= 366:
        raise NotComputable("The record covers more than one year.")


@analysis()
def satellite_label(study: Study) -> None:
    """The fire days are detections."""
    if study.record_kind != "satellite":
        raise NotComputable("The label is not built from satellite detections.")
