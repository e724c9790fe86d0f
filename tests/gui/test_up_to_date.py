"""Nothing leaves the window, and nothing stays on it, that lags behind the settings."""

import threading
import time
from pathlib import Path

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import confusion_matrix

from inspection_app import resources
from inspection_app.content import lazy_table
from inspection_app.content.decision import cost, verdict
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.plan import planning
from inspection_app.gui.widgets import chart
from inspection_app.gui.widgets.prose import TilesView
from inspection_app.storage import safe_write
from tests.gui.user import CTRL, KEY, LEFT, cells

FOREST = pd.read_csv(resources.EXAMPLE).query("model == 'RandomForest'")
INSPECTED = FOREST.dropna(subset="true_grade")
UNINSPECTED = FOREST[FOREST["true_grade"].isna()]
TIMBER = UNINSPECTED.query("material == 'timber'")


@pytest.fixture
def slow_down(monkeypatch):
    """As on a large file: longer than the window waits before it veils a page."""

    def slowed(owner, name):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: time.sleep(0.2) or work(*given))

    return slowed


@pytest.fixture
def lagging(slow_down):
    slow_down(Evaluation, "with_settings")


def start_typing(user, box, text):
    user.activate()
    box.setFocus()
    user.type(box, text, enter=False)


def copied():
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def export(user, path):
    user.will_pick(path)
    user.press("Export…")
    return pd.read_excel(path, engine="openpyxl")


@pytest.mark.parametrize("takes_focus", [True, False])
def test_a_plan_is_exported_with_the_budget_just_typed(
    on_example, slow_down, tmp_path, takes_focus
):
    user, page = on_example, on_example.go("plan")
    slow_down(planning, "propose")
    if not takes_focus:
        user.button("Export…").setFocusPolicy(Qt.FocusPolicy.NoFocus)
        page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    start_typing(user, page.editor.budget, "10")
    assert (export(user, tmp_path / "10.xlsx")["Plan"] == "inspect").sum() == 8


def test_a_matrix_is_copied_with_the_cost_just_typed(on_example, lagging):
    user, page = on_example, on_example.go("cost")
    user.choose(user.window.workspace.bar.mode, "cost")
    start_typing(user, page.editor.cells.boxes[3][1], "7000")
    QApplication.clipboard().setText("an earlier copy")
    page.matrices[0].actions()[0].trigger()
    assert copied() == []
    user.wait()
    counts = confusion_matrix(INSPECTED["true_grade"], INSPECTED["predicted_grade"])
    assert copied()[4][2] == str(7000 * counts[3, 1])


def test_a_table_is_copied_with_the_budget_just_typed(on_example, slow_down):
    user, table = on_example, on_example.go("plan").table
    slow_down(planning, "propose")
    before = [row[2] for row in cells(table)]
    start_typing(user, user.page.editor.budget, "10")
    table.grid.setFocus()
    user.key(table.grid, KEY.Key_C, CTRL)
    assert before != [row[2] for row in copied()[1:]] == [row[2] for row in cells(table)]


@pytest.mark.parametrize("action", [0, 1], ids=["copy", "save"])
def test_a_plot_leaves_at_the_miss_rate_just_typed(
    on_example, lagging, action, monkeypatch, tmp_path
):
    user, view, drawn = on_example, on_example.go("decision").trade, []
    monkeypatch.setattr(chart, "_picture", lambda block, _: drawn.append(block) or b"")
    before = view.block
    start_typing(user, user.page.limits.miss_rate, "40")
    user.will_pick(tmp_path / "plot.svg")
    view.actions()[action].trigger()
    user.wait()
    assert drawn[0].series is view.block.series is not before.series


def test_the_cost_table_is_saved_with_the_cost_just_typed(on_example, tmp_path):
    user, boxes = on_example, on_example.go("cost").editor.cells.boxes
    start_typing(user, boxes[3][0], "-5")
    user.will_pick(path := tmp_path / "costs.csv")
    save = user.button("Save…")
    save.click()  # as by its mnemonic: the focus stays in the box
    assert "negative" in user.reads()
    assert not path.exists()
    user.key(user.dialog, KEY.Key_Escape)
    start_typing(user, boxes[3][0], "7654")
    save.click()
    assert "7654" in path.read_text()


def test_enter_under_the_veil_lists_the_cell_as_it_will_be(on_example, lagging):
    user, page = on_example, on_example.go("cost")
    least_cost, box = page.matrices[2], page.editor.cells.boxes[0][1]
    before = least_cost.block.cells[0][0].count
    start_typing(user, box, "5000")
    QTest.keyClick(box, KEY.Key_Return)
    assert page.veil.isVisible()
    user.key(least_cost, KEY.Key_Return)
    listed = len(user.page.table.shown.rows)
    assert before != listed == user.go("cost").matrices[2].block.cells[0][0].count


