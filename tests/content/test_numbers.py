import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inspection_app.content import numbers
from inspection_app.content.numbers import Number
from inspection_app.language import set_language
from tests.content.cases import said


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("share", {0: "0 %", 0.0004: "<0.1 %", 0.4567: "45.7 %", 0.9996: ">99.9 %", 1: "100 %"}),
        ("metric", {-0.0004: "0.000", -0.25: "−0.250", 1234.56: "1,234.6"}),
        ("amount", {0: "0", 0.00001234: "0.0000123", 99.96: "100", 475_557_500.4: "475,557,500"}),
        ("cutoff", {0.800000026822: "0.800000026822", 1e-7: "0.0000001", 1: "1"}),
        ("p", {0.0009: "<0.001", 0.001: "0.001", 0.6: "0.600"}),
        ("count", {0: "0", 70_081: "70,081"}),
        ("exact", {1234.5678: "1,234.5678"}),
    ],
)
def test_each_kind_of_figure(kind, texts):
    assert {value: said(Number(value, kind)) for value in texts} == texts
    assert said(Number(None, kind)) == "—"


def test_a_range_and_ukrainian_separators():
    assert said(Number(0.45, "share", (0.2587, 0.6531))) == "45.0 % (25.9–65.3 %)"
    set_language("uk")
    assert said(Number(1234.56)) == "1 234,6"


@example(249, 500)
@given(st.integers(1, 998), st.integers(-5_000, 5_000).filter(bool))
def test_a_bound_is_printed_on_its_own_side_of_the_limit(thousandths, gap):
    limit = thousandths / 1_000
    printed = float(said(numbers.percent_beside(limit + gap / 1e7, limit)).strip("<>% "))
    assert (printed - thousandths / 10) * gap > 0
