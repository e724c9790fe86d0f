"""The figures over a whole curve: log loss, AUC and its variance, average precision, best points.

The objects come sorted, as a `Curve` holds them.

The AUC comes from *misranks*. An object's misrank counts the objects of the other side that stand
on the wrong side of it: 2 for each, and 1 for a tie. Their mean gives the AUC, and their spread
DeLong's variance. For the four objects in `curve.sweep` they are 0, 1, 1 and 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask

LOSS_FLOOR = 1e-15
# Objects at a time, so that the working arrays stay small and in the processor's cache.
_BLOCK = 131_072
# So many floored chances can be multiplied without underflow.
_FACTORS = 16


@dataclass(frozen=True)
class Summary:
    """Holds what a curve with both sides present comes to."""

    auc: float
    # DeLong's; None with fewer than two objects on a side.
    auc_variance: float | None
    average_precision: float
    # The cut-offs of the highest Youden index, and of the most found with no false positive.
    youden: float
    zero_fp: float


@dataclass(frozen=True)
class _Rises:
    """Holds the cut-offs at which positive objects enter, lowest first. No other changes a sum.

    Counts are floats here, since sums of their products would overflow an integer.
    """

    cutoffs: Floats
    # The positive objects, and the negative ones, that score just the cut-off.
    entering: Floats
    tied: Floats
    tp: Floats
    fp: Floats


def loss(chance_of_truth: Floats) -> Floats:
    """Return each object's log loss, from the probability given to what was true."""
    return 0.0 - np.log(np.maximum(chance_of_truth, LOSS_FLOOR))


def sum_curve(
    scores: Floats, positive: Mask, *, has_loss: bool
) -> tuple[float, float, Summary | None]:
    """Return the summed log loss of the positive objects, that of the negative, and the summary."""
    positives = int(np.count_nonzero(positive))
    sums = _Sums(positives, len(scores) - positives)
    for block in _blocks(scores):
        sums.add(scores[block], positive[block], has_loss)
    return sums.positive_loss, sums.negative_loss, sums.summary()


def _blocks(scores: Floats) -> Iterator[slice]:
    """Yield blocks of objects, from the highest scores down. No tie is split between two."""
    stop = len(scores)
    while stop:
        start = int(scores.searchsorted(scores[max(0, stop - _BLOCK)]))
        yield slice(start, stop)
        stop = start


class _Sums:
    """Keeps running totals over the objects added so far, which are those of the highest scores."""

    def __init__(self, positives: int, negatives: int) -> None:
        self.positives, self.negatives = positives, negatives
        self.tp = self.fp = 0
        self.positive_loss = self.negative_loss = self.precisions = 0.0
        self.misranks = self.positive_squares = self.negative_squares = 0.0
        self.best_j, self.youden, self.zero_fp = 0.0, np.inf, np.inf

    def add(self, scores: Floats, positive: Mask, has_loss: bool) -> None:
        places = np.flatnonzero(positive)
        self.tp, self.fp = self.tp + len(places), self.fp + len(scores) - len(places)
        if has_loss:
            chances = 1 - scores
            chances[places] = 1  # so that a positive object adds nothing
            self.negative_loss += _summed_loss(chances)
        if len(places):
            of_positives = scores.take(places)
            self.positive_loss += _summed_loss(of_positives) if has_loss else 0
            rises = self._rises(scores, places, of_positives)
            self.precisions += _total(rises.entering, rises.tp / (rises.tp + rises.fp))
            self._add_points(rises)
            self._add_misranks(rises)

    def _rises(self, scores: Floats, places: Ints, cutoffs: Floats) -> _Rises:
        """Return a block's rises, from the places and the scores of its positive objects."""
        entering, tied = np.ones(len(places)), np.zeros(len(places))
        positives_below = np.arange(len(places), dtype=np.float64)
        if (scores[1:] == scores[:-1]).any():
            firsts = np.flatnonzero(np.append(True, cutoffs[1:] != cutoffs[:-1]))
            positives_below = firsts.astype(np.float64)
            entering = np.diff(positives_below, append=len(places))
            places, cutoffs, tied = places.take(firsts), cutoffs.take(firsts), tied[: len(firsts)]
            shared = np.flatnonzero(scores.take(places - 1) == cutoffs)
            tied[shared] = places[shared] - scores.searchsorted(cutoffs[shared])
        negatives_below = places - positives_below - tied
        return _Rises(cutoffs, entering, tied, self.tp - positives_below, self.fp - negatives_below)

    def _add_points(self, rises: _Rises) -> None:
        # J times both sides' sizes is a whole number, so a tie is exact. It goes to the highest.
        j = rises.tp * self.negatives - rises.fp * self.positives
        if (best := j.max()) > self.best_j:
            self.best_j, self.youden = best, float(rises.cutoffs[j == best][-1])
        if not rises.fp[-1]:
            self.zero_fp = float(rises.cutoffs[rises.fp.argmin()])

    def _add_misranks(self, rises: _Rises) -> None:
        entering, misrank = rises.entering, 2 * rises.fp - rises.tied
        of_entering = entering * misrank
        self.misranks += float(of_entering.sum())
        self.positive_squares += _total(of_entering, misrank)
        # A negative's misrank is made up by the rises at and below it, and so is its square.
        # These are the rises' parts in the squares of all the negatives.
        self.negative_squares += 4 * _total(of_entering, self.positives - rises.tp)
        self.negative_squares += 2 * _total(of_entering, entering)
        self.negative_squares -= _total(entering, entering, rises.tied)

    def summary(self) -> Summary | None:
        positives, negatives, misranks = self.positives, self.negatives, self.misranks
        if not (pairs := positives * negatives):
            return None
        variance = None
        if min(positives, negatives) > 1:
            variance = _variance(misranks, self.positive_squares, positives, negatives)
            variance += _variance(misranks, self.negative_squares, negatives, positives)
        auc = (2 * pairs - misranks) / (2 * pairs)
        return Summary(auc, variance, self.precisions / positives, self.youden, self.zero_fp)


def _summed_loss(chances: Floats) -> float:
    if chances.min() < LOSS_FLOOR:
        chances = np.maximum(chances, LOSS_FLOOR)
    # Logarithms are slow, and log a + log b = log ab.
    grouped = len(chances) - len(chances) % _FACTORS
    products = chances[:grouped].reshape(_FACTORS, -1).prod(axis=0)
    return 0.0 - float(np.log(np.append(products, chances[grouped:])).sum())


def _variance(misranks: float, squares: float, own: int, other: int) -> float:
    """Return one side's part of DeLong's variance, from its summed misranks and squares."""
    spread = max(0.0, squares - misranks**2 / own) / (own - 1)
    return spread / (2 * other) ** 2 / own


def _total(*factors: Floats) -> float:
    """Sum the elements' products. Not by `np.dot`, whose own threads would fight ours."""
    return float(np.einsum(",".join("i" * len(factors)) + "->", *factors))
