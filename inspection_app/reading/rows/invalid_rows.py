"""Invalid rows: collecting them, naming them, and recording the ones left out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.study.source import LeftOut
from inspection_app.id_questions import could_be
from inspection_app.language import shortened, tr, trn, with_ellipsis
from inspection_app.reading.question import Listing

_NAMED = 10


@dataclass(frozen=True)
class _Group:
    cause: str
    column: str
    rows: Ints
    values: np.ndarray


class InvalidRows:
    """Collects a file's invalid rows. A row keeps the first cause found in it."""

    def __init__(self, file: str, rows: Ints) -> None:
        self.file = file
        self.mask: Mask = np.zeros(len(rows), np.bool_)
        # Those that say nothing about a column's labels, such as a row of totals.
        self.not_data = self.mask.copy()
        self._rows = rows
        self._found: list[_Group] = []

    def __len__(self) -> int:
        return sum(len(group.rows) for group in self._found)

    def add(
        self,
        where: Mask,
        cause: str,
        column: str,
        cells: Callable[[Ints], np.ndarray] | None = None,
    ) -> None:
        """Mark rows as invalid. `cells` gives their values; without it they are empty."""
        new = np.flatnonzero(where & ~self.mask)
        if len(new):
            self.mask[new] = True
            values = cells(new) if cells else np.full(len(new), "", object)
            self._found.append(_Group(cause, column, self._rows[new], values))

    def where(self, chosen: Mask) -> "InvalidRows":
        part = InvalidRows(self.file, self._rows[chosen])
        part.mask = self.mask[chosen]
        for group in self._found:
            if (own := np.isin(group.rows, part._rows)).any():
                part._found.append(replace(group, rows=group.rows[own], values=group.values[own]))
        return part

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(group.cause for group in self._found))

    def first(self, count: int) -> list[tuple[int, str, str, str]]:
        """Return the row, column, value and cause of the first invalid rows."""
        return sorted(self._each(count))[:count]

    def listing(self) -> Listing:
        lines = [
            tr(
                "row {row}, column {column}, value “{value}”: {cause}",
                row=row,
                column=column,
                value=shortened(value),
                cause=cause,
            )
            for row, column, value, cause in self.first(_NAMED)
        ]
        lead = trn(
            "{file} has {n} invalid row", "{file} has {n} invalid rows", len(self), file=self.file
        )
        return Listing(lead, with_ellipsis(lines, len(self)))

    def left_out(self) -> tuple[LeftOut, ...]:
        return tuple(
            LeftOut(
                it.cause, it.column, tuple(it.rows.tolist()), tuple(map(str, it.values.tolist()))
            )
            for it in self._found
        )

    def _each(self, count: int) -> Iterator[tuple[int, str, str, str]]:
        for group in self._found:
            for row, value in zip(group.rows[:count], group.values[:count], strict=True):
                yield int(row), group.column, str(value), cause_text(group.cause)


def cause_text(cause: str) -> str:
    """Return in words why a row is invalid."""
    return {
        "unknown_grade": tr("not a known grade"),
        "no_prediction": tr("no prediction"),
        "score_not_a_number": tr("the score is not a number"),
        "no_model": tr("no model name"),
        "no_survey": tr("no survey"),
        "damaged_id": could_be(()),
        "no_id": tr("no id to match it by"),
        "not_a_number": tr("the probability is not a number"),
        "negative": tr("the probability is negative"),
        "above_one": tr("the probability is above 1 (100 %)"),
        "empty_probability": tr("the probability is empty"),
        "all_zero": tr("all probabilities are zero"),
        "short_sum": tr("a grade has no probability column, and the others do not sum to 1"),
        "conflicting_truth": tr("this id has another true grade elsewhere"),
        "column_numbers": tr("this row only numbers the columns"),
        "totals": tr("a row of totals, not an object"),
        "error_cell": tr("a formula error"),
        "formula_without_value": tr("a formula with no stored value: open and save the workbook"),
        "extra_cells": tr("more cells than the header has columns"),
    }[cause]
