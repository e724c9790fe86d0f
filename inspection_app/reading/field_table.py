"""A filled crew sheet, or any table of ids and grades, as rows to record."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np

from inspection_app import limits
from inspection_app.core.field.returns import SHEET_CODE, Returned, ReturnedFile, Trouble
from inspection_app.core.study.column import Column
from inspection_app.core.study.ids import UNKNOWN, match_ids
from inspection_app.core.study.records import Grade
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.core.study.visit import DETAILS
from inspection_app.errors import InputError
from inspection_app.language import quoted, tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading import names
from inspection_app.reading.column_roles import ID, TRUE
from inspection_app.reading.columns import roles
from inspection_app.reading.columns.header import cell_at
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.open_table import (
    Input,
    file_errors,
    names_of,
    open_tables,
)
from inspection_app.reading.formats.table import Table, Wanted, same_name
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Layout
from inspection_app.reading.rows.parsed_rows import joined_id
from inspection_app.reading.values.dates import read_days
from inspection_app.reading.values.scale import is_usual_grade

# Put before an id that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?=[=+\-@])")


@dataclass(frozen=True)
class FieldTable(ReturnedFile):
    layouts: Sequence[Layout] = ()

    @property
    def may_have_parts(self) -> bool:
        """Return whether an id has two grades on one day, as its elements may."""
        found = {(it.object_id, it.date, it.code, it.grade) for it in self.rows if it.grade}
        return len({it[:-1] for it in found}) < len(found)


class UnclearColumn(InputError):
    """Reports that the table does not say which column holds the ids, or the grades."""

    def __init__(self, message: str, role: str, header: Sequence[str]) -> None:
        super().__init__(message, f"--column {role}=HEADER")
        self.role, self.header = role, header


def read_field_table(
    source: Input, options: ReadOptions, study: Study, progress: Progress = unwatched
) -> FieldTable:
    """Return the rows of every worksheet with grades: a crew sheet may have one for each area."""
    name = names_of([source])[0]
    own = FileOptions(options, name, "truth")
    tables = [*map(_with_our_header, open_tables(source, own))]
    layouts = [Layout(it, own, roles.assign(it.header, it.preview, own)) for it in tables]
    known = _known_ids(layouts, study)
    rows: list[Returned] = []
    cells: list[Mapping[str, str]] = []
    for done, layout in enumerate(layouts):
        progress(done / len(layouts))
        for row, others in _rows(layout, known, has_several=len(layouts) > 1):
            rows.append(row)
            cells.append(others)
        limits.check_visits(name, len(rows))
    surveys = study.surveys
    has_parts = any(it.parts for survey in surveys for it in survey.predictions)
    if has_parts if options.parts is None else options.parts:
        rows, cells = _by_worst_part(rows, cells)
    rows, two_way = _with_dates_read(rows)
    is_asked = any(same_name(it, tables[0].sheet or "") for it in options.sheets)
    read = {it.sheet for it in tables}
    return FieldTable(
        name,
        rows,
        table=_as_stock(layouts[0], rows, cells),
        answers=options.ids,
        scale_is_in_doubt=_scale_is_in_doubt(layouts, rows, study),
        two_way_dates=two_way,
        unread_sheets=[] if is_asked else [it for it in tables[0].sheets if it not in read],
        unread_columns=[
            *dict.fromkeys(it for one in layouts for it in _unread_columns(one, study))
        ],
        layouts=layouts,
    )


def _by_worst_part(
    rows: Sequence[Returned], cells: Sequence[Mapping[str, str]]
) -> tuple[list[Returned], list[Mapping[str, str]]]:
    """Return each object's graded rows as one: the worst, with the remarks of all.

    A row with no grade, or in any doubt, stays as it is.
    """
    by_object: dict[object, list[int]] = {}
    for at, row in enumerate(rows):
        is_a_part = row.object_id and row.grade and not row.flaws
        by_object.setdefault((row.code, row.object_id) if is_a_part else at, []).append(at)
    worst = [max(own, key=lambda at: rows[at].grade or 0) for own in by_object.values()]
    remarks = (dict.fromkeys(rows[at].remark for at in own) for own in by_object.values())
    joined = [
        replace(rows[at], remark="; ".join(filter(None, it)))
        for at, it in zip(worst, remarks, strict=True)
    ]
    return joined, [cells[at] for at in worst]


def _with_our_header(table: Table) -> Table:
    """Return one of our own sheets with its first columns named again, if it has no header."""
    if not any(SHEET_CODE.fullmatch(it) for it in table.header):
        return table
    ours = [ID, TRUE, *DETAILS][: len(table.header) - 1]
    return replace(
        table, header=[*ours, *(f"#{at + 1}" for at in range(len(ours), len(table.header)))]
    )


def _rows(
    layout: Layout, known: set[str], has_several: bool
) -> Iterator[tuple[Returned, dict[str, str]]]:
    """Yield each row that is not blank, with its cells in the other columns."""
    table = layout.table
    ids_at, grades_at = _columns(layout, ID), _columns(layout, TRUE)
    details = {names.visit_detail(it): at for at, it in reversed([*enumerate(table.header)])}
    others = [at for at in range(len(table.header)) if at not in (*ids_at, *grades_at)]
    grade_of = {at: cache(layout.options.scale(table.header[at]).grade_of) for at in grades_at}
    outcome_of, code = cache(names.outcome_of), ""
    with file_errors(Path(table.name)):
        body = table.load(Wanted((), (), ()))
    limits.check_visits(table.name, len(body))
    lines = zip(body.index.tolist(), body.to_numpy(object, na_value="").tolist(), strict=True)
    for number, written in chain(_up_to_the_header(layout, known), lines):
        cells = [str(it).strip() for it in written]
        if not any(cells):
            continue
        outcomes = {at: it for at in grades_at if (it := outcome_of(cells[at]))}
        grades = {at: grade_of[at](cells[at]) for at in grades_at if at not in outcomes}
        flaws: list[tuple[Trouble, str]] = [
            ("unreadable_grade", cells[at] or "=…")
            for at, grade in grades.items()
            if grade is None or (number, at) in table.unreadable
        ]
        if surplus := [*filter(None, cells[len(table.header) :])]:
            flaws.append(("extra_cells", ", ".join(surplus)))
        worst = max((it for it in grades.values() if it is not None), default=-1)
        day, inspector, remark = (cells[details[it]] if it in details else "" for it in DETAILS)
        # A row that a crew has added is of the same plan as the one above it.
        code = next(filter(SHEET_CODE.fullmatch, cells[::-1]), code)
        row = Returned(
            file=table.name,
            sheet=(table.sheet or "") if has_several else "",
            row=number,
            object_id=_GUARD.sub("", joined_id([cells[at] for at in ids_at])),
            grade=cast(Grade, worst + 1) if worst >= 0 else None,
            outcome=next(iter(outcomes.values()), "note"),
            date=day,
            inspector=inspector,
            remark=", ".join(filter(None, [remark, *surplus])),
            code=code,
            flaws=tuple(flaws),
        )
        yield row, {table.header[at]: cells[at] for at in others}


def _head_rows(layout: Layout) -> list[tuple[int, list[str], str]]:
    """Return the header's row and those above it, each with its number and the id that it has."""
    table, ids_at = layout.table, _columns(layout, ID)
    head = table.head[: len(table.head) - len(table.preview)]
    rows = [[*row, *[""] * (len(table.header) - len(row))] for row in head]
    numbered = enumerate(rows, table.header_row + 1 - len(rows))
    return [(number, row, joined_id([row[at] for at in ids_at])) for number, row in numbered]


