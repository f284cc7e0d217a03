"""Running what is out of date in one pool of workers, the longest chains first."""

from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from graphlib import TopologicalSorter
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..cache import Cache
from . import worker
from .blame import blaming_project
from .closure import reachable
from .graph import Graph
from .pool import open_pool
from .progress import progress
from .task import Task
lazy from . import artefacts

USUAL_SECONDS = {"figure": 0.4}
STARTUP_SECONDS = 1.5  # less work than this is done sooner than a pool is started


def out_of_date(graph: Graph, names: Iterable[str], cache: Cache) -> dict[str, Task]:
    """The tasks to run, by key: the named steps' that are not cached, and what they lack."""
    stale: dict[str, Task] = {}

    def lacking(key: str) -> set[str]:
        if key not in graph.by_key or (worker.outcome_key(key) in cache and key in cache):
            return set()
        return stale.setdefault(key, graph.by_key[key]).needs

    reachable([task.key for name in names for task in graph.tasks(name)], lacking)
    return stale


def _seconds(task: Task) -> float:
    return task.step.seconds or USUAL_SECONDS.get(task.step.kind, 0.02)


def _urgency(tasks: dict[str, Task], needs: dict[str, set[str]]) -> dict[str, float]:
    """The length of the longest chain of work that each task starts."""
    after = dict.fromkeys(tasks, 0.0)
    for key in reversed(list(TopologicalSorter(needs).static_order())):
        after[key] += _seconds(tasks[key])
        for needed in needs[key]:
            after[needed] = max(after[needed], after[key])
    return after


def _run(task: Task, cache: Cache, root: Path) -> None:
    with blaming_project(root, task.function):
        worker.run(task, cache, None if task.step.kind == "analysis" else artefacts.make)


def run_tasks(tasks: dict[str, Task], cache: Cache, root: Path, *, workers: int) -> None:
    """Run `tasks` of the project in `root`, each after those it needs."""
    needs = {key: task.needs & tasks.keys() for key, task in tasks.items()}
    order = TopologicalSorter(needs)
    done: list[str] = []
    running: dict[Future | None, str] = {}

    def status() -> str:
        names = dict.fromkeys(tasks[key].name for key in running.copy().values())
        return f"[{len(done)}/{len(tasks)}] {', '.join(names)}"

    if workers == 1 or sum(map(_seconds, tasks.values())) < STARTUP_SECONDS:
        with threadpool_limits(1), progress(status):
            for key in order.static_order():
                running[None] = key
                _run(tasks[key], cache, root)
                done.append(key)
        return

    urgency = _urgency(tasks, needs)
    order.prepare()
    ready: list[str] = []
    with progress(status), open_pool(workers, root) as pool:
        while order.is_active():
            ready = sorted([*ready, *order.get_ready()], key=urgency.__getitem__)
            while ready and len(running) < workers:
                key = ready.pop()
                running[pool.submit(_run, tasks[key], cache, root)] = key
            for future in wait(filter(None, running), return_when=FIRST_COMPLETED).done:
                future.result()
                done.append(running.pop(future))
                order.done(done[-1])
