"""Pictures of a report's pages, as wide as there is room for."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QListWidget, QListWidgetItem

from inspection_app.language import tr

DOTS_PER_INCH = 80
_PAGE = QSize(662, 936)  # A4
_SPACING = 6


class PagePreview(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSpacing(_SPACING)
        self.setMovement(QListView.Movement.Static)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.setStyleSheet("QListWidget { background: #8a929a; color: black }")
        self.addItem(tr("Working…"))

    def show_pages(self, pictures: list[bytes]) -> None:
        place = self.verticalScrollBar().value()
        self.clear()
        for picture in pictures:
            page = QPixmap()
            page.loadFromData(picture)
            self.addItem(QListWidgetItem(QIcon(page), ""))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setIconSize(_PAGE * min(1, (self.viewport().width() - 4 * _SPACING) / _PAGE.width()))
        super().resizeEvent(event)
