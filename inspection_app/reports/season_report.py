"""A season's short report: did the plan work, what was planned, and what was found."""

from dataclasses import replace

import numpy as np

from inspection_app.content.blocks import Map, Table, Text, prose
from inspection_app.content.field import check as checked
from inspection_app.content.field.closing import as_closed
from inspection_app.content.field.outcomes import corrections_table
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.plan import plan as planned
from inspection_app.content.plan import plan_lists
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import Check
from inspection_app.core.field.to_do import ToDo
from inspection_app.core.plan.issuing import is_promised_after_a_search
from inspection_app.core.plan.past_tests import PastTests, tests_in
from inspection_app.core.study.records import ReportFields
from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study
from inspection_app.language import tr, whole
from inspection_app.reports.document import Document, Item, Part, Section, issued, signatures
from inspection_app.reports.firm import Firm
from inspection_app.reports.sections.pictures import printed_map

_MOST_ROWS, _MOST_UNREACHED, _MOST_EMERGENCIES = 60, 200, 1000


def season_report(
    source: Evaluation | PastTests, check: Check, firm: Firm, in_full: bool
) -> Document:
    """Return the report on a plan's season. `in_full` lists every visit, as a workbook can."""
    tests, plan, season = tests_in(source), check.plan, check.season
    study = tests.study
    fields = details_of(study, season)

    def cut(table: Table, most: int = _MOST_ROWS) -> list[Item]:
        if in_full or len(table.rows) <= most:
            return [table] if table.rows else []
        note = tr(
            "The first {shown} of {total}. Exported as a workbook, it lists them all.",
            shown=most,
            total=whole(len(table.rows)),
        )
        return [replace(table, rows=table.rows[:most], note=note)]

    caveats = [Text(message(it), "warning") for it in tests.results.notices if is_caveat(it)]
    found = (
        checked.visits_table(study, check.season, check)
        if in_full
        else checked.unfit_table(study, check)
    )
    named = min(max(_MOST_ROWS, len(ToDo.of(season).emergencies)), _MOST_EMERGENCIES)
    parts: dict[str, list[Item]] = {
        tr("Did the plan work?"): [
            checked.to_do_lead(ToDo.of(season)),
            checked.answer(check),
            prose(*checked.audit_warning(study, check)),
            checked.tiles(check),
            checked.findings(study, check.season, check),
            as_closed(study, season) if season.is_closed else prose(),
            prose(
                Text(fields.remarks.strip(), opening=tr("Remarks."))
                if fields.remarks.strip()
                else None
            ),
        ],
        tr("The plan, as it was issued"): [
            prose(
                planned.issued_lead(study, plan).text,
                planned.no_promise_after_a_search()
                if is_promised_after_a_search(study, plan)
                else planned.standing(plan.forecast),
                Text(planned.wait_not_bought(plan.draft, plan.forecast), "warning"),
                *planned.groups_at_risk(tests, plan),
                "" if plan.draft.is_test else planned.expectation(plan.forecast),
                planned.issued_record(plan),
                *caveats,
                None if plan.draft.is_test else Text(checked.method(), "note"),
            ),
            *cut(plan_lists.taken_out_table(study, plan)),
            signatures(fields),
        ],
        tr("What was found"): [*([] if in_full else _map(study, check)), *cut(found, named)],
        tr("What was not reached"): cut(checked.unreached_table(study, check), _MOST_UNREACHED),
        tr("Corrections"): cut(corrections_table(study.corrections)),
    }
    sections = [Section(title, [Part("", items)]) for title, items in parts.items() if items]
    # It prices no error, so placeholder costs do not make it a draft.
    stamps = {tr("Simulated data"): study.simulated}
    return issued(tr("Report on a season of inspections"), sections, stamps, fields, firm)


def details_of(study: Study, season: Season) -> ReportFields:
    """Return the fields of a season's report. It begins with no number, date or remarks."""
    return season.report or ReportFields(
        client=study.report.client, author=study.report.author, checker=study.report.checker
    )


def _map(study: Study, check: Check) -> list[Map]:
    if study.stock.ground is None:
        return []
    listed = np.union1d(check.plan.on_sheets, [*check.season.entries]).astype(np.int32)
    facts = checked.visits_facts(study, check.season, check)
    return printed_map(study, listed, facts, tr("The season's objects, and what was found"))
