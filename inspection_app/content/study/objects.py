"""Lists of objects: those behind a cell, the missed ones, and those that two models dispute."""

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import Table, Text
from inspection_app.content.decision.rules import rule_name
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.numbers import cutoff
from inspection_app.content.study.fields import (
    chance_field,
    extra_fields,
    grade_field,
    id_field,
    risk_field,
)
from inspection_app.content.study.object_list import Facts, facts_of_the_test
from inspection_app.core.decision.cells import (
    EVERYTHING,
    FLAGGED,
    MISSED,
    GradeCell,
    ModelCell,
    RuleCell,
    ScoreCell,
    worst_first,
)
from inspection_app.core.decision.comparison import disagreements
from inspection_app.core.grades import GRADES
from inspection_app.core.metrics.problems import Side
from inspection_app.core.metrics.risks import risks_in
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, trn, whole


def selected(
    output: ModelOutput, selection: ModelCell, *, every_probability: bool = True
) -> LazyRows:
    fields = [
        id_field(output),
        grade_field(tr("True grade"), output.true),
        grade_field(words.grade_title(output.is_cut_here), output.predicted, output.true),
    ]
    grading = selection.grading if isinstance(selection, GradeCell) else None
    if grading:
        fields.append(grade_field(tr("Assigned grade"), grading.grades(output), output.true))
    if output.ranking != "grades":
        risks = risks_in(output.predictions)
        fields.append(risk_field(tr("Probability unfit (3–4)"), risks, output.ranking))
    if every_probability and output.probabilities is not None:
        fields += [chance_field(_probability_of(it), output.probabilities[it]) for it in GRADES]
    chosen = selection.objects(output)
    order = chosen if selection == EVERYTHING else worst_first(output, chosen)
    return LazyRows([*fields, *extra_fields(output)], order, output.objects)


def selected_facts(study: Study, output: ModelOutput, selection: ModelCell) -> Facts:
    """Return the facts of a cell's objects, with their outcomes by what the cell goes by."""
    grading = selection.grading if isinstance(selection, GradeCell) else None
    return facts_of_the_test(
        study, output, selection.rule if isinstance(selection, RuleCell) else grading
    )


def selection_name(selection: ModelCell) -> str:
    common: dict[ModelCell, str] = {
        EVERYTHING: tr("All tested objects"),
        MISSED: tr("Unfit passed as fit"),
        FLAGGED: tr("Fit objects flagged"),
    }
    if selection in common:
        return common[selection]
    true = _grades(selection.true)
    if isinstance(selection, RuleCell):
        rule = rule_name(selection.rule.key)
        if selection.inspected:
            return tr("Inspected by “{rule}”", rule=rule)
        return tr("Truly {true}, deferred by “{rule}”", true=true, rule=rule)
    if isinstance(selection, ScoreCell):
        figures = {
            "true": true,
            "score": tr("Model's score") if selection.sign else words.score_name(selection.problem),
            "cutoff": cutoff(selection.cutoff, selection.sign),
        }
        if selection.cutoff is None:
            return tr("Truly {true}, where nothing is positive", **figures)
        if selection.sign < 0 and selection.at_or_above:
            return tr("Truly {true}; {score} at most {cutoff}", **figures)
        if selection.sign < 0:
            return tr("Truly {true}; {score} above {cutoff}", **figures)
        if selection.at_or_above:
            return tr("Truly {true}; {score} at least {cutoff}", **figures)
        return tr("Truly {true}; {score} below {cutoff}", **figures)
    name = tr("Truly {true}, graded {assigned}", true=true, assigned=_grades(selection.assigned))
    grading = selection.grading
    return f"{name} ({words.grading_name(grading)})" if grading else name


def selection_lead(output: ModelOutput, selection: ModelCell, found: int) -> Text:
    if selection == EVERYTHING:
        return Text(trn("{n} tested object.", "{n} tested objects.", found), "lead")
    counted = trn(
        "{found} of {n} object", "{found} of {n} objects", len(output), found=whole(found)
    )
    return Text(f"{selection_name(selection)}: {counted}.", "lead")


def counts_only() -> str:
    return tr("Only counts were given, so there are no objects to list.")


def disputed(a: ModelOutput, b: ModelOutput) -> Table:
    in_a, in_b = disagreements(a, b)
    shared = a.take(in_a)
    fields = [
        id_field(shared),
        grade_field(tr("True grade"), shared.true),
        grade_field(a.name, shared.predicted, shared.true),
        grade_field(b.name, b.predicted[in_b], shared.true),
        *extra_fields(shared),
    ]
    title = trn("They disagree on {n} object", "They disagree on {n} objects", len(shared))
    return LazyRows(fields, np.arange(len(shared))).table(title)


def _probability_of(grade: int) -> str:
    return f"p({grade_name(grade)})".replace(" ", "\N{NO-BREAK SPACE}")


def _grades(side: Side) -> str:
    if len(side) == len(GRADES) - 1:
        return ", ".join(str(grade + 1) for grade in side)
    return words.side_name(side)
