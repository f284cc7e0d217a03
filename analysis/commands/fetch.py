"""``firereport fetch``."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ._inputs import Inputs
lazy from ..data.download import say
lazy from ..data.services.plan import carry_out, make_plan


def fetch(
    only: Annotated[Literal["weather", "fires"] | None, Option(help="Fetch one half.")] = None,
    forecast: Annotated[
        bool, Option("--forecast", help="Also get the coming week, for predict and the bulletin.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say how much there is.")] = False,
    study: Annotated[
        Path | None, Option(metavar="PATH", help="A study.toml, or its project's folder.")
    ] = None,
) -> None:
    """Download the weather (Open-Meteo) and fires (NASA FIRMS) that the study lacks."""
    plan = make_plan(Inputs(study=study).study_file(), only=only, forecast=forecast)
    lines = list(plan.summary())
    say("\n".join(["To download:", *lines]) if lines else "There is nothing to fetch.")
    if lines and not dry_run:
        carry_out(plan)
        say("Done. Run `firereport check` to read the study, or `quarto render`.")
