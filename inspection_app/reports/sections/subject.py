"""What the sections of a report are written from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from inspection_app.content.blocks import Table
from inspection_app.content.study import sources
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.metrics.resampling import (
    GradedIntervals,
)
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.report_fields import ReportFields
from inspection_app.progress import Progress
from inspection_app.reports.document import (
    Item,
    Part,
)

MOST_LISTED = 500


@dataclass(frozen=True)
class Subject:
    """What a report is about. Page one is about the first of `models`."""

    evaluation: Evaluation
    fields: ReportFields
    models: Mapping[ModelEvaluation, GradedIntervals]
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


def for_each_model(items: Callable[[Subject, ModelEvaluation], Sequence[Item]]) -> Writer:
    return lambda subject: (Part(model.name, items(subject, model)) for model in subject.models)
