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
        ("amount", {0: "0", 0.00001234: "0.0000123", 99.96: "100", 999_999.4: "999,999"}),
        ("amount", {999_999.6: "1 M", 2_845_000: "2.85 M", -475_557_500: "−476 M"}),
        ("amount", {999_600_000: "1 bn", 1.5e12: "1.5 tn", 2.5e18: "2,500,000 tn"}),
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


def test_a_share_at_a_glance_is_never_rounded_to_all():
    texts = {0.0934: "9.3 %", 0.8523: "85 %", 0.996: "99.6 %", 1: "100 %", -10.141: "−1,014 %"}
    assert {value: said(Number(value, "share", rough=True)) for value in texts} == texts
    assert said(Number(0.99, "share", (0.927, 0.9996))) == "99.0 % (92.7 to >99.9 %)"


@given(st.floats(1e6, 1e15))
def test_money_is_rounded_to_three_digits_and_its_tooltip_is_not(value):
    number = Number(value, "amount")
    digits, name = said(number).split()
    read = float(digits.replace(",", "")) * {"M": 1e6, "bn": 1e9, "tn": 1e12}[name]
    assert read == pytest.approx(value, rel=0.005)
    assert float(number.in_full.replace(",", "")) == pytest.approx(value, rel=1e-11)


def test_a_price_that_was_typed_is_not_rounded():
    assert said(numbers.price(1_234_567.5, "UAH")) == "1,234,567.5 UAH"
