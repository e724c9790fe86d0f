"""Which model is best, and whether the difference is real."""

from collections.abc import Sequence

from inspection_app.content import words
from inspection_app.content.baselines.record import marked_name
from inspection_app.content.blocks import MISS_SIGN, Cell, Link, Prose, Table, Text, prose
from inspection_app.content.decision.advice import lead_text, not_comparable
from inspection_app.content.decision.rules import rule_name, saving
from inspection_app.content.decision.sampling import with_proviso
from inspection_app.content.decision.screening import why_no_cutoff
from inspection_app.content.figures import figure_help, figure_name
from inspection_app.content.notices import message
from inspection_app.content.numbers import (
    Number,
    amount,
    count,
    exact_percent,
    metric,
    p_value,
    plain,
)
from inspection_app.core.decision.comparison import Comparison
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.metrics.resampling import GradedIntervals
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.notices import Notice
from inspection_app.language import shortened, tr, trn, trn_if_any, whole

# Further down the ranking, F1 and nMCC go without their ranges.
_MOST_RESAMPLED = 20
_MOST_DRAWN = 11


def best_model(evaluation: Evaluation) -> Prose:
    advice, best = evaluation.advice, evaluation.advice.model
    if advice.runner_up is None and len(advice.ranking) > 1:
        lead = tr(
            "{model} is the only candidate. Last time's predictions are only a yardstick.",
            model=shortened(best.name, 40),
        )
        return prose(Text(lead, "lead"))
    if advice.runner_up is None:
        return prose(
            Text(
                tr("There is one model. Add another to the project to compare them."),
                "lead",
                Link(tr("Add to the project…"), "command/add"),
            )
        )
    if not advice.is_comparable:
        order = tr("They are listed by the cost of their best rule for each object.")
        return prose(Text(not_comparable(advice), "lead"), order)
    if advice.model_name is None:
        lead = tr("No model leads: for each, the best rule is to inspect every object.")
        return prose(Text(lead, "lead"), *why_no_cutoff(best)[:1])
    figures = {"model": best.name, "cost": amount(best.best.cost, best.settings.cost_unit)}
    if advice.lead and advice.level:
        names = ", ".join(shortened(it.name, 30) for it in (best, *advice.level))
        lead = tr(
            "These models are level in cost, within chance: {models}. The best rule of each keeps "
            "the miss limit.",
            models=names,
        )
    elif advice.lead:
        lead = tr(
            "{model} ranks first: its best rule keeps the miss limit at a cost of {cost}.",
            **figures,
        )
    else:
        lead = tr(
            "No model leads alone: the best rule of {model} keeps the miss limit at a cost of "
            "{cost}.",
            **figures,
        )
    failing = trn_if_any(
        "As graded, with no rule, {n} of the {total} models fails the miss limit.",
        "As graded, with no rule, {n} of the {total} models fail the miss limit.",
        sum(it.safety.verdict == "fails" for it in advice.candidates),
        total=whole(len(advice.candidates)),
    )
    return prose(
        Text(with_proviso(lead, evaluation.support), "lead"),
        lead_text(advice),
        Text(failing and f"{MISS_SIGN} {failing}", "danger"),
    )


def ranking_table(evaluation: Evaluation, *, resampled: bool = True) -> Table:
    advice, rows = evaluation.advice, []
    for at, model in enumerate(advice.ranking):
        best, one = model.best, model.fit_vs_unfit
        intervals = model.intervals if resampled and at < _MOST_RESAMPLED else GradedIntervals()
        row: list[Cell] = [
            count(advice.places[model]) if model in advice.places else tr("last time"),
            marked_name(model.output),
            rule_name(best.key),
            count(best.inspections),
            count(best.misses.events, danger=True),
            count(best.emergency_misses.events, danger=True),
            Number(best.cost if advice.is_comparable else best.cost_per_object, "amount"),
            saving(best),
            words.curve_figure(one, one.auc, one.auc_interval),
            words.metric_at(one.as_graded, "f1", intervals.f1),
            words.metric_at(one.as_graded, "nmcc", intervals.nmcc),
        ]
        rows.append(row)
    figures = ("auc", "f1", "nmcc")
    note = tr(
        "A model's best rule is the cheapest that keeps the miss limit, and its saving is over "
        "inspecting all. AUC, F1 and nMCC are for “fit or unfit”, the last two as graded. Ranges "
        "are {confidence} confidence intervals.",
        confidence=exact_percent(evaluation.settings.confidence),
    )
    headers = [
        tr("Place"),
        tr("Model"),
        tr("Best rule"),
        tr("Inspections"),
        tr("Unfit deferred"),
        tr("Emergency deferred"),
        words.cost_title(evaluation.settings)
        if advice.is_comparable
        else tr("Cost for each object"),
        tr("Saving"),
    ]
    return Table(
        tr("Ranking"),
        [*headers, *map(figure_name, figures)],
        rows,
        note=f"{note} {words.placeholders_note(evaluation.settings)}".strip(),
        header_help=[*[""] * len(headers), *map(figure_help, figures)],
    )


def models_to_draw(
    evaluation: Evaluation, chosen: Sequence[ModelEvaluation]
) -> list[ModelEvaluation]:
    """Return the `chosen` and the best ranked, as many as can be told apart, in file order."""
    models = list(dict.fromkeys([*chosen, *evaluation.ranking]))[: max(_MOST_DRAWN, len(chosen))]
    return sorted(models, key=lambda model: model.place_in_file)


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

    holm = [tr("adjusted (Holm)")] if adjusted else []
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
            if pair.a in names or pair.b in names
        ],
        note=f"{note} {tr('With several pairs, judge by the adjusted p.')}" if adjusted else note,
    )


def _auc_sentence(evaluation: Evaluation, pair: Comparison) -> str:
    if pair.auc_difference is None:
        return tr(
            "Their AUC cannot be compared: that needs probabilities or a score from each, and both "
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
