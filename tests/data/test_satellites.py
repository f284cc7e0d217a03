import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from firereport.data.fires.areas import circle
from firereport.errors import FireReportError

nan = np.nan
WEATHER = "date,rain,fire\n" + "".join(f"2020-07-0{day},0,1\n" for day in range(1, 7))
HILL = {"latitude": 40, "longitude": 10, "radius_km": 20, "timezone": "UTC"}


def firms(*detections):
    """The files' span is 2 to 5 July, set by two gas flares."""

    def row(day, time="1200", latitude=40, confidence="n", kind=0):
        return f"{latitude},10,320,2020-07-0{day},{time},{confidence},{kind}\n"

    rows = [{"day": 2, "kind": 2}, *detections, {"day": 5, "kind": 2}]
    header = "latitude,longitude,brightness,acq_date,acq_time,confidence,type\n"
    return header + "".join(row(**detection) for detection in rows)


@pytest.fixture
def labels(read):
    def labels(*detections, place=HILL, **satellite):
        files = {"hill.csv": WEATHER, "viirs.csv": firms(*detections)}
        return read(files, regions={"Hill": place}, satellite=satellite).table["fire"].tolist()

    return labels


def square(half, *, north=40):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    return [[10 + half * x, north + half * y] for x, y in corners]


def test_days_outside_the_files_are_unknown_and_only_vegetation_counts(labels):
    assert_array_equal(labels({"day": 3}), [nan, 0, 1, 0, 0, nan])


def test_stated_period_extends_or_narrows_the_files(labels):
    stated = labels({"day": 3}, {"day": 5}, start_date="2020-07-01", end_date="2020-07-04")
    assert_array_equal(stated, [0, 0, 1, 0, nan, nan])


def test_radius(labels):
    # A degree of latitude is 111.2 km.
    assert labels({"day": 3, "latitude": 40.17}, {"day": 4, "latitude": 40.19})[2:4] == [1, 0]


def test_circle_across_the_date_line():
    # The points are 0.1° (11 km) and 0.25° (28 km) from the centre.
    inside = circle(179.95, 0, 20).contains(np.array([[-179.95, 0], [-179.8, 0]]))
    assert inside.tolist() == [True, False]


@pytest.mark.parametrize(
    ("time", "zone", "day"),
    [
        ("3", "UTC", 4),
        ("2330.0", "Africa/Algiers", 5),
        ("3", "America/Denver", 3),
        ("2330", "Africa/Algiers", 5),
        ("23:30", None, 5),
    ],
)
def test_detection_falls_on_its_local_date(labels, time, zone, day):
    assert labels({"day": 4, "time": time}, place=HILL | {"timezone": zone}).index(1) + 1 == day


@pytest.mark.parametrize(("weak", "strong"), [("l", "n"), ("29", "30"), ("low", "high")])
def test_confidence_of_either_instrument(labels, weak, strong):
    detections = ({"day": 3, "confidence": weak}, {"day": 4, "confidence": strong})
    assert labels(*detections)[2:4] == [1, 1]
    assert labels(*detections, confidence="nominal")[2:4] == [0, 1]


def test_outline_with_a_hole_among_other_features(labels, write):
    def feature(name, *rings):
        shape = {"type": "MultiPolygon", "coordinates": [rings]}
        return {"type": "Feature", "properties": {"name": name}, "geometry": shape}

    features = [feature("hill", square(0.5), square(0.1)), feature("Dale", square(0.5, north=41))]
    write("map.geojson", json.dumps({"type": "FeatureCollection", "features": features}))
    detections = [{"day": 2}, {"day": 3, "latitude": 40.3}, {"day": 4, "latitude": 41}]
    assert labels(*detections, place={"outline": "map.geojson"})[1:4] == [0, 1, 0]


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        ({"type": "Point", "coordinates": [10, 40]}, "no polygon"),
        ({"type": "Polygon", "coordinates": [square(5000)]}, "WGS 84"),
        ([1], "GeoJSON"),
    ],
)
def test_unusable_outline_is_refused(refusal, write, shape, cause):
    write("map.geojson", json.dumps(shape))
    assert cause in refusal(firms(), regions={"Hill": {"outline": "map.geojson"}})


def test_gap_between_files_and_a_region_elsewhere_are_unknown(read, said):
    days = [f"{r},{y}-07-03,0\n" for r in ("Hill", "Far") for y in (2020, 2021, 2022)]
    files = {
        "weather.csv": "region,date,rain\n" + "".join(days),
        "a.csv": firms({"day": 3}),
        "b.csv": firms().replace("2020", "2022"),
    }
    study = read(files, regions={"Hill": HILL, "Far": HILL | {"longitude": 60}})
    assert_array_equal(study.table["fire"], [1, nan, 0, nan, nan, nan])
    assert '"Far"' in said(study, "satellite-elsewhere")


def test_a_missing_year_of_a_distant_country_does_not_matter(read):
    files = {
        "hill.csv": "date,rain\n2020-07-03,0\n2021-07-03,0\n",
        "modis_2020_Italy.csv": firms({"day": 3}),
        "modis_2021_Italy.csv": firms().replace("2020", "2021"),
        "modis_2020_Nepal.csv": firms().replace(",10,", ",85,"),
    }
    study = read(files, regions={"Hill": HILL}, country=["Italy", "Nepal"])
    assert study.table["fire"].tolist() == [1, 0]


def test_agreement_with_the_replaced_label_is_noted(read, said):
    study = read({"hill.csv": WEATHER, "a.csv": firms({"day": 3})})
    assert "agrees with it on 1 of 4" in said(study, "satellite-labels")
    assert said(study, "satellite-whole-file")


def test_several_regions_need_areas(refusal):
    assert "radius_km" in refusal({"a.csv": WEATHER, "b.csv": WEATHER, "c.csv": firms()})


def test_files_for_another_year_are_refused(refusal):
    assert "cover none" in refusal({"a.csv": WEATHER, "b.csv": firms().replace("2020", "2019")})


def test_impossible_time_is_refused(refusal):
    assert 'line 3, column "acq_time"' in refusal(firms({"day": 3, "time": "1275"}))


def test_outline_is_found_by_its_id_and_never_guessed(labels, write):
    def outlines(*ids):
        shapes = (square(0.5), square(0.5, north=41), [[179, 0], [180.00000000000006, 0], [179, 1]])
        features = [
            {"type": "Feature", "id": name, "geometry": {"type": "Polygon", "coordinates": [ring]}}
            for name, ring in zip(ids, shapes, strict=True)
        ]
        write("map.geojson", json.dumps({"type": "FeatureCollection", "features": features}))
        return labels({"day": 3}, {"day": 4, "latitude": 41}, place={"outline": "map.geojson"})

    assert outlines("Hill", "Dale", "Hill")[2:4] == [1, 0]
    with pytest.raises(FireReportError, match="none has"):
        outlines("Moor", "Dale", "Fen")
