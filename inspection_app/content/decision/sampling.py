"""Whether the test can support a promise: how its objects were chosen, and how many it needs."""

from inspection_app.content.blocks import Text
from inspection_app.content.notices import message
from inspection_app.content.numbers import exact_percent
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.sample_size import CHANCE_TO_PASS, FreshTest
from inspection_app.core.decision.sampling import Support
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Settings
from inspection_app.language import tr, trn, whole


def question(evaluation: Evaluation) -> Text:
    if evaluation.support == "withheld":
        why = tr("They look like the model's own picks, so nothing is promised until you say.")
    else:
        why = tr("A schedule that favours old objects is neither.")
    return Text(why, opening=tr("Were the inspected objects all the objects, or drawn at random?"))


def about_training() -> Text:
    why = tr("If so, every figure flatters it.")
    return Text(why, opening=tr("Was the model trained on any of the tested objects?"))


def trained() -> Text:
    sentence = tr(
        "The model was trained on tested objects, so every figure here flatters it, and the "
        "miss limit cannot be relied on."
    )
    return Text(sentence, "warning")


def with_proviso(sentence: str, support: Support) -> str:
    """Add the proviso of a fair sample to a promise of the miss limit, where that is unchecked."""
    if support != "unchecked":
        return sentence
    return tr(
        "{promise}, provided that the inspected objects were the whole stock or a random sample.",
        promise=sentence.removesuffix("."),
    )


def why_withheld(settings: Settings) -> str:
    if settings.selected == "by-model":
        cause = tr("The inspected objects were picked, not drawn at random.")
    else:
        cause = tr(
            "The inspected objects have clearly higher risks than the others, so a model seems to "
            "have chosen them."
        )
    effect = tr("The unfit objects that look sound were then never counted.")
    return f"{cause} {effect}"


def corrections_warning(outcome: Outcome) -> list[Text]:
    """Return what has to stand beside a rule's promise, if it would not hold as first graded."""
    return [rests_on_corrections()] if outcome.rests_on_corrections else []


def rests_on_corrections() -> Text:
    sentence = tr(
        "The limit is kept only because unfit objects were regraded. If only the model's misses "
        "were looked at again, the promise does not hold."
    )
    return Text(sentence, "warning")


def fair_test() -> str:
    return tr(
        "Test the model on a random sample, or on the whole stock. Until then, defer no object on "
        "its word."
    )


def shift_warning(model: ModelEvaluation) -> list[Text]:
    """Return a warning where the uninspected objects score unlike the tested ones.

    There is none where the promise is withheld, which says more.
    """
    if model.fairness_is_in_doubt:
        sentence = tr(
            "The inspected objects are stated to be a fair sample, yet they have "
            "clearly higher risks than the others. If a model picked them, no miss limit holds. "
            "Check it by an audit: inspect a random sample of those deferred."
        )
        return [Text(sentence, "warning")]
    if not model.scores_are_shifted or model.support == "withheld":
        return []
    return [Text(message(Notice("scores_shifted", details={"model": model.name})), "warning")]


def with_inspections(unfit: str, inspections: int | None) -> str:
    """Return a number of unfit objects in words, with the inspections needed to find them."""
    if inspections is None:
        return unfit
    return trn(
        "{unfit} (about {n} inspection)",
        "{unfit} (about {n} inspections)",
        inspections,
        unfit=unfit,
    )


def fresh_test_text(model: ModelEvaluation) -> list[str]:
    """Return short paragraphs on a fresh test to prove the limit, with a line for each size."""
    size, misses = model.fresh_test, model.safety.misses

    def planned(test: FreshTest) -> str:
        unfit = trn("{n} unfit object", "{n} unfit objects", test.unfit)
        unfit = with_inspections(unfit, test.inspections)
        rate = exact_percent(test.true_miss_rate)
        return f"• {tr('{size} if it truly misses {rate}', size=unfit, rate=rate)}."

    fresh = tr(
        "To prove the limit, test this model alone on fresh objects. For a chance of {chance} to "
        "pass, it needs:",
        chance=exact_percent(CHANCE_TO_PASS),
    )
    least = tr(
        "With {missed} missed, no test of fewer than {least} unfit objects can pass: that is "
        "{more} more, even with no further miss.",
        missed=whole(misses.events),
        least=whole(size.least_unfit),
        more=whole(size.least_more),
    )
    once = tr(
        "Fix the number beforehand and judge once: adding objects until it passes voids the "
        "confidence."
    )
    return [fresh, *map(planned, size.fresh), *([least] if model.sample_size else []), once]


def flattered(evaluation: Evaluation, outcome: Outcome) -> list[Text]:
    """Return that a rule promises nothing, if its sample held objects known to be unfit."""
    notices = (it for it in evaluation.notices if it.code == "sample_flatters")
    return [Text(message(it), "warning") for it in notices if outcome.key != "inspect_all"]
