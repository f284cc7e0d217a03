"""Worker processes, under both ways of starting them."""

import signal
import subprocess
import sys
import time

import pytest
from projects import Project

TOPIC = """
import os, time
from pathlib import Path
from firereport.exhibits import analysis, count, use, values
from .helper import square

@analysis(each=("2", "3"), seconds=9)
def squares(part):
    Path(f"{os.getpid()} {os.getppid()}.pids").touch()
    time.sleep(float(os.environ.get("SLEEP", 0)))
    if os.environ.get("DIE"):
        os._exit(9)
    return square(int(part))

@values()
def total(found=use(squares)):
    return count(sum(found.values()))
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "topics").mkdir()
    (tmp_path / "topics/sums.py").write_text(TOPIC)
    (tmp_path / "topics/helper.py").write_text("def square(x):\n    return x * x\n")
    return Project(tmp_path)


def build(method):
    code = "from firereport.__main__ import main; from firereport.build import pool; "
    # A shell starts its background jobs, and so perhaps these tests, with Ctrl-C ignored.
    code += "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    code += f"pool.START_METHOD = {method!r}; main()"
    return sys.executable, "-c", code, "build", "--workers", 2


def is_running(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip() not in ("", "Z")


@pytest.mark.parametrize("method", ["forkserver", "spawn"])
def test_workers_run_a_projects_topics_and_report_its_mistakes(project, method):
    project.run(*build(method))
    assert project.results()["values"]["sums.total"]["value"] == 13
    project.edit("topics/helper.py", "x * x", "x / 0")
    output = project.run(*build(method), fails=True)
    assert "topics/helper.py, line 2: ZeroDivisionError" in output
    assert "from topics/sums.py, line 13" in output
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("method", "stop"), [("forkserver", signal.SIGKILL), ("spawn", signal.SIGINT)]
)
def test_a_slow_build_says_what_runs_and_once_stopped_leaves_no_process(project, method, stop):
    project.env["SLEEP"] = "600"
    with project.start(*build(method)) as slow:
        for line in slow.stdout:
            if "[0/3] squares" in line and len(list(project.folder.glob("*.pids"))) == 2:
                break
        slow.send_signal(stop)
    # The workers, and the process that they were forked from.
    pids = {int(pid) for path in project.folder.glob("*.pids") for pid in path.stem.split()}
    assert len(pids) == 3
    deadline = time.monotonic() + 60
    while (left := list(filter(is_running, pids))) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert left == []


def test_a_worker_that_dies_is_reported(project):
    project.env["DIE"] = "1"
    output = project.run(*build("forkserver"), fails=True)
    assert "A worker was killed" in output
    assert "Traceback" not in output
