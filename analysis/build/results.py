"""Collecting finished steps into ``results.json`` and the folder that the filter reads."""

import json
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import tomli_w

from ..cache import Cache
from ..data.settings import VERSION
from ..folders import files_in
from ..topics.changes.record import RESULTS_VERSION, cell_hashes, row_hashes
from .editions import Edition
from .freshness import LIBRARIES, commit, describe, digest, source_hash, versions
from .graph import Graph
from .inputs import Inputs
from .site import FILTERS_VERSION
from .task import step_of
from .worker import reason_lacking
lazy from ..exhibits.table_style import write_style

IDENTIFYING = {"authors", "repository"}  # settings kept out of the downloads, for blind review
KINDS = ("step", "values", "claim", "figure", "table", "download")


@dataclass
class Results:
    """Entries by kind and name, and published files by name.

    The entry of a step that could not be computed gives the ``reason``. Every step also has an
    entry of the kind ``step``, which is what ``requires`` looks up.
    """

    entries: dict[str, dict[str, dict[str, Any]]] = field(
        default_factory=lambda: {kind: {} for kind in KINDS}
    )
    files: dict[str, bytes] = field(default_factory=dict)

    def collect(self, name: str, graph: Graph, cache: Cache) -> None:
        """Add a finished step."""
        step, tasks = step_of(graph.steps[name]), graph.tasks(name)
        reason = reason_lacking(cache, graph.parts(name))
        self.entries["step"][name] = {"reason": reason} if reason else {}
        entries = self.entries.get(step.kind, {})
        if reason:
            entries[name] = {"reason": reason, "statement": step.statement}
        elif step.kind != "analysis":
            artefact = cache[tasks[0].key]
            entries |= artefact.entries
            self.entries["values"] |= artefact.values
            self.files |= artefact.files

    def record(self, edition: Edition, inputs: Inputs) -> dict[str, Any]:
        """The content of ``results.json``."""
        study = inputs.roots["study"].value if "study" in inputs.roots else None
        record = {
            "version": RESULTS_VERSION,
            "title": inputs.book.get("title", edition.root.name),
            "values": {
                name: {"value": entry["raw"], "text": entry["text"]}
                for name, entry in sorted(self.entries["values"].items())
                if "reason" not in entry
            },
            "claims": {
                name: {
                    "statement": entry["statement"],
                    "holds": entry.get("holds"),
                    "evidence": entry.get("evidence", entry.get("reason")),
                }
                for name, entry in sorted(self.entries["claim"].items())
            },
            "provenance": {
                "edition": edition.name,
                "firereport": version("firereport"),
                "source_sha256": source_hash(),
                "commit": commit(edition.root),
                "versions": versions(),
                # The way to a file outside the project would describe the author's machine.
                "files": {
                    Path(name).name if name.startswith("../") else name: sha
                    for name, (_, sha) in inputs.watched.items()
                },
                "settings": study and study.settings.model_dump(mode="json", exclude=IDENTIFYING),
            },
            "rows": row_hashes(study.table) if study else {},
        }
        if edition.document == "report":
            record["cells"] = cell_hashes(study.analysed) if study else {}
        return record

    def add_recipe(self, inputs: Inputs) -> None:
        """Publish what a rerun needs. The settings are written anew, without the comments."""
        pins = (f"{name}=={version(name)}\n" for name in LIBRARIES)
        self.files["constraints.txt"] = "".join(pins).encode()
        if study := inputs.roots.get("study"):
            settings = study.value.settings.model_dump(
                exclude={*IDENTIFYING, "previous"}, exclude_unset=True, exclude_none=True
            )
            self.files["study.toml"] = tomli_w.dumps({"version": VERSION} | settings).encode()

    def write(self, folder: Path, *, record: dict[str, Any], book: dict[str, Any]) -> None:
        """Fill an empty folder. ``public/`` is copied into the site; the rest is for the filter."""
        index = {kind: dict(entries) for kind, entries in self.entries.items()}
        (folder / "exhibits").mkdir(parents=True)
        for kind in ("figure", "table"):
            for name, entry in self.entries[kind].items():
                if "reason" not in entry:
                    _write_json(folder / "exhibits" / f"{name}.json", entry)
                    index[kind][name] = {}
        write_style(folder / "style")
        (folder / "public" / "results").mkdir(parents=True)
        _write_json(folder / "public" / "results.json", record, indent=1)
        for name, content in self.files.items():
            (folder / "public" / "results" / name).write_bytes(content)
        written = digest(index, book, sorted(describe(files_in(folder)).items()))
        about = {"version": FILTERS_VERSION, "digest": written, "book": book}
        _write_json(folder / "index.json", index | about)


def _write_json(path: Path, content: object, *, indent: int | None = None) -> None:
    text = json.dumps(content, ensure_ascii=False, allow_nan=False, indent=indent)
    path.write_text(text, encoding="utf-8")
