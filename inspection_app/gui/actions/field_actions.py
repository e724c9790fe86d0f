"""The work on site that any page can call for: cards, returning sheets, the season's report."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.language import tr
from inspection_app.progress import Progress, stage
from inspection_app.reading.options import Pasted

if TYPE_CHECKING:
    from inspection_app.gui.dialogs.card import CardDialog
    from inspection_app.reports.document import Document


def bring_back(window: QMainWindow, state: State, files: Sequence[Path | Pasted]) -> None:
    from inspection_app.gui.dialogs.bring_back import BringBack

    if files:
        BringBack(window, state, files).open()


class FieldActions:
    def __init__(self, window: QMainWindow, state: State, preferences: Preferences) -> None:
        self._window, self._state, self._preferences = window, state, preferences
        self.card: CardDialog | None = None
        # Those of the menus whose keys work on a card too.
        self.shared_commands: Sequence[QAction] = ()
        state.opened.connect(self.close_card)

    def find(self) -> None:
        self._shown_card().ask_which()

    def open_card(self, place: int) -> None:
        self._shown_card().turn_to(place)

    def close_card(self, *, asks: bool = False) -> bool:
        """Close the card. Return False if it stays open to ask about a typed, unsaved grade."""
        if self.card and asks:
            self.card.reject()
        elif self.card:
            self.card.done(0)
        return self.card is None

    @property
    def can_report(self) -> bool:
        return self._state.has_model and bool(self._state.study.plans)

    def export_report(self) -> None:
        from inspection_app.core.field.check import check_of, checks_of
        from inspection_app.reports.export import write_document
        from inspection_app.reports.season_report import season_report

        kinds = {".pdf": "PDF", ".docx": "Word", ".html": "HTML", ".xlsx": tr("Excel workbook")}
        path = ask_save_path(self._window, tr("Export the season's report"), "season.pdf", kinds)
        if path is None:
            return
        state, firm, in_full = self._state, self._preferences.firm, path.suffix.lower() == ".xlsx"
        check = check_of(state.study, state.choices.plan) or checks_of(state.study)[-1]
        evaluate, inputs = state.up_to_date(), state.inputs

        def document(progress: Progress) -> Document:
            return season_report(evaluate(stage(progress, 0, 0)), check, firm, in_full)

        save_in_background(self._window, path, partial(write_document, path, document, inputs))

    def _shown_card(self) -> CardDialog:
        from inspection_app.gui.dialogs.card import CardDialog

        if self.card is None:
            self.card = CardDialog(self._window, self._state)
            self.card.addActions(self.shared_commands)
            self.card.finished.connect(self._forget_card)
        self.card.show()
        self.card.activateWindow()
        return self.card

    def _forget_card(self) -> None:
        self.card = None
