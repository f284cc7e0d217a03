"""The figures of the principal components chapter."""

import numpy as np
import pandas as pd
import plotnine as p9

from ...data.study import Study
from ...exhibits import Figure, figure, use
from ...exhibits.formats import count, names, percent
from ...exhibits.histograms import class_bins, histogram_plot, without_extremes
from ...exhibits.labels import label
from ...exhibits.plots import colour_scales, few_breaks, in_order, row_scale, rows_of, wrapped
from ...exhibits.scatter import marks, scatter_plot
from ...exhibits.theme import ACCENT, GREY, INK, MOST_REGIONS, by_class, region_colours
from ...stats.pca import Components
from .compute import (
    LEADING,
    Decomposition,
    Directions,
    centred_components,
    fisher_direction,
    pooled_components,
    shown_components,
)
from .findings import ENOUGH, fisher, meaning

POOLED_COLOUR = "#b4bbc2"


def _weight_bars(weights: pd.DataFrame, colours: dict[str, str]) -> p9.ggplot:
    """A row for each ``variable``, with a bar for the ``weight`` in each ``series``."""
    bars = weights.assign(
        y=rows_of(weights["variable"], weights["series"]), half=0.4 / len(colours)
    )
    sides = p9.aes(xmin=0, xmax="weight", ymin="y - half", ymax="y + half", fill="series")
    return (
        p9.ggplot(bars)
        + p9.geom_rect(sides)
        + colour_scales(colours, "fill")
        + row_scale(list(map(label, weights["variable"].unique())))
        + p9.theme(panel_grid_major_y=p9.element_blank())
    )


@figure()
def loading_bars(study: Study, fits: list[Decomposition] = use(shown_components)) -> Figure:
    """The leading loadings with their intervals, pooled and by region."""
    pooled, regions = fits[0].components, [shown.region for shown in fits[1:]]
    inks = region_colours(study.regions if len(study.regions) <= MOST_REGIONS else regions)
    colours = {fits[0].region: POOLED_COLOUR, **{region: inks[region] for region in regions}}
    data = pd.concat([shown.loadings for shown in fits], ignore_index=True)
    plot = (
        _weight_bars(data.assign(weight=data["loading"], series=data["region"]), colours)
        + p9.geom_segment(
            p9.aes("low", "y", xend="high", yend="y"), colour=INK, size=0.3, na_rm=True
        )
        + p9.facet_wrap("component", nrow=1)
        + p9.scale_x_continuous(breaks=[-1, 0, 1], labels=["−1", "0", "1"], minor_breaks=[])
        + p9.expand_limits(x=[-1, 1])
        + p9.labs(x="Loading", y="")
    )
    alt = "Bars of the loadings of {}. Over all days, PC1 is {first}, and PC2 is {second}."
    alt = alt.format(count(data["component"].nunique(), "component"), **meaning(pooled))
    height = min(4.5, 0.9 + len(pooled.variables) * (0.1 + 0.045 * len(colours)))
    return Figure(plot, data, alt, height)


def _own_scores(
    days: pd.DataFrame, fits: list[Decomposition]
) -> list[tuple[Decomposition, pd.DataFrame]]:
    """Each region's days on its own leading components; without regions, all days on theirs."""
    own = fits[1:] or fits
    leading = min((shown.components.loadings.columns[:LEADING] for shown in own), key=len)
    return [(s, without_extremes(s.components.scores(days.loc[s.rows])[leading])) for s in own]


def _plane(fitted: Components, component: str) -> str:
    """What a panel plots, with each component's share of the variance."""
    return " against ".join(f"{c} ({percent(fitted.shares[c], 0)})" for c in (component, "PC1"))


@figure()
def projections(days: pd.DataFrame, fits: list[Decomposition] = use(shown_components)) -> Figure:
    """Each region's days on its own components: a row per region, PC1 against each later one."""
    own, (classes, colours), panels = _own_scores(days, fits), by_class(days), []
    for shown, scores in own:
        for component in scores.columns[1:]:
            drawn = marks(scores["PC1"], scores[component], classes[shown.rows])
            heading = f"{wrapped(shown.region, 30)}\n{_plane(shown.components, component)}"
            panels.append(drawn.assign(region=shown.region, component=component, panel=heading))
    data = pd.concat(panels, ignore_index=True)
    later, size = data["component"].unique(), 7 if len(own) < 4 else 4
    plot = (
        scatter_plot(data.assign(panel=in_order(data["panel"])), colours, size=size)
        + p9.facet_wrap("panel", ncol=len(later), scales="free")
        + few_breaks()
        + p9.labs(x="Score on PC1", y="Score on the later component")
        + p9.theme(strip_text=p9.element_text(weight="normal"))
    )
    regions = names(data["region"].unique())
    alt = f"The days of {regions} on PC1 against {names(later)}, coloured as {names(colours)}."
    return Figure(plot, data.drop(columns="panel"), alt, height=min(7.5, 0.7 + 1.4 * len(own)))


