"""The way into a build: one at a time, and none if nothing changed."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from .editions import Edition
from .freshness import environment, is_fresh
from .site import check_filters, prepare_site
lazy from ..exhibits.formats import count
lazy from .pool import warm_up
lazy from .progress import progress
lazy from .run import run_build
lazy from .topics import modules_of


@contextmanager
def locked(edition: Edition) -> Iterator[None]:
    """Hold the edition's lock, waiting for another build if need be."""
    edition.work.mkdir(parents=True, exist_ok=True)
    lock = FileLock(edition.work / "lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build of this report to finish.", file=sys.stderr, flush=True)
        held = lock.acquire()
    with held:
        yield


def update(edition: Edition, *, workers: int | None = None, scheduler: str | None = None) -> None:
    """Bring the edition's results up to date, and say what that took."""
    if edition.name != "demo" and edition.has_study:
        edition.study_file()  # refuse before leaving a lock in a folder that is no project
    with locked(edition):
        started, context = time.perf_counter(), environment(edition.root)
        check_filters(edition)
        if is_fresh(edition, context):
            prepare_site(edition)
            print("Results are up to date.", file=sys.stderr)
            return
        if workers != 1:
            warm_up(modules_of(edition.packages))
        with progress(lambda: "Loading the libraries"):
            build = run_build  # the first use of the name imports it
        ran = build(edition, context=context, workers=workers, scheduler=scheduler)
        prepare_site(edition)
    kinds = Counter(task.step.kind for task in ran)
    print(
        f"Computed {count(kinds['analysis'], 'analysis', 'analyses')}, "
        f"{count(kinds['figure'], 'figure')} and {count(kinds['table'], 'table')} "
        f"in {time.perf_counter() - started:.0f} s.",
        file=sys.stderr,
    )
