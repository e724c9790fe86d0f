"""The engineer's own decision: recording it, and telling whether it still stands on its facts."""

import hashlib
from dataclasses import replace
from typing import Literal

from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.rules import Screen
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.records import Decision, Figures, RuleKey, Use

# What has changed under a decision.
Change = Literal["data", "settings", "survey"]
RULES_BY_USE: dict[Use, tuple[RuleKey, ...]] = {
    "accept": ("flagged",),
    "screening_only": ("screening", "least_cost"),
    "reject": ("inspect_all",),
}


def use_of(rule: RuleKey) -> Use:
    return next(use for use, rules in RULES_BY_USE.items() if rule in rules)


def figures_of(outcome: Outcome) -> Figures:
    rule = outcome.rule
    return Figures(
        objects=outcome.objects,
        inspections=outcome.inspections,
        unfit=outcome.misses.objects,
        unfit_deferred=outcome.misses.events,
        emergency_deferred=outcome.emergency_misses.events,
        cost=outcome.cost,
        saving=outcome.saving,
        keeps_limit=outcome.keeps_limit,
        has_proviso=outcome.support == "unchecked" and outcome.key != "inspect_all",
        risk_threshold=rule.overall.risk_threshold
        if isinstance(rule, Screen) and not rule.groups
        else None,
        higher_is=rule.ranking
        if isinstance(rule, Screen) and rule.ranking in ("worse", "better")
        else None,
    )


def decide(
    evaluation: Evaluation,
    model: str,
    rule: RuleKey,
    *,
    conditions: str,
    reason: str,
    author: str,
    date: str,
) -> Decision:
    name = None if rule == "inspect_all" else model
    return Decision(
        outcome=use_of(rule),
        model=name,
        rule=rule,
        conditions=conditions,
        reason=reason,
        author=author,
        date=date,
        terms=evaluation.terms,
        figures=figures_of(evaluation.model(model).rules[rule]),
        data_digest=_digest(evaluation),
        follows_advice=follows_advice(evaluation, model, rule),
        survey=evaluation.study.current if evaluation.study else 0,
    )


def is_advised(evaluation: Evaluation, model: str, rule: RuleKey) -> bool:
    advice = evaluation.advice
    return rule == advice.outcome.key and advice.model_name in (None, model)


def follows_advice(evaluation: Evaluation, model: str, rule: RuleKey) -> bool:
    """Return whether that is the advice, or the best rule of a model that is level with it."""
    return is_advised(evaluation, model, rule) or any(
        (it.name, it.best.key) == (model, rule) for it in evaluation.advice.level
    )


def decision_in_force(evaluation: Evaluation) -> Decision | None:
    """Return the recorded decision, unless it is out of date."""
    decision = evaluation.decision
    return None if decision is None or change_under(decision, evaluation) else decision


def change_under(decision: Decision, evaluation: Evaluation) -> Change | None:
    """Return what has changed under the decision, or None while it is up to date.

    More uninspected objects or columns need change nothing.
    """
    if decision.data_digest != _digest(evaluation):
        is_earlier = evaluation.study and decision.survey < evaluation.study.current
        return "survey" if is_earlier else "data"
    if decision.terms != evaluation.terms:
        return "settings"
    if decision.model is None:
        return None
    model = next((it for it in evaluation.ranking if it.name == decision.model), None)
    if model is None or decision.rule not in model.rules:
        return "data"
    # A proviso that has since been lifted does not make the decision out of date.
    now = replace(figures_of(model.rules[decision.rule]), has_proviso=decision.figures.has_proviso)
    return None if now == decision.figures else "data"


def changed_settings(decision: Decision, evaluation: Evaluation) -> list[str]:
    """Return the names of the `Terms` that are no longer the decision's."""
    return [
        name for name, it in vars(decision.terms).items() if it != getattr(evaluation.terms, name)
    ]


def leading_model(evaluation: Evaluation) -> ModelEvaluation:
    """Return the model to show first: the one that was decided on, or else the best."""
    decided = evaluation.decision.model if evaluation.decision else None
    return next((it for it in evaluation.ranking if it.name == decided), evaluation.ranking[0])


def rule_in_force(evaluation: Evaluation, model: ModelEvaluation) -> tuple[Outcome, bool]:
    """Return the rule for this model's uninspected objects, and whether it is the decided one.

    A decision that is out of date goes on applying only while its rule keeps the limit.
    """
    decision = evaluation.decision
    if decision and decision.model in (None, model.name):
        outcome = model.rules.get(decision.rule)
        if outcome and (outcome.keeps_limit or not change_under(decision, evaluation)):
            return outcome, True
    return model.best, False


def rule_for_groups(evaluation: Evaluation, model: ModelEvaluation) -> Outcome:
    """Return the rule in force or, if that defers nothing, the nearest that can fail a group."""
    outcome = rule_in_force(evaluation, model)[0]
    if outcome.key != "inspect_all":
        return outcome
    return model.rules.get("screening") or model.rules.get("flagged", outcome)


def _digest(evaluation: Evaluation) -> str:
    models = sorted(evaluation.candidates, key=lambda model: model.place_in_file)
    return hashlib.sha256(b"".join(model.measurement.digest for model in models)).hexdigest()
