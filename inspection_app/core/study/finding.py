"""Finding objects in the stock by what someone typed."""

from collections.abc import Iterator

import numpy as np

from inspection_app.core.arrays import Texts, in_text_blocks
from inspection_app.core.study.stock import Stock
from inspection_app.progress import Progress, unwatched


def search(stock: Stock, text: str, most: int, progress: Progress = unwatched) -> list[int]:
    """Return the object with that id, those whose id holds it, then those with it in a column."""
    if not (needle := text.strip().casefold()):
        return []

    def holding(texts: Texts | None) -> Iterator[int]:
        for start, block in _blocks(texts):
            progress(0)
            yield from [start + at for at, it in enumerate(block) if needle in it.casefold()]

    by_id = [*holding(stock.ids)]
    exact = [at for at in by_id if len(stock.id_of(at)) == len(needle)]
    found = sorted(exact, key=lambda at: stock.id_of(at) != text.strip()) + by_id[:most]
    for column in stock.columns.values():
        if len(found) < most:
            found += np.flatnonzero(np.isin(column.codes, [*holding(column.texts)]))[:most].tolist()
    return [*dict.fromkeys(map(stock.first_of, found))][:most]


def _blocks(texts: Texts | None) -> Iterator[tuple[int, list[str]]]:
    for start, block in () if texts is None else in_text_blocks(texts):
        yield start, block.tolist()
