import pandas as pd
import pytest

from inspection_app.content.decision import rules, screening
from inspection_app.core import remedies
from tests.content.cases import (
    ASK_FOR_PROBABILITIES,
    CHOSEN,
    FAILING_GROUPS,
    FAIR_TEST,
    KEPT,
    PROVISO,
    RULE,
    SEEMS_CHOSEN,
    base,
    failing_in_groups,
    grades_only,
    model_of,
    objects,
    said,
    with_uninspected,
)
from tests.support import fit_scores


def promise(model):
    outcome = model.rules["screening"]
    return said(f"{rules.instruction(outcome)} {rules.limit_standing(outcome)}")


def test_the_promise_and_its_conditions():
    assert promise(base()) == f"{RULE} {KEPT}."
    assert promise(base(selected="unknown")) == f"{RULE} {KEPT}{PROVISO}"
    assert "a group, or one small batch, can fare far worse" in said(screening.conditions())


def test_repeated_rows_buy_no_laxer_cutoff():
    model = model_of(pd.concat([objects()] * 3))
    assert promise(model) == f"{RULE} {KEPT}."
    assert (model.rules["screening"].inspections, model.rules["screening"].cost) == (54, 4_240)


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
    assert promise(model).startswith(RULE.replace("2 %", risk))


def test_a_model_that_must_pass_nothing():
    model = base(max_miss_rate=0.15)  # 0.85 ** 20 = 0.039 allows no miss
    assert promise(model).startswith("Inspect the objects whatever their risk.")
    assert model.rules["screening"].inspections == 85


def test_each_reason_for_having_no_cutoff():
    for model, why in [
        (base(), []),
        (base(selected="by-model"), [f"{CHOSEN} {FAIR_TEST}"]),
        (
            model_of(with_uninspected(objects(), A=60), selected="unknown"),
            [f"{SEEMS_CHOSEN} {FAIR_TEST}"],
        ),
        (model_of(grades_only(objects())), [ASK_FOR_PROBABILITIES]),
    ]:
        assert screening.why_no_cutoff(model) == why


def test_too_few_unfit_objects():
    # 0.9 ** 22 is the first power below 0.1, and 0.9 ** 33 below 0.1 / 3. There are 85 / 20 objects
    # to each unfit one.
    too_few = "There are too few unfit objects for a screening cut-off at a miss rate of 10 %:"
    lack, *fresh = said(screening.why_no_cutoff(base(max_miss_rate=0.1)))
    assert lack == f"{too_few} it takes at least 22 (about 94 inspections), and the test has 20."
    assert fresh[0].startswith("To prove the limit, test this model")
    assert "With 9 missed" not in str(fresh), (
        "its grades fail, and more objects would not mend that"
    )
    assert said(screening.why_no_cutoff(base(max_miss_rate=0.1, chosen_among=3)))[0] == (
        f"{too_few} it takes at least 33 (about 141 inspections), and the test has 20. That allows "
        "for choosing among 3 models."
    )
    assert said(screening.why_no_cutoff(model_of(objects({"A": [9]}), max_miss_rate=0.1)))[0] == (
        f"{too_few} it takes at least 22, and the test has 0."
    )


def test_too_few_emergency_objects():
    # 0.75 ** 9 is the first power below 0.1, and 9 * 85 / 7 = 109.3.
    assert said(screening.why_no_cutoff(base(max_emergency_miss_rate=0.25))) == [
        "There are too few emergency objects for a screening cut-off at their limit of 25 %: it "
        "takes at least 9 (about 110 inspections), and the test has 7."
    ]


def test_groups_that_the_cutoff_fails_are_named_worst_first():
    model = model_of(failing_in_groups())
    failing = model.groups_failing(model.screening)
    assert said(screening.group_warnings(failing)) == [FAILING_GROUPS]
    (shortened,) = said(screening.group_warnings(failing, most=1))
    assert shortened.endswith("4 of 4; 1 more group.")


def test_the_printed_rule_splits_an_ids_other_rows_alike():
    # The fit id 0 counts by its row at 0.3. Its row at 0.85 is below the cut-off all the same.
    true, scores = [2] * 3 + [3] * 20, [0.3, 0.85, 0.8765] + [0.3] * 20
    model = model_of(fit_scores(true, scores, object_id=[0, *range(22)]))
    assert promise(model).startswith(RULE.replace("2 %", "13 %"))


