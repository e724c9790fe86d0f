"""A plan in words. To be deferred is to have lower priority, never to be found safe."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspection_app.content.blocks import (
    MISS_SIGN,
    Link,
    Prose,
    Text,
    paragraph,
    prose,
)
from inspection_app.content.decision import screening
from inspection_app.content.decision.rules import (
    instruction,
    limit_standing,
    rule_name,
    unjudged_text,
)
from inspection_app.content.decision.sampling import (
    corrections_warning,
    shift_warning,
    with_proviso,
)
from inspection_app.content.field.check import audit_warning
from inspection_app.content.field.closing import too_few
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.numbers import (
    about,
    amount,
    cutoff,
    exact_percent,
    percent,
    percent_beside,
    rough_percent,
)
from inspection_app.content.plan import first_test
from inspection_app.content.study.no_model import what_follows
from inspection_app.content.words import cannot_rank
from inspection_app.core.arrays import Ints
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import broken_promises, checks_of
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.risks import SIGNS
from inspection_app.core.notices import Notice
from inspection_app.core.plan.closing import more_to_draw
from inspection_app.core.plan.issuing import (
    basis_of,
    grades_before,
    groups_failing_under,
    is_out_of_date,
    is_promised_after_a_search,
)
from inspection_app.core.plan.outlook import AuditChances, Outlook
from inspection_app.core.plan.past_tests import PastTests, tests_in
from inspection_app.core.plan.planning import Proposal
from inspection_app.core.plan.random_order import is_a_new_order
from inspection_app.core.plan.rule_choice import can_defer
from inspection_app.core.recorded_decision import change_under
from inspection_app.core.study.season import PLACEHOLDER_WEIGHTS, Draft, Forecast, Plan
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import shortened, tr, trn, trn_if_any, whole
from inspection_app.refusals import over_budget

_MOST_GROUPS = 8


def lead(forecast: Forecast, left_out: Ints) -> Text:
    """Return the headline. `left_out` has the last grades of the objects on no crew sheet."""
    total = forecast.listed + forecast.deferred
    counts = {"listed": whole(forecast.listed), "audit": whole(forecast.audit)}
    if not forecast.deferred:
        sentence = trn(
            "Inspect {n} object: nothing is deferred.",
            "Inspect all {n} objects: nothing is deferred.",
            total,
        )
    elif forecast.audit:
        sentence = trn(
            "Inspect {listed} of {n} object, and {audit} more as an audit.",
            "Inspect {listed} of {n} objects, and {audit} more as an audit.",
            total,
            **counts,
        )
    else:
        sentence = trn(
            "Inspect {listed} of {n} object, with no audit.",
            "Inspect {listed} of {n} objects, with no audit.",
            total,
            **counts,
        )
    if forecast.cost_unit or forecast.longest_wait:
        cost = amount(forecast.cost, forecast.cost_unit or tr("cost units"))
        sentence += " " + tr("That costs {cost}.", cost=cost)
    if wait := forecast.longest_wait:
        sentence += " " + trn(
            "The longest wait is {n} season.", "The longest wait is {n} seasons.", wait
        )
    known = trn_if_any(
        "It leaves out {n} object known to be unfit ({count} emergency).",
        "It leaves out {n} objects known to be unfit ({count} emergency).",
        int((left_out >= UNFIT).sum()),
        count=whole(int((left_out == EMERGENCY).sum())),
    )
    return Text(paragraph(sentence, known and f"{MISS_SIGN} {known}"), "lead")


def proposal_lead(outlook: Outlook) -> Text:
    proposal = outlook.proposal
    left_out = ~proposal.is_listed & ~proposal.has_its_turn
    return lead(outlook.forecast, proposal.backlog.last_grades[left_out])


def issued_lead(study: Study, plan: Plan) -> Text:
    if plan.draft.is_test:
        return first_test.lead(plan.forecast)
    return lead(plan.forecast, grades_before(study, plan)[plan.unaudited])


def no_promise_after_a_search() -> str:
    return tr(
        "No miss limit is promised, since objects here were inspected or passed over before: the "
        "unfit that remain are those that a model overlooks."
    )


def no_promise_by_a_flattered_test() -> str:
    return tr(
        "No miss limit is promised, since the model's test held objects already known to be unfit."
    )


def standing(forecast: Forecast) -> Text | None:
    """Return in words whether the miss limit is promised, and why not. None with none deferred."""
    limit = exact_percent(forecast.max_miss_rate)
    if not forecast.deferred:
        return None
    if not forecast.is_first_look:
        return Text(no_promise_after_a_search())
    if forecast.is_flattered:
        return Text(no_promise_by_a_flattered_test())
    if forecast.keeps_limit:
        kept = tr("In the long run, its rule keeps the miss limit of {limit}.", limit=limit)
        return Text(with_proviso(kept, "unchecked" if forecast.has_proviso else "sound"))
    if forecast.rule_keeps_limit:
        broken = trn(
            "The plan does not keep the miss limit of {limit}: that takes {n} more object on the "
            "list.",
            "The plan does not keep the miss limit of {limit}: that takes {n} more objects on the "
            "list.",
            forecast.short_by,
            limit=limit,
        )
    else:
        broken = tr(
            "The plan does not keep the miss limit of {limit}, since its rule does not.",
            limit=limit,
        )
    return Text(f"{MISS_SIGN} {broken}", "danger")


def expectation(forecast: Forecast) -> str:
    """Return what the list will find and leave, of the objects not yet known to be unfit."""
    found, deferred = forecast.expected_unfit_listed, whole(forecast.deferred)
    if forecast.is_untested and forecast.deferred:
        return tr(
            "What will be left among the {deferred} deferred cannot be told: no test shows how the "
            "model finds unfit objects that were fit, or passed over, before.",
            deferred=deferred,
        )
    if found is None:
        return tr("How many unfit objects it will find cannot be estimated from this test.")
    if forecast.is_first_look:
        finds = tr(
            "Going by the tested objects, the list will find about {found} unfit.",
            found=about(found),
        )
    else:
        finds = tr(
            "Going by the last survey, the list will find about {found} newly unfit.",
            found=about(found),
        )
    return paragraph(finds, *_left(forecast)) if forecast.deferred else finds


def _left(forecast: Forecast) -> Iterator[str]:
    left, high = forecast.expected_unfit_deferred, forecast.unfit_left_high
    deferred = {"deferred": whole(forecast.deferred)}
    if left is None:
        yield tr(
            "The test cannot tell how many will be left among the {deferred} deferred.", **deferred
        )
    elif high is None:
        yield tr(
            "It was issued with an estimate that is often too low: about {left} left among the "
            "{deferred} deferred.",
            left=about(left),
            **deferred,
        )
    else:
        yield tr(
            "About {left} will be left among the {deferred} deferred, and it could be {high}.",
            left=about(left),
            high=whole(max(high, math.ceil(left))),
            **deferred,
        )
        emergencies, most = forecast.expected_emergencies_deferred, forecast.emergencies_left_high
        if emergencies and most is not None:
            yield tr(
                "Of those, about {number} will be emergencies, and it could be {high}.",
                number=about(emergencies),
                high=whole(max(most, math.ceil(emergencies))),
            )
    yield tr("To be deferred is no finding of safety.")


def _last_time(outlook: Outlook) -> str:
    """Return what last time's cut-off or audit showed, for a plan that promises nothing."""
    if outlook.forecast.is_first_look or not outlook.forecast.deferred:
        return ""
    if missed := outlook.last_time:
        return trn(
            "Last time, its cut-off deferred {missed} of the {n} object that became unfit.",
            "Last time, its cut-off deferred {missed} of the {n} objects that became unfit.",
            missed.objects,
            missed=whole(missed.events),
        )
    audits = (it.audit for it in reversed(checks_of(outlook.proposal.study)) if it.is_checked)
    if audit := next(audits, None):
        return trn(
            "The last audit found {found} unfit in {n} deferred object.",
            "The last audit found {found} unfit in {n} deferred objects.",
            audit.visited,
            found=whole(audit.unfit),
        )
    return ""


