"""A plan's check in words. An audit that proves nothing gets its figures, never an all-clear."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from inspection_app.content.blocks import (
    MISS_SIGN,
    Link,
    Mark,
    Marked,
    Prose,
    Table,
    Text,
    Tile,
    Tiles,
    paragraph,
    prose,
)
from inspection_app.content.field.outcomes import action_text, outcome_name
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.notices import message
from inspection_app.content.numbers import Number, about, count, exact_percent, percent_beside
from inspection_app.content.study.fields import (
    by_place,
    last_known_fields,
    name_field,
    stock_fields,
    word_field,
)
from inspection_app.content.study.object_list import Colouring, Facts
from inspection_app.core.field.audit import spread
from inspection_app.core.field.check import Check, Findings, broken_promises, checks_of
from inspection_app.core.field.to_do import ToDo, still_waiting
from inspection_app.core.grades import UNFIT
from inspection_app.core.study.season import Plan, Season
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import shortened, tr, trn, trn_if_any, whole

_NAMED = 40
# The columns of `visits_table` that come before the stock's.
_OWN_FIELDS = 7


def answer(check: Check) -> Prose:
    """Return the verdict on a plan. A failure as it was issued leads, whatever is set today."""
    if check.plan.draft.is_test:
        graded = trn(
            "{visited} of the sample's {n} object has a grade.",
            "{visited} of the sample's {n} objects have a grade.",
            check.whole_list.objects,
            visited=whole(check.whole_list.visited),
        )
        return prose(Text(graded, "lead"))
    shown, other = (check.as_issued, check) if check.has_failed else (check, check.as_issued)
    paragraphs: list[Text | str] = [
        Text(_lead(shown), "lead"),
        _audit_text(shown),
        Text(_others_text(shown), "danger" if shown.exceeds_limit_as_counted else "plain"),
        *_known_text(check),
        Text(
            _unvisited_text(check),
            "warning" if check.has_begun and not shown.exceeds_limit else "plain",
        ),
        Text(_other_settings(shown, other), "note"),
        _next_step(shown) or "",
    ]
    box: Literal["danger", "good"] | None = (
        "danger" if shown.exceeds_limit else "good" if check.is_clear and other.is_clear else None
    )
    return Prose(prose(*paragraphs).paragraphs, box)


def _lead(check: Check) -> str:
    limit = {"limit": exact_percent(check.limit)}
    if not (check.whole_list.visited or check.all_deferred.visited):
        return tr("Not checked: no grade has come back for this plan yet.")
    if not check.plan.forecast.deferred:
        return tr("The plan deferred nothing, so there is nothing to audit.")
    if check.exceeds_limit_as_counted:
        seen = tr("As counted, the plan missed more than the {limit} allowed.", **limit)
        return f"{MISS_SIGN} {seen}"
    if check.exceeds_limit:
        return f"{MISS_SIGN} " + tr("The plan broke the miss limit of {limit}.", **limit)
    if not check.is_checked:
        unvisited = tr("Not checked: no object of an audit has been visited.")
        return unvisited if len(check.plan.audit) else tr("Not checked: the plan has no audit.")
    if check.audit_to_come and check.verdict != "meets":
        return tr("The audit is unfinished.")
    if not check.can_pass:
        return tr("The plan promised no miss limit. This is what its audit measured.")
    if check.verdict == "meets":
        return tr("The audit shows that the plan kept the miss limit of {limit}.", **limit)
    return tr("The audit neither proves nor refutes the miss limit of {limit}.", **limit)


def _next_step(check: Check) -> Text | None:
    if not (check.has_begun and check.exceeds_limit):
        return None
    cause = (
        tr("Inspect the deferred objects, and decide again whether to use this model.")
        if check.plan.forecast.keeps_limit
        else tr("It was issued with no promise to keep the limit. Plan more inspections.")
    )
    return Text(cause, link=Link(tr("Go to Plan"), "plan"))


def _other_settings(shown: Check, other: Check) -> str:
    if other is shown or not shown.has_begun:
        return ""
    settings = {"limit": exact_percent(other.limit), "confidence": exact_percent(other.confidence)}
    if shown.has_failed:
        return tr(
            "That is as the plan was issued. Today's settings, a limit of {limit} with "
            "{confidence} confidence, do not undo it.",
            **settings,
        )
    issued = tr("It was issued for a limit of {limit}, with {confidence} confidence.", **settings)
    return f"{issued} {_lead(other)}"


def _known_text(check: Check) -> list[Text]:
    if check.plan.known_unfit is None:
        return []
    left_out = trn_if_any(
        "{n} object known to be unfit was left off the list.",
        "{n} objects known to be unfit were left off the list.",
        len(check.plan.deferred) - check.bounds.deferred,
    )
    uncounted = trn(
        "The check leaves aside the {n} object that was already known to be unfit.",
        "The check leaves aside the {n} objects that were already known to be unfit.",
        len(check.plan.known_unfit),
    )
    return [
        Text(left_out and f"{MISS_SIGN} {left_out}", "danger"),
        Text(uncounted if check.has_begun else "", "note"),
    ]


def _audit_text(check: Check) -> str:
    audit, bounds, limit = check.audit, check.bounds, check.limit
    if not check.is_checked:
        return ""
    if check.audit_to_come and check.verdict == "not_proven":
        return tr(
            "So far it has found {found} unfit in {visited} of its {audit} objects. What the list "
            "missed can be told once the rest are visited.",
            found=whole(audit.unfit),
            visited=whole(audit.visited),
            audit=whole(audit.objects),
        )
    rates = {
        "upper": percent_beside(bounds.upper, limit),
        "confidence": exact_percent(bounds.confidence),
    }
    sentences = [
        tr(
            "The audit found {found} unfit in {visited}, and up to {more} more may remain among "
            "the {deferred} deferred.",
            found=whole(audit.unfit),
            visited=whole(audit.visited),
            more=whole(bounds.most_unfit - audit.unfit),
            deferred=whole(bounds.deferred),
        ),
        tr(
            "By the audit, the list missed at least {lower} and at most {upper} of the unfit "
            "objects, each with {confidence} confidence.",
            lower=percent_beside(bounds.lower, limit),
            **rates,
        )
        if bounds.lower
        else tr(
            "By the audit, the list missed at most {upper} of the unfit objects, with {confidence} "
            "confidence.",
            **rates,
        )
        if bounds.upper < 1
        else "",
    ]
    if audit.unvisited:
        sentences.append(
            trn(
                "{n} object of the audit is unvisited, and may be unfit: no other can stand in for "
                "it.",
                "{n} objects of the audit are unvisited, and may be unfit: no others can stand in "
                "for them.",
                audit.unvisited,
            )
        )
    return " ".join(sentences)


def _others_text(check: Check) -> str:
    others = check.others
    if not others.visited:
        return ""
    found = trn(
        "Outside the audit, {n} deferred object was visited, and {found} found unfit.",
        "Outside the audit, {n} deferred objects were visited, and {found} found unfit.",
        others.visited,
        found=whole(others.unfit),
    )
    if not check.exceeds_limit_as_counted:
        return found
    least = percent_beside(check.bounds.least_as_counted, check.limit)
    return f"{found} " + tr("Counting those, the list missed at least {share}.", share=least)


def _unvisited_text(check: Check) -> str:
    waiting = trn_if_any(
        "{n} listed object has not been visited yet.",
        "{n} listed objects have not been visited yet.",
        len(check.season.still_to_visit(check.plan.listed)),
    )
    has_other_outcomes = len(check.not_reached) or len(check.gone)
    counted = tr("An object that was not reached, or is gone, counts as unvisited.")
    return paragraph(waiting, counted if has_other_outcomes else "")


def tiles(check: Check) -> Tiles:
    def progress(label: str, found: Findings) -> Tile:
        return Tile(label, count(found.visited), tr("of {total}", total=whole(found.objects)))

    expected = ""
    if check.expected:
        number, low, high = check.expected
        expected = tr(
            "about {number} expected ({low}–{high})",
            number=about(number),
            low=whole(low),
            high=whole(high),
        )
    missed, own = check.all_deferred.emergencies, check.whole_list
    if check.plan.draft.is_test:
        found = {tr("Unfit found"): own.unfit, tr("Emergencies found"): own.emergencies}
        counts = (Tile(name, _found(it, own.visited)) for name, it in found.items())
        return Tiles([progress(tr("Visited in the sample"), own), *counts])
    return Tiles(
        [
            progress(tr("Visited on the list"), check.whole_list),
            progress(tr("Visited in the audit"), check.audit),
            Tile(
                tr("Unfit found on the list")
                if check.plan.known_unfit is None
                else tr("Newly unfit on the list"),
                _found(check.listed.unfit, check.listed.visited),
                expected,
                tr(
                    "Expected among the visited objects, with the range that chance alone would "
                    "give."
                ),
            ),
            Tile(
                tr("Emergencies found"),
                _found(
                    check.whole_list.emergencies + missed,
                    check.whole_list.visited + check.all_deferred.visited,
                ),
                tr("{count} among the deferred", count=whole(missed)) if missed else "",
            ),
        ]
    )


def _found(objects: int, are_visited: int) -> Number:
    return Number(objects if are_visited else None, "count", reason=tr("nothing has been visited"))


def findings(study: Study, season: Season, check: Check | None, *, by_table: bool = False) -> Prose:
    """Return the emergencies, the gone and the unreached by name, and any surprise on the list.

    A surprise is a list that found fewer or more unfit objects than it should. `by_table`,
    the emergencies are left to the table of visits.
    """
    worst, last = [] if by_table else ToDo.of(season).emergencies, study.last_known.grades
    unreached = sorted(season.with_outcome("no_access"), key=lambda it: -last[it])

    def name(place: int) -> str:
        own = shortened(study.name_of(place), 30)
        if place in season.graded or last[place] < UNFIT:
            return own
        return tr("{object} (last found {grade})", object=own, grade=grade_name(last[place]))

    def named(opening: str, places: Sequence[int]) -> Text:
        names = [*map(name, places[:_NAMED])]
        if more := len(places) - len(names):
            names.append(trn("and {n} more", "and {n} more", more))
        return Text(", ".join(names), opening=opening if names else "")

    surprise = {
        "fewer": tr(
            "The list found fewer unfit objects than chance explains. The model may rank these "
            "objects worse than the tested ones."
        ),
        "more": tr(
            "The list found more unfit objects than chance explains. More may then lie among the "
            "deferred, too."
        ),
        None: "",
    }[check.surprise if check else None]
    return prose(
        named(tr("Found in emergency condition:"), worst),
        named(tr("Gone, so check that none collapsed:"), season.with_outcome("gone")),
        replace(
            named(tr("Not reached:"), unreached),
            tone="warning" if (last[unreached] >= UNFIT).any() else "plain",
        ),
        Text(surprise, "warning"),
    )


def with_no_plan(season: Season) -> Prose:
    link = Link(tr("Go to Plan"), "plan")
    if not season.graded:
        lead = tr("No plan has been issued yet.")
    else:
        lead = trn(
            "{n} object has a grade from the field. With no plan, there is nothing to check it "
            "against.",
            "{n} objects have a grade from the field. With no plan, there is nothing to check them "
            "against.",
            len(season.graded),
        )
    purpose = tr(
        "Here the crews' grades come back, and show whether a plan found what it should, and what "
        "it left behind."
    )
    return prose(Text(lead, "lead"), Text(purpose, link=link))


def audit_warning(study: Study | None, beside: Check | None = None) -> list[Text]:
    """Return each model's last broken promise, unless it stands `beside` that very check."""
    broken = (it for it in broken_promises(study) if not (beside and it.plan is beside.plan))
    link = Link(tr("See Field results"), "field")
    return [
        Text(
            f"{MISS_SIGN} {message(it.notice)}",
            "danger",
            replace(link, target=f"field/{it.number}"),
        )
        if it.retested_in is None
        else Text(message(it.notice), "note")
        for it in {it.plan.model: it for it in broken}.values()
    ]


