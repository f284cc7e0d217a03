"""What the benchmarks share: projects, peers' environments and a stopwatch."""

import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from firereport.build.project import create_project

ROOT = Path(__file__).parents[1]
WORK = ROOT / "benchmarks" / ".work"
Command = list[str | Path]


@dataclass(frozen=True)
class Run:
    """Wall time, the peak memory of all the command's processes together, and its output."""

    seconds: float
    gigabytes: float
    output: str


def _memory(process: psutil.Process) -> int:
    try:
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0


def run(command: Command, folder: Path = WORK) -> Run:
    """Run a command once."""
    log, peak = WORK / "last.log", 0
    with log.open("w") as stream:
        started = sampled = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=stream, stderr=stream)
        while True:
            # A short command is watched closely; a long one lightly, to leave it the processor.
            young = time.perf_counter() - started < 1
            time.sleep(0.002 if young else 0.02)
            if process.poll() is not None:
                break
            if time.perf_counter() > sampled + 1:
                sampled = time.perf_counter()
                peak = max(peak, _memory(psutil.Process(process.pid)))
        seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"{command} failed:\n{log.read_text()[-3000:]}")
    return Run(seconds, peak / 1e9, log.read_text())


def median(command: Command, folder: Path, *, times: int) -> float:
    """The median wall time of several runs."""
    return statistics.median(run(command, folder).seconds for _ in range(times))


def shipped_project(name: str) -> Path:
    """A new project on the shipped study, with its file already fetched."""
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "data").mkdir(parents=True)
    for file in ("study.toml", "about.qmd"):
        shutil.copy(ROOT / "data" / file, folder / "data")
    create_project(folder)
    run(["firereport", "tidy"], folder)
    return folder


def french_project(name: str, *, table: str | None = None) -> Path:
    """A new project on the French study: from its raw files, or from this daily `table`."""
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    create_project(folder, example="france")
    if table:
        (folder / "data/raw/days.csv").write_text(table, encoding="utf-8")
        path = folder / "data/study.toml"
        tables = re.split(r"(?m)^(?=\[)", path.read_text(encoding="utf-8"))
        kept = "".join(t for t in tables if not t.startswith(("[[", "[records")))
        path.write_text(re.sub(r"(?m)^stations = .*\n", "", kept), encoding="utf-8")
    return folder


def plain_book(chapters: int) -> Path:
    """A Quarto book of as many chapters, each a few pages of plain prose, in the same formats."""
    folder = WORK / "plain"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    names = ["index.qmd", *(f"chapter{n}.qmd" for n in range(1, chapters))]
    section = (
        "\n\n## A section\n\n" + "Here is a sentence of ordinary length, with nothing in it. " * 20
    )
    for name in names:
        (folder / name).write_text(f"# A chapter{section * 4}\n")
    book = {"title": "Plain", "author": "Nobody", "chapters": names}
    config = {"project": {"type": "book"}, "book": book, "format": {"html": {}, "typst": {}}}
    (folder / "_quarto.yml").write_text(json.dumps(config))
    return folder


def save_output(command: Command, path: Path, folder: Path = WORK) -> Path:
    """Keep what a command prints."""
    path.write_bytes(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
    return path


def simulated_project(*, regions: int, seasons: int) -> Path:
    """A new project on simulated weather and fires, with indices so that the audit runs too."""
    folder = WORK / f"simulated-{regions}x{seasons}"
    shutil.rmtree(folder, ignore_errors=True)
    size: Command = ["--regions", str(regions), "--seasons", str(seasons)]
    weather = save_output(["firereport", "simulate", *size], WORK / "weather.csv")
    create_project(folder, [save_output(["firereport", "fwi", weather], WORK / "days.csv")])
    return folder


def peer_python(name: str, *requirements: str, base: str = sys.executable) -> Path:
    """The interpreter of an environment, made from the Python `base`, that holds one peer."""
    folder = WORK / "peers" / name
    python, done = folder / "bin" / "python", folder / "installed"
    if not done.exists():
        subprocess.run([base, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
        done.touch()
    return python
