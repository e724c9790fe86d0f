"""The appendices on the method, and on what was read."""

from collections.abc import Iterator

from inspection_app.content import guide
from inspection_app.content.decision import (
    cost,
    verdict,
)
from inspection_app.content.figures import glossary
from inspection_app.content.study import sources
from inspection_app.reports.command import reproduction
from inspection_app.reports.document import Part
from inspection_app.reports.sections.subject import MOST_LISTED, Subject


def method(_: Subject) -> Iterator[Part]:
    yield Part(
        "",
        [
            guide.grades_table(),
            guide.method(),
            glossary(("f1", "nmcc", "youden_j", "auc", "brier", "log_loss")),
        ],
    )


def record(subject: Subject) -> Iterator[Part]:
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
