"""Page one, which is for a manager."""

from collections.abc import Iterator

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.decision import (
    advice,
    verdict,
)
from inspection_app.content.selected import selected_names
from inspection_app.core.deciding import stands_as_advised
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.metrics.resampling import (
    GradedIntervals,
)
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.language import tr, trn
from inspection_app.reports.document import Columns, Item, Part, signatures
from inspection_app.reports.sections.subject import Subject


def summary(subject: Subject) -> Iterator[Part]:
    evaluation, fields = subject.evaluation, subject.fields
    model, intervals = next(iter(subject.models.items()))
    facts = {
        tr("Report number"): fields.number,
        tr("Client"): fields.client,
        tr("Model"): verdict.tested_on(model),
        tr("Inspected objects chosen"): selected_names()[evaluation.settings.selected],
        tr("Test objects unseen in training"): {
            "yes": tr("yes"),
            "no": tr("no: the figures flatter the model"),
            "unknown": tr(
                "not confirmed: if the model was trained on them, the figures flatter it"
            ),
        }[fields.unseen],
    }
    others = [
        f"{other.name}: {verdict.misses_sentence(other)}. {verdict.verdict_sentence(other)}"
        for other in list(subject.models)[1:6]
    ]
    if more := max(0, len(subject.models) - 6):
        others.append(trn("{n} more model follows.", "{n} more models follow.", more))
    yield Part(
        "",
        [
            Table("", [], [[name, value] for name, value in facts.items() if value]),
            *_decision_and_advice(evaluation, model),
            prose(
                Text(
                    tr("The grades of {model} as given, with no inspection", model=model.name),
                    "heading",
                )
            ),
            *at_a_glance(model, intervals),
            prose(*([Text(tr("The other models"), "heading")] if others else []), *others),
            verdict.notices(evaluation, model),
            prose(Text(tr("The engineer's remarks"), "heading"), *fields.remarks.splitlines())
            if fields.remarks.strip()
            else prose(),
            signatures(fields),
        ],
    )


def _decision_and_advice(evaluation: Evaluation, model: ModelEvaluation) -> list[Item]:
    """Where the decision is the advice, only the advice's warnings are added to it."""
    advised = advice.advice_text(evaluation, model, linked=False)
    if stands_as_advised(evaluation):
        advised = Prose([it for it in advised.paragraphs if it.tone in ("warning", "danger")])
    return [advice.decision_box(evaluation), advised]


def at_a_glance(model: ModelEvaluation, intervals: GradedIntervals) -> list[Item]:
    return [
        verdict.verdict_box(model),
        Prose(verdict.warnings(model)),
        verdict.headline_tiles(model, intervals),
        Columns(
            [
                [verdict.graded_matrix(model)],
                [
                    verdict.graded_metrics(model, intervals),
                    verdict.metric_advice(model),
                ],
            ]
        ),
        prose(verdict.intervals_note(model)),
    ]
