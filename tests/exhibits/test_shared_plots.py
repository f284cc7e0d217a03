import re

import numpy as np
import pandas as pd
import plotnine as p9
import pytest
from matplotlib.font_manager import findfont
from matplotlib.path import Path as Outline
from matplotlib.text import Text
from shapes import HOSTILE

from firereport.exhibits import (
    Figure,
    class_histograms,
    heat_map,
    interval_plot,
    marks,
    report_theme,
    scatter_plot,
)
from firereport.exhibits.drawing import draw, svg, themed
from firereport.exhibits.histograms import without_extremes
from firereport.exhibits.plots import MOST_NAMED
from firereport.exhibits.scatter import contours

COLOURS = {"a": "#ff0000", "b": "#0000ff"}


def drawn(make):
    with themed():
        return draw(Figure(make(), pd.DataFrame(), "")).axes[0]


def words(labels):
    return [label.get_text() for label in labels]


def test_a_small_heat_map_prints_its_numbers_where_the_matrix_has_them():
    matrix = pd.DataFrame([[1, np.nan], [-0.5, 0]], ["top", "$b$"], ["left", "right"])
    panel = drawn(lambda: heat_map(matrix, diverging=True))
    cells = {text.get_position(): text.get_text() for text in panel.texts}
    assert cells == {(0, 0): "1.00", (1, 0): "–", (0, -1): "−0.50", (1, -1): "0.00"}
    assert dict(zip(panel.get_yticks(), words(panel.get_yticklabels()), strict=True))[0] == "top"


def test_a_large_constant_heat_map_prints_no_numbers_and_few_names():
    panel = drawn(lambda: heat_map(pd.DataFrame(np.ones((48, 48)))))
    assert not panel.texts
    assert len(panel.get_yticks()) <= MOST_NAMED


def test_an_interval_plot_runs_downwards_and_keeps_a_row_without_limits():
    frame = pd.DataFrame({"name": ["z", "a"], "estimate": [1, 2], "low": [0, np.nan], "high": 3})
    panel = drawn(lambda: interval_plot(frame, label="name"))
    assert dict(zip(words(panel.get_yticklabels()), panel.get_yticks(), strict=True)) == {
        "z": 1,
        "a": 0,
    }
    assert panel.collections[-1].get_offsets().tolist() == [[1, 1], [2, 0]]


def test_each_class_sums_to_one_and_whole_numbers_fill_their_bins_evenly():
    table = pd.DataFrame({"x": [*range(60), 5, np.nan]})
    _, bars = class_histograms(table, ["a"] * 60 + ["b"] * 2, colours=COLOURS)
    assert bars.groupby("class")["share"].sum().tolist() == pytest.approx([1, 1])
    assert set(bars.loc[bars["class"] == "a", "count"]) == {3}  # 60 values in the default 20 bins


def test_a_histogram_outlines_the_area_of_its_bars():
    table = pd.DataFrame({"x": [0, 0, 0, 2]})
    (outline,) = drawn(lambda: class_histograms(table)[0]).collections[0].get_paths()
    inside = outline.contains_points([(0, 74), (0, 76), (1, 1), (2, 24), (2, 26)])
    assert inside.tolist() == [True, False, False, True, False]


def test_many_points_are_counted_in_the_cells_that_hold_them():
    x, y = np.random.default_rng(0).normal(size=(2, 50_000))
    found = marks(x, y, np.where(x > 2, "b", "a"))
    assert found.groupby("class")["count"].sum().tolist() == [(x <= 2).sum(), (x > 2).sum()]
    top = found.loc[found["count"].idxmax()]
    held = (abs(x - top["x"]) < top["width"] / 2) & (abs(y - top["y"]) < top["height"] / 2)
    assert top["count"] == held.sum()


@pytest.mark.parametrize("share", [0.5, 0.9])
def test_a_contour_encloses_its_share_of_the_points(share):
    points = np.random.default_rng(1).multivariate_normal([5, -40], [[1, 6], [6, 100]], 20_000)
    lines = contours(marks(*points.T, np.zeros(len(points))))
    (ring,) = [rows for _, rows in lines[lines["share"] == share].groupby("ring")]
    enclosed = Outline(ring[["x", "y"]].to_numpy()).contains_points(points)
    assert enclosed.mean() == pytest.approx(share, abs=0.02)


def test_a_panel_of_dots_can_stand_beside_a_binned_one_with_a_lone_point():
    x = np.arange(3000.0)
    many, few = marks(x, 0 * x, ["b"] + ["a"] * 2999), marks([1, 2], [3, 4], ["a", "b"])
    both = pd.concat([many.assign(side="left"), few.assign(side="right")])
    with themed():
        plot = scatter_plot(both, COLOURS) + p9.facet_wrap("side", scales="free")
        _, right = draw(Figure(plot, both, "")).axes
    assert sorted(right.collections[0].get_offsets().tolist()) == [[1, 3], [2, 4]]


def titled(title, dots=1):
    data = pd.DataFrame({"x": np.arange(dots)})
    return p9.ggplot(data, p9.aes("x", "x")) + p9.geom_point() + p9.labs(title=title)


def as_svg(make):
    with themed():
        return svg(Figure(make(), pd.DataFrame(), "")).decode()


def test_the_theme_alone_brings_the_typeface_and_keeps_dollar_signs():
    canvas = (titled(r"$\nonsense$") + report_theme()).draw()
    canvas.draw_without_rendering()
    (title,) = [text for text in canvas.findobj(Text) if "nonsense" in text.get_text()]
    assert "LibertinusSerif" in str(findfont(title.get_fontproperties()))


def test_letters_are_outlines_unless_the_typeface_lacks_one():
    assert "<text" not in as_svg(lambda: titled(f"{HOSTILE} Αττική Якутия Đắk Lắk"))
    assert re.search("<text[^>]*>云南 بجاية</text>", as_svg(lambda: titled("云南 بجاية")))


def test_many_dots_and_a_colour_bar_keep_a_figure_small():
    assert len(as_svg(lambda: titled("", dots=5000))) < 100_000
    assert len(as_svg(lambda: heat_map(pd.DataFrame(np.eye(48))))) < 150_000


def test_only_a_long_record_loses_its_extremes_and_never_its_only_variation():
    table = pd.DataFrame({"even": np.arange(3001.0), "one storm": [0] * 3000 + [9]})
    blank = without_extremes(table).isna()
    assert table["even"][blank["even"]].tolist() == [0, 1, 2, 2998, 2999, 3000]  # a thousandth
    assert not blank["one storm"].any()
    assert without_extremes(table[:2000]).notna().all(axis=None)
