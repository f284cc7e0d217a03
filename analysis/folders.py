"""Replacing or updating a file or a folder without ever holding half of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

INCOMING = ".incoming"


@contextmanager
def replacing(target: Path, *, scratch: Path) -> Iterator[Path]:
    """Yield a path to fill; it takes the place of `target` only if the block succeeds."""
    new, old = scratch / f"{target.name}.new", scratch / f"{target.name}.old"
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    yield new
    if target.exists():
        target.rename(old)
    new.rename(target)
    shutil.rmtree(old, ignore_errors=True)


def write_whole(path: Path, content: bytes, *, replace: bool = True) -> None:
    """Write a file and its folders, leaving no part of it. One that exists may be left alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{INCOMING}-{os.urandom(4).hex()}-{path.name}")
    try:
        partial.write_bytes(content)
        if not replace:
            with suppress(OSError):
                os.link(partial, path)
        if replace or not os.path.lexists(path):  # or a file system without hard links
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def files_in(folder: Path) -> dict[str, Path]:
    """Every file under `folder`, by its relative path."""
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    return {name: path for name, path in found.items() if not name.startswith(INCOMING)}


def _signature(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def synchronise(files: dict[str, Path], folder: Path) -> None:
    """Make `folder` hold just these files, copying those whose size or time differs.

    All are copied before any takes its place, so a full disk leaves the folder as it was.
    """
    held, incoming = files_in(folder), folder / INCOMING
    changed = [n for n in files if n not in held or _signature(held[n]) != _signature(files[n])]
    try:
        incoming.mkdir(parents=True, exist_ok=True)
        for number, name in enumerate(changed):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(files[name], incoming / str(number))
        for number, name in enumerate(changed):
            (incoming / str(number)).replace(folder / name)
    finally:
        shutil.rmtree(incoming, ignore_errors=True)
    for name in held.keys() - files.keys():
        held[name].unlink()
