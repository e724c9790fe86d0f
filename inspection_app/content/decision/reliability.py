"""Where a model fails, and whether its probabilities mean what they say."""

from collections.abc import Sequence

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Axis, Cell, Chart, Marked, Series, Table, Text
from inspection_app.content.decision.sampling import with_proviso
from inspection_app.content.decision.screening import group_name
from inspection_app.content.numbers import count, exact_percent, metric, percent
from inspection_app.core.decision.slices import Slice
from inspection_app.core.metrics.calibration import CONFIDENTLY_WRONG, calibrate, losses
from inspection_app.core.metrics.curve_sums import loss
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, trn, whole

_WORST_DRAWN = 300


def no_columns() -> str:
    return tr(
        "To see misses by group, the file needs an extra column, such as material, region or "
        "year built."
    )


def worst_group(worst: Slice, at_cutoff: bool) -> Text:
    misses = worst.screened if at_cutoff and worst.screened else worst.safety.misses
    if not misses.events and at_cutoff and worst.screened:
        sentence = tr("At the screening cut-off, no unfit object is passed as fit in any group.")
        return Text(sentence, "lead")
    if not misses.events:
        return Text(tr("No unfit object is passed as fit in any group."), "lead")
    figures = {"column": worst.column, "group": group_name(worst), "count": words.out_of(misses)}
    if at_cutoff:
        sentence = tr(
            "At the screening cut-off, the evidence of misses is strongest where {column} is "
            "“{group}”: {count} unfit objects.",
            **figures,
        )
    else:
        sentence = tr(
            "The evidence of misses is strongest where {column} is “{group}”: {count} unfit "
            "objects passed as fit.",
            **figures,
        )
    return Text(sentence, "lead")


def slices_table(model: ModelEvaluation, slices: Sequence[Slice]) -> Table:
    settings, screened = model.settings, model.screening is not None

    standings = {
        "fails": Marked(f"{MISS_SIGN} {tr('above the limit')}"),
        "meets": tr("within the limit"),
        "not_proven": tr("not proven"),
    }

    def row(one: Slice) -> list[Cell]:
        misses = one.safety.misses
        cells: list[Cell] = [
            group_name(one),
            count(one.objects),
            count(misses.objects),
            count(misses.events, danger=True),
            words.rate_number(misses, words.no_unfit()),
        ]
        if one.screened and one.screened_verdict:
            cells += [
                count(one.screened.events, danger=True),
                words.rate_number(one.screened, words.no_unfit()),
                standings[one.screened_verdict],
            ]
        return cells

    headers = [
        slices[0].column,
        tr("Objects"),
        tr("Unfit"),
        tr("Missed as graded"),
        tr("Miss rate as graded"),
    ]
    at_cutoff = [
        tr("Missed at the screening cut-off"),
        tr("Miss rate at the cut-off"),
        tr("At the cut-off"),
    ]
    return Table(
        tr("Misses by {column}", column=slices[0].column),
        headers + at_cutoff * screened,
        [row(one) for one in slices],
        note=tr(
            "Worst first, allowing for each group's size. Ranges are {confidence} confidence "
            "intervals: a wide one means too few unfit objects to judge by.",
            confidence=exact_percent(settings.confidence),
        )
        + (f" {_how_groups_are_judged(model)}" if screened else ""),
    )


def _how_groups_are_judged(model: ModelEvaluation) -> str:
    above = tr("“Above the limit” allows for the number of groups looked at, in all columns.")
    if model.support != "unchecked":
        return above
    return f"{above} {with_proviso(tr('“Within the limit” holds.'), model.support)}"


def calibration_chart(model: ModelEvaluation) -> Chart:
    output = model.output
    x = Axis(tr("Stated probability of being unfit"), format=exact_percent)
    y = Axis(tr("Found unfit"), format=exact_percent)
    if output.probabilities is None:
        return Chart(tr("Calibration"), x, y, undefined=words.needs_probabilities())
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
        return Chart(tr("Log loss"), x, Axis(""), undefined=words.needs_probabilities())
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
