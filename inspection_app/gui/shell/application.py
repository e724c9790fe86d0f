"""The running program: one window, and what has to hold around it."""

import gc
import signal
import sys
from itertools import count

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from inspection_app import resources
from inspection_app.core.settings import Settings
from inspection_app.gui.launch_options import LaunchOptions
from inspection_app.gui.shell.crash import CrashReporter
from inspection_app.gui.shell.window import MainWindow
from inspection_app.gui.state.jobs import cancel_jobs
from inspection_app.gui.state.preferences import APPLICATION, Preferences


def run(application: QApplication, wishes: LaunchOptions) -> int:
    application.setApplicationName(APPLICATION)
    application.setWindowIcon(QIcon(str(resources.ICON)))
    share_with_workers(application)
    if wishes.self_test:
        from inspection_app.gui.shell.self_test import self_test

        return self_test(wishes.self_test)

    window = MainWindow(Preferences(), wishes.language)
    sys.excepthook = CrashReporter(window)
    window.state.set_settings(wishes.adjust_settings(Settings()))
    window.show()
    keep_work_at_shutdown(application, window)
    QTimer.singleShot(0, window, window.offer_recovered_work)
    if wishes.files or wishes.surveys:
        QTimer.singleShot(0, window, lambda: window.opener.open_as_wished(wishes))
    return application.exec()


def keep_work_at_shutdown(application: QApplication, window: MainWindow) -> None:
    """Have unsaved work put by for the next start at a shutdown, when nobody can be asked."""
    application.commitDataRequest.connect(lambda _: window.put_work_by())

    def leave() -> None:
        window.put_work_by()
        cancel_jobs(window)
        application.exit(1)

    # Python hears a signal when it next runs, which the timer below makes within a second.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: QTimer.singleShot(0, window, leave))


def share_with_workers(application: QApplication) -> None:
    """Keep the window safe and smooth beside worker threads."""
    # Each call from Qt into Python waits this long for a busy worker to let go. Windows rounds
    # it down to 0, and so spins meanwhile. But 1 ms would last a tick of its clock, up to 16 ms.
    sys.setswitchinterval(0.00005)
    # A collection that starts in a worker could destroy Qt objects there. pyqtgraph has a guard
    # for this, but importing it would delay the window.
    gc.disable()
    ticks, timer = count(1), QTimer(application)
    timer.timeout.connect(lambda: gc.collect(1 if next(ticks) % 30 else 2))
    timer.start(1000)
