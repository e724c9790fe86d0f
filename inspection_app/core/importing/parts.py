"""Rows that are photographs or elements, as objects. Each goes by its worst part."""

from dataclasses import replace

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.importing.gathering import Rows
from inspection_app.core.metrics.risks import risks_in, ties_in
from inspection_app.core.study.stock import NO_ID
from inspection_app.core.study.survey import NOT_INSPECTED, Parts, Predictions


def worst_of_each(id_numbers: Ints, grades: Ints) -> Ints:
    """Return, for each row, the row of the worst grade among those with its id."""
    objects = _objects(id_numbers)[0]
    return _last_of_each(objects, grades)[objects]


def as_objects(rows: Rows, own_grades: Ints) -> Rows:
    """Return a row for each id. `rows` have their objects' true grades, and these are their own.

    An object has the columns of its first row, and the worst of its rows' predicted grades. Its
    probabilities, or its score, are those of its riskiest row. Beside graded rows, one with no
    grade takes no part in this.
    """
    assert rows.ids is not None
    assert rows.id_numbers is not None
    objects, first = _objects(rows.id_numbers)
    counts = (own_grades != NOT_INSPECTED) | (rows.true == NOT_INSPECTED)
    own = {
        name: column
        for name, column in rows.columns.items()
        if (column.codes != column.codes[first][objects]).any()
    }

    def of_objects(parts: Predictions) -> Predictions:
        riskiest = _last_of_each(objects, ties_in(parts), risks_in(parts), counts)
        return replace(
            parts.take(riskiest),
            objects=np.arange(len(first), dtype=np.int32),
            grades=parts.grades[_last_of_each(objects, parts.grades, counts)],
            parts=Parts(replace(parts, objects=objects, columns=own), own_grades),
        )

    places = rows.locations
    return Rows(
        true=rows.true[first],
        labels=rows.labels and rows.labels.take(first),
        ids=rows.ids[first],
        id_numbers=rows.id_numbers[first],
        columns={name: it.take(first) for name, it in rows.columns.items()},
        locations=None
        if places is None
        else places[:, _last_of_each(objects, ~np.isnan(places[0]))],
        predictions=[*map(of_objects, rows.predictions)],
    )


def _objects(id_numbers: Ints) -> tuple[Ints, Ints]:
    """Return each row's object, numbered by first appearance, and each object's first row."""
    keys = np.where(id_numbers == NO_ID, -1 - np.arange(len(id_numbers)), id_numbers)
    _, first, objects = np.unique(keys, return_index=True, return_inverse=True)
    in_order = np.sort(first)
    return np.searchsorted(in_order, first)[objects].astype(np.int32), in_order


def _last_of_each(objects: Ints, *keys: Floats | Ints | Mask) -> Ints:
    """Return each object's row that is highest by the keys, of which the last weighs most.

    Of equal rows it is the first.
    """
    order = np.lexsort((-np.arange(len(objects)), *keys, objects))
    return order[np.flatnonzero(np.append(np.diff(objects[order]), 1))]
