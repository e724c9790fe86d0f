"""Four rows of four numbers, typed, pasted or saved: a matrix of counts, or a cost table."""

import re
from collections.abc import Sequence

from inspection_app.core.written_numbers import as_number
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.column_roles import PREDICTED
from inspection_app.reading.formats.delimited import split_rows
from inspection_app.reading.names import role_of
from inspection_app.reading.values.scale import STANDARD_SCALE

Grid = list[list[str]]


def parse_grid(text: str) -> Grid:
    """Return the 4x4 cells as written. Titles are passed over; grade labels put rows in order."""
    lines = [line for line in text.splitlines() if line.strip()][:50]
    if grid := _grid(split_rows(lines, lambda split: bool(_grid(split.rows))).rows):
        return grid
    raise InputError(
        tr("Four rows of four numbers are needed, with true grades in rows, from 1 to 4.")
    )


def as_count(cell: str) -> int | None:
    """Return the cell as a whole number, 0 or more, or else None. "1,200" and "1 200" are 1200."""
    number = as_number(cell, decimal_marks="")
    return int(number) if number is not None and number >= 0 and number.is_integer() else None


def _grid(rows: Grid) -> Grid | None:
    rows = [[cell.strip() for cell in row] for row in rows]
    rows = [row for row in rows if sum(map(bool, row)) > 2]
    width = max((index + 1 for row in rows for index, cell in enumerate(row) if cell), default=0)
    if len(rows) not in (4, 5) or width < 4:
        return None
    rows = [(row + [""] * width)[:width] for row in rows]
    left = min(next(index for index, cell in enumerate(row) if cell) for row in rows)
    body = rows[-4:]
    if width - left not in (4, 5):
        return None
    down = _order([row[left] for row in body]) if width - left == 5 else range(4)
    across = _order([cell for cell in rows[0] if cell][-4:]) if len(rows) == 5 else range(4)
    if down is None or across is None:
        return None
    # A corner such as "predicted \\ true" says that the table is the other way round.
    corner = re.split(r"[\\/]", rows[0][left])[0] if len(rows) == 5 else ""
    if role_of(corner) == PREDICTED or corner.strip().lower().startswith("assigned"):
        return None
    return [[body[row][column - 4] for column in across] for row in down]


def _order(labels: Sequence[str]) -> Sequence[int] | None:
    """Return where each grade stands among the labels, or None unless they are the four grades."""
    grades = [STANDARD_SCALE.grade_of(label) for label in labels]
    return [grades.index(grade) for grade in range(4)] if set(grades) == {0, 1, 2, 3} else None
