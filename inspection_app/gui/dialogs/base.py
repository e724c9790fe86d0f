"""What the program's own dialogs share."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QWidget

from inspection_app.gui.state.jobs import cancel_jobs
from inspection_app.gui.theme import PAD

# A dialog is no wider than a window that stands beside a spreadsheet.
_LEAST_WIDTH = 640


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        width = min(width, max(_LEAST_WIDTH, parent.window().width() - 2 * PAD))
        self.resize(QSize(width, height).boundedTo(self.screen().availableSize() - QSize(20, 50)))

    def fill(self, layout: QBoxLayout) -> None:
        layout.setContentsMargins(PAD, PAD, PAD, PAD)
        self.setLayout(layout)

    def fit_height(self) -> None:
        self.resize(self.width(), self.heightForWidth(self.width()))

    def done(self, result: int) -> None:
        cancel_jobs(self)
        super().done(result)
