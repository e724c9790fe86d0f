"""Awkward files, settled in the import step."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox

from inspection_app.content.notices import message
from inspection_app.core.study.groups import MAX_GROUPS
from inspection_app.gui.widgets.table import TableView
from inspection_app.reports.json_output import to_dict
from tests.gui.user import cells
from tests.reading.helpers import MISREAD, MISREAD_CASES, NAMES
from tests.support import CLEAN, assert_holds, clean_table, noisy, table

# A button to press, or a file's tab, a header and its role.
STEPS = {
    "zero_based_no_class0.csv": ["Read them as 0 → 1, 1 → 2, 2 → 3, 3 → 4"],
    "caret_all_tunings.csv": ["“mtry” names the model"],
    "matrix_named.csv": ["True grades are in rows"],
    "same_header_pred.csv": [
        (1, "damage_grade", "True grade"),
        (0, "damage_grade", "Model's grade"),
    ],
}


def true_counts(user):
    return [int(count) for _, count in cells(user.dialog.rows)]


def first_model(user):
    assert user.dialog is None
    return to_dict(user.state.evaluation)["models"][0]


@pytest.mark.parametrize(("name", "case"), MISREAD_CASES.items(), ids=MISREAD_CASES)
def test_each_case_holds_in_the_window(name, case, user):
    if "--truth" in case.get("args", []):
        user.will_pick(MISREAD / name)
        user.will_pick(MISREAD / case["args"][1])
        user.press("Join predictions and inspections…")
    else:
        user.open(MISREAD / name)
    for step in [*STEPS[name], "Open"] if name in STEPS else []:
        if isinstance(step, str):
            user.press(step)
        else:
            user.dialog.tabs.setCurrentIndex(step[0])
            user.choose(user.dialog.files[step[0]].roles[step[1]], step[2])
    if "model" in case and name != "html_named.xls":
        assert_holds(first_model(user), case["model"])
        return
    assert user.dialog or not case.get("refused")
    if user.dialog:
        tables = user.dialog.findChildren(TableView)
        said = [user.reads(), *(text for it in tables for row in cells(it) for text in row)]
    else:
        said = map(message, user.state.evaluation.notices)
    said = " ".join(said).lower()
    assert all(word.removeprefix("--") in said for word in case["says"])


def test_a_garbled_id_is_mended_by_the_encoding(user):
    user.window.opener.open([MISREAD / "numero_pred.csv"], MISREAD / "numero_truth.xlsx")
    user.wait()
    assert "“¹1” looks garbled" in user.reads()
    user.click(user.window.workspace.bar.file)
    user.press("Change how it is read…")
    user.choose(user.dialog.files[0].encoding, "Windows-1251")
    user.press("Open")
    assert first_model(user)["objects"] == 60


def test_a_register_is_read_to_its_grades_and_offered_to_the_project(user, bridges_path):
    user.open(CLEAN)
    user.open(bridges_path.with_name("RI22.txt"))
    user.press("The true grade is the worst of them")
    user.press("US rating: 7–9 / 5–6 / 4 / 0–3")
    said = user.reads()
    assert true_counts(user) == [168, 486, 100, 30]
    assert "is a register" in said
    assert "convention" in said
    assert user.button("Open").isEnabled()
    user.press("Add it to the open project…")
    assert "0 matched by id, 784 new" in user.reads()


def test_the_worst_of_columns_chosen_by_hand_on_a_preset_that_is_edited(user, write):
    user.open(write("roof,walls,pred\n1,3,unfit\n5,2,unfit\n1,1,unfit\n"))
    for header in ("roof", "walls"):
        user.choose(user.dialog.files[0].roles[header], "True grade: worst of several")
    user.choose(user.dialog.scales.scale, "Ukrainian bridges: 1 / 2–3 / 4 / 5")
    assert true_counts(user) == [1, 1, 0, 1]
    user.choose(user.dialog.scales.grades["3"], "3 unfit")
    user.press("Open")
    assert [row[2] for row in first_model(user)["confusion"]] == [1, 0, 1, 1]


def test_an_index_beside_a_model_on_the_usual_scale(user, write):
    user.open(write(table([90, 72.5, 50, 12], predicted=[1, 2, 3, 4]).to_csv(), "2025.csv"))
    panel = user.dialog.scales
    assert panel.place.currentText() == "true_grade"
    user.choose(panel.scale, "An index from 0 to 100")
    for box, edge in zip(panel.edges, ["85", "40", "50"], strict=True):
        user.type(box, edge)
    assert "rising or falling" in user.reads()
    user.type(panel.edges[1], "70")
    user.press("Open")
    assert first_model(user)["confusion"] == np.eye(4).tolist()
    user.open(write(table([1, 2, 3, 4], predicted=1).to_csv(), "2026.csv"))
    assert "Which scale is this file on?" in user.reads()


def test_each_column_gets_its_own_grades(user, write):
    user.open(write(table([1, 2, 3, 4], predicted=[0, 1, 2, 3]).to_csv()))
    panel = user.dialog.scales
    user.choose(panel.scale, "The usual scale: 1 / 2 / 3 / 4")
    assert panel.place.currentText() == "predicted_grade"
    for label, name in enumerate(NAMES):
        user.choose(panel.grades[str(label)], f"{label + 1} {name}")
    user.press("Open")
    assert first_model(user)["confusion"] == np.eye(4).tolist()


def test_a_role_for_one_file_only_is_remembered_under_other_names(user, write):
    text = "actual,x,y\n3,3,1\n"
    user.open(write(text, "a.csv"), write(text, "b.csv"))
    for at, header in enumerate("xy"):
        user.dialog.tabs.setCurrentIndex(at)
        user.press("A role chosen here is for this file only")
        user.choose(user.dialog.files[at].roles[header], "Model's grade")
    user.press("Open")
    user.open(write(text, "c.csv"), write(text, "d.csv"))
    misses = {it.name: it.safety.misses.events for it in user.state.evaluation.models}
    assert misses == {"c": 0, "d": 1}


@pytest.mark.parametrize("language", ["en", "uk"])
def test_the_role_boxes_keep_to_their_columns(language, launch, write):
    user = launch(language)
    user.open(write(clean_table().rename(columns={"true_grade": "x"}).to_csv()))
    tab = user.dialog.files[0]
    for place, box in enumerate(tab.roles.values()):
        assert box.fontMetrics().horizontalAdvance(box.currentText()) + 30 < box.width()
        assert box.width() <= tab.preview.columnWidth(place)


def test_a_grouping_column_too_fine_for_the_next_file_does_not_stop_it(user, write):
    size = MAX_GROUPS + 1
    user.open(write(noisy(30).assign(road=["a", "b"] * 15).to_csv(), "few.csv"))
    user.state.set_settings(replace(user.state.settings, by=["road"]))
    user.wait()
    user.open(write(noisy(size).assign(road=[f"r{at}" for at in range(size)]).to_csv(), "many.csv"))
    user.click(user.dialog.button(QMessageBox.StandardButton.Discard))
    assert (first_model(user)["objects"], [*user.state.settings.by]) == (size, [])
