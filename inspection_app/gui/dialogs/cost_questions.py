"""A few plain questions, from which the whole cost table follows."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.content.numbers import plain
from inspection_app.core.decision.cost_questions import Prices, cost_table_from, prices_in
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import PAD
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import mark, tr
from inspection_app.reading.values.amounts import as_amount


class CostQuestions(Dialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent, tr("Your costs"), 680, 380)
        self._state, settings = state, state.settings
        questions = {
            "inspection": (
                tr("What does one inspection cost?"),
                tr("The crew, access and the report."),
            ),
            "missed_unfit": (
                tr("What does it cost to miss an unfit object?"),
                tr("On average: the dearer repair later, and the chance of harm times its cost."),
            ),
            "missed_emergency": (
                tr("What does it cost to miss an emergency object?"),
                tr("On average: the chance of a failure before the next survey, times its cost."),
            ),
            "needless_restriction": (
                tr("What does it cost to restrict a fit object needlessly?"),
                tr("Leave it empty for the cost of the inspection that would clear it."),
            ),
            "needless_closure": (
                tr("What does it cost to close a fit object needlessly?"),
                tr("Leave it empty for the same as a restriction."),
            ),
        }
        grid = QGridLayout()
        self.boxes = {name: QLineEdit(alignment=Qt.AlignmentFlag.AlignRight) for name in questions}
        for at, (name, (question, hint)) in enumerate(questions.items()):
            self.boxes[name].setAccessibleName(question)
            self.boxes[name].setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 20))
            grid.addWidget(ProseView(question, Text(hint, "note")), at, 0)
            grid.addWidget(self.boxes[name], at, 1, Qt.AlignmentFlag.AlignTop)
        self.unit = QLineEdit(settings.cost_unit, placeholderText=tr("such as UAH"), maxLength=20)
        self.unit.setFixedWidth(self.boxes["inspection"].width())
        grid.addWidget(label(tr("In what unit?"), self.unit), len(questions), 0)
        grid.addWidget(self.unit, len(questions), 1)
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(PAD)
        if not settings.has_placeholder_costs:
            known = {
                "inspection": settings.terms(1).inspection_cost,
                **vars(prices_in(settings.costs)),
            }
            for name, box in self.boxes.items():
                box.setText(plain(known[name]))

        self.message = ProseView(
            Text(
                tr(
                    "The rest follows: mixing up grades 1 and 2 costs nothing, and only "
                    "restricting an emergency object costs an eighth of missing it. You can then "
                    "edit any cell."
                ),
                "note",
            )
        )
        go = button(tr("Fill the table"), self._fill, primary=True)
        go.setDefault(True)
        layout = column(self.message, None, row(None, go, button(tr("Cancel"), self.reject)))
        layout.insertLayout(0, grid)
        self.fill(layout)

    def _fill(self) -> None:
        typed: dict[str, float] = {}
        defaults = {
            "needless_restriction": "inspection",
            "needless_closure": "needless_restriction",
        }
        for name, box in self.boxes.items():
            try:
                if box.text().strip():
                    typed[name] = as_amount(box.text(), in_window=True)
                elif name in defaults:
                    typed[name] = typed[defaults[name]]
                else:
                    raise InputError(tr("This needs an answer."))
            except InputError as error:
                self.message.show_block(
                    prose(Text(f"{box.accessibleName()} {error.message}", "warning"))
                )
                box.setFocus()
                return
        settings = replace(
            self._state.settings,
            inspection_cost=typed.pop("inspection"),
            costs=cost_table_from(Prices(**typed)),
            cost_unit=self.unit.text().strip(),
        )
        self.accept()
        self._state.set_settings(settings, mark("Your costs"))
