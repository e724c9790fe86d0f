"""Telling a file's format before it is opened: a GIS layer, or one that is named and refused."""

import zipfile
from contextlib import suppress
from pathlib import Path

from inspection_app.errors import InputError
from inspection_app.language import tr

# By their first bytes. Those that could begin a header, such as "MATLAB", are left to the endings.
_BY_START = {
    b"PAR1\x15": "Parquet",
    b"ARROW1\0": "Arrow, Feather",
    b"\x89HDF": "HDF5",
    b"\x93NUMPY": "NumPy",
    b"MATLAB 5.0 MAT": "MATLAB",
    b"SQLite format 3\0": "SQLite",
    b"\0\x01\0\0Standard": "Access",
    b"\x1f\x8b": "gzip",
    b"7z\xbc\xaf": "7-Zip",
    b"Rar!\x1a": "RAR",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
}
_ENDINGS = {
    "Parquet": "parquet pq",
    "Arrow, Feather": "arrow feather",
    "pickle": "pkl pickle joblib",
    "NumPy": "npy npz",
    "MATLAB": "mat",
    "R": "rds rda rdata",
    "SPSS": "sav",
    "Stata": "dta",
    "SAS": "sas7bdat",
    "JSON": "json",
    "JSON Lines": "jsonl ndjson",
    "Word": "doc docx",
    "Numbers": "numbers",
    "AutoCAD": "dwg dxf",
    "FlatGeobuf": "fgb",
    "GML": "gml",
    "GPX": "gpx",
    "GDAL VRT": "vrt",
}
_BY_ENDING = {f".{it}": name for name, endings in _ENDINGS.items() for it in endings.split()}
_NO_HEADER = (b"{", b"[", b"<", b"\x80", b"PK\x03")
_ARCHIVES = ("gzip", "7-Zip", "RAR", "ZIP")
_WORKBOOK_FOLDERS = ("xl/", "content.xml", "mimetype")


def layer_kind(path: Path, start: bytes) -> str | None:
    """Return the name of the file's GIS format, or None if it is in none that is read."""
    ending = path.suffix.lower()
    if start.startswith(b"SQLite format 3\0") and (ending == ".gpkg" or start[68:70] == b"GP"):
        return "GeoPackage"
    is_json = start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    if ending == ".geojson" or (is_json and (b'"Feature' in start or b'"features"' in start)):
        return "GeoJSON"
    if ending in (".kml", ".kmz"):
        return "KML"
    is_zipped = any(it.lower().endswith(".dbf") for it in _zipped_names(path))
    return "Shapefile" if is_zipped or ending in (".shp", ".dbf") else None


def _zipped_names(path: Path) -> list[str]:
    with suppress(zipfile.BadZipFile):
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                return archive.namelist()
    return []


def refuse_unread(path: Path, start: bytes) -> None:
    """Raise, with what to save it as, if the file is in a known format that is not read."""
    if start.startswith(b"%PDF"):
        raise InputError(
            tr("{file} is a PDF, not a table. Ask for a CSV file or a workbook.", file=path.name)
        )
    if path.suffix.lower() == ".gpkg":
        raise InputError(
            tr("{file} is damaged, or is not a {format} file.", file=path.name, format="GeoPackage")
        )
    by_start = (name for first, name in _BY_START.items() if start.startswith(first))
    # Whatever its name says, a file that begins as a table of text does is tried as one.
    is_text = b"\0" not in start and not start.lstrip().startswith(_NO_HEADER)
    name = (None if is_text else _BY_ENDING.get(path.suffix.lower())) or next(by_start, None)
    if not name and (zipped := _zipped_names(path)):
        name = None if any(it.startswith(_WORKBOOK_FOLDERS) for it in zipped) else "ZIP"
    if name in _ARCHIVES:
        raise InputError(
            tr(
                "{file} is an archive ({format}). Unpack it, and open the CSV file or the workbook "
                "that it holds.",
                file=path.name,
                format=name,
            )
        )
    if name:
        raise InputError(
            tr(
                "{file} is in a format that is not read here ({format}). Save its table as CSV or "
                ".xlsx.",
                file=path.name,
                format=name,
            )
        )
