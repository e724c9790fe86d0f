"""Columns for a list of a season's objects.

Each has a value for every object of the stock, and the list's order picks among them: copying a
million ids into that order would stall the window.
"""

import numpy as np

from inspection_app.content.blocks import ObjectName
from inspection_app.content.lazy_table import Field
from inspection_app.content.numbers import count
from inspection_app.content.study.objects import column_field
from inspection_app.core.arrays import Ints
from inspection_app.core.study.column import Column
from inspection_app.core.study.study import Study
from inspection_app.language import tr


def by_place(study: Study, objects: Ints, values: np.ndarray) -> np.ndarray:
    """Those objects' values at their places in the stock."""
    found = np.zeros(study.stock.size, values.dtype)
    found[objects] = values
    return found


def turn_field(study: Study, objects: Ints) -> Field:
    turns = by_place(study, objects, np.arange(1, len(objects) + 1))
    return Field(tr("No."), turns, lambda place: count(int(turns[place])))


def name_field(study: Study) -> Field:
    ids = study.stock.ids
    return Field(
        tr("Row") if ids is None else tr("Object"),
        np.arange(study.stock.size) if ids is None else ids,
        lambda place: ObjectName(study.name_of(place), place),
    )


def word_field(title: str, codes: Ints, words: list[str]) -> Field:
    """It can be searched by its words."""
    return column_field(title, Column(codes, np.array(words, object)))


def stock_fields(study: Study) -> list[Field]:
    return [column_field(name, column) for name, column in study.stock.columns.items()]
