"""The options as they apply to one file, and to each of its columns."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Literal

from inspection_app.reading.options import TRUTH_FILE, WITHIN, ReadOptions
from inspection_app.reading.values.scale import Scale

# "results" holds both sides. "predictions" is joined to a "truth" file. "new" is uninspected.
# "added" joins a project by id, whatever it holds; of "attributes", only the extra columns do.
Purpose = Literal["results", "predictions", "truth", "new", "added", "attributes"]


@dataclass(frozen=True)
class FileOptions:
    all: ReadOptions
    name: str
    purpose: Purpose

    @property
    def place(self) -> str:
        """Return what an option calls this file."""
        return TRUTH_FILE if self.purpose == "truth" else self.name

    @property
    def encoding(self) -> str | None:
        return (self.all.truth_encoding if self.purpose == "truth" else None) or self.all.encoding

    @property
    def sheets(self) -> tuple[str, ...]:
        """Return the sheets or layers that were asked for, of which it may have one."""
        own = self.all.truth_sheet if self.purpose == "truth" else None
        return (own,) if own else self.all.sheets

    @cached_property
    def columns(self) -> dict[str, str]:
        """Return each typed header's role. One given for this file comes last, and so wins."""
        keys = sorted(self.all.columns, key=lambda key: self.header_in(key) != key)
        return {self.header_in(key): self.all.columns[key] for key in keys}

    def header_in(self, key: str) -> str:
        """Return the header in an option's key, without the name of this file before it."""
        file, mark, header = key.partition(WITHIN)
        return header if mark and self._is_named(file) else key

    def scale(self, column: str = "") -> Scale:
        """Return the scale on which the column's labels are read.

        Answers for the column come before those for its file, and those before the rest.
        """
        grades: dict[str, int | None] = {}
        name, is_for_all = "", False
        for level in range(4):
            for place, scale in self.all.scales.items():
                if self.level(place, column) == level:
                    grades = {label: None for label, grade in grades.items() if grade is None}
                    name, is_for_all = scale, not level
            for key, grade in self.all.grades.items():
                place, _, label = key.rpartition(WITHIN)
                if self.level(place, column) == level:
                    grades[label] = grade
        return Scale(grades, name, is_for_all=is_for_all)

    def level(self, place: str, column: str) -> int | None:
        """Return how closely `place` names the column: 0 (everywhere) to 3, or None if not."""
        header = self.header_in(place)
        if column and " ".join(header.split()).casefold() == column.casefold():
            return 2 if header == place else 3
        return 0 if not place else 1 if self._is_named(place) else None

    def _is_named(self, file: str) -> bool:
        own = PurePath(self.name.casefold()).parts
        return file == self.place or PurePath(file.casefold()).parts[-len(own) :] == own
