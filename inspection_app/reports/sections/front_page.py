"""Page one, which is for a manager: what was assessed, what was decided, and what comes of it."""

from collections.abc import Iterator

from inspection_app.content.blocks import MISS_SIGN, Prose, Text, paragraph, prose
from inspection_app.content.changes.surveys import which_survey
from inspection_app.content.decision import advice, rules, verdict
from inspection_app.content.decision.sampling import shift_warning, with_proviso
from inspection_app.content.numbers import amount, exact_percent, rough_percent
from inspection_app.content.plan.plan import no_promise_by_a_flattered_test
from inspection_app.core.field.check import refuted_models
from inspection_app.core.recorded_decision import change_under, figures_of, follows_advice, use_of
from inspection_app.core.settings import Terms
from inspection_app.core.study.records import Decision, Figures, RuleKey
from inspection_app.language import shortened, tr, trn, whole
from inspection_app.reports.document import Item, Part, Points, signatures
from inspection_app.reports.sections import reservations
from inspection_app.reports.sections.subject import Subject

_MOST_FILES = 2
# Of each text of the engineer's own. A longer one goes on under "Conditions".
_MOST_LETTERS, _MOST_LINES = 400, 4


def summary(subject: Subject) -> Iterator[Part]:
    doubts, remarks = reservations.reservations(subject), subject.fields.remarks
    items: list[Item] = [
        subject.in_words(_assessed(subject)),
        subject.in_words(_grades_alone(subject)),
        *map(subject.in_words, _as_a_screen(subject, has_reservations=bool(doubts))),
        _decision(subject, has_reservations=bool(doubts)),
        subject.in_words(_consequences(subject)),
    ]
    if doubts:
        items += [
            _headed(tr("Reservations")),
            Points(subject.in_words(prose(*doubts)).paragraphs),
        ]
    if remarks.strip():
        items.append(_headed(tr("The engineer's remarks"), opening_of(remarks)))
    yield Part("", [*items, signatures(subject.fields)])


def opening_of(text: str) -> str:
    """Return as much of the engineer's own text as page one has room for."""
    text = text.strip()
    if len(text) <= _MOST_LETTERS and text.count("\n") < _MOST_LINES:
        return text
    start = " ".join(text.split())[: _MOST_LETTERS - 100]
    return tr("{start}… (continued under “Conditions”)", start=start)


def _headed(heading: str, *paragraphs: Text | str | None) -> Prose:
    return prose(Text(heading, "heading"), *paragraphs)


def _assessed(subject: Subject) -> Prose:
    evaluation, model, terms = subject.evaluation, subject.model, subject.evaluation.terms
    tested = model.best
    names = [shortened(it.name, 40) for it in evaluation.results.sources]
    files = ", ".join(names[:_MOST_FILES])
    if len(names) > _MOST_FILES:
        files = tr("{files} and other files", files=files)
    purpose = tr(
        "This report assesses whether the model {model} can be relied on to grade the condition "
        "of structures, from 1 (normal) to 4 (emergency).",
        model=model.name,
    )
    data = trn(
        "Its grades were compared with the inspectors' for {n} object, from {files}.",
        "Its grades were compared with the inspectors' for {n} objects, from {files}.",
        tested.objects,
        files=files,
    )
    data = paragraph(data, which_survey(evaluation.study))
    unfit = tr(
        "The inspectors found {unfit} of them unfit (grade 3 or 4), including {count} in "
        "emergency.",
        unfit=whole(tested.misses.objects),
        count=whole(tested.emergency_misses.objects),
    )
    rivals = tr(
        "It is one of {count} models that were tested.",
        count=whole(len(evaluation.candidates)),
    )
    chosen = {
        "fairly": tr("The inspected objects are stated to be the whole stock or a random sample."),
        "unknown": tr("How the inspected objects were chosen is not stated."),
    }
    limit = tr(
        "The worst error is a miss: an unfit object that is passed as fit or left uninspected. "
        "The miss limit allows that for at most {limit} of unfit objects (the miss rate), to be "
        "shown with {confidence} confidence.",
        limit=exact_percent(terms.max_miss_rate),
        confidence=exact_percent(terms.confidence),
    )
    return _headed(
        tr("What was assessed"),
        paragraph(
            purpose,
            rivals if evaluation.advice.runner_up else "",
            data,
            unfit,
            chosen.get(terms.selected, ""),
            _training(subject),
        ),
        paragraph(limit, *rules.further_limits(terms)),
    )


