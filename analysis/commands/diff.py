"""``firereport diff``."""

from pathlib import Path
from typing import Annotated

import typer

lazy from ..topics.changes.compute import compare
lazy from ..topics.changes.record import read_results


def diff(
    old: Annotated[Path, typer.Argument(help="The earlier results.json.")],
    new: Annotated[Path, typer.Argument(help="The later results.json.")],
) -> None:
    """Say which findings, rows and values differ between two builds."""
    print(compare(read_results(old), read_results(new)))
