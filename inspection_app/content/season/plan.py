"""A plan in words. To be deferred is to have lower priority, never to be found safe."""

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
from inspection_app.content.decision.sampling import shift_warning, with_proviso
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.numbers import (
    about,
    amount,
    exact_percent,
    percent,
    percent_beside,
    rough_percent,
)
from inspection_app.content.season.check import audit_warning
from inspection_app.core.deciding import change_under
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.season.planning import Proposal, is_out_of_date
from inspection_app.core.study.season import PLACEHOLDER_WEIGHTS, Forecast, Plan
from inspection_app.errors import InputError
from inspection_app.language import shortened, tr, trn, trn_if_any, whole
from inspection_app.refusals import over_budget


def lead(forecast: Forecast) -> Text:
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
    if forecast.cost_unit:
        sentence += " " + tr("That costs {cost}.", cost=amount(forecast.cost, forecast.cost_unit))
    return Text(sentence, "lead")


def standing(forecast: Forecast) -> Text | None:
    """Whether the plan keeps the miss limit."""
    limit = exact_percent(forecast.max_miss_rate)
    if not forecast.deferred:
        return None
    if forecast.keeps_limit:
        kept = tr("The plan keeps the miss limit of {limit}.", limit=limit)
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
    found, left = forecast.expected_unfit_listed, forecast.expected_unfit_deferred
    if found is None or left is None:
        return tr("How many unfit objects it will find cannot be estimated from this test.")
    sentences = [
        tr(
            "Going by the tested objects, the list will find about {found} unfit.",
            found=about(found),
        )
    ]
    if forecast.deferred:
        sentences.append(
            tr(
                "About {left} will be left among the {deferred} deferred: to be deferred is no "
                "finding of safety.",
                left=about(left),
                deferred=whole(forecast.deferred),
            )
        )
    if forecast.deferred and (emergencies := forecast.expected_emergencies_deferred):
        sentences.append(
            tr("About {number} of those left will be emergencies.", number=about(emergencies))
        )
    return " ".join(sentences)


def proposal_answer(proposal: Proposal) -> Prose:
    forecast = proposal.forecast
    spare = trn_if_any(
        "The budget has room for {n} more inspection, which is not needed.",
        "The budget has room for {n} more inspections, which are not needed.",
        proposal.unspent,
    )
    excess = over_budget(int(proposal.must.sum()), proposal.over_budget)
    return prose(
        lead(forecast),
        Text(excess.message, "warning") if proposal.over_budget else None,
        standing(forecast),
        *audit_warning(proposal.study),
        paragraph(expectation(forecast), spare),
    )


def issued_answer(evaluation: Evaluation, plan: Plan) -> Prose:
    return prose(
        lead(plan.forecast),
        standing_now(evaluation, plan),
        *audit_warning(evaluation.study),
        *groups_at_risk(evaluation, plan),
        expectation(plan.forecast),
        Text(issued_record(plan), "note", Link(tr("See Field results"), "field")),
        *_about_the_files(evaluation),
    )


def groups_at_risk(evaluation: Evaluation, plan: Plan) -> list[Text]:
    model = next((it for it in evaluation.models if it.name == plan.model), None)
    outcome = model.rules.get(plan.rule) if model and plan.forecast.deferred else None
    return (
        screening.group_warnings(model.groups_failing(outcome.rule), most=2)
        if model and outcome
        else []
    )


def standing_now(evaluation: Evaluation, plan: Plan) -> Text | None:
    if not is_out_of_date(plan, evaluation):
        return standing(plan.forecast)
    sentence = tr(
        "The plan was issued to keep the miss limit of {limit}, but the tested objects or the "
        "limits have changed since. Begin another plan to see what is needed now.",
        limit=exact_percent(plan.forecast.max_miss_rate),
    )
    return Text(sentence, "warning")


def no_proposal(refusal: InputError) -> Prose:
    purpose = tr(
        "A plan lists the objects to inspect this season, and audits the rest. It needs objects "
        "that a model has scored and no one has inspected yet: add their file, or leave their "
        "true grade empty in the results. It follows the recorded decision, or else the advice."
    )
    return prose(
        Text(refusal.message, "lead"), Text(purpose, link=Link(tr("See Decision"), "decision"))
    )


def before_issuing(proposal: Proposal) -> Prose:
    basis = proposal.basis
    failing = basis.model.groups_failing(basis.outcome.rule) if proposal.forecast.deferred else ()
    groups = screening.group_warnings(failing, most=2, linked=False)
    frozen = tr("Issuing draws the audit at random, and freezes it with the list.")
    return prose(
        lead(proposal.forecast),
        standing(proposal.forecast),
        *audit_warning(proposal.study),
        *groups,
        frozen,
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
        tr("It applies “{rule}”, in the order that {model} gives.", rule=rule, model=plan.model),
        tr("The audit was drawn with the seed {seed}.", seed=plan.seed) if len(plan.audit) else "",
        tr("The consequence column is {column}.", column=plan.draft.consequence)
        if plan.draft.consequence
        else "",
    ]
    return paragraph(*sentences)


def reasons(proposal: Proposal, evaluation: Evaluation) -> list[Prose]:
    return [grounds(proposal, evaluation), audit_prospect(proposal), trade_off(proposal)]


