"""Numbers as people write them: in extra columns, and as costs."""

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from inspection_app import InputError, Settings, read_results
from inspection_app.content.notices import message
from inspection_app.core.written_numbers import as_number
from inspection_app.storage.cost_file import with_typed_costs
from tests.support import table


@given(
    st.decimals(-(10**9), 10**9, places=3) | st.integers(0, 10**7),
    st.sampled_from([("en", "."), ("de", ","), ("uk", ","), ("fr", ","), ("de_CH", ".")]),
)
def test_a_number_comes_back_as_its_country_writes_it(number, country):
    locale, mark = country
    assert as_number(format_decimal(number, locale=locale), mark) == float(number)


@pytest.mark.parametrize(
    "text", ["1,2,3", "12,34,567", "1 2", "1_000", "01.02.2024", "inf", "", "12k"]
)
def test_what_is_no_number(text):
    assert as_number(text) is None


@pytest.mark.parametrize(
    ("separator", "probability", "texts", "expected", "said"),
    [
        (",", "1", ["1,200", "950"], [1200, 950], None),
        (",", "1", ["1,200", "2,5"], [1.2, 2.5], None),
        (",", "1", ["$1,200.50", "1,200,000"], [1200.5, 1_200_000], None),
        (";", "1.0", ["1,200", "950"], [1200, 950], None),
        (";", "1,0", ["1,200", "1 950"], [1.2, 1950], None),
        (";", "1,0", ["1.200", "1.200.000"], [1200, 1_200_000], None),
        (
            ";",
            "1,0",
            ["1.200", "950"],
            [1200, 950],
            "“1.200” in column “x” could be read in two ways. It was read as 1200,",
        ),
        (";", "1", ["1,200", "950"], [1.2, 950], "It was read as 1.2,"),
        ("\t", "1", ["1,200", "950"], [1200, 950], "It was read as 1200,"),
        (",", "1", ["007", "8"], None, None),
    ],
)
def test_an_extra_column_follows_its_own_marks_or_its_file_s(
    separator, probability, texts, expected, said, write
):
    frame = table([1, 1], x=texts, p1=probability, p2=0, p3=0, p4=0)
    results = read_results(write(frame.to_csv(index=False, sep=separator)))
    found = results.models[0].extras["x"].numbers
    assert (found if found is None else found.tolist()) == expected
    assert [said in message(it) for it in results.notices] == [True] * bool(said)


def test_a_workbook_s_real_numbers_keep_their_point(tmp_path):
    table([1, 1], predicted=1, x=[1.234, "2,5"]).to_excel(path := tmp_path / "b.xlsx", index=False)
    assert read_results(path).models[0].extras["x"].numbers.tolist() == [1.234, 2.5]


def first_cost(text):
    return with_typed_costs(f"{text}\t1\t2\t4\n" + "5\t6\t7\t8\n" * 3, Settings()).costs[0][0]


@pytest.mark.parametrize(
    "text", ["$12 000", "12 000 грн", "12000 UAH", "€12.000,00", "US$ 12,000.00", "12'000"]
)
def test_a_cost_may_carry_its_currency(text):
    assert first_cost(text) == 12_000


@pytest.mark.parametrize("text", ["12k", "12 MLN", "$1,200", "12 млн", "-$5"])
def test_a_cost_in_doubt_is_refused(text):
    with pytest.raises(InputError):
        first_cost(text)
