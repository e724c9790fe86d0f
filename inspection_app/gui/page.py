"""What every page of results does: work out its content off the window's thread, then show it."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QWidget

from inspection_app.gui.state.jobs import BRIEFLY, Job, cancel_jobs
from inspection_app.gui.state.state import State
from inspection_app.gui.state.view import StudyView, View
from inspection_app.gui.theme import GAP, PAD
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import Veil
from inspection_app.progress import Progress

Content = TypeVar("Content")
Seen = TypeVar("Seen", View, StudyView)
T = TypeVar("T")


class Scroller(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def fill(self, layout: QBoxLayout, *, margins: bool = True) -> None:
        body = QWidget()
        if margins:
            layout.setContentsMargins(PAD, GAP, PAD, GAP)
        body.setLayout(layout)
        self.setWidget(body)


class AnyPage(Scroller, Generic[Seen, Content]):
    """Works out a page's content off the window's thread, and shows it.

    A subclass lays out its views in `build`, words its `content`, and `present`s that.
    `pages/overview.py` is a short one to copy.
    """

    has_matrices: ClassVar[bool] = False

    def __init__(self, state: State) -> None:
        from inspection_app.gui.widgets.grid import Grid  # which the Start page does without

        super().__init__()
        self.state = state
        # Parts that a link can lead to.
        self.anchors: dict[str, QWidget] = {}
        self.shown: Seen | None = None
        self._job, self._slow_job, self._anchor = Job(self), Job(self), ""
        self.fill(self.build())
        self.veil = Veil(self)
        for grid in self.findChildren(Grid):
            grid.object_opened.connect(lambda place: state.requested.emit(f"card/{place}"))
        state.changed.connect(self.refresh)

    @staticmethod
    def can_show(state: State) -> bool:
        """Return whether it has anything to show. If not, the workspace shows `NoModel`."""
        return state.has_model

    def build(self) -> QBoxLayout:
        raise NotImplementedError

    def seen(self) -> Seen | None:
        """Return what the content depends on now, or None while that is not known."""
        raise NotImplementedError

    @staticmethod
    def content(view: Seen, progress: Progress) -> Content:
        """Return what the page is to show. This runs in a worker, so it cannot reach the page."""
        raise NotImplementedError

    def present(self, content: Content) -> None:
        raise NotImplementedError

    def follow_up(self, work: Callable[[Progress], T], show: Callable[[T], None]) -> None:
        """Work out the one slow part, and show it after the rest. Call this from `present`."""
        self._slow_job.start(work, show, patience=BRIEFLY, failed=self._fail)

    def prose(self) -> ProseView:
        """Return a view for text whose links lead to other pages."""
        view = ProseView()
        view.linkActivated.connect(self.state.requested)
        return view

    def reveal(self, anchor: str) -> None:
        self._anchor = anchor
        if self.shown is not None and not self._job.is_busy:
            QTimer.singleShot(0, self, self._scroll_to_anchor)

    def refresh(self) -> None:
        view = self.seen()
        if view is not None and view == self.shown:
            return
        self.shown = None
        self._job.cancel()
        self._slow_job.cancel()
        if view is None and self.state.has_failed:
            self.veil.cover_failure()
            return
        self.veil.cover()
        if view is not None and self.isVisible():
            work = self.content
            self._job.start(
                lambda progress: work(view, progress),
                lambda found: self._arrive(view, found),
                patience=BRIEFLY,
                failed=self._fail,
            )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.veil.hold_back(None)
        # Nobody is waiting for it now, and it would slow the page that is in view.
        if self._job.is_busy or self._slow_job.is_busy:
            self.shown = None
            self._job.cancel()
            self._slow_job.cancel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.veil.setGeometry(self.rect())

    def discard(self) -> None:
        self.state.changed.disconnect(self.refresh)
        cancel_jobs(self)
        # Qt frees the widgets later, and the results should not wait for that.
        self.shown = None
        self.deleteLater()

    def _arrive(self, view: Seen, content: Content) -> None:
        self.shown = view
        self.veil.hide()
        self.present(content)
        if self._anchor:
            self.reveal(self._anchor)
        self.veil.release()

    def _fail(self) -> None:
        self.shown = None
        self._slow_job.cancel()
        self.veil.cover_failure()

    def _scroll_to_anchor(self) -> None:
        target = self.anchors.get(self._anchor)
        if target and target.visibleRegion().boundingRect() != target.rect():
            self.verticalScrollBar().setValue(
                target.mapTo(self.widget() or self, QPoint()).y() - GAP
            )
        self._anchor = ""


class Page(AnyPage[View, Content]):
    """Shows results about a model. While there is none, the workspace shows `NoModel` instead."""

    def seen(self) -> View | None:
        return self.state.view


class StudyPage(AnyPage[StudyView, Content]):
    """Shows the objects and their surveys, so it works with no model too."""

    @staticmethod
    def can_show(state: State) -> bool:
        return True

    def seen(self) -> StudyView | None:
        return self.state.study_view
