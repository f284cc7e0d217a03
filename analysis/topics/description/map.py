"""The map of the regions."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure as Canvas
from matplotlib.path import Path as Outline
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox
from scipy import ndimage

from ...data.study import Study
from ...exhibits import Figure, figure, use
from ...exhibits.formats import count, names
from ...exhibits.plots import wrapped
from ...exhibits.theme import FONT_SIZE, GREY, MUTED, TEXT_WIDTH, region_colours
from .compute import region_places

SEA, LAND = "#e3eef6", "#f7f5ef"
HEIGHT = 2.5  # inches
SHAPE = 2.6  # the map's width over its height
LEAST_HEIGHT = 5.0  # degrees, so that a single place still has a coast or a border near it
# Where a name may stand beside its dot, the best first, as steps east and north.
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
View = tuple[float, float, float, float]  # west, east, south, north


def side_by_side(longitudes: np.ndarray) -> np.ndarray:
    """Shift longitudes by whole turns so that places across the date line stay neighbours."""
    ordered = np.sort(longitudes)
    westmost = ordered[np.diff(ordered, prepend=ordered[-1] - 360).argmax()]
    return np.where(longitudes < westmost, longitudes + 360, longitudes)


def frame_around(x: np.ndarray, y: np.ndarray) -> tuple[View, float]:
    """A view that holds all the points, and how much longer a degree north is than one east."""
    east, north = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
    stretch = 1 / np.cos(np.radians(min(abs(north), 70)))
    height = min(max(LEAST_HEIGHT, 1.5 * np.ptp(y), 1.5 * np.ptp(x) / stretch / SHAPE), 180)
    width = min(height * SHAPE * stretch, 360)
    north = np.clip(north, height / 2 - 90, 90 - height / 2)
    return (east - width / 2, east + width / 2, north - height / 2, north + height / 2), stretch


def outlines_in(view: View) -> list[tuple[str, np.ndarray]]:
    """The rings of Natural Earth's countries that reach into `view`, with their names."""
    stored = json.loads(Path(__file__).with_name("outlines.json").read_text(encoding="utf-8"))
    west, east, south, north = view
    found = []
    for country, rings in stored["countries"].items():
        for moves in rings:
            ring = np.reshape(moves, (-1, 2)).cumsum(axis=0) * stored["step"]
            (left, bottom), (right, top) = ring.min(axis=0), ring.max(axis=0)
            for turn in (-360, 0, 360):
                if left + turn < east and right + turn > west and bottom < north and top > south:
                    found.append((country, ring + np.array([turn, 0])))
    return found


def _name_regions(panel: Axes, regions: list[str], places: np.ndarray) -> list[Bbox]:
    """Name each region on a side of its dot that has room, and return the room now taken."""
    # A name keeps further from other dots than from its own, so that it is clear whose it is.
    taken = [Bbox([at, at]).padded(9) for at in panel.transData.transform(places)]
    for k, (region, at) in enumerate(zip(regions, places, strict=True)):
        for east, north in SIDES:
            offset = (4 * east / np.hypot(east, north), 4 * north / np.hypot(east, north))
            name = panel.annotate(wrapped(region), at, offset, "data", "offset points")
            name.set(ha=["center", "left", "right"][east], va=["center", "bottom", "top"][north])
            room = name.get_window_extent()
            inside = panel.bbox.count_contains(room.corners()) == 4
            if inside and not room.count_overlaps(taken[:k] + taken[k + 1 :]):
                taken.append(room)
                break
            name.remove()
    return taken


def _name_countries(
    panel: Axes, view: View, outlines: list[tuple[str, np.ndarray]], taken: list[Bbox]
) -> None:
    """Name each country where it has the most room, clear of what is `taken`."""
    x, y = np.meshgrid(np.linspace(*view[:2], 52), np.linspace(*view[2:], 40))
    grid = np.column_stack([x.ravel(), y.ravel()])
    pixels, boxes = panel.transData.transform(grid)[:, None], np.array([b.padded(4) for b in taken])
    covered: np.ndarray = np.all((pixels > boxes[:, 0]) & (pixels < boxes[:, 1]), axis=2)
    free = ~covered.any(axis=1)
    named = set()
    for country, ring in sorted(outlines, key=lambda outline: -len(outline[1]))[:40]:
        inside = (Outline(ring).contains_points(grid) & free).reshape(x.shape)
        room = ndimage.distance_transform_edt(np.pad(inside, 1))[1:-1, 1:-1]
        if country not in named and room.max() >= max(2, len(country) / 3.5):
            named.add(country)
            name = panel.annotate(country.upper(), grid[room.argmax()], ha="center", va="center")
            name.set(size=FONT_SIZE - 2, color=GREY)


def _degrees(angle: float, sides: str) -> str:
    angle = round((angle + 180) % 360 - 180, 2)
    return f"{abs(angle):g}°{sides[int(angle < 0)] if angle % 180 else ''}"


@figure()
def locations(study: Study, places: pd.DataFrame = use(region_places)) -> Figure:
    """The regions' coordinates on Natural Earth's outlines."""
    x = side_by_side(places["longitude"].to_numpy(dtype=float))
    y = places["latitude"].to_numpy(dtype=float)
    view, stretch = frame_around(x, y)
    outlines = outlines_in(view)

    canvas = Canvas((TEXT_WIDTH, HEIGHT))
    panel = canvas.add_axes((0.06, 0.08, 0.92, 0.91), xlim=view[:2], ylim=view[2:], facecolor=SEA)
    panel.set_aspect(stretch)
    panel.apply_aspect()
    panel.add_collection(PolyCollection([ring for _, ring in outlines], fc=LAND, ec=GREY, lw=0.4))
    panel.tick_params(length=2, color=GREY, labelcolor=MUTED, labelsize=FONT_SIZE - 1)
    panel.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
    panel.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    panel.xaxis.set_major_formatter(lambda angle, _: _degrees(angle, "EW"))
    panel.yaxis.set_major_formatter(lambda angle, _: _degrees(angle, "NS"))
    colours = places["region"].map(region_colours(study.regions))
    panel.scatter(x, y, s=36, c=colours.tolist(), edgecolors="white", linewidths=0.6, zorder=3)
    taken = _name_regions(panel, list(places["region"]), np.column_stack([x, y]))
    _name_countries(panel, view, outlines, taken)
    spots = [
        f"{row.region} at {_degrees(row.latitude, 'NS')} {_degrees(row.longitude, 'EW')}"
        for row in places.itertuples()
    ]
    alt = f"A map of {count(len(spots), 'region')}: {names(spots)}."
    return Figure(canvas, places, alt, HEIGHT)