def test_a_copy_waits_for_the_search(on_example, slow_down):
    user, table = on_example, on_example.go("plan").table
    slow_down(lazy_table, "arranged")
    user.activate()
    QTest.keyClicks(table.search, "timber")
    table.grid.setFocus()
    user.key(table.grid, KEY.Key_C, CTRL)
    assert {row[1] for row in copied()[1:]} == set(TIMBER["object_id"])


def test_an_export_waits_for_the_search_and_names_it(on_example, slow_down, tmp_path):
    user, page, path = on_example, on_example.go("plan"), tmp_path / "list.xlsx"
    slow_down(lazy_table, "arranged")
    QTest.keyClicks(page.table.search, "timber")
    assert set(export(user, path)["Object"]) == set(TIMBER["object_id"])
    assert "Search: timber" in pd.read_excel(path, 1, engine="openpyxl").to_string()


SAVES = {
    "list.xlsx": lambda user, _: user.go("plan") and user.button("Export…").click(),
    "plot.svg": lambda user, _: user.go("curves").roc.actions()[1].trigger(),
    "template.xlsx": lambda user, _: user.window.menus.commands["template"].trigger(),
    "report.json": lambda user, path: user.window.saver.export_report(path),
    "work.inspection": lambda user, _: user.window.menus.commands["save"].trigger(),
}


def cancel_during(owner, name, user, path, monkeypatch):
    """Saves over an old file, and presses Cancel while the worker is in that function."""
    reached, pressed, step = threading.Event(), threading.Event(), getattr(owner, name)

    def paused(*given):
        reached.set()
        pressed.wait(10)
        return step(*given)

    path.write_bytes(b"old")
    user.will_pick(path)
    monkeypatch.setattr(owner, name, paused)
    SAVES[path.name](user, path)
    user.qtbot.waitUntil(reached.is_set, timeout=60_000)
    QTest.mouseClick(user.button("Cancel"), LEFT)
    pressed.set()
    user.wait()
    user.qtbot.waitUntil(lambda: not [*path.parent.glob("*.part")])
    return user.window.statusBar().currentMessage()


@pytest.mark.parametrize("name", SAVES)
def test_cancel_keeps_the_old_file(on_example, name, monkeypatch, tmp_path):
    said = cancel_during(safe_write, "_check_target", on_example, tmp_path / name, monkeypatch)
    assert (tmp_path / name).read_bytes() == b"old"
    assert said == f"Cancelled: {name} was not saved, and any earlier copy is unchanged."
    assert on_example.state.origin.project is None


def test_a_cancel_that_comes_too_late_says_so(on_example, monkeypatch, tmp_path):
    path = tmp_path / "work.inspection"
    said = cancel_during(Path, "replace", on_example, path, monkeypatch)
    assert path.read_bytes() != b"old"
    assert said == f"It was too late to cancel: {path} was saved."
    assert (on_example.state.origin.project, on_example.state.is_unsaved) == (path, False)


@pytest.mark.parametrize("delay", [0, 0.15], ids=["at once", "later"])
@pytest.mark.parametrize(
    ("key", "owner", "name"),
    [
        ("overview", verdict, "verdict_box"),
        ("overview", TilesView, "show_block"),
        ("cost", cost, "miss_price_chart"),
    ],
    ids=["content", "present", "follow-up"],
)
def test_a_page_that_fails_says_so_and_shows_no_numbers(on_example, key, owner, name, delay):
    user, page = on_example, on_example.go(key)

    def fail(*_):
        time.sleep(delay)
        raise ZeroDivisionError

    with pytest.MonkeyPatch.context() as patch, user.qtbot.captureExceptions() as errors:
        patch.setattr(owner, name, fail)
        user.choose(user.window.workspace.bar.model, "SVC")
    assert [kind for kind, *_ in errors] == [ZeroDivisionError]
    assert page.veil.isVisible()
    assert "could not be worked out" in page.veil.text()
    (page.matrix if key == "overview" else page.matrices[0]).actions()[0].trigger()
    user.choose(user.window.workspace.bar.model, "RandomForest")
    assert user.reads()
    assert copied() == []


def test_the_budget_follows_undo_and_redo(on_example):
    user, page = on_example, on_example.go("plan")
    user.type(page.editor.budget, "10")
    user.shortcut(KEY.Key_Z)
    assert (page.editor.budget.text(), "Inspect 8 of" in user.reads()) == ("", False)
    user.shortcut(KEY.Key_Y)
    assert (page.editor.budget.text(), "Inspect 8 of" in user.reads()) == ("10", True)


def test_an_evaluation_that_fails_leaves_no_numbers(on_example, monkeypatch):
    user = on_example
    monkeypatch.setattr(Evaluation, "with_settings", lambda *_: 1 / 0)
    with user.qtbot.captureExceptions() as errors:
        user.type(user.page.limits.miss_rate, "40")
    assert (errors[0][0], user.page.veil.isVisible()) == (ZeroDivisionError, True)
    assert "could not be worked out" in user.page.veil.text()
    user.shortcut(KEY.Key_Z)
    assert "above the allowed 5 %" in user.reads()
