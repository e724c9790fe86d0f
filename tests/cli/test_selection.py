"""The riskiest objects are graded and joined back: nothing may then be deferred."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from inspection_app.storage.project import save_project
from tests.support import riskiest_graded, study_of


@pytest.fixture(params=["simulated", "bridges"])
def files(request, write):
    """The model's output, and the grades of its riskiest objects alone."""
    if request.param == "simulated":
        scored, graded = riskiest_graded()
    else:
        folder = request.getfixturevalue("bridges_path").parent
        scored = pd.read_csv(folder / "bridges_uninspected.csv")
        riskiest = (scored["p_normal"] + scored["p_satisfactory"]).nsmallest(150).index
        graded = scored.loc[riskiest, ["object_id"]].merge(
            pd.read_csv(folder / "bridges_field_grades.csv")
        )
    return write(scored.to_csv(index=False), "scored.csv"), write(
        graded.to_csv(index=False), "graded.csv"
    )


def deferred(run, new, *options):
    out = new.with_name("list.csv")
    status, _, err = run(
        "triage", new, "--reference", *options, "--max-miss-rate", "0.1", "-o", out
    )
    assert status == 0, err
    return (pd.read_csv(out)["decision"] == "defer").sum(), err


def test_triage_defers_nothing_unless_the_choice_was_fair(run, files):
    scored, graded = files
    count, said = deferred(run, scored, scored, "--truth", graded)
    assert (count, "Inspect all 350 objects" in said, "--selected fairly" in said) == (
        0,
        True,
        True,
    )
    assert deferred(run, scored, scored, "--truth", graded, "--selected", "fairly")[0] == 350


@pytest.mark.parametrize("with_the_graded", [False, True])
def test_nor_when_the_graded_objects_are_a_file_of_their_own(run, files, write, with_the_graded):
    scored, graded = map(pd.read_csv, files)
    reference = write(scored.merge(graded).to_csv(index=False), "reference.csv")
    new = scored if with_the_graded else scored[~scored["object_id"].isin(graded["object_id"])]
    assert deferred(run, write(new.to_csv(index=False), "new.csv"), reference)[0] == 0


def test_the_json_the_check_and_the_project_follow_the_answer(run, files, tmp_path):
    scored, graded = files
    options = [scored, "--truth", graded, "--max-miss-rate", "0.99", "--json", "--check"]
    status, out, _ = run("evaluate", *options)
    found = json.loads(out)
    assert (status, found["models"][0]["safety"]["verdict"]) == (1, "not_proven")
    assert "selected_by_model" in [notice["code"] for notice in found["notices"]]
    assert run("evaluate", *options, "--selected", "fairly")[0] == 0

    study = study_of(pd.read_csv(scored).merge(pd.read_csv(graded)))
    path = tmp_path / "p.inspection"
    save_project(study.with_settings(replace(study.settings, selected="by-model")), path)
    for option, selected in (([], "by-model"), (["--selected", "unknown"], "unknown")):
        assert (
            json.loads(run("evaluate", path, "--json", *option)[1])["settings"]["selected"]
            == selected
        )