@figure()
def score_histograms(
    days: pd.DataFrame, fits: list[Decomposition] = use(shown_components)
) -> Figure:
    """The scores on each of a region's own components, by class."""
    own, (classes, colours) = _own_scores(days, fits), by_class(days)
    panels = [
        class_bins(scores, classes[shown.rows], list(colours)).assign(region=shown.region)
        for shown, scores in own
    ]
    data = pd.concat(panels, ignore_index=True).rename(columns={"variable": "component"})
    plot = (
        histogram_plot(data, colours)
        + p9.facet_grid("region", "component", scales="free", labeller=lambda n: wrapped(n, 14))
        + p9.labs(x="Score", y="Days (%)")
        + p9.theme(strip_text_y=p9.element_text(rotation=0))
    )
    components, regions = (names(data[key].unique()) for key in ("component", "region"))
    alt = f"Histograms of {components} for {regions}, as {names(colours)}."
    return Figure(plot, data, alt, height=min(5.5, 0.9 + 0.8 * len(own)))


@figure()
def discriminant(days: pd.DataFrame, fitted: Directions = use(fisher_direction)) -> Figure:
    """The weights of PC1 and of Fisher's direction, and the classes along each."""
    classes, colours = by_class(days)
    weights = fitted.weights.rename_axis(index="variable", columns="direction")
    weights = weights.stack().reset_index(name="weight")
    bars = class_bins(without_extremes(fitted.scores), classes, list(colours))
    bars = bars.rename(columns={"variable": "direction"})
    directions = (
        _weight_bars(
            weights.assign(series=weights["direction"]), {"PC1": POOLED_COLOUR, "LDA": INK}
        )
        + few_breaks("x")
        + p9.labs(x="Weight", y="")
    )
    histograms = (
        histogram_plot(bars, colours)
        + p9.facet_wrap("direction", ncol=1, scales="free", labeller=lambda name: f"Along {name}")
        + p9.labs(x="Score", y="Days (%)")
    )
    found = fisher(fitted)
    alt = (
        f"Weights and class histograms. The class means are {found['pc1']} standard deviations "
        f"apart along PC1 and {found['lda']} along Fisher's direction."
    )
    data = pd.concat([weights.assign(panel="weights"), bars.assign(panel="scores")])
    return Figure(directions | histograms, data, alt, height=2.7)


@figure()
def scaling(
    days: pd.DataFrame,
    pooled: Components = use(pooled_components),
    centred: Components = use(centred_components),
) -> Figure:
    """Scree plots above the days on the first two components, with and without standardising."""
    fits = {"Standardised": pooled, "Only centred": centred}
    classes, colours = by_class(days)
    screes, planes = [], []
    for name, fitted in fits.items():
        shares, scores = fitted.shares.to_numpy(), without_extremes(fitted.scores(days))
        screes.append(pd.DataFrame({"scaling": name, "x": np.arange(len(shares)) + 1, "y": shares}))
        planes.append(marks(scores["PC1"], scores["PC2"], classes).assign(scaling=name))
    bars, drawn = (pd.concat(parts, ignore_index=True) for parts in (screes, planes))
    running = bars.assign(
        scaling=in_order(bars["scaling"]), total=bars.groupby("scaling")["y"].cumsum()
    )
    scree = (
        p9.ggplot(running, p9.aes("x", "100 * total"))
        + p9.geom_col(p9.aes(y="100 * y"), position="identity", fill=ACCENT, width=0.7)
        + p9.geom_hline(yintercept=100 * ENOUGH, colour=GREY, size=0.4, linetype="dashed")
        + p9.geom_line(colour=INK)
        + p9.geom_point(colour=INK, stroke=0)
        + p9.facet_wrap("scaling")
        + p9.scale_x_continuous(breaks=bars["x"].unique(), minor_breaks=[])
        + few_breaks("y")
        + p9.labs(x="Component", y="Variance (%)")
        + p9.theme(panel_grid_major_x=p9.element_blank())
    )
    plane = (
        scatter_plot(drawn.assign(scaling=in_order(drawn["scaling"])), colours)
        + p9.facet_wrap("scaling", scales="free", labeller=lambda name: _plane(fits[name], "PC2"))
        + few_breaks()
        + p9.labs(x="Score on PC1", y="Score on PC2")
        + p9.theme(strip_text=p9.element_text(weight="normal"), legend_position="bottom")
    )
    alt = "Scree plots and the days on PC1 and PC2. " + " ".join(
        f"{name}: PC1 holds {percent(fitted.shares['PC1'])} of the variance, and "
        f"{percent(ENOUGH, 0)} takes {count(fitted.needed(ENOUGH), 'component')}."
        for name, fitted in fits.items()
    )
    data = pd.concat([bars.assign(panel="scree"), drawn.assign(panel="scores")])
    return Figure(scree / plane, data, alt, height=4)
