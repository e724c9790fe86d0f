"""Recognising a column by its header and a grade by its label, from resources/names.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping

from inspection_app import resources
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.reading.options import PREDICTED

_TABLES = tomllib.loads(resources.NAMES.read_text(encoding="utf-8"))
# People mix the Cyrillic і with the Latin i, in Roman numerals and in Ukrainian words alike.
_LOOKALIKES = str.maketrans(
    {"і": "i", "ё": "е", "ʼ": "'", "ⅰ": "i", "ⅱ": "ii", "ⅲ": "iii", "ⅳ": "iv"}
)
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d+)?(e[+-]\d\d)?")
_PREDICTION_OF = re.compile(r"prediction\s*\((.+)\)", re.IGNORECASE)


def _folded(text: str) -> str:
    # Not NFKC: a Cyrillic І read in the wrong code page is "²", which that would turn into 2.
    folded = unicodedata.normalize("NFC", text).casefold().translate(_LOOKALIKES)
    return folded.replace("−", "-").strip()


def squeezed(header: str) -> str:
    """A header without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", re.sub(r"(?<=\d)\.0+\b", "", _folded(header)))


def _roles(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {squeezed(name): role for role, names in table.items() for name in names}


_ROLES, _VAGUE_ROLES = _roles(_TABLES["columns"]), _roles(_TABLES["vague_columns"])
_PREFIXES, _SUFFIXES, _CONFIDENCES = (
    [squeezed(name) for name in _TABLES["probabilities"][kind]]
    for kind in ("prefixes", "suffixes", "confidence_only")
)
_FILLERS = [_folded(word) for word in _TABLES["grades"]["fillers"]]
_COUNTS = [squeezed(name) for name in _TABLES["hints"]["count_columns"]]
_MISSING = _TABLES["hints"]["missing_labels"]


def role_of(header: str) -> str | None:
    return PREDICTED if predicted_column(header) else _ROLES.get(squeezed(header))


def vague_role_of(header: str) -> str | None:
    return _VAGUE_ROLES.get(squeezed(header))


def predicted_column(header: str) -> str | None:
    """The X of "Prediction (X)", as KNIME and RapidMiner write it: the true grade's column."""
    match = _PREDICTION_OF.fullmatch(header)
    return match[1] if match else None


def is_confidence_only(header: str) -> bool:
    return squeezed(header) in _CONFIDENCES


def is_count(header: str) -> bool:
    return squeezed(header) in _COUNTS


def may_mean_missing(label: str) -> bool:
    return _folded(label) in _MISSING


def probability_labels(header: str) -> list[str]:
    """What would be the grade's label, if this header named a grade's probability."""
    # KNIME puts the column's name before the label: "P (condition=unfit)".
    key = squeezed(re.sub(r"\([^=]*=", "(", header))
    rests = [key.removeprefix(prefix) for prefix in _PREFIXES if key.startswith(prefix)]
    rests += [key.removesuffix(suffix) for suffix in _SUFFIXES if key.endswith(suffix)]
    bare = [rest.removeprefix(word) for rest in rests for word in _FILLERS if rest.startswith(word)]
    return [rest for rest in (*rests, *bare) if rest]


def label_key(label: str) -> str:
    """A label in the one spelling under which it is looked up: "3.0" and "3" are one."""
    text = _folded(label)
    if _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):.12g}"
    return " ".join(text.split())


def is_number(label: str) -> bool:
    return bool(_NUMBER.fullmatch(_folded(label)))


def _words(key: str) -> list[str]:
    return [word for word in re.split(r"[\s_\-–—:.()]+", key) if word and word not in _FILLERS]


_NAMED_GRADES = {
    " ".join(_words(_folded(name))): grade
    for grade in range(4)
    for name in _TABLES["grades"][str(grade + 1)]
}


class Scale:
    """The grade that each label stands for: the standard names, and the user's answers."""

    def __init__(self, answers: Mapping[str, int | None]) -> None:
        self._given = {
            label_key(label): NOT_INSPECTED if grade is None else grade - 1
            for label, grade in answers.items()
        }
        # Told that 0 is grade 1, or that 5 is, we cannot go on reading 2 as grade 2.
        self.renumbered = any(
            grade != NOT_INSPECTED and (float(key) < 1 or min(float(key), 4) != grade + 1)
            for key, grade in self._given.items()
            if is_number(key)
        )
        numbers = {} if self.renumbered else {str(grade + 1): grade for grade in range(4)}
        self._known = {**_NAMED_GRADES, **numbers}
        self._in_headers = {
            squeezed(key): grade
            for key, grade in {**self._known, **self._given}.items()
            if grade != NOT_INSPECTED and not key.startswith("-")
        }

    def was_given(self, label: str) -> bool:
        return label_key(label) in self._given

    def grade_of(self, label: str) -> int | None:
        """The grade's index, NOT_INSPECTED, or None for an unknown label. Whole values only."""
        key = label_key(label)
        if not key:
            return NOT_INSPECTED
        if key in self._given:
            return self._given[key]
        if is_number(key) or key.startswith("-"):
            return self._known.get(key)
        words = _words(key)
        if (grade := self._known.get(" ".join(words))) is not None:
            return grade
        # "3 - unfit" or "unfit (III)": both halves must say the same.
        for cut in (1, -1):
            first, second = (self._known.get(" ".join(half)) for half in (words[:cut], words[cut:]))
            if first is not None and first == second:
                return first
        return None

    def grade_in_header(self, label: str) -> int | None:
        """The same for a label that has lost its spaces as part of a header."""
        if label[:1].isdigit() and self._known.get(label[0], -1) == self._in_headers.get(label[1:]):
            return self._known[label[0]]
        return self._in_headers.get(label)


STANDARD_SCALE = Scale({})
