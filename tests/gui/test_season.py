from datetime import date

import openpyxl
import pandas as pd
import pypdf
import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtTest import QTest
from sklearn.metrics import confusion_matrix

from inspection_app import resources
from inspection_app.core.importing.adding import add_as_next_survey
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from inspection_app.storage.project import load_project
from tests.gui.user import KEY, cells, figures
from tests.seasons import issued_with_ids, scored_again, stock_table

EXAMPLE = pd.read_csv(resources.EXAMPLE).query("model == 'RandomForest'").set_index("object_id")


@pytest.fixture
def planning(user, write):
    user.open(write(stock_table(cls=["CC1"] * 139 + ["CC3"]).to_csv(index=False)))
    user.state.change_settings(selected="fairly")
    user.go("plan")
    return user


@pytest.fixture
def on_site(planning):
    issue(planning)
    return planning


def issue(user):
    user.press("Issue the plan…")
    user.type(user.dialog.answer, "The engineer")


def click_row(user, table, row, column):
    grid = table.grid
    user.click(grid.viewport(), grid.visualRect(grid.model().index(row, column)).center())


def pick(user, name):
    table = user.page.table
    user.type(table.search, name)
    click_row(user, table, 0, 2)


def keys(user, *typed):
    """To whatever has the focus on the card."""
    for it in typed:
        focused = user.window.field_actions.card.focusWidget()
        QTest.keyClicks(focused, it) if isinstance(it, str) else QTest.keyClick(focused, it)
        user.wait()


def find(user, name):
    user.shortcut(KEY.Key_F)
    keys(user, name, KEY.Key_Return)
    return user.window.field_actions.card


def bring_back(user, path):
    user.go("field")
    user.will_pick(path)
    user.press("Bring back sheets…")
    return user.dialog


def text_of(path):
    return " ".join(" ".join(it.extract_text() for it in pypdf.PdfReader(path).pages).split())


def test_a_whole_season(launch, write, tmp_path):
    user = launch()
    user.press("Try the simulated example")
    user.go("decision")
    user.press("Record a decision…")
    user.type(user.dialog.author, "The engineer")
    page = user.go("plan")
    assert "This follows the recorded decision" in user.reads()

    # Plan.
    user.type(page.editor.budget, "30")
    assert "Inspect 24 of 150 objects, and 6 more as an audit." in user.reads()
    assert "does not keep the miss limit" in user.reads()
    riskiest, safest = cells(page.table)[0][1], cells(page.table)[-1][1]
    pick(user, safest)
    user.press("Add to the list")
    pick(user, riskiest)
    user.press("Take out…")
    user.type(user.dialog.answer, "Demolished")
    assert cells(page.table)[0][1:4] == [riskiest, "taken out", "Demolished"]
    user.choose(page.editor.consequence, "storeys")
    assert "Weighed by storeys" in user.reads()
    issue(user)
    assert "Issued: " in user.reads()
    user.press("Crew sheets…")
    user.choose(user.dialog.split, "ground")
    for name, button in (("crew.xlsx", "Workbook to fill in…"), ("crew.pdf", "PDF to print…")):
        user.will_pick(tmp_path / name)
        user.press(button)
    user.press("Close")
    assert (
        safest in text_of(tmp_path / "crew.pdf"),
        "audit" in text_of(tmp_path / "crew.pdf"),
    ) == (True, False)

    # On site, with the keys alone.
    card = find(user, safest)
    assert (user.reads(card.heading), card.opinions.isVisible()) == (
        f"{safest}: not inspected yet\nSimulated data",
        False,
    )
    keys(user, "2", KEY.Key_Return)
    assert (user.reads(card.heading), card.opinions.isVisible()) == (
        f"{safest}: 2 satisfactory ({date.today()})\nSimulated data",
        True,
    )
    second = card.finder.box.text()
    keys(user, KEY.Key_Return, "4")
    user.type(card.form.remark, "Propped")
    keys(user, KEY.Key_Escape)
    user.will_pick(project := tmp_path / "season.inspection")
    user.shortcut(KEY.Key_S)
    user.window.close()

    # The crews fill in their workbook: all but one object, with one slip and one conflict.
    book, found = openpyxl.load_workbook(tmp_path / "crew.xlsx"), {}
    rows = [row for sheet in book for row in sheet.iter_rows(min_row=2)]
    others = [row for row in rows if row[0].value not in (safest, second)]
    for at, row in enumerate(others[1:]):
        row[1].value = found[row[0].value] = 3 if at % 3 == 0 else 2
    others[1][1].value = "three"
    next(row for row in rows if row[0].value == safest)[1].value = 3
    book.save(tmp_path / "crew.xlsx")
    found |= {safest: 3, second: 4}

    user = launch()
    user.open(project)
    dialog = bring_back(user, tmp_path / "crew.xlsx")
    assert (len(rows), "2 rows need an answer" in user.reads(), dialog.go.isEnabled()) == (
        30,
        True,
        False,
    )
    for _ in range(2):
        if "not a grade" in cells(dialog.doubts)[0][-1]:
            user.choose(dialog.right_grade, "3 unfit")
        else:
            user.press("Take this row's grade")
    user.press("Record")
    study = user.state.study
    listed = [*map(study.name_of, study.season.plans[0].listed)]
    assert {study.name_of(place): it for place, it in study.season.graded.items()} == found
    assert (
        f"Unfit found on the list: {sum(found.get(it, 0) >= 3 for it in listed)}." in user.reads()
    )
    assert (cells(user.page.table)[0][0], user.reads()[:17]) == (second, "1 emergency found")
    assert cells(user.page.table)[0][5] == "Propped"
    user.will_pick(tmp_path / "season.pdf")
    user.press("Season's report…")
    user.press("Export…")
    assert all(
        it in text_of(tmp_path / "season.pdf")
        for it in (second, "Demolished", "Simulated data", "crew.xlsx")
    )

    # A tested grade is corrected from its list, and the evaluation follows.
    click_row(user, user.go("objects").table, 0, 0)
    user.press("Correct the grade…")
    keys(user, "4", KEY.Key_Return, "Typing error", KEY.Key_Return, KEY.Key_Escape)
    tested = EXAMPLE.dropna(subset="true_grade").copy()
    tested.loc["SIM-0001", "true_grade"] = 4
    user.choose(user.window.workspace.bar.model, "RandomForest")
    expected = confusion_matrix(tested["true_grade"], tested["predicted_grade"])
    assert [
        [cell.count for cell in row] for row in user.go("overview").matrix.block.cells
    ] == expected.tolist()

    # The next survey finds ten normal buildings unfit.
    later = tested.reset_index()
    later.loc[later.index[later["true_grade"] == 1][:10], "true_grade"] = 3
    user.will_pick(write(later.to_csv(index=False), "survey_2031.csv"))
    user.window.menus.commands["add_survey"].trigger()
    user.wait()
    user.press("Add")
    assert (user.window.workspace.current, figures(user.page.matrix)[0][2]) == ("surveys", "10")
    user.shortcut(KEY.Key_S)
    saved = load_project(project)
    assert [(it.object_id, it.old, it.new) for it in saved.corrections] == [
        (safest, 2, 3),
        ("SIM-0001", 2, 4),
    ]
    assert len(saved.seasons[0].graded) == 29
    user.go("field")
    assert (cells(user.page.table)[0][0], user.reads()[:17]) == (second, "1 emergency found")


