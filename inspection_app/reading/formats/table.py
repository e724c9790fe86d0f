"""A table of any origin: its header found, its body not yet loaded."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.notices import Notice
from inspection_app.core.written_numbers import DecimalMark
from inspection_app.reading.columns.header import Head

# Why a workbook's cell has no value.
ERROR, NO_VALUE = "error_cell", "formula_without_value"


@dataclass(frozen=True)
class Wanted:
    """Says how to load the columns at these positions. All others stay text, exactly as written."""

    numbers: Collection[int]
    # Few distinct values, loaded as categories.
    labels: Collection[int]
    # Those of the labels that are grades, for which "01" and "1" are the same.
    grades: Collection[int]


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    header: list[str]
    # As a spreadsheet numbers rows: the header's, and the first of `preview`.
    header_row: int
    first_row: int
    # The first rows of the file, and those of them that lie under the header.
    head: Head
    preview: Head
    # Columns are positions, and may run past the header. The index is the spreadsheet's row.
    load: Callable[[Wanted], pd.DataFrame]
    # As in `Source`.
    kind: str = "results"
    notices: tuple[Notice, ...] = ()
    # What `load` has noticed; empty until it has run.
    about_rows: Sequence[Notice] = ()
    # The position of the column that the file itself marks as the true grade.
    target: int | None = None
    sha256: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal_mark: DecimalMark = ""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    # The sheets that could each be the one, where the user has to say.
    rival_sheets: tuple[str, ...] = ()
    # ERROR or NO_VALUE, by row and position.
    unreadable: Mapping[tuple[int, int], str] = field(default_factory=dict)
    # In the old Excel format, a failed formula cannot be told from an empty cell.
    hides_errors: bool = False
    # Its sheets are a GIS file's layers.
    is_layer: bool = False
    # As in `Stock`, for the rows from `first_row` on.
    locations: Floats | None = None
    # The one that its file lies in, from which the paths of photographs lead.
    folder: str = ""


def same_name(one: str, other: str) -> bool:
    """Return whether two sheets' names are the same but for letter case and outer spaces."""
    return one.strip().casefold() == other.strip().casefold()


def cell_text(cell: object) -> str:
    """Return a workbook's or a DataFrame's cell as a spreadsheet would show it."""
    if (
        isinstance(cell, float | np.floating)
        and float(cell).is_integer()
        and abs(float(cell)) < 1e16
    ):
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)


def as_labels(texts: np.ndarray) -> pd.Categorical:
    codes, labels = pd.factorize(texts)
    return pd.Categorical.from_codes(codes, pd.Index(labels, dtype=object))


def typed_cells(frame: pd.DataFrame, wanted: Wanted) -> pd.DataFrame:
    """Convert cells that came with types of their own to the form that a text file's load in."""
    columns: dict[int, pd.Series] = {}
    for position in range(frame.shape[1]):
        column = frame.iloc[:, position]
        # TRUE equals 1, so among numbers it would pass for a grade or a probability.
        if column.dtype == object and {*map(type, column.tolist())} > {bool}:
            column = column.map(lambda it: str(it) if isinstance(it, bool) else it)
        if position in wanted.numbers:
            columns[position] = column
            continue
        try:
            codes, values = pd.factorize(column)
        except TypeError:  # a DataFrame's cells may be lists
            codes, values = pd.factorize(column.map(str))
        # A missing cell has the code -1, which picks the empty text at the end.
        texts = np.append(_texts(np.asarray(values, object)), "").astype(object)[codes]
        columns[position] = (
            pd.Series(as_labels(texts), frame.index)
            if position in wanted.labels
            else pd.Series(texts, frame.index, dtype=object)
        )
    return pd.DataFrame(columns, index=frame.index)


def _texts(values: np.ndarray) -> np.ndarray:
    kind = pd.api.types.infer_dtype(values)
    if kind in ("string", "empty"):
        return values
    if kind == "floating" and (np.abs(numbers := values.astype(np.float64)) < 1e16).all():
        whole = numbers.astype(np.int64)
        return np.where(whole == numbers, whole.astype(str), numbers.astype(str)).astype(object)
    return np.asarray(np.frompyfunc(cell_text, 1, 1)(values))


def is_empty(cells: pd.Series) -> Mask:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        empty = np.asarray(cells.cat.categories.astype(str).str.strip() == "")
        return np.asarray(empty[cells.cat.codes.to_numpy()])
    if pd.api.types.is_numeric_dtype(cells):
        return cells.isna().to_numpy()
    return (cells.isna() | (cells.astype(str).str.strip() == "")).to_numpy()
