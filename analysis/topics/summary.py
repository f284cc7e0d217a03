"""The front page: a small picture for each finding, and names written in full."""

import pandas as pd
import plotnine as p9

from ..analyses.indices import recomputed
from ..analyses.label_rule import LabelRule, label_audit
from ..data.schema import INDICES
from ..data.study import Study
from ..exhibits import Figure, NotComputable, figure, optional, use, values
from ..exhibits.formats import Value, names, number, percent, text
from ..exhibits.labels import in_prose, with_unit
from ..exhibits.plots import (
    colour_scales,
    few_breaks,
    in_order,
    interval_plot,
    percent_ticks,
    wrapped,
)
from ..exhibits.theme import ACCENT, CLASS_COLOURS, INK, WARM, by_class
from ..stats.pca import Components
from .attributes import MEANINGS
from .audit.common import date_axis, example_seasons, predictor_values, version
from .audit.compute import Versions, audit_versions
from .climate.compute import fire_climate, pooled, yearly_series
from .danger.compute import class_shares
from .ensembles.scores import fire_scores
from .pca.compute import pooled_components
from .transfer.compute import Transfer, transfer_scores


def _small(plot: p9.ggplot, data: pd.DataFrame, alt: str, height: float = 1.4) -> Figure:
    return Figure(plot, data, alt, height=height, width=0.5)


def _skills(scores: pd.DataFrame, labels: dict[str, str]) -> Figure:
    rows = scores.reindex(list(labels))[["skill", "low", "high"]].dropna(subset="skill")
    data = rows.rename(index=labels).reset_index(names="model")
    plot = interval_plot(data, label="model", estimate="skill", reference=0, x_label="Brier skill")
    found = names(f"{number(row.skill)} for “{row.model}”" for row in data.itertuples())
    return _small(plot + few_breaks("x"), data, f"Skill over the climatology is {found}.", 1.05)


@figure()
def indices(versions: Versions = use(audit_versions)) -> Figure:
    """The last index of the chain, as supplied and as recomputed, through one region's season."""
    index, days = versions.indices[-1], example_seasons(versions.supplied)
    region = days["region"].iloc[0]
    days = days.loc[days["region"] == region, ["region", "date"]]
    data = pd.concat(
        days.assign(version=name.capitalize(), value=table[index])
        for name, table in versions.both().items()
    )
    plot = (
        p9.ggplot(data, p9.aes("date", "value", colour="version"))
        + p9.geom_line(size=0.4, na_rm=True)
        + colour_scales({"Recomputed": ACCENT, "Supplied": INK})
        + date_axis(days["date"])
        + few_breaks("y", 3)
        + p9.labs(x="", y=wrapped(f"{in_prose(index)}, {region}", 16))
    )
    ours, supplied = (number(mean, 1) for mean in data.groupby("version")["value"].mean())
    alt = f"In {region} the {in_prose(index)} averages {supplied} as supplied, {ours} recomputed."
    return _small(plot, data, alt)


@figure()
def label(
    study: Study,
    rules: list[LabelRule] = use(label_audit),
    ours: pd.DataFrame | None = optional(recomputed),
) -> Figure:
    """Each day along the predictor that gives the label away."""
    rule, cut = rules[0], rules[0].threshold
    if not rule.reproduces_label:
        raise NotComputable("No threshold reproduces the label.")
    data = study.table[["fire"]].assign(value=predictor_values(rule, study, ours)).dropna()
    data["label"] = by_class(data)[0]
    data = data.drop(columns="fire")
    plot = (
        p9.ggplot(data, p9.aes("value", fill="label"))
        + p9.geom_histogram(bins=30, boundary=cut.cut)
        + p9.geom_vline(xintercept=cut.cut, size=0.4, linetype="dashed")
        + colour_scales(CLASS_COLOURS, "fill")
        + few_breaks("xy", 3)
        + p9.labs(x=with_unit(rule.predictor), y="Days")
    )
    alt = f"A histogram in which one cut parts the two classes on {percent(cut.score)} of days."
    return _small(plot, data, alt)


@figure()
def skill(scores: pd.DataFrame = use(fire_scores)) -> Figure:
    """The two upper rungs of the ladder."""
    return _skills(scores, {"index": "Fire Weather Index", "headline": "Headline model"})


@figure()
def transfer(found: Transfer = use(transfer_scores)) -> Figure:
    """From no local record to a full one."""
    labels = {"borrowed": "Borrowed as it is", "level": "With a local level", "own": "Own model"}
    return _skills(found.overall, labels)


def _bars(shares: pd.Series, x: str, y: str) -> Figure:
    data = shares.rename("share").rename_axis("name").reset_index()
    plot = (
        p9.ggplot(data.assign(name=in_order(data["name"].map(lambda name: wrapped(name, 8)))))
        + p9.geom_col(p9.aes("name", "share"), fill=ACCENT, width=0.7)
        + p9.scale_y_continuous(labels=percent_ticks)
        + p9.labs(x=x, y=y)
    )
    found = names(f"{percent(share, 0)} for {name}" for name, share in shares.items())
    return _small(plot, data, f"{y} by {x.lower()}: {found}.")


@figure()
def danger(shares: pd.DataFrame = use(class_shares)) -> Figure:
    """How often a day of each danger class has a fire."""
    rates = shares.loc["rate", "share"].drop("upper", errors="ignore")
    return _bars(rates, "Danger class", "Fire days")


@figure()
def components(fitted: Components = use(pooled_components)) -> Figure:
    """The leading components' shares of the variance."""
    return _bars(fitted.shares.iloc[:6], "Principal component", "Variance")


@figure()
def seasons(
    ranks: pd.DataFrame = use(fire_climate),
    yearly: dict[str, pd.Series] | None = optional(yearly_series),
) -> Figure:
    """Each season's severity, and its fires where they have a trend, as shares of their means."""
    lines = {"Severity of the weather": ranks["severity"]}
    if yearly and (counted := [name for name in yearly if name in ("fires", "fire")]):
        lines["Fires"] = pooled(yearly[counted[0]])
    data = pd.concat({name: each / each.mean() for name, each in lines.items()}, names=["series"])
    data = data.sort_index().reset_index(name="relative")
    first, last = data["season"].min(), data["season"].max()
    plot = (
        p9.ggplot(data, p9.aes("season", "relative", colour="series"))
        + p9.geom_line(size=0.5, na_rm=True)
        + colour_scales(dict(zip(lines, (ACCENT, WARM), strict=False)))
        + p9.scale_x_continuous(breaks=range(first, last + 1, (last - first) // 5 + 1))
        + p9.scale_y_continuous(labels=percent_ticks)
        + p9.labs(x="", y="Of the average")
    )
    alt = f"Seasons {first} to {last} against their mean; {ranks.index[0]} is the most severe."
    return _small(plot, data, alt)


@values()
def label_predictor(rules: list[LabelRule] = use(label_audit)) -> Value:
    """The predictor that comes closest to giving the label, named in full."""
    rule = rules[0]
    if rule.predictor not in INDICES:
        return text(rule.predictor)
    full_name = MEANINGS[rule.predictor][0].partition(":")[0]
    return text(version(rule, rules) + full_name)
