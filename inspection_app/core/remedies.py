"""Two ways to mend a group that a rule fails, each with its price."""

from dataclasses import dataclass, replace

from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.slices import Slice
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.settings import Settings, condition
from inspection_app.core.study.records import RuleKey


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
