"""Values that cannot be right are pointed out, and never changed."""

import pytest

from inspection_app import evaluate, read_results
from inspection_app.content.study.fields import as_written, column_field
from inspection_app.core.study.column import Column
from tests.support import scored


def notices(**columns):
    frame = scored([1, 2, 3, 4], [0.9, 0.8, 0.2, 0.1], "abcd", **columns)
    found = evaluate(read_results(frame)).to_dict()["notices"]
    return [it["message"] for it in found if it["code"] == "impossible_values"]


def test_the_notice_counts_and_names_them():
    assert notices(year_built=["1960", "4", "", "1200"]) == [
        "“year_built” has 1 value that cannot be right (b: 4). It is used as written."
    ]


@pytest.mark.parametrize(
    ("header", "values", "wrong"),
    [
        ("YEAR_BUILT_027", "1960 9999 0 2020", 2),
        ("Рік побудови", "1960 19600 1970 2020", 1),
        ("deck_width_m", "4.5 -1 0 12", 1),
        ("log_length", "4.5 -1 0 12", 0),
        ("year_rebuilt", "0 1990 1985 2001", 0),
        ("year_built", "1 2 3 4", 0),
        ("year_built", "old 4 new 1990", 0),
    ],
)
def test_only_what_the_header_rules_out_is_doubted(header, values, wrong):
    said = notices(**{header: values.split()})
    assert [f"has {wrong} value" in it for it in said] == [True] * bool(wrong)


def test_a_list_remarks_on_the_value_and_a_crew_s_sheet_keeps_it_as_written():
    years = Column.of(["1960", "4", "1970"])
    shown = [*map(column_field("year_built", years).cell, range(3))]
    assert shown == ["1960", "4 (cannot be right)", "1970"]
    assert as_written("year_built", years).cell(1) == "4"
