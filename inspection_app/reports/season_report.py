"""A season's short report: did the plan work, what was planned, and what was found."""

from dataclasses import replace

import numpy as np

from inspection_app.content.blocks import Map, Table, Text, prose
from inspection_app.content.field import check as checked
from inspection_app.content.field.outcomes import corrections_table
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.plan import plan as planned
from inspection_app.content.plan import plan_lists
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import Check
from inspection_app.core.plan.issuing import is_promised_after_a_search
from inspection_app.core.study.study import Study
from inspection_app.language import tr, whole
from inspection_app.reports.document import Document, Item, Part, Section, issued, signatures
from inspection_app.reports.firm import Firm
from inspection_app.reports.sections.pictures import printed_map

_MOST_ROWS = 60


def season_report(evaluation: Evaluation, check: Check, firm: Firm, in_full: bool) -> Document:
    """Return the report on a plan's season. `in_full` lists every visit, as a workbook can."""
    study, plan = evaluation.study, check.plan
    assert study is not None

    def cut(table: Table) -> list[Item]:
        if in_full or len(table.rows) <= _MOST_ROWS:
            return [table] if table.rows else []
        note = tr(
            "The first {shown} of {total}. The workbook lists them all.",
            shown=_MOST_ROWS,
            total=whole(len(table.rows)),
        )
        return [replace(table, rows=table.rows[:_MOST_ROWS], note=note)]

    caveats = [Text(message(it), "warning") for it in evaluation.results.notices if is_caveat(it)]
    found = (
        checked.visits_table(study, check.season, check)
        if in_full
        else checked.unfit_table(study, check)
    )
    parts: dict[str, list[Item]] = {
        tr("Did the plan work?"): [
            checked.answer(check),
            prose(*checked.audit_warning(study, check)),
            checked.tiles(check),
            checked.findings(study, check.season, check),
        ],
        tr("The plan, as it was issued"): [
            prose(
                planned.issued_lead(study, plan).text,
                planned.no_promise_after_a_search()
                if is_promised_after_a_search(study, plan)
                else planned.standing(plan.forecast),
                *planned.groups_at_risk(evaluation, plan),
                planned.expectation(plan.forecast),
                planned.issued_record(plan),
                *caveats,
                Text(checked.method(), "note"),
            ),
            *cut(plan_lists.taken_out_table(study, plan)),
            signatures(study.report),
        ],
        tr("What was found"): [*([] if in_full else _map(study, check)), *cut(found)],
        tr("Corrections"): cut(corrections_table(study.corrections)),
    }
    sections = [Section(title, [Part("", items)]) for title, items in parts.items() if items]
    document = issued(
        tr("Report on a season of inspections"), sections, evaluation, study.report, firm
    )
    # It prices no error, so placeholder costs do not make it a draft.
    return replace(document, stamps=[tr("Simulated data")] if evaluation.results.simulated else [])


def _map(study: Study, check: Check) -> list[Map]:
    if study.stock.ground is None:
        return []
    listed = np.union1d(check.plan.on_sheets, [*check.season.entries]).astype(np.int32)
    facts = checked.visits_facts(study, check.season, check)
    return printed_map(study, listed, facts, tr("The season's objects, and what was found"))
