"""Ten objects await inspection: 1 E, 2 C, 3 B and 4 A, whose risks are 90, 30, 10 and 2 %."""

from dataclasses import replace

import pandas as pd
import pytest

from inspection_app.content.season import triage
from inspection_app.core.deciding import rule_in_force
from inspection_app.core.season.triage import triage as put_in_order
from tests.content.cases import (
    ASK_FOR_PROBABILITIES,
    CHOSEN,
    DEAR,
    FAILING_GROUPS,
    FAIR_TEST,
    KEPT,
    NEEDS_PROBABILITIES,
    PROVISO,
    RULE,
    base,
    decided,
    evaluated,
    failing_in_groups,
    grades_only,
    model_of,
    objects,
    said,
    series,
    stock,
    with_uninspected,
)
from tests.support import table

WAITING = with_uninspected(objects(), A=4, B=3, C=2, E=1)
NOTHING_DEFERRED = "Inspect all 10 objects: nothing is deferred."


def planned(frame=WAITING, model=None, rule="screening", **settings):
    evaluation = evaluated(frame, **settings)
    model = model or evaluation.models[0]
    outcome = model.rules.get(rule, model.rules["inspect_all"])
    return put_in_order(evaluation.results.to_inspect("Base"), outcome.rule), model, outcome


def test_what_is_inspected_and_what_is_deferred():
    assert said(triage.triage_text(*planned())) == [
        "Inspect 6 of 10 objects first. Lower priority: 4.",
        f"{RULE} {KEPT}. The rest are deferred, which is no finding of safety.",
    ]
    assert PROVISO in said(triage.triage_text(*planned(model=base(selected="unknown"))))[1]


def test_the_list():
    rows = said(triage.triage_table(planned()[0]))
    assert rows[0] == ["1", "new E-1", "inspect", "90.0 %", "4 emergency", "steel"]
    assert [row[2:4] for row in rows[1:]] == (
        [["inspect", "30.0 %"]] * 2 + [["inspect", "10.0 %"]] * 3 + [["defer", "2.0 %"]] * 4
    )


@pytest.mark.parametrize(
    ("frame", "settings", "why"),
    [
        (WAITING, {"selected": "by-model"}, f"{CHOSEN} {FAIR_TEST}"),
        (WAITING, {"max_miss_rate": 0.15}, "whatever their risk."),
        (
            WAITING,
            {"max_miss_rate": 0.1},
            "at least 22 (about 94 inspections), and the test has 20.",
        ),
        (grades_only(WAITING), {}, ASK_FOR_PROBABILITIES),
        (grades_only(WAITING), {"model": base}, "Deferring needs their probabilities."),
    ],
)
def test_with_no_promise_nothing_is_deferred(frame, settings, why):
    plan, *rest = planned(frame, base()) if "model" in settings else planned(frame, **settings)
    lead, reason, *_ = said(triage.triage_text(plan, *rest))
    assert lead == NOTHING_DEFERRED
    assert why in reason
    assert {row[2] for row in said(triage.triage_table(plan))} == {"inspect"}


def test_nothing_is_deferred_after_inspecting_only_the_riskiest():
    frame = with_uninspected(objects(), A=60)
    assert said(triage.triage_text(*planned(frame, selected="unknown")))[0] == (
        "Inspect all 60 objects: nothing is deferred."
    )
    stated = said(triage.triage_text(*planned(frame, selected="fairly")))
    assert "If a model picked them, no miss limit holds. Check it by an audit" in stated[-1]


@pytest.mark.parametrize(
    ("asked", "first", "found"), [(0, 0, "0"), (1, 1, "0.9"), (3, 3, "1.5"), (50, 10, "1.9")]
)
def test_the_unfit_objects_expected(asked, first, found):
    # In all 0.9 + 2 * 0.3 + 3 * 0.1 + 4 * 0.02 = 1.88.
    assert triage.expected_text(planned()[0], asked) == (
        f"Unfit objects expected among the first {first}: about {found}, of 1.9 in the whole list, "
        "if the model's probabilities are right."
    )


def test_the_yield():
    chart = triage.yield_chart(*planned()[:2])
    ordered = series(chart, "in this order")
    assert ordered.y == pytest.approx([0, 0.9, 1.2, 1.5, 1.6, 1.7, 1.8, 1.82, 1.84, 1.86, 1.88])
    assert ordered.readout(2) == "the first 2: about 1.2 unfit"
    assert series(chart, "in random order").y == pytest.approx([0, 1.88])
    mark = series(chart, "where deferring starts")
    assert (*mark.x, *mark.y) == pytest.approx((6, 1.8))
    assert mark.readout(0).endswith("the first 6: about 1.8 unfit")


