"""Every command says what is known to be unfit, and that a plan has failed."""

import json

import pandas as pd
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app.storage.project import load_project, save_project
from tests.seasons import issued, scored_again, stock_table, visited

BROKE = "a plan that was to keep the miss limit broke it"


def flat(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    """Two unfit in an audit of 20 fail the limit with 95 % confidence, and not with 99 %."""
    path = tmp_path_factory.mktemp("failed") / "failed.inspection"
    save_project(visited(issued(), [3] * 40, [3] * 2 + [2] * 18), path)
    return path


@pytest.fixture
def new(write):
    return write(stock_table()[:140].to_csv(index=False), "new.csv")


def test_more_confidence_turns_the_verdict_and_not_the_failure(run, failed):
    checks = (
        json.loads(run("evaluate", failed, "--json", "--confidence", it)[1])["plans"][0]["check"]
        for it in (0.95, 0.99)
    )
    found = [(it["verdict"], it["has_failed"]) for it in checks]
    assert found == [("fails", True), ("not_proven", True)]


@settings(max_examples=25)
@given(
    st.floats(0.001, 0.9),
    st.floats(0.55, 0.9999),
    st.sampled_from(["fairly", "by-model", "unknown"]),
    st.integers(1, 9),
)
def test_no_settings_hide_a_failure(run, failed, limit, confidence, selected, among):
    options = "--max-miss-rate", limit, "--confidence", confidence, "--chosen-among", among
    status, text, _ = run("evaluate", failed, *options, "--selected", selected, "--check")
    found = json.loads(run("evaluate", failed, *options, "--selected", selected, "--json")[1])
    assert (status, BROKE in flat(text), found["plans"][0]["check"]["has_failed"]) == (
        1,
        True,
        True,
    )
    assert "plan_failed" in [it["code"] for it in found["notices"]]


def test_the_brief_report_keeps_it_on_page_one(run, failed, tmp_path):
    run("report", failed, "--brief", "--confidence", 0.99, "-o", path := tmp_path / "r.pdf")
    page_one = flat(pypdf.PdfReader(path).pages[0].extract_text())
    assert (BROKE in page_one, "rules have failed in the field" in page_one) == (True, True)


def test_triage_and_sheets_say_it(run, failed, new, tmp_path):
    said = flat(run("triage", new, "--reference", failed, "-o", tmp_path / "t.csv")[2])
    assert (BROKE in said, "No miss limit is promised" in said) == (True, True)
    assert BROKE in flat(run("sheet", failed, "-o", tmp_path / "s.csv")[2])


def test_the_next_plans_inspect_all_that_the_budget_allows(run, failed, new, tmp_path):
    second, third = tmp_path / "2.inspection", tmp_path / "3.inspection"
    said = flat(run("plan", failed, "--new", new, "-o", second)[1])
    assert (said.startswith("Inspect all 140 objects"), BROKE in said) == (True, True)
    said = flat(run("plan", second, "--new", new, "--budget", 100, "-o", third)[1])
    assert (said.startswith("Inspect 80 of 140 objects"), BROKE in said) == (True, True)


def test_a_failing_sheet_is_reported_against_the_plan_that_it_fits(run, write, tmp_path):
    study = issued(issued(), budget=10)
    save_project(study, project := tmp_path / "p.inspection")
    rows = [f"N{it},3" for it in study.season.plans[0].on_sheets]
    sheet = write("\n".join(["id,true_grade", *rows]), "f.csv")
    said = flat(run("record", project, sheet, "-o", tmp_path / "q.inspection")[1])
    assert "The audit found 20 unfit in 20" in said


def test_triage_names_the_known_unfit_that_it_defers(run, new, tmp_path):
    study = visited(issued(budget=500), [2] * 138 + [3, 4])
    save_project(scored_again(study), project := tmp_path / "p.inspection")
    said = flat(run("triage", new, "--reference", project, "-o", path := tmp_path / "t.csv")[2])
    assert "defers 2 objects known to be unfit (1 emergency): “N139”, “N138”" in said
    assert pd.read_csv(path)["decision"].tolist() == ["inspect"] * 40 + ["defer"] * 100


@pytest.fixture
def bridges_plan(run, bridges_path, tmp_path):
    def planned(new, *options):
        path = tmp_path / "p.inspection"
        said = run("plan", bridges_path, "--new", new, "--selected", "fairly", *options, "-o", path)
        return flat(said[1]), json.loads(run("evaluate", path, "--json")[1])["plans"][0], path

    return planned


@pytest.mark.parametrize(("options", "left", "high"), [((), 1.8, 4), (("--budget", 150), 12.2, 20)])
def test_what_is_left_of_the_bridges(bridges_plan, bridges_path, options, left, high):
    said, plan, _ = bridges_plan(bridges_path.with_name("bridges_uninspected.csv"), *options)
    assert (round(plan["expected_unfit_left"], 1), plan["unfit_left_high"]) == (left, high)
    assert options or "the audit has a chance of 25 % to expose that" in said


def test_the_bridges_groups_under_a_budget(bridges_plan, bridges_path):
    said, *_ = bridges_plan(bridges_path.with_name("bridges_uninspected.csv"), "--budget", 200)
    assert ("20 of 37" in said, "47 of 197" in said, "10 of 37" in said) == (True, True, False)


def test_the_bridges_planned_again(bridges_plan, bridges_path, write):
    frame = pd.read_csv(bridges_path).query("model == 'RandomForest'")
    again = write(frame.drop(columns="true_grade").to_csv(index=False), "again.csv")
    _, plan, path = bridges_plan(again)
    last = frame.set_index("object_id")["true_grade"][plan["listed"]]
    assert last[:941].tolist() == [4] * 235 + [3] * 706
    assert (plan["keeps_limit"], plan["expected_unfit_left"]) == (False, None)
    assert len(load_project(path).season.plans[0].known_unfit) == 941
    said, *_ = bridges_plan(again, "--budget", 200)
    assert "It leaves out 741 objects known to be unfit (35 emergency)." in said