def _shift(outlook: Outlook) -> list[Text]:
    proposal = outlook.proposal
    is_at_stake = outlook.forecast.deferred and proposal.is_first_look
    return (
        shift_warning(proposal.choice.model)
        if is_at_stake and proposal.choice.ground != "untested"
        else []
    )


def _promise(outlook: Outlook) -> list[Text]:
    forecast, stands = outlook.forecast, standing(outlook.forecast)
    rests = forecast.keeps_limit and forecast.deferred
    if rests and _shift(outlook):
        doubted = tr(
            "Its rule keeps the miss limit of {limit} only for objects like the tested ones, and "
            "these score otherwise.",
            limit=exact_percent(forecast.max_miss_rate),
        )
        stands = Text(
            with_proviso(doubted, "unchecked" if forecast.has_proviso else "sound"), "warning"
        )
    return [
        *([replace(stands, text=paragraph(stands.text, _last_time(outlook)))] if stands else []),
        *(corrections_warning(outlook.proposal.choice.outcome) if rests else []),
        *audit_warning(outlook.proposal.study),
        Text(wait_not_bought(outlook.proposal.draft, forecast), "warning"),
    ]


def wait_not_bought(draft: Draft, forecast: Forecast) -> str:
    if not draft.longest_wait or forecast.longest_wait == draft.longest_wait:
        return ""
    asked = trn(
        "The budget does not buy a longest wait of {n} season.",
        "The budget does not buy a longest wait of {n} seasons.",
        draft.longest_wait,
    )
    for_ever = tr("An object may be passed over for ever.")
    return paragraph(asked, "" if forecast.longest_wait else for_ever)


