"""The stock's places laid out flat, in metres, for maps and for sharing objects among crews."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask

_EARTH = 6_371_008.8
# A place is far from the others at so many times the distance within which nine in ten lie.
_FAR = 3
# In metres: what a map shows about a lone object.
_LEAST_SPAN = 200
_PLACES_SAMPLED = 50_000
# West, east, south and north, in metres.
Box = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Ground:
    """Holds the places on the plane that keeps each one's distance and bearing from their middle.

    Within 1,000 km of the middle, no other distance is off by more than 1 %.
    """

    # Shape (2, objects): longitude and latitude, NaN for an object that is on no map.
    degrees: Floats

    @classmethod
    def of(cls, locations: Floats) -> "Ground | None":
        """Return the ground, or None if nothing stands on it. 0, 0 is how files say "no place"."""
        is_placed = ~np.isnan(locations).any(axis=0) & locations.any(axis=0)
        return cls(np.where(is_placed, locations, np.nan)) if is_placed.any() else None

    @cached_property
    def is_placed(self) -> Mask:
        return np.asarray(~np.isnan(self.degrees[0]))

    @cached_property
    def points(self) -> Floats:
        """Return each object's metres to the east and to the north of the middle."""
        return self.flat(self.degrees)

    @cached_property
    def is_at_home(self) -> Mask:
        """Return which objects lie among the others, and not where a slip has put them."""
        distances = np.hypot(*self.points)
        usual = np.quantile(distances[self.is_placed], 0.9, method="lower")
        is_near = distances <= _FAR * max(usual, _LEAST_SPAN)
        # That leaves much room about a long stock, or one in two parts.
        low, high = _ends(self.points[:, is_near], 0.01)
        margin = max((high - low).max() / 4, _LEAST_SPAN)
        is_near &= ((low - margin <= self.points.T) & (high + margin >= self.points.T)).all(
            axis=1
        ) | (is_near.sum() < 100)
        return np.asarray(is_near)

    @cached_property
    def home(self) -> Box:
        return self.around(self.is_at_home)

    def around(self, objects: Mask) -> Box:
        """Return a box with a margin round these objects, of which some must have a place."""
        points = self.points[:, objects & self.is_placed]
        low, high = points.min(axis=1), points.max(axis=1)
        margins = np.maximum(0.04 * (high - low), (_LEAST_SPAN - high + low) / 2)
        (west, south), (east, north) = (low - margins).tolist(), (high + margins).tolist()
        return west, east, south, north

    def flat(self, degrees: Floats) -> Floats:
        east, north, up = self._axes @ _on_the_sphere(degrees)
        angles = np.arctan2(across := np.hypot(east, north), up)
        return np.asarray(np.array([east, north]) * _EARTH * angles / np.maximum(across, 1e-300))

    def in_degrees(self, points: Floats) -> Floats:
        angles = np.hypot(*points) / _EARTH
        across = points / _EARTH * np.sinc(angles / np.pi)
        x, y, z = self._axes.T @ np.array([*across, np.cos(angles)])
        return np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])

    @cached_property
    def _axes(self) -> Floats:
        """Return the directions east, north and up at the middle, which no stray place moves."""
        placed = np.flatnonzero(self.is_placed)
        sample = _on_the_sphere(self.degrees[:, placed[:: 1 + len(placed) // _PLACES_SAMPLED]])
        middle = np.add(*_ends(sample, 0.1))
        up = middle / np.linalg.norm(middle) if np.any(middle) else sample[:, 0]
        longitude = np.arctan2(up[1], up[0])
        east = np.array([-np.sin(longitude), np.cos(longitude), 0])
        return np.array([east, np.cross(up, east), up])


def _ends(rows: Floats, share: float) -> tuple[Floats, Floats]:
    """Return each row's least and greatest value, with at least that share left out at each end."""
    return np.quantile(rows, share, axis=1, method="higher"), np.quantile(
        rows, 1 - share, axis=1, method="lower"
    )


def _on_the_sphere(degrees: Floats) -> Floats:
    longitudes, latitudes = np.radians(degrees)
    across = np.cos(latitudes)
    return np.array([across * np.cos(longitudes), across * np.sin(longitudes), np.sin(latitudes)])


def last_in_each_cell(points: np.ndarray, box: Box, cell: float) -> Ints:
    """Return, in order, the last of the points in each square of side `cell` that the box touches.

    So a map of any number of objects draws only as many as it has room for. The squares do not
    move with the box, or the map would shimmer.
    """
    west, east, south, north = (int(np.floor(it / cell)) for it in box)
    # The first and last rows and columns take all that lies outside.
    shape = north - south + 3, east - west + 3
    last = np.full(shape[0] * shape[1], -1, np.int32)
    for start in range(0, points.shape[1], 65_536):  # a block stays in the processor's cache
        across, up = np.floor(points[:, start : start + 65_536] / points.dtype.type(cell))
        cells = (up - (south - 1)).clip(0, shape[0] - 1).astype(np.intp) * shape[1]
        cells += (across - (west - 1)).clip(0, shape[1] - 1).astype(np.intp)
        last[cells] = np.arange(start, start + len(cells), dtype=np.int32)
    inside = last.reshape(shape)[1:-1, 1:-1]
    return np.sort(inside[inside >= 0])


def round_length(most: float) -> float:
    """Return the longest of 1, 2, 5, 10, 20 and so on that is at most `most`, for a scale bar."""
    power = 10.0 ** np.floor(np.log10(most))
    return float(max(it * power for it in (1, 2, 5) if it * power <= most * (1 + 1e-9)))


def inside(outline: Floats, degrees: Floats) -> Mask:
    """Return which places lie within a closed line. Both are of shape (2, n), in degrees."""
    import shapely  # slow to import

    def from_its_start(longitudes: Floats) -> Floats:
        return np.asarray((longitudes - outline[0, 0] + 180) % 360 - 180)

    polygon = shapely.Polygon(np.array([from_its_start(outline[0]), outline[1]]).T)
    return np.asarray(shapely.contains_xy(polygon, from_its_start(degrees[0]), degrees[1]))
