import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from inspection_app.content.decision import advice
from tests.content.cases import (
    CHOSEN,
    CONTEST,
    COSTS,
    DEAR,
    FAILING_GROUPS,
    GOOD,
    PROVISO,
    SHIFTED,
    decided,
    evaluated,
    failing_in_groups,
    grades_only,
    in_regions,
    objects,
    said,
    stock,
    upper,
    with_a_clear_lead,
    with_cheap_emergencies,
    with_uninspected,
)
from tests.support import fit_scores

SCREEN = (
    "Use Base only to screen: inspect the 54 of 85 tested objects whose risk is above 2 %. That "
    "defers 1 unfit, 1 of them emergency, and costs 12 % less than inspecting all."
)
# 9,150 against 8,500.
ACCEPT = (
    "Accept the grades of Base: inspect the 16 of 85 tested objects that it grades 3 or 4. That "
    "defers 9 unfit, 3 of them emergency, and costs 8 % more than inspecting all."
)
HEADING = "The decision of The engineer, 2026-03-30"
MADE_AT = "Made at an allowed miss rate of 20 %, with 90 % confidence."
DIFFERS = "It differs from the program's advice of that day."
BREAKS = "▲ This does not keep the miss limit of 20 %."
CHANCE = "The saving could be chance."
ALL = "For the 85 tested objects, that costs 3,400 USD."
UNPROVEN = f"no rule that defers any is shown to keep the miss limit. {ALL}"
DEARER = (
    f"at this miss limit, no rule saves anything. {ALL} Screening with Base would cost "
    "4,240 USD, with its misses."
)


def sentence(evaluation):
    return said(advice.advice_sentence(evaluation.advice))


def doubts(evaluation):
    return said(advice.doubts(evaluation.advice, with_lead=True))


def box(evaluation):
    shown = advice.decision_box(evaluation)
    return [*said(shown), shown.box]


def choice(evaluation, rule):
    shown = advice.choice_text(evaluation, evaluation.models[0], rule)
    return [*said(shown), shown.box]


def test_the_bridges(bridges):
    assert sentence(bridges.with_settings(replace(bridges.settings, selected="fairly"))) == (
        "Use RandomForest only to screen: inspect the 4,988 of 8,817 tested objects whose risk is "
        "above 3.065 %. That defers 32 unfit, 6 of them emergency, and costs 33 % less than "
        "inspecting all."
    )


def test_to_screen():
    assert sentence(stock(**DEAR)) == SCREEN
    unchecked = stock(**DEAR, selected="unknown")
    assert sentence(unchecked) == f"{SCREEN} This rule keeps the miss limit{PROVISO}"


def test_to_accept_the_grades():
    assert sentence(evaluated(objects(GOOD))) == (  # 31 * 40 + 400, against 72 * 40
        "Accept the grades of Base: inspect the 31 of 72 tested objects that it grades 3 or 4. "
        "That defers 1 unfit, none of them emergency, and costs 43 % less than inspecting all."
    )


def test_to_inspect_where_it_pays():
    # The one miss is an emergency: 31 * 40 + 1,500 is more than the 47 * 40 of inspecting B too.
    assert sentence(evaluated(objects(GOOD | {"B": (0, 15, 0, 1)}))) == (
        "Use Base only to screen: inspect the 47 of 72 tested objects whose expected loss, if "
        "deferred, is at least 40 USD. That defers no unfit object and costs 35 % less than "
        "inspecting all."
    )


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({}, DEARER),
        ({"selected": "unknown"}, DEARER),
        ({"selected": "by-model"}, UNPROVEN),
        ({"max_miss_rate": 0.15}, UNPROVEN),
        ({"max_emergency_miss_rate": 0.3}, UNPROVEN),
    ],
)
def test_to_inspect_all(settings, why):
    assert sentence(stock(**settings)) == f"Inspect every object: {why}"
    assert doubts(stock(**settings)) == []