def test_the_bridges_budget(on_bridges, bridges_path):
    user = on_bridges
    user.go("plan")
    assert "no uninspected objects" in user.reads()
    user.will_pick(bridges_path.with_name("bridges_uninspected.csv"))
    user.press("Add uninspected objects…")
    user.press("Add")
    assert user.reads().startswith("Inspect 276 of 500 objects, and 44 more as an audit.")
    user.type(user.page.editor.budget, "150")
    assert user.reads().startswith("Inspect 120 of 500 objects, and 30 more as an audit.")
    assert "takes 156 more objects" in user.reads()


def test_a_budget_in_money_an_audit_and_weights(planning):
    user, editor = planning, planning.page.editor
    user.type(editor.budget, "2.5")
    assert "“2.5” is not a budget" in user.reads()
    user.key(user.dialog, KEY.Key_Escape)
    user.choose(editor.unit, "cost units")
    user.type(editor.budget, "9")
    user.type(editor.audit, "2")
    assert user.reads().startswith("Inspect 2 of 140 objects, and 2 more as an audit.")
    user.choose(editor.consequence, "cls")
    assert [row[1] for row in cells(user.page.table, 2)] == ["N0", "N139"]
    user.type(editor.weights[2], "2")
    assert [row[1] for row in cells(user.page.table, 2)] == ["N0", "N1"]


def test_what_must_be_inspected_stays_on_the_list(planning):
    user = planning
    user.press("Take out…")
    assert "Choose just one object" in user.reads()
    user.key(user.dialog, KEY.Key_Escape)
    user.state.change_settings(always_inspect=["cls=CC3"])
    pick(user, "N139")
    user.press("Take out…")
    assert "N139 must be inspected" in user.reads()


def test_an_issued_plan_is_frozen_and_another_can_follow(on_site):
    user, before = on_site, cells(on_site.page.table)
    user.state.change_settings(max_miss_rate=0.001)
    user.wait()
    assert (cells(user.page.table), user.page.editor.isVisible()) == (before, False)
    user.press("Begin another plan")
    assert user.reads().startswith("Inspect all 140 objects")
    user.press("Back to the issued plan")
    assert cells(user.page.table) == before


