"""A binary problem sorted once, into cumulative counts at its distinct scores.

Every curve, operating point and dragged cut-off is read from these counts. `sweep` makes them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.metrics.curve_sums import Summary, negative_loss, sum_curve
from inspection_app.core.metrics.thresholds import printable_cutoff
from inspection_app.core.metrics.two_by_two import Counts, Point


@dataclass(frozen=True, eq=False)
class Curve:
    """An array element for each candidate cut-off, from the highest to the lowest.

    Index 0 is "nothing is positive", with an infinite cut-off; the last is "everything is".
    """

    cutoffs: Floats
    # The truly positive objects, and the truly negative ones, that score at least the cut-off.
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
    """Count the true and false positives at every cut-off that makes a difference.

    `scores` and `positive` have an element for each object, in any order: its score, which must
    not be negative, and whether it is truly positive. A cut-off calls an object positive where
    score >= cut-off, so tied objects move together. Four objects:

        score   truly           cut-off   tp   fp
                                    inf    0    0
          0.9   positive            0.9    1    0
          0.6   positive
          0.6   negative            0.6    2    1
          0.2   negative            0.2    2    2

    Of the four pairs of a positive and a negative object, three are in the right order and one is
    tied, so the AUC is 3.5 / 4.
    """
    ascending, labels = _sort(scores, positive)
    loss_of_negatives = negative_loss(ascending[:-1], labels)
    cutoffs, tp, fp = _accumulate(ascending, labels)
    loss_of_positives, summary = sum_curve(cutoffs, tp, fp)
    return Curve(cutoffs, tp, fp, loss_of_positives, loss_of_negatives, summary)


def _sort(scores: Floats, positive: Mask) -> tuple[Floats, Ints]:
    """The scores from the lowest, each with its label: 1 if truly positive, 0 if not.

    One more score, with no label, ends them: infinity, the cut-off that no object reaches.
    """
    # A non-negative float's bits order like an integer's, and its sign bit is spare. Shifting that
    # out makes room for the label, so a plain sort will do. An argsort doubles evaluation's time.
    ascending = np.empty(len(scores) + 1)
    ascending[-1], keys = np.inf, ascending[:-1].view(np.uint64)
    np.left_shift(scores.view(np.uint64), 1, out=keys)
    keys |= positive
    keys.sort()
    labels = keys.astype(np.uint8) & 1
    keys >>= 1
    return ascending, labels


def _accumulate(ascending: Floats, labels: Ints) -> tuple[Floats, Ints, Ints]:
    """The distinct scores from the highest, with TP and FP at each."""
    tp = np.zeros(len(ascending), np.int32)
    tp[1:] = labels[::-1]
    np.cumsum(tp, out=tp)
    starts_a_tie = np.append(True, ascending[1:] != ascending[:-1])
    if starts_a_tie.all():  # no ties to merge, so nothing need be copied
        reached = np.arange(len(tp), dtype=np.int32)
    else:
        starts = np.flatnonzero(starts_a_tie)
        reached = len(tp) - 1 - starts[::-1].astype(np.int32)
        ascending, tp = ascending.take(starts), tp.take(reached)
    # The scores stay ascending in memory, where `indices_at` can search them without a copy.
    return ascending[::-1], tp, np.subtract(reached, tp, out=reached)
