"""Finding objects in the stock by what someone typed."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from inspection_app.core.arrays import Texts, in_text_blocks
from inspection_app.core.study.stock import Stock
from inspection_app.progress import Progress, unwatched

# For each id as typed, the stock's ids that are alike but for case or leading zeros, with places.
Spellings = Mapping[str, Mapping[str, int]]


def places_of(stock: Stock, ids: Collection[str]) -> dict[str, int]:
    """Each known id's object.

    Letter case, and the leading zeros that a spreadsheet drops from a number, count only where the
    stock's own ids differ by them.
    """
    return places_among(spellings_of(stock, ids))


def spellings_of(stock: Stock, ids: Collection[str]) -> Spellings:
    alike: dict[str, dict[str, int]] = {_loosely(it): {} for it in ids if it}
    for start, texts in _blocks(stock.ids) if alike else ():
        for at in [at for at, text in enumerate(texts) if _loosely(text) in alike]:
            alike[_loosely(texts[at])].setdefault(texts[at], start + at)
    return {it: alike[_loosely(it)] for it in ids if it}


def places_among(found: Spellings) -> dict[str, int]:
    places = {}
    for wanted, spellings in found.items():
        if wanted in spellings:
            places[wanted] = spellings[wanted]
        elif len(spellings) == 1:
            (places[wanted],) = spellings.values()
    return places


def search(stock: Stock, text: str, most: int, progress: Progress = unwatched) -> list[int]:
    """The object with that id, then those whose id holds it, then those with it in a column."""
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


def _loosely(text: str) -> str:
    return (text.lstrip("0") or "0") if text.isdigit() else text.casefold()


def _blocks(texts: Texts | None) -> Iterator[tuple[int, list[str]]]:
    for start, block in () if texts is None else in_text_blocks(texts):
        yield start, block.tolist()
