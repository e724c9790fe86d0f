"""Where a model fails, and whether its probabilities mean what they say."""

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import (
    MISS_SIGN,
    Axis,
    Cell,
    Chart,
    Link,
    Marked,
    Prose,
    Series,
    Table,
    Text,
    prose,
)
from inspection_app.content.decision.rules import condition_name, limit_standing, rule_name
from inspection_app.content.decision.sampling import with_proviso
from inspection_app.content.decision.screening import doubt_about_groups, group_name
from inspection_app.content.numbers import count, exact_percent, metric, percent
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.slices import worst_under_rule
from inspection_app.core.metrics.calibration import CONFIDENTLY_WRONG, calibrate, losses
from inspection_app.core.metrics.curve_sums import loss
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.rate import Rate, Verdict
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, trn, whole

_WORST_DRAWN, _MOST_NAMED = 300, 2


def no_columns() -> str:
    return tr(
        "To see misses by group, the file needs an extra column, such as material, region or "
        "year built."
    )


def groups_answer(
    model: ModelEvaluation, outcome: Outcome, *, can_be_mended: bool = False
) -> Prose:
    """Return an answer that names the groups that the rule fails, in whichever column they are."""
    failing, rule = model.groups_failing(outcome.rule), rule_name(outcome.key)
    limit = exact_percent(model.terms.max_miss_rate)
    # Or "no group is shown to" would read as an all-clear.
    overall = (
        None
        if outcome.keeps_limit
        else Text(limit_standing(outcome), "warning", opening=tr("Over all objects:"))
    )
    if not failing and (above := model.unproven_groups(outcome.rule)):
        lead = tr(
            "“{rule}” may break the miss limit of {limit} where {condition}.",
            rule=rule,
            limit=limit,
            condition=condition_name(above[0].column, above[0].value),
        )
        return prose(Text(lead, "lead"), overall, doubt_about_groups(model, outcome))
    if not failing:
        lead = tr(
            "Under “{rule}”, no group is shown to break the miss limit of {limit}.",
            rule=rule,
            limit=limit,
        )
        return prose(Text(lead, "lead"), overall, doubt_about_groups(model, outcome))
    named = failing[:_MOST_NAMED]
    where = [tr("where {condition}", condition=condition_name(it.column, it.value)) for it in named]
    if more := len(failing) - len(named):
        where.append(trn("in {n} more group", "in {n} more groups", more))
    lead = tr(
        "“{rule}” breaks the miss limit of {limit} {groups}.",
        rule=rule,
        limit=limit,
        groups=_listed(where),
    )
    each = _listed([words.out_of(it.screened) for it in named if it.screened])
    if more:
        counts = tr("In the first two, it defers {counts} unfit objects.", counts=each)
    else:
        counts = tr("Of their unfit objects, it defers {counts}.", counts=each)
    link = Link(tr("Mend it"), "decision/groups") if can_be_mended else None
    return prose(Text(lead, "lead"), Text(f"{MISS_SIGN} {counts}", "danger", link), overall)


def _listed(parts: list[str]) -> str:
    *others, last = parts
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def groups_table(model: ModelEvaluation, outcome: Outcome, column: str) -> Table:
    """Return a table of the rule's misses by group, with the misses as graded if they differ."""
    slices = worst_under_rule(model.slices_under(outcome.rule)[column])
    differs = any(one.screened != one.safety.misses for one in slices)

    def missed(rate: Rate) -> list[Cell]:
        return [count(rate.events, danger=True), words.rate_number(rate, words.no_unfit())]

    rows: list[list[Cell]] = [
        [
            group_name(one),
            standing(one.screened_verdict),
            count(one.objects),
            count(one.screened.objects),
            *missed(one.screened),
            *(missed(one.safety.misses) if differs else []),
        ]
        for one in slices
        if one.screened and one.screened_verdict
    ]
    headers = [
        column,
        tr("Standing"),
        tr("Objects"),
        tr("Unfit"),
        tr("Unfit deferred"),
        tr("Miss rate"),
    ]
    if differs:
        headers += [tr("Missed as graded"), tr("Miss rate as graded")]
    order = tr(
        "Worst first, allowing for each group's size. Ranges are {confidence} confidence "
        "intervals: a wide one means too few unfit objects to judge by.",
        confidence=exact_percent(model.settings.confidence),
    )
    return Table(
        tr("Misses by {column}, under “{rule}”", column=column, rule=rule_name(outcome.key)),
        headers,
        rows,
        note=f"{order} {how_groups_are_judged(model)}",
    )


