"""The firm's name and logo, which are remembered for every report."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.errors import InputError
from inspection_app.gui.messages import ask_open_paths, refuse
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.language import tr
from inspection_app.reports.firm import read_logo

_LOGO = QSize(240, 80)


class FirmEditor(QWidget):
    changed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.name, self.logo = QLineEdit(preferences.firm.name), label()
        self.name.textEdited.connect(self._rename)
        self._remove = button(tr("Remove logo"), lambda: self._keep(None))
        note = label(tr("They head every report, and are remembered on this computer."))
        note.setWordWrap(True)
        self.setLayout(
            column(
                label(tr("The firm's name"), self.name),
                self.name,
                self.logo,
                row(button(tr("Choose logo…"), self._choose), self._remove, None),
                note,
            )
        )
        self._show(preferences.firm.logo)

    def _rename(self, name: str) -> None:
        self._preferences.set_text("firm", name)
        self.changed.emit()

    def _choose(self) -> None:
        kinds = f"{tr('Pictures')} (*.png *.jpg *.jpeg)"
        for path in ask_open_paths(self, tr("Logo"), kinds, many=False):
            self._keep(path)

    def _keep(self, path: Path | None) -> None:
        try:
            self._preferences.set_logo(read_logo(path) if path else b"")
        except InputError as error:
            refuse(self, error)
        self._show(self._preferences.firm.logo)
        self.changed.emit()

    def _show(self, logo: bytes) -> None:
        picture = QPixmap()
        if picture.loadFromData(logo):
            smoothly = Qt.TransformationMode.SmoothTransformation
            self.logo.setPixmap(picture.scaled(_LOGO, Qt.AspectRatioMode.KeepAspectRatio, smoothly))
        self.logo.setVisible(bool(logo))
        self._remove.setEnabled(bool(logo))
