"""The options of the rules, on the cases worked in tests/content/cases.py."""

import json
import re
import shlex
from dataclasses import replace

import pandas as pd
import pytest

from inspection_app import Settings
from inspection_app.core.evaluation import evaluate_study
from inspection_app.storage.project import save_project
from tests.content.cases import (
    COSTS,
    GOOD,
    SETTINGS,
    decided,
    grades_only,
    in_regions,
    objects,
    said,
    with_uninspected,
)
from tests.reports.read_back import web_text
from tests.support import study_of

USUAL = [
    *("--max-miss-rate", "0.2", "--confidence", "0.9", "--selected", "fairly"),
    *("--cost-rows", "/".join(",".join(map(str, row)) for row in COSTS)),
]


@pytest.fixture
def saved(write):
    return lambda frame, name="stock.csv": write(frame.to_csv(index=False), name)


@pytest.mark.parametrize(
    ("options", "setting", "rule", "cost"),
    [
        ([], {"inspection_cost": 100}, "screening", 7_480),
        (["--chosen-among", "2"], {"chosen_among": 2}, "inspect_all", 8_500),
        (
            ["--max-emergency-miss-rate", "30%"],
            {"max_emergency_miss_rate": 0.3},
            "inspect_all",
            8_500,
        ),
        (
            ["--always-inspect", "region=north"],
            {"always_inspect": ["region=north"]},
            "least_cost",
            4_350,
        ),
        # The north has too few unfit objects. The south's 19 allow the miss in B: 39 * 100 + 450.
        (["--guarantee-by", "region"], {"guarantee_by": "region"}, "screening", 4_350),
    ],
)
def test_each_option_reaches_the_advice(options, setting, rule, cost, run, saved):
    path = saved(in_regions(objects()))
    found = json.loads(
        run("evaluate", path, *USUAL, "--inspection-cost", "100", *options, "--json")[1]
    )
    (model,) = found["models"]
    assert found["advice"] == {"model": None if rule == "inspect_all" else "Base", "rule": rule}
    assert model["rules"][rule]["cost"] == cost
    assert {key: found["settings"][key] for key in setting} == setting
    assert model["screening_cutoff"]["point"]["cutoff"] == 0.98, "it is about the model alone"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--inspection-cost", "-1"], "is not a cost"),
        (["--inspection-cost", "nan"], "is not a cost"),
        (["--chosen-among", "0"], "10,000"),
        (["--max-emergency-miss-rate", "2"], "emergency"),
        (["--always-inspect", "material"], "COLUMN=VALUE"),
        (["--always-inspect", "material=stel"], "material=steel"),
        (["--guarantee-by", "colour"], "colour"),
    ],
)
def test_a_bad_option_is_refused(options, words, run, saved):
    status, out, err = run("evaluate", saved(objects()), *options)
    assert (status, out) == (2, "")
    assert words in err


def test_the_reports_command_gives_the_same_rules(run, saved, tmp_path, monkeypatch):
    saved(objects(GOOD).assign(**{"a=b": ["it's -5", *["other"] * 71]}))
    monkeypatch.chdir(tmp_path)
    options = [
        *("stock.csv", *USUAL, "--inspection-cost", "1.1250", "--chosen-among", "2"),
        *("--max-emergency-miss-rate", "0.275", "--guarantee-by", "material"),
        *("--always-inspect", "a==b=it's -5", "--always-inspect", "material=timber"),
    ]
    assert run("report", *options, "--sections", "", "-o", "r.html")[0] == 0
    command = re.search(r"inspection-app (evaluate .* --json)", web_text(tmp_path / "r.html"))[1]
    found = json.loads(run(*shlex.split(command))[1])
    assert found == json.loads(run("evaluate", *options, "--json")[1])
    assert found["settings"]["inspection_cost"] == 1.125


def test_free_inspections_are_in_the_reports_command(run, saved, tmp_path):
    options = "--inspection-cost", "0", "--sections", "", "-o", tmp_path / "r.html"
    assert run("report", saved(objects()), *options)[0] == 0
    assert "--inspection-cost 0" in web_text(tmp_path / "r.html")


@pytest.fixture
def triaged(run, saved, tmp_path):
    def decisions(reference, *options, without=()):
        new = objects({"A": [2], "B": [1]}).assign(
            object_id=[*"abc"], material=["steel", "timber", "steel"]
        )
        new = saved(new.drop(columns=["true_grade", *without]), "new.csv")
        out = tmp_path / "list.csv"
        status, _, err = run("triage", new, "--reference", reference, *options, "-o", out)
        assert status == 0, err
        return {*pd.read_csv(out).query("decision == 'defer'")["object_id"]}, said(err)

    return decisions


def test_triage_stays_about_one_model_alone(triaged, saved):
    # Among two models no miss would be allowed, and the advice is to inspect all.
    both = saved(pd.concat([objects(), objects(model="Sharp")]), "both.csv")
    deferred, err = triaged(both, *USUAL, "--model", "Base")
    assert deferred == {"a", "b"}
    assert "takes Base alone" in err
    assert "choosing among 2 models" in err
    assert "Only an audit" in err
    assert "alone" not in triaged(saved(objects()), *USUAL)[1]


def test_triage_keeps_the_conditions(triaged, saved):
    path = saved(objects(GOOD))
    assert triaged(path, *USUAL)[0] == {"a", "b", "c"}
    assert triaged(path, *USUAL, "--always-inspect", "material=timber")[0] == {"a", "c"}
    assert triaged(path, *USUAL, "--guarantee-by", "material")[0] == {"a"}
    assert triaged(path, *USUAL, "--max-emergency-miss-rate", "0.1")[0] == set()
    for option in ("--always-inspect", "material=timber"), ("--guarantee-by", "material"):
        assert triaged(path, *USUAL, *option, without=["material"])[0] == set()


def test_triage_says_that_it_does_not_follow_a_recorded_decision(triaged, tmp_path):
    study = study_of(objects()).with_settings(Settings(**SETTINGS))
    decision = decided(evaluate_study(study), "inspect_all").decision
    save_project(replace(study, decisions=(decision,)), path := tmp_path / "p.inspection")
    assert "not by the project's recorded decision" in triaged(path)[1]


@pytest.mark.parametrize(
    "frame",
    [
        objects({"A": [9]}),
        objects({"E": (0, 0, 0, 40)}),
        pd.concat([objects(GOOD)] * 3),
        grades_only(objects(GOOD)),
        with_uninspected(objects(GOOD), A=60),
    ],
    ids=["all normal", "all emergency", "repeated", "grades alone", "chosen by the model"],
)
@pytest.mark.parametrize(
    "options",
    [
        ["--cost-rows", "/".join(["0,0,0,0"] * 4)],
        ["--guarantee-by", "material", "--max-emergency-miss-rate", "0.25"],
        ["--always-inspect", "material=steel", "--chosen-among", "10000"],
    ],
    ids=["no costs", "limits", "always"],
)
def test_odd_stocks_have_an_advice(frame, options, run, saved):
    status, out, err = run("evaluate", saved(frame), *USUAL[:4], *options)
    assert (status, "The program's advice" in out) == (0, True)
    assert not re.search(r"\b(nan|inf|None)\b", out + err)
