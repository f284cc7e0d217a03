"""A disk that refuses a write gets a message, and nothing is lost."""

import errno
import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest
from projects import ROOT, Project

from firereport.folders import files_in, synchronise


def without_room(project, *arguments, kilobytes=4):
    """Run a command that may write no larger file. Unlike permissions, this binds root too."""
    script = f'ulimit -f {kilobytes}; exec firereport "$@"'
    output = project.run("bash", "-c", script, "-", *arguments, fails=True)
    assert "Traceback" not in output and "File too large" in output, output


def test_build_keeps_the_last_results_and_resumes(toy):
    before = toy.snapshot("_results/report/latest")
    toy.edit("data/raw/days.csv", ",32,", ",35,")
    without_room(toy, "build", "--workers", 2, kilobytes=10)  # the study fits, a figure not
    assert toy.snapshot("_results/report/latest") == before
    toy.run("firereport", "build", "--workers", 1)
    assert toy.results()["values"]["toy.facts.heat"]["value"] == 32


def test_init_leaves_no_part_of_a_file_for_a_second_run_to_keep(tmp_path):
    project = Project(tmp_path)
    without_room(project, "init", "mine")
    project.run("firereport", "init", "mine")
    for name, path in files_in(tmp_path / "mine/report").items():
        assert path.read_bytes() == (ROOT / "report" / name).read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("command", ["simulate", "check days.csv"])
def test_standard_output_on_a_full_disk(tmp_path, command):
    (tmp_path / "days.csv").write_text("date,temperature\n2020-07-01,30\n")
    output = Project(tmp_path).run("bash", "-c", f"firereport {command} >/dev/full", fails=True)
    assert output.splitlines()[-1].startswith("firereport: No space left on device. Make room")
    assert "Traceback" not in output


def test_site_is_as_it_was_if_the_disk_fills_while_it_is_updated(tmp_path):
    for name in ("new/a", "new/b", "site/a", "site/c"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    before = Project(tmp_path).snapshot("site")

    def copy_one(source, target, copy=shutil.copy2):
        if any(Path(target).parent.iterdir()):
            raise OSError(errno.ENOSPC, "No space left on device")
        copy(source, target)

    with mock.patch("shutil.copy2", copy_one), pytest.raises(OSError, match="No space"):
        synchronise(files_in(tmp_path / "new"), tmp_path / "site")
    assert Project(tmp_path).snapshot("site") == before
