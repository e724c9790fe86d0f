"""An extra column as groups of objects: its values, or bands where it holds many numbers."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.settings import Settings, column_and_value
from inspection_app.core.study.column import Column
from inspection_app.core.study.stock import Stock
from inspection_app.vocabulary import is_a_code

UNSEEN = -1
MAX_GROUPS = 1_000
_BANDS = 7
_NUMBER = r"-?\d+(?:\.\d+)?(?:e[+-]\d+)?"
# A number, or a band as it is labelled or typed: "< 1960", "≥ 2010", "1960–1969", "0.5 – <2.5".
_BAND = re.compile(
    rf"(?P<only>{_NUMBER})|<\s*(?P<below>{_NUMBER})|(?:≥|>=)\s*(?P<least>{_NUMBER})"
    rf"|(?P<low>{_NUMBER})\s*[–-]\s*(?:<\s*(?P<high>{_NUMBER})|(?P<last>{_NUMBER}))"
)
_MOST_UNBANDED = 12
_LONGEST_NAME = 100


@dataclass(frozen=True, eq=False)
class Groups:
    """Holds object i's group as `labels[codes[i]]`. Labels are in their natural order."""

    codes: Ints
    labels: list[str]
    # Where the groups are bands of numbers: their edges, and each band's group or UNSEEN.
    edges: Sequence[float] = ()
    group_of_band: Sequence[int] = ()

    @property
    def is_free_text(self) -> bool:
        """Return whether these are notes or addresses, rather than kinds.

        That is so with long texts, or with mostly one for each object.
        """
        filled = [code for code, label in enumerate(self.labels) if label]
        sizes = np.bincount(self.codes, minlength=len(self.labels))[filled]
        if len(filled) > _MOST_UNBANDED and 2 * (sizes == 1).sum() > sizes.sum():
            return True
        return 2 * sum(len(label) > _LONGEST_NAME for label in self.labels) > len(filled)

    def locate(self, column: Column) -> Ints:
        """Return the groups of other objects, by their values in the same column."""
        if self.edges:
            bands = _bands(each_number(column), self.edges)
            return np.asarray(self.group_of_band)[bands][column.codes]
        place = {label.casefold(): code for code, label in enumerate(self.labels)}
        of_texts = np.array([place.get(it.strip().casefold(), UNSEEN) for it in column.texts])
        return of_texts[column.codes]


def having(column: Column, value: str) -> Mask:
    """Return which objects have this value, in any letter case, or a number in this band."""
    found = np.array([it.strip().casefold() == value.casefold() for it in column.texts], np.bool_)
    if band := _BAND.fullmatch(value):
        numbers = each_number(column)
        ends = {name: float(text) for name, text in band.groupdict().items() if text}
        low = ends.get("least", ends.get("low", -np.inf))
        high = ends.get("below", ends.get("high", ends.get("last", np.inf) + 1))
        found |= numbers == ends["only"] if "only" in ends else (numbers >= low) & (numbers < high)
    elif not value and column.numbers is not None:
        found |= np.isnan(column.numbers)
    return found[column.codes]


def groups_of(header: str, column: Column) -> Groups:
    """Return the column's groups. Numbers that are codes, as of towns, are not cut into bands."""
    return group_by(column, MAX_GROUPS if is_a_code(header) else _MOST_UNBANDED)


def group_by(column: Column, most_unbanded: int = _MOST_UNBANDED) -> Groups:
    column = column.compacted()
    codes, texts, numbers = column.codes, column.texts.tolist(), column.numbers
    if numbers is not None and len(np.unique(numbers[~np.isnan(numbers)])) > most_unbanded:
        return _banded(numbers[codes])
    # "Steel" and "steel " are one group, under the commoner spelling.
    sizes = np.bincount(codes).tolist()
    folded = [text.strip().casefold() for text in texts]
    spelling = {key: text for _, text, key in sorted(zip(sizes, texts, folded, strict=True))}
    order = sorted(spelling)
    if numbers is not None:
        value = dict(zip(folded, np.nan_to_num(numbers, nan=np.inf).tolist(), strict=True))
        order.sort(key=value.__getitem__)
    place = dict(zip(order, count()))
    merged = np.array([place[key] for key in folded], np.int32)
    return Groups(merged[codes], [spelling[key].strip() for key in order])


def _banded(numbers: Floats) -> Groups:
    """Group the numbers into bands with round edges and roughly equal numbers of objects."""
    known = numbers[~np.isnan(numbers)]
    whole = bool((known == known.round()).all())
    cuts = np.unique(np.quantile(known, np.linspace(0, 1, _BANDS + 1)))
    gaps = np.diff(cuts)
    steps = [_round_step(gap, whole) for gap in np.minimum(gaps[:-1], gaps[1:])]
    rounded = {
        float(f"{round(cut / step) * step:.12g}")
        for cut, step in zip(cuts[1:-1], steps, strict=True)
    }
    edges = sorted(edge for edge in rounded if cuts[0] < edge <= cuts[-1])
    # Nearly all objects share one value: set them apart from the rest.
    edges = edges or [
        float(known[known > cuts[0]].min() if known.min() == np.median(known) else cuts[-1])
    ]
    labels = [
        f"< {edges[0]:.12g}",
        *(_band_label(low, high, whole) for low, high in pairwise(edges)),
        f"≥ {edges[-1]:.12g}",
        "",
    ]
    used, codes = np.unique(_bands(numbers, edges), return_inverse=True)
    group_of_band = np.full(len(labels), UNSEEN)
    group_of_band[used] = np.arange(len(used))
    return Groups(codes, [labels[band] for band in used], edges, group_of_band.tolist())


def _bands(numbers: Floats, edges: Sequence[float]) -> Ints:
    """Return each number's band. The last band holds the blanks."""
    return np.where(np.isnan(numbers), len(edges) + 1, np.searchsorted(edges, numbers, "right"))


def each_number(column: Column) -> Floats:
    """Return each text's number, or NaN. A word among new objects must not hide their numbers."""
    if column.numbers is not None:
        return column.numbers
    alone = (
        replace(column, texts=column.texts[at : at + 1]).numbers for at in range(len(column.texts))
    )
    return np.array([np.nan if number is None else number[0] for number in alone])


def _round_step(gap: float, whole: bool) -> float:
    """Return the largest of 1, 5, 10, 50 and so on that is not much wider than the gap."""
    power = 10.0 ** math.floor(math.log10(1.5 * gap))
    step = 5 * power if 5 * power <= 1.5 * gap else power
    return max(step, 1.0) if whole else step


def _band_label(low: float, high: float, whole: bool) -> str:
    if not whole:
        return f"{low:.12g} – <{high:.12g}"
    return f"{low:.12g}" if high - low == 1 else f"{low:.12g}–{high - 1:.12g}"


def fitted_to(stock: Stock, settings: Settings) -> Settings:
    """Drop settings that name a column or value the stock lacks, or a column of too many values."""
    columns = {name.casefold(): column for name, column in stock.columns.items()}

    def can_group(name: str) -> bool:
        column = columns.get(name.casefold())
        return column is not None and len(group_by(column).labels) <= MAX_GROUPS

    def can_be_met(condition: str) -> bool:
        name, value = column_and_value(condition)
        return name.casefold() in columns and bool(having(columns[name.casefold()], value).any())

    return replace(
        settings,
        by=[*filter(can_group, settings.by)],
        always_inspect=[*filter(can_be_met, settings.always_inspect)],
        guarantee_by=settings.guarantee_by if can_group(settings.guarantee_by or "") else None,
    )
