"""Which model is best, and whether the difference is real."""

from collections.abc import Mapping, Sequence

from inspection_app.content import words
from inspection_app.content.blocks import Cell, Prose, Table, Text, prose
from inspection_app.content.decision.sampling import why_withheld, with_proviso
from inspection_app.content.figures import figure_help, figure_name
from inspection_app.content.notices import message
from inspection_app.content.numbers import (
    Number,
    amount,
    count,
    exact_percent,
    metric,
    p_value,
    percent,
    plain,
)
from inspection_app.core.decision.comparison import Comparison
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.metrics.resampling import GradedIntervals
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.notices import Notice
from inspection_app.language import tr, trn, whole


def best_model(evaluation: Evaluation) -> Text:
    best = evaluation.ranking[0]
    if len(evaluation.models) == 1:
        return Text(tr("There is one model. Open several files together to compare them."), "lead")
    level = [model.name for model in evaluation.ranking if evaluation.place_of(model) == 1]
    price = evaluation.prices[best]
    if len(level) > 1:
        sentence = tr("These models share the first place: {models}.", models=", ".join(level))
    elif price and evaluation.leads_by_price:
        sentence = tr(
            "{model} ranks first: to keep the miss limit, it sends the fewest fit objects for "
            "inspection ({share}).",
            model=best.name,
            share=percent(price.value),
        )
    else:
        sentence = tr(
            "{model} ranks first by cost, {cost} for each object: no screening cut-off sets it "
            "apart.",
            model=best.name,
            cost=amount(best.as_graded.per_object, best.settings.cost_unit),
        )
    return Text(sentence, "lead")


def own_grades(evaluation: Evaluation) -> str:
    """Why the model with the fewest misses as graded need not come first."""
    sentence = tr(
        "With their own grades, {count} of the {models} models meet the miss limit.",
        count=whole(len(evaluation.meeting)),
        models=whole(len(evaluation.models)),
    )
    sentence = with_proviso(sentence, evaluation.support) if evaluation.meeting else sentence
    if evaluation.support == "withheld":
        return f"{sentence} {why_withheld(evaluation.settings)}"
    all_screen = all(model.screening.point for model in evaluation.models)
    return f"{sentence} {_why_price()}" if all_screen else sentence


def _why_price() -> str:
    return tr(
        "Every model misses about as many objects at its screening cut-off, so only the number of "
        "inspections ranks them."
    )


def ranking_table(
    evaluation: Evaluation, shown: Mapping[ModelEvaluation, GradedIntervals]
) -> Table:
    rows: list[list[Cell]] = []
    for model in (model for model in evaluation.ranking if model in shown):
        intervals, one, price = shown[model], model.fit_vs_unfit, evaluation.prices[model]
        no_cutoff = tr("the model has no screening cut-off")
        rows.append(
            [
                count(evaluation.place_of(model)),
                model.name,
                words.rate_number(price, tr("no object is truly fit"))
                if price
                else Number(None, reason=no_cutoff),
                count(model.safety.misses.events, danger=True),
                words.rate_number(model.safety.misses, words.no_unfit(), danger=True),
                Number(model.as_graded.total, "amount", intervals.cost),
                words.curve_figure(one, one.auc, one.auc_interval),
                words.metric_at(one.points["as_graded"], "f1", intervals.f1),
                words.metric_at(one.points["as_graded"], "nmcc", intervals.nmcc),
            ]
        )
    figures = ("auc", "f1", "nmcc")
    note = tr(
        "AUC, F1 and nMCC are for “fit or unfit”, the last two as graded. "
        "Ranges are {confidence} confidence intervals.",
        confidence=exact_percent(evaluation.settings.confidence),
    )
    if unaided := [it.name for it in shown if evaluation.prices[it] and not it.screening.point]:
        own = tr(
            "No cut-off for {models}: the grades alone keep the limit, and the share inspected is "
            "the share flagged.",
            models=", ".join(unaided),
        )
        note = f"{own} {note}"
    return Table(
        tr("Ranking"),
        [
            tr("Place"),
            tr("Model"),
            tr("Fit inspected to keep the limit"),
            tr("Missed as graded"),
            tr("Miss rate as graded"),
            tr("Cost as graded"),
            *map(figure_name, figures),
        ],
        rows,
        note=f"{note} {words.costs_note(evaluation.settings)}".strip(),
        header_help=["", "", _why_price(), "", "", "", *map(figure_help, figures)],
    )


