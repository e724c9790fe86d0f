"""Matrices, with the unfit objects passed as fit marked and priced in each."""

from collections.abc import Sequence
from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Matrix, MatrixCell, Text
from inspection_app.content.numbers import amount
from inspection_app.core.decision.cells import GradeCell, ScoreCell
from inspection_app.core.decision.cost import Grading
from inspection_app.core.grades import GRADES, NORMAL, UNFIT, is_miss
from inspection_app.core.metrics.problems import Problem, Side
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.settings import Settings
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, trn

_ABBREVIATIONS = ("TP", "FN", "FP", "TN")


def grade_matrix(grading: Grading, settings: Settings, title: str) -> Matrix:
    sides = [(grade,) for grade in GRADES]
    labels = [grade_name(grade) for grade in GRADES]
    return _matrix(grading, settings, title, sides, sides, labels, [""] * 16)


def problem_matrix(problem: Problem, grading: Grading, settings: Settings, title: str) -> Matrix:
    sides = (problem.positive, problem.negative)
    labels = [words.side_name(side) for side in sides]
    matrix = _matrix(
        grading, settings, title, sides, problem.assigned_sides, labels, _names(problem)
    )
    if problem.is_child:  # the other branch's grades count as this one's nearest
        wider = {NORMAL: [labels[0], tr("2 or worse")], UNFIT: [tr("3 or better"), labels[1]]}
        return replace(matrix, columns=wider[problem.positive[0]])
    return matrix


def score_matrix(problem: Problem, point: Point, title: str) -> Matrix:
    """At the cut-off of a problem that does not decide between fit and unfit."""
    sides, names = (problem.positive, problem.negative), _names(problem)
    counts = ((point.tp, point.fn), (point.fp, point.tn))
    cells = [
        [
            MatrixCell(
                count=counts[row][column],
                row_share=point.row_shares[row][column],
                cost=None,
                misses=0,
                is_right=row == column,
                is_miss=False,
                name=names[2 * row + column],
                objects=ScoreCell(
                    sides[row], problem, point.printed_cutoff, at_or_above=not column
                ),
            )
            for column in range(2)
        ]
        for row in range(2)
    ]
    labels = [words.side_name(side) for side in sides]
    caption = Text("", "note")
    return Matrix(title, tr("True grade"), tr("Model's grade"), labels, labels, cells, caption)


def _names(problem: Problem) -> list[str]:
    names = words.cell_names(problem)
    return [f"{name} ({short})" for name, short in zip(names, _ABBREVIATIONS, strict=True)]


def _matrix(
    grading: Grading,
    settings: Settings,
    title: str,
    true_sides: Sequence[Side],
    assigned_sides: Sequence[Side],
    labels: list[str],
    names: list[str],
) -> Matrix:
    def cell(row: int, column: int) -> MatrixCell:
        true, assigned = true_sides[row], assigned_sides[column]
        tally = grading.tally(true, assigned)
        return MatrixCell(
            count=tally.count,
            row_share=tally.row_share,
            cost=tally.cost,
            misses=tally.misses,
            is_right=row == column,
            is_miss=all(is_miss(t, a) for t in true for a in assigned),
            name=names[row * len(labels) + column],
            objects=GradeCell(true, assigned, None if grading.way == "as_graded" else grading),
        )

    whole = grading.tally(tuple(grade for side in true_sides for grade in side), GRADES)
    caption = Text(tr("No unfit object is passed as fit here."), "note")
    if whole.misses:
        counted = trn(
            "{n} unfit passed as fit, cost {cost}",
            "{n} unfit passed as fit, cost {cost}",
            whole.misses,
            cost=amount(whole.miss_cost, settings.cost_unit),
        )
        caption = Text(f"{MISS_SIGN} {counted}", "danger")
    columns = tr("Model's grade") if grading.way == "as_graded" else tr("Assigned grade")
    size = range(len(labels))
    cells = [[cell(row, column) for column in size] for row in size]
    return Matrix(title, tr("True grade"), columns, labels, labels, cells, caption)
