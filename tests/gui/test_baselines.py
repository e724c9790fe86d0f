import threading

import pandas as pd
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from inspection_app.core.baselines import order, scoring
from tests.gui.user import KEY, LEFT
from tests.registers import register, with_model
from tests.reports.read_back import sheets

BUILD, TICK = "Build baseline models…", "Tick those with no warning"


def toggle(user, name):
    columns = user.dialog.columns
    columns.setCurrentItem(columns.items[name])
    user.key(columns, KEY.Key_Space)


def warnings(user):
    items = user.dialog.columns.items.items()
    return {name: it.text(1) for name, it in items if not it.icon(1).isNull()}


def build_quickly(user):
    user.press("Random forest")
    user.press("Logistic regression")
    user.press("Build")


def test_ticking_building_again_and_undoing(user, write):
    frame = register()
    user.open(write(frame.assign(repairs=frame.age[:270]).to_csv(index=False)))
    user.press(BUILD)
    assert not user.button("Build").isEnabled()
    assert "cannot catch every one" in user.reads()
    assert warnings(user) == {
        "object_id": "it is an id, which says nothing of an object's condition",
        "true_grade": "the inspected grade is read from it",
        "repairs": "it is nearly always empty until an object is inspected",
    }
    user.press(TICK)
    toggle(user, "county")
    build_quickly(user)
    assert user.state.view.model.output.baseline.columns == ("age", "material")
    assert user.window.workspace.bar.badge.text() == "Built here"

    user.window.menus.commands["baselines"].trigger()
    user.wait()
    toggle(user, "repairs")
    assert "You chose “repairs” in spite of a warning" in user.reads()
    assert "take the place of “LogisticRegression”" in user.reads()
    user.press("Keep the earlier baselines too")
    user.choose(user.dialog.one_column, "age")
    user.choose(user.dialog.folds_by, "county")
    user.press("Build")
    assert [(name, it.folds_by) for name, it in user.state.study.survey.baselines.items()] == [
        ("LogisticRegression", None),
        ("LogisticRegression 2", "county"),
        ("OneColumn (age)", "county"),
    ]
    user.choose(user.window.workspace.bar.model, "LogisticRegression 2")
    assert "May know the answer" in user.window.workspace.bar.badge.text()
    assert "learned from “repairs”, in spite of a warning" in user.reads()
    user.shortcut(KEY.Key_Z)
    user.shortcut(KEY.Key_Z)
    assert "This is a register" in user.reads()


def test_beside_a_vendor_s_model_compare_says_who_wins(user, write):
    user.open(write(with_model(register(), 0.3).to_csv(index=False)))
    user.go("compare")
    assert "Would a plain model" in user.reads()
    user.state.requested.emit("command/baselines")
    user.wait()
    user.press(TICK)
    build_quickly(user)
    assert "vendor beats the baselines." in user.reads()


def test_a_register_of_two_surveys_offers_the_previous_grade(user, write):
    years = [register(seed=1).assign(survey=2020), register(uninspected=0).assign(survey=2025)]
    user.open(write(pd.concat(years).drop(columns="county").to_csv(index=False)))
    user.press("Yes, they are surveys")
    user.press("Open")
    user.go("overview")
    assert "Survey “2025” has no model yet.\nIt inspected 300 objects." in user.reads()
    user.press(BUILD)
    user.press("Random forest")
    user.press("The previous grade alone")
    user.press("Build")
    assert user.state.view.model.output.baseline.previous_survey == "2020"
    assert user.window.workspace.bar.badge.text() == "Built here"


def test_cancel_stops_the_work_and_keeps_the_ticks(user, write, monkeypatch):
    started, go_on, learn = threading.Event(), threading.Event(), scoring.learn_and_score

    def held(*arguments):
        started.set()
        go_on.wait(60)
        return learn(*arguments)

    monkeypatch.setattr(scoring, "learn_and_score", held)
    user.open(write(register().to_csv(index=False)))
    user.press(BUILD)
    user.press(TICK)
    QTest.mouseClick(user.button("Build"), LEFT)
    user.qtbot.waitUntil(started.is_set, timeout=60_000)
    assert user.dialog.bar.isVisible()
    user.press("Cancel")
    go_on.set()
    assert user.dialog.columns.ticked == ("age", "material", "county")
    assert (user.button("Build").isEnabled(), user.state.has_model) == (True, False)
    user.press("Cancel")
    assert user.dialog is None


def test_what_cannot_be_built_is_said_at_once(user, write, monkeypatch):
    user.open(write(register()[["object_id", "true_grade"]].to_csv(index=False)))
    user.press(BUILD)
    assert "this project has none" in user.reads()
    user.press("OK")
    monkeypatch.setattr(order, "MAX_OBJECTS", 200)
    user.press(BUILD)
    assert "at most 200 objects, and there are 300" in user.reads()


def test_reading_again_says_that_the_baselines_are_gone(user, write):
    user.open(write(register().to_csv(index=False)))
    user.press(BUILD)
    user.press(TICK)
    build_quickly(user)
    user.shortcut(KEY.Key_I)
    user.press("Change how it is read…")
    user.press("Open")
    assert "are gone with it" in user.reads()


def test_the_bridges_register_goes_to_a_crew_sheet(user, bridges_path, tmp_path):
    path = bridges_path.with_name("register.csv")
    frame = pd.read_csv(path)
    user.open(path)
    user.go("plan")
    user.press(BUILD)
    assert {*warnings(user)} == {"object_id", "true_grade", *frame.columns[-5:]}
    user.press(TICK)
    user.press("Build")
    assert 0.86 <= user.state.view.model.fit_vs_unfit.auc <= 0.89
    user.press("Issue the plan…")
    user.type(user.dialog.findChild(QLineEdit), "The engineer")
    user.press("Crew sheets…")
    user.will_pick(tmp_path / "crew.xlsx")
    user.press("Workbook to fill in…")

    uninspected = {*frame.object_id[frame.true_grade.isna()]}
    cells = {it for rows in sheets(tmp_path / "crew.xlsx").values() for row in rows for it in row}
    plan, ids = user.state.study.season.plans[-1], user.state.study.stock.ids
    assert cells & {*frame.object_id} == {*ids[plan.listed], *ids[plan.audit]} < uninspected
    # The withheld grades show whether the list is worth the trip.
    field = pd.read_csv(path.with_name("bridges_field_grades.csv"))
    found = field.object_id[field.true_grade > 2].isin(ids[plan.listed])
    assert (len(plan.listed) < 300, found.mean() > 0.9) == (True, True)


def test_a_state_s_inventory_goes_unedited_to_a_decision(user, bridges_path):
    user.open(bridges_path.with_name("RI22.txt"))
    user.press("The true grade is the worst of them")
    user.press("US rating: 7–9 / 5–6 / 4 / 0–3")
    user.press("Open")
    user.press(BUILD)
    leaks = {"DECK_COND_058", "STRUCTURAL_EVAL_067", "LOWEST_RATING", "BRIDGE_CONDITION"}
    assert leaks <= {*warnings(user)}
    user.press(TICK)
    user.press("Build")
    assert 0.75 < user.state.view.model.fit_vs_unfit.auc < 0.9
    user.press("All, or at random")
    user.go("decision")
    user.press("Record a decision…")
    user.type(user.dialog.author, "The engineer", enter=False)
    user.press("Record")
    decision = user.state.study.decision
    assert (decision.figures.objects, decision.figures.unfit) == (784, 130)
