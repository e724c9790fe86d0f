"""The program's one advice, how sure it is, and the engineer's own decision beside it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Link, Prose, Text, paragraph, prose
from inspection_app.content.decision import rules
from inspection_app.content.decision.sampling import (
    corrections_warning,
    fair_test,
    flattered,
    shift_warning,
)
from inspection_app.content.decision.screening import group_warnings, why_no_cutoff
from inspection_app.content.numbers import amount, exact_percent, price
from inspection_app.content.settings import SETTINGS, selected_names
from inspection_app.core.advice import Advice
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import refuted_models
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.past_tests import tests_in
from inspection_app.core.plan.rule_choice import can_defer
from inspection_app.core.recorded_decision import (
    change_under,
    changed_settings,
    decision_in_force,
    figures_of,
    follows_advice,
    is_advised,
    leading_model,
)
from inspection_app.core.remedies import stricter_screening
from inspection_app.core.settings import Terms
from inspection_app.core.study.records import Decision, Figures, RuleKey, Use
from inspection_app.language import shortened, tr, trn, trn_if_any, whole

_MOST_COUNTED = 8


def advised_action(advice: Advice) -> str:
    if advice.model_name is not None:
        figures = figures_of(advice.outcome)
        return rules.action(advice.outcome.key, advice.model_name, figures, advice.model.terms)
    if advice.some_rule_keeps_limit:
        return tr("Inspect every object: at this miss limit, no rule saves anything.")
    return tr("Inspect every object: no rule that defers any is shown to keep the miss limit.")


def advice_parts(advice: Advice) -> tuple[str, str]:
    """Return the advice in two parts: what to do, and what that comes to."""
    action, figures, terms = advised_action(advice), figures_of(advice.outcome), advice.model.terms
    if advice.model_name is not None:
        return action, rules.consequence(figures, terms.cost_unit)
    return action, paragraph(_cost_of_all(figures, terms), why_not_screen(advice.model))


def why_not_screen(model: ModelEvaluation) -> str:
    """Return what screening would cost, where its misses make that more than inspecting all."""
    outcome, unit = model.rules.get("screening"), model.terms.cost_unit
    if not (outcome and (outcome.saving or 0) < 0 and outcome.misses.events):
        return ""
    dearer = tr(
        "Screening with {model} would cost {cost}, with its misses.",
        model=shortened(model.name, 30),
        cost=amount(outcome.cost, unit),
    )
    if not (stricter := stricter_screening(model)):
        return dearer
    cheaper = tr(
        "Allow a miss rate of only {limit}, and it would cost {cost}.",
        limit=exact_percent(stricter.rule.terms.max_miss_rate),
        cost=amount(stricter.cost, unit),
    )
    return f"{dearer} {cheaper}"


def advice_sentence(advice: Advice) -> str:
    return " ".join(advice_parts(advice))


def _cost_of_all(figures: Figures, terms: Terms) -> str:
    return trn(
        "For the {n} tested object, that costs {cost}.",
        "For the {n} tested objects, that costs {cost}.",
        figures.objects,
        cost=amount(figures.cost, terms.cost_unit),
    )


def doubts(advice: Advice, *, with_lead: bool = False) -> list[Text]:
    """Return the warnings that weaken the advice and, if asked, its lead over the next model."""
    found, among = rule_warnings(advice.outcome), advice.model.terms.chosen_among
    if advice.saving_could_be_chance:
        found.append(_saving_by_chance(advice.model, advice.outcome))
    if advice.model_name and advice.model.terms.prices_a_miss_below_an_inspection:
        sentence = tr(
            "The cost table prices every miss below one inspection, so the saving means little. "
            "Put both in the same unit."
        )
        found.append(Text(sentence, "warning"))
    if among < len(advice.candidates):
        sentence = tr(
            "The limit allows for choosing among {count}, but {models} models are evaluated. It "
            "holds only if the choice was made before this test.",
            count=whole(among),
            models=whole(len(advice.candidates)),
        )
        found.append(Text(sentence, "warning"))
    if not advice.is_comparable:
        found.append(Text(not_comparable(advice), "warning"))
    elif with_lead and advice.model_name is not None and advice.runner_up:
        found.append(Text(level_text(advice) or lead_text(advice)))
    return found


def doubt_about_saving(model: ModelEvaluation, outcome: Outcome) -> list[Text]:
    by_chance = (outcome.saving or 0) > 0 and model.saving_could_be_chance(outcome.key)
    return [_saving_by_chance(model, outcome)] if by_chance else []


def _saving_by_chance(model: ModelEvaluation, outcome: Outcome) -> Text:
    sentence = tr("The saving could be chance.")
    if most := model.intervals_of(outcome.key).ruinous_emergencies:
        sentence += " " + tr(
            "The test deferred {seen} of its emergencies, but that could have been {most}, which "
            "would make it a loss.",
            seen=whole(outcome.emergency_misses.events),
            most=whole(math.ceil(most)),
        )
    return Text(sentence, "warning")


def rule_warnings(outcome: Outcome) -> list[Text]:
    """Return warnings of what a rule can hide while it keeps the limit."""
    found = corrections_warning(outcome)
    if outcome.hides_emergencies:
        sentence = tr(
            "For emergency objects alone it fails the limit: {count} are deferred.",
            count=words.out_of(outcome.emergency_misses),
        )
        found.append(Text(sentence, "warning"))
    if outcome.defers_mostly_unfit:
        found.append(Text(tr("Most of the objects that it defers are unfit."), "warning"))
    return found


def not_comparable(advice: Advice) -> str:
    counts = [
        f"{shortened(it.name, 30)}: {whole(it.best.objects)}"
        for it in advice.ranking[:_MOST_COUNTED]
    ]
    if (more := len(advice.ranking) - _MOST_COUNTED) > 0:
        counts.append(trn("and {n} more", "and {n} more", more))
    return tr(
        "The models graded different objects ({counts}), so their costs are not comparable, and no "
        "lead is claimed.",
        counts="; ".join(counts),
    )


def level_text(advice: Advice) -> str:
    """Return which models are level with the advised one, if any."""
    return trn_if_any(
        "{rivals} is level with {model} in cost, within chance.",
        "{rivals} are level with {model} in cost, within chance.",
        len(advice.level),
        rivals=", ".join(shortened(it.name, 30) for it in advice.level),
        model=shortened(advice.model.name, 30),
    )


def lead_text(advice: Advice) -> str:
    """Return the first model's lead over the next in words. Their costs must be comparable."""
    assert advice.runner_up is not None
    assert advice.lead is not None
    unit, rival = advice.model.terms.cost_unit, advice.runner_up.name
    interval = advice.lead_interval
    if not advice.lead:
        return tr("The best rule of {rival} costs the same.", rival=rival)
    gap = tr(
        "The best rule of {model} costs {lead} less than that of {rival}.",
        model=advice.model.name,
        rival=rival,
        lead=amount(advice.lead, unit),
    )
    if interval is None:
        untested = tr("Whether that is chance cannot be tested without ids to pair the objects by.")
        return f"{gap} {untested}"
    ends = {"low": amount(interval[0]), "high": amount(interval[1], unit)}
    if advice.lead_could_be_chance:
        chance = tr("That lead could be chance: it ranges from {low} to {high}.", **ends)
    else:
        chance = tr("That lead is unlikely to be chance: it ranges from {low} to {high}.", **ends)
    return f"{gap} {chance}"


