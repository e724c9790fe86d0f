"""From a vendor's scores to a test, and on from season to season, in the window."""

import re
from datetime import date

import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from inspection_app.gui.state.preferences import Preferences
from inspection_app.storage.project import load_project, save_project
from tests.core.plan.test_years import after_a_season
from tests.gui.test_decision import record
from tests.gui.test_season import bring_back, click_row, issue, text_of
from tests.gui.user import CTRL, KEY, cells
from tests.seasons import stock_table
from tests.years import World


def crews_list(user, folder):
    user.press("Crew sheets…")
    user.will_pick(path := folder / "crew.xlsx")
    user.press("Workbook to fill in…")
    user.press("Close")
    return pd.read_excel(path, dtype=str, engine="openpyxl").iloc[:, 0].tolist()


def return_sheet(user, sheet, folder):
    sheet.to_csv(path := folder / f"back{len(user.state.study.plans)}.csv", index=False)
    user.click(bring_back(user, path).go)


def close(user, name):
    user.go("field")
    user.press("Close the season…")
    said = user.reads()
    user.type(user.dialog.answer, name)
    return said


def reopened(user, launch, project):
    if not project.exists():
        user.will_pick(project)
    user.shortcut(KEY.Key_S)
    user.window.close()
    again = launch()
    again.open(project)
    return again


def matrix(user):
    return [[cell.count for cell in row] for row in user.go("overview").matrix.block.cells]


def expected_matrix(world, scores, names):
    predicted = scores.set_index("object_id")["p_unfit"][names].gt(0.5) + 2
    return confusion_matrix(world.grades[names], predicted, labels=[1, 2, 3, 4]).tolist()


def add_scores(user, path, what):
    user.go("plan")
    user.will_pick(path)
    user.press("Add newer scores…")
    assert not user.dialog.go.isEnabled()
    user.choose(user.dialog.rescored, what)
    user.press("Add")


