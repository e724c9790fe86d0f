"""Uninspected objects in the order to inspect them."""

from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.rules import Rule
from inspection_app.core.grades import EMERGENCY
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, chance_not_fit
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.results import ModelOutput


@dataclass(frozen=True, eq=False)
class Triage:
    """Everything is in order of urgency. `deferred` means lower priority, never safe."""

    objects: ModelOutput
    deferred: Mask
    # None with grades alone.
    chance_not_fit: Floats | None
    # Those inspected for want of a value that the rule's conditions need.
    unjudged: int

    @property
    def to_inspect(self) -> int:
        return int((~self.deferred).sum())


def rule_for_triage(model: ModelEvaluation) -> tuple[ModelEvaluation, Outcome]:
    """The model as if chosen before the test, and its screening rule. With none, inspect all."""
    alone = model.under(replace(model.terms, chosen_among=1))
    return alone, alone.rules.get("screening", alone.rules["inspect_all"])


def triage(objects: ModelOutput, rule: Rule) -> Triage:
    """What the rule inspects comes first, and within each part the riskiest."""
    deferred, probabilities = ~rule.inspects(objects), objects.probabilities
    unjudged = int(rule.cannot_judge(objects).sum())
    if probabilities is None:
        order = np.lexsort((-objects.predicted, deferred))
        return Triage(objects.take(order), deferred[order], None, unjudged)
    order = np.lexsort((-probabilities[EMERGENCY], FIT_VS_UNFIT.scores(probabilities), deferred))
    chance = chance_not_fit(probabilities)[order]
    return Triage(objects.take(order), deferred[order], chance, unjudged)
