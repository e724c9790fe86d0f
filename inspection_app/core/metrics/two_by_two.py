"""The metrics of a 2x2 matrix. Their names and meanings are in `content/figures.py`.

Formulas take arrays, so a point, a whole curve and a bootstrap share them. They work in floats:
products of counts overflow 64-bit integers at about 110,000 objects.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from inspection_app.core.arrays import Floats, defined, ratio, share


class Counts:
    def __init__(self, tp: ArrayLike, fp: ArrayLike, fn: ArrayLike, tn: ArrayLike) -> None:
        self.tp, self.fp, self.fn, self.tn = (np.asarray(n, np.float64) for n in (tp, fp, fn, tn))
        self.positives, self.negatives = self.tp + self.fn, self.fp + self.tn

    def roc(self) -> tuple[Floats, Floats]:
        return ratio(self.fp, self.negatives), ratio(self.tp, self.positives)

    def precision_recall(self) -> tuple[Floats, Floats]:
        """Return recall and precision, in that order, as they are plotted."""
        return ratio(self.tp, self.positives), ratio(self.tp, self.tp + self.fp)


def _youden(c: Counts) -> Floats:
    return ratio(c.tp * c.tn - c.fp * c.fn, c.positives * c.negatives)


def _mcc(c: Counts) -> Floats:
    # Grouped so that a perfect model gives exactly 1.
    spread = (c.positives * c.negatives) * ((c.tp + c.fp) * (c.fn + c.tn))
    return ratio(c.tp * c.tn - c.fp * c.fn, np.sqrt(spread))


METRICS: Mapping[str, Callable[[Counts], Floats]] = {
    "sensitivity": lambda c: ratio(c.tp, c.positives),
    "specificity": lambda c: ratio(c.tn, c.negatives),
    "ppv": lambda c: ratio(c.tp, c.tp + c.fp),
    "npv": lambda c: ratio(c.tn, c.tn + c.fn),
    "accuracy": lambda c: ratio(c.tp + c.tn, c.positives + c.negatives),
    "balanced_accuracy": lambda c: (_youden(c) + 1) / 2,
    "f1": lambda c: ratio(2 * c.tp, 2 * c.tp + c.fp + c.fn),
    "mcc": _mcc,
    "nmcc": lambda c: (_mcc(c) + 1) / 2,
    "youden_j": _youden,
    "dor": lambda c: ratio(c.tp * c.tn, c.fp * c.fn),
}


@dataclass(frozen=True)
class Point:
    """Holds a 2x2 matrix and its metrics. `cutoff` is None as graded, or with nothing positive."""

    cutoff: float | None
    tp: int
    fp: int
    fn: int
    tn: int
    metrics: Mapping[str, float | None]
    # What to print for `cutoff`: it has fewer digits, and splits the objects the same way.
    printed_cutoff: float | None = None
    # As its `Curve`'s. At -1, an object is positive where the model's score is low.
    sign: int = 0

    @classmethod
    def of(cls, tp: int, fp: int, fn: int, tn: int) -> "Point":
        counts = Counts(tp, fp, fn, tn)
        metrics = {key: defined(formula(counts)) for key, formula in METRICS.items()}
        return cls(None, tp, fp, fn, tn, metrics)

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
    def row_shares(self) -> list[list[float | None]]:
        """Return the shares of TP and FN among the truly positive, and FP and TN among the rest."""
        rows = ((self.tp, self.fn), (self.fp, self.tn))
        return [[share(cell, sum(row)) for cell in row] for row in rows]
