"""The cost table: edit, paste, save, load and reset."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.content.numbers import plain
from inspection_app.content.words import costs_note
from inspection_app.core.settings import PLACEHOLDER_COSTS, checked_cost
from inspection_app.errors import InputError
from inspection_app.gui.messages import ask_open_paths, ask_save_path, refuse
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.cell_editor import CellEditor
from inspection_app.gui.widgets.layout import button, column, controls, label, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import took_typed_value
from inspection_app.language import tr
from inspection_app.reading.values.amounts import as_amount, plain_amount
from inspection_app.storage.cost_file import save_costs, with_costs_from, with_typed_costs


class CostEditor(QWidget):
    help_wanted = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.cells, self.message = CellEditor(tr("Assigned grade")), ProseView()
        self.unit = QLineEdit(placeholderText=tr("such as UAH"), maxLength=20)
        self.inspection = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.inspection.setToolTip(
            tooltip(tr("Left empty, it is the cost of grading a true 2 as 3."))
        )
        self.inspection.editingFinished.connect(self._edit_inspection)
        self.cells.edited.connect(self._edit)
        self.cells.pasted.connect(self._paste)
        self.unit.editingFinished.connect(
            lambda: state.change_settings(cost_unit=self.unit.text().strip())
        )
        actions = [
            button(tr("Load…"), self._load),
            button(tr("Save…"), self._save),
            button(tr("Reset"), self._reset),
        ]
        title = ProseView(Text(tr("Cost of each error"), "heading"))
        ask = button(tr("Fill it from a few questions…"), self.help_wanted.emit)
        prices = row(
            label(tr("One inspection costs"), self.inspection),
            self.inspection,
            label(tr("Unit"), self.unit),
            self.unit,
        )
        self.setLayout(
            column(title, self.cells, prices, controls(ask, None, *actions), self.message, None)
        )
        self._followed: object = None
        state.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        # Only when the costs did change: anything else must not wipe what is being typed.
        settings = self._state.settings
        if self._followed != (settings.costs, settings.cost_unit, settings.inspection_cost):
            self._followed = settings.costs, settings.cost_unit, settings.inspection_cost
            self.unit.setText(settings.cost_unit)
            self._show()

    def _show(self, news: str = "") -> None:
        settings = self._state.settings
        self.cells.set_texts([[plain(cost) for cost in costs] for costs in settings.costs])
        price = settings.inspection_cost
        self.inspection.setText("" if price is None else plain(price))
        self.inspection.setPlaceholderText(
            plain(replace(settings, inspection_cost=None).terms(1).inspection_cost)
        )
        shown = self.inspection.text() or self.inspection.placeholderText()
        self.inspection.setMinimumWidth(self.fontMetrics().horizontalAdvance(shown) + 16)
        note = f"{costs_note(settings)} {news}".strip()
        odd = Text(tr("A graver miss costs less than a milder one. Is that meant?"), "warning")
        self.message.show_block(
            prose(Text(note, "note"), odd if settings.graver_miss_costs_less else None)
        )

    def _edit(self, true: int, assigned: int) -> None:
        costs = [list(it) for it in self._state.settings.costs]
        typed = self.cells.texts()[true][assigned]
        if typed == plain(costs[true][assigned]):
            return
        try:
            costs[true][assigned] = checked_cost(
                plain_amount(typed, in_window=True), true, assigned
            )
        except InputError as error:
            self._refuse(error)
        else:
            self._state.change_settings(costs=costs)
            self._show()

    def _edit_inspection(self) -> None:
        typed, price = self.inspection.text().strip(), self._state.settings.inspection_cost
        if typed == ("" if price is None else plain(price)):
            return
        try:
            self._state.change_settings(
                inspection_cost=as_amount(typed, in_window=True) if typed else None
            )
        except InputError as error:
            self._refuse(error)
        else:
            self._show()

    def _paste(self, text: str) -> None:
        try:
            self._state.change_settings(costs=with_typed_costs(text, self._state.settings).costs)
        except InputError as error:
            self._refuse(error)

    def _refuse(self, error: InputError) -> None:
        # In a dialog: a line under the table would be gone with the next edit, unread.
        self._show()
        refuse(self, error)

    def _load(self) -> None:
        for path in ask_open_paths(self, tr("Load a cost table"), "CSV (*.csv *.txt)", many=False):
            try:
                loaded = with_costs_from(path, self._state.settings)
            except InputError as error:
                refuse(self, error)
            else:
                self._state.change_settings(costs=loaded.costs, cost_unit=loaded.cost_unit)

    def _save(self) -> None:
        if not took_typed_value(self):
            return
        if path := ask_save_path(self, tr("Save the cost table"), "costs.csv", {".csv": "CSV"}):
            try:
                save_costs(self._state.settings, path, self._state.inputs)
            except InputError as error:
                refuse(self, error)
            else:
                self._show(tr("Saved {file}", file=path.name))

    def _reset(self) -> None:
        self._state.change_settings(costs=PLACEHOLDER_COSTS, cost_unit="", inspection_cost=None)