def test_a_part_of_an_id_opens_no_card_unseen(on_site):
    card = find(on_site, "T59")
    assert on_site.reads(card.heading) == "T59: 3 unfit"
    keys(on_site, KEY.Key_Escape)
    card = find(on_site, "cc3")
    assert (card.form.isVisible(), card.finder.matches.item(0).text()) == (False, "N139 · CC3")
    keys(on_site, KEY.Key_Down, KEY.Key_Return)
    assert on_site.reads(card.heading) == "N139: not inspected yet"
    on_site.press("Show the models' opinions")
    assert cells(card.opinions) == [["M", "2 satisfactory", "10.0 %"]]


def test_a_typed_grade_is_not_lost_unasked(on_site):
    user, card = on_site, find(on_site, "N5")
    keys(user, "4", KEY.Key_Escape)
    assert "What you entered for N5 is not saved." in user.reads()
    user.press("Go back to it")
    user.window.close()
    user.press("Go back to it")
    user.press("Save the visit")
    assert (user.state.study.season.graded, card.finder.box.text()) == ({5: 4}, "N6")


def test_a_grade_on_the_wrong_object_is_withdrawn_or_undone(on_site):
    user, card = on_site, find(on_site, "N5")
    keys(user, "4", KEY.Key_Return)
    user.press("Correct the last visit…")
    user.press("not visited after all")
    assert not card.form.go.isEnabled()
    user.type(card.form.reason, "It was N6")
    study = user.state.study
    assert (study.season.graded, study.corrections[0].new, card.form.isVisible()) == (
        {},
        None,
        True,
    )
    user.state.undo()
    user.wait()
    assert user.reads(card.heading) == f"N5: 4 emergency ({date.today()})"


@pytest.mark.parametrize("key", ["plan", "field", "objects"])
def test_any_list_opens_a_card(on_site, key):
    table = on_site.go(key).table
    name = next(it for it in cells(table)[1] if it[:1] in "NT" and it[1:].isdigit())
    click_row(on_site, table, 1, 2)
    on_site.key(table.grid, KEY.Key_Return)
    assert on_site.reads(on_site.window.field_actions.card.heading).startswith(f"{name}: ")


def test_any_table_comes_back_after_its_questions(on_site, write):
    user = on_site
    dialog = bring_back(
        user, write("ref,rating,date\nN0,2,\nM1,7,\nN2,4,soon\nZ,0,\nT0,8,", "odd.csv")
    )
    for answer in ("ref", "rating", "US rating: 7–9 / 5–6 / 4 / 0–3"):
        user.choose(dialog.question, answer)
    user.type(dialog.right_id, "N1", enter=False)
    for answer in ("Use this id", "Take it as written", "Leave it out", "Keep the project's grade"):
        user.press(answer)
    assert "2 rows are left out" in user.reads()
    user.press("Record")
    assert (user.state.study.season.graded, user.state.study.corrections) == (
        {0: 4, 1: 1, 2: 3},
        (),
    )


def test_a_number_that_lost_its_zeros_is_asked_about(on_site, write):
    user = on_site
    user.state.change(issued_with_ids(N0="007", N1="7"), "")
    user.wait()
    dialog = bring_back(user, write("object_id,true_grade\n7,4\n7,1", "crew.csv"))
    user.choose(dialog.question, "Slips or second visits: show them")
    assert cells(dialog.doubts)[0][3] == "it could be “007”, “7”"
    user.type(dialog.right_id, "007", enter=False)
    for answer in ("Use this id", "Use this id", "Record"):
        user.press(answer)
    assert user.state.study.season.graded == {0: 4, 1: 1}


def test_a_sheet_dropped_elsewhere_is_led_to_field_results(on_site, write):
    user, data = on_site, QMimeData()
    data.setUrls([QUrl.fromLocalFile(write("object_id,true_grade\nN0,3\nN1,2", "crew.csv"))])
    user.window.take(data)
    user.wait()
    assert not user.button("Add").isEnabled()
    user.press("Bring back field results")
    user.press("Record")
    assert (user.window.workspace.current, user.state.study.season.graded) == (
        "field",
        {0: 3, 1: 2},
    )
    user.window.take(data)
    user.wait()
    assert ("changes nothing" in user.reads(), user.button("Record").isEnabled()) == (True, False)


def test_reading_again_cannot_lose_the_season(on_site):
    on_site.window.menus.commands["review"].trigger()
    assert "would lose this project's plans" in on_site.reads()


def test_a_failed_audit_is_said_where_the_rule_is_advised(on_site, write):
    audit = on_site.state.study.season.plans[0].audit
    bring_back(on_site, write("\n".join(["id,true_grade", *(f"N{it},3" for it in audit)]), "f.csv"))
    on_site.press("Record")
    for key in ("overview", "decision", "plan"):
        on_site.go(key)
        assert "a plan that was to keep the miss limit broke it" in on_site.reads()


