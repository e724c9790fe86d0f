"""Results and settings in, one frozen evaluation out."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any

from inspection_app.core import contract
from inspection_app.core.binomial import Interval
from inspection_app.core.comparison import Comparison, compare_all
from inspection_app.core.cost import Grading, least_cost_grading, no_model_grading
from inspection_app.core.curve import Curve
from inspection_app.core.curve_sums import Summary
from inspection_app.core.grades import GRADES
from inspection_app.core.measurement import Measurement, measure
from inspection_app.core.metrics import Point
from inspection_app.core.notices import Notice
from inspection_app.core.overall import overall_figures
from inspection_app.core.problems import FIT_VS_UNFIT, ONE_VS_REST, PROBLEMS, Problem
from inspection_app.core.recommendation import Basis, Recommendation, premise_holds, recommend
from inspection_app.core.results import ModelOutput, Results
from inspection_app.core.safety import Rate, Safety, assess_safety
from inspection_app.core.screening import Screening, screen
from inspection_app.core.settings import Settings
from inspection_app.core.slices import Slice, groups_above_limit, slices_by
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, stage, unwatched


@dataclass(frozen=True, eq=False)
class ProblemEvaluation:
    problem: Problem
    curve: Curve | None
    # Only "as_graded" where there is no curve, or one side is absent.
    points: Mapping[Basis, Point]
    recommendations: Mapping[Basis, Recommendation]
    # Where the headline recommendation comes from.
    basis: Basis
    auc_interval: Interval | None

    @property
    def summary(self) -> Summary | None:
        return self.curve.summary if self.curve else None

    @property
    def auc(self) -> float | None:
        return self.summary.auc if self.summary else None

    @property
    def average_precision(self) -> float | None:
        return self.summary.average_precision if self.summary else None

    @property
    def log_loss(self) -> float | None:
        return self.curve.log_loss if self.curve else None

    @property
    def is_below_chance(self) -> bool:
        return self.auc is not None and self.auc < 0.5

    @property
    def recommended(self) -> Recommendation:
        return self.recommendations[self.basis]


@dataclass(frozen=True, eq=False)
class ModelEvaluation:
    measurement: Measurement
    settings: Settings
    place_in_file: int
    overall: Mapping[str, float | None]
    safety: Safety
    as_graded: Grading
    no_model: Grading
    least_cost: Grading | None
    problems: Mapping[Problem, ProblemEvaluation]
    screening: Screening
    slices: tuple[Slice, ...]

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
    def beats_no_model(self) -> bool:
        return self.as_graded.total < self.no_model.total or not any(map(any, self.settings.costs))

    @property
    def exactly_right(self) -> Rate:
        return Rate(
            int(self.as_graded.confusion.trace()), len(self.output), self.settings.confidence
        )

    @property
    def screening_price(self) -> Rate | None:
        """The fit objects that the screening cut-off sends for inspection."""
        point = self.screening.point
        return Rate(point.fn, point.positives, self.settings.confidence) if point else None

    @cached_property
    def groups_above_limit(self) -> tuple[Slice, ...]:
        return groups_above_limit(self.measurement, self.screening, self.settings)

    def at_cutoff(self, cutoff: float | None) -> Grading | None:
        grader = self.measurement.cutoff_grader
        return grader.grading(cutoff, self.settings.costs) if grader else None


@dataclass(frozen=True, eq=False)
class Evaluation:
    results: Results
    settings: Settings
    models: tuple[ModelEvaluation, ...]
    comparisons: tuple[Comparison, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of docs/scripting.md. An undefined value is None."""
        return contract.to_dict(self)

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=1, allow_nan=False)

    def with_settings(self, settings: Settings, progress: Progress = unwatched) -> "Evaluation":
        """The same results under other settings, with nothing sorted again."""
        measurements = tuple(model.measurement for model in self.models)
        return _assess(self.results, measurements, self.comparisons, settings, progress)

    def model(self, name: str) -> ModelEvaluation:
        for model in self.models:
            if model.name == name:
                return model
        raise InputError(
            tr("There is no evaluated model named “{name}”.", name=name),
            *(f'--model "{model.name}"' for model in self.models),
        )

    def comparison(self, one: str, other: str) -> Comparison:
        return next(pair for pair in self.comparisons if {pair.a, pair.b} == {one, other})

    @cached_property
    def prices(self) -> Mapping[ModelEvaluation, float | None]:
        """The share of fit objects that each model sends for inspection to keep the miss limit.

        Beside models with a screening cut-off, one that keeps the limit without it is priced too.
        """
        any_cutoff = any(model.screening.point for model in self.models)

        def price(model: ModelEvaluation) -> float | None:
            if model.screening.point:
                return model.screening.point.false_negative_rate
            return (
                model.safety.fit_flagged.value
                if any_cutoff and model.safety.verdict == "meets"
                else None
            )

        return {model: price(model) for model in self.models}

    @cached_property
    def ranking(self) -> tuple[ModelEvaluation, ...]:
        return tuple(sorted(self.models, key=self._standing))

    def place_of(self, model: ModelEvaluation) -> int:
        """From 1. Models that stand level share a place."""
        return 1 + sum(self._standing(other) < self._standing(model) for other in self.models)

    def _standing(self, model: ModelEvaluation) -> tuple[bool, float, float]:
        """Shares, not counts, since models may have graded different numbers of objects."""
        price = self.prices[model]
        return price is None, price or 0, model.as_graded.per_object

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        found = [*self.results.notices]
        for model in self.models:
            found += _model_notices(model)
        if any(not pair.has_ids for pair in self.comparisons):
            found.append(Notice("pairs_need_ids"))
        if any(pair.has_ids and not pair.shares_all for pair in self.comparisons):
            found.append(Notice("partly_shared"))
        if self.settings.has_placeholder_costs:
            found.append(Notice("placeholder_costs"))
        return tuple(found)


