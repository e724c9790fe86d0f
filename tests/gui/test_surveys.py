"""Several surveys in the window, and the Objects page's filters and export."""

import openpyxl
import pandas as pd
import pytest
from PySide6.QtCore import Qt

from inspection_app.core.recorded_decision import decide
from inspection_app.core.study.season import Season
from inspection_app.core.study.visit import Visit
from inspection_app.gui.launch_options import LaunchOptions
from tests.gui.user import CTRL, KEY, cells, figures
from tests.support import scored, two_years

BEFORE, AFTER = two_years(missed=1, newly_missed=2)
AFTER = AFTER.assign(material=["steel", "wood", "stone"] * 100, built=range(1700, 2000))
WORSE = "From 2017 to 2022, 80 of 300 objects got worse, and 80 went from fit to unfit."
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def saved(write):
    return lambda frame, name: write(frame.to_csv(index=False), name)


@pytest.fixture
def files(saved):
    return saved(BEFORE, "r2017.csv"), saved(AFTER, "r2022.csv")


@pytest.fixture
def on_both(user, files):
    user.window.opener.open_as_wished(
        LaunchOptions(surveys=[("2017", files[0]), ("2022", files[1])])
    )
    user.wait()
    return user


def add(user, path):
    user.will_pick(path)
    user.shortcut(KEY.Key_O, CTRL | SHIFT)


def tick(user, text):
    values = user.dialog.values
    (item,) = values.findItems(text, Qt.MatchFlag.MatchStartsWith)
    user.click(values.viewport(), values.visualItemRect(item).center())


def test_two_files_are_asked_about_named_and_put_in_order(user, saved):
    user.open(saved(AFTER, "now.csv"), saved(BEFORE, "then.csv"))
    assert "Are these surveys from different times?" in user.reads()
    user.press("Yes, they are surveys…")
    for box, name in zip(user.dialog.names, ("2022", "2017"), strict=True):
        user.type(box, name, enter=False)
    assert "the order would be “2017”, “2022”" in user.reads()
    user.press("Earlier")
    assert "the order would be" not in user.reads()
    user.press("OK")
    user.press("Open")
    page = user.go("surveys")
    assert WORSE in user.reads()
    assert figures(page.matrix)[1] == ["0", "120", "80", "0"]
    assert "defers 3 of the 180 objects unfit in 2022" in user.reads()


def test_a_year_column_is_asked_about(user, saved):
    user.open(saved(pd.concat([AFTER.assign(year=2022), BEFORE.assign(year=2017)]), "all.csv"))
    assert "80 ids have more than one true grade" in user.reads()
    user.press("Yes, they are surveys")
    assert "Surveys, oldest first: “2017”, “2022”" in user.reads()
    user.press("Open")
    user.go("surveys")
    assert WORSE in user.reads()


@pytest.mark.parametrize("first", [0, 1])
def test_an_added_table_becomes_a_later_or_an_earlier_survey_and_is_undone(user, files, first):
    user.open(files[first])
    add(user, files[1 - first])
    assert "Is this another survey? 80 objects have another grade" in user.reads()
    assert not user.button("Add").isEnabled()
    user.press("Yes, add it as a survey of its own")
    user.type(user.dialog.name, user.dialog.first_name.text(), enter=False)
    assert ("a name of its own" in user.reads(), user.button("Add").isEnabled()) == (True, False)
    user.type(user.dialog.name, ["2022", "2017"][first], enter=False)
    user.press("Add")
    assert WORSE in user.reads()
    user.click_cell(user.page.matrix, 1, 2)
    assert len(cells(user.page.table)) == 80
    user.shortcut(KEY.Key_Z)
    assert len(cells(user.page.table)) == 300
    user.go("surveys")
    assert "This project has one survey" in user.reads()
    assert not user.window.workspace.bar.survey.isVisible()


def test_registers_have_surveys_and_objects_with_no_model(user, saved):
    user.open(saved(BEFORE[["object_id", "true_grade"]], "g2017.csv"))
    user.go("surveys")
    user.will_pick(saved(AFTER[["object_id", "true_grade", "material"]], "g2022.csv"))
    user.press("Add a survey…")
    user.press("Add")
    assert WORSE in user.reads()
    assert "No model was tested in 2017" in user.reads()
    user.click_cell(user.page.matrix, 1, 2)
    assert cells(user.page.table)[0] == [
        "B100",
        "2 satisfactory",
        "3 unfit",
        "3 unfit",
        "2022",
        "wood",
    ]


def test_last_times_predictions_are_tried_on_a_survey_of_grades_alone(user, files, saved):
    user.open(files[0])
    add(user, saved(AFTER[["object_id", "true_grade"]], "g2022.csv"))
    user.choose(user.dialog.place, "as a later survey")
    user.press("Add")
    assert "2022 has no probabilities or score of M" in user.reads()
    user.press("Compare with last time's predictions")
    assert user.state.view.model.name == "M (2017)"
    assert user.state.view.model.safety.misses.objects == 180


