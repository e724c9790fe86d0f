"""Columns for a list of objects that are given by their places in the stock."""

import numpy as np

from inspection_app.content.blocks import ObjectName
from inspection_app.content.lazy_table import Field
from inspection_app.content.numbers import count
from inspection_app.content.study.objects import column_field
from inspection_app.core.arrays import Ints
from inspection_app.core.study.column import Column
from inspection_app.core.study.study import Study
from inspection_app.language import tr


def turn_field(objects: int) -> Field:
    return Field(tr("No."), np.arange(1, objects + 1), lambda index: count(index + 1))


def name_field(study: Study, objects: Ints) -> Field:
    ids = study.stock.ids
    return Field(
        tr("Row") if ids is None else tr("Object"),
        objects if ids is None else ids[objects],
        lambda index: ObjectName(study.name_of(objects[index]), objects[index]),
    )


def word_field(title: str, codes: Ints, words: list[str]) -> Field:
    """It can be searched by its words."""
    return column_field(title, Column(codes, np.array(words, object)))


def stock_fields(study: Study, objects: Ints) -> list[Field]:
    return [column_field(name, it.take(objects)) for name, it in study.stock.columns.items()]
