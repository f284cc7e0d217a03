"""The figures of the chapter on danger."""

import pandas as pd
import plotnine as p9

from ...analyses.fire_seasons import Danger, danger_days
from ...exhibits import INK, MOST_REGIONS, Figure, figure, number, percent, region_colours, use
from ...exhibits.plots import colour_scales, in_order, interval_plot, percent_ticks
from ...exhibits.seasons import INDEX_NAMES
from .compute import fire_rates, index_skill
from .findings import LABELS


@figure()
def response(danger: Danger = use(danger_days), rates: pd.DataFrame = use(fire_rates)) -> Figure:
    axes = {"index": INDEX_NAMES[danger.index], "percentile": "Percentile in the region"}
    lines = rates.melt(["region", "months", "probability"], list(axes), "axis")
    lines["axis"] = in_order(lines["axis"].map(axes))
    regions = list(danger.days["region"].unique())
    few, high = len(regions) <= MOST_REGIONS, rates["probability"].max()
    joined = lines[lines.duplicated(["region", "months", "axis"], keep=False)]
    plot = (
        p9.ggplot(lines, p9.aes("value", "probability", colour="region"))
        + p9.geom_path(data=joined, size=0.5, alpha=1 if few else 0.6)
        + p9.geom_point(size=1.2 if few else 0.7, stroke=0)
        + colour_scales(region_colours(regions))
        + p9.scale_y_continuous(labels=percent_ticks)
        + p9.expand_limits(y=0)
        + p9.facet_grid(
            "months" if rates["months"].nunique() > 1 else None, "axis", scales="free_x"
        )
        + p9.labs(x="", y="Fire days")
        + p9.theme(legend_position="top" if few else "none")
    )
    if not few:  # there are too many to colour, so the two at the edges are named
        last = lines[lines["axis"] == axes["percentile"]].groupby(["months", "region"]).tail(2)
        ends = last.groupby(["months", "region"]).tail(1).sort_values("probability")
        under, over = ends.groupby("months").head(1), ends.groupby("months").tail(1)
        floor = under["months"].map(last.groupby("months")["probability"].min())
        heights = pd.concat([floor - high / 20, over["probability"] + high / 20])
        ends = pd.concat([under, over]).assign(probability=heights.to_numpy())
        plot += p9.geom_text(p9.aes(label="region"), ends, ha="right", size=8, colour=INK)
    alt = f"The share of fire days, up to {percent(high, 0)}, against the index in each region."
    height = 1.0 + 1.6 * rates["months"].nunique()
    return Figure(plot, rates.rename(columns={"index": danger.index}), alt, height)


@figure()
def indices(skill: pd.DataFrame = use(index_skill)) -> Figure:
    data = skill.reset_index()
    rows = data.assign(label=[LABELS[n][0].upper() + LABELS[n][1:] for n in data["index"]])
    plot = interval_plot(
        rows,
        label="label",
        estimate="skill",
        reference=0,
        x_label="Brier skill over the climatology",
    )
    best = rows.iloc[0]
    alt = f"Each index's skill. The highest is {number(best['skill'], 3)}, for the {best['label']}."
    return Figure(plot, data, alt, height=0.55 + 0.18 * len(rows))
