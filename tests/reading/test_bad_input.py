import contextlib
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app import InputError, evaluate, read_results
from tests.support import CASES, CLEAN, P, clean_table, codes, numbers, table

HEADER = "true_grade," + ",".join(P) + "\n"
GOOD = "1,0.7,0.1,0.1,0.1\n" * 3


def test_percentages_without_a_sign():
    frame = pd.read_csv(CLEAN)
    frame[P] = (100 * frame[P]).round(1)
    assert numbers(frame) == numbers(CLEAN)
    assert codes(read_results(frame)) == ["percentages"]


def test_only_a_sum_far_from_one_is_divided(write):
    results = read_results(
        write(HEADER + "1,0.5,0.25,0.125,0.1\n1,0.5,0.25,0.25,0.025\n1,0.25,0.125,0.125,0\n")
    )
    assert results.models[0].probabilities[0].tolist() == [0.5, 0.5, 0.5]
    assert [(it.code, it.count) for it in results.notices] == [("renormalised", 1)]


def test_a_grade_with_no_column():
    frame = table([1, 4], [[0.5, 0.3, 0.2, 0], [0.1, 0.2, 0.7, 0]])
    assert numbers(frame.drop(columns="p_emergency")) == numbers(frame)
    assert codes(read_results(frame.drop(columns="p_emergency"))) == ["absent_probability"]
    with pytest.raises(InputError, match="do not sum to 1"):
        read_results(frame.drop(columns="p_unfit"))


@pytest.mark.parametrize(
    ("row", "cause", "words"),
    [
        ("1,0.5,-0.1,0.5,0.1", "negative", "column p_satisfactory, value “-0.1”"),
        ("1,1.5,0,0,0", "above_one", "column p_normal, value “1.5”"),
        ("1,inf,0,0,0", "above_one", "“inf”"),
        ("1,0.5,0.5,,0", "empty_probability", "column p_unfit"),
        ("1,0.5,0.5", "empty_probability", "column p_unfit"),
        ("1,0,0,0,0", "all_zero", "zero"),
        ("1,high,0,0,0", "not_a_number", "“high”"),
        ("1,nan,0,0,1", "not_a_number", "“nan”"),
        ("1,0,7,0,1,0,1,0,1", "extra_cells", "more cells"),
        ("seven,1,0,0,0", "unknown_grade", "column true_grade, value “seven”"),
    ],
)
def test_an_invalid_row_stops_the_reading_or_is_left_out_openly(row, cause, words, write):
    path = write(f"A title\n\n{HEADER}{GOOD}\n{row}\n")
    with pytest.raises(InputError, match=r"1 invalid row:\s+row 8,") as caught:
        read_results(path)
    assert words in str(caught.value)
    assert "--skip-invalid" in str(caught.value)
    found = evaluate(read_results(path, skip_invalid=True)).to_dict()
    assert found["models"][0]["objects"] == 3
    assert [(it["cause"], it["rows"]) for it in found["sources"][0]["left_out"]] == [(cause, [8])]
    assert found["notices"][0]["code"] == "rows_left_out"


def test_the_first_ten_invalid_rows_are_named(write):
    with pytest.raises(InputError, match="12 invalid rows") as caught:
        read_results(write(HEADER + GOOD * 10 + "1,0,0,0,0\n" * 12))
    assert str(caught.value).count("  row ") == 10


def test_a_very_wide_row_far_down(write):
    results = read_results(write(HEADER + GOOD * 100 + "1,1,0,0,0,,,,,,x\n"), skip_invalid=True)
    assert results.sources[0].left_out[0].rows == (302,)


@pytest.mark.parametrize("closed", ["", '"'])
def test_a_stray_quotation_mark_cannot_swallow_rows(closed, write):
    with pytest.raises(InputError, match="row 3: a cell opens with a quotation mark"):
        read_results(write(f'id,true_grade,predicted_grade\na,1,1\n"b,3,1\nc,4,1\nd{closed},1,1\n'))


def test_a_remark_on_two_lines_is_one_row(write):
    results = read_results(
        write('true_grade,predicted_grade,remark\n1,1,"rust,\nand cracks"\n3,1,\n')
    )
    assert results.models[0].extras["remark"].values.tolist() == ["rust,\nand cracks", ""]


def test_an_empty_true_grade_awaits_inspection():
    frame = clean_table()
    frame.loc[:2, "true_grade"] = " "
    results = read_results(frame)
    assert (len(results.models[0]), len(results.uninspected[0]), codes(results)) == (
        21,
        3,
        ["uninspected"],
    )


def test_a_gap_among_predicted_grades_is_not_filled_in():
    frame = clean_table()
    frame.loc[3, "predicted_grade"] = ""
    with pytest.raises(InputError, match=r"row 5, column predicted_grade.*no prediction"):
        read_results(frame)


