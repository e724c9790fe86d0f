"""A grade as it is typed on a card: the keys 1 to 6, and Enter."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFormLayout,
    QFrame,
    QLineEdit,
    QPushButton,
    QRadioButton,
)

from inspection_app.content.field.outcomes import in_place_of_a_grade
from inspection_app.core.field.card import Card
from inspection_app.core.field.visits import correct_tested, correct_visit
from inspection_app.core.grades import GRADES
from inspection_app.core.study.records import Grade
from inspection_app.core.study.visit import Outcome, Visit
from inspection_app.grade_names import grade_name
from inspection_app.gui.messages import ask
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import DateBox
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, label, row
from inspection_app.language import mark, shortened, tr, trn_if_any

# What the choices after the four grades stand for, by their keys.
_OUTCOMES: dict[int, Outcome] = {5: "no_access", 6: "gone", 7: "withdrawal"}


class VisitForm(QFrame):
    """Takes a visit or, with a reason and a name in place of its details, a correction."""

    submitted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("card")
        # The finding that is being corrected, if one is.
        self._ours: tuple[Outcome, Grade | None] | None = None
        self._is_of_a_survey = False
        self.grades = QButtonGroup(self)
        others = [*in_place_of_a_grade().values(), tr("not visited after all")]
        for number, text in enumerate([*map(grade_name, GRADES), *others], 1):
            self.grades.addButton(QRadioButton(text), number)
        self.date = DateBox()
        self.inspector, self.remark, self.reason = QLineEdit(name), QLineEdit(), QLineEdit()
        self.author, self.missing = QLineEdit(name), label()
        self.go = button("", self._submit, primary=True)
        # Whoever shows the form says what attaching does.
        self.attach, self.photos = QPushButton(autoDefault=False), list[Path]()
        self._form = QFormLayout(self)
        self._who = row(
            self.date, label(tr("Inspector"), self.inspector), self.inspector, weights=(0, 0, 1)
        )
        self._form.addRow(label(tr("Grade found")), Flow(*self.grades.buttons(), letters=0))
        self._form.addRow(label(tr("Date"), self.date), self._who)
        for text, box in {
            tr("Remark"): self.remark,
            tr("Reason"): self.reason,
            tr("Your name"): self.author,
        }.items():
            self._form.addRow(label(text, box), box)
            box.textChanged.connect(self._check)
        self._form.addRow(row(self.missing, self.attach, self.go, weights=(1,)))
        self.missing.setWordWrap(True)
        self.grades.idToggled.connect(self._check)

    @property
    def grade(self) -> Grade | None:
        chosen = self.grades.checkedId()
        return cast(Grade, chosen) if chosen - 1 in GRADES else None

    @property
    def outcome(self) -> Outcome:
        return "graded" if self.grade else _OUTCOMES.get(self.grades.checkedId(), "note")

    @property
    def day(self) -> str:
        self.date.interpretText()
        return self.date.day

    @property
    def is_begun(self) -> bool:
        typed = self.remark.text().strip() or self.reason.text().strip() or self.photos
        return not self.isHidden() and bool(self.grades.checkedButton() or typed)

    def begin(self, corrects: Visit | None = None, *, is_of_a_survey: bool = False) -> None:
        """Clear the form for a visit or a correction.

        The date and the names stay, since the next object most often has the same.
        """
        self._ours, self._is_of_a_survey = corrects.finding if corrects else None, is_of_a_survey
        self.grades.setExclusive(False)
        for choice in self.grades.buttons():
            choice.setChecked(False)
        self.grades.setExclusive(True)
        for key, outcome in _OUTCOMES.items():
            is_possible = outcome != "withdrawal" or corrects is not None
            self.grades.button(key).setVisible(is_possible and not is_of_a_survey)
        self.remark.clear()
        self.reason.clear()
        self._form.setRowVisible(self._who, not self._ours)
        self._form.setRowVisible(self.remark, not self._ours)
        self._form.setRowVisible(self.reason, bool(self._ours))
        self._form.setRowVisible(self.author, bool(self._ours))
        self.go.setText(tr("Correct the grade") if self._ours else tr("Save the visit"))
        self.attach.setVisible(not self._ours)
        self.show()
        self.show_photos([])

    def begin_correction(self, card: Card, which: Literal["found", "tested"]) -> None:
        tested = Visit(place=card.place, grade=card.tested)
        self.begin(card.found if which == "found" else tested, is_of_a_survey=which == "tested")
        self.take_focus()

    def show_photos(self, photos: list[Path]) -> None:
        self.photos = photos
        chosen = trn_if_any("{n} photograph…", "{n} photographs…", len(photos))
        self.attach.setText(chosen or tr("Attach photographs…"))
        self._check()

    def correct(self, state: State, place: int) -> None:
        """Make the correction that was typed, as a step to undo."""
        study, reason, author = state.study, self.reason.text().strip(), self.author.text().strip()
        self.hide()
        if not self._is_of_a_survey:
            visit = Visit(place=place, grade=self.grade, outcome=self.outcome, recorded_by=author)
            study = correct_visit(study, visit, reason)
        elif self.grade:
            study = correct_tested(study, [(place, self.grade, reason)], author)
        state.sign(study, mark("Correction"), author)

    def leave(self, card: Card | None, then: Callable[[], None]) -> None:
        """Go on to something else, unless the user would rather keep what was typed."""
        if not (card and self.is_begun):
            then()
            return
        name = shortened(card.study.name_of(card.place))
        question = tr("What you entered for {object} is not saved.", object=name)
        ask(self, question, {tr("Go back to it"): self.take_focus, tr("Discard it"): then})

    def take_focus(self) -> None:
        self.grades.button(1).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Submit on Enter and choose on 1 to 6, where the box in focus has no use for the key."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._submit()
        elif event.text() in [*"123456"] and isinstance(self.focusWidget(), QRadioButton):
            if (choice := self.grades.button(int(event.text()))).isVisible():
                choice.setChecked(True)
                choice.setFocus()
        else:
            super().keyPressEvent(event)

    def _lacks(self) -> str:
        if not self._ours:
            is_ready = self.grades.checkedButton() or self.remark.text().strip() or self.photos
            return (
                ""
                if is_ready
                else tr("Press 1 to 4, or 5 for no access, or 6 for gone. Then press Enter.")
            )
        if not self.grades.checkedButton() or (self.outcome, self.grade) == self._ours:
            return tr("Choose the right grade.")
        if not self.reason.text().strip():
            return tr("Give the reason.")
        return "" if self.author.text().strip() else tr("Enter your name.")

    def _check(self) -> None:
        self.missing.setText(self._lacks())
        self.go.setEnabled(not self._lacks())

    def _submit(self) -> None:
        if not self._lacks():
            self.submitted.emit()
        elif self._ours and self.grades.checkedButton():
            (self.author if self.reason.text().strip() else self.reason).setFocus()
