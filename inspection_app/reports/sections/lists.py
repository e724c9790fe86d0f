"""The appendices that list objects."""

from collections.abc import Iterator

import numpy as np

from inspection_app.content.blocks import MISS_SIGN, Marked, prose
from inspection_app.content.decision import (
    verdict,
)
from inspection_app.content.decision.rules import rule_name
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.season import triage
from inspection_app.content.study import objects
from inspection_app.core.deciding import rule_in_force
from inspection_app.core.decision.cells import MISSED, RuleCell, worst_first
from inspection_app.core.grades import UNFIT_BRANCH
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.season import triage as triage_core
from inspection_app.language import tr, whole
from inspection_app.reports.document import Item, Part
from inspection_app.reports.sections.subject import Subject

# Those that the rule defers may run on to the larger number, for the model on page one.
_MISSED_LISTED, _DEFERRED_LISTED, _TO_INSPECT_LISTED = 15, 100, 200


def missed(subject: Subject, model: ModelEvaluation) -> list[Item]:
    """First the unfit objects that the rule defers, then the others that the model graded fit."""
    output, rule = model.output, rule_in_force(subject.evaluation, model)[0].rule
    deferred = worst_first(output, RuleCell(rule, UNFIT_BRANCH, inspected=False).objects(output))
    lead = tr(
        "By the model's grades, {misses}. Unfit objects that “{rule}” defers: {count}.",
        misses=verdict.misses_sentence(model),
        rule=rule_name(rule.key),
        count=whole(len(deferred)),
    )
    if not model.safety.misses.objects:
        return [prose(f"{verdict.misses_sentence(model)}.")]
    if output.rows is None:
        return [prose(lead, objects.counts_only())]
    graded = objects.selected(output, MISSED, every_probability=subject.in_full)
    is_deferred = np.isin(np.arange(len(output)), deferred)
    fates = tr("inspected"), Marked(f"{MISS_SIGN} {tr('deferred')}")
    fate = Field(tr("Under the rule"), is_deferred, lambda at: fates[int(is_deferred[at])])
    listing = LazyRows(
        [*graded.fields[:3], fate, *graded.fields[3:]],
        np.concatenate([deferred, graded.order[~is_deferred[graded.order]]]),
    )
    most = max(_MISSED_LISTED, min(len(deferred), _DEFERRED_LISTED) * (model is subject.model))
    table = listing.table(tr("Missed objects: the deferred first, and emergency before unfit"))
    return [prose(lead), subject.cut(table, most)] if len(listing) else [prose(lead)]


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
                    subject.cut(triage.triage_table(plan), min(first, _TO_INSPECT_LISTED)),
                ],
            )
