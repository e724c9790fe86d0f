"""Reading and evaluating in the background, one thing at a time."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from inspection_app.gui.widgets.activity import Activity
from inspection_app.progress import Progress

T = TypeVar("T")


class Loading(QObject):
    """Runs one piece of work at a time in the background.

    An answer waits for any open dialog, so that nothing changes under what is being typed.
    """

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._activity: Activity | None = None
        self._delivery: Callable[[], None] | None = None
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._deliver)

    def run(self, text: str, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        """Start the work with a progress bar, in place of any earlier work."""
        if self._activity:
            self._activity.job.cancel()
        self._delivery = None

        def arrived(answer: T) -> None:
            self._delivery = lambda: done(answer)
            self._timer.start()
            self._deliver()

        self._activity = Activity(self._window, text)
        self._activity.job.ended.connect(self._forget_activity)
        self._activity.run(work, arrived)

    def _forget_activity(self) -> None:
        self._activity = None

    def _deliver(self) -> None:
        if self._delivery and QApplication.activeModalWidget():
            return
        delivery, self._delivery = self._delivery, None
        self._timer.stop()
        if delivery:
            delivery()
