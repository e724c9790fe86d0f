"""The user's own outlines, such as districts or roads, to draw under a map."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from inspection_app.core.arrays import Floats
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import tr


def outlines_of(study: Study) -> tuple[Floats, list[str]]:
    """Return all the linked lines in degrees, and why any file of them cannot be drawn."""
    lines, troubles = [np.empty((2, 0))], []
    for path in study.outlines:
        try:
            lines.append(read_outlines(Path(path)))
        except InputError as error:
            troubles.append(error.message)
    return np.hstack(lines), troubles


def read_outlines(path: Path) -> Floats:
    from inspection_app.reading.formats.open_table import check_file, file_errors

    with file_errors(Path(path.name)):
        check_file(path)
        return _read(path, path.stat().st_mtime_ns)


@lru_cache(8)
def _read(path: Path, changed: int) -> Floats:
    from inspection_app.reading.formats.kinds import layer_kind
    from inspection_app.reading.formats.layer import read_lines

    with path.open("rb") as file:
        kind = layer_kind(path, file.read(4096))
    if kind is None:
        raise InputError(
            tr("{file} is not a GeoJSON, GeoPackage, KML or Shapefile.", file=path.name)
        )
    return read_lines(path, kind)
