"""The stock's balanced cut-off has TP 49, FN 16, FP 2, TN 18: J 0.654, F1 0.845, nMCC 0.783.

GOOD's has J = 40 / 42 - 1 / 30 = 0.919. Its point with no false positives has TP 25, FN 17 and
TN 30: J 0.595, F1 = 50 / 67 = 0.746, MCC = sqrt(25 / 42 * 30 / 47) = 0.616, nMCC 0.808.
"""

import pytest

from inspection_app.content.metrics import recommendation
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, ONE_VS_REST
from inspection_app.core.metrics.resampling import Stability
from tests.content.cases import (
    GOOD,
    NEEDS_PROBABILITIES,
    base,
    grades_only,
    model_of,
    objects,
    said,
    series,
)
from tests.support import from_counts

BALANCED = "At the balanced cut-off (0.9; 2 unfit passed as fit)"
BOTH = "Report both F1 and nMCC."
NEAREST = "It comes nearest to how well the model really tells the two sides apart."
COUNTS = "Give the counts of errors beside them."


def puts(j):
    return f"the Youden index J puts that at {j}, where 0 is chance and 1 is perfect."


def advice(model, problem=FIT_VS_UNFIT):
    return said(recommendation.advice(model.problems[problem], model.settings))


def test_the_answer_at_the_balanced_cutoff():
    assert advice(base()) == (
        f"Report nMCC. {NEAREST} {BALANCED}, {puts('0.654')} There nMCC is 0.783, within the "
        "tolerance of 0.15."
    )
    assert advice(base(tolerance=0.1)) == (
        f"{BOTH} Alone, either would misstate how well the model tells the two sides apart. "
        f"{COUNTS} {BALANCED}, {puts('0.654')} Even the nearest there, nMCC at 0.783, is not "
        "within the tolerance of 0.1."
    )
    # For grade 1, A and B give J = 31 / 34 - 20 / 51 = 0.52, and A alone 26 / 34 - 5 / 51 = 0.67.
    assert "At the balanced cut-off (0.8; 5 false positives)" in advice(base(), ONE_VS_REST[0])
    assert recommendation.why_this_point(model_of(objects(GOOD)).fit_vs_unfit) == (
        "The answer comes from the balanced cut-off, where J is at its highest: 0.919. The point "
        "with no false positives finds only 25 of the 42 positive objects (J = 0.595), which is "
        "too far from the best to judge by."
    )


def test_the_answer_at_the_point_with_no_false_positives():
    model = model_of(objects(GOOD), tolerance=0.35)
    assert advice(model) == (
        f"Report F1. {NEAREST} At the point with no false positives (cut-off 0.98), "
        f"{puts('0.595')} There F1 is 0.746, within the tolerance of 0.35."
    )
    assert recommendation.why_this_point(model.fit_vs_unfit) == (
        "The answer comes from the point with no false positives: J there (0.595) is within the "
        "tolerance of its best value (0.919)."
    )
    assert "the tolerance, 0.35, is not" in said(recommendation.three_steps(model.settings))[1]
    perfect = model_of(objects({"A": [3], "D": (0, 0, 2)})).fit_vs_unfit
    assert recommendation.why_this_point(perfect).startswith("Here the balanced cut-off is also")


def test_no_answer_for_a_model_that_is_no_better_than_chance_or_cannot_be_judged():
    # J = 1 / 4 + 1 / 3 - 1 = -0.417, F1 = 2 / 7, and nMCC = (1 - 5 / 12) / 2 = 0.292.
    assert advice(model_of(from_counts(1, 2, 3, 1))) == (
        f"{BOTH} The model tells the two sides apart no better than chance, which either can "
        f"hide. {COUNTS} As graded, {puts('−0.417')}"
    )
    assert advice(model_of(objects({"A": (5, 2)}))) == (
        f"{BOTH} There is nothing here to choose between them by. {COUNTS} The metrics cannot be "
        "held against the Youden index J: all objects are truly on one side."
    )