def test_from_scores_alone_to_three_seasons(launch, write, tmp_path):
    world, user, project = World(2000), launch(), tmp_path / "stock.inspection"
    user.open(write((scores := world.scores()).to_csv(index=False)))
    user.press("Open")
    user.press("Test this model")
    assert "inspect 1,240 objects drawn at random. That costs 2,480" in user.reads()
    user.type(user.page.sample.share, "20")
    assert "inspect 620 objects" in user.reads()
    issue(user)
    sample = crews_list(user, tmp_path)
    user = reopened(user, launch, project)
    assert "The model's test is under way." in user.reads()
    return_sheet(user, world.sheet(sample), tmp_path)
    assert "620 of its objects were drawn at random. That sample is fair" in close(user, "Test")
    assert matrix(user) == expected_matrix(world, scores, sample)

    user.go("decision")
    user.press("Record a decision…")
    user.press("Use for screening only")
    record(user, reason="The crews are few")

    # The first season is for the rest of the stock.
    user.go("plan")
    assert " of 1,380 objects" in user.reads()
    assert "This follows the recorded decision" in user.reads()
    assert "keeps the miss limit" in user.reads()
    issue(user)
    first = crews_list(user, tmp_path)
    assert not {*first} & {*sample}
    return_sheet(user, world.sheet(first), tmp_path)
    user = reopened(user, launch, project)
    close(user, "2031")

    # The second is for all of it, on newer data.
    last = world.grades[[*sample, *first]]
    world.age(repaired=last.index[last >= 3], pace=0.9)
    user.press("Plan the next season")
    add_scores(
        user, write(world.scores().to_csv(index=False), "2032.csv"), "the same model, on newer data"
    )
    user.go("plan")
    assert " of 2,040 objects" in user.reads()
    assert "The longest wait is 5 seasons." in user.reads()
    assert "no score" not in user.reads()
    rows = pd.DataFrame(cells(user.page.table, 3000), columns=user.page.table.shown.headers)
    assert {*rows["Object"][rows["Plan"] == "last found unfit"]} == {*last.index[last >= 3]}
    assert {*rows["Plan"]} == {"last found unfit", "the model's risk", "its turn", "defer"}
    assert (rows["Last grade"][0], rows["Last seen"][0] in ("Test", "2031")) == (
        "4 emergency",
        True,
    )
    issue(user)
    second = crews_list(user, tmp_path)
    assert {*second} == {*rows["Object"][rows["Plan"] != "defer"]}
    return_sheet(user, world.sheet(second), tmp_path)
    user = reopened(user, launch, project)
    assert "is fair" in close(user, "2032")
    gone = {*second} - {*world.grades.index}
    assert f" of {2040 - len(gone):,} objects" in user.reads(user.go("plan"))
    user.go("field")

    # In the third a new version has scored that sample, and gets a test of its own.
    study = user.state.study
    sample = world.grades.index.intersection([*map(study.name_of, study.plans[-1].sample)])
    better = world.scores(noise=0.2)
    user.press("Plan the next season")
    add_scores(
        user,
        write(better.to_csv(index=False), "v2.csv"),
        "a new version, to be tested and compared",
    )
    assert user.window.workspace.current == "compare"
    user.choose(user.window.workspace.bar.model, "M (v2)")
    assert matrix(user) == expected_matrix(world, better, sample)
    user.go("decision")
    user.press("Record a new decision…")
    user.choose(user.dialog.model, "M (v2)")
    user.press("Use for screening only")
    record(user, reason="It is sharper")
    user.go("plan")
    issue(user)
    return_sheet(user, world.sheet(crews_list(user, tmp_path)), tmp_path)
    close(user, "2033")
    reopened(user, launch, project)
    saved = load_project(project)
    assert [it.name for it in saved.surveys] == ["Test", "2031", "2032", "2033"]
    assert [it.model for it in saved.plans] == ["M", "M", "M", "M (v2)"]
    assert [it.rule for it in saved.plans] == ["inspect_all", *["screening"] * 3]
    ends = [it.stretch for it in saved.plans]
    assert [it[0] for it in ends[1:]] == [it[1] for it in ends[:-1]]


