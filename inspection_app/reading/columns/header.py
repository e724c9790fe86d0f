"""Finding a table's header among its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from inspection_app import limits
from inspection_app.core.notices import Notice
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import PREDICTED, PROBABILITIES, TRUE
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.values.scale import Scale, is_usual_grade
from inspection_app.vocabulary import squeezed

# How far down a header is looked for.
HEAD_ROWS = 200
# Below so many full rows there is only data.
_FULL_ROWS_TRIED = 30
Head = Sequence[Sequence[str]]
# Under the names, Orange writes a row of types and a row of flags.
_ORANGE_TYPE = re.compile(r"|[cdst]|continuous|discrete|string|text|time|\S+( \S+)+")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=(\\ |\S)+)( |$))*")


@dataclass(frozen=True)
class Header:
    # Among the first rows: its own place, and that of the first row of data.
    index: int
    body: int
    # How many roles it names.
    roles: int
    # The column that Orange flags as the class.
    target: int | None = None


def find_header(head: Head, options: FileOptions) -> Header:
    """Return the header: the first full row that names a grade or probability column.

    Failing that, take the row that names most roles or, with none, the first as full as a row of
    data.
    """
    given = {squeezed(header): role for header, role in options.columns.items()}
    scale = options.scale()
    if orange := _orange_header(head):
        return orange
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    usual = Counter(count for count in filled if count).most_common(1)
    full = usual[0][0] - 1 if usual else 0
    best, best_merit, full_rows = Header(0, 1, 0), (0, False, False), 0
    for index, (row, count) in enumerate(zip(head, filled, strict=True)):
        roles = _roles_named(row, given, scale)
        # One name alone may be a word in a title, unless it follows pandas' unnamed index.
        known = len(roles) if len(roles) > 1 or (roles and len(row) > 1 and not row[0]) else 0
        is_full = count >= full or names.WEKA_DISTRIBUTION in row
        if known and is_full and roles & {TRUE, PREDICTED, *PROBABILITIES}:
            return Header(index, index + 1, known)
        is_as_full_as_data = count >= max(2, full)
        merit = known, is_as_full_as_data, count > 0
        if merit > best_merit:
            best, best_merit = Header(index, index + 1, known), merit
        full_rows += is_as_full_as_data
        if full_rows == _FULL_ROWS_TRIED:
            break
    return best


def rows_above(file: str, head: Head, header_index: int) -> tuple[Notice, ...]:
    """Return a notice if rows above the header might be data. A title gets none."""
    count = sum(sum(map(is_usual_grade, row)) > 1 for row in head[:header_index])
    return (Notice("rows_above_header", count, {"file": file}),) if count else ()


def cell_at(row: Sequence[str], at: int) -> str:
    """Return a row's cell, stripped, or an empty text past the end of a short row."""
    return row[at].strip() if at < len(row) else ""


def header_names(file: str, cells: Sequence[str]) -> list[str]:
    """Return a distinct name for each column.

    An unnamed column goes by its number, and a repeated name gains it.
    """
    if not any(cell.strip() for cell in cells):
        raise InputError(tr("{file} is empty.", file=file))
    limits.check_columns(file, len(cells))
    header: list[str] = []
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.split())
        while not name or name in header:
            name = f"{name} #{number}".strip()
        header.append(name)
    return header


def header_as_written(name: str) -> str:
    """Return a column's name without the number that `header_names` gave it."""
    base, mark, number = name.rpartition("#")
    return base.strip() if mark and number.isdigit() else name


def _orange_header(head: Head) -> Header | None:
    if len(head) < 4 or len(head[0]) < 2:
        return None
    types, flags = ([cell.strip() for cell in row] for row in head[1:3])
    is_orange = (
        {"class", "meta", "continuous", "discrete", "string"} & {*types, *flags}
        and all(len(it) < 9_999 and _ORANGE_TYPE.fullmatch(it) for it in types)
        and all(len(it) < 200 and _ORANGE_FLAGS.fullmatch(it) for it in flags)
    )
    targets = [at for at, flag in enumerate(flags) if {"class", "c"} & {*flag.split()}]
    return Header(0, 3, 3, targets[0] if len(targets) == 1 else None) if is_orange else None


def _roles_named(row: Sequence[str], given: dict[str, str], scale: Scale) -> set[str]:
    found = set()
    for cell in (cell.strip() for cell in row[: limits.MAX_COLUMNS]):
        if 0 < len(cell) < 100 and not cell[0].isdigit():
            grades = map(scale.grade_in_header, names.probability_labels(cell))
            probability = next((PROBABILITIES[it] for it in grades if it is not None), None)
            vague = names.vague_role_of(cell)
            role = given.get(squeezed(cell)) or names.role_of(cell) or probability
            if role or vague:
                found.add(role or f"vague {vague}")
    return found
