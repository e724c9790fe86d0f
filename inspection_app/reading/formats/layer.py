"""A layer of a GIS file: its attributes as a table, and a place for each geometry.

GDAL tells a format by its content, and some of its formats name other files or a server. So it is
only shown a copy, in a form that no other driver takes, and has no way to the network.
"""

import hashlib
import os
import re
import shutil
import tempfile
import threading
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree.ElementTree import iterparse
from xml.parsers import expat

import numpy as np
import pandas as pd
import pyogrio
import shapely
from pyogrio import errors, raw

from inspection_app import limits
from inspection_app.core.arrays import Floats
from inspection_app.errors import InputError
from inspection_app.language import quoted, tr
from inspection_app.reading.columns.header import HEAD_ROWS
from inspection_app.reading.columns.roles import fits
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.frame import open_frame
from inspection_app.reading.formats.table import Table, same_name
from inspection_app.reading.values.places import in_degrees

_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
# curl knows no such proxy, and so gives up before it opens any connection.
_OFFLINE = {"GDAL_HTTP_PROXY": "offline://offline", "GDAL_HTTPS_PROXY": "offline://offline"}
_MOST_CORNERS = 200_000
_ONE_AT_A_TIME = threading.Lock()
# What GDAL adds to every placemark, about how to draw it.
_KML_STYLE = [
    "timestamp",
    "begin",
    "end",
    "altitudeMode",
    "tessellate",
    "extrude",
    "visibility",
    "drawOrder",
    "icon",
]
# A layer's source, and its name there where that has several.
Address = tuple[str, str | None]


def open_layers(path: Path, kind: str, options: FileOptions, *, takes_all: bool) -> list[Table]:
    """Return the first layer asked for that it has, or else the first that holds what is wanted.

    With `takes_all`, return every such layer.
    """
    wished = options.sheets
    with (
        tempfile.TemporaryDirectory() as folder,
        _offline(),
        _errors_named(path, kind),
        ThreadPoolExecutor(1) as pool,
    ):
        digest = pool.submit(_digest, path)
        layers = _COPIERS[kind](path, Path(folder))

        def table(name: str, most: int | None = None) -> Table:
            return _table(layers[name], kind, options, most)

        def holds_what_is_wanted(name: str) -> bool:
            head = table(name, HEAD_ROWS)
            return bool(head.preview) and fits(head.header, head.preview, options)

        named = [it for it in layers if any(same_name(it, wish) for wish in wished)]
        rivals = named or [*layers]
        if len(rivals) > 1 and not named:
            rivals = [*filter(holds_what_is_wanted, rivals)] or rivals
        if not rivals:
            raise InputError(tr("{file} holds no layer of objects.", file=path.name))
        tables = {it: table(it) for it in (rivals if takes_all else rivals[:1])}
    return [
        replace(
            it,
            sha256=digest.result(),
            sheet=name,
            sheets=(*layers,),
            rival_sheets=(*rivals,) if len(rivals) > 1 and not named else (),
        )
        for name, it in tables.items()
    ]


def read_lines(path: Path, kind: str) -> Floats:
    """Return the lines and polygons' edges of all its layers, in degrees, with NaN between."""
    lines = []
    with tempfile.TemporaryDirectory() as folder, _offline(), _errors_named(path, kind):
        for source, layer in _COPIERS[kind](path, Path(folder)).values():
            most = limits.MAX_OUTLINES + 1
            about, _, shapes, _ = raw.read(
                source, layer, columns=[], max_features=most, force_2d=True
            )
            if shapes is None:
                continue
            limits.check_outlines(path.name, len(shapes))
            # Twice, for a collection that holds a shape of several parts.
            parts = shapely.get_parts(shapely.get_parts(shapely.from_wkb(shapes, "ignore")))
            own = np.append(parts[shapely.get_dimensions(parts) == 1], shapely.get_rings(parts))
            own = own[~shapely.is_empty(own)]
            if len(own) and not about["crs"]:
                raise InputError(
                    tr("{file} does not say in which system its coordinates are.", file=path.name)
                )
            if len(own):
                points, of_line = shapely.get_coordinates(_simplified(own), return_index=True)
                ends = np.flatnonzero(np.diff(of_line, append=-1)) + 1
                lines.append(np.insert(in_degrees(points.T, about["crs"]), ends, np.nan, axis=1))
    if not lines:
        raise InputError(tr("{file} holds no lines or polygons to draw.", file=path.name))
    return np.hstack(lines)


