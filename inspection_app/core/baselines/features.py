"""A register's columns as the numbers that a model learns from. No grade has a say in this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.study.column import Column, as_numbers, stacked
from inspection_app.core.study.study import Study

Inputs = NDArray[np.float32]
# A text column's commonest values each get an input, and the rest count as one.
MOST_VALUES = 30
_DATE = re.compile(r"^\s*(?:(\d{4})(?:[./-]\d\d?){2}|(?:\d\d?[./-]){2}(\d{4}))(?:[ T].*)?$")
_TEXTS_SAMPLED, _SHARE_OF_NUMBERS = 200, 0.8


@dataclass(frozen=True, eq=False)
class Feature:
    """Holds each object's value: a number, NaN for a gap, or a text's code, -1 for a gap."""

    values: Floats | Ints
    is_text: bool

    @classmethod
    def of(cls, column: Column) -> "Feature":
        if (numbers := _numbers(column)) is not None:
            return cls(numbers[column.codes], is_text=False)
        folded = Column.of(["", *(text.strip().casefold() for text in column.texts)])
        return cls(folded.codes[1:][column.codes] - 1, is_text=True)

    @property
    def filled(self) -> Mask:
        return np.asarray(self.values >= 0 if self.is_text else ~np.isnan(self.values))


def column_feature(study: Study, name: str, surveys: Sequence[int]) -> Feature:
    """Return the column over the whole stock, once for each survey, with its values of the time."""
    return Feature.of(stacked([study.surveys[at].all_columns(study.stock)[name] for at in surveys]))


def previous_grade(study: Study, surveys: Sequence[int]) -> Feature:
    """Return each object's last grade before each of these surveys, however far back it lies."""
    return Feature(
        np.concatenate([study.known_before_survey(at).grades for at in surveys]), is_text=True
    )


def inputs_of(features: Sequence[Feature], inspected: Mask) -> Inputs:
    """Return the features as a model's inputs, with a row for each object."""
    encoded = (
        _by_value(it, inspected) if it.is_text else _by_rank(it, inspected) for it in features
    )
    return np.stack([one for several in encoded for one in several], axis=1, dtype=np.float32)


def _by_value(feature: Feature, inspected: Mask) -> list[Floats | Mask]:
    values, counts = np.unique(feature.values[inspected], return_counts=True)
    return [feature.values == it for it in values[np.argsort(-counts, kind="stable")[:MOST_VALUES]]]


def _by_rank(feature: Feature, inspected: Mask) -> list[Floats | Mask]:
    """Return ranks, so that no unit or stray value matters. A gap ranks midway, and is marked."""
    filled = feature.filled
    known = np.sort(feature.values[inspected & filled])
    ranks = sum(np.searchsorted(known, feature.values, side) for side in ("left", "right"))
    # With a mean of 0 and a variance of 1.
    scaled = np.where(filled, (ranks - len(known)) / max(len(known), 1) * np.sqrt(3), 0)
    return [scaled] if filled[inspected].all() else [scaled, ~filled]


def _numbers(column: Column) -> Floats | None:
    """Return the number for each text, or None for a column of words.

    Among numbers, an odd word such as "N" or "c. 1900" is a gap. A date is its year.
    """

    def each(texts: Sequence[str]) -> Floats:
        found = (as_numbers([_DATE.sub(r"\1\2", text)], column.decimal_mark) for text in texts)
        return np.array([np.nan if it is None else it[0] for it in found])

    if column.numbers is not None:
        return column.numbers
    sample = [text for text in column.texts[:_TEXTS_SAMPLED] if text.strip()]
    is_numeric = np.mean(~np.isnan(each(sample))) >= _SHARE_OF_NUMBERS
    return each(column.texts.tolist()) if is_numeric else None