def test_the_figure_to_quote_is_that_of_the_models_own_grades():
    def quoted(model):
        return said(recommendation.answer_with_figures(model.fit_vs_unfit))

    assert quoted(base()) == ["Report nMCC. As graded: nMCC 0.757."]
    assert quoted(base(tolerance=0.1)) == [f"{BOTH} As graded: F1 0.896, nMCC 0.757."]
    # It passes all 7: F1 = 10 / 12.
    lead, undefined = quoted(model_of(objects({"A": (5, 0, 2)})))
    assert lead == f"{BOTH} As graded: F1 0.833."
    assert undefined.startswith("As graded, nMCC is undefined: ")


def test_the_steps():
    candidates = ("f1", "nmcc", "dor")
    table = recommendation.steps_table(base(candidates=candidates).fit_vs_unfit, "youden")
    assert table.title == "Balanced cut-off: 0.9 (gives the answer)"
    assert said(table) == [
        ["Youden index J", "0.654", "", "", ""],
        ["F1", "0.845", "0.191", "significant", ""],
        ["nMCC", "0.783", "0.129", "not significant", ""],
        # The odds ratio's root is 5.25, and Y = 4.25 / 6.25.
        ["Odds ratio (Yule's Y)", "0.680", "0.026", "not significant", "report it"],
    ]
    assert table.note == "unfit passed as fit: 2; fit flagged: 16; fit, passed: 49."


@pytest.mark.parametrize(
    ("tolerance", "words"),
    [(0.15, ["significant", "nearest"]), (0.2, ["not significant", "first here"])],
)
def test_the_steps_at_the_point_that_does_not_give_the_answer(tolerance, words):
    one = model_of(objects(GOOD), tolerance=tolerance).fit_vs_unfit
    table = recommendation.steps_table(one, "zero_fp")
    assert table.title == "No false positives: 0.98"
    assert said(table)[1] == ["F1", "0.746", "0.151", *words]


def test_the_steps_drawn():
    chart = recommendation.steps_chart(base().fit_vs_unfit, "youden", base().settings)
    assert series(chart, "within the tolerance").x == pytest.approx([0.504, 0.804], abs=5e-4)
    assert [
        (chart.y.format(it.y[0]), round(it.x[0], 3), it.readout(0))
        for it in chart.series
        if it.style == "points"
    ] == [("nMCC", 0.783, "nMCC 0.783"), ("F1", 0.845, "F1 0.845")]


def test_the_equations():
    assert said(recommendation.equations(model_of(objects(GOOD)).fit_vs_unfit))[1:5] == [
        "J = P′ / P = 25 / 42 = 0.595238",
        "MCC = √J · √(N / N′) = √0.595238 · √(30 / 47) = 0.616",
        "nMCC = (MCC + 1) / 2 = 0.808",
        "F1 = 2 / (1 + 1 / J) = 2 / (1 + 1 / 0.595238) = 0.746",
    ]
    _, j, why, _ = said(recommendation.equations(base().fit_vs_unfit))
    assert j == "J = P′ / P = 0 / 65 = 0"
    assert why.endswith("the equations for MCC and F1 do not apply.")


def test_grades_alone():
    one = model_of(grades_only(objects())).fit_vs_unfit
    assert recommendation.why_this_point(one) == (
        f"The answer comes from the grades as given. {NEEDS_PROBABILITIES}"
    )
    assert said(recommendation.equations(one))[1:] == [NEEDS_PROBABILITIES]
    assert "flatters" not in said(recommendation.caveat(one))
    assert "flatters" in said(recommendation.caveat(base().fit_vs_unfit))


def test_stability_is_that_of_the_answer_given():
    def text(**shares):
        stability = Stability(2_000, {None: shares.pop("neither"), **shares})
        return said(recommendation.stability_text(base().fit_vs_unfit, stability))

    assert text(f1=0.1, nmcc=0.3, neither=0.6) == (
        "The answer is the same in 30.0 % of 2,000 resamples of these objects. Other answers: "
        "both 60.0 %; F1 10.0 %."
    )
    assert text(f1=0, nmcc=1, neither=0).endswith("100 % of 2,000 resamples of these objects.")


def test_the_gap_between_the_two_metrics():
    line = series(recommendation.gap_chart([base()], FIT_VS_UNFIT), "Base")
    assert (line.x[1], line.y[1]) == pytest.approx((0.9, 0.783 - 0.845), abs=1e-3)
    assert line.readout(1) == "Base\ncut-off 0.9\nnMCC 0.783, F1 0.845"
