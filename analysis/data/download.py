"""The one way in which files are downloaded: politely, whole, and replacing nothing."""

import gzip
import io
import os
import sys
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

import pandas as pd
lazy import requests
lazy from requests.adapters import HTTPAdapter, Retry
lazy from rich.console import Console
lazy from rich.progress import track

from ..errors import FireReportError
from ..folders import write_whole
from .log import counted
from .schema import MOST_BYTES
from .settings import Download, Settings

MIRROR = "FIREREPORT_MIRROR"
# To connect, and then for each part of the reply.
TIMEOUT_SECONDS = (20, 60)
# The waits double up to 32 s and add up to 62 s, which outlasts a limit on calls a minute.
RETRIES = 6
BUSY = (429, *range(500, 600))


class DataUnavailable(FireReportError):
    """A published file is absent and could not be fetched."""

    exit_status = 69  # `make report` renders the simulated study on this status


class NotFound(ValueError):
    """The server has no such file."""


def each_download(settings: Settings) -> Iterator[Download]:
    """The study's downloads, with ``{year}`` and ``{month}`` filled in over its period."""
    for download in settings.download:
        if "{year}" not in download.file:
            yield download
            continue
        if not (settings.start_date and settings.end_date):
            raise FireReportError(f"Downloading {download.file} needs start_date and end_date.")
        every = "M" if "{month}" in download.file else "Y"
        for period in pd.period_range(settings.start_date, settings.end_date, freq=every):
            url, file = (
                text.replace("{year}", str(period.year)).replace("{month}", f"{period.month:02}")
                for text in (download.url, download.file)
            )
            yield download.model_copy(update={"url": url, "file": file})


def say(message: str) -> None:
    """Tell the user, on standard error."""
    print(message, file=sys.stderr)


def with_progress[T](items: Sequence[T], name: Callable[[T], str] = str) -> Iterator[T]:
    """Go through `items` with a bar on a terminal, and elsewhere at most a line a second."""
    if items and sys.stderr.isatty():
        title = f"Fetching {counted(len(items), 'file')}"
        yield from track(items, title, console=Console(stderr=True))
        return
    said = -float("inf")
    for number, item in enumerate(items, 1):
        if time.monotonic() - said > 1 or number == len(items):
            say(f"Fetching {number} of {len(items)}: {name(item)}")
            said = time.monotonic()
        yield item


def retrieve(url: str) -> bytes:
    """What an address serves, waiting and asking again while the server is busy.

    Raises
    ------
    ValueError
        Saying what went wrong; `NotFound` if that was a 404.
    """
    host = urlsplit(url).hostname

    class Announced(Retry):
        def sleep(self, response: Any = None) -> None:
            asked = response and self.get_retry_after(response)
            if wait := asked or self.get_backoff_time():
                say(f"{host} is busy. Asking again in {wait:.0f} s.")
            super().sleep(response)

    retry = Announced(
        RETRIES,
        status_forcelist=BUSY,
        raise_on_status=False,
        connect=0,
        read=2,
        other=0,
        backoff_factor=1,
    )
    content = bytearray()
    try:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=retry))
            with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as reply:
                if not reply.ok:
                    answer = f"the server answered {reply.status_code} {reply.reason}"
                    with suppress(ValueError, LookupError, TypeError):
                        answer += f" ({reply.json()['reason']!r:.200})"
                    raise (NotFound if reply.status_code == 404 else ValueError)(answer)
                for chunk in reply.iter_content(1 << 16):
                    content += chunk
                    if len(content) > MOST_BYTES:
                        raise ValueError(f"it is over {MOST_BYTES // 10**6} MB")
    except requests.exceptions.ChunkedEncodingError as failure:
        raise ValueError("the reply broke off") from failure
    except (requests.ConnectionError, requests.Timeout) as failure:
        cause = getattr(failure.args[0], "reason", failure)
        raise ValueError(f"{host} does not answer ({cause})") from failure
    except requests.RequestException as failure:
        raise ValueError(str(failure)) from failure
    return bytes(content)


def refuse_pages(content: bytes) -> None:
    """Raise a `ValueError` for what a server may send, as if all were well, in place of data."""
    if not (start := content[:1024].strip()):
        raise ValueError("the reply is empty")
    if start.startswith(b"<"):
        raise ValueError("the reply is a web page, not data")


def _unpacked(content: bytes, name: str) -> bytes:
    """If the file came in an archive, the member called `name`."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                if PurePosixPath(member.filename).name == name and member.file_size <= MOST_BYTES:
                    return archive.read(member)
    return content


def _verify(content: bytes, download: Download) -> None:
    if download.sha256:
        if (found := sha256(content).hexdigest()) != download.sha256:
            raise ValueError(f"its SHA-256 is {found}, not {download.sha256}")
        return
    refuse_pages(content)
    if download.file.endswith(".gz"):
        with gzip.open(io.BytesIO(content)) as file:
            refuse_pages(file.read(1024))
            file.seek(MOST_BYTES)  # reads it through, which checks that it is whole


def _source(download: Download) -> str:
    if not (mirror := os.environ.get(MIRROR)):
        return download.url
    path = str(PurePosixPath(download.mirror_folder, PurePosixPath(download.file).name))
    return f"{mirror.rstrip('/')}/{quote(path) if '://' in mirror else path}"


def fetch(downloads: Sequence[Download], folder: Path) -> None:
    """Put published files in place under `folder`. None that is there is replaced.

    ``FIREREPORT_MIRROR``, a folder or base URL that holds the unpacked files, replaces the
    publishers.

    Raises
    ------
    DataUnavailable
        If a file cannot be had, or is not whole. Those before it stay, and nothing of it does.
    """
    for download in with_progress(downloads, _source):
        source, target = _source(download), folder / download.file
        try:
            content = retrieve(source) if "://" in source else Path(source).read_bytes()
            content = _unpacked(content, target.name)
            _verify(content, download)
            write_whole(target, content, replace=False)
        except (OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile) as failure:
            raise DataUnavailable(
                f"{target.name} could not be fetched from {source}: {failure}\n"
                "Run this again to go on from there. Or download "
                f"{download.url} yourself, unpack it if it is a zip archive, and save the file "
                f"as {target}; or set {MIRROR} to a folder or base URL that holds it. "
                "If the study no longer uses this file, delete its [download] from study.toml."
            ) from failure
