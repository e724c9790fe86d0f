"""Columns of probabilities: reading them as numbers, and deciding which rows are valid."""

from collections.abc import Mapping
from functools import reduce
from operator import and_, or_

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.grades import GRADES
from inspection_app.core.notices import Notice
from inspection_app.core.written_numbers import as_number
from inspection_app.language import tr
from inspection_app.reading.column_roles import EXTRA, PREDICTED, PROBABILITIES
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.question import Answer, Question
from inspection_app.reading.rows.invalid_rows import InvalidRows

# Rounding four values to two decimals can cost 0.02. The last digit allows for float error.
_SUM_TOLERANCE = 0.025 + 1e-9


class ProbabilityColumn:
    """Holds a column of probabilities. `values` is NaN where a cell is empty or not a number."""

    def __init__(self, cells: pd.Series) -> None:
        self._cells = cells
        self.has_percent_sign, self.absent = np.zeros((2, len(cells)), np.bool_)
        if pd.api.types.is_numeric_dtype(cells):
            self.values: Floats = cells.to_numpy(np.float64, na_value=np.nan)
            self.empty: Mask = np.isnan(self.values)
            return
        codes, distinct = pd.factorize(cells)
        # A missing cell has the code -1, which picks the empty text at the end.
        texts = [str(it).strip() for it in (*distinct, "")]
        # Weka stars the largest.
        numbers = (as_number(it.removeprefix("*").removesuffix("%")) for it in texts)
        self.values = np.array([*numbers], np.float64)[codes]
        self.empty = np.array([not it for it in texts])[codes]
        self.has_percent_sign = np.array([it.endswith("%") for it in texts])[codes]

    def mark_absent(self, rows: Mask) -> None:
        self.absent, self.values = rows, np.where(rows, 0, self.values)

    def written(self, at: Ints) -> np.ndarray:
        return self._cells.iloc[at].to_numpy(object)


def read_probabilities(
    columns: Mapping[str, ProbabilityColumn],
    grades: Mapping[str, int],
    expected: Mask,
    invalid_rows: InvalidRows,
) -> tuple[Floats, list[Notice]]:
    """Return each row's four probabilities, and notices. Only `expected` rows need have them."""
    named = {"file": invalid_rows.file}
    values, in_percent = _as_fractions(columns, expected)
    notices = [Notice("percentages", details=named)] if in_percent else []

    out_of_range = np.zeros(len(expected), np.bool_)
    for header, column in columns.items():
        value = values[header]
        wrong = expected & ~((value >= 0) & (value <= 1 + 1e-9))
        if wrong.any():
            invalid_rows.add(wrong & column.empty, "empty_probability", header)
            invalid_rows.add(wrong & np.isnan(value), "not_a_number", header, column.written)
            invalid_rows.add(wrong & (value < 0), "negative", header, column.written)
            invalid_rows.add(wrong, "above_one", header, column.written)
            out_of_range |= wrong & ~np.isnan(value)
            values[header] = np.where(wrong, 0, value)
    if 2 * out_of_range.sum() > expected.sum():
        raise Question(
            [
                tr(
                    "Most rows of {file} have values below 0 or above 1. They look like raw "
                    "scores, not probabilities. Ask for probabilities, or read the file as grades "
                    "alone.",
                    file=invalid_rows.file,
                ),
                invalid_rows.listing(),
            ],
            *(
                [_as_role(tr("They are the grades of several models"), columns, PREDICTED)]
                if all(np.isin(it.values, (1, 2, 3, 4)).all() for it in columns.values())
                else []
            ),
            _as_role(tr("Read as grades alone"), columns, EXTRA),
        )

    probabilities = np.zeros((len(GRADES), len(expected)))
    for header, value in values.items():
        probabilities[grades[header]] += value
    total = probabilities.sum(axis=0)
    everything = ", ".join(columns)

    def sums(at: Ints) -> np.ndarray:
        return np.asarray(total[at].round(6))

    off = expected & (np.abs(total - 1) > _SUM_TOLERANCE)
    lacking = [
        reduce(and_, (it.absent for name, it in columns.items() if grades[name] == grade), expected)
        for grade in GRADES
    ]
    if absent := [grade for grade in GRADES if lacking[grade].any()]:
        short = reduce(or_, lacking) & off
        numbers = ", ".join(str(grade + 1) for grade in absent)
        if 2 * short.sum() > expected.sum():
            raise Question(
                tr(
                    "{file} has no probability column for grade {grade}, and the others do not "
                    "sum to 1. Choose the missing column, or read the file as grades alone.",
                    file=invalid_rows.file,
                    grade=numbers,
                ),
                " ".join(f"--column {PROBABILITIES[grade]}=HEADER" for grade in absent),
                _as_role(tr("Read as grades alone"), columns, EXTRA),
            )
        invalid_rows.add(short, "short_sum", everything, sums)
        notices.append(Notice("absent_probability", details={**named, "grade": numbers}))
    invalid_rows.add(off & (total == 0), "all_zero", everything, sums)
    rescaled = np.flatnonzero(off & ~invalid_rows.mask)
    if len(rescaled):
        probabilities[:, rescaled] /= total[rescaled]
        notices.append(Notice("renormalised", len(rescaled), named))
    return probabilities, notices


def _as_fractions(
    columns: Mapping[str, ProbabilityColumn], expected: Mask
) -> tuple[dict[str, Floats], bool]:
    """Return the values with percentages divided by 100, and whether there were any."""
    # Fractions cannot sum to 100, which spares the usual file this check.
    whole_file = False
    if any((column.values > 1).any() for column in columns.values()):
        with np.errstate(all="ignore"):  # infinite and huge values are reported by the caller
            total = sum((column.values for column in columns.values()), np.zeros(len(expected)))
            near_100 = np.abs(total - 100) <= 100 * _SUM_TOLERANCE
        whole_file = 2 * int((near_100 & expected).sum()) > int(expected.sum())
    values, any_percent = {}, whole_file
    for header, column in columns.items():
        values[header] = column.values
        if whole_file or column.has_percent_sign.any():
            any_percent = True
            hundredths = _hundredths(column.values)
            values[header] = np.where(
                column.has_percent_sign | whole_file, hundredths, column.values
            )
    return values, any_percent


def _hundredths(percent: Floats) -> Floats:
    """Divide by 100, so that 73.4 gives the very float of "0.734", which plain division misses."""
    divided = percent.clip(-1e3, 1e3) / 100
    rounded = divided.round(15)
    with np.errstate(invalid="ignore"):  # the spacing of NaN warns on Windows
        is_same = np.abs(rounded - divided) <= 2 * np.spacing(np.abs(divided))
    return np.asarray(np.where(is_same, rounded, divided))


def _as_role(text: str, columns: Mapping[str, ProbabilityColumn], role: str) -> Answer:
    return Answer(text, ReadOptions(columns=dict.fromkeys(columns, role)))
