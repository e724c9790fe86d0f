"""What `evaluate` prints."""

import pandas as pd

from inspection_app.reports.summary import as_text
from tests.content.cases import (
    CONTEST,
    DEAR,
    FAILING_GROUPS,
    GOOD,
    KEPT,
    PROVISO,
    RULE,
    decided,
    evaluated,
    failing_in_groups,
    lower,
    objects,
    stock,
    upper,
)
from tests.reports.read_back import absent


def printed(evaluation):
    return " ".join(as_text(evaluation).split())


def test_one_model():
    text = printed(stock(by="material", **DEAR))
    phrases = [
        "Base, tested on 85 objects",
        "▲ 9 of 20 unfit objects passed as fit, 3 of them emergency The model's own grades fail "
        "the miss limit.",
        f"at least {lower(9, 20)}, above the allowed 20 %.",
        f"Miss rate 45 % upper bound {upper(9, 20)}",
        "Cost, USD 8,200 as graded, with no inspection",
        "F1 as graded 0.896",
        "True grade ↓ Model's grade →",
        "1 normal 26 7 1 0 2 satisfactory 4 23 3 1 3 unfit ▲ 0 ▲ 6 5 2 4 emergency ▲ 1 ▲ 2 1 3",
        "▲ 9 unfit passed as fit, cost 7,400 USD",
        "Report nMCC.",
        "Fit or unfit 0.896 0.757 0.870",
        f"{RULE} {KEPT}.",
        "Inspect all (no model) 85 0 0 8,500 0 % yes",
        "Only an audit",
        "timber within the limit 28 13 0",
        "Use Base only to screen: inspect the 54 of 85 tested objects whose risk is above 2 %.",
    ]
    assert absent(phrases, text) == []
    assert "Comparison" not in text


def test_two_models():
    text = printed(stock("Base", "Sharp", **CONTEST))
    _, base, sharp = text.split(", tested on 85 objects")
    assert "9 of 20 unfit objects passed as fit" in base
    phrases = [
        "3 of 20 unfit objects",
        "level in cost, within chance: Sharp, Base",
        "1 Sharp Screening cut-off 35 1 1 5,860 31 %",
        "Use Sharp only to screen",
        "Base Sharp 85 −0.049",
    ]
    assert absent(phrases, sharp) == []


def test_a_promise_is_printed_only_as_far_as_it_is_supported():
    # In the verdict, by the cut-off and in the advice.
    assert printed(evaluated(objects(GOOD), selected="unknown")).count(PROVISO) == 3
    chosen = printed(evaluated(objects(GOOD), selected="by-model"))
    assert [it for it in ("Meets", "at most", "upper bound", "risk is above") if it in chosen] == []


def test_a_caveat_about_the_data_comes_first():
    assert printed(evaluated(pd.concat([objects()] * 2))).startswith("Base: 85 ids are repeated")


def test_each_cutoff_is_printed_with_the_groups_that_it_fails():
    assert printed(evaluated(failing_in_groups())).count(FAILING_GROUPS) == 1
    # Again where it is the advice.
    assert printed(evaluated(failing_in_groups(), inspection_cost=200)).count(FAILING_GROUPS) == 2


def test_the_advices_doubts_and_the_decision_are_printed():
    phrases = ["The saving could be chance.", "The engineer", "This does not keep the miss limit"]
    assert absent(phrases, printed(decided(stock(**DEAR), "flagged"))) == []


def test_each_groups_cutoff_is_printed():
    assert "steel 11 risk above 2 %" in printed(evaluated(objects(GOOD), guarantee_by="material"))
