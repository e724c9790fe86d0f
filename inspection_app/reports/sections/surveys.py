"""The appendix on the stock over time."""

from collections.abc import Iterator

from inspection_app.content.changes.surveys import survey_blocks
from inspection_app.reports.document import Part
from inspection_app.reports.sections.subject import MOST_IN_FULL, Subject


def over_time(subject: Subject) -> Iterator[Part]:
    models, most = [it.name for it in subject.models], None if subject.in_full else MOST_IN_FULL
    if blocks := survey_blocks(subject.evaluation, models, most):
        yield Part("", blocks)
