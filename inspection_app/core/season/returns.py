"""Grades that come back from the field, set beside the project. Nothing is replaced unasked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from inspection_app import refusals
from inspection_app.core.season.backlog import awaiting
from inspection_app.core.season.visits import (
    correct_tested,
    field_correction,
    tested_grade,
    with_visits,
)
from inspection_app.core.study.finding import places_of
from inspection_app.core.study.records import Correction, Grade
from inspection_app.core.study.season import Visit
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


@dataclass(frozen=True)
class ReturnedFile:
    name: str
    rows: Sequence[Returned]
    # Its numbers may not be our grades 1 to 4, and no scale was given.
    scale_is_in_doubt: bool = False
    # Dates such as 03/04/2026, which are kept as written.
    two_way_dates: int = 0
    # Worksheets with no column of grades.
    unread_sheets: Sequence[str] = ()


@dataclass(frozen=True)
class Doubt:
    """A row that waits for the engineer. `at` is its place among the returned rows."""

    at: int
    row: Returned
    trouble: Trouble
    # In a conflict, the project's grade.
    ours: Grade | None = None

    def settled(self, object_id: str = "", grade: Grade | None = None) -> Returned:
        """The row taken after all: under another id, with a grade, or as it is."""
        row = self.row
        if self.trouble == "unknown_id":
            return replace(row, object_id=object_id)
        if self.trouble in ("conflict", "tested"):
            return replace(row, replaces=True)
        return replace(row, flaws=row.flaws[1:], grade=grade or row.grade)


@dataclass(frozen=True, eq=False)
class Recording:
    """The study with all the rows in it that are in no doubt."""

    study: Study
    # Objects that gained a grade, and those whose grade was replaced.
    new: int
    replaced: int
    # Rows that add only a remark, a date or an inspector.
    noted: int
    # Rows that the project already holds, and rows that are still to be filled in.
    known: int
    blank: int
    doubts: tuple[Doubt, ...]
    # Of the new ones: not on the last plan's sheets, and dated before it was issued.
    unplanned: int
    early: int

    @property
    def changes_nothing(self) -> bool:
        return not (self.new or self.replaced or self.noted)


def record(study: Study, rows: Sequence[Returned | None], author: str) -> Recording:
    """None stands for a row that the engineer left out."""
    study, places = study.viewing(None), places_of(study.stock, {it.object_id for it in rows if it})
    awaits, log = awaiting(study), _Log(study.season.visits)
    visits: list[Visit] = []
    corrections: list[Correction] = []
    retested: list[tuple[int, Grade, str]] = []
    regraded: dict[int, Grade] = {}
    new: list[Visit] = []
    doubts, known, blank = [], 0, 0
    for at, row in enumerate(rows):
        if row is None:
            continue
        if not (row.grade or row.flaws or row.remark or row.withdraws):
            blank += 1
            continue
        place = places.get(row.object_id)
        if place is None or row.flaws:
            doubts.append(Doubt(at, row, "unknown_id" if place is None else row.flaws[0][0]))
            continue
        visit = _visit(row, place, author)
        is_tested = row.is_correction or not awaits[place]
        tested = regraded.get(place) or tested_grade(study, place) if is_tested else None
        ours = tested or log.grade(place)
        differs = ours is not None and (row.withdraws or row.grade not in (ours, None))
        if (tested and row.grade == tested) or (not tested and log.holds(visit, differs)):
            known += 1
        elif differs and not row.replaces:
            doubts.append(Doubt(at, row, "tested" if tested else "conflict", ours))
        elif differs and tested and row.grade:
            retested.append((place, row.grade, _reason(row)))
            regraded[place] = row.grade
        elif differs and ours:
            visits.append(log.add(visit))
            corrections.append(field_correction(study, visit, ours, _reason(row)))
        elif log.holds(visit, differs=False):
            known += 1
        else:
            new += [visit] * (ours is None and row.grade is not None)
            visits.append(log.add(visit))

    recorded = replace(with_visits(study, visits), corrections=(*study.corrections, *corrections))
    recorded = correct_tested(recorded, retested, author) if retested else recorded
    return Recording(
        recorded if visits or retested else study,
        len(new),
        len(corrections) + len(retested),
        len(visits) - len(new) - len(corrections),
        known,
        blank,
        tuple(doubts),
        *_odd_for_the_plan(study, new),
    )


def refuse_returns(study: Study, table: Study) -> None:
    """For a table that is about to be added. A plan's own grades must not come to test a model.

    A fair survey reaches the plan's deferred objects too, about as often as its listed ones.
    """
    ids, is_graded = table.stock.ids, np.logical_or.reduce([it.inspected for it in table.surveys])
    if not study.season.plans or ids is None:
        return
    graded = [*places_of(study.stock, {*ids[is_graded]}).values()]
    for plan in study.season.plans:
        rest = plan.deferred[~np.isin(plan.deferred, plan.audit)]
        listed, others = (np.isin(it, graded) for it in (plan.listed, rest))
        # With nothing else deferred, only grades for nearly all are free of the plan's order.
        is_fair = (
            2 * others.mean() >= listed.mean()
            if listed.any() and len(rest)
            else listed.sum() >= 0.9 * len(listed)
        )
        if listed.any() and not is_fair:
            raise refusals.AreFieldResults(table.survey.sources[0].name)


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
        )
        for it in visits
    ]
    corrected = {it.object_id: it for it in copy.corrections if it.survey == copy.survey.name}
    places = places_of(copy.stock, {*corrected})
    return rows + [
        Returned(file=file, object_id=own, grade=it.new, remark=it.reason, is_correction=True)
        for own, it in corrected.items()
        if it.new and own in places and tested_grade(copy, places[own]) == it.new
    ]


class _Log:
    """Each object's visits, with those of the rows that have been taken so far."""

    def __init__(self, visits: Iterable[Visit]) -> None:
        self._visits: dict[int, list[Visit]] = {}
        for visit in visits:
            self.add(visit)

    def add(self, visit: Visit) -> Visit:
        self._visits.setdefault(visit.place, []).append(visit)
        return visit

    def grade(self, place: int) -> Grade | None:
        telling = (it for it in reversed(self._visits.get(place, ())) if it.grade or it.withdraws)
        return next((it.grade for it in telling), None)

    def holds(self, visit: Visit, differs: bool) -> bool:
        """A row that `differs` from the grade in force is old news only if it is a very copy."""
        own = self._visits.get(visit.place, [])
        if visit.withdraws:
            return not differs
        if differs or (visit.grade and not self.grade(visit.place)):
            return any(replace(it, recorded_by=visit.recorded_by) == visit for it in own)
        details = [name for name in ("date", "inspector", "remark") if getattr(visit, name)]
        alike = (it for it in own if it.grade == visit.grade)
        return any(
            all(getattr(it, name) == getattr(visit, name) for name in details) for it in alike
        )


def _visit(row: Returned, place: int, author: str) -> Visit:
    return Visit(
        place=place,
        grade=row.grade,
        date=row.date,
        inspector=row.inspector,
        remark=row.remark,
        source=row.file,
        recorded_by=author,
        withdraws=row.withdraws,
    )


def _reason(row: Returned) -> str:
    return ": ".join(filter(None, [row.file, row.remark]))


def _odd_for_the_plan(study: Study, visits: Sequence[Visit]) -> tuple[int, int]:
    if not study.season.plans:
        return 0, 0
    plan = study.season.plans[-1]
    planned = {*plan.listed.tolist(), *plan.audit.tolist()}
    early = (it for it in visits if it.date[4:5] == "-" and it.date < plan.date)
    return sum(it.place not in planned for it in visits), len([*early])
