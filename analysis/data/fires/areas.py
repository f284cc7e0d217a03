"""The ground that a region covers: a circle, or a GeoJSON outline."""

import json
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
import shapely.geometry

from ...errors import FireReportError
from ..log import quoted
from ..names import name_key
from ..settings import Region, Settings

EARTH_RADIUS_KM = 6371.0088
# Points this many degrees from an area tell whether a record goes all round it.
NEARBY_DEGREES = 1.5


@dataclass(frozen=True)
class Area:
    """A `shape` in degrees, and which rows of longitude and latitude it `contains`."""

    shape: shapely.Geometry
    contains: Callable[[np.ndarray], np.ndarray]


def circle(longitude: float, latitude: float, radius_km: float) -> Area:
    """All ground within a great-circle distance of a point. Its shape is only roughly that."""

    def contains(points: np.ndarray) -> np.ndarray:
        """By the haversine formula."""
        east, north = np.radians(points - [longitude, latitude]).T
        narrowing = math.cos(math.radians(latitude)) * np.cos(north + math.radians(latitude))
        haversine = np.sin(north / 2) ** 2 + narrowing * np.sin(east / 2) ** 2
        return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1))) <= radius_km

    centre = shapely.Point(longitude, latitude)
    return Area(centre.buffer(np.degrees(radius_km / EARTH_RADIUS_KM)), contains)


def is_surrounded(area: Area, points: np.ndarray) -> bool:
    """Whether nearby points lie all round an area, as they do not round one beyond a border."""
    west, south, east, north = area.shape.buffer(NEARBY_DEGREES).bounds
    nearby = points[((points >= [west, south]) & (points <= [east, north])).all(axis=1)]
    return len(nearby) > 2 and shapely.multipoints(nearby).convex_hull.covers(area.shape)


def read_outline(path: Path, region: str, codes: Collection[str], *, shared: bool) -> Area:
    """The features whose ``id`` or a property is the region's name, or one of its codes.

    A file that is not `shared` between regions need not name its one feature.
    """
    keys = {name_key(name) for name in (region, *codes)}
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
        features = content.get("features", [content])
        labels = [[f.get("id"), *(f.get("properties") or {}).values()] for f in features]
        names = [{name_key(str(name)) for name in own if name is not None} for own in labels]
        own = [feature for feature, given in zip(features, names, strict=True) if given & keys]
        shapes = [shapely.geometry.shape(f) for f in own or features if f.get("geometry", f)]
        parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(shapes)))
        shape = shapely.union_all(parts[shapely.area(parts) > 0])
        if shape.is_empty:
            raise ValueError("it holds no polygon")
    except (
        *(OSError, ValueError, LookupError, TypeError, AttributeError),
        shapely.errors.ShapelyError,
    ) as failure:
        raise FireReportError(
            f"{path}, the outline of {quoted(region)}, cannot be read as GeoJSON: {failure}."
        ) from None
    if not own and (shared or any(given != names[0] for given in names)):
        raise FireReportError(
            f"{path} outlines several places, and none has {quoted(region)} as its id or a "
            "property. List the names of the region's features under its codes, or give it a file "
            "of its own."
        )
    if (np.abs(shape.bounds).round(6) > [180, 90, 180, 90]).any():
        raise FireReportError(
            f"{path} is not in degrees of longitude and latitude. Export it in WGS 84 (EPSG:4326)."
        )
    shapely.prepare(shape)
    return Area(shape, lambda points: shapely.intersects_xy(shape, points))


def region_area(name: str, settings: Settings, folder: Path) -> Area | None:
    """The ground that the settings give a region."""
    place = settings.regions.get(name, Region())
    if place.outline:
        shared = sum(other.outline == place.outline for other in settings.regions.values()) > 1
        return read_outline(folder / place.outline, name, place.codes, shared=shared)
    radius = place.radius_km or settings.satellite.radius_km
    if radius and place.latitude is not None and place.longitude is not None:
        return circle(place.longitude, place.latitude, radius)
    return None
