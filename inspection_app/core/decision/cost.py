"""What a grading costs, and the other gradings to hold the model's own against."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Ints, in_blocks, share
from inspection_app.core.grades import EMERGENCY, MISSES
from inspection_app.core.metrics.cutoff_grader import CutoffGrader, grades_by_branch
from inspection_app.core.metrics.overall import confusion_of
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, Side
from inspection_app.core.metrics.risks import scores_for
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.settings import CostTable
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.survey import most_probable
from inspection_app.progress import Progress

Way = Literal["as_graded", "no_model", "least_cost", "cutoff"]
_EXPECTED_COST_DECIMALS = 9
MISS_PRICE_FACTORS = np.geomspace(0.01, 100, 33)


@dataclass(frozen=True)
class Subtotal:
    """Holds the sums over some cells of a priced 4x4 matrix."""

    count: int
    cost: float
    misses: int
    miss_cost: float
    # Of all the objects with these true grades.
    row_share: float | None


@dataclass(frozen=True, eq=False)
class Grading:
    """Holds one way of giving every object a grade, counted and priced."""

    way: Way
    confusion: Ints
    costs: CostTable
    cutoff: float | None = None
    # As a `Point`'s.
    sign: int = 0
    # As graded, by grades that were cut from the model's score here.
    is_cut_here: bool = False

    @property
    def cell_costs(self) -> Floats:
        return np.multiply(self.confusion, self.costs, dtype=np.float64)

    @property
    def total(self) -> float:
        return float(self.cell_costs.sum())

    @property
    def per_object(self) -> float:
        return self.total / int(self.confusion.sum())

    @property
    def misses(self) -> int:
        return int(self.confusion[MISSES].sum())

    @property
    def miss_cost(self) -> float:
        return float(self.cell_costs[MISSES].sum())

    @property
    def miss_share(self) -> float | None:
        return share(self.miss_cost, self.total)

    @property
    def commonest_grade(self) -> int:
        return int(self.confusion.sum(axis=0).argmax())

    def subtotal(self, true: Side, assigned: Side) -> Subtotal:
        cells, costs = np.ix_(true, assigned), self.cell_costs
        missed = np.zeros((4, 4), np.bool_)
        missed[MISSES] = True
        counts, priced, marked = self.confusion[cells], costs[cells], missed[cells]
        return Subtotal(
            int(counts.sum()),
            float(priced.sum()),
            int(counts[marked].sum()),
            float(priced[marked].sum()),
            share(counts.sum(), self.confusion[list(true)].sum()),
        )

    def grades(self, output: ModelOutput) -> Ints:
        """Return the grade that this way gives each object."""
        if self.way == "no_model":
            return np.full(len(output), self.commonest_grade, np.int8)
        if self.way == "as_graded" or output.ranking == "grades":
            return output.predicted
        if self.way == "least_cost":
            assert output.probabilities is not None
            return least_cost_grades(output.probabilities, self.costs)
        cutoff = np.inf if self.cutoff is None else self.cutoff
        passed = scores_for(FIT_VS_UNFIT, output.predictions) >= cutoff
        return np.where(passed, *grades_by_branch(output.predictions))


def no_model_grading(confusion: Ints, costs: CostTable) -> Grading:
    """Return the grading that gives all the cheapest single grade. A tie goes to the worse."""
    stock = confusion.sum(axis=1)
    totals = stock @ np.asarray(costs, np.float64)
    single = np.zeros_like(confusion)
    single[:, EMERGENCY - totals[::-1].argmin()] = stock
    return Grading("no_model", single, costs)


def least_cost_grades(probabilities: Floats, costs: CostTable) -> Ints:
    """Return each object's grade of least expected cost. A tie goes to the worse."""
    savings = np.asarray(costs, np.float64).T * -(10.0**_EXPECTED_COST_DECIMALS)

    def grade(block: slice) -> Ints:
        expected = savings @ probabilities[:, block]
        return most_probable(np.rint(expected, out=expected))

    return in_blocks(grade, probabilities.shape[1])


def least_cost_grading(output: ModelOutput, costs: CostTable) -> Grading | None:
    if output.probabilities is None:
        return None
    grades = least_cost_grades(output.probabilities, costs)
    return Grading("least_cost", confusion_of(output.true, grades), costs)


def cost_by_miss_price(
    output: ModelOutput, as_graded: Grading, progress: Progress
) -> dict[Way, list[float]]:
    """Return each way's totals with the four unfit-as-fit costs times MISS_PRICE_FACTORS."""
    totals: dict[Way, list[float]] = {}
    for done, factor in enumerate(MISS_PRICE_FACTORS):
        progress(done / len(MISS_PRICE_FACTORS))
        table = np.array(as_graded.costs, np.float64)
        table[MISSES] *= factor
        costs = table.tolist()
        for grading in (
            Grading("as_graded", as_graded.confusion, costs),
            no_model_grading(as_graded.confusion, costs),
            least_cost_grading(output, costs),
        ):
            if grading:
                totals.setdefault(grading.way, []).append(grading.total)
    return totals


def cutoff_grading(grader: CutoffGrader, point: Point, costs: CostTable) -> Grading:
    confusion = grader.confusion(np.inf if point.cutoff is None else point.cutoff)
    return Grading("cutoff", confusion, costs, point.printed_cutoff, point.sign)
