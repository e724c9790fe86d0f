"""Where each row's object stands: by two of its columns, or by its geometry."""

import numpy as np

from inspection_app.core.arrays import Floats
from inspection_app.core.notices import Notice
from inspection_app.core.study.groups import each_number
from inspection_app.language import tr
from inspection_app.reading.column_roles import LATITUDE, LONGITUDE, X, Y, role_name
from inspection_app.reading.question import Question
from inspection_app.reading.rows.parsed_rows import ParsedRows
from inspection_app.reading.values.places import WGS_84, in_degrees


def read_locations(file: ParsedRows) -> None:
    """Give the rows their places. A missing or impossible one is counted, and costs no row."""
    table, given = file.table, {*file.roles.given}
    found = None if table.locations is None else table.locations[:, file.rows - table.first_row]
    if found is None or not given.isdisjoint(file.roles.place.values()):
        found = _from_columns(file) if file.roles.place else found
    if found is None:
        return
    file.locations = found
    nowhere = np.isnan(found[0]) & ~file.invalid_rows.mask & (file.model_of == 0)
    if nowhere.any():
        file.notices.append(Notice("not_on_the_map", int(nowhere.sum()), {"file": table.name}))


def _from_columns(file: ParsedRows) -> Floats:
    place, crs = file.roles.place, file.options.all.crs
    is_projected = X in place or Y in place
    axes = (X, Y) if is_projected else (LONGITUDE, LATITUDE)
    for axis in axes:
        if axis not in place:
            raise Question(
                tr(
                    "A place takes two columns, and {file} has none for “{role}”.",
                    file=file.table.name,
                    role=role_name(axis),
                ),
                f"--column {axis}=HEADER",
            )
    if is_projected and not crs:
        raise Question(
            tr(
                "In which system of coordinates are “{x}” and “{y}”? Give its EPSG code.",
                x=place[X],
                y=place[Y],
            ),
            "--crs EPSG:N",
        )
    columns = (file.extras[place[axis]] for axis in axes)
    points = np.array([each_number(it)[it.codes] for it in columns])
    return in_degrees(points, crs if crs and is_projected else WGS_84)
