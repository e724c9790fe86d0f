"""The cost table: edit, paste, save, load and reset."""

from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.content.numbers import plain
from inspection_app.content.words import costs_note
from inspection_app.core.settings import PLACEHOLDER_COSTS, checked_cost
from inspection_app.errors import InputError
from inspection_app.gui.messages import ask_open_paths, ask_save_path, refuse
from inspection_app.gui.state import State
from inspection_app.gui.widgets.cell_editor import CellEditor
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import took_typed_value
from inspection_app.language import tr, whole
from inspection_app.reading.grid import as_amount
from inspection_app.storage.cost_file import save_costs, with_costs_from, with_typed_costs


class CostEditor(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.cells, self.message = CellEditor(tr("Assigned grade")), ProseView()
        self.unit = QLineEdit(placeholderText=tr("such as UAH"), maxLength=20)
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
        unit = label(tr("Unit"), self.unit)
        self.setLayout(
            column(title, self.cells, row(unit, self.unit, *actions), self.message, None)
        )
        self._followed: object = None
        state.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        # Only when the costs did change: anything else must not wipe what is being typed.
        settings = self._state.settings
        if self._followed != (settings.costs, settings.cost_unit):
            self._followed = settings.costs, settings.cost_unit
            self.unit.setText(settings.cost_unit)
            self._show()

    def _show(self, news: str = "") -> None:
        settings = self._state.settings
        self.cells.set_texts([[plain(cost) for cost in costs] for costs in settings.costs])
        note = f"{costs_note(settings)} {news}".strip()
        odd = Text(tr("A graver miss costs less than a milder one. Is that meant?"), "warning")
        self.message.show_block(
            prose(note and Text(note, "note"), odd if settings.graver_miss_costs_less else None)
        )

    def _edit(self, true: int, assigned: int) -> None:
        costs, typed = (
            [list(it) for it in self._state.settings.costs],
            self.cells.texts()[true][assigned],
        )
        if typed == plain(costs[true][assigned]):
            return
        try:
            # Thousands may be typed the way that the window prints them.
            number = as_amount(typed, comma_groups="," in whole(1000))
            costs[true][assigned] = checked_cost(number, true, assigned)
        except InputError as error:
            self._refuse(error)
        else:
            self._state.change_settings(costs=costs)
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
        self._state.change_settings(costs=PLACEHOLDER_COSTS, cost_unit="")
