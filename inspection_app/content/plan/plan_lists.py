"""A plan's objects as tables, and as a chart of what they are expected to yield."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from inspection_app.content.blocks import (
    Axis,
    Cell,
    Chart,
    Mark,
    Series,
    Table,
    saying,
)
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.numbers import (
    Number,
    about,
    amount,
    count,
)
from inspection_app.content.study.fields import (
    by_place,
    grade_field,
    last_known_fields,
    name_field,
    risk_field,
    stock_fields,
    turn_field,
    word_field,
)
from inspection_app.content.study.object_list import Colouring, Facts
from inspection_app.content.words import grade_title
from inspection_app.core.arrays import Ints
from inspection_app.core.field.audit import spread
from inspection_app.core.plan.backlog import opinions_in
from inspection_app.core.plan.issuing import grades_before
from inspection_app.core.plan.outlook import Outlook
from inspection_app.core.plan.planning import Proposal
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import tr, whole


def taken_out_table(study: Study, plan: Plan) -> Table:
    rows = [(study.name_of(place), reason) for place, reason in plan.draft.taken_out]
    return Table(tr("Taken off the list"), [tr("Object"), tr("Reason")], rows)


def proposal_table(proposal: Proposal) -> Table:
    """Return a table of the list in its order, and then of the deferred objects by risk."""
    study, backlog, draft = proposal.study, proposal.backlog, proposal.draft
    deferred = proposal.deferred[
        np.argsort(~proposal.has_its_turn[proposal.deferred], kind="stable")
    ]
    objects = backlog.objects[np.concatenate([proposal.listed, deferred])]
    parts = _parts_of(proposal)
    placed = partial(by_place, study, backlog.objects)
    fields = [
        turn_field(study, objects),
        name_field(study),
        word_field(tr("Plan"), parts.codes, [it.name for it in parts.marks]),
        *(last_known_fields(study) if (backlog.last_grades != NOT_INSPECTED).any() else []),
    ]
    if draft.taken_out:
        places, reasons = zip(*draft.taken_out, strict=True)
        which = by_place(study, np.array(places), np.arange(1, len(places) + 1))
        fields.append(word_field(tr("Reason"), which, ["", *reasons]))
    words_for_grades = grade_title(proposal.choice.model.output.is_cut_here)
    if not backlog.by_grades:
        fields.append(risk_field(tr("Model's risk"), placed(backlog.risks), backlog.ranking))
    fields.append(grade_field(words_for_grades, placed(backlog.predicted), absent=tr("no score")))
    return LazyRows([*fields, *stock_fields(study)], objects).table("")


def proposal_facts(proposal: Proposal) -> Facts:
    study, backlog = proposal.study, proposal.backlog
    graded, risks = opinions_in((), study.stock.size)
    graded[backlog.objects], risks[backlog.objects] = backlog.predicted, backlog.risks
    return Facts(
        true=study.last_known.grades,
        true_title=tr("Last grade"),
        colouring=_parts_of(proposal),
        model=proposal.choice.name,
        graded=graded,
        risks=risks,
        ranking=backlog.ranking,
        is_cut_here=proposal.choice.model.output.is_cut_here,
    )


def _parts_of(proposal: Proposal) -> Colouring:
    """Return why each object is on the list, or that it is not."""
    backlog, is_listed = proposal.backlog, proposal.is_listed
    is_by_risk = proposal.draft.whole_stock and len(proposal.deferred)
    # The gravest first. An object has the first that holds for it.
    parts = {
        Mark(tr("must inspect"), "contrast", "square"): backlog.must,
        Mark(tr("added"), 2, "square"): np.isin(backlog.objects, proposal.draft.added),
        Mark(tr("last found unfit"), 3, "diamond", 10): is_listed & backlog.is_known_unfit,
        Mark(tr("not reached"), 5, "square"): is_listed & backlog.is_overdue,
        Mark(
            tr("the model's risk") if is_by_risk else tr("inspect"), "accent", "diamond", 9
        ): is_listed,
        Mark(tr("its turn"), "good"): proposal.has_its_turn,
        Mark(tr("taken out"), "muted", "square"): proposal.taken_out,
    }
    codes = np.select([*parts.values()], range(len(parts), 0, -1))
    marks = [Mark(tr("defer"), "quiet", size=5), *reversed(parts)]
    return Colouring(tr("plan's part"), marks, by_place(proposal.study, backlog.objects, codes))


def budgets_table(outlook: Outlook) -> Table:
    """Return three budgets side by side, for whoever pays."""
    own, unknown = outlook.three_budgets, tr("no test can tell")
    unit = outlook.forecast.cost_unit

    def expected(number: float | None) -> Cell:
        if number is None:
            return Number(None, "count", reason=unknown)
        # A small number is never rounded to none.
        return Number(
            round(number) if number >= 10 else math.ceil(round(10 * number, 6)) / 10, "amount"
        )

    rows: dict[str, Callable[[Outlook], Cell]] = {
        tr("Inspections"): lambda it: count(it.forecast.inspections),
        tr("Of those, the audit"): lambda it: count(it.forecast.audit),
        ", ".join(filter(None, [tr("Cost of inspecting"), unit])): lambda it: Number(
            it.forecast.cost, "amount"
        ),
        tr("Unfit found")
        if outlook.forecast.is_first_look
        else tr("Newly unfit found"): lambda it: expected(it.unfit_found),
        tr("Unfit left after the audit"): lambda it: expected(it.unfit_left),
        tr("Of those, emergencies"): lambda it: expected(it.emergencies_left),
        tr("Known unfit left out"): lambda it: count(it.known_unfit_left_out),
        tr("Longest wait, seasons"): lambda it: Number(
            it.wait_at_this_pace, "count", reason=tr("with no audit, an object may wait for ever")
        ),
    }
    if not outlook.proposal.backlog.is_known_unfit.any():
        del rows[tr("Known unfit left out")]
    inspections = outlook.forecast.inspections
    headers = [
        tr("This plan")
        if it is outlook
        else tr("Less")
        if it.forecast.inspections < inspections
        else tr("More")
        for it in own
    ]
    cells = [[name, *(figure(it) for it in own)] for name, figure in rows.items()]
    return Table("", [tr("Budget"), *headers], cells)


def issued_facts(study: Study, plan: Plan) -> Facts:
    """Return the facts of the objects on the sheets, which hide the audit as the sheets do."""
    marks = [Mark(tr("visited"), "quiet"), Mark(tr("to visit"), "accent", "diamond", 9)]
    waiting = study.season.still_to_visit(plan.on_sheets)
    codes = by_place(study, waiting, np.ones(len(waiting), np.int8))
    return Facts(
        true=grades_before(study, plan),
        true_title=tr("Last grade"),
        colouring=Colouring(tr("plan's part"), marks, codes),
    )


def issued_table(study: Study, plan: Plan) -> Table:
    """Return the plan's objects as on the crew's sheet, which does not say what is the audit."""
    objects = spread(plan.listed, plan.audit)
    order = tr("In the order to inspect them, with the audit spread among them unmarked.")
    order = order if len(plan.audit) else tr("In the order to inspect them.")
    order = tr("In the order in which they were drawn.") if plan.draft.is_test else order
    fields = [
        turn_field(study, objects),
        name_field(study),
        *_last_grade(grades_before(study, plan), objects),
        *stock_fields(study),
    ]
    return LazyRows(fields, objects).table("", order)


def _last_grade(grades: Ints, objects: Ints) -> list[Field]:
    """Return a column of last grades, where any of the objects has one."""
    has_any = (grades[objects] != NOT_INSPECTED).any()
    return [grade_field(tr("Last grade"), grades, absent="")] if has_any else []


def yield_chart(outlook: Outlook) -> Chart | None:
    """Return what ever more inspections would find. None where that cannot be told."""
    proposal = outlook.proposal
    if outlook.chances is None:
        return None
    order = np.concatenate([proposal.listed, proposal.deferred])
    found = np.concatenate([[0], outlook.chances[order].cumsum()])
    total, listed = len(order), len(proposal.listed)
    at = np.union1d(np.linspace(0, total, 501).astype(int), [listed])

    def said(inspections: int) -> str:
        return tr(
            "the first {first}: about {found} unfit",
            first=whole(inspections),
            found=about(found[inspections]),
        )

    colour = proposal.choice.model.place_in_file
    series = [
        Series(tr("in random order"), np.array([0.0, total]), found[[0, -1]], "guide", "muted"),
        Series(
            tr("in this order"),
            at.astype(float),
            found[at],
            colour=colour,
            readout=lambda index: said(int(at[index])),
        ),
        Series(
            tr("end of the list"),
            np.array([float(listed)]),
            found[[listed]],
            "points",
            "ink",
            readout=saying(said(listed)),
        ),
    ]
    return Chart(
        tr("Unfit objects expected to be found")
        if proposal.is_first_look
        else tr("Newly unfit objects expected to be found"),
        Axis(tr("Inspections"), 0, total, amount),
        Axis(tr("Unfit found"), 0, float(found[-1]) or 1, amount),
        series,
    )
