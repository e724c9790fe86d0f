"""Drives the window as a person does: by clicks and keys, reading only what is shown."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel

from inspection_app.gui.shell.window import MainWindow
from inspection_app.gui.state.jobs import is_busy
from inspection_app.gui.widgets.prose import ProseView

LEFT, KEY = Qt.MouseButton.LeftButton, Qt.Key
CTRL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, qtbot, monkeypatch, preferences, language):
        self.qtbot, self._picked = qtbot, []
        # The system's own file dialogs cannot be driven, so they return what was picked here.
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (self._picked.pop(0), ""))
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (self._picked.pop(0)[0], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: self._picked.pop(0)[0])
        self.window = MainWindow(preferences, language)
        self.state = self.window.state
        self.window.showNormal()
        self.window.resize(1366, 728)
        self.wait()

    @property
    def page(self):
        return self.window.workspace.in_view

    @property
    def dialog(self):
        return next(
            (it for it in reversed(self.window.findChildren(QDialog)) if it.isVisible()), None
        )

    def wait(self):
        for _ in range(2):
            QApplication.processEvents()
            self.qtbot.waitUntil(lambda: not is_busy(self.window), timeout=120_000)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def will_pick(self, *paths):
        self._picked.append([str(path) for path in paths])

    def open(self, *paths):
        self.will_pick(*paths)
        self.shortcut(KEY.Key_O)

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.window)

    def shortcut(self, key, modifier=CTRL):
        self.activate()
        self.key(self.window, key, modifier)

    def key(self, widget, key, modifier=PLAIN):
        QTest.keyClick(widget, key, modifier)
        self.wait()

    def click(self, widget, at=None):
        QTest.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.wait()

    def button(self, text):
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        return next(it for it in buttons if it.isVisible() and it.text().replace("&", "") == text)

    def press(self, text):
        button = self.button(text)
        assert button.isEnabled()
        self.click(button, QPoint(8, button.height() // 2))

    def go(self, key):
        rail = self.window.workspace.rail
        self.click(rail.pages.viewport(), rail.pages.visualItemRect(rail.items[key]).center())
        assert self.window.workspace.current == key
        return self.page

    def choose(self, choice, text):
        choice.showPopup()
        view = choice.view()
        view.setCurrentIndex(view.model().index(choice.findText(text), 0))
        assert view.currentIndex().isValid(), text
        self.key(view, KEY.Key_Return)

    def type(self, box, text, enter=True):
        QTest.keyClick(box, KEY.Key_A, CTRL)
        QTest.keyClick(box, KEY.Key_Delete)
        QTest.keyClicks(box, text)
        self.key(box, KEY.Key_Return if enter else KEY.Key_End)

    def click_cell(self, matrix, row, column):
        self.click(matrix, matrix.cell_box(row, column).center().toPoint())

    def sort(self, table, title):
        header, at = table.grid.horizontalHeader(), list(table.shown.headers).index(title)
        self.click(header.viewport(), QPoint(header.sectionViewportPosition(at) + 12, 8))

    def drag(self, widget, *points):
        QTest.mousePress(widget, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, LEFT, pos=points[-1])
        self.wait()

    def hover(self, chart, x, y):
        QTest.mouseMove(chart.plot.viewport(), QPoint(1, 1))
        QTest.mouseMove(chart.plot.viewport(), chart.plot.pixel_of(x, y).toPoint())
        return chart.plot.readout.text() if chart.plot.readout.isVisible() else ""

    def reads(self, widget=None):
        """The visible text of the dialog, or else of the page."""
        owner = widget or self.dialog or self.page
        assert not (hasattr(owner, "veil") and owner.veil.isVisible())
        labels = (
            it
            for it in [owner, *owner.findChildren(QLabel)]
            if isinstance(it, QLabel) and it.isVisible()
        )
        texts = (
            "\n".join(map(str, it.block.paragraphs)) or it.accessibleName()
            if isinstance(it, ProseView)
            else it.text()
            for it in labels
        )
        return "\n".join(texts).replace("\xa0", " ")


def figures(matrix):
    return [
        [matrix.figure(cell).text.replace("\xa0", " ") for cell in row]
        for row in matrix.block.cells
    ]


def cells(table, most=1000):
    model = table.grid.model()
    return [
        [
            model.index(row, column).data().replace("\xa0", " ")
            for column in range(model.columnCount())
        ]
        for row in range(min(most, model.rowCount()))
    ]
