import pytest

from firereport.data.schema import COLUMNS, INDICES
from firereport.data.simulation import simulate
from firereport.errors import FireReportError


def test_seed_decides_everything():
    assert simulate(seed=3).table.equals(simulate(seed=3).table)
    assert not simulate(seed=3).table.equals(simulate(seed=4).table)


def test_many_regions_have_distinct_names_and_places():
    study = simulate(regions=130, seasons=2)
    assert len(study.regions) == len(study.latitudes) == 130
    assert study.table.shape == (130 * 2 * 122, len(COLUMNS))
    assert study.table[list(INDICES)].isna().all().all()
    assert study.settings.simulated
    assert study.settings.title.startswith("Simulated data")


def test_weather_persists_and_is_partly_shared():
    table = simulate(seasons=20).table
    wind = table.pivot(index="date", columns="region", values="wind")
    # Gusts keep 0.4 of yesterday's anomaly, and regions share 0.55 of its variance.
    assert 0.25 < wind.iloc[:, 0].autocorr() < 0.55
    assert 0.3 < wind.corr().iloc[0, 1] < 0.8


def test_fires_follow_dryness_but_no_single_threshold():
    table = simulate(seasons=10).table
    assert table["fire"][table["rain"] > 1].mean() < table["fire"].mean() / 2
    for name in ("temperature", "humidity", "wind", "rain"):
        accuracies = [((table[name] > cut) == table["fire"]).mean() for cut in table[name].unique()]
        assert 0.2 < min(accuracies) < max(accuracies) < 0.8


@pytest.mark.parametrize("rate", [0, 0.02, 1])
def test_fire_rate(rate):
    assert simulate(fire_rate=rate).table["fire"].mean() == pytest.approx(rate, abs=0.003)


@pytest.mark.parametrize(
    "options", [{"regions": 0}, {"seasons": 0}, {"regions": 10**6}, {"seed": -1}, {"fire_rate": 2}]
)
def test_impossible_request_is_refused(options):
    with pytest.raises(FireReportError):
        simulate(**options)