def _known_ids(layouts: Sequence[Layout], study: Study) -> set[str]:
    """Return the stock's ids that stand in a header's row, or above it."""
    written = {own for it in layouts for *_, own in _head_rows(it) if not names.role_of(own)}
    ids = np.array([*written], object)
    found = match_ids(study.stock.ids if written else None, ids, may_be_new=False)
    return {*ids[found.places != UNKNOWN], *found.doubts}


def _up_to_the_header(layout: Layout, known: set[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows of data that a sort left above the header, or that stand in its place.

    Unlike a title or a header, they hold a known id, or an id and a grade.
    """
    grade_at = _columns(layout, TRUE)[0]
    scale = layout.options.scale(layout.table.header[grade_at])
    for number, row, own in _head_rows(layout):
        is_graded = scale.grade_of(row[grade_at].strip()) not in (None, NOT_INSPECTED)
        if own in known or (own and (is_graded or names.outcome_of(row[grade_at]))):
            yield number, row


def _as_stock(
    layout: Layout, rows: Sequence[Returned], cells: Sequence[Mapping[str, str]]
) -> Stock:
    """Return the rows as objects, for the guards that ask whose objects they are."""
    ids, header = np.array([it.object_id for it in rows], object), layout.roles.header(ID) or ""
    headers = dict.fromkeys(name for it in cells for name in it)
    columns = {
        name: Column.of([it.get(name, "") for it in cells])
        for name in headers
        if not names.visit_detail(name)
    }
    is_counter = layout.roles.id_is_unconfirmed and names.counts_rows(header, ids)
    return Stock(len(rows), ids, None, columns, header if is_counter else "")


def _unread_columns(layout: Layout, study: Study) -> Iterator[str]:
    """Yield the filled columns of no known use. A crew sheet carries the project's own."""
    table, used = layout.table, {*_columns(layout, ID), *_columns(layout, TRUE)}
    for at, header in enumerate(table.header):
        first = next(filter(None, (cell_at(row, at) for row in table.preview)), "")
        is_ours = any(header == it or header.startswith(f"{it} (") for it in study.stock.columns)
        if first and not (
            at in used
            or is_ours
            or names.axis_of(header.removesuffix(" (WGS 84)"))
            or names.visit_detail(header)
            or SHEET_CODE.fullmatch(first)
        ):
            yield header


def _columns(layout: Layout, role: str) -> list[int]:
    """Return the places of the role's columns: several only where the user gave them."""
    header = layout.table.header
    found = layout.roles.id_parts if role == ID else layout.roles.headers(role)
    are_given = {*layout.roles.given}.issuperset(found)
    found = found if are_given or role not in found else [role]
    if len(found) == 1 or (found and are_given):
        return [*map(header.index, found)]
    parts = {"file": layout.table.name, "columns": quoted(header, 15)}
    question = (
        tr("Which column of {file} holds the objects' ids? It has {columns}.", **parts)
        if role == ID
        else tr("Which column of {file} holds the inspected grades? It has {columns}.", **parts)
    )
    if any(map(is_usual_grade, header)):
        question += " " + tr("It seems to have no header. Its first row will be read too.")
    raise UnclearColumn(question, role, header)


def _with_dates_read(rows: Sequence[Returned]) -> tuple[list[Returned], int]:
    """Return the rows with their dates as YYYY-MM-DD, and how many can be read in two ways."""
    days, found = read_days({row.date for row in rows} - {""}), []
    for row in rows:
        if day := days.get(row.date):
            row = replace(row, date=day)
        elif row.date and (row.grade or row.outcome != "note"):
            row = replace(row, flaws=(*row.flaws, ("unreadable_date", row.date)))
        found.append(row)
    two_way = {text for text, day in days.items() if day == text and not text[:4].isdigit()}
    return found, sum(row.date in two_way for row in rows)


def _scale_is_in_doubt(layouts: Sequence[Layout], rows: Sequence[Returned], study: Study) -> bool:
    """Return whether the numbers may be on another scale. On the US one, 2 is an emergency."""
    headers = {it.table.header[_columns(it, TRUE)[0]] for it in layouts}
    scales = {it: layouts[0].options.scale(it) for it in headers}
    unsettled = {header for header, it in scales.items() if not (it.name or it.numbers)}
    flaws = (text for row in rows for kind, text in row.flaws if kind == "unreadable_grade")
    strays = sum(map(names.is_number, flaws))
    if unsettled <= {TRUE}:  # our own sheet, where an odd number among many is a slip
        return bool(unsettled) and 10 * strays > sum(bool(row.grade) for row in rows)
    read = (it for survey in study.surveys for own in survey.sources for it in own.grades.items())
    return strays > 0 or any(
        label.isdigit() and grade not in (None, int(label)) for label, grade in read
    )
