"""A build from start to finish."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import joblib

from ..cache import Cache
from ..folders import replacing
from .cluster import fits_sent_to
from .editions import Edition
from .freshness import digest, write_stamp
from .graph import Graph, depending_on
from .inputs import Root
from .plan import make_plan
from .progress import progress
from .results import Results
from .schedule import out_of_date, run_tasks
from .task import Task
from .update import locked
from .worker import Outcome, load, outcome_key, store


def _start(edition: Edition, graph: Graph | None = None) -> tuple[Graph, Cache]:
    with progress(lambda: "Reading the data and the topics"):
        graph = graph or make_plan(edition)
    cache = Cache(edition.work / "cache")
    for root in graph.inputs.all_roots:
        store(cache, root.key, root.value, Outcome(root.reason))
    return graph, cache


def compute(
    edition: Edition, names: Sequence[str], *, workers: int = 1, plan: Graph | None = None
) -> list[Any]:
    """Bring only some steps up to date in the edition's cache, and return their results."""
    with locked(edition):
        graph, cache = _start(edition, plan)
        run_tasks(out_of_date(graph, names, cache), cache, edition.root, workers=workers)
        return [load(cache, graph.parts(name)) for name in names]


def run_build(
    edition: Edition, *, context: str, workers: int | None = None, scheduler: str | None = None
) -> list[Task]:
    """Bring the edition's results up to date, and return the tasks that had to run."""
    graph, cache = _start(edition)
    inputs, results = graph.inputs, Results()
    ran: list[Task] = []
    # The appendices show the record of everything else, so they come after it.
    last = depending_on("record", graph.steps)

    def bring_up_to_date(names: list[str]) -> None:
        stale = out_of_date(graph, names, cache)
        # An analysis of the record runs in every build and fits nothing, so it is not counted.
        counted = {
            k: t for k, t in stale.items() if t.name not in last or t.step.kind != "analysis"
        }
        ran.extend(counted.values())
        analyses = {key: task for key, task in counted.items() if task.step.kind == "analysis"}
        if scheduler and analyses:
            with fits_sent_to(scheduler):
                run_tasks(analyses, cache, edition.root, workers=1)
            stale = {key: task for key, task in stale.items() if key not in analyses}
        run_tasks(stale, cache, edition.root, workers=workers or joblib.cpu_count())
        for name in names:
            results.collect(name, graph, cache)

    bring_up_to_date([name for name in graph.steps if name not in last])
    record = results.record(edition, inputs)
    inputs.roots["record"] = Root(record, digest(record))
    store(cache, inputs.roots["record"].key, record)
    bring_up_to_date([name for name in graph.steps if name in last])

    results.add_recipe(inputs)
    with replacing(edition.latest, scratch=edition.work) as folder:
        results.write(folder, record=record, book=inputs.book)
    write_stamp(edition, context=context, patterns=inputs.patterns, inputs=inputs.watched)
    _write_timings(edition.work / "timings.json", graph, cache)
    keys = {*graph.by_key, *(root.key for root in inputs.all_roots)}
    cache.keep_only({*keys, *map(outcome_key, keys)})
    return ran


def _write_timings(path: Path, graph: Graph, cache: Cache) -> None:
    seconds = {
        " ".join(filter(None, [task.step.kind, task.name, task.part])): round(
            cache[outcome_key(key)].seconds, 2
        )
        for key, task in graph.by_key.items()
    }
    slowest_first = dict(sorted(seconds.items(), key=lambda item: -item[1]))
    path.write_text(json.dumps(slowest_first, indent=1), encoding="utf-8")
