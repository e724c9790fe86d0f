"""The appendices on how good each model is."""

from collections.abc import Iterator

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.decision import (
    comparison,
    cost,
    reliability,
    rules,
    screening,
    verdict,
)
from inspection_app.content.metrics import curves, problems, recommendation
from inspection_app.core.deciding import rule_for_groups, rule_in_force
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, PROBLEMS
from inspection_app.core.metrics.resampling import (
    recommendation_stability,
)
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.records import RuleKey
from inspection_app.reports.document import Columns, Item, Part
from inspection_app.reports.sections.front_page import at_a_glance
from inspection_app.reports.sections.subject import Subject

_MOST_GROUPS = 15


def hierarchy(subject: Subject, model: ModelEvaluation) -> list[Item]:
    is_first = model is next(iter(subject.models))
    items = [] if is_first else at_a_glance(model, subject.models[model])
    items += [
        problems.weak_spots(model),
        problems.problems_table(model),
        verdict.overall_table(model),
    ]
    for problem in PROBLEMS:
        card = problems.card(model, problem)
        items.append(Columns([[card.matrix, card.text], [card.roc]]))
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


def each_models_rules(subject: Subject) -> Iterator[Part]:
    for model in subject.models:
        applied, cutoffs = (
            rule_in_force(subject.evaluation, model)[0],
            rules.group_cutoffs_table(model),
        )
        yield Part(
            model.name,
            [
                rules.rules_table(subject.evaluation, model, subject.heartbeat),
                prose(*_each_rule(model, applied.key), *screening.why_no_cutoff(model)),
                *([subject.cut(cutoffs)] if cutoffs else []),
                rules.trade_chart(model),
            ],
        )
    yield Part("", [prose(screening.conditions())])


def _each_rule(model: ModelEvaluation, applied: RuleKey) -> Iterator[Text]:
    for key, it in model.rules.items():
        sentences = f"{rules.instruction(it)} {rules.limit_standing(it)}"
        yield Text(sentences, opening=f"{rules.rule_name(key)}.")
        if it.keeps_limit or key == applied:
            yield from screening.group_warnings(model.groups_failing(it.rule))


def compared(subject: Subject) -> Iterator[Part]:
    evaluation, models = subject.evaluation, list(subject.models)
    if len(evaluation.models) < 2:
        return
    # A model is not judged without its rivals, so the ranking names them all.
    roc, precision = curves.overlaid_charts(
        comparison.models_to_draw(evaluation, models[:1]), FIT_VS_UNFIT
    )
    yield Part(
        "",
        [
            comparison.best_model(evaluation),
            comparison.ranking_table(evaluation),
            Columns([[roc], [precision]]),
            subject.cut(comparison.pairs_table(evaluation, models)),
        ],
    )


def groups(subject: Subject, model: ModelEvaluation) -> list[Item]:
    outcome = rule_for_groups(subject.evaluation, model)
    tables = [
        subject.cut(reliability.groups_table(model, outcome, column), _MOST_GROUPS)
        for column in subject.evaluation.grouped_by or model.slices
    ]
    charts = Columns([[reliability.calibration_chart(model)], [reliability.loss_chart(model)]])
    return [*tables, charts] if tables else [prose(reliability.no_columns()), charts]
