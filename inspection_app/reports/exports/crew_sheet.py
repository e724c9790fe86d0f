"""Crew sheets as a workbook to fill in, a PDF to print, or a CSV for scripts."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from inspection_app import limits
from inspection_app.content.blocks import Cell, Table
from inspection_app.content.numbers import Number
from inspection_app.content.palette import LIGHT
from inspection_app.content.plan.crew_sheet import (
    SheetOptions,
    blanks,
    choices,
    choices_legend,
    crew_tables,
    grades_legend,
)
from inspection_app.core.field.returns import sheet_code
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import current_language, shortened, tr, trn, whole
from inspection_app.progress import Progress, unwatched
from inspection_app.reading import names
from inspection_app.reading.column_roles import ID, TRUE
from inspection_app.reports.formats.workbook import Book
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes

ENDINGS = (".xlsx", ".pdf", ".csv")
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
    tables, code = crew_tables(study, plan, wishes), sheet_code(study, plan)
    with replacing(path, inputs, progress) as file:
        if ending == ".pdf":
            file.write(_pdf(tables, study, plan, wishes))
        else:
            file.write(
                _workbook(tables, study, code, progress)
                if ending == ".xlsx"
                else _csv(tables, code)
            )


def _header(table: Table, to_fill: Sequence[str]) -> list[str]:
    """Return a sheet's header row, with "(on file)" after a stock's column that could mislead.

    It must not be taken for one that the crew fills in, when the sheet comes back.
    """
    known = [
        tr("{column} (on file)", column=it)
        if names.role_of(it) in (ID, TRUE) or names.visit_detail(it)
        else it
        for it in table.headers[1:]
    ]
    return [ID, TRUE, *to_fill, *known, "sheet_code"]


def _csv(tables: Sequence[Table], code: str) -> bytes:
    def text(cell: Cell) -> object:
        return cell.value if isinstance(cell, Number) else as_spreadsheet_text(cell)

    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(text, _header(tables[0], ["date", "inspector", "remark"])))
    for table in tables:
        writer.writerows(
            map(text, [name, "", "", "", "", *rest, code]) for name, *rest in table.rows
        )
    return csv_bytes(output.getvalue())


def _workbook(tables: Sequence[Table], study: Study, code: str, progress: Progress) -> bytes:
    book, legend = Book(), f"{grades_legend()}. {choices_legend()}"
    blank = {"bg_color": LIGHT.page, "border": 1, "border_color": LIGHT.border}
    # As text, or Excel would turn the remark "1/2" into a date.
    formats = [book.format(**blank, num_format=it) for it in ("General", "yyyy-mm-dd", "@", "@")]
    for done, table in enumerate(tables):
        sheet = book.sheet(table.title or _title(study))
        sheet.widths |= {0: 20, 1: 12, 2: 12, 3: 20, 4: 40}
        sheet.line(header := _header(table, blanks()), bold=True, bottom=1)
        sheet.widths[len(header) - 1] = 21
        for name, *rest in table.rows:
            progress((done + sheet.row / (len(table.rows) + 1)) / len(tables))
            for at, shown in enumerate(formats, 1):
                sheet.cells.write_blank(sheet.row, at, None, shown)
            sheet.line([name, "", "", "", "", *rest, code])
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


def _pdf(tables: Sequence[Table], study: Study, plan: Plan, wishes: SheetOptions) -> bytes:
    from inspection_app.reports.formats.pdf import typeset

    headers = tables[0].headers
    # The model's three columns come last, and take the room of some of the stock's.
    of_model = range(len(headers) - (3 if wishes.shows_model else 0), len(headers))
    split_by = study.stock.spelled(wishes.split_by or "")
    describing = [at for at in range(1, of_model.start) if headers[at] != split_by]
    kept = [*describing[: _PRINTED_COLUMNS - len(of_model)], *of_model]
    data = {
        "title": _title(study),
        "language": current_language(),
        "legend": tr("Ring the grade: {grades}.", grades=grades_legend()) + f" {choices_legend()}",
        "footer": _dotted(shortened(study.report.title), tr("Plan of {date}", date=plan.date)),
        "page_of": tr("Page {page} of {pages}", page="{page}", pages="{pages}"),
        "headers": [tr("No."), headers[0], *(shortened(headers[at], 30) for at in kept)],
        "blanks": [tr("Grade found"), *blanks()],
        "parts": [
            {
                "name": _dotted(
                    shortened(it.title), trn("{n} object", "{n} objects", len(it.rows))
                ),
                "rows": [
                    [str(row[0]), *(shortened(str(row[at]), _PRINTED_LETTERS) for at in kept)]
                    for row in it.rows
                ],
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