def grounds(proposal: Proposal, evaluation: Evaluation) -> Prose:
    """Where the rule comes from, and all that should give the engineer pause."""
    model, outcome = proposal.basis.model, proposal.basis.outcome
    defers = proposal.forecast.deferred and outcome.key != "inspect_all"
    rule = f"{_source_of_rule(proposal, evaluation)} {instruction(outcome)}"
    warnings = [
        "" if outcome.keeps_limit else limit_standing(outcome),
        _cut_short(proposal),
        _departure(proposal, evaluation),
        tr("These objects have grades alone. Deferring needs their probabilities.")
        if outcome.rule.needs_probabilities and proposal.backlog.by_grades
        else "",
        tr("The tested objects were chosen by a model, so the expected numbers may be far off.")
        if outcome.support == "withheld"
        else "",
        _must_text(proposal),
    ]
    return prose(
        Text(rule, link=Link(tr("See Decision"), "decision")),
        *(screening.why_no_cutoff(model) if outcome.key == "inspect_all" else ()),
        *(Text(it, "warning") for it in warnings),
        *(screening.group_warnings(model.groups_failing(outcome.rule), most=2) if defers else ()),
        *(shift_warning(model) if proposal.forecast.deferred else ()),
        _left_aside(proposal),
        *_about_the_files(evaluation),
    )


def _source_of_rule(proposal: Proposal, evaluation: Evaluation) -> str:
    basis, decision = proposal.basis, evaluation.decision
    model = {"model": basis.model.name}
    if basis.ground == "best_scoring":
        return tr(
            "The advised {advised} has not scored these objects, so this follows the best rule of "
            "{model}.",
            advised=evaluation.advice.model.name,
            **model,
        )
    if basis.ground == "asked":
        return tr("This is the rule that was asked for, with {model}.", **model)
    if basis.ground == "advised":
        return tr("This follows the program's advice, with {model}.", **model)
    if decision and change_under(decision, evaluation):
        return tr(
            "This follows the recorded decision, which is out of date, with {model}.", **model
        )
    return tr("This follows the recorded decision, with {model}.", **model)


def _cut_short(proposal: Proposal) -> str:
    if (risk := proposal.highest_risk_deferred) is None:
        return ""
    return tr(
        "The budget cuts that short: objects with a risk of up to {risk} are deferred.",
        risk=percent(risk),
    )


def _departure(proposal: Proposal, evaluation: Evaluation) -> str:
    if evaluation.decision is None or proposal.basis.ground == "decided":
        return ""
    if change_under(evaluation.decision, evaluation):
        return tr("This list does not follow the recorded decision, which is out of date.")
    return tr("This list does not follow the recorded decision.")


def _must_text(proposal: Proposal) -> str:
    unscored = trn_if_any(
        "{n} object has no score from {model}, so it must be inspected.",
        "{n} objects have no score from {model}, so they must be inspected.",
        proposal.unscored,
        model=proposal.basis.model.name,
    )
    return paragraph(unscored, unjudged_text(proposal.backlog.unjudged))


def _left_aside(proposal: Proposal) -> Text:
    visited, unknown = len(proposal.study.season.graded), proposal.known_only_earlier
    sentences = [
        trn_if_any(
            "{n} object has been visited already, and is left out. The limit is about it too.",
            "{n} objects have been visited already, and are left out. The limit is about them too.",
            visited,
        ),
        trn_if_any(
            "{n} object of an earlier survey has neither a grade nor a score in this one, and is "
            "left out.",
            "{n} objects of earlier surveys have neither a grade nor a score in this one, and are "
            "left out.",
            unknown,
        ),
    ]
    return Text(paragraph(*sentences), "note")


def _about_the_files(evaluation: Evaluation) -> list[Text]:
    """Such as rows that were left out: those objects are on no list."""
    notices = (it for survey in evaluation.results.with_next_survey for it in survey.notices)
    return [Text(message(it), "note") for it in notices if is_caveat(it) and it.code != "simulated"]


def audit_prospect(proposal: Proposal) -> Prose:
    """What the audit could prove at best, said before it is drawn."""
    forecast, asked, best = proposal.forecast, proposal.draft.audit, proposal.audit_at_best
    if not forecast.deferred:
        return prose()
    opening = tr("The audit.")
    if not forecast.audit:
        none = tr("There is none, so nothing will show what the list leaves behind.")
        return prose(Text(none, "warning", opening=opening))
    limit = forecast.max_miss_rate
    sentences = [
        tr("It is drawn at random from the deferred objects, when the plan is issued."),
        tr("It gets only what the list leaves of the budget.") if proposal.audit_is_cut else "",
        tr(
            "There is room for only {size} of the {asked} asked for.",
            size=whole(forecast.audit),
            asked=whole(asked),
        )
        if asked and asked > forecast.audit
        else "",
        tr(
            "Even if it finds no unfit object, up to {most} may remain, a miss rate of {upper}.",
            most=whole(best.most_unfit),
            upper=percent_beside(best.upper, limit),
        ),
        tr("So it can prove the limit.")
        if best.verdict(limit) == "meets"
        else tr("So it can expose a failure, but not prove the limit."),
    ]
    return prose(Text(paragraph(*sentences), opening=opening))


def trade_off(proposal: Proposal) -> Prose:
    consequence = proposal.consequence
    if consequence is None:
        return prose()
    column = {"column": shortened(consequence.column)}
    if proposal.trade_off is None:
        sentences = [
            tr(
                "It changes nothing here: {column} counts only where a budget leaves a choice.",
                **column,
            )
        ]
    else:
        by_risk, weighed = proposal.trade_off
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