def _simplified(lines: np.ndarray) -> np.ndarray:
    """Return the lines with few enough corners to pan a map over."""
    west, south, east, north = shapely.total_bounds(lines)
    for share in (1e-5, 4e-5, 2e-4, 1e-3):
        if shapely.get_num_coordinates(lines).sum() > _MOST_CORNERS:
            tolerance = share * max(east - west, north - south)
            lines = shapely.simplify(lines, tolerance, preserve_topology=False)
    return lines


def _table(address: Address, kind: str, options: FileOptions, most: int | None) -> Table:
    source, layer = address
    is_dbf = source.endswith((".shp", ".dbf"))
    given = options.encoding if is_dbf else None
    how = {"layer": layer, "encoding": given and given.upper().replace("_", "-")}
    described = pyogrio.read_info(source, layer) if kind == "GeoPackage" else {}
    query = _with_middles(layer or "", described.get("geometry_name", ""))
    about, numbers, shapes, fields = raw.read(
        source,
        **({"sql": query, "read_geometry": False} if query else how),
        max_features=most,
        force_2d=True,
        return_fids=True,
        datetime_as_string=True,
    )
    middles = None if shapes is None else _middles(shapes)
    if query:
        middles, fields = np.array(fields[-2:], np.float64), fields[:-2]
    limits.check_rows(options.name, len(numbers))
    limits.check_columns(options.name, len(fields))
    columns = {}
    for name, declared, values in zip(about["fields"], about["dtypes"], fields, strict=False):
        # Beside an empty cell, pyogrio turns booleans and long ids into floats.
        if values.dtype.kind == "f" and declared in ("bool", "int64"):
            filled = ~np.isnan(values)
            exact = values[filled].astype(declared)
            if declared == "int64" and (np.abs(values[filled]) >= 2**53).any():
                exact = raw.read(source, **how, fids=numbers[filled], columns=[name])[3][0]
            values = np.full(len(values), None, object)
            values[filled] = exact.tolist()
        if not (kind == "KML" and _is_kmls_own(name, values, layer or "")):
            columns[name] = values
    # The features' own numbers are a column where a user chose them.
    is_numbered = kind == "GeoJSON" and not np.array_equal(numbers, np.arange(len(numbers)))
    if (header := "id" if is_numbered else described.get("fid_column")) not in (None, "", "fid"):
        columns.setdefault(header, numbers)
    if not columns:
        raise InputError(tr("{file} has shapes, but no table of attributes.", file=options.name))
    frame = pd.DataFrame({name: pd.Series(it, dtype=it.dtype) for name, it in columns.items()})
    crs = options.all.crs or (described or about)["crs"]
    if middles is not None:  # with no known system, no object has a place
        middles = in_degrees(middles, crs) if crs else np.full_like(middles, np.nan)
    return replace(
        open_frame(frame, options.name),
        kind="results",
        is_layer=True,
        encoding=(given or about["encoding"].lower().replace("-", "_")) if is_dbf else None,
        locations=middles,
    )


def _is_kmls_own(name: str, values: np.ndarray, layer: str) -> bool:
    """Return whether a column is only KML's: about drawing, left empty, or numbering placemarks."""
    if name == "id":
        return all(not it or re.fullmatch(rf"{re.escape(layer)}\.\d+", it) for it in values)
    return name in _KML_STYLE or (name in ("Name", "description") and not any(values))


def _with_middles(layer: str, geometry: str) -> str:
    """Return a query that adds each geometry's middle, which a GeoPackage knows unparsed."""
    table, shape = ('"' + it.replace('"', '""') + '"' for it in (layer, geometry))
    x, y = (f'(ST_Min{it}({shape}) + ST_Max{it}({shape})) / 2 AS "middle {it}"' for it in "XY")
    return f"SELECT *, {x}, {y} FROM {table}" if geometry else ""


def _middles(shapes: np.ndarray) -> Floats:
    bounds = shapely.bounds(shapely.from_wkb(shapes, on_invalid="ignore")).T
    return np.asarray((bounds[:2] + bounds[2:]) / 2)


def _geojson(path: Path, folder: Path) -> dict[str, Address]:
    return {path.stem: (f"GeoJSON:{shutil.copyfile(path, folder / 'layer.geojson')}", None)}


def _geopackage(path: Path, folder: Path) -> dict[str, Address]:
    copy = shutil.copyfile(path, folder / "layers.gpkg")
    # While a GIS has it open, the latest edits are in this file beside it.
    if (edits := path.with_name(f"{path.name}-wal")).is_file():
        shutil.copyfile(edits, folder / "layers.gpkg-wal")
    return _listed(copy)


