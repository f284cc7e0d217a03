"""The values and claims of the data description."""

import calendar

import pandas as pd

from ...analyses.requirements import labels
from ...data.study import Study
from ...exhibits import NotComputable, Verdict, claim, use, values
from ...exhibits.formats import Value, count, day, names, percent, text
from ...exhibits.labels import place
from .compute import fire_after, region_counts

IN_RUNS = 0.1  # how much a fire yesterday must add to the share of fire days


@values()
def counts(study: Study, days: pd.DataFrame) -> dict[str, Value]:
    """The size and period of the record."""
    return {
        "rows": count(len(days), "day"),
        "regions": count(len(study.regions), "region"),
        "region_names": names(map(place, study.regions), most=12),
        "first": day(days["date"].min()),
        "last": day(days["date"].max()),
    }


@values()
def gaps(found: pd.DataFrame = use(region_counts)) -> Value:
    """The share of days that are absent from a season or lack a recorded attribute."""
    days, absent, incomplete = found[["days", "absent", "incomplete"]].sum()
    if not (share := (absent + incomplete) / (days + absent)):
        raise NotComputable("The record has no gaps.")
    return percent(share) if share >= 0.001 else Value("under 0.1%", share)


@values(requires=labels)
def classes(study: Study, days: pd.DataFrame) -> dict[str, Value]:
    """What makes a fire day, and how common one is."""
    event = "a recorded fire"
    if study.record_kind == "satellite":
        event = "a satellite detection"
    elif hectares := study.settings.fires.fire_day_ha:
        event = f"a fire of {hectares:,g} ha or more"
    return {"event": text(event), "fire_share": percent(days["fire"].mean())}


@claim("Fire days come in runs: one is clearly commoner the day after another.")
def fires_run(days: pd.DataFrame, after: pd.Series = use(fire_after)) -> Verdict:
    shares = days["fire"].groupby(days["date"].dt.month).mean()
    shown = {
        "peak": names(calendar.month_name[k] for k in shares.nlargest(1, keep="all").index),
        "share": percent(shares.max(), 0),
        "after_fire": percent(after[1], 0),
        "after_none": percent(after[0], 0),
    }
    evidence = "{after_fire} after a fire day, {after_none} after another.".format(**shown)
    return Verdict(after[1] - after[0] > IN_RUNS, evidence, shown)