def test_grades_alone_give_an_order_and_no_estimate():
    plan, model, _ = planned(grades_only(WAITING))
    assert [row[3][0] for row in said(triage.triage_table(plan))] == [*"4222221111"]
    assert triage.expected_text(plan, 3).endswith("cannot be estimated.")
    assert triage.yield_chart(plan, model).undefined == NEEDS_PROBABILITIES


def test_where_the_objects_came_from(write):
    results = evaluated(write(WAITING.to_csv(index=False), "stock.csv")).results
    assert said(triage.source_text(results)) == [
        "Objects from stock.csv. 85 rows there have a true grade, and are not listed."
    ]
    assert said(triage.nothing_to_order("Sharp", results))[1].startswith(
        "The uninspected objects were graded by Base, not by Sharp."
    )
    assert said(triage.nothing_to_order("Base", evaluated(objects()).results))[0] == (
        "There are no uninspected objects to put in order."
    )


def test_at_equal_risk_the_likelier_emergency_comes_first():
    chances = [(0.5, 0, 0.4, 0.1), (0.5, 0, 0.1, 0.4), (0.5, 0, 0.3, 0.2)]
    new = table([""] * 3, chances, 1, object_id=[*"xyz"], model="Base")
    plan, *_ = planned(pd.concat([objects(), new]))
    assert [row[1] for row in triage.triage_table(plan).rows] == [*"yzx"]


def test_deferring_comes_with_the_groups_that_the_cutoff_fails():
    assert FAILING_GROUPS in said(triage.triage_text(*planned(model=model_of(failing_in_groups()))))


def test_a_rule_that_does_not_keep_the_limit_promises_nothing():
    lead, rule, warning, groups = said(triage.triage_text(*planned(rule="flagged")))
    assert lead == "Inspect 1 of 10 objects first. Lower priority: 9."
    assert rule.startswith("Inspect the objects that it grades 3 or 4. The rest are deferred")
    assert warning.startswith("▲ It defers 9 of 20 unfit objects")
    assert groups.endswith("these groups: material “timber”, 7 of 13.")


def test_the_list_says_where_its_rule_comes_from():
    def basis(evaluation):
        model = evaluation.models[0]
        outcome, is_decided = rule_in_force(evaluation, model)
        parts = triage.basis_text, triage.departure
        texts = filter(None, (it(evaluation, model, is_decided) for it in parts))
        return outcome.key, " ".join(map(said, texts))

    cheapest = "This is the cheapest rule of Base that keeps the miss limit."
    other = f"{cheapest} This list does not follow the recorded decision, which is out of date."
    rejected = decided(stock(**DEAR), "inspect_all")
    assert basis(stock(**DEAR)) == ("screening", cheapest)
    assert basis(rejected) == ("inspect_all", "This follows the recorded decision.")
    accepted = decided(stock(**DEAR), "flagged").decision
    assert basis(replace(stock(), decision=accepted)) == ("inspect_all", other)
    assert basis(replace(stock(), decision=decided(stock(**DEAR), "screening").decision)) == (
        "screening",
        "This is the rule of the recorded decision, which is out of date.",
    )
    assert basis(decided(stock("Base", "Sharp"), "flagged", "Sharp"))[1].startswith(
        f"{cheapest} This list does not follow the recorded decision, which is for Sharp."
    )
    assert said(triage.triage_text(*planned(), cheapest))[1].startswith(f"{cheapest} {RULE}")


def always_timber(materials):
    frame = WAITING.assign(material=[*objects()["material"], *materials])
    return planned(frame, always_inspect=["material=timber"])


def test_objects_to_inspect_always_come_before_the_deferred():
    plan, *rest = always_timber(["steel", "steel", "steel", "Timber", "", *["steel"] * 5])
    assert [row[1:3] for row in said(triage.triage_table(plan))[6:8]] == [
        ["new A-4", "inspect"],
        ["new A-1", "defer"],
    ]
    lead, _, blank = said(triage.triage_text(plan, *rest))
    assert lead == "Inspect 7 of 10 objects first. Lower priority: 3."
    assert blank.startswith("1 object has no value in a column that “always inspect” needs")


def test_nothing_is_deferred_where_the_conditions_column_is_missing():
    lead, _, why = said(triage.triage_text(*always_timber([""] * 10)))
    assert lead == NOTHING_DEFERRED
    assert why.startswith("10 objects have no value in a column that “always inspect” needs")
