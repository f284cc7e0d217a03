"""``firereport fetch``, against a loopback server that answers as the two services document."""

import json
import re
import threading
import time
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest
from projects import ROOT
from typer.testing import CliRunner

from firereport.cli import app
from firereport.data.download import DataUnavailable
from firereport.data.loading import load_study, read_forecast
from firereport.data.services import client, firms, open_meteo, plan
from firereport.errors import FireReportError
from firereport.topics.description import credits

RIF = '[regions."Rif"]\nlatitude = 35.17\nlongitude = -5.27\nradius_km = 60\n'
MOROCCO = f'{RIF}country = "Morocco"\n'
JUNE = "start_date = 2012-06-01\nend_date = 2012-06-30\n"
HEADER = (
    "time,temperature_2m (°C),relative_humidity_2m (%),wind_speed_10m (km/h),precipitation (mm)"
)
LIMITED = b'{"error":true,"reason":"Hourly API request limit exceeded."}'


class Services(BaseHTTPRequestHandler):
    """Abuja's real hours, over and over, and FIRMS's real files."""

    def log_message(self, *_):
        pass

    def weather(self, query, first, last, filled):
        server, hours = self.server, pd.date_range(first, f"{last} 23:00", freq="h")
        assert query["hourly"] == re.sub(r" \(.*?\)", "", HEADER).removeprefix("time,")
        assert (query["format"], query["timezone"]) == ("csv", "GMT")
        lines = [server.abuja[0], f"{query['latitude']},{query['longitude']},480.0,0,GMT,GMT", ""]
        lines.append(HEADER)
        for hour in hours:
            _, heat, damp, _, wind = server.abuja[4 + hour.day % 15 * 24 + hour.hour].split(",")
            heat = f"{float(heat) + server.revision:.1f}"
            cells = [heat, damp, wind, server.rain(hour)] if hour <= filled else ["NaN"] * 4
            lines.append(",".join([f"{hour:%Y-%m-%dT%H:%M}", *cells]))
        return "\n".join([*lines, ""]).encode()

    def answer(self, path, query):
        now, day = pd.Timestamp(self.server.today), pd.Timedelta(days=1)
        if path == "/v1/archive":
            assert query["models"] == "era5"
            if query["end_date"] > str(now.date()):
                return 400, b'{"error":true,"reason":"end_date is out of allowed range"}'
            return 200, self.weather(query, query["start_date"], query["end_date"], now - 5.4 * day)
        if path == "/v1/forecast":
            first = now - int(query["past_days"]) * day
            last = now + (int(query["forecast_days"]) - 1) * day
            return 200, self.weather(query, first, last.date(), last + day)
        named = re.fullmatch(r"/data/country/([\w-]+)/(\d+)/(\1_\2_[\w-]+\.csv)", path)
        if named and (self.server.exports / named[3]).exists():
            return 200, (self.server.exports / named[3]).read_bytes()
        return 404, b"<html>Not Found</html>"

    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        server.asked.append((url.path, query := dict(parse_qsl(url.query))))
        fault = server.faults.pop(0) if server.faults else None
        status, body, *headers = fault or self.answer(url.path, query)
        server.served.append(body)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(autouse=True)
