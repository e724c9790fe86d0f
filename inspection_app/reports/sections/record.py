"""The appendices on the method, and on what was read."""

from collections.abc import Iterator

from inspection_app.content import guide
from inspection_app.content.blocks import Block, Table
from inspection_app.content.figures import glossary
from inspection_app.content.study import sources
from inspection_app.reports.command import reproduction
from inspection_app.reports.document import Columns, Part
from inspection_app.reports.sections.conditions import priced_errors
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
    surveys = evaluation.study.surveys if evaluation.study else evaluation.results.with_next_survey
    read = [source for it in surveys for source in it.sources]
    blocks = [block for source in read for block in sources.source_blocks(source, most)]
    lists = (
        subject.cut(it, letters=80) if isinstance(it, Table) and it.headers else it for it in blocks
    )
    settings, command = evaluation.settings, reproduction(evaluation)
    ending: list[Block] = [
        sources.settings_table(settings, evaluation.terms),
        priced_errors(settings),
        command,
    ]
    # Kept together where it can be, so that the last page is not nearly empty.
    is_short = sum(len(it.text) for it in command.paragraphs) < 2_000
    yield Part("", [*lists, *([Columns([ending])] if is_short else ending)])