def advice_text(evaluation: Evaluation, model: ModelEvaluation) -> Prose:
    """Return the advice in brief, to stand under the verdict on `model`, the one in view."""
    advice, link = evaluation.advice, Link(tr("See Decision"), "decision")
    action, outcome = advice_parts(advice)
    reasons = [] if advice.model_name else why_no_cutoff(model)[:1]
    safety = model.safety
    if model.support == "withheld" and safety.verdict == "not_proven" and safety.misses.objects:
        reasons = [fair_test()]  # its verdict has given the reason
    is_another = advice.model_name not in (None, model.name)
    return prose(
        Text(tr("The program's advice"), "heading"),
        Text("", opening=action),
        Text(paragraph(outcome, level_text(advice)), link=link),
        *doubts(advice),
        *flattered(evaluation, advice.outcome),
        *(shift_warning(advice.model) if is_another else []),
        *group_warnings(advice.model.groups_failing(advice.outcome.rule), most=3),
        *reasons,
    )


def falls_back(evaluation: Evaluation, model: ModelEvaluation) -> list[Text]:
    """Return what stands in for the advice, where plans go by an earlier test than this sample."""
    study = evaluation.study
    if not (study and study.survey.is_of_a_season) or any(map(can_defer, evaluation.candidates)):
        return []
    earlier = (test.study for test, it in tests_in(evaluation).of(model.name) if can_defer(it))
    if (tested := next(earlier, None)) is None or model.name in refuted_models(study):
        return []
    goes_on = tr(
        "Plans go on by the test in “{survey}”.",
        survey=shortened(tested.survey.title, 30),
    )
    return [
        Text(tr("This season's sample sets no new cut-off."), "lead"),
        Text(why_no_cutoff(model)[0]),
        Text(goes_on, link=Link(tr("See that test"), f"survey/{tested.current}")),
    ]