def _kml(path: Path, folder: Path) -> dict[str, Address]:
    copy = folder / "layers.kml"
    if zipfile.is_zipfile(path):
        with _unzipped(path) as archive:
            own = [it for it in archive.namelist() if it.lower().endswith(".kml")]
            copy.write_bytes(archive.read(own[0]))
    else:
        shutil.copyfile(path, copy)
    # No other driver finds anything of its own in sound XML whose root is <kml>.
    with copy.open("rb") as file:
        expat.ParserCreate().ParseFile(file)
        file.seek(0)
        if not next(iterparse(file, ["start"]))[1].tag.endswith("kml"):
            raise errors.DataSourceError
    return _listed(copy)


def _shapefiles(path: Path, folder: Path) -> dict[str, Address]:
    """Copy a Shapefile's parts, or those of every one in a ZIP file. A DBF may stand alone."""
    stems: dict[str, Path] = {}

    def copy_of(name: str) -> Path:
        part = PurePosixPath(name)
        own = stems.setdefault(str(part.with_suffix("")), folder / str(len(stems)))
        return own.with_suffix(part.suffix.lower())

    if path.suffix.lower() == ".zip":
        with _unzipped(path) as archive:
            for name in archive.namelist():
                if name.lower().endswith(_SHAPEFILE_PARTS) and "__MACOSX" not in name:
                    with archive.open(name) as part, copy_of(name).open("wb") as copy:
                        shutil.copyfileobj(part, copy)
    else:
        for file in _parts_beside(path):
            limits.check_bytes(file.name, file.stat().st_size)
            shutil.copyfile(file, copy_of(path.stem + file.suffix))
    found: dict[str, Address] = {}
    for name, stem in stems.items():
        if stem.with_suffix(".shp").exists():
            lacking = [it for it in (".dbf", ".shx") if not stem.with_suffix(it).exists()]
            if lacking and (".dbf" in lacking or path.suffix.lower() != ".dbf"):
                raise InputError(
                    tr(
                        "{file} is only a part of a Shapefile. Put {parts} beside it.",
                        file=f"{name}.shp",
                        parts=quoted([name + it for it in lacking]),
                    )
                )
        source = stem.with_suffix(".shp" if stem.with_suffix(".shx").exists() else ".dbf")
        if source.exists():
            with source.open("rb") as start:
                # A driver for text looks no further than the first zero byte.
                if b"\0" not in start.read(12):
                    raise errors.DataSourceError
            found[name] = str(source), None
    return found


_COPIERS = {"GeoJSON": _geojson, "GeoPackage": _geopackage, "KML": _kml, "Shapefile": _shapefiles}


def _parts_beside(path: Path) -> list[Path]:
    alike = (it for it in path.parent.iterdir() if it.stem.casefold() == path.stem.casefold())
    return sorted(it for it in alike if it.suffix.lower() in _SHAPEFILE_PARTS)


def _digest(path: Path) -> str:
    """Return the file's SHA-256. For a Shapefile it is the DBF's, which holds the grades."""
    tables = (it for it in _parts_beside(path) if it.suffix.lower() == ".dbf")
    with (next(tables) if path.suffix.lower() == ".shp" else path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _listed(source: Path) -> dict[str, Address]:
    return {name: (str(source), name) for name, _ in pyogrio.list_layers(source)}


@contextmanager
def _unzipped(path: Path) -> Iterator[zipfile.ZipFile]:
    with zipfile.ZipFile(path) as archive:
        limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))
        yield archive


@contextmanager
def _offline() -> Iterator[None]:
    """Cut GDAL off the network for a while. A script's own use of it keeps its settings."""
    with _ONE_AT_A_TIME, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pyogrio")
        before: dict[str, Any] = {it: pyogrio.get_gdal_config_option(it) for it in _OFFLINE}
        pyogrio.set_gdal_config_options(_OFFLINE)
        # curl would pass the proxy by for the hosts that these name.
        exempt = {it: os.environ.pop(it) for it in ("no_proxy", "NO_PROXY") if it in os.environ}
        try:
            yield
        finally:
            os.environ.update(exempt)
            pyogrio.set_gdal_config_options(before)


@contextmanager
def _errors_named(path: Path, kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        RuntimeError,
        ValueError,
        LookupError,
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
    ) as error:
        raise InputError(
            tr("{file} is damaged, or is not a {format} file.", file=path.name, format=kind)
        ) from error
