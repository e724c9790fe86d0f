import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from inspection_app import Settings, evaluate
from inspection_app.content.decision import advice, verdict
from inspection_app.core.metrics.resampling import GradedIntervals
from inspection_app.core.settings import PLACEHOLDER_COSTS
from tests.content.cases import (
    CHOSEN,
    CONFUSION,
    COSTS,
    FAILING_GROUPS,
    FAIR_TEST,
    GOOD,
    PROVISO,
    SEEMS_CHOSEN,
    SHIFTED,
    UNSURE,
    base,
    counts_in,
    evaluated,
    failing_in_groups,
    grades_only,
    lower,
    model_of,
    objects,
    said,
    share_with_range,
    stock,
    upper,
    with_uninspected,
)
from tests.support import P, from_counts, study_of

WITHIN = (
    f"With 90 % confidence the miss rate is at most {upper(1, 30)}, within the allowed 20 %. "
    "This supports your decision, and certifies no structure."
)
NO_SAVING = "Inspecting what it flags costs no less than inspecting every object."


def box(model):
    shown = verdict.verdict_box(model)
    return [*said(shown), shown.box]


def steps(evaluation):
    """What the advice says after its sentence."""
    return said(advice.advice_text(evaluation, evaluation.models[0]))[3:]


def tiles(model):
    return said(verdict.headline_tiles(model, GradedIntervals()))


def test_failing_quotes_the_lower_bound():
    assert verdict.tested_on(base()) == "Base, tested on 85 objects"
    assert box(base()) == [
        "▲ 9 of 20 unfit objects passed as fit, 3 of them emergency",
        "The model's own grades fail the miss limit. With 90 % confidence the miss rate is at "
        f"least {lower(9, 20)}, above the allowed 20 %.",
        "danger",
    ]


def test_meeting_quotes_the_upper_bound():
    model = model_of(objects(GOOD))
    assert box(model) == [
        "▲ 1 of 30 unfit objects passed as fit",
        f"Meets the miss limit. {WITHIN}",
        "good",
    ]
    assert verdict.warnings(model) == []


def test_not_proven_quotes_the_upper_bound():
    assert box(model_of(objects(UNSURE))) == [
        "▲ 2 of 20 unfit objects passed as fit",
        "Not proven to meet the miss limit. With 90 % confidence the miss rate may be as high as "
        f"{upper(2, 20)}, and 20 % is allowed. These objects do not settle it either way.",
        "warning",
    ]


@pytest.mark.parametrize(
    ("unfit", "words"),
    # With no miss the bound is 1 - 0.05 ** (1 / n): 5.034 % for 58, and 4.951 % for 59.
    [(58, "may be as high as 5.03 %, and 5 % is"), (59, "at most 4.95 %, within the allowed 5 %")],
)
def test_a_bound_never_reads_as_the_limit(unfit, words):
    shown = box(model_of(from_counts(9, 0, 0, unfit), max_miss_rate=0.05, confidence=0.95))
    assert shown[0] == f"0 of {unfit} unfit objects passed as fit"
    assert words in shown[1]


def test_with_no_unfit_object_nothing_is_measured():
    model = model_of(objects({"A": (5, 2)}))
    assert box(model) == [
        "No object is truly unfit, so the miss rate cannot be measured",
        "Not proven to meet the miss limit. The allowed miss rate is 20 %, with 90 % confidence.",
        "warning",
    ]
    assert tiles(model)["Miss rate"] == ["—", "Undefined: no object is truly unfit."]
    assert said(verdict.graded_metrics(model, GradedIntervals()))["nMCC as graded"] == [
        "—",
        "Undefined: the model, or the truth, puts all objects on one side.",
    ]


def test_meeting_is_conditional_until_the_choice_of_objects_is_stated():
    unchecked = model_of(objects(GOOD), selected="unknown")
    assert box(unchecked)[1:] == [f"Meets the miss limit{PROVISO} {WITHIN}", "warning"]
    alike = with_uninspected(objects(GOOD), A=25, B=16, D=21, E=10)
    assert box(model_of(alike, selected="unknown")) == box(unchecked)
    assert box(model_of(alike))[1:] == [f"Meets the miss limit. {WITHIN}", "good"]
    assert (
        verdict.verdict_sentence(base(selected="unknown"))
        == "The model's own grades fail the miss limit."
    )


@pytest.mark.parametrize("reduced", [pd.DataFrame, grades_only])
@pytest.mark.parametrize(("selected", "why"), [("by-model", CHOSEN), ("unknown", SEEMS_CHOSEN)])
def test_objects_that_the_model_chose_prove_nothing(selected, why, reduced):
    evaluation = evaluated(reduced(with_uninspected(objects(GOOD), A=60)), selected=selected)
    model = evaluation.models[0]
    assert box(model)[1:] == [f"Not proven to meet the miss limit. {why}", "warning"]
    assert tiles(model)["Miss rate"] == ["3.3 %", "1 of 30"]
    assert steps(evaluation) == [FAIR_TEST]
    assert verdict.warnings(model) == []