def server(mirror, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Services) as server:
        server.exports, server.today, server.revision = mirror / "exports", date(2013, 1, 20), 0
        server.abuja = (server.exports / "openmeteo_hourly_abuja.csv").read_text().splitlines()
        server.asked, server.served, server.faults, server.waits = [], [], [], []
        server.rain = lambda hour: "0.50" if hour.hour in (6, 18) else "0.00"
        monkeypatch.setenv("FIREREPORT_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(time, "sleep", server.waits.append)
        for module in (client, firms, open_meteo, plan):
            monkeypatch.setattr(module, "today", lambda: server.today)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def fetch(write, tmp_path, server):
    """Write the settings if given, fetch, and return what was said."""

    def fetch(settings=None, *options):
        if settings:
            write("study.toml", settings)
        server.asked.clear()
        return run("fetch", "--study", tmp_path, *options).stderr

    return fetch


@pytest.fixture
def load(tmp_path):
    return lambda: load_study(tmp_path / "study.toml")


@pytest.fixture
def saved(tmp_path):
    return lambda: sorted(p for p in tmp_path.glob("raw/fetched/*") if p.name != ".downloads.json")


def test_a_place_becomes_a_study(server, tmp_path):
    name = '../Rif "east" *'
    place = ["--latitude", 35.17, "--longitude", -5.27, "--radius-km", 60, "--country", "morocco"]
    run("init", tmp_path, "--region", name, *place, "--start-date", "2012-01-01")
    planned = run("fetch", "--study", tmp_path, "--dry-run").stderr
    # From the eve of leap year 2012, for its first day's rain, to yesterday, 19 January 2013.
    assert ("386 days" in planned, "1 yearly file" in planned, server.asked) == (True, True, [])
    run("fetch", "--study", tmp_path)
    files = list(tmp_path.glob("data/raw/fetched/*.csv"))
    assert len(files) == 3
    assert all(file.read_bytes() in server.served for file in files)

    server.asked.clear()
    study = load_study(tmp_path / "data/study.toml")
    days = study.table.set_index("date")
    assert (study.regions, server.asked) == ([name], [])
    assert list(days.index) == list(pd.date_range("2012-01-01", "2013-01-13"))
    assert (days["rain"] == 1).all()
    assert days.loc["2012-03-15", "temperature"] == float(server.abuja[4 + 12].split(",")[1])
    # The file's first detection is on 5 January, and its last on 30 December.
    assert days.loc["2012", "fire"].notna().all()
    assert days.loc["2013", "fire"].isna().all()
    rows = pd.read_csv(server.exports / "modis_2012_Morocco.csv").query("type == 0")
    km2 = ((rows.latitude - 35.17) * 111.2) ** 2 + ((rows.longitude + 5.27) * 90.9) ** 2
    assert days["fire"].sum() == rows.acq_date[km2 < 60**2].nunique() > 5
    assert str(credits.fetched(study)["weather_on"]) == "20 January 2013"
    assert str(credits.fetched(study)["fires"]) == "MODIS"
    assert credits.source(study)["name"] is None


def test_later_runs_ask_only_for_unfilled_days(fetch, load, saved, server):
    assert "not filled 6 days" in fetch(f"start_date = 2013-01-01\n{RIF}")
    before = saved()
    fetch()
    assert [query["start_date"] for _, query in server.asked] == ["2013-01-14"]
    assert saved() == before
    # The hours that were served in part are now revised, and a day's steady rain is its own file.
    server.today, server.revision, server.rain = date(2013, 1, 21), 1, lambda hour: "2.50"
    fetch()
    last = load().table.iloc[-1]
    # Yesterday's 18:00 rain, then the 13 hours from 00:00 to noon.
    assert (last["date"], last["rain"]) == (pd.Timestamp("2013-01-14"), 0.5 + 13 * 2.5)
    fetch(f"start_date = 2012-12-20\nend_date = 2013-01-10\n{RIF}")
    assert [(q["start_date"], q["end_date"]) for _, q in server.asked] == [
        ("2012-12-19", "2012-12-30")
    ]
    assert ("nothing to fetch" in fetch(), server.asked) == (True, [])


@pytest.mark.parametrize(
    ("longitude", "zone"), [(-172, "Pacific/Apia"), (-179, "Etc/GMT+12"), (85, "Asia/Kathmandu")]
)
def test_first_and_last_days_are_whole_in_any_zone(fetch, load, longitude, zone):
    fetch(f'{JUNE}timezone = "{zone}"\n[regions.A]\nlatitude = -14\nlongitude = {longitude}')
    assert load().table["rain"].tolist() == [1] * 30


def test_weather_follows_the_position_not_the_name(fetch, load, server, write, said):
    fetch(JUNE + RIF)
    fetch(JUNE + RIF.replace("Rif", "A") + RIF.replace("Rif", "B"))
    assert (server.asked, load().regions, len(load().table)) == ([], ["A", "B"], 60)
    write("study.toml", JUNE + RIF.replace("35.17", "34"))
    with pytest.raises(FireReportError, match="firereport fetch"):
        load()
    write("study.toml", JUNE + RIF.replace("Rif", "A") + RIF.replace("35.17", "34"))
    assert "Rif" in said(load(), "unused-region")
    fetch(JUNE + RIF.replace("35.17", "34"))
    assert (load().table["latitude"] == 34).all()
    assert "35.1700N" in said(load(), "file-skipped")


def test_an_outline_gives_the_position(write, server, tmp_path):
    ring = [[-6, 34.5], [-4, 34.5], [-4, 35.5], [-6, 35.5], [-6, 34.5]]
    outline = write("rif.json", json.dumps({"type": "Polygon", "coordinates": [ring]}))
    dates = ["--start-date", "2012-08-01", "--end-date", "2012-08-31"]
    run("init", tmp_path / "p", "--outline", outline, "--country", "Morocco", *dates)
    run("fetch", "--study", tmp_path / "p")
    assert (server.asked[-1][1]["latitude"], server.asked[-1][1]["longitude"]) == (
        "35.0000",
        "-5.0000",
    )
    study = load_study(tmp_path / "p/data/study.toml")
    assert (study.latitudes, study.table["fire"].max()) == ({"Study area": 35}, 1)


def test_one_instrument_throughout(fetch, load, server):
    period = "start_date = 2012-01-15\nend_date = 2012-01-25\n"
    fetch(f'{period}{MOROCCO}[satellite]\ninstrument = "viirs-snpp"')
    assert load().table["fire"].notna().tolist() == [False] * 5 + [True] * 6
    fetch(period + MOROCCO)
    assert server.asked == []
    fetch(f'{period}{MOROCCO}[satellite]\ninstrument = "modis"')
    assert (load().fetched["fires"].product, load().table["fire"].count()) == ("MODIS", 11)
    with pytest.raises(FireReportError, match=r"satellite\.instrument"):
        fetch(period + MOROCCO)


def test_users_own_detections_are_neither_fetched_again_nor_mixed(fetch, server, write):
    content = (server.exports / "viirs-snpp_2012_Morocco.csv").read_bytes()
    own = write("raw/viirs-snpp_2012_Morocco.csv", content)
    fetch(JUNE + MOROCCO, "--only", "fires")
    assert server.asked == []
    own.rename(own.with_name("fire_archive.csv"))
    with pytest.raises(FireReportError, match="another instrument"):
        fetch()


def test_a_year_that_is_not_out_is_unknown_and_asked_for_again(fetch, load, server):
    server.today = date(2014, 1, 20)
    period = "start_date = 2012-12-25\nend_date = 2013-01-05\n"
    told = fetch(f"{period}{MOROCCO}[satellite]\nend_date = 2013-12-31")
    assert 'no file for "Morocco" in 2013' in told
    assert load().table["fire"].notna().tolist() == [True] * 7 + [False] * 5
    fetch()
    assert [path for path, _ in server.asked] == ["/data/country/modis/2013/modis_2013_Morocco.csv"]


@pytest.mark.parametrize(
    "place", [f'{RIF}country = ["Morocco", "Spain"]', f'country = ["Morocco", "Spain"]\n{RIF}']
)
def test_a_year_with_only_one_side_of_a_border_is_unknown(fetch, load, server, said, place):
    def detection(day):
        return 200, f"latitude,longitude,acq_date,acq_time,type\n35.2,-5.3,{day},1200,0\n".encode()

    absent, server.today = (404, b""), date(2015, 1, 20)
    server.faults = [detection("2013-12-30"), detection("2014-01-02"), absent, absent]
    with pytest.raises(DataUnavailable):
        fetch(f"start_date = 2013-12-30\nend_date = 2014-01-02\n{place}")
    with pytest.raises(FireReportError, match='"Spain" are missing'):
        load()
    server.faults = [detection("2013-12-31"), absent]
    fetch()
    assert load().table["fire"].fillna(-1).tolist() == [1, 1, -1, -1]
    assert '"Spain" in 2014' in said(load(), "satellite-elsewhere")
    server.faults = [detection("2014-07-01")]
    fetch()
    assert load().table["fire"].tolist() == [1, 1, 0, 1]


def test_an_unknown_country_stops_the_run(fetch, server, saved):
    server.today = date(2020, 1, 1)
    with pytest.raises(DataUnavailable, match="its name for the country"):
        fetch(JUNE + MOROCCO.replace("Morocco", "../Côte d'Ivoire"))
    assert server.asked == [("/data/country/modis/2012/modis_2012_Cote_d_Ivoire.csv", {})]
    assert saved() == []


@pytest.mark.parametrize(
    "own",
    [
        "Jour;Feu\n01/06/2012;yes\n20/06/2012;no\n",
        "Jour;temperature;rain;Feu\n01/06/2012;;;yes\n20/06/2012;;;no\n",
        "Jour;size (ha)\n01/06/2012;2,5\n20/06/2012;4\n",
    ],
)
def test_weather_for_the_users_own_fires(fetch, load, write, own):
    write("mine/list.csv", own)
    reading = 'files = ["mine/*"]\ndecimal = ","\nclock = "UTC-7"\ncolumns.date = "Jour"\n'
    fetch(JUNE + reading + 'columns.fire = "Feu"\n' * ("Feu" in own) + RIF.replace("radius", "#"))
    study = load()
    assert (study.regions, len(study.table), study.table["fire"][0]) == (["Rif"], 30, 1)
    assert study.table["temperature"].notna().all()
    assert credits.source(study)["name"].text == credits.OWN_FILES


def test_the_manuals_second_record_for_algeria(fetch, load, write, mirror, server):
    name = "Algerian_forest_fires_dataset_UPDATE.csv"
    write(f"raw/{name}", (mirror / name).read_bytes())
    # Algeria's detections of another year stand in for those of 2012.
    rows = (server.exports / "modis_2017_Algeria.csv").read_text().replace(",2017-", ",2012-")
    server.faults = [(200, rows.encode())]
    added = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/fetch.md").read_text(), re.S)[1]
    shipped = (ROOT / "data/study.toml").read_text()
    fetch(shipped.replace("timezone =", 'country = "Algeria"\ntimezone =') + added)
    assert [path.rpartition("/")[2] for path, _ in server.asked] == ["viirs-snpp_2012_Algeria.csv"]
    study = load()
    assert [record.name for record in study.records] == ["label", "FIRMS"]
    assert (len(study.table), study.table["fire (FIRMS)"].count()) == (244, 244)
    assert list(study.fetched) == ["fires"]


def test_the_forecast_continues_the_study_and_stays_out_of_it(fetch, load, server, tmp_path):
    fetch(f'start_date = 2013-01-01\nfiles = ["**/*.csv"]\n{RIF}')
    study = load()
    assert read_forecast(study, tmp_path) is None
    for server.revision in (1, 2):
        fetch(None, "--forecast")
    assert (load().table.equals(study.table), load().notes) == (True, study.notes)
    ahead = read_forecast(study, tmp_path).table
    assert list(ahead["date"]) == list(pd.date_range("2013-01-14", server.today + timedelta(7)))
    assert (set(ahead["region"]), set(ahead["rain"])) == ({"Rif"}, {1})
    assert ahead["temperature"][1] == pytest.approx(float(server.abuja[16].split(",")[1]) + 2)

    (file,) = tmp_path.glob("forecast/*.csv")
    file.write_text("mine")
    with pytest.raises(FireReportError, match="not replaced"):
        fetch(None, "--forecast")
    assert file.read_text() == "mine"


def test_predict_takes_the_forecast_when_given_no_file(fetch, tmp_path):
    fetch(f"start_date = 2012-01-01\n{MOROCCO}")
    with pytest.raises(FireReportError, match="fetch --forecast"):
        run("predict", "--study", tmp_path)
    fetch(None, "--forecast")
    rows = run("predict", "--study", tmp_path).stdout.splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == [f"2013-01-{day}" for day in range(14, 28)]


def test_a_busy_server_is_waited_for(fetch, load, server):
    server.faults = [(429, LIMITED, ("Retry-After", "7")), (503, b""), (502, b"<html>")]
    assert "again in 7 s" in fetch(JUNE + RIF)
    # After the wait that the server asks for, the n-th retry waits 2 ** (n - 1) seconds.
    assert (server.waits, len(load().table)) == ([7, 2, 4], 30)


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([(429, LIMITED)] * 7, "429.*Hourly API request limit"),
        ([(400, b'{"error":true,"reason":"Latitude must be in range"}')], "Latitude must"),
        ([(200, b"")], "empty"),
        ([(200, b"<!DOCTYPE html><p>Sign in")], "web page"),
        ([(200, b'{"hourly":{}}')], "not hourly weather"),
        ([(200, b"Unexpected error while streaming data: timeoutReached")], "timeoutReached"),
        ([(200, b"latitude,", ("Content-Length", "99"))], "broke off"),
    ],
)
def test_a_failure_is_explained_and_the_next_run_resumes(fetch, saved, server, faults, message):
    server.faults = [None, *faults]
    with pytest.raises(DataUnavailable, match=message):
        fetch(JUNE + RIF + "[regions.B]\nlatitude = 1\nlongitude = 2")
    assert [file.name for file in saved()] == ["era5_35.1700N_5.2700W_2012-05-31_2012-06-30.csv"]
    assert sum(server.waits) == (2 + 4 + 8 + 16 + 32 if len(faults) > 1 else 0)
    fetch()
    assert (len(server.asked), len(saved())) == (1, 2)


