import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from planted import calculate, planted, weather
from typer.testing import CliRunner

from firereport.cli import app
from firereport.data.schema import COLUMNS, INDICES
from firereport.errors import FireReportError
from firereport.topics.audit.wording import ADVICE

INPUTS = Path(__file__).parents[1] / "inputs"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(command, table, *options):
        table.to_csv("days.csv", index=False)
        return CliRunner().invoke(app, [command, "days.csv", *options], catch_exceptions=False)

    return invoke


def codes(result):
    assert result.exit_code == 0
    return [code for code in ADVICE if code in result.output]


def test_fwi_prints_unrounded_indices_for_each_regions_latitude(run):
    table = weather(days=20).round(dict.fromkeys(COLUMNS[2:], 1))
    result = run("fwi", table, "--latitude", "R1=-33.5", "--latitude", "50", "--start-dc", "200")
    printed = pd.read_csv(io.StringIO(result.stdout))
    assert list(printed) == [*COLUMNS, "dsr", "danger"]
    parts = zip((table[:20], table[20:]), (50, -33.5), strict=True)
    expected = pd.concat(calculate(rows, at, start=(85, 6, 200)) for rows, at in parts)
    np.testing.assert_allclose(printed[list(INDICES)], expected, rtol=1e-10)


def test_fwi_reports_a_gap_and_its_rule(run):
    result = run(
        "fwi", weather(regions=1, days=3).assign(humidity=[40, None, 35]), "--latitude", "-40"
    )
    assert pd.read_csv(io.StringIO(result.stdout))["fwi"].notna().tolist() == [True, False, True]
    assert "on interpolated readings and no rain: 2001-06-02." in result.stderr
    assert "since June 2021" in result.stderr


def test_weekly_readings_get_no_indices_and_a_reason(run):
    table = pd.read_csv(INPUTS / "weekly.csv")
    with pytest.raises(FireReportError, match="more than a day apart"):
        run("fwi", table)
    assert "more than a day apart" in run("check", table).stdout


def test_fwi_takes_a_season_and_overwinters(run):
    table = weather(regions=1, days=500, wet=0.02)
    options = ("--season-start", "05-01", "--season-end", "09-30", "--overwinter")
    result = run("fwi", table, "--latitude", "50", *options)
    dc = pd.read_csv(io.StringIO(result.stdout), index_col="date")["dc"]
    assert dc["2001-10-01":"2002-04-30"].isna().all()
    assert dc["2002-05-01"] > 100  # a fresh start is from 15, and a day adds under 10
    assert "overwintered, on 2002-05-01" in result.stderr


def test_all_lists_every_short_gap(run):
    table = weather(regions=1, days=365).loc[lambda t: t.index % 7 != 3]
    short, full = (run("check", table, "--latitude", "9", *o).stdout for o in ((), ("--all",)))
    # Of 52 gaps, one a week, 30 are listed.
    assert "and 22 more. --all" in short
    assert "and 2002-05-27.\n" in full


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "Give --latitude"),
        (("--latitude", "R0=40"), "none is known for R1"),
        (("--latitude", "north"), "from -90"),
        (("--latitude", "nan"), "from -90"),
        (("--latitude", "R9=40"), "regions are R0, R1"),
        (("--latitude", "40", "--start-ffmc", "150"), "ffmc"),
    ],
)
def test_fwi_refuses_to_guess(run, options, message):
    with pytest.raises(FireReportError, match=message):
        run("fwi", weather(days=5), *options)


def test_check_prints_no_code_for_sound_data(run):
    result = run("check", planted().table)
    assert codes(result) == []
    assert "The indices passed" in result.stdout
    assert "The label passed" in result.stdout


def test_check_passes_what_fwi_printed(run):
    table = weather().assign(rain=lambda t: t["rain"].mask(t.index % 17 == 0))
    printed = pd.read_csv(io.StringIO(run("fwi", table, "--latitude", "-20").stdout))
    assert codes(run("check", printed)) == []


def test_check_uses_a_given_latitude(run):
    table = planted(latitude=46).table
    assert codes(run("check", table, "--latitude", "-35")) == ["latitude-band"]


def test_check_says_what_it_could_not_audit(run):
    result = run("check", weather().assign(fire=np.nan))
    assert codes(result) == []
    assert result.stdout.count("not audited") == 2


def test_check_shortens_a_long_list_unless_asked(run):
    table = planted().table.assign(bui=999.0)
    short, full = (run("check", table, *options).stdout for options in ((), ("--all",)))
    assert (short.count("BUI is 999"), full.count("BUI is 999")) == (100, 244)
    assert "and 144 more" in short


def test_check_on_the_published_file(uci_file):
    result = CliRunner().invoke(app, ["check", str(uci_file)])
    assert codes(result) == [
        "rain-unit",
        "month-shift",
        "code-restart",
        "index-mismatch",
        "label-threshold",
    ]
    assert re.search(r"2012-08-05: ISI is 19, its inputs give 7\.9", result.stdout)
    assert re.search(r"2012-08-28: BUI is 30\.6, its inputs give 47\.5", result.stdout)
    assert "line 171" in result.stdout
