"""The one look of every figure."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import plotnine as p9
from matplotlib.font_manager import fontManager

TEXT_WIDTH = 6.3  # inches: A4 less the margins, so that figure text prints at its stated size
FONT = "Libertinus Serif"  # the text's; Typst has it built in, and matplotlib needs files
FONT_FILES = sorted(Path(__file__).with_name("fonts").glob("*.otf"))
FONT_SIZE = 9
INK = "#22272e"
MUTED = "#4a525b"
GREY = "#8a929b"
RULE = "#e6e8eb"
ACCENT = "#0072b2"
WARM = "#d55e00"

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
PALETTE = (ACCENT, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", INK)
CLASS_COLOURS = {"No fire": "#7f93a6", "Fire": WARM}
UNKNOWN_COLOUR = "#d9c97c"
ALL_DAYS = "All days"
# The danger classes darken steadily, so that their order survives grey print and colour blindness.
DANGER_COLOURS = ("#eef3e2", "#fde293", "#fbb360", "#f0804b", "#bd2a26", "#5c0f2b")
DIVERGING = ("#2166ac", "#f7f7f7", "#b2182b")
SEQUENTIAL = ("#f3f7fb", "#3f8fc5")

MOST_REGIONS = len(PALETTE)  # beyond this, a figure summarises regions and does not colour them
MOST_POINTS = 2000  # beyond this, a figure bins points

MATPLOTLIB: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.hinting": "none",  # so that text is laid out at its width in the SVG
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.5,
    "svg.hashsalt": "firereport",
}

for _file in FONT_FILES:
    fontManager.addfont(_file)


class report_theme(p9.theme_minimal):
    """The theme of every figure. The build applies it; in a notebook, add it to a plot."""

    def __init__(self) -> None:
        super().__init__(base_size=FONT_SIZE, base_family=FONT)
        self += p9.theme(
            figure_size=(TEXT_WIDTH, 2.6),
            text=p9.element_text(color=INK, linespacing=1),
            axis_text=p9.element_text(size=FONT_SIZE - 1, color=MUTED),
            strip_text=p9.element_text(size=FONT_SIZE, weight="bold"),
            legend_text=p9.element_text(size=FONT_SIZE),
            legend_position="top",
            legend_box="horizontal",
            legend_key_size=10,
            legend_box_spacing=0.01,
            legend_key_spacing_x=10,
            panel_spacing=0.018,
            panel_grid_major=p9.element_line(color=RULE, size=0.4),
            panel_grid_minor=p9.element_blank(),
            axis_ticks=p9.element_blank(),
            plot_background=p9.element_rect(fill="white", color="white"),
        )

    @property
    def rcParams(self) -> dict[str, Any]:
        """What matplotlib is set to while plotnine draws."""
        return super().rcParams | MATPLOTLIB


def region_colours(regions: Sequence[str]) -> dict[str, str]:
    """Each region's colour, given all of the study's regions in order."""
    if len(regions) > MOST_REGIONS:
        return dict.fromkeys(regions, ACCENT)
    return dict(zip(regions, PALETTE, strict=False))


def by_class(days: pd.DataFrame) -> tuple[pd.Series, dict[str, str]]:
    """Each day's class, and the colours of the classes present; without labels, one group."""
    unknown = "Unknown" if days["fire"].notna().any() else ALL_DAYS
    classes = days["fire"].map(dict(enumerate(CLASS_COLOURS))).fillna(unknown).astype("category")
    colours = {**CLASS_COLOURS, "Unknown": UNKNOWN_COLOUR, ALL_DAYS: ACCENT}
    return classes, {name: c for name, c in colours.items() if name in classes.cat.categories}
