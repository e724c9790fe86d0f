"""Adding tables to the open project, and undoing any change."""

import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from inspection_app.gui.widgets.table import TableView
from inspection_app.storage.project import save_project
from tests.gui.user import CTRL, KEY, LEFT, PLAIN, cells
from tests.support import fit_scores, study_of, table

# One of the two unfit objects is missed. "d" is not inspected, and is graded fit.
BASE = fit_scores([1, 3, 4, None], [0.9, 0.2, 0.6, 0.7], object_id=list("abcd"), model="M")
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def add(user, write):
    user.open(write(BASE.to_csv(index=False), "base.csv"))

    def picked(frame, name="more.csv"):
        user.will_pick(write(frame.to_csv(index=False), name))
        user.shortcut(KEY.Key_O, CTRL | SHIFT)

    return picked


def headline(user):
    return user.reads().splitlines()[0]


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.wait()


def models(user):
    choice = user.window.workspace.bar.model
    return [choice.itemText(at) for at in range(choice.count())]


def test_grades_are_shown_first_then_added_and_undone(user, add):
    before = headline(user)
    assert "1 of 2 unfit" in before
    add(table([3], object_id="d"))
    assert "1 matched by id, 0 new" in user.reads()
    assert "New inspected grades: 1" in user.reads()
    user.press("Cancel")
    assert (headline(user), user.window.isWindowModified()) == (before, False)

    add(table([3], object_id="d"))
    user.choose(user.dialog.selected, "picked")
    user.press("Add")
    assert ("2 of 3 unfit" in headline(user), user.state.settings.selected) == (True, "by-model")
    assert not user.window.menus.commands["review"].isEnabled(), "it would lose the added grades"
    user.shortcut(KEY.Key_Z)
    assert (headline(user), user.window.isWindowModified()) == (before, False)
    assert user.window.menus.commands["review"].isEnabled()
    user.shortcut(KEY.Key_Y)
    assert "2 of 3 unfit" in headline(user)


@pytest.mark.parametrize(
    ("choice", "missed"),
    [("keep the project's values", "1 of 2"), ("take the table's values", "2 of 3")],
)
def test_a_conflict_is_settled_by_the_user(user, add, choice, missed):
    add(table([4], object_id="a"))
    assert cells(user.dialog.conflicts) == [["a", "True grade", "1 normal", "4 emergency"]]
    assert not user.button("Add").isEnabled()
    user.choose(user.dialog.on_conflict, choice)
    user.press("Add")
    assert missed in headline(user)
    assert "1 value conflicted" in user.reads()


def test_grades_that_a_model_chose_are_warned_of_before_they_void_the_test(user, add):
    add(table([4], object_id="z"))
    assert "no longer supports" not in user.reads()
    user.choose(user.dialog.selected, "picked")
    assert "the whole test no longer supports a miss limit" in user.reads()


def test_a_dropped_model_joins_and_its_undo_leaves_a_model_in_view(user, add, write):
    drop(user, write("id,pred\nc,4\nb,3\na,1\n", "rival.csv"))
    assert user.dialog.model.currentText() == "a new model: rival"
    user.press("Add")
    user.choose(user.window.workspace.bar.model, "rival")
    assert headline(user).startswith("0 of 2 unfit")
    user.shortcut(KEY.Key_Z)
    assert (models(user), "1 of 2 unfit" in headline(user)) == (["M"], True)


def test_a_new_version_of_a_model_can_stand_beside_the_old(user, add):
    add(BASE.assign(p_satisfactory=0.0, p_unfit=1.0), "v2.csv")
    assert len(cells(user.dialog.conflicts)) == 4
    user.choose(user.dialog.rescored, "a new version, to be tested and compared")
    assert not user.dialog.conflicts.isVisible()
    user.press("Add")
    assert models(user) == ["M", "M (v2)"]
    assert (user.window.workspace.current, user.state.choices.model) == ("compare", "M (v2)")
    assert user.page.rival.currentText() == "M"


def test_uninspected_objects_and_columns(user, add):
    add(fit_scores([None] * 2, [0.1, 0.2], object_id=["e", "f"]).drop(columns="true_grade"))
    assert user.dialog.model.currentText() == "M"
    user.press("Add")
    add(pd.DataFrame({"id": list("fe"), "river": ["Dee", "Don"]}), "rivers.csv")
    user.press("Add")
    rows = cells(user.go("plan").findChild(TableView))
    assert [(row[1], row[-1]) for row in rows] == [("e", "Don"), ("f", "Dee"), ("d", "")]
    add(pd.DataFrame({"id": list("fe"), "river": ["Dee", "Don"]}), "rivers.csv")
    assert ("holds nothing" in user.reads(), user.button("Add").isEnabled()) == (True, False)


def test_a_dropped_file_can_be_opened_by_itself(user, add, write):
    drop(user, write(BASE.assign(model="N").to_csv(index=False), "other.csv"))
    user.press("Open it by itself instead")
    assert models(user) == ["N"]


def test_a_project_and_a_table_are_opened_together(user, write, tmp_path):
    save_project(study_of(BASE), project := tmp_path / "p.inspection")
    user.open(write("id,true_grade\nd,4\n"), project)
    user.press("Add")
    assert "2 of 3 unfit" in headline(user)


def test_settings_are_undone_from_the_box_that_holds_them(user, add):
    limits, undo = user.page.limits, user.window.menus.commands["undo"]
    assert not undo.isEnabled()
    user.activate()
    limits.miss_rate.setFocus()
    user.type(limits.miss_rate, "99")
    user.type(limits.confidence, "80")
    assert ("Meets the miss limit" in user.reads(), undo.text()) == (True, "Undo: Confidence")
    for expected in (("99 %", "95 %"), ("5 %", "95 %")):
        user.key(limits.miss_rate, KEY.Key_Z, CTRL)
        assert (limits.miss_rate.text(), limits.confidence.text()) == expected
    assert ("Meets the miss limit" in user.reads(), undo.isEnabled()) == (False, False)
    user.key(limits.miss_rate, KEY.Key_Z, CTRL | SHIFT)
    assert limits.miss_rate.text() == "99 %"


def test_costs_and_the_reports_fields_are_undone(user, add):
    box = user.go("cost").editor.cells.boxes[3][0]
    user.type(box, "700")
    user.press("Export report…")
    user.type(user.dialog.texts["client"], "County roads", enter=False)
    user.press("Close")
    user.shortcut(KEY.Key_Z)
    assert (user.state.report.client, box.text()) == ("", "700")
    user.shortcut(KEY.Key_Z)
    assert box.text() == "100"
