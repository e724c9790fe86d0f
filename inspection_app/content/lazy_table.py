"""Rows of a table that may have millions: a row is worded only when it is looked at."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import overload

import numpy as np

from inspection_app.content.blocks import Cell, Table
from inspection_app.content.numbers import Number
from inspection_app.core.arrays import Ints, Mask, Texts
from inspection_app.core.study.column import Column, as_numbers
from inspection_app.progress import Progress, stage

# Texts are handled so many at a time, to let the window's thread run in between.
_BLOCK = 20_000


@dataclass(frozen=True)
class Field:
    """Holds one column of a list. `values` sorts it and, where it holds text, is searched."""

    title: str
    values: np.ndarray
    cell: Callable[[int], Cell]
    # Its texts, where it can be filtered by them or by the numbers that they stand for.
    column: Column | None = None


@dataclass(frozen=True)
class LazyRows(Sequence[Sequence[Cell]]):
    fields: Sequence[Field]
    order: Ints
    # Where the fields are not of the whole stock: the place in it of each of their values.
    objects: Ints | None = None

    @property
    def places(self) -> Ints:
        """Return each row's object, by its place in the stock."""
        return self.order if self.objects is None else self.objects[self.order]

    def __len__(self) -> int:
        return len(self.order)

    @overload
    def __getitem__(self, row: int) -> list[Cell]: ...
    @overload
    def __getitem__(self, row: slice) -> "LazyRows": ...
    def __getitem__(self, row: int | slice) -> "list[Cell] | LazyRows":
        if isinstance(row, slice):
            return replace(self, order=self.order[row])
        index = int(self.order[row])
        return [field.cell(index) for field in self.fields]

    def table(self, title: str, note: str = "") -> Table:
        return Table(title, [field.title for field in self.fields], self, note)


def arranged(
    table: Table, search: str, column: int | None, descending: bool, progress: Progress
) -> Table:
    """Return the rows that hold `search`, sorted by `column`. Only a `LazyRows` can be searched."""
    rows = table.rows
    if not isinstance(rows, LazyRows):
        if column is None:
            return table
        known = [(key, row) for row in rows if (key := _sort_key(row[column])) is not None]
        known.sort(key=itemgetter(0), reverse=descending)
        undefined = [row for row in rows if _sort_key(row[column]) is None]
        return replace(table, rows=[row for _, row in known] + undefined)

    order = rows.order
    if needle := search.strip().casefold():
        found = np.zeros(len(order), np.bool_)
        for done, field in enumerate(rows.fields):
            part = stage(progress, done / len(rows.fields), (done + 1) / len(rows.fields))
            found |= _holding(field, order, needle, not done, part)
        order = order[found]
    if column is not None:
        keys = _sortable(rows.fields[column].values, order, progress)
        if descending and keys.dtype.kind == "f":  # a blank stays last
            keys, descending = -keys, False
        # Reversed twice, so that equal rows keep their order either way.
        order = (
            order[::-1][np.argsort(keys[::-1], kind="stable")][::-1]
            if descending
            else order[np.argsort(keys, kind="stable")]
        )
    return replace(table, rows=replace(rows, order=order))


def _sort_key(cell: Cell) -> float | str | None:
    return cell.value if isinstance(cell, Number) else cell.casefold()


def _blocks(values: np.ndarray, order: Ints, progress: Progress) -> Iterator[tuple[slice, Texts]]:
    for start in range(0, len(order), _BLOCK):
        progress(start / len(order))
        block = slice(start, start + _BLOCK)
        yield block, values[order[block]]


def _holding(field: Field, order: Ints, needle: str, is_first: bool, progress: Progress) -> Mask:
    """Return which rows hold `needle` in this field.

    The first column is searched even where it holds numbers: rows stand in for ids there.
    """
    found = np.zeros(len(order), np.bool_)
    if field.values.dtype == object or is_first:
        for block, texts in _blocks(field.values, order, progress):
            found[block] = [needle in str(text).casefold() for text in texts.tolist()]
    return found


def _sortable(values: np.ndarray, order: Ints, progress: Progress) -> np.ndarray:
    """Return the keys to sort by. Text that is all numbers, such as years, sorts as numbers."""
    if values.dtype != object:
        return np.asarray(values[order])
    keys: np.ndarray = np.empty(len(order))
    for block, texts in _blocks(values, order, progress):
        if (numbers := as_numbers(texts.tolist())) is None:
            break
        keys[block] = numbers
    else:
        return keys
    keys = np.empty(len(order), np.dtypes.StringDType())
    for block, texts in _blocks(values, order, progress):
        keys[block] = [text.casefold() for text in texts.tolist()]
    return keys
