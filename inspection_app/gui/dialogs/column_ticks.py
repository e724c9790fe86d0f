"""The register's columns, each with a tick and with any reason to leave it out."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from inspection_app.content.baselines import guard
from inspection_app.core.baselines.leaks import Candidate
from inspection_app.gui import theme
from inspection_app.gui.widgets.layout import tooltip
from inspection_app.language import shortened, tr

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ColumnTicks(QTreeWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.items: dict[str, QTreeWidgetItem] = {}
        self._unsuspected: list[str] = []
        self.setAccessibleName(tr("Columns"))
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setHeaderLabels([tr("Column"), tr("Holds"), tr("Warning")])
        self.itemChanged.connect(self.changed)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(name for name, it in self.items.items() if it.checkState(0) == _TICKED)

    def offer(self, columns: Sequence[Candidate]) -> None:
        self._unsuspected = [it.name for it in columns if not it.suspicion and it.values]
        height = self.fontMetrics().height() + theme.GAP
        for column in columns:
            reason = guard.why_suspect(column)
            item = QTreeWidgetItem(
                [shortened(column.name, 40), guard.what_it_holds(column), reason]
            )
            item.setCheckState(0, _UNTICKED)
            item.setDisabled(not column.is_usable)
            item.setToolTip(0, tooltip(column.name))
            item.setToolTip(2, tooltip(reason))
            item.setForeground(2, theme.colour("warning" if column.is_usable else "muted"))
            self.items[column.name] = item
            item.setSizeHint(
                1, QSize(self.fontMetrics().horizontalAdvance(item.text(1)) + 2 * theme.PAD, height)
            )
        # Those with a warning first, where they are seen.
        in_order = sorted(columns, key=lambda it: not it.suspicion)
        self.addTopLevelItems([self.items[it.name] for it in in_order])
        for at in range(self.columnCount()):
            self.resizeColumnToContents(at)

    def tick(self, names: Collection[str]) -> None:
        """These and no others."""
        with QSignalBlocker(self):
            for name, item in self.items.items():
                item.setCheckState(0, _TICKED if name in names else _UNTICKED)
        self.changed.emit()

    def tick_unsuspected(self) -> None:
        self.tick({*self._unsuspected, *self.ticked})
