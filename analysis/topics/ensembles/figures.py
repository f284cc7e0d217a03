"""The figures of the chapter on ensembles."""

import numpy as np
import pandas as pd
import plotnine as p9

from ...exhibits import Figure, figure, use
from ...exhibits.formats import number, percent
from ...exhibits.plots import colour_scales, few_breaks, in_order, interval_plot, wrapped
from ...exhibits.theme import ACCENT, GREY, PALETTE
from .common import DRIVER_NAMES, skill
from .compute import RUNGS
from .findings import drivers
from .scores import fire_scores, partial_effects, reliability, roc_curves

MOST_PANELS = 15
RUNG_COLOURS = dict(zip(RUNGS.values(), (GREY, PALETTE[1], ACCENT), strict=True))


@figure()
def comparison(scores: pd.DataFrame = use(fire_scores)) -> Figure:
    """Each model's skill over the climatology, and each ensemble's over the regression."""
    limits = ["skill", "low", "high"]
    models = scores.drop("climatology").sort_values("skill", ascending=False)
    gains = models[[f"gain_{name}" for name in limits]].set_axis(limits, axis=1)
    panels = {"Over the climatology": models[limits], "Ensembles, over the regression": gains}
    data = pd.concat(panels, names=["panel"]).dropna(subset="skill").reset_index()
    data["label"] = data["model"].map(scores["label"])
    plot = interval_plot(
        data, label="label", estimate="skill", panel="panel", reference=0, x_label="Brier skill"
    )
    top = models.iloc[0]
    alt = (
        f"The skill of {len(models)} models, with intervals. The highest is that of "
        f"“{top['label']}”, {skill(top)}; the lowest is {number(models['skill'].min(), 3)}."
    )
    plot += [p9.facet_wrap("panel", nrow=1, scales="free_x"), *few_breaks("x")]
    return Figure(plot, data, alt, height=0.7 + 0.18 * len(models))


@figure()
def alerts(
    curves: pd.DataFrame = use(roc_curves), scores: pd.DataFrame = use(fire_scores)
) -> Figure:
    """Hits against false alarms for each rung, with a dot at the share of days on alert."""
    dots = scores.loc[curves["model"].unique(), ["false_alarm_rate", "hit_rate"]].reset_index()
    data = pd.concat({"curve": curves, "alert": dots}, names=["mark"]).reset_index(0)
    named = data.assign(rung=data["model"].map(RUNGS))
    plot = (
        p9.ggplot(named.query("mark == 'curve'"), p9.aes("false_alarm_rate", "hit_rate"))
        + p9.aes(colour="rung")
        + p9.geom_abline(colour=GREY, size=0.3, linetype="dotted")
        + p9.geom_path(size=0.6)
        + p9.geom_point(data=named.query("mark == 'alert'"), size=2.2, stroke=0)
        + colour_scales({rung: RUNG_COLOURS[rung] for rung in named["rung"].unique()})
        + p9.coord_fixed()
        + p9.labs(x="Share of other days on alert", y="Share of fire days on alert")
        + p9.theme(legend_position="right", legend_direction="vertical")
        + p9.guides(colour=p9.guide_legend(ncol=1))
    )
    hits = (percent(scores["hit_rate"][name], 0) for name in ("headline", "climatology"))
    alt = "ROC curves. At the dots, the headline model catches {} of fire days, the climatology {}."
    return Figure(plot, data, alt.format(*hits), height=3)


@figure()
def calibration(bins: pd.DataFrame = use(reliability)) -> Figure:
    """The observed share of fire days against the headline's probability, by region."""
    regions, joined = bins["region"].nunique(), bins[bins.duplicated("region", keep=False)]
    plot = (
        p9.ggplot(bins, p9.aes("forecast", "observed", group="region"))
        + p9.geom_abline(colour=GREY, size=0.4)
        + p9.geom_blank(p9.aes("observed", "forecast"))  # so that both axes span the same range
        + p9.geom_line(
            data=joined, colour=ACCENT, size=0.5, alpha=1 if regions <= MOST_PANELS else 0.3
        )
        + few_breaks(most=4 if regions <= 9 else 3)
        + p9.labs(x="Forecast probability", y="Share of fire days")
    )
    height = 2.6
    if regions <= MOST_PANELS:
        plot += p9.geom_point(colour=ACCENT, size=1.3, stroke=0)
        wide, n = (3, 30) if regions <= 9 else (5, 16)
        plot += p9.facet_wrap("region", ncol=wide, scales="free", labeller=lambda x: wrapped(x, n))
        height = 2.2 if regions <= 3 else 0.35 + 1.3 * -(-regions // wide)
    distance = np.average((bins["forecast"] - bins["observed"]).abs(), weights=bins["days"])
    alt = f"Forecasts lie on average {number(distance, 3)} from the observed share of fire days."
    return Figure(plot, bins, alt, height=height)


@figure()
def effects(curves: pd.DataFrame = use(partial_effects)) -> Figure:
    """How the headline model's odds of fire change with each driver."""
    named = curves.assign(name=in_order(curves["driver"].map(DRIVER_NAMES)))
    plot = (
        p9.ggplot(named, p9.aes("value", "odds_ratio"))
        + p9.geom_hline(yintercept=1, colour=GREY, size=0.4)
        + p9.geom_line(colour=ACCENT, size=0.7)
        + p9.facet_wrap("name", ncol=3, scales="free_x")
        + few_breaks("x")
        + p9.scale_y_log10(labels=lambda breaks: [f"×{x:g}" for x in breaks])
        + p9.labs(x="", y="Odds of a fire day")
    )
    alt = "A curve for each driver. The odds vary most, by a factor of {factor}, with “{widest}”."
    height = 0.3 + 1.25 * -(-curves["driver"].nunique() // 3)
    return Figure(plot, curves, alt.format(**drivers(curves)), height)
