"""What one cut-off comes to: a sentence, its matrix and its metrics."""

from dataclasses import dataclass
from math import inf

from inspection_app.content import words
from inspection_app.content.blocks import Matrix, Prose, Table, Text, prose
from inspection_app.content.metrics.matrices import problem_matrix, score_matrix
from inspection_app.content.metrics.problems import metrics_table
from inspection_app.content.numbers import amount, cutoff
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, Problem
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.language import mark, tr, whole


@dataclass(frozen=True)
class AtCutoff:
    lead: Prose
    matrix: Matrix
    metrics: Table


def marked_indices(model: ModelEvaluation, problem: Problem) -> dict[str, int]:
    """Return the index of each marked point on the problem's curve."""
    curve, summary = model.problems[problem].curve, model.problems[problem].summary
    if not (curve and summary):
        return {}
    cutoffs = {"youden": summary.youden, "zero_fp": summary.zero_fp}
    if problem == FIT_VS_UNFIT and (point := model.screening_point):
        cutoffs["screening"] = inf if point.cutoff is None else point.cutoff
    return {key: curve.steps.index_at(it) for key, it in cutoffs.items()}


def at_cutoff(model: ModelEvaluation, problem: Problem, point: Point) -> AtCutoff:
    where = (
        tr("Where nothing is positive")
        if point.cutoff is None
        else tr("At the cut-off {cutoff}", cutoff=cutoff(point.printed_cutoff, point.sign))
    )
    figures = {
        "where": where,
        "fp": whole(point.fp),
        "negatives": whole(point.negatives),
        "fn": whole(point.fn),
        "positives": whole(point.positives),
    }
    grading = model.at_cutoff(point) if problem == FIT_VS_UNFIT else None
    if grading:
        unit = model.settings.cost_unit
        lead = tr(
            "{where}: {fp} of {negatives} unfit objects passed as fit, and {fn} of {positives} "
            "fit ones flagged.",
            **figures,
        )
        cost, of_all = model.cost_of_screening_at(point)
        below = mark(
            "Inspecting the {count} objects below it and deferring the rest costs {cost}, against "
            "{all} for inspecting all."
        )
        above = mark(
            "Inspecting the {count} objects above it and deferring the rest costs {cost}, against "
            "{all} for inspecting all."
        )
        costs = tr(
            above if point.sign < 0 else below,
            count=whole(point.fn + point.tn),
            cost=amount(cost, unit),
            all=amount(of_all, unit),
        )
        detail = Text(f"{costs} {words.costs_note(model.settings)}".strip())
        matrix = problem_matrix(problem, grading, model.settings, where)
    else:
        lead = tr(
            "{where}: {fp} of {negatives} wrongly taken for {side}, and {fn} of {positives} "
            "overlooked.",
            side=words.side_name(problem.positive),
            **figures,
        )
        detail = Text(
            tr("Only the “fit or unfit” cut-off passes objects as fit or has a cost."), "note"
        )
        matrix = score_matrix(problem, point, where)
    return AtCutoff(prose(Text(lead, "lead"), detail), matrix, metrics_table(point))


def as_graded(model: ModelEvaluation, problem: Problem) -> AtCutoff:
    """Return the matrix and metrics as graded, to show where the problem has no curve."""
    one, title = model.problems[problem], words.point_name("as_graded")
    return AtCutoff(
        prose(Text(tr("There is no cut-off to move."), "lead"), words.why_no_curve(one)),
        problem_matrix(problem, model.as_graded, model.settings, title),
        metrics_table(one.as_graded),
    )
