"""What to inspect first. Deferring is always worded as lower priority, never as safe."""

from dataclasses import replace

import numpy as np

from inspection_app.content.blocks import (
    MISS_SIGN,
    Axis,
    Chart,
    Prose,
    Series,
    Table,
    Text,
    prose,
    saying,
)
from inspection_app.content.decision import screening
from inspection_app.content.decision.rules import instruction, limit_standing, unjudged_text
from inspection_app.content.decision.sampling import shift_warning
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.metrics.curves import marker
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.numbers import amount, count
from inspection_app.content.study.objects import chance_field, extra_fields, grade_field, id_field
from inspection_app.content.words import needs_probabilities
from inspection_app.core.deciding import change_under
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.season.triage import Triage
from inspection_app.core.study.results import Results
from inspection_app.language import tr, trn, whole


def triage_text(plan: Triage, model: ModelEvaluation, outcome: Outcome, basis: str = "") -> Prose:
    """`basis` says where the rule comes from."""
    total = len(plan.objects)
    lacks_probabilities = outcome.rule.needs_probabilities and plan.chance_not_fit is None
    lead = trn(
        "Inspect {n} object: nothing is deferred.",
        "Inspect all {n} objects: nothing is deferred.",
        total,
    )
    if lacks_probabilities:
        why = tr("These objects have grades alone. Deferring needs their probabilities.")
        return prose(Text(lead, "lead"), why)
    if outcome.key == "inspect_all":
        return prose(Text(lead, "lead"), basis, *screening.why_no_cutoff(model))
    unjudged = Text(unjudged_text(plan.unjudged), "warning") if plan.unjudged else None
    if not plan.deferred.any():
        return prose(Text(lead, "lead"), f"{basis} {instruction(outcome)}".strip(), unjudged)
    lead = trn(
        "Inspect {first} of {n} object first. Lower priority: {deferred}.",
        "Inspect {first} of {n} objects first. Lower priority: {deferred}.",
        total,
        first=whole(plan.to_inspect),
        deferred=whole(total - plan.to_inspect),
    )
    rest = tr("The rest are deferred, which is no finding of safety.")
    standing = limit_standing(outcome)
    return prose(
        Text(lead, "lead"),
        " ".join(filter(None, [basis, instruction(outcome), standing * outcome.keeps_limit, rest])),
        None if outcome.keeps_limit else Text(f"{MISS_SIGN} {standing}", "danger"),
        unjudged,
        *screening.group_warnings(model.groups_failing(outcome.rule)),
        *shift_warning(model),
    )


def basis_text(evaluation: Evaluation, model: ModelEvaluation, is_decided: bool) -> str:
    if is_decided and evaluation.decision and change_under(evaluation.decision, evaluation):
        return tr("This is the rule of the recorded decision, which is out of date.")
    if is_decided:
        return tr("This follows the recorded decision.")
    return tr("This is the cheapest rule of {model} that keeps the miss limit.", model=model.name)


def departure(evaluation: Evaluation, model: ModelEvaluation, is_decided: bool) -> Text | None:
    """Why the list does not follow the recorded decision."""
    decision = evaluation.decision
    if decision is None or is_decided:
        return None
    if decision.model == model.name:
        why = tr("This list does not follow the recorded decision, which is out of date.")
    else:
        why = tr(
            "This list does not follow the recorded decision, which is for {model}. To follow it, "
            "choose that model, and add its scores for these objects if they are missing.",
            model=decision.model,
        )
    return Text(why, "warning")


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
        "list that follows the decision, use the window's Triage page or a report."
    )


def nothing_to_order(model: str, new: Results) -> Prose:
    if new.uninspected:
        lead = tr("These objects were graded by another model. Choose it at the top.")
    else:
        lead = tr("There are no uninspected objects to put in order.")
    how = tr(
        "Add a file of objects graded by the same model, or leave the true grade empty in the "
        "results."
    )
    return prose(Text(lead, "lead"), why_none_for(model, new) if new.uninspected else how)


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


def expected_text(plan: Triage, inspections: int) -> str:
    if plan.expected_found is None:
        return tr(
            "With grades alone, the order is by the model's grade, and the number of unfit "
            "objects cannot be estimated."
        )
    inspections = min(inspections, len(plan.objects))
    return tr(
        "Unfit objects expected among the first {first}: about {found}, of {total} in the whole "
        "list, if the model's probabilities are right.",
        first=whole(inspections),
        found=_about(plan.expected_found[inspections]),
        total=_about(plan.expected_found[-1]),
    )


def triage_table(plan: Triage) -> Table:
    objects, decisions = plan.objects, (tr("inspect"), tr("defer"))
    places = np.arange(len(objects))
    fields = [
        Field(tr("Place"), places + 1, lambda index: count(index + 1)),
        id_field(objects),
        Field(tr("Decision"), plan.deferred, lambda index: decisions[int(plan.deferred[index])]),
    ]
    if plan.chance_not_fit is not None:
        fields.append(chance_field(tr("Probability unfit (3–4)"), plan.chance_not_fit))
    fields += [grade_field(tr("Model's grade"), objects.predicted), *extra_fields(objects)]
    return LazyRows(fields, places).table(tr("Most urgent first"))


def yield_chart(plan: Triage, model: ModelEvaluation) -> Chart:
    title, total, found = (
        tr("Unfit objects expected to be found"),
        len(plan.objects),
        plan.expected_found,
    )
    x = Axis(tr("Inspections"), 0, total, amount)
    if found is None:
        return Chart(title, x, Axis(""), undefined=needs_probabilities())
    at = np.unique(np.linspace(0, total, 501).astype(int))

    def said(inspections: int) -> str:
        return tr(
            "the first {first}: about {found} unfit",
            first=whole(inspections),
            found=_about(found[inspections]),
        )

    series = [
        Series(tr("in random order"), np.array([0.0, total]), found[[0, -1]], "guide", "muted"),
        Series(
            tr("in this order"),
            at.astype(float),
            found[at],
            colour=model.place_in_file,
            readout=lambda index: said(int(at[index])),
        ),
    ]
    if plan.deferred.any():
        series.append(
            replace(
                marker("screening", plan.to_inspect, found[plan.to_inspect], ""),
                name=tr("where deferring starts"),
                readout=saying(said(plan.to_inspect)),
            )
        )
    return Chart(title, x, Axis(tr("Unfit found"), 0, float(found[-1]) or 1, amount), series)


def _about(expected: float) -> str:
    return amount(round(float(expected), 0 if expected >= 10 else 1))


def why_none_for(model: str, new: Results) -> str:
    if not new.uninspected:
        return tr("Every object in this file has a true grade: none awaits inspection.")
    return tr(
        "The uninspected objects were graded by {others}, not by {model}. A screening "
        "cut-off holds only for the model that it was found for.",
        others=", ".join(output.name for output in new.uninspected),
        model=model,
    )
