"""Setting a filter on one column of a list: its texts to tick, or a range of its numbers."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.study import filters
from inspection_app.content.study.filters import (
    Between,
    Condition,
    Containing,
    Filter,
    OneOf,
    Range,
    Values,
)
from inspection_app.core.written_numbers import as_number
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import localised, shortened, tr, trn, whole

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_VALUE = Qt.ItemDataRole.UserRole


class ColumnFilter(Dialog):
    # With the `Filter`.
    chosen = Signal(object)

    def __init__(
        self, parent: QWidget, rows: LazyRows, active: Sequence[Filter], name: str
    ) -> None:
        super().__init__(parent, tr("Filter the objects"), 440, 160)
        self._fields, self._order, self._job = filters.filterable(rows), rows.order, Job(self)
        self._active = {it.column: it.condition for it in active}
        self._found: Range | Values | None = None
        self.column, self.problem = Choice(self._choose), ProseView()
        self.low, self.high, self.text = QLineEdit(), QLineEdit(), QLineEdit()
        self.blanks, self.values = QCheckBox(), QListWidget()
        self.values.setAccessibleName(tr("Values to show"))
        self.values.setMinimumHeight(10 * self.fontMetrics().height())
        self.values.itemClicked.connect(self._clicked)
        self.values.itemPressed.connect(self._pressed)
        self.text.textChanged.connect(self._narrow)
        self._range, self._texts, self._was = QWidget(), QWidget(), _UNTICKED
        ends = row(label(tr("From"), self.low), self.low, label(tr("to"), self.high), self.high)
        self._range.setLayout(column(ends, self.blanks, None))
        contains = row(label(tr("Contains"), self.text), self.text)
        self._texts.setLayout(column(contains, self.values))
        self.go = button(tr("Filter"), self._go, primary=True)
        self.go.setDefault(True)
        self.fill(
            column(
                row(label(tr("Column"), self.column), self.column, weights=(0, 1)),
                self._range,
                self._texts,
                self.problem,
                row(None, self.go, button(tr("Cancel"), self.reject)),
                weights=(0, 1, 1),
            )
        )
        self._choose(name if name in self._fields else next(iter(self._fields)))

    def _choose(self, name: str) -> None:
        self._name, field, order = name, self._fields[name], self._order
        self.column.offer([(it, it) for it in self._fields], name)
        self.go.setEnabled(False)
        self._job.start(lambda _: filters.contents(field, order), self._show, patience=BRIEFLY)

    def _show(self, found: Range | Values) -> None:
        self._found, now = found, self._active.get(self._name)
        self.problem.show_block(prose())
        self._range.setVisible(isinstance(found, Range))
        self._texts.setVisible(isinstance(found, Values))
        if isinstance(found, Range):
            self._show_range(found, now if isinstance(now, Between) else Between(None, None))
        else:
            self._show_values(found, now)
        self.go.setEnabled(True)
        self.resize(self.width(), self.minimumSizeHint().height())

    def _show_range(self, found: Range, now: Between) -> None:
        for box, end, held in ((self.low, now.low, found.low), (self.high, now.high, found.high)):
            box.setPlaceholderText(filters.as_typed(held) + (" %" if found.is_percent else ""))
            box.setText("" if end is None else filters.as_typed(end))
        self.blanks.setText(
            trn(
                "And the {n} object with no value",
                "And the {n} objects with no value",
                found.blanks,
            )
        )
        self.blanks.setVisible(found.blanks > 0)
        self.blanks.setChecked(now.with_blanks)

    def _show_values(self, found: Values, now: Condition | None) -> None:
        self.values.clear()
        self.values.setVisible(found.counts is not None)
        for value, objects in (found.counts or {}).items():
            item = QListWidgetItem(f"{shortened(value) or tr('(empty)')} ({whole(objects)})")
            item.setData(_VALUE, value)
            item.setCheckState(
                _TICKED if isinstance(now, OneOf) and value in now.values else _UNTICKED
            )
            self.values.addItem(item)
        self.text.setText(now.text if isinstance(now, Containing) else "")

    def _items(self) -> list[QListWidgetItem]:
        return [self.values.item(at) for at in range(self.values.count())]

    def _pressed(self, item: QListWidgetItem) -> None:
        self._was = item.checkState()

    def _clicked(self, item: QListWidgetItem) -> None:
        """Tick or untick a value on a click on its text, as on one on its box."""
        item.setCheckState(_UNTICKED if self._was == _TICKED else _TICKED)

    def _narrow(self, text: str) -> None:
        for item in self._items():
            is_found = text.strip().casefold() in item.data(_VALUE).casefold()
            item.setHidden(not (is_found or item.checkState() == _TICKED))

    def _condition(self) -> Condition:
        if isinstance(self._found, Range):
            low, high = _number(self.low.text()), _number(self.high.text())
            if low is not None and high is not None and low > high:
                raise InputError(tr("The first number must not be above the second."))
            return Between(low, high, self.blanks.isChecked())
        if ticked := [it.data(_VALUE) for it in self._items() if it.checkState() == _TICKED]:
            return OneOf(tuple(ticked))
        if not self.text.text().strip():
            raise InputError(tr("Tick the values to show, or type a part of one."))
        return Containing(self.text.text().strip())

    def _go(self) -> None:
        try:
            condition = self._condition()
        except InputError as error:
            self.problem.show_block(prose(Text(error.message, "warning")))
            return
        self.accept()
        self.chosen.emit(Filter(self._name, condition))


def _number(text: str) -> float | None:
    """Return the number typed, or None for a blank. 1,200 is read as the user's language has it."""
    if not (bare := text.replace("%", "").strip()):
        return None
    if (number := as_number(bare, "." + localised("."))) is None or abs(number) > 1e300:
        raise InputError(tr("“{value}” is not a number.", value=shortened(text)))
    return number
