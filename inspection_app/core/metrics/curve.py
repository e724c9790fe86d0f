"""A binary problem sorted once. Every curve, point and dragged cut-off is read from that order.

A cut-off calls an object positive where score >= cut-off, so tied objects move together. An
infinite one calls nothing positive.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.metrics.curve_steps import Steps, steps_of
from inspection_app.core.metrics.curve_sums import Summary, sum_curve
from inspection_app.core.metrics.thresholds import printable_cutoff
from inspection_app.core.metrics.two_by_two import Point

_BINS = 40


@dataclass(frozen=True, eq=False)
class Curve:
    # Every object's, from the lowest. Among equal scores, the negative objects come first.
    scores: Floats
    positive: Mask
    # Log loss summed over the positive objects, and over the negative ones.
    positive_loss: float
    negative_loss: float
    summary: Summary | None
    # Of a model's one score: the factor that gives these scores in its units. 0 for probabilities.
    sign: int = 0

    @cached_property
    def positives(self) -> int:
        return int(np.count_nonzero(self.positive))

    @property
    def negatives(self) -> int:
        return len(self.scores) - self.positives

    @property
    def log_loss(self) -> float | None:
        objects = len(self.scores)
        return (
            (self.positive_loss + self.negative_loss) / objects
            if objects and not self.sign
            else None
        )

    def point_at(self, cutoff: float) -> Point:
        """Return the point at this cut-off. Its own cut-off is the lowest score that is reached."""
        below = int(self.scores.searchsorted(cutoff))
        fn = int(np.count_nonzero(self.positive[:below]))
        tn = below - fn
        point = replace(Point.of(self.positives - fn, self.negatives - tn, fn, tn), sign=self.sign)
        if below == len(self.scores):
            return point
        lowest = float(self.scores[below])
        printed = printable_cutoff(lowest, self.score_below(lowest))
        return replace(point, cutoff=lowest, printed_cutoff=printed)

    def score_below(self, cutoff: float) -> float | None:
        """Return the highest score that this cut-off does not reach."""
        below = self.scores.searchsorted(cutoff)
        return float(self.scores[below - 1]) if below else None

    def cutoff_above(self, score: float) -> float:
        """Return the lowest cut-off that this score does not reach."""
        above = self.scores.searchsorted(score, "right")
        return float(self.scores[above]) if above < len(self.scores) else np.inf

    @cached_property
    def steps(self) -> Steps:
        """Return the counts at every cut-off that makes a difference.

        They are made late, since they take as much memory again and most curves are never drawn.
        """
        return steps_of(self.scores, self.positive)

    @cached_property
    def bins(self) -> Floats:
        """Return a histogram's edges. For one score, its outer bins take the farthest values."""
        if not self.sign:
            return np.arange(_BINS + 1) / _BINS
        low, high = self.scores[[len(self.scores) // 200, -1 - len(self.scores) // 200]]
        low, high = (low, high) if low < high else self.scores[[0, -1]]
        exact = (high - low) / (_BINS - 2) or 1.0
        power = 10.0 ** np.floor(np.log10(exact))
        width = next(it * power for it in (1, 2, 2.5, 5, 10) if it * power >= exact)
        steps = np.arange(np.floor(low / width), np.floor(high / width) + 2)
        return np.array([float(f"{it:.15g}") for it in steps * width])

    def point(self, step: int) -> Point:
        return self.point_at(float(self.steps.cutoffs[step]))

    @cached_property
    def outline(self) -> Ints:
        """Return the steps to draw."""
        summary = self.summary
        return self.steps.outline([summary.youden, summary.zero_fp] if summary else [])


def sweep(scores: Floats, positive: Mask, sign: int = 0) -> Curve:
    """Sort the objects, and sum up how well their scores part the two sides.

    `scores` and `positive` have an element for each object, in any order: its score, and whether it
    is truly positive. With no `sign`, a score is a probability. Four objects, and their steps:

        score   truly           cut-off   tp   fp
                                    inf    0    0
          0.9   positive            0.9    1    0
          0.6   positive
          0.6   negative            0.6    2    1
          0.2   negative            0.2    2    2

    Of the four pairs of a positive and a negative object, three are in the right order and one is
    tied, so the AUC is 3.5 / 4.
    """
    return curve_of(*(sort_any if sign else _sort)(scores, positive), sign)


def curve_of(scores: Floats, positive: Mask, sign: int) -> Curve:
    """Return the curve of objects that are in its order already."""
    return Curve(scores, positive, *sum_curve(scores, positive, has_loss=not sign), sign)


def sort_any(scores: Floats, positive: Mask) -> tuple[Floats, Mask]:
    """Sort scores of either sign. The negative ones are sorted by their size, and turned round."""
    is_negative = scores < 0
    below, above = np.flatnonzero(is_negative), np.flatnonzero(~is_negative)
    sizes, others = _sort(scores.take(below), ~positive.take(below))
    rest, sides = _sort(scores.take(above), positive.take(above))
    return np.concatenate([-sizes[::-1], rest]), np.concatenate([~others[::-1], sides])


def _sort(scores: Floats, positive: Mask) -> tuple[Floats, Mask]:
    # A non-negative float's bits order like an integer's, and its sign bit is spare. Shifting that
    # out makes room for the side, so a plain sort will do. An argsort doubles evaluation's time.
    keys = scores.view(np.uint64) << 1
    keys |= positive
    keys.sort()
    sides = keys.astype(np.uint8)
    sides &= 1
    keys >>= 1
    return keys.view(np.float64), sides.view(np.bool_)
