"""A filled crew sheet, or any table of ids and grades, as rows for `core.season.returns`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, cast

from inspection_app.core.field.returns import Returned, ReturnedFile, Trouble
from inspection_app.core.study.finding import places_of
from inspection_app.core.study.records import Grade
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.errors import InputError
from inspection_app.language import quoted, tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading import limits, names
from inspection_app.reading.column_roles import ID, TRUE
from inspection_app.reading.columns import roles
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.open_table import Input, file_errors, names_of, open_table
from inspection_app.reading.formats.table import Wanted, same_name
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Layout
from inspection_app.reading.values.dates import days_meant

# Put before an id that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?=[=+\-@])")


@dataclass(frozen=True)
class FieldTable(ReturnedFile):
    layouts: Sequence[Layout] = ()


class UnclearColumn(InputError):
    """Raised when the table does not say which column holds the ids, or the grades."""

    def __init__(self, message: str, role: str, header: Sequence[str]) -> None:
        super().__init__(message, f"--column {role}=HEADER")
        self.role, self.header = role, header


def read_field_table(
    source: Input, options: ReadOptions, study: Study, progress: Progress = unwatched
) -> FieldTable:
    """Every worksheet with grades is read, since a crew sheet may have one for each district."""
    name = names_of([source])[0]

    def opened(*sheets: str) -> Layout:
        own = FileOptions(replace(options, sheets=sheets), name, "truth")
        table = open_table(source, own)
        return Layout(table, own, roles.assign(table.header, table.preview, own))

    first = opened(*options.sheets)
    asked = [it for it in options.sheets if any(same_name(it, own) for own in first.table.sheets)]
    layouts = [opened(it) for it in asked or first.table.rival_sheets] or [first]
    rows: list[Returned] = []
    for done, layout in enumerate(layouts):
        progress(done / len(layouts))
        rows += _rows(layout, study, has_several=len(layouts) > 1)
        limits.check_visits(name, len(rows))
    rows, two_way = _with_dates_read(rows)
    read = {it.table.sheet for it in layouts}
    return FieldTable(
        name,
        rows,
        any(_scale_is_in_doubt(it, rows, study) for it in layouts),
        two_way,
        [] if asked else [it for it in first.table.sheets if it not in read],
        [*dict.fromkeys(it for layout in layouts for it in _unread_columns(layout, study))],
        layouts,
    )


def _rows(layout: Layout, study: Study, has_several: bool) -> Iterator[Returned]:
    table = layout.table
    (id_at,), grades_at = _columns(layout, ID), _columns(layout, TRUE)
    details = {names.visit_detail(it): at for at, it in reversed([*enumerate(table.header)])}
    grade_of = {at: cache(layout.options.scale(table.header[at]).grade_of) for at in grades_at}
    with file_errors(Path(table.name)):
        body = table.load(Wanted((), (), ())).astype(object).fillna("")
    limits.check_visits(table.name, len(body))
    for number, *written in chain(_above_the_header(layout, study), body.itertuples()):
        cells = [str(it).strip() for it in written]
        if not any(cells):
            continue
        grades = {at: grade_of[at](cells[at]) for at in grades_at}
        flaws: list[tuple[Trouble, str]] = [
            ("unreadable_grade", cells[at] or "=…")
            for at, grade in grades.items()
            if grade is None or (number, at) in table.unreadable
        ]
        if surplus := [*filter(None, cells[len(table.header) :])]:
            flaws.append(("extra_cells", ", ".join(surplus)))
        worst = max((it for it in grades.values() if it is not None), default=-1)
        day, inspector, remark = (
            cells[details[it]] if it in details else "" for it in ("date", "inspector", "remark")
        )
        yield Returned(
            file=table.name,
            sheet=(table.sheet or "") if has_several else "",
            row=number,
            object_id=_GUARD.sub("", cells[id_at]),
            grade=cast(Grade, worst + 1) if worst >= 0 else None,
            date=day,
            inspector=inspector,
            remark=", ".join(filter(None, [remark, *surplus])),
            flaws=tuple(flaws),
        )


def _above_the_header(layout: Layout, study: Study) -> Iterator[tuple[Any, ...]]:
    """A sort can leave rows there. Unlike a title, they hold a known id, or an id and a grade."""
    table, (id_at,), grade_at = layout.table, _columns(layout, ID), _columns(layout, TRUE)[0]
    above = table.head[: len(table.head) - len(table.preview) - 1]
    rows = [[*row, *[""] * (len(table.header) - len(row))] for row in above]
    known = places_of(study.stock, {row[id_at].strip() for row in rows})
    scale = layout.options.scale(table.header[grade_at])
    for number, row in enumerate(rows, table.header_row - len(rows)):
        is_graded = scale.grade_of(row[grade_at].strip()) not in (None, NOT_INSPECTED)
        if row[id_at].strip() in known or (row[id_at].strip() and is_graded):
            yield number, *row


def _unread_columns(layout: Layout, study: Study) -> Iterator[str]:
    """But for the project's own, which a crew sheet carries for reference."""
    table, used = layout.table, {*_columns(layout, ID), *_columns(layout, TRUE)}
    for at, header in enumerate(table.header):
        is_filled = any("".join(row[at : at + 1]).strip() for row in table.preview)
        is_ours = any(header == it or header.startswith(f"{it} (") for it in study.stock.columns)
        if is_filled and not (at in used or is_ours or names.visit_detail(header)):
            yield header


