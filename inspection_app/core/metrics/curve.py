"""A binary problem sorted once, into cumulative counts at its distinct scores.

An object is positive when its score is at or above the cut-off, and tied scores move together.
Every curve, operating point and dragged cut-off is read from these counts.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.metrics.curve_sums import CurveSums, Summary
from inspection_app.core.metrics.thresholds import printable_cutoff
from inspection_app.core.metrics.two_by_two import Counts, Point

# Objects at a time. Working arrays of this size are reused by the allocator and stay in the
# processor's cache, which halves the time of the same steps on a million.
_BLOCK = 131_072


@dataclass(frozen=True, eq=False)
class Curve:
    """Index 0 is "nothing is positive", with an infinite cut-off; the last is "everything is"."""

    cutoffs: Floats
    tp: Ints
    fp: Ints
    # Log loss summed over the positive objects, and over the negative ones.
    positive_loss: float
    negative_loss: float
    summary: Summary | None

    def __len__(self) -> int:
        return len(self.cutoffs)

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def log_loss(self) -> float | None:
        objects = self.positives + self.negatives
        return (self.positive_loss + self.negative_loss) / objects if objects else None

    def counts(self, indices: Ints) -> Counts:
        tp, fp = self.tp[indices], self.fp[indices]
        return Counts(tp, fp, self.positives - tp, self.negatives - fp)

    def point(self, index: int) -> Point:
        tp, fp = int(self.tp[index]), int(self.fp[index])
        point = Point.of(tp, fp, self.positives - tp, self.negatives - fp)
        if not index:
            return point
        cutoff = float(self.cutoffs[index])
        printed = printable_cutoff(cutoff, self.score_below(cutoff))
        return replace(point, cutoff=cutoff, printed_cutoff=printed)

    def score_below(self, cutoff: float) -> float | None:
        """The highest score that this cut-off does not reach."""
        below = self.index_at(cutoff) + 1
        return float(self.cutoffs[below]) if below < len(self) else None

    def indices_at(self, cutoffs: Floats) -> Ints:
        """The candidates that split the objects as these cut-offs do."""
        return len(self) - 1 - np.searchsorted(self.cutoffs[::-1], cutoffs)

    def index_at(self, cutoff: float) -> int:
        return int(self.indices_at(np.array([cutoff]))[0])

    def lowest_with_at_most(self, false_positives: int) -> int:
        # In the array's own type, or numpy would convert the whole array to search it.
        return int(np.searchsorted(self.fp, self.fp.dtype.type(false_positives), "right")) - 1

    def histogram(self, edges: Floats) -> tuple[Ints, Ints]:
        """How many positive and negative objects score between the edges; the last bin is open."""
        at = self.indices_at(np.append(edges[:-1], np.inf))
        return -np.diff(self.tp[at]), -np.diff(self.fp[at])

    @cached_property
    def outline(self) -> Ints:
        """The candidates to draw: few enough to paint at once, with the ends and corners kept."""
        if len(self) <= 600:
            return np.arange(len(self))
        travelled = self.tp / max(self.positives, 1) + self.fp / max(self.negatives, 1)
        evenly = np.searchsorted(travelled, np.linspace(0, travelled[-1], 300))
        # Precision moves fastest over the first few objects.
        first = np.geomspace(1, len(self) - 1, 60).astype(np.int64)
        by_cutoff = self.indices_at(np.linspace(0, 1, 101))
        marked = [self.summary.youden, self.summary.zero_fp] if self.summary else []
        # The candidate before each step keeps the corner of a jump over tied scores.
        kept = np.concatenate([evenly, evenly - 1, first, by_cutoff, [*marked, len(self) - 1]])
        return np.unique(kept.clip(0, len(self) - 1))


def sweep(scores: Floats, positive: Mask) -> Curve:
    """Sort non-negative scores and count."""
    size, positives = len(scores), int(np.count_nonzero(positive))
    # A non-negative float's bits order like an integer's. The shift makes room for the label,
    # so no argsort is needed, and drops the sign of -0.0.
    keys = np.empty(size + 1, np.uint64)
    np.left_shift(scores.view(np.uint64), 1, out=keys[:size])
    keys[:size] |= positive
    keys[:size].sort()

    # The curve is filled from its highest cut-off down, over the keys that are done with.
    cutoffs = keys.view(np.float64)[::-1]
    tp, fp = np.empty((2, size + 1), np.int32)
    cutoffs[0], tp[0], fp[0] = np.inf, 0, 0
    sums, filled, stop = CurveSums(positives, size - positives), 1, size
    while stop:
        # A block ends where a tie does.
        start = int(np.searchsorted(keys[:stop], keys[max(0, stop - _BLOCK)] >> 1 << 1))
        labels = keys[start:stop].astype(np.uint8) & 1
        ascending = (keys[start:stop] >> 1).view(np.float64)
        sums.add_negative_loss(ascending, labels)
        found = _count(ascending, labels, int(tp[filled - 1]), size - stop)
        last, filled, stop = filled - 1, filled + len(found[0]), start
        new = slice(last + 1, filled)
        cutoffs[new], tp[new], fp[new] = found
        sums.add(last, cutoffs[last:filled], tp[last:filled], fp[last:filled])

    columns = cutoffs[:filled], tp[:filled], fp[:filled]
    if filled < size // 2:  # many ties: give the spare memory back
        columns = columns[0][::-1].copy()[::-1], columns[1].copy(), columns[2].copy()
    return Curve(*columns, sums.positive_loss, sums.negative_loss, sums.summary())


def _count(ascending: Floats, labels: Ints, tp_above: int, above: int) -> tuple[Floats, Ints, Ints]:
    """A block's distinct scores from the highest, with TP and FP at each."""
    cutoffs, tp = ascending[::-1], np.cumsum(labels[::-1], dtype=np.int32)
    differs = ascending[1:] != ascending[:-1]
    if differs.all():
        objects: Ints = np.arange(1, len(tp) + 1, dtype=np.int32)
    else:
        ends = np.flatnonzero(np.append(differs[::-1], True))
        cutoffs, tp, objects = ascending.take(len(tp) - 1 - ends), tp.take(ends), ends + 1
    tp += tp_above
    return cutoffs, tp, objects + above - tp
