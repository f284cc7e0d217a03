"""Fingerprints of what each page and document is made from, to tell when one is out of date."""

import json
import re
from pathlib import Path

from ..data.finding import sha256
from .closure import reachable
from .editions import Edition
from .freshness import digest

WHOLE = ""  # the key of the whole book, beside those of its pages
CHAPTERS = (".qmd", ".md", ".ipynb")
NAMES_OTHERS = (*CHAPTERS, ".yml", ".lua", ".typ", ".scss", ".css")
# What may be a file's name: a word with an extension or, allowing spaces, such a name in quotes,
# in brackets or as an item of a list.
NAMES = (
    re.compile(r"(?<![\w./-])[\w./-]+\.\w+"),
    re.compile(r"""(?:["'(]|- )([\w ./-]+\.\w+)(?=["')]|$)""", re.MULTILINE),
)


def _named_in(path: Path, edition: Edition) -> set[Path]:
    """The project's own files that a source names: chapters, includes, pictures, filters."""
    if path.suffix not in NAMES_OTHERS:
        return set()
    text = path.read_text(encoding="utf-8", errors="replace")
    names = {name.lstrip("/") for pattern in NAMES for name in pattern.findall(text)}
    paths = {top / name for name in names if len(name) < 120 for top in (edition.root, path.parent)}
    found = {path.resolve() for path in paths if path.is_file()}
    return {p for p in found if not {edition.output, edition.work} & {*p.parents}}


def _settings(edition: Edition) -> list[Path]:
    settings = [*edition.root.glob("_*.yml"), edition.root / ".quarto" / "front-matter.yml"]
    other = "report" if edition.document == "bulletin" else "bulletin"
    return [path for path in settings if path.name != f"_quarto-{other}.yml"]


def manuscript_files(edition: Edition) -> list[Path]:
    """Quarto's settings, the chapters, and what they include."""
    found = reachable(_settings(edition), lambda path: _named_in(path, edition))
    return [path for path in found if path.suffix in (".yml", *CHAPTERS)]


def fingerprints(edition: Edition) -> dict[str, str]:
    """A hash for each page, by its path in the site, and one for the whole book."""
    index, settings = json.loads((edition.latest / "index.json").read_bytes()), _settings(edition)
    named = {path for file in settings for path in _named_in(file, edition)}
    chapters = {p for p in named if p.suffix in CHAPTERS and p.is_relative_to(edition.root)}

    def hashed(*files: Path) -> list[str]:
        own = reachable(files, lambda path: _named_in(path, edition) - chapters)
        return sorted(map(sha256, own))

    about = edition.root / (index["book"].get("about") or "")
    shared = [
        index["digest"],
        edition.for_review,
        hashed(*settings, *filter(Path.is_file, [about])),
    ]
    pages = {
        path.relative_to(edition.root).with_suffix(".html").as_posix(): digest(shared, hashed(path))
        for path in sorted(chapters)
    }
    return pages | {WHOLE: digest(shared, pages)}
