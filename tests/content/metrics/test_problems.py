from sklearn import metrics

from inspection_app.content.metrics import problems
from inspection_app.core.metrics.problems import PROBLEMS
from tests.content.cases import auc_with_range, base, grades_only, model_of, objects, said
from tests.support import P, table


def from_matrix(*rows):
    cells = [
        (t + 1, g + 1) for t, row in enumerate(rows) for g, n in enumerate(row) for _ in range(n)
    ]
    true, graded = zip(*cells, strict=True)
    return model_of(table(true, predicted=graded))


def seven_problems():
    """Each one's name, and its objects' truth, the model's call and its score."""
    frame = objects()
    true, graded = frame["true_grade"].astype(int), frame["predicted_grade"]
    p1, p2, p3, p4 = (frame[name] for name in P)
    yield "Fit or unfit", true <= 2, graded <= 2, p1 + p2
    for name, grade, score in [
        ("Normal or satisfactory", 1, p1 / (p1 + p2)),
        ("Unfit or emergency", 3, p3 / (p3 + p4)),
    ]:
        own = true.isin([grade, grade + 1])
        yield name, true[own] == grade, graded[own] <= grade, score[own].round(12)
    for grade, name in enumerate(["Normal", "Satisfactory", "Unfit", "Emergency"], 1):
        yield f"{name} or any other grade", true == grade, graded == grade, frame[P[grade - 1]]


def test_the_seven_problems_agree_with_scikit_learn():
    rows = said(problems.problems_table(base()))
    for row, problem, (name, truth, call, score) in zip(
        rows, PROBLEMS, seven_problems(), strict=True
    ):
        figures = (
            metrics.f1_score(truth, call),
            (metrics.matthews_corrcoef(truth, call) + 1) / 2,
            metrics.roc_auc_score(truth, score),
            metrics.average_precision_score(truth, score),
            metrics.log_loss(truth, score),
        )
        printed = [f"{it:.3f}" for it in figures]
        assert [row[0], *(cell[:5] for cell in row[1:6])] == [name, *printed]
        facts = said(problems.card(base(), problem).text)[0]
        assert facts.startswith(f"As graded: F1 {printed[0]}, nMCC {printed[1]}.")
    assert [rows[0][3], *rows[0][6:]] == [auc_with_range("Base"), "nMCC", "Balanced cut-off"]
    assert problems.problems_table(base()).headers[1:6] == [
        "F1 as graded",
        "nMCC as graded",
        "AUC",
        "Average precision",
        "Log loss",
    ]


def test_grades_alone_leave_the_curves_figures_undefined():
    row = said(problems.problems_table(model_of(grades_only(objects()))))[0]
    assert row == ["Fit or unfit", "0.896", "0.757", "—", "—", "—", "both", "As graded"]


def test_what_the_weakest_grade_costs():
    # Grade 3: 6 * 400 + 2 * 70.
    assert said(problems.cost_of_weakest_grade(base())) == (
        "Its grades for those objects cost 2,540 USD, of 8,200 USD for all."
    )
    assert problems.cost_of_weakest_grade(from_matrix([2], [0, 3])) == ""


def test_where_it_fails():
    # J is 0.473, 0.636 and 11 / 13 + 3 / 7 - 1 = 0.275. Grades: 26 / 34, 23 / 31, 5 / 13, 3 / 7.
    assert said(problems.weak_spots(base()))[1:] == [
        "The weakest decision is “Unfit or emergency”: 4 of the 7 objects that are truly "
        "4 emergency land on the wrong side.",
        "The model is weakest on grade 3 unfit: it finds 5 of 13.",
    ]


def test_weakness_is_a_share_and_not_a_count():
    # 2 of 3 normal objects are graded wrongly, and 5 of 50 satisfactory ones.
    model = from_matrix([1, 2], [5, 45], [0, 0, 4], [0, 0, 0, 4])
    assert said(problems.weak_spots(model))[1:] == [
        "The weakest decision is “Normal or satisfactory”: 2 of the 3 objects that are truly "
        "1 normal land on the wrong side.",
        "The model is weakest on grade 1 normal: it finds 1 of 3.",
    ]


def test_of_equally_weak_grades_the_worse_is_named():
    model = from_matrix([2, 2], [0, 5], [0, 0, 5], [0, 0, 1, 1])
    assert said(problems.weakest_grade(model)).endswith("grade 4 emergency: it finds 1 of 2.")


def test_no_weak_spot():
    assert said(problems.weak_spots(from_matrix([2], [], [0, 0, 3])))[1:] == [
        "The model makes no error at any decision that can be judged.",
        "The model gives every object its true grade.",
    ]
    assert said(problems.weak_spots(from_matrix([2, 1])))[1:] == [
        "No decision can be judged: all objects have one true grade.",
        "The model is weakest on grade 1 normal: it finds 2 of 3.",
    ]


def test_every_metric_at_every_point():
    shown = problems.points_table(base())
    row = dict(zip(shown.headers, said(shown)[1], strict=True))
    assert [row[it] for it in ("Problem", "Point", "Cut-off", "TP", "FP", "FN", "TN")] == [
        *("Fit or unfit", "Balanced cut-off", "0.9"),
        *("49", "2", "16", "18"),
    ]
    assert (row["F1"], row["Specificity"], len(shown.rows)) == ("0.845", "0.900", 21)


def test_the_weakest_decision_is_not_flattered_by_a_common_side():
    # Grades 1 and 2 have F1 0.95 but J 0.2. Grades 3 and 4 have F1 0.75 and J 0.5.
    model = from_matrix([40], [4, 1], [0, 0, 3, 1], [0, 0, 1, 3])
    assert "“Normal or satisfactory”: 4 of the 5" in said(problems.weakest_decision(model))


def test_an_unfit_grade_with_errors_is_named_before_a_weaker_fit_one():
    model = from_matrix([1, 2], [0, 5], [0, 1, 3], [0, 0, 1, 4])
    assert said(problems.weakest_grade(model)) == (
        "Among the unfit, the model is weakest on grade 3 unfit: it finds 3 of 4."
    )
