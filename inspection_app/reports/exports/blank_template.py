"""An empty table with the columns that the program expects, to fill in by hand."""

from collections.abc import Iterable
from pathlib import Path

from inspection_app.content.guide import columns_table, grades_table
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.column_roles import ID, PREDICTED, PROBABILITIES, SCORE, TRUE
from inspection_app.reports.formats.workbook import Book
from inspection_app.storage.safe_write import replacing

_COLUMNS = [ID, TRUE, PREDICTED, SCORE, *PROBABILITIES]


def save_template(path: Path, inputs: Iterable[Path] = (), progress: Progress = unwatched) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(tr("A template's name must end in .xlsx or .csv."))
    with replacing(path, inputs, progress) as file:
        file.write(
            f"{','.join(_COLUMNS)}\r\n".encode() if path.suffix.lower() == ".csv" else _workbook()
        )


def _workbook() -> bytes:
    book = Book()
    sheet = book.sheet(tr("Results"))
    sheet.line(_COLUMNS, bold=True, bottom=1)
    # As text, or Excel would turn the id 007 into 7.
    sheet.widths[0], sheet.formats[0] = 18, book.format(num_format="@")
    sheet.cells.freeze_panes(1, 0)
    first, last = _COLUMNS.index(TRUE), _COLUMNS.index(PREDICTED)
    grades = {"validate": "list", "source": [1, 2, 3, 4], "error_type": "warning"}
    sheet.cells.data_validation(1, first, 1_048_575, last, grades)

    notes = book.sheet(tr("How to fill it in"))
    for table in (columns_table(), grades_table()):
        notes.paragraph(table.title, "heading")
        for row in table.rows:
            notes.paragraph(": ".join(map(str, row)))
        notes.row += 1
    return book.close()
