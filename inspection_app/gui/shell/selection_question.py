"""Asks how the inspected objects were chosen, for as long as a promise hangs on the answer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from inspection_app.content.blocks import prose
from inspection_app.content.settings import selected_meanings, selected_names
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import PAD, TIGHT
from inspection_app.gui.widgets.layout import button, row, tooltip
from inspection_app.gui.widgets.prose import ProseView


class SelectionQuestion(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("question")
        self._state, self.text = state, ProseView()
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        layout = row(self.text, weights=(1,))
        for answer, meaning in selected_meanings().items():
            name = selected_names()[answer].capitalize()
            made = button(name, partial(state.change_settings, selected=answer))
            made.setToolTip(tooltip(meaning))
            layout.addWidget(made)
        layout.setContentsMargins(PAD, TIGHT, PAD, TIGHT)
        self.setLayout(layout)
        self.hide()
        state.changed.connect(self.follow)

    def follow(self) -> None:
        if not self._state.has_model:
            self.hide()
        if not (view := self._state.view):
            return  # it stays as it is for the moment, so that the page does not jump
        self.setVisible(view.evaluation.hangs_on_selection)
        if not view.evaluation.hangs_on_selection:
            return
        from inspection_app.content.decision import sampling

        self.text.show_block(prose(sampling.question(view.evaluation)))
