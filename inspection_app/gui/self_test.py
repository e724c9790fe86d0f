"""Proves an installation: opens the example, shows every page in each language, writes reports.

It also builds baseline models, since nothing else loads scikit-learn.
"""

import sys
import tempfile
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from inspection_app import resources
from inspection_app.core.baselines.building import build
from inspection_app.core.baselines.order import CLASSIFIERS, Order
from inspection_app.gui.catalogue import PAGES, START
from inspection_app.gui.jobs import is_busy
from inspection_app.gui.preferences import Preferences
from inspection_app.gui.window import MainWindow
from inspection_app.language import LANGUAGES

_MOST_SECONDS = 300


def self_test(pdf: Path) -> int:
    failures: list[str] = []
    sys.excepthook = lambda *error: failures.append("".join(traceback.format_exception(*error)))
    deadline = time.monotonic() + _MOST_SECONDS

    def settle() -> bool:
        QCoreApplication.processEvents()
        while is_busy(window) and time.monotonic() < deadline:
            time.sleep(0.01)
            QCoreApplication.processEvents()
        return not is_busy(window)

    with tempfile.TemporaryDirectory() as scratch:
        # Preferences of its own, so that the user's are neither used nor changed.
        window = MainWindow(Preferences(Path(scratch, "preferences.ini")))
        window.show()
        window.opener.open([resources.EXAMPLE])
        if not (settle() and window.state.view):
            failures.append("The example did not open.")
        for language in () if failures else reversed(LANGUAGES):
            window.prefer("language", language)
            settle()
            for key in (key for key in PAGES if key != START):
                window.workspace.show_page(key)
                if not (settle() and window.workspace.pages[key].shown and window.grab()):
                    failures.append(f"The page {key} was not shown in {language}.")
        others = [Path(scratch, f"r.{ending}") for ending in ("docx", "html", "xlsx")]
        for path in () if failures else (pdf, *others):
            window.saver.export_report(path, brief=path.suffix == ".docx")
            if not (settle() and str(path) in window.statusBar().currentMessage()):
                failures.append(f"{path.name} was not written.")
        if not failures:
            study = window.state.study
            build(study, Order(methods=CLASSIFIERS, columns=tuple(study.stock.columns)))
        window.close_now()
    print("\n".join(failures) or f"The self-test passed, and wrote {pdf}.", file=sys.stderr)
    return 1 if failures else 0
