"""Coordinates in any system, as longitude and latitude in WGS 84."""

import numpy as np

from inspection_app.core.arrays import Floats
from inspection_app.errors import InputError
from inspection_app.language import shortened, tr

WGS_84 = "EPSG:4326"


def in_degrees(points: Floats, crs: str) -> Floats:
    """Return points of shape (2, n), eastings first, with NaN for each that is nowhere on Earth."""
    if crs != WGS_84:
        import pyproj  # slow to import

        pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]
        try:
            transformer = pyproj.Transformer.from_crs(crs, WGS_84, always_xy=True)
        except pyproj.exceptions.ProjError as error:
            raise InputError(
                tr("“{name}” is not a known system of coordinates.", name=shortened(crs, 60)),
                "--crs EPSG:N",
            ) from error
        points = np.array(transformer.transform(*points), np.float64)
    is_possible = (np.abs(points.T) <= (180, 90)).all(axis=1)
    return np.where(is_possible, points, np.nan)
