import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspection_app import InputError
from inspection_app.core.study.ids import match_ids
from inspection_app.id_questions import IdAnswers


def matched(known, written, **options):
    """Returns, for each written id, the known one, None, or the tuple of those in doubt."""
    found = match_ids(np.array(known, object), np.array(written, object), **options)
    pairs = zip(written, found.places, strict=True)
    return [found.doubts.get(it, known[at] if at >= 0 else None) for it, at in pairs]


@pytest.mark.parametrize(
    ("known", "written"),
    [
        ("N1", "n1"),
        ("007", "7"),
        ("7", "007"),
        ("0", "000"),
        ("101", "101.0"),
        ("101", "101,00"),
        ("101.0", "101"),
        ("007", "'007"),
        ("B-17", "B - 17"),
        ("AB 12", "ab12"),
        ("1234567", "1\xa0234\xa0567"),
        ("MOCT-1", "МОСТ-1"),
        ("000A12", "A12"),
        ("north_007", "North_7"),
    ],
)
def test_near(known, written):
    assert matched(["x", known], [written]) == [known]
    assert matched(["x", known], [written], answers=IdAnswers(are_exact=True)) == [None]


@pytest.mark.parametrize(
    ("known", "written"),
    [
        ("10", "1"),
        ("1 12", "11 2"),
        ("12.01", "12.1"),
        ("B-1", "B1"),
        ("", ""),
        ("", "0"),
        ("", "'"),
    ],
)
def test_other_objects(known, written):
    assert matched(["x", known], [written]) == [None]


@pytest.mark.parametrize(
    ("known", "written", "candidates"),
    [
        (["007", "7"], "7", ("007", "7")),
        (["007", "07"], "7", ("007", "07")),
        (["12.10", "12.1"], "12.1", ("12.10", "12.1")),
        (["12.10"], "12,1", ("12.10",)),
        (["1E5", "100000"], "100000", ("1E5", "100000")),
        (["1E5"], "1.00E+05", ("1E5",)),
        (["4410270000001236"], "4410270000001230", ("4410270000001236",)),
        (["4410270000001236"], "4410270000001240", ("4410270000001236",)),
        (["ab", "AB"], "Ab", ("ab", "AB")),
        (["321000000000000017"], "3.21E+17", ()),
    ],
)
def test_in_doubt(known, written, candidates):
    assert matched(known, [written]) == [candidates]
    assert matched(known, [written], answers=IdAnswers(meant={written: known[0]})) == [known[0]]


def test_a_file_that_keeps_such_ids_elsewhere_is_believed():
    assert matched(["007", "7", "008"], ["7", "008"]) == ["7", "008"]
    assert matched(["12.1", "12.10", "3.20"], ["12.1", "3.20"]) == ["12.1", "3.20"]
    assert matched(["12.1", "12.10", "3"], ["12.1", "3.0"]) == [("12.10", "12.1"), "3"]


def test_two_spellings_in_one_table_may_be_two_objects_unless_none_can_be_new():
    assert matched(["7"], ["7", "007"]) == ["7", ("7",)]
    assert matched(["7"], ["7", "007"], may_be_new=False) == ["7", "7"]
    assert matched(["7"], ["7", "007"], answers=IdAnswers(meant={"007": "007"})) == ["7", None]


def test_an_answer_that_names_no_object_is_refused():
    with pytest.raises(InputError, match="no object has that id"):
        matched(["a"], ["b"], answers=IdAnswers(meant={"b": "c"}))


IDS = st.lists(st.text("0127.,Ee+aA' \n", max_size=4), max_size=12)


@given(IDS, IDS)
def test_exact_matching_against_a_plain_search(known, written):
    arrays = (np.array(it, object) for it in (known, written))
    places = match_ids(*arrays, IdAnswers(are_exact=True)).places
    assert places.tolist() == [known.index(it) if it and it in known else -1 for it in written]


@given(IDS)
def test_the_stocks_own_ids_are_never_in_doubt(known):
    assert matched(known, known[::-1]) == [it or None for it in known[::-1]]


@given(
    st.lists(
        st.from_regex(r"0{0,2}[127]{1,2}(\.[12]?0)?", fullmatch=True), min_size=1, unique=True
    ),
    st.data(),
)
def test_a_spreadsheet_never_moves_a_row_to_another_object(known, data):
    sent = data.draw(st.lists(st.sampled_from(known), min_size=1))
    back = [f"{float(it):g}" for it in sent]
    for own, found in zip(sent, matched(known, back, may_be_new=False), strict=True):
        assert own in found if isinstance(found, tuple) else found == own


def test_a_separator_of_thousands_is_not_taken_for_a_fraction():
    known = ["1", "2", "1000", "2000", "1234"]
    assert matched(known, ["1,000", "2.000", "1,234"]) == [("1", "1000"), ("2", "2000"), ("1234",)]


def test_a_part_of_an_id_can_be_in_doubt():
    assert matched(["M1_12.10", "M1_12.1", "M2_3"], ["M1_12.1", "M2_3.0"]) == [
        ("M1_12.10", "M1_12.1"),
        "M2_3",
    ]
