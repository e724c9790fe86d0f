import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inspection_app import InputError, Settings
from inspection_app.storage.cost_file import save_costs, with_costs_from
from tests.support import ROOT

SAVED = ROOT / "tests" / "saved"
COSTS = ((0, 1, 2, 4), (1, 0, 2, 4), (250, 200.125, 0, 2), (1e6, 800, 10, 0))


@pytest.mark.parametrize("unit", ["", "грн", "=1+1", 'k"€, net'])
def test_a_cost_table_comes_back_whole(unit, tmp_path):
    settings = Settings(costs=COSTS, cost_unit=unit)
    save_costs(settings, tmp_path / "c.csv")
    assert with_costs_from(tmp_path / "c.csv", Settings(cost_unit="old")) == settings


@given(
    st.lists(
        st.lists(st.integers(1, 4) | st.floats(0, 1e15), min_size=4, max_size=4),
        min_size=4,
        max_size=4,
    )
)
@example([[1, 2, 3, 4]] * 4)
def test_any_costs_come_back(tmp_path, costs):
    save_costs(Settings(costs=costs), tmp_path / "c.csv")
    assert with_costs_from(tmp_path / "c.csv", Settings()) == Settings(costs=costs)


def test_a_released_cost_table_still_opens():
    assert with_costs_from(SAVED / "costs-1.csv", Settings()) == Settings(
        costs=COSTS, cost_unit="грн"
    )


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("-1", "row 3, column 2"),
        ("", "row 3, column 2"),
        ("nan", "row 3"),
        ("1,200", "two ways"),
        ("25.000", "two ways"),
        ("1;2", "Four rows"),
    ],
)
def test_a_bad_cost_is_refused(cell, words, write):
    with pytest.raises(InputError, match=words):
        with_costs_from(write(f"0;1;2;4\n1;0;2;4\n25;{cell};0;2\n100;80;10;0\n"), Settings())


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3,4\n0,1,2,4\n1,0,2,4\n25,20,0,2\n",
        "1,0,1,2\n2,1,0,2\n3,25,20,0\n4,100,80,10\n",
        "assigned \\ true,1,2,3,4\n1,0,1,25,100\n2,1,0,20,80\n3,2,2,0,10\n4,4,4,2,0\n",
    ],
)
def test_labels_are_not_taken_for_costs_nor_columns_for_rows(text, write):
    with pytest.raises(InputError, match="not a usable cost table"):
        with_costs_from(write(text), Settings())
