"""Everything that is known of one model under one set of settings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from inspection_app.core.decision.cost import (
    Grading,
    cutoff_grading,
    least_cost_grading,
    no_model_grading,
)
from inspection_app.core.decision.safety import Safety, assess_safety
from inspection_app.core.decision.sample_size import SampleSize, sample_size
from inspection_app.core.decision.sampling import Sampling, Support
from inspection_app.core.decision.screening import Screening, screen
from inspection_app.core.decision.slices import Slice, slices_by_column, worst_at_cutoff
from inspection_app.core.grades import GRADES
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.overall import overall_figures
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation, evaluate_problem
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, ONE_VS_REST, PROBLEMS, Problem
from inspection_app.core.metrics.resampling import GradedIntervals, graded_intervals
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.metrics.weak_spots import (
    WeakDecision,
    WeakGrade,
    weakest_decision,
    weakest_grade,
)
from inspection_app.core.notices import Notice
from inspection_app.core.rate import Rate
from inspection_app.core.settings import Settings
from inspection_app.core.study.results import ModelOutput


@dataclass(frozen=True, eq=False)
class ModelEvaluation:
    measurement: Measurement
    settings: Settings
    place_in_file: int
    support: Support
    # Its objects awaiting inspection score unlike the tested ones.
    scores_are_shifted: bool
    overall: Mapping[str, float | None]
    safety: Safety
    as_graded: Grading
    no_model: Grading
    least_cost: Grading | None
    problems: Mapping[Problem, ProblemEvaluation]
    screening: Screening

    @property
    def output(self) -> ModelOutput:
        return self.measurement.output

    @property
    def name(self) -> str:
        return self.output.name

    @property
    def fit_vs_unfit(self) -> ProblemEvaluation:
        return self.problems[FIT_VS_UNFIT]

    @property
    def weakest_grade(self) -> WeakGrade:
        return weakest_grade(self.problems)

    @property
    def weakest_decision(self) -> WeakDecision | None:
        return weakest_decision(self.problems)

    @property
    def exactly_right(self) -> Rate:
        right = int(self.as_graded.confusion.trace())
        return Rate(right, len(self.output), self.settings.confidence)

    @cached_property
    def intervals(self) -> GradedIntervals:
        return graded_intervals(self.as_graded.confusion, self.settings)

    @property
    def beats_no_model(self) -> bool:
        return self.as_graded.total < self.no_model.total or not any(map(any, self.settings.costs))

    @property
    def cheapest(self) -> Grading:
        """A tie goes to the way that asks least of the engineer."""
        ways = filter(None, (self.no_model, self.as_graded, self.least_cost))
        return min(ways, key=lambda grading: grading.total)

    @property
    def is_clear(self) -> bool:
        """It meets the limit, with no condition and nothing to warn of."""
        safety = self.safety
        return (
            safety.verdict == "meets"
            and self.support == "sound"
            and self.beats_no_model
            and not (safety.most_passed_are_unfit or safety.only_emergencies_fail)
            and not self.scores_are_shifted
        )

    @cached_property
    def sample_size(self) -> SampleSize | None:
        """What it would take to settle the verdict. None where more objects are not the answer."""
        if self.safety.verdict != "not_proven" or self.support == "withheld":
            return None
        objects = int(self.measurement.confusion_by_id.sum())
        return sample_size(self.safety.misses, objects, self.settings.max_miss_rate)

    @cached_property
    def slices(self) -> Mapping[str, tuple[Slice, ...]]:
        """The groups of every column that can be grouped by."""
        return slices_by_column(self.measurement, self.screening, self.settings, self.support)

    @property
    def groups_above_limit(self) -> tuple[Slice, ...]:
        """Those, in any column, whose miss rate at the cut-off is shown to exceed the limit."""
        columns = self.slices.values() if self.screening.point else ()
        return worst_at_cutoff(
            it for own in columns for it in own if it.screened_verdict == "fails"
        )

    def at_cutoff(self, point: Point) -> Grading | None:
        grader = self.measurement.cutoff_grader
        return cutoff_grading(grader, point, self.settings.costs) if grader else None

    def notices(self) -> Iterator[Notice]:
        named = {"model": self.name}
        if self.output.probabilities is None:
            yield Notice("grades_only", details=named)
        if absent := [str(it + 1) for it in GRADES if not self.measurement.confusion[it].any()]:
            yield Notice("absent_grade", details={**named, "grade": ", ".join(absent)})
        if poor := [it.key for it, one in self.problems.items() if one.is_below_chance]:
            yield Notice("auc_below_half", details={**named, "problems": ", ".join(poor)})
        if self.safety.most_passed_are_unfit:
            yield Notice("most_passed_unfit", details=named)
        if self.safety.only_emergencies_fail:
            yield Notice("emergency_fails_limit", self.safety.emergency_misses.events, named)
        if not self.beats_no_model:
            yield Notice("no_better_than_no_model", details=named)
        if self.scores_are_shifted:
            yield Notice("scores_shifted", details=named)


def evaluate_model(
    measurement: Measurement, settings: Settings, sampling: Sampling, place_in_file: int
) -> ModelEvaluation:
    confusion, curves = measurement.confusion, measurement.curves
    support = sampling.support(settings.selected)
    # Each object is positive in exactly one of these problems, at its true grade's probability.
    loss = sum(curves[problem].positive_loss for problem in ONE_VS_REST) if curves else None
    return ModelEvaluation(
        measurement,
        settings,
        place_in_file,
        support,
        scores_are_shifted=measurement.output.name in sampling.shifted,
        overall=overall_figures(confusion, loss),
        safety=assess_safety(measurement.confusion_by_id, settings, support),
        as_graded=Grading("as_graded", confusion, settings.costs),
        no_model=no_model_grading(confusion, settings.costs),
        least_cost=least_cost_grading(measurement.output, settings.costs),
        problems={it: evaluate_problem(it, measurement, settings) for it in PROBLEMS},
        screening=screen(measurement, settings, support),
    )
