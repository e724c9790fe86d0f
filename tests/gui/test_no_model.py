"""A study with nothing to evaluate: a register, or a model's output with no grades."""

import pytest

from inspection_app.gui.catalogue import PAGES, START, page_class
from inspection_app.gui.page import StudyPage
from inspection_app.storage.project import load_project
from tests.gui.user import KEY, cells

REGISTER = "id,true_grade,lanes\na,1,2\nb,2,1\nc,3,2\nd,4,1\ne,,3\n"
OUTPUT = "id,predicted_grade\na,1\nb,2\nc,2\nd,4\n"
IS_REGISTER = "This is a register, with no model yet."


def test_a_register_opens_and_each_page_says_what_it_is_for(user, write):
    user.open(write(REGISTER))
    assert user.dialog is None
    assert "It holds 5 objects, with an inspected grade for 4." in user.reads()
    assert "No column was recognised as a model's grade" in user.reads()
    assert [row[1] for row in cells(user.page.grades)] == ["1"] * 5
    for key, page in PAGES.items():
        user.go(key)
        if key != START and not issubclass(page_class(key), StudyPage):
            assert page.question in user.reads()
    assert not user.window.menus.commands["report"].isEnabled()
    assert not user.window.workspace.bar.export.isVisible()
    user.shortcut(KEY.Key_I)
    assert user.dialog.windowTitle() == "What was read"


def test_a_model_comes_and_goes_with_undo(user, write):
    user.open(write(REGISTER))
    user.will_pick(write(OUTPUT, "vendor.csv"))
    user.press("Add a model's output…")
    user.press("Add")
    assert user.state.view.model.name == "vendor"
    assert IS_REGISTER not in user.reads()
    user.shortcut(KEY.Key_Z)
    assert IS_REGISTER in user.reads()
    assert not user.window.workspace.question.isVisible()
    assert not user.window.menus.commands["report"].isEnabled()
    user.shortcut(KEY.Key_Y)
    assert user.state.view.model.output.predicted.tolist() == [0, 1, 1, 3]
    assert IS_REGISTER not in user.reads()
    assert user.window.menus.commands["report"].isEnabled()


def test_a_register_is_saved_reopened_and_recovered(launch, write, tmp_path):
    user, project = launch(), tmp_path / "p.inspection"
    user.open(write(REGISTER))
    user.will_pick(project)
    user.shortcut(KEY.Key_S)
    assert load_project(project).survey.grades.tolist() == [0, 1, 2, 3, -1]
    user.open(project)
    user.window.prefer("theme", "dark")
    user.wait()
    assert IS_REGISTER in user.reads()
    user.state.change_settings(max_miss_rate=0.1)
    user.window.put_work_by()
    user.window.recovery._slot.lock.unlock()  # as the end of its process would
    later = launch()
    later.window.offer_recovered_work()
    later.press("Recover it")
    assert (IS_REGISTER in later.reads(), later.state.settings.max_miss_rate) == (True, 0.1)


@pytest.mark.parametrize("header", ["Acme", "rf_pred"])
def test_a_model_under_a_strange_header_is_asked_about(user, write, header):
    user.open(write(f"id,true_grade,{header}\na,1,1\nb,2,2\nc,3,2\nd,4,4\n"))
    assert f"A model's grade may be in “{header}”." in user.reads()
    user.press(f"“{header}” is the model's grade")
    user.press("Open")
    assert user.state.has_model


def test_a_vague_header_is_offered_as_the_true_grade(user, write):
    user.open(write(REGISTER.replace("true_grade", "condition")))
    assert not user.button("Open").isEnabled()
    user.press("“condition” is the true grade")
    user.press("Open")
    assert IS_REGISTER in user.reads()


def test_predictions_alone_open_and_wait_for_grades(user, write):
    user.open(write(OUTPUT, "vendor.csv"))
    assert "has no column of true (inspected) grades" in user.reads()
    user.press("Open")
    assert "No object has an inspected grade yet." in user.reads()
    user.will_pick(write(REGISTER))
    user.press("Add inspected grades…")
    user.press("Add")
    assert len(user.state.view.model.output) == 4
