"""The report as a workbook: real numbers, and every list in full."""

import io
import math
import re
from collections.abc import Callable, Sequence
from datetime import datetime, time
from typing import Any

import xlsxwriter

from inspection_app.content.blocks import Block, Cell, Matrix, Prose, Table, Tiles, is_danger
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.numbers import DASH, Kind, Number
from inspection_app.content.palette import LIGHT
from inspection_app.language import tr
from inspection_app.progress import Progress, stage
from inspection_app.reports.document import Document, Points, Signatures, flattened
from inspection_app.reports.printable import without_controls

# Excel's own limits, less room for a header.
_MOST_ROWS, _MOST_LETTERS = 1_000_000, 32_000
_NUMBER_FORMATS = {
    "count": "#,##0",
    "metric": "0.000",
    "share": "0.0%",
    "amount": "#,##0.00",
    "cutoff": "0.000000###########",
    "p": "[<0.001]0.0E+00;0.000",
    "exact": "General",
}
_HEADER = {"bold": True, "bg_color": LIGHT.page, "bottom": 1, "text_wrap": True}
_DANGER = {"font_color": LIGHT.danger}
_TONES: dict[str, dict[str, Any]] = {
    "lead": {"bold": True, "font_size": 13},
    "heading": {"bold": True},
    "note": {"font_color": LIGHT.muted},
    "warning": {"font_color": LIGHT.warning},
    "danger": _DANGER,
}
_FIRST_WIDTH, _WIDTH, _TEXT_COLUMNS = 34, 16, 6


class Book:
    """Writes a workbook. Text is always a string, so it cannot become a formula, link or number."""

    def __init__(self, scratch: str | None = None) -> None:
        """Start a workbook. With a `scratch` folder it takes little memory.

        It then has to be written row after row.
        """
        self._output = io.BytesIO()
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": scratch}
        self.file = xlsxwriter.Workbook(self._output, options if scratch else {"in_memory": True})
        self._formats: dict[str, Any] = {}
        self._sheets: list[Sheet] = []

    def sheet(self, title: str) -> "Sheet":
        base = re.sub(r"[\[\]:*?/\\'\s]+", " ", without_controls(title)).strip() or "_"
        taken = {sheet.name.casefold() for sheet in self.file.worksheets()}
        # Excel counts a name's length in UTF-16.
        base = base.encode("utf-16-le")[:54].decode("utf-16-le", "ignore").strip()
        names = (base + (f" {n}" if n > 1 else "") for n in range(1, len(taken) + 2))
        self._sheets.append(
            Sheet(self, next(name for name in names if name.casefold() not in taken))
        )
        return self._sheets[-1]

    def format(self, **properties: Any) -> Any:
        key = repr(sorted(properties.items()))
        if key not in self._formats:
            self._formats[key] = self.file.add_format({"valign": "top", **properties})
        return self._formats[key]

    def close(self) -> bytes:
        for sheet in self._sheets:
            sheet.set_widths()
        self.file.close()
        return self._output.getvalue()


