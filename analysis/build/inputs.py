"""Reading what an edition is built from."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..data.loading import load_study, read_settings
from ..data.simulation import simulate
from ..data.study import Study
from ..errors import FireReportError
from ..topics.changes.record import read_results
from .editions import Edition
from .freshness import describe, digest, matching

# These settings only change words, so analyses do not see them and editing one refits nothing.
WORDING = ("title", "authors", "source", "previous", "repository", "withhold_data")


@dataclass(frozen=True)
class Root:
    """An input that steps can ask for, with the key that stands for its content."""

    value: Any
    key: str
    reason: str | None = None  # why there is no value


@dataclass
class Inputs:
    """An edition's root inputs, the files they came from, and its front matter.

    Attributes
    ----------
    analysis_roots
        What analyses are given in place of the `roots` of the same names.
    patterns, watched
        Where a change would matter, and the files that are there now.
    """

    roots: dict[str, Root] = field(default_factory=dict)
    analysis_roots: dict[str, Root] = field(default_factory=dict)
    book: dict[str, Any] = field(default_factory=dict)
    patterns: list[str] = field(default_factory=list)
    watched: dict[str, list[int | str]] = field(default_factory=dict)

    @property
    def all_roots(self) -> list[Root]:
        """Every input that no task computes."""
        return [*self.roots.values(), *self.analysis_roots.values()]

    def watch(self, folder: Path, patterns: list[str]) -> None:
        """Note the files that `patterns` select, as they are now."""
        self.patterns += patterns
        self.watched = describe(matching(folder, patterns)) | self.watched

    def read_study(self, edition: Edition) -> None:
        """Load and validate the edition's study, and the earlier results that it names."""
        if edition.name == "demo":
            self.add_study(simulate(), previous=None)
            return
        path = edition.study_file()
        settings = read_settings(path)
        folder = path.parent.relative_to(edition.root)
        names = filter(None, [path.name, *settings.input_patterns, settings.previous])
        patterns = [(folder / name).as_posix() for name in names]

        before = _times(edition.root, patterns)
        previous = read_results(path.parent / settings.previous) if settings.previous else None
        self.add_study(load_study(path), previous)
        self.book["about"] = (folder / "about.qmd").as_posix()
        self.watch(edition.root, patterns)
        if not before <= _times(edition.root, patterns):
            raise FireReportError("A data file changed while it was being read. Build again.")

    def add_study(self, study: Study, previous: dict[str, Any] | None) -> None:
        """Offer a study, and its earlier results, to the steps."""
        settings = study.settings
        defaults = {name: type(settings).model_fields[name].default for name in WORDING}
        unworded = replace(study, settings=settings.model_copy(update=defaults))
        self.roots |= {"study": _study_root(study), "previous": Root(previous, digest(previous))}
        self.analysis_roots["study"] = _study_root(unworded)
        self.book = {
            "title": settings.title,
            "authors": settings.authors,
            "simulated": settings.simulated,
            "withheld": settings.withhold_data,
            "changes": previous is not None,
        }


def _times(root: Path, patterns: list[str]) -> set[tuple[str, int]]:
    return {(name, p.stat().st_mtime_ns) for name, p in matching(root, patterns).items()}


def _study_root(study: Study) -> Root:
    cells = pd.util.hash_pandas_object(study.table).to_numpy().tobytes().hex()
    columns = study.table.dtypes.astype(str).to_dict()
    about = [
        repr(value) for name, value in vars(study).items() if name not in ("table", "settings")
    ]
    return Root(study, digest(cells, columns, study.settings.model_dump_json(), about))
