import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.metrics import curve_sums
from tests.benchmarks.peers import seven_problems
from tests.support import P, graded_objects, model_json, noisy

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
GRADES = [1, 2, 3, 4]


def near(value):
    return pytest.approx(value, rel=1e-9, abs=1e-11)


def check_point(point, labels, called):
    tn, fp, fn, tp = metrics.confusion_matrix(labels, called, labels=[False, True]).ravel()
    assert [point[key] for key in ("tp", "fp", "fn", "tn")] == [tp, fp, fn, tn]
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        labels, called, labels=[True, False], zero_division=np.nan
    )
    keys = ("ppv", "npv", "sensitivity", "specificity", "f1")
    for key, value in zip(keys, [*precision, *recall, f1[0]], strict=True):
        assert point[key] == (None if math.isnan(value) else near(value))
    is_defined = len(set(labels)) == len(set(called)) == 2
    assert point["mcc"] == (near(metrics.matthews_corrcoef(labels, called)) if is_defined else None)


def check_curves(frame):
    found = model_json(frame)["problems"].values()
    for problem, (labels, scores) in zip(found, seven_problems(frame), strict=True):
        chances = np.where(labels, scores, 1 - scores).clip(1e-15)
        assert problem["log_loss"] == (near(-np.log(chances).mean()) if len(labels) else None)
        if len(set(labels)) < 2:
            assert [problem[key] for key in ("auc", "average_precision", "youden", "zero_fp")] == [
                None
            ] * 4
            continue
        assert problem["auc"] == near(metrics.roc_auc_score(labels, scores))
        assert problem["average_precision"] == near(metrics.average_precision_score(labels, scores))
        false_rate, true_rate, cutoffs = metrics.roc_curve(labels, scores, drop_intermediate=False)
        expected = {
            "youden": cutoffs[(true_rate - false_rate).round(13).argmax()],
            "zero_fp": cutoffs[false_rate == 0][-1],
        }
        for name, cutoff in expected.items():
            assert problem[name]["cutoff"] == (None if math.isinf(cutoff) else cutoff)
            check_point(problem[name], labels, scores >= cutoff)


@given(graded_objects(), st.sampled_from([1, 3, 1000]))
def test_curves_and_their_points(frame, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(curve_sums, "_BLOCK", block)  # so that small tables cross blocks too
        check_curves(frame)


@pytest.mark.parametrize("decimals", [2, 9])
def test_400_000_objects_do_not_overflow(decimals):
    check_curves(noisy(400_000, decimals=decimals))


@given(graded_objects())
def test_the_four_grade_figures(frame):
    true, predicted, found = frame["true_grade"], frame["predicted_grade"], model_json(frame)
    overall = found["overall"]
    assert found["confusion"] == metrics.confusion_matrix(true, predicted, labels=GRADES).tolist()
    assert overall["accuracy"] == near(metrics.accuracy_score(true, predicted))
    assert overall["balanced_accuracy"] == near(metrics.balanced_accuracy_score(true, predicted))
    for average in ("macro", "weighted"):
        assert overall[f"{average}_f1"] == near(metrics.f1_score(true, predicted, average=average))
    varied = min(true.nunique(), predicted.nunique()) > 1
    assert overall["mcc"] == (near(metrics.matthews_corrcoef(true, predicted)) if varied else None)
    if len({*true, *predicted}) > 1:
        kappa = metrics.cohen_kappa_score(true, predicted, labels=GRADES, weights="quadratic")
        assert overall["quadratic_kappa"] == near(kappa)
    else:
        assert overall["quadratic_kappa"] is None
    if (frame[P] > 0).all(axis=None):
        assert overall["log_loss"] == near(metrics.log_loss(true, frame[P], labels=GRADES))
    check_point(found["problems"]["fit_vs_unfit"]["as_graded"], true <= 2, predicted <= 2)
    check_point(found["problems"]["unfit_vs_rest"]["as_graded"], true == 3, predicted == 3)


@given(graded_objects())
def test_the_papers_identities_hold_with_no_false_positives(frame):
    for problem in model_json(frame)["problems"].values():
        if (point := problem["zero_fp"]) and point["tp"]:
            j = point["tp"] / (point["tp"] + point["fn"])
            assert point["youden_j"] == near(j)
            assert point["mcc"] == near(math.sqrt(j * point["tn"] / (point["tn"] + point["fn"])))
            assert point["f1"] == near(2 / (1 + 1 / j))
            assert point["dor"] is None


@given(graded_objects(), st.sampled_from([0.0501, 0.1501, 0.5001]))
def test_the_headline_follows_the_three_steps(frame, tolerance):
    for problem in model_json(frame, tolerance=tolerance)["problems"].values():
        basis = "as_graded"
        if problem["youden"]:
            best, clean = problem["youden"]["youden_j"], problem["zero_fp"]["youden_j"]
            basis = "zero_fp" if clean > 0 and best - clean < tolerance else "youden"
        point, metric = problem[basis], None
        if (j := point["youden_j"]) and j > 0:
            gaps = {key: round(abs(point[key] - j), 12) for key in ("f1", "nmcc")}
            metric = min(gaps, key=gaps.get) if min(gaps.values()) < tolerance else None
        assert problem["recommended"] == {"metric": metric, "basis": basis}


@given(graded_objects(), st.integers(0, 100))
def test_row_order_changes_nothing(frame, seed):
    found = model_json(frame)
    assert model_json(frame.sample(frac=1, random_state=seed)) == found
    json.dumps(found, allow_nan=False)


def test_other_settings_sort_nothing_again(monkeypatch):
    results, settings = read_results(noisy(500)), Settings(tolerance=0.02, costs=np.ones((4, 4)))
    first, expected = evaluate(results), evaluate(results, settings).to_dict()
    monkeypatch.setattr("inspection_app.core.metrics.measurement.sweep", None)
    assert first.with_settings(settings).to_dict() == expected


def test_the_drawn_outline_keeps_the_ends_the_marks_and_the_shape():
    found = evaluate(read_results(noisy(100_000, decimals=9))).models[0].fit_vs_unfit.curve
    outline, steps, summary = found.outline, found.steps, found.summary
    assert len(outline) < 1000
    assert {np.inf, summary.youden, summary.zero_fp, found.scores[0]} <= set(steps.cutoffs[outline])
    x, y = steps.counts(outline).roc()
    assert np.trapezoid(y, x) == pytest.approx(summary.auc, abs=1e-4)
