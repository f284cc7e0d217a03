"""What a build has to give: its inputs read, its topics imported and its tasks keyed."""

import glob
import io
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import joblib

from ..data.finding import matching_files, sha256
from ..data.study import Study
from ..errors import NotComputable
from .blame import blaming_project
from .closure import reachable
from .editions import Edition
from .freshness import digest
from .graph import Graph, Steps, by_name, file_of, steps_in
from .inputs import Inputs, Root
from .sources import DATA_SUFFIXES, Sources, in_project
from .task import name_of, step_of
from .topics import import_topics, marked

TOPIC_FILES = [f"topics/**/*{suffix}" for suffix in (".py", *DATA_SUFFIXES)]


def make_plan(edition: Edition) -> Graph:
    """Read the edition's data and code. Nothing is computed or written."""
    root, sources, inputs = edition.root, Sources(edition.root), Inputs()
    # Hashed before they are imported, so that an edit during the build is noticed by the next.
    with blaming_project(root):
        code = {p for file in matching_files(root, TOPIC_FILES) for p in sources.closure(file)}
    own = [glob.escape(p.relative_to(root).as_posix()) for p in code if in_project(p, root)]
    inputs.watch(root, [*TOPIC_FILES, *sorted(own)])

    modules = import_topics(edition.packages, root)
    steps = _of_edition(steps_in(modules, root), edition)
    if edition.has_study:
        inputs.read_study(edition)
    for name in [name for name, function in steps.items() if step_of(function).kind == "source"]:
        patterns: list[str] = []
        inputs.roots[name] = _read_source(steps.pop(name), root, patterns)
        inputs.watch(root, patterns)
    for needed in {needed for function in steps.values() for needed in step_of(function).inputs}:
        if isinstance(kind := needed.source, type):
            functions = marked(modules, "declared")
            found = by_name((f for f in functions if isinstance(vars(f)["declared"], kind)), root)
            inputs.roots[name_of(needed)] = Root(
                {name: vars(function)["declared"] for name, function in found.items()},
                digest([(name, sources.closure_hash(file_of(f))) for name, f in found.items()]),
            )
    return Graph(steps, inputs, sources)


def shared_plan(edition: Edition, study: Study) -> Graph:
    """The shared analyses alone, of a `study` that is already read. Their keys are the same."""
    (inputs := Inputs()).add_study(study, previous=None)
    return Graph(steps_in(import_topics(["analyses"])), inputs, Sources(edition.root))


def _of_edition(steps: Steps, edition: Edition) -> Steps:
    """The topic ``bulletin`` with all that it needs, or else every other topic."""
    own = [name for name, step in steps.items() if "bulletin" in step.__module__.split(".")]
    if edition.name != "bulletin":
        return {name: step for name, step in steps.items() if name not in own}
    needed = reachable(own, lambda n: map(name_of, step_of(steps[n]).inputs) if n in steps else ())
    return {name: steps[name] for name in needed if name in steps}


def _read_source(function: Callable[..., Any], root: Path, patterns: list[str]) -> Root:
    """Call a `source`, adding what it looks for to `patterns`."""
    paths: list[Path] = []

    def find(*wanted: str) -> list[Path]:
        patterns.extend(wanted)
        # Newer Pythons pickle a path as the pieces it was joined from, which would move the key.
        return [Path(str(path)) for path in matching_files(root, wanted)]

    class PathCollector(pickle.Pickler):
        def persistent_id(self, item: object) -> None:
            if isinstance(item, Path) and item.is_file():
                paths.append(item)

    with blaming_project(root, function):
        try:
            value = function(find)
        except NotComputable as lacking:
            return Root(None, digest(function.__name__, str(lacking)), str(lacking))
        PathCollector(io.BytesIO()).dump(value)
    patterns.extend(glob.escape(path.as_posix()) for path in paths)
    return Root(value, digest(function.__name__, joblib.hash(value), [*map(sha256, paths)]))
