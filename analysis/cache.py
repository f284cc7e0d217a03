"""Results on disk, one file per key. A damaged file counts as absent."""

import pickle
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(4)


@dataclass(frozen=True)
class Cache:
    """The cache in `folder`."""

    folder: Path

    def __contains__(self, key: str) -> bool:
        try:
            stored = memoryview((self.folder / key).read_bytes())
        except OSError:
            return False
        return len(stored) > 4 and stored[:4] == _checksum(stored[4:])

    def __getitem__(self, key: str) -> Any:
        return pickle.loads(memoryview((self.folder / key).read_bytes())[4:])

    def __setitem__(self, key: str, result: object) -> None:
        payload = pickle.dumps(result, protocol=pickle.HIGHEST_PROTOCOL)
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / key).open("wb") as stream:
            stream.writelines([_checksum(payload), payload])

    def keep_only(self, keys: Collection[str]) -> None:
        """Drop results that no current step has."""
        for path in self.folder.iterdir():
            if path.name not in keys:
                path.unlink()
