"""The results of a built project, for a notebook."""

import json
from collections import UserDict
from pathlib import Path
from typing import Any

from ..cache import Cache
from ..errors import FireReportError
from ..exhibits.drawing import themed
from .editions import Edition
from .freshness import digest
from .inputs import Root
from .plan import make_plan
from .schedule import out_of_date
from .worker import arguments_of, load


class StoredResults(UserDict[str, Any]):
    """What each function of a project's topics returns, by the name that the chapters use."""

    def __init__(self, edition: Edition) -> None:
        self._graph = make_plan(edition)
        super().__init__(self._graph.inputs.roots)
        self._cache, self._folder = Cache(edition.work / "cache"), edition.root
        path = edition.latest / "public" / "results.json"
        record = path.exists() and json.loads(path.read_bytes())
        self._graph.inputs.roots["record"] = Root(record, digest(record))
        # Keyed now, from the code that was just imported.
        self.data |= {name: self._graph.tasks(name) for name in self._graph.steps}

    def __getitem__(self, name: str) -> Any:
        if isinstance(tasks := self.data[name], Root):
            return tasks.value
        if out_of_date(self._graph, [name], self._cache):
            raise FireReportError(
                f"{name} is not built from today's data and code. "
                f"Run `firereport build` in {self._folder}, and load the results again."
            )
        result = load(self._cache, self._graph.parts(name))
        if tasks[0].step.kind == "analysis":
            return result
        # The cache holds an exhibit as printed; calling it again gives an object to change.
        with themed():
            return tasks[0].function(**arguments_of(tasks[0], self._cache))


def load_results(folder: str | Path = ".", *, profile: str | None = None) -> StoredResults:
    """Open the results that ``firereport build`` stored for the project in `folder`.

    Nothing is fitted. A name gives an analysis's result, or an exhibit's `Figure`, `Table`, values
    or `Verdict`; ``study`` gives the study. A result that the data cannot give raises
    `NotComputable`, and one that is out of date `FireReportError`.
    """
    return StoredResults(Edition.for_profiles(Path(folder), profile))
