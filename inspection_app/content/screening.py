"""The screening cut-off: its promise, its price and its conditions."""

from collections.abc import Sequence

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Axis, Chart, Link, Prose, Series, Text, prose
from inspection_app.content.curves import marker
from inspection_app.content.numbers import amount, cutoff, exact_percent, percent
from inspection_app.core.evaluation import ModelEvaluation
from inspection_app.core.metrics import Point
from inspection_app.core.screening import price_by_limit
from inspection_app.core.slices import Slice
from inspection_app.language import tr, trn, whole


def why_no_cutoff(model: ModelEvaluation) -> str:
    """Empty where there is one."""
    screening, reasons = model.screening, []
    if screening.allowed_misses is None:
        reasons.append(
            tr(
                "There are too few unfit objects to promise a miss rate of {limit} with "
                "{confidence} confidence: {needed} are needed and there are {unfit}, so {lacking} "
                "more.",
                needed=whole(screening.unfit_needed),
                unfit=whole(screening.unfit),
                lacking=whole(screening.unfit_lacking),
                **_limits(model),
            )
        )
    if model.output.probabilities is None:
        reasons.append(words.needs_probabilities())
    return " ".join(reasons)


def promise(model: ModelEvaluation) -> str:
    point = model.screening.point
    if point is None:
        return tr("There is no screening cut-off. {reason}", reason=why_no_cutoff(model))
    if point.cutoff is None:
        return tr(
            "To pass at most {limit} of unfit objects as fit, with {confidence} confidence, this "
            "model must pass nothing: every object has to be inspected.",
            **_limits(model),
        )
    return tr(
        "{rule} Then at most {limit} of unfit objects are passed as fit, with {confidence} "
        "confidence.",
        rule=rule(point),
        **_limits(model),
    )


def rule(point: Point) -> str:
    """Both ways round, since lists of objects give the probability of being unfit."""
    assert point.cutoff is not None
    return tr(
        "Inspect each object whose probability of being fit is below {cutoff} (of being unfit, "
        "above about {risk}).",
        cutoff=cutoff(point.cutoff),
        risk=exact_percent(float(f"{max(0, 1 - point.cutoff):.2g}")),
    )


def price(model: ModelEvaluation) -> str:
    point, sent = model.screening.point, model.screening_price
    if point is None or sent is None:
        return ""
    return tr(
        "Its price: {count} fit objects ({share}) are sent for inspection, against {flagged} as "
        "graded. Here it passes {missed} of the {unfit} unfit objects as fit.",
        count=words.out_of(sent),
        share=percent(sent.value),
        flagged=whole(model.safety.fit_flagged.events),
        missed=whole(point.fp),
        unfit=whole(point.negatives),
    )


def conditions() -> Text:
    return Text(
        tr(
            "The cut-off keeps the miss limit only for new objects drawn like the tested ones, "
            "independently, and for a model that was neither trained nor chosen on them. The "
            "limit is an average over the whole stock: a group can fare far worse."
        ),
        "note",
    )


def group_warnings(groups: Sequence[Slice], *, most: int = 5, linked: bool = True) -> list[Text]:
    """`groups` are those whose miss rate at the cut-off is shown to be above the limit."""
    named = [
        f"{one.column} “{group_name(one)}”, {words.out_of(one.screened)}"
        for one in groups[:most]
        if one.screened
    ]
    if not named:
        return []
    if more := len(groups) - len(named):
        named.append(trn("{n} more group", "{n} more groups", more))
    sentence = tr(
        "The cut-off misses too many unfit objects in these groups: {groups}.",
        groups="; ".join(named),
    )
    return [
        Text(
            f"{MISS_SIGN} {sentence}",
            "danger",
            Link(tr("See Reliability"), "reliability") if linked else None,
        )
    ]


def group_name(one: Slice) -> str:
    return one.value or tr("(empty)")


def screening_text(model: ModelEvaluation) -> Prose:
    heading, point = Text(words.point_name("screening"), "heading"), model.screening.point
    grading = model.at_cutoff(point.cutoff) if point else None
    if grading is None:
        return prose(heading, promise(model))
    cost = tr(
        "Graded so, the cost is {cost}.", cost=amount(grading.total, model.settings.cost_unit)
    )
    return prose(
        heading,
        promise(model),
        f"{price(model)} {cost}",
        *group_warnings(model.groups_above_limit),
        conditions(),
    )


def price_chart(model: ModelEvaluation) -> Chart:
    title, curve = tr("The price of a stricter miss limit"), model.fit_vs_unfit.curve
    y = Axis(tr("Fit objects inspected"), format=exact_percent)
    prices = price_by_limit(curve, model.settings) if curve and model.fit_vs_unfit.summary else []
    if not prices:
        why = words.why_no_curve(model.fit_vs_unfit) or why_no_cutoff(model)
        return Chart(title, Axis(""), y, undefined=why)

    def said(limit: float, point: Point) -> str:
        sent = tr(
            "limit {limit}: {share} of fit objects inspected",
            limit=exact_percent(limit),
            share=percent(point.false_negative_rate),
        )
        return f"{sent}\n{words.cutoff_text(point)}"

    limits = np.array([limit for limit, _ in prices])
    shares = np.array([point.false_negative_rate for _, point in prices], float)
    series = [
        Series("", limits, shares, colour=model.place_in_file, readout=lambda at: said(*prices[at]))
    ]
    if point := model.screening.point:
        limit = model.settings.max_miss_rate
        series.append(
            marker("screening", limit, point.false_negative_rate or 0, said(limit, point))
        )
    return Chart(
        title, Axis(tr("Allowed miss rate"), 0, float(limits[-1]), exact_percent), y, series
    )


def _limits(model: ModelEvaluation) -> dict[str, str]:
    return {
        "limit": exact_percent(model.settings.max_miss_rate),
        "confidence": exact_percent(model.settings.confidence),
    }
