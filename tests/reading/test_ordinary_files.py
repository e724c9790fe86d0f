"""Files as registers, tools and offices write them, which must read as a clean one does."""

import csv
import io
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspection_app import read_results
from inspection_app.content.notices import message
from inspection_app.core.grades import KEYS
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.questions.registers import suspect_by_name
from inspection_app.reading.reader import Request, read
from tests.reading.helpers import printed_options, refusal

REMARKS = st.text('ab 3,;"\n', max_size=14).map(lambda it: f"x{it}x")


def codes(results):
    return [it.code for it in results.notices]


def remarks_of(results):
    return results.models[0].extras["remark"].values.tolist()


@given(st.lists(REMARKS, min_size=4, max_size=4), st.sampled_from(",;\t"), st.booleans())
def test_valid_csv_is_read_whatever_its_remarks_hold(write, remarks, separator, is_broken):
    text = io.StringIO()
    header = ["id", "True\ngrade" if is_broken else "actual", "pred", "remark", "lanes", "spans"]
    rows = [[f"b{at}", 3, 1, it, 2, 2] for at, it in enumerate(remarks)]
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([header, *rows])
    assert remarks_of(read_results(write(text.getvalue()))) == remarks


def test_an_outline_longer_than_the_csv_module_allows(write):
    remarks = ["two\nlines", "30 50, " * 30_000]
    frame = pd.DataFrame({"actual": [3, 1], "pred": [1, 1], "remark": remarks})
    assert remarks_of(read_results(write(frame.to_csv(index=False)))) == remarks


def test_a_remark_that_may_hide_a_row_is_read_with_a_warning(write):
    results = read_results(write('actual;pred;remark\n1;1;x\n3;1;"a\nrust; cracks; leaks"\n'))
    assert remarks_of(results) == ["x", "a\nrust; cracks; leaks"]
    assert "row 3: a cell in quotation marks" in message(results.notices[0])


@given(st.lists(st.sampled_from(["A, B", "SMITH'S", '12" PIPE', "", "O'NEIL, N"]), min_size=1))
def test_text_in_single_quotes(write, remarks):
    rows = (f"b{at},'{it}',3,1\r\n" for at, it in enumerate([*remarks, "END"]))
    results = read_results(write("".join(["id,remark,actual,pred\r\n", *rows])))
    assert remarks_of(results) == [*remarks, "END"]


def test_a_leading_apostrophe_and_a_length_in_feet_are_no_pair(write):
    results = read_results(write("id,actual,pred,remark\n'007,3,1,12'\n'008,1,1,x\n"))
    assert (results.models[0].ids.tolist(), remarks_of(results)) == (["'007", "'008"], ["12'", "x"])


@pytest.mark.parametrize("column", ["actual", "pred", "p1"])
@pytest.mark.parametrize("row", [0, 2])
def test_true_among_numbers_is_an_invalid_row(column, row):
    cells = {"actual": 1, "pred": 1, "p1": 1.0, "p2": 0.0, "p3": 0.0, "p4": 0.0}
    frame = pd.DataFrame([cells] * 3, dtype=object)
    frame.loc[row, column] = True
    (left_out,) = read_results(frame, skip_invalid=True).sources[0].left_out
    assert (left_out.rows, left_out.column) == ((row + 2,), column)


def scored(order, header="score_{number}", grades=KEYS):
    """Return a good model's table whose columns hold these grades' probabilities, and those."""
    random = np.random.default_rng(1)
    true = np.arange(80) % 4
    probabilities = np.array([random.dirichlet(1 + 6 * np.eye(4)[it]) for it in true])
    names = np.array(grades)
    columns = {
        header.format(number=at + 1, index=at, key=KEYS[at]): probabilities[:, grade]
        for at, grade in enumerate(order)
    }
    told = {"truth": names[true], "predicted": names[probabilities.argmax(axis=1)]}
    return pd.DataFrame(told | columns), probabilities.T


def answered(frame, options):
    """Return the model, read with printed options that are all --column or all --scale."""
    if options[0] == "--scale":
        return read_results(frame, scale=options[1])
    return read_results(frame, columns=dict(it.split("=") for it in options[1::2]))


@pytest.mark.parametrize("order", [*permutations(range(4))][1:])
def test_probabilities_in_any_other_order_are_asked_about(order):
    frame, right = scored(order, "p_{key}")
    reordered, kept = (answered(frame, it) for it in printed_options(refusal(frame)))
    assert reordered.models[0].probabilities == pytest.approx(right)
    warning = "probabilities_out_of_order"
    assert (warning in codes(reordered), warning in codes(kept)) == (False, True)


def test_with_no_predicted_grade_the_true_ones_show_the_alphabetical_order():
    frame, right = scored((3, 0, 1, 2))
    frame = frame.drop(columns="predicted")
    found = answered(frame, printed_options(refusal(frame))[0])
    assert found.models[0].probabilities == pytest.approx(right)


