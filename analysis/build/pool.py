"""Worker processes that are ready when the work is, and that end with the build."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
lazy from multiprocessing import forkserver

from ..errors import FireReportError
from .topics import import_project

# One thread a worker avoids oversubscription, and makes sums independent of the machine's size.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
# glibc would return each large array's memory to the system, and then ask for it page by page.
KEEP_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**29)}
# Windows cannot fork, and the system libraries of macOS may crash in a forked process.
START_METHOD = "spawn" if sys.platform in ("darwin", "win32") else "forkserver"


def warm_up(modules: list[str]) -> None:
    """Import `modules` in the process that workers fork from, while this one does the same."""
    os.environ.update(ONE_THREAD | KEEP_MEMORY)
    if START_METHOD == "forkserver":
        runners = [f"{__package__}.{name}" for name in ("schedule", "artefacts")]
        forkserver.set_forkserver_preload([*runners, *modules])
        forkserver.ensure_running()


def _exit_when_closed(pipe: Connection) -> None:
    try:
        pipe.poll(None)
    finally:
        os._exit(1)


def _start_worker(root: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the build answers Ctrl-C for them all
    threading.Thread(target=_exit_when_closed, args=[pipe], daemon=True).start()
    import_project(root)
    gc.freeze()  # spares the frequent garbage collections the libraries' own objects


@contextmanager
def open_pool(workers: int, root: Path) -> Iterator[Executor]:
    """Workers for the project in `root`.

    Each waits on a pipe that only this process holds open, and so ends however this one does.
    """
    context = multiprocessing.get_context(START_METHOD)
    reader, writer = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (root, reader))
    with reader, pool, writer:
        try:
            yield pool
        except BrokenProcessPool:
            raise FireReportError(
                "A worker was killed, perhaps for want of memory. Build again with fewer: "
                "set FIREREPORT_WORKERS."
            ) from None
        pool.shutdown()
