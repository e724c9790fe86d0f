"""A model that gives one score, against scikit-learn, the method's values and two properties."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from inspection_app import Settings, evaluate, read_results
from inspection_app.content.decision.rules import instruction
from inspection_app.core.metrics.problems import PROBLEMS
from inspection_app.storage.project import load_project
from tests.reading.helpers import refusal

SCORE = {"score": "s"}
AS_SCORE = "--column", "score=s"


def scored(size=400, seed=0):
    random = np.random.default_rng(seed)
    true = random.integers(1, 5, size)
    score = (true - 2.5 + random.normal(0, 0.6, size)).round(2)
    return pd.DataFrame({"object_id": [f"b{at}" for at in range(size)], "actual": true, "s": score})


def model_of(frame, **how):
    return evaluate(read_results(frame, columns=SCORE, **how), Settings(selected="fairly")).models[
        0
    ]


def counts(model):
    points = [it for one in model.problems.values() for it in one.points.values()]
    rules = {key: it.deferred.tolist() for key, it in model.rules.items()}
    return model.measurement.confusion.tolist(), [(it.tp, it.fp) for it in points], rules


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_five_curves_are_scikit_learns_and_only_the_order_counts(seed):
    frame = scored(seed=seed)
    model = model_of(frame)
    for problem, direction in zip(PROBLEMS, (-1, -1, -1, -1, 0, 0, 1), strict=True):
        one, own = (
            model.problems[problem],
            frame[(frame.actual - 1).isin(problem.positive + problem.negative)],
        )
        cases = (own.actual - 1).isin(problem.positive), direction * own.s
        expected = (
            (roc_auc_score(*cases), average_precision_score(*cases)) if direction else (None, None)
        )
        assert (one.auc, one.average_precision, one.log_loss) == pytest.approx((*expected, None))
    assert (model.overall["log_loss"], model.least_cost) == (None, None)
    assert counts(model_of(frame.assign(s=np.exp(3 * frame.s)))) == counts(model)
    assert counts(model_of(frame.assign(s=50 - 9 * frame.s), higher_is="better")) == counts(model)


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_the_chance_of_being_unfit_screens_as_the_probabilities_do(seed):
    frame = scored(seed=seed)
    chance = (1 / (1 + np.exp(-frame.s))).round(3)
    four = frame.assign(p1=1 - chance, p2=0, p3=chance, p4=0)
    whole = evaluate(read_results(four), Settings(selected="fairly")).models[0].rules["screening"]
    own = model_of(frame.assign(s=chance)).rules["screening"]
    assert (own.inspections, own.misses) == (whole.inspections, whole.misses)


@pytest.mark.parametrize(
    ("how", "grades", "rules"),
    [
        ({"score_edges": "-1/0/1"}, [1, 2, 3, 3, 4], ["inspect_all", "flagged"]),
        (
            {"score_edges": [1, 0, -1], "higher_is": "better"},
            [4, 3, 2, 2, 1],
            ["inspect_all", "flagged"],
        ),
        ({"score_edges": 0}, [2, 2, 3, 3, 3], ["inspect_all", "flagged"]),
        # Two are truly of grade 1, two of 2 and one of 3, so none is given grade 4.
        ({}, [1, 1, 2, 2, 3], ["inspect_all"]),
        ({"higher_is": "better"}, [3, 2, 2, 1, 1], ["inspect_all"]),
    ],
)
def test_the_grades_come_from_the_edges(how, grades, rules):
    model = model_of(pd.DataFrame({"actual": [1, 2, 1, 3, 2], "s": [-2, -1, 0, 0.5, 1]}), **how)
    assert ((model.output.predicted + 1).tolist(), [*model.rules]) == (grades, rules)


def test_the_files_own_grade_comes_first():
    model = model_of(scored().assign(pred=2), score_edges="-1/0/1")
    assert {*model.output.predicted} == {1}


@pytest.mark.parametrize(
    ("edges", "words"),
    [
        ("1/2", "not a score's edges"),
        ("1/3/2", "not a score's"),
        ("85/70/50", "--higher-is better"),
    ],
)
def test_edges_that_cannot_be(edges, words):
    assert words in refusal(scored(), columns=SCORE, score_edges=edges)


def test_a_score_is_offered_but_never_taken_unasked_and_must_be_a_number(write):
    assert "--column score=risk" in refusal(scored().rename(columns={"s": "risk"}))
    path = write("actual;s\n1;-1,5\n3;high\n4;\n2;inf\n3;2,250\n")
    results = read_results(path, columns=SCORE, skip_invalid=True)
    assert results.models[0].predictions.scores.tolist() == [-1.5, 2.25]
    assert sorted(row for it in results.sources[0].left_out for row in it.rows) == [3, 4, 5]


@pytest.mark.parametrize(
    ("sign", "higher_is", "word"), [(1, "worse", "above"), (-1, "better", "below")]
)
def test_the_cutoff_is_told_in_the_scores_own_units(sign, higher_is, word, run, write):
    frame = scored().assign(s=lambda it: sign * it.s)
    path = write(frame.to_csv(index=False))
    found = json.loads(run("evaluate", path, *AS_SCORE, "--higher-is", higher_is, "--json")[1])
    (model,) = found["models"]
    threshold, cutoff = (
        model["screening_cutoff"]["risk_threshold"],
        model["screening_cutoff"]["point"]["cutoff"],
    )
    inspected = (sign * frame.s > sign * threshold).sum()
    assert (
        inspected
        == (sign * frame.s > sign * cutoff).sum()
        == model["rules"]["screening"]["inspections"]
    )
    said = instruction(model_of(frame, higher_is=higher_is).rules["screening"])
    assert f"with a score {word} {threshold}".replace("-", "−") in said


def test_a_score_that_runs_the_other_way_names_the_option(run, write):
    path = write(scored().assign(s=lambda it: -it.s).to_csv(index=False))
    assert "--higher-is better" in run("evaluate", path, *AS_SCORE, "--score-edges", "-1/0/1")[2]


def test_it_is_compared_with_a_model_that_has_probabilities(run, write):
    frame = scored()
    chance = (1 / (1 + np.exp(-scored(seed=1).s - frame.actual + 2))).round(3)
    other = frame.drop(columns="s").assign(p1=1 - chance, p2=0, p3=chance, p4=0)
    files = (
        write(it.to_csv(index=False), name) for it, name in ((frame, "a.csv"), (other, "b.csv"))
    )
    (pair,) = json.loads(run("evaluate", *files, *AS_SCORE, "--json")[1])["comparisons"]
    unfit = frame.actual > 2
    lead = roc_auc_score(unfit, frame.s) - roc_auc_score(unfit, chance)
    assert abs(pair["auc_difference"]) == pytest.approx(abs(lead))


def test_new_objects_get_the_tested_edges_and_the_same_cutoff(run, write, tmp_path):
    tested, new = (
        scored(),
        scored(200, 1).drop(columns="actual").assign(object_id=lambda it: "n" + it.object_id),
    )
    old, fresh = write(tested.to_csv(index=False)), write(new.to_csv(index=False), "new.csv")
    model, how = model_of(tested), (*AS_SCORE, "--selected", "fairly")
    wanted = new[new.s > model.screening.overall.risk_threshold].sort_values("s", ascending=False)
    assert run("triage", fresh, "--reference", old, *how, "-o", tmp_path / "t.csv")[0] == 0
    listed = pd.read_csv(tmp_path / "t.csv")
    assert listed.score[listed.decision == "inspect"].tolist() == wanted.s.tolist()
    assert (
        listed.predicted_grade == 1 + np.digitize(listed.score, model.output.score_scale.edges)
    ).all()
    assert listed.p_not_fit.isna().all()

    project = tmp_path / "p.inspection"
    assert run("plan", old, "--new", fresh, *how, "--rule", "screening", "-o", project)[0] == 0
    study = load_project(project)
    assert (
        new.set_index("object_id").s[study.stock.ids[study.plans[0].listed]].tolist()
        == wanted.s.tolist()
    )
    for command, name in (("report", "r.html"), ("report", "r.xlsx"), ("sheet", "s.xlsx")):
        assert (
            run(command, project, *["--show-model"] * (command == "sheet"), "-o", tmp_path / name)[
                0
            ]
            == 0
        )
    turned = run(
        "evaluate",
        project,
        write(new.assign(model="results", object_id="x")[:1].to_csv(index=False), "x.csv"),
        *AS_SCORE,
        "--higher-is",
        "better",
    )
    assert (turned[0], "--higher-is worse" in turned[2]) == (2, True)


def test_a_cutoff_on_a_score_defers_no_object_that_has_another_kind_of_output():
    other = read_results(scored().assign(p1=1, p2=0, p3=0, p4=0)).models[0]
    assert model_of(scored()).screening.inspects(other).all()


def test_a_cutoff_is_carried_to_the_next_survey(run, write):
    first, later = scored(), scored(seed=1)
    surveys = [
        f"--survey={n}={write(it.to_csv(index=False), f'{n}.csv')}"
        for n, it in ((2020, first), (2024, later))
    ]
    found = json.loads(run("evaluate", *surveys, *AS_SCORE, "--json")[1])
    (carried,) = found["changes"][0]["carried"]
    assert carried["cutoff"] == model_of(first).screening.overall.risk_threshold
    assert carried["unfit_deferred"] == ((later.actual > 2) & (later.s <= carried["cutoff"])).sum()


def test_aquila(run, bridges_path):
    how = "--column", "true_grade=damage_state", "--scale", "ems-98", "--column", "score=score"
    (model,) = json.loads(run("evaluate", bridges_path.with_name("aquila.csv"), *how, "--json")[1])[
        "models"
    ]
    assert model["score"] == {
        "higher_is": "worse",
        "edges": [-0.745, -0.545, -0.192],
        "cut_here": True,
    }
    assert model["confusion"][2:] == [[2040, 337, 569, 1251], [3210, 536, 1372, 2711]]
    assert model["problems"]["fit_vs_unfit"]["auc"] == pytest.approx(0.777552, abs=5e-7)
    screening = model["rules"]["screening"]
    assert [screening[it] for it in ("inspections", "unfit_deferred", "emergency_deferred")] == [
        39814,
        559,
        314,
    ]


def test_a_budget_with_a_consequence_goes_by_the_order_alone_and_is_stored(run, write, tmp_path):
    frame = scored(800).assign(traffic=lambda it: it.index % 7 + 1)
    frame["actual"] = frame.actual.where(frame.index < 400)

    def listed(scores, name):
        path, project = write(frame.assign(s=scores).to_csv(index=False)), tmp_path / name
        how = "--rule", "screening", "--budget", 90, "--audit", 0, "--consequence", "traffic"
        assert run("plan", path, *AS_SCORE, *how, "-o", project)[0] == 0
        return load_project(project).plans[0].listed.tolist()

    by_negative_scores = listed(frame.s - 100, "a.inspection")
    assert (len(by_negative_scores), by_negative_scores) == (
        90,
        listed(np.exp(frame.s), "b.inspection"),
    )
