"""What the `triage` command says. Deferring is worded as lower priority, never as safe."""

import numpy as np

from inspection_app.content.blocks import (
    MISS_SIGN,
    Prose,
    Text,
    prose,
)
from inspection_app.content.decision import screening
from inspection_app.content.decision.rules import instruction, limit_standing, unjudged_text
from inspection_app.content.decision.sampling import shift_warning
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.plan.plan import (
    no_promise_after_a_search,
    no_promise_by_a_flattered_test,
)
from inspection_app.content.words import cannot_rank
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.triage import Triage
from inspection_app.core.study.results import Results
from inspection_app.language import quoted, tr, trn, trn_if_any, whole

_MOST_NAMED = 10


def triage_text(
    plan: Triage,
    model: ModelEvaluation,
    outcome: Outcome,
    *,
    is_refuted: bool = False,
    is_flattered: bool = False,
) -> Prose:
    total = len(plan.objects)
    lead = trn(
        "Inspect {n} object: nothing is deferred.",
        "Inspect all {n} objects: nothing is deferred.",
        total,
    )
    if not outcome.rule.can_rank(plan.objects):
        return prose(Text(lead, "lead"), cannot_rank(plan.objects.ranking))
    if outcome.key == "inspect_all":
        return prose(Text(lead, "lead"), *screening.why_no_cutoff(model))
    unjudged = Text(unjudged_text(plan.unjudged), "warning")
    if not plan.deferred.any():
        return prose(Text(lead, "lead"), instruction(outcome), unjudged)
    lead = trn(
        "Inspect {first} of {n} object first. Lower priority: {deferred}.",
        "Inspect {first} of {n} objects first. Lower priority: {deferred}.",
        total,
        first=whole(plan.to_inspect),
        deferred=whole(total - plan.to_inspect),
    )
    rest = tr("The rest are deferred, which is no finding of safety.")
    promise = limit_standing(outcome) if plan.is_first_look else no_promise_after_a_search()
    if is_flattered and plan.is_first_look:
        promise = no_promise_by_a_flattered_test()
    if is_refuted:
        promise = tr("No miss limit is promised, since a plan by this model failed in the field.")
    return prose(
        Text(lead, "lead"),
        _known_unfit(plan),
        " ".join([instruction(outcome), promise, rest]),
        unjudged,
        *screening.group_warnings(model.groups_failing(outcome.rule)),
        *shift_warning(model),
    )


def _known_unfit(plan: Triage) -> Text:
    rows = np.flatnonzero(plan.deferred & (plan.last_grades >= UNFIT))
    rows = rows[np.argsort(-plan.last_grades[rows], kind="stable")]
    grades = {plan.objects.label(at): plan.last_grades[at] for at in rows.tolist()}
    sentence = trn_if_any(
        "This list defers {n} object known to be unfit ({count} emergency): {ids}. The command "
        "plan puts such objects first.",
        "This list defers {n} objects known to be unfit ({count} emergency): {ids}. The command "
        "plan puts such objects first.",
        len(grades),
        count=whole(sum(it == EMERGENCY for it in grades.values())),
        ids=quoted([*grades], _MOST_NAMED),
    )
    return Text(sentence and f"{MISS_SIGN} {sentence}", "danger")


def taken_alone(model: ModelEvaluation) -> str:
    return tr(
        "This list takes {model} alone, as if it had been chosen before the test. The advice "
        "allows for choosing among {count} models, and may inspect more.",
        model=model.name,
        count=whole(model.terms.chosen_among),
    )


def apart_from_decision() -> str:
    return tr(
        "This list goes by the screening cut-off, not by the project's recorded decision. For a "
        "list that follows the decision, use the command plan, or the window."
    )


def source_text(results: Results) -> Prose:
    read = [
        it
        for it in results.sources
        if it.rows_uninspected and it.kind not in ("truth", "attributes")
    ]
    files = ", ".join(source.name for source in read or results.sources)
    sentences = [tr("Objects from {file}.", file=files)]
    if inspected := sum(it.rows_used for it in read):
        sentences.append(
            trn(
                "{n} row there has a true grade, and is not listed.",
                "{n} rows there have a true grade, and are not listed.",
                inspected,
            )
        )
    sentences += [message(it) for it in results.notices if is_caveat(it)]
    return prose(Text(" ".join(sentences), "note"))


def why_none_for(model: str, new: Results) -> str:
    if not new.uninspected:
        return tr("Every object in this file has a true grade: none awaits inspection.")
    return tr(
        "The uninspected objects were graded by {others}, not by {model}. A screening "
        "cut-off holds only for the model that it was found for.",
        others=", ".join(output.name for output in new.uninspected),
        model=model,
    )
