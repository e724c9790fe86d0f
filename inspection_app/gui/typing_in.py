"""Values that are still being typed into a box."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

_KEY = QKeySequence.StandardKey


def take_typed_value(within: QWidget) -> None:
    """A box hands over its value when it loses the focus, which a shortcut does not cause."""
    focused = within.window().focusWidget()
    if isinstance(focused, QAbstractSpinBox):
        focused.interpretText()
    elif isinstance(focused, QLineEdit) and focused.isModified():
        focused.editingFinished.emit()


class UndoKeys(QObject):
    """In a box that holds a setting, Ctrl+Z undoes the change, and not merely the text."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.matches(_KEY.Undo) or event.matches(_KEY.Redo))
        )

    def _watch(self, _old: QWidget | None, new: QWidget | None) -> None:
        is_box = isinstance(new, QAbstractSpinBox | QLineEdit) and new.objectName() != "search"
        if new and is_box and new.window() is self._window:
            new.installEventFilter(self)
