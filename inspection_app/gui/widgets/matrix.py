"""A matrix whose cells can be clicked, or reached by the arrow keys, to list their objects."""

import textwrap
from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from inspection_app.content.blocks import Cell, Matrix, MatrixCell
from inspection_app.content.numbers import Number
from inspection_app.gui import theme
from inspection_app.gui.state import State
from inspection_app.gui.widgets.clipboard import add_menu_action, as_tab_separated, copy_text
from inspection_app.gui.widgets.layout import tooltip
from inspection_app.language import tr

_ALIGN = Qt.AlignmentFlag
_UNCLIPPED = int(_ALIGN.AlignVCenter) | int(Qt.TextFlag.TextDontClip)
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
        state.matrix_mode_changed.connect(self.update)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        add_menu_action(self, tr("Copy table"), self._copy, QKeySequence.StandardKey.Copy)

    def show_block(self, block: Matrix) -> None:
        resized = self.block is None or len(block.rows) != len(self.block.rows)
        self.block = block
        self.setAccessibleName(block.title)
        self._describe()
        if resized:
            self.updateGeometry()
        self.update()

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
        lines = 13 if self.block and len(self.block.rows) > 2 else 11.5
        return QSize(250, int((lines - (not self._captioned)) * self._line))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, _: QPaintEvent) -> None:
        if not (block := self.block):
            return
        painter, grid, line = QPainter(self), self._grid(), self._line
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._text(
            painter,
            QRectF(0, 0, self.width(), line),
            block.title,
            "ink",
            _ALIGN.AlignLeft,
            bold=True,
        )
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
        if not self._captioned:
            return
        caption, is_danger = block.caption, block.caption.tone == "danger"
        box = QRectF(0, self.height() - line, self.width(), line)
        self._text(
            painter,
            box,
            caption.text,
            "danger" if is_danger else "muted",
            _ALIGN.AlignLeft,
            bold=is_danger,
        )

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

    def _grid(self) -> QRectF:
        labels = self.block.rows if self.block else [""]
        widest = max(self.fontMetrics().horizontalAdvance(text) for text in labels)
        left, top = self._line + min(widest, 0.27 * self.width()) + 8, 3.2 * self._line
        return QRectF(
            left,
            top,
            self.width() - left - 1,
            self.height() - top - (0.3 + self._captioned) * self._line,
        )

    def _place(self) -> tuple[int, int]:
        last = len(self.block.rows) - 1 if self.block else 0
        return min(self._current[0], last), min(self._current[1], last)

    def _at(self, position: QPointF) -> tuple[int, int] | None:
        size = range(len(self.block.rows) if self.block else 0)
        places = ((row, column) for row in size for column in size)
        return next((place for place in places if self.cell_box(*place).contains(position)), None)

    def _list(self, row: int, column: int) -> None:
        if self.block:
            self._state.list_objects(self.block.cells[row][column].objects)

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
        return _fitted(self.font().toString(), text, int(width), scale, False)[0]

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
            _, font, shown = _fitted(self.font().toString(), text, int(box.width()), scale, bold)
            painter.setFont(font)
            painter.setPen(theme.colour(colour))
            painter.drawText(box, int(align) | _UNCLIPPED, shown)


@lru_cache(512)
def _fitted(base: str, text: str, width: int, scale: float, bold: bool) -> tuple[float, QFont, str]:
    """Text shrinks a little to fit, before it is ever cut."""
    font = QFont()
    font.fromString(base)
    size = font.pointSizeF()
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    while True:
        font.setPointSizeF(size * scale)
        metrics = QFontMetricsF(font)
        if scale <= 0.7 or metrics.horizontalAdvance(text) <= width:
            return scale, font, metrics.elidedText(text, Qt.TextElideMode.ElideRight, width + 1)
        scale -= 0.04
