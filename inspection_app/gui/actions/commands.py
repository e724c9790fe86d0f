"""The menus' commands that begin by asking for files, or by opening a dialog."""

from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from inspection_app.gui.actions.field_actions import bring_back
from inspection_app.gui.actions.opener import Opener
from inspection_app.gui.messages import ask_folder, ask_open_paths, table_kinds
from inspection_app.gui.state.state import State
from inspection_app.language import tr


class Commands:
    def __init__(self, window: QMainWindow, state: State, opener: Opener) -> None:
        self._window, self._state, self._opener = window, state, opener

    def open(self) -> None:
        if paths := self._ask(tr("Open a model's output or a register")):
            self._opener.open(paths)

    def join(self) -> None:
        if paths := self._ask(tr("Step 1 of 2: open the model's output")):
            for truth in self._ask(tr("Step 2 of 2: open the inspected grades"), many=False):
                self._opener.open(paths, truth)

    def add_tables(self) -> None:
        title = tr("Add another model, inspected grades, uninspected objects or more columns")
        self._opener.add_tables.add(self._ask(title))

    def add_survey(self) -> None:
        paths = self._ask(tr("Add another survey's grades"))
        self._opener.add_tables.add((), surveys=[("", it) for it in paths])

    def link_photographs(self) -> None:
        self._opener.link_photographs(ask_folder(self._window, tr("The folder of photographs")))

    def bring_back(self) -> None:
        paths = self._ask(tr("Bring back filled sheets, or another copy of the project"))
        bring_back(self._window, self._state, paths)

    def build_baselines(self) -> None:

        from inspection_app.gui.actions.baselines import offer_baselines

        offer_baselines(self._window, self._state)

    def show_sources(self) -> None:
        from inspection_app.gui.dialogs.information import WhatWasRead

        read, opener = self._state.study.results().with_next_survey, self._opener
        WhatWasRead(self._window, read, opener.review if opener.can_review else None).open()

    def about(self) -> None:
        from inspection_app.gui.dialogs.information import About

        About(self._window).open()

    def _ask(self, title: str, *, many: bool = True) -> list[Path]:
        return ask_open_paths(self._window, title, table_kinds(), many=many)