def test_models_in_one_file_may_give_grades_or_probabilities():
    frame = pd.concat(
        [
            clean_table().drop(columns=P).assign(model="A"),
            clean_table().drop(columns="predicted_grade").assign(model="B"),
        ]
    )
    first, second = read_results(frame).models
    assert first.probabilities is None
    assert np.array_equal(first.predicted, second.predicted)


def test_a_repeated_id_is_kept_and_a_conflicting_one_is_invalid():
    results = read_results(table([1, 2], predicted=1, object_id="x"))
    assert (len(results.models[0]), codes(results)) == (2, ["repeated_ids"])
    with pytest.raises(InputError, match="2 invalid rows"):
        read_results(table([1, 2, 1], predicted=1, object_id=list("xxy"), model=list("ABA")))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\n \n", "is empty"),
        ("a.csv", HEADER.encode() + b",,,,\n", "no rows"),
        ("a.csv", b"%PDF-1.7 ...", "is a PDF"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "(PNG)"),
        ("a.csv", bytes(range(255, -1, -1)), "not a"),
        ("a.xlsx", b"not a workbook", "damaged"),
        ("a.xlsx", (CASES / "forms" / "workbook.xlsx").read_bytes()[:3000], "damaged"),
    ],
    ids=["empty", "blank", "header", "pdf", "picture", "noise", "text as workbook", "cut workbook"],
)
def test_files_that_are_no_table(name, content, words, write):
    with pytest.raises(InputError, match=words) as caught:
        read_results(write(content, name))
    assert "\n" not in caught.value.message


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_results(tmp_path)
    with pytest.raises(InputError, match="not found"):
        read_results(tmp_path / "absent.csv")


@pytest.mark.parametrize("rows", [10_000_001, 11_000_000])
def test_too_many_rows_are_refused_unparsed(rows, write, monkeypatch):
    monkeypatch.setattr(pd, "read_csv", None)
    with pytest.raises(InputError, match="10,000,000 rows"):
        read_results(write(b"true_grade,predicted_grade\n" + b"1,1\n" * rows))


def test_the_limits_themselves_are_allowed(write, monkeypatch):
    monkeypatch.setattr("inspection_app.limits.MAX_ROWS", 200)
    frame = table([1] * 200, predicted=1, model=range(200), **{f"x{at}": "a" for at in range(997)})
    assert len(read_results(write("Title\n" + frame.to_csv(index=False) + "\n\n")).models) == 200


def test_too_many_columns_or_models(write):
    with pytest.raises(InputError, match="1,000 columns"):
        read_results(
            write(table([1], predicted=1, **{f"x{at}": 0 for at in range(999)}).to_csv(index=False))
        )
    with pytest.raises(InputError, match="200 models"):
        read_results(write(table([1] * 201, predicted=1, model=range(201)).to_csv(index=False)))


def test_a_file_past_two_gigabytes(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2_000_000_001)
    with pytest.raises(InputError, match="2 GB"):
        read_results(path)
    path.unlink()


def test_a_small_workbook_that_unpacks_to_gigabytes(tmp_path):
    with (
        zipfile.ZipFile(
            path := tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as book,
        book.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        for _ in range(201):
            sheet.write(b" " * 10_000_000)
    assert path.stat().st_size < 20_000_000
    with pytest.raises(InputError, match="2 GB"):
        read_results(path)


def test_a_workbook_with_a_cell_in_the_far_corner(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "sparse.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["true_grade", "predicted_grade"])
        sheet.write(1_048_575, 16_383, "x")
    with pytest.raises(InputError, match="past the limit"):
        read_results(path)


SPLINTERS = [
    b"",
    b",",
    b";",
    b"\t",
    b'"',
    b"\n",
    b"\r",
    b"\0",
    b"%",
    b"-",
    b"1e999",
    b"nan",
    b"\xff",
    b"\xd0",
    b" ",
    b"0",
    b"true_grade",
    b"model,",
    b"p0",
    b"True",
    b"\xef\xbb\xbf",
    b"sep=",
    b"\xc2\xb2",
    b"#1",
]
SAMPLES = [path.read_bytes() for path in sorted((CASES / "forms").iterdir())]


@settings(max_examples=500)
@given(
    st.sampled_from(SAMPLES),
    st.lists(
        st.tuples(
            st.integers(0, 120) | st.integers(0, 7000),
            st.sampled_from([0, 0, 1, 5, 40, 9000]),
            st.sampled_from(SPLINTERS),
        ),
        max_size=5,
    ),
    st.booleans(),
)
def test_a_mangled_table_gives_a_result_or_our_own_error(write, data, cuts, skips):
    for at, length, splinter in cuts:
        data = data[:at] + splinter + data[at + length :]
    with contextlib.suppress(InputError):
        results = read_results(write(data), skip_invalid=skips)
        source = results.sources[0]
        left_out = sum(len(it.rows) for it in source.left_out)
        assert source.rows == source.rows_used + source.rows_uninspected + left_out
        assert sum(map(len, results.models)) == source.rows_used
        assert evaluate(results).to_json()
