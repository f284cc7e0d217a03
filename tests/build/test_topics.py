"""A project's own topics: what is cached, what is noticed, and how mistakes are told."""

import json
import sys
from textwrap import dedent

import pytest

import firereport
from firereport.build.editions import Edition
from firereport.build.run import compute
from firereport.build.update import update
from firereport.errors import FireReportError, NotComputable

HEADER = "import pandas as pd, plotnine as p9\nfrom firereport.exhibits import *\n"
TOTAL = """
from helpers import FACTOR

@source()
def lists(find):
    if not (found := find("data/*.txt")):
        raise NotComputable("There are no lists.")
    return found

@analysis()
def total(paths=use(lists), offset=0):
    return offset + FACTOR * sum(int(n) for path in paths for n in path.read_text().split())
"""
SHOWN = """
from .compute import total

@values()
def facts(found=use(total)):
    return {"total": number(found, 0)}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write_file(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        header = HEADER if name.startswith("topics/") else ""
        (tmp_path / name).write_text(header + dedent(text).lstrip("\n"))

    yield write_file
    sys.modules.pop("helpers", None)


@pytest.fixture
def build(tmp_path, capsys):
    """Build a project that has no study, and return what was said and the values."""

    def run():
        update(Edition(tmp_path), workers=1)
        record = json.loads((tmp_path / "_results/report/latest/public/results.json").read_text())
        return capsys.readouterr().err, {name: v["value"] for name, v in record["values"].items()}

    return run


@pytest.fixture
def sums(write):
    write("helpers.py", "FACTOR = 1\n")
    write("topics/sums/compute.py", TOTAL)
    write("topics/sums/findings.py", SHOWN)
    write("data/a.txt", "1 2 3")


def test_a_topic_may_import_lazily_and_leave_annotations_unresolved(write, build):
    write("helpers.py", "FACTOR = 1\n")
    write(
        "topics/late.py",
        """
        lazy from helpers import FACTOR

        @values()
        def factor() -> KnownToTheTypeChecker:
            return count(FACTOR)
        """,
    )
    assert build()[1] == {"late.factor": 1}
    write("helpers.py", "FACTOR = 2\n")
    assert build()[1] == {"late.factor": 2}


def test_every_change_is_noticed_and_recomputes_only_what_it_touches(sums, write, build, tmp_path):
    assert build()[1] == {"sums.facts.total": 6}
    assert "up to date" in build()[0]

    write("helpers.py", "FACTOR = 2\n")  # the same size, and perhaps the same second
    assert build()[1] == {"sums.facts.total": 12}
    write("data/a.txt", "1 2 4")
    assert build()[1] == {"sums.facts.total": 14}
    write("data/b.txt", "3")
    assert build()[1] == {"sums.facts.total": 20}

    write("topics/sums/findings.py", SHOWN.replace('"total"', '"sum"'))
    write("topics/more.py", "@values()\ndef one():\n    return count(1)\n")
    said, values = build()
    assert "Computed 0 analyses" in said
    assert values == {"sums.facts.sum": 20, "more.one": 1}

    for name in ("topics/more.py", "data/a.txt", "data/b.txt"):
        (tmp_path / name).unlink()
    assert build()[1] == {}


def test_stored_results_are_current_or_refused(sums, write, build, tmp_path):
    write("topics/rare.py", "@analysis()\ndef never():\n    raise NotComputable('Too few.')\n")
    build()
    results = firereport.load_results(tmp_path)
    assert (results["total"], results["sums.facts"]["total"].text) == (6, "6")
    with pytest.raises(NotComputable, match="Too few"):
        results["never"]
    write("data/a.txt", "5")
    with pytest.raises(FireReportError, match="total is not built from today's"):
        firereport.load_results(tmp_path)["total"]


def test_one_analysis_is_computed_alone_and_kept_for_the_build(sums, write, build, tmp_path):
    write("topics/other.py", "@analysis()\ndef another():\n    return 0\n")
    assert compute(Edition(tmp_path), ["total"]) == [6]
    assert "Computed 1 analysis" in build()[0]


def test_declared_things_are_collected_from_every_topic_and_keyed_on_their_code(write, build):
    register = """
        class Weight(float): ...

        def weight(function):
            return declare(function, Weight(function()))

        @values()
        def each(weights=declared(Weight)):
            return {name: number(value) for name, value in weights.items()}
    """
    added = "from topics.weights import weight\n@weight\ndef heavy():\n    return {}\n"
    write("topics/weights.py", register)
    assert build()[1] == {}
    for value in (3, 4):
        write("topics/added.py", added.format(value))
        assert build()[1] == {"weights.each.heavy": value}


# The header takes two lines, so each of these starts on line 3.
@pytest.mark.parametrize(
    ("code", "line", "told"),
    [
        ("def broken(:\n    pass", 3, "SyntaxError"),
        ("import no_such_library", 3, "No module named 'no_such_library'"),
        ("import sys; sys.exit(3)", 3, "SystemExit"),
        ("@figure\ndef f(): ...", 3, "TypeError"),
        ("@claim\ndef f(): ...", 3, "needs its statement"),
        ("@analysis()\ndef f():\n    return pd.DataFrame()['wnid']", 5, "KeyError: 'wnid'"),
        ("from firereport import read_files as r\n@analysis()\ndef f(): r(['x'])", 5, "x"),
        ("@analysis()\ndef f():\n    return lambda: 1", 3, "what f returned cannot be used"),
        ("@figure()\ndef f():\n    return p9.ggplot()", 3, "Figure(plot, data, alt), found ggplot"),
        ("@values()\ndef f():\n    return {'a': 1.5}", 3, "such as number(x)"),
        (
            "@figure()\ndef f():\n    d = pd.DataFrame({'a': [1]})\n"
            "    return Figure(p9.ggplot(d, p9.aes('a', 'wnid')) + p9.geom_point(), d, 'Alt.')",
            3,
            "wnid",
        ),
        ("@analysis()\ndef heat(): ...\n@table()\ndef f(haet): ...", 5, "Did you mean heat?"),
        ("@table()\ndef f(days): ...", 3, "there is no data/study.toml"),
        ("def g(): ...\n@table()\ndef f(x=use(g)): ...", 4, "g is not declared with @analysis()"),
        ("@table()\ndef g(): ...\n@table()\ndef f(x=use(g)): ...", 5, "not declared with @anal"),
        ("@analysis()\ndef f(g): ...\n@analysis()\ndef g(f): ...", 3, "depends on its own result"),
        ("@analysis()\ndef taken(): ...", 3, "taken is taken (topics/first.py, line 3)"),
        ("@download()\ndef rows(): ...", 3, "rows is taken (topics/first.py, line 5)"),
    ],
)
def test_mistakes_name_their_file_and_line(write, build, code, line, told):
    write("topics/first.py", "@analysis()\ndef taken(): ...\n@download()\ndef rows(taken):\n"
          "    return pd.DataFrame()")  # fmt: skip
    write("topics/wind.py", code)
    with pytest.raises(FireReportError) as refusal:
        build()
    assert str(refusal.value).startswith(f"topics/wind.py, line {line}: ")
    assert told in str(refusal.value)
