"""Deciding that nothing changed, with the standard library alone so that it is instant."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
lazy import platform
lazy from importlib.metadata import version

from ..data.finding import matching_files, sha256
from .editions import Edition

PACKAGE = Path(__file__).parents[1]
LIBRARIES = (
    *("numpy", "scipy", "pandas", "pyarrow", "scikit-learn", "statsmodels"),
    *("matplotlib", "plotnine", "mizani", "contourpy", "great-tables", "joblib", "pydantic"),
)


def digest(*parts: object) -> str:
    """Hash plain data."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()


def matching(root: Path, patterns: Iterable[str]) -> dict[str, Path]:
    """The files that names or globs relative to `root` stand for."""
    found = matching_files(root, patterns)
    return {Path(os.path.relpath(path, root)).as_posix(): path for path in found}


def source_hash() -> str:
    """Hash the whole package."""
    files = matching(PACKAGE, ["**/*.py", "**/*.json", "**/*.csv", "**/*.toml"])
    return digest({name: sha256(path) for name, path in files.items()})


def commit(root: Path) -> str | None:
    """The commit that the project is at, if it is kept in git."""
    try:
        git = subprocess.run(["git", "rev-parse", "HEAD"], cwd=root, capture_output=True, text=True)
    except FileNotFoundError:
        return None
    return git.stdout.strip() if git.returncode == 0 else None


def versions() -> dict[str, str]:
    """The versions of Python and of the libraries that results depend on."""
    return {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


def installed() -> list[str]:
    """The installed libraries, by their folders' names, which give the versions."""
    return sorted({d.name for entry in sys.path for d in Path(entry).glob("*.dist-info")})


def environment(root: Path) -> str:
    """Hash all that results depend on besides the project's files."""
    mirror = os.environ.get("FIREREPORT_MIRROR")
    return digest(source_hash(), sys.version, installed(), commit(root), mirror)


def describe(files: dict[str, Path]) -> dict[str, list[int | str]]:
    """The size and hash of each file."""
    return {name: [path.stat().st_size, sha256(path)] for name, path in files.items()}


def _unchanged(files: dict[str, Path], recorded: dict[str, list[int | str]]) -> bool:
    # Sizes first, so that a huge new file is refused by the reader without being hashed.
    sizes = {name: path.stat().st_size for name, path in files.items()}
    return sizes == {name: size for name, (size, _) in recorded.items()} and (
        describe(files) == recorded
    )


def write_stamp(
    edition: Edition, *, context: str, patterns: list[str], inputs: dict[str, list[int | str]]
) -> None:
    """Record what the latest results were built from, and what they are."""
    outputs = describe(matching(edition.latest, ["**/*"]))
    stamp = {"context": context, "patterns": patterns, "inputs": inputs, "outputs": outputs}
    (edition.work / "stamp.json").write_text(json.dumps(stamp), encoding="utf-8")


def is_fresh(edition: Edition, context: str) -> bool:
    """Whether the latest results are intact and were built from today's inputs."""
    try:
        stamp = json.loads((edition.work / "stamp.json").read_bytes())
        return (
            stamp["context"] == context
            and _unchanged(matching(edition.root, stamp["patterns"]), stamp["inputs"])
            and _unchanged(matching(edition.latest, ["**/*"]), stamp["outputs"])
        )
    except OSError, ValueError, LookupError, TypeError:
        return False
