"""A binary problem at a glance, and where on the scale a model fails."""

from dataclasses import dataclass

from inspection_app.content import words
from inspection_app.content.blocks import Cell, Chart, Link, Matrix, Prose, Table, Text, prose
from inspection_app.content.figures import figure_help, figure_name
from inspection_app.content.metrics.curves import roc_chart
from inspection_app.content.metrics.matrices import problem_matrix
from inspection_app.content.metrics.recommendation import answer
from inspection_app.content.numbers import Number, amount, count
from inspection_app.core.grades import GRADES
from inspection_app.core.metrics.problems import PROBLEMS, Problem
from inspection_app.core.metrics.thresholds import in_own_units
from inspection_app.core.metrics.two_by_two import METRICS, Point
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.grade_names import grade_name
from inspection_app.language import mark, tr, whole


@dataclass(frozen=True)
class Card:
    matrix: Matrix
    roc: Chart
    text: Prose


def card(model: ModelEvaluation, problem: Problem) -> Card:
    one, graded = model.problems[problem], model.as_graded
    point = one.as_graded
    f1, nmcc = words.metric_at(point, "f1"), words.metric_at(point, "nmcc")
    facts = [tr("As graded: F1 {f1}, nMCC {nmcc}.", f1=f1, nmcc=nmcc)]
    facts += dict.fromkeys(filter(None, [f1.why_undefined, nmcc.why_undefined]))
    return Card(
        problem_matrix(problem, graded, model.settings, words.problem_name(problem)),
        roc_chart(model, problem),
        prose(
            Text(" ".join([*facts, answer(one)]), link=Link(tr("See why"), f"metric/{problem.key}"))
        ),
    )


def weakest_grade(model: ModelEvaluation) -> Text:
    worst = model.weakest_grade
    if worst.found == worst.objects:
        return Text(tr("The model gives every object its true grade."), "lead")
    of_all = mark("The model is weakest on grade {grade}: it finds {found} of {total}.")
    of_unfit = mark(
        "Among the unfit, the model is weakest on grade {grade}: it finds {found} of {total}."
    )
    sentence = tr(
        of_all if worst.is_weakest_of_all else of_unfit,
        grade=grade_name(worst.grade),
        found=whole(worst.found),
        total=whole(worst.objects),
    )
    return Text(sentence, "lead")


def cost_of_weakest_grade(model: ModelEvaluation) -> str:
    worst, graded, unit = model.weakest_grade, model.as_graded, model.settings.cost_unit
    if worst.found == worst.objects:
        return ""
    return tr(
        "Its grades for those objects cost {cost}, of {total} for all.",
        cost=amount(graded.subtotal((worst.grade,), GRADES).cost, unit),
        total=amount(graded.total, unit),
    )


def weakest_decision(model: ModelEvaluation) -> Text:
    worst = model.weakest_decision
    if worst is None:
        return Text(tr("No decision can be judged: all objects have one true grade."), "lead")
    if not worst.errors:
        return Text(tr("The model makes no error at any decision that can be judged."), "lead")
    sentence = tr(
        "The weakest decision is “{decision}”: {errors} of the {total} objects that are truly "
        "{side} land on the wrong side.",
        decision=words.problem_name(worst.problem),
        errors=whole(worst.errors),
        total=whole(worst.objects),
        side=words.side_name(worst.side),
    )
    return Text(sentence, "lead")


def weak_spots(model: ModelEvaluation) -> Prose:
    return prose(
        Text(tr("Where it fails"), "heading"),
        Text(weakest_decision(model).text, link=Link(tr("See Hierarchy"), "hierarchy")),
        Text(weakest_grade(model).text, link=Link(tr("See Grades"), "grades")),
    )


def metrics_table(point: Point) -> Table:
    keys = sorted(METRICS, key=lambda key: key not in ("f1", "nmcc", "youden_j"))
    return Table(
        "",
        [],
        [[figure_name(key), words.metric_at(point, key)] for key in keys],
        row_help=[figure_help(key) for key in keys],
    )


def problems_table(model: ModelEvaluation) -> Table:
    """Return a table of all seven problems, with a row for each."""
    rows: list[list[Cell]] = []
    for problem in PROBLEMS:
        one = model.problems[problem]
        point, chosen = one.as_graded, one.recommended.metric
        rows.append(
            [
                words.problem_name(problem),
                words.metric_at(point, "f1"),
                words.metric_at(point, "nmcc"),
                words.curve_figure(one, one.auc, one.auc_interval),
                words.curve_figure(one, one.average_precision),
                words.curve_figure(one, one.log_loss),
                figure_name(chosen) if chosen else tr("both"),
                words.point_name(one.basis),
            ]
        )
    graded = [tr("{metric} as graded", metric=figure_name(key)) for key in ("f1", "nmcc")]
    curve = [figure_name(key) for key in ("auc", "average_precision", "log_loss")]
    headers = [tr("Problem"), *graded, *curve, tr("Report"), tr("Judged at")]
    return Table(tr("The seven problems"), headers, rows)


def points_table(model: ModelEvaluation) -> Table:
    """Return a table of every metric at every operating point, for a workbook."""
    rows: list[list[Cell]] = [
        [
            words.problem_name(problem),
            words.point_name(name),
            Number(in_own_units(point.printed_cutoff, point.sign), "cutoff"),
            *(count(n) for n in (point.tp, point.fp, point.fn, point.tn)),
            *(words.metric_at(point, key) for key in METRICS),
        ]
        for problem, one in model.problems.items()
        for name, point in one.points.items()
    ]
    headers = [tr("Problem"), tr("Point"), tr("Cut-off"), "TP", "FP", "FN", "TN"]
    return Table(
        tr("Every metric at every point"),
        [*headers, *map(figure_name, METRICS)],
        rows,
        note=words.flattery_note(),
    )
