"""Computing part of a report from nothing."""

import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from firereport.build import run
from firereport.build.editions import SHIPPED, Edition
from firereport.build.graph import depending_on, steps_in
from firereport.build.topics import import_topics
from firereport.errors import NotComputable


def compute(project: str, names: Collection[str], *, workers: int) -> None:
    """Compute the named results, or all those of the named chapters, and discard them."""
    steps = steps_in(import_topics(SHIPPED))
    wanted = [
        name
        for name in sorted(steps.keys() - depending_on("record", steps))
        if name in names or name.partition(".")[0] in names
    ]
    # That some result does not apply is raised only once all are computed.
    with tempfile.TemporaryDirectory() as scratch, suppress(NotComputable):

        class Uncached(Edition):
            work = Path(scratch)

        run.compute(Uncached(Path(project).resolve()), wanted, workers=workers)
