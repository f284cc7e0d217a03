import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from firereport.analyses.further_indices import annual_rains, further_index, further_indices
from firereport.cli import app
from firereport.data.simulation import simulate
from firereport.errors import FireReportError
from firereport.fwi import further

DRAW = np.random.RandomState(0)
T, H, W = (DRAW.uniform(low, high, 400) for low, high in [(-5, 42), (3, 100), (0, 60)])
RAIN = DRAW.exponential(6, 400) * (DRAW.rand(400) < 0.25)


# Days 19, 150 and 399 and the mean of all, from xclim 1.0.1, and Fosberg's from SHARPlib 1.4.3.
@pytest.mark.parametrize(
    ("found", "expected", "tolerance"),
    [
        (further.keetch_byram(T, RAIN, 700), [24.6958, 78.6848, 83.2581, 68.4903], 1e-5),
        (further.mcarthur(T, H, W, RAIN, 700), [4.5938, 1.0297, 3.9929, 11.1034], 1e-4),
        (further.fosberg(T, H, W), [30.107, 7.0741, 24.6223, 31.5048], 2e-4),
        # xclim's "wmo08" puts freezing at 273.16 K.
        (further.vapour_pressure_deficit(T, H), [21.8064, 1.4332, 3.9875, 13.7142], 1e-3),
    ],
)
def test_indices_agree_with_other_libraries(found, expected, tolerance):
    assert [*found[[19, 150, 399]], np.nanmean(found)] == pytest.approx(expected, rel=tolerance)


def test_dew_point_agrees_with_metpy():
    found = further.dew_point(T, H)[[19, 150, 399]]
    assert found == pytest.approx([27.68, -1.12, -5.80], abs=0.1)  # it uses another formula


def test_nesterov_adds_up_until_over_three_millimetres_fall():
    # At 20 °C and 50% the dew point is 9.26 °C, so a day adds 20 × 10.74. Frost adds nothing.
    temperature, rain = np.array([20.0, 20, -4, 20, 20]), np.array([0, 3, 0, 3.1, 0])
    found = further.nesterov(temperature, np.full(5, 50.0), rain)
    assert found == pytest.approx([214.9, 429.8, 429.8, 0, 214.9], abs=0.1)


def test_a_long_gap_empties_the_drought_index_and_a_short_one_does_not():
    study = simulate(regions=1, seasons=2)
    rain = pd.Series(0.0, study.table.index)
    rain[[10, *range(60, 80)]] = np.nan
    found = further_index(replace(study, table=study.table.assign(rain=rain)), "kbdi", 600)
    second = len(rain) // 2
    assert found[:60].isna().to_numpy().nonzero()[0].tolist() == [10]
    assert found[60:85].isna().all()
    assert found[second] < 5 < found[59]  # each season starts from wet soil


def test_the_annual_rain_that_an_index_took_is_stated():
    study, dates = simulate(), pd.date_range("2001-01-01", "2001-12-31")
    whole = pd.DataFrame({"region": "Wet", "date": dates, "temperature": 25.0, "rain": 4.0})
    table = pd.concat([whole, whole[:100].assign(region="Brief")], ignore_index=True)
    table = table.reindex(columns=study.table.columns)
    found, (note,) = further_indices(replace(study, table=table), ["kbdi"])
    assert "Wet 1,461 mm, Brief unknown" in note.message
    assert found["kbdi"].notna().tolist() == [True] * 365 + [False] * 100


def test_annual_rain_needs_every_month():
    dates = pd.date_range("2001-01-01", "2002-06-30")
    whole = pd.DataFrame({"region": "a", "date": dates, "rain": 2.0})
    found = annual_rains(pd.concat([whole, whole[:300].assign(region="b")], ignore_index=True))
    assert found.to_dict() == {"a": 730.5}


@pytest.fixture
def fwi(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, without=()):
        table = simulate().table[["region", "date", "temperature", "humidity", "wind", "rain"]]
        table = table.assign(region=np.where(table.index < len(table) / 2, "=a", "b"))
        table.drop(columns=list(without)).to_csv("days.csv", index=False)
        done = CliRunner().invoke(app, ["fwi", "days.csv", *options], catch_exceptions=False)
        return pd.read_csv(io.StringIO(done.stdout))

    return run


def test_a_record_without_humidity_gets_a_drought_index(fwi):
    with pytest.raises(FireReportError, match="--index kbdi"):
        fwi(without=["humidity"])
    with pytest.raises(FireReportError, match="--annual-rain"):
        fwi("--index", "kbdi", without=["humidity"])
    with pytest.raises(FireReportError, match="Choose from vpd"):
        fwi("--index", "haines")
    found = fwi("--index", "kbdi", "--annual-rain", "600", without=["humidity"])
    assert found["kbdi"].between(0, 203.2).all()
    assert found["fwi"].isna().all()


def test_classes_follow_each_regions_limits(fwi, tmp_path):
    header = "region,moderate,high,very high,extreme,very extreme\n'=a,0,0,0,0,0\n"
    options = ["--latitude", "36", "--index", "vpd", "--class-limits", "limits.csv"]
    for rest, refusal in [("", "no limits for b"), ("b,5,4,6,7,8", "ascending"), ("b,1", "needs")]:
        (tmp_path / "limits.csv").write_text(header + rest)
        with pytest.raises(FireReportError, match=refusal):
            fwi(*options)
    (tmp_path / "limits.csv").write_text(header + "b,10,900,901,902,903")
    found = fwi(*options)
    own = np.where(found["fwi"] < 10, "low", "moderate")
    assert list(found["danger"]) == list(np.where(found["region"] == "b", own, "very extreme"))
    assert list(found)[-3:] == ["dsr", "danger", "vpd"]
