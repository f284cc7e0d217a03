"""Print each comparison as a row of a Markdown table: ``python -m benchmarks [ROW ...]``."""

import io
import json
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import pandas as pd

from firereport.data.loading import read_files, read_settings
from firereport.data.schema import WEATHER
from firereport.data.settings import Fires

from .bench import (
    ROOT,
    WORK,
    Command,
    Run,
    french_project,
    median,
    peer_python,
    plain_book,
    run,
    save_output,
    shipped_project,
    simulated_project,
)
from .usual_way import add_cells

BUILD: Command = ["firereport", "build"]
RENDER: Command = ["quarto", "render"]
SCRIPTS = ROOT / "benchmarks"
OLDER = "python3.13"  # the latest on which both of the build's peers install


def show(work: str, ours: float, beside: str, theirs: float, extra: str = "") -> None:
    """Print one row."""
    ratio = f"{theirs / ours:.2f}× faster" if ours < theirs else f"{ours / theirs:.2f}× the time"
    print(f"| {work} | {ours:.2f} s | {beside} | {theirs:.2f} s | {ratio}{extra} |", flush=True)


@cache
def shipped() -> tuple[Path, Run]:
    """The shipped study, and its build from an empty cache."""
    project = shipped_project("shipped")
    return project, run(BUILD, project)


@cache
def french_table() -> str:
    """The French study's daily table."""
    project = french_project("france-raw")
    return save_output(["firereport", "tidy"], WORK / "france.csv", project).read_text("utf-8")


@cache
def french() -> tuple[Path, Run]:
    """A project on that table, and its build from an empty cache."""
    project = french_project("france", table=french_table())
    return project, run(BUILD, project)


def cold_render() -> None:
    """Both formats from an empty cache."""
    project = shipped_project("usual")
    ours = run(RENDER, project)
    add_cells(project)
    usual = run(RENDER, project)
    show("`quarto render`, empty cache", ours.seconds, "Python cells", usual.seconds)


def french_build() -> None:
    """The French results from an empty cache."""
    ours = french()[1]
    small = save_output(["firereport", "tidy"], WORK / "tidy.csv", shipped_project("small"))
    peers = {
        "profile": peer_python("ydata", "ydata-profiling==4.18.4", "setuptools<81", base=OLDER),
        "explain": peer_python("mljar", "mljar-supervised==1.3.2", "ipython", base=OLDER),
    }
    seconds = []
    for job, python in peers.items():
        command: Command = [python, SCRIPTS / "peers.py", job]
        run([*command, small])  # a first run compiles and fills caches, which we do not count
        seconds.append(run([*command, WORK / "france.csv"]).seconds)
    beside = "ydata-profiling ({:.0f} s) and mljar-supervised ({:.0f} s)".format(*seconds)
    show("`firereport build` of France, empty cache", ours.seconds, beside, sum(seconds))


def _by_turns(ours: Callable[[], Run], theirs: Callable[[], Run], times: int) -> list[float]:
    """The median time of each. They take turns, so that a slow spell of the machine hits both."""
    seconds = [(ours().seconds, theirs().seconds) for _ in range(times)]
    return [statistics.median(own) for own in zip(*seconds, strict=True)]


def smaller_build() -> None:
    """Four of those regions for ten years."""
    days = pd.read_csv(io.StringIO(french_table()), dtype=str)
    days = days[days["region"].isin(days["region"].unique()[-4:]) & (days["date"] < "2006")]
    part, whole = _by_turns(
        lambda: run(BUILD, french_project("france-part", table=days.to_csv(index=False))),
        lambda: run(BUILD, french_project("france-whole", table=french_table())),
        times=3,
    )
    show("Building 4 regions × 10 years", part, "all France", whole)


def bulletin() -> None:
    """The French report, the size of its site, and the bulletin after one more day."""
    project, build = french()
    report = build.seconds + run(RENDER, project).seconds
    megabytes = sum(path.stat().st_size for path in (project / "_book").rglob("*")) / 1e6
    print(f"| The French site | {megabytes:.0f} MB | | | |", flush=True)
    settings = project / "data/study.toml"
    settings.write_text(settings.read_text("utf-8").replace("2022-12-31", "2023-01-01"), "utf-8")
    last = [row for row in french_table().splitlines() if ",2022-12-31," in row]
    with (project / "data/raw/days.csv").open("a", encoding="utf-8") as file:
        file.writelines(row.replace("2022-12-31", "2023-01-01") + "\n" for row in last)
    ours = run([*RENDER, "--profile", "bulletin"], project)
    show("The bulletin after one more day", ours.seconds, "the French report", report)


