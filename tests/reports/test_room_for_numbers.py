"""Very large costs stay whole in a report."""

import openpyxl
import pypdf
import pytest

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.study.records import ReportFields
from inspection_app.reports.export import export_report
from tests.support import from_counts

# Nine misses, at a cost that is near the most allowed.
COST, TOTAL = 987_654_321_000_000, "8,888,888,889,000,000"


@pytest.fixture
def report(write, tmp_path):
    def exported(name):
        costs = [[0, 1, 2, 4], [1, 0, 2, 4], [COST, COST, 0, 2], [COST, COST, 10, 0]]
        results = read_results(write(from_counts(50, 9, 0, 30).to_csv(index=False)))
        export_report(tmp_path / name, evaluate(results, Settings(costs=costs)), ReportFields())
        return tmp_path / name

    return exported


def test_no_column_of_the_workbook_is_too_narrow_for_its_numbers(report):
    seen = set()
    for sheet in openpyxl.load_workbook(report("r.xlsx")):
        spans = sheet.column_dimensions.values()
        widths = {at: it.width for it in spans for at in range(it.min, it.max + 1)}
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if cell.number_format == "#,##0.00" and cell.value is not None:
                seen.add(shown := f"{cell.value:,.2f}")
                assert len(shown) < widths[cell.column]
    assert f"{TOTAL}.00" in seen


def test_the_pdf_rounds_it(report):
    text = pypdf.PdfReader(report("r.pdf")).pages[1].extract_text()
    assert "8,890 tn" in " ".join(text.split())
