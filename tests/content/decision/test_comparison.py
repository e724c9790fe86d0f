import pandas as pd
from scipy import stats

from inspection_app.content.decision import comparison
from inspection_app.core.metrics.resampling import GradedIntervals
from tests.content.cases import (
    CHOSEN,
    GOOD,
    PROVISO,
    auc_with_range,
    delong,
    evaluated,
    grades_only,
    objects,
    said,
    share_with_range,
    stock,
)

# Of 1,300 pairs, Base orders 1,130.5 rightly, Sharp 1,194.5 and Twin 1,133.
BETTER = "Sharp separates fit from unfit better than Base: its AUC is higher by 0.049."
ONLY = "Unfit objects passed as fit by one model only:"
FEWEST = "ranks first: to keep the miss limit, it sends the fewest fit objects for inspection"


def delong_p(a, b):
    lead, error = delong(a, b)
    return 2 * stats.norm.sf(abs(lead) / error)


def pair(evaluation, at=0):
    return said(comparison.pair_text(evaluation, evaluation.comparisons[at]))


def ranking(evaluation):
    return comparison.ranking_table(evaluation, dict.fromkeys(evaluation.models, GradedIntervals()))


def test_two_models_in_either_order():
    auc = f"{BETTER} The difference is unlikely to be chance (DeLong: p = "
    auc += f"{delong_p('Base', 'Sharp'):.3f})."
    # 1 against 7: p = 2 * (1 + 8) / 2 ** 8, which is below 0.1.
    misses = "The difference is unlikely to be chance (McNemar: p = 0.070)."
    assert pair(stock("Base", "Sharp")) == [auc, f"{ONLY} 7 by Base, and 1 by Sharp. {misses}"]
    assert pair(stock("Sharp", "Base")) == [auc, f"{ONLY} 1 by Sharp, and 7 by Base. {misses}"]
    stricter = pair(stock("Base", "Sharp", confidence=0.95))
    assert stricter[1].endswith("The difference could be chance (McNemar: p = 0.070).")


def test_at_a_large_p_neither_is_called_better():
    assert (p := delong_p("Base", "Twin")) > 0.6
    assert pair(stock("Base", "Twin")) == [
        "Neither is shown to be ahead, although on these objects the AUC of Twin is 0.002 above "
        f"that of Base. The difference could be chance (DeLong: p = {p:.3f}).",
        f"{ONLY} 0 by Base, and 0 by Twin. The difference could be chance (McNemar: p = 1.000).",
    ]


def test_three_models_are_judged_by_the_adjusted_p():
    evaluation = stock("Base", "Sharp", "Twin")
    first, last, middle = (
        delong_p(*it) for it in [("Base", "Sharp"), ("Base", "Twin"), ("Sharp", "Twin")]
    )
    assert 3 * first < 2 * middle < last, "Holm's factors are then 3, 2 and 1"
    assert pair(evaluation) == [
        f"{BETTER} The difference is unlikely to be chance (DeLong: p = {first:.3f}; adjusted for "
        f"all pairs, p = {3 * first:.3f}).",
        f"{ONLY} 7 by Base, and 1 by Sharp. The difference could be chance (McNemar: p = 0.070; "
        "adjusted for all pairs, p = 0.211).",
    ]
    table = comparison.pairs_table(evaluation, evaluation.models)
    assert said(table) == [
        ["Base", "Sharp", "85", "−0.049", f"{first:.3f}", f"{3 * first:.3f}", "0.070", "0.211"],
        ["Base", "Twin", "85", "−0.002", f"{last:.3f}", f"{last:.3f}", "1.000", "1.000"],
        ["Sharp", "Twin", "85", "0.047", f"{middle:.3f}", f"{2 * middle:.3f}", "0.070", "0.211"],
    ]
    assert table.headers[3:] == [
        "AUC, A − B",
        "p for AUC (DeLong)",
        "adjusted (Holm)",
        "p for misses (McNemar)",
        "adjusted (Holm)",
    ]
    assert table.note.endswith(
        "Above 0.1, the difference could be chance. With several pairs, judge by the adjusted p."
    )
    of_twin = said(comparison.pairs_table(evaluation, evaluation.models[2:]))
    assert [row[:2] for row in of_twin] == [["Base", "Twin"], ["Sharp", "Twin"]]


def test_an_auc_that_leads_only_before_the_adjustment_is_not_called_better():
    p = delong_p("Base", "Sharp")
    shown = pair(stock("Base", "Sharp", "Twin", confidence=1 - 2 * p))[0]
    assert shown.startswith("Neither is shown to be ahead")
    assert "could be chance" in shown


def test_two_models_need_no_adjustment_and_the_level_is_never_rounded_to_nothing():
    evaluation = stock("Base", "Sharp", confidence=0.9999)
    table = comparison.pairs_table(evaluation, evaluation.models)
    assert said(table)[0][3:] == ["−0.049", f"{delong_p('Base', 'Sharp'):.3f}", "0.070"]
    assert table.note.endswith("Above 0.0001, the difference could be chance.")


def test_pairs_that_cannot_be_tested_in_full():
    sharp = objects(model="Sharp")
    assert pair(evaluated(objects(), grades_only(sharp)))[0].startswith("Their AUC cannot be")
    # The first 30 objects are fit.
    assert pair(evaluated(objects(), sharp[:30]))[::2] == [
        "The two models share only 30 objects that can be matched by id. The tests use those "
        "alone.",
        "Their misses cannot be compared: they share no unfit object.",
    ]
    assert pair(evaluated(objects(), sharp[:40]))[1].endswith(
        "There are too few objects, or too little variation, to test the difference."
    )
    assert pair(evaluated(objects()[:30], sharp[30:])) == [
        "The two models share no object that can be matched by id."
    ]
    assert pair(evaluated(objects(), pd.concat([sharp, sharp[:2]])))[0].startswith(
        "The two models share only 83 objects"
    )
    no_ids = evaluated(*(it.drop(columns="object_id") for it in (objects(), sharp)))
    assert "needs an object_id column" in pair(no_ids)[0]


