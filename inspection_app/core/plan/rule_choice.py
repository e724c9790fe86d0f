"""Which model and rule a plan applies: those asked for, or else decided on, or else advised."""

from dataclasses import dataclass, replace
from typing import Literal

from inspection_app import refusals
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import refuted_models
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.past_tests import PastTests
from inspection_app.core.recorded_decision import is_advised, rule_in_force
from inspection_app.core.study.season import Draft
from inspection_app.core.study.study import Study

# "best_scoring": the advised model has not scored these objects, and this is the best that has.
# "refuted": a plan by this model's rules has failed in the field, so nothing is to be deferred.
# "untested": the model has no test, and only puts the objects in order.
Ground = Literal["decided", "advised", "best_scoring", "asked", "refuted", "untested"]


@dataclass(frozen=True, eq=False)
class RuleChoice:
    name: str
    # The test that the rule is from, and that model in it. Another stands in for one untested.
    evaluation: Evaluation
    model: ModelEvaluation
    outcome: Outcome
    ground: Ground
    # Whether a plan by this model's rules has failed, with no fair test since.
    is_refuted: bool

    @property
    def tested(self) -> Study:
        """Return the study with that test's survey in view."""
        assert self.evaluation.study is not None
        return self.evaluation.study

    @property
    def keeps_limit(self) -> bool:
        return self.outcome.key == "inspect_all" or (
            self.outcome.keeps_limit and not self.is_refuted
        )


def choose_rule(tests: PastTests, draft: Draft) -> RuleChoice:
    """Return the rule, by the model's last test that gave it a cut-off, or else by its newest."""
    study, newest = tests.study, next(iter(tests))
    decision, scored = tests.decision, _scoring(study, draft.whole_stock)
    named = draft.model or (decision.model if decision else None)
    if named and named not in scored:
        if draft.model and not any(named in it.models for it in study.surveys):
            newest.model(named)  # a mistyped name has a refusal of its own
        raise refusals.did_not_score(named, scored, is_decided=draft.model is None)
    usable = (it for test in tests for it in test.candidates if it.name in scored and can_defer(it))
    ranked = (it for it in newest.candidates if it.name in scored)
    if not named and study.survey.is_of_a_season:
        ranked = (it for it in (next(usable, None), *ranked) if it)
    name = named or next(ranked, newest.ranking[0]).name

    own = (it for it in tests.of(name) if can_defer(it[1]))
    evaluation, model = next(own, None) or next(tests.of(name), (newest, None))
    if model is None:  # it has no test of its own, and inherits none
        if draft.rule not in (None, "inspect_all"):
            raise refusals.no_such_rule(draft.rule or "", name, ["inspect_all"])
        model = newest.ranking[0]
        return RuleChoice(name, newest, model, model.rules["inspect_all"], "untested", False)

    evaluation = replace(evaluation, decision=decision)
    assert evaluation.study is not None
    outcome, is_decided = rule_in_force(evaluation, model)
    is_refuted = name in refuted_models(study, evaluation.study.current)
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
    return RuleChoice(name, evaluation, model, outcome, ground, is_refuted)


def can_defer(model: ModelEvaluation) -> bool:
    """Return whether its test was fair and large enough to give it a cut-off, had it scores."""
    return model.support != "withheld" and not model.lacking


def _scoring(study: Study, whole_stock: bool) -> list[str]:
    """Return the models that have scored any object of the plan."""
    surveys = study.surveys[0 if whole_stock else study.latest :]
    entries = ((one, it) for one in surveys for it in one.predictions)
    return [
        *dict.fromkeys(
            it.model for one, it in entries if whole_stock or (one.grades[it.objects] < 0).any()
        )
    ]