def test_its_conditions_are_part_of_it():
    always = evaluated(in_regions(objects()), **DEAR, always_inspect=["region=north"])
    assert sentence(always).endswith(  # 39 * 100 + 450, against 8,500
        "is at least 100 USD, and all where region is “north”: 39 of 85. That defers 1 unfit, "
        "none of them emergency, and costs 49 % less than inspecting all."
    )
    assert sentence(evaluated(objects(GOOD), guarantee_by="material")).startswith(
        "Use Base only to screen: inspect the 47 of 72 tested objects whose risk is above the "
        "cut-off for their material. That defers no unfit object"
    )


def test_it_is_the_same_whichever_model_is_in_view():
    evaluation = stock("Base", "Sharp", **CONTEST)
    one, other = (said(advice.advice_text(evaluation, it)) for it in evaluation.models)
    assert one == other
    assert one[1].startswith("Use Sharp only to screen: inspect the 35 of 85")


def test_a_shift_in_the_advised_model_is_said_whichever_is_in_view():
    frames = with_uninspected(objects(), E=60), objects(model="Twin")
    evaluation = evaluated(*frames, **CONTEST)
    assert SHIFTED in said(advice.advice_text(evaluation, evaluation.model("Twin")))


def test_why_there_is_no_cutoff_is_said_only_where_no_model_is_advised():
    def rest(evaluation):
        return said(advice.advice_text(evaluation, evaluation.models[0]))[3:]

    assert rest(stock(max_miss_rate=0.1))[0].startswith("There are too few unfit objects")
    assert rest(with_cheap_emergencies(grades_only(objects(GOOD)))) == []


def test_a_saving_that_could_be_chance():
    # A quarter of the resamples hold the emergency of kind A twice, and then nothing is saved.
    assert doubts(stock(**DEAR)) == [CHANCE]
    assert CHANCE in said(advice.advice_text(stock(**DEAR), stock(**DEAR).models[0]))
    # It takes 5 misses in place of 1 to lose this one: 0.3 % of the resamples.
    assert doubts(with_cheap_emergencies(objects(GOOD))) == []
    # With none seen, 3 deferred emergencies would be no surprise, and they cost 4,500 at least.
    assert round(stats.chi2.ppf(0.95, 2) / 2) == 3
    assert doubts(evaluated(objects(GOOD))) == [
        f"{CHANCE} The test deferred 0 of its emergencies, but that could have been 3, which would "
        "make it a loss."
    ]


def test_a_lead_that_could_be_chance():
    assert re.fullmatch(
        r"The best rule of Sharp costs 1,620 USD less than that of Base. That lead could be "
        r"chance: it ranges from (0|−[\d,]+) to [\d,]+ USD.",
        said(advice.lead_text(stock("Base", "Sharp", **CONTEST).advice)),
    )
    assert doubts(stock("Base", "Sharp", **CONTEST))[-1] == (
        "Base is level with Sharp in cost, within chance."
    )
    assert "lead" not in str(advice.doubts(stock("Base", "Sharp", **CONTEST).advice))


def test_a_lead_that_is_unlikely_to_be_chance():
    (lead,) = doubts(with_a_clear_lead())
    ends = re.fullmatch(
        r"The best rule of Base costs 1,240 USD less than that of Wary. That lead is unlikely to "
        r"be chance: it ranges from (\S+) to (\S+) USD.",
        lead,
    ).groups()
    # Each deferred object saves an inspection, and the missed one costs 400.
    gains = np.repeat([40.0, -360, 0], [40, 1, 31])
    expected = stats.bootstrap([gains], np.sum, confidence_level=0.9, method="percentile", rng=1)
    assert [int(it.replace(",", "")) for it in ends] == pytest.approx(
        expected.confidence_interval, abs=80
    )


def test_a_lead_cannot_be_tested_without_ids():
    frames = (objects(model=it).drop(columns="object_id") for it in ("Base", "Sharp"))
    assert doubts(evaluated(*frames, **CONTEST))[-1] == (
        "The best rule of Sharp costs 1,620 USD less than that of Base. Whether that is chance "
        "cannot be tested without ids to pair the objects by."
    )