def season_reservation(study: Study | None) -> list[Text]:
    """Return what a report must say of failed seasons, whatever their plans had promised."""
    checks = checks_of(study) if study and study.viewed is None else []
    last = next((it.season for it in reversed(checks) if it.has_begun), None)
    unpromised = (it for it in checks if it.season is last and not it.plan.forecast.keeps_limit)
    if not any(it.has_failed for it in unpromised):
        return audit_warning(study)
    sentence = tr(
        "In the field, last season's plan broke the miss limit. It had been issued with no promise "
        "to keep it."
    )
    return [*audit_warning(study), Text(sentence, "warning")]


def visits_table(study: Study, season: Season, check: Check | None) -> Table:
    """Return a table of the season's visits, the worst finds first.

    Last come the unvisited, with no word of which is the audit.
    """
    none = np.empty(0, np.int32)
    listed, audit, deferred = (
        (check.plan.listed, check.plan.audit, check.plan.deferred) if check else [none] * 3
    )
    planned, noted = spread(listed, audit), dict.fromkeys(it.place for it in season.visits)
    seen = np.fromiter(noted, np.int32)
    objects = np.concatenate([planned, seen[~np.isin(seen, planned)]])
    has_outcome = np.isin(objects, [*season.outcomes])
    objects = objects[np.lexsort((~has_outcome, -season.grades_of(objects)))]
    grades, parts = season.grades_of(np.arange(study.stock.size)), np.full(study.stock.size, 4)
    parts[deferred], parts[audit], parts[listed], parts[grades < 0] = 3, 2, 1, 0
    listed_as = tr("sample") if check and check.plan.draft.is_test else tr("list")
    words = ["", listed_as, tr("audit"), tr("deferred"), tr("outside the plan")]

    def grade(place: int) -> str:
        last = season.outcomes.get(place)
        if last is None:
            return tr("not visited")
        name = outcome_name(*last.finding)
        if grades[place] >= 0 and last.grade != grades[place] + 1:
            name = tr("{worst}, later {last}", worst=grade_name(grades[place]), last=name)
        was_missed = parts[place] in (2, 3) and grades[place] >= UNFIT
        return Marked(f"{MISS_SIGN} {name}") if was_missed else name

    def detail(title: str, name: str) -> Field:
        in_time = sorted((it for it in season.visits if not it.action), key=lambda it: it.date)
        latest = {it.place: text for it in in_time if (text := getattr(it, name))}
        which = by_place(study, np.fromiter(latest, int), np.arange(1, len(latest) + 1))
        return word_field(title, which, ["", *latest.values()])

    fields = [
        name_field(study),
        Field(tr("Grade found"), grades, grade),
        word_field(tr("Part of the plan"), parts, words),
        detail(tr("Date"), "date"),
        detail(tr("Inspector"), "inspector"),
        detail(tr("Remark"), "remark"),
        _action_field(study, season),
        *stock_fields(study),
    ]
    return LazyRows(fields, objects).table(tr("The worst finds first"))


