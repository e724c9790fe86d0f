"""A confusion matrix as a file: recognising it, and reading it as a row for each object counted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from inspection_app import limits
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.core.written_numbers import as_number
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import ID, MODEL, PREDICTED, TRUE
from inspection_app.reading.columns.header import cell_at, header_as_written
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.grid import as_count
from inspection_app.reading.formats.table import Table, Wanted, as_labels
from inspection_app.reading.options import TRUE_IN_COLUMNS, TRUE_IN_ROWS, ReadOptions
from inspection_app.reading.question import Answer, Question
from inspection_app.reading.values.scale import STANDARD_SCALE

_MOST_ROWS = 120


@dataclass(frozen=True)
class _Cell:
    # Its place among the table's first rows, and its labels on the two axes.
    row: int
    down: str
    across: str
    text: str


def as_counts(table: Table, options: FileOptions) -> Table:
    """Return a confusion matrix as a row for each object counted, and any other table as it is."""
    if len(table.head) > _MOST_ROWS:
        return table
    rows = [[cell.strip() for cell in row] for row in table.head]
    listed = _listed(table)
    cells = listed or _labelled(rows) or (options.purpose == "results" and _unlabelled(rows))
    if not cells:
        return table
    counts = _counts(table.name, cells)
    if options.purpose != "results":
        raise InputError(
            tr(
                "{file} is a confusion matrix. It names no objects, so it can only be opened by "
                "itself.",
                file=table.name,
            )
        )
    axis = TRUE_IN_ROWS if listed else options.all.matrix
    top = table.first_row - len(table.head) + len(table.preview)

    def load(wanted: Wanted) -> pd.DataFrame:
        if axis is None:
            raise _which_axis(table.name)
        down, across = [it.down for it in cells], [it.across for it in cells]
        sides = (down, across) if axis == TRUE_IN_ROWS else (across, down)
        each = np.repeat(np.arange(len(cells)), counts)
        true, predicted = (as_labels(np.array(it, object))[each] for it in sides)
        return pd.DataFrame({0: true, 1: predicted}, np.array([top + it.row for it in cells])[each])

    return replace(
        table,
        header=[TRUE, PREDICTED],
        preview=(),
        first_row=top,
        load=load,
        kind="counts",
        notices=tuple(it for it in table.notices if it.code != "rows_above_header"),
        unreadable={},
    )


def _which_axis(file: str) -> Question:
    return Question(
        tr(
            "{file} is a confusion matrix, not a list of objects. Are the true grades in its rows "
            "or in its columns? Tools differ, and the wrong choice swaps misses with false alarms.",
            file=file,
        ),
        Answer(tr("True grades are in rows"), ReadOptions(matrix=TRUE_IN_ROWS)),
        Answer(tr("True grades are in columns"), ReadOptions(matrix=TRUE_IN_COLUMNS)),
    )


def _labelled(rows: list[list[str]]) -> list[_Cell]:
    """Return the cells of a matrix with the same labels across and down, leaving out any totals."""
    for top, titles in enumerate(rows):
        for side in range(min(3, len(titles))):
            across = {at: _label(it) for at, it in enumerate(titles) if at > side and it}
            across = {at: it for at, it in across.items() if not names.is_margin(it)}
            one = {*map(_meaning, across.values())}
            roles = {*map(names.role_of, [*titles[:side], *across.values()])}
            is_corner = not names.is_number(_meaning(titles[side]))
            if len(one) != len(across) or roles & {ID, MODEL} or not is_corner:
                continue
            down = {
                at: _label(row[side])
                for at, row in enumerate(rows)
                if at > top and _has_counts(row, side, one)
            }
            down = {at: it for at, it in down.items() if not names.is_margin(it)}
            other = {*map(_meaning, down.values())}
            has_grade_column = any(names.role_of(it) in (TRUE, PREDICTED) for it in across.values())
            are_distinct = len(other) == len(down) and "" not in other
            if has_grade_column or not are_distinct or len(one & other) < max(2, len(one) - 2):
                continue
            cells = [
                _Cell(row, down[row], across[at], cell_at(rows[row], at))
                for row in down
                for at in across
            ]
            # A few objects' probabilities, under headers that are the bare grades, look alike.
            if _are_numbers(cells) and (one == other or not _has_fractions(cells)):
                return cells
    return []


def _has_counts(row: list[str], side: int, labels: set[str]) -> bool:
    """Return whether the row has enough cells right of its label to be a row of counts.

    One number will do only beside a known label: a note such as "Kappa 0.6" has one too.
    """
    numbers = sum(map(bool, row[side + 1 :]))
    return numbers > 1 or (numbers == 1 and _meaning(row[side]) in labels)


def _meaning(label: str) -> str:
    """Return a key for a label's meaning, which is the same for "3", "class 3" and "unfit"."""
    grade = STANDARD_SCALE.grade_of(_label(label))
    if grade is None or grade == NOT_INSPECTED:
        return names.label_key(_label(label))
    return str(grade + 1)


