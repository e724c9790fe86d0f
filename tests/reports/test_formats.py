"""Each format is read back, and has to carry the figures worked in tests/content/cases.py."""

import base64
import hashlib
import json
import re
from dataclasses import replace

import docx
import pandas as pd
import pypdf
import pytest
from scipy import stats

from inspection_app.reports.export import export_report
from tests.content.cases import (
    CONFUSION,
    DEAR,
    auc_with_range,
    delong,
    evaluated,
    lower,
    objects,
    stock,
    upper,
    with_uninspected,
)
from tests.reports.read_back import FIELDS, absent, pdf_pages, sheets, web_text, word_text
from tests.support import assert_holds

PAGE_ONE = [
    "Report 17/26 · 2026-03-31",
    "County roads",
    "The vendor",
    "2.4",
    "whether the model Base can be relied on",
    "for 85 objects, from stock.csv",
    "9 of 20 unfit objects passed as fit, 3 of them emergency",
    f"With 90 % confidence the miss rate is at least {lower(9, 20)}",
    "Use Sharp only to screen: inspect the 35 of 85 tested objects whose risk is above 2 %.",
    "That is 31 % less than inspecting all. It leaves 1 of the 20 unfit objects uninspected",
    "It holds only if the choice was made before this test.",
    "Seen on site.",
    "Prepared by The engineer",
    "Checked by The checker",
]
EVIDENCE = [
    f"45 % upper bound {upper(9, 20)}",
    f"43 % 3 of 7; upper bound {upper(3, 7)}",
    "as graded, with no inspection",
    "26 7 1 0",
    "4 23 3 1",
    "The unfit objects passed as fit cost 7,400 USD",
    "F1 as graded 0.896",
    "nMCC as graded 0.757",
    "Report nMCC.",
    "Table 1. The model's grades against the true ones",
    "Figure 1. ROC curve",
    "Sharp 20 3 2",
    "material steel 7 1 14.3 %",
]
LATER = [
    auc_with_range("Base")[7:-1],
    "weakest on grade 3 unfit: it finds 5 of 13",
    "J = P′ / P = 0 / 65",
    "the model's grades cost 8,200 USD, 90 % of it for unfit objects",
    "Inspect all (no model) 85 0 0 8,500 0 % yes",
    "1 1 7,480 12 %",
    "It defers 9 of 20 unfit objects",
    "Only an audit",
    "level in cost, within chance: Sharp, Base",
    "timber within the limit 28 13 0",
    "Brier score",
    "A4-1 4 emergency ▲ 1 normal ▲ deferred 2.0 % steel",
    "The first 3 of 10 are listed",
    "Solovei",
    "4 emergency 2,000 1,500 300 0",
]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("stock") / "stock.csv"
    base = with_uninspected(objects(), A=4, B=3, C=2, E=1)
    pd.concat([base, objects(model="Sharp")]).to_csv(path, index=False)
    return path


def report(source, ending, models=("Base", "Sharp")):
    path = source.with_suffix(ending)
    export_report(
        path,
        evaluated(source, **DEAR, chosen_among=1),
        replace(FIELDS, models=models, inspections=3),
    )
    return path


def test_workbook(source):
    book = sheets(report(source, ".xlsx"))
    summary = {row[0]: row[1:5] for row in book["Summary"]}
    grades = ["1 normal", "2 satisfactory", "3 unfit", "4 emergency"]
    assert [list(summary[grade]) for grade in grades] == CONFUSION
    assert (summary["Miss rate"][0], summary["Cost, USD"][0]) == (0.45, 8_200)
    assert summary["Fit objects flagged"][:3] == pytest.approx(
        (5 / 65, *stats.binomtest(5, 65).proportion_ci(0.9))
    )
    assert summary["F1 as graded"][0] == pytest.approx(120 / 134, abs=1e-15)
    groups = {row[0]: row for row in reversed(book["Groups and calibration"])}
    timber = dict(zip(groups["material"], groups["timber"], strict=True))
    assert (timber["Missed as graded"], timber["Unfit deferred"]) == (7, 0)
    assert timber["Standing"] == "within the limit"
    missed = book["Missed objects Base"][1:]
    assert [row[1] for row in missed] == ["4 emergency"] * 3 + ["3 unfit"] * 6
    assert [row[2] for row in book["Inspection plan 2"][1:]] == ["inspect"] * 6 + ["defer"] * 4


