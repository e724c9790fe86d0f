"""Work off the window's thread. Only the newest request's answer is ever delivered.

Workers never touch Qt: the window's thread looks in on them by a timer.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from inspection_app.errors import InputError
from inspection_app.progress import Progress

T = TypeVar("T")
# Seconds for which the window waits for an answer, so that quick work does not flicker.
BRIEFLY = 0.06
_WORKERS = ThreadPoolExecutor(6, "job")
_WINDOW_IS_DRAWN = threading.Event()
_WINDOW_IS_DRAWN.set()


@contextmanager
def drawing() -> Iterator[None]:
    """Pause the workers at their next step, while the window draws.

    Drawing calls from Qt into Python thousands of times, and each call would wait for the lock.
    """
    _WINDOW_IS_DRAWN.clear()
    try:
        yield
    finally:
        _WINDOW_IS_DRAWN.set()


class Cancelled(Exception):
    pass


class _Ticket:
    def __init__(self) -> None:
        self.share, self.cancelled = 0.0, False

    def __call__(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share
        _WINDOW_IS_DRAWN.wait(BRIEFLY)


@dataclass(frozen=True)
class _Running:
    ticket: _Ticket
    future: Future[Any]
    done: Callable[[Any], None]
    refused: Callable[[InputError], None] | None
    failed: Callable[[], None] | None


class Job(QObject):
    progressed = Signal(float)
    # After an answer, an error or a cancellation.
    ended = Signal()
    # The work gave way to `stop`.
    stopped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: _Running | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._look)

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        refused: Callable[[InputError], None] | None = None,
        patience: float = 0,
        failed: Callable[[], None] | None = None,
    ) -> None:
        """Start the work in a worker, in place of any earlier work.

        An error other than a refusal, in `work` or in `done`, calls `failed` and then goes to
        `sys.excepthook`.
        """
        self._drop()
        ticket = _Ticket()
        self._running = _Running(ticket, _WORKERS.submit(work, ticket), done, refused, failed)
        self._timer.start()
        if patience:
            wait([self._running.future], patience)
            self._look()

    def stop(self) -> None:
        """Ask the work to stop. If it gets to its end all the same, its answer is delivered."""
        if self._running:
            self._running.ticket.cancelled = True

    def cancel(self) -> None:
        """Ask the work to stop, and never hear of it again."""
        if self._drop():
            self.ended.emit()

    def _drop(self) -> _Running | None:
        running, self._running = self._running, None
        self._timer.stop()
        if running:
            running.ticket.cancelled = True
            running.future.cancel()
        return running

    def _look(self) -> None:
        if not (running := self._running):
            return
        if not running.future.done():
            self.progressed.emit(running.ticket.share)
            return
        self.cancel()
        error = running.future.exception()
        try:
            if isinstance(error, Cancelled):
                self.stopped.emit()
            elif isinstance(error, InputError) and running.refused:
                running.refused(error)
            else:
                running.done(running.future.result())
        except Exception:
            # Not raised: with `patience`, that would break off whoever started the work.
            if running.failed:
                running.failed()
            sys.excepthook(*sys.exc_info())


def cancel_jobs(owner: QObject) -> None:
    for job in owner.findChildren(Job):
        job.cancel()


def is_busy(owner: QObject) -> bool:
    return any(job.is_busy for job in owner.findChildren(Job))
