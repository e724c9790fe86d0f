import json

import openpyxl
import pandas as pd
import pypdf
import pytest
from scipy import stats

from inspection_app.storage.project import load_project
from tests.seasons import stock_table
from tests.support import AWKWARD, P

CREWS = ["North", "South"] * 70


@pytest.fixture
def plan(run, write, tmp_path):
    def planned(*options, frame=None):
        frame = stock_table(crew=CREWS, risk_score=0.5) if frame is None else frame
        source, project = write(frame.to_csv(index=False)), tmp_path / "plan.inspection"
        assert run("plan", source, "--selected", "fairly", *options, "-o", project)[0] == 0
        return project

    return planned


def plans(run, project):
    return json.loads(run("evaluate", project, "--json")[1])["plans"]


@pytest.mark.parametrize(
    ("options", "listed", "audit", "keeps", "expected", "found"),
    [((), 276, 44, True, None, 50), (("--budget", 150), 120, 30, False, 38.7, 38)],
)
def test_the_bridges(run, bridges_path, tmp_path, options, listed, audit, keeps, expected, found):
    new, grades = (
        bridges_path.with_name(f"bridges_{it}.csv") for it in ("uninspected", "field_grades")
    )
    first, second = tmp_path / "1.inspection", tmp_path / "2.inspection"
    assert run("plan", bridges_path, "--new", new, *options, "-o", first)[0] == 0
    assert run("record", first, grades, "-o", second)[0] == 0
    before, after = (json.loads(run("evaluate", it, "--json")[1]) for it in (first, second))
    (plan,), check = before["plans"], after["plans"][0]["check"]
    assert (plan["model"], plan["rule"], plan["check"]) == ("RandomForest", "screening", None)
    assert (len(plan["listed"]), len(plan["audit"]), plan["keeps_limit"]) == (listed, audit, keeps)
    assert expected in (None, round(plan["expected_unfit_listed"], 1))
    assert (plan["deferred"], check["listed_unfit"]) == (500 - listed, found)
    in_audit = int((pd.read_csv(grades, index_col=0)["true_grade"][plan["audit"]] >= 3).sum())
    most = max(
        it for it in range(225) if stats.hypergeom.cdf(in_audit, 500 - listed, it, audit) > 0.05
    )
    assert (check["audit_unfit"], check["deferred_unfit_high"]) == (in_audit, most)
    assert check["miss_rate_upper"] == most / (most + found)
    assert (after["models"], after["advice"]) == (before["models"], before["advice"])
    assert not load_project(second).plans[0].forecast.is_of_a_part


def test_the_json_of_a_check(run, plan, write, tmp_path):
    (issued,) = plans(run, project := plan("--seed", 3))
    rows = [f"{it},3" for it in issued["listed"][:30]] + [f"{it},4" for it in issued["audit"][:8]]
    run(
        "record",
        project,
        write("\n".join(["id,true_grade", *rows]), "f.csv"),
        "-o",
        done := tmp_path / "d.inspection",
    )
    least = min(it for it in range(101) if stats.hypergeom.sf(7, 100, it, 20) > 0.05)
    assert issued["seed"] == 3
    assert plans(run, done)[0]["check"] == {
        "listed_visited": 30,
        "listed_unfit": 30,
        "audit_visited": 8,
        "audit_unfit": 8,
        "deferred_unfit_low": least,
        "deferred_unfit_high": 100,
        "miss_rate_lower": least / (least + 40),
        "miss_rate_upper": 100 / 130,
        "verdict": "fails",
        "has_failed": True,
        "not_reached": 0,
    }


def test_with_no_model_in_use_the_json_names_none(run, plan):
    (found,) = plans(run, plan("--rule", "inspect_all"))
    assert (found["model"], found["deferred"], found["audit"]) == (None, 0, [])


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (
            ("--budget", 5, "--always-inspect", "crew=North"),
            "70 objects must be inspected, which exceeds the budget by 65",
        ),
        (("--model", "X"), "X"),
        (("--consequence", "crew"), "holds “North”"),
        (("--consequence", "nope"), "no extra column “nope”"),
        (("--budget", "-1"), "not a whole number"),
        (("--weights", "1/2"), "three weights"),
        (("--rule", "screening", "--selected", "by-model"), "no rule “screening”"),
    ],
)
def test_a_plan_that_cannot_be_made_writes_nothing(run, write, tmp_path, options, says):
    source = write(stock_table(crew=CREWS).to_csv(index=False))
    status, _, errors = run("plan", source, *options, "-o", tmp_path / "p.inspection")
    assert (status, says in errors, (tmp_path / "p.inspection").exists()) == (2, True, False)


