"""How many unfit objects to expect, going by the tested ones.

A model's own probabilities may be far off: one that orders objects well can still expect four
times too many. So its risks are mapped to the shares that were found, by isotonic regression.
"""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import EMERGENCY, GRADES, UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.problems import SCORE_DECIMALS


@dataclass(frozen=True, eq=False)
class Chances:
    """The share of tested objects found at each risk. It never falls as the risk rises."""

    risks: Floats
    shares: Floats
    overall: float

    def at(self, risks: Floats) -> Floats:
        """An object with no risk (NaN) gets the share among all tested objects."""
        return np.where(np.isnan(risks), self.overall, np.interp(risks, self.risks, self.shares))


def chances_of(measurement: Measurement, least_grade: int, by_grades: bool) -> Chances:
    """Of UNFIT or worse, or of EMERGENCY. With `by_grades`, a risk is a predicted grade, 1 to 4."""
    from scipy.optimize import isotonic_regression  # slow to import

    curve, by_id = measurement.fit_curve_by_id, measurement.by_id
    if by_grades or curve is None or by_id.scores is None:
        confusion = measurement.confusion_by_id
        risks = np.add(GRADES, 1.0)
        objects, found = confusion.sum(axis=0), confusion[least_grade:].sum(axis=0)
        risks, objects, found = (it[objects > 0] for it in (risks, objects, found))
    else:
        steps = curve.steps
        risks, found = (1 - steps.cutoffs[1:]).round(SCORE_DECIMALS), np.diff(steps.fp)
        objects = found + np.diff(steps.tp)
        if least_grade > UNFIT:
            places = steps.indices_at(by_id.scores[by_id.true == EMERGENCY])
            found = np.bincount(places, minlength=len(steps))[1:]
    fit = isotonic_regression(found / objects, weights=objects)
    ends = np.unique([fit.blocks[:-1], fit.blocks[1:] - 1])
    return Chances(risks[ends], fit.x[ends].clip(0, 1), float(found.sum() / objects.sum()))


def likely_range(chances: Floats, confidence: float) -> tuple[int, int]:
    """The central range of how many objects are unfit, where each has its own chance."""
    cumulative, tail = _chance_of_each_count(chances).cumsum(), (1 - confidence) / 2
    ends: Ints = np.searchsorted(cumulative, [tail, 1 - tail]).clip(max=len(chances))
    return int(ends[0]), int(ends[1])


def _chance_of_each_count(chances: Floats) -> Floats:
    """The product of the polynomials (1 - p) + p z, taken in pairs."""
    padded = np.zeros(1 << len(chances).bit_length())
    padded[: len(chances)] = chances
    products = np.column_stack([1 - padded, padded])
    while len(products) > 1:
        spectra = np.fft.rfft(products, 2 * products.shape[1])
        products = np.fft.irfft(spectra[::2] * spectra[1::2])
    return np.asarray(products[0])
