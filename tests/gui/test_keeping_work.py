import shutil
import sys

from PySide6.QtWidgets import QMessageBox

from inspection_app.gui.pages.grades import Grades
from inspection_app.gui.shell.crash import CrashReporter
from inspection_app.gui.state.preferences import Preferences
from inspection_app.reading.options import ReadOptions
from inspection_app.storage.project import load_project
from tests.gui.user import KEY, PLAIN
from tests.support import CASES, CLEAN, ROOT


def answer(user, which):
    user.click(user.dialog.button(getattr(QMessageBox.StandardButton, which)))


def test_closing_asks_and_the_project_opens_without_its_source(launch, write, tmp_path):
    user = launch()
    user.open(source := write(CLEAN.read_text()))
    user.type(user.page.limits.miss_rate, "12")
    before = user.reads()
    user.shortcut(KEY.Key_Q)
    answer(user, "Cancel")
    user.open(CLEAN)
    answer(user, "Cancel")
    assert user.window.isVisible()
    user.shortcut(KEY.Key_Q)
    user.will_pick(tmp_path / "work")
    answer(user, "Save")
    assert not user.window.isVisible()

    source.unlink()
    user = launch()
    recent = user.page.recent
    assert recent.item(0).text().startswith("work.inspection")
    user.click(recent.viewport(), recent.visualItemRect(recent.item(0)).center())
    assert (user.reads(), user.page.limits.miss_rate.text()) == (before, "12 %")
    user.shortcut(KEY.Key_Q)
    assert not user.window.isVisible()


def test_a_failed_save_keeps_the_window_open(user, tmp_path):
    user.open(CLEAN)
    user.type(user.page.limits.confidence, "90")
    user.shortcut(KEY.Key_Q)
    user.will_pick(tmp_path / "absent" / "work.inspection")
    answer(user, "Save")
    assert "was not saved" in user.reads()
    assert (user.window.isVisible(), user.window.isWindowModified()) == (True, True)


def test_an_unexpected_error_is_logged_and_the_window_stays_up(on_example, tmp_path, monkeypatch):
    user = on_example
    monkeypatch.setattr(sys, "excepthook", CrashReporter(user.window, tmp_path / "errors.log"))
    monkeypatch.setattr(Grades, "content", staticmethod(lambda *_: 1 / 0))
    user.go("grades")
    assert "Something went wrong" in user.reads()
    assert "ZeroDivisionError" in (tmp_path / "errors.log").read_text()
    answer(user, "Ok")
    user.go("overview")
    assert "passed as fit" in user.reads()


def test_help_and_about(user):
    user.shortcut(KEY.Key_F1, PLAIN)
    assert "Pick the best of several models" in user.reads()
    user.press("Close")
    user.window.menus.commands["about"].trigger()
    assert "machine-made" in user.reads()


def test_released_preferences_still_open(launch, tmp_path):
    shutil.copy(ROOT / "tests" / "saved" / "preferences-1.ini", tmp_path / "preferences.ini")
    preferences = Preferences(tmp_path / "preferences.ini")
    assert [path.name for path in preferences.recent] == ["мости, 2026.csv", "a.inspection"]
    assert preferences.remembered_answers() == {
        "ab12": ReadOptions(
            sheets=("Дані",), columns={"Survey": "true_grade"}, grades={"A": 1, "NA": None}
        )
    }
    user = launch()
    assert user.window.looks == {"theme": "dark", "language": "uk"}
    assert "Відкрийте" in user.reads()


def test_quitting_waits_for_an_export(user, tmp_path):
    user.open(CLEAN)
    user.window.saver.export_report(tmp_path / "r.html")
    assert not user.window.close()
    user.qtbot.waitUntil(lambda: not user.window.isVisible(), timeout=60_000)
    assert (tmp_path / "r.html").exists()


def test_a_value_that_is_still_being_typed_is_saved(user, tmp_path):
    user.open(CLEAN)
    user.activate()
    box = user.page.limits.miss_rate
    box.setFocus()
    user.type(box, "2", enter=False)
    user.will_pick(tmp_path / "p.inspection")
    user.shortcut(KEY.Key_S)
    assert load_project(tmp_path / "p.inspection").settings.max_miss_rate == 0.02


def test_uninspected_objects_stay_with_one_model(on_example):
    user = on_example
    user.go("plan")
    user.will_pick(CASES / "refusals" / "no_true_grade.csv")
    user.press("Add uninspected objects…")
    user.choose(user.dialog.model, "RandomForest")
    user.choose(user.dialog.rescored, "the same model, on newer data")
    user.press("Add")
    assert "taken to be RandomForest" in user.reads()
    assert user.state.study.next_survey.models == ["RandomForest"]