def proposal_answer(outlook: Outlook) -> Prose:
    proposal = outlook.proposal
    spare = trn_if_any(
        "The budget has room for {n} more inspection, which is not needed.",
        "The budget has room for {n} more inspections, which are not needed.",
        proposal.unspent,
    )
    excess = over_budget(int(proposal.must.sum()), proposal.over_budget)
    return prose(
        proposal_lead(outlook),
        Text(excess.message, "warning") if proposal.over_budget else None,
        *_promise(outlook),
        paragraph(expectation(outlook.forecast), spare),
    )


def issued_answer(source: Evaluation | PastTests, plan: Plan) -> Prose:
    tests = tests_in(source)
    basis = basis_of(plan, tests) if plan.rule != "inspect_all" else None
    return prose(
        issued_lead(tests.study, plan),
        *standing_now(tests, plan),
        *audit_warning(tests.study),
        Text(wait_not_bought(plan.draft, plan.forecast), "warning"),
        *groups_at_risk(tests, plan),
        issued_expectation(plan),
        _since_its_test(tests, basis[0], plan) if basis else "",
        Text(issued_record(plan), "note", Link(tr("See Field results"), "field")),
        *_about_the_files(tests),
    )


def _since_its_test(tests: PastTests, test: Evaluation, plan: Plan) -> Text | str:
    """Return how old an issued plan's cut-off is, or that a newer test has overtaken it."""
    newest = next((own for own, it in tests.of(plan.model) if can_defer(it)), test)
    if newest is test or not plan.forecast.deferred:
        return age_of_the_test(tests.study, test, plan.model)
    overtaken = tr(
        "This plan's cut-off is older than the last fair test of {model}. Begin another plan to "
        "use that.",
        model=plan.model,
    )
    return Text(overtaken, "warning")


def issued_expectation(plan: Plan) -> str:
    return what_follows() if plan.draft.is_test else expectation(plan.forecast)


