"""The metrics of a 2x2 matrix. Tables, help and JSON all come from the one list here.

Formulas take arrays, so a point, a whole curve and a bootstrap share them. They work in floats:
products of counts overflow 64-bit integers at about 110,000 objects.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from inspection_app.core.arrays import Floats, defined, ratio
from inspection_app.language import mark


class Counts:
    def __init__(self, tp: ArrayLike, fp: ArrayLike, fn: ArrayLike, tn: ArrayLike) -> None:
        self.tp, self.fp, self.fn, self.tn = (np.asarray(n, np.float64) for n in (tp, fp, fn, tn))
        self.positives, self.negatives = self.tp + self.fn, self.fp + self.tn

    def roc(self) -> tuple[Floats, Floats]:
        return ratio(self.fp, self.negatives), ratio(self.tp, self.positives)

    def precision_recall(self) -> tuple[Floats, Floats]:
        """Recall first, as it is plotted."""
        return ratio(self.tp, self.positives), ratio(self.tp, self.tp + self.fp)


@dataclass(frozen=True)
class Metric:
    key: str
    name: str
    formula: Callable[[Counts], Floats]
    meaning: str
    good_for: str
    bad_for: str
    undefined_when: str


def _youden(c: Counts) -> Floats:
    return ratio(c.tp * c.tn - c.fp * c.fn, c.positives * c.negatives)


def _mcc(c: Counts) -> Floats:
    # Grouped so that a perfect model gives exactly 1.
    spread = (c.positives * c.negatives) * ((c.tp + c.fp) * (c.fn + c.tn))
    return ratio(c.tp * c.tn - c.fp * c.fn, np.sqrt(spread))


_NO_OBJECTS = mark("there are no objects")
_ONE_SIDE = mark("all objects are truly on one side")
_EMPTY_MARGIN = mark("the model, or the truth, puts all objects on one side")

_METRICS = (
    Metric(
        "sensitivity",
        mark("Sensitivity (recall)"),
        lambda c: ratio(c.tp, c.positives),
        mark("Of the objects that are truly positive, the share that the model calls positive."),
        mark("Seeing how much of the positive side is found."),
        mark("Calling everything positive makes it perfect."),
        mark("no object is truly positive"),
    ),
    Metric(
        "specificity",
        mark("Specificity"),
        lambda c: ratio(c.tn, c.negatives),
        mark("Of the objects that are truly negative, the share that the model calls negative."),
        mark("In “fit or unfit”, it is the share of unfit objects caught."),
        mark("Calling everything negative makes it perfect."),
        mark("no object is truly negative"),
    ),
    Metric(
        "ppv",
        mark("Precision (PPV)"),
        lambda c: ratio(c.tp, c.tp + c.fp),
        mark("Of the objects that the model calls positive, the share that truly are."),
        mark("In “fit or unfit”, it says how far a pass can be relied on."),
        mark("It is high for any model when nearly all objects are positive."),
        mark("the model calls no object positive"),
    ),
    Metric(
        "npv",
        mark("Negative predictive value"),
        lambda c: ratio(c.tn, c.tn + c.fn),
        mark("Of the objects that the model calls negative, the share that truly are."),
        mark("In “fit or unfit”, it says how many alarms are real."),
        mark("It says nothing of the unfit objects that raised no alarm."),
        mark("the model calls no object negative"),
    ),
    Metric(
        "accuracy",
        mark("Accuracy"),
        lambda c: ratio(c.tp + c.tn, c.positives + c.negatives),
        mark("The share of all objects that the model gets right."),
        mark("A first look, when the sides are of similar size."),
        mark("It stays high when every one of a few unfit objects is missed."),
        _NO_OBJECTS,
    ),
    Metric(
        "balanced_accuracy",
        mark("Balanced accuracy"),
        lambda c: (_youden(c) + 1) / 2,
        mark("The mean of sensitivity and specificity."),
        mark("Giving a small side the same weight as a large one."),
        mark("It equals (J + 1) / 2, so it carries no new information."),
        _ONE_SIDE,
    ),
    Metric(
        "f1",
        mark("F1"),
        lambda c: ratio(2 * c.tp, 2 * c.tp + c.fp + c.fn),
        mark("Precision and sensitivity in one number, from 0 (worst) to 1 (best)."),
        mark("A rare positive side: it falls when many of the objects called positive are not."),
        mark("A common positive side: it stays high even if most unfit objects are passed."),
        mark("no object is positive, truly or by the model"),
    ),
    Metric(
        "mcc",
        mark("MCC"),
        _mcc,
        mark("The Matthews correlation of the model with the truth: 0 is chance, 1 is perfect."),
        mark("Using all four cells of the matrix, whichever side is called positive."),
        mark("It counts a dangerous error the same as a harmless one."),
        _EMPTY_MARGIN,
    ),
    Metric(
        "nmcc",
        mark("nMCC"),
        lambda c: (_mcc(c) + 1) / 2,
        mark("The Matthews correlation rescaled from 0 to 1: 0.5 is chance, 1 is perfect."),
        mark("Sides of unequal size: it is high only when both are graded well."),
        mark("Chance already scores 0.5, so a weak model can look passable."),
        _EMPTY_MARGIN,
    ),
    Metric(
        "youden_j",
        mark("Youden index J"),
        _youden,
        mark("Sensitivity plus specificity minus 1: 0 is chance, 1 is perfect."),
        mark("A yardstick that does not depend on how common each side is."),
        mark("It ignores costs, and how many objects stand behind each rate."),
        _ONE_SIDE,
    ),
    Metric(
        "dor",
        mark("Odds ratio"),
        lambda c: ratio(c.tp * c.tn, c.fp * c.fn),
        mark("How many times higher the odds of a positive call are for a truly positive object."),
        mark("Comparing models across stocks with different shares of unfit objects."),
        mark("It has no upper limit, and swings widely when errors are few."),
        mark("one of the two kinds of error never occurs"),
    ),
)
METRICS = {metric.key: metric for metric in _METRICS}


@dataclass(frozen=True)
class Point:
    """A 2x2 matrix and its metrics. `cutoff` is None as graded, and where nothing is positive."""

    cutoff: float | None
    tp: int
    fp: int
    fn: int
    tn: int
    metrics: Mapping[str, float | None]

    @classmethod
    def of(cls, tp: int, fp: int, fn: int, tn: int, cutoff: float | None = None) -> "Point":
        counts = Counts(tp, fp, fn, tn)
        metrics = {metric.key: defined(metric.formula(counts)) for metric in _METRICS}
        return cls(cutoff, tp, fp, fn, tn, metrics)

    @property
    def counts(self) -> Counts:
        return Counts(self.tp, self.fp, self.fn, self.tn)

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def false_negative_rate(self) -> float | None:
        """In "fit or unfit", the share of fit objects sent for inspection."""
        return defined(ratio(self.fn, self.positives))
