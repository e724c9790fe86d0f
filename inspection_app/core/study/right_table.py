"""The guards around matching: is this the right column, and are these the right objects?"""

from collections.abc import Iterator

import numpy as np

from inspection_app import id_questions, vocabulary
from inspection_app.core.arrays import Ints, Texts
from inspection_app.core.notices import Notice
from inspection_app.core.study.ids import UNKNOWN, Matches, match_ids
from inspection_app.core.study.stock import Stock
from inspection_app.id_questions import IdAnswers

_ROWS_COMPARED = 1_000
# So many rows of another town are no slips, even as a quarter of a table.
_MANY_ROWS = 20


def match_table(
    stock: Stock, table: Stock, file: str, answers: IdAnswers, *, is_intact: bool = False
) -> Matches:
    """Return which of the stock's objects each of the table's is, or raise an `IdQuestion`."""
    written = np.full(table.size, "", object) if table.ids is None else table.ids
    matches = match_ids(stock.ids, written, answers, is_intact=is_intact)
    check_table(stock, table, matches.places, file, answers)
    if matches.doubts:
        raise id_questions.ids_in_doubt(file, matches.doubts)
    return matches


def check_table(stock: Stock, table: Stock, places: Ints, file: str, answers: IdAnswers) -> None:
    """Raise an `IdQuestion` if the table's ids only count rows, or its objects seem to be others.

    `places` says which of the stock's objects each of its rows was matched with.
    """
    if table.row_counter and (others := [*_other_id_columns(stock, table, places)]):
        raise id_questions.which_column(file, table.row_counter, others)
    if answers.is_same_stock:
        return
    if stock.row_counter and not table.row_counter:
        for name in filter(vocabulary.is_like_an_id, stock.columns):
            if _holds_other_ids(stock, name, table):
                raise id_questions.StockCountsRows(file, stock.row_counter, name)
    for name in filter(vocabulary.is_lasting, table.columns):
        differing, compared = _disagreement(stock, table, places, name)
        if 2 * len(differing) > compared or len(differing) >= max(_MANY_ROWS, compared / 4):
            row, ours = differing[0], stock.columns[stock.spelled(name) or name]
            values = (
                ours.take(places[[row]]).values[0],
                table.columns[name].take(differing).values[0],
            )
            example = table.id_of(row), *values
            raise id_questions.other_stock(file, name, (len(differing), compared), example)


def respelling_notice(file: str, written: Texts, meant: Texts) -> Notice:
    """Return the notice that these ids were taken for those, with the first as an example."""
    details = {"file": file, "written": str(written[0]), "meant": str(meant[0])}
    return Notice("ids_respelled", len({*written.tolist()}), details)


def _other_id_columns(stock: Stock, table: Stock, places: Ints) -> Iterator[str]:
    """Yield the columns that could be the table's ids, and would then match other objects."""
    for name, column in table.columns.items():
        is_named = vocabulary.is_like_an_id(name)
        if stock.spelled(name):
            holds_names = 2 * len(column.texts) > table.size and column.numbers is None
            if is_named or holds_names:
                differing, compared = _disagreement(stock, table, places, name, may_be_short=False)
                if len(differing) > (0 if is_named else compared / 2):
                    yield name
        elif is_named and stock.ids is not None and not stock.row_counter:
            if (column.values != table.ids).any():
                yield name
        elif (is_named or 2 * len(column.texts) > table.size) and _holds_other_ids(
            table, name, stock
        ):
            yield name


def _holds_other_ids(owner: Stock, name: str, other: Stock) -> bool:
    """Return whether that column holds the other's ids, and is more than a copy of its owner's."""
    column = owner.columns[name].take(slice(_ROWS_COMPARED))
    if (
        owner.ids is None
        or other.ids is None
        or np.array_equal(column.values, owner.ids[: len(column)])
    ):
        return False
    values = owner.columns[name].texts
    fewer, more = sorted((values[values != ""], other.ids), key=len)
    places = match_ids(more, fewer[:_ROWS_COMPARED], may_be_new=False, is_intact=True).places
    return bool(2 * (places != UNKNOWN).sum() > len(places))


def _disagreement(
    stock: Stock, table: Stock, places: Ints, name: str, *, may_be_short: bool = True
) -> tuple[Ints, int]:
    """Return the rows that differ from the stock in that column, and how many were compared."""
    rows = np.flatnonzero(places != UNKNOWN)
    rows, ours = rows[:: len(rows) // _ROWS_COMPARED + 1], stock.spelled(name)
    if ours is None or not len(rows):
        return rows[:0], 0
    known = stock.columns[ours].take(places[rows]).compacted()
    told = table.columns[name].take(rows).compacted()
    compared = known.filled & told.filled
    at = np.flatnonzero(compared & known.differs_from(told))
    pairs = zip(known.take(at).values, told.take(at).values, strict=True)
    return rows[at[[not _is_alike(*it, may_be_short) for it in pairs]]], int(compared.sum())


def _is_alike(ours: str, theirs: str, may_be_short: bool) -> bool:
    """Return whether two values are one: "031" and "31" are, and "High St" may be "High Street"."""
    short, long = sorted((vocabulary.squeezed(it).lstrip("0") for it in (ours, theirs)), key=len)
    return short == long or (
        may_be_short
        and long.startswith(short)
        and short[-1:].isalpha()
        and long[len(short) :].isalpha()
    )
