"""The list of pages on the left, which gives up its words where the window is small."""

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from inspection_app.gui import icons, theme
from inspection_app.gui.catalogue import GROUPS, PAGES, START
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import GAP, TIGHT
from inspection_app.gui.widgets.layout import column, tooltip
from inspection_app.language import tr

_KEY = Qt.ItemDataRole.UserRole
# A narrower window keeps its width for the page.
_NARROWEST_WITH_WORDS = 860


class Rail(QFrame):
    # Once, after the window's first frame.
    first_drawn = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("rail")
        self._state, self.has_words = state, True
        self.items: dict[str, QListWidgetItem] = {}
        self._headings: list[QListWidgetItem] = []
        self.pages = QListWidget()
        self.pages.setObjectName("pages")
        self.pages.setAccessibleName(tr("The pages"))
        self.pages.setIconSize(QSize(icons.SIZE, icons.SIZE))
        self.pages.setItemDelegate(_Rows(self))
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for group, pages in GROUPS.items():
            if group:
                self._headings.append(QListWidgetItem(tr(group), self.pages))
                self._headings[-1].setFlags(Qt.ItemFlag.NoItemFlags)
            for key, page in pages.items():
                item = QListWidgetItem(tr(page.name), self.pages)
                item.setData(_KEY, key)
                item.setToolTip(tooltip(f"{tr(page.name)} ({page.shortcut})\n{tr(page.question)}"))
                self.items[key] = item
        self._width_with_words = self.pages.sizeHintForColumn(0) + 4 * GAP
        self.pages.currentItemChanged.connect(lambda item: state.requested.emit(item.data(_KEY)))
        layout = column(self.pages)
        layout.setContentsMargins(TIGHT, TIGHT, TIGHT, TIGHT)
        self.setLayout(layout)
        state.opened.connect(self._enable)
        self._enable()

    def mark(self, key: str) -> None:
        with QSignalBlocker(self.pages):
            self.pages.setCurrentItem(self.items[key])

    def fit(self, room: QSize) -> None:
        """Fit the rail to the window.

        Rows close up, and headings become lines, before any page has to be scrolled to.
        """
        self.has_words = room.width() >= _NARROWEST_WITH_WORDS
        line, free = max(self.fontMetrics().height(), icons.SIZE), room.height() - 3 * TIGHT
        has_headings = self.has_words and free >= self.pages.count() * (line + GAP + TIGHT)
        heading = line + GAP + TIGHT if has_headings else GAP
        share = (free - heading * len(self._headings)) // len(self.items)
        row = min(max(share, line + TIGHT), line + 2 * GAP)
        for item in self._headings:
            item.setSizeHint(QSize(0, heading))
        for item in self.items.values():
            item.setSizeHint(QSize(0, row))
        scroller = self.pages.verticalScrollBar().sizeHint().width() if share < row else 0
        bare = icons.SIZE + 4 * GAP
        self.setFixedWidth((self._width_with_words if self.has_words else bare) + scroller)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # After the first frame, which the icons would delay.
        if self.items[START].icon().isNull():
            QTimer.singleShot(0, self, self._add_icons)

    def _add_icons(self) -> None:
        if not self.items[START].icon().isNull():
            return
        for key, item in self.items.items():
            item.setIcon(icons.icon(PAGES[key].icon))
        self.first_drawn.emit()

    def _enable(self) -> None:
        usable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        for key, item in self.items.items():
            is_open = key == START or self._state.is_open
            item.setFlags(usable if is_open else Qt.ItemFlag.NoItemFlags)


class _Rows(QStyledItemDelegate):
    """Leaves out the words that have no room. A screen reader still hears them."""

    def __init__(self, rail: Rail) -> None:
        super().__init__(rail)
        self._rail = rail

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.text = f" {option.text}" if self._rail.has_words else ""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        if index.data(_KEY):
            super().paint(painter, option, index)
            return
        box = option.rect.adjusted(GAP, 0, -GAP, 0)
        painter.save()
        if box.height() > GAP:
            painter.setPen(theme.colour("muted"))
            painter.setFont(theme.font(option.font, theme.SMALL, bold=True))
            painter.drawText(box.adjusted(0, 0, 0, -2), Qt.AlignmentFlag.AlignBottom, index.data())
        else:
            painter.setPen(theme.colour("border"))
            painter.drawLine(box.left(), box.center().y(), box.right(), box.center().y())
        painter.restore()