@pytest.mark.parametrize("body", [b"Invalid API call.", b"latitude,acq_date,type\n33.8,2012-0"])
def test_a_reply_that_is_no_list_of_detections_is_not_saved(fetch, saved, server, body):
    server.faults = [(200, body)]
    with pytest.raises(DataUnavailable, match=r"modis_2012_Morocco\.csv could not be fetched"):
        fetch(JUNE + MOROCCO)
    assert saved() == []


def test_requests_are_spaced_by_their_weight(fetch, server, monkeypatch):
    monkeypatch.setattr(open_meteo, "LIMITS", {60: 5})
    places = "".join(f"[regions.R{n}]\nlatitude = {n}\nlongitude = 0\n" for n in range(3))
    # 70 days of four variables count as two calls.
    assert "count as 6 of" in fetch(f"start_date = 2012-06-02\nend_date = 2012-08-09\n{places}")
    assert len(server.waits) == 1
    assert 0 < server.waits[0] <= 60


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (JUNE, "names no region"),
        (RIF, "set start_date"),
        (f"{JUNE}[regions.A]\nlatitude = 3", "latitude and longitude"),
        (JUNE + MOROCCO.replace("radius", "#"), "which fires are in"),
    ],
)
def test_what_the_settings_lack_is_named_before_any_request(fetch, server, settings, message):
    with pytest.raises(FireReportError, match=message):
        fetch(settings)
    assert server.asked == []


def test_a_mirror_folder_does_not_fall_through_to_the_services(fetch, monkeypatch, tmp_path):
    monkeypatch.setenv("FIREREPORT_MIRROR", str(tmp_path))
    monkeypatch.setattr(client, "retrieve", pytest.fail)
    with pytest.raises(FireReportError, match="a folder cannot answer"):
        fetch(JUNE + MOROCCO)
