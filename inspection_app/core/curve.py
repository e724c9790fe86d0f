"""A binary problem sorted once, into cumulative counts at its distinct scores.

An object is positive when its score is at or above the cut-off, and tied scores move together.
Every curve, operating point and dragged cut-off is read from these counts.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.metrics import Counts, Point

LOSS_FLOOR = 1e-15


@dataclass(frozen=True)
class Summary:
    """What a curve with both sides present comes to. The points are indices into the curve."""

    auc: float
    # DeLong's; None with fewer than two objects on a side.
    auc_variance: float | None
    average_precision: float
    youden: int
    zero_fp: int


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
        cutoff = float(self.cutoffs[index]) if index else None
        return Point.of(tp, fp, self.positives - tp, self.negatives - fp, cutoff)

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
    size = len(scores)
    # A non-negative float's bits order like an integer's. The shift makes room for the label,
    # so no argsort is needed, and drops the sign of -0.0.
    keys = np.empty(size + 1, np.uint64)
    np.left_shift(scores.view(np.uint64), 1, out=keys[:size])
    keys[:size] |= positive
    keys[:size].sort()
    is_positive = (keys[:size].astype(np.uint8) & 1).view(np.bool_)
    keys >>= 1
    ascending = keys.view(np.float64)
    ascending[size] = np.inf
    losses = _losses(ascending[:size], is_positive)

    tp = np.zeros(size + 1, np.int32)
    np.cumsum(is_positive[::-1], dtype=np.int32, out=tp[1:])
    starts_tie = np.ones(size + 1, np.bool_)
    np.not_equal(ascending[1:], ascending[:-1], out=starts_tie[1:])
    starts = np.flatnonzero(starts_tie)
    at_or_above = size - starts[::-1]
    tp = tp.take(at_or_above)
    fp = np.subtract(at_or_above, tp, dtype=np.int32)
    summary = _summarise(tp, fp) if tp[-1] and fp[-1] else None
    return Curve(ascending.take(starts)[::-1], tp, fp, *losses, summary)


def loss(chance_of_truth: Floats) -> Floats:
    """Each object's log loss, from the probability given to what was true."""
    return 0.0 - np.log(np.maximum(chance_of_truth, LOSS_FLOOR))


def _losses(scores: Floats, positive: Mask) -> tuple[float, float]:
    return float(loss(scores.compress(positive)).sum()), float(
        loss(1 - scores.compress(~positive)).sum()
    )


def _summarise(tp: Ints, fp: Ints) -> Summary:
    positives, negatives = int(tp[-1]), int(fp[-1])
    # Only the candidates at which a positive object enters can change any of these figures.
    before = np.flatnonzero(tp[1:] != tp[:-1])
    # Whole numbers below 2**53, so the sums and comparisons in floats are exact.
    tp_after = tp[1:].take(before).astype(np.float64)
    fp_after = fp[1:].take(before).astype(np.float64)
    entering = np.diff(tp_after, prepend=0)

    # Twice the number of negatives that outrank each entering positive, a tie counting half.
    outranked = fp_after + fp.take(before)
    auc = 1 - _dot(entering, outranked) / (2 * positives * negatives)
    precision = _dot(entering, tp_after / (tp_after + fp_after)) / positives

    scaled_j = tp_after * negatives - fp_after * positives
    best = int(scaled_j.argmax())
    youden = int(before[best]) + 1 if scaled_j[best] > 0 else 0
    zero_fp = int(np.searchsorted(fp, fp.dtype.type(0), "right")) - 1

    variance = None
    if min(positives, negatives) > 1:
        tied = 2 * fp_after - outranked
        # The negatives between two entries are all outranked by the same positives.
        between = np.diff(fp_after, prepend=0) - tied
        tp_before = tp_after - entering
        of_positives = _squares(entering, outranked, 2 * negatives * (1 - auc))
        of_negatives = (
            _squares(between, 2 * tp_before, 2 * positives * auc)
            + _squares(tied, tp_before + tp_after, 2 * positives * auc)
            + (negatives - fp_after[-1]) * (2 * positives * (1 - auc)) ** 2
        )
        variance = math.fsum(
            total / (2 * other) ** 2 / (own * (own - 1))
            for total, own, other in (
                (of_positives, positives, negatives),
                (of_negatives, negatives, positives),
            )
        )
    return Summary(auc, variance, precision, youden, zero_fp)


def _squares(weights: Floats, values: Floats, mean: float) -> float:
    return _dot(weights, np.square(values - mean))


def _dot(a: Floats, b: Floats) -> float:
    # Not BLAS, whose own threads would fight ours and make the last digit depend on the machine.
    return float(np.einsum("i,i->", a, b))
