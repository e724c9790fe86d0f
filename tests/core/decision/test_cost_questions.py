from dataclasses import replace

from inspection_app import Settings
from inspection_app.core.decision.cost_questions import Prices, cost_table_from, prices_in

PRICES = Prices(
    missed_unfit=900, missed_emergency=8_000, needless_restriction=30, needless_closure=70
)


def test_four_prices_fill_the_table():
    assert cost_table_from(PRICES) == (
        (0, 0, 30, 70),
        (0, 0, 30, 70),
        (900, 900, 0, 40),
        (8_000, 8_000, 1_000, 0),
    )
    assert prices_in(cost_table_from(PRICES)) == PRICES


def test_a_closure_cheaper_than_a_restriction_earns_nothing():
    costs = cost_table_from(replace(PRICES, needless_closure=10))
    assert Settings(costs=costs).costs[2] == (900, 900, 0, 0)
