"""What a small case cannot show: long lists, and a full page one that still fits its page."""

from dataclasses import replace

import pandas as pd
import pypdf

from inspection_app.reports.export import export_report
from inspection_app.reports.sections import OPTIONAL_SECTIONS
from tests.reports.read_back import FIELDS, absent, pdf_pages, sheets


def only(*sections):
    return replace(FIELDS, omitted_sections=tuple({*OPTIONAL_SECTIONS} - {*sections}))


def test_page_one_of_four_models_fits_with_its_signature(bridges, tmp_path):
    export_report(tmp_path / "r.pdf", bridges, FIELDS, brief=True)
    # The values that ../shared/README.md gives for RandomForest, as they are printed.
    page_one = [
        "802 of 941 unfit objects passed as fit, 173 of them emergency",
        "The grades that RandomForest gives cannot be trusted",
        "Used only to screen, RandomForest can be relied on",
        "4,988 of 8,817",
        "33 % less",
        "where year built is “≥ 2000” (5 of 12)",
        "prestressed concrete",
        "placeholders",
        "Seen on site.",
        "Checked by",
    ]
    first, second, *rest = pdf_pages(tmp_path / "r.pdf")
    assert absent(page_one, first) == []
    assert absent(["28,522", "0.947", "0.639", "Report nMCC."], second) == []
    assert (len(rest), "_" in first) == (2, False)


def test_a_long_list_is_cut_on_paper_and_whole_in_the_workbook(bridges, tmp_path):
    for ending in (".pdf", ".xlsx"):
        fields = replace(only("missed"), models=("RandomForest",))
        export_report(tmp_path / f"r{ending}", bridges, fields)
    assert "The first 32 of 802" in " ".join(pdf_pages(tmp_path / "r.pdf"))
    missed = sheets(tmp_path / "r.xlsx")["Missed objects RandomForest"][1:]
    # The rule defers 32, of which 6 are among the 173 in emergency.
    grades = ["4 emergency"] * 6 + ["3 unfit"] * 26 + ["4 emergency"] * 167 + ["3 unfit"] * 603
    assert [row[1] for row in missed] == grades
    assert [row[3] for row in missed] == ["▲ deferred"] * 32 + ["inspected"] * 770


def test_failing_groups_stand_under_the_rule_that_fails_them(bridges, tmp_path):
    export_report(tmp_path / "r.pdf", bridges, replace(only("rules"), models=("RandomForest",)))
    text = " ".join(pdf_pages(tmp_path / "r.pdf")).split("A.1 RandomForest", 1)[1]
    order = ["Screening cut-off. Inspect", "10 of 37", "Inspect where it pays. Inspect"]
    assert sorted(order, key=" ".join(text.split()).index) == order


def test_the_brief_has_the_changes_since_the_last_survey(run, maryland, tmp_path):
    surveys = [f"--survey={year}={it}" for year, it in zip((2017, 2022), maryland, strict=True)]
    path = tmp_path / "r.pdf"
    assert run("report", *surveys, "--brief", "-o", path)[0] == 0
    pages = [" ".join(it.extract_text().split()) for it in pypdf.PdfReader(path).pages]
    early, late = (pd.read_csv(it, index_col=0)["true_grade"] for it in maryland)
    worse = (late - early).dropna()
    assert f"From 2017 to 2022, {(worse > 0).sum():,} of {len(worse):,} objects got" in " ".join(
        pages
    )
    assert len(pages) <= 4
