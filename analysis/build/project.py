"""Starting a report project from the packaged chapters."""

import filecmp
from collections.abc import Sequence
from pathlib import Path

from ..data.starter import starter_settings
from ..errors import FireReportError
from ..folders import write_whole
from .freshness import PACKAGE, matching

# A wheel holds the Quarto project inside the package; a checkout holds it beside the package.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent
TEMPLATE_FILES = ("_quarto*.yml", "index.qmd", "bulletin.qmd", "references.bib", "report/**/*")
# What a book with other chapters still needs.
FRAME_FILES = (
    *("_quarto.yml", "_quarto-review.yml"),
    *("report/filters/*", "report/theme/**/*", "report/references.qmd"),
)

ABOUT = """\
<!-- Describe the study's setting here; it appears in the data description.
     A section headed "## Earlier work" appears in the introduction.
     Cite entries of references.bib as [@key]. -->
"""
IGNORED = "/.quarto/\n/_book/\n/_bulletin/\n/_demo/\n/_results/\n**/*.quarto_ipynb\n"


def _example_files(name: str) -> dict[str, Path]:
    """An example is a book with chapters of its own, or only a study for the usual ones."""
    known = sorted(path.name for path in (TEMPLATE / "examples").iterdir() if path.is_dir())
    if name not in known:
        raise FireReportError(f'There is no example "{name}". Choose {" or ".join(known)}.')
    files = matching(TEMPLATE / "examples" / name, ["**/*"])
    files = {name: path for name, path in files.items() if path.suffix != ".pyc"}
    if "index.qmd" in files:
        return matching(TEMPLATE, FRAME_FILES) | files
    return matching(TEMPLATE, TEMPLATE_FILES) | {f"data/{n}": path for n, path in files.items()}


def create_project(
    folder: Path,
    data: Sequence[Path] = (),
    example: str | None = None,
    *,
    settings: str | None = None,
    outline: Path | None = None,
) -> list[Path]:
    """Write the files of a project that `folder` lacks, and return those that it already had.

    `settings` is the text of its ``study.toml``, if that is not to be drawn up from the `data`.
    """
    if folder.exists() and not folder.is_dir():
        raise FireReportError(f"{folder} is a file. Name a folder for the project.")
    files = _example_files(example) if example else matching(TEMPLATE, TEMPLATE_FILES)
    copies = {folder / name: path for name, path in files.items()}
    places = dict.fromkeys(data, "data/raw") | ({outline: "data"} if outline else {})
    for source, place in places.items():
        if not source.is_file():
            raise FireReportError(f"{source} is not a file.")
        target = folder / place / source.name
        rival = copies.setdefault(target, target if target.exists() else source)
        if not filecmp.cmp(rival, source, shallow=False):
            raise FireReportError(f"{source} and {rival} differ but share a name. Rename one.")
    texts = {folder / ".gitignore": IGNORED}
    if not example:
        texts[folder / "data" / "study.toml"] = settings or starter_settings(data)
        texts[folder / "data" / "about.qmd"] = ABOUT

    kept = [path for path in [*copies, *texts] if path.exists() or path.is_symlink()]
    (folder / "data" / "raw").mkdir(parents=True, exist_ok=True)
    (folder / "topics").mkdir(exist_ok=True)
    for target in copies.keys() - kept:
        write_whole(target, copies[target].read_bytes())
    for target in texts.keys() - kept:
        write_whole(target, texts[target].encode())
    return kept
