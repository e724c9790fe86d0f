"""Starting Qt or, where it cannot start, saying what to install or do."""

import os
import sys

from inspection_app.errors import InputError
from inspection_app.gui.launch_options import LaunchOptions
from inspection_app.language import tr

LINUX_LIBRARIES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 fonts-dejavu-core"
)


def launch(wishes: LaunchOptions) -> int:
    told_where = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and not told_where:
        raise InputError(_no_display())
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(missing_libraries(str(error))) from error

    said: list[str] = []

    def explain(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            causes = "\n".join(said)
            unreachable = "could not connect to display" in causes
            print(
                _no_display() if unreachable else missing_libraries(causes),
                file=sys.stderr,
                flush=True,
            )
            os._exit(2)

    qInstallMessageHandler(explain)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)

    from inspection_app.gui.shell.application import run

    return run(application, wishes)


def missing_libraries(cause: str) -> str:
    return tr(
        "The window cannot start: {cause}\nOn Debian or Ubuntu, install Qt's libraries with:\n  "
        "{command}",
        cause=cause,
        command="sudo apt-get install " + LINUX_LIBRARIES,
    )


def _no_display() -> str:
    return tr(
        "There is no display to open the window on. Start it from a desktop session or over "
        "“ssh -X”, or use “inspection-app evaluate” and “inspection-app report”, which need none."
    )
