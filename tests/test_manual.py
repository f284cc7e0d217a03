"""The manual's examples run, and its links lead somewhere."""

import doctest
import importlib
import re
import sys
from pathlib import Path

import pytest
from printed import printed_rows
from projects import ROOT

from firereport import fire_weather, load_results, simulate
from firereport.build.editions import Edition
from firereport.build.project import create_project
from firereport.build.run import compute

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [p for p in sorted(ROOT.glob("analysis/**/*.py")) if ">>>" in p.read_text()]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    study = simulate()
    days = fire_weather(study.table, latitude=study.latitudes).drop(columns=["dsr", "danger"])
    days.to_csv("days.csv", index=False, float_format="%.1f")
    create_project(tmp_path / "my-report", [tmp_path / "days.csv"])
    return Edition(tmp_path / "my-report")


def test_the_topics_in_the_manual_run_as_written(project):
    page = (ROOT / "docs/extending.md").read_text()
    for name, code in re.findall(r"```python\n# (topics/\S+)\n(.*?)```", page, re.S):
        (project.root / name).parent.mkdir(exist_ok=True)
        (project.root / name).write_text(code)
    (project.root / "data/lightning").mkdir()
    (project.root / "data/lightning/2001.csv").write_text("strikes\n7\n")
    shown = ["wind.against_heat", "gales.windiest", "spells.longest", "spells.over_a_week"]
    with_models = ["ensembles.all_scores", "ensembles.comparison", "ensembles.forecasts"]
    *_, spells, strikes = compute(project, [*shown, *with_models, "dry_spells", "strikes"])

    results = load_results(project.root)
    assert results["wind.against_heat"].alt == "Wind against temperature on 244 days."
    assert "<svg" in results["wind.against_heat"]._repr_svg_()
    assert spells.sum() == results["days"]["rain"].eq(0).sum()
    assert strikes["strikes"].tolist() == [7]
    assert "Extra trees" in str(printed_rows(results["ensembles.all_scores"]))
    assert "Extra trees" in results["ensembles.comparison"].data.to_csv()
    assert results["ensembles.forecasts"]["extra_trees"].between(0, 1).all()


def test_python_api_examples(project):
    page = str(ROOT / "docs/python.md")
    names = set(re.findall(r'results\["([\w.]+)"\]', Path(page).read_text())) - {"study"}
    compute(project, sorted(names))
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.stem)
def test_docstring_examples(path):
    name = ".".join(["firereport", *path.relative_to(ROOT / "analysis").with_suffix("").parts])
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert (failed, tried > 0) == (0, True)


def test_a_star_import_gives_the_interface_and_no_submodule():
    names = {}
    exec("from firereport import *; from firereport.exhibits import *", names)
    assert {"load_study", "figure"} <= names.keys()
    assert not names.keys() & {"data", "exhibits", "labels", "theme"}


def test_links_between_pages():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([^:)#]+)[#)]", p.read_text())]
    assert len(links) > 20
    assert [link for page, link in links if not (page.parent / link).exists()] == []
