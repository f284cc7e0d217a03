import io
import subprocess
import sys

import pandas as pd
import pytest
from typer.testing import CliRunner

from firereport.analyses.fitted import FittedModel
from firereport.build.editions import Edition
from firereport.build.run import compute
from firereport.cli import app
from firereport.data.simulation import simulate
from firereport.errors import FireReportError

TABLE = simulate(regions=1).table.dropna(axis=1)
LATE = TABLE["date"] >= "2001-09-01"


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "study.toml").write_text('files = ["old.csv"]\nend_date = 2001-08-31\n')
    TABLE[~LATE].to_csv("old.csv", index=False)
    TABLE.to_csv("whole.csv", index=False)
    TABLE[LATE].drop(columns=["region", "fire"]).to_csv("new.csv", index=False)


def run(*arguments):
    return CliRunner().invoke(app, ["predict", *arguments], catch_exceptions=False)


def test_a_file_without_region_or_label_continues_the_study():
    new, whole = (run(name, "--latitude", "40") for name in ("new.csv", "whole.csv"))
    lines = new.stdout.splitlines()
    assert lines[0] == "region,date,probability,fwi,danger,flags,outside,normal"
    assert lines[1:] == whole.stdout.splitlines()[-30:]
    assert "[model-fitted]" in new.stderr


def test_without_a_latitude_the_class_is_empty_and_the_cure_is_named():
    result = run("new.csv")
    table = pd.read_csv(io.StringIO(result.stdout))
    assert table["probability"].between(0, 1).all()
    assert table["danger"].isna().all()
    assert "--latitude" in result.stderr


def test_no_file_is_refused():
    with pytest.raises(FireReportError, match="file of new days"):
        run()


def test_a_project_fits_its_model_once_until_its_data_change(tmp_path, monkeypatch):
    (tmp_path / "_quarto.yml").touch()
    fits, fit = [], FittedModel.of
    monkeypatch.setattr(FittedModel, "of", lambda protocol: fits.append(1) or fit(protocol))
    first = run("new.csv").stdout
    assert (run("new.csv").stdout, len(fits)) == (first, 1)
    TABLE[~LATE][10:].to_csv("old.csv", index=False)
    assert run("new.csv").stdout != first
    assert len(fits) == 2


def test_the_model_is_the_reports_and_needs_no_topic_or_drawing_library(tmp_path):
    (tmp_path / "_quarto.yml").touch()
    compute(Edition(tmp_path), ["fitted_models"])
    stored = {*(tmp_path / "_results/report/cache").iterdir()}
    (tmp_path / "topics").mkdir()
    (tmp_path / "topics/draft.py").write_text("def unfinished(")
    command = [sys.executable, "-X", "importtime", "-m", "firereport", "predict", "new.csv"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert {*(tmp_path / "_results/report/cache").iterdir()} == stored
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert loaded & {"sklearn", "matplotlib", "great_tables"} == {"sklearn"}


def test_local_limits_set_the_classes(tmp_path):
    header = "region,moderate,high,very high,extreme,very extreme"
    (tmp_path / "limits.csv").write_text(f"{header}\n{TABLE['region'][0]},0,0,0,0,900\n")
    result = run("new.csv", "--latitude", "40", "--class-limits", "limits.csv")
    assert set(pd.read_csv(io.StringIO(result.stdout))["danger"]) == {"extreme"}
    assert "limits in limits.csv" in result.stderr
