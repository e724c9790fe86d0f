"""A matrix laid out for a width, and painted. Its text wraps, and is never cut or shrunk."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from inspection_app.content.blocks import Matrix
from inspection_app.gui import theme
from inspection_app.gui.theme import BODY, GAP, LEAD, SMALL, TIGHT
from inspection_app.gui.widgets.fitting import sized, text_width, widest_word, wrapped

_ALIGN = Qt.AlignmentFlag
_UNCLIPPED = int(_ALIGN.AlignVCenter) | int(Qt.TextFlag.TextDontClip)


class MatrixDrawing:
    def __init__(
        self, block: Matrix, figures: Sequence[Sequence[str]], font: QFont, width: int
    ) -> None:
        self._block, self._figures, self._width = block, figures, width
        self._font = font_name = font.toString()
        self._line = line = QFontMetrics(font).height() + 1
        across, every = len(block.rows), [it for row in figures for it in row]
        cells = [cell for row in block.cells for cell in row]
        # Where a row names a grade in full, its column can go by the grade's number.
        brief = [
            name.split()[0] if name in block.rows and name[0].isdigit() else name
            for name in block.columns
        ]
        least_cell = GAP + max(
            *(text_width(font_name, it, BODY, True) for it in every),
            *(widest_word(font_name, cell.name, SMALL) for cell in cells),
            *(widest_word(font_name, name) for name in brief),
        )
        labels = max(text_width(font_name, it) for it in block.rows)
        margin = line + GAP + TIGHT
        least_width = math.ceil(
            max(
                margin + labels + across * least_cell + 1,
                margin + labels + text_width(font_name, block.column_axis) + 1,
                widest_word(font_name, f"{block.title} {block.caption.text}", bold=True),
            )
        )
        self._left = margin + labels
        cell = (max(width, least_width) - self._left - 1) / across
        has_room = all(text_width(font_name, it, LEAD, True) + GAP <= cell for it in every)
        self._figure_size = LEAD if has_room else BODY
        self._names = {it.name: wrapped(font_name, it.name, cell - GAP, SMALL) for it in cells}
        is_tight = any(text_width(font_name, it) > cell - TIGHT for it in block.columns)
        self._columns = [
            wrapped(font_name, it, cell - TIGHT) for it in (brief if is_tight else block.columns)
        ]
        self._title = wrapped(font_name, block.title, width, bold=True)
        self._caption = wrapped(font_name, block.caption.text, width)
        self._top = line * (len(self._title) + 1 + max(map(len, self._columns))) + GAP
        self._below = line * len(self._caption) + TIGHT
        row = line * (LEAD + SMALL * max(map(len, self._names.values()))) + GAP + TIGHT
        rows = max(across * row, text_width(font_name, block.row_axis))
        self.least_size = QSize(least_width, math.ceil(self._top + rows + self._below))

    def cell_box(self, row: int, column: int, height: int) -> QRectF:
        across = len(self._block.rows)
        wide, tall = self._width - self._left - 1, height - self._top - self._below
        box = QRectF(self._left, self._top, wide / across, tall / across)
        return box.translated(column * box.width(), row * box.height())

    def paint(self, painter: QPainter, height: int) -> None:
        block, line, last = self._block, self._line, len(self._block.rows) - 1
        grid = self.cell_box(0, 0, height) | self.cell_box(last, last, height)
        whole = QRectF(0, 0, self._width, 0)
        self._write(painter, whole, self._title, "ink", _ALIGN.AlignLeft, bold=True)
        heading = QRectF(grid.left(), line * len(self._title) + TIGHT, grid.width(), 0)
        self._write(painter, heading, [block.column_axis], "muted")
        painter.save()
        painter.translate(0, grid.bottom())
        painter.rotate(-90)
        self._write(painter, QRectF(0, 0, grid.height(), 0), [block.row_axis], "muted")
        painter.restore()

        missed = QRectF()
        for at, cells in enumerate(block.cells):
            box, above = self.cell_box(at, at, height), self._columns[at]
            side = QRectF(line, box.center().y() - line / 2, grid.left() - line - GAP, 0)
            self._write(painter, side, [block.rows[at]], "ink", _ALIGN.AlignRight)
            box.moveTop(grid.top() - line * len(above) - 2)
            self._write(painter, box, above, "ink")
            for column, cell in enumerate(cells):
                self._cell(painter, at, column, height)
                if cell.is_miss:
                    missed |= self.cell_box(at, column, height)
        if not missed.isNull():
            outline(painter, missed, "danger")
        whole.moveTop(height - line * len(self._caption))
        ink = "danger" if block.caption.tone == "danger" else "muted"
        self._write(painter, whole, self._caption, ink, _ALIGN.AlignLeft)

    def _cell(self, painter: QPainter, row: int, column: int, height: int) -> None:
        cell, box = self._block.cells[row][column], self.cell_box(row, column, height)
        fill = "danger_tint" if cell.is_miss else "accent_tint" if cell.is_right else "card"
        painter.setPen(theme.colour("border"))
        painter.setBrush(theme.colour(fill))
        painter.drawRect(box)
        ink = "muted" if not cell.count else "danger" if cell.is_miss else "ink"
        name, size = self._names[cell.name], self._figure_size
        box.moveTop(box.center().y() - self._line * (size + SMALL * len(name)) / 2)
        self._write(painter, box, [self._figures[row][column]], ink, size=size, bold=True)
        self._write(painter, box.translated(0, self._line * size), name, "muted", size=SMALL)

    def _write(
        self,
        painter: QPainter,
        box: QRectF,
        lines: Sequence[str],
        colour: str,
        align: Qt.AlignmentFlag = _ALIGN.AlignHCenter,
        *,
        size: float = BODY,
        bold: bool = False,
    ) -> None:
        """Draw the lines of text from the box's top down."""
        painter.setFont(sized(self._font, size, bold))
        painter.setPen(theme.colour(colour))
        tall = self._line * size
        for at, text in enumerate(lines):
            place = QRectF(box.left(), box.top() + at * tall, box.width(), tall)
            painter.drawText(place, int(align) | _UNCLIPPED, text)


def outline(painter: QPainter, box: QRectF, colour: str) -> None:
    painter.setPen(QPen(theme.colour(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
