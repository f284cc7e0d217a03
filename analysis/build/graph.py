"""Naming the steps, and giving each a key that covers all it depends on."""

import inspect
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType
from typing import Any

from ..analyses.step import Input
from ..errors import FireReportError
from .blame import location
from .closure import reachable
from .freshness import PACKAGE, digest, versions
from .inputs import Inputs
from .sources import Sources
from .task import Task, name_of, step_of
from .topics import marked

Steps = dict[str, Callable[..., Any]]


def by_name(
    functions: Iterable[Callable[..., Any]],
    root: Path | None,
    naming: Callable[[Callable[..., Any]], str] = lambda function: function.__name__,
) -> Steps:
    """Functions by their names, of which no two may be the same."""
    named: Steps = {}
    for function in functions:
        name = naming(function)
        if named.setdefault(name, function) is not function:
            raise FireReportError(
                f"{location(function, root)}: the name {name} is taken "
                f"({location(named[name], root)}). Choose another."
            )
    return named


def _step_name(function: Callable[..., Any]) -> str:
    if step_of(function).kind in ("analysis", "source"):
        return function.__name__
    topic = function.__module__.removeprefix("firereport.").split(".")[:2][-1]
    return f"{topic}.{function.__name__}"


def steps_in(modules: Iterable[ModuleType], root: Path | None = None) -> Steps:
    """The steps that `modules` define. An exhibit's name starts with its topic's."""
    functions = list(marked(modules, "step"))
    by_name((f for f in functions if step_of(f).kind == "download"), root)  # they share a folder
    return by_name(functions, root, _step_name)


def depending_on(name: str, steps: Steps) -> set[str]:
    """The steps that need an input, directly or through other steps."""
    needs = {user: {*map(name_of, step_of(function).inputs)} for user, function in steps.items()}
    return {*reachable([name], lambda used: (n for n in needs if used in needs[n]))} - {name}


class Graph:
    """The tasks of `steps`, made on demand."""

    def __init__(self, steps: Steps, inputs: Inputs, sources: Sources) -> None:
        self.steps = steps
        self.inputs = inputs
        self.by_key: dict[str, Task] = {}
        self._by_name: dict[str, list[Task]] = {}
        self._started: set[str] = set()
        self._versions = versions()
        self._sources = sources

    def tasks(self, name: str) -> list[Task]:
        """The tasks of one step: one for each of its parts."""
        if name not in self._by_name:
            function = self.steps[name]
            if name in self._started:
                raise self._refusal(function, "depends on its own result.")
            self._started.add(name)
            step = step_of(function)
            inputs = {name_of(needed): self._keys(needed, function) for needed in step.inputs}
            runner = "worker.py" if step.kind == "analysis" else "artefacts.py"
            files = (file_of(function), PACKAGE / "build" / runner)
            code = [self._sources.closure_hash(file) for file in files]
            self._by_name[name] = [
                Task(name, function, digest(name, part, code, inputs, self._versions), inputs, part)
                for part in step.each or [None]
            ]
            self.by_key |= {task.key: task for task in self._by_name[name]}
        return self._by_name[name]

    def parts(self, name: str) -> dict[str | None, str]:
        """The cache key of each of a step's parts."""
        return {task.part: task.key for task in self.tasks(name)}

    def _keys(self, needed: Input, user: Callable[..., Any]) -> dict[str | None, str]:
        name, is_analysis = name_of(needed), step_of(user).kind == "analysis"
        roots = self.inputs.roots | (self.inputs.analysis_roots if is_analysis else {})
        if name in roots:
            return {None: roots[name].key}
        if name in self.steps and needed.source in (name, self.steps[name]):
            return self.parts(name)
        if "study" not in roots and name in ("study", "days"):
            cure = "but there is no data/study.toml."
        elif isinstance(needed.source, str):
            close = get_close_matches(name, [*roots, *self.steps], n=1)
            cure = "and no analysis has that name."
            cure += f" Did you mean {close[0]}?" if close else ""
        else:
            cure = "which is not declared with @analysis() in one of this report's topics."
        raise self._refusal(user, f"asks for {name}, {cure}")

    def _refusal(self, function: Callable[..., Any], problem: str) -> FireReportError:
        place = location(function, self._sources.root)
        return FireReportError(f"{place}: {function.__name__} {problem}")


def file_of(function: Callable[..., Any]) -> Path:
    """The file of the module that defines a function."""
    return Path(inspect.getfile(inspect.getmodule(function) or function))