def test_no_lead_is_claimed_between_models_that_graded_different_objects():
    frames = [objects(GOOD, f"M{number}")[number:] for number in range(10)]
    # Each has one more of the objects that are deferred at no cost than the next.
    counts = "; ".join(f"M{number}: {72 - number}" for number in range(8))
    assert doubts(evaluated(*frames, max_miss_rate=0.3))[-1] == (
        f"The models graded different objects ({counts}; and 2 more), so their costs are not "
        "comparable, and no lead is claimed."
    )


def test_choosing_among_more_models_than_were_allowed_for():
    assert (
        "The limit allows for choosing among 2, but 3 models are evaluated. It holds only if the "
        "choice was made before this test."
    ) in doubts(stock("Base", "Sharp", "Twin", **CONTEST, chosen_among=2))
    assert "allows for" not in str(doubts(stock("Base", "Sharp", **CONTEST, chosen_among=3)))


def test_a_choice_before_it_is_recorded():
    assert choice(stock(**DEAR), "screening") == [
        SCREEN,
        CHANCE,
        "This is the program's advice.",
        None,
    ]
    assert choice(stock(**DEAR), "flagged") == [
        ACCEPT,
        f"{BREAKS} It defers 9 of 20 unfit objects: the rate may be as high as {upper(9, 20)}, and "
        "20 % is allowed.",
        "This differs from the program's advice.",
        "danger",
    ]
    assert choice(stock(**DEAR, selected="unknown"), "flagged")[0] == ACCEPT
    assert FAILING_GROUPS in choice(
        evaluated(failing_in_groups().assign(model="Base")), "screening"
    )


def test_a_choice_that_saves_nothing():
    assert choice(stock(max_miss_rate=0.15), "screening")[0].endswith(
        "85 of 85 tested objects whatever their risk. That defers no unfit object and costs the "
        "same as inspecting all."
    )
    assert choice(stock(inspection_cost=0), "flagged")[0].endswith("and costs 7,550 USD.")


def test_a_decision_that_follows_the_advice():
    evaluation = decided(stock(**DEAR), "screening", conditions="For one year.", reason="Cheap.")
    assert box(evaluation) == [
        *(HEADING, SCREEN, "Conditions: For one year.", "Reason: Cheap.", MADE_AT),
        "warning",  # its saving could be chance, as the advice beside it says
    ]
    assert box(stock()) == [None]


def test_a_decision_to_reject():
    evaluation = decided(stock(**DEAR, selected="unknown"), "inspect_all")
    assert box(evaluation)[1:] == [
        "Use no model: inspect every object. For the 85 tested objects, that costs 8,500 USD.",
        f"{MADE_AT} {DIFFERS}",
        None,  # green would seem to pass the model
    ]
    assert to_do(evaluation)[1] == "Use no model: inspect every object."


def test_a_decision_that_does_not_keep_the_limit():
    evaluation = decided(stock(**DEAR), "flagged")
    assert box(evaluation) == [HEADING, ACCEPT, BREAKS, f"{MADE_AT} {DIFFERS}", "danger"]


@pytest.mark.parametrize(
    ("settings", "note"),
    [
        ({"max_emergency_miss_rate": 0.3}, "For emergency objects, 30 %."),
        ({"guarantee_by": "material"}, "That applies to each material on its own."),
    ],
)
def test_a_decision_that_keeps_only_the_main_limit(settings, note):
    assert box(decided(stock(**settings), "least_cost"))[2:] == [
        "▲ This does not keep every miss limit that was set.",
        f"{MADE_AT} {note} {DIFFERS}",
        "danger",
    ]


