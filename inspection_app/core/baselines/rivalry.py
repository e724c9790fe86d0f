"""Whether a model from elsewhere beats what the register gives for free."""

from dataclasses import dataclass
from typing import Literal

from inspection_app.core.decision.comparison import Comparison
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation

Standing = Literal["beats", "not_shown", "beaten", "untested"]


@dataclass(frozen=True)
class Rivalry:
    model: ModelEvaluation
    # The one that it does worst against.
    baseline: ModelEvaluation
    # It "beats" the baselines only if its AUC is above each one's by more than chance.
    standing: Standing
    # Its AUC less that baseline's, on the objects that both graded.
    lead: float | None
    # How much less its best rule costs than that baseline's. None unless on the same objects.
    saving: float | None

    @property
    def is_mixed(self) -> bool:
        """Return whether the model with the better AUC has the dearer rule, at this miss limit."""
        return self.standing in ("beats", "beaten") and (self.lead or 0) * (self.saving or 0) < 0


def rivalry(evaluation: Evaluation, model: ModelEvaluation) -> Rivalry | None:
    """Return how the model stands against the baselines. None without both kinds of model.

    For a baseline, the best model from elsewhere takes its place.
    """
    baselines = [it for it in evaluation.ranking if it.output.baseline]
    others = [it for it in evaluation.ranking if not it.output.baseline]
    if not (baselines and others):
        return None
    model = others[0] if model.output.baseline else model
    # One that may know the answer is no fair rival, while there is another.
    fair = [it for it in baselines if not it.output.may_leak]
    found = [
        _against(model, it, evaluation.comparison(model.name, it.name)) for it in fair or baselines
    ]
    worst_first = ("beaten", "untested", "not_shown", "beats")
    return min(found, key=lambda it: (worst_first.index(it.standing), it.lead or 0))


def _against(model: ModelEvaluation, baseline: ModelEvaluation, pair: Comparison) -> Rivalry:
    saving = baseline.best.cost - model.best.cost if pair.shares_all else None
    if pair.auc_difference is None:
        return Rivalry(model, baseline, "untested", None, saving)
    lead = pair.auc_difference if pair.a == model.name else -pair.auc_difference
    if not pair.auc_differs(model.settings.confidence):
        return Rivalry(model, baseline, "not_shown", lead, saving)
    return Rivalry(model, baseline, "beats" if lead > 0 else "beaten", lead, saving)
