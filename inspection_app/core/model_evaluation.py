"""Everything that is known of one model under one set of settings.

What only some pages need is worked out when first asked for, so that a change of setting stays
quick with many models.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from inspection_app.core.decision.cost import (
    Grading,
    cutoff_grading,
    least_cost_grading,
    no_model_grading,
)
from inspection_app.core.decision.outcomes import Outcome, outcomes, price
from inspection_app.core.decision.rule_intervals import RuleIntervals, holds_zero, rule_intervals
from inspection_app.core.decision.rules import InspectAll, Rule, Screen
from inspection_app.core.decision.safety import Safety, assess_safety
from inspection_app.core.decision.sample_size import (
    Lack,
    SampleSize,
    lacks,
    least_unfit,
    sample_size,
)
from inspection_app.core.decision.sampling import Sampling, Support
from inspection_app.core.decision.screening import allowed_misses, limits_of
from inspection_app.core.decision.slices import (
    Slice,
    failing_among,
    slices_by_column,
    worst_under_rule,
)
from inspection_app.core.grades import GRADES
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.overall import overall_figures
from inspection_app.core.metrics.problem_evaluation import (
    ProblemEvaluation,
    evaluate_problem,
    is_below_chance,
)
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
from inspection_app.core.settings import Settings, Terms
from inspection_app.core.study.records import RuleKey
from inspection_app.core.study.results import ModelOutput
from inspection_app.progress import Progress, unwatched

Slices = Mapping[str, tuple[Slice, ...]]


@dataclass(frozen=True)
class LoneCutoff:
    """Holds the screening cut-off of a model taken alone, with no conditions."""

    unfit_needed: int
    # None with fewer unfit objects than are needed.
    allowed_misses: int | None
    # On the curve that counts each id once. None where the model has no cut-off.
    point: Point | None = None
    risk_threshold: float | None = None


@dataclass(frozen=True, eq=False)
class ModelEvaluation:
    measurement: Measurement
    settings: Settings
    terms: Terms
    place_in_file: int
    support: Support
    # Its objects awaiting inspection score unlike the tested ones.
    scores_are_shifted: bool
    # The inspected objects are said to be chosen fairly, yet look like a model's picks.
    fairness_is_in_doubt: bool
    safety: Safety
    rules: Mapping[RuleKey, Outcome]
    _intervals: dict[RuleKey, RuleIntervals] = field(default_factory=dict, init=False)
    _slices: dict[RuleKey | None, Slices] = field(default_factory=dict, init=False)

    @property
    def output(self) -> ModelOutput:
        return self.measurement.output

    @property
    def name(self) -> str:
        return self.output.name

    # How good it is.

    @cached_property
    def overall(self) -> Mapping[str, float | None]:
        curves = self.measurement.curves
        # Each object is positive in exactly one of these problems, at its true grade's probability.
        loss = (
            sum(curves[problem].positive_loss for problem in ONE_VS_REST)
            if self.output.probabilities is not None
            else None
        )
        return overall_figures(self.measurement.confusion, loss)

    @cached_property
    def fit_vs_unfit(self) -> ProblemEvaluation:
        return evaluate_problem(FIT_VS_UNFIT, self.measurement, self.settings)

    @cached_property
    def problems(self) -> Mapping[Problem, ProblemEvaluation]:
        others = {it: evaluate_problem(it, self.measurement, self.settings) for it in PROBLEMS[1:]}
        return {FIT_VS_UNFIT: self.fit_vs_unfit, **others}

    @property
    def weakest_grade(self) -> WeakGrade:
        return weakest_grade(self.problems)

    @property
    def weakest_decision(self) -> WeakDecision | None:
        return weakest_decision(self.problems)

    @property
    def exactly_right(self) -> Rate:
        right = int(self.measurement.confusion.trace())
        return Rate(right, len(self.output), self.settings.confidence)

    @cached_property
    def intervals(self) -> GradedIntervals:
        return graded_intervals(self.measurement.confusion, self.settings)

    @property
    def f1_of_passing_all(self) -> float | None:
        """Return the F1 of passing every object as fit, to set beside the model's own.

        None unless the model's own F1 flatters it, by exceeding the share of unfit caught, and it
        is not shown to meet the limit.
        """
        point = self.fit_vs_unfit.as_graded
        f1, caught = point.metrics["f1"], point.metrics["specificity"]
        if self.safety.verdict == "meets" or f1 is None or caught is None or f1 <= caught:
            return None
        return Point.of(point.positives, point.negatives, 0, 0).metrics["f1"]

    @property
    def is_clear(self) -> bool:
        """Return whether it meets the limit, with no condition and nothing to warn of."""
        return (
            self.safety.verdict == "meets"
            and self.support == "sound"
            and not self.output.is_cut_here
            and not self.safety.most_passed_are_unfit
            and not self.safety.only_emergencies_fail
            and not self.scores_are_shifted
            and not self.fairness_is_in_doubt
            and not self.meets_at_no_saving
            and not self.meets_but_not_for_emergencies
            and not self.meets_but_not_in_each_group
            and not self.meets_but_not_in
            and not self.meets_by_corrections
        )

    @property
    def meets_by_corrections(self) -> bool:
        """Return whether its grades meet the limit only because unfit objects were regraded."""
        before = self.measurement.before_corrections
        if before is None or self.safety.verdict != "meets":
            return False
        return assess_safety(before.confusion_by_id, self.settings, self.support).verdict != "meets"

    @property
    def meets_but_not_in(self) -> tuple[Slice, ...]:
        """Return the groups that its grades are shown to fail, while meeting the limit overall."""
        if self.safety.verdict != "meets" or self.output.is_cut_here:
            return ()
        return self.groups_failing(self.rules["flagged"].rule)

    @property
    def meets_at_no_saving(self) -> bool:
        """Return whether it meets the limit but flags so much that inspecting all is no dearer."""
        if self.safety.verdict != "meets" or self.output.is_cut_here:
            return False
        flagged = (self.alone if self.terms.always_inspect else self).rules["flagged"]
        return flagged.cost >= flagged.cost_of_inspecting_all

    @property
    def meets_but_not_for_emergencies(self) -> bool:
        """Return whether it meets the limit, but not the one that emergencies have of their own."""
        safety, limit = self.safety, self.terms.max_emergency_miss_rate
        if limit is None or safety.verdict != "meets":
            return False
        return safety.emergency_misses.verdict(limit) != "meets"

    @property
    def meets_but_not_in_each_group(self) -> bool:
        return self.safety.verdict == "meets" and self.terms.guarantee_by is not None

    @cached_property
    def sample_size(self) -> SampleSize | None:
        """Return what it would take to settle the verdict. None if more objects are no answer."""
        if self.safety.verdict != "not_proven" or self.support == "withheld":
            return None
        return self.fresh_test

    @cached_property
    def fresh_test(self) -> SampleSize:
        objects = int(self.measurement.confusion_by_id.sum())
        return sample_size(self.safety.misses, objects, self.settings.max_miss_rate)

    # Gradings, in which nothing is inspected.

    @cached_property
    def as_graded(self) -> Grading:
        confusion, costs = self.measurement.confusion, self.settings.costs
        return Grading("as_graded", confusion, costs, is_cut_here=self.output.is_cut_here)

    @cached_property
    def no_model(self) -> Grading:
        return no_model_grading(self.measurement.confusion, self.settings.costs)

    @cached_property
    def least_cost(self) -> Grading | None:
        return least_cost_grading(self.output, self.settings.costs)

    @property
    def beats_no_model(self) -> bool:
        return self.as_graded.total < self.no_model.total or not any(map(any, self.settings.costs))

    def at_cutoff(self, point: Point) -> Grading | None:
        grader = self.measurement.cutoff_grader
        return cutoff_grading(grader, point, self.settings.costs) if grader else None

    # Rules.

    @cached_property
    def best(self) -> Outcome:
        """Return the cheapest rule that keeps the limit."""
        return min((it for it in self.rules.values() if it.keeps_limit), key=lambda it: it.standing)

    @property
    def deferring_rules(self) -> list[Outcome]:
        return [it for it in self.rules.values() if it.key != "inspect_all"]

    @property
    def screening(self) -> Screen | None:
        outcome = self.rules.get("screening")
        return outcome.rule if outcome and isinstance(outcome.rule, Screen) else None

    @cached_property
    def screening_point(self) -> Point | None:
        """Return the screening cut-off's point on the curve of all rows. None if set by group."""
        if self.screening is None or self.screening.groups:
            return None
        curve = self.measurement.curves[FIT_VS_UNFIT]
        return curve.point_at(self.screening.overall.lowest_deferred)

    @property
    def allowed_misses(self) -> int | None:
        """Return the most tested unfit objects that a rule may defer and still keep the limit."""
        unfit, terms = self.best.misses.objects, self.terms
        if self.support == "withheld":
            return None
        return allowed_misses(unfit, terms.max_miss_rate, terms.confidence_each)

    @cached_property
    def lacking(self) -> tuple[Lack, ...]:
        """Return the limits for which any cut-off lacks enough unfit or emergency objects."""
        return lacks(
            self.measurement.confusion_by_id.sum(axis=1),
            limits_of(self.terms),
            self.terms.confidence_each,
        )

    def cost_of_screening_at(self, point: Point) -> tuple[float, float]:
        """Return the cost of inspecting the rows below any cut-off, and of inspecting them all."""
        grader, stock = self.measurement.cutoff_grader, self.measurement.confusion.sum(axis=1)
        assert grader is not None
        deferred = grader.deferred(np.inf if point.cutoff is None else point.cutoff)
        cost, of_all = (float(price(stock, it, self.terms)) for it in (deferred, 0 * deferred))
        return cost, of_all

    def intervals_of(self, key: RuleKey, progress: Progress = unwatched) -> RuleIntervals:
        if key not in self._intervals:
            self._intervals[key] = rule_intervals(self.measurement, self.rules[key].rule, progress)
        return self._intervals[key]

    def saving_could_be_chance(self, key: RuleKey) -> bool:
        return key != "inspect_all" and holds_zero(self.intervals_of(key).saving)

    def slices_under(self, rule: Rule | None) -> Slices:
        """Return every column's groups, with their misses under one of this model's rules."""
        key = rule.key if rule else None
        if key not in self._slices:
            inspects = rule.inspects(self.output, self.measurement.fit_scores) if rule else None
            self._slices[key] = slices_by_column(
                self.measurement, inspects, self.settings, self.support
            )
        return self._slices[key]

    @property
    def slices(self) -> Slices:
        return self.slices_under(self.screening)

    def groups_failing(self, rule: Rule | None) -> tuple[Slice, ...]:
        """Return the groups, in any column, shown to exceed the miss limit under the rule."""
        if rule is None or isinstance(rule, InspectAll):
            return ()
        return failing_among(self.slices_under(rule))

    def unproven_groups(self, rule: Rule) -> Sequence[Slice]:
        """Return the groups above the limit as counted, though perhaps by chance, worst first."""
        limit = self.terms.max_miss_rate
        return worst_under_rule(
            it
            for own in self.slices_under(rule).values()
            for it in own
            if it.screened_verdict == "not_proven"
            and it.screened
            and (it.screened.value or 0) > limit
        )

    def under(self, terms: Terms) -> "ModelEvaluation":
        """Return it with its rules under other terms, such as a condition being considered."""
        if terms == self.terms:
            return self
        return replace(self, terms=terms, rules=outcomes(self.measurement, terms, self.support))

    @cached_property
    def alone(self) -> "ModelEvaluation":
        """Return its evaluation as if it were the only model, with no conditions."""
        return self.under(self.terms.alone)

    @property
    def lone_cutoff(self) -> LoneCutoff:
        limits = self.settings.max_miss_rate, self.settings.confidence
        needed = least_unfit(0, *limits)
        allowed = allowed_misses(self.safety.misses.objects, *limits)
        curve, rule = self.measurement.fit_curve_by_id, self.alone.screening
        if curve is None or rule is None:
            return LoneCutoff(needed, allowed)
        point = curve.point_at(rule.overall.lowest_deferred)
        return LoneCutoff(needed, allowed, point, rule.overall.risk_threshold)

    def notices(self) -> Iterator[Notice]:
        named = {"model": self.name}
        scale = self.output.score_scale
        if self.output.ranking != "probabilities":
            yield Notice("score_only" if scale else "grades_only", details=named)
        if scale and scale.is_cut_here:
            edges = " / ".join(map(repr, scale.edges)) or "–"
            yield Notice("grades_cut_here", details={**named, "edges": edges})
        if absent := [str(it + 1) for it in GRADES if not self.measurement.confusion[it].any()]:
            yield Notice("absent_grade", details={**named, "grade": ", ".join(absent)})
        poor = [it.key for it, curve in self.measurement.curves.items() if is_below_chance(curve)]
        if scale and FIT_VS_UNFIT.key in poor:
            other = "better" if scale.higher_is == "worse" else "worse"
            yield Notice("auc_below_half", details={**named, "other": other})
        elif poor:
            yield Notice("auc_below_half", details={**named, "problems": ", ".join(poor)})
        if self.safety.most_passed_are_unfit:
            yield Notice("most_passed_unfit", details=named)
        if self.safety.only_emergencies_fail:
            yield Notice("emergency_fails_limit", self.safety.emergency_misses.events, named)
        if not self.beats_no_model:
            yield Notice("no_better_than_no_model", details=named)
        if self.scores_are_shifted:
            yield Notice("scores_shifted", details=named)
        if self.measurement.before_corrections and (
            self.meets_by_corrections
            or any(
                it.rests_on_corrections for one in (self, self.alone) for it in one.rules.values()
            )
        ):
            yield Notice("rests_on_corrections", details=named)


def evaluate_model(
    measurement: Measurement, settings: Settings, terms: Terms, sampling: Sampling, place: int
) -> ModelEvaluation:
    support = sampling.support(settings.selected)
    return ModelEvaluation(
        measurement,
        settings,
        terms,
        place,
        support,
        scores_are_shifted=measurement.output.name in sampling.shifted,
        fairness_is_in_doubt=support == "sound" and bool(sampling.look_chosen_by),
        safety=assess_safety(measurement.confusion_by_id, settings, support),
        rules=outcomes(measurement, terms, support),
    )
