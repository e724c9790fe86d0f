"""A table of any origin: its header found, its body not yet loaded."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, time

import numpy as np
import pandas as pd

from inspection_app.core.notices import Notice
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import limits, names
from inspection_app.reading.options import PREDICTED, PROBABILITIES, TRUE, ReadOptions

# How far down a header is looked for.
HEAD_ROWS = 200
# Below so many full rows there is only data.
_FULL_ROWS_TRIED = 30
Head = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Wanted:
    """How to load the columns at these positions. All others stay text, exactly as written."""

    numbers: Collection[int]
    # Few distinct values, loaded as categories.
    labels: Collection[int]
    # Those of the labels that are grades, for which "01" and "1" are the same.
    grades: Collection[int]
    # Sees each part of the body as it is loaded, and may raise.
    watch: Callable[[pd.DataFrame], None]


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    header: list[str]
    # As a spreadsheet numbers rows.
    header_row: int
    preview: Head
    # Columns are positions, and may run past the header. The index is the spreadsheet's row.
    load: Callable[[Wanted], pd.DataFrame]
    rows_at_most: int
    kind: str = "results"
    notices: tuple[Notice, ...] = ()
    sha256: str | None = None
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    # The sheets that could each be the one, where the user has to say.
    rival_sheets: tuple[str, ...] = ()


def find_header(head: Head, options: ReadOptions) -> tuple[int, int]:
    """The header's index in `head`, and how many roles it names.

    It is the first full row that names a grade or probability column. Failing that, it is the row
    that names most roles or, with none, the first that is as full as a row of data.
    """
    filled = [_filled(row) for row in head]
    usual = Counter(count for count in filled if count).most_common(1)
    full = usual[0][0] - 1 if usual else 0
    best, full_rows = (0, False, False, 0), 0
    for index, (row, count) in enumerate(zip(head, filled, strict=True)):
        roles = _roles_named(row, options)
        # One name alone may be a word in a title, unless it follows pandas' unnamed index.
        known = len(roles) if len(roles) > 1 or (roles and len(row) > 1 and not row[0]) else 0
        if known and count >= full and roles & {TRUE, PREDICTED, *PROBABILITIES}:
            return index, known
        best = max(best, (known, count >= max(2, full), count > 0, -index))
        full_rows += count >= max(2, full)
        if full_rows == _FULL_ROWS_TRIED:
            break
    return -best[3], best[0]


def rows_above(file: str, head: Head, header_index: int) -> tuple[Notice, ...]:
    """A title is passed over without a word, but not what might be rows of data."""
    above = head[:header_index]
    count = sum(
        sum(names.STANDARD_SCALE.grade_of(cell.strip() or "#") is not None for cell in row) > 1
        for row in above
    )
    return (Notice("rows_above_header", count, {"file": file}),) if count else ()


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _roles_named(row: Sequence[str], options: ReadOptions) -> set[str]:
    given = {names.squeezed(header): role for header, role in options.columns.items()}
    scale = names.Scale(options.grades) if options.grades else names.STANDARD_SCALE
    found = set()
    for cell in (cell.strip() for cell in row[: limits.MAX_COLUMNS]):
        if 0 < len(cell) < 100 and not cell[0].isdigit():
            grades = map(scale.grade_in_header, names.probability_labels(cell))
            probability = next((PROBABILITIES[it] for it in grades if it is not None), None)
            vague = names.vague_role_of(cell)
            role = given.get(names.squeezed(cell)) or names.role_of(cell) or probability
            found.add(role or (vague and f"vague {vague}"))
    return {role for role in found if role}


def header_names(file: str, cells: Sequence[str]) -> list[str]:
    """Distinct names: an unnamed column goes by its number, and a repeated name gains it."""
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
    """Undoes the numbering of `header_names`."""
    base, mark, number = name.rpartition("#")
    return base.strip() if mark and number.isdigit() else name


def cell_text(cell: object) -> str:
    """A workbook's or a DataFrame's cell as a spreadsheet would show it."""
    if (
        isinstance(cell, float | np.floating)
        and float(cell).is_integer()
        and abs(float(cell)) < 1e16
    ):
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)


def as_labels(texts: np.ndarray) -> pd.Categorical:
    codes, labels = pd.factorize(texts)
    return pd.Categorical.from_codes(codes, pd.Index(labels, dtype=object))


def typed_cells(frame: pd.DataFrame, wanted: Wanted) -> pd.DataFrame:
    """Cells that came with types of their own, in the form that a text file's are loaded in."""
    columns: dict[int, pd.Series] = {}
    for position in range(frame.shape[1]):
        column = frame.iloc[:, position]
        if position in wanted.numbers:
            columns[position] = column
            continue
        try:
            codes, values = pd.factorize(column)
        except TypeError:  # a DataFrame's cells may be lists
            codes, values = pd.factorize(column.map(str))
        # A missing cell has the code -1, which picks the empty text at the end.
        texts = np.append(_texts(np.asarray(values, object)), "").astype(object)[codes]
        columns[position] = (
            pd.Series(as_labels(texts), frame.index)
            if position in wanted.labels
            else pd.Series(texts, frame.index, dtype=object)
        )
    typed = pd.DataFrame(columns, index=frame.index)
    wanted.watch(typed)
    return typed


def _texts(values: np.ndarray) -> np.ndarray:
    kind = pd.api.types.infer_dtype(values)
    if kind in ("string", "empty"):
        return values
    if kind == "floating" and (np.abs(numbers := values.astype(np.float64)) < 1e16).all():
        whole = numbers.astype(np.int64)
        return np.where(whole == numbers, whole.astype(str), numbers.astype(str)).astype(object)
    return np.asarray(np.frompyfunc(cell_text, 1, 1)(values))
