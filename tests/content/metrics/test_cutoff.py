from inspection_app.content.metrics import cutoff
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, ONE_VS_REST
from tests.content.cases import (
    NEEDS_PROBABILITIES,
    base,
    counts_in,
    grades_only,
    model_of,
    objects,
    said,
)


def outcome(problem, index):
    return cutoff.at_cutoff(base(), problem, base().problems[problem].curve.point(index))


def test_a_cutoff_between_fit_and_unfit():
    shown = outcome(FIT_VS_UNFIT, 2)  # A and B pass: 34 * 40 + 2,080 + 450
    assert said(shown.lead) == [
        "At the cut-off 0.9: 2 of 20 unfit objects passed as fit, and 16 of 65 fit ones flagged.",
        "Inspecting the 34 objects below it and deferring the rest costs 3,890 USD, against 3,400 "
        "USD for inspecting all.",
    ]
    assert counts_in(shown.matrix) == [[49, 16], [2, 18]]
    assert said(shown.matrix.caption) == "▲ The unfit objects passed as fit cost 2,400 USD."
    assert dict(said(shown.metrics)) == {
        "F1": "0.845",  # 98 / 116
        "nMCC": "0.783",
        "Youden index J": "0.654",
        "Sensitivity (recall)": "0.754",  # 49 / 65
        "Specificity": "0.900",
        "Precision (PPV)": "0.961",  # 49 / 51
        "Negative predictive value": "0.529",  # 18 / 34
        "Accuracy": "0.788",  # 67 / 85
        "Balanced accuracy": "0.827",
        "MCC": "0.566",  # 850 / sqrt(65 * 20 * 51 * 34)
        "Odds ratio": "27.6",  # 882 / 32
    }


def test_where_nothing_passes():
    shown = outcome(FIT_VS_UNFIT, 0)
    assert said(shown.lead)[0] == (
        "Where nothing is positive: 0 of 20 unfit objects passed as fit, and 65 of 65 fit ones "
        "flagged."
    )
    assert dict(said(shown.metrics))["Precision (PPV)"] == "—"


def test_a_cutoff_of_another_problem_has_no_cost():
    shown = outcome(ONE_VS_REST[3], 1)  # kind E
    assert said(shown.lead)[0] == (
        "At the cut-off 0.6: 3 of 78 wrongly taken for 4 emergency, and 4 of 7 overlooked."
    )
    cells = [cell for row in shown.matrix.cells for cell in row]
    assert counts_in(shown.matrix) == [[3, 4], [3, 75]]
    assert [len(cell.objects.objects(base().output)) for cell in cells] == [3, 4, 3, 75]
    assert [cell.row_share for cell in cells] == [3 / 7, 4 / 7, 3 / 78, 75 / 78]
    assert {cell.cost for cell in cells} == {None}


def test_the_marked_cutoffs():
    assert cutoff.marked_indices(base(), FIT_VS_UNFIT) == {
        "zero_fp": 0,
        "screening": 1,
        "youden": 2,
    }
    for model in base(selected="by-model"), base(guarantee_by="material"):
        assert "screening" not in cutoff.marked_indices(model, FIT_VS_UNFIT)


def test_grades_alone_have_no_cutoff_to_move():
    shown = cutoff.as_graded(model_of(grades_only(objects())), FIT_VS_UNFIT)
    assert said(shown.lead) == ["There is no cut-off to move.", NEEDS_PROBABILITIES]
    assert counts_in(shown.matrix) == [[60, 5], [9, 11]]
