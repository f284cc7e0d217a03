"""The sources of every profile, whichever claims hold."""

import json
import re

import harness
import pytest
from projects import ROOT

from firereport.build.graph import step_of

SOURCES = [ROOT / "index.qmd", ROOT / "data" / "about.qmd", *sorted(ROOT.glob("report/**/*.qmd"))]
SOURCES += [ROOT / "examples" / "france" / "about.qmd", ROOT / "bulletin.qmd"]
TEXT = "\n".join(path.read_text() for path in SOURCES)
VALUES = set(re.findall(r"\{\{< value ([\w.]+) >\}\}", TEXT))
CONDITIONS = {n for m in re.findall(r'(?:when|unless|requires)="([^"]*)"', TEXT) for n in m.split()}


@pytest.fixture(scope="module")
def steps():
    return harness.steps()


def named(steps, kind):
    return {name for name, function in steps.items() if step_of(function).kind == kind}


def test_every_figure_and_table_is_mentioned_and_captioned():
    blocks = re.findall(r"\{#((?:fig|tbl)-[\w-]+)[^}]*\}\n(.*)", TEXT)
    mentioned = set(re.findall(r"@((?:fig|tbl)-[\w-]*\w)", TEXT))
    assert len(blocks) > 50
    assert [label for label, _ in blocks if label not in mentioned] == []
    assert [label for label, caption in blocks if len(caption) < 10] == []
    assert mentioned <= {label for label, _ in blocks}


def test_every_result_is_used_and_every_name_is_a_result(steps):
    assert set(re.findall(r'(?:figure|picture)="([\w.]+)"', TEXT)) == named(steps, "figure")
    assert set(re.findall(r'table="([\w.]+)"', TEXT)) == named(steps, "table")
    quoted = {".".join(name.split(".")[:2]) for name in VALUES}
    assert quoted - named(steps, "claim") == named(steps, "values")
    assert named(steps, "claim") - CONDITIONS == set()
    assert CONDITIONS - steps.keys() - VALUES == set()


def test_an_author_can_edit_the_chapters_without_rendering_them(steps):
    assert 50 < len(re.findall(r'\{[^{}]*\b(?:when|unless|requires)="', TEXT)) <= 150
    assert len(named(steps, "claim")) <= 50


def test_every_finding_links_to_a_section_table_or_figure():
    findings = [p for p in ROOT.glob("report/findings/*.qmd") if "picture=" in p.read_text()]
    front, closing = ((ROOT / name).read_text() for name in ("index.qmd", "report/conclusions.qmd"))
    assert all(path.name in front and path.name in closing for path in findings)
    findings.append(ROOT / "report/findings/_rivals.qmd")
    prose = "\n".join([*(path.read_text() for path in findings), closing])
    statements = re.findall(r"\[([^]]*)\]\{\.claim", prose) + re.findall(
        r"::: \{\.claim.*\n(.*)", prose
    )
    evidence = set(re.findall(r"^(?::::+ |##+ .*)\{#([\w-]+)", TEXT, re.M))  # not a whole chapter
    assert len(statements) > 15
    assert [s for s in statements if not evidence & set(re.findall(r"@([\w-]*\w)", s))] == []


def test_every_source_is_part_of_a_book():
    listed = "".join(path.read_text() for path in ROOT.glob("_quarto*.yml"))
    included = {
        (ROOT / name[1:] if name.startswith("/") else path.parent / name).resolve()
        for path in SOURCES
        for name in re.findall(r"\{\{< include (\S+) >\}\}", path.read_text())
    }
    left_out = {
        p.name for p in SOURCES if p not in included and f"{p.relative_to(ROOT)}" not in listed
    }
    assert left_out == {"about.qmd", "changes.qmd"}  # the build brings these in


def test_every_bibliography_entry_is_cited():
    keys = set(re.findall(r"^@\w+\{([^,]+),", (ROOT / "references.bib").read_text(), re.M))
    code = [ROOT / "data" / "study.toml", *ROOT.glob("analysis/**/*.*[yvl]")]
    cited = set(re.findall(r"@(\w+)", TEXT))
    cited |= {word for path in code for word in re.findall(r'"(\w+)"', path.read_text())}
    assert keys - cited == set()


def test_no_picture_lacks_alt_text():
    assert [image for image in re.findall(r"!\[.*", TEXT) if "fig-alt=" not in image] == []


def test_chapters_do_not_speak_of_the_shipped_study():
    chapters = "\n".join(path.read_text() for path in SOURCES if path.name != "about.qmd")
    assert re.findall(r"Algeria|Bejaia|Abbes|\b2012\b", chapters) == []


@pytest.mark.xdist_group("shipped")
def test_every_computed_value_is_used_and_every_figure_has_alt_text(shipped):
    assert shipped.results()["values"].keys() - VALUES == set()
    entries = shipped.folder.glob("_results/report/latest/exhibits/*.json")
    alts = [entry["alt"] for path in entries if "alt" in (entry := json.loads(path.read_text()))]
    assert len(alts) > 30
    assert [alt for alt in alts if len(alt) < 40 or re.search(r"\bnan\b|None", alt)] == []


def test_shipped_steps_name_their_inputs_by_function(steps):
    plain = {n.source for f in steps.values() for n in step_of(f).inputs if type(n.source) is str}
    assert plain <= {"study", "days", "record", "previous", "find"}
