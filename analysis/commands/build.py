"""``firereport build``."""

from pathlib import Path
from typing import Annotated

import typer

lazy from ..build.editions import Edition
lazy from ..build.update import update


def build(
    profile: Annotated[
        str | None,
        typer.Option(envvar="QUARTO_PROFILE", help="Quarto's profiles: bulletin, demo or review."),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, envvar="FIREREPORT_WORKERS", help="Processes; one a core if not set."),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(envvar="FIREREPORT_SCHEDULER", help="A Dask scheduler to send fits to."),
    ] = None,
) -> None:
    """Bring the report's results up to date."""
    update(Edition.for_profiles(Path.cwd(), profile), workers=workers, scheduler=scheduler)