def test_a_decision_is_no_all_clear_with_a_proviso_a_shift_or_a_failing_group():
    unchecked = box(decided(stock(**DEAR, selected="unknown"), "screening"))
    assert (unchecked[1].endswith(PROVISO), unchecked[-1]) == (True, "warning")
    shifted = box(decided(evaluated(with_uninspected(objects(), E=60)), "screening"))
    assert (shifted[2], shifted[-1]) == (SHIFTED, "warning")
    groups = box(decided(evaluated(failing_in_groups().assign(model="Base")), "screening"))
    assert (groups[2], groups[-1]) == (FAILING_GROUPS, "warning")


def test_a_decision_out_of_date_keeps_the_figures_of_its_day():
    decision = decided(stock(**DEAR), "screening").decision
    for now, what in [
        (
            stock(**DEAR, max_miss_rate=0.3, confidence=0.8, always_inspect="material=steel"),
            "“Allowed miss rate” from 20 % to 30 %; “Confidence” from 90 % to 80 %; "
            "“Always inspect”",
        ),
        (evaluated(objects()[1:]), "the data; “One inspection costs” from 100 USD to 40 USD"),
        (evaluated(objects()[1:], **DEAR), "the data"),
        (evaluated(objects(model="Sharp"), **DEAR), "the data"),
    ]:
        evaluation = replace(now, decision=decision)
        outdated = f"Out of date. Changed since: {what}. Its figures are those of that day."
        assert box(evaluation) == [HEADING, outdated, SCREEN, MADE_AT, "warning"]
        assert to_do(evaluation)[-1] == (
            "The decision of The engineer, 2026-03-30, is out of date: Use for screening only."
        )


@pytest.mark.parametrize(
    ("counts", "warning"),
    [
        # 3 of 64 keeps the limit. For 3 of 4 the lower bound is 32 %.
        (
            {"A": (300, 0, 0, 3), "D": (0, 0, 60, 1)},
            "For emergency objects alone it fails the limit: 3 of 4 are deferred.",
        ),
        ({"A": (2, 0, 3), "D": (0, 0, 60)}, "Most of the objects that it defers are unfit."),
        ({"A": (3, 0, 3), "D": (0, 0, 60)}, None),
    ],
)
def test_what_keeping_the_limit_can_hide(counts, warning):
    frame, expected = (
        grades_only(objects(counts)).drop(columns="material"),
        [warning] * bool(warning),
    )
    # Kind A is graded 1, where an unseen emergency is cheap enough to leave the saving sure.
    costs = (*COSTS[:3], (500, 1500, 300, 0))
    advised, not_advised = (evaluated(frame, inspection_cost=it, costs=costs) for it in (1_000, 1))
    assert [it for it in doubts(advised) if CHANCE not in it] == expected
    assert [it for it in choice(advised, "flagged")[1:-2] if CHANCE not in it] == expected
    assert box(decided(advised, "flagged"))[-1] == ("warning" if warning else "good")
    assert box(decided(not_advised, "flagged"))[2:-2] == expected


def test_the_reason_for_promising_nothing_is_given_where_the_verdict_has_another():
    evaluation = evaluated(objects({"A": [9]}), selected="by-model")
    assert said(advice.advice_text(evaluation, evaluation.models[0]))[3].startswith(CHOSEN)


def test_a_rule_of_any_model_counts_as_keeping_the_limit():
    # Both are best left unused, so the first, which has no such rule, ranks first.
    frames = grades_only(objects(model="Twin")), objects()
    assert "at this miss limit, no rule saves anything" in sentence(
        evaluated(*frames, max_miss_rate=0.25)
    )


def test_one_model_with_other_objects_is_enough_to_claim_no_lead():
    few = grades_only(objects(model="Few")[51:])
    evaluation = evaluated(objects(), objects(model="Sharp"), few, **CONTEST)
    assert "(Sharp: 85; Base: 85; Few: 34)" in doubts(evaluation)[-1]


def test_the_advised_rules_groups_are_named_whichever_model_is_in_view():
    frame = failing_in_groups()
    wary = grades_only(frame).assign(model="Wary", predicted_grade=4)
    evaluation = evaluated(frame.assign(model="Base"), wary, inspection_cost=200)
    assert FAILING_GROUPS in said(advice.advice_text(evaluation, evaluation.model("Wary")))


