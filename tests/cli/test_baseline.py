import json
import subprocess
import sys

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from tests.registers import PROBABILITIES, register

QUICK = ("--models", "logisticregression")


@pytest.fixture
def path(write):
    frame = register()
    frame = frame.assign(rating=frame.true_grade.fillna(1) * 2, **{"span, m": frame.age % 7})
    return write(frame.to_csv(index=False), "register.csv")


def test_the_real_register(run, bridges_path, tmp_path):
    path, out = bridges_path.with_name("register.csv"), tmp_path / "out.csv"
    columns = [*pd.read_csv(path).columns[2:]]
    status, _, said = run("baseline", path, "--features", ",".join(columns), "-o", out)
    assert (status, out.exists()) == (2, False)
    assert [it for it in columns if f"“{it}”" in said] == columns[-5:]
    status, _, said = run("baseline", path, "--features", ",".join(columns[:-5]), "-o", out)
    table = pd.read_csv(out)
    assert [*table] == ["object_id", "model", "true_grade", *PROBABILITIES]
    assert (status, len(table), {*table.model}) == (0, 9317, {"RandomForest"})
    tested = table.dropna()
    auc = roc_auc_score(tested.true_grade > 2, tested.p_unfit + tested.p_emergency)
    assert (len(tested), 0.86 <= auc <= 0.89) == (8817, True)
    assert f"RandomForest: fit-or-unfit AUC {auc:.3f}" in said
    assert "cannot catch every one" in said


def test_maryland_s_previous_grade(run, bridges_path, tmp_path):
    paths = {year: bridges_path.with_name(f"maryland_{year}.csv") for year in (2017, 2022)}
    surveys = [word for year, it in paths.items() for word in ("--survey", f"{year}={it}")]
    models = "--models", "PreviousGrade,LogisticRegression", "--previous-grade"
    out = tmp_path / "p.inspection"
    assert run("baseline", *surveys, *models, "--features", "year_built", "-o", out)[0] == 0
    found = json.loads(run("evaluate", out, "--json")[1])
    _, alone, both = (it["problems"]["fit_vs_unfit"]["auc"] for it in found["models"])
    before, after = (pd.read_csv(it, index_col="object_id").true_grade for it in paths.values())
    rating = roc_auc_score(after > 2, before.reindex(after.index).fillna(1))
    assert alone == pytest.approx(rating, abs=0.015)
    assert alone < both
    assert found["models"][1]["baseline"]["previous_survey"] == "2017"
    assert "selected_by_model" not in [it["code"] for it in found["notices"]]


def test_a_table_and_a_project_give_the_same_figures(run, path):
    found = []
    for out in (path.with_name("out.csv"), path.with_name("out.inspection")):
        features = "--features", "AGE, material", "--features", "span, m"
        assert run("baseline", path, *features, *QUICK, "--seed", 3, "-o", out)[0] == 0
        found.append(json.loads(run("evaluate", out, "--json")[1])["models"][0])
    assert [it.pop("baseline") for it in found] == [
        None,
        {
            "method": "LogisticRegression",
            "columns": ["age", "material", "span, m"],
            "suspect_columns": [],
            "previous_survey": None,
            "folds": 5,
            "folds_by": None,
            "seed": 3,
        },
    ]
    assert found[0] == found[1]
    status, _, said = run("baseline", out, "--one-column", "age", "-o", out)
    assert (status, "were replaced: “LogisticRegression”" in said) == (0, True)
    assert "OneColumn (age)" in run("evaluate", out)[1]


def test_a_register_as_people_save_it_gives_the_same_scores(run, tmp_path):
    clean = register().assign(age=lambda it: it.age + 0.5, built=lambda it: 2025 - it.age)
    typed = clean.assign(
        built=[f"{at % 28 + 1:02}.05.{it}" for at, it in enumerate(clean.built.astype(int))]
    )
    typed.loc[::2, "material"] = typed.material.str.upper() + " "
    clean.to_csv(tmp_path / "a.csv", index=False)
    typed.to_csv(tmp_path / "b.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    typed.assign(built=pd.to_datetime(typed.built, dayfirst=True)).to_excel(
        tmp_path / "c.xlsx", index=False
    )
    found, out = set(), tmp_path / "out.csv"
    for name in ("a.csv", "b.csv", "c.xlsx"):
        features = "--features", "age,material,built"
        assert run("baseline", tmp_path / name, *features, *QUICK, "-o", out)[0] == 0
        found.add(out.read_bytes())
    assert len(found) == 1


def test_a_suspect_is_refused_by_name_unless_allowed(run, path):
    out = path.with_name("out.inspection")
    command = "baseline", path, "--features", "age,rating", *QUICK, "-o", out
    status, _, said = run(*command)
    assert (status, out.exists()) == (2, False)
    assert "“rating”: by itself it nearly gives the grade away (AUC 1.000)" in said
    assert "--allow rating" in said
    status, _, said = run(*command, "--allow", "rating")
    warning = "“LogisticRegression” learned from “rating”, in spite of a warning"
    assert (status, warning in said, warning in run("evaluate", out)[2]) == (0, True, True)


@pytest.mark.parametrize(
    ("features", "name"),
    [("age", "LogisticRegression"), ("age,rating", "LogisticRegression (may know the answer)")],
)
def test_a_table_of_scores_carries_the_warning_in_the_model_s_name(run, path, features, name):
    out = path.with_name("out.csv")
    run("baseline", path, "--features", features, "--allow", "rating", *QUICK, "-o", out)
    assert set(pd.read_csv(out).model) == {name}
    assert name in run("evaluate", out)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Choose the columns for RandomForest"),
        ("--features agee", "no column named “agee”"),
        ("--features age,true_grade --allow true_grade", "“true_grade” cannot be used"),
        ("--features object_id", "“object_id” cannot be used: it is an id"),
        ("--one-column rating", "“rating”: by itself"),
        ("--features age --models Forest", "no baseline model named “Forest”"),
        ("--features age --folds-by material", "fewer than 5 groups"),
        ("--features age --seed -1", "The seed must be"),
        ("--models PreviousGrade", "No earlier survey"),
        ("--features age -o out.pdf", "must end in .csv or .inspection"),
        ("--features age --models GaussianNB -o register.csv", "one of the files that were read"),
        ("--features age --models GaussianNB --by colour -o p.inspection", "no extra column"),
    ],
)
def test_refusals(run, path, monkeypatch, arguments, words):
    monkeypatch.chdir(path.parent)
    status, _, said = run("baseline", path, "-o", "out.csv", *arguments.split())
    assert (status, [*path.parent.iterdir()]) == (2, [path])
    assert words in said


def test_objects_with_no_id_go_by_their_rows(run, write):
    text = "My register\n\n" + register().drop(columns="object_id").to_csv(index=False)
    path = write(text, "r.csv")
    said = run("baseline", path, "--features", "age", *QUICK, "-o", path.with_name("out.csv"))[2]
    assert "300 rows have no id" in said
    assert [*pd.read_csv(path.with_name("out.csv")).object_id[:2]] == ["r.csv:4", "r.csv:5"]


def test_evaluate_points_a_register_to_baseline(run, path):
    status, _, said = run("evaluate", path)
    assert (status, "inspection-app baseline register.csv --features" in said) == (2, True)


def test_only_building_loads_scikit_learn():
    modules = "cli.baseline", "gui.actions.baselines", "content.baselines.record", "reports.export"
    code = f"import sys, inspection_app.{', inspection_app.'.join(modules)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"sklearn" not in loaded.split()
