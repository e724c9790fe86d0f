"""The screening cut-off: the order-statistic rule of Neyman-Pearson classification."""

from bisect import bisect_right
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.binomial import SLACK, chance_of_at_most
from inspection_app.core.decision.sample_size import least_unfit
from inspection_app.core.decision.sampling import Support
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.metrics.thresholds import printable_cutoff, risk_threshold
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.rate import Rate
from inspection_app.core.settings import Settings


@dataclass(frozen=True)
class Screening:
    unfit: int
    unfit_needed: int
    allowed_misses: int | None
    # None with too few unfit objects, with no probabilities, and where the promise is withheld.
    point: Point | None = None
    # The rule as people read it: inspect where the risk is above this.
    risk_threshold: float | None = None
    # Among the fit objects, those that it sends for inspection.
    price: Rate | None = None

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


def screen(measurement: Measurement, settings: Settings, support: Support) -> Screening:
    limit, confidence = settings.max_miss_rate, settings.confidence
    unfit, curve = int(measurement.confusion_by_id[UNFIT:].sum()), measurement.fit_curve_by_id
    needed, allowed = least_unfit(0, limit, confidence), allowed_misses(unfit, limit, confidence)
    if allowed is None or curve is None or support == "withheld":
        return Screening(unfit, needed, allowed)
    point, threshold = curve.point(curve.lowest_with_at_most(allowed)), None
    if point.cutoff is not None:
        # Among all rows, so that the printed rule also splits an id's other rows alike.
        below = measurement.curves[FIT_VS_UNFIT].score_below(point.cutoff)
        threshold = risk_threshold(point.cutoff, below)
        point = replace(point, printed_cutoff=printable_cutoff(point.cutoff, below))
    price = Rate(point.fn, point.positives, confidence)
    return Screening(unfit, needed, allowed, point, threshold, price)


def screening_by_limit(
    measurement: Measurement, settings: Settings, support: Support
) -> dict[float, Screening]:
    """The cut-off at each of a range of allowed miss rates that can be promised."""
    top = min(0.99, max(0.3, 1.5 * settings.max_miss_rate))
    limits = sorted({*np.linspace(0, top, 61)[1:].round(6).tolist(), settings.max_miss_rate})
    found = {it: screen(measurement, replace(settings, max_miss_rate=it), support) for it in limits}
    return {limit: screening for limit, screening in found.items() if screening.point}
