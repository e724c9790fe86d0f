"""Two short forms of a season: what was done about a finding, and its report's own details."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from inspection_app.content.blocks import Text
from inspection_app.content.field.outcomes import action_names
from inspection_app.core.field.visits import with_action
from inspection_app.core.study.records import ReportFields
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import Choice, DateBox
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import mark, shortened, tr, trn


class _Form(Dialog):
    def lay_out(
        self, note: str, boxes: dict[str, QWidget], step: str, go: Callable[[], None]
    ) -> None:
        form = QFormLayout()
        for text, box in boxes.items():
            form.addRow(label(text, box), box)
        self.go = button(step, go, primary=True)
        self.go.setDefault(True)
        notes = [ProseView(Text(note, "note"))] if note else []
        layout = column(*notes, row(None, self.go, button(tr("Cancel"), self.reject)))
        layout.insertLayout(0, form)
        self.fill(layout)
        self.fit_height()


class RecordAction(_Form):
    def __init__(self, parent: QWidget, state: State, places: Sequence[int]) -> None:
        several = trn("{n} object found unfit", "{n} objects found unfit", len(places))
        title = several if len(places) > 1 else shortened(state.study.name_of(places[0]))
        super().__init__(parent, title, 460, 100)
        self._state, self._places = state, places
        self.action, self.date, self.author = (
            Choice(self._check),
            DateBox(),
            QLineEdit(state.report.author),
        )
        self.action.setPlaceholderText(tr("choose…"))
        self.action.offer([(name, it) for it, name in action_names().items()], None)
        self.author.textChanged.connect(self._check)
        note = tr("An object stays among the known unfit until it gets a new grade, or is gone.")
        boxes = {tr("Action"): self.action, tr("Date"): self.date, tr("Your name"): self.author}
        self.lay_out(note, {**boxes}, tr("Record"), self._go)
        self._check()

    def _check(self, _: object = None) -> None:
        self.go.setEnabled(self.action.currentIndex() >= 0 and bool(self.author.text().strip()))

    def _go(self) -> None:
        self.date.interpretText()
        state, author = self._state, self.author.text().strip()
        action = [*action_names()][self.action.currentIndex()]
        self.accept()
        state.sign(
            with_action(state.study, self._places, action, self.date.day, author),
            mark("Action"),
            author,
        )


class SeasonDetails(_Form):
    def __init__(
        self, parent: QWidget, fields: ReportFields, then: Callable[[ReportFields], None]
    ) -> None:
        super().__init__(parent, tr("Export the season's report"), 520, 100)
        self._fields, self._then = fields, then
        self.number, self.client = QLineEdit(fields.number), QLineEdit(fields.client)
        self.author, self.checker = QLineEdit(fields.author), QLineEdit(fields.checker)
        self.date, self.remarks = (
            DateBox(fields.date),
            QPlainTextEdit(fields.remarks, tabChangesFocus=True),
        )
        self.remarks.setFixedHeight(5 * self.fontMetrics().height())
        boxes = {
            tr("Report number"): self.number,
            tr("Client"): self.client,
            tr("Prepared by"): self.author,
            tr("Checked by"): self.checker,
            tr("Date"): self.date,
            tr("Remarks"): self.remarks,
        }
        self.lay_out("", boxes, tr("Export…"), self._go)

    def _go(self) -> None:
        self.date.interpretText()
        fields = replace(
            self._fields,
            number=self.number.text().strip(),
            client=self.client.text().strip(),
            author=self.author.text().strip(),
            checker=self.checker.text().strip(),
            date=self.date.day,
            remarks=self.remarks.toPlainText().strip(),
        )
        self.accept()
        self._then(fields)
