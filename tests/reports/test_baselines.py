from dataclasses import replace

import pytest

from inspection_app.core.evaluation import evaluate_study
from inspection_app.language import set_language
from inspection_app.reports.export import export_report
from inspection_app.reports.summary import as_text
from tests.registers import built, register, with_model
from tests.reports.read_back import FIELDS, absent, pdf_pages, web_text

UNCONFIRMED = "It is not confirmed that the tested objects were kept out"
OUT_OF_FOLD = "scored each tested object without having learned from it"


def report(study, path, brief=True, **fields):
    fields = replace(FIELDS, **{"unseen": "unknown", **fields})
    export_report(path, evaluate_study(study), fields, brief=brief)
    return pdf_pages(path) if path.suffix == ".pdf" else web_text(path)


@pytest.mark.parametrize("brief", [True, False])
def test_a_baseline_s_columns_and_method_are_listed(tmp_path, brief):
    text = report(built(register(), seed=3), tmp_path / "r.html", brief)
    wanted = ["Logistic regression age, material 5, by id; seed 3", OUT_OF_FOLD]
    assert (absent(wanted, text), UNCONFIRMED in text) == ([], False)
    assert ("evaluate PROJECT.inspection" in text) != brief


def test_a_baseline_vouches_for_no_other_model_s_training(tmp_path):
    study, path = built(with_model(register(), 0.3)), tmp_path / "r.html"
    text = report(study, path)
    assert absent([UNCONFIRMED, "vendor beats the baselines."], text) == []
    assert OUT_OF_FOLD not in text
    assert "vendor beats the baselines." in as_text(evaluate_study(study))
    assert "Baseline models" not in report(study, path, models=("vendor",))
    # Page one is about the baseline, and its advice about the vendor's model.
    assert UNCONFIRMED in report(study, path, models=("LogisticRegression",))


def test_a_suspect_column_is_on_page_one(tmp_path):
    page_one = report(built(register(), suspects=["age"]), tmp_path / "r.pdf")[0]
    assert "learned from “age”, in spite of a warning" in page_one


def test_many_baselines_and_columns_keep_the_brief_report_to_four_pages(tmp_path):
    set_language("uk")
    frame = with_model(register(), 1)
    columns = {f"a column with a long name, number {at}": frame.age % (at + 9) for at in range(60)}
    study = frame.assign(**columns)
    for at in range(8):
        study = built(study, "GaussianNB", columns=(*columns,)[at:], keeps_earlier=True)
    assert len(report(study, tmp_path / "r.pdf")) <= 4
