"""What is at stake in each object: a number such as daily traffic, or its consequence class."""

import re
from dataclasses import dataclass

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.study.column import Column
from inspection_app.core.study.season import Draft
from inspection_app.core.study.stock import Stock

# Latin or Cyrillic letters.
_CLASS = re.compile(r"[cс]{2}[\s\-–_]*([123])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Consequence:
    column: str
    values: Floats
    is_classes: bool
    # Objects with no value. They count as the median of the others.
    blanks: int


def consequence_of(stock: Stock, objects: Ints, draft: Draft) -> Consequence | None:
    if draft.consequence is None:
        return None
    name = stock.spelled(draft.consequence)
    if name is None:
        raise refusals.no_such_column(draft.consequence, stock.columns, "consequence")
    whole = stock.columns[name]
    # A word beside a tested object must not spoil the numbers of these.
    column = whole.take(objects) if whole.numbers is not None else whole.take(objects).compacted()
    each = numbers = column.numbers if whole.numbers is None else whole.numbers
    if each is None:
        each = np.array([_weight(name, text.strip(), draft) for text in column.texts])
    values = each[column.codes]
    if (values < 0).any():
        raise refusals.bad_consequence(name, column.texts[column.codes[np.nanargmin(values)]])
    is_blank = np.isnan(values)
    if is_blank.all():
        raise refusals.no_consequence(name)
    if is_blank.any():
        values[is_blank] = np.median(values[~is_blank])
    return Consequence(name, values, numbers is None, int(is_blank.sum()))


def may_be_consequence(column: Column) -> bool:
    """Return whether its first few values may be consequences. That dismisses names at once."""
    sample = Column(column.codes[:0], column.texts[:50], column.decimal_mark)
    return sample.numbers is not None or any(_CLASS.fullmatch(it.strip()) for it in sample.texts)


def _weight(column: str, text: str, draft: Draft) -> float:
    if found := _CLASS.fullmatch(text):
        return draft.weights[int(found[1]) - 1]
    if text:
        raise refusals.bad_consequence(column, text)
    return np.nan
