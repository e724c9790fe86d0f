import pytest

from inspection_app.content.blocks import is_danger
from inspection_app.content.study import objects
from inspection_app.core.decision.cells import EVERYTHING, FLAGGED, MISSED, GradeCell, ScoreCell
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from tests.content.cases import base, said, stock


def test_the_missed_objects_come_worst_first():
    table = objects.selected(base().output, MISSED).table("")
    rows = said(table)
    assert [row[0][:2] for row in rows] == ["A4", "C4", "C4", "B3", *["C3"] * 5]
    assert dict(zip(said(table.headers), rows[3], strict=True)) == {
        "Object": "B3-1",
        "True grade": "3 unfit",
        "Model's grade": "▲ 2 satisfactory",
        "Probability unfit (3–4)": "10.0 %",
        "p(1 normal)": "30.0 %",
        "p(2 satisfactory)": "60.0 %",
        "p(3 unfit)": "8.0 %",
        "p(4 emergency)": "2.0 %",
        "material": "steel",
    }
    assert sum(is_danger(row[2]) for row in objects.selected(base().output, EVERYTHING)) == 9


@pytest.mark.parametrize(
    ("selection", "lead"),
    [
        (EVERYTHING, "85 tested objects."),
        (MISSED, "Unfit passed as fit: 9 of 85 objects."),
        (FLAGGED, "Fit objects flagged: 5 of 85 objects."),
        (GradeCell((2,), (1,)), "Truly 3 unfit, graded 2 satisfactory: 6 of 85 objects."),
        (GradeCell((0, 1, 3), (2,)), "Truly 1, 2, 4, graded 3 unfit: 5 of 85 objects."),
        (
            ScoreCell((2, 3), FIT_VS_UNFIT, 0.9, at_or_above=True),
            "Truly unfit (3–4); Score for fit (1–2) at least 0.9: 2 of 85 objects.",
        ),
        (
            ScoreCell((0, 1), FIT_VS_UNFIT, 0.9, at_or_above=False),
            "Truly fit (1–2); Score for fit (1–2) below 0.9: 16 of 85 objects.",
        ),
        (
            ScoreCell((0, 1), FIT_VS_UNFIT, None, at_or_above=False),
            "Truly fit (1–2), where nothing is positive: 65 of 85 objects.",
        ),
    ],
)
def test_a_list_says_what_it_holds(selection, lead):
    found = len(objects.selected(base().output, selection))
    assert said(objects.selection_lead(base().output, selection, found)) == lead


def test_another_grading_is_named_and_shown_beside_the_models():
    cell = GradeCell((3,), (1,), base().least_cost)
    assert objects.selection_name(cell) == (
        "Truly 4 emergency, graded 2 satisfactory (Least-cost grading)"
    )
    (row,) = objects.selected(base().output, cell)
    assert said(row[:4]) == ["A4-1", "4 emergency", "▲ 1 normal", "▲ 2 satisfactory"]


def test_where_two_models_disagree():
    table = objects.disputed(*stock("Base", "Sharp").results.models)
    assert table.title == "They disagree on 27 objects"  # 5 + 2 + 1 + 5 + 14
    assert table.headers[:4] == ["Object", "True grade", "Base", "Sharp"]
    assert [row[:4] for row in said(table)[1:4]] == [
        ["C4-2", "4 emergency", "▲ 2 satisfactory", "3 unfit"],
        ["D4-1", "4 emergency", "3 unfit", "▲ 2 satisfactory"],
        ["C3-1", "3 unfit", "▲ 2 satisfactory", "3 unfit"],
    ]
