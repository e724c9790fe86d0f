"""What comes back from the field: the rows of a sheet, or the visits in a copy of the project."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from inspection_app.core.field.visits import tested_grade
from inspection_app.core.study.finding import places_of
from inspection_app.core.study.records import Grade
from inspection_app.core.study.study import Study

# "conflict" is with a grade from the field, and "tested" with one of the survey's own.
Trouble = Literal[
    "unknown_id", "unreadable_grade", "unreadable_date", "extra_cells", "conflict", "tested"
]


@dataclass(frozen=True, kw_only=True)
class Returned:
    """One row of a filled sheet, or one visit in another copy of the project."""

    file: str
    sheet: str = ""
    row: int | None = None
    object_id: str
    grade: Grade | None
    date: str = ""
    inspector: str = ""
    remark: str = ""
    # What could not be read, each with the text as written.
    flaws: tuple[tuple[Trouble, str], ...] = ()
    # It is about the survey's own grade, even if the object awaits another.
    is_correction: bool = False
    # It takes back the object's grade from the field.
    withdraws: bool = False
    # The engineer has chosen it over the project's grade.
    replaces: bool = False
    # No spreadsheet has touched the id: it comes from a project, or from the engineer.
    id_is_exact: bool = False


@dataclass(frozen=True)
class ReturnedFile:
    name: str
    rows: Sequence[Returned]
    # Its numbers may not be our grades 1 to 4, and no scale was given.
    scale_is_in_doubt: bool = False
    # Dates such as 03/04/2026, which are kept as written.
    two_way_dates: int = 0
    # Worksheets that are hidden or have no column of grades, and filled columns of no known use.
    unread_sheets: Sequence[str] = ()
    unread_columns: Sequence[str] = ()


@dataclass(frozen=True)
class Doubt:
    """A row that waits for the engineer. `at` is its place among the returned rows."""

    at: int
    row: Returned
    trouble: Trouble
    # In a conflict, the project's grade.
    ours: Grade | None = None
    # The ids that a number could have been, before it lost its leading zeros.
    candidates: tuple[str, ...] = ()

    def settled(self, object_id: str = "", grade: Grade | None = None) -> Returned:
        """The row taken after all: under another id, with a grade, or as it is."""
        row = self.row
        if self.trouble == "unknown_id":
            return replace(row, object_id=object_id, id_is_exact=True)
        if self.trouble in ("conflict", "tested"):
            return replace(row, replaces=True)
        return replace(row, flaws=row.flaws[1:], grade=grade or row.grade)


def returned_in(copy: Study, file: str) -> list[Returned]:
    """What another copy of the project holds in force: its visits, and its corrected grades."""
    graded = copy.season.graded
    visits = (
        it
        for it in copy.season.visits
        if it.grade == graded.get(it.place) or not (it.grade or it.withdraws)
    )
    rows = [
        Returned(
            file=file,
            object_id=copy.name_of(it.place),
            grade=it.grade,
            date=it.date,
            inspector=it.inspector,
            remark=it.remark,
            withdraws=it.withdraws,
            id_is_exact=True,
        )
        for it in visits
    ]
    corrected = {it.object_id: it for it in copy.corrections if it.survey == copy.survey.name}
    places = places_of(copy.stock, {*corrected})
    return rows + [
        Returned(
            file=file,
            object_id=own,
            grade=it.new,
            remark=it.reason,
            is_correction=True,
            id_is_exact=True,
        )
        for own, it in corrected.items()
        if it.new and own in places and tested_grade(copy, places[own]) == it.new
    ]
