import pytest

from inspection_app.content.metrics import matrices
from inspection_app.core.metrics.problems import PROBLEMS
from tests.content.cases import CONFUSION, COSTS, base, counts_in, model_of, objects, said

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
    assert not any(cell.is_right and cell.misses for row in matrix.cells for cell in row)


@pytest.mark.parametrize(
    ("key", "caption"),
    [
        ("fit_vs_unfit", "▲ The unfit objects passed as fit cost 7,400 USD."),
        ("normal_vs_satisfactory", "“2 or worse” includes 5 graded 3 or 4."),
        (
            "unfit_vs_emergency",
            "▲ “3 or better” includes those passed as fit: 6 of the 11, and 3 of the 4.",
        ),
        # 2,000 for an emergency graded 1; 1,500 for one graded 2, and 400 for an unfit object.
        ("normal_vs_rest", "▲ Of the 5 wrongly given, 1 unfit passed as fit: cost 2,000 USD."),
        (
            "satisfactory_vs_rest",
            "▲ Of the 15 wrongly given, 8 unfit passed as fit: cost 5,400 USD.",
        ),
        ("unfit_vs_rest", "▲ Of the 8 overlooked, 6 passed as fit: cost 2,400 USD."),
        ("emergency_vs_rest", "▲ Of the 4 overlooked, 3 passed as fit: cost 5,000 USD."),
    ],
)
def test_a_caption_speaks_of_its_own_matrix(key, caption):
    shown = matrix_of(key).caption
    assert (said(shown), shown.tone == "danger") == (caption, caption.startswith("▲"))


def test_with_no_miss_no_caption_is_red():
    model = model_of(objects({"A": (3, 1), "D": (0, 0, 2, 1)}))
    assert [
        said(matrices.problem_matrix(it, model.as_graded, model.settings, "").caption)
        for it in PROBLEMS
    ] == [
        *("No unfit object is passed as fit here.", "", ""),
        *["No error here passes an unfit object as fit."] * 4,
    ]


def test_cells_are_named():
    fit = matrix_of("fit_vs_unfit")
    assert fit.rows == fit.columns == ["fit (1–2)", "unfit (3–4)"]
    assert [(it.name, it.cost, it.is_miss) for row in fit.cells for it in row] == [
        ("fit, passed (TP)", 70 + 80, False),
        ("fit flagged (FN)", 30 + 120 + 60, False),
        ("unfit passed as fit (FP)", 7_400, True),
        ("unfit, caught (TN)", 140 + 300, False),
    ]
    worse = matrix_of("unfit_vs_emergency")
    assert worse.columns == ["3 or better", "4 emergency"]
    assert [(it.name, it.is_right) for row in worse.cells for it in row] == [
        ("no alarm (TP)", False),
        ("false alarm (FN)", False),
        ("emergency overlooked (FP)", False),
        ("emergency found (TN)", True),
    ]
    assert matrix_of("normal_vs_satisfactory").columns == ["1 normal", "2 or worse"]
    names = [it.name for row in matrix_of("unfit_vs_rest").cells for it in row]
    assert names == ["found (TP)", "overlooked (FN)", "wrongly given (FP)", "the rest (TN)"]