def raw_files() -> None:
    """Reading the French archive, and the commands on it."""
    french_table()
    project = WORK / "france-raw"
    shutil.rmtree(project / "_results")
    first = run(["firereport", "tidy"], project)
    row = f"{first.seconds:.1f} s | | | {first.gigabytes:.1f} GB"
    print(f"| `firereport tidy`, raw French files, first time | {row} |", flush=True)
    _time_commands(project, "raw French files")
    # A mirror may hold only the chosen stations' rows, but its last year is whole.
    study = project / "data/study.toml"
    settings = read_settings(study).model_copy(update={"fires": Fires()})
    started = time.perf_counter()
    read_files(study.parent.glob("raw/synop/*.2022*"), settings=settings, folder=study.parent)
    seconds = time.perf_counter() - started
    print(f"| Twelve whole SYNOP files | {seconds:.2f} s | | | {27 * seconds:.0f} s for 324 |")


def start_up() -> None:
    """Commands that should not import the scientific libraries."""
    project, _ = shipped()
    imports = median([sys.executable, "-c", "import pandas, plotnine"], project, times=7)
    for work, command in (
        ("build`, nothing changed", BUILD),
        ("--help`", ["firereport", "--help"]),
    ):
        ours = median(list(command), project, times=7)
        show(f"`firereport {work}", ours, "importing pandas and plotnine", imports)


def _after_an_edit(folder: Path, chapter: str, alone: bool) -> Run:
    with (folder / chapter).open("a") as file:
        file.write("\nOne more sentence.\n")
    return run([*RENDER, chapter, "--to", "html"] if alone else RENDER, folder)


def prose_edit() -> None:
    """Rendering again after a sentence is added."""
    project, _ = shipped()
    run(RENDER, project)
    plain = plain_book(len(list((project / "_book").rglob("*.html"))))
    run(RENDER, plain)
    for work, alone in (("`quarto render`", False), ("One chapter to HTML", True)):
        ours, theirs = _by_turns(
            partial(_after_an_edit, project, "report/pca.qmd", alone),
            partial(_after_an_edit, plain, "chapter1.qmd", alone),
            times=7,
        )
        show(f"{work} after a prose edit", ours, "a plain Quarto book", theirs)


def restyle() -> None:
    """Building again after an edit to the module of a figure, in a copy of the package."""
    project, cold = shipped()
    package = WORK / "restyled" / "firereport"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "analysis", package)
    module = min(p for p in package.glob("topics/ensembles/*.py") if "@figure" in p.read_text())
    module.write_text(module.read_text() + "\n# restyled\n")
    ours = run(["env", f"PYTHONPATH={package.parent}", *BUILD], project)
    run(BUILD, project)
    show("A restyled figure", ours.seconds, "empty cache", cold.seconds, f". {ours.output.strip()}")


def _time_commands(project: Path, label: str) -> None:
    days = pd.read_csv(save_output(["firereport", "tidy"], WORK / "tidy.csv", project))
    days.dropna(subset=list(WEATHER)).tail(10).to_csv(WORK / "new.csv", index=False)
    commands: list[Command] = [["tidy"], ["check"], ["fwi"], ["predict", WORK / "new.csv"]]
    for command in commands:
        seconds = median(["firereport", *command], project, times=3)
        print(f"| `firereport {command[0]}`, {label} | {seconds:.2f} s | | | |", flush=True)


def archive() -> None:
    """A national archive, and the other commands at both sizes."""
    project = simulated_project(regions=48, seasons=20)
    ours = run(BUILD, project)
    render = run(RENDER, project)
    megabytes = (project / "_book" / "report.pdf").stat().st_size / 1e6
    extra = f"; {ours.gigabytes:.1f} GB; PDF {megabytes:.1f} MB; Quarto {render.seconds:.0f} s more"
    small, cold = shipped()
    show("Building 48 regions × 20 seasons", ours.seconds, "the shipped study", cold.seconds, extra)
    _time_commands(small, "244 rows")
    _time_commands(project, "117,120 rows")


def equations() -> None:
    """The Fire Weather Index on 1,000 stations for ten years."""
    python = peer_python("xclim", "xclim==1.0.2", "--editable", str(ROOT))
    output = run([python, SCRIPTS / "fwi_speed.py", "--repeats", "7"]).output
    result = json.loads(output[output.index("{\n") :])
    seconds, gap = result["seconds"], max(result["largest_differences"].values())
    for work, name in (("arrays", "firereport"), ("a data frame", "firereport_frame")):
        agreed = f"; agrees to {gap:.0e}"
        show(f"The FWI on {work}", seconds[name], "xclim on arrays", seconds["xclim"], agreed)


ROWS: list[Callable[[], None]] = [
    *(raw_files, french_build, smaller_build, bulletin, prose_edit, start_up),
    *(equations, restyle, archive, cold_render),
]

if __name__ == "__main__":
    by_name = {row.__name__: row for row in ROWS}
    if unknown := set(sys.argv[1:]) - by_name.keys():
        sys.exit(f"No row is named {', '.join(unknown)}. Choose from {', '.join(by_name)}.")
    WORK.mkdir(exist_ok=True)
    print("| Work | Time | Beside | Time | Result |\n|---|---|---|---|---|", flush=True)
    for name in sys.argv[1:] or by_name:
        by_name[name]()
