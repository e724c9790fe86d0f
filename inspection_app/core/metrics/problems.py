"""The seven binary problems that the four-grade scale splits into."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core import grades
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.grades import EMERGENCY, GRADES, NORMAL, SATISFACTORY, UNFIT

Side = tuple[int, ...]
# So that 0.1 + 0.2 ties with 0.3.
SCORE_DECIMALS = 12


@dataclass(frozen=True)
class Problem:
    """Sets some grades against others. Objects whose true grade is on neither side take no part."""

    key: str
    positive: Side
    negative: Side

    @property
    def is_child(self) -> bool:
        return len(self.positive + self.negative) < len(GRADES)

    @property
    def direction(self) -> int:
        """Return 1 if the positive side is the worse, -1 if it is the better, and 0 if between."""
        return (min(self.positive) > max(self.negative)) - (max(self.positive) < min(self.negative))

    @property
    def assigned_sides(self) -> tuple[Side, Side]:
        """Return the assigned grades that count as positive, and as negative.

        In a child problem, a grade from the other branch counts as this branch's nearest.
        """
        positive = self.positive
        if self.is_child:
            positive = tuple(grade for grade in GRADES if grade <= positive[0])
        return positive, tuple(grade for grade in GRADES if grade not in positive)

    def counts(self, confusion: Ints) -> tuple[int, int, int, int]:
        """Return the TP, FP, FN and TN of a 4x4 matrix."""
        tp, fp, fn, tn = (
            int(confusion[np.ix_(true, assigned)].sum())
            for assigned in self.assigned_sides
            for true in (self.positive, self.negative)
        )
        return tp, fp, fn, tn

    def wrong_branch(self, confusion: Ints) -> int:
        """Return how many of a child problem's objects the model sent down the other branch."""
        own = self.positive + self.negative
        return int(np.delete(confusion[list(own)], own, axis=1).sum())

    def scores(self, probabilities: Floats) -> Floats:
        """Return each object's score, higher if likelier positive. A child problem's 0/0 is 0.5."""
        first = probabilities[self.positive[0]]
        if self.is_child:
            return _share_of_both(first, probabilities[self.negative[0]].copy())
        if len(self.positive) > 1:
            return _rounded(first + probabilities[self.positive[1]])
        return np.asarray(first)

    def cases(self, true: Ints, probabilities: Floats) -> tuple[Floats, Mask]:
        """Return the score of each object that takes part, and whether it is truly positive."""
        positive = among(true, self.positive)
        if not self.is_child:
            return self.scores(probabilities), positive
        members = np.flatnonzero(positive | among(true, self.negative))
        first, second = (probabilities[it].take(members) for it in self.positive + self.negative)
        return _share_of_both(first, second), positive.take(members)


def _share_of_both(first: Floats, second: Floats) -> Floats:
    """Return `first` as a share of the sum of both, written over `second`."""
    total = np.add(first, second, out=second)
    neither = total == 0
    total[neither] = 1
    share = np.divide(first, total, out=total)
    share[neither] = 0.5
    return _rounded(share)


def _rounded(scores: Floats) -> Floats:
    return np.asarray(scores.round(SCORE_DECIMALS, out=scores))


def among(values: Ints, side: Side) -> Mask:
    """Return which values are on that side. For a few grades, this is faster than `numpy.isin`."""
    found: Mask = values == side[0]
    for grade in side[1:]:
        found |= values == grade
    return found


FIT_VS_UNFIT = Problem("fit_vs_unfit", grades.FIT_BRANCH, grades.UNFIT_BRANCH)
HIERARCHY = (
    FIT_VS_UNFIT,
    Problem("normal_vs_satisfactory", (NORMAL,), (SATISFACTORY,)),
    Problem("unfit_vs_emergency", (UNFIT,), (EMERGENCY,)),
)
ONE_VS_REST = tuple(
    Problem(f"{key}_vs_rest", (grade,), tuple(other for other in GRADES if other != grade))
    for grade, key in enumerate(grades.KEYS)
)
PROBLEMS = HIERARCHY + ONE_VS_REST


def chance_not_fit(probabilities: Floats) -> Floats:
    """Return 1 minus the fit-or-unfit score, which orders objects as the cut-off does."""
    return np.round(1 - FIT_VS_UNFIT.scores(probabilities), SCORE_DECIMALS).clip(0, 1)
