"""The screening cut-off: the order-statistic rule of Neyman-Pearson classification."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.binomial import SLACK, chance_of_at_most
from inspection_app.core.curve import Curve
from inspection_app.core.metrics import Point
from inspection_app.core.settings import Settings


@dataclass(frozen=True)
class Screening:
    """`point` is None with too few unfit objects, and with no probabilities."""

    unfit: int
    unfit_needed: int
    allowed_misses: int | None
    index: int | None
    point: Point | None

    @property
    def unfit_lacking(self) -> int:
        return max(0, self.unfit_needed - self.unfit)

    def passes(self, scores: Floats) -> Mask:
        """Which fit-or-unfit scores are at or above the cut-off. With none, nothing is."""
        if self.point is None or self.point.cutoff is None:
            return np.zeros(len(scores), np.bool_)
        return scores >= self.point.cutoff


def allowed_misses(unfit: int, rate: float, confidence: float) -> int | None:
    """The largest m with BinomialCDF(m; unfit, rate) <= 1 - confidence."""
    risk = (1 - confidence) * (1 + SLACK)
    allowed = bisect_right(range(unfit), risk, key=lambda m: chance_of_at_most(m, unfit, rate))
    return allowed - 1 if allowed else None


def unfit_needed(rate: float, confidence: float) -> int:
    return math.ceil((math.log1p(-confidence) + SLACK) / math.log1p(-rate))


def screen(unfit: int, curve: Curve | None, rate: float, confidence: float) -> Screening:
    needed, allowed = unfit_needed(rate, confidence), allowed_misses(unfit, rate, confidence)
    if allowed is None or curve is None:
        return Screening(unfit, needed, allowed, None, None)
    index = curve.lowest_with_at_most(allowed)
    return Screening(unfit, needed, allowed, index, curve.point(index))


def price_by_limit(curve: Curve, settings: Settings) -> list[tuple[float, Point]]:
    """The screening point at each of a range of allowed miss rates that can be promised."""
    top = min(0.99, max(0.3, 1.5 * settings.max_miss_rate))
    limits = sorted({*np.linspace(0, top, 61)[1:].round(6).tolist(), settings.max_miss_rate})
    points = (screen(curve.negatives, curve, rate, settings.confidence).point for rate in limits)
    return [(rate, point) for rate, point in zip(limits, points, strict=True) if point]
