"""Catching a stray quotation mark, which turns the rows after it into one cell."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.names import is_number
from inspection_app.reading.values.scale import STANDARD_SCALE

# With more columns than this, a remark is unlikely to have a row's number of commas by chance.
_FEW_COLUMNS = 5
_END = "\0"


def widest_row(
    name: str, lines: Iterable[str], separator: str, header: int, width: int, graded: Sequence[int]
) -> int:
    """Return the most cells in any row, or raise at a row that has swallowed others.

    A remark may run over several lines, but no two of them may read as rows: as having `width`
    cells, or grades at the places `graded`. In the row at `header`, not even one may.
    """
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in chain(lines, [_END]):
            taken.append(line)
            yield line

    def has_swallowed(cells: list[str]) -> bool:
        split = [[it.strip(' "\n') for it in line.split(separator)] for line in taken]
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

    seen: set[str] = set()
    widest = row = 0
    try:
        for cells in csv.reader(recorded(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1 and (taken[-1] == _END or has_swallowed(cells)):
                raise open_quote(name, row + 1)
            if row < 1_000:
                seen.update(cells[at].strip() for at in graded if at < len(cells))
            widest, row = max(widest, len(cells)), row + 1
            taken.clear()
    except csv.Error as error:  # a cell of more than 131,072 characters
        raise open_quote(name, row + 1) from error
    return widest


def open_quote(name: str, row: int) -> InputError:
    return InputError(
        tr(
            "{file}, row {row}: a cell opens with a quotation mark that is not closed in that "
            "row, so the rows after it would be lost. Remove the mark or close it.",
            file=name,
            row=row,
        )
    )
