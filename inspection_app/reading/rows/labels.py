"""A column of labels as grades."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Ints
from inspection_app.core.study.column import Column
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.reading import names
from inspection_app.reading.rows.invalid_rows import InvalidRows
from inspection_app.reading.values.scale import Scale

_UNKNOWN = -2
# With more distinct labels than this, the column holds something other than grades.
_MOST_LABELS = 1_000
_MOST_LABELS_IN_EXTRA_COLUMN = 20


@dataclass(eq=False)
class Labels:
    """Holds every label met in one column of grades: how often, and what it was read as."""

    header: str
    scale: Scale
    counts: Counter[str] = field(default_factory=Counter)
    # A grade's index, NOT_INSPECTED, or None where the label is unknown.
    grades: dict[str, int | None] = field(default_factory=dict)
    # What an option calls this column, among all the files that are read together.
    place: str = ""
    # Whether its numbers look like grades, but may be on another scale.
    is_in_doubt: bool = False

    def read(self, cells: pd.Series, invalid_rows: InvalidRows) -> Ints:
        """Return each cell's grade, and count the labels.

        An empty cell is NOT_INSPECTED. So is an unknown label, which makes its row invalid.
        """
        codes = cells.cat.codes.to_numpy()
        written = np.array([label.strip() for label in cells.cat.categories], object)
        sizes = np.bincount(codes[~invalid_rows.not_data], minlength=len(written))
        meanings = np.full(len(written), _UNKNOWN, np.int8)
        most = None if self.scale.edges else _MOST_LABELS
        for code in np.argsort(-sizes, kind="stable")[:most].tolist():
            label, grade = written[code], self.scale.grade_of(written[code])
            if grade is not None:
                meanings[code] = grade
            if label and sizes[code]:
                self.counts[label] += int(sizes[code])
                self.grades[label] = grade
        grades = meanings[codes]
        unknown = grades == _UNKNOWN
        invalid_rows.add(unknown, "unknown_grade", self.header, lambda at: written[codes[at]])
        return np.maximum(grades, NOT_INSPECTED)

    @property
    def unknown(self) -> list[str]:
        return sorted(label for label, grade in self.grades.items() if grade is None)

    @property
    def numbers(self) -> set[str]:
        """Return the numeric labels in one spelling, but for those that mean "not inspected"."""
        graded = (label for label, grade in self.grades.items() if grade != NOT_INSPECTED)
        return {names.label_key(it) for it in graded if names.is_number(it)}

    @property
    def asked(self) -> list[str]:
        """Return the unknown labels and, if in doubt, the numbers that only look familiar."""
        scale = self.scale
        numbers = (it for it in self.counts if self.is_in_doubt and names.is_number(it))
        doubted = (it for it in numbers if not scale.was_given(it) or self.looks_usual)
        return sorted({*self.unknown, *doubted}, key=in_order)

    @property
    def looks_usual(self) -> bool:
        numbers = self.numbers
        return bool(numbers) and numbers <= {"1", "2", "3", "4"}

    def mapping(self) -> dict[str, int | None]:
        """Return each known label's grade for the record: 1 to 4, or None for not inspected."""
        grades = dict(self.grades)
        if self.scale.edges:
            banded = Scale({}, self.scale.name).grade_of
            grades = {
                label: grade
                for label, grade in grades.items()
                if not names.is_number(label) or grade != banded(label)
            } | self.scale.bands()
        known = sorted((grade, label) for label, grade in grades.items() if grade is not None)
        return {label: None if grade == NOT_INSPECTED else grade + 1 for grade, label in known}


def grades_in(column: Column, scale: Scale) -> Ints | None:
    """Return an extra column as grades, or None unless nine in ten of its cells hold one."""
    if len(column.texts) > _MOST_LABELS_IN_EXTRA_COLUMN:
        return None
    known = map(scale.grade_of, column.texts)
    grades = np.array([NOT_INSPECTED if it is None else it for it in known])[column.codes]
    return grades if np.mean(grades != NOT_INSPECTED) >= 0.9 else None


def in_order(label: str) -> tuple[float, str]:
    """Return a key that sorts numbers by their value, and words after them."""
    return float(names.label_key(label)) if names.is_number(label) else np.inf, label


def is_another_scale(columns: Sequence[Labels]) -> bool:
    """Return whether unknown numbers are more than slips, so that 1 to 4 may not be our grades."""
    times = 0
    for column in columns:
        strange = [label for label in column.unknown if names.is_number(label)]
        from_zero = "0" in map(names.label_key, strange) and "4" not in column.numbers
        # Beside an index's edges, a number out of range is a slip.
        if strange and (from_zero or column.scale.renumbered) and not column.scale.edges:
            return True
        times += sum(column.counts[label] for label in strange)
    return times > 1 and times >= 0.05 * sum(it.counts.total() for it in columns)