def _action_field(study: Study, season: Season) -> Field:
    """Return what was done about each finding. An emergency with nothing recorded says so."""
    earlier = study.seasons[: study.seasons.index(season)]
    past = {place: it for one in earlier for place, it in one.actions.items()}
    said = {
        it: tr("none since: {action}", action=action_text(past[it]))
        if it in past
        else tr("none recorded")
        for it in ToDo.of(season).no_action
    }
    said |= {place: action_text(it) for place, it in season.actions.items()}
    which = by_place(study, np.fromiter(said, int), np.arange(1, len(said) + 1))
    return word_field(tr("Action"), which, ["", *said.values()])


def to_do_lead(to_do: ToDo) -> Prose:
    """Return what a season's results call for, or nothing where they call for nothing."""
    found = trn_if_any("{n} emergency found", "{n} emergencies found", len(to_do.emergencies))
    if found:
        waiting = trn_if_any(
            "{n} with no action recorded", "{n} with no action recorded", len(to_do.no_action)
        )
        found += f", {waiting or tr('each with an action recorded')}"
    shut = trn_if_any("{n} object not reached", "{n} objects not reached", len(to_do.not_reached))
    said = "; ".join(filter(None, [found, shut]))
    return prose(Text(f"{said[:1].upper()}{said[1:]}.", "lead") if said else None)


