"""Ten objects await inspection: 1 E, 2 C, 3 B and 4 A, whose risks are 90, 30, 10 and 2 %."""

import pandas as pd
import pytest

from inspection_app.content.plan import triage
from inspection_app.core.plan.triage import triage as put_in_order
from tests.content.cases import (
    ASK_FOR_PROBABILITIES,
    CHOSEN,
    FAILING_GROUPS,
    FAIR_TEST,
    KEPT,
    PROVISO,
    RULE,
    base,
    evaluated,
    failing_in_groups,
    grades_only,
    model_of,
    objects,
    said,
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
        (grades_only(WAITING), {"model": base}, "Deferring needs their probabilities or score."),
    ],
)
def test_with_no_promise_nothing_is_deferred(frame, settings, why):
    plan, *rest = planned(frame, base()) if "model" in settings else planned(frame, **settings)
    lead, reason, *_ = said(triage.triage_text(plan, *rest))
    assert lead == NOTHING_DEFERRED
    assert why in reason
    assert not plan.deferred.any()


def test_nothing_is_deferred_after_inspecting_only_the_riskiest():
    frame = with_uninspected(objects(), A=60)
    assert said(triage.triage_text(*planned(frame, selected="unknown")))[0] == (
        "Inspect all 60 objects: nothing is deferred."
    )
    stated = said(triage.triage_text(*planned(frame, selected="fairly")))
    assert "If a model picked them, no miss limit holds. Check it by an audit" in stated[-1]


def test_where_the_objects_came_from(write):
    results = evaluated(write(WAITING.to_csv(index=False), "stock.csv")).results
    assert said(triage.source_text(results)) == [
        "Objects from stock.csv. 85 rows there have a true grade, and are not listed."
    ]
    assert triage.why_none_for("Sharp", results).startswith(
        "The uninspected objects were graded by Base, not by Sharp."
    )


def test_at_equal_risk_the_likelier_emergency_comes_first():
    chances = [(0.5, 0, 0.4, 0.1), (0.5, 0, 0.1, 0.4), (0.5, 0, 0.3, 0.2)]
    new = table([""] * 3, chances, 1, object_id=[*"xyz"], model="Base")
    plan, *_ = planned(pd.concat([objects(), new]))
    assert plan.objects.ids.tolist() == [*"yzx"]


def test_deferring_comes_with_the_groups_that_the_cutoff_fails():
    assert FAILING_GROUPS in said(triage.triage_text(*planned(model=model_of(failing_in_groups()))))


def always_timber(materials):
    frame = WAITING.assign(material=[*objects()["material"], *materials])
    return planned(frame, always_inspect=["material=timber"])


def test_objects_to_inspect_always_come_before_the_deferred():
    plan, *rest = always_timber(["steel", "steel", "steel", "Timber", "", *["steel"] * 5])
    assert [*plan.objects.ids[6:8], *plan.deferred[6:8]] == ["new A-4", "new A-1", False, True]
    lead, _, blank = said(triage.triage_text(plan, *rest))
    assert lead == "Inspect 7 of 10 objects first. Lower priority: 3."
    assert blank.startswith("1 object has no value in a column that “always inspect” needs")


def test_nothing_is_deferred_where_the_conditions_column_is_missing():
    lead, _, why = said(triage.triage_text(*always_timber([""] * 10)))
    assert lead == NOTHING_DEFERRED
    assert why.startswith("10 objects have no value in a column that “always inspect” needs")