def test_an_exported_plan_says_that_its_objects_are_simulated(planning, tmp_path):
    new = read(Request([resources.EXAMPLE], purpose="new"), ReadOptions())
    planning.state.change(add_as_next_survey(planning.state.study, new).study, "Added table")
    planning.wait()
    planning.will_pick(path := tmp_path / "list.xlsx")
    planning.press("Export…")
    assert "Simulated data" in pd.read_excel(path, 1, engine="openpyxl").to_string()


def test_grades_typed_without_opening_the_next_card_land_nowhere(on_site):
    find(on_site, "N5")
    keys(on_site, "4", KEY.Key_Return)
    for grade in "232":
        keys(on_site, grade, KEY.Key_Return)
    assert on_site.state.study.season.graded == {5: 4}


def test_two_seasons_of_the_bridges_leave_out_no_known_unfit_in_silence(
    on_bridges, bridges_path, write
):
    user, new = on_bridges, bridges_path.with_name("bridges_uninspected.csv")
    grades = pd.read_csv(bridges_path.with_name("bridges_field_grades.csv"), index_col=0)
    user.press("All, or at random")
    user.go("plan")
    user.will_pick(new)
    user.press("Add uninspected objects…")
    user.press("Add")
    assert "About 1.8 will be left among the 224 deferred, and it could be 4." in user.reads()
    issue(user)
    study = user.state.study
    found = grades.loc[[*map(study.name_of, study.season.plans[0].on_sheets)]]
    bring_back(user, write(found.to_csv(), "crew.csv"))
    user.press("Record")

    # The next season is for all 9,317 bridges.
    tested = pd.read_csv(bridges_path).query("model == 'RandomForest'")
    scores = pd.concat([tested.drop(columns="true_grade"), pd.read_csv(new)])
    last = pd.concat([tested.set_index("object_id")["true_grade"], found["true_grade"]])
    unfit, emergencies = int((last >= 3).sum()), int((last == 4).sum())
    user.state.change(scored_again(user.state.study, scores.assign(model="RandomForest")), "")
    page = user.go("plan")
    assert f"{unfit} objects last found unfit ({emergencies} emergency) come first" in user.reads()
    assert ("leaves out" in user.reads(), "keeps the miss" in user.reads()) == (False, False)
    shown = [row[page.table.shown.headers.index("Last grade")] for row in cells(page.table, unfit)]
    assert shown == ["4 emergency"] * emergencies + ["3 unfit"] * (unfit - emergencies)

    user.type(page.editor.budget, "200")
    left_out = f"leaves out {unfit - 200} objects known to be unfit ({emergencies - 200} emergency)"
    assert left_out in user.reads().splitlines()[0]
    issue(user)
    assert left_out in user.reads().splitlines()[0]


def test_no_access_gone_and_a_second_visit_by_keys(on_site):
    user, card = on_site, find(on_site, "N0")
    keys(user, "5")
    user.type(card.form.remark, "A dog")
    assert user.reads(card.heading) == "N0: no access"
    keys(user, "N1", KEY.Key_Return, "6", KEY.Key_Return)
    assert user.reads(card.heading) == "N1: gone"
    keys(user, "N0", KEY.Key_Return, "2", KEY.Key_Return)
    user.press("Another visit…")
    keys(user, "4", KEY.Key_Return)
    assert "It has another grade from that visit" in user.reads()
    user.key(card.form.date, KEY.Key_Down)
    user.press("Save the visit")
    season = user.state.study.season
    assert [(it.outcome, it.grade, it.remark) for it in season.visits] == [
        ("no_access", None, "A dog"),
        ("gone", None, ""),
        ("graded", 2, ""),
        ("graded", 4, ""),
    ]
    assert user.state.study.corrections == ()


def test_a_row_for_an_object_on_no_sheet_gets_another_id_or_becomes_a_visit(on_site, write):
    user = on_site
    dialog = bring_back(user, write("id,true_grade\nT1,1\nT2,2"))
    assert "in the survey; it is on no crew sheet, so the id may be mistyped" in user.reads()
    user.type(dialog.right_id, "N1", enter=False)
    for answer in ("Use this id", "It is a new visit", "Record"):
        user.press(answer)
    assert (user.state.study.season.graded, user.state.study.corrections) == ({1: 1, 142: 2}, ())


def test_surveys_counts_what_the_crews_found(on_site, write):
    bring_back(on_site, write("id,true_grade\nN1,4\nN2,4"))
    on_site.press("Record")
    on_site.go("surveys")
    assert on_site.reads().startswith("As last known, 202 of 602 graded objects are unfit, 42 of")