def _unlabelled(rows: list[list[str]]) -> list[_Cell]:
    """Return the cells of four rows of four numbers, perhaps under the grades, or else none."""
    filled = {at: texts for at, row in enumerate(rows) if len(texts := [*filter(None, row)]) > 1}
    if len(filled) not in (4, 5) or any(len(row) != 4 for row in filled.values()):
        return []
    labels = [*map(_label, filled.pop(min(filled)))] if len(filled) == 5 else list("1234")
    if {*map(STANDARD_SCALE.grade_of, labels)} != {0, 1, 2, 3} and labels != list("0123"):
        return []
    cells = [
        _Cell(at, down, across, text)
        for (at, row), down in zip(filled.items(), labels, strict=True)
        for across, text in zip(labels, row, strict=True)
    ]
    return cells if _are_numbers(cells) else []


def _listed(table: Table) -> list[_Cell]:
    """Return the cells of a matrix that has a row for each pair of grades, with its count.

    R's as.data.frame(table()) writes it that way.
    """
    named = {at: it for at, name in enumerate(table.header) if (it := header_as_written(name))}
    places = {
        "count" if names.is_count(it) else names.role_of(it) or names.vague_role_of(it): at
        for at, it in named.items()
    }
    if len(named) != 3 or places.keys() != {TRUE, PREDICTED, "count"}:
        return []
    start = len(table.head) - len(table.preview)
    cells = [
        _Cell(at, *(cell_at(row, places[it]) for it in (TRUE, PREDICTED, "count")))
        for at, row in enumerate(table.preview, start)
        if any(row)
    ]
    only_numbers_rows = [it.text for it in cells] == [str(at + 1) for at in range(len(cells))]
    are_distinct = len({(it.down, it.across) for it in cells}) == len(cells)
    return cells if are_distinct and not only_numbers_rows and _are_numbers(cells) else []


def _counts(file: str, cells: list[_Cell]) -> list[int]:
    counts = [as_count(it.text or "0") or 0 for it in cells]
    if _has_fractions(cells) or any(
        all(abs(total - 100) <= 2 for total in _totals(labels, counts))
        for labels in ([it.down for it in cells], [it.across for it in cells])
    ):
        raise InputError(
            tr(
                "{file} is a confusion matrix of shares: it holds fractions, or its rows or "
                "columns each sum to 100. Shares do not say how many objects were tested, and "
                "the verdict rests on that. Ask for the counts. If these are counts, type them "
                "into the window's 4×4 matrix.",
                file=file,
            )
        )
    limits.check_rows(file, sum(counts))
    if not any(counts):
        raise InputError(tr("Every count is 0, so there is nothing to evaluate."))
    return counts


def _totals(labels: list[str], counts: list[int]) -> Iterator[int]:
    totals = pd.Series(counts, dtype=object).groupby(labels).sum()
    return iter(totals[totals > 0].tolist() or [0])


def _label(text: str) -> str:
    """Return a label such as "Predicted 3" or "true_unfit" without the word for the axis."""
    word, *rest = re.split(r"[\s_:.=]+", text.lstrip("."), maxsplit=1)
    is_axis = rest and names.role_of(word) in (TRUE, PREDICTED) and not names.role_of(text)
    return rest[0] if is_axis else text


def _are_numbers(cells: list[_Cell]) -> bool:
    return any(it.text for it in cells) and all(
        as_number(it.text.rstrip("%") or "0") is not None for it in cells
    )


def _has_fractions(cells: list[_Cell]) -> bool:
    return any(as_count(it.text or "0") is None for it in cells)
