"""Ways to mend a rule that fails a group, or costs too much, each with its price."""

from dataclasses import dataclass, replace

from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.slices import Slice
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.settings import Settings, condition
from inspection_app.core.study.records import RuleKey

_ROUND_LIMITS = (0.15, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001)


@dataclass(frozen=True, eq=False)
class Remedy:
    # With the remedy in them.
    settings: Settings
    outcome: Outcome
    more_inspections: int
    more_cost: float


def always_inspecting(
    model: ModelEvaluation, key: RuleKey, group: Slice, *, is_advice: bool = False
) -> Remedy:
    """Return that remedy. Advice is priced by the rule that is then advised, maybe another."""
    conditions = (*model.settings.always_inspect, condition((group.column, group.value)))
    settings = replace(model.settings, always_inspect=conditions)
    remedy = _priced(model, key, None if is_advice else key, settings)
    assert remedy is not None
    return remedy


def limit_in_each_group(model: ModelEvaluation, key: RuleKey, column: str) -> Remedy | None:
    """Return the remedy of a limit in each group, which only screening can keep.

    None with no such rule, or with that limit set.
    """
    if (model.settings.guarantee_by or "").casefold() == column.casefold():
        return None
    return _priced(model, key, "screening", replace(model.settings, guarantee_by=column))


def _priced(
    model: ModelEvaluation, before: RuleKey, after: RuleKey | None, settings: Settings
) -> Remedy | None:
    old = model.rules[before]
    mended = model.under(settings.terms(model.terms.chosen_among))
    new = mended.rules.get(after) if after else mended.best
    if new is None:
        return None
    return Remedy(settings, new, new.inspections - old.inspections, new.cost - old.cost)


def stricter_screening(model: ModelEvaluation) -> Outcome | None:
    """Return the cheapest screening at a stricter round limit, if that saves anything.

    It defers only objects that screening at the present limit defers, so it keeps that one too.
    """
    limits = (it for it in _ROUND_LIMITS if it < model.terms.max_miss_rate)
    tried = (
        model.under(replace(model.terms, max_miss_rate=it)).rules.get("screening") for it in limits
    )
    saving = (it for it in tried if it and (it.saving or 0) > 0)
    return min(saving, key=lambda it: it.cost, default=None)
