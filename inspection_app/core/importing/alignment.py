"""Which object of a table is which object of a study, going by their ids."""

from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Ints, Mask, Texts
from inspection_app.core.study.stock import NO_ID, Stock, namesakes_of, number_ids, occurrences
from inspection_app.core.study.study import Study

ABSENT = -1


@dataclass(frozen=True, eq=False)
class Alignment:
    # With the table's new objects in its stock, blank as yet.
    study: Study
    # For each of the table's objects, its place in that stock, or ABSENT.
    places: Ints
    # For each object of that stock, the table's object that speaks of it, or ABSENT.
    source_row: Ints
    matched: int
    new: int


def align(study: Study, table: Stock, may_be_new: Mask) -> Alignment:
    """Where an id is repeated, the table's second object with it is the study's second."""
    size, ids = study.stock.size, np.concatenate([_ids(study.stock), _ids(table)])
    numbers = number_ids(ids).astype(np.int64)
    ours, theirs = numbers[:size], numbers[size:]
    places = _find(*(own + len(ids) * occurrences(own) for own in (ours, theirs)))
    places[theirs == NO_ID] = ABSENT
    matched, new = int((places != ABSENT).sum()), np.flatnonzero((places == ABSENT) & may_be_new)
    places[new] = size + np.arange(len(new))

    kept = np.concatenate([np.arange(size), size + new])
    # What the table says of an id holds for the study's further objects with it, too.
    source_row = np.where(numbers[kept] == NO_ID, ABSENT, _find(theirs, numbers[kept]))
    source_row[places[places != ABSENT]] = np.flatnonzero(places != ABSENT)
    if len(new):
        study = _grown(study, ids[kept], numbers[kept])
    return Alignment(study, places, source_row, matched, len(new))


def _grown(study: Study, ids: Texts, numbers: Ints) -> Study:
    """A new object with a known id starts with the grades and values of that id."""
    size, namesakes = study.stock.size, namesakes_of(numbers)
    origins = np.arange(len(ids))
    if namesakes is not None:
        origins[size:] = namesakes[size:]
    origins[origins >= size] = ABSENT
    columns = {name: column.take_or_blank(origins) for name, column in study.stock.columns.items()}
    stock = Stock(len(ids), ids if (numbers != NO_ID).any() else None, namesakes, columns)
    return replace(study, stock=stock, surveys=tuple(it.take(origins) for it in study.surveys))


def _find(among: Ints, wanted: Ints) -> Ints:
    """Where each wanted number first stands, or ABSENT."""
    order = np.argsort(among, kind="stable")
    found = order[np.searchsorted(among[order], wanted).clip(max=len(among) - 1)]
    return np.where(among[found] == wanted, found, ABSENT)


def _ids(stock: Stock) -> Texts:
    return np.full(stock.size, "", object) if stock.ids is None else stock.ids
