"""Typesetting the PDF beside the pages, since Quarto renders one format after another.

A second Quarto works in a folder of links to the project, which keeps their scratch files apart.
That folder is outside the project, where the first would stop at any folder that vanishes.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any
lazy import fcntl

import yaml
lazy import psutil

from ..errors import FireReportError
from ..folders import write_whole
from .editions import Edition
from .manuscript import manuscript_files

PAGES_ONLY = ".quarto/pages-only.yml"
# The project's own scripts and cells, and kept scratch files, all belong in its own folder.
IN_PLACE = rb"(?m)^\s*((pre|post)-render:(?! firereport \w+\s*$)|```+ *\{\w|keep-\w+:)|\.ipynb"
# It outlives a render that fails, so it clears its own folder away.
SECOND = """scratch=$1 out=$2 kept=$3; shift 3; trap 'rm -rf "$scratch"' EXIT
trap exit HUP INT TERM; "$@" && mv "$out"/*.pdf "$kept" || rm -f "$kept"/*.pdf"""


def _is_plain_render() -> bool:
    """Whether Quarto was given no option but a profile. It tells its scripts of no others."""
    command = " ".join(psutil.Process(os.getppid()).cmdline())
    return bool(re.search(r"quarto\.js render( --profile\S*| [^-\s]\S*)*$", command))


def _html_options(edition: Edition, files: list[Path]) -> dict[str, Any] | None:
    """The options of the pages, if the project's `files` let the PDF be made apart from them."""
    config = edition.root / "_quarto.yml"
    for path in files:
        text = path.read_bytes()
        adds_format = path.suffix == ".yml" and path != config and re.search(rb"(?m)^format:", text)
        if adds_format or re.search(IN_PLACE, text) or edition.root not in path.parents:
            return None
    match yaml.safe_load(config.read_bytes()).get("format"):
        case {"html": dict(html), "typst": _, **others} if not others:
            return html
    return None


def _wait_for_second(edition: Edition) -> IO[bytes]:
    """The second Quarto's log, which is locked for as long as it writes there."""
    log = (edition.work / "pdf.log").open("a+b")
    fcntl.flock(log, fcntl.LOCK_EX)
    log.seek(0)
    return log


def _typeset(
    folder: Path, out: Path, log: IO[bytes] | None, *shell: str | Path
) -> subprocess.Popen[bytes]:
    quarto = Path(os.environ["QUARTO_BIN_PATH"], "quarto")
    command = [*shell, quarto, "render", "--to", "typst", "--output-dir", out]
    env = os.environ | {"FIREREPORT_SECOND_QUARTO": "1"}
    return subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)


def _link_project(edition: Edition, folder: Path, files: list[Path]) -> None:
    # Quarto writes beside each chapter, so the chapters' folders are made anew.
    fresh = {top for file in files for top in file.parents if top.is_relative_to(edition.root)}
    own = {path for top in fresh - {edition.root / ".quarto"} for path in top.iterdir()}
    own -= {file.with_name(f"{file.stem}_files") for file in files}  # scratch of a failed render
    for path in {*own, *files, edition.latest} - fresh - {edition.work.parent}:
        link = folder / path.relative_to(edition.root)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)


def start_pdf(edition: Edition) -> None:
    """Take the PDF off Quarto's hands, where that must give the same file."""
    serial = sys.platform == "win32" or os.environ.get("FIREREPORT_WORKERS") == "1"
    if serial or edition.document != "report" or not _is_plain_render():
        return
    if not (html := _html_options(edition, files := manuscript_files(edition))):
        return
    with _wait_for_second(edition) as log:  # that of a failed render may still be at work
        log.truncate()
        shutil.rmtree(kept := edition.work / "pdf", ignore_errors=True)
        kept.mkdir()
        # As deep as the project, so that a path with ".." cannot reach another user's files.
        folder = Path(scratch := tempfile.mkdtemp(prefix="firereport-"), *edition.root.parts[1:])
        _link_project(edition, folder, files)
        out = folder / kept.relative_to(edition.root)
        _typeset(folder, out, log, "sh", "-c", SECOND, "sh", scratch, out, kept)
    # Quarto adds to a table of formats and never takes from it, but a single name replaces it.
    pages = html | {"format": "html"}
    write_whole(edition.root / PAGES_ONLY, json.dumps(pages, default=str).encode())


def collect_pdf(edition: Edition, rendered: Path) -> list[Path]:
    """Move the PDF, if one was started, in among what is `rendered`."""
    if not (edition.root / PAGES_ONLY).exists():
        return []
    (edition.root / PAGES_ONLY).unlink()
    with _wait_for_second(edition) as log:
        if any((out := edition.work / "pdf").glob("*.pdf")):
            sys.stderr.buffer.write(log.read().partition(b"Output created")[0])
        # The links do not reach outside the project, and an error should name the true files.
        elif _typeset(edition.root, out, None).wait():
            raise FireReportError("The PDF could not be typeset; see above.")
    made = [Path(shutil.move(path, rendered / path.name)) for path in out.glob("*.pdf")]
    shutil.rmtree(out)
    return made
