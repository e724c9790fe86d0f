"""A table of any origin: its header found, its body not yet loaded."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, time

import numpy as np
import pandas as pd

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import limits, names
from inspection_app.reading.answers import Answers

# How far down a header is looked for.
HEAD_ROWS = 200
Head = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Wanted:
    """How to load the columns at these positions. All others stay text, exactly as written."""

    numbers: Collection[int]
    # Few distinct values, loaded as categories.
    labels: Collection[int]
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
    sha256: str | None = None
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    # The sheets that could each be the one, where the user has to say.
    rival_sheets: tuple[str, ...] = ()


def recognised(row: Sequence[str], answers: Answers) -> int:
    """How many cells are known column names. One alone may be a word in a title: that is 0."""
    given = {names.squeezed(header) for header in answers.columns}
    scale = names.Scale(answers.grades) if answers.grades else _STANDARD
    found = sum(
        bool(
            names.role_of(cell)
            or names.vague_role_of(cell)
            or (names.squeezed(cell) in given and not names.is_number(cell))
            or any(scale.grade_in_header(it) is not None for it in names.probability_labels(cell))
        )
        for cell in (cell.strip() for cell in row[:_CELLS_TRIED])
        if 0 < len(cell) < 100 and not cell[0].isdigit()
    )
    return found if found > 1 else 0


_STANDARD = names.Scale({})
_CELLS_TRIED = limits.MAX_COLUMNS


def find_header(head: Head, answers: Answers) -> tuple[int, int]:
    """The header's index in `head`, and how many of its names are known.

    It is the row with the most known names or, with none, the first as full as a row of data.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    usual = Counter(count for count in filled if count).most_common(1)
    full = max(2, usual[0][0] - 1) if usual else 0
    # Below a few full rows there is only data, so most of the head need not be looked up.
    last = [index for index, count in enumerate(filled) if count >= full][:30][-1:] or [len(head)]
    ranks = [
        (recognised(row, answers), count >= full, count > 0, -index)
        for index, (row, count) in enumerate(zip(head[: last[0] + 1], filled, strict=False))
    ]
    known, _, _, index = max(ranks, default=(0, False, False, 0))
    return -index, known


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


def as_written(name: str) -> str:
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
        codes, values = pd.factorize(column)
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
