"""The screening cut-off: its promise, its price and its conditions."""

from collections.abc import Sequence

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Axis, Chart, Link, Prose, Series, Text, prose
from inspection_app.content.decision.sampling import shift_warning, why_withheld, with_proviso
from inspection_app.content.metrics.curves import marker
from inspection_app.content.numbers import amount, exact_percent, percent
from inspection_app.core.decision.screening import Screening, screening_by_limit
from inspection_app.core.decision.slices import Slice
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.language import tr, trn, whole


def why_no_cutoff(model: ModelEvaluation) -> str:
    """Empty where there is one."""
    screening = model.screening
    reasons = [why_withheld(model.settings)] if model.support == "withheld" else []
    if screening.allowed_misses is None:
        reasons.append(
            tr(
                "There are too few unfit objects to promise a miss rate of {limit} with "
                "{confidence} confidence: a cut-off takes at least {needed}, and the test has "
                "{unfit}.",
                needed=whole(screening.unfit_needed),
                unfit=whole(screening.unfit),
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
    kept = tr(
        "Then at most {limit} of unfit objects are passed as fit, with {confidence} confidence.",
        **_limits(model),
    )
    return f"{rule(model.screening)} {with_proviso(kept, model.support)}"


def rule(screening: Screening) -> str:
    assert screening.risk_threshold is not None
    return tr(
        "Inspect each object whose probability of being unfit is above {risk}.",
        risk=exact_percent(screening.risk_threshold),
    )


def price(model: ModelEvaluation) -> str:
    point, sent = model.screening.point, model.screening.price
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
            "independently, and for a model that was neither trained nor chosen on them. The limit "
            "is a long-run average over the whole stock, against inspectors' grades: a group, or "
            "one small batch, can fare far worse. Only an audit, a random sample of the deferred "
            "objects, shows whether it held."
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
    grading = model.at_cutoff(point) if point else None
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
        *shift_warning(model),
        conditions(),
    )


def price_chart(model: ModelEvaluation) -> Chart:
    title, y = (
        tr("The price of a stricter miss limit"),
        Axis(tr("Fit objects inspected"), format=exact_percent),
    )
    by_limit = screening_by_limit(model.measurement, model.settings, model.support)
    prices = {
        limit: it.price.value
        for limit, it in by_limit.items()
        if it.price and it.price.value is not None
    }
    if not prices:
        why = words.why_no_curve(model.fit_vs_unfit) or why_no_cutoff(model)
        return Chart(title, Axis(""), y, undefined=why)

    def said(limit: float) -> str:
        sent = tr(
            "limit {limit}: {share} of fit objects inspected",
            limit=exact_percent(limit),
            share=percent(prices[limit]),
        )
        return (
            sent if by_limit[limit].risk_threshold is None else f"{sent}\n{rule(by_limit[limit])}"
        )

    limits, own = [*prices], model.settings.max_miss_rate
    x, shares = np.array(limits), np.array([*prices.values()])
    series = [
        Series("", x, shares, colour=model.place_in_file, readout=lambda at: said(limits[at]))
    ]
    if own in prices:
        series.append(marker("screening", own, prices[own], said(own)))
    return Chart(title, Axis(tr("Allowed miss rate"), 0, limits[-1], exact_percent), y, series)


def _limits(model: ModelEvaluation) -> dict[str, str]:
    return {
        "limit": exact_percent(model.settings.max_miss_rate),
        "confidence": exact_percent(model.settings.confidence),
    }