def test_failing_stands_whoever_chose():
    assert box(base(selected="by-model")) == box(base())
    assert steps(stock(selected="by-model"))[0] == f"{CHOSEN} {FAIR_TEST}"


def test_new_objects_that_score_differently_spoil_the_all_clear():
    model = model_of(with_uninspected(objects(GOOD), E=60))
    assert box(model)[1:] == [f"Meets the miss limit. {WITHIN}", "warning"]
    assert said(verdict.warnings(model)) == [SHIFTED]


def test_an_object_written_three_times_counts_once():
    # Counted by rows, 6 of 60 would meet the limit.
    evaluation = evaluated(pd.concat([objects(UNSURE)] * 3))
    model = evaluation.models[0]
    assert box(model) == box(model_of(objects(UNSURE)))
    assert verdict.tested_on(model) == "Base, tested on 70 objects in 210 rows"
    assert tiles(model)["Miss rate"] == ["10 %", f"upper bound {upper(2, 20)}"]
    notice = verdict.notices(evaluation, model).paragraphs[0]
    assert notice.text.startswith("Base: 70 ids are repeated")
    assert notice.tone == "warning"


def test_warning_that_inspecting_all_is_cheaper():
    # It defers 41 objects for 400, so it saves where an inspection costs more than 9.76.
    cheap, dear = (model_of(objects(GOOD), inspection_cost=it) for it in (9, 10))
    assert (said(verdict.warnings(cheap)), box(cheap)[2]) == ([NO_SAVING], "warning")
    assert (said(verdict.warnings(dear)), box(dear)[2]) == ([], "good")


def test_warning_that_most_of_the_passed_are_unfit():
    # It passes 2 fit objects and 3 unfit ones, and 3 of 63 meets the limit.
    model = model_of(from_counts(2, 3, 0, 60))
    assert said(verdict.warnings(model))[0] == (
        "Most of the objects that it passes as fit are unfit: 60.0 %."
    )
    assert (model.safety.verdict, box(model)[2]) == ("meets", "warning")
    assert "Most" not in str(verdict.warnings(model_of(from_counts(3, 3, 0, 60))))


def test_warning_that_the_rest_hide_the_emergencies():
    # 3 of 64 meets the limit. For 3 of 4 the lower bound is 32 %.
    model = model_of(objects({"A": (300, 0, 0, 3), "D": (0, 0, 60, 1)}))
    assert said(verdict.warnings(model)) == [
        "For emergency objects alone it fails the limit: 3 of 4 are passed as fit.",
        "Its grades fail the limit where material is “steel”.",
    ]
    assert (model.safety.verdict, box(model)[2]) == ("meets", "warning")


def test_tiles():
    assert share_with_range(9, 69) == "13.0 % (7.0–21.7 %)"
    assert share_with_range(5, 65) == "7.7 % (3.1–15.5 %)"
    assert tiles(base()) == {
        "Miss rate": ["45 %", f"upper bound {upper(9, 20)}"],
        "Emergency miss rate": ["43 %", f"3 of 7; upper bound {upper(3, 7)}"],
        "Cost, USD": ["8,200", "as graded, with no inspection"],
        "Unfit among the passed": ["13 % (7.0–22 %)", "9 of 69"],
        "Fit objects flagged": ["7.7 % (3.1–15 %)", "5 of 65"],
    }
    shown = verdict.headline_tiles(base(), GradedIntervals()).tiles
    assert [it.value.danger for it in shown] == [True, True, False, False, False]
    assert "With 90 % confidence, the true rate is at most" in said(shown[0].help)
    assert said(verdict.intervals_note(base())) == ("Ranges are 90 % confidence intervals.")
    assert counts_in(verdict.graded_matrix(base())) == CONFUSION


def test_placeholder_costs_are_called_so():
    # By rows: 7 + 2, 4 + 6 + 4, 120 + 4 and 100 + 160 + 10.
    assert tiles(base(costs=PLACEHOLDER_COSTS, cost_unit=""))["Cost (placeholder)"] == [
        "417",
        "as graded, with no inspection",
    ]


