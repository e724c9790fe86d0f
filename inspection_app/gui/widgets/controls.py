"""Controls that show a setting or a choice, and change it."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from PySide6.QtCore import QDate, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDateEdit,
    QDoubleSpinBox,
    QListWidget,
    QListWidgetItem,
    QPushButton,
)

from inspection_app.core.written_numbers import as_number
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.layout import button
from inspection_app.language import localised, shortened

_ISO = Qt.DateFormat.ISODate
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def command_button(state: State, text: str, name: str, *, primary: bool = False) -> QPushButton:
    """Return a button that runs the menus' command of that name."""
    return button(text, lambda: state.requested.emit(f"command/{name}"), primary=primary)


class DateBox(QDateEdit):
    def __init__(self, day: str = "") -> None:
        """Start at `day`, which is YYYY-MM-DD, or empty for today."""
        super().__init__(QDate.fromString(day, _ISO) if day else QDate.currentDate())
        self.setDisplayFormat("yyyy-MM-dd")
        self.setCalendarPopup(True)

    @property
    def day(self) -> str:
        return self.date().toString(_ISO)


class Checklist(QListWidget):
    def __init__(self, options: Sequence[tuple[str, str]], ticked: Collection[str]) -> None:
        """List the options to tick. Each is its name as shown, and its value."""
        super().__init__()
        self._values = [value for _, value in options]
        for name, value in options:
            QListWidgetItem(name, self).setCheckState(_TICKED if value in ticked else _UNTICKED)

    @property
    def ticked(self) -> list[str]:
        return [it for at, it in enumerate(self._values) if self.item(at).checkState() == _TICKED]


class Choice(QComboBox):
    """Offers a list of named values. `chosen` hears the user, and not `offer`."""

    def __init__(self, chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda index: chosen(self._values[index]))

    def offer(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        names = [shortened(name, 48) for name, _ in options]
        self._values = [value for _, value in options]
        if names != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(names)
        self.setCurrentIndex(self._values.index(current) if current in self._values else -1)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()  # Qt's own stays as it was for the empty list

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change it


class NumberBox(QDoubleSpinBox):
    """Takes a decimal point or comma in any language, and shows no needless zeros."""

    def __init__(self, low: float, high: float, step: float) -> None:
        super().__init__(decimals=12, minimum=low, maximum=high, singleStep=step)
        self.setKeyboardTracking(False)
        self.make_room_for("00.000 %")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: float) -> None:
        if self.textFromValue(value) != self.textFromValue(self.value()):
            with QSignalBlocker(self):
                self.setValue(value)
        self.make_room_for(self.text())

    def make_room_for(self, text: str) -> None:
        needed = self.fontMetrics().horizontalAdvance(text) + 30  # with the arrows
        self.setMinimumWidth(max(self.minimumWidth(), needed))

    def textFromValue(self, value: float) -> str:
        return localised(f"{value:.12g}")

    def valueFromText(self, text: str) -> float:
        number = self._parsed(text)
        return self.value() if number is None else number

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        number = self._parsed(text)
        is_right = number is not None and self.minimum() <= number <= self.maximum()
        state = QValidator.State.Acceptable if is_right else QValidator.State.Intermediate
        return state, text, position

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _parsed(self, text: str) -> float | None:
        return as_number(text.replace("%", ""))


class SettingBox(NumberBox):
    """Shows and edits a numeric setting. Given a `specialValueText`, 0 stands for None."""

    def __init__(
        self, state: State, name: str, low: float, high: float, *, percent: bool = False
    ) -> None:
        super().__init__(low, high, 1 if percent else 0.01)
        self._state, self._name, self._scale = state, name, 100 if percent else 1
        self.setSuffix(" %" if percent else "")
        self.valueChanged.connect(self._change)
        state.changed.connect(self._follow)
        self._follow()

    def _change(self, value: float) -> None:
        is_none = not value and self.specialValueText()
        self._state.change_settings(
            **{self._name: None if is_none else round(value / self._scale, 12)}
        )

    def _follow(self) -> None:
        value = (getattr(self._state.settings, self._name) or 0) * self._scale
        # The command line allows a wider range, and the box must not misstate a setting.
        with QSignalBlocker(self):
            self.setRange(min(self.minimum(), value), max(self.maximum(), value))
        self.show_value(value)
