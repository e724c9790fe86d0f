"""The cases of tests/cases/ids in the window: each doubt is a question, and each answer works."""

import pytest

from tests.gui.test_season import bring_back, issue
from tests.gui.user import cells
from tests.support import CASES

IDS = CASES / "ids"


def planned(user, stock):
    user.open(IDS / stock)
    user.press("Picked") if user.window.workspace.question.isVisible() else None
    user.go("plan")
    issue(user)


def emergencies(user):
    study = user.state.study
    return [study.name_of(place) for place, it in study.season.graded.items() if it == 4]


@pytest.mark.parametrize(
    ("stock", "sheet", "asks", "answers", "found"),
    [
        (
            "season.csv",
            "survey123.csv",
            "Building number",
            ["“Building number” is the id"],
            ["41", "12"],
        ),
        ("waiting.csv", "no_header.csv", "no header", ["N1", "4"], ["N1"]),
    ],
)
def test_a_sheets_columns_are_asked_about(user, stock, sheet, asks, answers, found):
    planned(user, stock)
    dialog = bring_back(user, IDS / sheet)
    assert (asks in user.reads(), dialog.go.isEnabled()) == (True, False)
    for answer in answers:
        user.choose(dialog.question, answer)
    user.press("Record")
    assert emergencies(user) == found


def test_another_towns_sheet_waits(user):
    planned(user, "north_town.csv")
    dialog = bring_back(user, IDS / "south_town_sheet.csv")
    assert ("Southfield" in user.reads(), dialog.go.isEnabled()) == (True, False)
    user.choose(dialog.question, "They are the same objects")
    assert dialog.go.isEnabled()


@pytest.mark.parametrize(
    ("stock", "sheet", "meant"),
    [
        ("decimal_ids.csv", "decimal_sheet.csv", "12.10"),
        ("season_long.csv", "long_rounded.xlsx", "4410270000001231"),
    ],
)
def test_an_id_that_a_spreadsheet_altered_waits(user, stock, sheet, meant):
    planned(user, stock)
    dialog = bring_back(user, IDS / sheet)
    assert meant in cells(dialog.doubts)[0][3]
    user.type(dialog.right_id, meant, enter=False)
    user.press("Use this id")
    while not dialog.go.isEnabled():
        user.press("Leave it out")
    user.press("Record")
    assert emergencies(user) == [meant]


@pytest.mark.parametrize(
    ("scores", "truth", "says"),
    [
        ("zeros_pred.csv", "zeros_truth.csv", "12 of 120 unfit"),
        ("float_pred.csv", "float_truth.csv", "12 of 120 unfit"),
        ("near_pred.csv", "near_ids.csv", "2 of 14 unfit"),
    ],
)
@pytest.mark.parametrize("is_added_later", [False, True])
def test_near_ids_are_matched_and_that_is_said(user, scores, truth, says, is_added_later):
    if is_added_later:
        user.open(IDS / scores)
        user.press("Open")
        user.window.opener.add_tables.add([IDS / truth])
        user.wait()
        assert "matched in another spelling" in user.reads()
        user.press("Add")
    else:
        user.will_pick(IDS / scores)
        user.will_pick(IDS / truth)
        user.press("Join predictions and inspections…")
    user.go("overview")
    assert (says in user.reads(), "matched in another spelling" in user.reads()) == (True, True)


def test_a_register_that_counts_its_rows(user):
    user.open(IDS / "two_rows_each.csv")
    user.press("“building_no” is the id")
    user.press("Repeats: an object is missed if any row is")
    user.press("Open")
    assert len({*user.state.study.stock.ids}) == 400


def test_a_class_number_named_id(user):
    user.open(IDS / "autogluon_image.csv")
    for header, role in (("class", "Model's grade"), ("label", "True grade")):
        user.choose(user.dialog.files[0].roles[header], role)
    user.press("Keep it as an extra column")
    user.press("No, it is an extra column")
    user.press("Open")
    assert "12 of 120 unfit" in user.reads()


def test_an_id_of_two_columns(user):
    user.open(IDS / "region_north.csv", IDS / "region_south.csv")
    assert "“region” differs" in user.reads()
    user.choose(user.dialog.files[0].roles["region"], "Object id: one of its parts")
    user.press("Open")
    assert user.state.study.stock.size == 40


@pytest.mark.parametrize(
    ("first", "later", "paired"),
    [
        ("surv_2019.csv", "surv_2024_no_zeros.csv", 240),
        ("repeats_2007.csv", "repeats_2022.csv", 40),
    ],
)
def test_surveys_meet_by_id(user, first, later, paired):
    def as_repeats():
        if "repeats" in first:
            user.press("Repeats: an object is missed if any row is")
            user.press("Open")

    user.open(IDS / first)
    as_repeats()
    user.window.opener.add_tables.add((), surveys=[("", IDS / later)])
    user.wait()
    if "several rows have one id" in user.reads():
        as_repeats()
    user.press("Add")
    assert (
        f"of {paired} objects got worse" in user.reads(),
        user.state.study.survey.inspected.sum(),
    ) == (True, paired)


def test_a_stock_that_is_inspected_in_turns(user):
    user.open(IDS / "biennial.csv")
    user.window.menus.commands["review"].trigger()
    user.wait()
    user.choose(user.dialog.files[0].roles["year"], "Survey")
    user.press("Open")
    user.go("surveys")
    assert "of 20 objects were worse than when last seen" in user.reads()


def test_adding_a_table_asks_about_its_column_and_then_about_an_id(user, write):
    user.open(IDS / "decimal_ids.csv")
    user.window.opener.add_tables.add([write("ObjectID,Bridge no,true_grade\n1,12.1,4\n2,13.2,1")])
    user.wait()
    for answer in ("“Bridge no” is the id", "“12.1” is “12.10”"):
        assert not user.dialog.go.isEnabled()
        user.choose(user.dialog.about_ids, answer)
    user.press("Add")
    study = user.state.study
    assert dict(zip(study.stock.ids[-3:], study.survey.grades[-3:] + 1, strict=True)) == {
        "12.1": 0,
        "12.10": 4,
        "13.2": 1,
    }
