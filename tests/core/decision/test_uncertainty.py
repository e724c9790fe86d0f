import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats
from sklearn.metrics import f1_score, roc_curve

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.decision.significance import holm
from inspection_app.core.metrics import curve_sums
from inspection_app.core.metrics.resampling import graded_intervals, recommendation_stability
from tests.support import codes, fit_scores, graded_objects, noisy


def components(frame):
    """DeLong's structural components, from every pair of a fit and an unfit object."""
    scores, fit = (
        (frame["p_normal"] + frame["p_satisfactory"]).round(12).to_numpy(),
        frame["true_grade"] <= 2,
    )
    wins = (np.sign(scores[fit][:, None] - scores[~fit]) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


def variance(of_fit, of_unfit):
    return of_fit.var(ddof=1) / len(of_fit) + of_unfit.var(ddof=1) / len(of_unfit)


def compared(*frames):
    named = [frame.assign(model=name) for frame, name in zip(frames, "ABC", strict=False)]
    return evaluate(read_results(pd.concat(named)))


@given(graded_objects())
def test_auc_interval_is_delongs(frame):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(curve_sums, "_BLOCK", 5)
        found = evaluate(read_results(frame)).models[0].fit_vs_unfit.auc_interval
    fit = int((frame["true_grade"] <= 2).sum())
    if min(fit, len(frame) - fit) < 2:
        assert found is None
    else:
        parts = components(frame)
        margin = stats.norm.ppf(0.975) * np.sqrt(variance(*parts))
        assert found == pytest.approx(np.clip(parts[0].mean() + np.array([-margin, margin]), 0, 1))


@pytest.mark.parametrize("shared", [300, 180])
def test_paired_tests_match_by_id(shared):
    a = noisy(300, decimals=2)
    b = noisy(300, seed=1, decimals=2).assign(true_grade=a["true_grade"])
    b.iloc[:150] = a.iloc[:150]
    evaluation = compared(a, b[:shared].sample(frac=1, random_state=0))
    found = evaluation.to_dict()["comparisons"][0]

    a, b = a[:shared], b[:shared]
    gaps = [one - other for one, other in zip(components(a), components(b), strict=True)]
    assert found["objects"] == shared
    assert found["auc_difference"] == pytest.approx(gaps[0].mean())
    assert found["delong_p"] == pytest.approx(
        2 * stats.norm.sf(abs(gaps[0].mean()) / np.sqrt(variance(*gaps)))
    )
    passed = [
        (it.iloc[:, :1:-1].to_numpy().argmax(axis=1) >= 2) & (it["true_grade"] > 2) for it in (a, b)
    ]
    only_a, only_b = int((passed[0] & ~passed[1]).sum()), int((passed[1] & ~passed[0]).sum())
    assert found["mcnemar_p"] == pytest.approx(stats.binomtest(only_a, only_a + only_b).pvalue)
    assert ("partly_shared" in codes(evaluation)) == (shared < 300)


def test_identical_models_give_p_of_one_and_share_a_place():
    evaluation = compared(noisy(500), noisy(500)[::-1])
    pair = evaluation.comparisons[0]
    assert (pair.auc_difference, pair.delong_p, pair.mcnemar_p) == (0, 1, 1)
    assert [evaluation.advice.places[model] for model in evaluation.models] == [1, 1]


def test_a_perfect_model():
    model = evaluate(read_results(fit_scores([2] * 80 + [3] * 80, [0.9] * 80 + [0.1] * 80))).models[
        0
    ]
    assert (model.fit_vs_unfit.auc_interval, model.screening_point.fn) == ((1, 1), 0)
    assert model.intervals.nmcc == (1, 1)
    assert recommendation_stability(model.fit_vs_unfit, Settings()).shares["f1"] == 1


def test_a_single_unfit_object_has_no_variance():
    ids = list("wxyz")
    pair = compared(
        *(fit_scores([2, 2, 2, 3], [0.9, 0.8, 0.7, last], object_id=ids) for last in (0.1, 0.85))
    ).comparisons[0]
    assert (pair.auc_difference, pair.delong_p, pair.mcnemar_p) == (pytest.approx(2 / 3), None, 1)


def test_repeated_or_absent_ids_are_not_paired():
    repeated = compared(pd.concat([noisy(50), noisy(50)[:3]]), noisy(50))
    assert repeated.comparisons[0].objects == 47
    assert "repeated_ids" in codes(repeated)

    nameless = compared(*[noisy(50).drop(columns="object_id")] * 2)
    assert (nameless.comparisons[0].delong_p, nameless.comparisons[0].mcnemar_p) == (None, None)
    assert "pairs_need_ids" in codes(nameless)


def test_holm():
    assert holm([0.01, None, 0.04, 0.03, 0.5]) == pytest.approx([0.04, None, 0.09, 0.09, 0.5])


def test_cell_bootstrap_agrees_with_resampling_objects():
    model = evaluate(read_results(noisy(1000))).models[0]
    true, passed = model.output.true < 2, model.output.predicted < 2
    draws = np.random.default_rng(5).integers(0, 1000, (400, 1000))
    expected = np.quantile([f1_score(true[at], passed[at]) for at in draws], [0.025, 0.975])
    assert model.intervals.f1 == pytest.approx(expected, abs=0.005)
    assert model.intervals == graded_intervals(model.as_graded.confusion, Settings())


@pytest.mark.parametrize("decimals", [2, 6])
def test_stability_agrees_with_resampling_objects(decimals):
    frame, settings = noisy(120, seed=3, decimals=decimals), Settings(tolerance=0.14)
    labels = (frame["true_grade"] <= 2).to_numpy()
    scores = (frame["p_normal"] + frame["p_satisfactory"]).round(12).to_numpy()
    answers = []
    for at in np.random.default_rng(5).integers(0, 120, (1500, 120)):
        false_rate, true_rate, _ = roc_curve(labels[at], scores[at], drop_intermediate=False)
        j = (true_rate - false_rate).round(12)
        clean = np.flatnonzero(false_rate == 0)[-1]
        point = clean if j[clean] > 0 and j.max() - j[clean] < 0.14 else j.argmax()
        p, n = labels[at].sum(), (~labels[at]).sum()
        tp, fp = true_rate[point] * p, false_rate[point] * n
        mcc = (tp * n - fp * p) / np.sqrt(p * n * (tp + fp) * (p + n - tp - fp))
        gaps = {"f1": abs(2 * tp / (tp + fp + p) - j[point]), "nmcc": abs((mcc + 1) / 2 - j[point])}
        answers.append(min(gaps, key=gaps.get) if min(gaps.values()) < 0.14 else None)
    expected = {key: answers.count(key) / len(answers) for key in ("f1", "nmcc", None)}
    assert max(expected.values()) < 0.9, "the case must be a close one"

    problem = evaluate(read_results(frame), settings).models[0].fit_vs_unfit
    assert recommendation_stability(problem, settings).shares == pytest.approx(expected, abs=0.05)


def test_a_perfect_model_with_grades_alone_outranks_noise():
    frame = noisy(600)
    perfect = frame[["object_id", "true_grade"]].assign(predicted_grade=frame["true_grade"])
    assert [model.name for model in compared(frame, perfect).ranking] == ["B", "A"]