@pytest.mark.parametrize(
    ("price", "always", "in_each"),
    # A miss costs 400. The north has 3, and with a limit in each region all 7 are inspected.
    [(40, "−1,080", "−2,520"), (400, "+0", "+0"), (500, "+300", "+700")],
)
def test_the_price_of_each_remedy(price, always, in_each):
    model = model_of(failing_in_groups(), inspection_cost=price)
    _, north = model.groups_failing(model.screening)
    assert said(screening.failing_group(north)) == (
        "▲ Where region is “north”, it defers 3 of 3 unfit objects."
    )
    offers = (
        remedies.always_inspecting(model, "screening", north),
        remedies.limit_in_each_group(model, "screening", "region"),
    )
    assert said([*map(screening.remedy_price, offers)]) == [
        f"inspections +3, cost {always} USD",
        f"inspections +7, cost {in_each} USD",
    ]


def test_a_remedy_for_the_advice_is_priced_by_the_rule_that_is_then_advised():
    # Screening costs 100 * 40 + 7 * 400, and with the north 5,720. Inspecting all 137 costs 5,480.
    model = model_of(failing_in_groups())
    _, north = model.groups_failing(model.screening)
    remedy = remedies.always_inspecting(model, "screening", north, is_advice=True)
    assert said(screening.remedy_price(remedy)) == "inspections +37, cost −1,320 USD"


def test_a_second_remedy_keeps_the_first():
    model = model_of(failing_in_groups(), always_inspect=["region=north"])
    (empty,) = model.groups_failing(model.screening)
    remedy = remedies.always_inspecting(model, "screening", empty)
    assert remedy.settings.always_inspect == ("region=north", "region=")
    assert said(screening.remedy_price(remedy)) == "inspections +4, cost −1,440 USD"


def test_no_limit_in_each_group_is_offered_twice_or_without_a_cutoff():
    for model in base(guarantee_by="Material"), model_of(grades_only(objects())):
        assert remedies.limit_in_each_group(model, "flagged", "material") is None


def test_what_is_said_of_the_groups_is_never_an_all_clear():
    def lead(model, key="screening", failing=0):
        return said(screening.groups_lead(model, model.rules[key], failing, 3))

    assert lead(base()) == [
        "Groups, under “Screening cut-off” with Base",
        "No group clearly exceeds the limit.",
        "A small one may do so unseen.",
    ]
    assert lead(base(), "inspect_all")[1] == "Nothing is deferred, so no group can fail."
    assert lead(model_of(objects().drop(columns="material")))[1].startswith("Groups cannot be")
    assert lead(base(), failing=3)[1:] == []
    assert lead(base(), failing=4)[1:] == ["The worst 3 of 4 that exceed the limit:"]


def test_a_limit_in_each_group_is_priced_against_the_rule_in_use():
    # Neither material has unfit objects enough to defer any: 85 for 3,400, not 16 for 8,190.
    remedy = remedies.limit_in_each_group(base(max_miss_rate=0.15), "flagged", "material")
    assert said(screening.remedy_price(remedy)) == "inspections +69, cost −4,790 USD"


def test_the_worst_group_above_the_limit_is_named_though_it_could_be_chance():
    frame = objects()
    frame["region"] = frame["object_id"].str[:2].isin(["A4", "E3"]).map({True: "n", False: "s"})
    model = model_of(frame)
    assert said(screening.groups_lead(model, model.rules["screening"], 0, 3))[1:] == [
        "Where region is “n”, it defers 1 of 3 unfit objects. That is above the limit, but could "
        "be chance."
    ]
    # The one miss is also 1 of 4 in the east, and 1 of 3 on the coast.
    frame["side"] = frame["object_id"].str[:2].isin(["A4", "E4"]).map({True: "east", False: "west"})
    frame["land"] = frame["object_id"].str[:2].isin(["A4", "C4"]).map({True: "coast", False: "in"})
    model = model_of(frame)
    doubt = said(screening.doubt_about_groups(model, model.rules["screening"]))
    assert doubt.endswith("could be chance. So are 2 more groups.")
