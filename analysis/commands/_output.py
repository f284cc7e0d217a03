"""Tables to standard output, notes to standard error."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    import pandas as pd


def print_table(table: "pd.DataFrame", notes: Iterable[object] = ()) -> None:
    """Print CSV as UTF-8 whatever the terminal, after what was repaired, converted or doubted."""
    from ..data.writing import to_csv

    for note in notes:
        typer.echo(str(note), err=True)
    typer.echo(to_csv(table), nl=False)
