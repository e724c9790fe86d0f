"""Retake the pictures in docs/images from the simulated example."""

import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from inspection_app import resources
from inspection_app.gui.jobs import is_busy
from inspection_app.gui.preferences import Preferences
from inspection_app.gui.window import MainWindow

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def settle(window: MainWindow) -> None:
    for _ in range(5):
        QApplication.processEvents()
        while is_busy(window):
            time.sleep(0.01)
            QApplication.processEvents()


def take(window: MainWindow, name: str, shown: QWidget | None = None) -> None:
    settle(window)
    (shown or window).grab().save(str(FOLDER / f"{name}.png"))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        preferences = Preferences(Path(scratch, "preferences.ini"))
        preferences.set_text("theme", "light")
        main = MainWindow(preferences, "en")
        main.showNormal()
        main.resize(1366, 768)
        main.opener.open([resources.EXAMPLE])
        settle(main)
        for page in ("overview", "curves", "cost", "compare", "triage"):
            main.workspace.show_page(page)
            take(main, page)
        main.saver.offer_report()
        take(main, "report", main.findChild(QDialog))
        main.close_now()
