"""Rows that describe no object: a row of totals, one that numbers the columns, one too wide."""

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Ints
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.reading import names
from inspection_app.reading.column_roles import EXTRA, ID, MODEL, PREDICTED, TRUE
from inspection_app.reading.columns.roles import Roles
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.table import Table, is_empty
from inspection_app.reading.rows.invalid_rows import InvalidRows

# How many rows without proper grades are searched for totals, from the end.
_MOST_SEARCHED = 2_000


def mark_rows_that_are_not_data(
    table: Table, roles: Roles, options: FileOptions, body: pd.DataFrame, invalid_rows: InvalidRows
) -> None:
    for at in body.columns[len(table.header) :]:
        if (filled := ~is_empty(body[at])).any():
            cells = body[at].to_numpy(object)
            invalid_rows.add(filled, "extra_cells", f"#{int(at) + 1}", cells.take)
    if table.kind != "frame" and _starts_by_numbering_columns(table):
        invalid_rows.add(
            np.asarray(body.index == table.first_row),
            "column_numbers",
            table.header[0],
            lambda at: np.array(["1, 2, 3…"]),
        )
    _mark_totals(roles, options, body, invalid_rows)
    invalid_rows.not_data = invalid_rows.mask.copy()


def _starts_by_numbering_columns(table: Table) -> bool:
    """Return whether the first row only numbers the columns.

    Official forms put 1, 2, 3… under the header. In a table of whole numbers it may be data.
    """
    first, second = (
        [it.strip() for it in row if it.strip()] for row in [*table.preview, [], []][:2]
    )
    is_numbering = len(first) > 2 and first == [str(at + 1) for at in range(len(first))]
    return is_numbering and not all(map(str.isdigit, second))


def _mark_totals(
    roles: Roles, options: FileOptions, body: pd.DataFrame, invalid_rows: InvalidRows
) -> None:
    """Mark the rows of totals as invalid.

    They have "Total" in a row that lacks proper grades, or as the id of the first or last rows.
    """
    odd = np.zeros(len(body), np.bool_)
    for header in roles.headers(TRUE, PREDICTED):
        cells, scale = body[header].cat, options.scale(header)
        is_odd = [
            scale.grade_of(it) in (None, NOT_INSPECTED) for it in cells.categories[:_MOST_SEARCHED]
        ]
        if any(is_odd):
            odd |= np.isin(cells.codes.to_numpy(), np.flatnonzero(is_odd))
    suspects = np.flatnonzero(odd)[-_MOST_SEARCHED:]
    ends = np.r_[0, max(0, len(body) - 3) : len(body)]
    # Further along a row, "total" may be a remark, as in total collapse.
    leading = [it for it in list(roles.by_header)[:2] if roles.by_header[it] in (EXTRA, MODEL)]
    has_id = roles.header(ID)
    for header in [*roles.headers(ID, TRUE, PREDICTED), *leading]:
        is_id, scale = header == has_id, options.scale(header)
        at: Ints = np.union1d(suspects, ends) if is_id else suspects
        if has_id and header in leading:
            at = at[is_empty(body[has_id].iloc[at])]
        texts = body[header].iloc[at].to_numpy(object)
        is_total = [
            names.is_total(it, or_average=is_id) and not scale.was_given(it) for it in texts
        ]
        # One word in many rows of a column of grades is a label.
        if any(is_total) and (header not in roles.headers(TRUE, PREDICTED) or sum(is_total) == 1):
            where = np.isin(np.arange(len(body)), at[is_total])
            invalid_rows.add(where, "totals", header, body[header].to_numpy(object).take)
