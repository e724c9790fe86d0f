import threading

import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from inspection_app.core.metrics import measurement
from inspection_app.gui.widgets.activity import Activity
from inspection_app.gui.widgets.table import TableView
from inspection_app.reports.json_output import to_dict
from tests.gui.user import CTRL, KEY, LEFT, PLAIN, cells, figures
from tests.support import CASES, CLEAN, FORMS, REFUSALS, clean_table, numbers

EXPECTED = numbers(CLEAN)[0]
ZERO_BASED = CASES / "refusals" / "zero_based.csv"


def assert_shows_the_clean_numbers(user):
    assert user.dialog is None
    assert figures(user.page.matrix) == [[*map(str, row)] for row in EXPECTED["confusion"]]
    assert EXPECTED.items() <= to_dict(user.state.evaluation)["models"][0].items()


@pytest.mark.parametrize("path", FORMS, ids=lambda it: it.name)
def test_an_ordinary_file_opens_with_no_question(path, user):
    user.open(path)
    assert_shows_the_clean_numbers(user)


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_its_cause_and_leaves_the_results_in_place(name, user):
    user.open(CLEAN)
    user.open(CASES / "refusals" / name)
    listed = [
        cell
        for table in user.dialog.findChildren(TableView)
        for row in cells(table)
        for cell in row
    ]
    said = " ".join([user.reads(), *listed]).lower()
    # The window asks where the command line names an option.
    assert all(word.replace("--grade", "which grade") in said for word in REFUSALS[name])
    user.key(user.dialog, KEY.Key_Escape)
    assert_shows_the_clean_numbers(user)


def test_labels_are_asked_about_and_the_answers_remembered(launch, write):
    user = launch()
    user.open(ZERO_BASED)
    labels = user.dialog.scales.labels
    times = pd.read_csv(ZERO_BASED)[["true_grade", "predicted_grade"]].stack().value_counts()
    assert [int(labels.item(row, 1).text()) for row in range(4)] == times.sort_index().tolist()
    for label, grade in enumerate(["1 normal", "2 satisfactory", "3 unfit", "4 emergency"]):
        assert not user.button("Open").isEnabled()
        user.choose(user.dialog.scales.grades[str(label)], grade)
    user.press("Open")
    assert_shows_the_clean_numbers(user)

    user = launch()
    user.open(write(ZERO_BASED.read_text(), "next year.csv"))
    assert_shows_the_clean_numbers(user)
    assert "earlier answers" in user.reads()


def test_a_sheet_and_a_role_are_chosen(user, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        clean_table()[:5].to_excel(book, sheet_name="Old", index=False)
        clean_table().rename(columns={"true_grade": "Survey"}).to_excel(
            book, sheet_name="New", index=False
        )
    user.open(path)
    user.choose(user.dialog.files[0].sheet, "New")
    assert "no column of true" in user.reads()
    assert user.dialog.files[0].preview.item(1, 0).text() == "B-0000"
    user.choose(user.dialog.files[0].roles["Survey"], "True grade")
    user.press("Open")
    assert_shows_the_clean_numbers(user)


def test_going_on_without_invalid_rows_is_said_and_recorded(user):
    user.open(CASES / "refusals" / "negative_probability.csv")
    user.press("Open without 1 invalid row")
    assert "1 invalid row was left out" in user.reads()
    user.click(user.window.workspace.bar.file)
    record, left_out = map(cells, user.dialog.findChildren(TableView))
    assert ["Encoding", "UTF-8"] in record
    assert left_out == [["7", "p_unfit", "-0.2", "the probability is negative"]]
    user.press("Change how it is read…")
    assert user.button("Open without 1 invalid row").isEnabled()


def test_two_files_are_joined(user, write):
    vendor = write(clean_table().drop(columns="true_grade").to_csv(), "vendor.csv")
    own = write(clean_table()[["object_id", "true_grade"]][::-1].to_csv(index=False), "own.csv")
    user.will_pick(vendor)
    user.will_pick(own)
    user.press("Join predictions and inspections…")
    assert_shows_the_clean_numbers(user)
    user.open(own, vendor)
    user.choose(user.dialog.truth, "own.csv")
    user.press("Open")
    assert_shows_the_clean_numbers(user)


def test_a_pasted_table(user):
    QApplication.clipboard().setText(CLEAN.read_text().replace(",", "\t"))
    user.shortcut(KEY.Key_V)
    assert_shows_the_clean_numbers(user)
    assert user.window.isWindowModified()


def test_a_dropped_file(user):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(CLEAN))])
    user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.wait()
    assert_shows_the_clean_numbers(user)


def test_a_matrix_is_pasted_and_typed(user):
    user.press("Type a 4×4 matrix of counts…")
    boxes = user.dialog.cells.boxes
    QApplication.clipboard().setText("9\t0\t0\t0\n0\t9\t0\t0\n1\t2\t9\t0\n0\t0\t0\t9\n")
    user.key(boxes[0][0], KEY.Key_V, CTRL)
    user.type(boxes[3][1], "many")
    user.press("Evaluate")
    assert "row 4, column 2" in user.reads()
    user.type(boxes[3][1], "4")
    user.press("Evaluate")
    assert user.reads().startswith("▲ 7 of 25 unfit objects passed as fit, 4 of them emergency")
    user.go("objects")
    assert "no objects to list" in user.reads()
    user.window.menus.commands["counts"].trigger()
    assert user.dialog.cells.texts()[3] == ["0", "4", "0", "9"]


def test_the_import_step_offers_the_way_out(user):
    user.open(CASES / "refusals" / "raw_scores.csv")
    user.press("Read as grades alone")
    user.press("Open")
    assert "gives grades alone" in user.reads()
    user.open(CASES / "refusals" / "no_true_grade.csv")
    user.press("Add it to the open project…")
    assert "24 matched by id, 0 new" in user.reads()


def test_a_blank_template(user, tmp_path):
    user.will_pick(tmp_path / "blank.csv")
    user.press("Save a blank template…")
    assert "true_grade" in pd.read_csv(tmp_path / "blank.csv").columns


def test_cancel_leaves_the_results_in_place(user, write, monkeypatch):
    user.open(CLEAN)
    started, go_on, sweep = threading.Event(), threading.Event(), measurement.sweep

    def held(*cases):
        started.set()
        go_on.wait(60)
        return sweep(*cases)

    monkeypatch.setattr(measurement, "sweep", held)
    user.window.opener.open([write(clean_table()[:9].to_csv())])
    user.qtbot.waitUntil(started.is_set)
    user.qtbot.waitUntil(
        lambda: any(it.bar.isVisible() for it in user.window.findChildren(Activity))
    )
    QTest.mouseClick(user.button("Cancel"), LEFT)
    go_on.set()
    user.wait()
    assert_shows_the_clean_numbers(user)
    assert not user.window.findChildren(Activity)


def test_the_start_page_says_what_a_file_needs(user):
    user.qtbot.waitUntil(lambda: "What the file needs" in user.reads())
    assert user.reads().count("What the file needs") == 1
