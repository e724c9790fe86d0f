"""The appendices on how good each model is."""

from collections.abc import Iterator
from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.decision import (
    comparison,
    cost,
    reliability,
    rules,
    screening,
    verdict,
)
from inspection_app.content.metrics import curves, problems, recommendation
from inspection_app.core.advice import Advice
from inspection_app.core.decision.slices import worst_under_rule
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, PROBLEMS
from inspection_app.core.metrics.resampling import (
    recommendation_stability,
)
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.recorded_decision import rule_for_groups, rule_in_force
from inspection_app.language import tr, whole
from inspection_app.reports.document import Columns, Item, Part
from inspection_app.reports.sections.evidence import (
    at_a_glance,
    columns_to_tabulate,
    cutoffs_cut,
    rule_text,
)
from inspection_app.reports.sections.subject import MOST_LISTED, Subject

_MOST_GROUPS, _MOST_COLUMNS = 12, 6


def hierarchy(subject: Subject, model: ModelEvaluation) -> list[Item]:
    items: list[Item] = []
    if model is not subject.model:
        items += [verdict.verdict_box(model), Prose(verdict.warnings(model))]
        items += at_a_glance(model, verdict.graded_metrics(model, model.intervals))
    items += [
        problems.weak_spots(model),
        problems.problems_table(model),
        verdict.overall_table(model),
    ]
    for problem in PROBLEMS:
        card = problems.card(model, problem)
        roc = replace(card.roc, title=f"{words.problem_name(problem)}. {card.roc.title}")
        items.append(Columns([[card.matrix, card.text], [roc]]))
    return [*items, problems.points_table(model)] if subject.in_full else items


def metric(subject: Subject) -> Iterator[Part]:
    settings = subject.evaluation.settings
    yield Part(
        "",
        [
            Prose(recommendation.three_steps(settings)),
            recommendation.gap_chart(list(subject.models), FIT_VS_UNFIT),
        ],
    )
    for model in subject.models:
        one = model.fit_vs_unfit
        stability = recommendation_stability(one, settings, subject.heartbeat)
        yield Part(
            model.name,
            [
                prose(
                    recommendation.advice(one, settings),
                    recommendation.why_this_point(one),
                    recommendation.stability_text(one, stability),
                ),
                Columns(
                    [
                        [recommendation.steps_table(one, basis)]
                        for basis in recommendation.judged_at(one)
                    ]
                ),
                recommendation.equations(one),
                prose(recommendation.caveat(one)),
            ],
        )


def costs(subject: Subject, model: ModelEvaluation) -> list[Item]:
    others = [
        [cost.priced_matrix(it, model.settings)]
        for it in (model.as_graded, model.least_cost or model.no_model)
    ]
    return [
        cost.gradings_text(model),
        Columns(others),
        cost.miss_price_chart(model, subject.heartbeat),
    ]


def its_rules(subject: Subject, model: ModelEvaluation) -> list[Item]:
    applied = rule_in_force(subject.evaluation, model)[0]
    texts: list[Text | str] = []
    for it in model.rules.values():
        texts.append(rule_text(it))
        if it.keeps_limit or it is applied:
            texts += screening.group_warnings(model.groups_failing(it.rule))
    cutoffs = rules.group_cutoffs_table(model)
    return [
        rules.rules_table(subject.evaluation, model, subject.heartbeat),
        subject.in_words(prose(*texts, *screening.why_no_cutoff(model))),
        *([cutoffs_cut(subject, cutoffs)] if cutoffs else []),
        rules.trade_chart(model),
    ]


def compared(subject: Subject) -> Iterator[Part]:
    """Yield a comparison of the chosen models. Their limits and tests allow for all those tried."""
    everyone, chosen = subject.evaluation, subject.compared
    if len(chosen) < 2:
        return
    names = {model.name for model in subject.models}
    evaluation = replace(
        everyone,
        advice=Advice(tuple(it for it in everyone.ranking if it in chosen)),
        comparisons=tuple(it for it in everyone.comparisons if {it.a, it.b} <= names),
    )
    partial = tr(
        "Only {shown} of the {total} models that were tested are compared here.",
        shown=whole(len(chosen)),
        total=whole(len(everyone.models)),
    )
    ranking = subject.cut(comparison.ranking_table(evaluation), max(MOST_LISTED, len(names)))
    roc, precision = curves.overlaid_charts(
        comparison.models_to_draw(evaluation, [subject.model]), FIT_VS_UNFIT
    )
    yield Part(
        "",
        [
            prose(
                Text(partial, "warning") if len(chosen) < len(everyone.models) else None,
                *comparison.best_model(evaluation).paragraphs,
            ),
            *([ranking] if subject.in_full else _in_two(ranking)),
            Columns([[roc], [precision]]),
            subject.cut(comparison.pairs_table(evaluation, subject.models)),
        ],
    )


def _in_two(ranking: Table) -> list[Table]:
    """Split the ranking, too wide for a page: the last three columns go apart, with the names."""
    return [
        Table(ranking.title, ranking.headers[:-3], [row[:-3] for row in ranking.rows]),
        Table(
            tr("The same models by their metrics"),
            [ranking.headers[1], *ranking.headers[-3:]],
            [[row[1], *row[-3:]] for row in ranking.rows],
            ranking.note,
        ),
    ]


def groups(subject: Subject, model: ModelEvaluation) -> list[Item]:
    outcome = rule_for_groups(subject.evaluation, model)
    columns, passed_over = columns_to_tabulate(subject, model)
    notes = [passed_over]
    if len(columns) > _MOST_COLUMNS and not (subject.evaluation.grouped_by or subject.in_full):
        slices = model.slices_under(outcome.rule)
        worst = worst_under_rule(it for column in columns for it in slices[column])
        note = tr(
            "Of {total} columns, the {shown} with the worst groups are shown.",
            total=whole(len(columns)),
            shown=whole(_MOST_COLUMNS),
        )
        notes.append(Text(note, "note"))
        columns = [*dict.fromkeys(it.column for it in worst)][:_MOST_COLUMNS]
    return [
        *(
            subject.cut(reliability.groups_table(model, outcome, it), _MOST_GROUPS)
            for it in columns
        ),
        prose(*notes),
        Columns([[reliability.calibration_chart(model)], [reliability.loss_chart(model)]]),
    ]
