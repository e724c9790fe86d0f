import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from inspection_app.content.blocks import is_danger
from inspection_app.content.decision import reliability
from inspection_app.core.recorded_decision import rule_for_groups
from tests.content.cases import (
    GOOD,
    PROVISO,
    UNSURE,
    base,
    decided,
    drawn,
    evaluated,
    failing_in_groups,
    grades_only,
    model_of,
    objects,
    said,
    share_with_range,
    stock,
)
from tests.support import P, fit_scores


def groups(model, column="material", rule="screening"):
    return reliability.groups_table(model, model.rules[rule], column)


def answer(model, rule="screening"):
    return said(reliability.groups_answer(model, model.rules[rule]))


def test_each_group_under_a_rule_and_as_graded():
    table = groups(base())
    steel, timber = said(table)
    # For 0 of 13 the upper bound is 1 - 0.1 ** (1 / 13) = 16.2 %, and for 1 of 7 it is 45 %.
    assert timber[:6] == ["timber", "within the limit", "28", "13", "0", share_with_range(0, 13)]
    assert timber[6:] == ["7", share_with_range(7, 13)]
    assert steel[:6] == ["steel", "cannot tell", "57", "7", "1", share_with_range(1, 7)]
    assert steel[6:] == ["2", share_with_range(2, 7)]
    assert table.title == "Misses by material, under “Screening cut-off”"
    assert table.headers[4:] == [
        "Unfit deferred",
        "Miss rate",
        "Missed as graded",
        "Miss rate as graded",
    ]
    assert "Ranges are 90 % confidence intervals" in said(table.note)
    assert "provided" not in table.note
    assert groups(base(selected="unknown")).note.endswith(f"“Within the limit” holds{PROVISO}")


def test_the_models_own_grades_are_not_given_twice():
    assert said(groups(model_of(grades_only(objects())), rule="flagged"))[0] == [
        *("timber", "▲ above the limit", "28", "13", "7", share_with_range(7, 13))
    ]


def test_no_group_is_within_the_limit_where_a_model_chose_the_objects():
    for selected, standing in (("fairly", "within the limit"), ("by-model", "cannot tell")):
        model = model_of(objects(GOOD), selected=selected)
        assert {row[0]: row[1] for row in groups(model, rule="flagged").rows}["timber"] == standing
    assert answer(model, "flagged")[1].endswith("objects that were picked.")


def test_a_group_is_above_the_limit_only_allowing_for_the_number_of_groups():
    # Holm's p at 20 %: 3 * 0.2 ** 4 = 0.005 for 4 of 4, but 2 * 0.058 = 0.116 for 3 of 5.
    regions = ["north"] * 4 + ["east"] * 5 + ["south"] * 128
    scores = [0.9] * 7 + [0.1] * 100 + [0.9] * 30
    table = groups(model_of(fit_scores([3] * 107 + [2] * 30, scores, region=regions)), "region")
    assert [(*row[:2], is_danger(row[1])) for row in table.rows] == [
        ("north", "▲ above the limit", True),
        ("east", "cannot tell", False),
        ("south", "within the limit", False),
    ]


def test_the_answer_names_the_groups_that_break_the_limit():
    assert answer(model_of(failing_in_groups())) == [
        "“Screening cut-off” breaks the miss limit of 20 % where region is “(empty)” and where "
        "region is “north”.",
        "▲ Of their unfit objects, it defers 4 of 4 and 3 of 3.",
    ]
    frame = failing_in_groups()
    lead, counts = answer(model_of(frame.assign(district=frame["region"])))
    assert lead.endswith("is “(empty)” and in 2 more groups.")
    assert counts == "▲ In the first two, it defers 4 of 4 and 4 of 4 unfit objects."


def test_the_answer_is_no_all_clear_where_no_group_is_shown_to_fail():
    none = "Under “{}”, no group is shown to break the miss limit of 20 %."
    assert answer(base()) == [none.format("Screening cut-off"), "A small one may do so unseen."]
    # It misses 2 of 20, both of steel, and that is all of steel's: 2 * 0.2 ** 2 = 0.08.
    lead, overall, group = answer(model_of(objects(UNSURE), confidence=0.95), "flagged")
    assert lead == (
        "“Inspect what it flags” may break the miss limit of 20 % where material is “steel”."
    )
    assert overall.startswith("Over all objects: It defers 2 of 20 unfit objects")
    assert group.startswith("Where material is “steel”, it defers 2 of 2 unfit objects.")


