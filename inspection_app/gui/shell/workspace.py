"""The window's inside: the rail, the top bar, and the pages, each built when first shown."""

from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from inspection_app.gui.catalogue import START, page_class
from inspection_app.gui.page import AnyPage
from inspection_app.gui.pages.start import Start
from inspection_app.gui.shell.navigation import TopBar
from inspection_app.gui.shell.no_model import NoModel
from inspection_app.gui.shell.questions import SelectionQuestion, TrainingQuestion
from inspection_app.gui.shell.rail import Rail
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.layout import column, row


class Workspace(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self.current = state, START
        self.rail, self.bar, self.start = Rail(state), TopBar(state), Start(state)
        self.pages: dict[str, AnyPage[Any, Any]] = {}
        self.no_model = NoModel(state)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self._stack.addWidget(self.no_model)
        self.question = SelectionQuestion(state)
        self.training = TrainingQuestion(state, self.question)
        right = column(self.bar, self.question, self.training, self._stack, weights=(0, 0, 0, 1))
        layout = row(self.rail, right, weights=(0, 1))
        right.setSpacing(0)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.rail.first_drawn.connect(self.start.add_tables)
        self.bar.follow()
        self.question.follow()
        self.training.follow()
        state.changed.connect(self._follow)

    @property
    def in_view(self) -> QWidget:
        return self._stack.currentWidget() or self.start

    def show_page(self, key: str, part: str = "") -> None:
        if key != START and not self._state.is_open:
            return
        lacks_model = self._lacks_model(key)
        if lacks_model:
            self.no_model.stand_in_for(key)
        elif key != START and key not in self.pages:
            self.pages[key] = page_class(key)(self._state)
            self._stack.addWidget(self.pages[key])
        page = None if lacks_model else self.pages.get(key)
        if page and part:
            page.reveal(part)
        self.current = key
        self._stack.setCurrentWidget(page or (self.no_model if lacks_model else self.start))
        self.rail.mark(key)
        self.bar.offer_modes(page is not None and page.has_matrices)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.rail.fit(self.size())

    def discard_pages(self) -> None:
        """Discard every page, so that none keeps the old results in memory, or on screen."""
        self._stack.setCurrentWidget(self.start)
        for page in self.pages.values():
            self._stack.removeWidget(page)
            page.discard()
        self.pages.clear()

    def _lacks_model(self, key: str) -> bool:
        return not (key == START or self._state.has_model or page_class(key).can_show(self._state))

    def _follow(self) -> None:
        """Swap the page and its stand-in, as a model comes or goes with a change or its undoing."""
        if self.in_view is not self.start and (
            self.in_view is self.no_model or self._lacks_model(self.current)
        ):
            self.show_page(self.current)
