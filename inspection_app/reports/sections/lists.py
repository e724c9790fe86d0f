"""The appendices that list objects."""

from collections.abc import Iterator

from inspection_app.content.blocks import prose
from inspection_app.content.decision import (
    verdict,
)
from inspection_app.content.season import triage
from inspection_app.content.study import objects
from inspection_app.core.deciding import rule_in_force
from inspection_app.core.decision.cells import MISSED
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.season import triage as triage_core
from inspection_app.language import tr
from inspection_app.reports.document import Item, Part
from inspection_app.reports.sections.subject import MOST_LISTED, Subject


def missed(subject: Subject, model: ModelEvaluation) -> list[Item]:
    lead = f"{verdict.misses_sentence(model)}."
    if model.output.rows is None:
        return [prose(lead, objects.counts_only())]
    listing = objects.selected(model.output, MISSED, every_probability=subject.in_full)
    table = subject.cut(listing.table(tr("Emergency objects first")))
    return [prose(lead), table] if len(listing) else [prose(lead)]


def to_inspect(subject: Subject) -> Iterator[Part]:
    first = subject.fields.inspections
    for model in subject.models:
        uninspected = subject.evaluation.results.to_inspect(model.name)
        if uninspected:
            outcome, is_decided = rule_in_force(subject.evaluation, model)
            plan, basis = (
                triage_core.triage(uninspected, outcome.rule),
                triage.basis_text(subject.evaluation, model, is_decided),
            )
            yield Part(
                model.name,
                [
                    triage.triage_text(plan, model, outcome, basis),
                    prose(
                        triage.departure(subject.evaluation, model, is_decided),
                        triage.expected_text(plan, first),
                    ),
                    subject.cut(triage.triage_table(plan), min(first, MOST_LISTED)),
                ],
            )