def test_attributes_reach_the_new_objects(run, write, tmp_path):
    frame = stock_table([0.3, 0.2, 0.1])
    new = write(frame[:3][["object_id", *P]].to_csv(index=False), "new.csv")
    traffic = write("id,traffic\nN0,1\nN1,1\nN2,900", "traffic.csv")
    options = (
        "--attributes",
        traffic,
        "--consequence",
        "traffic",
        "--budget",
        2,
        "--rule",
        "flagged",
    )
    run(
        "plan",
        write(frame[3:].to_csv(index=False)),
        "--new",
        new,
        *options,
        "-o",
        out := tmp_path / "p.inspection",
    )
    assert plans(run, out)[0]["listed"] == ["N0", "N2"]


@pytest.mark.parametrize("language", ["en", "uk"])
def test_a_workbook_goes_out_blind_and_comes_back(run, plan, tmp_path, language):
    project, path = plan(), tmp_path / "crew.xlsx"
    assert run("sheet", project, "--split-by", "CREW", "--lang", language, "-o", path)[0] == 0
    book, (issued,) = openpyxl.load_workbook(path), plans(run, project)
    assert book.sheetnames == ["North", "South"]
    date = "Date" if language == "en" else "Дата"
    for sheet in book:
        header = [it.value for it in sheet[1]]
        assert (header[:3], header[5][:6], len(header)) == (
            ["object_id", "true_grade", date],
            "crew (",
            7,
        )
        (rule,) = sheet.data_validations.dataValidation
        assert (rule.formula1[:8], str(rule.sqref)) == ('"1,2,3,4', f"B2:B{sheet.max_row}")
        for row in sheet.iter_rows(min_row=2):
            assert (row[5].value, [it.value for it in row[1:5]]) == (sheet.title, [None] * 4)
            row[1].value, row[2].value, row[3].value, row[4].value = 3, "4.5.2026", "Інна", "x?"
    book.save(path)
    once = tmp_path / "1.inspection"
    assert run("record", project, path, "--author", "Me", "-o", once)[0] == 0
    study = load_project(once)
    assert {study.name_of(it.place) for it in study.season.visits} == {
        *issued["listed"],
        *issued["audit"],
    }
    details = {
        (it.grade, it.date, it.inspector, it.remark, it.recorded_by) for it in study.season.visits
    }
    assert details == {(3, "2026-05-04", "Інна", "x?", "Me")}
    status, _, said = run(
        "record", once, path, "--lang", "en", "-o", twice := tmp_path / "2.inspection"
    )
    assert (status, "changes nothing" in said) == (0, True)
    assert load_project(twice).season.visits == study.season.visits


def test_the_model_and_the_audit_are_shown_only_when_asked(run, plan, tmp_path):
    project, path = plan(), tmp_path / "crew.csv"
    run("sheet", project, "--show-model", "-o", path)
    sheet, (issued,) = pd.read_csv(path), plans(run, project)
    assert [*sheet[sheet["Part of the plan"] == "audit"]["object_id"]] == issued["audit"]
    assert sorted(sheet["Part of the plan"][:6]) == ["audit"] * 2 + ["list"] * 4
    assert set(zip(sheet["Model's grade"], sheet["Model's risk"], strict=True)) == {
        ("3 unfit", 0.9),
        ("2 satisfactory", 0.1),
    }


@pytest.mark.parametrize("risks", [[0.9, 0.02], [0.02, 0.9]])
def test_a_sheet_shows_the_row_of_a_repeated_id_that_put_it_on_the_list(run, plan, tmp_path, risks):
    frame = stock_table(risks)
    frame.loc[frame["true_grade"].isna(), "object_id"] = "twice"
    run("sheet", plan(frame=frame), "--show-model", "-o", path := tmp_path / "crew.csv")
    shown = pd.read_csv(path)[["object_id", "Model's grade", "Model's risk"]]
    assert shown.to_numpy().tolist() == [["twice", "3 unfit", 0.9]]


@pytest.mark.parametrize("ending", ["xlsx", "csv", "pdf"])
def test_awkward_text_stays_text(run, plan, tmp_path, ending):
    frame = stock_table([0.9] * len(AWKWARD), crew=AWKWARD, Date="last year")
    frame.iloc[: len(AWKWARD), frame.columns.get_loc("object_id")] = AWKWARD
    project, path = plan(frame=frame), tmp_path / f"crew.{ending}"
    assert run("sheet", project, "--split-by", "crew", "-o", path)[0] == 0
    if ending == "pdf":
        pages = [it.extract_text() for it in pypdf.PdfReader(path).pages]
        assert len(pages) == len(AWKWARD)
        assert all(
            any(it in page for page in pages)
            for it in ("#panic()", "=SUM(1,2)", "Ring the grade: 1 normal")
        )
        return
    if ending == "csv":
        pd.read_csv(path, dtype=str).assign(true_grade=2).to_csv(path, index=False)
    else:
        book = openpyxl.load_workbook(path)
        for sheet in book:
            assert sheet["A2"].data_type == "s"
            sheet["B2"] = 2
        book.save(path)
    assert run("record", project, path, "-o", done := tmp_path / "d.inspection")[0] == 0
    assert [it.date for it in load_project(done).season.visits] == [""] * len(AWKWARD)


