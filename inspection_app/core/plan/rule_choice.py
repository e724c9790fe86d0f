"""Which model and rule a plan applies: those asked for, or else decided on, or else advised."""

from dataclasses import dataclass
from typing import Literal

from inspection_app import refusals
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import refuted_models
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.recorded_decision import is_advised, rule_in_force
from inspection_app.core.study.season import Draft

# "best_scoring": the advised model has not scored these objects, and this is the best that has.
# "refuted": a plan by this model's rules has failed in the field, so nothing is to be deferred.
Ground = Literal["decided", "advised", "best_scoring", "asked", "refuted"]


@dataclass(frozen=True, eq=False)
class RuleChoice:
    model: ModelEvaluation
    outcome: Outcome
    ground: Ground
    # Whether a plan by this model's rules has failed, with no fair test since.
    is_refuted: bool

    @property
    def keeps_limit(self) -> bool:
        return self.outcome.key == "inspect_all" or (
            self.outcome.keeps_limit and not self.is_refuted
        )


def choose_rule(evaluation: Evaluation, draft: Draft) -> RuleChoice:
    surveys, decision = evaluation.results.with_next_survey, evaluation.decision
    scoring = [
        model
        for model in evaluation.ranking
        if any(it.uninspected_of(model.name) for it in surveys)
    ]
    named = draft.model or (decision.model if decision else None)
    candidates = (it for it in scoring if named in (None, it.name))
    model = next(candidates, None if named else evaluation.ranking[0])
    if model is None:
        assert named is not None
        if draft.model:
            evaluation.model(named)  # a mistyped name has a refusal of its own
        others = dict.fromkeys(output.name for it in surveys for output in it.uninspected)
        raise refusals.did_not_score(named, others, is_decided=draft.model is None)

    outcome, is_decided = rule_in_force(evaluation, model)
    is_refuted = model.name in refuted_models(evaluation.study)
    ground: Ground = "asked" if named else "best_scoring"
    if draft.rule and (draft.rule != outcome.key or is_refuted):
        if draft.rule not in model.rules:
            raise refusals.no_such_rule(draft.rule, model.name, model.rules)
        outcome, ground = model.rules[draft.rule], "asked"
    elif is_refuted and outcome.key != "inspect_all":
        outcome, ground = model.rules["inspect_all"], "refuted"
    elif is_decided:
        ground = "decided"
    elif is_advised(evaluation, model.name, outcome.key):
        ground = "advised"
    return RuleChoice(model, outcome, ground, is_refuted)
