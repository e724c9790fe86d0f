"""What comes back from the field: the rows of a sheet, or the entries in a copy of the project."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from inspection_app.core.study.records import Correction, Grade
from inspection_app.core.study.season import Plan
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Outcome, Visit
from inspection_app.id_questions import NOT_ANSWERED, IdAnswers

# "conflict" is with a finding from the field, and "tested" with a survey's own grade.
# "withdrawn": it seems to be a finding that was taken back.
Trouble = Literal[
    "unknown_id",
    "doubtful_id",
    "unreadable_grade",
    "unreadable_date",
    "extra_cells",
    "conflict",
    "withdrawn",
    "tested",
]
SHEET_CODE = re.compile(r"P([0-9a-f]{8})-([0-9a-f]{8})")


def sheet_code(study: Study, plan: Plan) -> str:
    """Return what each row of a crew sheet carries, to say which project and plan it is of."""
    return f"P{study.identity}-{plan.code}"


@dataclass(frozen=True, kw_only=True)
class Returned:
    """Holds one row of a filled sheet, or one entry of another copy of the project."""

    file: str
    sheet: str = ""
    row: int | None = None
    object_id: str
    grade: Grade | None
    outcome: Outcome = "note"
    date: str = ""
    inspector: str = ""
    remark: str = ""
    # The `sheet_code` of one of our own sheets.
    code: str = ""
    # What could not be read, each with the text as written.
    flaws: tuple[tuple[Trouble, str], ...] = ()
    # The engineer has chosen it over what the project holds, or as a visit since the survey.
    replaces: bool = False
    is_new_visit: bool = False
    # The engineer has given the id, so no spreadsheet has touched it.
    id_is_exact: bool = False
    # Only for what comes from a copy.
    copied: "Copied | None" = None

    def as_visit(self, place: int, author: str = "") -> Visit:
        return Visit(
            place=place,
            grade=self.grade,
            outcome=self.outcome,
            date=self.date,
            inspector=self.inspector,
            remark=self.remark,
            source=self.file,
            recorded_by=author,
        )


@dataclass(frozen=True)
class Copied:
    """Holds an entry of another copy, or its corrections of one grade, in this project's places."""

    place: int
    # The place of its season, or else of the survey that it corrects.
    at: int
    visit: Visit | None
    corrections: tuple[Correction, ...]
    # Of a visit, that its own copy has cancelled it. Of corrections, that this one made others.
    is_overtaken: bool


@dataclass(frozen=True)
class ReturnedFile:
    """Holds a table of field results, or else a copy of the project."""

    name: str
    rows: Sequence[Returned] = ()
    # A table's other columns, an object for each of its rows, to tell whose objects they are.
    table: Stock | None = None
    copy: Study | None = None
    answers: IdAnswers = NOT_ANSWERED
    # Its numbers may not be our grades 1 to 4, and no scale was given.
    scale_is_in_doubt: bool = False
    # Dates such as 03/04/2026, which are kept as written.
    two_way_dates: int = 0
    # Worksheets that are hidden or have no column of grades, and filled columns of no known use.
    unread_sheets: Sequence[str] = ()
    unread_columns: Sequence[str] = ()


@dataclass(frozen=True)
class Doubt:
    """Holds a row that waits for the engineer. `at` is its place among the returned rows."""

    at: int
    row: Returned
    trouble: Trouble
    # In a conflict, what the project holds.
    ours: Visit | None = None
    # The ids that a doubtful one could be.
    candidates: tuple[str, ...] = ()
    # Its season has sheets, and the object is on none of them: the id may be mistyped.
    is_off_the_sheets: bool = False

    @property
    def is_about_the_id(self) -> bool:
        return self.trouble in ("unknown_id", "doubtful_id")

    @property
    def is_a_conflict(self) -> bool:
        return self.trouble in ("conflict", "withdrawn", "tested")

    def settled(self, object_id: str = "", grade: Grade | None = None) -> Returned:
        """Return the row taken after all: under another id, with a grade, or as it is."""
        row = self.row
        if object_id or self.is_about_the_id:
            return replace(row, object_id=object_id, id_is_exact=True)
        if self.is_a_conflict:
            return replace(row, replaces=True)
        return replace(row, flaws=row.flaws[1:], grade=grade or row.grade)
