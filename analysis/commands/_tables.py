"""Reading and printing tables as the options ask. A command imports this only when it runs."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import typer

from ..data.finding import find_study, matching_files
from ..data.loading import load_study, read_files, read_forecast, read_new_days
from ..data.settings import Settings
from ..data.settings_file import read_settings, revised
from ..data.study import Note, Study
from ..data.writing import to_csv, unguarded
from ..errors import FireReportError
from ..fwi.danger import DANGER_CLASSES, DANGER_SCALE, local_class
from ._inputs import Inputs


def _pairs(option: str, given: list[str] | None) -> dict[str, str]:
    for pair in given or ():
        if "=" not in pair:
            raise FireReportError(f'{option} takes NAME=VALUE, not "{pair}".')
    return dict(pair.split("=", 1) for pair in given or ())


def _with_options(settings: Settings, inputs: Inputs, *changes: dict[str, Any]) -> Settings:
    plain = ("date_order", "timezone", "clock", "region", "decimal", "encoding")
    options = {name: getattr(inputs, name) for name in plain} | {
        "columns": _pairs("--column", inputs.column),
        "units": _pairs("--unit", inputs.unit),
        "rain": {"period": inputs.rain},
        "fires": {"record": inputs.record},
        "regions": {name: {"timezone": inputs.timezone} for name in settings.regions},
    }
    return revised(settings, options, *changes)


def read(inputs: Inputs, *changes: dict[str, Any]) -> Study:
    """The FILE arguments, or without any the whole study.

    A study's settings apply to FILE arguments only with ``--study``, or when they are all
    among that study's own files. The options override the settings, and `changes` both.
    """
    if not (files := inputs.files):
        path = inputs.study_file()
        return load_study(path, settings=_with_options(read_settings(path), inputs, *changes))
    if found := inputs.study_file() if inputs.study else find_study():
        settings = read_settings(found)
        own = matching_files(found.parent, settings.data_patterns)
        if inputs.study or {file.resolve() for file in files} <= {file.resolve() for file in own}:
            settings = _with_options(settings, inputs, *changes)
            # Some of a study's files need not have every column that its settings name.
            whole = bool(inputs.column) or len(files) >= len(own)
            return read_files(files, settings=settings, folder=found.parent, whole=whole)
    return read_files(files, settings=_with_options(Settings(), inputs, *changes))


def read_study_and_new_days(inputs: Inputs) -> tuple[Study, Study]:
    """The whole study, and the FILE arguments read as its files are, but for any dates.

    The options apply to the FILE arguments alone. Files that name no region are taken to
    continue a study of one region. Without a FILE, the days are the study's forecast.
    """
    path = inputs.study_file()
    study = load_study(path)
    pattern = replace(study, settings=_with_options(study.settings, inputs))
    if inputs.files:
        return study, read_new_days(inputs.files, pattern, folder=path.parent)
    if forecast := read_forecast(pattern, path.parent):
        return study, forecast
    raise FireReportError(
        "Name a file of new days, or get the coming week with `firereport fetch --forecast`."
    )


def with_latitudes(study: Study, given: list[str] | None) -> Study:
    """Override the study's latitudes; one given for a region overrides one given for all."""
    places = {}
    for option in sorted(given or (), key=lambda option: "=" in option):
        region, named, degrees = option.rpartition("=")
        if named and region not in study.regions:
            known = ", ".join(study.regions)
            raise FireReportError(f'--latitude names "{region}", but the regions are {known}.')
        for name in [region] if named else study.regions:
            places[name] = {"latitude": _degrees(degrees)}
    return replace(study, settings=revised(study.settings, {"regions": places}))


def _degrees(text: str) -> float:
    with suppress(ValueError):
        if -90 <= float(text) <= 90:
            return float(text)
    raise FireReportError(f'--latitude takes degrees from -90 (south) to 90 (north), not "{text}".')


def with_classes(table: pd.DataFrame, path: Path | None) -> tuple[pd.DataFrame, Note]:
    """Give `table` the danger classes of the limits in `path`, if any, and name the scale."""
    if not path:
        return table, Note("danger-scale", f"The danger classes follow {DANGER_SCALE}.")
    columns = list(DANGER_CLASSES[1:])
    try:
        given = pd.read_csv(path, dtype=str, keep_default_na=False)
        limits = given.set_index("region")[columns].astype(float).rename(index=unguarded)
        if not (limits.index.is_unique and limits.diff(axis=1).iloc[:, 1:].ge(0).all(axis=None)):
            raise ValueError
    except KeyError, ValueError:
        raise FireReportError(
            f"{path} needs the columns region, {', '.join(columns)}: one row a region, with the "
            "FWI at which each class starts, in ascending order."
        ) from None
    if absent := sorted(set(table["region"]) - set(limits.index)):
        raise FireReportError(f"{path} has no limits for {', '.join(absent)}.")
    note = Note("danger-scale", f"The danger classes follow each region's limits in {path}.")
    return table.assign(danger=local_class(table["fwi"], table["region"], limits)), note


def print_table(table: pd.DataFrame, notes: Iterable[object] = ()) -> None:
    """Print CSV as UTF-8 whatever the terminal, after what was repaired, converted or doubted."""
    for note in notes:
        typer.echo(str(note), err=True)
    typer.echo(to_csv(table), nl=False)
