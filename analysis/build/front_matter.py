"""The part of Quarto's configuration that comes from the study."""

import json
import re
from typing import Any

import yaml

from ..errors import FireReportError
from ..folders import write_whole
from .editions import Edition


def _plain(text: str) -> str:
    """Escape text so that Markdown leaves it as typed."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def _profile(edition: Edition) -> dict[str, Any]:
    path = edition.root / "_quarto-report.yml"
    return (path.exists() and yaml.safe_load(path.read_bytes())) or {}


def _chapters(edition: Edition, steps: dict[str, Any]) -> list[Any]:
    """The book's chapters as far as the last optional one that the data support.

    Quarto can add to a list and never takes from one, and it puts this list before the profile's.
    """
    config = _profile(edition)
    chapters, added = config.get("book", {}).get("chapters", []), []
    for chapter in reversed(config.get("optional-chapters") or []):
        file, after = chapter.get("file", ""), chapter.get("after")
        source = (edition.root / file).read_text("utf-8") if (edition.root / file).is_file() else ""
        heading = re.search(r'^# .*\brequires="(.+?)"', source, re.MULTILINE)
        if not heading or not set(heading[1].split()) <= steps.keys() or after not in chapters:
            raise FireReportError(
                f"In _quarto-report.yml, the optional chapter {file} needs `after`, naming one of "
                "the book's chapters, and a file whose heading `requires` an analysis."
            )
        if not any("reason" in steps[name] for name in heading[1].split()):
            chapters.insert(chapters.index(after) + 1, file)
            added.append(file)
    return chapters[: max(map(chapters.index, added), default=-1) + 1]


def write_front_matter(edition: Edition) -> None:
    """Write the file that ``_quarto.yml`` lists under ``metadata-files``."""
    index = json.loads((edition.latest / "index.json").read_bytes())
    study = index["book"]
    book: dict[str, object] = {"title": _plain(study["title"])} if "title" in study else {}
    if study.get("authors") and not edition.for_review:
        book["author"] = [{"name": {"literal": _plain(name)}} for name in study["authors"]]
    if study.get("changes"):  # last, so that the others keep their letters
        others = _profile(edition).get("book", {}).get("appendices", [])
        book["appendices"] = [*others, "report/changes.qmd"]
    if edition.document == "report" and (chapters := _chapters(edition, index["step"])):
        book["chapters"] = chapters
    matter = {"book": book} if edition.document == "report" else {"subtitle": book["title"]}
    text = json.dumps(matter | {"firereport-edition": edition.name}, ensure_ascii=False).encode()
    path = edition.root / ".quarto" / "front-matter.yml"
    # `quarto preview` renders again whenever this file is touched.
    if not path.exists() or path.read_bytes() != text:
        write_whole(path, text)
