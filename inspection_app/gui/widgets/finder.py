"""A box that finds any object of the stock by its id, or by a value in its columns."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from inspection_app.content.field.card import found_text
from inspection_app.core.study.finding import search
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.layout import column, label, row
from inspection_app.language import tr

_MOST = 50


class Finder(QWidget):
    # With the object's place.
    found = Signal(int)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._job, self._places = state, Job(self), list[int]()
        self.box = QLineEdit(placeholderText=tr("its id, or a value in any column"))
        self.box.textEdited.connect(lambda: self._search(opens=False))
        self.matches, self.note = QListWidget(), label()
        self.matches.setAccessibleName(tr("The objects that match"))
        self.matches.setFixedHeight(7 * self.fontMetrics().height())
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.matches.itemClicked.connect(self._open_current)
        self.setLayout(column(row(label(tr("Find"), self.box), self.box), self.matches, self.note))
        self.suggest("")

    def suggest(self, text: str, note: str = "") -> None:
        """Put a suggestion in the box: Enter takes it, and typing replaces it."""
        self._job.cancel()
        self.box.setText(text)
        self.box.selectAll()
        self.matches.hide()
        self._say(note)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.matches.hasFocus():
            self._open_current()
        elif is_enter:
            self._search(opens=True)
        elif event.key() == Qt.Key.Key_Down and self.matches.isVisible():
            self.matches.setFocus()
        else:
            super().keyPressEvent(event)

    def _search(self, opens: bool) -> None:
        text, stock = self.box.text().strip(), self._state.study.stock
        show = partial(self._show, text, opens)
        self._job.start(partial(search, stock, text, _MOST), show, patience=BRIEFLY)

    def _show(self, text: str, opens: bool, places: list[int]) -> None:
        study, self._places = self._state.study, places
        self.matches.clear()
        self.matches.addItems([found_text(study, it) for it in places])
        self.matches.setCurrentRow(0)
        self.matches.setVisible(bool(places))
        self._say(tr("No object matches.") if text and not places else "")
        # A grade must not land on an object whose id merely holds what was typed.
        if opens and places and study.stock.id_of(places[0]).casefold() == text.casefold():
            self._open_current()
        elif opens and places:
            self._say(
                tr("No object has just this id, so nothing was opened or saved. Press ↓ to choose.")
            )

    def _open_current(self) -> None:
        self.found.emit(self._places[self.matches.currentRow()])

    def _say(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))
