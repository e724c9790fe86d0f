"""The corrections that were made, and the conditions on which the report holds."""

from collections.abc import Iterator
from dataclasses import replace

from inspection_app.content.blocks import Table, Text, prose
from inspection_app.content.decision import screening
from inspection_app.content.decision.cost import cost_table
from inspection_app.content.field.outcomes import corrections_table
from inspection_app.content.numbers import plain
from inspection_app.core.settings import Settings
from inspection_app.language import shortened, tr, trn
from inspection_app.reports.document import Item, Part, Points
from inspection_app.reports.sections.front_page import opening_of
from inspection_app.reports.sections.reservations import notice_text, notices_about
from inspection_app.reports.sections.subject import Subject

# In the brief report.
_MOST_CORRECTIONS, _MOST_NOTICES, _MOST_FILES, _MOST_LETTERS = 6, 10, 4, 1_500
_MOST_CORRECTIONS_IN_FULL = 200


def corrections(subject: Subject) -> Iterator[Part]:
    made = subject.evaluation.study.corrections if subject.evaluation.study else ()
    if not made:
        yield Part("", [prose(tr("No inspector's grade was corrected."))])
        return
    most = (_MOST_CORRECTIONS, 80) if subject.is_brief else (_MOST_CORRECTIONS_IN_FULL, 200)
    yield Part("", [subject.cut(corrections_table(made), *most)])


def conditions(subject: Subject) -> Iterator[Part]:
    evaluation, terms = subject.evaluation, subject.evaluation.terms
    standing = [
        replace(screening.conditions(), tone="plain"),
        Text(
            tr(
                "The costs rest on the table of the cost of each error, and on a price of {price} "
                "for one inspection.",
                price=f"{plain(terms.inspection_cost)} {shortened(terms.cost_unit, 20)}".strip(),
            )
        ),
        Text(tr("This report assesses a model. It certifies no structure.")),
    ]
    items: list[Item] = [Points(standing), *_own_texts(subject)]
    if subject.is_brief:  # the full report has these in its record
        items += [priced_errors(evaluation.settings), _files(subject)]
    notices = notices_about(evaluation, [*subject.models, subject.headline[0]])
    most = _MOST_NOTICES if subject.is_brief else len(notices)
    if notices:
        points = [notice_text(it) if subject.is_brief else notice_text(it, 1_000) for it in notices]
        more = [_more(len(points) - most)] if len(points) > most else []
        items += [prose(Text(tr("Notes on the data"), "heading")), Points([*points[:most], *more])]
    yield Part("", items)


def priced_errors(settings: Settings) -> Table:
    table = cost_table(settings)
    is_draft = settings.has_placeholder_costs
    return replace(table, note=tr("Placeholders, in relative units.")) if is_draft else table


def _own_texts(subject: Subject) -> Iterator[Item]:
    """Yield the engineer's own texts that page one could only begin."""
    decision = subject.evaluation.decision
    texts = {
        tr("The decision's conditions"): decision.conditions if decision else "",
        tr("The decision's reason"): decision.reason if decision else "",
        tr("The engineer's remarks"): subject.fields.remarks,
    }
    for heading, text in texts.items():
        if opening_of(text) == text.strip():
            continue
        lines = text.splitlines()
        if subject.is_brief and (len(text) > _MOST_LETTERS or len(lines) > 12):
            lines = [" ".join(text.split())]
            if len(lines[0]) > _MOST_LETTERS:
                start = lines[0][:_MOST_LETTERS]
                lines = [tr("{start}… (the full report has the rest)", start=start)]
        yield prose(Text(heading, "heading"), *lines)


def _files(subject: Subject) -> Item:
    sources = subject.evaluation.results.sources
    lines = [
        Text(f"SHA-256 {it.sha256}" if it.sha256 else "", "note", opening=shortened(it.name))
        for it in sources[:_MOST_FILES]
    ]
    more = _more(len(sources) - _MOST_FILES) if len(sources) > _MOST_FILES else None
    return prose(Text(tr("What was read"), "heading"), *lines, more)


def _more(count: int) -> Text:
    return Text(
        trn("The full report has {n} more.", "The full report has {n} more.", count), "note"
    )
