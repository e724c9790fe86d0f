"""The cells of a table: columns that share the width, and an interval under its figure."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from inspection_app.content.blocks import Cell, Table, is_danger
from inspection_app.content.numbers import Number
from inspection_app.gui import theme
from inspection_app.gui.widgets.table_model import Index, TableModel

_PADDING, _MOST_WIDTH, _ROWS_MEASURED = 10, 260, 60
_ALIGN = Qt.AlignmentFlag


class Grid(QTableView):
    """Up to `most_rows` it is as tall as its rows; with None it takes the height it is given."""

    def __init__(self, most_rows: int | None, wraps: bool) -> None:
        super().__init__()
        self.cells, self.wraps, self.two_lines = TableModel(self), wraps, False
        self._most_rows = most_rows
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

    def set_table(self, table: Table, *, refit: bool = True) -> None:
        self.cells.set_table(table)
        self.setAccessibleName(table.title or self.accessibleName())
        if refit:
            self.horizontalHeader().setVisible(bool(table.headers))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        table, metrics = self.cells.table, self.fontMetrics()
        rows = list(table.rows[:_ROWS_MEASURED])
        self.two_lines = bool(table.headers) and any(
            isinstance(it, Number) and it.interval for row in rows for it in row
        )
        widths = self._widths(table, rows)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

        def height(texts: Sequence[Cell]) -> int:
            boxes = (QRect(0, 0, width - 2 * _PADDING, 0) for width in widths)
            wrapped = zip(boxes, texts, strict=False)
            return max(
                (
                    metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, str(it)).height()
                    for box, it in wrapped
                ),
                default=0,
            )

        header = min(height(table.headers), 3 * metrics.height()) + 8 if table.headers else 0
        self.horizontalHeader().setFixedHeight(header)
        line = metrics.height() * (1 + self.two_lines) + (8 if table.headers else 4)
        self.verticalHeader().setDefaultSectionSize(line)
        heights = [height(row) + 8 for row in rows] if self.wraps else []
        for row, tall in enumerate(heights):
            self.setRowHeight(row, tall)
        if self._most_rows:
            body = sum(heights) or line * min(len(table.rows), self._most_rows)
            bar = self.horizontalScrollBar().sizeHint().height() * (
                sum(widths) > self.viewport().width()
            )
            self.setFixedHeight(header + body + bar + 2 * self.frameWidth())

    def _widths(self, table: Table, rows: list[Sequence[Cell]]) -> list[int]:
        measure, room = self.fontMetrics().horizontalAdvance, self.viewport().width()

        def needed(cell: Cell) -> float:
            if isinstance(cell, Number) and self.two_lines:
                return max(measure(cell.text), 0.9 * measure(cell.range))
            return measure(str(cell)[:100])

        least = []
        for column in range(self.cells.columnCount()):
            title = table.headers[column] if table.headers else ""
            # A header may wrap, but not inside a word, and not onto many lines.
            of_header = max([measure(title) / 2.2, *map(measure, title.split(" "))]) + 6
            of_cells = max((needed(row[column]) for row in rows), default=0)
            least.append(
                min(max(of_header, of_cells), _MOST_WIDTH if table.headers else room * 0.7)
                + 2 * _PADDING
                + 2
            )
        if not least:
            return []
        if self.wraps and sum(least) > room and len(least) > 1:
            first = int(min(least[0], room / 3))
            return [first] + [(room - first) // (len(least) - 1)] * (len(least) - 1)
        spare = max(0, room - sum(least))
        return [int(width + spare * width / sum(least)) for width in least]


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
        painter.setFont(option.font)
        painter.setPen(theme.colour("danger" if is_danger(cell) else "ink"))
        if not isinstance(cell, Number):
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
            small = QFont(option.font)
            small.setPointSizeF(0.88 * small.pointSizeF())
            painter.setFont(small)
            painter.setPen(theme.colour("muted"))
            painter.drawText(
                box.adjusted(0, 0, 0, -4), _ALIGN.AlignRight | _ALIGN.AlignBottom, cell.range
            )