def test_json(source):
    found = json.loads(report(source, ".json", models=()).read_text())
    base, (lead, error) = found["models"][0], delong("Base", "Sharp")
    assert base["confusion"] == CONFUSION
    expected = {
        "safety": {
            "unfit": 20,
            "unfit_as_fit": 9,
            "emergency_as_fit": 3,
            "fit_as_unfit": 5,
            "miss_rate": 9 / 20,
            "miss_rate_upper": stats.beta.ppf(0.9, 10, 11),
            "emergency_miss_rate": 3 / 7,
            "emergency_miss_rate_upper": stats.beta.ppf(0.9, 4, 4),
            "verdict": "fails",
        },
        "cost": {
            "total": 8_200,
            "per_object": 8_200 / 85,
            "unfit_as_fit_share": 7_400 / 8_200,
            "no_model_total": 4_360,
            "least_cost": {"total": 4_110},
        },
        "screening_cutoff": {
            "unfit_needed": 11,  # 0.8 ** 11 is the first power below 0.1
            "allowed_misses": 1,
            "risk_threshold": 0.02,
            "point": {"cutoff": 0.98, "tp": 30, "fp": 1, "fn": 35, "tn": 19},
        },
    }
    assert_holds(base, expected)
    assert_holds(
        found["comparisons"][0],
        {
            "a": "Base",
            "b": "Sharp",
            "auc_difference": -64 / 1_300,
            "delong_p": 2 * stats.norm.cdf(lead / error),
            "delong_p_holm": 2 * stats.norm.cdf(lead / error),
            "mcnemar_p": 18 / 256,
            "mcnemar_p_holm": 18 / 256,
        },
    )
    only = json.loads(report(source, ".json", models=("Sharp",)).read_text())
    assert ([it["name"] for it in only["models"]], only["comparisons"]) == (["Sharp"], [])


def test_pdf(source):
    path = report(source, ".pdf")
    pages, reader = pdf_pages(path), pypdf.PdfReader(path)
    assert absent(PAGE_ONE, pages[0]) == []
    everything = " ".join(pages)
    assert absent(EVIDENCE + LATER, everything) == []
    assert hashlib.sha256(source.read_bytes()).hexdigest() in everything.replace(" ", "")
    for at, page in enumerate(pages, 1):
        assert absent([f"page {at} of {len(pages)}", "Report 17/26"], page) == []
    assert [round(side) for side in reader.pages[0].mediabox[2:]] == [595, 842]
    assert b"<pdfaid:part>2<" in reader.xmp_metadata.stream.get_data()
    assert not any(page.images for page in reader.pages), "figures are vectors"


def test_web_page(source):
    path = report(source, ".html")
    assert absent(PAGE_ONE + EVIDENCE + LATER, web_text(path)) == []
    markup = path.read_text(encoding="utf-8")
    assert re.findall(r'class="miss"><b>(\d+)', markup)[:4] == ["0", "6", "1", "2"]
    addresses = re.findall(r'(?:src|href)="([^"#]*)"', markup)
    # For each model 7 problems, rules, cost and 2 of reliability; the ROC, the gap and 2 rivals.
    assert len(addresses) == 2 * 11 + 4
    assert re.findall(r'href="#([^"]*)"', markup) == re.findall(r'id="([^"]*)"', markup)
    assert all(
        base64.b64decode(it.removeprefix("data:image/svg+xml;base64,")).startswith(b"<svg")
        for it in addresses
    )
    assert not re.search(r"<script|<link|@import|url\(", markup)


def test_word(source):
    path = report(source, ".docx")
    assert absent(PAGE_ONE + EVIDENCE + LATER, word_text(path)) == []
    file = docx.Document(path)
    headings = [it.text for it in file.paragraphs if it.style.name == "Heading 1"]
    assert headings[:2] + headings[6:8] == [
        *("1. Summary", "2. The model's grades"),
        *("Appendix A. Rules for using the model", "Appendix B. Hierarchy and grades"),
    ]
    assert [it.text for it in file.paragraphs if it.style.name == "toc 1"] == headings
    tables = [[[cell.text for cell in row.cells] for row in it.rows] for it in file.tables]
    rules = next(it for it in tables if it[0][0] == "Rule")
    assert rules[1][:5] == ["Inspect all (no model)", "85", "0", "0", "8,500"]
    assert "Report 17/26" in file.sections[0].footer.paragraphs[0].text
    # Word refuses a file in which a cell does not end in a paragraph.
    assert not file.element.body.xpath(".//w:tc[not(*[last()][self::w:p])]")


def test_json_keeps_each_p_apart_from_its_adjustment():
    pair, first = (
        stock("Base", "Sharp", "Twin").to_dict()["comparisons"][0],
        delong("Base", "Sharp"),
    )
    p = 2 * stats.norm.cdf(first[0] / first[1])  # the least of three, as is 18 / 256
    expected = {"delong_p": p, "delong_p_holm": 3 * p, "mcnemar_p": 18 / 256}
    assert_holds(pair, expected | {"mcnemar_p_holm": 54 / 256})
