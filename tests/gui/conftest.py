import sys
from pathlib import Path

import matplotlib
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication, QMainWindow

from inspection_app.gui.shell.application import share_with_workers
from inspection_app.gui.state.jobs import cancel_jobs
from inspection_app.gui.state.preferences import Preferences
from tests.gui.user import User


@pytest.fixture(scope="session", autouse=True)
def _as_in_the_program(qapp):
    if sys.platform == "win32":  # where Qt finds no font without a screen
        for font in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVuSans[.-]*"):
            QFontDatabase.addApplicationFont(str(font))
        qapp.setFont(QFont("DejaVu Sans", 9))
    share_with_workers(qapp)


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Starts the program; again, with the preferences that the last run left."""
    users = []

    def started(language=None):
        users.append(User(qtbot, monkeypatch, Preferences(tmp_path / "preferences.ini"), language))
        return users[-1]

    yield started
    for user in users:
        cancel_jobs(user.window)
        user.window.close_now()
        user.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [
        it for it in QApplication.topLevelWidgets() if isinstance(it, QMainWindow) or it.isVisible()
    ]


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def on_example(user):
    user.press("Try the simulated example")
    return user


@pytest.fixture
def on_bridges(user, bridges_path):
    user.open(bridges_path)
    return user
