"""Which object of a table is which object of a study, going by their ids."""

from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Ints, Mask, Texts
from inspection_app.core.study.ids import UNKNOWN, match_ids
from inspection_app.core.study.stock import NO_ID, Stock, namesakes_of, occurrences
from inspection_app.core.study.study import Study
from inspection_app.id_questions import AS_STORED

ABSENT = -1


@dataclass(frozen=True, eq=False)
class Alignment:
    # With the table's new objects in its stock, blank as yet.
    study: Study
    # For each of the table's objects, its place in that stock, or ABSENT.
    places: Ints
    # For each object of that stock, the table's object that is it, or ABSENT.
    own_row: Ints
    # Likewise, but what the table says of an id holds for the stock's further objects with it.
    source_row: Ints
    matched: int
    new: int


def align(study: Study, table: Stock, may_be_new: Mask) -> Alignment:
    """Match the table's objects with the study's. Its ids must be spelled as the stock's are.

    Where an id is repeated, the table's second object with it is the study's second.
    """
    stock, size = study.stock, study.stock.size
    places = match_ids(stock.ids, _ids(table), AS_STORED).places
    ours, theirs = stock.id_numbers, table.id_numbers
    theirs = np.where(places != UNKNOWN, places, np.where(theirs == NO_ID, NO_ID, size + theirs))
    numbers = np.concatenate([ours, theirs])
    has_repeats = stock.namesakes is not None or table.namesakes is not None
    if has_repeats:
        places = _find(*(own + len(numbers) * occurrences(own) for own in (ours, theirs)))
        places[theirs == NO_ID] = ABSENT
    matched, new = int((places != ABSENT).sum()), np.flatnonzero((places == ABSENT) & may_be_new)
    places[new] = size + np.arange(len(new))

    kept = np.concatenate([np.arange(size), size + new])
    own_row = source_row = np.full(len(kept), ABSENT)
    own_row[places[places != ABSENT]] = np.flatnonzero(places != ABSENT)
    if has_repeats:
        is_told = (own_row != ABSENT) | (numbers[kept] == NO_ID)
        source_row = np.where(is_told, own_row, _find(theirs, numbers[kept]))
    if len(new):
        study = _grown(study, np.concatenate([_ids(stock), _ids(table)[new]]), numbers[kept])
    return Alignment(study, places, own_row, source_row, matched, len(new))


def _grown(study: Study, ids: Texts, numbers: Ints) -> Study:
    """Return the study with more objects. One with a known id has its values, and no grade."""
    size, namesakes = study.stock.size, namesakes_of(numbers)
    own = np.where(np.arange(len(ids)) < size, np.arange(len(ids)), ABSENT)
    origins = own if namesakes is None else np.where((own < 0) & (namesakes < size), namesakes, own)
    stock = study.stock.take(origins, ids if (numbers != NO_ID).any() else None)
    surveys = (replace(it.take(origins), grades=it.take(own).grades) for it in study.surveys)
    return replace(study, stock=replace(stock, namesakes=namesakes), surveys=tuple(surveys))


def _find(among: Ints, wanted: Ints) -> Ints:
    """Return where each wanted number first stands, or ABSENT."""
    order = np.argsort(among, kind="stable")
    found = order[np.searchsorted(among[order], wanted).clip(max=len(among) - 1)]
    return np.where(among[found] == wanted, found, ABSENT)


def _ids(stock: Stock) -> Texts:
    return np.full(stock.size, "", object) if stock.ids is None else stock.ids
