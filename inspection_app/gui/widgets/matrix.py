"""A matrix whose cells can be clicked, or reached by the arrow keys, to list their objects."""

import math
import textwrap

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from inspection_app.content.blocks import Cell, Matrix, MatrixCell
from inspection_app.content.numbers import Number
from inspection_app.gui import theme
from inspection_app.gui.state import State
from inspection_app.gui.widgets.clipboard import add_copy_action, as_tab_separated, copy_text
from inspection_app.gui.widgets.fitting import fitted, text_width, wrapped
from inspection_app.gui.widgets.layout import tooltip
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr

_ALIGN = Qt.AlignmentFlag
_UNCLIPPED = int(_ALIGN.AlignVCenter) | int(Qt.TextFlag.TextDontClip)
# Of the usual size: how small a label may get.
_SMALLEST = 0.78
_STEPS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class MatrixView(QWidget):
    def __init__(self, state: State, *, captioned: bool = True) -> None:
        """Where it is too narrow for its caption, its owner has to show that."""
        super().__init__()
        self.block: Matrix | None = None
        self._state, self._current, self._captioned = state, (0, 0), captioned
        # What `_measure` found.
        self._least_cell = 0.0
        self._title: list[str] = []
        self._caption: list[str] = []
        self._size = QSize(250, int((10.5 + captioned) * self._line))
        state.matrix_mode_changed.connect(self._measure)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        add_copy_action(self, tr("Copy table"), self._copy)

    def show_block(self, block: Matrix) -> None:
        self.block = block
        self.setAccessibleName(block.title)
        self._describe()
        self._measure()

    def figure(self, cell: MatrixCell) -> Number:
        return {
            "counts": Number(cell.count, "count"),
            "shares": Number(cell.row_share, "share"),
            "cost": Number(cell.cost, "amount"),
        }[self._state.matrix_mode]

    def cell_box(self, row: int, column: int, grid: QRectF | None = None) -> QRectF:
        grid, size = grid or self._grid(), len(self.block.rows) if self.block else 1
        width, height = grid.width() / size, grid.height() / size
        return QRectF(grid.left() + column * width, grid.top() + row * height, width, height)

    def minimumSizeHint(self) -> QSize:
        return self._size

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, _: QPaintEvent) -> None:
        if not (block := self.block):
            return
        painter, grid, line = QPainter(self), self._grid(), self._line
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for at, text in enumerate(self._title):
            box = QRectF(0, at * line, self.width(), line)
            self._text(painter, box, text, "ink", _ALIGN.AlignLeft, bold=True)
        self._text(
            painter,
            QRectF(grid.left(), grid.top() - 2 * line, grid.width(), line),
            block.column_axis,
            "muted",
        )
        painter.save()
        painter.translate(0, grid.bottom())
        painter.rotate(-90)
        self._text(painter, QRectF(0, 0, grid.height(), line), block.row_axis, "muted")
        painter.restore()

        # All column labels shrink alike. Where that would not do, the rows' labels name the grades.
        columns = block.columns
        scale = self._fitting(max(columns, key=len), self.cell_box(0, 0, grid).width() - 2, 1)
        if scale < 0.88 and len(columns) > 2:
            columns, scale = [name.split()[0] for name in columns], 1
        missed = QRectF()
        for row, cells in enumerate(block.cells):
            box = self.cell_box(row, 0, grid)
            side = QRectF(line, box.top(), grid.left() - line - 5, box.height())
            self._text(painter, side, block.rows[row], "ink", _ALIGN.AlignRight)
            top = QRectF(
                self.cell_box(0, row, grid).left(), grid.top() - line - 1, box.width(), line
            )
            self._text(painter, top, columns[row], "ink", scale=scale)
            for column, cell in enumerate(cells):
                self._cell(painter, self.cell_box(row, column, grid), cell)
                if cell.is_miss:
                    missed |= self.cell_box(row, column, grid)
        if not missed.isNull():
            self._outline(painter, missed, "danger")
        if self.hasFocus():
            self._outline(painter, self.cell_box(*self._place()).adjusted(3, 3, -3, -3), "accent")
        is_danger = block.caption.tone == "danger"
        for at, text in enumerate(self._caption, -len(self._caption)):
            box = QRectF(0, self.height() + at * line, self.width(), line)
            ink = "danger" if is_danger else "muted"
            self._text(painter, box, text, ink, _ALIGN.AlignLeft, bold=is_danger)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_cell = self._at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_cell else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (place := self._at(event.position())):
            self._list(*place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (row, column) = Qt.Key(event.key()), self._place()
        if self.block and key in _STEPS:
            size = len(self.block.rows)
            self._current = (row + _STEPS[key][0]) % size, (column + _STEPS[key][1]) % size
            self._describe()
            self.update()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._list(row, column)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (place := self._at(QPointF(event.pos()))):
            hint = tr("Click to list these objects.")
            QToolTip.showText(event.globalPos(), tooltip(f"{self._said(*place)}\n{hint}"), self)
            return True
        return super().event(event)

    @property
    def _line(self) -> float:
        return self.fontMetrics().height() + 1

    def _measure(self) -> None:
        """Ask for the room that every number needs, and wrap the title and the caption."""
        if not (block := self.block):
            return
        base, size = self.font().toString(), len(block.rows)
        cells = [cell for row in block.cells for cell in row]
        self._least_cell = 8 + max(
            *(text_width(base, self.figure(cell).text, 0.9, True) for cell in cells),
            *(text_width(base, cell.mark, _SMALLEST, False) for cell in cells),
            *(text_width(base, name, _SMALLEST, False) for name in block.columns if size == 2),
        )
        caption = block.caption.text if self._captioned else ""
        words = f"{block.title} {caption}".split(" ")
        width = max(
            250,
            self._line + 9 + self._row_labels(_SMALLEST) + size * self._least_cell,
            *(text_width(base, word, 1, True) for word in words),
        )
        self._title = wrapped(base, block.title, self.width(), True)
        self._caption = wrapped(base, caption, self.width(), block.caption.tone == "danger")
        lines = (11 if size > 2 else 9.5) + len(self._title) + len(self._caption)
        wanted = QSize(math.ceil(width), int(lines * self._line))
        if wanted != self._size:
            self._size = wanted
            self.updateGeometry()
        self.update()

    def _row_labels(self, scale: float) -> float:
        base, labels = self.font().toString(), self.block.rows if self.block else [""]
        return max(text_width(base, text, scale, False) for text in labels)

    def _grid(self) -> QRectF:
        line, size = self._line, len(self.block.rows) if self.block else 1
        spare = min(0.27 * self.width(), self.width() - line - 9 - size * self._least_cell)
        left = line + 8 + max(self._row_labels(_SMALLEST), min(self._row_labels(1), spare))
        top, below = (2.2 + len(self._title)) * line, (0.3 + len(self._caption)) * line
        return QRectF(left, top, self.width() - left - 1, self.height() - top - below)

    def _place(self) -> tuple[int, int]:
        last = len(self.block.rows) - 1 if self.block else 0
        return min(self._current[0], last), min(self._current[1], last)

    def _at(self, position: QPointF) -> tuple[int, int] | None:
        size = range(len(self.block.rows) if self.block else 0)
        places = ((row, column) for row in size for column in size)
        return next((place for place in places if self.cell_box(*place).contains(position)), None)

    def _list(self, row: int, column: int) -> None:
        def list_objects() -> None:
            if self.block:
                self._state.list_objects(self.block.cells[row][column].objects)

        when_up_to_date(self, list_objects)

    def _said(self, row: int, column: int) -> str:
        assert self.block is not None
        cell = self.block.cells[row][column]
        figures = tr(
            "{count} ({share} of the row), cost {cost}",
            count=Number(cell.count, "count"),
            share=Number(cell.row_share, "share"),
            cost=Number(cell.cost, "amount"),
        )
        where = f"{self.block.rows[row]} → {self.block.columns[column]}"
        return "\n".join(filter(None, [where, cell.name, figures, cell.mark]))

    def _describe(self) -> None:
        if self.block:
            self.setAccessibleDescription(
                f"{self._said(*self._place())}\n{self.block.caption.text}"
            )

    def _copy(self) -> None:
        if block := self.block:
            rows: list[list[Cell]] = [[f"{block.row_axis} \\ {block.column_axis}", *block.columns]]
            rows += [
                [name, *map(self.figure, cells)]
                for name, cells in zip(block.rows, block.cells, strict=True)
            ]
            copy_text(as_tab_separated(rows))

    def _cell(self, painter: QPainter, box: QRectF, cell: MatrixCell) -> None:
        painter.setPen(theme.colour("border"))
        painter.setBrush(
            theme.colour(
                "danger_tint" if cell.is_miss else "accent_tint" if cell.is_right else "card"
            )
        )
        painter.drawRect(box)
        if cell.mark:
            self._outline(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), "danger", 1.2)
        ink = "danger" if cell.is_miss and cell.count else "ink" if cell.count else "muted"
        scale = 1.35 if box.height() > 2.6 * self._line else 1.1
        names = [cell.name]
        is_tight = self._fitting(cell.name, box.width() - 6, 0.9) < 0.8
        if is_tight and box.height() > (3.3 + 0.9 * bool(cell.mark)) * self._line:
            names = textwrap.wrap(cell.name, int(0.7 * len(cell.name)), break_long_words=False)
        lines = [
            (self.figure(cell).text, ink, scale),
            *((name, "muted", 0.9) for name in names),
            (cell.mark, "danger", 0.9),
        ]
        lines = [line for line in lines if line[0]]
        top = box.center().y() - self._line * sum(size for *_, size in lines) / 2
        for index, (text, colour, size) in enumerate(lines):
            place = QRectF(box.left() + 3, top, box.width() - 6, self._line * size)
            self._text(painter, place, text, colour, scale=size, bold=not index)
            top = place.bottom()

    def _outline(self, painter: QPainter, box: QRectF, colour: str, width: float = 2) -> None:
        painter.setPen(QPen(theme.colour(colour), width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)

    def _fitting(self, text: str, width: float, scale: float) -> float:
        return fitted(self.font().toString(), text, int(width), scale, False)[0]

    def _text(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        colour: str,
        align: Qt.AlignmentFlag = _ALIGN.AlignHCenter,
        *,
        scale: float = 1,
        bold: bool = False,
    ) -> None:
        if text:
            _, font, shown = fitted(self.font().toString(), text, int(box.width()), scale, bold)
            painter.setFont(font)
            painter.setPen(theme.colour(colour))
            painter.drawText(box, int(align) | _UNCLIPPED, shown)
