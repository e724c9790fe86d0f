import csv
import json
import os
import subprocess
import sys

import pandas as pd
import pytest

import inspection_app
from inspection_app import Settings, evaluate, read_results
from tests.support import AWKWARD, CASES, CLEAN, ROOT, clean_table, from_counts, noisy


def python(*arguments, **changes):
    environment = {
        name: value for name, value in (os.environ | changes).items() if value is not None
    }
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_public_names():
    assert inspection_app.__all__ == [
        "InputError",
        "Settings",
        "__version__",
        "evaluate",
        "read_results",
    ]


def test_json_is_what_python_gives_and_has_the_contracts_keys(run, write):
    costs = write("0;1;2;4\n1;0;2;4\n50;40,5;0;2\n900;800;10;0\n", "costs.csv")
    options = [
        "--tolerance",
        "0.05",
        "--max-miss-rate",
        "10%",
        "--confidence",
        "0.9",
        "--costs",
        costs,
    ]
    status, out, _ = run("evaluate", CLEAN, "--json", *options, "--candidates", "f1,nmcc,mcc")
    table = [[0, 1, 2, 4], [1, 0, 2, 4], [50, 40.5, 0, 2], [900, 800, 10, 0]]
    settings = Settings(
        tolerance=0.05,
        max_miss_rate=0.1,
        confidence=0.9,
        costs=table,
        candidates=["f1", "nmcc", "mcc"],
    )
    found = json.loads(out)
    assert (status, found) == (0, evaluate(read_results(CLEAN), settings).to_dict())

    model = found["models"][0]
    problem = model["problems"]["fit_vs_unfit"]
    promised = [
        (found, "schema sources settings notices models comparisons"),
        (found["sources"][0], "name sha256 rows"),
        (found["settings"], "tolerance max_miss_rate confidence costs candidates"),
        (model, "name objects confusion overall safety cost problems screening_cutoff"),
        (
            model["overall"],
            "accuracy balanced_accuracy macro_f1 weighted_f1 mcc quadratic_kappa log_loss",
        ),
        (
            model["safety"],
            "unfit unfit_as_fit emergency_as_fit fit_as_unfit miss_rate miss_rate_upper verdict",
        ),
        (model["cost"], "total per_object unfit_as_fit_share no_model_total least_cost"),
        (
            problem,
            "as_graded youden zero_fp auc average_precision log_loss auc_interval recommended",
        ),
        (problem["youden"], "cutoff tp fp fn tn sensitivity specificity ppv npv accuracy"),
        (problem["youden"], "balanced_accuracy f1 mcc nmcc youden_j dor recommendation"),
    ]
    for part, keys in promised:
        assert set(keys.split()) <= set(part)


def test_the_summary_leads_with_the_misses(run, bridges_path):
    status, out, err = run("evaluate", bridges_path, "--by", "material")
    assert status == 0
    for words in (
        "802 of 941 unfit objects passed as fit, 173 of them emergency",
        "28,522",
        "Report nMCC.",
        "4,988 of 8,817",
        "prestressed concrete",
    ):
        assert words in out
    assert "placeholders" in err


@pytest.mark.parametrize("path", sorted((CASES / "numbers").glob("*.csv")), ids=lambda it: it.stem)
def test_degenerate_files_have_a_summary(path, run):
    status, out, _ = run("evaluate", path)
    assert status == 0
    assert "nan" not in out.lower().split()
    assert "None" not in out


def test_check(run, write):
    assert run("evaluate", CLEAN, "--check")[0] == 1
    perfect = write(from_counts(99, 0, 0, 99).to_csv())
    assert run("evaluate", perfect, "--check")[0] == 0
    assert run("evaluate", perfect, "--check", "--max-emergency-miss-rate=0.01")[0] == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--tolerance", "much"], "not a number"),
        (["--confidence", "95"], "confidence"),
        (["--by", "colour"], "colour"),
        (["--column", "truth=true_grade"], "role"),
        (["--grade", "A=5"], "LABEL=N"),
        (["--encoding", "klingon"], "klingon"),
        (["--encoding", "hex"], "hex"),
        (["--costs", "absent.csv"], "absent.csv"),
        (["--cost-rows", "0,1,2,4/1,0,2,4/25,-20,0,2/100,80,10,0"], "row 3, column 2"),
    ],
)
def test_bad_usage(options, words, run):
    status, out, err = run("evaluate", CLEAN, *options)
    assert (status, out) == (2, "")
    assert words in err


