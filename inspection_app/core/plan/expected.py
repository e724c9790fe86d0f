"""How many unfit objects to expect, going by the tested ones.

A model's own probabilities may be far off: one that orders objects well can still expect four
times too many. So its risks are mapped to the shares that were found, by isotonic regression.
"""

import math
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats
from inspection_app.core.binomial import special_functions
from inspection_app.core.grades import EMERGENCY, GRADES, UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.risks import turned
from inspection_app.core.rate import Rate


@dataclass(frozen=True, eq=False)
class Chances:
    """Holds the share of tested objects found at each risk. It never falls as the risk rises."""

    risks: Floats
    shares: Floats
    overall: float
    # Of a model's one score only the order counts, so nothing is drawn between two risks.
    is_stepped: bool = False

    def at(self, risks: Floats) -> Floats:
        """Return the chance at each risk. No risk (NaN) gets the share among all tested objects."""
        if self.is_stepped:
            found = self.shares.take(self.risks.searchsorted(risks), mode="clip")
        else:
            found = np.interp(risks, self.risks, self.shares)
        return np.where(np.isnan(risks), self.overall, found)


def chances_of(measurement: Measurement, least_grade: int, by_grades: bool) -> Chances:
    """Return the chances of `least_grade` or worse, which is UNFIT or EMERGENCY.

    With `by_grades`, a risk is a predicted grade, 1 to 4.
    """
    from scipy.optimize import isotonic_regression  # slow to import

    curve, by_id = measurement.fit_curve_by_id, measurement.by_id
    if by_grades or curve is None or by_id.scores is None:
        confusion = measurement.confusion_by_id
        risks = np.add(GRADES, 1.0)
        objects, found = confusion.sum(axis=0), confusion[least_grade:].sum(axis=0)
        risks, objects, found = (it[objects > 0] for it in (risks, objects, found))
    else:
        steps = curve.steps
        risks, found = turned(steps.cutoffs[1:], measurement.output.ranking), np.diff(steps.fp)
        objects = found + np.diff(steps.tp)
        if least_grade > UNFIT:
            places = steps.indices_at(by_id.scores[by_id.true == EMERGENCY])
            found = np.bincount(places, minlength=len(steps))[1:]
    fit = isotonic_regression(found / objects, weights=objects)
    ends = np.unique([fit.blocks[:-1], fit.blocks[1:] - 1])
    overall, is_score = float(found.sum() / objects.sum()), bool(measurement.output.score_scale)
    return Chances(risks[ends], fit.x[ends].clip(0, 1), overall, is_score and not by_grades)


@dataclass(frozen=True)
class Left:
    """Holds how many of some grade or worse a list is expected to leave, and how many it may."""

    expected: float
    high: int


def left_behind(found: float, missed: Rate, *, at_least: float, at_most: int) -> Left | None:
    """Return what a list that finds so many leaves, if it `missed` so many of the tested ones.

    Isotonic regression alone says 0 below the least risky unfit object, so it is only the floor.
    None where the list would have found none of the tested ones.
    """
    caught = missed.objects - missed.events
    if not caught:
        return None
    expected = max(at_least, found * (missed.events + 1) / caught)
    shape = max(1, round(found)), caught, missed.events + 1
    high = max(math.ceil(round(at_least, 9)), _quantile(*shape, missed.confidence, at_most))
    return Left(min(expected, at_most), min(high, at_most))


def _quantile(r: int, a: int, b: int, share: float, most: int) -> int:
    """Return that quantile of the beta negative binomial distribution, or `most` if it is more."""
    log_beta = special_functions().betaln
    first, size = log_beta(a + r, b) - log_beta(a, b), 256
    while True:
        counts = np.arange(min(size, most), dtype=np.float64)
        steps = np.log((r + counts) * (b + counts) / ((counts + 1) * (a + b + r + counts)))
        cumulative = np.exp(first + np.append(0, steps.cumsum())).cumsum()
        if cumulative[-1] >= share or size >= most:
            return min(most, int(np.searchsorted(cumulative, share - 1e-12)))
        size *= 8
