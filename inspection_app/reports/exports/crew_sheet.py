"""Crew sheets as a workbook or a GeoPackage to fill in, a PDF to print, or points to drive by."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from inspection_app import limits
from inspection_app.content.blocks import Cell
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.numbers import Number
from inspection_app.content.palette import LIGHT
from inspection_app.content.plan.crew_sheet import (
    SheetOptions,
    Sheets,
    blanks,
    choices,
    choices_legend,
    crew_sheets,
    grades_legend,
)
from inspection_app.core.field.returns import sheet_code
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import DETAILS
from inspection_app.errors import InputError
from inspection_app.language import current_language, shortened, tr, trn, whole
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.reading import names
from inspection_app.reading.column_roles import ID, TRUE
from inspection_app.reports.exports.layer_file import attribute, layer_bytes
from inspection_app.reports.formats.workbook import Book
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes

ENDINGS = (".xlsx", ".pdf", ".csv", ".gpkg", ".kml", ".gpx")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]*[1-9]")
_MOST_PRINTED = 10_000
# What fits across a page, beside the room to write.
_PRINTED_COLUMNS, _PRINTED_LETTERS = 5, 60


def write_crew_sheet(
    path: Path,
    study: Study,
    plan: Plan,
    wishes: SheetOptions,
    inputs: Iterable[Path] = (),
    progress: Progress = unwatched,
) -> None:
    """Write the plan's sheets to one file, in which a column says whose an object is."""
    _write(path, study, plan, wishes, _checked_sheets(path, study, plan, wishes), inputs, progress)


def write_for_each_crew(
    path: Path,
    study: Study,
    plan: Plan,
    wishes: SheetOptions,
    inputs: Sequence[Path],
    progress: Progress,
) -> None:
    """Write a file for each crew, under the names that `paths_for_crews` gives."""
    sheets, paths = _checked_sheets(path, study, plan, wishes), paths_for_crews(path, wishes.crews)
    sheets = replace(sheets, in_own_words=True)
    for crew, own in enumerate(paths, 1):
        part = stage(progress, (crew - 1) / len(paths), crew / len(paths))
        _write(
            own,
            study,
            plan,
            wishes,
            sheets.of_crew(crew) if sheets.crews[0] else sheets,
            inputs,
            part,
        )


def paths_for_crews(path: Path, crews: int | None) -> list[Path]:
    return [path.with_stem(f"{path.stem} {it + 1}") for it in range(crews or 0)] or [path]


def _checked_sheets(path: Path, study: Study, plan: Plan, wishes: SheetOptions) -> Sheets:
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise InputError(
            tr("A crew sheet's name must end in {endings}.", endings=", ".join(ENDINGS))
        )
    most = _MOST_PRINTED if ending == ".pdf" else limits.MAX_VISITS
    if plan.forecast.inspections > most:
        raise InputError(
            tr(
                "The plan has {objects} objects, and a {ending} sheet holds at most {limit}. Set a "
                "budget.",
                objects=whole(plan.forecast.inspections),
                ending=ending,
                limit=whole(most),
            )
        )
    return crew_sheets(study, plan, wishes)


def _write(
    path: Path,
    study: Study,
    plan: Plan,
    wishes: SheetOptions,
    sheets: Sheets,
    inputs: Iterable[Path],
    progress: Progress,
) -> None:
    ending, code = path.suffix.lower(), sheet_code(study, plan)
    with replacing(path, inputs, progress) as file:
        if ending == ".pdf":
            file.write(_pdf(sheets, study, plan, wishes))
        elif ending == ".xlsx":
            file.write(_workbook(sheets, study, code, progress))
        else:
            file.write(
                _csv(sheets, code) if ending == ".csv" else _layer(sheets, study, code, ending)
            )


def _header(sheets: Sheets, to_fill: Sequence[str]) -> list[str]:
    """Return a sheet's header row, with "(on file)" after a stock's column that could mislead.

    It must not be taken for one that the crew fills in, when the sheet comes back.
    """
    known = [
        tr("{column} (on file)", column=it)
        if at in sheets.described and (names.role_of(it) in (ID, TRUE) or names.visit_detail(it))
        else it
        for at, it in enumerate(sheets.tables[0].headers)
    ]
    return [ID, TRUE, *to_fill, *known[1:], "sheet_code"]


def _layer(sheets: Sheets, study: Study, code: str, ending: str) -> bytes:
    rows = [it.rows for it in sheets.tables if isinstance(it.rows, LazyRows)]
    places = np.concatenate([it.places for it in rows])
    name, *known = (attribute(it, places)[1] for it in rows[0].fields)
    # The grade is text, which "no access" fits in too.
    empty, no_date = np.full(len(places), None, object), np.full(len(places), "NaT", "M8[D]")
    values = [name, empty, no_date, empty, empty, *known, np.full(len(places), code, object)]
    attributes = [*zip(_header(sheets, DETAILS), values, strict=True)]
    if ending == ".gpkg":
        about = f"{TRUE}: {grades_legend()}. {choices_legend()}"
    else:  # to drive by, with nothing to fill in
        attributes, about = [attributes[0], *attributes[5:-1]], _title(study)
    return layer_bytes(ending, _title(study), study, places, attributes, about)