def use_name(use: Use) -> str:
    return {
        "accept": tr("Accept the grades"),
        "screening_only": tr("Use for screening only"),
        "reject": tr("Reject the model"),
    }[use]


def decided_parts(
    rule: RuleKey, model: str | None, figures: Figures, terms: Terms
) -> tuple[str, str]:
    """Return a decision in two parts: what to do, and what that comes to."""
    if model is None:
        return tr("Use no model: inspect every object."), _cost_of_all(figures, terms)
    return rules.action(rule, model, figures, terms), rules.consequence(figures, terms.cost_unit)


def decided_action(rule: RuleKey, model: str | None, figures: Figures, terms: Terms) -> str:
    return " ".join(decided_parts(rule, model, figures, terms))


def what_to_do(evaluation: Evaluation, model: ModelEvaluation) -> Prose:
    """Return the decision in brief or, until there is one that stands, the advice."""
    decision, link = evaluation.decision, Link(tr("See Decision"), "decision")
    if not decision_in_force(evaluation) and (instead := falls_back(evaluation, model)):
        return prose(replace(instead[0], tone="heading"), *instead[1:])
    if decision is None:
        return advice_text(evaluation, model)
    if change_under(decision, evaluation):
        outdated = tr(
            "The decision of {author}, {date}, is out of date: {use}.",
            author=shortened(decision.author),
            date=decision.date,
            use=use_name(decision.outcome),
        )
        return prose(*advice_text(evaluation, model).paragraphs, Text(outdated, "warning", link))
    action, outcome = decided_parts(decision.rule, decision.model, decision.figures, decision.terms)
    return prose(
        _heading(decision),
        Text("", opening=action),
        Text(outcome, link=link),
        limit_warning(decision.figures, decision.terms),
        *_standing_cautions(evaluation),
        advice_aside(evaluation, decision),
    )


def advice_aside(evaluation: Evaluation, decision: Decision) -> Text | None:
    """Return a note of the advice, where the decision does not follow it."""
    if follows_advice(evaluation, decision.model or "", decision.rule):
        return None
    action = advised_action(evaluation.advice)
    return Text(action, "note", opening=tr("The program advised otherwise."))


def _heading(decision: Decision) -> Text:
    author = shortened(decision.author)
    return Text(
        tr("The decision of {author}, {date}", author=author, date=decision.date), "heading"
    )


def _standing_cautions(evaluation: Evaluation) -> list[Text]:
    """Return the cautions about a decision, if it is up to date and keeps the limit."""
    decision = evaluation.decision
    if not (decision and decision.model and decision.figures.keeps_limit):
        return []
    if change_under(decision, evaluation):
        return []
    model = evaluation.model(decision.model)
    outcome = model.rules[decision.rule]
    return [*flattered(evaluation, outcome), *_cautions(model, outcome), *shift_warning(model)]


def limit_warning(figures: Figures, terms: Terms) -> Text | None:
    if figures.keeps_limit:
        return None
    sentence = tr(
        "This does not keep the miss limit of {limit}.", limit=exact_percent(terms.max_miss_rate)
    )
    if terms.max_emergency_miss_rate or terms.guarantee_by:
        sentence = tr("This does not keep every miss limit that was set.")
    return Text(f"{MISS_SIGN} {sentence}", "danger")


def _cautions(model: ModelEvaluation, outcome: Outcome) -> list[Text]:
    failing = model.groups_failing(outcome.rule)
    return [
        *rule_warnings(outcome),
        *group_warnings(failing, most=3, linked=False),
        *doubt_about_saving(model, outcome),
    ]


def choice_text(evaluation: Evaluation, model: ModelEvaluation, key: RuleKey) -> Prose:
    """Return what a decision would come to, before it is recorded."""
    outcome, advised = model.rules[key], is_advised(evaluation, model.name, key)
    figures, name = figures_of(outcome), None if key == "inspect_all" else model.name
    if warning := limit_warning(figures, model.terms):
        cautions = [replace(warning, text=f"{warning.text} {rules.limit_standing(outcome)}")]
    else:
        cautions = [*flattered(evaluation, outcome), *_cautions(model, outcome)]
    paragraphs = prose(
        decided_action(key, name, figures, model.terms),
        *cautions,
        Text(
            tr("This is the program's advice.")
            if advised
            else tr("This is level with the program's advice.")
            if follows_advice(evaluation, model.name, key)
            else tr("This differs from the program's advice."),
            "note",
        ),
    ).paragraphs
    return Prose(paragraphs, "danger" if warning else None)


