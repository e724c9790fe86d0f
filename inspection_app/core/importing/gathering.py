"""From the rows of several models to one study, in which each object stands once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Texts
from inspection_app.core.study.column import Column, stacked
from inspection_app.core.study.stock import NO_ID, Stock, namesakes_of, occurrences
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions, Survey

# The four grades, and "not inspected".
_STATES = 5


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows:
    """Holds the rows of one model, of several side by side, or of a table with no predictions."""

    true: Ints
    labels: Column | None = None
    ids: Texts | None = None
    # The same for one id in all the rows that are gathered together; NO_ID for an empty one.
    id_numbers: Ints | None = None
    columns: Mapping[str, Column] = field(default_factory=dict)
    # As in `Stock`.
    locations: Floats | None = None
    # Their `objects` are places among these rows.
    predictions: Sequence[Predictions] = ()


def gathered(tables: Sequence[Rows]) -> Study:
    """Return a one-survey study. Models' rows with one id and one grade become one object."""
    if len(tables) == 1:
        return _alone(tables[0])
    id_numbers = np.concatenate([_id_numbers(rows) for rows in tables])
    object_of, first_row = _objects(tables, id_numbers)
    ends = np.cumsum([len(rows.true) for rows in tables])
    places = np.split(object_of, ends[:-1])

    names = dict.fromkeys(name for rows in tables for name in rows.columns)
    columns = {name: _shared_column(name, tables, places, len(first_row)) for name in names}
    predictions = []
    for rows, own in zip(tables, places, strict=True):
        differing = {
            name: column
            for name, column in rows.columns.items()
            if (column.values != columns[name].take(own).values).any()
        }
        predictions += [replace(it.moved(own), columns=differing) for it in rows.predictions]

    ids = labels = None
    if any(rows.ids is not None for rows in tables):
        ids = np.concatenate([_ids(rows) for rows in tables])[first_row]
    if any(rows.labels for rows in tables):
        labels = stacked([it.labels or Column.blank(len(it.true)) for it in tables]).take(first_row)
    grades = np.concatenate([rows.true for rows in tables])[first_row]
    locations = _locations(tables, places, len(first_row))
    namesakes = namesakes_of(id_numbers[first_row])
    stock = Stock(len(first_row), ids, namesakes, columns, locations=locations)
    return Study(stock, (Survey(grades=grades, labels=labels, predictions=tuple(predictions)),))


def _alone(rows: Rows) -> Study:
    namesakes = None if rows.id_numbers is None else namesakes_of(rows.id_numbers)
    survey = Survey(grades=rows.true, labels=rows.labels, predictions=tuple(rows.predictions))
    stock = Stock(len(rows.true), rows.ids, namesakes, rows.columns, locations=rows.locations)
    return Study(stock, (survey,))


def _objects(tables: Sequence[Rows], id_numbers: Ints) -> tuple[Ints, Ints]:
    """Return each row's object, numbered by first appearance, and each object's first row."""
    kinds = _STATES * (int(id_numbers.max()) + 1)
    keys = []
    for rows in tables:
        kind = _STATES * _id_numbers(rows).astype(np.int64) + (rows.true - NOT_INSPECTED)
        # A model's second row for an id meets the other models' second rows.
        keys.append(kind + kinds * occurrences(kind))
    key = np.concatenate(keys)
    keys.clear()
    nameless = np.flatnonzero(id_numbers == NO_ID)
    key[nameless] = -1 - nameless
    # `return_inverse` would double the memory that this takes.
    distinct, first = np.unique(key, return_index=True)
    first_row = np.sort(first)
    numbers = np.searchsorted(first_row, first).astype(np.int32)
    return numbers[np.searchsorted(distinct, key)], first_row


def _shared_column(name: str, tables: Sequence[Rows], places: Sequence[Ints], size: int) -> Column:
    """Return each object's value in the first table that has both it and the column."""
    having = [at for at, rows in enumerate(tables) if name in rows.columns]
    values = stacked([tables[at].columns[name] for at in having])
    objects, first = np.unique(np.concatenate([places[at] for at in having]), return_index=True)
    row_of = np.full(size, -1)
    row_of[objects] = first
    return values.take_or_blank(row_of)


def _locations(tables: Sequence[Rows], places: Sequence[Ints], size: int) -> Floats | None:
    """Return each object's place by the first table that has one, or None if no table has any."""
    if all(rows.locations is None for rows in tables):
        return None
    found = np.full((2, size), np.nan)
    for rows, own in zip(tables[::-1], places[::-1], strict=True):
        if rows.locations is not None:
            is_known = ~np.isnan(rows.locations[0])
            found[:, own[is_known]] = rows.locations[:, is_known]
    return found


def _id_numbers(rows: Rows) -> Ints:
    return np.full(len(rows.true), NO_ID, np.int32) if rows.id_numbers is None else rows.id_numbers


def _ids(rows: Rows) -> Texts:
    return np.full(len(rows.true), "", object) if rows.ids is None else rows.ids
