"""A `Table` for Qt's item views."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from inspection_app.content.blocks import Cell, Table, is_danger
from inspection_app.content.numbers import Number
from inspection_app.gui import theme
from inspection_app.gui.widgets.layout import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROLE, _ALIGN = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._take(Table("", [], []))

    def set_table(self, table: Table) -> None:
        """Show this table. One of the same shape is changed in place.

        That keeps the selection, and is quick.
        """
        if (len(table.rows), table.headers) != (
            len(self.table.rows),
            self.table.headers,
        ) or not table.rows:
            self.beginResetModel()
            self._take(table)
            self.endResetModel()
        else:
            self._take(table)
            self.dataChanged.emit(
                self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
            )

    def row(self, row: int) -> Sequence[Cell]:
        return self._row(row)

    def cell(self, row: int, column: int) -> Cell:
        return self._row(row)[column]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._numeric)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role not in _ANSWERED:
            return None
        cell = self.cell(index.row(), index.column())
        if role == _ROLE.TextAlignmentRole:
            return self._alignment(index.column())
        if role == _ROLE.ForegroundRole:
            return theme.colour("danger") if is_danger(cell) else None
        if role == _ROLE.ToolTipRole:
            meaning = self.table.row_help[index.row()] if self.table.row_help else ""
            if isinstance(cell, Number):
                own = cell.why_undefined or cell.in_full
            else:
                own = "" if meaning else cell
            return tooltip(f"{own}\n{meaning}".strip())
        return str(cell)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.headers):
            return None
        if role == _ROLE.ToolTipRole:
            meanings = self.table.header_help
            return tooltip((meanings[section] if meanings else "") or self.table.headers[section])
        if role == _ROLE.TextAlignmentRole:
            return int(self._alignment(section)) | int(Qt.TextFlag.TextWordWrap)
        return self.table.headers[section] if role == _ROLE.DisplayRole else None

    def _take(self, table: Table) -> None:
        self.table = table
        self._row = lru_cache(256)(table.rows.__getitem__)
        columns = (
            zip(*table.rows[:20], strict=True) if len(table.rows) else [()] * len(table.headers)
        )
        self._numeric = [any(isinstance(cell, Number) for cell in column) for column in columns]

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return (
            _ALIGN.AlignRight if self._numeric[column] else _ALIGN.AlignLeft
        ) | _ALIGN.AlignVCenter


_ANSWERED = {
    _ROLE.DisplayRole,
    _ROLE.TextAlignmentRole,
    _ROLE.ForegroundRole,
    _ROLE.ToolTipRole,
    _ROLE.AccessibleTextRole,
}
