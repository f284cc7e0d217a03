"""The FILE arguments and options that the commands share. Imports nothing heavy.

A command takes those of reading through one parameter::

    @with_inputs
    def tidy(inputs: Inputs) -> None:
        study = read(inputs)
"""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..data.finding import find_study
from ..errors import FireReportError

Latitudes = Annotated[
    list[str] | None,
    Option(
        metavar="[REGION=]DEGREES",
        help="Degrees north, negative in the south: for all regions, or repeated for each.",
    ),
]
ClassLimits = Annotated[
    Path | None,
    Option(
        metavar="CSV",
        exists=True,
        dir_okay=False,
        help="Each region's own limits of the danger classes, as in results/class_limits.csv.",
    ),
]


@dataclass(frozen=True)
class Inputs:
    """What a command was asked to read, and how."""

    files: Annotated[list[Path] | None, Argument(help="Data files.")] = None
    study: Annotated[
        Path | None, Option(metavar="PATH", help="Use this study.toml, or this project's.")
    ] = None
    column: Annotated[
        list[str] | None, Option(metavar="NAME=HEADER", help="Such as temperature=MAX_TEMP.")
    ] = None
    unit: Annotated[list[str] | None, Option(metavar="NAME=UNIT", help="Such as wind=mph.")] = None
    date_order: Annotated[
        str | None, Option(metavar="ORDER", help="day-first, month-first or year-first.")
    ] = None
    timezone: Annotated[
        str | None, Option(metavar="ZONE", help="For hourly data, such as Africa/Lagos.")
    ] = None
    clock: Annotated[
        str | None, Option(metavar="CLOCK", help="What the times are: UTC, standard or local.")
    ] = None
    rain: Annotated[
        str | None,
        Option(metavar="PERIOD", help="since-last, since-midnight, counter, or such as 24h."),
    ] = None
    record: Annotated[
        str | None, Option(metavar="NAME", help="The fire record to use, of several.")
    ] = None
    region: Annotated[
        str | None, Option(metavar="NAME", help="The region of files that name none.")
    ] = None
    decimal: Annotated[str | None, Option(metavar="MARK", help="A point or a comma.")] = None
    encoding: Annotated[str | None, Option(metavar="NAME", help="If not UTF-8.")] = None

    def study_file(self) -> Path:
        """The study named by ``--study``, else the one in the current folder."""
        if self.study and not self.study.is_dir():
            return self.study
        if found := find_study(self.study or Path()):
            return found
        raise FireReportError(
            f"There is no data/study.toml or study.toml in {self.study or 'this folder'}. "
            "Give --study, or start a project with `firereport init`; tidy, check and fwi can also "
            "read a named data file alone."
        )


def with_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `Inputs` in place of the command's parameter ``inputs``."""
    shared = inspect.signature(Inputs).parameters
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "inputs"]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]

    @functools.wraps(command)
    def run(**given: Any) -> None:
        command(inputs=Inputs(**{name: given.pop(name) for name in shared}), **given)

    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
