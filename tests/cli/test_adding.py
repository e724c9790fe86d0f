"""A project plus a table, and --attributes."""

import json
import re
import shlex

import pandas as pd
import pytest

from inspection_app.storage.project import save_project
from tests.support import CLEAN, P, clean_table, numbers, study_of


@pytest.fixture
def project(tmp_path):
    save_project(study_of(CLEAN), path := tmp_path / "p.inspection")
    return path


def test_a_project_and_another_models_file(run, write, project):
    rival = write(clean_table().drop(columns="true_grade")[::-1].to_csv(index=False), "rival.csv")
    status, out, err = run("evaluate", project, rival, "--json")
    found = json.loads(out)
    assert (status, found["models"][1]) == (0, {"name": "rival", **numbers(CLEAN)[0]})
    assert "24 matched by id, 0 new" in err
    assert [it["kind"] for it in found["sources"]] == ["results", "added"]
    assert run("report", project, rival, "-o", rival.with_suffix(".json"))[0] == 0


def test_a_conflict_is_refused_by_name(run, write, project):
    status, out, err = run("evaluate", project, write("id,true_grade\nB-0000,4\n", "site.csv"))
    ours = clean_table()["true_grade"][0]
    assert (status, out) == (2, "")
    assert re.search(f"B-0000, True grade: “{ours} .*” here, and “4 emergency” there", err)


def test_attributes_bring_columns_and_nothing_else(run, write, project, tmp_path, monkeypatch):
    frame = clean_table().assign(true_grade="?", bank=["left"] * 10 + ["right"] * 14)
    frame = pd.concat([frame, frame[:1].assign(object_id="stray")])
    write(frame.drop(columns=P)[::-1].to_csv(index=False, sep=";"), "register.csv")
    write(CLEAN.read_text(), "clean.csv")
    monkeypatch.chdir(tmp_path)
    for results in (project, "clean.csv"):
        options = [results, "--attributes", "register.csv", "--by", "bank", "--selected", "fairly"]
        _, out, err = run("evaluate", *options, "--json")
        model = json.loads(out)["models"][0]
        assert {it["value"]: it["objects"] for it in model["slices"]} == {"left": 10, "right": 14}
        assert model["confusion"] == numbers(CLEAN)[0]["confusion"]
        assert "1 id is not among the objects" in err

    run("report", *options, "--sections", "", "-o", "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert run(*shlex.split(re.search(r"inspection-app (evaluate .* --json)", page)[1]))[1] == out


def test_the_bridges_take_their_registers_columns(run, bridges_path):
    register = bridges_path.with_name("register.csv")
    out = run("evaluate", bridges_path, "--attributes", register, "--by", "design", "--json")[1]
    known = pd.read_csv(register).dropna(subset="true_grade")["design"].value_counts()
    assert {it["value"]: it["objects"] for it in json.loads(out)["models"][0]["slices"]} == dict(
        known
    )
