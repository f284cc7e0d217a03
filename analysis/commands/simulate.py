"""``firereport simulate``."""

from typing import Annotated

from typer import Option

lazy from ..data import simulation
lazy from ._tables import print_table


def simulate(
    regions: Annotated[int, Option(help="How many regions to invent.")] = 2,
    seasons: Annotated[int, Option(help="How many 122-day seasons, one a year.")] = 1,
    seed: Annotated[int, Option(help="The same seed gives the same data.")] = 0,
    fire_rate: Annotated[float, Option(help="The share of days with a fire.")] = 0.4,
) -> None:
    """Print simulated weather and fires as CSV, with each region's coordinates."""
    study = simulation.simulate(regions=regions, seasons=seasons, seed=seed, fire_rate=fire_rate)
    print_table(simulation.with_coordinates(study))
