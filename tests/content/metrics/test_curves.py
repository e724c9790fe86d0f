import numpy as np
import pytest

from inspection_app.content.metrics import curves
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, ONE_VS_REST
from tests.content.cases import (
    NEEDS_PROBABILITIES,
    base,
    drawn,
    grades_only,
    model_of,
    objects,
    series,
    stock,
)

# The fit and the unfit objects that pass, as kind after kind does.
FIT, UNFIT = np.array([0, 30, 49, 60, 64, 65]), np.array([0, 1, 2, 9, 15, 20])
AT_09 = (
    "cut-off 0.9\nunfit passed as fit: 2, fit flagged: 16\n"
    "sensitivity 0.754, specificity 0.900, precision 0.961"
)


def test_roc():
    chart = curves.roc_chart(base(), FIT_VS_UNFIT)
    assert (chart.title, chart.note) == ("ROC curve: AUC 0.870 (moderate)", "")  # 1,130.5 / 1,300
    assert (chart.x.label, chart.y.label) == ("Unfit passed as fit", "Fit passed")
    assert drawn(chart).x == pytest.approx(UNFIT / 20)
    assert drawn(chart).y == pytest.approx(FIT / 65)
    assert drawn(chart).readout(2) == AT_09
    assert {it.name: (*it.x, *it.y) for it in chart.series if it.name} == {
        "As graded": (9 / 20, 60 / 65),
        "Balanced cut-off": (2 / 20, 49 / 65),
        "No false positives": (0, 0),
        "Screening cut-off": (1 / 20, 30 / 65),
    }
    assert series(chart, "As graded").readout(0) == (
        "As graded\nunfit passed as fit: 9, fit flagged: 5\n"
        "sensitivity 0.923, specificity 0.550, precision 0.870"
    )


@pytest.mark.parametrize(
    ("above", "words"),
    [(91, "0.910 (high)"), (90, "0.900 (moderate)"), (70, "0.700 (moderate)"), (49, "0.490 (low)")],
)
def test_the_level_of_an_auc(above, words):
    # So many of 100 fit objects score above the one unfit object.
    model = model_of(objects({"A": [above], "C": (0, 0, 1), "E": [100 - above]}))
    chart = curves.roc_chart(model, FIT_VS_UNFIT)
    assert chart.title == f"ROC curve: AUC {words}"
    assert ("may be swapped" in chart.note) == (above < 50)


def test_precision_and_recall():
    chart, precision = (
        curves.precision_recall_chart(base(), FIT_VS_UNFIT),
        FIT[1:] / (FIT + UNFIT)[1:],
    )
    assert chart.title == f"Precision and recall: average {np.diff(FIT) @ precision / 65:.3f}"
    assert (chart.x.label, chart.y.label) == ("Fit passed (recall)", "Precision")
    assert drawn(chart).x == pytest.approx(FIT / 65)
    assert drawn(chart).y[1:] == pytest.approx(precision)
    assert drawn(chart).steps


def test_each_model_has_its_own_line():
    roc, precision = curves.overlaid_charts(stock("Base", "Sharp").ranking, FIT_VS_UNFIT)
    assert series(roc, "Base").readout(2) == f"Base\n{AT_09}"
    assert (series(roc, "Sharp").x[1], series(roc, "Sharp").y[1]) == (1 / 20, 49 / 65)
    assert (series(precision, "Sharp").x[1], series(precision, "Sharp").y[1]) == (49 / 65, 49 / 50)


def test_the_spread_of_scores():
    chart, bins = curves.histogram_chart(base(), FIT_VS_UNFIT), [39, 36, 28, 12, 4]
    fit, unfit = series(chart, "truly fit (1–2)"), series(chart, "truly unfit (3–4)")
    assert fit.y[bins] == pytest.approx(np.diff(FIT) / 65)
    assert unfit.y[bins] == pytest.approx(np.diff(UNFIT) / 20)
    assert unfit.readout(28) == "0.7–0.725\ntruly unfit (3–4): 7"
    assert [*series(chart, "Balanced cut-off").x, *series(chart, "Screening cut-off").x] == [
        0.9,
        0.98,
    ]


@pytest.mark.parametrize(
    "chart", [curves.roc_chart, curves.precision_recall_chart, curves.histogram_chart]
)
def test_a_missing_curve_says_why(chart):
    assert chart(model_of(grades_only(objects())), FIT_VS_UNFIT).undefined == NEEDS_PROBABILITIES
    all_fit, start = model_of(objects({"A": (5, 2)})), "There is no curve: no object is truly"
    assert chart(all_fit, FIT_VS_UNFIT).undefined == f"{start} unfit (3–4)."
    assert chart(all_fit, ONE_VS_REST[3]).undefined == f"{start} 4 emergency."