def left_from_earlier(study: Study, shown: Season) -> list[Text]:
    """Return a warning for each earlier season whose emergencies still await an action."""
    earlier = study.seasons[: study.seasons.index(shown)]
    return [
        Text(
            trn(
                "{n} emergency from an earlier season still has no action recorded.",
                "{n} emergencies from an earlier season still have no action recorded.",
                waiting,
            ),
            "warning",
            Link(tr("See that season"), f"field/{study.plans.index(it.plans[-1]) + 1}")
            if it.plans
            else None,
        )
        for it in earlier
        if (waiting := len(still_waiting(study, it)))
    ]


def narrowed_to(table: Table, places: Sequence[int]) -> Table:
    """Return the table of visits with only these objects."""
    rows = table.rows
    assert isinstance(rows, LazyRows)
    return replace(table, rows=replace(rows, order=rows.order[np.isin(rows.order, places)]))


def visits_facts(study: Study, season: Season, check: Check | None) -> Facts:
    """Return the facts of the season's visits. An unfit object that the plan deferred is a miss."""
    grades = season.grades_of(np.arange(study.stock.size))
    codes, is_deferred = np.zeros(len(grades), np.int8), np.zeros(len(grades), np.bool_)
    is_deferred[check.plan.deferred if check else []] = True
    is_missed = is_deferred & (grades >= UNFIT)
    codes[season.with_outcome("gone")], codes[season.with_outcome("no_access")] = 1, 3
    codes[grades >= 0], codes[grades >= UNFIT], codes[is_missed] = 2, 4, 5
    marks = [
        Mark(tr("not visited"), "muted", size=5),
        Mark(tr("gone"), "ink", "square", 5),
        Mark(tr("found fit"), "quiet"),
        Mark(tr("no access"), "contrast", "square"),
        Mark(tr("found unfit"), "accent", "diamond", 9),
        Mark(tr("deferred, and found unfit"), "danger", "triangle", 11),
    ]
    return Facts(
        true=grades,
        true_title=tr("Grade found"),
        corrects="found" if season is study.season or season.closed_in == study.latest else None,
        colouring=Colouring(tr("outcome"), marks, codes),
        is_passed=is_deferred,
    )