def age_of_the_test(study: Study, test: Evaluation, model: str) -> str:
    """Return which earlier test a cut-off is from, or nothing where it is from the latest."""
    if test.study is None or not (age := study.latest - test.study.current):
        return ""
    return trn(
        "The cut-off is from “{survey}”, {n} survey back. Later samples were too small, or "
        "unfair, to give {model} another.",
        "The cut-off is from “{survey}”, {n} surveys back. Later samples were too small, or "
        "unfair, to give {model} another.",
        age,
        survey=shortened(test.study.survey.title, 30),
        model=model,
    )


def groups_at_risk(source: Evaluation | PastTests, plan: Plan) -> list[Text]:
    return _group_warnings(groups_failing_under(plan, source), plan.forecast)


def _group_warnings(groups: Sequence[Slice], forecast: Forecast) -> list[Text]:
    """Return a warning that names the failing groups.

    It links to Decision, which can mend a rule, unless the list falls short of that rule.
    """
    return screening.group_warnings(groups, most=_MOST_GROUPS, linked=not forecast.short_by)


def standing_now(source: Evaluation | PastTests, plan: Plan) -> list[Text]:
    """Return what is left today of the promise that a plan was issued with."""
    tests = tests_in(source)
    forecast, study = plan.forecast, tests.study
    if not (forecast.keeps_limit and forecast.deferred):
        return [*filter(None, [standing(forecast)])]
    if any(it.plan is plan for it in broken_promises(study)):
        return []  # the warning about that says it all
    if is_promised_after_a_search(study, plan):
        return [Text(no_promise_after_a_search())]
    if is_out_of_date(plan, tests) or not (basis := basis_of(plan, tests)):
        sentence = tr(
            "The plan was issued to keep the miss limit of {limit}, but the tested objects or the "
            "limits have changed since. Begin another plan to see what is needed now.",
            limit=exact_percent(forecast.max_miss_rate),
        )
        return [Text(sentence, "warning")]
    kept = standing(replace(forecast, has_proviso=basis[0].support != "sound"))
    rule = basis[1].rules.get(plan.rule)
    return [*filter(None, [kept]), *(corrections_warning(rule) if rule else ())]


def no_proposal(refusal: InputError) -> Prose:
    purpose = tr(
        "A plan lists the objects to inspect this season, and audits the rest. Plan the next "
        "season for the whole stock, or add objects that a model has scored and no one has "
        "inspected. It follows the recorded decision, or else the advice."
    )
    return prose(
        Text(refusal.message, "lead"), Text(purpose, link=Link(tr("See Decision"), "decision"))
    )


def before_issuing(outlook: Outlook) -> Prose:
    groups = screening.group_warnings(outlook.groups_failing, most=_MOST_GROUPS, linked=False)
    frozen = tr("Issuing draws the audit at random, and freezes it with the list.")
    left = expectation(outlook.forecast) if outlook.forecast.deferred else ""
    return prose(
        proposal_lead(outlook),
        *_promise(outlook),
        Text(_cut_short(outlook.proposal), "warning"),
        *groups,
        left,
        frozen if outlook.forecast.audit else "",
    )


def taking_out(name: str) -> Prose:
    return prose(
        tr(
            "{object} will count as deferred, and may be drawn for the audit. The reason stays "
            "with the plan.",
            object=shortened(name),
        )
    )


def cannot_take_out(name: str) -> str:
    return tr(
        "{object} must be inspected: the model has not scored it, or “always inspect” applies to "
        "it.",
        object=shortened(name),
    )


def issued_record(plan: Plan) -> str:
    who = ", ".join(filter(None, [plan.date, shortened(plan.author)]))
    rule = rule_name(plan.rule)
    sentences = [
        tr("Issued: {when_and_who}.", when_and_who=who) if who else "",
        tr("The sample was drawn with the seed {seed}.", seed=plan.seed)
        if plan.draft.is_test
        else tr(
            "It applies “{rule}”, in the order that {model} gives.", rule=rule, model=plan.model
        ),
        trn_if_any(
            "It leaves out {n} object that the rule inspects.",
            "It leaves out {n} objects that the rule inspects.",
            plan.forecast.short_by if plan.rule != "inspect_all" else 0,
        ),
        tr("The audit was drawn with the seed {seed}.", seed=plan.seed) if len(plan.audit) else "",
        tr("The consequence column is {column}.", column=plan.draft.consequence)
        if plan.draft.consequence
        else "",
    ]
    return paragraph(*sentences)