def test_a_decision_with_a_cutoff_for_each_group_records_no_single_one():
    def recorded(**settings):
        evaluation = decided(evaluated(objects(GOOD), **settings), "screening")
        return evaluation.decision.figures.risk_threshold

    assert (recorded(), recorded(guarantee_by="material")) == (0.1, None)


def to_do(evaluation):
    return said(advice.what_to_do(evaluation, evaluation.models[0]))


def test_a_decision_leads_and_the_advice_steps_back():
    assert to_do(stock(**DEAR))[0] == "The program's advice"
    followed, other = (to_do(decided(stock(**DEAR), it)) for it in ("screening", "flagged"))
    assert (followed[0], " ".join(followed[1:3]), followed[3:]) == (HEADING, SCREEN, [CHANCE])
    assert (other[0], " ".join(other[1:3]), other[3]) == (HEADING, ACCEPT, BREAKS)
    assert other[4:] == [f"The program advised otherwise. {followed[1]}"]


def test_a_model_that_is_level_within_chance_follows_the_advice():
    contest = stock("Base", "Sharp", **CONTEST)
    assert (contest.advice.model_name, contest.advice.lead) == ("Sharp", 1620)
    level, flagged = (decided(contest, it) for it in ("screening", "flagged"))
    assert (level.decision.follows_advice, flagged.decision.follows_advice) == (True, False)
    assert "advi" not in " ".join([*to_do(level), *box(level)])
    assert said(advice.choice_text(contest, contest.model("Base"), "screening"))[-1] == (
        "This is level with the program's advice."
    )


def test_a_clear_lead_leaves_no_model_level():
    clear = with_a_clear_lead().advice
    assert (clear.model_name, clear.level, [*clear.places.values()]) == ("Base", (), [1, 2])


@pytest.mark.parametrize(("price", "is_warned"), [(2000, False), (2001, True)])
def test_an_inspection_that_costs_more_than_the_worst_miss(price, is_warned):
    found = doubts(stock(inspection_cost=price))
    assert any("prices every miss below one inspection" in it for it in found) == is_warned


def test_a_stated_fair_choice_that_the_risks_contradict_keeps_a_warning():
    model = evaluated(with_uninspected(objects(GOOD), A=80)).models[0]
    (warning,) = advice.shift_warning(model)
    assert "If a model picked them, no miss limit holds." in said(warning)
    assert (warning.tone, model.safety.verdict, model.is_clear) == ("warning", "meets", False)


def test_earlier_decisions_are_told_newest_first_with_the_figures_of_their_day():
    first = decided(stock(**DEAR), "screening", conditions="One season").decision
    second = decided(stock(), "flagged", reason="No money", date="2026-04-01").decision
    told = said(advice.earlier_decisions([first, second]))
    assert told[0] == "The decision of The engineer, 2026-04-01"
    assert told[2:4] == ["▲ This does not keep the miss limit of 20 %.", "Reason: No money"]
    assert told[5:] == [HEADING, SCREEN, "Conditions: One season", MADE_AT]


def test_a_stricter_limit_that_saves_is_named_with_its_cost():
    # Down to 15 %, 10 misses in 100 are allowed, and cost 4,000 beside 90 inspections at 30. At
    # 10 % they are inspected too.
    assert stats.binom.cdf(10, 100, 0.15) < 0.1 < stats.binom.cdf(10, 100, 0.1)
    frame = fit_scores([2] * 100 + [3] * 100, [0.99] * 100 + [0.9] * 10 + [0.1] * 90, model="M")
    assert said(advice.why_not_screen(evaluated(frame, inspection_cost=30).models[0])) == (
        "Screening with M would cost 6,700 USD, with its misses. Allow a miss rate of only 10 %, "
        "and it would cost 3,000 USD."
    )
