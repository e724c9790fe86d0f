"""Matrices of grades and of binary problems, with captions on the unfit objects passed as fit."""

from collections.abc import Sequence
from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Matrix, MatrixCell, Text
from inspection_app.content.numbers import amount
from inspection_app.core.decision.cells import GradeCell, ScoreCell
from inspection_app.core.decision.cost import Grading
from inspection_app.core.grades import GRADES, NORMAL, UNFIT, is_miss
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, ONE_VS_REST, Problem, Side
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.settings import Settings
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, trn, whole

_ABBREVIATIONS = ("TP", "FN", "FP", "TN")


def grade_matrix(grading: Grading, settings: Settings, title: str) -> Matrix:
    sides = [(grade,) for grade in GRADES]
    labels = [grade_name(grade) for grade in GRADES]
    caption = Text(tr("No unfit object is passed as fit here."), "note")
    if grading.misses:
        counted = trn(
            "{n} unfit passed as fit, cost {cost}",
            "{n} unfit passed as fit, cost {cost}",
            grading.misses,
            cost=amount(grading.miss_cost, settings.cost_unit),
        )
        caption = _danger(counted)
    return _matrix(grading, title, sides, sides, labels, [""] * 16, caption)


def cost_of_misses(grading: Grading, settings: Settings) -> Text:
    """Return a caption that prices the misses, for use where their count is in view already."""
    if not grading.misses:
        return Text(tr("No unfit object is passed as fit here."), "note")
    cost = amount(grading.miss_cost, settings.cost_unit)
    return _danger(tr("The unfit objects passed as fit cost {cost}.", cost=cost))


def problem_matrix(problem: Problem, grading: Grading, settings: Settings, title: str) -> Matrix:
    sides = (problem.positive, problem.negative)
    labels = _labels(problem)
    caption = _caption(problem, grading, settings)
    matrix = _matrix(
        grading, title, sides, problem.assigned_sides, labels, _names(problem), caption
    )
    if problem.is_child:  # the other branch's grades count as this one's nearest
        wider = {NORMAL: [labels[0], tr("2 or worse")], UNFIT: [tr("3 or better"), labels[1]]}
        return replace(matrix, columns=wider[problem.positive[0]])
    return matrix


def score_matrix(problem: Problem, point: Point, title: str) -> Matrix:
    """Return the matrix at the cut-off of a problem that does not decide between fit and unfit."""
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
                    sides[row],
                    problem,
                    point.printed_cutoff,
                    at_or_above=not column,
                    sign=point.sign,
                ),
            )
            for column in range(2)
        ]
        for row in range(2)
    ]
    labels = _labels(problem)
    caption = Text("", "note")
    return Matrix(title, tr("True grade"), tr("Model's grade"), labels, labels, cells, caption)


def _caption(problem: Problem, grading: Grading, settings: Settings) -> Text:
    if problem == FIT_VS_UNFIT:
        return cost_of_misses(grading, settings)
    as_positive, as_negative = problem.assigned_sides
    false_positives = grading.subtotal(problem.negative, as_positive)
    if problem.is_child and problem.positive == (NORMAL,):
        lost = problem.wrong_branch(grading.confusion)
        included = tr("“2 or worse” includes {count} graded 3 or 4.", count=whole(lost))
        return Text(included if lost else "", "note")
    if problem.is_child:
        true_positives = grading.subtotal(problem.positive, as_positive)
        if not (true_positives.misses or false_positives.misses):
            return Text("", "note")
        return _danger(
            tr(
                "“3 or better” includes those passed as fit: {unfit} of the {upper}, and "
                "{emergency} of the {lower}.",
                unfit=whole(true_positives.misses),
                upper=whole(true_positives.count),
                emergency=whole(false_positives.misses),
                lower=whole(false_positives.count),
            )
        )
    is_fit = problem.positive[0] < UNFIT
    errors = false_positives if is_fit else grading.subtotal(problem.positive, as_negative)
    if not errors.misses:
        return Text(tr("No error here passes an unfit object as fit."), "note")
    figures = {
        "misses": whole(errors.misses),
        "errors": whole(errors.count),
        "cost": amount(errors.miss_cost, settings.cost_unit),
    }
    return _danger(
        tr("Of the {errors} wrongly given, {misses} unfit passed as fit: cost {cost}.", **figures)
        if is_fit
        else tr("Of the {errors} overlooked, {misses} passed as fit: cost {cost}.", **figures)
    )


def _danger(sentence: str) -> Text:
    return Text(f"{MISS_SIGN} {sentence}", "danger")


def _labels(problem: Problem) -> list[str]:
    negative = tr("others") if problem in ONE_VS_REST else words.side_name(problem.negative)
    return [words.side_name(problem.positive), negative]


def _names(problem: Problem) -> list[str]:
    names = words.cell_names(problem)
    return [f"{name} ({short})" for name, short in zip(names, _ABBREVIATIONS, strict=True)]


def _matrix(
    grading: Grading,
    title: str,
    true_sides: Sequence[Side],
    assigned_sides: Sequence[Side],
    labels: list[str],
    names: list[str],
    caption: Text,
) -> Matrix:
    def cell(row: int, column: int) -> MatrixCell:
        true, assigned = true_sides[row], assigned_sides[column]
        cells = grading.subtotal(true, assigned)
        misses = [is_miss(t, a) for t in true for a in assigned]
        return MatrixCell(
            count=cells.count,
            row_share=cells.row_share,
            cost=cells.cost,
            misses=cells.misses,
            is_right=row == column and not any(misses),
            is_miss=all(misses),
            name=names[row * len(labels) + column],
            objects=GradeCell(true, assigned, None if grading.way == "as_graded" else grading),
        )

    columns = (
        words.grade_title(grading.is_cut_here)
        if grading.way == "as_graded"
        else tr("Assigned grade")
    )
    size = range(len(labels))
    cells = [[cell(row, column) for column in size] for row in size]
    return Matrix(title, tr("True grade"), columns, labels, labels, cells, caption)
