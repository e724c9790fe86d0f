"""A column of labels as grades, and the question that an unknown label raises."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Ints
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import shortened, tr, trn
from inspection_app.reading import names
from inspection_app.reading.invalid_rows import InvalidRows
from inspection_app.reading.options import UNINSPECTED, encoding_name, option

_UNKNOWN = -2
# With more distinct labels than this, the column holds something other than grades.
MOST_LABELS = 1_000


@dataclass
class Labels:
    """Every label met in a file's grade columns: how often, and what it was read as."""

    scale: names.Scale
    counts: Counter[str] = field(default_factory=Counter)
    # A grade's index, NOT_INSPECTED, or None where the label is unknown.
    grades: dict[str, int | None] = field(default_factory=dict)

    by_column: dict[str, set[str]] = field(default_factory=dict)
    # The columns that seem to count from 0, and those that reach 4 without it.
    _from_zero: list[str] = field(default_factory=list)
    _from_one: list[str] = field(default_factory=list)

    def read(self, cells: pd.Series, column: str, invalid_rows: InvalidRows) -> Ints:
        """An empty cell is NOT_INSPECTED. An unknown label is that too, and a fault."""
        codes = cells.cat.codes.to_numpy()
        written = np.array([label.strip() for label in cells.cat.categories], object)
        sizes = np.bincount(codes[~invalid_rows.misshapen], minlength=len(written))
        meanings = np.full(len(written), _UNKNOWN, np.int8)
        for code in np.argsort(-sizes, kind="stable")[:MOST_LABELS].tolist():
            label, grade = written[code], self.scale.grade_of(written[code])
            if grade is not None:
                meanings[code] = grade
            if label and sizes[code]:
                self.counts[label] += int(sizes[code])
                self.grades[label] = grade
                self.by_column.setdefault(column, set()).add(label)
        keys = {names.label_key(it) for it in written[sizes > 0][:MOST_LABELS]} & {"0", "4"}
        if len(keys) == 1:
            (self._from_zero if "0" in keys else self._from_one).append(column)
        grades = meanings[codes]
        invalid_rows.add(grades == _UNKNOWN, "unknown_grade", column, lambda at: written[codes[at]])
        return np.maximum(grades, NOT_INSPECTED)

    @property
    def unknown(self) -> list[str]:
        return sorted(label for label, grade in self.grades.items() if grade is None)

    @property
    def is_another_scale(self) -> bool:
        """Whether unknown numbers are more than slips, so that 1 to 4 may not mean our grades."""
        numbers = {label: names.label_key(label) for label in self.counts if names.is_number(label)}
        strange = [label for label in self.unknown if label in numbers]
        times = sum(self.counts[label] for label in strange)
        from_zero = any(numbers[label] == "0" for label in strange) and self._from_zero
        many = times > 1 and times >= 0.05 * self.counts.total()
        return bool(strange) and bool(from_zero or many or self.scale.renumbered)

    @property
    def asked(self) -> list[str]:
        """The unknown labels and, on another scale, the numbers that only look familiar."""
        doubted = self.is_another_scale and not self.scale.renumbered
        numbers = [
            it
            for it in self.counts
            if doubted and names.is_number(it) and not self.scale.was_given(it)
        ]
        return sorted({*self.unknown, *numbers})

    def question(self, encoding: str | None) -> tuple[list[str], list[str]]:
        """Sentences about the unknown labels, and the options that would answer them."""
        if not (asked := self.asked):
            return [], []
        if self.is_another_scale and self._from_zero and self._from_one:
            mixed = tr(
                "Column {zero} seems to count the grades from 0, and column {one} from 1. Put "
                "both on one scale in the file.",
                zero=self._from_zero[0],
                one=self._from_one[0],
            )
            return [mixed], []
        sentences = []
        if self.is_another_scale:
            sentences.append(
                tr(
                    "The numbers are not on the scale from 1 (normal) to 4 (emergency), and "
                    "their direction is never guessed. Give the grade of each."
                )
            )
        listed = ", ".join(
            trn(
                "“{label}” ({n} time)",
                "“{label}” ({n} times)",
                self.counts[it],
                label=shortened(it),
            )
            for it in asked[:12]
        )
        sentences.append(tr("Which grade is meant by: {labels}?", labels=listed))
        options = [
            " ".join(
                option(
                    "--grade", f"{it[:200]}={UNINSPECTED if names.may_mean_missing(it) else 'N'}"
                )
                for it in asked[:12]
            )
        ]
        if encoding and not all(label.isascii() for label in asked):
            sentences.append(
                tr(
                    "The file was read as {encoding}. If the labels look garbled, choose "
                    "another encoding.",
                    encoding=encoding_name(encoding),
                )
            )
            options.append(f"--encoding {'utf_8' if encoding == 'cp1251' else 'cp1251'}")
        return sentences, options

    def mapping(self) -> dict[str, int | None]:
        """For the record: each known label's grade from 1 to 4, or None for not inspected."""
        known = sorted((grade, label) for label, grade in self.grades.items() if grade is not None)
        return {label: None if grade == NOT_INSPECTED else grade + 1 for grade, label in known}
