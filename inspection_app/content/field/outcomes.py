"""What a visit came to, in words."""

from inspection_app.core.study.records import Grade
from inspection_app.core.study.visit import Outcome
from inspection_app.grade_names import grade_name
from inspection_app.language import tr


def in_place_of_a_grade() -> dict[Outcome, str]:
    """Return what a crew can choose besides a grade. The reader knows these words too."""
    return {"no_access": tr("no access"), "gone": tr("gone")}


def outcome_name(outcome: Outcome, grade: Grade | None) -> str:
    if grade:
        return grade_name(grade - 1)
    return {**in_place_of_a_grade(), "withdrawal": tr("withdrawn")}.get(outcome, "")
