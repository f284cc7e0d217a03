"""Whole renders of studies that are unlike the shipped one."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from projects import HOSTILE, QUICK, ROOT, Project, copy_checkout, page_text, pdf_pages

from firereport import simulate
from firereport.build.project import create_project
from firereport.data.simulation import with_coordinates

LEFTOVERS = r"Algeria|Bejaia|Abbes|\?@|\{\{< value|\bnan\b|\bNone\b\)|:::"


def render_pdf(folder, table, settings=""):
    """The PDF holds every chapter, so one quick format checks all the prose and references."""
    create_project(folder)
    table.to_csv(folder / "data/raw/days.csv", index=False)
    (folder / "data/study.toml").write_text(f"version = 1\n{settings}{QUICK}")
    Project(folder).render("--to", "typst")
    text = " ".join(pdf_pages(folder / "_book/report.pdf"))
    assert not re.search(LEFTOVERS, text)
    return text


def test_one_region_without_labels(tmp_path):
    text = render_pdf(tmp_path, with_coordinates(simulate(regions=1)).drop(columns="fire"))
    assert "No model of fire days could be fitted" in text
    assert "needs a second region" in text
    assert "Can a model learn the FWI?" in text
    main, _, left_out = text.partition("These were left out")
    for chapter in ("Ensemble perspectives", "Region transfer", "Can the indices and the label"):
        assert chapter in left_out and chapter not in main


def test_california_without_humidity(mirror, tmp_path):
    create_project(tmp_path, [mirror / "california_1984_2025.csv"])
    (tmp_path / "data/study.toml").write_text(
        'version = 1\ndate_order = "month-first"\nstart_date = 2018-01-01\nend_date = 2023-12-31\n'
        'columns = {temperature = "MAX_TEMP", wind = "AVG_WIND_SPEED", fire = "FIRE_START_DAY"}\n'
        'units = {temperature = "F", wind = "mph", rain = "in"}\n' + QUICK
    )
    Project(tmp_path).render("--to", "typst")
    text = " ".join(pdf_pages(tmp_path / "_book/report.pdf"))
    assert "2,191 days" in text
    assert "the data have no humidity" in text
    assert not re.search(LEFTOVERS, text)


def test_without_the_file_quarto_stops_and_make_renders_the_demo(tmp_path):
    project = Project(copy_checkout(tmp_path / "clone"), {"FIREREPORT_MIRROR": str(tmp_path)})
    (project.folder / "_book").mkdir()
    (project.folder / "_book/index.html").write_text("the last good report")
    assert "data/raw" in project.run("quarto", "render", fails=True)
    output = project.run("make", "--assume-old=setup", f"BIN={project.bin}", "report")
    assert "SIMULATED" in output and "warn" not in output.lower()
    assert project.snapshot("_book") == {Path("index.html"): b"the last good report"}
    pages = [page_text(path) for path in project.folder.glob("_demo/**/*.html")]
    pages += pdf_pages(project.folder / "_demo/report.pdf")
    assert len(pages) > 40
    assert all("Simulated data" in page and not re.search(LEFTOVERS, page) for page in pages)


def installed(requirement, folder):
    """A new environment with firereport in it, borrowing only the libraries from this one."""
    host = Project(folder, {"PYTHONPATH": ""})
    host.run(sys.executable, "-m", "venv", "--without-pip", "env")
    host.run(sys.executable, "-m", "pip", "--python", "env", "install", "--no-deps", requirement)
    packages = next(folder.glob("env/lib/*/site-packages"))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    quarto = Path(shutil.which("quarto", path=f"{host.bin}{os.pathsep}{os.environ['PATH']}"))
    (folder / "env/bin/quarto").write_text(f'#!/bin/sh\nexec "{quarto}" "$@"\n')
    (folder / "env/bin/quarto").chmod(0o755)
    user = Project(folder, host.env, folder / "env/bin")
    assert str(packages) in user.run(
        "python", "-c", "import firereport; print(firereport.__file__)"
    )
    return user


@pytest.fixture
def repository(tmp_path):
    source = Project(copy_checkout(tmp_path / "source"))
    source.env = {
        f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    }
    source.run("sh", "-c", "git init -q && git add -A && git commit -qm all")
    return source


def test_wheel_renders_an_awkward_study_with_a_python_cell(repository, tmp_path):
    """Five regions, two seasons, rare fires, a region without any, constant wind, hostile names."""
    repository.run(sys.executable, "-m", "build", "--wheel")
    user = installed(next(repository.folder.glob("dist/*.whl")), tmp_path)
    shutil.rmtree(repository.folder)
    table = with_coordinates(simulate(regions=5, seasons=2, fire_rate=0.06)).assign(wind=12.0)
    first, *_, last = table["region"].unique()
    table.loc[table["region"] == last, "fire"] = 0
    table.loc[::97, "temperature"] = np.nan
    table = table.replace({"region": {first: HOSTILE}}).assign(**{f"<i>{HOSTILE}": 1})
    table.to_csv(tmp_path / "my.csv", index=False)
    user.run("firereport", "init", "my-report", "--data", "my.csv")

    user.folder /= "my-report"
    cell = re.search(r"````markdown\n(.*?)````", (ROOT / "docs/extending.md").read_text(), re.S)[1]
    for name, addition in (("report/conclusions.qmd", f"\n{cell}"), ("data/study.toml", QUICK)):
        with (user.folder / name).open("a") as file:
            file.write(addition)
    user.render()
    site = " ".join(map(page_text, user.folder.glob("_book/**/*.html")))
    for text in (site, " ".join(pdf_pages(user.folder / "_book/report.pdf"))):
        assert HOSTILE in text
        assert "is judged by its Brier score" in text
        assert "The Drought Code, recomputed." in text
        assert not re.search(LEFTOVERS, text)
    for path in user.folder.glob("_book/**/*.*"):
        assert "<b>" not in path.name
        if path.suffix == ".csv":
            assert not re.search(r'(^|,)"?=1\+1', path.read_text(), re.M), path
        if path.suffix in (".html", ".json", ".svg"):
            assert f"*a* {os.environ['HOME']}" not in path.read_text(), path


def test_git_url_installs_the_chapters_and_the_documented_upgrade_keeps_edits(repository, tmp_path):
    user = installed(f"git+file://{repository.folder}", tmp_path)
    user.run("firereport", "init", "mine")
    project = Project(tmp_path / "mine", user.env | repository.env, user.bin)
    assert project.snapshot("report") == repository.snapshot("report")

    start, upgrade = re.findall(
        r"```sh\n(git .*?)```", (ROOT / "docs/projects.md").read_text(), re.S
    )
    project.run("sh", "-ec", start)
    project.edit("report/conclusions.qmd", "# Conclusions", "# What we conclude")
    project.run("git", "commit", "-am", "Retitle")
    newer = next(
        tmp_path.glob("env/lib/*/site-packages/firereport/template/report/conclusions.qmd")
    )
    newer.write_text(newer.read_text() + "\nA newer sentence.\n")
    project.run("sh", "-ec", upgrade)
    merged = (project.folder / "report/conclusions.qmd").read_text()
    assert "# What we conclude" in merged and "A newer sentence." in merged
