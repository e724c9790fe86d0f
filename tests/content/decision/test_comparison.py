import pandas as pd
from scipy import stats

from inspection_app.content.decision import comparison
from inspection_app.core.metrics.resampling import GradedIntervals
from tests.content.cases import (
    CHOSEN,
    CONTEST,
    COSTS,
    DEAR,
    FAIR_TEST,
    GOOD,
    PROVISO,
    auc_with_range,
    delong,
    evaluated,
    grades_only,
    objects,
    said,
    stock,
    with_a_clear_lead,
)

# Of 1,300 pairs, Base orders 1,130.5 rightly, Sharp 1,194.5 and Twin 1,133.
BETTER = "Sharp separates fit from unfit better than Base: its AUC is higher by 0.049."
ONLY = "Unfit objects passed as fit by one model only:"
EACH = "The best rule of each keeps the miss limit."
FIRST = "ranks first: its best rule keeps the miss limit at a cost of"


def delong_p(a, b):
    lead, error = delong(a, b)
    return 2 * stats.norm.sf(abs(lead) / error)


def pair(evaluation, at=0):
    return said(comparison.pair_text(evaluation, evaluation.comparisons[at]))


def ranking(evaluation):
    return comparison.ranking_table(evaluation, resampled=False)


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
    evaluation = stock("Twin", "Base", "Sharp", **CONTEST)
    first, lead, as_graded = said(comparison.best_model(evaluation))
    assert first == f"These models are level in cost, within chance: Sharp, Base, Twin. {EACH}"
    assert lead.startswith("The best rule of Sharp costs 1,620 USD less than that of Base.")
    # Base and Twin miss 9 of 20, which is above 25 % beyond chance. Sharp misses 3.
    assert as_graded == "▲ As graded, with no rule, 2 of the 3 models fail the miss limit."
    table = ranking(evaluation)
    assert [row[:8] for row in said(table)] == [
        ["1", "Sharp", "Screening cut-off", "35", "1", "1", "5,860", "31 %"],
        ["1", "Base", "Screening cut-off", "54", "1", "1", "7,480", "12 %"],
        ["1", "Twin", "Screening cut-off", "58", "1", "1", "7,800", "8.2 %"],
    ]
    # Sharp's F1 = 120 / 128, and its MCC = (60 * 17 - 3 * 5) / sqrt(63 * 65 * 20 * 22) = 0.749.
    assert [row[8:] for row in said(table)[:2]] == [
        [auc_with_range("Sharp"), "0.938", "0.874"],
        [auc_with_range("Base"), "0.896", "0.757"],
    ]
    assert table.headers[2:] == [
        *("Best rule", "Inspections", "Unfit deferred", "Emergency deferred"),
        *("Cost, USD", "Saving", "AUC", "F1", "nMCC"),
    ]
    assert said(table.note).endswith("Ranges are 90 % confidence intervals.")
    unchecked = stock("Base", "Sharp", **CONTEST, selected="unknown")
    assert said(comparison.best_model(unchecked))[0].endswith(f"Sharp, Base. {EACH[:-1]}{PROVISO}")


def test_each_range_in_the_ranking_stands_by_its_own_figure():
    evaluation = evaluated(objects(), objects(model="Sharp"), **CONTEST)
    vars(evaluation.model("Base"))["intervals"] = GradedIntervals(f1=(0.8, 0.9), nmcc=(0.6, 0.7))
    assert said(comparison.ranking_table(evaluation))[1][9:] == [
        "0.896 (0.800–0.900)",
        "0.757 (0.600–0.700)",
    ]


def test_a_model_with_grades_alone_ranks_first_on_a_price_that_is_shown():
    # At 35 % and two models, 3 of 20 may be missed: P = 0.044. Sharp flags 22, and deferring the
    # rest costs 2,360 + 400 + 1,520. Base defers A and B: 34 * 200 + 2,530.
    frames = objects(), grades_only(objects(model="Sharp"))
    evaluation = evaluated(*frames, max_miss_rate=0.35, inspection_cost=200)
    assert said(comparison.best_model(evaluation))[0].endswith(f"Sharp, Base. {EACH}")
    assert [row[:7] for row in said(ranking(evaluation))] == [
        ["1", "Sharp", "Inspect what it flags", "22", "3", "2", "8,680"],
        ["1", "Base", "Screening cut-off", "34", "2", "1", "9,330"],
    ]


def test_a_model_with_grades_alone_that_is_not_proven_saves_nothing():
    evaluation = evaluated(grades_only(objects(model="Sharp")), objects(), **CONTEST)
    assert [row[1:8] for row in said(ranking(evaluation))] == [
        ["Base", "Screening cut-off", "54", "1", "1", "7,480", "12 %"],
        ["Sharp", "Inspect all (no model)", "85", "0", "0", "8,500", "0 %"],
    ]


def test_no_model_leads_where_none_is_worth_using():
    nobody = "No model leads: for each, the best rule is to inspect every object."
    chosen = stock("Base", "Sharp", **CONTEST, selected="by-model")
    assert said(comparison.best_model(chosen)) == [nobody, f"{CHOSEN} {FAIR_TEST}"]
    assert [row[0] for row in said(ranking(chosen))] == ["1", "1"]
    assert said(comparison.best_model(stock("Base", "Sharp", **DEAR))) == [nobody]


def test_the_costs_change_the_ranking():
    # Twin inspects 4 more than Base, and spares grading them 1 where they are 2.
    costs = (COSTS[0], (150, 0, 40, 60), *COSTS[2:])
    for settings, order in [({}, ["Base", "Twin"]), ({"costs": costs}, ["Twin", "Base"])]:
        table = ranking(stock("Base", "Twin", **CONTEST, **settings))
        assert [row[1] for row in said(table)] == order


def test_equal_models_share_a_place():
    evaluation = evaluated(objects(GOOD, "One"), objects(GOOD, "Other"))
    assert said(comparison.best_model(evaluation)) == [  # 31 * 40 + 400
        "No model leads alone: the best rule of One keeps the miss limit at a cost of 1,640 USD.",
        "The best rule of Other costs the same.",
    ]
    assert [row[0] for row in said(ranking(evaluation))] == ["1", "1"]
    assert pair(evaluation)[0] == (
        "The two have the same AUC. The difference could be chance (DeLong: p = 1.000)."
    )
    assert said(comparison.best_model(stock()))[0].startswith("There is one model.")


def test_a_model_does_not_rank_first_for_having_graded_fewer_objects():
    # Inspecting the 34 of kinds C, D and E costs less than Base's 7,480, but more for each object.
    evaluation = evaluated(grades_only(objects(model="Few")[51:]), objects(), **CONTEST)
    assert said(comparison.best_model(evaluation)) == [
        "The models graded different objects (Base: 85; Few: 34), so their costs are not "
        "comparable, and no lead is claimed.",
        "They are listed by the cost of their best rule for each object.",
    ]
    table = ranking(evaluation)
    assert table.headers[6] == "Cost for each object"
    assert [(row[1], row[6]) for row in said(table)] == [("Base", "88"), ("Few", "100")]


def test_a_clear_lead_ranks_first():
    first, _ = said(comparison.best_model(with_a_clear_lead()))
    assert first.startswith(f"Base {FIRST} 1,640")
