"""Whether a model from elsewhere beats the baselines."""

from inspection_app.content.blocks import Link, Prose, Text, prose
from inspection_app.content.numbers import amount, metric
from inspection_app.core.baselines.rivalry import Rivalry, rivalry
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.language import tr


def against_baselines(
    evaluation: Evaluation, model: ModelEvaluation, *, offers: bool = False
) -> Prose:
    """Return whether the model beats the baselines, in words.

    With only one kind of model it is empty, unless the window `offers` to build baselines.
    """
    found = rivalry(evaluation, model)
    if found is None:
        return _offer(evaluation) if offers else prose()
    opening, evidence = _standing(found)
    ours, theirs = found.model, found.baseline
    costs = {
        "cost": amount(ours.best.cost, ours.settings.cost_unit),
        "baseline_cost": amount(theirs.best.cost, ours.settings.cost_unit),
    }
    if found.is_mixed:
        opening = tr("Against the baselines, the result for {model} is mixed.", model=ours.name)
        yet = tr("Yet its best rule costs {cost}, and that baseline's {baseline_cost}.", **costs)
        evidence = f"{evidence} {yet}"
    elif found.saving is not None:
        also = tr("Its best rule costs {cost}, and that baseline's {baseline_cost}.", **costs)
        evidence = f"{evidence} {also}"
    unfair = tr(
        "{baseline} may have learned from a result of the inspection, so it may be no fair rival.",
        baseline=theirs.name,
    )
    warning = Text(unfair, "warning") if theirs.output.may_leak else None
    return prose(Text(evidence, opening=opening), warning)


def _offer(evaluation: Evaluation) -> Prose:
    if any(it.output.baseline or it.output.rows is None for it in evaluation.models):
        return prose()
    question = tr("Would a plain model, built from your own columns, do as well?")
    return prose(Text(question, link=Link(tr("Build baseline models…"), "command/baselines")))


def _standing(found: Rivalry) -> tuple[str, str]:
    named = {"model": found.model.name}
    gap = abs(found.lead or 0)
    figures = {
        "baseline": found.baseline.name,
        "gap": metric(gap) if gap >= 0.001 else tr("less than {number}", number=metric(0.001)),
    }
    match found.standing:
        case "beats":
            return tr("{model} beats the baselines.", **named), tr(
                "Its AUC is {gap} above that of the best of them, {baseline}, which is more than "
                "chance explains.",
                **figures,
            )
        case "beaten":
            return tr("A baseline beats {model}.", **named), tr(
                "Its AUC is {gap} below that of {baseline}, which is more than chance explains.",
                **figures,
            )
        case "not_shown":
            return tr("{model} is not shown to beat the baselines.", **named), tr(
                "Its AUC differs from that of {baseline} by {gap}, which could be chance.",
                **figures,
            )
    return tr("It cannot be told whether {model} beats the baselines.", **named), tr(
        "Testing it against {baseline} takes its probabilities or its score, for objects that "
        "each stand once.",
        baseline=found.baseline.name,
    )
