import numpy as np
import pytest

from inspection_app.content.decision import cost
from inspection_app.progress import unwatched
from tests.content.cases import (
    CONFUSION,
    GOOD,
    base,
    counts_in,
    grades_only,
    model_of,
    objects,
    said,
    series,
)


def test_the_gradings_are_explained_and_none_is_advised():
    assert said(cost.gradings_text(base())) == [  # 7,400 / 8,200
        "With no inspection, the model's grades cost 8,200 USD, 90 % of it for unfit objects "
        "passed as fit.",
        "The gradings below inspect nothing, and are here only for comparison.",
        "“One grade for all” is grade 3 unfit. Least-cost grading gives each object the grade of "
        "lowest expected cost, by the model's probabilities.",
    ]
    # For all alike, grade 4 is cheapest: 25 * 50 + 17 * 60 + 20 * 70.
    assert "is grade 4 emergency." in said(cost.gradings_text(model_of(objects(GOOD))))[2]
    perfect = model_of(objects({"A": [3], "D": (0, 0, 2)}))
    assert said(cost.gradings_text(perfect))[0].endswith("the model's grades cost 0 USD.")


def test_grades_alone_have_no_least_cost():
    model = model_of(grades_only(objects()))
    assert "Least-cost grading needs probabilities" in said(cost.gradings_text(model))[2]


def test_each_grading_is_counted_and_priced():
    matrices = [cost.priced_matrix(it, base().settings) for it in cost.gradings(base())]
    assert [said([it.title, it.caption]) for it in matrices] == [
        ["As graded: cost 8,200 USD", "▲ 9 unfit passed as fit, cost 7,400 USD"],
        ["One grade for all: cost 4,360 USD", "No unfit object is passed as fit here."],
        ["Least-cost grading: cost 4,110 USD", "▲ 1 unfit passed as fit, cost 1,500 USD"],
    ]
    assert [*map(counts_in, matrices)] == [
        CONFUSION,
        [[0, 0, 34, 0], [0, 0, 31, 0], [0, 0, 13, 0], [0, 0, 7, 0]],
        [[0, 26, 6, 2], [0, 4, 17, 10], [0, 0, 6, 7], [0, 1, 1, 5]],
    ]


def test_the_cost_table_has_true_grades_in_rows():
    assert said(cost.cost_table(base().settings)) == [
        ["1 normal", "0", "10", "30", "50"],
        ["2 satisfactory", "20", "0", "40", "60"],
        ["3 unfit", "500", "400", "0", "70"],
        ["4 emergency", "2,000", "1,500", "300", "0"],
    ]


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("As graded", [800 + 74, 8_200, 800 + 740_000]),
        # Where a miss is cheap, all are graded 2: 34 * 10 + (13 * 400 + 7 * 1,500) / 100.
        ("One grade for all", [497, 4_360, 4_360]),
        # Cheap: A is graded 1 and the rest 2, for 100 + 54 + 70 + 45 + 53. Dear: A is graded 3,
        # which costs 1,240 in place of 1,760.
        ("Least-cost grading", [322, 4_110, 3_590]),
    ],
)
def test_if_a_miss_cost_a_hundredth_or_a_hundred_times_as_much(name, totals):
    chart = cost.miss_price_chart(base(), unwatched)
    line, places = series(chart, name), [0, 16, 32]
    assert [chart.x.format(x) for x in line.x[places]] == ["×0.01", "×1", "×100"]
    assert 10 ** line.y[places] == pytest.approx(totals)
    assert [said(line.readout(at)) for at in places] == [
        f"{name}\n×{factor}: {total:,} USD"
        for factor, total in zip((0.01, 1, 100), totals, strict=True)
    ]
    assert [chart.y.format(y) for y in (chart.y.low, chart.y.high)] == ["100", "1\xa0M"]
    assert chart.note == ""


def test_what_costs_nothing_is_not_drawn():
    perfect = model_of(grades_only(objects({"A": [3], "D": (0, 0, 2)})))
    assert cost.miss_price_chart(perfect, unwatched).note == (
        "Not drawn where it costs nothing: As graded."
    )
    free = model_of(objects(), costs=np.zeros((4, 4)))
    assert cost.miss_price_chart(free, unwatched).undefined.startswith("Nothing costs anything")


def test_of_equally_cheap_single_grades_the_worse_is_given():
    # Grade 2 for all costs 2 * 10, and so does grade 1: 1 * 20.
    assert (
        "is grade 2 satisfactory." in said(cost.gradings_text(model_of(objects({"A": (2, 1)}))))[2]
    )
