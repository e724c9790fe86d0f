"""A matrix whose cells can be clicked, or reached by the arrow keys, to list their objects."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from inspection_app.content.blocks import Cell, Matrix, MatrixCell
from inspection_app.content.numbers import Number
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.clipboard import add_copy_action, as_tab_separated, copy_text
from inspection_app.gui.widgets.layout import tooltip
from inspection_app.gui.widgets.matrix_drawing import MatrixDrawing, outline
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr, trn

_STEPS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class MatrixView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.block: Matrix | None = None
        self._state, self._current = state, (0, 0)
        self._drawing: MatrixDrawing | None = None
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

    def cell_box(self, row: int, column: int) -> QRectF:
        return self._drawing.cell_box(row, column, self.height()) if self._drawing else QRectF()

    def minimumSizeHint(self) -> QSize:
        return self._drawing.least_size if self._drawing else QSize()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, _: QPaintEvent) -> None:
        if not self._drawing:
            return
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._drawing.paint(painter, self.height())
        if self.hasFocus():
            outline(painter, self.cell_box(*self._place()).adjusted(3, 3, -3, -3), "accent")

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

    def _measure(self) -> None:
        if not self.block:
            return
        before = self.minimumSizeHint()
        figures = [[self.figure(cell).text for cell in row] for row in self.block.cells]
        self._drawing = MatrixDrawing(self.block, figures, self.font(), self.width())
        if self.minimumSizeHint() != before:
            self.updateGeometry()
        self.update()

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
        cost = Number(cell.cost, "amount")
        figures = tr(
            "{count} ({share} of the row), cost {cost}",
            count=Number(cell.count, "count"),
            share=Number(cell.row_share, "share"),
            cost=cost.in_full or cost,
        )
        where = f"{self.block.rows[row]} → {self.block.columns[column]}"
        misses = trn("{n} unfit passed as fit", "{n} unfit passed as fit", cell.misses)
        among = (
            tr("Among them: {misses}", misses=misses) if cell.misses and not cell.is_miss else ""
        )
        return "\n".join(filter(None, [where, cell.name, figures, among]))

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
