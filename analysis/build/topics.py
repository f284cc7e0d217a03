"""Finding and importing topics: those that are shipped, and those in a project's ``topics/``."""

import importlib
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import FireReportError
from .blame import blaming_project
from .freshness import PACKAGE, matching
from .sources import in_project


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def modules_of(packages: Iterable[str]) -> list[str]:
    """The full names of the modules in some subpackages, without importing them."""
    paths = matching(PACKAGE, [f"{package}/**/*.py" for package in packages])
    return [f"firereport.{_module_name(path)}" for path in paths]


def import_project(root: Path) -> list[ModuleType]:
    """Import a project's topics afresh, as the package ``topics``."""
    paths = list(matching(root, ["topics/**/*.py"]))
    if not paths:
        return []
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "topics" or _is_helper(name, module, root):
            del sys.modules[name]
    for path in paths:
        if not all(part.isidentifier() for part in path.removesuffix(".py").split("/")):
            raise FireReportError(f"{path}: name a topic with letters, digits and underscores.")
    # Last, so that a script beside the report never hides a library.
    if str(root) not in sys.path:
        sys.path.append(str(root))
    importlib.invalidate_caches()
    spec = PathFinder.find_spec("topics", [str(root)])
    assert spec
    sys.modules["topics"] = package = module_from_spec(spec)
    package.__path__ = [str(root / "topics")]
    # Python trusts bytecode by size and second, so a quick edit could run the old code.
    was_writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with blaming_project(root):
            if spec.origin and spec.loader:
                spec.loader.exec_module(package)
            return [importlib.import_module(_module_name(path)) for path in paths]
    finally:
        sys.dont_write_bytecode = was_writing


def _is_helper(name: str, module: ModuleType, root: Path) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__") or ""
    beside = file.startswith(str(root / name.partition(".")[0]))
    return beside and not name.startswith("__") and in_project(Path(file), root)


def import_topics(packages: Iterable[str], root: Path | None = None) -> list[ModuleType]:
    """The modules of the package's own `packages`, then those of the project in `root`."""
    shipped = [importlib.import_module(name) for name in modules_of(packages)]
    return shipped + (import_project(root) if root else [])


def marked(modules: Iterable[ModuleType], mark: str) -> Iterator[Callable[..., Any]]:
    """The functions that `modules` define, and to which a decorator attached `mark`."""
    for module in modules:
        for function in vars(module).values():
            own = inspect.isfunction(function) and function.__module__ == module.__name__
            if own and mark in vars(function):
                yield function