def test_doubtful_rows_are_refused_by_row(run, plan, write, tmp_path):
    sheet = write("id,true_grade\nN0,3\nN0,2\nZ9,4\nN1,bad\nT0,1\nN2,3", "f.csv")
    project, out = plan(), tmp_path / "d.inspection"
    status, _, said = run("record", project, sheet, "-o", out)
    assert (status, out.exists()) == (2, False)
    lines = [
        "f.csv, row 3, “N0”: 2 satisfactory here, but 3 unfit is recorded already",
        "f.csv, row 4, “Z9”: no object has this id",
        "f.csv, row 5, “N1”: “bad” is not a grade",
        "f.csv, row 6, “T0”: 1 normal here, but 4 emergency in the survey",
    ]
    assert all(it in said for it in ["4 rows need an answer", *lines])
    status, _, said = run("record", project, sheet, "--skip-invalid", "-o", out)
    assert (status, all(it in said for it in lines)) == (0, True)
    assert load_project(out).season.graded == {0: 3, 2: 3}


def test_skipping_rows_does_not_settle_the_scale(run, plan, write, tmp_path):
    given = (
        "record",
        plan(),
        write("id,grade\nN0,2\nN1,7", "f.csv"),
        "-o",
        tmp_path / "d.inspection",
    )
    status, _, said = run(*given, "--skip-invalid")
    assert (status, "row 3" in said, "--scale us-nbi" in said) == (2, True, True)
    assert run(*given, "--scale", "us-nbi")[0] == 0
    assert load_project(given[-1]).season.graded == {0: 4, 1: 1}


def test_two_laptops_copies_come_together(run, plan, write, tmp_path):
    project, copies = plan(), [tmp_path / f"{it}.inspection" for it in "abc"]
    for at, copy in enumerate(copies[:2]):
        run("record", project, write(f"id,true_grade\nN{at},{at + 3}", "f.csv"), "-o", copy)
    assert run("record", *copies[:2], "-o", copies[2])[0] == 0
    assert load_project(copies[2]).season.graded == {0: 3, 1: 4}


def test_commands_that_need_a_plan_say_so(run, plan, write, tmp_path):
    table = write("id,true_grade\nN0,3", "f.csv")
    assert "not a project" in run("sheet", table, "-o", tmp_path / "s.xlsx")[2]
    assert "must end in .xlsx, .pdf, .csv" in run("sheet", plan(), "-o", tmp_path / "s.doc")[2]
    assert "one of the files that were read" in run("record", plan(), table, "-o", plan())[2]


@pytest.mark.parametrize("as_survey", [False, True])
def test_a_plans_grades_cannot_be_added_to_the_test(run, plan, write, as_survey):
    project = plan()

    def added(places):
        path = write("\n".join(["id,true_grade", *(f"N{it},3" for it in places)]), "f.csv")
        return run("evaluate", project, *(["--survey", f"2027={path}"] if as_survey else [path]))

    status, _, said = added(range(25))
    assert (status, "bring them back as field results" in said) == (2, True)
    assert "field results" not in added(range(0, 140, 2))[2]


def test_the_summary_and_the_report_tell_of_a_broken_promise(run, plan, write, tmp_path):
    (issued,) = plans(run, project := plan())
    sheet = write("\n".join(["id,true_grade", *(f"{it},3" for it in issued["audit"])]), "f.csv")
    run("record", project, sheet, "-o", done := tmp_path / "d.inspection")
    assert "The plan broke the miss limit of 5" in run("evaluate", done)[1]
    assert run("report", done, "--brief", "-o", tmp_path / "r.pdf")[0] == 0
    page_one = " ".join(pypdf.PdfReader(tmp_path / "r.pdf").pages[0].extract_text().split())
    assert "a plan that was to keep the miss limit broke it" in page_one


def test_new_rows_that_have_a_grade_are_said_to_be_left_out(run, write, tmp_path):
    frame = stock_table()
    new = frame[:140].assign(true_grade=[4] * 7 + [None] * 133)
    files = (
        write(frame[140:].to_csv(index=False)),
        "--new",
        write(new.to_csv(index=False), "new.csv"),
    )
    _, answer, said = run("plan", *files, "-o", tmp_path / "p.inspection")
    assert (
        " 133 objects" in answer,
        "7 rows there have a true grade, and are not listed" in said,
    ) == (True, True)
