"""The appendix on the stock over time."""

from collections.abc import Iterator

from inspection_app.content.blocks import paragraph, prose
from inspection_app.content.changes.surveys import changes_sentence, net_change, survey_blocks
from inspection_app.core.changes.between_surveys import changes_to
from inspection_app.reports.document import Part
from inspection_app.reports.sections.subject import MOST_IN_FULL, Subject


def over_time(subject: Subject) -> Iterator[Part]:
    models, most = [it.name for it in subject.models], None if subject.in_full else MOST_IN_FULL
    if blocks := survey_blocks(subject.evaluation, models, most):
        yield Part("", blocks)


def since_the_last(subject: Subject) -> Iterator[Part]:
    """Yield the changes since the last survey, for the brief, which has no appendix on them."""
    study = subject.evaluation.study
    if subject.is_brief and study and study.current:
        changes = changes_to(study, study.current, subject.evaluation.settings)
        yield Part("", [prose(paragraph(changes_sentence(changes), net_change(changes)))])
