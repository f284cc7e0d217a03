"""Asking a service for a file, and saving it with the date."""

import json
import os
from collections.abc import Callable
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from ...errors import FireReportError
from ...folders import write_whole
from ..download import MIRROR, DataUnavailable, NotFound, refuse_pages, retrieve
from ..fetched import MANIFEST, read_manifest


def today() -> date:
    """The date in UTC, by which both services count."""
    return datetime.now(UTC).date()


def _mirrored(url: str) -> str:
    if not (mirror := os.environ.get(MIRROR)):
        return url
    if not mirror.startswith(("http://", "https://")):
        raise FireReportError(
            f"{MIRROR} is {mirror}, and a folder cannot answer for Open-Meteo or FIRMS. Nothing "
            "was asked of them. Unset it to use the services, or set it to a base URL."
        )
    return mirror.rstrip("/") + urlsplit(url)._replace(scheme="", netloc="").geturl()


def ask[T](url: str, what: str, read: Callable[[bytes], T], *, absent: T | None = None) -> T:
    """What `read` makes of a reply, or `absent`, if given, when the server has no such file."""
    source = _mirrored(url)
    try:
        refuse_pages(content := retrieve(source))
        return read(content)
    except ValueError as failure:
        if isinstance(failure, NotFound) and absent is not None:
            return absent
        raise DataUnavailable(
            f"{what} could not be fetched: {failure}.\nThe address was {source}\n"
            "What came before it is saved. Run `firereport fetch` again to go on from there."
        ) from failure


def save(content: bytes, url: str, target: Path) -> None:
    """Save a reply as served. Its entry goes in first, so that no file lacks its date."""
    entry = {"url": url, "downloaded": str(today()), "sha256": sha256(content).hexdigest()}
    entries = read_manifest(target.parent) | {target.name: entry}
    write_whole(target.parent / MANIFEST, json.dumps(entries, indent=1).encode())
    write_whole(target, content, replace=False)
