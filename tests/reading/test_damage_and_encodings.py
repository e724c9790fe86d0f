import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspection_app import InputError, read_results
from inspection_app.content.notices import message
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from tests.reading.helpers import pairs, refusal
from tests.support import CLEAN, codes, noisy


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_zero_bytes_anywhere_are_damage(share, write):
    data = noisy(3_000).to_csv().encode()
    at = int(share * len(data))
    assert "damaged" in refusal(write(data[:at] + bytes(512) + data[at + 512 :]), skip_invalid=True)


@given(
    st.lists(st.sampled_from(["\n", "\r", "\r\n"]), min_size=7, max_size=7),
    st.sampled_from(",;\t"),
    st.lists(
        st.tuples(st.integers(0, 6), st.integers(0, 3), st.booleans()), min_size=1, max_size=3
    ),
)
def test_stray_quotation_marks_never_cost_a_row(write, ends, separator, marks):
    rows = [["id", "actual", "pred", "note"], *([f"b{at}", "3", "1", "x"] for at in range(6))]
    for row, column, opens in marks:
        rows[row][column] = f'"{rows[row][column]}' if opens else f'{rows[row][column]}"'
    text = "".join(separator.join(row) + end for row, end in zip(rows, ends, strict=True))
    try:
        results = read_results(write(text), skip_invalid=True)
    except InputError:
        return
    assert results.sources[0].rows == 6


@pytest.mark.parametrize("remark", ["rust\nand cracks", "rust, cracks\nand more"])
def test_a_remark_on_two_lines_before_columns_of_numbers(remark, write):
    frame = noisy(3).assign(remark=remark, lanes=2, spans=3)
    assert len(read_results(write(frame.to_csv(index=False))).models[0]) == 3


def test_a_header_may_have_two_lines_but_no_row_in_it(write):
    assert pairs(read_results(write('"Object\nid";"True\ngrade";pred\na;3;1\n'))) == [(3, 1)]
    assert "row 1: a cell opens" in refusal(write('actual;pred;"note\n3;1;x"\n1;1;\n'))


def test_a_stray_quotation_mark_in_a_table_with_no_grades(write):
    path = write('id,river\na,"Dnipro\nb,Desna\nc,Ros"\n')
    (notice,) = read(Request([path], purpose="attributes"), ReadOptions()).survey.notices[-1:]
    assert (notice.code, notice.details["rows"]) == ("rows_in_a_cell", "2")


@pytest.mark.parametrize(
    "text",
    [
        "id,actual,pred\na,3,1\nb,4,1\nTotal,7,2\n",
        "id,actual,pred\na,3,1\nb,4,1\nРазом:,,\n",
        "id,actual,pred\na,3,1\nb,4,1\nAverage,3,1\n",
        "id,actual,pred\na,3,1\nSubtotal,,1\nb,4,1\n",
        "district,id,actual,pred\nx,a,3,1\nx,b,4,1\nGrand Total,,,2\n",
        "actual,pred\n3,1\n4,1\ntotal,2\n",
    ],
)
def test_a_totals_row_is_named(text, write):
    said = refusal(write(text))
    assert "a row of totals" in said
    assert "--grade" not in said
    assert pairs(read_results(write(text), skip_invalid=True)) == [(3, 1), (4, 1)]


def test_total_may_be_a_remark(write):
    text = "id,damage,actual,pred\na,total,4,1\nb,total,,4\n"
    assert codes(read_results(write(text))) == ["uninspected"]


@pytest.mark.parametrize("row", [0, 411, 1_999])
def test_one_cyrillic_word_among_numbers(row, write):
    frame = noisy(2_000).assign(note="")
    frame.loc[row, "note"] = "корозія арматури"
    path = write(frame.to_csv(), encoding="cp1251")
    (notice,) = read_results(path).notices
    assert message(notice) == (
        "results.csv does not say its encoding, and was read as Windows-1251 (cp1251). If "
        "“корозія” looks garbled, choose another: --encoding."
    )
    assert codes(read_results(path, encoding="cp1251")) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_notice(encoding, write):
    results = read_results(write(CLEAN.read_text().replace("B-", "ІV-міст"), encoding=encoding))
    assert (results.models[0].ids[0], codes(results)) == ("ІV-міст0000", [])


def test_reading_reports_its_progress_and_can_be_stopped(write):
    def stop_halfway(share):
        if 0.3 < share < 0.8:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        read(Request([write(noisy(40).to_csv())]), ReadOptions(), stop_halfway)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_file_large_enough_to_be_read_on_several_cores(end, write):
    lines = ["\ufeffid,actual,pred,note", *(f"{at:07},3,1,{'x' * 200}" for at in range(30_000))]
    lines[20_000] = "007,unfit,I,"
    lines[25_000] += ",,,,surplus"
    lines[29_000] = ""
    results = read_results(write(end.join(lines) + end), skip_invalid=True)
    assert ({*pairs(results)}, results.models[0].ids[19_999]) == ({(3, 1)}, "007")
    assert (len(results.models[0]), results.sources[0].left_out[0].rows) == (29_998, (25_001,))