class Sheet:
    def __init__(self, book: Book, name: str) -> None:
        self.book, self.row = book, 0
        self.cells = book.file.add_worksheet(name)
        # In letters, where a column is not of the usual width.
        self.widths = {0: _FIRST_WIDTH}
        self.formats: dict[int, Any] = {}
        self.cells.set_landscape()
        self.cells.fit_to_pages(1, 0)

    def set_widths(self) -> None:
        self.cells.set_column(0, 1_100, _WIDTH)
        for at in self.widths.keys() | self.formats.keys():
            self.cells.set_column(at, at, self.widths.get(at, _WIDTH), self.formats.get(at))

    def line(self, cells: Sequence[Cell], **style: Any) -> None:
        for column, cell in enumerate(cells):
            self.put(column, cell, **style)
        self.row += 1

    def put(self, column: int, cell: Cell, **style: Any) -> None:
        style = style | _DANGER if is_danger(cell) else style
        if isinstance(cell, Number) and cell.value is not None:
            shown = self.book.format(num_format=_NUMBER_FORMATS[cell.kind], **style)
            self.cells.write_number(self.row, column, cell.value, shown)
            # Excel shows #### for a number that is wider than its column.
            if (letters := _letters(cell.value, cell.kind)) > self.widths.get(column, _WIDTH):
                self.widths[column] = letters
        elif isinstance(cell, Number):
            self.cells.write_string(
                self.row, column, DASH, self.book.format(align="right", **style)
            )
        elif cell:
            text = without_controls(
                cell if len(cell) < _MOST_LETTERS else f"{cell[:_MOST_LETTERS]}…"
            )
            self._string(column, text, self.book.format(**style))

    def paragraph(self, text: str, tone: str = "plain") -> None:
        style = {"text_wrap": True, **_TONES.get(tone, {})}
        letters = (_FIRST_WIDTH + _WIDTH * _TEXT_COLUMNS) * (0.8 if tone == "lead" else 1)
        # A row can only be so tall.
        for start in range(0, len(text), 2_500):
            part = text[start : start + 2_500]
            self.cells.merge_range(
                self.row, 0, self.row, _TEXT_COLUMNS, "", self.book.format(**style)
            )
            self.cells.set_row(self.row, 16 * math.ceil(len(part) / letters) + 2)
            self.line([part], **style)

    def _string(self, column: int, text: str, shown: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and write it out unescaped.
            self.cells.write_rich_string(self.row, column, text[:1], text[1:2], text[2:], shown)
        else:
            self.cells.write_string(self.row, column, text, shown)


def _letters(value: float, kind: Kind) -> int:
    """Return a width in letters for the number in its format, even in bold, or 0 for the usual."""
    if kind == "cutoff":
        return len(f"{value:.17f}".rstrip("0")) + 2
    return len(f"{value:,.3f}") + 2 if abs(value) >= 1e6 else 0


def workbook(document: Document, progress: Progress) -> bytes:
    book = Book()
    created = datetime.combine(document.date, time())
    book.file.set_properties(
        {
            "title": without_controls(document.title),
            "author": without_controls(document.author),
            "created": created,
        }
    )
    for done, section in enumerate(document.sections):
        beat = stage(progress, done / len(document.sections), (done + 1) / len(document.sections))
        if section.is_appendix or not done:
            sheet = book.sheet(section.title)
            sheet.paragraph(section.title if done else document.title, "lead")
            sheet.paragraph(document.footer, "note")
        else:
            sheet.paragraph(section.title, "lead")
        if not done:
            sheet.paragraph(document.firm.name, "heading")
            for fact in document.facts:
                sheet.line(fact)
        for part in section.parts:
            beat(0)
            sheet.row += 1
            sheet.paragraph(part.model, "lead")
            for block in flattened(part.items):
                if isinstance(block, Table) and (
                    isinstance(block.rows, LazyRows) or len(block.rows) > 1_000
                ):
                    names = list_sheets(book, f"{section.title} {part.model}", block, beat)
                    sheet.paragraph(
                        tr("The list is on the sheet “{sheet}”.", sheet="”, “".join(names))
                    )
                else:
                    _write(sheet, block)
    return book.close()


def list_sheets(book: Book, title: str, table: Table, progress: Progress) -> list[str]:
    """Write a list on sheets of its own, and return their names.

    It starts in the first cell, so that it can be filtered and sorted.
    """
    names = []
    for start in range(0, len(table.rows) or 1, _MOST_ROWS):
        sheet = book.sheet(title)
        names.append(sheet.cells.name)
        sheet.widths[0] = _WIDTH
        sheet.line(table.headers, **_HEADER)
        for row in table.rows[start : start + _MOST_ROWS]:
            if sheet.row % 1_000 == 0:
                progress((start + sheet.row) / len(table.rows))
            sheet.line(row)
        sheet.cells.freeze_panes(1, 1)
        sheet.cells.autofilter(0, 0, sheet.row - 1, len(table.headers) - 1)
    return names


def _write(sheet: Sheet, block: Block | Points | Signatures) -> None:
    match block:
        case Prose(paragraphs=[_, *_]) | Points(paragraphs=[_, *_]):
            for text in block.paragraphs:
                sheet.paragraph(str(text), text.tone)
        case Tiles():
            for tile in block.tiles:
                sheet.line([tile.label, tile.value, *_ends(tile.value), tile.detail])
        case Table():
            _write_table(sheet, block)
        case Matrix():
            _write_matrix(sheet, block)
        case Signatures():
            for line in block.signers:
                sheet.line(line)
        case _:
            return
    sheet.row += 1


def _write_table(sheet: Sheet, table: Table) -> None:
    """Write a table on the sheet, with an interval's ends in columns of their own."""
    ranged = {
        at
        for row in table.rows
        for at, it in enumerate(row)
        if isinstance(it, Number) and it.interval
    }

    def widened(row: Sequence[Cell], ends: Callable[[Cell], list[Cell]]) -> list[Cell]:
        groups = ([cell, *ends(cell)] if at in ranged else [cell] for at, cell in enumerate(row))
        return [it for group in groups for it in group]

    sheet.paragraph(table.title, "heading")
    if table.headers:
        sheet.line(widened(table.headers, lambda _: [tr("from"), tr("to")]), **_HEADER)
    for row in table.rows:
        sheet.line(widened(row, _ends), text_wrap=bool(table.headers))
    sheet.paragraph(table.note, "note")


def _write_matrix(sheet: Sheet, matrix: Matrix) -> None:
    sheet.paragraph(matrix.title, "heading")
    sheet.line(
        [f"{matrix.row_axis} ↓   {matrix.column_axis} →", *matrix.columns], align="right", **_HEADER
    )
    for label, cells in zip(matrix.rows, matrix.cells, strict=True):
        sheet.put(0, label, bold=True, align="right")
        for column, cell in enumerate(cells, 1):
            marked = {"bg_color": LIGHT.danger_tint, "border": 1, "border_color": LIGHT.danger}
            style = marked if cell.is_miss else {"bold": cell.is_right}
            sheet.put(column, Number(cell.count, "count", danger=cell.is_miss), **style)
        sheet.row += 1
    sheet.paragraph(matrix.caption.text, matrix.caption.tone)


def _ends(cell: Cell) -> list[Cell]:
    if isinstance(cell, Number) and cell.interval:
        return [Number(end, cell.kind) for end in cell.interval]
    return ["", ""]
