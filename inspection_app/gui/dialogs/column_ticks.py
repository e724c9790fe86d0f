"""The register's columns, each with a tick and with any reason to leave it out."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from inspection_app.content.baselines import guard
from inspection_app.core.baselines.leaks import Candidate
from inspection_app.gui import icons, theme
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
        # Room to read a warning.
        self.setMinimumSize(76 * self.fontMetrics().horizontalAdvance("0"), 200)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setHeaderLabels([tr("Column"), tr("What it holds, or a warning")])
        self.itemChanged.connect(self.changed)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(name for name, it in self.items.items() if it.checkState(0) == _TICKED)

    def offer(self, columns: Sequence[Candidate]) -> None:
        self._unsuspected = [it.name for it in columns if not it.suspicion and it.values]
        for column in columns:
            said = guard.why_suspect(column) or guard.what_it_holds(column)
            item = self.items[column.name] = QTreeWidgetItem([shortened(column.name, 30), said])
            item.setCheckState(0, _UNTICKED)
            item.setDisabled(not column.is_usable)
            item.setToolTip(0, tooltip(column.name))
            item.setToolTip(1, tooltip(said))
            item.setSizeHint(1, QSize(0, self.fontMetrics().height() + theme.GAP))
            item.setForeground(1, theme.colour("warning" if column.suspicion else "muted"))
            if column.suspicion:
                item.setIcon(1, icons.icon("triangle-alert"))
        # Those with a warning first, where they are seen.
        in_order = sorted(columns, key=lambda it: not it.suspicion)
        self.addTopLevelItems([self.items[it.name] for it in in_order])
        self.setColumnWidth(0, self.sizeHintForColumn(0) + theme.PAD)

    def tick(self, names: Collection[str]) -> None:
        """Tick these columns and no others."""
        with QSignalBlocker(self):
            for name, item in self.items.items():
                item.setCheckState(0, _TICKED if name in names else _UNTICKED)
        self.changed.emit()

    def tick_unsuspected(self) -> None:
        self.tick({*self._unsuspected, *self.ticked})