def reasons(outlook: Outlook) -> list[Prose]:
    return [grounds(outlook), audit_prospect(outlook), trade_off(outlook)]


def grounds(outlook: Outlook) -> Prose:
    """Return where the list comes from, and all that should give the engineer pause."""
    proposal = outlook.proposal
    model, outcome, evaluation = (
        proposal.choice.model,
        proposal.choice.outcome,
        proposal.choice.evaluation,
    )
    is_tested = proposal.choice.ground != "untested"
    rule = f"{_source_of_rule(proposal, evaluation)} {instruction(outcome)}"
    tested = proposal.choice.tested.current
    is_earlier = tested != proposal.study.current
    decision = f"survey/{tested}" if is_earlier else "decision"
    groups = _group_warnings(outlook.groups_failing, outlook.forecast)
    if is_earlier:
        groups = [replace(it, link=it.link and Link(it.link.label, decision)) for it in groups]
    warnings = [
        "" if outcome.keeps_limit else limit_standing(outcome),
        _cut_short(proposal),
        _departure(proposal, evaluation),
        cannot_rank(proposal.backlog.unranked) if proposal.backlog.unranked else "",
        tr("The tested objects were picked, so the expected numbers may be far off.")
        if outcome.support == "withheld" and is_tested
        else "",
        _must_text(proposal),
        message(Notice("new_order"))
        if is_a_new_order(proposal.study, proposal.order.start.seed)
        else "",
    ]
    return prose(
        _known_first(proposal),
        Text(rule, link=Link(tr("See Decision"), decision)),
        age_of_the_test(proposal.study, evaluation, model.name)
        if outcome.key != "inspect_all"
        else "",
        *(_why_all(proposal) if outcome.key == "inspect_all" and is_tested else ()),
        *(Text(it, "warning") for it in warnings),
        *groups,
        *_shift(outlook),
        _left_aside(proposal),
        *_about_the_files(proposal.tests),
    )


def _why_all(proposal: Proposal) -> list[str]:
    if (more := more_to_draw(proposal.study)) is not None:
        return [too_few(proposal.study, more)]
    return screening.why_no_cutoff(proposal.choice.model)


def _known_first(proposal: Proposal) -> str:
    last = proposal.backlog.last_grades[proposal.listed]
    overdue = trn_if_any(
        "{n} object was due before and not reached, so it is listed whatever the model says.",
        "{n} objects were due before and not reached, so they are listed whatever the model says.",
        int((proposal.backlog.is_overdue[proposal.listed] & (last < UNFIT)).sum()),
    )
    bound = trn_if_any(
        "{n} object must be inspected whatever its risk, and heads the list.",
        "{n} objects must be inspected whatever their risk, and head the list.",
        int(proposal.must.sum()),
    )
    last = last[~proposal.must[proposal.listed]]
    unfit, emergencies = int((last >= UNFIT).sum()), whole(int((last == EMERGENCY).sum()))
    if bound:
        known = trn_if_any(
            "{n} object last found unfit ({count} emergency) comes next, whatever the model says.",
            "{n} objects last found unfit ({count} emergency) come next, whatever the model says.",
            unfit,
            count=emergencies,
        )
        return paragraph(bound, known, overdue)
    known = trn_if_any(
        "{n} object last found unfit ({count} emergency) comes first, whatever the model says.",
        "{n} objects last found unfit ({count} emergency) come first, whatever the model says.",
        unfit,
        count=emergencies,
    )
    return paragraph(known, overdue)