def standing(verdict: Verdict) -> Cell:
    return {
        "fails": Marked(f"{MISS_SIGN} {tr('above the limit')}"),
        "meets": tr("within the limit"),
        "not_proven": tr("cannot tell"),
    }[verdict]


def how_groups_are_judged(model: ModelEvaluation) -> str:
    above = tr("“Above the limit” allows for the number of groups looked at, in all columns.")
    if model.support != "unchecked":
        return above
    return f"{above} {with_proviso(tr('“Within the limit” holds.'), model.support)}"


def calibration_chart(model: ModelEvaluation) -> Chart:
    output = model.output
    x = Axis(tr("Stated probability of being unfit"), format=exact_percent)
    y = Axis(tr("Found unfit"), format=exact_percent)
    if output.probabilities is None:
        return Chart(tr("Calibration"), x, y, undefined=words.needs_probabilities(output.ranking))
    found = calibrate(output.true, output.probabilities, model.settings.confidence)
    stated = np.array([band.stated for band in found.bands])
    observed = np.array([band.observed.value for band in found.bands], float)
    spans = np.array([band.observed.interval for band in found.bands], float).ravel()

    def readout(at: int) -> str:
        rate = found.bands[at].observed
        return tr(
            "stated {stated}, found {found}: {count}",
            stated=percent(stated[at]),
            found=percent(rate.value),
            count=words.out_of(rate),
        )

    colour = model.place_in_file
    return Chart(
        tr("Calibration: Brier score {brier}", brier=metric(found.brier)),
        x,
        y,
        [
            Series("", np.array([0.0, 1]), np.array([0.0, 1]), "guide", "muted"),
            Series("", stated.repeat(2), spans, "spans", colour),
            Series("", stated, observed, "points", colour, readout=readout),
        ],
        note=tr(
            "Points above the dashed line mean that the model understates the risk. It expects "
            "{expected} unfit objects, and {found} were found. With no model, the Brier score "
            "is {baseline}; lower is better.",
            expected=whole(round(found.expected_unfit)),
            found=whole(found.unfit),
            baseline=metric(found.brier_of_no_model),
        ),
    )


def loss_chart(model: ModelEvaluation) -> Chart:
    output, x = model.output, Axis(tr("Probability given to the true grade"), format=exact_percent)
    if output.probabilities is None:
        return Chart(
            tr("Log loss"), x, Axis(""), undefined=words.needs_probabilities(output.ranking)
        )
    found = losses(output.true, output.probabilities)
    # Every one of the most wrong objects, and an even sample of the rest.
    ranks = np.union1d(
        np.arange(min(_WORST_DRAWN, len(output))), np.linspace(0, len(output) - 1, 150).astype(int)
    )
    shown = found.worst_first[ranks]
    chances = found.chance_of_truth[shown]

    def readout(at: int) -> str:
        index = int(shown[at])
        said = tr(
            "truly {true}, graded {graded}\nprobability {chance}, loss {loss}",
            true=grade_name(output.true[index]),
            graded=grade_name(output.predicted[index]),
            chance=percent(chances[at]),
            loss=metric(found.loss[index]),
        )
        same = [output.label(int(it)) for it in shown[chances == chances[at]][:6]]
        others = [name for name in same if name != output.label(index)]
        alike = tr("with the same loss: {objects}", objects=", ".join(others)) if others else ""
        return "\n".join([output.label(index), said, alike]).strip()

    top = max(3.0, float(found.loss.max()))
    along = np.union1d(np.geomspace(np.exp(-top), 1, 100), np.linspace(0.05, 1, 40))
    return Chart(
        tr("Log loss: {loss} on average", loss=metric(model.overall["log_loss"])),
        x,
        Axis(tr("Loss"), 0, top),
        [
            Series("", along, loss(along), "guide", "muted"),
            Series("", chances, found.loss[shown], "dots", model.place_in_file, readout=readout),
        ],
        note=trn(
            "The model is confidently wrong about {n} object: it gave the true grade less than "
            "{chance}.",
            "The model is confidently wrong about {n} objects: it gave the true grade less than "
            "{chance}.",
            found.confidently_wrong,
            chance=exact_percent(CONFIDENTLY_WRONG),
        ),
    )