@pytest.mark.parametrize("grades", [KEYS, (1, 2, 3, 0)])
@pytest.mark.parametrize("has_probabilities", [True, False])
def test_classes_numbered_from_0_are_offered_the_alphabetical_order(grades, has_probabilities):
    frame, right = scored((3, 0, 1, 2), "prob_{index}", grades)
    frame = frame if has_probabilities or grades == KEYS else frame[["truth", "predicted"]]
    assert ["--scale", "alphabetical-from-0"] in printed_options(refusal(frame))
    model = read_results(frame, scale="alphabetical-from-0").models[0]
    assert model.true.tolist() == [0, 1, 2, 3] * 20
    assert model.predicted.tolist() == right.argmax(axis=0).tolist()


def test_a_model_that_grades_one_step_more_cautiously_is_not_asked_about():
    frame, right = scored(range(4))
    cautious = np.minimum(right.argmax(axis=0) + 2, 4)
    assert len(read_results(frame.assign(predicted=cautious)[cautious < 4]).models[0]) > 20


@pytest.mark.parametrize("header", ["condition_{key}_scores", "rf {number} prob (test)"])
def test_the_grade_may_stand_inside_a_header(header):
    frame, right = scored(range(4), header)
    assert read_results(frame).models[0].probabilities == pytest.approx(right)


@pytest.mark.parametrize(
    ("other", "is_one"),
    [("random_forest", True), ("RandomForest", True), ("Random Forest 2", False)],
)
def test_a_name_in_two_spellings_can_be_made_one_model(other, is_one):
    models = ["Random Forest", "Random Forest", other]
    frame = pd.DataFrame({"id": [*"abc"], "model": models, "actual": 3, "pred": 1})
    assert ("maybe_one_model" in codes(read_results(frame))) == is_one
    found = {it.name: len(it) for it in read_results(frame, one_model=True).models}
    assert found == ({"Random Forest": 3} if is_one else {"Random Forest": 2, other: 1})


def test_files_about_the_same_objects_are_never_made_one_model(write):
    files = [write(f"id,actual,pred\na,3,1\n{it},1,1\n", f"{it}.csv") for it in "bc"]
    assert [it.name for it in read_results(files, one_model=True).models] == ["b", "c"]


@pytest.mark.parametrize("models", [["rf"], ["rf", "svc"]])
def test_a_column_for_each_year_and_a_model_for_the_latest(models):
    objects = {"id": [*"abc"], "2012": [3, 4, None], "2010": [1, None, 2], "pred": [1, 4, 2]}
    frame = pd.concat([pd.DataFrame(objects).assign(model=it) for it in models])
    (offered,) = printed_options(refusal(frame))
    assert offered == ["--column", "survey=2012", "--column", "survey=2010"]
    study = read(Request([frame]), ReadOptions(columns={"2012": "survey", "2010": "survey"}))
    found = [(it.name, (it.grades + 1).tolist(), it.models) for it in study.surveys]
    assert found == [("2010", [1, 0, 2], []), ("2012", [3, 4, 0], models)]
    assert study.stock.ids.tolist() == [*"abc"]


def test_the_question_about_surveys_comes_before_any_invalid_row(write):
    files = [write(f"id,actual,pred\na,{it},1\nb,1,1\n", f"201{it}.csv") for it in "13"]
    said = refusal(files)
    assert ("Are these surveys" in said, "invalid" in said) == (True, False)
    assert printed_options(said)[-1] == ["--one-survey"]


@pytest.mark.parametrize(
    ("name", "start", "words"),
    [
        ("a.csv", b"PAR1\x15\x04", "(Parquet). Save its table as CSV"),
        ("a.pkl", b"\x80\x04", "(pickle). Save its table as CSV"),
        ("a.jsonl", b'{"id": 1, "actual": 3}', "(JSON Lines). Save"),
        ("a.csv.gz", b"\x1f\x8b\x08", "archive (gzip). Unpack it"),
        ("a.docx", b"PK\x03\x04", "(Word). Save"),
    ],
)
def test_a_format_that_is_not_read_is_named(name, start, words, write):
    assert words in refusal(write(start, name))


@pytest.mark.parametrize(
    ("kind", "headers"),
    [
        ("grade_source", ["58 - Deck Condition Rating", "B.C.01", "LOWEST_RATING", "BC13"]),
        ("grade_source", ["B.C.02: Superstructure", "CAT10 - Bridge Condition"]),
        ("id", ["8 - Structure Number", "B.ID.01", "B.ID.01 Bridge Number"]),
        (None, ["27 - Year Built", "B.W.01", "107 - Deck Structure Type", "B.ID.02"]),
    ],
)
def test_an_inventorys_items_are_known_by_code_and_by_name(kind, headers):
    assert [*map(suspect_by_name, headers)] == [kind] * len(headers)
