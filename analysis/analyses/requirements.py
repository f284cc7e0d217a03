"""What a section can require of the data. Any other analysis can be required too."""

from ..data.schema import WEATHER
from ..data.study import Study
from ..errors import NotComputable
from .step import analysis


@analysis()
def two_regions(study: Study) -> None:
    """There is something to compare."""
    if len(study.regions) < 2:
        raise NotComputable("A comparison needs a second region, and this study has only one.")


@analysis()
def labels(study: Study) -> None:
    """Some days say whether there was a fire."""
    if not study.has("fire"):
        raise NotComputable("This needs a record of fire days, and the data have none.")


@analysis()
def both_classes(study: Study) -> None:
    """There are days with fire and days without."""
    labels(study)
    seen = study.table["fire"].dropna().unique()
    if len(seen) < 2:
        every = "every" if seen[0] else "no"
        raise NotComputable(
            f"This needs days with and without fire, and {every} labelled day has a fire."
        )


@analysis()
def full_weather(study: Study) -> None:
    """The four readings that the Fire Weather Index is computed from are present."""
    if not study.has(*WEATHER):
        absent = " or ".join(name for name in WEATHER if not study.has(name))
        raise NotComputable(
            "The fire weather indices need temperature, humidity, wind and rain, "
            f"and the data have no {absent or 'day with all four'}."
        )


@analysis()
def supplied_indices(study: Study) -> None:
    """The files came with indices of their own."""
    if not study.supplies_indices:
        raise NotComputable("This concerns indices supplied with the data, and there are none.")
