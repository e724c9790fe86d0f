import json

import pytest

from inspection_app import InputError, Settings, evaluate, read_results
from inspection_app.content.decision import verdict
from tests.support import CASES, assert_holds, codes, fit_scores, from_counts, model_json, table

EXPECTED = json.loads((CASES / "numbers" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted((CASES / "numbers").glob("*.csv")), ids=lambda it: it.stem)
def test_each_known_trap_gives_its_expected_values(path):
    assert_holds(model_json(path), EXPECTED[path.name]["model"])


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        (
            (20, 5, 15, 60),
            {
                "accuracy": 0.8,
                "ppv": 0.8,
                "sensitivity": 0.57,
                "specificity": 0.92,
                "f1": 0.67,
                "dor": 16,
            },
        ),
        ((100, 1000, 20, 30000), {"ppv": 0.09, "f1": 0.16, "nmcc": 0.63}),
        ((9000, 1, 10000, 9), {"npv": 0, "nmcc": 0.51, "f1": 0.64}),
    ],
)
def test_worked_rows(counts, expected):
    point = model_json(from_counts(*counts))["problems"]["fit_vs_unfit"]["as_graded"]
    assert {key: round(point[key], 2) for key in expected} == expected


def test_a_useless_model_meets_the_limit_and_is_warned_of():
    mostly_unfit = evaluate(read_results(from_counts(100, 1000, 20, 30000)))
    assert mostly_unfit.models[0].safety.verdict == "meets"
    assert "most_passed_unfit" in codes(mostly_unfit)

    all_emergency = evaluate(read_results(table([1] * 500 + [3] * 100, predicted=4)))
    assert all_emergency.models[0].safety.verdict == "meets"
    assert "no_better_than_no_model" in codes(all_emergency)


@pytest.mark.parametrize(
    ("missed", "unfit", "expected"),
    [
        (1, 1, "not_proven"),
        (0, 59, "meets"),
        (0, 58, "not_proven"),
        (9, 100, "not_proven"),
        (10, 100, "fails"),
    ],
)
def test_verdict_at_its_edges(missed, unfit, expected):
    # P(at least 9 of 100 at 5 %) is 0.063, and of at least 10 is 0.028.
    assert model_json(from_counts(5, missed, 0, unfit - missed))["safety"]["verdict"] == expected


def test_a_wrong_branch_counts_as_the_nearest_grade():
    problems = model_json(table([1, 1, 2, 3, 4, 4], predicted=[4, 1, 3, 1, 2, 4]))["problems"]
    assert_holds(
        problems["normal_vs_satisfactory"]["as_graded"], {"tp": 1, "fn": 1, "fp": 0, "tn": 1}
    )
    assert_holds(problems["unfit_vs_emergency"]["as_graded"], {"tp": 1, "fn": 0, "fp": 1, "tn": 1})


def test_the_predicted_grade_stands_against_the_probabilities():
    assert model_json(table([1], [[0.9, 0.1, 0, 0]], predicted=[3]))["confusion"][0] == [0, 0, 1, 0]


def test_a_difference_equal_to_the_tolerance_is_significant():
    # J = 0.6, and both F1 and nMCC are 0.8.
    def chosen(tolerance):
        found = model_json(from_counts(8, 2, 2, 8), tolerance=tolerance)
        return found["problems"]["fit_vs_unfit"]["recommended"]

    assert chosen(0.2) == {"metric": None, "basis": "as_graded"}
    assert chosen(0.2001)["metric"] == "f1"


def test_optional_candidates():
    candidates = ["dor", "f1", "nmcc", "balanced_accuracy", "mcc"]
    point = model_json(from_counts(20, 5, 15, 60), candidates=candidates)["problems"][
        "fit_vs_unfit"
    ]["as_graded"]
    j = 20 / 35 + 60 / 65 - 1
    # The odds ratio is 16, so Yule's Y is 3/5.
    assert_holds(
        point["recommendation"],
        {"metric": "mcc", "differences": {"dor": 0.6 - j, "balanced_accuracy": (1 - j) / 2}},
    )


def test_a_curve_below_chance_is_noticed():
    assert "auc_below_half" in codes(evaluate(read_results(fit_scores([2, 3], [0.1, 0.9]))))


def test_minus_zero_ties_with_zero():
    assert (
        model_json(table([1, 2], [[-0.0, 1, 0, 0], [0.0, 1, 0, 0]]))["problems"]["normal_vs_rest"][
            "auc"
        ]
        == 0.5
    )


@pytest.mark.parametrize(
    "bad",
    [
        {"tolerance": -1},
        {"tolerance": float("nan")},
        {"max_miss_rate": 5},
        {"confidence": 1},
        {"candidates": ["auc"]},
        {"costs": [[0] * 4] * 3},
        {"costs": [[0, 1, 2, -1]] * 4},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        Settings(**bad)


def test_real_bridges(bridges):
    found = bridges.to_dict()
    forest = found["models"][1]
    problem = forest["problems"]["fit_vs_unfit"]
    assert round(forest["overall"]["accuracy"], 4) == 0.7344
    assert_holds(
        forest["safety"],
        {"unfit": 941, "unfit_as_fit": 802, "emergency_as_fit": 173, "verdict": "fails"},
    )
    figures = (problem["as_graded"]["f1"], problem["as_graded"]["nmcc"], problem["auc"])
    assert [round(it, 4) for it in figures] == [0.9468, 0.6386, 0.8762]
    assert problem["recommended"] == {"metric": "nmcc", "basis": "youden"}
    assert problem["zero_fp"]["tp"] == 1282
    assert_holds(
        forest["cost"], {"total": 28522, "no_model_total": 18102, "least_cost": {"total": 10681}}
    )
    assert_holds(forest["screening_cutoff"]["point"], {"cutoff": 0.964085, "fp": 35, "fn": 3847})
    # From pROC 1.18.
    assert problem["auc_interval"] == pytest.approx([0.865738, 0.886631], abs=5e-7)
    assert bridges.comparison("RandomForest", "LogisticRegression").delong_p == pytest.approx(
        4.12883e-08, rel=2e-6
    )
    assert bridges.ranking[0].name == "RandomForest"


def test_the_example_is_instructive(example):
    answers = {
        one.recommended.metric for model in example.models for one in model.problems.values()
    }
    assert answers == {"f1", "nmcc", None}
    assert [len(output) for output in example.results.uninspected] == [150] * 4
    assert "simulated" in codes(example)


def test_missed_emergencies_are_warned_of_even_where_the_limit_is_met():
    frame = table(
        [1] * 900 + [3] * 305 + [4] * 6, predicted=[1] * 900 + [3] * 305 + [2, 2, 2, 4, 4, 4]
    )
    model = evaluate(read_results(frame)).models[0]
    assert (model.safety.verdict, verdict.verdict_box(model).box) == ("meets", "warning")
    assert "3 of 6" in verdict.warnings(model)[0].text


def test_a_bound_is_not_rounded_to_the_limit():
    # 1 - 0.05 ** (1 / 58) is 0.05034.
    model = evaluate(read_results(from_counts(5, 0, 0, 58))).models[0]
    assert "as high as 5.03\xa0%" in verdict.verdict_box(model).paragraphs[1].text
