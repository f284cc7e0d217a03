"""The figures of the audit."""

import numpy as np
import pandas as pd
import plotnine as p9

from ...analyses.diagnosis.steps import MATCH
from ...analyses.indices import recomputed
from ...analyses.label_rule import LabelRule, label_audit
from ...data.study import Study
from ...exhibits import Figure, class_histograms, figure, optional, use
from ...exhibits.formats import count, names, number, percent
from ...exhibits.labels import label, with_unit
from ...exhibits.plots import colour_scales, few_breaks, in_order, wrapped
from ...exhibits.theme import (
    ACCENT,
    CLASS_COLOURS,
    DANGER_COLOURS,
    GREY,
    INK,
    MOST_POINTS,
    PALETTE,
    by_class,
)
from ...fwi.danger import DANGER_CLASSES
from .common import date_axis, example_seasons, name, predictor_values, twin_rules, version
from .compute import Versions, audit_danger, audit_versions
from .evidence import RainProfile, Reruns, audit_one_day, audit_rain_profile, audit_reruns

# In the order of drawing: the supplied line lies on the broad one that reproduces it.
LINES = {"Rerun with the faults": "#f5c96b", "Recomputed": ACCENT, "Supplied": INK}


@figure()
def dry_and_wet(audit_one_day: pd.DataFrame = use(audit_one_day)) -> Figure:
    code = audit_one_day["code"].iloc[0]
    days = audit_one_day[audit_one_day["code"] == code]
    agree = (days["supplied"] - days["defined"]).abs().le(MATCH).groupby(days["wet"]).mean()
    data = days.iloc[:: len(days) // MOST_POINTS + 1].drop(columns=["faults", "wet"])
    data["day"] = days["wet"].map({False: "Dry day", True: "Wet day"})
    plot = (
        p9.ggplot(data, p9.aes("defined", "supplied", colour="day", shape="day"))
        + p9.geom_abline(colour=GREY, size=0.4)
        + p9.geom_point(size=1.4, stroke=0, alpha=0.75)
        + p9.scale_colour_manual({"Dry day": PALETTE[1], "Wet day": ACCENT})
        + p9.labs(
            x=f"{label(code)} expected from the day before",
            y=f"Supplied {label(code)}",
            colour="",
            shape="",
        )
    )
    alt = (
        f"Supplied against expected {label(code)}. The two agree on {percent(agree.get(False), 0)} "
        f"of dry days and {percent(agree.get(True), 0)} of wet days."
    )
    return Figure(plot, data, alt, height=2.4, width=0.5)


@figure()
def rain_factor(audit_rain_profile: RainProfile = use(audit_rain_profile)) -> Figure:
    profile = audit_rain_profile
    errors = profile.errors.rename(columns=label)
    data = errors.melt(var_name="code", value_name="median_error", ignore_index=False).reset_index()
    drawn = data.assign(code=in_order(data["code"]), error=data["median_error"].clip(lower=0.01))
    plot = (
        p9.ggplot(drawn, p9.aes("factor", "error", colour="code", linetype="code"))
        + p9.geom_vline(xintercept=1, colour=GREY, size=0.4)
        + p9.geom_line(size=0.6)
        + p9.scale_x_log10(breaks=[0.01, 0.1, 1, 10, 100], labels=["0.01", "0.1", "1", "10", "100"])
        + p9.scale_y_log10(labels=lambda breaks: [f"{b:g}" for b in breaks])
        + p9.scale_colour_manual([INK, PALETTE[2], PALETTE[3]])
        + p9.labs(x="Factor applied to the rain", y="Median error", colour="", linetype="")
    )
    alt = (
        f"Median error of each moisture code on {count(profile.days, 'wet day')} against the "
        f"factor applied to the rain. The best factor is {profile.factor:.3g}."
    )
    return Figure(plot, data, alt, height=2.4, width=0.5)


def _by_season(days: pd.DataFrame) -> pd.DataFrame:
    """Name each region's panel by the region and the year."""
    year = days.groupby("region")["date"].transform("min").dt.year
    return days.assign(panel=in_order(days["region"] + ", " + year.astype(str)))


@figure()
def series(
    versions: Versions = use(audit_versions), reruns: Reruns | None = optional(audit_reruns)
) -> Figure:
    sources = {"Recomputed": versions.recomputed, "Supplied": versions.supplied}
    days = versions.supplied
    if reruns:
        sources = {"Rerun with the faults": reruns.diagnosed} | sources
        days = days[days.index.isin(reruns.diagnosed.index)]
    shown = [n for n in ("ffmc", "dc", "fwi") if n in versions.indices] or versions.indices
    days = example_seasons(days)[["region", "date"]]
    data = pd.concat(
        days.assign(index=index, source=source, value=table[index])
        for index in shown
        for source, table in sources.items()
    )
    drawn = _by_season(data.reset_index(drop=True))
    drawn = drawn.assign(row=in_order(drawn["index"].map(label)), source=in_order(drawn["source"]))
    plot = (
        p9.ggplot(drawn, p9.aes("date", "value", colour="source", size="source"))
        + p9.geom_line(na_rm=True)
        + p9.facet_grid("row", "panel", scales="free", labeller=lambda name: wrapped(name, 40))
        + colour_scales({source: LINES[source] for source in sources})
        + p9.scale_size_manual(dict(zip(LINES, (1.7, 0.5, 0.3), strict=True)), guide=None)
        + date_axis(days["date"])
        + few_breaks("y")
        + p9.labs(x="", y="")
    )
    means = data[data["index"] == shown[-1]].groupby("source")["value"].mean()
    alt = (
        f"Daily {names(map(label, shown))} in {names(drawn['panel'].unique())}. The "
        f"{label(shown[-1])} averages {number(means['Supplied'], 1)} as supplied and "
        f"{number(means['Recomputed'], 1)} recomputed."
    )
    return Figure(plot, data, alt, height=0.8 + 0.85 * len(shown))


@figure()
def danger_days(danger: pd.DataFrame = use(audit_danger)) -> Figure:
    days, classes = example_seasons(danger), np.array(DANGER_CLASSES)
    data = days[["region", "date"]].assign(
        supplied=classes[days["supplied"]], recomputed=classes[days["recomputed"]]
    )
    drawn = _by_season(data).melt(["date", "panel"], ["recomputed", "supplied"])
    drawn = drawn.assign(
        y=(drawn["variable"] == "supplied") * 1.0, end=drawn["date"] + pd.Timedelta(days=1)
    )
    plot = (
        p9.ggplot(drawn, p9.aes(xmin="date", xmax="end", ymin="y - 0.45", ymax="y + 0.45"))
        + p9.geom_rect(p9.aes(fill="value", colour="value"), size=0.1)
        + p9.facet_wrap("panel", scales="free_x", labeller=lambda name: wrapped(name, 40))
        + colour_scales(dict(zip(DANGER_CLASSES, DANGER_COLOURS, strict=True)), "colour", "fill")
        + p9.scale_y_continuous(breaks=[0, 1], labels=["Recomputed", "Supplied"])
        + date_axis(days["date"])
        + p9.theme(panel_grid=p9.element_blank())
    )
    moved = (data["supplied"] != data["recomputed"]).mean()
    alt = (
        f"Strips of each day's danger class in {names(drawn['panel'].unique())}. "
        f"The supplied and recomputed class differ on {percent(moved, 0)} of these days."
    )
    return Figure(plot, data, alt, height=1.35)


@figure()
def label_split(
    study: Study,
    rules: list[LabelRule] = use(label_audit),
    ours: pd.DataFrame | None = optional(recomputed),
) -> Figure:
    rules, columns = twin_rules(rules), {}
    for each in rules:
        heading = version(each, rules).capitalize() + with_unit(each.predictor)
        columns[heading] = predictor_values(each, study, ours)
    plot, data = class_histograms(
        pd.DataFrame(columns), by_class(study.table)[0], colours=CLASS_COLOURS, bins=40
    )
    cuts = pd.DataFrame(
        {"variable": in_order(pd.Series([*columns])), "cut": [r.threshold.cut for r in rules]}
    )
    plot += p9.geom_vline(
        p9.aes(xintercept="cut"), cuts[np.isfinite(cuts["cut"])], size=0.4, linetype="dashed"
    )
    plot += p9.expand_limits(x=[data["left"].min(), data["right"].max()])
    scores = names(f"{percent(each.threshold.score)} for the {name(each, rules)}" for each in rules)
    alt = f"Histograms of days with and without fire. The best threshold's accuracy is {scores}."
    return Figure(plot, data, alt, height=1.9)