def _source_of_rule(proposal: Proposal, evaluation: Evaluation) -> str:
    choice, decision = proposal.choice, evaluation.decision
    model = {"model": choice.name}
    if choice.ground == "untested":
        return tr(
            "{model} has had no test of its own, so it only puts the objects in order.", **model
        )
    if choice.ground == "refuted":
        return tr("After that failure, {model} only puts the objects in order.", **model)
    if choice.ground == "best_scoring":
        return tr(
            "The advised {advised} has not scored these objects, so this follows the best rule of "
            "{model}.",
            advised=evaluation.advice.model.name,
            **model,
        )
    if choice.ground == "asked":
        return tr("This is the rule that was asked for, with {model}.", **model)
    if choice.ground == "advised" and choice.tested.current != proposal.study.current:
        return tr("This follows the advice from an earlier test, with {model}.", **model)
    if choice.ground == "advised":
        return tr("This follows the program's advice, with {model}.", **model)
    if decision and change_under(decision, evaluation):
        return tr(
            "This follows the recorded decision, which is out of date, with {model}.", **model
        )
    return tr("This follows the recorded decision, with {model}.", **model)


def _cut_short(proposal: Proposal) -> str:
    if (risk := proposal.highest_risk_deferred) is None:
        return ""
    if sign := SIGNS.get(proposal.backlog.ranking):
        return tr(
            "For lack of budget, objects with a score as bad as {score} are deferred.",
            score=cutoff(risk, sign),
        )
    return tr(
        "For lack of budget, objects with a risk of up to {risk} are deferred.",
        risk=percent(risk),
    )


def _departure(proposal: Proposal, evaluation: Evaluation) -> str:
    if evaluation.decision is None or proposal.choice.ground == "decided":
        return ""
    if change_under(evaluation.decision, evaluation):
        return tr("This list does not follow the recorded decision, which is out of date.")
    return tr("This list does not follow the recorded decision.")


def _must_text(proposal: Proposal) -> str:
    unscored = trn_if_any(
        "{n} object has no score from {model}, so it must be inspected.",
        "{n} objects have no score from {model}, so they must be inspected.",
        proposal.unscored,
        model=proposal.choice.name,
    )
    return paragraph(unscored, unjudged_text(proposal.backlog.unjudged))


def _left_aside(proposal: Proposal) -> Text:
    visited, earlier = len(proposal.study.season.graded), proposal.known_only_earlier
    sentences = [
        trn_if_any(
            "{n} object has been visited already, and is left out. The limit is about it too.",
            "{n} objects have been visited already, and are left out. The limit is about them too.",
            visited,
        ),
        trn_if_any(
            "{n} object is gone, and is left out.",
            "{n} objects are gone, and are left out.",
            sum(it.outcome == "gone" for it in proposal.study.last_known.visits.values()),
        ),
        trn_if_any(
            "{n} object of an earlier survey has neither a grade nor a score in this one, and is "
            "left out.",
            "{n} objects of earlier surveys have neither a grade nor a score in this one, and are "
            "left out.",
            len(earlier),
        ),
        tr("Objects that have a grade are left out of this plan.")
        if proposal.study.survey.is_of_a_season
        and not (proposal.draft.whole_stock or proposal.study.next_survey)
        else "",
        trn_if_any(
            "Of those, {n} was last found unfit.",
            "Of those, {n} were last found unfit.",
            int((earlier >= UNFIT).sum()),
        ),
    ]
    return Text(paragraph(*sentences), "note")


def _about_the_files(tests: PastTests) -> list[Text]:
    """Return the caveats about the files, such as rows left out, whose objects are on no list."""
    notices = (it for survey in tests.results.with_next_survey for it in survey.notices)
    return [Text(message(it), "note") for it in notices if is_caveat(it) and it.code != "simulated"]


