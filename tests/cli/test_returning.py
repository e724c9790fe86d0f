"""Our own sheets on their way back, as crews and spreadsheets leave them."""

import json

import openpyxl
import pandas as pd
import pytest

from inspection_app.storage.project import load_project, save_project
from tests.seasons import issued, scored_again, stock, stock_table


@pytest.fixture
def saved(tmp_path):
    def project(study, name="p"):
        save_project(study, path := tmp_path / f"{name}.inspection")
        return path

    return project


@pytest.fixture
def filled(run, tmp_path):
    def sheet(project, grade, name="crew.csv", **options):
        run("sheet", project, "-o", path := tmp_path / name)
        pd.read_csv(path, dtype=str).assign(true_grade=grade).to_csv(path, index=False, **options)
        return path

    return sheet


@pytest.fixture
def back(run, tmp_path):
    def recorded(project, *more):
        status, output, said = run("record", project, *more, "-o", out := tmp_path / "q.inspection")
        plans = status or json.loads(run("evaluate", out, "--json")[1])["plans"]
        return status or [it["check"] for it in plans], " ".join(f"{said} {output}".split())

    return recorded


@pytest.mark.parametrize("columns", [None, ["object_id", "true_grade"]])
def test_sheets_of_two_seasons_go_each_to_its_own(saved, filled, back, columns):
    """With our code on them, even the same objects are told apart. Without it, the fit tells."""
    first = issued()
    second = issued(scored_again(first), seed=columns and 1)
    old = filled(saved(first), 3, "old.csv", columns=columns)
    new = filled(saved(second), 1, "new.csv", columns=columns)
    checks, said = back(saved(second), new, old)
    assert [(it["audit_unfit"], it["has_failed"]) for it in checks] == [(20, True), (0, False)]
    assert ("The plan broke the miss limit" in said, "60 visits belong to an earlier" in said) == (
        True,
        True,
    )


def test_another_towns_sheet_is_known_by_its_code(run, write, filled, back, tmp_path):
    projects = [tmp_path / f"{it}.inspection" for it in "ab"]
    for project, risk in zip(projects, (0.9, 0.8), strict=True):
        run("plan", write(stock_table([risk] * 40 + [0.1] * 100).to_csv()), "-o", project)
    sheet = filled(projects[1], 4)
    for theirs in (sheet, projects[1]):
        status, said = back(projects[0], theirs)
        assert (status, "comes from another project" in said) == (2, True)
    assert back(projects[0], sheet, "--same-stock")[0][0]["listed_unfit"] == 140


def test_a_sheet_of_an_unknown_plan_waits_for_its_copy(saved, filled, back):
    theirs = saved(issued(scored_again(issued())), "theirs")
    sheet = filled(theirs, 2)
    assert "a plan that this project does not have" in back(saved(issued()), sheet)[1]
    checks, _ = back(saved(issued()), sheet, theirs)
    assert (checks[0], checks[1]["listed_visited"]) == (None, 40)


def test_our_sheet_with_its_header_deleted_loses_no_row(saved, filled, back):
    project = saved(issued())
    (check,), _ = back(project, filled(project, 3, header=False))
    assert (check["listed_unfit"], check["audit_unfit"]) == (40, 20)


@pytest.mark.parametrize("language", ["en", "uk"])
def test_no_access_and_gone_come_back_from_the_drop_down(run, saved, back, tmp_path, language):
    project = saved(issued(audit=0))
    run("sheet", project, "--lang", language, "-o", path := tmp_path / "crew.xlsx")
    book = openpyxl.load_workbook(path)
    (rule,) = book.active.data_validations.dataValidation
    *grades, no_access, gone = rule.formula1.strip('"').split(",")
    for row, (said, remark) in enumerate([(no_access, "dog"), (gone, "fell"), (grades[2], "")], 2):
        book.active.cell(row, 2, said), book.active.cell(row, 5, remark)
    book.save(path)
    (check,), said = back(project, path, "--lang", "en")
    assert (check["listed_visited"], check["not_reached"]) == (1, 1)
    assert "1 new grade from the field. 1 object was not reached. 1 object is gone." in said
    assert "Gone, so check that none collapsed: N1 Not reached: N0" in said
    visits = load_project(tmp_path / "q.inspection").season.visits
    assert [(it.outcome, it.remark) for it in visits[:2]] == [
        ("no_access", "dog"),
        ("gone", "fell"),
    ]


def test_a_second_visit_is_one_and_any_other_grade_is_a_conflict(saved, write, back):
    lines = ["N0,no access,", "N0,3,", "N1,2,2026-05-04", "N1,4,2026-06-01", "N2,2,2026-05-04"]
    sheet = write("\n".join(["id,true_grade,date", *lines]))
    (check,), said = back(saved(issued()), sheet)
    assert (check["listed_visited"], check["listed_unfit"], check["not_reached"]) == (3, 2, 0)
    assert "4 new grades from the field. 1 is from a second visit." in said
    for more in ("N2,3,2026-05-04", "N2,3,"):
        assert back(saved(issued()), sheet, write(f"id,true_grade,date\n{more}", "b.csv"))[0] == 2


def test_a_mistyped_id_is_said_to_be_on_no_sheet(saved, write, back):
    project = saved(issued(audit=0))
    said = back(project, write("id,true_grade\nT1,1"))[1]
    assert "in the survey; it is on no crew sheet, so the id may be mistyped" in said
    said = back(project, write("id,true_grade\nN1,1\nN111,4\nT1,4"))[1]
    assert (
        "2 rows are about objects that are on no crew sheet. Check their ids: “N111”, “T1”" in said
    )


def test_long_names_of_areas_give_tabs_that_differ_by_more_than_a_space(run, saved, tmp_path):
    areas = ["x" * 26, "x" * 26 + " north"] * 70
    run("sheet", saved(issued(stock(area=areas))), "--split-by", "area", "-o", tmp_path / "c.xlsx")
    assert len({it.strip() for it in openpyxl.load_workbook(tmp_path / "c.xlsx").sheetnames}) == 2


def test_each_tab_of_our_workbook_is_judged_by_itself(run, saved, back, tmp_path):
    project = saved(issued(stock(town="North", area=["a", "b"] * 70), audit=0))
    run("sheet", project, "--split-by", "area", "-o", path := tmp_path / "crew.xlsx")
    book = openpyxl.load_workbook(path)
    book["b"].delete_rows(1)
    book["b"]["B1"] = book["a"]["B2"] = 4
    book.save(path)
    assert back(project, path)[0][0]["listed_unfit"] == 2
    theirs = book.create_sheet("theirs")
    theirs.append(["object_id", "true_grade", "town"])
    theirs.append(["N5", 1, "South"])
    book.save(path)
    assert "it says “South”, and not “North”" in back(project, path)[1]