def _columns(layout: Layout, role: str) -> list[int]:
    """Several columns of grades are read only when asked for: each row then takes the worst."""
    header, found = layout.table.header, layout.roles.headers(role)
    are_given = role == TRUE and layout.roles.given.issuperset(found)
    found = found if are_given or role not in found else [role]
    if len(found) == 1 or (found and are_given):
        return [*map(header.index, found)]
    parts = {"file": layout.table.name, "columns": quoted(header, 15)}
    raise UnclearColumn(
        tr("Which column of {file} holds the objects' ids? It has {columns}.", **parts)
        if role == ID
        else tr("Which column of {file} holds the inspected grades? It has {columns}.", **parts),
        role,
        header,
    )


def _with_dates_read(rows: Sequence[Returned]) -> tuple[list[Returned], int]:
    """Also how many can be read in two ways. One 25/04/2026 settles all of its table."""
    meant = {text: days_meant(text) for text in {row.date for row in rows} - {""}}

    def is_day_first(text: str, day: date) -> bool:
        return re.match(rf"0?{day.day}\D+0?{day.month}\D", text) is not None

    in_figures = (it for it in meant.items() if re.match(r"\d\d?[/\- ]\d\d?\D", it[0]))
    sure = ((text, min(days)) for text, days in in_figures if len(days) == 1)
    orders = {is_day_first(text, day) for text, day in sure if day.day != day.month}
    found, two_way = [], 0
    for row in rows:
        days = meant.get(row.date, set())
        if len(days) > 1 and len(orders) == 1:
            days = {it for it in days if is_day_first(row.date, it) in orders}
        if len(days) == 1:
            row = replace(row, date=min(days).isoformat())
        elif row.date and not days and row.grade:
            row = replace(row, flaws=(*row.flaws, ("unreadable_date", row.date)))
        two_way += len(days) > 1
        found.append(row)
    return found, two_way


def _scale_is_in_doubt(layout: Layout, rows: Sequence[Returned], study: Study) -> bool:
    """On the US scale 2 is an emergency, and read as ours it would be satisfactory."""
    header = layout.table.header[_columns(layout, TRUE)[0]]
    scale = layout.options.scale(header)
    if scale.name or scale.numbers:
        return False
    strays = sum(
        kind == "unreadable_grade" and names.is_number(text)
        for row in rows
        for kind, text in row.flaws
    )
    read = (it for survey in study.surveys for own in survey.sources for it in own.grades.items())
    project_differs = any(
        label.isdigit() and grade not in (None, int(label)) for label, grade in read
    )
    if header == TRUE:  # our own sheet, where an odd number among many is a slip
        return 10 * strays > sum(bool(row.grade) for row in rows)
    return strays > 0 or project_differs
