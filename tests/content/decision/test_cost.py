import numpy as np
import pytest

from inspection_app.content.decision import cost
from inspection_app.progress import unwatched
from tests.content.cases import (
    CONFUSION,
    GOOD,
    NEEDS_PROBABILITIES,
    base,
    counts_in,
    drawn,
    grades_only,
    model_of,
    objects,
    said,
    series,
)


def test_least_cost_grading_wins():
    assert said(cost.winner(base())) == [
        "Least-cost grading wins: 4,110 USD, against 8,200 USD as graded and 4,360 USD with no "
        "model.",
        # 8,200 / 85, and 7,400 / 8,200.
        "As graded, that is 96.5 USD for each object. Unfit objects passed as fit cause 90.2 % of "
        "it. “No model” gives every object grade 3 unfit. Least-cost grading gives each object the "
        "grade of lowest expected cost, by the model's probabilities. Costs are in USD.",
    ]


def test_the_models_own_grades_win():
    # With no model, grade 4 is cheapest: 25 * 50 + 17 * 60 + 20 * 70.
    lead, details = said(cost.winner(model_of(objects(GOOD))))
    assert lead == "The model's own grades win: 480 USD, against 3,670 USD with no model."
    assert "every object grade 4 emergency." in details


def test_no_model_wins():
    lead, details = said(cost.winner(model_of(grades_only(objects()))))
    assert lead == "The model saves nothing: 8,200 USD as graded, against 4,360 USD with no model."
    assert "Least-cost grading needs probabilities" in details


def test_each_grading_is_counted_and_priced():
    matrices = [cost.priced_matrix(it, base().settings) for it in cost.gradings(base())]
    assert [said([it.title, it.caption]) for it in matrices] == [
        ["As graded: cost 8,200 USD", "▲ 9 unfit passed as fit, cost 7,400 USD"],
        ["No model: cost 4,360 USD", "No unfit object is passed as fit here."],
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
        ("No model", [497, 4_360, 4_360]),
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
    assert [chart.y.format(y) for y in (chart.y.low, chart.y.high)] == ["100", "1,000,000"]
    assert chart.note == ""


def test_what_costs_nothing_is_not_drawn():
    perfect = model_of(grades_only(objects({"A": [3], "D": (0, 0, 2)})))
    assert cost.miss_price_chart(perfect, unwatched).note == (
        "Not drawn where it costs nothing: As graded."
    )
    free = model_of(objects(), costs=np.zeros((4, 4)))
    assert cost.miss_price_chart(free, unwatched).undefined.startswith("Nothing costs anything")


def test_the_cost_at_each_cutoff():
    chart = cost.cutoff_cost_chart(base())
    line = drawn(chart)
    # Kind by kind is passed, and graded 2: B costs 260 less, C 4,000 more, D 3,060 and E 5,100.
    totals = {0.98: 4_460, 0.9: 4_200, 0.7: 8_200, 0.3: 11_260, 0.1: 16_360}
    assert dict(zip(line.x, line.y, strict=True)) == totals
    assert [said(line.readout(at)) for at in range(5)] == [
        f"cut-off {cutoff}: cost {total:,} USD" for cutoff, total in totals.items()
    ]
    assert [*series(chart, "No model").y] == [4_360, 4_360]
    for name, cutoff in [("Screening cut-off", 0.98), ("Balanced cut-off", 0.9)]:
        assert (*series(chart, name).x, *series(chart, name).y) == (cutoff, totals[cutoff])
    assert cost.cutoff_cost_chart(model_of(grades_only(objects()))).undefined == NEEDS_PROBABILITIES


def test_of_equally_cheap_single_grades_the_worse_is_given():
    # Grade 2 for all costs 2 * 10, and so does grade 1: 1 * 20.
    assert (
        "every object grade 2 satisfactory."
        in said(cost.winner(model_of(objects({"A": (2, 1)}))))[1]
    )
