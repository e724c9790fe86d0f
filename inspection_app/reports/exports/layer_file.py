"""Objects as one layer of points in WGS 84, for a GIS, a phone or a navigator."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np

from inspection_app.content.lazy_table import Field
from inspection_app.content.numbers import Number
from inspection_app.core.arrays import Ints
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.values.places import WGS_84
from inspection_app.reports.printable import without_controls

DRIVERS = {".gpkg": "GPKG", ".geojson": "GeoJSON", ".kml": "KML", ".gpx": "GPX"}
# What each format would take for its own. KML's description is shown as HTML.
_RESERVED = {
    ".gpkg": ("fid", "geom"),
    ".geojson": ("id",),
    ".kml": ("name", "description"),
    ".gpx": ("name", "desc", "ele", "time", "cmt", "src", "sym", "type", "fix", "sat", "magvar"),
}
Attribute = tuple[str, np.ndarray]


def attribute(field: Field, order: Ints) -> Attribute:
    """Return a list's column for these rows: as numbers where it has them, and else as text."""
    if (column := field.column) is not None:
        numbers = column.numbers
        # A longer number, such as a code, would be changed.
        if numbers is None or np.isnan(numbers).all() or np.nanmax(np.abs(numbers)) >= 1e15:
            return field.title, column.texts[column.codes[order]]
        values = numbers[column.codes[order]]
        return field.title, values.astype(np.int64) if (values % 1 == 0).all() else values
    if len(order) and isinstance(field.cell(int(order[0])), Number):
        return field.title, field.values[order]
    return field.title, np.array([str(field.cell(it)) for it in order.tolist()], object)


def layer_bytes(
    ending: str, name: str, study: Study, places: Ints, attributes: Sequence[Attribute], about: str
) -> bytes:
    """Return the file. The first attribute names an object. GPX cannot hold one with no place."""
    import shapely
    from pyogrio import raw  # slow to import

    if (ground := study.stock.ground) is None:
        raise InputError(tr("No object has a place, so there is no layer to write."))
    kept = ground.is_placed[places] | (ending != ".gpx")
    points = shapely.points(*ground.degrees[:, places])
    points[~ground.is_placed[places]] = None
    headers = _distinct((_fit_for(ending, it) for it, _ in attributes), _RESERVED[ending])
    columns = [it[kept] for _, it in attributes]
    if ending in (".kml", ".gpx"):
        columns = [_each(it, without_controls) for it in columns]
        headers, columns = ["name", *headers], [columns[0], *columns]
    if ending == ".gpx":
        # GDAL would write a text that begins like a tag as XML.
        columns[1:] = [
            _each(it, lambda text: re.sub("^(?=<|&lt;)", " ", text)) for it in columns[1:]
        ]
        headers, columns = [*headers, "desc"], [*columns, np.full(int(kept.sum()), about, object)]
    output = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        raw.write(
            output,
            shapely.to_wkb(points[kept]),
            columns,
            headers,
            layer="waypoints" if ending == ".gpx" else name,
            driver=DRIVERS[ending],
            geometry_type="Point",
            crs=WGS_84,
            # 1.3 is the newest that older phones and QGIS open without a warning.
            dataset_options={
                ".gpkg": {"VERSION": "1.3"},
                ".gpx": {"GPX_USE_EXTENSIONS": "YES"},
            }.get(ending),
            layer_options={"DESCRIPTION": about} if ending in (".gpkg", ".geojson") else None,
        )
    return output.getvalue()


def _each(values: np.ndarray, change: Callable[[str], str]) -> np.ndarray:
    return np.array([*map(change, values)], object) if values.dtype == object else values


def _fit_for(ending: str, header: str) -> str:
    """Return a header that the format can hold. GDAL writes one into XML as it is."""
    header = without_controls(header).strip() or "column"
    if ending == ".gpx":  # where it is a tag's name
        return re.sub(r"[^0-9A-Za-z\u0400-\u0481\u0490\u0491]+|^(?=\d)", "_", header)
    return re.sub(r"""[<>&"]""", "_", header) if ending == ".kml" else header


def _distinct(headers: Iterable[str], reserved: Sequence[str]) -> list[str]:
    """Return the headers, with a number after any that is taken in some letter case."""
    taken, found = {*reserved}, []
    for header in headers:
        numbered = (f"{header}_{it}" if it > 1 else header for it in count(1))
        found.append(next(it for it in numbered if it.casefold() not in taken))
        taken.add(found[-1].casefold())
    return found
