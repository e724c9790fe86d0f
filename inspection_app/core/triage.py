"""Uninspected objects in the order to inspect them."""

from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.evaluation import ModelEvaluation
from inspection_app.core.grades import EMERGENCY
from inspection_app.core.notices import Notice
from inspection_app.core.problems import FIT_VS_UNFIT, chance_not_fit
from inspection_app.core.results import ModelOutput, Results
from inspection_app.language import tr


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


def graded_by(model: str, new: Results) -> Results:
    """A file that does not say whose grades it holds is taken, once and openly, as this model's."""
    names_its_models = any("model" in source.roles.values() for source in new.sources)
    if names_its_models or len(new.uninspected) != 1:
        return new
    notices = (it for it in new.notices if it.code != "model_assumed")
    assumed = Notice("model_assumed", details={"file": new.sources[0].name, "model": model})
    return replace(
        new, uninspected=(replace(new.uninspected[0], name=model),), notices=(*notices, assumed)
    )


def objects_for(model: str, results: Results, new: Results | None) -> ModelOutput | None:
    """What `model` graded that awaits inspection: in another file, or else among its results."""
    return next((it for it in (new or results).uninspected if it.name == model), None)


def why_none_for(model: str, new: Results) -> str:
    if not new.uninspected:
        return tr("Every object in this file has a true grade: none awaits inspection.")
    return tr(
        "The uninspected objects were graded by {others}, not by {model}. A screening "
        "cut-off holds only for the model that it was found for.",
        others=", ".join(output.name for output in new.uninspected),
        model=model,
    )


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
