"""Whether a model's probabilities mean what they say."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.curve_sums import loss
from inspection_app.core.metrics.problems import chance_not_fit
from inspection_app.core.rate import Rate

_BANDS = 10
# An object is confidently wrong when its true grade was given less than this.
CONFIDENTLY_WRONG = 0.05


@dataclass(frozen=True)
class Band:
    stated: float
    observed: Rate


@dataclass(frozen=True)
class Calibration:
    """Holds how well the stated probability of being unfit (grade 3 or 4) fits what was found."""

    bands: tuple[Band, ...]
    brier: float
    # The Brier score of giving every object the share of unfit objects in the stock.
    brier_of_no_model: float
    expected_unfit: float
    unfit: int


@dataclass(frozen=True, eq=False)
class Losses:
    """Holds each object's four-class log loss, and the objects from most wrong to least."""

    chance_of_truth: Floats
    loss: Floats
    worst_first: Ints
    confidently_wrong: int


def calibrate(true: Ints, probabilities: Floats, confidence: float) -> Calibration:
    stated, unfit = chance_not_fit(probabilities), true >= UNFIT
    band = np.minimum((stated * _BANDS).astype(np.int64), _BANDS - 1)
    sizes, sums = np.bincount(band), np.bincount(band, stated)
    found = np.bincount(band[unfit], minlength=len(sizes))
    bands = tuple(
        Band(float(total / size), Rate(int(events), int(size), confidence))
        for size, total, events in zip(sizes, sums, found, strict=True)
        if size
    )
    rate = float(unfit.mean())
    brier = float(np.square(stated - unfit).mean())
    return Calibration(bands, brier, rate * (1 - rate), float(stated.sum()), int(unfit.sum()))


def losses(true: Ints, probabilities: Floats) -> Losses:
    chance = probabilities[true, np.arange(len(true))]
    wrong = int((chance < CONFIDENTLY_WRONG).sum())
    return Losses(chance, loss(chance), np.lexsort((-true, chance)), wrong)