def test_too_few_unfit_objects_call_for_more(user, write, tmp_path):
    world = World(2000)
    user.open(write(world.scores().to_csv(index=False)))
    user.press("Open")
    user.press("Test this model")
    user.type(user.page.sample.size_box, "100")
    issue(user)
    return_sheet(user, world.sheet(first := crews_list(user, tmp_path)), tmp_path)
    close(user, "First")
    unfit = (world.grades[first] >= 3).sum()
    more = -(-124 * 100 // unfit) - 100
    user.go("plan")
    assert f"{unfit} unfit objects in 100, too few for a cut-off. Draw about {more}" in user.reads()
    user.press(f"Draw {more} more")
    issue(user)
    return_sheet(user, world.sheet(second := crews_list(user, tmp_path)), tmp_path)
    close(user, "Second")
    assert (len({*first, *second}), sum(map(sum, matrix(user)))) == (100 + more,) * 2
    assert "keeps the miss limit" in user.reads(user.go("plan"))


@pytest.fixture
def returned(user, write, tmp_path):
    """Of 40 listed, three are emergencies and two were not reached. Half the audit is done."""
    user.open(write(stock_table().to_csv(index=False)))
    user.state.change_settings(selected="fairly")
    user.go("plan")
    issue(user)
    study = user.state.study
    names = [*map(study.name_of, [*study.plans[0].listed, *study.plans[0].audit[:10]])]
    grades = [4] * 3 + ["no access"] * 2 + [3] * 35 + [2] * 10
    return_sheet(user, pd.DataFrame({"object_id": names, "true_grade": grades}), tmp_path)
    return user


def test_field_results_lead_with_what_needs_doing(returned, tmp_path):
    user, page = returned, returned.page
    said = user.reads()
    assert said.startswith("3 emergencies found, 3 with no action recorded; 2 objects not reached.")
    assert ("The audit is unfinished." in said, "at most" in said) == (True, False)
    assert "found 0 unfit in 10 of its 20 objects" in said
    user.press("List those not reached")
    assert [row[:2] for row in cells(page.table)] == [["N3", "no access"], ["N4", "no access"]]
    user.press("List those with no action")
    click_row(user, page.table, 0, 0)
    user.press("Record an action…")
    assert not user.dialog.go.isEnabled()
    user.choose(user.dialog.action, "repaired")
    user.press("Record")
    user.press("Close")
    assert "3 emergencies found, 2 with no action recorded;" in user.reads()
    assert [row[0] for row in cells(page.table)] == ["N1", "N2"]
    assert user.state.study.last_known.grades[0] == 3  # a repair is no new grade

    user.press("Season's report…")
    user.type(user.dialog.number, "S-17", enter=False)
    user.will_pick(path := tmp_path / "season.pdf")
    user.press("Export…")
    report = text_of(path)
    assert ("S-17" in report, user.state.report.number) == (True, "")
    assert f"repaired, {date.today()}, The engineer" in report
    assert "N3 no access" in report.split("What was not reached")[-1]


def test_closing_says_what_is_left_and_can_be_undone(returned):
    user, before = returned, returned.state.study
    said = close(user, "2031")
    assert "season's 48 grades" in said
    assert "12 objects on the sheets are still unvisited" in said
    assert ("is not fair" in said, "Grade at least 9 of these 10:" in said) == (True, True)
    assert "The season is closed, as the survey “2031”." in user.reads(user.go("field"))
    user.shortcut(KEY.Key_Z)
    assert user.state.study.surveys == before.surveys
    assert user.button("Close the season…")


def test_an_emergency_with_no_action_outlives_its_season(returned):
    user = returned
    close(user, "2031")
    user.press("Plan the next season")
    issue(user)
    assert user.reads(user.go("field")).startswith("3 emergencies from an earlier season still")
    user.page.lead.linkActivated.emit(user.page.lead.block.paragraphs[0].link.target)
    user.wait()
    assert user.reads().startswith("3 emergencies found, 3 with no action recorded")


def test_three_budgets_stand_side_by_side(user, write):
    user.open(write(stock_table().to_csv(index=False)))
    user.state.change_settings(selected="fairly", inspection_cost=10)
    user.type(user.go("plan").editor.budget, "30")
    # The 40 riskiest are unfit at 0.495, and the others at 0.01.
    # Of 20.8, that leaves 14.86 * 125 / 128, then 8.92 * 110 / 116, and then 0.95.
    assert cells(user.page.budgets) == [
        ["Inspections", "15", "30", "45"],
        ["Of those, the audit", "3", "6", "5"],
        ["Cost of inspecting", "150", "300", "450"],
        ["Unfit found", "6.3", "12", "20"],
        ["Unfit left after the audit", "15", "8.5", "1"],
        # F (x + 1) / (n − x) is 1.2 * 29 / 12, 2.4 * 17 / 24 and 4 / 40, less the audit's share.
        ["Of those, emergencies", "2.9", "1.7", "0.1"],
        ["Longest wait, seasons", "43", "20", "20"],
    ]


def test_aquila_with_its_grades_withheld(user, bridges_path, write, tmp_path):
    frame = pd.read_csv(bridges_path.with_name("aquila.csv"))
    true = frame.pop("damage_state").clip(1, 4).set_axis(frame["object_id"]).rename("true_grade")
    user.open(write(frame.to_csv(index=False)))
    for step in ("Nothing is inspected yet: “score” is a score", "A higher score is worse"):
        user.press(step)
    assert "Open it to test the model" in user.reads()
    user.press("Open")
    user.press("Test this model")
    user.type(user.page.sample.size_box, "1000")
    issue(user)
    return_sheet(user, true[sample := crews_list(user, tmp_path)].reset_index(), tmp_path)
    close(user, "2009")
    assert f"of {(true[sample] >= 3).sum()} unfit objects passed as fit" in user.reads()
    assert " of 55,410 objects" in user.reads(user.go("plan"))
    issue(user)
    deferred, rest = user.state.study.plans[-1].deferred, true.drop(sample)
    assert 9_000 < len(deferred) < 17_000
    assert (true.iloc[deferred] >= 3).sum() < 0.05 * (rest >= 3).sum()


def test_maryland_from_two_surveys_to_the_next_plan(user, maryland):
    user.open(maryland[0])
    user.will_pick(maryland[1])
    user.window.menus.commands["add_survey"].trigger()
    user.wait()
    user.press("Add")
    user.go("plan")
    user.press("Plan the next season")
    both = pd.concat(pd.read_csv(it, dtype={"object_id": str}) for it in maryland)
    last = both.dropna(subset="true_grade").groupby("object_id")["true_grade"].last()
    said = user.reads()
    assert f" of {both['object_id'].nunique():,} objects" in said
    assert f"{(last >= 3).sum()} objects last found unfit ({(last == 4).sum()} emergency)" in said
    assert ("The longest wait is 5 seasons." in said, "keeps the miss" in said) == (True, False)
    issue(user)
    study = user.state.study
    assert {*last.index[last >= 3]} <= {*map(study.name_of, study.plans[0].listed)}


def test_one_action_is_recorded_for_all_the_selected_findings(returned):
    user, grid = returned, returned.page.table.grid
    user.press("Record an action…")
    assert "First select the rows" in user.reads()
    user.dialog.reject()
    user.press("List those with no action")
    user.key(grid, KEY.Key_A, CTRL)
    user.press("Record an action…")
    assert user.dialog.windowTitle() == "3 objects found unfit"
    user.choose(user.dialog.action, "closed")
    user.press("Record")
    assert {at: it.action for at, it in user.state.study.season.actions.items()} == dict.fromkeys(
        range(3), "closed"
    )
    user.shortcut(KEY.Key_Z)
    assert "3 emergencies still have no action recorded." in close(user, "2031")


def test_a_laptop_keeps_its_inspectors_name(returned, launch, tmp_path):
    def card_of(user, name):
        user.shortcut(KEY.Key_F)
        user.type(user.dialog.finder.box, name)
        return user.dialog.form

    form = card_of(returned, "N139")
    assert form.inspector.text() == "The engineer"
    returned.type(form.inspector, "Crew B", enter=False)
    returned.press("2 satisfactory")
    returned.key(form.inspector, KEY.Key_Return)
    returned.press("Close")
    user = reopened(returned, launch, tmp_path / "p.inspection")
    assert card_of(user, "N138").inspector.text() == "Crew B"
    user.press("Close")


def test_another_laptop_does_not_offer_the_offices_name(returned, launch, tmp_path):
    returned.will_pick(project := tmp_path / "p.inspection")
    returned.shortcut(KEY.Key_S)
    returned.window.close()
    Preferences(tmp_path / "preferences.ini").set_text("inspector", "")
    (user := launch()).open(project)
    user.shortcut(KEY.Key_F)
    user.type(user.dialog.finder.box, "N139")
    assert (user.state.report.author, user.dialog.form.inspector.text()) == ("The engineer", "")
    user.press("Close")


def test_a_sample_too_small_for_a_test_leads_to_the_one_that_plans_go_by(user, tmp_path):
    save_project(after_a_season()[1], project := tmp_path / "p.inspection")
    user.open(project)
    lead = user.go("decision").lead
    assert user.reads().startswith("This season's sample sets no new cut-off.")
    lead.linkActivated.emit(lead.block.paragraphs[-1].link.target)
    user.wait()
    assert re.match(r"Use M only to screen: inspect the \d+ of 600 tested objects", user.reads())
