"""The two questions on which every promise rests, asked above the pages one after the other."""

from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from inspection_app.content.blocks import prose
from inspection_app.content.settings import selected_meanings, selected_names
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import PAD, TIGHT
from inspection_app.gui.widgets.layout import button, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr


class _Question(QFrame):
    left_open = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("question")
        self._state, self.text = state, ProseView()
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._row = row(self.text, weights=(1,))
        self._row.setContentsMargins(PAD, TIGHT, PAD, TIGHT)
        self.setLayout(self._row)
        self._put_off: str | None = None
        self._later = button(tr("Not known"), self._leave_open)
        self.hide()

    @property
    def is_put_off(self) -> bool:
        return self._put_off == self._state.study.identity

    def _leave_open(self) -> None:
        self._put_off = self._state.study.identity
        self.hide()
        self.left_open.emit()


class SelectionQuestion(_Question):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        for answer, meaning in selected_meanings().items():
            name = selected_names()[answer].capitalize()
            made = button(name, partial(state.change_settings, selected=answer))
            made.setToolTip(tooltip(meaning))
            self._row.addWidget(made)
        self._row.addWidget(self._later)
        state.changed.connect(self.follow)

    def follow(self) -> None:
        if not self._state.has_model:
            self.hide()
        if not (view := self._state.view):
            return  # it stays as it is for the moment, so that the page does not jump
        self.setVisible(view.evaluation.hangs_on_selection and not self.is_put_off)
        if self.isHidden():
            return
        from inspection_app.content.decision import sampling

        self.text.show_block(prose(sampling.question(view.evaluation)))


class TrainingQuestion(_Question):
    """Asks whether the model learned from its test. If it did, that stays in sight."""

    def __init__(self, state: State, first: SelectionQuestion) -> None:
        super().__init__(state)
        self._first = first
        self._yes = button(tr("It was"), partial(self._answer, "no"))
        for it in (button(tr("It was not"), partial(self._answer, "yes")), self._yes, self._later):
            self._row.addWidget(it)
        state.changed.connect(self.follow)
        state.edited.connect(self.follow)
        first.left_open.connect(self.follow)

    def follow(self) -> None:
        if not self._state.has_model:
            self.hide()
        if not (view := self._state.view):
            return
        study, was_trained = view.study, self._state.report.unseen == "no"
        # The program knows how it trained its own models, and a season's grades are new.
        is_known = {*study.survey.models} == {
            *study.survey.baselines
        } or study.survey.is_of_a_season
        is_open = self._state.report.unseen == "unknown" and not self.is_put_off
        self.setVisible(was_trained or (is_open and not is_known and self._first.isHidden()))
        if self.isHidden():
            return
        from inspection_app.content.decision import sampling

        self.text.show_block(
            prose(sampling.trained() if was_trained else sampling.about_training())
        )
        for it in (self._yes, self._later):
            it.setVisible(not was_trained)

    def _answer(self, unseen: Literal["yes", "no"]) -> None:
        self._state.set_report(replace(self._state.report, unseen=unseen))
