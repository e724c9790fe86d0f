"""Which objects stand behind a cell of a matrix, or a rule's count."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.decision.cost import Grading
from inspection_app.core.decision.rules import Rule
from inspection_app.core.grades import FIT_BRANCH, GRADES, UNFIT, UNFIT_BRANCH
from inspection_app.core.metrics.problems import Problem, Side, among
from inspection_app.core.metrics.risks import fit_scores_of, risks_in, scores_for
from inspection_app.core.metrics.worst_rows import worst_rows
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study


@dataclass(frozen=True)
class GradeCell:
    """Selects objects by true and by assigned grade: as graded, if there is no `grading`."""

    true: Side = GRADES
    assigned: Side = GRADES
    grading: Grading | None = None

    @property
    def is_as_graded(self) -> bool:
        """Return whether it means the same for any model and any costs."""
        return self.grading is None

    def objects(self, output: ModelOutput) -> Ints:
        grades = self.grading.grades(output) if self.grading else output.predicted
        return np.flatnonzero(among(output.true, self.true) & among(grades, self.assigned))


@dataclass(frozen=True)
class ScoreCell:
    """Selects objects of these true grades on one side of a problem's cut-off."""

    true: Side
    problem: Problem
    cutoff: float | None
    at_or_above: bool
    # As a `Point`'s.
    sign: int = 0
    is_as_graded = False

    def objects(self, output: ModelOutput) -> Ints:
        cutoff = np.inf if self.cutoff is None else self.cutoff
        above = scores_for(self.problem, output.predictions) >= cutoff
        return np.flatnonzero(among(output.true, self.true) & (above == self.at_or_above))


@dataclass(frozen=True)
class RuleCell:
    """Selects objects of these true grades that a rule inspects, or defers; a row for each id."""

    rule: Rule
    true: Side
    inspected: bool
    is_as_graded = False

    def objects(self, output: ModelOutput) -> Ints:
        scores = fit_scores_of(output.predictions)
        by_id = worst_rows(output, scores)
        is_on_side = by_id.inspected(self.rule.inspects(output, scores)) == self.inspected
        rows = by_id.of(np.arange(len(output)))
        return rows[np.flatnonzero(is_on_side & among(by_id.true, self.true))]


@dataclass(frozen=True)
class StockCell:
    """Selects objects of the stock, whether or not a model has graded them."""

    only_uninspected: bool = False
    is_as_graded = True

    def objects(self, study: Study) -> Ints:
        """Return all objects, or those that neither the survey in view nor a later crew saw."""
        is_seen, known = study.survey.all_grades >= 0, study.last_known
        is_seen[[it for it in known.visits if known.surveys[it] == study.current]] = True
        return np.flatnonzero(~(is_seen & self.only_uninspected))


@dataclass(frozen=True)
class ChangeCell:
    """Selects ids by their grade in the survey at `place`, and by any given last one before it."""

    place: int
    before: Side
    after: Side
    # Only those that it scored; and of them, those that its earlier cut-off defers.
    model: str | None = None
    only_deferred: bool = False
    is_as_graded = False


# Among the objects that one model was tested on.
ModelCell = GradeCell | ScoreCell | RuleCell
Selection = ModelCell | StockCell | ChangeCell
WHOLE_STOCK, UNINSPECTED = StockCell(), StockCell(only_uninspected=True)
EVERYTHING = GradeCell()
MISSED = GradeCell(UNFIT_BRANCH, FIT_BRANCH)
FLAGGED = GradeCell(FIT_BRANCH, UNFIT_BRANCH)


# From the least grave to the gravest.
RIGHTLY_PASSED, FALSE_ALARM, CAUGHT, PASSED_UNFIT = range(4)


def outcomes_of(true: Ints, is_flagged: Mask) -> Ints:
    """Return each object's outcome, or -1 where it has no true grade."""
    outcomes = np.where(true >= UNFIT, PASSED_UNFIT - is_flagged, RIGHTLY_PASSED + is_flagged)
    return np.where(true < 0, -1, outcomes).astype(np.int8)


def outcomes_under(way: Rule | Grading | None, output: ModelOutput) -> Ints:
    """Return each row's outcome under a rule, which judges whole ids, a grading, or as graded."""
    if not isinstance(way, Rule):
        return outcomes_of(output.true, (way.grades(output) if way else output.predicted) >= UNFIT)
    unfit, inspected = (
        np.isin(output.identities, output.identities[np.concatenate(rows)])
        for rows in (
            [RuleCell(way, UNFIT_BRANCH, it).objects(output) for it in (True, False)],
            [RuleCell(way, GRADES, inspected=True).objects(output)],
        )
    )
    return outcomes_of(UNFIT * unfit, inspected)


def newly_unfit(place: int) -> ChangeCell:
    return ChangeCell(place, FIT_BRANCH, UNFIT_BRANCH)


def worst_first(output: ModelOutput, chosen: Ints) -> Ints:
    """Sort the objects by worst true grade, and within a grade by the model's least doubt."""
    doubt = risks_in(output.predictions)
    return chosen[np.lexsort((doubt[chosen], -output.true[chosen]))]
