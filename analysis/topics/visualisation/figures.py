"""The figures of the visualisation chapter."""

from itertools import combinations

import numpy as np
import pandas as pd
import plotnine as p9

from ...analyses.indices import indices
from ...analyses.record import varying_attributes
from ...data.schema import WEATHER
from ...exhibits import Figure, NotComputable, figure, use
from ...exhibits.formats import Value, count, names, number, percent, text
from ...exhibits.histograms import class_histograms, without_extremes
from ...exhibits.labels import in_prose, label, with_unit
from ...exhibits.plots import (
    colour_scales,
    few_breaks,
    heat_map,
    in_order,
    interval_plot,
    row_scale,
    rows_of,
    wrapped,
)
from ...exhibits.scatter import marks, scatter_plot
from ...exhibits.theme import (
    ALL_DAYS,
    GREY,
    INK,
    MOST_POINTS,
    MOST_REGIONS,
    RULE,
    by_class,
    region_colours,
)
from ...stats.comparison import ALPHA
from .common import closest, largest, of_attributes, with_both
from .compute import (
    SKEWED,
    Outliers,
    attribute_outliers,
    attribute_similarity,
    paired_differences,
    regional_fire_shares,
    regional_summary,
)
from .findings import fwi_by_ffmc

MOST_NAMED_BOXES = 15
SPOTS = 60  # about as many dots as fit along a box plot
MARGIN = 0.08  # of a cell of the scatter matrix, left free at each side


def rows_height(rows: list[str]) -> float:
    """Inches for a row under each of these names, which may take several lines."""
    return min(6.5, 0.135 * len(rows) * max(name.count("\n") + 1 for name in rows))


@figure()
def differences(days: pd.DataFrame, paired: pd.DataFrame = use(paired_differences)) -> Figure:
    """Each region less the others on the same dates, in standard deviations."""
    data = of_attributes(paired)
    regions, compared = list(days["region"].unique()), list(data["region"].unique())
    attributes, clear = list(data["variable"].unique()), data["p_holm"] < ALPHA
    contrast = f"{regions[1]} less {regions[0]}" if len(regions) == 2 else "Region less the others"
    axis = wrapped(f"{contrast} (standard deviations)", 90)
    if len(regions) > MOST_REGIONS:
        cells = data[clear].pivot(index="region", columns="variable", values="estimate_sd")
        cells = cells.reindex(index=compared, columns=attributes)
        cells = cells.rename(index=lambda name: wrapped(name, 50), columns=label)
        plot = heat_map(cells, diverging=True, digits=1, x_label=axis, most_rows=50)
        height = 1.2 + rows_height(list(cells.index))
    else:
        colours = {r: colour for r, colour in region_colours(regions).items() if r in compared}
        dots = data.assign(
            y=rows_of(data["variable"], data["region"]),
            inside=data["region"].map(colours).where(clear, "white"),
        )
        plot = (
            p9.ggplot(dots, p9.aes("estimate_sd", "y", colour="region"))
            + p9.geom_vline(xintercept=0, colour=GREY, size=0.4)
            + p9.geom_segment(p9.aes(x="low_sd", xend="high_sd", yend="y"), size=0.6)
            + p9.geom_point(
                p9.aes(fill="inside"), size=2 if len(compared) == 1 else 1.2, stroke=0.4
            )
            + p9.scale_fill_identity()
            + colour_scales(colours)
            + few_breaks("x", 8)
            + row_scale(list(map(label, attributes)))
            + p9.labs(x=axis, y="")
        )
        height = 0.7 + max(0.16, 0.065 * len(compared)) * len(attributes)
    top = largest(data)
    alt = (
        f"{contrast}, by attribute. {count(clear.sum())} of {len(data)} "
        f"differences are significant. The one that stands out is {in_prose(top['variable'])} in "
        f"{top['region']}, at {number(top['estimate_sd'], 1, signed=True)} standard deviations."
    )
    return Figure(plot, data, alt, height)


@figure()
def histograms(days: pd.DataFrame, varying: list[str] = use(varying_attributes)) -> Figure:
    """Each attribute's distribution in each class."""
    classes, colours = by_class(days)
    attributes = days[varying]
    plot, bars = class_histograms(
        without_extremes(attributes).rename(columns=with_unit),
        classes,
        colours=colours,
        y_label="Days (%)",
    )
    skewed = attributes.columns[attributes.skew().abs() > SKEWED]
    alt = (
        f"Histograms of {count(len(varying), 'attribute')} ({names(colours)}). "
        f"Strongly skewed: {names(map(in_prose, skewed), most=10)}."
    )
    return Figure(plot, bars, alt, height=1.7 if len(varying) <= 5 else 3.1)


