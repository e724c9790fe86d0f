"""Narrowing a list of objects by its columns. Each distinct text is judged only once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.numbers import plain
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.language import localised, shortened, tr, trn, whole

# With more different texts than this, a part of one is typed, and none is ticked.
MOST_VALUES = 500


@dataclass(frozen=True)
class OneOf:
    """Matches any of these texts, in any letter case and with any spaces around."""

    values: tuple[str, ...]


@dataclass(frozen=True)
class Containing:
    text: str


@dataclass(frozen=True)
class Between:
    """Matches the numbers in a range, with both its ends.

    None leaves an end open. A probability is in percent.
    """

    low: float | None
    high: float | None
    with_blanks: bool = False


Condition = OneOf | Containing | Between


@dataclass(frozen=True)
class Filter:
    column: str
    condition: Condition


@dataclass(frozen=True)
class Range:
    """Says what a column of numbers holds among the listed objects."""

    low: float
    high: float
    blanks: int
    is_percent: bool


@dataclass(frozen=True)
class Values:
    """Counts the listed objects that hold each text. Past `MOST_VALUES`, `counts` is None."""

    counts: dict[str, int] | None


def filterable(rows: LazyRows) -> dict[str, Field]:
    """Return the columns to filter by, each under a name of its own. Ids are left to the search."""
    found: dict[str, Field] = {}
    for place, field in enumerate(rows.fields, 1):
        if field.column is not None or field.values.dtype.kind == "f":
            found[f"{field.title} ({place})" if field.title in found else field.title] = field
    return found


def applying(rows: LazyRows, filters: Sequence[Filter]) -> list[Filter]:
    """Return the filters whose column this list has, and of the kind that they were made for."""
    fields = filterable(rows)

    def fits(field: Field, condition: Condition) -> bool:
        is_range = isinstance(condition, Between)
        return _numbers(field) is not None if is_range else field.column is not None

    return [it for it in filters if it.column in fields and fits(fields[it.column], it.condition)]


def filtered(rows: LazyRows, filters: Sequence[Filter]) -> LazyRows:
    """Return the rows that meet all of `filters`, which have to apply."""
    fields, order = filterable(rows), rows.order
    for it in filters:
        order = order[_meeting(fields[it.column], it.condition)[order]]
    return replace(rows, order=order)


def contents(field: Field, order: Ints) -> Range | Values:
    if (numbers := _numbers(field)) is not None:
        known = numbers[order][~np.isnan(numbers[order])]
        if len(known) or field.column is None:
            low, high = (float(known.min()), float(known.max())) if len(known) else (0, 100)
            return Range(low, high, len(order) - len(known), field.column is None)
    assert field.column is not None
    texts, counts = field.column.texts, np.bincount(field.column.codes[order])
    held = np.flatnonzero(counts)
    if len(held) > MOST_VALUES:
        return Values(None)
    spelled: dict[str, str] = {}
    found: Counter[str] = Counter()
    for code in held:
        found[spelled.setdefault(_meaning(texts[code]), texts[code].strip())] += int(counts[code])
    return Values(dict(sorted(found.items(), key=lambda it: (not it[0], it[0].casefold()))))


def filter_name(one: Filter, field: Field) -> str:
    unit = "\N{NO-BREAK SPACE}%" if field.column is None else ""
    match one.condition:
        case OneOf(values):
            said = ", ".join(shortened(it, 20) or tr("(empty)") for it in values[:3])
            if len(values) > 3:
                said = trn("{n} value", "{n} values", len(values))
        case Containing(text):
            said = tr("contains “{text}”", text=shortened(text, 20))
        case Between(low, high, with_blanks):
            ends = [None if it is None else as_typed(it) + unit for it in (low, high)]
            said = tr("{low} to {high}", low=ends[0], high=ends[1])
            if None in ends:
                said = f"≥ {ends[0]}" if ends[0] else f"≤ {ends[1]}" if ends[1] else tr("not empty")
            said = tr("{range}, or empty", range=said) if with_blanks else said
    return f"{shortened(one.column, 24)}: {said}"


def filters_sentence(found: int, listed: int) -> str:
    return tr("The filters leave {found} of {listed}.", found=whole(found), listed=whole(listed))


def as_typed(number: float) -> str:
    """Return a number as text with no thousands' marks, which a year does not take."""
    return plain(number).replace(localised(","), "")


def _meaning(text: str) -> str:
    return text.strip().casefold()


def _numbers(field: Field) -> Floats | None:
    """Return the field's number for each object, or None for a column of text."""
    if field.column is None:
        return np.asarray((100 * field.values).round(10))
    numbers = field.column.numbers
    return None if numbers is None else numbers[field.column.codes]


def _meeting(field: Field, condition: Condition) -> Mask:
    if isinstance(condition, Between):
        numbers = _numbers(field)
        assert numbers is not None
        low = -np.inf if condition.low is None else condition.low
        high = np.inf if condition.high is None else condition.high
        return (numbers >= low) & (numbers <= high) | np.isnan(numbers) & condition.with_blanks
    assert field.column is not None
    texts = map(_meaning, field.column.texts.tolist())
    if isinstance(condition, OneOf):
        meets = map({*map(_meaning, condition.values)}.__contains__, texts)
        return np.fromiter(meets, np.bool_)[field.column.codes]
    part = _meaning(condition.text)
    return np.fromiter((part in text for text in texts), np.bool_)[field.column.codes]
