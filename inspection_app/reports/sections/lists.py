"""The appendices that list objects."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from inspection_app.content.blocks import MISS_SIGN, Marked, Text, prose
from inspection_app.content.decision import (
    verdict,
)
from inspection_app.content.decision.rules import rule_name
from inspection_app.content.field import check
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.plan import plan, plan_lists
from inspection_app.content.study import objects
from inspection_app.core.decision.cells import MISSED, RuleCell, worst_first
from inspection_app.core.field.check import check_of
from inspection_app.core.grades import UNFIT_BRANCH
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.recorded_decision import rule_in_force
from inspection_app.core.study.waiting import unvisited
from inspection_app.errors import InputError
from inspection_app.language import tr, whole
from inspection_app.reports.document import Item, Part
from inspection_app.reports.sections.subject import Subject

# Those that the rule defers may run on to the larger number, for the model on page one.
_MISSED_LISTED, _DEFERRED_LISTED, _TO_INSPECT_LISTED = 15, 100, 200


def missed(subject: Subject, model: ModelEvaluation) -> list[Item]:
    """List the unfit objects that the rule defers, then the others that the model graded fit."""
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
    most = _MISSED_LISTED
    if model is subject.model:
        most = max(most, min(len(deferred), _DEFERRED_LISTED))
    table = listing.table(tr("Missed objects: the deferred first, and emergency before unfit"))
    return [prose(lead), subject.cut(table, most)] if len(listing) else [prose(lead)]


def inspection_plan(subject: Subject) -> Iterator[Part]:
    """Yield the issued plan with its check, or else the one that the project proposes."""
    study = subject.evaluation.study
    if study is None or study.viewed is not None:
        return
    most, draft = min(subject.fields.inspections, _TO_INSPECT_LISTED), study.season.draft
    title = tr("The objects of the plan")
    if study.season.plans and (last := check_of(study)):
        said = prose(
            plan.issued_lead(study, last.plan),
            *plan.standing_now(subject.evaluation, last.plan),
            *check.audit_warning(study, last),
            *plan.groups_at_risk(subject.evaluation, last.plan),
            plan.issued_expectation(last.plan),
            plan.issued_record(last.plan),
        )
        table = subject.cut(replace(plan_lists.issued_table(study, last.plan), title=title), most)
        yield Part("", [said, check.answer(last), table])
    elif draft and not draft.is_test and unvisited(study, draft.whole_stock).any():
        try:
            named = next(iter(subject.fields.models), None)
            outlook = outlook_of(subject.evaluation, replace(draft, model=named))
        except InputError as refusal:
            yield Part("", [prose(Text(refusal.message, "warning"))])
            return
        reasons = plan.reasons(outlook)
        yield Part(
            "",
            [
                prose(tr("This plan is proposed, and has not been issued.")),
                *(subject.in_words(it) for it in (plan.proposal_answer(outlook), *reasons)),
                subject.cut(
                    replace(plan_lists.proposal_table(outlook.proposal), title=title), most
                ),
            ],
        )