def test_looking_at_an_older_survey_changes_and_loses_nothing(on_both, saved, tmp_path, launch):
    user, bar = on_both, on_both.window.workspace.bar
    user.choose(user.go("surveys").survey, "2017")
    assert (bar.survey.currentText(), bar.file.text()) == ("2017", "r2017.csv")
    assert user.state.view.model.safety.misses.objects == 100
    assert (user.window.isWindowModified(), user.state.history.to_undo) == (False, None)

    add(user, saved(scored([4], [0.1], "z"), "late.csv"))
    assert user.dialog.place.currentText() == "to the survey 2017"
    user.press("Add")
    user.press("Rename…")
    user.type(user.dialog.names[0], "First")
    user.will_pick(project := tmp_path / "p.inspection")
    user.shortcut(KEY.Key_S)
    user.choose(bar.survey, "2022")
    assert not user.window.isWindowModified()

    again = launch()
    again.open(project)
    assert again.window.workspace.bar.survey.currentText() == "2022"
    rows = cells(again.go("surveys").grades)
    assert [row[:2] for row in rows] == [
        ["First", "301"],
        ["2022", "300"],
        ["As last known", "301"],
    ]


def test_a_deferred_count_leads_to_its_objects(on_both):
    grid = on_both.go("surveys").deferred.grid
    on_both.click(grid.viewport(), grid.visualRect(grid.model().index(1, 2)).center())
    assert [row[0] for row in cells(on_both.page.table)] == ["B100", "B101"]
    assert "deferred by the cut-off of 2017: 2 objects" in on_both.reads()


def test_filters_combine_and_what_is_shown_is_exported(on_both, tmp_path):
    user, page = on_both, on_both.go("objects")
    user.press("Filter…")
    user.choose(user.dialog.column, "material")
    user.press("Filter")
    assert "Tick the values to show" in user.reads()
    tick(user, "steel (100)")
    tick(user, "wood")
    user.press("Filter")
    user.press("Filter…")
    user.choose(user.dialog.column, "built")
    user.type(user.dialog.low, "abc")
    assert "“abc” is not a number" in user.reads()
    user.type(user.dialog.low, "1994")
    assert "The filters leave 4 of 300." in user.reads()
    user.sort(page.table, "built")
    user.sort(page.table, "built")

    user.will_pick(path := tmp_path / "list.xlsx")
    user.press("Export the list…")
    book = openpyxl.load_workbook(path)
    assert [row[-3:-1] for row in book["Objects"].values] == [
        ("material", "built"),
        *(("wood", 1998), ("steel", 1997), ("wood", 1995), ("steel", 1994)),
    ]
    assert ("Filter: material: steel, wood; built: ≥ 1994",) in book["About this list"].values

    chip = user.button("built: ≥ 1994").parentWidget()
    user.click(chip.layout().itemAt(1).widget())
    assert len(cells(page.table)) == 200
    user.click_cell(user.go("surveys").matrix, 1, 2)
    assert len(cells(page.table)) == 80, "a filter left over would hide some of a cell's objects"


def test_the_whole_stock_has_the_uninspected_too(user, saved):
    user.open(saved(scored([2, None, 3], [0.9, 0.25, 0.1], "abc"), "r.csv"))
    page = user.go("objects")
    user.choose(page.filter, "The whole stock")
    assert "3 objects, 2 with an inspected grade." in user.reads()
    user.choose(page.filter, "Not inspected")
    assert cells(page.table) == [["b", "not inspected", "3 unfit", "75.0 %"]]


def test_a_survey_that_the_settings_do_not_fit_is_refused_and_nothing_is_undone(user, saved):
    many = scored([2] * 1500, [0.9] * 1500, road=[f"R{at}" for at in range(1500)])
    surveys = [("a", saved(many, "a.csv")), ("b", saved(many.assign(road="R"), "b.csv"))]
    user.window.opener.open_as_wished(LaunchOptions(surveys=surveys))
    user.wait()
    user.state.change_settings(guarantee_by="road")
    user.choose(user.window.workspace.bar.survey, "a")
    assert "Grouping takes at most" in user.reads()
    assert (user.state.study.survey.name, user.state.settings.guarantee_by) == ("b", "road")


def test_a_decision_is_out_of_date_on_a_later_survey_and_stands_on_its_own(user, files):
    user.open(files[0])
    said = {"conditions": "", "reason": "", "author": "A", "date": "2018-01-01"}
    user.state.record(decide(user.state.evaluation, "M", "screening", **said))
    user.go("surveys")
    user.will_pick(files[1])
    user.press("Add a survey…")
    user.press("Add")
    assert "(as decided: inspect above a risk of" in user.reads()
    user.go("decision")
    assert "it was made on an earlier survey" in user.reads()
    user.choose(user.window.workspace.bar.survey, "2017")
    assert ("The decision of A" in user.reads(), "Out of date" in user.reads()) == (True, False)


def test_the_whole_stock_shows_grades_from_the_field(user, saved):
    user.open(saved(scored([2, None], [0.9, 0.25], "ab"), "r.csv"))
    visited = user.state.study.with_season(Season(visits=(Visit(place=1, grade=4),)))
    user.state.change(visited, "Visit")
    user.choose(user.go("objects").filter, "The whole stock")
    assert [row[1:3] for row in cells(user.page.table)] == [
        ["2 satisfactory", "2 satisfactory"],
        ["not inspected", "4 emergency"],
    ]