def test_the_options_that_a_refusal_prints_resolve_it(run):
    path = CASES / "refusals" / "raw_scores.csv"
    options = run("evaluate", path)[2].splitlines()[-1].split()
    assert run("evaluate", path, *options)[0] == 0


def test_evaluate_and_report_need_no_qt_and_no_network(tmp_path):
    script = f"""
import sys
def watch(event, _):
    # pandas asks for this machine's name on Windows, which sends nothing.
    assert event == "socket.gethostname" or not event.startswith("socket."), event
sys.addaudithook(watch)
from inspection_app.cli import main
assert main(["evaluate", {str(CLEAN)!r}]) == 0
assert main(["report", {str(CLEAN)!r}, "-o", {str(tmp_path / "r.pdf")!r}]) == 0
assert not [name for name in sys.modules if name.startswith(("PySide6", "pyqtgraph"))]
"""
    done = python("-c", script, DISPLAY=None, QT_QPA_PLATFORM=None)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_start_up_says_what_is_missing():
    done = python("main.py", DISPLAY=None, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM=None)
    assert (done.returncode, "no display" in done.stderr) == (2, True)
    done = python("main.py", QT_QPA_PLATFORM="absent")
    assert (done.returncode, "apt-get install libegl1" in done.stderr) == (2, True)


def test_triage_of_the_real_bridges(run, bridges_path, tmp_path):
    new, out = bridges_path.with_name("bridges_uninspected.csv"), tmp_path / "list.csv"
    status, _, err = run(
        "triage", new, "--reference", bridges_path, "--model", "RandomForest", "-o", out
    )
    found, given = pd.read_csv(out), pd.read_csv(new)
    deferred = given[(given["p_normal"] + given["p_satisfactory"]).round(12) >= 0.964085]
    assert status == 0
    assert set(found.query("decision == 'defer'")["object_id"]) == set(deferred["object_id"])
    assert list(found) == ["object_id", "decision", "p_not_fit", *list(given)[1:]]
    assert found["p_not_fit"].is_monotonic_decreasing
    assert "prestressed concrete”, 11 of 37" in err

    assert "--model" in run("triage", new, "--reference", bridges_path, "-o", out)[2]
    assert (
        "not by SVC"
        in run("triage", new, "--reference", bridges_path, "--model", "SVC", "-o", out)[2]
    )


def test_triage_keeps_text_as_text_and_defers_nothing_without_a_cutoff(run, write, tmp_path):
    new = (
        noisy(len(AWKWARD)).drop(columns="true_grade").assign(object_id=AWKWARD, **{"=note": "-5"})
    )
    status, _, err = run(
        "triage", write(new.to_csv(index=False)), "--reference", CLEAN, "-o", tmp_path / "t.csv"
    )
    rows = rows_of(tmp_path / "t.csv")
    assert (status, {row["decision"] for row in rows}, {row["'=note"] for row in rows}) == (
        0,
        {"inspect"},
        {"-5"},
    )
    assert {row["object_id"] for row in rows} == {
        f"'{it}" if it[0] in "=@" else it for it in AWKWARD
    }
    assert "too few unfit objects" in err


def test_triage_within_one_file_and_never_over_it(run, write, tmp_path):
    frame = clean_table()
    frame.loc[:4, "true_grade"] = ""
    path = write(text := frame.to_csv(index=False))
    assert run("triage", path, "--reference", path, "-o", tmp_path / "t.csv")[0] == 0
    assert rows_of(tmp_path / "t.csv")[0]["object_id"] == "B-0002"
    assert run("triage", path, "--reference", path, "-o", path)[0] == 2
    assert path.read_bytes() == text.encode()
