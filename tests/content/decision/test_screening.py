import pandas as pd
import pytest

from inspection_app.content.decision import screening
from tests.content.cases import (
    CHOSEN,
    FAILING_GROUPS,
    NEEDS_PROBABILITIES,
    PROVISO,
    SEEMS_CHOSEN,
    SHIFTED,
    base,
    drawn,
    failing_in_groups,
    grades_only,
    model_of,
    objects,
    said,
    series,
    with_uninspected,
)
from tests.support import fit_scores

RULE = "Inspect each object whose probability of being unfit is above 2 %."
KEPT = "Then at most 20 % of unfit objects are passed as fit, with 90 % confidence"
PRICE = (
    "Its price: 35 of 65 fit objects (53.8 %) are sent for inspection, against 5 as graded. Here "
    "it passes 1 of the 20 unfit objects as fit."
)
NONE = "There is no screening cut-off."


def test_the_promise_its_price_and_its_conditions():
    *shown, conditions = said(screening.screening_text(base()))
    assert shown == [
        "Screening cut-off",
        f"{RULE} {KEPT}.",
        f"{PRICE} Graded so, the cost is 4,460 USD.",
    ]
    assert "a group, or one small batch, can fare far worse" in conditions
    assert said(screening.promise(base(selected="unknown"))) == f"{RULE} {KEPT}{PROVISO}"


def test_repeated_rows_buy_no_laxer_cutoff():
    model = model_of(pd.concat([objects()] * 3))
    assert said([screening.promise(model), screening.price(model)]) == [f"{RULE} {KEPT}.", PRICE]


@pytest.mark.parametrize(
    ("lowest_passed", "highest_inspected", "risk"),
    [
        # "Above 20 %" would pass every unfit object here.
        (0.800000026822, 0.8, "19.999998 %"),
        (0.8765, 0.86, "13 %"),
        (0.8765, 0.87, "12.4 %"),
        (0.8765, 0.3, "20 %"),
        (1, 0.999, "0 %"),
    ],
)
def test_the_printed_rule_is_the_shortest_that_splits_alike(lowest_passed, highest_inspected, risk):
    model = model_of(fit_scores([2] * 3 + [3] * 20, [lowest_passed] * 3 + [highest_inspected] * 20))
    assert said(screening.rule(model.screening)) == RULE.replace("2 %", risk)


def test_a_model_that_must_pass_nothing():
    model = base(max_miss_rate=0.15)  # 0.85 ** 20 = 0.039 allows no miss
    assert said(screening.promise(model)) == (
        "To pass at most 15 % of unfit objects as fit, with 90 % confidence, this model must pass "
        "nothing: every object has to be inspected."
    )
    assert said(screening.price(model)).startswith("Its price: 65 of 65 fit objects (100 %)")


def test_each_reason_for_having_no_cutoff():
    too_few = (  # 0.9 ** 22 is the first power below 0.1
        "There are too few unfit objects to promise a miss rate of 10 % with 90 % confidence: a "
        "cut-off takes at least 22, and the test has 20."
    )
    for model, why in [
        (base(max_miss_rate=0.1), too_few),
        (base(selected="by-model"), CHOSEN),
        (model_of(with_uninspected(objects(), A=60), selected="unknown"), SEEMS_CHOSEN),
        (model_of(grades_only(objects())), NEEDS_PROBABILITIES),
        (model_of(grades_only(objects()), max_miss_rate=0.1), f"{too_few} {NEEDS_PROBABILITIES}"),
    ]:
        assert said(screening.screening_text(model))[1:] == [f"{NONE} {why}"]
        assert screening.price(model) == ""


def test_a_shift_is_said_beside_the_promise():
    assert SHIFTED in said(screening.screening_text(model_of(with_uninspected(objects(), E=60))))


def test_groups_that_the_cutoff_fails_are_named_worst_first():
    model = model_of(failing_in_groups())
    assert FAILING_GROUPS in said(screening.screening_text(model))
    (shortened,) = said(screening.group_warnings(model.groups_above_limit, most=1))
    assert shortened.endswith("4 of 4; 1 more group.")


def test_the_printed_rule_splits_an_ids_other_rows_alike():
    # The fit id 0 counts by its row at 0.3. Its row at 0.85 is below the cut-off all the same.
    true, scores = [2] * 3 + [3] * 20, [0.3, 0.85, 0.8765] + [0.3] * 20
    model = model_of(fit_scores(true, scores, object_id=[0, *range(22)]))
    assert said(screening.rule(model.screening)) == RULE.replace("2 %", "13 %")


def test_the_price_of_each_limit():
    chart = screening.price_chart(base())
    line = drawn(chart)
    prices = dict(zip(line.x, line.y, strict=True))
    # Of 20, no miss is allowed from a limit of 10.9 %, one from 18.1 % and two from 24.5 %.
    assert min(prices) == 0.11
    assert [prices[it] for it in (0.18, 0.185, 0.24, 0.25)] == [1, 35 / 65, 35 / 65, 16 / 65]
    assert said(line.readout(0)) == "limit 11 %: 100 % of fit objects inspected"
    assert said(line.readout(len(prices) - 1)) == (
        f"limit 30 %: 24.6 % of fit objects inspected\n{RULE.replace('2 %', '10 %')}"
    )
    own = series(chart, "Screening cut-off")
    assert (*own.x, *own.y) == (0.2, 35 / 65)
    assert said(own.readout(0)).endswith(f"limit 20 %: 53.8 % of fit objects inspected\n{RULE}")
    assert screening.price_chart(base(selected="by-model")).undefined == CHOSEN
