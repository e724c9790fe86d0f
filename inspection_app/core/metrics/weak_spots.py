"""Where on the scale a model does worst."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from inspection_app.core.grades import GRADES, UNFIT
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
from inspection_app.core.metrics.problems import HIERARCHY, ONE_VS_REST, Problem, Side


@dataclass(frozen=True)
class WeakGrade:
    grade: int
    found: int
    objects: int
    is_weakest_of_all: bool = True


@dataclass(frozen=True)
class WeakDecision:
    """Says how many of the objects that are truly on one side of a problem land on the other."""

    problem: Problem
    side: Side
    errors: int
    objects: int


def weakest_grade(problems: Mapping[Problem, ProblemEvaluation]) -> WeakGrade:
    """Return the grade of which the smallest share is found. A tie goes to the worse grade.

    An unfit grade with errors comes before any fit one, whose errors miss nothing.
    """
    points = {grade: problems[ONE_VS_REST[grade]].as_graded for grade in GRADES[::-1]}
    present = [
        WeakGrade(grade, it.tp, it.positives) for grade, it in points.items() if it.positives
    ]
    present.sort(key=lambda it: it.found / it.objects)
    worst = next((it for it in present if it.grade >= UNFIT and it.found < it.objects), present[0])
    return replace(worst, is_weakest_of_all=worst is present[0])


def weakest_decision(problems: Mapping[Problem, ProblemEvaluation]) -> WeakDecision | None:
    """Return the worse side of the hierarchy's problem with the lowest J.

    J stays defined where the model puts every object on one side.
    """
    points = {problem: problems[problem].as_graded for problem in HIERARCHY}
    judged = {it: j for it in HIERARCHY if (j := points[it].metrics["youden_j"]) is not None}
    if not judged:
        return None
    problem = min(judged, key=judged.__getitem__)
    point = points[problem]
    return max(
        WeakDecision(problem, problem.negative, point.fp, point.negatives),
        WeakDecision(problem, problem.positive, point.fn, point.positives),
        key=lambda it: it.errors / it.objects,
    )