def test_the_tiles_ranges_are_those_of_scipys_bootstrap():
    frame, model = objects(), base()
    true, graded = frame["true_grade"].astype(int) - 1, frame["predicted_grade"] - 1

    def figures(true, graded, axis):
        tp, fp, fn, tn = (
            (one & other).sum(axis)
            for one in (graded < 2, graded >= 2)
            for other in (true < 2, true >= 2)
        )
        mcc = (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        return np.array(
            [np.array(COSTS)[true, graded].sum(axis), 2 * tp / (2 * tp + fp + fn), (mcc + 1) / 2]
        )

    ranges = stats.bootstrap(
        (true, graded), figures, paired=True, confidence_level=0.9, method="percentile", rng=1
    ).confidence_interval
    cost, f1, nmcc = zip(*ranges, strict=True)
    shown = verdict.headline_tiles(model, model.intervals).tiles[2]
    assert shown.value.interval == pytest.approx(cost, rel=0.06)
    first, second = verdict.graded_metrics(model, model.intervals).tiles
    # F1 = 120 / 134. MCC = (60 * 11 - 9 * 5) / sqrt(69 * 65 * 20 * 16) = 0.513.
    assert (first.label, first.value.text) == ("F1 as graded", "0.896")
    assert (second.label, second.value.text) == ("nMCC as graded", "0.757")
    assert first.value.interval == pytest.approx(f1, abs=0.005)
    assert second.value.interval == pytest.approx(nmcc, abs=0.01)


def test_all_four_grades_together():
    frame = objects()
    pair = frame["true_grade"].astype(int), frame["predicted_grade"]
    low, high = stats.binomtest(57, 85).proportion_ci(0.9)
    assert dict(said(verdict.overall_table(base()))) == {
        "Accuracy": f"0.671 ({low:.3f}–{high:.3f})",
        "Balanced accuracy": f"{metrics.balanced_accuracy_score(*pair):.3f}",
        "Macro F1": f"{metrics.f1_score(*pair, average='macro'):.3f}",
        "Weighted F1": f"{metrics.f1_score(*pair, average='weighted'):.3f}",
        "MCC": f"{metrics.matthews_corrcoef(*pair):.3f}",
        "Quadratic kappa": f"{metrics.cohen_kappa_score(*pair, weights='quadratic'):.3f}",
        "Log loss": f"{metrics.log_loss(pair[0], frame[P]):.3f}",
    }


def test_a_model_is_shown_only_its_own_notices():
    evaluation = evaluated(objects(), grades_only(objects(model="Sharp")))
    with_probabilities, without = (verdict.notices(evaluation, it) for it in evaluation.models)
    assert said(with_probabilities) == []
    assert said(without) == said(verdict.notices(evaluation))
    assert said(without)[0].startswith("Sharp gives grades alone, so it has no curves")


@pytest.mark.parametrize("costs", [{}, {"inspection_cost": 0}, {"costs": np.zeros((4, 4))}])
def test_flagging_everything_meets_the_limit_and_is_no_all_clear(costs):
    model = model_of(from_counts(0, 0, 10, 30), **costs)
    assert (model.safety.verdict, box(model)[2]) == ("meets", "warning")
    assert said(verdict.warnings(model)) == [NO_SAVING]


def test_a_model_is_not_blamed_for_the_objects_that_are_always_inspected():
    assert verdict.warnings(model_of(objects(GOOD), always_inspect=["material=steel"])) == []


def test_no_all_clear_while_a_further_limit_is_not_kept():
    def shown(frame=GOOD, **settings):
        model = model_of(objects(frame), **settings)
        return [*said(verdict.warnings(model)), box(model)[2]]

    # For 0 of 10 the upper bound is 20.6 %.
    assert shown(max_emergency_miss_rate=0.21) == ["good"]
    assert shown(max_emergency_miss_rate=0.1) == [
        "Its grades are not shown to keep the limit of 10 % for emergency objects: 0 of 10 are "
        "passed as fit.",
        "warning",
    ]
    assert shown(guarantee_by="material") == ["It promises nothing for each material.", "warning"]
    assert shown(UNSURE, guarantee_by="material", max_emergency_miss_rate=0.1) == ["warning"]


def test_a_flattering_f1_is_shown_with_what_it_hides():
    def detail(model):
        return said(verdict.graded_metrics(model, GradedIntervals()))["F1 as graded"][1]

    # Passing all 85 scores 130 / 150.
    assert detail(base()) == "It hides the misses: passing every object scores 0.867."
    # The one meets the limit. The other's F1, 4 / 16, is below the 18 of 20 that it catches.
    for honest in objects(GOOD), from_counts(2, 2, 10, 18):
        assert detail(model_of(honest)) == "for “fit or unfit”"


def test_the_cutoff_is_offered_with_the_groups_that_it_fails():
    assert FAILING_GROUPS in steps(evaluated(failing_in_groups(), inspection_cost=200))


def test_a_failing_group_withholds_the_green_box():
    model = model_of(failing_in_groups())
    assert (model.safety.verdict, verdict.verdict_box(model).box) == ("meets", "warning")
    assert "Its grades fail the limit where region is “(empty)”." in said(verdict.warnings(model))


def test_grades_that_the_program_cut_are_not_called_the_models_own():
    frame = objects().assign(score=lambda it: it["p_unfit"] + it["p_emergency"])
    study = study_of(frame[["true_grade", "score"]], columns={"score": "score"}, higher_is="worse")
    model = evaluate(study.results(), Settings(max_miss_rate=0.01)).models[0]
    assert verdict.verdict_sentence(model) == "Grades cut from its score fail the miss limit."


@pytest.mark.parametrize(("emergencies", "shown"), [(9, "—"), (10, "0 %")])
def test_no_miss_among_a_few_is_not_shown_as_zero(emergencies, shown):
    model = model_of(objects({"A": (30, 0, 0, 0), "E": (0, 0, 20, emergencies)}))
    value, detail = tiles(model)["Emergency miss rate"]
    assert (value, detail) == (shown, f"0 of {emergencies}; upper bound {upper(0, emergencies)}")
