"""One object's card: its columns, each model's opinion, and its history."""

from collections.abc import Iterator, Sequence

from inspection_app.content.blocks import Cell, Table, Text
from inspection_app.content.field.outcomes import action_text, new_grade, outcome_name, when
from inspection_app.content.study.fields import last_seen, risk_number, value_of
from inspection_app.core.field.card import Card, Opinion
from inspection_app.core.metrics.risks import SIGNS, risks_in
from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions
from inspection_app.core.study.visit import Visit
from inspection_app.grade_names import grade_name
from inspection_app.language import shortened, tr, trn_if_any


def heading(card: Card) -> Text:
    """Return the object's name, with the last that is known of it."""
    known, place = card.study.last_known, card.place
    name, last = shortened(card.study.name_of(place)), int(known.grades[place])
    was_shut = card.found and card.found.outcome == "no_access"
    waits = tr("no access") if was_shut else tr("not inspected this time")
    if known.is_gone[place]:
        return Text(f"{name}: {tr('gone')}", "lead")
    if last < 0:
        return Text(f"{name}: {waits if was_shut else tr('not inspected yet')}", "lead")
    grade, when = grade_name(last), last_seen(card.study, place)
    grade += f" ({when})" if when and (place in known.visits or card.study.latest) else ""
    is_current = (
        place in card.study.season.seen
        or card.study.surveys[card.study.latest].all_grades[card.namesakes].max() >= 0
    )
    if is_current and not (card.awaits_visit or was_shut):
        return Text(f"{name}: {grade}", "lead")
    return Text(
        tr("{object}: {outcome}. Last found {grade}", object=name, outcome=waits, grade=grade),
        "lead",
    )


def columns_table(card: Card) -> Table:
    stock = card.study.stock
    columns = (it for it in stock.columns.items() if it[0] not in stock.photo_columns)
    values = ((name, value_of(name, it, card.place)) for name, it in columns)
    return Table("", [], [(name, shortened(it, 500)) for name, it in values if it.strip()])


def opinions_table(card: Card) -> Table:
    opinions = card.opinions
    has_surveys = len({it.survey for it in opinions}) > 1
    rows: list[list[Cell]] = [
        [
            f"{it.model} ({it.survey})" if has_surveys and it.survey else it.model,
            "" if it.grade is None else grade_name(it.grade),
            risk_number(it.risk, it.ranking),
        ]
        for it in opinions
    ]
    return Table("", [tr("Model"), tr("Model's grade"), _risk_title(opinions)], rows)


def parts_table(card: Card) -> Table | None:
    """Return the object's photographs or elements, or None if it has none."""
    rows: list[list[Cell]] = []
    has_models = len({it.rows.model for it in card.parts}) > 1
    for parts in card.parts:
        own, risks = parts.rows, risks_in(parts.rows)
        told = [it.values for it in own.columns.values()][:2]
        for at, true in enumerate(parts.true.tolist()):
            number = [] if own.rows is None else [tr("row {row}", row=own.rows[at])]
            names = [*[own.model] * has_models, *(str(it[at]) for it in told), *number]
            rows.append(
                [
                    ", ".join(shortened(it, 30) for it in names if it),
                    grade_name(true) if true >= 0 else "",
                    grade_name(own.grades[at]) if own.has_grades else "",
                    risk_number(None if own.ranking == "grades" else risks[at], own.ranking),
                ]
            )
    title = _risk_title([it.rows for it in card.parts])
    headers = [tr("Part"), tr("Grade in the file"), tr("Model's grade"), title]
    return Table("", headers, rows) if rows else None


def _risk_title(opinions: Sequence[Opinion | Predictions]) -> str:
    kinds = {it.ranking in SIGNS for it in opinions if it.ranking != "grades"}
    if len(kinds) > 1:
        return tr("Risk or score")
    return tr("Model's score") if any(kinds) else tr("Model's risk")


def history(card: Card) -> list[Text]:
    """Return the object's history, oldest first. It hides the audit until the object is visited."""
    name, study = card.study.name_of(card.place), card.study
    events = []
    for at, survey in enumerate(study.surveys):
        if not survey.is_of_a_season and (grade := card.grade_in(survey)) is not None:
            source = shortened(survey.title)
            events.append(tr("Survey {survey}: {grade}", survey=source, grade=grade_name(grade)))
        seasons = (it for it in study.seasons if it.stands_at == at)
        events += [it for season in seasons for it in _events(card, season)]
    events += [
        tr(
            "{when}: corrected from {old} to {new} by {author}. Reason: {reason}",
            when=when(it),
            old=grade_name(it.old - 1),
            new=new_grade(it),
            author=shortened(it.author) or "—",
            reason=shortened(it.reason, 300),
        )
        for it in study.corrections
        if it.object_id == name
    ]
    return [Text(tr("History"), "heading"), *map(Text, events or [tr("Nothing yet.")])]


def _events(card: Card, season: Season) -> Iterator[str]:
    reasons = dict(it for plan in season.plans for it in plan.draft.taken_out)
    for plan in season.plans:
        part = card.part_in(plan)
        if part and (not card.awaits_visit or season is not card.study.season):
            words = {
                "listed": tr("on the list"),
                "audit": tr("in the audit"),
                "deferred": tr("deferred"),
            }
            said = tr("in the sample") if plan.draft.is_test else words[part]
            yield tr("Plan of {date}: {part}", date=plan.date, part=said)
    if card.place in reasons:
        yield tr("Taken off the list: {reason}", reason=shortened(reasons[card.place], 300))
    stands = season.findings.get(card.place, ())
    for visit in sorted(season.entries.get(card.place, ()), key=lambda it: it.date):
        if visit.action:
            text = tr("Action: {details}", details=action_text(visit))
            yield (
                text
                if visit is season.actions.get(card.place)
                else tr("{entry} (taken back)", entry=text)
            )
        elif visit.outcome != "withdrawal" or not any(
            it.visit == visit.id for it in card.study.corrections
        ):
            text = _visit_text(visit)
            yield (
                tr("{entry} (taken back)", entry=text)
                if visit.has_finding and visit not in stands
                else text
            )


def _visit_text(visit: Visit) -> str:
    found = outcome_name(*visit.finding) or tr("no grade")
    details = (visit.date, visit.inspector, visit.remark and f"“{visit.remark}”", visit.source)
    photos = trn_if_any("{n} photograph", "{n} photographs", len(visit.photos))
    parts = [found, *(shortened(it, 300) for it in (*details, photos) if it)]
    return tr("In the field: {details}", details=", ".join(parts))


def found_text(study: Study, place: int) -> str:
    """Return an object's line in a list of matches, with enough of its columns to know it by."""
    values = (str(it.texts[it.codes[place]]) for it in [*study.stock.columns.values()][:5])
    return " · ".join(shortened(it, 40) for it in (study.name_of(place), *values) if it)
