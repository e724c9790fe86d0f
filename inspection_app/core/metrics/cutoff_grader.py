"""The grades that objects get when a fit-or-unfit cut-off replaces the model's own choice."""

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import SATISFACTORY, UNFIT
from inspection_app.core.study.survey import Predictions


class CutoffGrader:
    """Counts the objects by grade at any cut-off, in time that hardly grows with their number."""

    def __init__(self, true: Ints, predictions: Predictions, scores: Floats) -> None:
        if_fit, if_unfit = grades_by_branch(predictions)
        kinds = true * 8 + deferred_grades(predictions.grades) * 4 + if_fit * 2 + (if_unfit - UNFIT)
        self._scores = [np.sort(scores[kinds == kind]) for kind in range(32)]

    def confusion(self, cutoff: float) -> Ints:
        """Return the 4x4 matrix: the cut-off picks the branch, and each gets its likelier grade."""
        below, passed = self._split(cutoff)
        return np.concatenate([passed.sum(axis=(1, 3)), below.sum(axis=(1, 2))], axis=1)

    def deferred(self, cutoff: float) -> Ints:
        """Count the objects at or above the cut-off, by true grade and by grade if deferred."""
        return np.asarray(self._split(cutoff)[1].sum(axis=(2, 3)))

    def _split(self, cutoff: float) -> tuple[Ints, Ints]:
        """Count the objects below the cut-off, and those at or above it.

        The axes are true grade, grade if deferred, grade if fit, and grade if unfit.
        """
        below = np.array([scores.searchsorted(cutoff) for scores in self._scores])
        passed = np.array([*map(len, self._scores)]) - below
        return below.reshape(4, 2, 2, 2), passed.reshape(4, 2, 2, 2)


def grades_by_branch(predictions: Predictions) -> tuple[Ints, Ints]:
    """Return each object's grade if fit, and if unfit: the likelier, or else the nearest."""
    if predictions.probabilities is None:
        return deferred_grades(predictions.grades), np.maximum(predictions.grades, UNFIT)
    normal, satisfactory, unfit, emergency = predictions.probabilities
    return (satisfactory >= normal).view(np.int8), UNFIT + (emergency >= unfit).view(np.int8)


def deferred_grades(predicted: Ints) -> Ints:
    """Return the grade that each object keeps if not inspected: its own 1 or 2, or else 2."""
    return np.minimum(predicted, SATISFACTORY)
