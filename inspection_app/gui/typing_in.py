"""Values that are still being typed into a box."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

_KEY = QKeySequence.StandardKey
_BOXES = QAbstractSpinBox, QLineEdit, QPlainTextEdit, QComboBox
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def take_typed_value(within: QWidget) -> None:
    """Make the box in focus hand over the value that is being typed.

    A box does so when it loses the focus, which a shortcut does not cause.
    """
    focused = within.window().focusWidget()
    if isinstance(focused, QAbstractSpinBox):
        focused.interpretText()
    elif isinstance(focused, QLineEdit) and focused.isModified():
        focused.editingFinished.emit()


class WindowKeys(QObject):
    """Stops a box from keeping the window's shortcuts for itself.

    So in one that holds a setting, Ctrl+Z undoes the change, and not merely the text.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        if event.matches(_KEY.Undo) or event.matches(_KEY.Redo):
            return watched.objectName() != "search"
        if event.matches(_KEY.Paste):
            return False
        if not event.modifiers() & _COMMAND:
            return False
        keys = QKeySequence(event.keyCombination())
        commands = (it for menu in self._window.findChildren(QMenu) for it in menu.actions())
        return any(keys in command.shortcuts() for command in commands)

    def _watch(self, _old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, _BOXES) and new.window() is self._window:
            new.installEventFilter(self)
