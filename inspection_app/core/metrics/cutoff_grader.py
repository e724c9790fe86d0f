"""The grades that objects get when a fit-or-unfit cut-off replaces the model's own choice."""

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import EMERGENCY, GRADES, NORMAL, SATISFACTORY, UNFIT
from inspection_app.core.metrics.problems import FIT_VS_UNFIT


class CutoffGrader:
    """The 4x4 matrix at any fit-or-unfit cut-off, in time that does not grow with the objects.

    The cut-off picks the branch, and an object takes that branch's more probable grade.
    """

    def __init__(self, true: Ints, probabilities: Floats) -> None:
        scores = FIT_VS_UNFIT.scores(probabilities)
        if_fit, if_unfit = grades_by_branch(probabilities)
        kinds = true * 16 + if_fit * 4 + if_unfit
        self._scores = {
            (grade, fit, unfit): np.sort(scores[kinds == grade * 16 + fit * 4 + unfit])
            for grade in GRADES
            for fit in (NORMAL, SATISFACTORY)
            for unfit in (UNFIT, EMERGENCY)
        }

    def confusions(self, cutoffs: Floats) -> Ints:
        matrices = np.zeros((len(cutoffs), 4, 4), np.int64)
        for (true, if_fit, if_unfit), scores in self._scores.items():
            below = np.searchsorted(scores, cutoffs)
            matrices[:, true, if_unfit] += below
            matrices[:, true, if_fit] += len(scores) - below
        return matrices


def grades_by_branch(probabilities: Floats) -> tuple[Ints, Ints]:
    normal, satisfactory, unfit, emergency = probabilities
    return (satisfactory >= normal).view(np.int8), UNFIT + (emergency >= unfit).view(np.int8)
