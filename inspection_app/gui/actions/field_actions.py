"""The work on site that any page can call for: cards, returning sheets, the season's report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from inspection_app.core.study.records import ReportFields
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.language import mark, tr
from inspection_app.progress import Progress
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
        return self._state.is_open and bool(self._state.study.plans)

    def export_report(self) -> None:
        from inspection_app.core.field.check import check_of, checks_of
        from inspection_app.gui.dialogs.season_records import SeasonDetails
        from inspection_app.reports.season_report import details_of

        study = self._state.study
        check = check_of(study, self._state.choices.plan) or checks_of(study)[-1]
        write = partial(self._write_report, study.plans.index(check.plan))
        SeasonDetails(self._window, details_of(study, check.season), write).open()

    def _write_report(self, plan: int, fields: ReportFields) -> None:
        from inspection_app.core.field.check import checks_of
        from inspection_app.core.plan.past_tests import PastTests
        from inspection_app.reports.export import write_document
        from inspection_app.reports.season_report import season_report

        state, season = self._state, checks_of(self._state.study)[plan].season
        if fields != season.report:
            study = state.study.with_season(
                replace(season, report=fields), state.study.seasons.index(season)
            )
            state.change(study, mark("The report's fields"))
        kinds = {".pdf": "PDF", ".docx": "Word", ".html": "HTML", ".xlsx": tr("Excel workbook")}
        path = ask_save_path(self._window, tr("Export the season's report"), "season.pdf", kinds)
        if path is None:
            return
        study, firm, in_full = state.study, self._preferences.firm, path.suffix.lower() == ".xlsx"
        tests = PastTests(study, state.view.evaluation if state.view else None)

        def document(progress: Progress) -> Document:
            return season_report(tests, checks_of(study)[plan], firm, in_full)

        save_in_background(
            self._window, path, partial(write_document, path, document, state.inputs)
        )

    def _shown_card(self) -> CardDialog:
        from inspection_app.gui.dialogs.card import CardDialog

        if self.card is None:
            self.card = CardDialog(self._window, self._state, self._preferences.text("inspector"))
            self.card.addActions(self.shared_commands)
            self.card.finished.connect(self._forget_card)
        self.card.show()
        self.card.activateWindow()
        return self.card

    def _forget_card(self) -> None:
        self.card = None
