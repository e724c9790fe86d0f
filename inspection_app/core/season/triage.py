"""Uninspected objects in the order to inspect them."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.grades import EMERGENCY
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, chance_not_fit
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.results import ModelOutput


@dataclass(frozen=True, eq=False)
class Triage:
    """Everything is in order of urgency. `deferred` means lower priority, never safe."""

    objects: ModelOutput
    deferred: Mask
    # These two are None with grades alone.
    chance_not_fit: Floats | None
    # Element k is the expected number of unfit objects among the first k.
    expected_found: Floats | None

    @property
    def to_inspect(self) -> int:
        return int((~self.deferred).sum())


def triage(objects: ModelOutput, reference: ModelEvaluation) -> Triage:
    probabilities = objects.probabilities
    if probabilities is None:
        order = np.argsort(-objects.predicted, kind="stable")
        return Triage(objects.take(order), np.zeros(len(objects), np.bool_), None, None)
    scores = FIT_VS_UNFIT.scores(probabilities)
    order = np.lexsort((-probabilities[EMERGENCY], scores))
    chance = chance_not_fit(probabilities)[order]
    found = np.concatenate([[0], chance.cumsum()])
    return Triage(objects.take(order), reference.screening.passes(scores[order]), chance, found)
