"""The sections of a report, and what goes in each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from inspection_app.content import guide
from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.decision import (
    advice,
    comparison,
    cost,
    reliability,
    rules,
    screening,
    verdict,
)
from inspection_app.content.figures import glossary
from inspection_app.content.metrics import curves, problems, recommendation
from inspection_app.content.season import triage
from inspection_app.content.selected import selected_names
from inspection_app.content.study import objects, sources
from inspection_app.core.deciding import leading_model, rule_in_force, stands_as_advised
from inspection_app.core.decision.cells import MISSED
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, PROBLEMS
from inspection_app.core.metrics.resampling import (
    GradedIntervals,
    recommendation_stability,
)
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.season import triage as triage_core
from inspection_app.core.study.records import RuleKey
from inspection_app.core.study.report_fields import ReportFields
from inspection_app.language import mark, tr, trn
from inspection_app.progress import Progress, stage
from inspection_app.reports.command import reproduction
from inspection_app.reports.document import Columns, Document, Item, Part, Section, Signature
from inspection_app.version import __version__

MOST_LISTED = 500
_MOST_GROUPS = 15


@dataclass(frozen=True)
class Subject:
    """What a report is about. Page one is about the first of `models`."""

    evaluation: Evaluation
    fields: ReportFields
    models: Mapping[ModelEvaluation, GradedIntervals]
    date: date
    # Whether long lists are given whole, as in a workbook.
    in_full: bool
    # Lets a long step be cancelled.
    heartbeat: Progress

    def cut(self, table: Table, most: int = MOST_LISTED) -> Table:
        if self.in_full:
            return table
        note = f"{table.note} {sources.cut_note(most, len(table.rows))}".strip()
        return replace(table, rows=table.rows[:most], note=note)


Writer = Callable[[Subject], Iterator[Part]]


def _for_each_model(items: Callable[[Subject, ModelEvaluation], Sequence[Item]]) -> Writer:
    return lambda subject: (Part(model.name, items(subject, model)) for model in subject.models)


def _summary(subject: Subject) -> Iterator[Part]:
    evaluation, fields = subject.evaluation, subject.fields
    model, intervals = next(iter(subject.models.items()))
    facts = {
        tr("Report number"): fields.number,
        tr("Client"): fields.client,
        tr("Date"): subject.date.isoformat(),
        tr("Model"): verdict.tested_on(model),
        tr("Inspected objects chosen"): selected_names()[evaluation.settings.selected],
        tr("Test objects unseen in training"): {
            "yes": tr("yes"),
            "no": tr("no: the figures flatter the model"),
            "unknown": tr(
                "not confirmed: if the model was trained on them, the figures flatter it"
            ),
        }[fields.unseen],
    }
    others = [
        f"{other.name}: {verdict.misses_sentence(other)}. {verdict.verdict_sentence(other)}"
        for other in list(subject.models)[1:6]
    ]
    if more := max(0, len(subject.models) - 6):
        others.append(trn("{n} more model follows.", "{n} more models follow.", more))
    yield Part(
        "",
        [
            Table("", [], [[name, value] for name, value in facts.items() if value]),
            *_decision_and_advice(evaluation, model),
            prose(
                Text(
                    tr("The grades of {model} as given, with no inspection", model=model.name),
                    "heading",
                )
            ),
            *_at_a_glance(model, intervals),
            prose(*([Text(tr("The other models"), "heading")] if others else []), *others),
            verdict.notices(evaluation, model),
            prose(Text(tr("The engineer's remarks"), "heading"), *fields.remarks.splitlines())
            if fields.remarks.strip()
            else prose(),
            Signature(
                [
                    (tr("Engineer"), fields.author),
                    (tr("Signature"), ""),
                    (tr("Date of signing"), ""),
                ]
            ),
        ],
    )


def _decision_and_advice(evaluation: Evaluation, model: ModelEvaluation) -> list[Item]:
    """Where the decision is the advice, only the advice's warnings are added to it."""
    advised = advice.advice_text(evaluation, model, linked=False)
    if stands_as_advised(evaluation):
        advised = Prose([it for it in advised.paragraphs if it.tone in ("warning", "danger")])
    return [advice.decision_box(evaluation), advised]


def _at_a_glance(model: ModelEvaluation, intervals: GradedIntervals) -> list[Item]:
    return [
        verdict.verdict_box(model),
        Prose(verdict.warnings(model)),
        verdict.headline_tiles(model, intervals),
        Columns(
            [
                [verdict.graded_matrix(model)],
                [
                    verdict.graded_metrics(model, intervals),
                    verdict.metric_advice(model),
                ],
            ]
        ),
        prose(verdict.intervals_note(model)),
    ]


def _problems(subject: Subject, model: ModelEvaluation) -> list[Item]:
    is_first = model is next(iter(subject.models))
    items = [] if is_first else _at_a_glance(model, subject.models[model])
    items += [
        problems.weak_spots(model),
        problems.problems_table(model),
        verdict.overall_table(model),
    ]
    for problem in PROBLEMS:
        card = problems.card(model, problem)
        items.append(Columns([[card.matrix, card.text], [card.roc]]))
    return [*items, problems.points_table(model)] if subject.in_full else items


def _recommendation(subject: Subject) -> Iterator[Part]:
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


