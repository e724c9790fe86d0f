"""No promise from objects that the model chose, and a warning when new ones score otherwise."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from inspection_app import InputError, Settings, evaluate, read_results
from inspection_app.core.decision.sampling import check_sampling
from tests.support import codes, fit_scores, table


def stock(tested, outside, **columns):
    """Sixty unfit objects that the model catches, then fit and uninspected ones of these scores."""
    true = [3] * 60 + [2] * len(tested) + [None] * len(outside)
    return fit_scores(true, [*np.linspace(0.1, 0.4, 60), *tested, *outside], **columns)


RISKIEST_ONLY = stock(np.linspace(0.55, 0.7, 40), np.linspace(0.71, 1, 200))
ALIKE = stock(np.linspace(0.6, 1, 240), [*np.linspace(0.1, 0.4, 20), *np.linspace(0.6, 1, 80)])
NONE_OUTSIDE = stock(np.linspace(0.6, 1, 240), [])


@pytest.mark.parametrize(
    ("frame", "selected", "verdict", "notices"),
    [
        (RISKIEST_ONLY, "unknown", "not_proven", {"selected_by_model", "scores_shifted"}),
        (RISKIEST_ONLY, "fairly", "meets", {"scores_shifted"}),
        (ALIKE, "unknown", "meets", {"selection_unchecked"}),
        (ALIKE, "fairly", "meets", set()),
        (ALIKE, "by-model", "not_proven", {"selected_by_model"}),
        (NONE_OUTSIDE, "unknown", "meets", {"selection_unchecked"}),
        (NONE_OUTSIDE, "fairly", "meets", set()),
        (NONE_OUTSIDE, "by-model", "not_proven", {"selected_by_model"}),
    ],
)
def test_what_is_promised(frame, selected, verdict, notices):
    evaluation = evaluate(
        read_results(frame.assign(kind="a")), Settings(selected=selected, by="kind")
    )
    found = evaluation.to_dict()
    model = found["models"][0]
    assert found["settings"]["selected"] == selected
    assert model["safety"]["verdict"] == model["slices"][0]["safety"]["verdict"] == verdict
    assert (model["screening_cutoff"]["point"] is None) == (verdict != "meets")
    assert model["sample_size"] is None, "more objects of the same kind would prove nothing"
    assert {it for it in codes(evaluation) if it.startswith(("select", "scores"))} == notices
    assert evaluation.hangs_on_selection == (selected == "unknown")


def test_a_failure_stands():
    frame = RISKIEST_ONLY.assign(predicted_grade=1)
    assert evaluate(read_results(frame)).models[0].safety.verdict == "fails"


def test_if_one_model_trips_the_test_it_applies_to_all():
    other = NONE_OUTSIDE.assign(model="innocent")
    evaluation = evaluate(read_results(pd.concat([other, RISKIEST_ONLY.assign(model="chooser")])))
    assert evaluation.sampling.look_chosen_by == ("chooser",)
    assert [(it.safety.verdict, it.screening) for it in evaluation.models] == [
        ("not_proven", None)
    ] * 2
    assert evaluation.advice.model_name is None


def test_riskier_new_objects_are_a_shift_and_no_selection():
    evaluation = evaluate(read_results(stock(np.linspace(0.6, 1, 240), np.linspace(0, 0.5, 99))))
    assert (evaluation.support, evaluation.sampling.shifted) == ("unchecked", ("DataFrame",))
    assert evaluation.models[0].safety.verdict == "meets"
    assert not evaluation.models[0].is_clear


def test_without_probabilities_the_grades_are_tested():
    frame = table([3] * 60 + [None] * 60, predicted=[3] * 60 + [1] * 60)
    assert evaluate(read_results(frame)).models[0].safety.verdict == "not_proven"


def test_a_slight_difference_is_not_enough_however_sure():
    for gap, chosen in ((0.09, ()), (0.11, ("DataFrame",))):
        scores = np.linspace(0, 0.8, 6000)
        frame = fit_scores([2] * 6000 + [None] * 6000, [*scores, *(scores + 0.8 * gap)])
        assert check_sampling(read_results(frame)).look_chosen_by == chosen


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(2, 150), st.integers(2, 150), st.floats(-0.3, 0.3))
@pytest.mark.filterwarnings("ignore:ks_2samp")
def test_the_tests_are_kolmogorov_smirnovs(seed, tested, outside, gap):
    rng = np.random.default_rng(seed)
    risks = [
        rng.uniform(0.3, 0.7, tested).round(2),
        (rng.uniform(0.3, 0.7, outside) + gap).round(2),
    ]
    frame = fit_scores([2] * tested + [None] * outside, 1 - np.concatenate(risks))
    found = check_sampling(read_results(frame))
    for side, tripped in (("less", found.look_chosen_by), ("two-sided", found.shifted)):
        test = stats.ks_2samp(*risks, alternative=side)
        assert bool(tripped) == (test.pvalue < 0.01 and round(test.statistic, 12) >= 0.1)


def test_an_unknown_answer_is_refused():
    with pytest.raises(InputError, match="fairly, by-model, unknown"):
        Settings(selected="randomly")


def simulated_stock(rng, size):
    """A fifth are unfit, with scores from Beta(2, 3), so a cut-off's true miss rate is known."""
    unfit = rng.random(size) < 0.2
    return unfit, np.where(unfit, rng.beta(2, 3, size), rng.beta(5, 2, size))


def breaks_its_promise(frame, **settings):
    """Only the cut-off is judged: the grades are all 1, and fail."""
    model = evaluate(read_results(frame.assign(predicted_grade=1)), Settings(**settings)).models[0]
    rule = model.screening
    return bool(rule and stats.beta(2, 3).sf(rule.overall.lowest_deferred) > 0.05)


def test_the_promise_is_kept_when_the_model_chose_the_objects():
    rng, guarded, unguarded = np.random.default_rng(2), 0, 0
    for _ in range(40):
        unfit, scores = simulated_stock(rng, 1000)
        inspected = scores <= np.quantile(scores, rng.uniform(0.2, 0.7))
        frame = fit_scores(np.where(inspected, 2 + unfit, None), scores)
        guarded += breaks_its_promise(frame)
        unguarded += breaks_its_promise(frame, selected="fairly")
    assert guarded == 0
    assert unguarded > 20, "the case must be a dangerous one"


def test_a_fair_sample_is_seldom_taken_for_the_models_choice():
    rng, tripped = np.random.default_rng(3), 0
    for _ in range(200):
        unfit, scores = simulated_stock(rng, 400)
        frame = fit_scores(np.where(rng.random(400) < 0.6, 2 + unfit, None), scores)
        tripped += bool(check_sampling(read_results(frame)).look_chosen_by)
    assert stats.binomtest(tripped, 200, 0.01, alternative="greater").pvalue > 0.05


def test_the_promise_is_kept_when_objects_are_repeated():
    rng, by_id, by_row, trials = np.random.default_rng(4), 0, 0, 150
    for _ in range(trials):
        unfit, scores = simulated_stock(rng, 500)
        frame = pd.concat([fit_scores(2 + unfit, scores, object_id=range(500))] * 5)
        by_id += breaks_its_promise(frame)
        by_row += breaks_its_promise(frame.drop(columns="object_id"))
    assert by_id <= 0.05 * trials
    assert by_row > 0.1 * trials, "the case must be a dangerous one"
