"""What the errors cost, and which way of grading costs least."""

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import Axis, Chart, Matrix, Prose, Series, Table, Text, prose
from inspection_app.content.metrics.curves import marked_points, marker
from inspection_app.content.metrics.matrices import grade_matrix
from inspection_app.content.numbers import Number, amount, cutoff, percent, plain
from inspection_app.core.decision.cost import (
    MISS_PRICE_FACTORS,
    Grading,
    cost_by_cutoff,
    cost_by_miss_price,
    cutoff_grading,
)
from inspection_app.core.grades import GRADES
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.settings import Settings
from inspection_app.grade_names import grade_name
from inspection_app.language import tr
from inspection_app.progress import Progress

_COLOURS = {"as_graded": "contrast", "no_model": "muted", "least_cost": "accent"}


def gradings(model: ModelEvaluation) -> list[Grading]:
    return [it for it in (model.as_graded, model.no_model, model.least_cost) if it]


def winner(model: ModelEvaluation) -> Prose:
    unit, graded = model.settings.cost_unit, model.as_graded
    best = model.cheapest
    figures = {
        "best": amount(best.total, unit),
        "graded": amount(graded.total, unit),
        "baseline": amount(model.no_model.total, unit),
    }
    lead = {
        "least_cost": tr(
            "Least-cost grading wins: {best}, against {graded} as graded and {baseline} with no "
            "model.",
            **figures,
        ),
        "as_graded": tr(
            "The model's own grades win: {graded}, against {baseline} with no model.", **figures
        ),
        "no_model": tr(
            "The model saves nothing: {graded} as graded, against {baseline} with no model.",
            **figures,
        ),
    }[best.way]
    details = [
        tr("As graded, that is {cost} for each object.", cost=amount(graded.per_object, unit)),
        tr("Unfit objects passed as fit cause {share} of it.", share=percent(graded.miss_share))
        if graded.total
        else "",
        tr(
            "“No model” gives every object grade {grade}.",
            grade=grade_name(model.no_model.commonest_grade),
        ),
        tr(
            "Least-cost grading gives each object the grade of lowest expected cost, by the "
            "model's probabilities."
        )
        if model.least_cost
        else tr("Least-cost grading needs probabilities, which this model does not give."),
        words.costs_note(model.settings),
    ]
    return prose(Text(lead, "lead"), Text(" ".join(filter(None, details)), "note"))


def priced_matrix(grading: Grading, settings: Settings) -> Matrix:
    total = amount(grading.total, settings.cost_unit)
    title = tr("{grading}: cost {cost}", grading=words.grading_name(grading), cost=total)
    return grade_matrix(grading, settings, title)


def cost_table(settings: Settings) -> Table:
    return Table(
        tr("Cost of each error"),
        [tr("True grade \\ assigned grade"), *map(grade_name, GRADES)],
        [
            [grade_name(true), *(Number(cost, "exact") for cost in settings.costs[true])]
            for true in GRADES
        ],
        note=words.costs_note(settings),
    )


def miss_price_chart(model: ModelEvaluation, progress: Progress) -> Chart:
    """Both axes are logarithmic: the totals span as many powers of ten as the price does."""
    totals = cost_by_miss_price(model.output, model.as_graded, progress)
    unit, x = model.settings.cost_unit, np.log10(MISS_PRICE_FACTORS)
    title = tr("If a miss cost more, or less")
    paid = [total for line in totals.values() for total in line if total > 0]
    if not paid:
        return Chart(
            title, Axis(""), Axis(""), undefined=tr("Nothing costs anything at these costs.")
        )
    low, high = int(np.floor(np.log10(min(paid)))), int(np.log10(max(paid))) + 1

    def line(grading: Grading) -> Series:
        name, values = words.grading_name(grading), np.array(totals[grading.way])

        def readout(at: int) -> str:
            return f"{name}\n×{amount(MISS_PRICE_FACTORS[at])}: {amount(values[at], unit)}"

        y = np.log10(np.where(values > 0, values, np.nan))
        return Series(name, x, y, colour=_COLOURS[grading.way], readout=readout)

    free = [words.grading_name(it) for it in gradings(model) if not all(totals[it.way])]
    return Chart(
        title,
        Axis(
            tr("Cost of a miss, as a multiple of the table's"),
            x[0],
            x[-1],
            lambda at: f"×{plain(10**at)}",
            range(-2, 3),
        ),
        Axis(tr("Total cost"), low, high, lambda at: amount(10.0**at), range(low, high + 1)),
        [
            Series("", np.zeros(2), np.array([low, high], float), "guide", "muted"),
            *map(line, gradings(model)),
        ],
        note=tr("Not drawn where it costs nothing: {gradings}.", gradings=", ".join(free))
        if free
        else "",
    )


def cutoff_cost_chart(model: ModelEvaluation) -> Chart:
    title, x = tr("Cost against the cut-off"), Axis(words.score_name(FIT_VS_UNFIT))
    curve, grader, settings = (
        model.fit_vs_unfit.curve,
        model.measurement.cutoff_grader,
        model.settings,
    )
    if curve is None or grader is None:
        return Chart(title, x, Axis(""), undefined=words.needs_probabilities())
    cutoffs = curve.cutoffs[curve.outline[1:]]
    totals, baseline = cost_by_cutoff(grader, cutoffs, settings.costs), model.no_model.total

    def said(point: Point, total: float) -> str:
        cost = amount(total, settings.cost_unit)
        return tr("cut-off {cutoff}: cost {cost}", cutoff=cutoff(point.printed_cutoff), cost=cost)

    marks = [
        marker(key, point.cutoff, total, said(point, total))
        for key, point in marked_points(model, FIT_VS_UNFIT).items()
        if point.cutoff is not None
        for total in [cutoff_grading(grader, point, settings.costs).total]
    ]
    return Chart(
        title,
        x,
        Axis(tr("Total cost"), 0, 1.05 * max(totals.max(), baseline) or 1, amount),
        [
            Series(
                words.grading_name(model.no_model),
                np.array([0.0, 1]),
                np.full(2, baseline),
                "guide",
                "muted",
            ),
            Series(
                "",
                cutoffs,
                totals,
                colour=model.place_in_file,
                readout=lambda at: said(curve.point(int(curve.outline[at + 1])), totals[at]),
            ),
            *marks,
        ],
    )
