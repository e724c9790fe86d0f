"""Two stray quotation marks turn every row between them into one cell. That must not pass."""

import numpy as np
import pandas as pd

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.names import STANDARD_SCALE, is_number
from inspection_app.reading.table import Wanted


def refuse_swallowed_rows(name: str, body: pd.DataFrame, separator: str, wanted: Wanted) -> None:
    """A remark may run over several lines. It may not hold lines that read as rows."""
    for at in range(body.shape[1]):
        if pd.api.types.is_numeric_dtype(column := body.iloc[:, at]):
            continue
        cells = column.astype(str)
        lines = cells[cells.str.contains("\n", regex=False)].str.split("\n").explode()
        if lines.empty:
            continue
        # A cell's first line is the rest of the row that it began in.
        lines = lines.where(lines.index.duplicated(), separator * at + lines)
        fields = lines.str.split(separator, regex=False)
        all_fit, any_given = np.ones(len(lines), np.bool_), np.zeros(len(lines), np.bool_)
        for place in (*wanted.labels, *wanted.numbers):
            codes, texts = pd.factorize(fields.str[place].fillna("").astype(str).str.strip())
            known = set(body.iloc[:, place].cat.categories) if place in wanted.labels else set()
            all_fit &= np.array([_could_stand(text, known) for text in texts])[codes]
            any_given |= np.asarray(texts != "")[codes]
        is_row = (
            all_fit & any_given & lines.str.strip(separator).str.contains(separator, regex=False)
        )
        if is_row.any():
            raise open_quote(name, lines.index[np.asarray(is_row)][0])


def open_quote(name: str, row: int) -> InputError:
    return InputError(
        tr(
            "{file}, row {row}: a cell opens with a quotation mark that is not closed in that "
            "row, so the rows after it would be lost. Remove the mark or close it.",
            file=name,
            row=row,
        )
    )


def _could_stand(text: str, known: set[str]) -> bool:
    return text in known or is_number(text.rstrip("%")) or STANDARD_SCALE.grade_of(text) is not None
