"""The engineer's decision, in each format of the report."""

import json
from dataclasses import replace

import openpyxl
import pytest

from inspection_app.reports.export import export_report
from inspection_app.reports.sections import OPTIONAL_SECTIONS
from tests.content.cases import DEAR, decided, evaluated, objects, said, stock, with_uninspected
from tests.reports.read_back import FIELDS, absent, pdf_pages, sheets, web_text, word_text

TEXTS = {"author": "<script>x</script>", "conditions": "=SUM(1,2)", "reason": "#panic() $x$ *_`]"}


def written(path, evaluation, *sections):
    omitted = tuple({*OPTIONAL_SECTIONS} - {*sections})
    export_report(path, evaluation, replace(FIELDS, omitted_sections=omitted))
    return path


def workbook_text(path):
    return said(" ".join(str(cell) for row in sheets(path)["Summary"] for cell in row if cell))


@pytest.mark.parametrize(
    ("ending", "read"),
    [
        (".pdf", lambda path: pdf_pages(path)[0]),
        (".html", web_text),
        (".docx", word_text),
        (".xlsx", workbook_text),
    ],
)
def test_it_heads_the_report_and_its_text_stays_text(ending, read, tmp_path):
    path = written(tmp_path / f"r{ending}", decided(stock(**DEAR), "flagged", **TEXTS))
    text = read(path)
    in_order = [
        "The grades that Base gives cannot be trusted",
        f"The decision of {TEXTS['author']}, 2026-03-30",
        "Accept the grades of Base: inspect the 16 of 85 tested objects",
        "This does not keep the miss limit of 20 %.",
        TEXTS["conditions"],
        TEXTS["reason"],
        "Use Base only to screen",
    ]
    assert absent(in_order, text) == []
    assert sorted(in_order, key=text.index) == in_order
    if ending == ".html":
        assert "<script" not in path.read_text(encoding="utf-8")
    if ending == ".xlsx":
        rows = openpyxl.load_workbook(path)["Summary"].iter_rows()
        assert not [cell for row in rows for cell in row if cell.data_type == "f"]


def test_one_out_of_date_says_so(tmp_path):
    evaluation = replace(stock(), decision=decided(stock(**DEAR), "screening").decision)
    assert "Out of date. Changed since: “" in web_text(written(tmp_path / "r.html", evaluation))


def test_the_json_has_its_words_as_written(tmp_path):
    path = written(tmp_path / "r.json", decided(stock(**DEAR), "flagged", **TEXTS))
    expected = TEXTS | {"outcome": "accept", "model": "Base", "rule": "flagged"}
    assert expected.items() <= json.loads(path.read_text(encoding="utf-8"))["decision"].items()


@pytest.mark.parametrize(("rule", "deferred"), [("inspect_all", 0), ("flagged", 2)])
def test_the_reports_triage_list_follows_it(rule, deferred, tmp_path):
    evaluation = decided(evaluated(with_uninspected(objects(), A=1, C=1, E=1), **DEAR), rule)
    rows = sheets(written(tmp_path / "r.xlsx", evaluation, "triage"))["Inspection plan 2"]
    assert [row[2] for row in rows].count("defer") == deferred
