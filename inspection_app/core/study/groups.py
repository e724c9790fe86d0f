"""An extra column as groups of objects: its values, or bands where it holds many numbers."""

import math
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.study.column import Column

_BANDS = 7
_MOST_UNBANDED = 12


@dataclass(frozen=True, eq=False)
class Groups:
    """`labels[codes[i]]` is the group of object i. Labels are in their natural order."""

    codes: Ints
    labels: list[str]


def group_by(column: Column) -> Groups:
    column = column.compacted()
    codes, texts, numbers = column.codes, column.texts.tolist(), column.numbers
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
