from inspection_app import Settings
from inspection_app.content import words


def test_costs_say_how_far_they_are_the_engineers_own():
    assert words.costs_note(Settings()).startswith("Costs are placeholders in relative units")
    one_row_changed = ((0, 1, 2, 4), (1, 0, 2, 4), (25, 20, 0, 2), (900, 800, 70, 0))
    assert words.costs_note(Settings(costs=one_row_changed, cost_unit="UAH")) == (
        "9 of the 12 costs of an error are still the placeholders."
    )
    assert words.costs_note(Settings(costs=[[0, 1, 7, 7], *[[7] * 4] * 3])) == ""
