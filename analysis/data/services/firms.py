"""NASA FIRMS's files of detections, one for each instrument, year and country."""

from pathlib import Path

from ..download import DataUnavailable, say, with_progress
from ..log import listed, quoted
from .client import ask, save, today

ADDRESS = "https://firms.modaps.eosdis.nasa.gov/data/country"
COUNTRY_LIST = "https://firms.modaps.eosdis.nasa.gov/country/"


def _detections(content: bytes) -> bytes:
    header, _, rows = content.strip().partition(b"\n")
    if b"acq_date" not in header:
        raise ValueError(f"the reply is not a list of detections, and starts {header[:100]!r}")
    if rows and rows.rpartition(b"\n")[2].count(b",") != header.count(b","):
        raise ValueError("the reply broke off")
    return rows and content


def fetch_years(names: list[str], folder: Path, known_countries: set[str]) -> None:
    """Save the files of these names, and say which of them FIRMS lacks or has no row in."""
    absent: dict[str, list[int]] = {}
    known = set(known_countries)
    for name in with_progress(names):
        instrument, year, country = name.removesuffix(".csv").split("_", 2)
        url = f"{ADDRESS}/{instrument}/{year}/{name}"
        if content := ask(url, name, _detections, absent=b""):
            save(content, url, folder / name)
            known.add(country)
        else:
            absent.setdefault(country, []).append(int(year))
    for country, years in absent.items():
        lack = f"FIRMS has no file for {quoted(country)} in {listed(years)}"
        doubt = f'Is that its name for the country, such as "United States"? See {COUNTRY_LIST}'
        # Last year's file may simply not be out.
        if country not in known and years[0] < today().year - 1:
            raise DataUnavailable(f"{lack}. {doubt}")
        say(f"{lack}: fires then are unknown, and it will be asked again.")
        if country not in known:
            say(doubt)