def decision_box(evaluation: Evaluation, *, leads: bool = False) -> Prose:
    """Return the decision as it was recorded, whatever has changed since. With none it is empty.

    Where it `leads` a page, it stands in place of the advice.
    """
    decision = evaluation.decision
    if decision is None:
        return prose()
    terms, figures, change = decision.terms, decision.figures, change_under(decision, evaluation)
    cautions = _standing_cautions(evaluation)
    # The advice stands beside the decision, and gives these cautions itself.
    is_said = not leads and is_advised(evaluation, decision.model or "", decision.rule)
    action, outcome = decided_parts(decision.rule, decision.model, figures, terms)
    paragraphs = prose(
        _heading(decision),
        Text(why_out_of_date(decision, evaluation), "warning") if change else None,
        outcome if leads else f"{action} {outcome}",
        limit_warning(figures, terms),
        *([] if is_said else cautions),
        *_in_own_words(decision),
        _made_at(decision),
    ).paragraphs
    is_broken = decision.model in refuted_models(evaluation.study)
    is_plain = not (change or figures.has_proviso or cautions or is_broken)
    if is_plain and decision.model is None:  # green would seem to pass the rejected model
        return Prose(paragraphs)
    return Prose(
        paragraphs, "danger" if not figures.keeps_limit else "good" if is_plain else "warning"
    )


def why_out_of_date(decision: Decision, evaluation: Evaluation) -> str:
    def change(name: str) -> str:
        title = f"“{tr(SETTINGS[name].title)}”"
        old, new = (_stated(terms).get(name) for terms in (decision.terms, evaluation.terms))
        return (
            tr("{setting} from {old} to {new}", setting=title, old=old, new=new) if old else title
        )

    if change_under(decision, evaluation) == "survey":
        if decision.model and falls_back(evaluation, leading_model(evaluation)):
            return tr("It was made on an earlier survey, and its figures are that survey's.")
        return tr(
            "Out of date: it was made on an earlier survey, and its figures are that survey's. "
            "Decide again on this one."
        )
    changes = [tr("the data")] if change_under(decision, evaluation) == "data" else []
    changes += map(change, changed_settings(decision, evaluation))
    return tr(
        "Out of date. Changed since: {changes}. Its figures are those of that day.",
        changes="; ".join(changes),
    )


def _stated(terms: Terms) -> dict[str, str]:
    """Return in words the settings that are short enough to quote."""
    emergency = terms.max_emergency_miss_rate
    return {
        "max_miss_rate": exact_percent(terms.max_miss_rate),
        "max_emergency_miss_rate": exact_percent(emergency) if emergency else tr("no stricter"),
        "confidence": exact_percent(terms.confidence),
        "chosen_among": whole(terms.chosen_among),
        "inspection_cost": price(terms.inspection_cost, terms.cost_unit),
        "selected": f"“{selected_names()[terms.selected]}”",
    }


def earlier_decisions(decisions: Sequence[Decision]) -> Prose:
    """Return the decisions in words, newest first, each as it was recorded."""

    def told(decision: Decision) -> Iterator[Text | None]:
        yield _heading(decision)
        yield Text(decided_action(decision.rule, decision.model, decision.figures, decision.terms))
        yield limit_warning(decision.figures, decision.terms)
        yield from _in_own_words(decision)
        yield _made_at(decision)

    return prose(*(text for decision in reversed(decisions) for text in told(decision)))


def _in_own_words(decision: Decision) -> list[Text]:
    said = {tr("Conditions:"): decision.conditions, tr("Reason:"): decision.reason}
    return [Text(text, opening=opening) for opening, text in said.items() if text]


def _made_at(decision: Decision) -> Text:
    terms = decision.terms
    limits = tr(
        "Made at an allowed miss rate of {limit}, with {confidence} confidence.",
        limit=exact_percent(terms.max_miss_rate),
        confidence=exact_percent(terms.confidence),
    )
    notes = [
        limits,
        *rules.further_limits(terms),
        "" if decision.follows_advice else tr("It differs from the program's advice of that day."),
    ]
    return Text(paragraph(*notes), "note")
