"""What the errors cost when nothing is inspected, by three ways of grading."""

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import (
    Axis,
    Chart,
    Link,
    Matrix,
    Prose,
    Series,
    Table,
    Text,
    prose,
)
from inspection_app.content.metrics.matrices import grade_matrix
from inspection_app.content.numbers import Number, amount, plain, rough_percent
from inspection_app.core.decision.cost import (
    MISS_PRICE_FACTORS,
    Grading,
    cost_by_miss_price,
)
from inspection_app.core.grades import GRADES
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.settings import Settings
from inspection_app.grade_names import grade_name
from inspection_app.language import tr
from inspection_app.progress import Progress

_COLOURS = {"as_graded": "contrast", "no_model": "muted", "least_cost": "accent"}


def gradings(model: ModelEvaluation) -> list[Grading]:
    return [it for it in (model.as_graded, model.no_model, model.least_cost) if it]


def gradings_text(model: ModelEvaluation) -> Prose:
    """Return the grades' cost, and what the other gradings are. Only Decision advises."""
    unit, graded = model.settings.cost_unit, model.as_graded
    lead = tr(
        "With no inspection, the model's grades cost {cost}.", cost=amount(graded.total, unit)
    )
    if graded.miss_cost:
        lead = tr(
            "With no inspection, the model's grades cost {cost}, {share} of it for unfit objects "
            "passed as fit.",
            cost=amount(graded.total, unit),
            share=rough_percent(graded.miss_share or 0),
        )
    nothing = tr("The gradings below inspect nothing, and are here only for comparison.")
    details = [
        tr(
            "“One grade for all” is grade {grade}.",
            grade=grade_name(model.no_model.commonest_grade),
        ),
        tr(
            "Least-cost grading gives each object the grade of lowest expected cost, by the "
            "model's probabilities."
        )
        if model.least_cost
        else tr("Least-cost grading needs probabilities, which this model does not give."),
    ]
    return prose(
        Text(lead, "lead"),
        Text(nothing, link=Link(tr("See Decision"), "decision")),
        Text(" ".join(details), "note"),
    )


def priced_matrix(grading: Grading, settings: Settings) -> Matrix:
    total = amount(grading.total, settings.cost_unit)
    title = tr("{grading}: cost {cost}", grading=words.grading_name(grading), cost=total)
    return grade_matrix(grading, settings, title)


def cost_table(settings: Settings) -> Table:
    unit = tr("Costs are in {unit}.", unit=settings.cost_unit) if settings.cost_unit else ""
    return Table(
        tr("Cost of each error"),
        [tr("True grade \\ assigned grade"), *map(grade_name, GRADES)],
        [
            [grade_name(true), *(Number(cost, "exact") for cost in settings.costs[true])]
            for true in GRADES
        ],
        note=f"{unit} {words.costs_note(settings)}".strip(),
    )


def miss_price_chart(model: ModelEvaluation, progress: Progress) -> Chart:
    """Return a chart of each grading's total cost against the price of a miss.

    Both axes are logarithmic: the totals span as many powers of ten as the price does.
    """
    totals = cost_by_miss_price(model.output, model.as_graded, progress)
    unit, x = model.settings.cost_unit, np.log10(MISS_PRICE_FACTORS)
    title = tr("With no inspection: if a miss cost more, or less")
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
