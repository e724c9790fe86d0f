"""An unexpected error is logged and shown, and the window stays up."""

import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QMessageBox, QWidget

from inspection_app.gui.messages import tell
from inspection_app.language import tr
from inspection_app.version import __version__

_NAME = "crash"
_MOST_BYTES = 1_000_000


def log_path() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(folder) / "errors.log"


class CrashReporter:
    """Serves as `sys.excepthook`."""

    def __init__(self, window: QWidget, log: Path | None = None) -> None:
        self._window, self._log = window, log or log_path()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            is_full = self._log.exists() and self._log.stat().st_size > _MOST_BYTES
            with self._log.open("w" if is_full else "a", encoding="utf-8", errors="replace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}\n{details}\n")
            where = tr("The details are in {file}.", file=self._log)
        except OSError:
            where = tr("The details could not be written to {file}.", file=self._log)
        # One at a time: an error in painting would otherwise bury the screen in dialogs.
        if not any(box.isVisible() for box in self._window.findChildren(QMessageBox, _NAME)):
            lead = tr(
                "Something went wrong inside the program. Your work is still open, and can be "
                "saved."
            )
            tell(self._window, f"{lead}\n\n{where}", details).setObjectName(_NAME)