def _training(subject: Subject) -> str:
    if subject.model.output.baseline and subject.fields.unseen != "no":
        return tr(
            "This program built the model, and scored each tested object without having learned "
            "from it."
        )
    confirmed = tr("They are confirmed to have been kept out of its training.")
    return confirmed if subject.fields.unseen == "yes" else ""


def _as_stated(subject: Subject) -> tuple[RuleKey, Figures, Terms]:
    """Return the decision as it was recorded, whatever has changed since, or else the advice."""
    if decision := subject.evaluation.decision:
        return decision.rule, decision.figures, decision.terms
    outcome = subject.evaluation.advice.outcome
    return outcome.key, figures_of(outcome), subject.evaluation.terms


def _decision(subject: Subject, *, has_reservations: bool) -> Prose:
    evaluation, decision = subject.evaluation, subject.evaluation.decision
    key, figures, terms = _as_stated(subject)
    if decision is None:
        heading = tr("The program's advice: no decision has been recorded")
        action = advice.advised_action(evaluation.advice)
    else:
        author = shortened(decision.author)
        heading = tr("The decision of {author}, {date}", author=author, date=decision.date)
        action = tr("Use no model: inspect every object.")
        if decision.model:
            action = rules.action(key, decision.model, figures, terms)
    meanings = {
        "screening": tr("The score is the model's own number, and no probability.")
        if figures.higher_is
        else tr("Risk is the model's probability that an object is unfit."),
        "least_cost": tr(
            "The expected loss is the cost of each error, weighed by its probability."
        ),
    }
    deferred = tr("The other objects are deferred: they are not inspected now.")
    rule = paragraph(
        "" if key == "inspect_all" else deferred,
        meanings.get(key, ""),
        "" if decision else advice.level_text(evaluation.advice),
    )
    outdated = _out_of_date(subject, decision) if decision else []
    failed = tr("This model's rules have failed in the field.") if _is_refuted(subject) else ""
    warnings = (
        advice.limit_warning(figures, terms),
        failed and Text(f"{MISS_SIGN} {failed}", "danger"),
    )
    stated = prose(Text(action, "lead"), *outdated, *warnings, rule)
    own = (
        {tr("Conditions:"): decision.conditions, tr("Reason:"): decision.reason} if decision else {}
    )
    paragraphs = [
        Text(heading, "heading"),
        *subject.in_words(stated).paragraphs,
        *(Text(opening_of(text), opening=name) for name, text in own.items() if text),
    ]
    if _is_refuted(subject) or not figures.keeps_limit or _has_lapsed(subject):
        return Prose(paragraphs, "danger")
    is_plain = not (outdated or figures.has_proviso or has_reservations)
    return Prose(paragraphs, "good" if is_plain else "warning")


def _is_refuted(subject: Subject) -> bool:
    decision, advised = subject.evaluation.decision, subject.evaluation.advice.model_name
    return (decision.model if decision else advised) in refuted_models(subject.evaluation.study)


def _out_of_date(subject: Subject, decision: Decision) -> list[Text]:
    if not change_under(decision, subject.evaluation):
        return []
    found = [Text(advice.why_out_of_date(decision, subject.evaluation), "warning")]
    if _has_lapsed(subject):
        lapsed = tr("Its rule is no longer shown to keep the miss limit.")
        found.append(Text(f"{MISS_SIGN} {lapsed}", "danger"))
    return found


def _has_lapsed(subject: Subject) -> bool:
    """Return whether the decision kept the limit on its day, and is no longer shown to."""
    decision, (model, today) = subject.evaluation.decision, subject.headline
    if not (decision and decision.figures.keeps_limit):
        return False
    is_same = today.key == decision.rule and decision.model in (None, model.name)
    return bool(change_under(decision, subject.evaluation)) and not (is_same and today.keeps_limit)