def _cost(subject: Subject, model: ModelEvaluation) -> list[Item]:
    others = [
        [cost.priced_matrix(it, model.settings)]
        for it in (model.as_graded, model.least_cost or model.no_model)
    ]
    return [
        cost.gradings_text(model),
        Columns(others),
        cost.miss_price_chart(model, subject.heartbeat),
    ]


def _rules(subject: Subject) -> Iterator[Part]:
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


def _comparison(subject: Subject) -> Iterator[Part]:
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


def _reliability(subject: Subject, model: ModelEvaluation) -> list[Item]:
    tables = [
        subject.cut(reliability.slices_table(model, model.slices[column]), _MOST_GROUPS)
        for column in subject.evaluation.grouped_by or model.slices
    ]
    charts = Columns([[reliability.calibration_chart(model)], [reliability.loss_chart(model)]])
    return [*tables, charts] if tables else [prose(reliability.no_columns()), charts]


def _missed(subject: Subject, model: ModelEvaluation) -> list[Item]:
    lead = f"{verdict.misses_sentence(model)}."
    if model.output.rows is None:
        return [prose(lead, objects.counts_only())]
    listing = objects.selected(model.output, MISSED, every_probability=subject.in_full)
    table = subject.cut(listing.table(tr("Emergency objects first")))
    return [prose(lead), table] if len(listing) else [prose(lead)]


def _triage(subject: Subject) -> Iterator[Part]:
    first = subject.fields.inspections
    for model in subject.models:
        uninspected = subject.evaluation.results.to_inspect(model.name)
        if uninspected:
            outcome, is_decided = rule_in_force(subject.evaluation, model)
            plan, basis = (
                triage_core.triage(uninspected, outcome.rule),
                triage.basis_text(subject.evaluation, model, is_decided),
            )
            yield Part(
                model.name,
                [
                    triage.triage_text(plan, model, outcome, basis),
                    prose(
                        triage.departure(subject.evaluation, model, is_decided),
                        triage.expected_text(plan, first),
                    ),
                    subject.cut(triage.triage_table(plan), min(first, MOST_LISTED)),
                ],
            )


def _method(_: Subject) -> Iterator[Part]:
    yield Part(
        "",
        [
            guide.grades_table(),
            guide.method(),
            glossary(("f1", "nmcc", "youden_j", "auc", "brier", "log_loss")),
        ],
    )


def _record(subject: Subject) -> Iterator[Part]:
    evaluation, most = subject.evaluation, None if subject.in_full else MOST_LISTED
    read = [source for it in evaluation.results.with_next_survey for source in it.sources]
    yield Part(
        "",
        [
            *(block for source in read for block in sources.source_blocks(source, most)),
            verdict.notices(evaluation),
            sources.settings_table(evaluation.settings, evaluation.terms),
            cost.cost_table(evaluation.settings),
            reproduction(evaluation),
        ],
    )


# Each section's key, title and writer, in the order of the report.
SECTIONS: dict[str, tuple[str, Writer]] = {
    "summary": (mark("Summary"), _summary),
    "rules": (mark("Rules for using the model"), _rules),
    "problems": (mark("Hierarchy and grades"), _for_each_model(_problems)),
    "recommendation": (mark("nMCC or F1"), _recommendation),
    "cost": (mark("Cost with no inspection"), _for_each_model(_cost)),
    "comparison": (mark("Comparison"), _comparison),
    "reliability": (mark("Groups and calibration"), _for_each_model(_reliability)),
    "missed": (mark("Missed objects"), _for_each_model(_missed)),
    "triage": (mark("Triage"), _triage),
    "method": (mark("Method"), _method),
    "record": (mark("Record for reproduction"), _record),
}
OPTIONAL_SECTIONS = tuple(key for key in SECTIONS if key not in ("summary", "record"))


def default_title() -> str:
    return tr("Evaluation of a condition-grading model")


def chosen_models(evaluation: Evaluation, fields: ReportFields) -> list[ModelEvaluation]:
    by_default = dict.fromkeys([leading_model(evaluation), *evaluation.ranking])
    return [*map(evaluation.model, dict.fromkeys(fields.models))] or list(by_default)


def build(
    evaluation: Evaluation,
    fields: ReportFields,
    in_full: bool,
    progress: Progress,
) -> Document:
    models = {model: model.intervals for model in chosen_models(evaluation, fields)}
    day = date.fromisoformat(fields.date) if fields.date else date.today()
    keys = [
        key
        for key in SECTIONS
        if key not in OPTIONAL_SECTIONS or key not in fields.omitted_sections
    ]
    sections = []
    for done, key in enumerate(keys):
        heartbeat = stage(progress, done / len(keys), done / len(keys))
        subject = Subject(evaluation, fields, models, day, in_full, heartbeat)
        title, write = SECTIONS[key]
        parts = []
        for part in write(subject):
            heartbeat(0)
            parts.append(part)
        if parts:
            sections.append(Section(tr(title), parts))
    footer = [f"Inspection App {__version__}", day.isoformat()]
    if evaluation.results.simulated:
        footer.append(tr("Simulated data"))
    title = fields.title.strip() or default_title()
    return Document(title, fields.author, day, " · ".join(footer), sections)
