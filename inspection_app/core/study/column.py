"""A column of the stock, such as material or year built: a number or a text for each object."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, Texts
from inspection_app.core.written_numbers import (
    DecimalMark,
    as_number,
    decimal_mark_of,
    without_currency,
)
from inspection_app.vocabulary import NO_NUMBER


@dataclass(frozen=True, eq=False)
class Column:
    """Holds each distinct text once. Object i has `texts[codes[i]]`, exactly as written."""

    codes: Ints
    texts: Texts
    # How its file writes fractions, where that is known.
    decimal_mark: DecimalMark = ""

    @classmethod
    def of(cls, values: Sequence[str]) -> "Column":
        place = dict(zip(dict.fromkeys(values), count()))
        codes = np.fromiter(map(place.__getitem__, values), np.int32, len(values))
        return cls(codes, np.array([*place], object))

    @classmethod
    def blank(cls, size: int) -> "Column":
        return cls(np.zeros(size, np.int8), np.array([""], object))

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def numbers(self) -> Floats | None:
        """Return each of `texts` as a number, NaN for a blank. None in a text column."""
        return as_numbers(self.texts.tolist(), self.decimal_mark)

    @property
    def values(self) -> Texts:
        return np.asarray(self.texts[self.codes])

    @property
    def filled(self) -> Mask:
        return np.array([bool(text.strip()) for text in self.texts], np.bool_)[self.codes]

    def take(self, chosen: Ints | Mask | slice) -> "Column":
        return replace(self, codes=self.codes[chosen])

    def compacted(self) -> "Column":
        """Return the column without the texts that no object holds."""
        used = np.bincount(self.codes, minlength=len(self.texts)) > 0
        codes = (used.cumsum(dtype=np.int32) - 1)[self.codes]
        return replace(self, codes=codes, texts=self.texts[used])

    def take_or_blank(self, places: Ints) -> "Column":
        """Return the column of the objects at these places. The place -1 gives a blank."""
        return stacked([self, Column.blank(1)]).take(places).compacted()

    def with_values(self, objects: Ints, values: "Column") -> "Column":
        both = stacked([self, values])
        codes = both.codes[: len(self)].copy()
        codes[objects] = both.codes[len(self) :]
        return replace(both, codes=codes).compacted()

    def differs_from(self, other: "Column") -> Mask:
        """Return which objects' values differ. "1982" is "1982.0", and "Steel" is "steel "."""
        both = stacked([self, other])
        meanings = Column.of([text.strip().casefold() for text in both.texts]).codes[both.codes]
        differs: Mask = meanings[: len(self)] != meanings[len(self) :]
        if self.numbers is not None and other.numbers is not None:
            differs &= self.numbers[self.codes] != other.numbers[other.codes]
        return differs


def stacked(columns: Sequence[Column]) -> Column:
    """Return the columns as one, each under the one before."""
    first = columns[0]
    if all(column.texts is first.texts for column in columns):
        return replace(first, codes=np.concatenate([column.codes for column in columns]))
    texts = Column.of([*chain.from_iterable(column.texts for column in columns)])
    starts = np.cumsum([0, *(len(column.texts) for column in columns)])
    codes = [texts.codes[start:][it.codes] for start, it in zip(starts, columns, strict=False)]
    marks = {column.decimal_mark for column in columns if column.decimal_mark}
    return Column(np.concatenate(codes), texts.texts, marks.pop() if len(marks) == 1 else "")


def as_numbers(texts: list[str], decimal_mark: DecimalMark = "") -> Floats | None:
    """Return the texts as numbers, NaN for a blank. None if any is a word or a code.

    With no `decimal_mark`, "1,200" is 1200 unless another of the texts has a decimal comma.
    """
    marks: str = decimal_mark or "." + decimal_mark_of(it for it in texts if "," in it)
    numbers = np.full(len(texts), np.nan)
    for index, text in enumerate(texts):
        text = text.strip()
        if text.casefold() in NO_NUMBER:
            continue
        is_code = text[0] == "0" and text[1:2].isdigit()
        # Beside digits, three capitals are more often part of a code than a currency.
        bare = text if text[0].isalpha() else without_currency(text)
        if is_code or (number := as_number(bare, marks)) is None:
            return None
        numbers[index] = number
    return None if np.isinf(numbers).any() else numbers
