"""The readable summary that `evaluate` prints."""

import textwrap
from collections.abc import Iterator, Sequence

from inspection_app.content.baselines.record import baselines_table
from inspection_app.content.baselines.rivalry import against_baselines
from inspection_app.content.blocks import (
    MISS_SIGN,
    Block,
    Cell,
    Matrix,
    Prose,
    Table,
    Text,
    Tiles,
    prose,
)
from inspection_app.content.changes.surveys import survey_blocks
from inspection_app.content.decision import (
    advice,
    comparison,
    reliability,
    rules,
    screening,
    verdict,
)
from inspection_app.content.field import check
from inspection_app.content.metrics import problems, recommendation
from inspection_app.content.metrics.matrices import grade_matrix
from inspection_app.content.notices import is_caveat, message
from inspection_app.content.numbers import Number
from inspection_app.content.study.no_model import what_is_missing
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import check_of
from inspection_app.core.metrics.resampling import GradedIntervals
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.recorded_decision import rule_for_groups
from inspection_app.core.study.study import Study
from inspection_app.language import shortened, tr
from inspection_app.reports.printable import without_controls

_WIDTH = 100


def untested_as_text(study: Study) -> str:
    """Return what a project with seasons holds while no model can be evaluated."""
    last = check_of(study)
    said = [*check.audit_warning(study), what_is_missing(study).paragraphs[0]]
    said += check.answer(last).paragraphs if last else ()
    return "\n".join(without_controls(str(it)) for it in said)


def as_text(evaluation: Evaluation) -> str:
    caveats = [message(it) for it in evaluation.notices if is_caveat(it)]
    blocks: list[Block] = [prose(*check.audit_warning(evaluation.study), *caveats)]
    for model in evaluation.models:
        blocks += _model_blocks(evaluation, model)
    if len(evaluation.models) > 1:
        blocks += [
            prose(
                Text(tr("Comparison"), "lead"),
                *map(str, comparison.best_model(evaluation).paragraphs),
                *map(str, against_baselines(evaluation, evaluation.advice.model).paragraphs),
            ),
            comparison.ranking_table(evaluation, resampled=False),
            comparison.pairs_table(evaluation, evaluation.models),
        ]
    blocks += filter(None, [baselines_table(evaluation.results.models)])
    if over_time := survey_blocks(evaluation):
        blocks += [prose(Text(tr("Surveys"), "lead")), *over_time]
    best = evaluation.advice
    blocks += [
        prose(
            Text(tr("The program's advice"), "lead"),
            advice.advice_sentence(best),
            *advice.doubts(best),
            *screening.group_warnings(best.model.groups_failing(best.outcome.rule)),
            screening.conditions() if best.model_name else None,
        ),
        advice.decision_box(evaluation),
        prose(*check.season_reservation(evaluation.study)),
    ]
    if evaluation.study and (last := check_of(evaluation.study)):
        blocks.append(check.answer(last))
    texts = ("\n".join(line.rstrip() for line in _lines(block)).strip("\n") for block in blocks)
    return without_controls("\n\n".join(filter(None, texts)))


def _model_blocks(evaluation: Evaluation, model: ModelEvaluation) -> list[Block]:
    title = verdict.tested_on(model)
    grouped, screened = rule_for_groups(evaluation, model), model.rules.get("screening")
    one, unsampled = model.fit_vs_unfit, GradedIntervals()
    return [
        prose(
            Text(title, "lead"),
            *(str(it) for it in verdict.verdict_box(model).paragraphs),
            *verdict.warnings(model),
        ),
        Tiles(
            [
                *verdict.headline_tiles(model, unsampled).tiles,
                *verdict.graded_metrics(model, unsampled).tiles,
            ]
        ),
        grade_matrix(model.as_graded, model.settings, ""),
        prose(recommendation.advice(one, model.settings), recommendation.caveat(one)),
        problems.problems_table(model),
        rules.rules_table(evaluation, model),
        prose(
            f"{rules.instruction(screened)} {rules.limit_standing(screened)}" if screened else None,
            *screening.group_warnings(model.groups_failing(model.screening)),
            *screening.why_no_cutoff(model),
        ),
        *filter(None, [rules.group_cutoffs_table(model)]),
        *(reliability.groups_table(model, grouped, it) for it in evaluation.grouped_by),
    ]


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Prose():
            for text in block.paragraphs:
                yield from textwrap.wrap(str(text), _WIDTH)
                if text.tone == "lead":
                    yield "=" * min(len(text.text), _WIDTH)
        case Tiles():
            yield from _aligned([], [[it.label, it.value, it.detail] for it in block.tiles])
        case Matrix():
            rows: list[list[Cell]] = [
                [label, *(Number(it.count, "count", danger=it.is_miss) for it in cells)]
                for label, cells in zip(block.rows, block.cells, strict=True)
            ]
            yield f"{block.row_axis} ↓   {block.column_axis} →"
            yield from _aligned(["", *block.columns], rows, marked=True)
            yield block.caption.text
        case Table():
            yield block.title
            yield from _aligned(block.headers, block.rows)
            yield from textwrap.wrap(block.note, _WIDTH)


def _aligned(
    headers: Sequence[str], rows: Sequence[Sequence[Cell]], marked: bool = False
) -> Iterator[str]:
    """Yield a table's lines with their columns aligned. Headers wrap to their columns' width."""

    def text(cell: Cell) -> str:
        if isinstance(cell, Number):
            return f"{MISS_SIGN} {cell}" if marked and cell.danger else str(cell)
        return shortened(cell)

    texts = [[text(cell) for cell in row] for row in rows]
    numeric = [
        any(isinstance(cell, Number) for cell in column) for column in zip(*rows, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    if headers:
        widths = [
            max(width, len(header) if marked else max(map(len, ["", *header.split()])), 1)
            for width, header in zip(widths, headers, strict=True)
        ]
        wrapped = [textwrap.wrap(it, width) for it, width in zip(headers, widths, strict=True)]
        depth = max(map(len, wrapped))
        texts[:0] = map(list, zip(*([""] * (depth - len(it)) + it for it in wrapped), strict=True))
    for row in texts:
        cells = zip(row, widths, numeric, strict=True)
        yield "  " + "  ".join(
            it.rjust(width) if right else it.ljust(width) for it, width, right in cells
        )
