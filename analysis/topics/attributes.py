"""The attributes: what each means, how it was recorded, and how the indices follow from them."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from ..analyses.diagnosis.steps import SOURCES
from ..data.schema import ATTRIBUTES, CODES, INDICES, UNITS, WEATHER
from ..data.study import Study
from ..exhibits import Figure, Table, Value, bars, figure, gt, table, use, values
from ..exhibits.formats import ABSENT, count, names, number
from ..exhibits.labels import in_prose, label
from ..exhibits.theme import FONT_SIZE, GREY, INK, PALETTE, TEXT_WIDTH
from .visualisation.common import correlation_range
from .visualisation.compute import attribute_profile

# Meaning and scale of measurement.
MEANINGS = {
    "temperature": ("Air temperature", "Interval"),
    "humidity": ("Relative humidity of the air", "Ratio"),
    "wind": ("Wind speed", "Ratio"),
    "rain": ("Rain over 24 hours", "Ratio"),
    "ffmc": ("Fine Fuel Moisture Code: dryness of litter", "Interval*"),
    "dmc": ("Duff Moisture Code: dryness of loose duff", "Interval*"),
    "dc": ("Drought Code: dryness of deep layers", "Interval*"),
    "isi": ("Initial Spread Index: rate of spread", "Interval*"),
    "bui": ("Buildup Index: fuel available to burn", "Interval*"),
    "fwi": ("Fire Weather Index: intensity of a fire", "Interval*"),
}


# Each box's centre in inches, and the words under its name.
BOXES = {
    "wind": (0.6, 2.05, ""),
    "humidity": (0.6, 1.48, ""),
    "temperature": (0.6, 0.91, ""),
    "rain": (0.6, 0.34, ""),
    "ffmc": (2.55, 1.62, "litter"),
    "dmc": (2.55, 0.98, "loose duff"),
    "dc": (2.55, 0.34, "deep layers"),
    "isi": (4.25, 2.05, "rate of spread"),
    "bui": (4.25, 0.66, "available fuel"),
    "fwi": (5.7, 1.35, "fire intensity"),
}
INPUTS = {index: [name for name in ATTRIBUTES if name in SOURCES[index]] for index in INDICES}
HALF_WIDTH, HALF_HEIGHT = 0.5, 0.19
ARROW: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 6, "shrinkA": 0, "shrinkB": 1}
STAGES = {"Weather": 0.6, "Moisture codes": 2.55, "Fire behaviour indices": 4.98}


@figure()
def system() -> Figure:
    """How the weather feeds the moisture codes, and the codes the fire behaviour indices."""
    height = 2.6
    canvas = Canvas()
    panel = canvas.add_axes((0, 0, 1, 1), xlim=(0, TEXT_WIDTH), ylim=(0, height))
    panel.set_axis_off()
    inks = dict(zip(WEATHER, [PALETTE[k] for k in (1, 2, 3, 0)], strict=True))
    for heading, x in STAGES.items():
        panel.text(x, 2.44, heading, ha="center", fontweight="bold")
    for name, (x, y, meaning) in BOXES.items():
        fill = "white" if name in WEATHER else "#e9eef3" if name in CODES else "#fbe5d4"
        corner, size = (x - HALF_WIDTH, y - HALF_HEIGHT), (2 * HALF_WIDTH, 2 * HALF_HEIGHT)
        shape = "round,pad=0,rounding_size=0.05"
        panel.add_patch(FancyBboxPatch(corner, *size, shape, fc=fill, ec=inks.get(name, GREY)))
        lift = 0.07 if meaning else 0
        panel.text(x, y + lift, label(name), ha="center", va="center", fontweight="bold")
        panel.text(x, y - 0.085, meaning, ha="center", va="center", fontsize=FONT_SIZE - 1)
    for target, sources in INPUTS.items():
        for rank, source in enumerate(sorted(sources, key=lambda name: -BOXES[name][1])):
            (x0, y0, _), (x1, y1, _) = BOXES[source], BOXES[target]
            landing = y1 if y0 == y1 else y1 + 0.085 * ((len(sources) - 1) / 2 - rank)
            ends = (x0 + HALF_WIDTH, y0), (x1 - HALF_WIDTH, landing - 0.1 * (source == "ffmc"))
            panel.add_patch(FancyArrowPatch(*ends, color=inks.get(source, INK), lw=0.8, **ARROW))
    edges = [(source, target) for target in INDICES for source in INPUTS[target]]
    alt = "A flow diagram. " + " ".join(
        f"The {label(target)} comes from {names(map(in_prose, sources))}."
        for target, sources in INPUTS.items()
    )
    return Figure(canvas, pd.DataFrame(edges, columns=["input", "output"]), alt, height)


@table()
def meanings(study: Study, days: pd.DataFrame) -> Table:
    """What each column means, how it is measured, and the range that it takes here."""

    def observed(name: str) -> str:
        low, high = days[name].min(), days[name].max()
        if pd.isna(low):
            return "Not available"
        return (
            f"{number(low, 1)} to {number(high, 1)}" if high > low else f"Always {number(low, 1)}"
        )

    period = f"{days['date'].min():%b %Y} to {days['date'].max():%b %Y}"
    regions = str(count(len(study.regions), "region"))
    classes = names(int(c) for c in sorted(days["fire"].dropna().unique())).text
    classes = classes if study.has("fire") else "Not available"
    rows = [
        ("Region", "The place described", ABSENT, "Discrete", "Nominal", regions),
        ("Date", "The day described", "day", "Discrete", "Interval", period),
        *(
            (label(name), meaning, UNITS.get(name, ABSENT), "Continuous", scale, observed(name))
            for name, (meaning, scale) in MEANINGS.items()
        ),
        ("Fire", "The label: 1 for a fire day, else 0", ABSENT, "Discrete", "Nominal", classes),
    ]
    shown = pd.DataFrame(rows, columns=["Attribute", "Meaning", "Unit", "Type", "Scale", "Range"])
    note = "* A rating without a unit, treated as an interval scale by convention."
    if not study.supplies_indices:
        note += (
            " The indices are calculated here from the weather."
            if days["ffmc"].notna().any()
            else " Calculating the indices takes all four readings, daily, and a latitude."
        )
    if extra := study.settings.extra_predictors:
        note += f" Further predictors, used only by the models: {names(extra)}."
    return Table(shown.rename(columns=str.lower), shown, note)


@table()
def recording(profile: pd.DataFrame = use(attribute_profile)) -> Table:
    """How finely and how completely each attribute was recorded, and how slowly it changes."""
    shown = {
        "Attribute": profile.index.map(label),
        "Recorded to": [number(10**-n, int(n)) if n >= 0 else "finer" for n in profile["decimals"]],
        **({"Missing": profile["missing"]} if profile["missing"].any() else {}),
        "Exactly zero": profile["zeros"],
        "Next-day r": profile["persistence"],
        "Persistence": profile["persistence"],
    }
    note = "Next-day r: the correlation between consecutive days, about each region's mean."
    if profile["decimals"].isna().any():
        note += " Finer: no decimal step is seen, as in a computed or converted value."
    printed = gt(pd.DataFrame(shown)).fmt_percent("Exactly zero", decimals=0)
    return Table(
        profile, printed.cols_align("right", "Recorded to").pipe(bars, "Persistence"), note
    )


@values()
def memory(profile: pd.DataFrame = use(attribute_profile)) -> dict[str, Value]:
    """The range of the next-day correlations."""
    return correlation_range(profile["persistence"], "from one day to the next")
