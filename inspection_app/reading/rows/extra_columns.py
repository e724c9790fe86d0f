"""The columns that play no role, each with the decimal mark that its numbers use."""

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Texts
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column, as_numbers
from inspection_app.core.written_numbers import (
    DecimalMark,
    as_number,
    decimal_mark_of,
    mark_in_doubt,
    without_currency,
)
from inspection_app.reading.column_roles import EXTRA, ID
from inspection_app.reading.columns.header import header_as_written
from inspection_app.reading.columns.roles import Roles
from inspection_app.reading.formats.table import Table

_TEXTS_SAMPLED = 1_000


def extra_columns(
    table: Table, roles: Roles, body: pd.DataFrame
) -> tuple[dict[str, Column], list[Notice]]:
    columns, notices = {}, []
    for header in roles.headers(EXTRA):
        values = body[header].to_numpy(object)
        if _says_something(header, values, bool(roles.header(ID))):
            codes, texts = pd.factorize(values)
            mark, doubted = _decimal_mark(table, texts[:_TEXTS_SAMPLED].tolist())
            columns[header] = Column(codes.astype(np.int32), np.asarray(texts, object), mark)
            if doubted:
                number = f"{as_number(doubted, mark or '.'):g}"
                details = {"file": table.name, "column": header, "value": doubted, "number": number}
                notices.append(Notice("number_in_doubt", details=details))
    return columns, notices


def _decimal_mark(table: Table, texts: list[str]) -> tuple[DecimalMark, str]:
    """Return the column's decimal mark, or else its file's, and a number that is left in doubt.

    That is one such as "1,200" which neither of them settles, or else an empty text.
    """
    marked = [without_currency(it) for it in texts if "," in it or "." in it]
    if not marked or as_numbers(texts) is None:
        return "", ""
    own, doubted = decimal_mark_of(marked), [it for it in marked if mark_in_doubt(it)]
    with_comma = next((it for it in doubted if "," in it), "")
    if table.separator is None:
        # A workbook's real numbers come with a point, whatever was typed as text beside them.
        return "", "" if own or decimal_mark_of(it for it in marked if "," in it) else with_comma
    if own or table.decimal_mark == ".":
        return own or ".", ""
    if table.decimal_mark == ",":
        return ",", next((it for it in doubted if "." in it), "")
    # Semicolons part the cells where the comma is taken.
    return "," if with_comma and table.separator == ";" else ".", with_comma


def _says_something(header: str, values: Texts, has_ids: bool) -> bool:
    """Return whether an extra column is worth keeping.

    An unnamed one is not if it is empty, or only numbers rows which have ids.
    """
    if header_as_written(header) and not header.startswith("Unnamed: "):
        return True
    counts_rows = values[:3].tolist() in (["0", "1", "2"], ["1", "2", "3"])
    return bool(values.astype(np.bool_).any()) and not (counts_rows and has_ids)
