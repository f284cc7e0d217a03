"""Downloads, from a server on the loopback interface."""

import gzip
import hashlib
import socket
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from firereport.data.download import DataUnavailable
from firereport.data.loading import load_study

CONTENT = b"date,rain\n2012-06-01,4\n"


@pytest.fixture(autouse=True)
def no_mirror(monkeypatch):
    monkeypatch.delenv("FIREREPORT_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def publisher(write, tmp_path):
    write("site/my hill.csv", CONTENT)
    write("site/error.html", "<html>")
    with zipfile.ZipFile(tmp_path / "site/all.zip", "w") as archive:
        archive.writestr("folder/my hill.csv", CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def closed():
    """An address of our own at which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/all.zip"


@pytest.fixture
def study(write):
    def study(url, top=""):
        checksum = hashlib.sha256(CONTENT).hexdigest()
        table = f'[download]\nurl = "{url}"\nfile = "raw/my hill.csv"\nsha256 = "{checksum}"'
        return load_study(write("study.toml", f"{top}\n{table}"))

    return study


@pytest.mark.parametrize("name", ["all.zip", "my%20hill.csv"])
def test_file_is_fetched_once_and_nothing_else_is_left(study, publisher, closed, tmp_path, name):
    first = study(f"{publisher}/{name}")
    assert [path.read_bytes() for path in (tmp_path / "raw").iterdir()] == [CONTENT]
    assert study(closed).notes == first.notes


@pytest.mark.parametrize("kind", ["folder", "url"])
def test_mirror_replaces_the_publisher(study, publisher, closed, tmp_path, monkeypatch, kind):
    mirror = {"folder": str(tmp_path / "site"), "url": f"{publisher}/"}[kind]
    monkeypatch.setenv("FIREREPORT_MIRROR", mirror)
    assert study(closed).table["rain"].tolist() == [4]


@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "404"), ("error.html", "SHA-256"), ("", "does not answer")]
)
def test_failure_says_how_to_supply_the_file(study, publisher, closed, tmp_path, name, cause):
    with pytest.raises(DataUnavailable, match=f"(?s){cause}.*save the file as .*my hill.csv"):
        study(f"{publisher}/{name}" if name else closed)
    assert not list(tmp_path.glob("raw/*"))


def test_users_corrected_file_is_kept_and_noted(study, publisher, write, said):
    write("raw/my hill.csv", CONTENT.replace(b",4", b",5"))
    read = study(f"{publisher}/all.zip")
    assert read.table["rain"].tolist() == [5]
    assert said(read, "file-differs")


def test_nothing_is_fetched_for_a_renamed_copy_or_a_study_of_other_files(study, closed, write):
    write("raw/copy.csv", CONTENT)
    assert study(closed).regions == ["copy"]
    write("raw/mine.tsv", "date\train\n2012-06-01\t1\n")
    assert study(closed, 'files = ["raw/*.tsv"]').regions == ["mine"]


def test_series_resumes_after_a_failure_and_keeps_only_whole_files(
    publisher, write, tmp_path, capsys
):
    def month(number):
        return gzip.compress(f"region,date,rain\nA,2012-{number:02}-01,{number}\n".encode())

    study = write(
        "study.toml",
        "start_date = 2012-06-01\nend_date = 2012-08-31\n[[download]]\n"
        f'url = "{publisher}/{{year}}{{month}}.gz"\nfile = "raw/{{year}}-{{month}}.csv.gz"',
    )
    write("site/201206.gz", month(6))
    write("site/201207.gz", month(7)[:-6])
    with pytest.raises(DataUnavailable, match="2012-07"):
        load_study(study)
    assert [path.name for path in (tmp_path / "raw").iterdir()] == ["2012-06.csv.gz"]
    (tmp_path / "site/201206.gz").unlink()
    write("site/201207.gz", month(7))
    write("site/201208.gz", month(8))
    assert load_study(study).table["rain"].tolist() == [6, 7, 8]
    assert "2 of 2" in capsys.readouterr().err