def audit_prospect(outlook: Outlook) -> Prose:
    """Return what the audit can show, and at what chance, before it is drawn."""
    proposal, forecast = outlook.proposal, outlook.forecast
    asked, forgone, done = (
        proposal.draft.audit,
        outlook.forgone_by_audit,
        len(proposal.audited_already),
    )
    counted = trn_if_any(
        "{n} object of this season's audit has been visited already, and counts.",
        "{n} objects of this season's audit have been visited already, and count.",
        done,
    )
    if not forecast.deferred:
        return prose()
    opening = tr("The audit.")
    if not forecast.audit:
        none = tr("There is none, so nothing will show what the list leaves behind.")
        return prose(Text(counted or none, "plain" if counted else "warning", opening=opening))
    sentences = [
        tr("It is the deferred objects whose turn it is in a fixed random order.")
        if proposal.draft.longest_wait
        else tr("It is drawn at random from the deferred objects, when the plan is issued."),
        counted,
        tr("It gets only what the list leaves of the budget.") if proposal.audit_is_cut else "",
        tr(
            "There is room for only {size} of the {asked} asked for.",
            size=whole(forecast.audit + done),
            asked=whole(asked),
        )
        if asked and asked > forecast.audit + done
        else "",
        *_audit_chances(outlook.audit_chances, forecast.max_miss_rate),
        tr("On the list, its visits would find about {found} unfit.", found=about(forgone))
        if forgone
        else "",
    ]
    return prose(Text(paragraph(*sentences), opening=opening))


def _audit_chances(chances: AuditChances | None, limit: float) -> Iterator[str]:
    if chances is None:
        yield tr("It will measure what is left, but cannot prove the limit.")
        return
    if chances.to_expose is not None:
        yield tr(
            "If the list misses {rate} of the unfit, the audit has a chance of {chance} to expose "
            "that.",
            rate=exact_percent(2 * limit),
            chance=rough_percent(chances.to_expose),
        )
    if chances.at_best.verdict(limit) != "meets":
        yield tr(
            "It is too small to prove the limit: by itself, a clean audit shows only a miss rate "
            "of at most {upper}.",
            upper=percent_beside(chances.at_best.upper, limit),
        )
    elif chances.to_prove is not None:
        yield tr(
            "If as many are left as expected, it has a chance of {chance} to prove the limit.",
            chance=rough_percent(chances.to_prove),
        )


def trade_off(outlook: Outlook) -> Prose:
    proposal, consequence = outlook.proposal, outlook.proposal.consequence
    if consequence is None:
        return prose()
    column = {"column": shortened(consequence.column)}
    if not outlook.is_changed_by_consequence:
        sentences = [
            tr(
                "It changes nothing here: {column} counts only where a budget leaves a choice.",
                **column,
            )
        ]
    elif outlook.trade_off is None:
        sentences = [tr("Half of the room that is left goes by risk times {column}.", **column)]
    else:
        by_risk, weighed = outlook.trade_off
        sentences = [
            tr(
                "Weighed by {column}, the list covers {share} of the unfit objects, against "
                "{before} by risk alone.",
                share=rough_percent(weighed.share_of_consequence),
                before=rough_percent(by_risk.share_of_consequence),
                **column,
            )
            if weighed.share_of_consequence is not None and by_risk.share_of_consequence is not None
            else "",
            tr(
                "For that it finds about {unfit} unfit in place of {unfit_before}, and "
                "{emergencies} emergencies in place of {emergencies_before}.",
                unfit=about(weighed.unfit),
                unfit_before=about(by_risk.unfit),
                emergencies=about(weighed.emergencies),
                emergencies_before=about(by_risk.emergencies),
            ),
        ]
    if consequence.blanks:
        sentences.append(
            trn(
                "{n} object has no value, and counts as the median.",
                "{n} objects have no value, and count as the median.",
                consequence.blanks,
            )
        )
    if consequence.is_classes and proposal.draft.weights == PLACEHOLDER_WEIGHTS:
        sentences.append(tr("The weights of the classes are placeholders."))
    return prose(Text(paragraph(*sentences), opening=tr("Consequence.")))
