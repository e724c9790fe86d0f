"""The cells of a table: columns that share the width, and an interval under its figure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from inspection_app.content.blocks import Cell, ObjectName, Table, is_danger
from inspection_app.content.numbers import Number
from inspection_app.gui import theme
from inspection_app.gui.widgets.table_model import Index, TableModel
from inspection_app.gui.widgets.veil import when_up_to_date

if TYPE_CHECKING:
    from inspection_app.core.decision.cells import Selection

_PADDING, _MOST_WIDTH, _ROWS_MEASURED = theme.GAP, 260, 60
# In letters. Longer text is a note, which a tooltip gives in full.
_LONGEST_WHOLE = 100
_ALIGN = Qt.AlignmentFlag


class Grid(QTableView):
    """Shows a table's cells, and is as tall as its rows, up to `most_rows` unless it `wraps`.

    With None for `most_rows` it takes the height that it is given.
    """

    # A count was clicked: its model's name, and the `Selection` of its objects.
    objects_chosen = Signal(str, object)
    # With the place of the object whose card is wanted.
    object_opened = Signal(int)

    def __init__(self, most_rows: int | None, wraps: bool) -> None:
        super().__init__()
        self.cells, self.wraps, self.two_lines = TableModel(self), wraps, False
        self._most_rows, self._always_wraps = most_rows, wraps
        self.setModel(self.cells)
        self.setItemDelegate(_Painter(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMouseTracking(True)
        self.clicked.connect(self._choose)
        self.doubleClicked.connect(lambda index: self._open(self.object_in(index.row())))
        self.verticalScrollBar().valueChanged.connect(self._widen)
        self.horizontalScrollBar().valueChanged.connect(lambda: self.viewport().update())

    def set_table(self, table: Table, *, refit: bool = True) -> None:
        self.cells.set_table(table)
        self.setAccessibleName(table.title or self.accessibleName() or ", ".join(table.headers))
        if refit:
            self.horizontalHeader().setVisible(bool(table.headers))
            self._fit()
        else:
            self._widen()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()
        else:
            self._widen()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        index = self.indexAt(event.position().toPoint())
        leads_on = index.isValid() and _is_link(self.cells.cell(index.row(), index.column()))
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if leads_on else Qt.CursorShape.ArrowCursor
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self._objects_at(self.currentIndex()):
            when_up_to_date(self, lambda: self._choose(self.currentIndex()))
        elif is_enter and self.object_in(self.currentIndex().row()):
            when_up_to_date(self, lambda: self._open(self.object_in(self.currentIndex().row())))
        else:
            super().keyPressEvent(event)

    def _objects_at(self, index: Index) -> "tuple[str, Selection] | None":
        cell = self.cells.cell(index.row(), index.column()) if index.isValid() else None
        return cell.objects if isinstance(cell, Number) else None

    def _choose(self, index: Index) -> None:
        if objects := self._objects_at(index):
            self.objects_chosen.emit(*objects)
        elif isinstance(name := self.cells.cell(index.row(), index.column()), ObjectName):
            self._open(name)

    @property
    def selected_rows(self) -> list[range]:
        selection = self.selectionModel().selection()
        spans = (selection.at(at) for at in range(selection.count()))
        return [range(span.top(), span.bottom() + 1) for span in spans]

    def object_in(self, row: int) -> ObjectName | None:
        cells = self.cells.row(row) if 0 <= row < self.cells.rowCount() else ()
        return next((it for it in cells if isinstance(it, ObjectName)), None)

    def _open(self, name: ObjectName | None) -> None:
        if name is not None:
            self.object_opened.emit(name.place)

    def shows_whole(self, number: Number, box: QRect) -> bool:
        """Return whether the number is in full view. Scrolling sideways may hide a part of it."""
        if not self.horizontalScrollBar().maximum():
            return True
        return self._needed(number) <= box.right() + 1 <= self.viewport().width()

    def _in_view(self) -> list[Sequence[Cell]]:
        top = max(0, self.rowAt(0))
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return [self.cells.row(at) for at in range(top, min(top + count, self.cells.rowCount()))]

    def _widen(self) -> None:
        """Refit the columns if a wider cell comes into view: a long list is not measured whole."""
        columns = enumerate(zip(*self._in_view(), strict=True))
        if not self.wraps and any(
            max(map(self._needed, cells)) + 2 * _PADDING > self.columnWidth(at)
            for at, cells in columns
        ):
            self._fit()

    def _needed(self, cell: Cell) -> float:
        """Return the width that a cell needs. Only long text is cut short, and never a number."""
        measure = self.fontMetrics().horizontalAdvance
        if not isinstance(cell, Number):
            return measure(cell) if self.wraps or len(cell) <= _LONGEST_WHOLE else _MOST_WIDTH
        if self.two_lines:
            return max(
                measure(cell.text),
                QFontMetrics(theme.font(self.font(), theme.SMALL)).horizontalAdvance(cell.range),
            )
        return measure(str(cell))

    def _fit(self) -> None:
        table, metrics = self.cells.table, self.fontMetrics()
        rows = list(table.rows[:_ROWS_MEASURED])
        self.wraps = self._always_wraps or (
            len(rows) == len(table.rows)
            and all(len(it) <= _LONGEST_WHOLE for row in rows for it in row if isinstance(it, str))
        )
        self.two_lines = bool(table.headers) and any(
            isinstance(it, Number) and it.interval for row in rows for it in row
        )
        widths = self._widths(table, [*rows, *self._in_view()])
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

        def height(texts: Sequence[Cell]) -> int:
            boxes = (QRect(0, 0, width - 2 * _PADDING, 0) for width in widths)
            wrapped = zip(boxes, texts, strict=False)
            return max(
                (
                    metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, it).height()
                    for box, it in wrapped
                    if isinstance(it, str)
                ),
                default=0,
            )

        header = min(height(table.headers), 5 * metrics.height()) + 8 if table.headers else 0
        self.horizontalHeader().setFixedHeight(header)
        spacing = theme.GAP if table.headers or self._always_wraps else theme.TIGHT
        line = metrics.height() * (1 + self.two_lines) + spacing
        self.verticalHeader().setDefaultSectionSize(line)
        heights = [max(line, height(row) + spacing) if self.wraps else line for row in rows]
        for row, tall in enumerate(heights):
            self.setRowHeight(row, tall)
        if self._most_rows:
            body = sum(heights if self._always_wraps else heights[: self._most_rows])
            bar = self.horizontalScrollBar().sizeHint().height() * (
                sum(widths) > self.viewport().width()
            )
            self.setFixedHeight(header + body + bar + 2 * self.frameWidth())

    def _widths(self, table: Table, rows: list[Sequence[Cell]]) -> list[int]:
        """Return each column's width.

        Room goes first to what cannot wrap, then to whole cells, and then to whole headers.
        """
        measure, room = self.fontMetrics().horizontalAdvance, self.viewport().width()

        def narrowest(cell: Cell) -> float:
            if isinstance(cell, str) and self.wraps:
                return max(map(measure, cell.split(" ")))
            return self._needed(cell)

        stages = []
        for column in range(self.cells.columnCount()):
            title, cells = (
                table.headers[column] if table.headers else "",
                [it[column] for it in rows],
            )
            # A header may wrap, but not inside a word, and not onto many lines.
            wrapped = min(
                max([measure(title) / 2.6, *map(measure, title.split(" "))]) + 6, _MOST_WIDTH
            )
            least = max([wrapped, *map(narrowest, cells)])
            short = max([least, *(min(self._needed(it), _MOST_WIDTH / 2) for it in cells)])
            whole = max([least, *map(self._needed, cells)])
            ample = max(whole, min(measure(title) + 6, _MOST_WIDTH))
            stages.append(
                [it + 2 * _PADDING + 2 for it in (least, short, whole, ample, ample * 50)]
            )
        widths = [it[0] for it in stages]
        for wished in zip(*stages, strict=True):
            lacking, spare = sum(wished) - sum(widths), max(0, room - sum(widths))
            share = min(1, spare / lacking) if lacking else 0
            widths = [has + share * (wish - has) for has, wish in zip(widths, wished, strict=True)]
        return [*map(int, widths)]


def _is_link(cell: Cell) -> bool:
    return isinstance(cell, ObjectName) or (isinstance(cell, Number) and cell.objects is not None)


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, 20)  # the grid sets every size itself

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, box = self._grid, option.rect
        cell = grid.cells.cell(index.row(), index.column())
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("accent_tint"))
        painter.setPen(theme.colour("border", 0.6))
        painter.drawLine(box.bottomLeft(), box.bottomRight())
        box = box.adjusted(_PADDING, 0, -_PADDING, 0)
        is_link, font = _is_link(cell), QFont(option.font)
        font.setUnderline(is_link and isinstance(cell, Number))
        painter.setFont(font)
        painter.setPen(
            theme.colour("danger" if is_danger(cell) else "accent" if is_link else "ink")
        )
        if is_link and option.state & QStyle.StateFlag.State_HasFocus:
            painter.drawRect(option.rect.adjusted(2, 2, -3, -3))
        if isinstance(cell, Number) and not grid.shows_whole(cell, box):
            # Half a number would read as another number.
            box = box.intersected(grid.viewport().rect())
            if box.width() >= option.fontMetrics.horizontalAdvance("…"):
                painter.drawText(box, _ALIGN.AlignCenter, "…")
        elif not isinstance(cell, Number):
            text = (
                cell
                if grid.wraps
                else option.fontMetrics.elidedText(
                    " ".join(cell.splitlines()), Qt.TextElideMode.ElideMiddle, box.width()
                )
            )
            painter.drawText(
                box, _ALIGN.AlignVCenter | (Qt.TextFlag.TextWordWrap if grid.wraps else 0), text
            )
        elif not (grid.two_lines and cell.interval):
            painter.drawText(box, _ALIGN.AlignRight | _ALIGN.AlignVCenter, str(cell))
        else:
            painter.drawText(
                box.adjusted(0, 4, 0, 0), _ALIGN.AlignRight | _ALIGN.AlignTop, cell.text
            )
            painter.setFont(theme.font(option.font, theme.SMALL))
            painter.setPen(theme.colour("muted"))
            painter.drawText(
                box.adjusted(0, 0, 0, -4), _ALIGN.AlignRight | _ALIGN.AlignBottom, cell.range
            )
