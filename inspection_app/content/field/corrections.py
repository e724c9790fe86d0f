"""Grades that the engineer changed."""

from collections.abc import Sequence

from inspection_app.content.blocks import Table
from inspection_app.core.study.records import Correction
from inspection_app.grade_names import grade_name
from inspection_app.language import tr


def corrections_table(corrections: Sequence[Correction]) -> Table:
    """Return a table of the corrections, oldest first. A survey is named only if it has a name."""
    columns = {
        tr("Object"): [it.object_id for it in corrections],
        tr("Survey"): [it.survey for it in corrections],
        tr("Was"): [grade_name(it.old - 1) for it in corrections],
        tr("Now"): [*map(new_grade, corrections)],
        tr("Reason"): [it.reason for it in corrections],
        tr("Corrected by"): [it.author for it in corrections],
        tr("When"): [*map(when, corrections)],
    }
    if not any(it.survey for it in corrections):
        del columns[tr("Survey")]
    return Table(
        tr("Corrected grades"),
        [*columns],
        [*zip(*columns.values(), strict=True)],
        tr("The files that were read are unchanged."),
    )


def new_grade(correction: Correction) -> str:
    return grade_name(correction.new - 1) if correction.new else tr("withdrawn")


def when(correction: Correction) -> str:
    """Return when the correction was made, to the minute, by the clock of whoever made it."""
    return correction.time[:16].replace("T", " ")
