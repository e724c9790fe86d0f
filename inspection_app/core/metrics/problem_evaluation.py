"""One binary problem: its operating points, and the metric to report for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Literal

from inspection_app.core.binomial import Interval
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.curve_sums import Summary
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.problems import Problem
from inspection_app.core.metrics.recommendation import (
    Recommendation,
    RuleChoice,
    premise_holds,
    recommend,
)
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.settings import Settings
from inspection_app.core.study.survey import Ranking


@dataclass(frozen=True, eq=False)
class ProblemEvaluation:
    """Holds one problem's results. Its points wait until asked for, since a ranking needs few."""

    problem: Problem
    curve: Curve | None
    as_graded: Point
    settings: Settings
    ranking: Ranking

    @cached_property
    def points(self) -> Mapping[RuleChoice, Point]:
        """Return the operating points: only "as_graded" with no curve, or with one side absent."""
        if not (self.curve and self.summary):
            return {"as_graded": self.as_graded}
        return {
            "as_graded": self.as_graded,
            "youden": self.curve.point_at(self.summary.youden),
            "zero_fp": self.curve.point_at(self.summary.zero_fp),
        }

    @cached_property
    def recommendations(self) -> Mapping[RuleChoice, Recommendation]:
        return {name: recommend(point, self.settings) for name, point in self.points.items()}

    @cached_property
    def basis(self) -> RuleChoice:
        """Return which point the headline recommendation comes from."""
        if not self.summary:
            return "as_graded"
        zero_fp, youden = self.points["zero_fp"].counts, self.points["youden"].counts
        return "zero_fp" if premise_holds(zero_fp, youden, self.settings.tolerance) else "youden"

    @property
    def auc_interval(self) -> Interval | None:
        summary, confidence = self.summary, self.settings.confidence
        if summary is None or summary.auc_variance is None:
            return None
        margin = -NormalDist().inv_cdf((1 - confidence) / 2) * summary.auc_variance**0.5
        return max(0.0, summary.auc - margin), min(1.0, summary.auc + margin)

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
    def auc_level(self) -> Literal["high", "moderate", "low"] | None:
        if self.auc is None:
            return None
        return "high" if self.auc > 0.9 else "moderate" if self.auc >= 0.7 else "low"

    @property
    def is_below_chance(self) -> bool:
        return self.curve is not None and is_below_chance(self.curve)

    @property
    def recommended(self) -> Recommendation:
        return self.recommendations[self.basis]


def is_below_chance(curve: Curve) -> bool:
    return curve.summary is not None and curve.summary.auc < 0.5


def evaluate_problem(
    problem: Problem, measurement: Measurement, settings: Settings
) -> ProblemEvaluation:
    as_graded = Point.of(*problem.counts(measurement.confusion))
    curve, ranking = measurement.curves.get(problem), measurement.output.ranking
    return ProblemEvaluation(problem, curve, as_graded, settings, ranking)