def test_the_ranking():
    evaluation = stock("Base", "Sharp", "Twin")
    assert said(comparison.best_model(evaluation)) == f"Sharp {FEWEST} (24.6 %)."
    table = ranking(evaluation)
    sharp, base, twin = said(table)
    # Sharp's C3 and C4 cost 2,000 + 2,400 less, its D4 1,200 more, and its B1 and B2 230 more.
    # F1 = 120 / 128. MCC = (60 * 17 - 3 * 5) / sqrt(63 * 65 * 20 * 22) = 0.749.
    assert sharp[:5] == ["1", "Sharp", share_with_range(16, 65), "3", share_with_range(3, 20)]
    assert sharp[5:] == ["5,230", auc_with_range("Sharp"), "0.938", "0.874"]
    assert base[:5] == ["2", "Base", share_with_range(35, 65), "9", share_with_range(9, 20)]
    assert base[5:] == ["8,200", auc_with_range("Base"), "0.896", "0.757"]
    assert twin[:3] == ["3", "Twin", share_with_range(39, 65)]
    assert table.headers[2:] == [
        "Fit inspected to keep the limit",
        "Missed as graded",
        "Miss rate as graded",
        "Cost as graded",
        "AUC",
        "F1",
        "nMCC",
    ]
    assert said(table.note).endswith("Ranges are 90 % confidence intervals. Costs are in USD.")
    assert said(comparison.own_grades(evaluation)) == (
        "With their own grades, 0 of the 3 models meet the miss limit. Every model misses about as "
        "many objects at its screening cut-off, so only the number of inspections ranks them."
    )


def test_each_range_in_the_ranking_stands_by_its_own_figure():
    evaluation = stock("Base", "Sharp")
    intervals = GradedIntervals(f1=(0.8, 0.9), nmcc=(0.6, 0.7), cost=(4000, 9000))
    (row,) = said(comparison.ranking_table(evaluation, {evaluation.models[0]: intervals}))
    assert [row[5], *row[7:]] == [
        "8,200 (4,000–9,000)",
        "0.896 (0.800–0.900)",
        "0.757 (0.600–0.700)",
    ]


def test_a_model_with_grades_alone_ranks_first_on_a_price_that_is_shown():
    # At 35 %, Sharp's 3 of 20 meet the limit, and it flags 5. Base's cut-off is 0.9, and sends 16.
    frames = objects(), grades_only(objects(model="Sharp"))
    evaluation = evaluated(*frames, max_miss_rate=0.35)
    assert said(comparison.best_model(evaluation)) == f"Sharp {FEWEST} (7.7 %)."
    table = ranking(evaluation)
    assert [row[:3] for row in said(table)] == [
        ["1", "Sharp", share_with_range(5, 65)],
        ["2", "Base", share_with_range(16, 65)],
    ]
    assert table.note.startswith("No cut-off for Sharp: the grades alone keep the limit")
    meet = "With their own grades, 1 of the 2 models meet the miss limit"
    assert comparison.own_grades(evaluation) == f"{meet}."
    unchecked = evaluated(*frames, max_miss_rate=0.35, selected="unknown")
    assert comparison.own_grades(unchecked) == f"{meet}{PROVISO}"


def test_a_model_with_grades_alone_that_is_not_proven_has_no_price():
    evaluation = evaluated(grades_only(objects(model="Sharp")), objects())
    assert [row[1:3] for row in said(ranking(evaluation))] == [
        ["Base", share_with_range(35, 65)],
        ["Sharp", "—"],
    ]
    assert "Every model" not in comparison.own_grades(evaluation)


def test_with_no_cutoffs_the_cost_ranks():
    evaluation = stock("Base", "Sharp", selected="by-model", max_miss_rate=0.35)
    assert said(comparison.best_model(evaluation)) == (  # 5,230 / 85
        "Sharp ranks first by cost, 61.5 USD for each object: no screening cut-off sets it apart."
    )
    assert [row[2] for row in said(ranking(evaluation))] == ["—", "—"]
    assert comparison.own_grades(evaluation) == (
        f"With their own grades, 0 of the 2 models meet the miss limit. {CHOSEN}"
    )


def test_at_equal_prices_the_cost_ranks():
    # Twin's and Base's cut-offs of 0.9 both send 16. Twin costs 120 + 80 - 40 less: 8,040 / 85.
    best = comparison.best_model(stock("Base", "Twin", max_miss_rate=0.25))
    assert said(best).startswith("Twin ranks first by cost, 94.6 USD for each object")


def test_equal_models_share_a_place():
    evaluation = evaluated(objects(GOOD, "One"), objects(GOOD, "Other"))
    assert said(comparison.best_model(evaluation)) == (
        "These models share the first place: One, Other."
    )
    assert [row[0] for row in said(ranking(evaluation))] == ["1", "1"]
    assert pair(evaluation)[0] == (
        "The two have the same AUC. The difference could be chance (DeLong: p = 1.000)."
    )
    assert said(comparison.best_model(stock())).startswith("There is one model.")


def test_a_model_does_not_rank_first_for_having_graded_fewer_objects():
    # Kinds C, D and E alone cost 5,670: less than 8,200, but 167 for each of their 34 objects.
    few = grades_only(objects(model="Few")[51:])
    assert said(comparison.best_model(evaluated(few, grades_only(objects())))).startswith(
        "Base ranks first by cost, 96.5 USD for each object"
    )
