"""Covers a page while its numbers are out of date, and holds back whatever would use them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from inspection_app.gui.typing_in import take_typed_value
from inspection_app.language import tr


class Veil(QLabel):
    def __init__(self, page: QWidget) -> None:
        super().__init__(page, wordWrap=True, margin=20)
        self.setAutoFillBackground(True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._held_back: Callable[[], None] | None = None
        self._has_failed = False

    def cover(self) -> None:
        self._has_failed = False
        self.setText(tr("Working…"))
        self.show()

    def cover_failure(self) -> None:
        self._has_failed, self._held_back = True, None
        self.setText(
            tr(
                "This page could not be worked out, because of a fault in the program. Your work "
                "is unchanged."
            )
        )
        self.show()

    def hold_back(self, action: Callable[[], None] | None) -> None:
        """Keep the action for `release`: only the last, so that impatient clicks do not pile up."""
        self._held_back = None if self._has_failed else action

    def release(self) -> None:
        action, self._held_back = self._held_back, None
        if action:
            action()


def when_up_to_date(widget: QWidget, action: Callable[[], None]) -> None:
    """Act once the widget's page shows the study as it is now, with any value being typed.

    Every copy and export from a page goes through here: keys still reach what a veil covers.
    """
    if not took_typed_value(widget):
        return
    veil = _veil_over(widget)
    if veil and not veil.isHidden():
        veil.hold_back(action)
    else:
        action()


def took_typed_value(widget: QWidget) -> bool:
    """Take any value being typed. Return False where it was refused, and a message now says so."""
    take_typed_value(widget)
    return QApplication.activeModalWidget() in (None, widget.window())


def _veil_over(widget: QWidget | None) -> Veil | None:
    if widget is None:
        return None
    own = widget.findChild(Veil, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return own or _veil_over(widget.parentWidget())