def test_groups_are_judged_under_the_rule_in_force():
    def judged_under(evaluation):
        return rule_for_groups(evaluation, evaluation.models[0]).key

    assert judged_under(stock()) == "screening", "where the advice is to inspect all"
    assert judged_under(decided(stock(), "least_cost")) == "least_cost"
    assert judged_under(evaluated(objects(GOOD))) == "flagged"
    assert judged_under(evaluated(grades_only(objects()))) == "flagged"


def test_calibration():
    chart, frame = reliability.calibration_chart(base()), objects()
    brier = metrics.brier_score_loss(frame["true_grade"] > "2", frame[P[2:]].sum(axis=1))
    assert chart.title == f"Calibration: Brier score {brier:.3f}"
    # 31 * 0.02 + 20 * 0.1 + 18 * 0.3 + 10 * 0.7 + 6 * 0.9 = 20.4, and 20 / 85 * 65 / 85 = 0.180.
    assert chart.note == (
        "Points above the dashed line mean that the model understates the risk. It expects 20 "
        "unfit objects, and 20 were found. With no model, the Brier score is 0.180; lower is "
        "better."
    )
    points = drawn(chart, "points")
    assert (chart.x.label, chart.y.label) == ("Stated probability of being unfit", "Found unfit")
    assert points.x == pytest.approx([0.02, 0.1, 0.3, 0.7, 0.9])
    assert points.y == pytest.approx([1 / 31, 1 / 20, 7 / 18, 6 / 10, 5 / 6])
    assert said(points.readout(2)) == "stated 30.0 %, found 38.9 %: 7 of 18"
    assert drawn(chart, "spans").y[4:6] == pytest.approx(stats.binomtest(7, 18).proportion_ci(0.9))


def test_a_model_that_understates_the_risk_is_drawn_above_the_line():
    chart = reliability.calibration_chart(model_of(objects({"B": (0, 13, 7)})))
    assert "It expects 2 unfit objects, and 7 were found." in chart.note
    assert (*drawn(chart, "points").x, *drawn(chart, "points").y) == pytest.approx((0.1, 0.35))


def test_log_loss():
    chart, frame = reliability.loss_chart(base()), objects()
    average = metrics.log_loss(frame["true_grade"], frame[P])
    assert chart.title == f"Log loss: {average:.3f} on average"
    # A4 was given 1 %. D1, at exactly 5 %, is not below it.
    assert said(chart.note) == (
        "The model is confidently wrong about 1 object: it gave the true grade less than 5 %."
    )
    dots = drawn(chart, "dots")
    assert dots.y == pytest.approx(-np.log(dots.x))
    assert said(dots.readout(0)) == (
        "A4-1\ntruly 4 emergency, graded 1 normal\nprobability 1.0 %, loss 4.605"
    )
    assert said(dots.readout(2)) == (
        "B3-1\ntruly 3 unfit, graded 2 satisfactory\nprobability 8.0 %, loss 2.526\n"
        "with the same loss: E2-1"
    )


def test_grades_alone_have_neither_chart():
    model = model_of(grades_only(objects()))
    charts = reliability.calibration_chart(model), reliability.loss_chart(model)
    reason = (
        "This needs a probability for each grade (p_normal, p_satisfactory, p_unfit, "
        "p_emergency). This model gives grades alone."
    )
    assert [chart.undefined for chart in charts] == [reason] * 2


def test_a_tiny_group_does_not_lead_by_luck():
    # The lower bound is 10 % for 1 of 1, and 37 % for 15 of 30.
    regions, scores = ["tiny"] + ["large"] * 30, [0.9] * 16 + [0.1] * 15
    table = groups(model_of(fit_scores([3] * 31, scores, region=regions)), "region", "flagged")
    assert [row[0] for row in table.rows] == ["large", "tiny"]