def _consequences(subject: Subject) -> Prose:
    evaluation, decision = subject.evaluation, subject.evaluation.decision
    key, figures, terms = _as_stated(subject)
    is_current = not (decision and change_under(decision, evaluation))
    advised = None
    if decision and not (is_current and follows_advice(evaluation, decision.model or "", key)):
        advised = Text(
            paragraph(
                advice.advice_sentence(evaluation.advice), *reservations.of_the_advice(subject)
            ),
            opening=tr("The program's advice differs.")
            if is_current
            else tr("The program's advice today."),
        )
    promise = tr("Over all objects, the rule keeps the miss limit.")
    if not is_current:
        promise = tr("That kept the miss limit on that day.")
    if key == "inspect_all":
        dearer = advice.why_not_screen(subject.model) if is_current else ""
        promise = paragraph(tr("Nothing is deferred, so nothing is missed."), dearer)
    elif not figures.keeps_limit:
        promise = rules.limit_standing(subject.headline[1]) if is_current else ""
    elif _is_refuted(subject):
        promise = tr("That was within the miss limit in the test, but not in the field.")
    elif is_current and evaluation.study and evaluation.study.known_unfit_in_the_sample:
        promise = no_promise_by_a_flattered_test()
    elif figures.has_proviso:
        promise = with_proviso(promise, "unchecked")
    left = tr(
        "It leaves {missed} of the {unfit} unfit objects uninspected, {count} of them in "
        "emergency.",
        missed=whole(figures.unfit_deferred),
        unfit=whole(figures.unfit),
        count=whole(figures.emergency_deferred),
    )
    return _headed(
        tr("What it costs and what it leaves"),
        paragraph(_cost(key, figures, terms), "" if key == "inspect_all" else left, promise),
        advised,
    )


def _cost(key: RuleKey, figures: Figures, terms: Terms) -> str:
    cost = amount(figures.cost, terms.cost_unit)
    if key == "inspect_all":
        return tr("Inspecting all of the tested objects costs {cost}.", cost=cost)
    total = tr(
        "On the tested objects the rule costs {cost}, for its inspections and for the errors among "
        "the {deferred} that it defers.",
        cost=cost,
        deferred=whole(figures.objects - figures.inspections),
    )
    if figures.saving is None:
        return total
    share = rough_percent(abs(figures.saving))
    if figures.saving > 0:
        return f"{total} {tr('That is {share} less than inspecting all.', share=share)}"
    if figures.saving < 0:
        return f"{total} {tr('That is {share} more than inspecting all.', share=share)}"
    return f"{total} {tr('Inspecting all costs the same.')}"


def _as_a_screen(subject: Subject, *, has_reservations: bool) -> Iterator[Prose]:
    """Yield why a model whose own grades fall short can still be used, where that is so."""
    (model, _), (key, figures, _) = subject.headline, _as_stated(subject)
    study = subject.evaluation.study
    is_void = _is_refuted(subject) or _has_lapsed(subject) or subject.fields.unseen == "no"
    is_void = is_void or bool(study and study.known_unfit_in_the_sample)
    if (
        use_of(key) == "screening_only"
        and figures.keeps_limit
        and not is_void
        and model.safety.verdict != "meets"
    ):
        yield _headed(
            tr("Used only to screen, {model} can be relied on, with reservations", model=model.name)
            if has_reservations or figures.has_proviso
            else tr("Used only to screen, {model} can be relied on", model=model.name),
            tr("It then only chooses which objects to inspect, by the rule below."),
        )


def _grades_alone(subject: Subject) -> Prose:
    model = subject.model
    counted, judged = verdict.verdict_box(model).paragraphs[:2]
    # Its scores' shift is among the reservations.
    warnings = [it for it in verdict.warnings(model) if it not in shift_warning(model)]
    headings = {
        "fails": tr("The grades that {model} gives cannot be trusted", model=model.name),
        "not_proven": tr(
            "The grades that {model} gives are not shown to be safe", model=model.name
        ),
        "meets": tr("The grades of {model} as given, with no inspection", model=model.name),
    }
    if model.output.is_cut_here:
        headings["fails"] = tr(
            "Grades cut from the score of {model} cannot be trusted", model=model.name
        )
    said = judged if model.safety.verdict == "meets" else judged.text
    return _headed(
        headings[model.safety.verdict],
        Text(f"{counted.text}. {said}", "danger" if model.safety.verdict == "fails" else "plain"),
        Text(paragraph(*(it.text for it in warnings)), "warning"),
    )
