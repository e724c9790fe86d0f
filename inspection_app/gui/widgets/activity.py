"""Long work as the user sees it: a progress bar and Cancel, in the window's status bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QProgressBar, QWidget

from inspection_app.errors import InputError
from inspection_app.gui.messages import refuse
from inspection_app.gui.state.jobs import Job
from inspection_app.gui.widgets.layout import button, label, row
from inspection_app.language import shortened, tr
from inspection_app.progress import Progress

T = TypeVar("T")


class Activity(QWidget):
    """Shows the progress of one piece of work, and removes itself when the work ends."""

    def __init__(self, window: QMainWindow, text: str) -> None:
        super().__init__()
        self._window, self.job = window, Job(self)
        self.bar = QProgressBar(maximum=100, textVisible=False)
        self.bar.setFixedSize(200, 14)
        self.cancel = button(tr("Cancel"), self._cancel)
        self.setLayout(row(label(text, self.bar), self.bar, self.cancel))
        self.job.progressed.connect(self._advance)
        self.job.ended.connect(self._end)
        window.statusBar().clearMessage()
        window.statusBar().addPermanentWidget(self)

    def run(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        refused: Callable[[InputError], None] | None = None,
    ) -> None:
        self.job.start(work, done, refused or partial(refuse, self._window))

    def _cancel(self) -> None:
        self.job.cancel()

    def _advance(self, share: float) -> None:
        self.bar.setValue(int(100 * share))

    def _end(self) -> None:
        self._window.statusBar().removeWidget(self)
        self.deleteLater()


class _Saving(Activity):
    """Shows a save, which Cancel only asks to stop: what became of the file is known at the end."""

    was_cancelled = False

    def _cancel(self) -> None:
        self.was_cancelled = True
        self.cancel.setEnabled(False)
        self.cancel.setText(tr("Cancelling…"))
        self.job.stop()


def save_in_background(
    origin: QWidget,
    path: Path,
    write: Callable[[Progress], T],
    then: Callable[[T], None] | None = None,
    refused: Callable[[InputError], None] | None = None,
) -> None:
    """Write a file in the background, with a progress bar and Cancel.

    `write` has to hand its progress to `replacing`, or Cancel cannot keep the old file.
    """
    window, name = origin.window(), shortened(path.name, 40)
    assert isinstance(window, QMainWindow)

    def saved(answer: T) -> None:
        window.statusBar().showMessage(
            tr("It was too late to cancel: {file} was saved.", file=path)
            if activity.was_cancelled
            else tr("Saved {file}", file=path)
        )
        if then:
            then(answer)

    def stopped() -> None:
        window.statusBar().showMessage(
            tr("Cancelled: {file} was not saved, and any earlier copy is unchanged.", file=name)
        )

    activity = _Saving(window, tr("Saving {file}…", file=name))
    activity.job.stopped.connect(stopped)
    activity.run(write, saved, refused)


def is_saving(window: QMainWindow) -> bool:
    return any(it.job.is_busy for it in window.findChildren(_Saving))


def after_saving(window: QMainWindow, action: Callable[[], object]) -> None:
    """Act once no file is being written, and any message about one has been read."""

    def look() -> None:
        if is_saving(window) or QApplication.activeModalWidget():
            QTimer.singleShot(50, window, look)
        else:
            action()

    QTimer.singleShot(0, window, look)