def pair_text(evaluation: Evaluation, pair: Comparison) -> Prose:
    if not pair.can_be_paired:
        return prose(message(Notice("pairs_need_ids")))
    if not pair.objects:
        return prose(tr("The two models share no object that can be matched by id."))
    shared = trn(
        "The two models share only {n} object that can be matched by id. The tests use that alone.",
        "The two models share only {n} objects that can be matched by id. The tests use those "
        "alone.",
        pair.objects,
    )
    return prose(
        None if pair.shares_all else Text(shared, "warning"),
        _auc_sentence(evaluation, pair),
        _misses_sentence(evaluation, pair),
    )


def pairs_table(evaluation: Evaluation, models: Sequence[ModelEvaluation]) -> Table:
    names, adjusted = {model.name for model in models}, len(evaluation.models) > 2

    def test(raw: float | None, holm: float | None) -> list[Cell]:
        reason = tr("the test needs ids, and enough objects that both models graded")
        return [Number(p, "p", reason=reason) for p in ([raw, holm] if adjusted else [raw])]

    holm = [tr("adjusted (Holm)")] * adjusted
    note = tr(
        "p is the chance of so large a difference between equally good models. Above "
        "{level}, the difference could be chance.",
        level=plain(1 - evaluation.settings.confidence),
    )
    return Table(
        tr("Are the differences real?"),
        [
            tr("Model A"),
            tr("Model B"),
            tr("Objects"),
            tr("AUC, A − B"),
            tr("p for AUC (DeLong)"),
            *holm,
            tr("p for misses (McNemar)"),
            *holm,
        ],
        [
            [
                pair.a,
                pair.b,
                count(pair.objects),
                Number(pair.auc_difference),
                *test(pair.delong_p, pair.delong_p_holm),
                *test(pair.mcnemar_p, pair.mcnemar_p_holm),
            ]
            for pair in evaluation.comparisons
            if {pair.a, pair.b} & names
        ],
        note=f"{note} {tr('With several pairs, judge by the adjusted p.')}" if adjusted else note,
    )


def _auc_sentence(evaluation: Evaluation, pair: Comparison) -> str:
    if pair.auc_difference is None:
        return tr(
            "Their AUC cannot be compared: that needs probabilities from both models, and both "
            "fit and unfit objects."
        )
    (ahead, behind), differs = pair.by_auc, pair.auc_differs(evaluation.settings.confidence)
    figures = {"ahead": ahead, "behind": behind, "gap": metric(abs(pair.auc_difference))}
    if not pair.auc_difference:
        found = tr("The two have the same AUC.")
    elif differs:
        found = tr(
            "{ahead} separates fit from unfit better than {behind}: its AUC is higher by {gap}.",
            **figures,
        )
    else:
        found = tr(
            "Neither is shown to be ahead, although on these objects the AUC of {ahead} is {gap} "
            "above that of {behind}.",
            **figures,
        )
    if pair.delong_p is None:
        why = tr("There are too few objects, or too little variation, to test the difference.")
        return f"{found} {why}"
    test = _test(evaluation, tr("DeLong"), pair.delong_p, pair.delong_p_holm)
    return f"{found} {_judgement(differs, test)}"


def _misses_sentence(evaluation: Evaluation, pair: Comparison) -> str:
    if pair.mcnemar_p is None:
        return tr("Their misses cannot be compared: they share no unfit object.")
    found = tr(
        "Unfit objects passed as fit by one model only: {by_a} by {a}, and {by_b} by {b}.",
        a=pair.a,
        b=pair.b,
        by_a=whole(pair.missed_only_by_a),
        by_b=whole(pair.missed_only_by_b),
    )
    test = _test(evaluation, tr("McNemar"), pair.mcnemar_p, pair.mcnemar_p_holm)
    return f"{found} {_judgement(pair.misses_differ(evaluation.settings.confidence), test)}"


def _test(evaluation: Evaluation, test: str, raw: float, holm: float | None) -> str:
    def stated(p: float | None) -> str:
        text = p_value(p)
        return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"

    figures = f"{test}: {stated(raw)}"
    if len(evaluation.models) > 2:
        figures = tr("{test}; adjusted for all pairs, {p}", test=figures, p=stated(holm))
    return figures


def _judgement(differs: bool, figures: str) -> str:
    if differs:
        return tr("The difference is unlikely to be chance ({figures}).", figures=figures)
    return tr("The difference could be chance ({figures}).", figures=figures)
