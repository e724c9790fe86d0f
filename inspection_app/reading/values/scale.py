"""Which grade a label stands for."""

from collections.abc import Mapping
from itertools import pairwise

from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.reading import names
from inspection_app.reading.values.presets import INDEX_RANGE, PRESETS, edges_of
from inspection_app.vocabulary import squeezed

# "2-" and "unfit?" lie between grades.
_QUALIFIERS = tuple("-–—+?")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Scale:
    """Says which grade each label stands for.

    The user's answers come first, then a preset or an index's edges, then the usual names.
    """

    def __init__(
        self, grades: Mapping[str, int | None], name: str = "", *, is_for_all: bool = False
    ) -> None:
        """Build the scale. `is_for_all` says that `name` was given for every column, not this."""
        self.name, self.is_for_all = name, is_for_all
        self.edges = edges_of(name) if name else None
        preset = PRESETS[name].grades if name in PRESETS else {}
        self._given = {
            names.label_key(label): NOT_INSPECTED if grade is None else grade - 1
            for label, grade in (*preset.items(), *grades.items())
        }
        # The labels that the user gave a grade.
        self.answered = {names.label_key(label) for label, grade in grades.items() if grade}
        self.numbers = {it for it in self._given if names.is_number(it) and self._given[it] >= 0}
        # Told that 0 is grade 1, or that 5 is, we cannot go on reading 2 as grade 2.
        self.renumbered = bool(self.edges) or any(
            float(key) < 1 or min(float(key), 4) != self._given[key] + 1 for key in self.numbers
        )
        numbers = {} if self.renumbered else {str(grade + 1): grade for grade in range(4)}
        phrases = {" ".join(names.words(it)): self._given[it] for it in preset if it[1:2].islower()}
        self._known = {**names.NAMED_GRADES, **numbers, **phrases}
        # On a scale of five states, III is the third of those.
        for number, numeral in enumerate(_ROMAN if preset and self.renumbered else (), 1):
            self._known.pop(numeral, None)
            self._known.pop(numeral.replace("v", "у"), None)
            if str(number) in preset:
                self._known[numeral] = self._given[str(number)]
        self._in_headers = {
            squeezed(key): grade
            for key, grade in {**self._known, **self._given}.items()
            if grade != NOT_INSPECTED and not key.startswith("-")
        }

    def was_given(self, label: str) -> bool:
        return names.label_key(label) in self._given or bool(self.edges and names.is_number(label))

    def grade_of(self, label: str) -> int | None:
        """Return a whole label's grade as an index, NOT_INSPECTED, or None if it is unknown."""
        key = names.label_key(label)
        if not key:
            return NOT_INSPECTED
        if key in self._given:
            return self._given[key]
        if names.is_number(key):
            return self._band(float(key)) if self.edges else self._known.get(key)
        if key.startswith(_QUALIFIERS) or key.rstrip(").").endswith(_QUALIFIERS):
            return None
        words = names.words(key)
        if (grade := self._known.get(" ".join(words))) is not None:
            return grade
        # "3 - unfit" or "unfit (III)": both halves must say the same.
        for cut in (1, -1):
            first, second = (self._known.get(" ".join(half)) for half in (words[:cut], words[cut:]))
            if first is not None and first == second:
                return first
        return None

    def grade_in_header(self, label: str) -> int | None:
        """Return the grade's index for a label that has lost its spaces in a header, or None."""
        if label[:1].isdigit() and self._known.get(label[0], -1) == self._in_headers.get(label[1:]):
            return self._known[label[0]]
        return self._in_headers.get(label)

    def bands(self) -> dict[str, int]:
        """Return an index's ranges, such as "70 – <85", each with its grade's index."""
        low, high = INDEX_RANGE
        cuts = [low, *sorted(self.edges or ())]
        found = {f"{start:g} – <{end:g}": start for start, end in pairwise(cuts)}
        found[f"{cuts[-1]:g} – {high}"] = cuts[-1]
        return {text: self._band(start) or 0 for text, start in found.items()}

    def _band(self, value: float) -> int | None:
        """Return the grade for an index's value. One on an edge goes with the higher values."""
        if not self.edges or not INDEX_RANGE[0] <= value <= INDEX_RANGE[1]:
            return None
        reached = sum(value >= edge for edge in self.edges)
        return reached if self.edges[0] < self.edges[1] else 3 - reached


STANDARD_SCALE = Scale({})


def is_usual_grade(label: str) -> bool:
    return STANDARD_SCALE.grade_of(label) not in (None, NOT_INSPECTED)
