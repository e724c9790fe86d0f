"""Shortcuts, and what is copied with them."""

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from inspection_app.gui.catalogue import PAGES
from tests.gui.user import CTRL, KEY
from tests.support import CLEAN


def test_every_page_has_a_key_and_no_two_commands_share_one(on_example):
    user = on_example
    keys = [it.toString() for one in user.window.menus.commands.values() for it in one.shortcuts()]
    assert len(keys) == len(set(keys))
    user.activate()
    for key, page in PAGES.items():
        QTest.keySequence(user.window, QKeySequence(page.shortcut))
        user.wait()
        assert user.window.workspace.current == key


def test_every_shortcut_works_whatever_has_the_focus(on_example):
    user, heard, tried, deaf = on_example, [], set(), []
    # In a box, these three are the box's own. `test_adding` follows Undo into one.
    commands = {
        name: command
        for name, command in user.window.menus.commands.items()
        if not command.shortcut().isEmpty() and name not in ("paste", "undo", "redo")
    }
    for name, command in commands.items():
        command.triggered.disconnect()
        command.triggered.connect(lambda _=False, name=name: heard.append(name))
    user.activate()
    for key in PAGES:
        user.go(key)
        for widget in user.window.workspace.findChildren(QWidget):
            kind = type(widget), widget.objectName()
            if kind in tried or not (widget.isVisible() and widget.focusPolicy().value):
                continue
            tried.add(kind)
            widget.setFocus()
            for name, command in commands.items():
                heard.clear()
                QTest.keySequence(QApplication.focusWidget(), command.shortcut())
                deaf += [(kind, name)] * (command.isEnabled() and heard != [name])
    assert deaf == []
    assert len(tried) > 8


@pytest.mark.parametrize(
    ("language", "region", "point"), [("en", "uk_UA", ","), ("uk", "en_GB", ".")]
)
def test_copied_numbers_follow_the_region(launch, monkeypatch, language, region, point):
    user = launch(language)
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(region))
    user.open(CLEAN)
    table = user.go("curves").metrics
    user.activate()
    table.grid.setFocus()
    user.key(table.grid, KEY.Key_C, CTRL)
    copied = QApplication.clipboard().text().splitlines()[0].split("\t")[1]
    assert copied.startswith(f"0{point}")
    assert float(copied.replace(point, ".")) == pytest.approx(table.block.rows[0][1].value)


def test_in_ukrainian_not_saving_is_called_so(launch):
    user = launch("uk")
    user.open(CLEAN)
    user.state.change_settings(max_miss_rate=0.1)
    user.shortcut(KEY.Key_Q)
    assert user.dialog.button(QMessageBox.StandardButton.Discard).text() == "Не зберігати"
    user.key(user.dialog, KEY.Key_Escape)
