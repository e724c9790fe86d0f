"""What a small case cannot show: long lists, and a full page one that still fits its page."""

from dataclasses import replace

from inspection_app.reports.export import export_report
from inspection_app.reports.sections import OPTIONAL_SECTIONS
from tests.reports.read_back import FIELDS, absent, pdf_pages, sheets


def only(*sections):
    return replace(FIELDS, omitted_sections=tuple({*OPTIONAL_SECTIONS} - {*sections}))


def test_page_one_of_four_models_fits_with_its_signature(bridges, tmp_path):
    export_report(tmp_path / "r.pdf", bridges, only())
    # The values that ../shared/README.md gives for RandomForest, as they are printed.
    page_one = [
        "802 of 941 unfit objects passed as fit, 173 of them emergency",
        "Fails the miss limit",
        "28,522",
        "4,988 of 8,817",
        "33 % less",
        "0.947",
        "0.639",
        "Report nMCC.",
        "prestressed concrete",
        "placeholders",
        "Seen on site.",
        "Checked by",
    ]
    assert absent(page_one, pdf_pages(tmp_path / "r.pdf")[0]) == []


def test_a_long_list_is_cut_on_paper_and_whole_in_the_workbook(bridges, tmp_path):
    for ending in (".pdf", ".xlsx"):
        fields = replace(only("missed"), models=("RandomForest",))
        export_report(tmp_path / f"r{ending}", bridges, fields)
    assert "The first 500 of 802" in " ".join(pdf_pages(tmp_path / "r.pdf"))
    missed = sheets(tmp_path / "r.xlsx")["Missed objects RandomForest"][1:]
    assert [row[1] for row in missed] == ["4 emergency"] * 173 + ["3 unfit"] * 629


def test_failing_groups_stand_under_the_rule_that_fails_them(bridges, tmp_path):
    export_report(tmp_path / "r.pdf", bridges, replace(only("rules"), models=("RandomForest",)))
    text = pdf_pages(tmp_path / "r.pdf")[1]
    order = ["Screening cut-off. Inspect", "10 of 37", "Inspect where it pays. Inspect"]
    assert sorted(order, key=" ".join(text.split()).index) == order
