"""One binary problem: its operating points, and the metric to report for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

from inspection_app.core.binomial import Interval
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.curve_sums import Summary
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.problems import Problem
from inspection_app.core.metrics.recommendation import (
    Basis,
    Recommendation,
    premise_holds,
    recommend,
)
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.settings import Settings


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
    curve = measurement.curves.get(problem)
    points: dict[Basis, Point] = {"as_graded": Point.of(*problem.counts(measurement.confusion))}
    basis: Basis = "as_graded"
    interval = None
    if curve and (summary := curve.summary):
        youden = points["youden"] = curve.point_at(summary.youden)
        zero_fp = points["zero_fp"] = curve.point_at(summary.zero_fp)
        holds = premise_holds(zero_fp.counts, youden.counts, settings.tolerance)
        basis = "zero_fp" if holds else "youden"
        if summary.auc_variance is not None:
            margin = (
                -NormalDist().inv_cdf((1 - settings.confidence) / 2) * summary.auc_variance**0.5
            )
            interval = max(0.0, summary.auc - margin), min(1.0, summary.auc + margin)
    recommendations = {name: recommend(point, settings) for name, point in points.items()}
    return ProblemEvaluation(problem, curve, points, recommendations, basis, interval)
