"""The window's inside: the rail, the top bar, and the pages, each built when first shown."""

from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from inspection_app.gui.catalogue import START, make_page
from inspection_app.gui.navigation import TopBar
from inspection_app.gui.page import Page
from inspection_app.gui.pages.start import Start
from inspection_app.gui.rail import Rail
from inspection_app.gui.selection_question import SelectionQuestion
from inspection_app.gui.state import State
from inspection_app.gui.widgets.layout import column, row


class Workspace(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self.current = state, START
        self.rail, self.bar, self.start = Rail(state), TopBar(state), Start(state)
        self.pages: dict[str, Page[Any]] = {}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self.question = SelectionQuestion(state)
        right = column(self.bar, self.question, self._stack, weights=(0, 0, 1))
        layout = row(self.rail, right, weights=(0, 1))
        right.setSpacing(0)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.bar.follow()
        self.question.follow()

    def show_page(self, key: str, part: str = "") -> None:
        if key != START and self._state.evaluation is None:
            return
        if key != START and key not in self.pages:
            self.pages[key] = make_page(key, self._state)
            self._stack.addWidget(self.pages[key])
        page = self.pages.get(key)
        if page and part:
            page.reveal(part)
        self.current = key
        self._stack.setCurrentWidget(page or self.start)
        self.rail.mark(key)
        self.bar.offer_modes(page is not None and page.has_matrices)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.rail.fit(self.size())

    def discard_pages(self) -> None:
        """So that no page keeps the old results in memory, or on screen."""
        self._stack.setCurrentWidget(self.start)
        for page in self.pages.values():
            self._stack.removeWidget(page)
            page.discard()
        self.pages.clear()
