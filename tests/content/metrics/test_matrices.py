import pytest

from inspection_app.content.metrics import matrices
from inspection_app.core.metrics.problems import PROBLEMS
from tests.content.cases import CONFUSION, COSTS, base, counts_in, said

BY_KEY = {problem.key: problem for problem in PROBLEMS}


def matrix_of(key):
    return matrices.problem_matrix(BY_KEY[key], base().as_graded, base().settings, "")


def test_the_four_grades():
    matrix = matrices.grade_matrix(base().as_graded, base().settings, "")
    assert (matrix.row_axis, matrix.column_axis) == ("True grade", "Model's grade")
    for true, row in enumerate(matrix.cells):
        for graded, cell in enumerate(row):
            count = CONFUSION[true][graded]
            assert (cell.count, cell.cost) == (count, count * COSTS[true][graded])
            assert cell.row_share == count / sum(CONFUSION[true])
            assert (cell.is_right, cell.is_miss) == (true == graded, true >= 2 > graded)
            assert len(cell.objects.objects(base().output)) == count
    assert said(matrix.caption) == "▲ 9 unfit passed as fit, cost 7,400 USD"
    assert matrix.caption.tone == "danger"


@pytest.mark.parametrize(
    ("key", "counts", "misses"),
    [
        ("fit_vs_unfit", [[60, 5], [9, 11]], [[0, 0], [9, 0]]),
        ("normal_vs_satisfactory", [[26, 8], [4, 27]], [[0, 0], [0, 0]]),
        ("unfit_vs_emergency", [[11, 2], [4, 3]], [[6, 0], [3, 0]]),
        ("normal_vs_rest", [[26, 8], [5, 46]], [[0, 0], [1, 8]]),
        ("satisfactory_vs_rest", [[23, 8], [15, 39]], [[0, 0], [8, 1]]),
        ("unfit_vs_rest", [[5, 8], [5, 67]], [[0, 6], [0, 3]]),
        ("emergency_vs_rest", [[3, 4], [3, 75]], [[0, 3], [0, 6]]),
    ],
)
def test_every_problem_shows_where_its_misses_are(key, counts, misses):
    matrix = matrix_of(key)
    assert counts_in(matrix) == counts
    assert [[cell.misses for cell in row] for row in matrix.cells] == misses
    assert said(matrix.caption) == (
        "No unfit object is passed as fit here."
        if key == "normal_vs_satisfactory"
        else "▲ 9 unfit passed as fit, cost 7,400 USD"
    )


def test_cells_are_named_and_marked():
    fit = matrix_of("fit_vs_unfit")
    assert fit.rows == fit.columns == ["fit (1–2)", "unfit (3–4)"]
    assert [(it.name, it.cost, it.is_miss, it.mark) for row in fit.cells for it in row] == [
        ("fit, passed (TP)", 70 + 80, False, ""),
        ("fit flagged (FN)", 30 + 120 + 60, False, ""),
        ("unfit passed as fit (FP)", 7_400, True, ""),
        ("unfit, caught (TN)", 140 + 300, False, ""),
    ]
    worse = matrix_of("unfit_vs_emergency")
    assert worse.columns == ["3 or better", "4 emergency"]
    assert [(it.name, it.mark) for row in worse.cells for it in row] == [
        ("not graded worse (TP)", "▲ 6 as fit"),
        ("graded worse (FN)", ""),
        ("graded better (FP)", "▲ 3 as fit"),
        ("not graded better (TN)", ""),
    ]
    assert matrix_of("normal_vs_satisfactory").columns == ["1 normal", "2 or worse"]
    names = [it.name for row in matrix_of("unfit_vs_rest").cells for it in row]
    assert names == ["found (TP)", "overlooked (FN)", "wrongly given (FP)", "not given (TN)"]