def _csv(sheets: Sheets, code: str) -> bytes:
    def text(cell: Cell) -> object:
        return cell.value if isinstance(cell, Number) else as_spreadsheet_text(cell)

    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(text, _header(sheets, DETAILS)))
    for table in sheets.tables:
        writer.writerows(
            map(text, [name, "", "", "", "", *rest, code]) for name, *rest in table.rows
        )
    return csv_bytes(output.getvalue())


def _workbook(sheets: Sheets, study: Study, code: str, progress: Progress) -> bytes:
    book, legend = Book(), f"{grades_legend()}. {choices_legend()}"
    blank = {"bg_color": LIGHT.page, "border": 1, "border_color": LIGHT.border}
    # As text, or Excel would turn the remark "1/2" into a date.
    formats = [book.format(**blank, num_format=it) for it in ("General", "yyyy-mm-dd", "@", "@")]
    for done, table in enumerate(sheets.tables):
        sheet = book.sheet(table.title or _title(study))
        sheet.widths |= {0: 20, 1: 12, 2: 12, 3: 20, 4: 40}
        header = _header(sheets, blanks())
        if sheets.in_own_words:
            header = [tr("Object number"), tr("Grade found"), *header[2:-1], tr("Sheet code")]
        sheet.line(header, bold=True, bottom=1)
        sheet.widths[len(header) - 1] = 21
        for name, *rest in table.rows:
            progress((done + sheet.row / (len(table.rows) + 1)) / len(sheets.tables))
            for at, shown in enumerate(formats, 1):
                sheet.cells.write_blank(sheet.row, at, None, shown)
            cells: list[Cell] = [name, "", "", "", "", *rest, code]
            for at, cell in enumerate(cells):
                if at and sheets.in_own_words and (number := _as_number(cell)) is not None:
                    sheet.cells.write_number(sheet.row, at, number)
                    cells[at] = ""
            sheet.line(cells)
        grade = {
            "validate": "list",
            "source": choices(),
            "input_title": tr("Grade found"),
            "input_message": legend,
            "error_message": legend,
        }
        sheet.cells.data_validation(1, 1, max(1, sheet.row - 1), 1, grade)
        sheet.cells.freeze_panes(1, 1)
        sheet.cells.repeat_rows(0)
        sheet.cells.set_header(f"&C{_title(study)}")
    return book.close()


def _as_number(cell: Cell) -> float | None:
    """Return the number that a text is, if Excel would show it just as it is written."""
    is_plain = isinstance(cell, str) and len(cell) < 12 and _PLAIN_NUMBER.fullmatch(cell)
    return float(str(cell)) if is_plain else None


def _pdf(sheets: Sheets, study: Study, plan: Plan, wishes: SheetOptions) -> bytes:
    from inspection_app.reports.formats.pdf import typeset

    tables, place = sheets.tables, sheets.place
    headers = tables[0].headers
    # The model's three columns come last, and take the room of some of the stock's.
    of_model = range(len(headers) - (3 if wishes.shows_model else 0), len(headers))
    split_by = study.stock.spelled(wishes.split_by or "")
    describing = [at for at in sheets.described if headers[at] != split_by and at not in place]
    describing = [at for at in describing if headers[at] not in study.stock.photo_columns]
    kept = [*describing[: _PRINTED_COLUMNS - len(of_model) - bool(place)], *of_model]

    def cells(row: Sequence[Cell]) -> list[str]:
        where = ["\n".join(str(row[at]) for at in place)] if place else []
        return [str(row[0]), *where, *(shortened(str(row[at]), _PRINTED_LETTERS) for at in kept)]

    data = {
        "title": _title(study),
        "language": current_language(),
        "legend": tr("Ring the grade: {grades}.", grades=grades_legend()) + f" {choices_legend()}",
        "footer": _dotted(shortened(study.report.title), tr("Plan of {date}", date=plan.date)),
        "page_of": tr("Page {page} of {pages}", page="{page}", pages="{pages}"),
        "headers": [
            tr("No."),
            headers[0],
            *[tr("Latitude, longitude")] * bool(place),
            *(shortened(headers[at], 30) for at in kept),
        ],
        "has_place": bool(place),
        "blanks": [tr("Grade found"), *blanks()],
        "parts": [
            {
                "name": _dotted(
                    shortened(it.title), trn("{n} object", "{n} objects", len(it.rows))
                ),
                "rows": [*map(cells, it.rows)],
            }
            for it in tables
        ],
    }
    return typeset(
        "crew_sheet.typ", data, date.fromisoformat(plan.date) if plan.date else date.today()
    )


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _title(study: Study) -> str:
    return tr("Crew sheet (simulated)") if study.simulated else tr("Crew sheet")
