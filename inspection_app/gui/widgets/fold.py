"""A link that unfolds parts which are seldom needed, such as the method or earlier decisions."""

from PySide6.QtWidgets import QPushButton, QWidget

from inspection_app.gui import icons
from inspection_app.gui.widgets.layout import Part, column, row


class Fold(QWidget):
    def __init__(self, title: str, *parts: Part) -> None:
        super().__init__()
        self.link, self._inside = QPushButton(title), QWidget()
        self.link.setObjectName("link")
        self.link.setCheckable(True)
        self.link.toggled.connect(self._unfold)
        self._inside.setLayout(column(*parts))
        self.setLayout(column(row(self.link, None), self._inside))
        self._unfold(False)

    def _unfold(self, is_open: bool) -> None:
        self.link.setIcon(icons.icon("chevron-down" if is_open else "chevron-right"))
        self._inside.setVisible(is_open)
