"""Joining what Quarto rendered to what it rendered before, and putting that in place.

Quarto renders into a staging folder. The output folder changes only when all went well.
"""

import json
import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from ..errors import FireReportError
from ..folders import files_in, synchronise, write_whole
from .editions import Edition
from .freshness import matching
from .front_matter import write_front_matter
from .manuscript import WHOLE, fingerprints
from .pages import UNRESOLVED, finished
from .pdf import PAGES_ONLY, collect_pdf, start_pdf

FILTERS_VERSION = 2  # of what the filters read; report/filters/results.lua states its own
DOCUMENTS = {
    f"{name}.{suffix}": f"{name}-outdated.{suffix}"
    for name in ("report", "bulletin")
    for suffix in ("pdf", "docx")
}
RESULTS = re.compile(r"_?results/")
MADE_FROM = ".made-from.json"  # the fingerprint of each page and document, when it was rendered


def _quarto_is_rendering() -> bool:
    return "QUARTO_PROJECT_OUTPUT_DIR" in os.environ


def check_filters(edition: Edition) -> None:
    """Refuse to render with the filters of another release."""
    filters = edition.root / "report" / "filters" / "results.lua"
    if not (_quarto_is_rendering() and filters.exists()):
        return
    if f"M.version = {FILTERS_VERSION}\n" not in filters.read_text(encoding="utf-8"):
        raise FireReportError(
            "This project's chapters, filters and _quarto.yml are from another release of "
            "firereport. If you edited none of them, delete _quarto*.yml, index.qmd, "
            "references.bib and report/, and run `firereport init .`. To keep your edits, follow "
            '"Taking newer chapters" in docs/projects.md.'
        )


def prepare_site(edition: Edition) -> None:
    """After a build: give Quarto the title, and note what it is about to read."""
    write_front_matter(edition)
    (edition.root / PAGES_ONLY).unlink(missing_ok=True)  # a failed render leaves it
    if not _quarto_is_rendering():
        return
    # Now and not afterwards, so that an edit made during the render does not pass as rendered.
    (edition.work / "rendering.json").write_text(json.dumps(fingerprints(edition)), "utf-8")
    if "QUARTO_PROJECT_RENDER_ALL" in os.environ:
        start_pdf(edition)
    else:
        # Quarto adds a page to the search index that it finds there, and a preview serves it.
        synchronise(files_in(edition.output), edition.staging)


def _check_references(edition: Edition, pages: dict[str, Path], *, whole: bool) -> set[str]:
    """Refuse a reference to nothing. Return the pages that refer to a chapter not yet rendered."""
    unresolved = [
        (name, label)
        for name, page in sorted(pages.items())
        for label in UNRESOLVED.findall(page.read_text(encoding="utf-8"))
    ]
    others = [] if whole else matching(edition.root, ["*.qmd", "report/**/*.qmd"]).values()
    prose = "\n".join(path.read_text(encoding="utf-8") for path in others)
    labels = set(re.findall(r"(?:#|label: *)([\w-]+)", prose))
    if wrong := [f"{name}: @{label}" for name, label in unresolved if label not in labels]:
        raise FireReportError(
            "These references point at nothing. Correct the label, or put the reference under "
            "the same condition as its target.\n  " + "\n  ".join(wrong)
        )
    return {name for name, _ in unresolved}


def _downloads(edition: Edition) -> dict[str, Path]:
    files = files_in(edition.latest / "public")
    withheld = json.loads((edition.latest / "index.json").read_bytes())["book"].get("withheld")
    if not (withheld or edition.for_review):
        return files
    record = json.loads(files["results.json"].read_bytes())
    if edition.for_review:  # a commit can be searched for
        record["provenance"]["commit"] = None
    if withheld:  # a row can be guessed from its hash
        record |= {"rows": {}, "cells": {}, "withheld": True}
        files = {name: path for name, path in files.items() if not name.endswith(".csv")}
    files["results.json"] = edition.work / "results-published.json"
    files["results.json"].write_text(json.dumps(record, indent=1), encoding="utf-8")
    return files


def _name_documents(edition: Edition, files: dict[str, Path], current: set[str]) -> list[str]:
    """Give the PDF and the Word file in `files` names that tell whether they are `current`."""
    notes = []
    for name, outdated in DOCUMENTS.items():
        older = files.pop(outdated, None)
        if not (document := files.pop(name, older)):
            continue
        if name in current:
            files[name] = document
            continue
        if edition.for_review:  # it may name the authors
            kept = Path(shutil.copy2(document, edition.work / outdated))
        else:
            files[outdated], kept = document, edition.output / outdated
        notes.append(
            f"The earlier {name} is out of date, and is kept as {kept.relative_to(edition.root)}. "
            f"`quarto render --to {'typst' if name.endswith('.pdf') else 'docx'}` renews it."
        )
    return notes


def finish_site(
    edition: Edition, rendered: Path, made: Collection[Path], *, whole: bool
) -> tuple[Path, list[str]]:
    """Check the files just `made` in `rendered`, and add the downloads and the other formats.

    Returns where the report now is, and a note on each part of it that is out of date.
    """
    rendered, made = rendered.resolve(), [*made, *collect_pdf(edition, rendered)]
    new = {path.resolve().relative_to(rendered).as_posix(): path for path in made}
    pages = {name: path for name, path in new.items() if name.endswith(".html")}
    incomplete = _check_references(edition, pages, whole=whole)

    # With --output-dir the user chose another folder, which Quarto itself empties.
    output = edition.output if rendered == edition.staging.resolve() else rendered
    files = files_in(output)
    made_from = json.loads(files[MADE_FROM].read_bytes()) if MADE_FROM in files else {}
    if whole and pages:
        files = {name: files[name] for name in {*DOCUMENTS, *DOCUMENTS.values()} & files.keys()}
    # Outside a book, Quarto also copies the PDF's pictures from _results/.
    files = {k: v for k, v in (files | files_in(rendered)).items() if not RESULTS.match(k)}
    files |= _downloads(edition)

    now = json.loads((edition.work / "rendering.json").read_bytes())
    made_from |= {name: now.get(name, now[WHOLE]) for name in new}
    made_from |= dict.fromkeys(incomplete)
    current = {name for name in made_from if made_from[name] == now.get(name, now[WHOLE])}
    notes = _name_documents(edition, files, current)
    synchronise(files, rendered)

    write_whole(rendered / MADE_FROM, json.dumps(made_from).encode())
    if pages and "search.json" in files:  # for a site opened from disk; see theme/site.html
        index = (rendered / "search.json").read_bytes()
        write_whole(rendered / "search.js", b"window.searchIndex = " + index)
    site = {name for name in {*made_from, *now} & files.keys() if name.endswith(".html")}
    for name in site:
        before = (rendered / name).read_text(encoding="utf-8")
        after = finished(before, current=name in current, documents=files)
        if after != before:
            write_whole(rendered / name, after.encode())
    if outdated := sorted(site - current):
        which = outdated[0] if len(outdated) == 1 else f"{len(outdated)} pages"
        notes.append(f"Marked as out of date: {which}. `quarto render --to html` renews the site.")
    synchronise(files_in(rendered), output)
    return output, notes
