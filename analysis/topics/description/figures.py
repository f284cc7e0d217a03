"""The record through time."""

import calendar
from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotnine as p9
from matplotlib.ticker import MaxNLocator

from ...analyses.record import days_shown_singly, varying_attributes
from ...data.seasons import well_covered
from ...exhibits import Figure, figure, use
from ...exhibits.formats import count, number
from ...exhibits.labels import in_prose, with_unit
from ...exhibits.plots import colour_scales, few_breaks, in_order, wrapped
from ...exhibits.theme import (
    ACCENT,
    CLASS_COLOURS,
    INK,
    MOST_REGIONS,
    UNKNOWN_COLOUR,
    region_colours,
)

BANDS = {"Fire day": CLASS_COLOURS["Fire"], "No label": UNKNOWN_COLOUR}
HALF_DAY = pd.Timedelta(hours=12)


@figure(requires=days_shown_singly)
def daily(days: pd.DataFrame, varying: list[str] = use(varying_attributes)) -> Figure:
    """The first attribute as a line, rain as dots and fire days as bands, a panel per region."""
    lead = varying[0]
    rain = ["rain"] if "rain" in varying[1:] else []
    data = days[["region", "date", lead, *rain, "fire"]]
    rows = data.assign(region=in_order(data["region"]))
    follows = rows.groupby("region")["date"].diff() == 2 * HALF_DAY
    # A line must not bridge the days that have no value.
    line = rows.assign(run=(~follows | rows[lead].isna()).cumsum()).dropna(subset=lead)
    alone = line.groupby("run")["run"].transform("size") == 1
    regions, span = days["region"].nunique(), days["date"].max() - days["date"].min()
    columns = 1 if regions <= 3 else 2

    plot = p9.ggplot(rows, p9.aes("date", lead))
    band = rows["fire"].map({1: "Fire day", 0: ""}).fillna("No label")
    if days["fire"].notna().any() and (band != "").any():
        spells = rows.assign(band=band, run=(~follows | (band != band.shift())).cumsum())
        spells = spells[band != ""].groupby(["region", "band", "run"])["date"].agg(["min", "max"])
        spells = spells.assign(min=spells["min"] - HALF_DAY, max=spells["max"] + HALF_DAY)
        sides = p9.aes(xmin="min", xmax="max", ymin=-np.inf, ymax=np.inf, fill="band")
        plot += p9.geom_rect(sides, spells.reset_index(), inherit_aes=False, alpha=0.3)
        plot += p9.scale_fill_manual(BANDS)
    if rain:
        floor = days[lead].min() - 0.2 * (days[lead].max() - days[lead].min())
        wet = rows[rows["rain"] > 0]
        plot += p9.geom_point(p9.aes(y=floor, size="rain"), wet, colour=ACCENT, alpha=0.7, stroke=0)
        plot += p9.scale_size_area(max_size=5, name=with_unit("rain"))
    plot = (
        plot
        + p9.geom_line(p9.aes(group="run"), line[~alone], colour=INK)
        + p9.geom_point(data=line[alone], colour=INK, size=1, stroke=0)
        + p9.facet_wrap("region", ncol=columns, labeller=lambda name: wrapped(name, 90 // columns))
        + p9.scale_x_datetime(date_labels="%b" if span.days > 90 else "%d %b", expand=(0.005, 0))
        + p9.scale_y_continuous(expand=(0.1, 0))
        + p9.labs(x="", y=with_unit(lead), fill="")
        + p9.theme(legend_title_position="left")
    )
    peak = days.loc[days[lead].idxmax()]
    alt = (
        f"Daily {in_prose(lead)} in {count(regions, 'region')}, with "
        f"{count((days['fire'] == 1).sum(), 'fire day')} shaded. It peaks at "
        f"{number(peak[lead], 1)} in {peak['region']} in {peak['date']:%B %Y}."
    )
    return Figure(plot, data, alt, height=0.55 + 1.25 * -(-regions // columns))


def _calendar_breaks(limits: tuple[float, float]) -> Iterable[float]:
    if limits[1] < 13:
        return range(1, 13)
    return MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]).tick_values(*limits)


def _calendar_labels(breaks: Iterable[float]) -> list[str]:
    return [calendar.month_abbr[int(k)] if k < 13 else f"{k:.0f}" for k in breaks]


@figure()
def cycles(days: pd.DataFrame, varying: list[str] = use(varying_attributes)) -> Figure:
    """Each region's mean of the first attribute, and its share of fire days, by month and year."""
    lead = varying[0]
    measures = {lead: with_unit(lead)}
    if days["fire"].notna().any():
        measures["fire_percent"] = "Fire days (%)"
    dated = days.assign(fire_percent=100 * days["fire"])
    values, dates, region = dated[list(measures)], days["date"].dt, days["region"]
    means = {"month": values.groupby([dates.month, region]).mean()}
    covered = values.where(pd.DataFrame({name: well_covered(dated, name) for name in measures}))
    if dates.year[covered.notna().any(axis=1)].nunique() > 1:
        means["year"] = covered.groupby([dates.year, region]).mean()
    data = pd.concat(means, names=["period", "number", "region"]).reset_index()

    points = data.melt(["period", "number", "region"], var_name="measure").dropna()
    panel = in_order(points["measure"].map(measures) + " by " + points["period"])
    points = points.assign(panel=panel, series=points["region"])
    colours = region_colours(list(region.unique()))
    if len(colours) > MOST_REGIONS:
        # Levels are taken out first, or the mean would jump whenever a region lacks a year.
        own, common = (
            points.groupby(k)["value"].transform("mean") for k in (["panel", "region"], "panel")
        )
        levelled = points.assign(value=points["value"] - own + common)
        mean = levelled.groupby(["panel", "number"], as_index=False)["value"].mean()
        colours = {"One region": "#9cc7e0", "Mean of regions": INK}
        points = pd.concat(
            [points.assign(series="One region"), mean.assign(series="Mean of regions", region="")],
            ignore_index=True,
        )
    # A line breaks where a month or a year is lacking: along a run, number and rank rise together.
    line = ["panel", "series", "region"]
    lacking = points["number"] - points.groupby(line).cumcount()
    points["run"] = points.groupby([*line, lacking], sort=False).ngroup()
    alone = ~points["run"].duplicated(keep=False)
    plot = (
        p9.ggplot(points, p9.aes("number", "value", colour="series"))
        + p9.geom_line(p9.aes(group="run"), points[~alone], size=0.5)
        + p9.geom_point(data=points[alone | (points["series"] != "One region")], size=1.3, stroke=0)
        + p9.facet_wrap("panel", ncol=len(means), scales="free")
        + colour_scales(colours)
        + p9.scale_x_continuous(breaks=_calendar_breaks, labels=_calendar_labels, minor_breaks=[])
        + few_breaks("y")
        + p9.labs(x="", y="")
    )
    monthly = values.groupby(dates.month).mean()
    alt = f"Means by {' and by '.join(means)} in {count(region.nunique(), 'region')}. " + " ".join(
        f"{name} is highest in {calendar.month_name[monthly[measure].idxmax()]}."
        for measure, name in measures.items()
    )
    return Figure(plot, data, alt, height=0.4 + 1.6 * len(measures))
