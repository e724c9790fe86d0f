"""Quotation marks: a stray one, which turns rows into one cell, and single ones around text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from inspection_app.core.notices import Notice
from inspection_app.errors import InputError
from inspection_app.language import tr, with_ellipsis
from inspection_app.reading.names import is_number
from inspection_app.reading.values.scale import STANDARD_SCALE

# With more columns than this, a remark is unlikely to have a row's number of commas by chance.
_FEW_COLUMNS = 5
_END = "\0"
# An outline as text is longer than the 131,072 characters that csv allows unasked.
_LONGEST_CELL = 2**31 - 1


def check_quotes(
    name: str, lines: Iterable[str], separator: str, header: int, width: int, graded: Sequence[int]
) -> tuple[int, list[Notice]]:
    """Return the most cells in any row, and any warning. Raise at a row that has swallowed others.

    A row seems to have if two of its lines read as rows: as having `width` cells, or grades at the
    places `graded`. In the row at `header`, one is enough. A row that is valid CSV is still read,
    with a warning if one cell has enough separators to be a row, unless all of its lines are rows
    with their grades: two stray marks give just that, and would hide those objects.
    """
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in chain(lines, [_END]):
            taken.append(line)
            yield line

    def unquoted(line: str) -> list[str]:
        return [it.strip(' "\n') for it in line.split(separator)]

    def are_whole_rows() -> bool:
        later = filter(any, map(unquoted, taken[1:]))
        return all(len(it) <= width and has_grades(it) for it in later)

    def has_swallowed(cells: list[str]) -> bool:
        split = [*map(unquoted, taken)]
        if row == header:
            return any(map(has_grades, split))
        if len(cells) <= width and not any("\n" in it and separator in it for it in cells):
            return False
        is_telling = not graded or width > _FEW_COLUMNS or separator not in ", "
        return sum(has_grades(it) or (is_telling and len(it) == width) for it in split) > 1

    def has_grades(cells: list[str]) -> bool:
        grades = [cells[at] for at in graded if at < len(cells)]
        is_long_enough = len(cells) > 1 and len(grades) >= len(graded) - 1
        return is_long_enough and any(grades) and all(map(could_stand, grades))

    def could_stand(text: str) -> bool:
        is_grade = STANDARD_SCALE.grade_of(text) is not None
        return is_grade or text in seen or is_number(text.strip("*%"))

    def is_valid(cells: list[str]) -> bool:
        try:
            next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            return False
        return len(cells) == width

    seen: set[str] = set()
    doubted: list[int] = []
    widest = row = 0
    csv.field_size_limit(_LONGEST_CELL)
    for cells in csv.reader(recorded(), delimiter=separator, skipinitialspace=True):
        if len(taken) > 1 and (taken[-1] == _END or has_swallowed(cells)):
            holds_a_row = any("\n" in it and it.count(separator) >= width - 1 for it in cells)
            if not is_valid(cells) or (holds_a_row and are_whole_rows()):
                raise open_quote(name, row + 1)
            doubted += [row + 1] * holds_a_row
        if row < 1_000:
            seen.update(cells[at].strip() for at in graded if at < len(cells))
        widest, row = max(widest, len(cells)), row + 1
        taken.clear()
    details = {"file": name, "rows": ", ".join(with_ellipsis(map(str, doubted[:5]), len(doubted)))}
    return widest, [Notice("rows_in_a_cell", len(doubted), details)] if doubted else []


def with_double_quotes(data: bytes, separator: str, header: Sequence[str]) -> bytes | None:
    """Return the table with its 'single-quoted' cells in double quotes, or None if it has none.

    FHWA quotes so, and leaves the apostrophes inside bare: only one at a cell's end closes it.
    """
    if b"'" not in data or separator == " ":
        return None
    mark = separator.encode()
    between = re.escape(mark)
    quoted = re.compile(rb"'(?<![^%b\n]')([^\n]*?)'(?= *(?:%b|\r?$))" % (between, between), re.M)
    if re.search(rb'"(?<![^%b\n]")' % between, data) or not quoted.search(data):
        return None
    fewest = quoted.sub(b"", separator.join(header).encode()).count(mark)

    def doubled(cell: re.Match[bytes]) -> bytes:
        return b'"%b"' % cell[1].replace(b"''", b"'").replace(b'"', b'""')

    def requoted(line: bytes) -> bytes:
        # An id such as '007 and a length such as 12' are no pair: the row would lack cells.
        is_whole = quoted.sub(b"", line).count(mark) >= min(fewest, line.count(mark))
        return quoted.sub(doubled, line) if is_whole else line

    changed = b"\n".join(map(requoted, data.split(b"\n")))
    return None if changed == data else changed


def open_quote(name: str, row: int) -> InputError:
    return InputError(
        tr(
            "{file}, row {row}: a cell opens with a quotation mark that is not closed in that "
            "row, so the rows after it would be lost. Remove the mark or close it.",
            file=name,
            row=row,
        )
    )
