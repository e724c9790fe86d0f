"""Measurements that need a process of their own. Each prints its result as JSON."""

import contextlib
import functools
import json
import os
import statistics
import sys
import time


def scaling(path):
    """Seconds to read and evaluate, and the whole process's peak memory in bytes."""
    from inspection_app import evaluate, read_results

    start = time.perf_counter()
    evaluate(read_results(path)).to_dict()
    return time.perf_counter() - start, _peak_bytes()


def _peak_bytes():
    if sys.platform == "linux":  # where getrusage would report the parent's peak
        with open("/proc/self/status") as status:  # noqa: PTH123
            return 1024 * next(int(line.split()[1]) for line in status if "VmHWM" in line)
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _when_painted():
    """Leaves the process as soon as any window has been painted once."""
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QWidget

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                QTimer.singleShot(0, lambda: os._exit(0))
            return False

    show = QWidget.show

    def watched_show(widget):
        if widget.isWindow():
            widget.installEventFilter(Watcher(widget))
        show(widget)

    QWidget.show = watched_show


def bare_window():
    _when_painted()
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    application, window = QApplication([]), QMainWindow()
    window.setCentralWidget(QLabel("A bare window"))
    window.resize(1366, 768)
    window.show()
    application.exec()


def our_window():
    _when_painted()
    from inspection_app.cli import run

    del sys.argv[1:]
    run()


@contextlib.contextmanager
def _opened(path):
    """The window on that file, and a function that acts, waits, and gives the longest freeze."""
    import tempfile
    from pathlib import Path

    from PySide6.QtWidgets import QApplication

    application = QApplication([])
    from inspection_app.gui.shell.application import share_with_workers
    from inspection_app.gui.shell.window import MainWindow
    from inspection_app.gui.state.jobs import is_busy
    from inspection_app.gui.state.preferences import Preferences

    def longest_freeze(action):
        before, longest = time.perf_counter(), 0
        action()
        while True:
            application.processEvents()
            longest, before = max(longest, time.perf_counter() - before), time.perf_counter()
            if not is_busy(main):
                return longest
            time.sleep(0.002)

    share_with_workers(application)
    with tempfile.TemporaryDirectory() as scratch:
        main = MainWindow(Preferences(Path(scratch, "preferences.ini")), "en")
        main.showNormal()
        main.resize(1366, 768)
        longest_freeze(lambda: main.opener.open([Path(path)]))
        yield main, longest_freeze
        main.close_now()


def changing(path):
    """Median seconds from a change of the miss limit until Compare shows it."""
    with _opened(path) as (main, wait_for):
        wait_for(lambda: main.workspace.show_page("compare"))
        times = []
        for limit in (0.04, 0.06, 0.07, 0.08, 0.09):
            start = time.perf_counter()
            wait_for(functools.partial(main.state.change_settings, max_miss_rate=limit))
            times.append(time.perf_counter() - start)
            assert main.workspace.pages["compare"].shown.settings.max_miss_rate == limit
    return statistics.median(times)


def window(path):
    """Median seconds for a frame of dragging, and the longest freeze in sorting and searching."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    with _opened(path) as (main, longest_freeze):
        longest_freeze(lambda: main.workspace.show_page("curves"))
        page = main.workspace.pages["curves"]
        area, frames, seen = page.histogram.plot.viewport(), [], set()
        QTest.mousePress(area, Qt.MouseButton.LeftButton, pos=QPoint(100, 50))
        for x in [*range(100, area.width() - 40, 4)] * 2:
            start = time.perf_counter()
            QTest.mouseMove(area, QPoint(x, 50))
            QApplication.processEvents()
            QApplication.processEvents()  # a plot asks for its repaint from the first round
            frames.append(time.perf_counter() - start)
            seen.add(page.index)
        QTest.mouseRelease(area, Qt.MouseButton.LeftButton)
        assert len(seen) > 50, "the cut-off did not move"

        longest_freeze(lambda: main.workspace.show_page("objects"))
        table = main.workspace.pages["objects"].table
        header, order = table.grid.horizontalHeader(), Qt.SortOrder.DescendingOrder
        freezes = [
            longest_freeze(lambda: header.setSortIndicator(0, order)),
            longest_freeze(lambda: header.setSortIndicator(3, order)),
            longest_freeze(lambda: table.search.setText("b-12")),
        ]
    return statistics.median(frames), max(freezes)


def season(path):
    """The longest freeze in setting a budget, issuing the plan, and correcting a grade."""
    with _opened(path) as (main, longest_freeze):
        longest_freeze(lambda: main.workspace.show_page("plan"))
        longest_freeze(lambda: main.field_actions.open_card(7))
        page, card = main.workspace.pages["plan"], main.field_actions.card

        def set_budget():
            page.editor.budget.insert("300")
            page.editor.budget.editingFinished.emit()

        def issue():
            dialog = next(it for it in main.children() if hasattr(it, "answer"))
            dialog.answer.setText("The engineer")
            dialog.go.click()

        def correct():
            card.form.grades.button(4).click()
            card.form.reason.setText("A slip")
            card.form.author.setText("The engineer")
            card.form.go.click()

        steps = set_budget, page.issue.click, issue, card.corrections["tested"].click, correct
        freezes = [*map(longest_freeze, steps)]
        study = main.state.study
        assert (study.season.plans[0].forecast.inspections, len(study.corrections)) == (300, 1)
    return max(freezes)


def _megabytes():
    import psutil

    return psutil.Process().memory_info().rss / 1e6


def panning(path):
    """Median seconds for a frame of panning, the longest freeze, and memory gained in 600 more."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    with _opened(path) as (main, longest_freeze):
        longest_freeze(lambda: main.workspace.show_page("objects"))
        table = main.workspace.pages["objects"].table
        freeze = longest_freeze(lambda: table.show_as("map"))
        plot, frames, sizes, seen = table.map.plot, [], [], set()
        QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(400, 200))
        for frame in range(800):
            sizes += [_megabytes()] if frame == 200 else []
            start = time.perf_counter()
            QTest.mouseMove(plot.viewport(), QPoint(410 + frame % 100, 200))
            QApplication.processEvents()
            QApplication.processEvents()
            frames.append(time.perf_counter() - start)
            seen.add(plot.box.viewRange()[0][0])
        QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton)
        assert len(seen) > 50, "the map did not move"
        assert len(plot._in_sight) > 5000, "the map was not drawn"
        return statistics.median(frames), freeze, _megabytes() - sizes[0]


def photographs(path):
    """Seconds to a full first screen, the longest freeze, and memory gained in 60 more screens."""
    with _opened(path) as (main, longest_freeze):
        longest_freeze(lambda: main.workspace.show_page("objects"))
        table, start = main.workspace.pages["objects"].table, time.perf_counter()
        gallery, freezes = (
            table.photos.gallery,
            [longest_freeze(lambda: table.show_as("photographs"))],
        )
        first, sizes = time.perf_counter() - start, []
        assert (
            sum(not it[0].isNull() for it in gallery.pictures.values())
            >= len(gallery.in_sight)
            > 10
        )
        for screen in range(80):
            sizes += [_megabytes()] if screen == 20 else []
            freezes.append(
                longest_freeze(
                    functools.partial(gallery.turn_to, 997 * screen % len(gallery.shelf.keys))
                )
            )
        return first, max(freezes), _megabytes() - sizes[0]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
