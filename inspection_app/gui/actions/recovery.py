"""Keeps a copy of unsaved work as it changes, and offers what an earlier run left."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QMainWindow

from inspection_app.errors import InputError
from inspection_app.gui.actions.opener import Opener
from inspection_app.gui.messages import ask
from inspection_app.gui.state.jobs import Cancelled
from inspection_app.gui.state.state import Origin, State
from inspection_app.language import shortened, tr

if TYPE_CHECKING:
    from inspection_app.storage.recovery import LeftWork, RecoveryCopy

_DELAY_MS = 1_000
# After a failure, so that a full disk is not written to without pause.
_DELAYS_BEFORE_RETRY = 5


class _Slot:
    """Holds one window's folder. The lock beside it tells other windows that it is in use."""

    def __init__(self, folder: Path) -> None:
        from inspection_app.storage.recovery import RecoveryCopy

        self.copy: RecoveryCopy = RecoveryCopy(folder)
        self.is_given_up = False
        self.lock = QLockFile(f"{folder}.lock")
        # Only the end of its process frees it, however long a window stays open.
        self.lock.setStaleLockTime(0)

    def take(self) -> bool:
        """Return whether no window owns the folder, and lock it if so."""
        if self.lock.tryLock(0):
            return True
        # A flat battery can leave the lock empty, and Qt then never finds its owner gone. The
        # system refuses to remove one that a living process holds.
        names_no_owner = self.lock.getLockInfo()[0] <= 0
        return names_no_owner and self.lock.removeStaleLockFile() and self.lock.tryLock(0)

    def watch(self, _share: float) -> None:
        if self.is_given_up:
            raise Cancelled


class Recovery(QObject):
    def __init__(self, window: QMainWindow, state: State, opener: Opener, folder: Path) -> None:
        super().__init__(window)
        self._window, self._state, self._opener, self._folder = window, state, opener, folder
        self._slot: _Slot | None = None
        # One thread, so that copies are written and removed in the order asked.
        self._writer = ThreadPoolExecutor(1, "recovery")
        self._writing: Future[None] | None = None
        self._is_behind = False
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._catch_up)
        state.edited.connect(self._follow)

    def offer(self) -> None:
        """Offer to recover the newest work whose window is gone."""
        folders = [it for it in self._folder.glob("*") if it.is_dir()]
        for folder in sorted(folders, key=lambda it: it.stat().st_mtime, reverse=True):
            slot = _Slot(folder)
            if not slot.take():
                continue
            with suppress(OSError):  # it then stays for the next start
                if work := slot.copy.left_work():
                    self._ask_about(slot, work)
                    return
                if slot.copy.is_empty:
                    self._give_up(slot)
            slot.lock.unlock()

    def write_now(self) -> None:
        if self._state.is_unsaved:
            wait([self._write()])

    def discard(self) -> None:
        self._is_behind, slot, self._slot = False, self._slot, None
        if slot:
            self._give_up(slot)

    def _ask_about(self, slot: _Slot, work: LeftWork) -> None:
        origin, time = Origin(), f"{work.time:%Y-%m-%d %H:%M}"
        question = tr(
            "The program ended with unsaved work. A copy from {time} was kept, but its latest "
            "settings and report fields cannot be read just now. It would open with earlier ones.",
            time=time,
        )
        if note := work.note:
            project = Path(note.project) if note.project else None
            origin = Origin(tuple(map(Path, note.inputs)), project, note.fingerprint)
            question = tr(
                "The program ended with unsaved work on {name}. A copy from {time} was kept.",
                name=shortened(note.name),
                time=time,
            )

        def adopt() -> None:
            self.discard()
            self._slot = slot
            self._follow()

        def discard() -> None:
            self._give_up(slot)
            QTimer.singleShot(0, self, self.offer)

        answers: dict[str, Callable[[], None]] = {
            tr("Recover it"): lambda: self._opener.recover(work.load, origin, adopt),
            tr("Delete the copy"): discard,
        }
        ask(self._window, question, answers, cancel=tr("Ask me next time"))

    def _give_up(self, slot: _Slot) -> None:
        slot.is_given_up = True
        wait([self._writer.submit(slot.copy.discard)])
        slot.lock.unlock()

    def _follow(self) -> None:
        if not self._state.is_unsaved:
            self.discard()
            return
        self._is_behind = True
        if not self._timer.isActive():
            self._timer.start()

    def _catch_up(self) -> None:
        if self._writing and not self._writing.done():
            return
        error = self._writing.exception() if self._writing else None
        has_written, self._writing = self._writing is not None, None
        status, warning = (
            self._window.statusBar(),
            tr("No recovery copy could be written. Save your work as a project."),
        )
        if isinstance(error, InputError | OSError):
            status.showMessage(warning)
            self._is_behind = self._state.is_unsaved
            self._timer.setInterval(_DELAYS_BEFORE_RETRY * _DELAY_MS)
            return
        if isinstance(error, BaseException) and not isinstance(error, Cancelled):
            raise error
        self._timer.setInterval(_DELAY_MS)
        if has_written and status.currentMessage() == warning:
            status.clearMessage()
        if self._is_behind:
            self._write()
        else:
            self._timer.stop()

    def _write(self) -> Future[None]:
        state, self._is_behind = self._state, False
        slot = self._slot = self._slot or _Slot(self._folder / os.urandom(16).hex())
        study, name, origin = state.study, state.name, state.origin
        with suppress(OSError):  # the writer will meet the same, and that is reported
            self._folder.mkdir(parents=True, exist_ok=True)
        if not slot.lock.isLocked():
            slot.lock.tryLock(0)

        def write() -> None:
            slot.copy.folder.mkdir(exist_ok=True)
            slot.copy.write(
                study, name, origin.inputs, origin.project, origin.fingerprint, slot.watch
            )

        self._writing = self._writer.submit(write)
        return self._writing