def evaluate(
    results: Results, settings: Settings | None = None, *, progress: Progress = unwatched
) -> Evaluation:
    """Evaluate every model in `results`."""
    measurements = measure(results.models, stage(progress, 0, 0.7))
    comparisons = compare_all(measurements, stage(progress, 0.7, 0.9))
    return _assess(
        results, measurements, comparisons, settings or Settings(), stage(progress, 0.9, 1)
    )


def _assess(
    results: Results,
    measurements: tuple[Measurement, ...],
    comparisons: tuple[Comparison, ...],
    settings: Settings,
    progress: Progress,
) -> Evaluation:
    known = list(dict.fromkeys(column for output in results.models for column in output.extras))
    # As the file spells them.
    spelled = {column.casefold(): column for column in known}
    by = [it if it in known else spelled.get(it.casefold(), it) for it in settings.by]
    for column in by:
        if column not in known:
            raise InputError(
                tr("There is no extra column “{column}” to group by.", column=column),
                *(f'--by "{name}"' for name in known),
            )
    models = []
    for done, measurement in enumerate(measurements):
        progress(done / len(measurements))
        models.append(_assess_model(measurement, settings, done, by))
    return Evaluation(results, settings, tuple(models), comparisons)


def _assess_model(
    measurement: Measurement, settings: Settings, place: int, by: list[str]
) -> ModelEvaluation:
    confusion, curves = measurement.confusion, measurement.curves
    safety = assess_safety(confusion, settings)
    screening = screen(
        safety.misses.objects, curves.get(FIT_VS_UNFIT), settings.max_miss_rate, settings.confidence
    )
    # Each object is positive in exactly one of these problems, at its true grade's probability.
    loss = sum(curves[problem].positive_loss for problem in ONE_VS_REST) if curves else None
    columns = [column for column in by if column in measurement.output.extras]
    return ModelEvaluation(
        measurement,
        settings,
        place_in_file=place,
        overall=overall_figures(confusion, loss),
        safety=safety,
        as_graded=Grading("as_graded", confusion, settings.costs),
        no_model=no_model_grading(confusion, settings.costs),
        least_cost=least_cost_grading(measurement.output, settings.costs),
        problems={problem: _assess_problem(problem, measurement, settings) for problem in PROBLEMS},
        screening=screening,
        slices=tuple(
            one for column in columns for one in slices_by(measurement, screening, column, settings)
        ),
    )


def _assess_problem(
    problem: Problem, measurement: Measurement, settings: Settings
) -> ProblemEvaluation:
    curve = measurement.curves.get(problem)
    points: dict[Basis, Point] = {"as_graded": Point.of(*problem.counts(measurement.confusion))}
    basis: Basis = "as_graded"
    interval = None
    if curve and (summary := curve.summary):
        youden = points["youden"] = curve.point(summary.youden)
        zero_fp = points["zero_fp"] = curve.point(summary.zero_fp)
        holds = premise_holds(zero_fp.counts, youden.counts, settings.tolerance)
        basis = "zero_fp" if holds else "youden"
        if summary.auc_variance is not None:
            margin = (
                -NormalDist().inv_cdf((1 - settings.confidence) / 2) * summary.auc_variance**0.5
            )
            interval = max(0.0, summary.auc - margin), min(1.0, summary.auc + margin)
    recommendations = {name: recommend(point, settings) for name, point in points.items()}
    return ProblemEvaluation(problem, curve, points, recommendations, basis, interval)


def _model_notices(model: ModelEvaluation) -> Iterator[Notice]:
    named = {"model": model.name}
    if model.output.probabilities is None:
        yield Notice("grades_only", details=named)
    if absent := [
        str(grade + 1) for grade in GRADES if not model.measurement.confusion[grade].any()
    ]:
        yield Notice("absent_grade", details={**named, "grade": ", ".join(absent)})
    poor = [p.key for p, one in model.problems.items() if one.is_below_chance]
    if poor:
        yield Notice("auc_below_half", details={**named, "problems": ", ".join(poor)})
    if model.safety.most_passed_are_unfit:
        yield Notice("most_passed_unfit", details=named)
    if not model.beats_no_model:
        yield Notice("no_better_than_no_model", details=named)
