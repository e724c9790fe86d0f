"""What page one rests on: the model's grades, the rules and the groups."""

from collections.abc import Iterator
from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import Block, Cell, Table, Text, prose
from inspection_app.content.decision import reliability, rules, screening, verdict
from inspection_app.content.decision.sampling import with_proviso
from inspection_app.content.field.check import audit_warning
from inspection_app.content.metrics import curves, recommendation
from inspection_app.content.numbers import count
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.slices import groupable_columns, worst_under_rule
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.recorded_decision import rule_for_groups
from inspection_app.language import quoted, shortened, tr, whole
from inspection_app.reports.document import Columns, Item, Part
from inspection_app.reports.sections.subject import MOST_IN_FULL, Subject, column_name

_MOST_GROUPS = 8


def grades(subject: Subject) -> Iterator[Part]:
    model, one = subject.model, subject.model.fit_vs_unfit
    lead = tr(
        "{tested}. An object of grade 1 or 2 is fit. One that the model grades 3 or 4 is flagged.",
        tested=verdict.tested_on(model),
    )
    roc = curves.roc_chart(model, FIT_VS_UNFIT, is_brief=subject.is_brief)
    if model.output.ranking == "grades":
        roc = replace(roc, undefined=tr("There is none: the model gives grades alone."))
    answer, *undefined = recommendation.answer_with_figures(one)
    reasons = f"{recommendation.plain_reason(one)} {recommendation.caveat(one).text}"
    yield Part(
        "",
        [
            prose(lead),
            *at_a_glance(model, roc),
            prose(
                Text(tr("nMCC or F1"), "heading"), Text(reasons, opening=answer.text), *undefined
            ),
            verdict.graded_metrics(model, model.intervals),
            *_other_models(subject),
        ],
    )


def at_a_glance(model: ModelEvaluation, beside_matrix: Block) -> list[Item]:
    note = prose(Text(verdict.ranges_note(model.settings), "note"))
    return [
        Columns([[verdict.headline_tiles(model, model.intervals), note]]),
        Columns([[verdict.graded_matrix(model)], [beside_matrix]]),
    ]


def _other_models(subject: Subject) -> Iterator[Table]:
    def row(model: ModelEvaluation) -> list[Cell]:
        safety = model.safety
        return [
            shortened(model.name, 40),
            count(safety.misses.objects),
            count(safety.misses.events, danger=True),
            count(safety.emergency_misses.events, danger=True),
            words.verdict_name(safety.verdict)
            if model.is_clear or safety.verdict != "meets"
            else tr("Meets the miss limit, with reservations"),
        ]

    models = subject.compared if subject.in_full else subject.compared[:MOST_IN_FULL]
    if len(models) < 2:
        return
    notes = []
    if subject.evaluation.support == "unchecked" and {*models} & {*subject.evaluation.meeting}:
        notes.append(with_proviso(tr("A model meets the limit."), "unchecked"))
    if len(models) < len(subject.compared):
        shown = {"shown": whole(len(models)), "total": whole(len(subject.compared))}
        notes.append(tr("These are the first {shown} of {total} models.", **shown))
    headers = [tr("Unfit"), tr("Passed as fit"), tr("Emergency passed as fit"), tr("Verdict")]
    yield Table(
        tr("The grades of each model, as given"),
        [tr("Model"), *headers],
        [*map(row, models)],
        " ".join(notes),
    )


def applied_rule(subject: Subject) -> Iterator[Part]:
    owner, outcome = subject.headline
    # Any model's table has the advised rule.
    is_in_table = outcome.key == "inspect_all" or outcome is subject.evaluation.advice.outcome
    model = subject.model if is_in_table else owner
    lead = tr("A rule says which objects to inspect, and which to defer.")
    why_none = screening.why_no_cutoff(model)
    failed = audit_warning(subject.evaluation.study)
    cutoffs = rules.group_cutoffs_table(owner) if outcome.key == "screening" else None
    yield Part(
        "",
        [
            prose(lead),
            rules.rules_table(subject.evaluation, model, subject.heartbeat),
            subject.in_words(prose(*map(rule_text, model.rules.values()), *why_none, *failed)),
            *([cutoffs_cut(subject, cutoffs)] if cutoffs else []),
            *([rules.trade_chart(model)] if subject.is_brief and model.screening else []),
        ],
    )


def cutoffs_cut(subject: Subject, cutoffs: Table) -> Table:
    """Return the table of cut-offs, cut to fit the report.

    A group that is cut from the list is inspected whole, which errs on the safe side.
    """
    return subject.cut(cutoffs, 12, 70) if subject.is_brief else subject.cut(cutoffs, letters=70)


def rule_text(outcome: Outcome) -> Text:
    sentences = f"{rules.instruction(outcome)} {rules.limit_standing(outcome)}"
    return Text(sentences, opening=f"{rules.rule_name(outcome.key)}.")


def groups(subject: Subject) -> Iterator[Part]:
    model, outcome = subject.headline
    if outcome.key == "inspect_all":
        model, outcome = subject.model, rule_for_groups(subject.evaluation, subject.model)
    columns, passed_over = columns_to_tabulate(subject, model)
    by_column = model.slices_under(outcome.rule)
    failing = model.groups_failing(outcome.rule)
    if not (columns or failing):
        none = tr("No column of the data divides the objects into groups, so none was checked.")
        yield Part("", [prose(none, passed_over)])
        return
    worst = worst_under_rule(it for column in columns for it in by_column[column])
    # A failing group is shown whichever column it is in.
    ordered = [
        it for it in dict.fromkeys([*failing, *worst]) if it.screened and it.screened.objects
    ]
    rows: list[list[Cell]] = [
        [
            column_name(it.column),
            shortened(screening.group_name(it), 40),
            count(it.screened.objects),
            count(it.screened.events, danger=True),
            words.rate_number(it.screened, words.no_unfit()),
            reliability.standing(it.screened_verdict),
        ]
        for it in ordered[:_MOST_GROUPS]
        if it.screened and it.screened_verdict
    ]
    title = tr(
        "The worst groups under “{rule}”, with {model}",
        rule=rules.rule_name(outcome.key),
        model=shortened(model.name, 30),
    )
    headers = [tr("Unfit"), tr("Unfit deferred"), tr("Miss rate"), tr("Standing")]
    note = tr(
        "{shown} of the {total} groups that have unfit objects, worst first.",
        shown=whole(len(rows)),
        total=whole(len(ordered)),
    )
    lead = tr("A rule can keep the limit over all objects, and break it for one kind of them.")
    answer = " ".join(map(str, reliability.groups_answer(model, outcome).paragraphs))
    yield Part(
        "",
        [
            subject.in_words(prose(f"{lead} {answer}")),
            Table(
                title,
                [tr("Grouped by"), tr("Group"), *headers],
                rows,
                f"{note} {reliability.how_groups_are_judged(model)}",
            ),
            prose(passed_over),
        ],
    )


def columns_to_tabulate(subject: Subject, model: ModelEvaluation) -> tuple[list[str], Text | None]:
    """Return the columns that were named, or else all, with a note in place of any of free text."""
    columns = subject.evaluation.grouped_by or groupable_columns(model.measurement)
    free = [it for it in columns if model.measurement.groups(it).is_free_text]
    note = tr("Free text is not tabulated as groups: {columns}.", columns=quoted(free, 3))
    return [it for it in columns if it not in free], Text(note, "note") if free else None
