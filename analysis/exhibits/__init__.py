"""What a topic is written with: the decorators, what they return, number formats and the theme."""

lazy from ..analyses.models import model
lazy from ..analyses.step import Find, analysis, declare, declared, optional, source, use
lazy from ..data.study import Study
lazy from ..errors import NotComputable
lazy from .formats import Value, cite, count, day, interval, names, number, p_value, percent, text
lazy from .histograms import class_histograms
lazy from .kinds import Figure, Table, Verdict, claim, download, figure, table, values
lazy from .plots import (
    colour_scales,
    few_breaks,
    heat_map,
    in_order,
    interval_plot,
    row_scale,
    rows_of,
    wrapped,
)
lazy from .scatter import marks, scatter_plot
lazy from .tables import bars, gt, plain, shade, with_interval
lazy from .theme import (
    ACCENT,
    CLASS_COLOURS,
    DIVERGING,
    FONT_SIZE,
    GREY,
    INK,
    MOST_POINTS,
    MOST_REGIONS,
    PALETTE,
    RULE,
    SEQUENTIAL,
    WARM,
    region_colours,
    report_theme,
)

# Now, before any submodule is loaded and joins them.
__all__ = [name for name in dir() if not name.startswith("_")]
