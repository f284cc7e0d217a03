"""Histograms by class, counted before they are drawn so that more rows cost no more."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotnine as p9
from numpy.typing import ArrayLike

from .plots import colour_scales, few_breaks, in_order
from .theme import ACCENT, MOST_POINTS


def without_extremes(table: pd.DataFrame) -> pd.DataFrame:
    """Blank each column's highest and lowest thousandth, if the rows are too many to draw singly.

    In decades of weather, a few storms would otherwise squeeze all other days into one bin.
    """
    if len(table) <= MOST_POINTS:
        return table
    low, high = (
        table.quantile(0.001, interpolation="lower"),
        table.quantile(0.999, interpolation="higher"),
    )
    # A column that is nearly constant has nothing but its extremes to show.
    return table.where((table >= low) & (table <= high) | (low == high))


def bin_edges(values: np.ndarray, bins: int) -> np.ndarray:
    """Equal bins; for whole numbers, bins that each cover equally many of them."""
    if len(values) and (values == values.round()).all():
        step = math.ceil((np.ptp(values) + 1) / bins)
        return np.arange(values.min() - 0.5, values.max() + step, step)
    return np.histogram_bin_edges(values, bins)


def class_bins(
    table: pd.DataFrame, classes: ArrayLike, names: list[str], *, bins: int | None = None
) -> pd.DataFrame:
    """``variable, class, left, right, count, share`` for each column and each class in `names`."""
    kinds, found = pd.Categorical(classes), []
    for variable, values in table.items():
        x = values.to_numpy(dtype=float)
        known = np.isfinite(x)
        edges = bin_edges(x[known], bins or (20 if known.sum() <= MOST_POINTS else 40))
        for name in names:
            count = np.histogram(x[known & (kinds == name)], edges)[0]
            bars = {"left": edges[:-1], "right": edges[1:], "count": count}
            bars["share"] = count / max(int(count.sum()), 1)
            found.append(pd.DataFrame({"variable": variable, "class": name, **bars}))
    return pd.concat(found, ignore_index=True)


def histogram_plot(bars: pd.DataFrame, colours: Mapping[str, str]) -> p9.ggplot:
    """Overlay each class's `class_bins`, in percent. Other columns are kept, to facet by."""
    # One outline for a class is drawn and stored far more cheaply than a rectangle for each bar.
    keys = [name for name in bars if name not in ("left", "right", "count", "share")]
    tops = bars.melt([*keys, "share"], ["left", "right"], "side", "x", ignore_index=False)
    tops = tops.sort_index(kind="stable")
    feet = tops.groupby(keys).nth([0, -1]).assign(share=0.0)
    corners = pd.concat([tops, feet[::-1]], ignore_index=True)
    ordered = corners.assign(**{name: in_order(corners[name]) for name in keys})
    return (
        p9.ggplot(ordered, p9.aes("x", "100 * share", colour="class", fill="class"))
        + p9.geom_polygon(alpha=0.4, size=0.4)
        + colour_scales(colours, "colour", "fill")
        + few_breaks()
    )


def class_histograms(
    table: pd.DataFrame,
    classes: ArrayLike | None = None,
    *,
    colours: Mapping[str, str] | None = None,
    columns: int = 5,
    bins: int | None = None,
    y_label: str = "Share of class (%)",
) -> tuple[p9.ggplot, pd.DataFrame]:
    """One panel per column of `table`, headed by its name, with a histogram for each class.

    Each class is scaled to 100%, so a rare one stays visible. Only the classes in `colours` are
    drawn; without `classes`, all rows form one.

    Returns
    -------
    The plot, and its `class_bins`.
    """
    member = pd.Categorical(np.full(len(table), "All") if classes is None else classes)
    colours = colours if colours and classes is not None else dict.fromkeys(member.unique(), ACCENT)
    bars = class_bins(table, member, list(colours), bins=bins)
    rows = math.ceil(table.shape[1] / columns)
    panels = p9.facet_wrap("variable", nrow=rows, scales="free")
    return histogram_plot(bars, colours) + panels + p9.labs(x="", y=y_label), bars
