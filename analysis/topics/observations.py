"""The observations that an ideal ensemble would use."""

import pandas as pd

from ..exhibits import Table, gt, table
from ..exhibits.formats import cite

COLUMNS = ["Role", "Observation", "Resolution", "Delay", "Access", "Source"]
OBSERVATIONS = (
    ("Detection", "Polar-orbit hot spots (FIRMS MODIS, VIIRS)", "1 km, 375 m; each pass",
     "Within 3 h", "Open", "nasafirms"),
    ("Detection", "Geostationary hot spots (Meteosat, second generation)", "3 km or more; 15 min",
     "Near real time", "Free", "wooster2015"),
    ("Conditions", "Wind (ECMWF forecasts)", "0.25°; 3 h", "7–9 h", "Open", "ecmwfopendata"),
    ("Conditions", "Atmospheric stability (ERA5)", "0.25°; hourly",
     "5 days", "Free account", "ecmwfera5"),
    ("Conditions", "Soil moisture (SMAP Level 4)", "9 km; 3 h",
     "Within 3 days", "Free account", "reichle2017"),
    ("Conditions", "Fuel moisture (modelled)", "9 km; daily", None, None, "mcnorton2024"),
    ("Conditions", "Vegetation (MODIS indices)", "250 m; 16 days", None, "Open", "nasamod13q1"),
    ("Ignition", "Lightning (GOES, Americas)", "8 km; continuous",
     "Renewed in 20 s", "Open", "goodman2013"),
    ("Ignition", "Lightning (Meteosat, Europe and Africa)", "Under 10 km at 45°N; continuous",
     "Real time", "Open", "ceoslightning"),
    ("Ignition", "Human presence (GHS-POP)", "100 m; 5 years",
     "Projected after 2020", "Open", "schiavina2023"),
)  # fmt: skip


@table()
def sources() -> Table:
    """A product or two for each kind of data."""
    data = pd.DataFrame(OBSERVATIONS, columns=COLUMNS)
    shown = gt(data.assign(Source=data["Source"].map(cite)), grouped=True)
    note = "A dash: not established. Meteosat’s third generation images at 1–2 km every 10 minutes."
    return Table(data.rename(columns=str.lower), shown, note)
