"""Values that cannot be right, such as a year of building of 4. They are shown, never changed."""

from collections.abc import Iterator

import numpy as np

from inspection_app.core.arrays import Mask
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column
from inspection_app.core.study.stock import Stock
from inspection_app.vocabulary import possible_range

_NAMED = 3


def impossible_texts(header: str, column: Column) -> Mask | None:
    """Return which of the column's distinct texts cannot be right, or None if all can."""
    if (bounds := possible_range(header)) is None or (numbers := column.numbers) is None:
        return None
    is_out: Mask = (numbers < bounds[0]) | (numbers > bounds[1])
    count = is_out[column.codes].sum()
    # Where most are out of range, the header means something else, such as a period's code.
    return is_out if 0 < count <= np.isfinite(numbers)[column.codes].sum() / 2 else None


def impossible_values(stock: Stock) -> Iterator[Notice]:
    for header, column in stock.columns.items():
        if (is_out := impossible_texts(header, column)) is not None:
            places = np.flatnonzero(is_out[column.codes])
            named = (
                f"{stock.id_of(it)}: {column.texts[column.codes[it]]}".removeprefix(": ")
                for it in places[:_NAMED]
            )
            details = {"column": header, "examples": "; ".join(named)}
            yield Notice("impossible_values", len(places), details)