@figure()
def boxes(
    summaries: pd.DataFrame = use(regional_summary), outliers: Outliers = use(attribute_outliers)
) -> Figure:
    """Tukey's box plot of each attribute in each region."""
    whiskers = outliers.whiskers.rename_axis(["region", "variable"])
    data = summaries.join(whiskers.add_prefix("whisker_"), ["region", "variable"], "inner")
    dots = outliers.values
    if len(dots) > MOST_POINTS:
        # Of the dots that would cover each other, one is enough.
        values = dots.groupby("variable")["value"]
        spot = (SPOTS * dots["value"] / (values.transform("max") - values.transform("min"))).round()
        dots = dots[~dots[["region", "variable"]].assign(spot=spot).duplicated()]
    drawn = pd.concat({"box": data, "outlier": dots}, names=["mark"]).reset_index(0)
    drawn = drawn.reset_index(drop=True)
    regions, attributes = list(data["region"].unique()), outliers.counts.index
    placed = drawn.assign(
        y=rows_of(drawn["region"]),
        panel=pd.Categorical(drawn["variable"], attributes).rename_categories(with_unit),
    )
    box, beyond = placed[: len(data)].dropna(subset="median"), placed[len(data) :]
    rows = -(-len(attributes) // 5)
    named, sides = len(regions) <= MOST_NAMED_BOXES, [wrapped(name, 26) for name in regions]
    plot = (
        p9.ggplot(box, p9.aes(y="y"))
        + p9.geom_segment(
            p9.aes("whisker_min", xend="whisker_max", yend="y"), colour=GREY, size=0.3
        )
        + p9.geom_rect(
            p9.aes(xmin="q1", xmax="q3", ymin="y - 0.35", ymax="y + 0.35", fill="region"), alpha=0.7
        )
        + p9.geom_segment(p9.aes("median", "y - 0.35", xend="median", yend="y + 0.35"), colour=INK)
        + p9.geom_point(p9.aes("value"), beyond, colour=INK, size=0.9 if named else 0.6, stroke=0)
        + p9.facet_wrap("panel", nrow=rows, scales="free_x")
        + p9.scale_fill_manual(region_colours(regions), guide=None)
        + few_breaks("x", 3)
        + (row_scale(sides) if named else p9.scale_y_continuous(breaks=[], expand=(0, 1)))
        + p9.labs(x="", y="" if named else "One box for each region")
        + p9.theme(panel_grid_major_y=p9.element_blank(), panel_border=p9.element_rect(colour=RULE))
    )
    alt = (
        f"Box plots of {count(len(attributes), 'attribute')} in {count(len(regions), 'region')}, "
        f"with {count(len(outliers.values), 'value')} beyond the whiskers."
    )
    panel_height = min(rows_height(sides), 2.4) if named else 2
    return Figure(plot, drawn, alt, 0.1 + rows * (0.65 + panel_height))


@figure()
def fire_shares(shares: pd.DataFrame = use(regional_fire_shares)) -> Figure:
    """Each region's share of fire days with its interval, the highest first."""
    data = shares.sort_values("estimate", ascending=False, kind="stable")
    sides = [wrapped(region, 50) for region in data["region"]]
    rows = (100 * data[["estimate", "low", "high"]]).assign(region=sides)
    plot = interval_plot(rows, label="region", x_label="Fire days (%)") + p9.expand_limits(x=0)
    ends = [f"{percent(row.estimate)} in {row.region}" for row in data.iloc[[0, -1]].itertuples()]
    alt = f"The share of fire days, with its interval: {' down to '.join(dict.fromkeys(ends))}."
    return Figure(plot, data, alt, height=0.75 + rows_height(sides))


@figure()
def matrix(
    days: pd.DataFrame,
    varying: list[str] = use(varying_attributes),
    found: pd.DataFrame = use(attribute_similarity),
) -> Figure:
    """Every attribute against every other, by class."""
    classes, colours = by_class(days)
    # Most days are dry, and the square root gives light rain some room.
    shown = without_extremes(days.assign(rain=np.sqrt(days["rain"]))[varying])
    shown = shown.rename(columns=lambda name: "√Rain" if name == "rain" else label(name))
    pairs, last = list(combinations(shown, 2)), shown.shape[1] - 1
    cells = {
        (a, b): marks(shown[a], shown[b], classes, bins=max(20, 120 // last)) for a, b in pairs
    }
    data = pd.concat(cells, names=["across", "up"]).reset_index([0, 1]).reset_index(drop=True)

    # The cells share one panel, since the cost of drawing is in the panels and not in the points.
    low, high, place = shown.min(), shown.max(), pd.Series(range(last + 1), shown.columns)
    scale, placed = (1 - 2 * MARGIN) / (high - low), data.copy()
    for axis, size, name, centre in [
        ("x", "width", "across", place),
        ("y", "height", "up", 1 - place),
    ]:
        origin = centre - (low + high) / 2 * scale
        placed[axis] = data[name].map(origin) + data[axis] * data[name].map(scale)
        if size in data:
            placed[size] *= data[name].map(scale)
    frames = pd.DataFrame([(place[a], 1 - place[b]) for a, b in pairs], columns=["x", "y"])
    digits = (high - low < 5).astype(int)
    sides = [f"{n}\n{number(low[n], digits[n])} to {number(high[n], digits[n])}" for n in shown]
    plot = (
        scatter_plot(placed, colours, size=22 / max(last, 2))
        + p9.geom_tile(data=frames, width=0.96, height=0.96, colour=RULE, fill=None, size=0.4)
        + p9.scale_x_continuous(
            breaks=range(last), labels=sides[:-1], minor_breaks=[], expand=(0, 0.01)
        )
        + row_scale(sides[1:])
        + p9.labs(x="", y="")
        + p9.theme(
            panel_grid_major=p9.element_blank(),
            legend_position=(0.98, 0.98),
            legend_direction="horizontal",
            legend_box="vertical",
        )
    )
    alt = (
        f"Scatter plots of every two of {count(len(varying), 'attribute')} over "
        f"{count(len(days), 'day')}, coloured as {names(colours)}. The points lie nearest "
        f"to a line for {closest(found, 'correlation')[0]}."
    )
    return Figure(plot, data, alt, height=min(5.6, 1.4 + 0.6 * len(varying)))


@figure()
def weather(days: pd.DataFrame, varying: list[str] = use(varying_attributes)) -> Figure:
    """The other weather readings against the first, by region."""
    readings = [name for name in varying if name in WEATHER]
    if len(readings) < 2:
        raise NotComputable("This needs two weather readings that vary, and the data have fewer.")
    lead, *others = readings
    few = days["region"].nunique() <= MOST_REGIONS
    regions = days["region"] if few else pd.Series(ALL_DAYS, days.index)
    colours = region_colours(list(regions.unique()))
    drawn = {name: marks(days[lead], days[name], regions) for name in others}
    data = pd.concat(drawn, names=["reading"]).reset_index(0).reset_index(drop=True)
    plot = (
        scatter_plot(data.assign(reading=in_order(data["reading"].map(with_unit))), colours)
        + p9.facet_wrap("reading", nrow=1, scales="free_y")
        + few_breaks()
        + p9.labs(x=with_unit(lead), y="")
    )
    links = names(f"{number(r)} with {name}" for name, r in days[readings].corr()[lead][1:].items())
    alt = f"Scatter plots of the weather. {label(lead)} has a correlation of {links}."
    return Figure(plot, data.rename(columns={"x": lead, "y": "value"}), alt, height=2.2)


@figure(requires=indices)
def ffmc_and_fwi(days: pd.DataFrame) -> Figure:
    """The final index against the dryness of the litter, by class."""
    rows = with_both(days)
    classes, colours = by_class(rows)
    drawn = marks(rows["ffmc"], rows["fwi"], classes, bins=80)
    plot = scatter_plot(drawn, colours, size=9) + few_breaks(most=6) + p9.labs(x="FFMC", y="FWI")
    found = fwi_by_ffmc(days)
    alt = (
        f"The FWI against the FFMC. The median FWI is {found['damp']} on the quarter of days with "
        f"the lowest FFMC, and {found['dry']} on the quarter with the highest."
    )
    return Figure(plot, drawn.rename(columns={"x": "ffmc", "y": "fwi"}), alt, height=2.4)


def _without_zero(x: float, digits: int) -> Value:
    """Write .57 for 0.57, since ten numbers must fit across half a page."""
    return text(number(x, digits).text.replace("0.", ".").replace("1.00", "1"))


def _similarity_map(pairs: pd.DataFrame, measure: str) -> Figure:
    order = [*pairs["first"].unique(), pairs["second"].iloc[-1]]
    upper = pairs.pivot(index="first", columns="second", values=measure)
    upper = upper.reindex(index=order, columns=order)
    cells = upper.fillna(upper.T).mask(np.eye(len(order), dtype=bool), 1)
    cells = cells.rename(index=label, columns=label)
    plot = heat_map(cells, limits=(-1, 1), diverging=True, style=_without_zero)
    between, size = closest(pairs, measure)
    alt = f"A heat map of the {measure} between attributes; it is strongest for {between}"
    return Figure(plot, pairs, f"{alt}, at {number(size)}.", 1.25 + 0.15 * len(cells), width=0.5)


@figure()
def cosines(pairs: pd.DataFrame = use(attribute_similarity)) -> Figure:
    """The cosine between every two attributes."""
    return _similarity_map(pairs, "cosine")


@figure()
def correlations(pairs: pd.DataFrame = use(attribute_similarity)) -> Figure:
    """The correlation between every two attributes."""
    return _similarity_map(pairs, "correlation")
