"""Which files of the package and the project a module depends on, read from its imports."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..data.finding import sha256
from .closure import reachable
from .freshness import PACKAGE, digest, installed

DATA_SUFFIXES = (".json", ".csv", ".toml")


@cache
def _exports(path: Path) -> dict[str, Path]:
    """Each name that a package's ``__init__.py`` offers, and the module that defines it."""
    nodes = (node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ImportFrom))
    return {alias.name: _relative(path, node) for node in nodes for alias in node.names}


def _relative(path: Path, node: ast.ImportFrom) -> Path:
    return path.parents[node.level - 1].joinpath(*(node.module or "").split("."))


def in_project(path: Path, root: Path) -> bool:
    """Whether a file is the project's own. Its environment, or this package, may be inside it."""
    libraries = [PACKAGE, *(p for p in [Path(sys.prefix)] if not root.is_relative_to(p))]
    return path.is_relative_to(root) and not any(map(path.is_relative_to, libraries))


class Sources:
    """Hashes of import closures, for the project in `root`. Each file is hashed once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._hash = cache(sha256)
        self._imported = cache(lambda path: list(self._dependencies(path)))
        self.closure_hash = cache(self._closure_hash)
        self._libraries = digest(installed())

    def closure(self, module: Path) -> dict[Path, str]:
        """The hashes of `module`, of all that it imports, and of the data files beside them."""
        return {path: self._hash(path) for path in reachable([module], self._imported)}

    def _closure_hash(self, module: Path) -> str:
        """One hash of the `closure`. A project's code may use any installed library."""
        named = [
            ("firereport", path.relative_to(PACKAGE).as_posix(), content)
            if path.is_relative_to(PACKAGE)
            else (self._libraries, path.relative_to(self.root).as_posix(), content)
            for path, content in self.closure(module).items()
        ]
        return digest(sorted(named))

    def _dependencies(self, path: Path) -> Iterator[Path]:
        if path.suffix != ".py":
            return
        if path.parent != self.root:
            beside = (p for p in path.parent.iterdir() if p.suffix in DATA_SUFFIXES)
            yield from (p for p in beside if p.is_file())
        for target in self._import_targets(path):
            for candidate in (target.with_suffix(".py"), target / "__init__.py"):
                if candidate.is_file():
                    yield candidate

    def _import_targets(self, path: Path) -> Iterator[Path]:
        own = not path.is_relative_to(PACKAGE)
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield from self._packages(alias.name, own)
            elif isinstance(node, ast.ImportFrom):
                absolute = self._packages(str(node.module), own)[-1:]
                for module in [_relative(path, node)] if node.level else absolute:
                    for alias in node.names:
                        yield from _origins(module, alias.name)

    def _packages(self, name: str, own: bool) -> list[Path]:
        """Where ``import a.b`` may find ``a`` and ``a.b``."""
        parts = name.split(".")
        if parts[0] == "firereport":
            return [PACKAGE.joinpath(*parts[1:end]) for end in range(1, len(parts) + 1)]
        return [self.root.joinpath(*parts[: end + 1]) for end in range(len(parts)) if own]


def _origins(module: Path, name: str) -> list[Path]:
    """Where an imported name may be defined. Importing `analysis` must not bring in the theme."""
    if module in (PACKAGE, PACKAGE / "exhibits") and name != "*":
        return [_exports(module / "__init__.py").get(name, module / name)]
    return [module, module / name]
