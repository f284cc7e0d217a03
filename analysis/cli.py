"""The ``firereport`` command."""

import importlib
import pkgutil

import typer

from . import commands

app = typer.Typer(
    help="Tidy, check and analyse fire weather data, and build the report's results.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    callback=lambda: None,
)
for module in pkgutil.iter_modules(commands.__path__):
    if not module.name.startswith("_"):
        app.command()(
            getattr(importlib.import_module(f"{commands.__name__}.{module.name}"), module.name)
        )
