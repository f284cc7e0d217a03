"""Running analyses and exhibits in memory, with small ensembles, on altered studies."""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest import mock

from firereport.analyses.models import Model
from firereport.build.editions import SHIPPED
from firereport.build.graph import name_of, step_of, steps_in
from firereport.build.topics import import_topics, marked
from firereport.data.simulation import simulate
from firereport.errors import NotComputable
from firereport.exhibits.drawing import themed


@contextmanager
def few_trees():
    """The same code runs, on ensembles small enough for a test."""
    make = Model.estimator

    def shrunk(self, rows, seed):
        made = make(self, rows, seed)
        sizes = [name for name in made.get_params() if name.endswith("n_estimators")]
        return made.set_params(**dict.fromkeys(sizes, 4))

    with mock.patch.object(Model, "estimator", shrunk):
        yield


@cache
def steps():
    return steps_in(import_topics(SHIPPED))


def declared(kind):
    items = {f.__name__: f.declared for f in marked(import_topics(SHIPPED), "declared")}
    return {name: item for name, item in items.items() if isinstance(item, kind)}


class Results(dict):
    """Each step's result, computed when first asked for; NotComputable is kept as a value."""

    def __init__(self, study):
        super().__init__(study=study, find=lambda *patterns: [])

    def __missing__(self, name):
        function = steps()[name]
        step, arguments = step_of(function), {}
        for needed in step.inputs:
            is_kind = isinstance(needed.source, type)
            given = declared(needed.source) if is_kind else self[name_of(needed)]
            lacking = isinstance(given, NotComputable)
            if lacking and not needed.optional:
                return self.setdefault(name, given)
            if needed.parameter:
                arguments[needed.parameter] = None if lacking else given
        parts = {p: _attempt(function, arguments | {"part": p}) for p in step.each}
        found = {p: r for p, r in parts.items() if not isinstance(r, NotComputable)}
        result = (found or parts[step.each[0]]) if parts else _attempt(function, arguments)
        return self.setdefault(name, result)


def _attempt(function, arguments):
    try:
        with few_trees(), themed():
            return function(**arguments)
    except NotComputable as reason:
        return reason


def steps_of(*chapters):
    """The names of these chapters' exhibits."""
    return [name for name in steps() if "." in name and name.partition(".")[0] in chapters]


def changed(study=None, **columns):
    study = study or simulate()
    return replace(study, table=study.table.assign(**columns))


def quick(study, rows=slice(None), *, settings=None, folds=3, **columns):
    """The study with few folds and resamples, some columns replaced and only `rows` kept."""
    analysis = study.settings.analysis.model_copy(update={"folds": folds, "resamples": 200})
    updated = study.settings.model_copy(update={"analysis": analysis, **(settings or {})})
    table = study.table.assign(**columns)[rows].reset_index(drop=True)
    return replace(study, settings=updated, table=table)
