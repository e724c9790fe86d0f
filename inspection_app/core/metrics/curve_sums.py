"""The figures over a whole curve: log loss, AUC and its variance, average precision, best points.

The AUC comes from *misranks*. An object's misrank counts the objects of the other side that stand
on the wrong side of it: 2 for each, and 1 for a tie. Their mean gives the AUC, and their spread
DeLong's variance. For the four objects in `curve.sweep` they are 0, 1, 1 and 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints

LOSS_FLOOR = 1e-15
# Elements at a time, so that the working arrays stay small and in the processor's cache.
_BLOCK = 131_072
# So many floored chances can be multiplied without underflow.
_FACTORS = 16


@dataclass(frozen=True)
class Summary:
    """What a curve with both sides present comes to. The points are indices into the curve."""

    auc: float
    # DeLong's; None with fewer than two objects on a side.
    auc_variance: float | None
    average_precision: float
    youden: int
    zero_fp: int


@dataclass(frozen=True)
class _Rises:
    """Candidates at which positive objects enter. No other candidate changes any of the sums.

    Counts are floats here, since sums of their products would overflow an integer.
    """

    index: Ints
    entering: Floats
    tp: Floats
    fp: Floats
    # At the candidate before, which leaves out the negatives that tie with those entering.
    fp_before: Floats


def loss(chance_of_truth: Floats) -> Floats:
    """Each object's log loss, from the probability given to what was true."""
    return 0.0 - np.log(np.maximum(chance_of_truth, LOSS_FLOOR))


def negative_loss(scores: Floats, labels: Ints) -> float:
    """The log loss summed over the objects whose label is 0."""
    total = 0.0
    for start in range(0, len(scores), _BLOCK):
        block = slice(start, start + _BLOCK)
        chances = 1 - scores[block]
        np.maximum(chances, labels[block], out=chances)  # a positive's becomes 1, and adds nothing
        np.maximum(chances, LOSS_FLOOR, out=chances)
        # Logarithms are slow, and log a + log b = log ab.
        grouped = len(chances) - len(chances) % _FACTORS
        products = chances[:grouped].reshape(_FACTORS, -1).prod(axis=0)
        total -= float(np.log(products).sum() + np.log(chances[grouped:]).sum())
    return total


def sum_curve(cutoffs: Floats, tp: Ints, fp: Ints) -> tuple[float, Summary | None]:
    """From a `Curve`'s arrays: the log loss summed over the positive objects, and the summary."""
    positives, negatives = int(tp[-1]), int(fp[-1])
    positive_loss = precisions = misranks = positive_squares = negative_squares = best_j = 0.0
    youden = 0
    for rises in _rises(tp, fp):
        entering = rises.entering
        positive_loss += _total(entering, loss(cutoffs[rises.index]))
        precisions += _total(entering, rises.tp / (rises.tp + rises.fp))

        # J times both sides' sizes is a whole number, so a tie is exact. It goes to the first.
        j = rises.tp * negatives - rises.fp * positives
        if j[best := j.argmax()] > best_j:
            best_j, youden = j[best], int(rises.index[best])

        misrank, tied = rises.fp + rises.fp_before, rises.fp - rises.fp_before
        misranks += _total(entering, misrank)
        positive_squares += _total(entering, misrank, misrank)
        # A negative's misrank is made up by the rises at and below it, and so is its square.
        # These are the rises' parts in the squares of all the negatives.
        misrank_of_tied = 2 * (positives - rises.tp) + entering
        negative_squares += 2 * _total(entering, misrank, misrank_of_tied)
        negative_squares -= _total(entering, entering, tied)

    if not (positives and negatives):
        return positive_loss, None
    pairs, variance = positives * negatives, None
    if min(positives, negatives) > 1:
        variance = _variance(misranks, positive_squares, positives, negatives)
        variance += _variance(misranks, negative_squares, negatives, positives)
    return positive_loss, Summary(
        auc=(2 * pairs - misranks) / (2 * pairs),
        auc_variance=variance,
        average_precision=precisions / positives,
        youden=youden,
        zero_fp=int(np.searchsorted(fp, fp[0], "right")) - 1,
    )


def _rises(tp: Ints, fp: Ints) -> Iterator[_Rises]:
    for start in range(0, len(tp), _BLOCK):
        stretch = tp[start : start + _BLOCK + 1]
        before = start + np.flatnonzero(stretch[1:] != stretch[:-1])
        if len(index := before + 1):
            tp_at, fp_at, fp_before = (
                it.astype(np.float64) for it in (tp.take(index), fp.take(index), fp.take(before))
            )
            yield _Rises(index, tp_at - tp.take(before), tp_at, fp_at, fp_before)


def _variance(misranks: float, squares: float, own: int, other: int) -> float:
    """One side's part of DeLong's variance, from the sums of its misranks and their squares."""
    spread = max(0.0, squares - misranks**2 / own) / (own - 1)
    return spread / (2 * other) ** 2 / own


def _total(*factors: Floats) -> float:
    """The sum of the elements' products. Not by `np.dot`, whose own threads would fight ours."""
    return float(np.einsum(",".join("i" * len(factors)) + "->", *factors))
