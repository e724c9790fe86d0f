"""The figures over a whole curve, added up stretch by stretch as the curve is counted."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints

LOSS_FLOOR = 1e-15
# So many floored chances can be multiplied without underflow, and then share one logarithm.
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


def loss(chance_of_truth: Floats) -> Floats:
    """Each object's log loss, from the probability given to what was true."""
    return 0.0 - np.log(np.maximum(chance_of_truth, LOSS_FLOOR))


class CurveSums:
    """Counts are whole numbers whose products stay below 2**53, so floats hold them exactly.

    An object's *misrank* is twice the number of objects of the other side that stand on the wrong
    side of it, a tie counting half. Its mean gives the AUC, and its spread DeLong's variance.
    """

    def __init__(self, positives: int, negatives: int) -> None:
        self._positives, self._negatives = positives, negatives
        self.positive_loss = self.negative_loss = 0.0
        self._misranks = self._positive_squares = self._negative_squares = self._precision = 0.0
        self._best_j, self._youden, self._zero_fp = 0.0, 0, 0

    def add_negative_loss(self, scores: Floats, labels: Ints) -> None:
        chances = 1 - scores
        np.maximum(chances, labels, out=chances)  # a positive object's becomes 1, and adds nothing
        np.maximum(chances, LOSS_FLOOR, out=chances)
        grouped = len(chances) - len(chances) % _FACTORS
        products = chances[:grouped].reshape(_FACTORS, -1).prod(axis=0)
        self.negative_loss -= float(np.log(products).sum() + np.log(chances[grouped:]).sum())

    def add(self, first: int, cutoffs: Floats, tp: Ints, fp: Ints) -> None:
        """A stretch of the curve from index `first`, whose own objects are already counted."""
        if not fp[0]:
            self._zero_fp = first + int(np.count_nonzero(fp == 0)) - 1
        # Only the candidates at which a positive object enters can change any of these figures.
        before = np.flatnonzero(tp[1:] != tp[:-1])
        tps, fps = np.empty((2, len(before) + 1))
        tps[0], tps[1:] = tp[0], tp[1:].take(before)
        fps[0], fps[1:] = fp[0], fp[1:].take(before)
        tp_after, fp_after, fp_before = tps[1:], fps[1:], fp.take(before).astype(np.float64)
        entering = tp_after - tps[:-1]

        self.positive_loss += _total(entering, loss(cutoffs[1:][before]))
        self._precision += _total(entering, tp_after / (tp_after + fp_after))
        scaled_j = tp_after * self._negatives - fp_after * self._positives
        if len(before) and scaled_j[best := int(scaled_j.argmax())] > self._best_j:
            self._best_j, self._youden = float(scaled_j[best]), first + int(before[best]) + 1

        misranks = fp_after + fp_before
        self._misranks += _total(entering, misranks)
        self._positive_squares += _total(entering, misranks, misranks)
        # The negatives between two entries all have the same positives below them.
        below = self._positives - tps
        self._negative_squares += 4 * _total(fp_before - fps[:-1], below[:-1], below[:-1])
        self._negative_squares += 4 * float((fp[-1] - fps[-1]) * below[-1] ** 2)
        if (tied := fp_after - fp_before).any():
            misranks = below[:-1] + below[1:]
            self._negative_squares += _total(tied, misranks, misranks)

    def summary(self) -> Summary | None:
        positives, negatives = self._positives, self._negatives
        if not (positives and negatives):
            return None

        def variance(squares: float, own: int, other: int) -> float:
            spread = max(0.0, squares - self._misranks**2 / own) / (own - 1)
            return spread / (2 * other) ** 2 / own

        pairs = 2 * positives * negatives
        return Summary(
            auc=(pairs - self._misranks) / pairs,
            auc_variance=None
            if min(positives, negatives) < 2
            else variance(self._positive_squares, positives, negatives)
            + variance(self._negative_squares, negatives, positives),
            average_precision=self._precision / positives,
            youden=self._youden,
            zero_fp=self._zero_fp,
        )


def _total(*factors: Floats) -> float:
    # Not BLAS, whose own threads would fight ours.
    return float(np.einsum(",".join("i" * len(factors)) + "->", *factors))