def unfit_table(study: Study, check: Check) -> Table:
    rows = visits_table(study, check.season, check).rows
    assert isinstance(rows, LazyRows)
    unfit = int((check.season.grades_of(rows.order) >= UNFIT).sum())
    return LazyRows(rows.fields[:_OWN_FIELDS], rows.order[:unfit]).table(
        tr("Objects found unfit, emergencies first")
    )


def unreached_table(study: Study, check: Check) -> Table:
    """Return the objects on the sheets that have no grade, and are not gone."""
    left = check.season.still_to_visit(check.plan.on_sheets).tolist()
    rows = narrowed_to(visits_table(study, check.season, check), left).rows
    assert isinstance(rows, LazyRows)
    name, outcome, _, *details = rows.fields[: _OWN_FIELDS - 1]
    fields = [name, replace(outcome, title=tr("Outcome")), last_known_fields(study)[0], *details]
    return LazyRows(fields, rows.order).table(tr("Objects not reached"))


def method() -> str:
    return tr(
        "The miss rate is the share of the unfit objects that the list left out. The audit is a "
        "simple random sample of the deferred objects, and the bounds on it are exact."
    )


def plan_name(at: int, plan: Plan) -> str:
    return tr("Plan {number}, of {date}", number=at + 1, date=plan.date)
