"""What a visit came to, and the grades that were corrected, in words."""

from collections.abc import Sequence

from inspection_app.content.blocks import Table
from inspection_app.core.study.records import Correction, Grade
from inspection_app.core.study.visit import Action, Outcome, Visit
from inspection_app.grade_names import grade_name
from inspection_app.language import shortened, tr


def in_place_of_a_grade() -> dict[Outcome, str]:
    """Return what a crew can choose besides a grade. The reader knows these words too."""
    return {"no_access": tr("no access"), "gone": tr("gone")}


def action_names() -> dict[Action, str]:
    return {
        "restricted": tr("restricted"),
        "closed": tr("closed"),
        "repaired": tr("repaired"),
        "none_needed": tr("none needed"),
    }


def action_text(entry: Visit) -> str:
    assert entry.action is not None
    said = action_names()[entry.action], entry.date, shortened(entry.recorded_by, 40)
    return ", ".join(filter(None, said))


def outcome_name(outcome: Outcome, grade: Grade | None) -> str:
    if grade:
        return grade_name(grade - 1)
    return {**in_place_of_a_grade(), "withdrawal": tr("withdrawn")}.get(outcome, "")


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
