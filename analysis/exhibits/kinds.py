"""Figures, tables, values and claims, and the decorators that declare them.

A function ``seasons`` in any module of ``topics/description/`` is named ``description.seasons`` in
the prose. Its parameters and `requires` work as they do for `analyses.step.analysis`.
"""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
lazy from great_tables import GT

from ..analyses.step import Decorator, Requirements, mark
from .formats import Value
lazy from .drawing import svg, themed


@dataclass(frozen=True)
class Figure:
    """A picture with the numbers behind it.

    Attributes
    ----------
    plot
        A plotnine plot or composition, or a `matplotlib.figure.Figure`. The theme is applied.
    data
        What is plotted, published as CSV.
    alt
        What the picture shows of the current data, for those who cannot see it.
    height
        Inches, as printed.
    width
        The share of the text width: 1, or 0.5 for figures set side by side.
    """

    plot: Any
    data: pd.DataFrame
    alt: str
    height: float = 2.6
    width: float = 1.0

    def _repr_svg_(self) -> str:
        """A notebook shows the figure as the report prints it."""
        with themed():
            return svg(self).decode()


@dataclass(frozen=True)
class Table:
    """A printed table with the numbers behind it.

    Attributes
    ----------
    data
        Unrounded and tidy, published as CSV.
    shown
        A great-tables `GT`, best started with `tables.gt`; or a data frame to pass to that. The
        house style is applied.
    note
        A sentence under the table, such as how many rows were left out.
    """

    data: pd.DataFrame
    shown: GT | pd.DataFrame
    note: str = ""


@dataclass(frozen=True)
class Verdict:
    """Whether a claim holds, the `evidence` in a short sentence, and any `values` for the prose."""

    holds: bool
    evidence: str
    values: dict[str, Value] = field(default_factory=dict)


def figure(*, requires: Requirements = ()) -> Decorator:
    """Declare a function that returns a `Figure`."""
    return mark("figure", requires)


def table(*, requires: Requirements = ()) -> Decorator:
    """Declare a function that returns a `Table`."""
    return mark("table", requires)


def values(*, requires: Requirements = ()) -> Decorator:
    """Declare a function that returns a `Value`, or a dict of them in which some may be None."""
    return mark("values", requires)


def claim(statement: str, *, requires: Requirements = ()) -> Decorator:
    """Declare a function that returns the `Verdict` on `statement`."""
    if not isinstance(statement, str):
        raise TypeError('a claim needs its statement, as in @claim("It is dry.")')
    return mark("claim", requires, statement=statement)


def download(*, requires: Requirements = ()) -> Decorator:
    """Declare a function whose data frame is published as ``results/<function>.csv``."""
    return mark("download", requires)
