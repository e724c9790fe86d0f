"""An extra column as groups of objects: its values, or bands where it holds many numbers."""

import math
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Texts

_BANDS = 7
_MOST_UNBANDED = 12
# What people and programs write in a column of numbers where they have none.
_NO_NUMBER = {"", "-", "–", "—", "?", "na", "n/a", "nan", "null", "none", "unknown", "невідомо"}


@dataclass(frozen=True, eq=False)
class Groups:
    """`labels[codes[i]]` is the group of object i. Labels are in their natural order."""

    codes: Ints
    labels: list[str]


def distinct(values: Texts) -> tuple[Ints, list[str]]:
    """Each value's index among the distinct values, and those."""
    texts = values.tolist()
    index = dict(zip(dict.fromkeys(texts), count()))
    return np.fromiter(map(index.__getitem__, texts), np.int32, len(texts)), list(index)


def as_numbers(texts: list[str]) -> Floats | None:
    """The texts as numbers, NaN where one is left blank. None if any is a word or a code."""
    numbers = np.full(len(texts), np.nan)
    for index, text in enumerate(texts):
        plain = "".join(text.split()).replace(",", ".")
        if plain.casefold() in _NO_NUMBER:
            continue
        if "_" in plain or (plain[0] == "0" and plain[1:2].isdigit()):
            return None
        try:
            numbers[index] = float(plain)
        except ValueError:
            return None
    return None if np.isinf(numbers).any() else numbers


def group_by(values: Texts) -> Groups:
    codes, texts = distinct(values)
    numbers = as_numbers(texts)
    if numbers is not None and len(np.unique(numbers[~np.isnan(numbers)])) > _MOST_UNBANDED:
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
    """Bands with round edges and roughly equal numbers of objects."""
    blank = np.isnan(numbers)
    known = numbers[~blank]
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
    bands = np.where(blank, len(labels) - 1, np.searchsorted(edges, numbers, "right"))
    used, codes = np.unique(bands, return_inverse=True)
    return Groups(codes, [labels[band] for band in used])


def _round_step(gap: float, whole: bool) -> float:
    """1, 5, 10, 50 and so on: the largest that is not much wider than the gap."""
    power = 10.0 ** math.floor(math.log10(1.5 * gap))
    step = 5 * power if 5 * power <= 1.5 * gap else power
    return max(step, 1.0) if whole else step


def _band_label(low: float, high: float, whole: bool) -> str:
    if not whole:
        return f"{low:.12g} – <{high:.12g}"
    return f"{low:.12g}" if high - low == 1 else f"{low:.12g}–{high - 1:.12g}"
