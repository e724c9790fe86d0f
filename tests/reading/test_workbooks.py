"""What a workbook hides behind a cell that looks empty."""

import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt

from inspection_app import read_results
from tests.reading.helpers import pairs, refusal
from tests.support import codes

HEADER = ["id", "actual", "pred", "note"]


@pytest.fixture
def xlsx(tmp_path):
    def written(*rows, change=lambda sheet: None):
        book = openpyxl.Workbook()
        for row in (HEADER, ["a", 3, 1], *rows):
            book.active.append(row)
        change(book.active)
        book.save(tmp_path / "b.xlsx")
        return tmp_path / "b.xlsx"

    return written


def cell(text, attributes=""):
    start = f'<table:table-cell office:value-type="string" {attributes}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def row(*cells, attributes=""):
    written = "".join(it if it.startswith("<") else cell(it) for it in cells)
    return f"<table:table-row {attributes}>{written}</table:table-row>"


@pytest.fixture
def ods(tmp_path):
    def written(*rows):
        spaces = " ".join(
            f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"'
            for it in ("office", "table", "text", "calcext")
        )
        with zipfile.ZipFile(tmp_path / "b.ods", "w") as book:
            book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            book.writestr("META-INF/manifest.xml", "<manifest/>")
            book.writestr(
                "content.xml",
                f"<office:document-content {spaces}><office:body><office:spreadsheet>"
                f'<table:table table:name="Data">{row(*HEADER)}{row("a", "3", "1")}{"".join(rows)}'
                "</table:table></office:spreadsheet></office:body></office:document-content>",
            )
        return tmp_path / "b.ods"

    return written


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["b", "=Z9", 1], "row 3, column actual, value “=Z9”: a formula with no stored value"),
        (["=A1", "=B1", "=C1"], "row 3, column id"),
        (["b", "#REF!", 1], "value “#REF!”: a formula error"),
        (["b", 1, "#DIV/0!"], "column pred"),
    ],
)
def test_a_failed_formula_is_an_invalid_row(cells, words, xlsx):
    assert words in refusal(xlsx(cells))
    results = read_results(xlsx(cells), skip_invalid=True)
    assert (pairs(results), codes(results)) == ([(3, 1)], ["rows_left_out"])


def test_a_lookup_that_found_nothing_can_be_declared_uninspected(xlsx):
    assert '--grade "#N/A=uninspected"' in refusal(path := xlsx(["b", "#N/A", 1]))
    assert codes(read_results(path, grades={"#N/A": None})) == ["uninspected"]


def test_in_an_extra_column_it_is_a_notice(xlsx):
    results = read_results(xlsx(["b", 1, 1, "#REF!"], ["c", 1, 1, "=A1"]))
    assert codes(results) == ["error_cells", "formulas_without_values"]
    assert results.models[0].extras["note"].values.tolist() == [""] * 3


@pytest.mark.parametrize("value", [None, 4])
def test_a_formula_s_stand_in_zero_is_no_value(value, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "b.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["pred", "actual"])
        sheet.write_row(1, 0, [1])
        sheet.write_formula(1, 1, "=2+2", None, value or 0)
    assert pairs(read_results(path)) == [(4, 1)] if value else "no stored value" in refusal(path)


def test_only_the_sheet_that_is_read_raises_notices(xlsx):
    def with_another(sheet):
        other = sheet.parent.create_sheet("Scratch", 0)
        other.append(["#REF!", "=A1", "x"])
        other.row_dimensions[1].hidden = True

    assert codes(read_results(xlsx(change=with_another))) == []


def test_merged_cells_take_their_range_s_value(xlsx, ods):
    def merge(sheet):
        for cells in ("B2:B3", "A4:A5", "B4:B5", "C4:C5"):
            sheet.merge_cells(cells)

    path = xlsx(["b", None, 2], ["c", 4, 4], [], ["d", 1, 1], change=merge)
    assert pairs(read_results(path)) == [(3, 1), (3, 2), (4, 4), (1, 1)]
    path = ods(
        row("b", cell("4", 'table:number-rows-spanned="2"'), "2"),
        row("c", "<table:covered-table-cell/>", "3"),
    )
    assert pairs(read_results(path)) == [(3, 1), (4, 2), (4, 3)]


def test_hidden_rows_are_read_with_a_notice(xlsx, ods):
    for path in (
        xlsx(["b", 4, 1], change=lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True)),
        ods(row("b", "4", "1", attributes='table:visibility="filter"')),
    ):
        results = read_results(path)
        assert pairs(results) == [(3, 1), (4, 1)]
        assert [(it.code, it.count) for it in results.notices] == [("hidden_rows", 1)]


def test_failed_formulas_in_opendocument(ods):
    assert "a formula error" in refusal(
        ods(row("b", cell("#REF!", 'calcext:value-type="error"'), "1"))
    )
    assert "no stored value" in refusal(
        ods(row("b", '<table:table-cell table:formula="of:=1"/>', "1"))
    )


@pytest.mark.parametrize(
    "huge",
    [
        row(
            cell("1", 'table:number-columns-repeated="99"'),
            attributes='table:number-rows-repeated="999999"',
        ),
        row("x" * 100_000, attributes='table:number-rows-repeated="100000"'),
        row(cell('<text:s text:c="2000000000"/>')),
    ],
    ids=["cells", "text", "spaces"],
)
def test_huge_repeats_are_refused_before_they_are_unfolded(huge, ods, monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    assert "past the limit" in refusal(ods(huge))


def test_the_empty_repeats_that_end_every_sheet_are_no_trouble(ods):
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    assert pairs(
        read_results(ods(row(empty, attributes='table:number-rows-repeated="1048570"')))
    ) == [(3, 1)]


def test_the_old_format_says_what_it_cannot_tell(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("Data")
    for at, cells in enumerate([["actual", "pred"], [3, 1], [xlwt.Formula("1/0"), 1]]):
        for column, value in enumerate(cells):
            sheet.write(at, column, value)
    book.save(path := tmp_path / "b.xls")
    assert "old_workbook" in codes(read_results(path))


@pytest.mark.parametrize(
    "start", ['<?xml version="1.0"?><Workbook>', "\ufeff\n<TABLE border=1>", "MIME-Version: 1.0"]
)
def test_a_web_page_named_as_a_workbook(start, write):
    assert "save it as .xlsx" in refusal(write(f"{start}\n<tr><td>1</td></tr>", "b.xls"))
