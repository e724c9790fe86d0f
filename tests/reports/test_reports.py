"""Reports of awkward and degenerate input, their options, and getting the same again."""

import json
import re
import shlex
import subprocess
import sys

import openpyxl
import pandas as pd
import pypdf
import pytest

from inspection_app import InputError, evaluate, read_results
from inspection_app.core.study.records import ReportFields
from inspection_app.reading.counts import study_from_counts
from inspection_app.reports.export import FORMATS, export_report
from inspection_app.reports.exports.blank_template import save_template
from inspection_app.reports.printable import spelled_out
from tests.reports.read_back import FIELDS, pdf_pages, sheets, web_text, word_text
from tests.support import AWKWARD, CASES, CLEAN, ROOT, clean_table, noisy, numbers

# A long id is shortened.
AS_LISTED = [it[:20] if len(it) > 40 else it for it in AWKWARD]


def test_the_same_input_and_date_give_the_same_bytes(run, tmp_path):
    # In this process, which has drawn other figures, and in a fresh one.
    options = ["report", str(CLEAN), "--date", "2026-03-31", "-o"]
    assert run(*options, tmp_path / "a.pdf")[0] == 0
    subprocess.run([sys.executable, ROOT / "main.py", *options, tmp_path / "b.pdf"], check=True)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.fixture(scope="module")
def awkward_reports(tmp_path_factory):
    folder, size = tmp_path_factory.mktemp("awkward"), len(AWKWARD)
    missed = noisy(size).assign(true_grade=4, object_id=AWKWARD)
    frame = pd.concat([missed, noisy(30)]).assign(predicted_grade=1, **{"=$y$<i>": "\x07bell"})
    evaluation = evaluate(
        read_results(pd.concat([frame.assign(model=name) for name in ("_$a^$ 桥'/", "M" * 200)]))
    )
    fields = ReportFields(
        title="W" * 300, client="#panic()", author="😀", remarks="\n".join(AWKWARD)
    )
    for ending in FORMATS:
        export_report(folder / f"r{ending}", evaluation, fields)
    return folder


def test_users_text_stays_text_in_the_pdf(awkward_reports):
    text = "".join(pdf_pages(awkward_reports / "r.pdf")).replace(" ", "")
    for written in AS_LISTED:
        spelled = "".join(map(spelled_out, written))
        assert text.count(written) >= 3 or text.count(spelled) >= 3, written

    def inside_the_page(text, matrix, text_matrix, *_):
        x = text_matrix[4] * matrix[0] + matrix[4]
        assert not text.strip() or 0 <= x < 560, text

    for page in pypdf.PdfReader(awkward_reports / "r.pdf").pages:
        page.extract_text(visitor_text=inside_the_page)


def test_users_text_stays_text_in_the_web_page(awkward_reports):
    assert "<script" not in (awkward_reports / "r.html").read_text(encoding="utf-8")
    assert all(web_text(awkward_reports / "r.html").count(written) >= 3 for written in AS_LISTED)


def test_users_text_stays_text_in_word(awkward_reports):
    text = word_text(awkward_reports / "r.docx")
    assert all(text.count(written) >= 3 for written in AS_LISTED)


def test_users_text_stays_text_in_the_workbook(awkward_reports):
    book = openpyxl.load_workbook(awkward_reports / "r.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert all(sum(cell.value == written for cell in cells) >= 3 for written in AWKWARD)


@pytest.mark.parametrize("name", ["one_grade", "constant_score", "textbook", "counts"])
def test_degenerate_results_have_a_report(name, tmp_path):
    counts = study_from_counts([["1"] * 4] * 4, "").results()
    evaluation = evaluate(
        counts if name == "counts" else read_results(CASES / "numbers" / f"{name}.csv")
    )
    for ending in FORMATS:
        export_report(tmp_path / f"r{ending}", evaluation, FIELDS, brief=ending == ".docx")
    assert "miss limit" in pdf_pages(tmp_path / "r.pdf")[0]
    assert not {"nan", "None"} & set(web_text(tmp_path / "r.html").split())


def test_models_sections_simulated_data_and_ukrainian(run, tmp_path):
    options = ["report", "--example", "--model", "SVC", "--sections", "triage", "-o"]
    assert run(*options, tmp_path / "r.xlsx")[0] == 0
    book = sheets(tmp_path / "r.xlsx")
    assert list(book) == [
        "Summary",
        "Inspection plan",
        "Inspection plan 2",
        "Record for reproduction",
    ]
    assert len(book["Inspection plan 2"]) == 151
    assert run(*options, tmp_path / "r.pdf", "--lang", "uk")[0] == 0
    assert all("Змодельовані дані" in page for page in pdf_pages(tmp_path / "r.pdf"))
    assert run(*options, tmp_path / "r.doc")[0] == 2


def test_the_printed_command_gives_the_same_numbers(run, write, tmp_path, monkeypatch):
    frame = clean_table().rename(columns={"predicted_grade": "their guess"})
    frame.loc[3, "p_unfit"] = "-1"
    write(frame.drop(columns="true_grade").to_csv(), "vendor $1.csv")
    write(frame[["object_id", "true_grade"]].replace("4", "very bad").to_csv(), "own.csv")
    monkeypatch.chdir(tmp_path)
    options = [
        "vendor $1.csv",
        "--truth",
        "own.csv",
        "--column",
        "predicted_grade=their guess",
        "--grade",
        "very bad=4",
        "--skip-invalid",
        "--confidence",
        "0.8",
        "--cost-rows",
        "0,1,1,1/1,0,1,1/9.5,9,0,1/9,9,1,0",
        "--cost-unit",
        "k UAH",
    ]
    assert run("report", *options, "--sections", "", "-o", "r.html")[0] == 0
    text = web_text(tmp_path / "r.html")
    for_cmd, for_sh = re.findall(r"inspection-app (evaluate .*? --json)", text)
    assert for_cmd == for_sh.replace("'", '"') != for_sh
    command = shlex.split(for_sh)
    assert json.loads(run(*command)[1]) == json.loads(run("evaluate", *options, "--json")[1])
    for recorded in (
        "1 invalid row was left out",
        "the probability is negative",
        "very bad → 4 emergency",
    ):
        assert recorded in text


def test_a_filled_in_template_is_read(tmp_path):
    frame = clean_table().assign(score=None)
    save_template(path := tmp_path / "t.csv")
    with pytest.raises(InputError, match="no rows"):
        read_results(path)
    frame[pd.read_csv(path).columns].to_csv(path, mode="a", header=False, index=False)
    assert numbers(path) == numbers(CLEAN)

    save_template(path := tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(path)
    for row in frame[list(next(book.active.values))].to_numpy().tolist():
        book.active.append(row)
    book.save(path)
    assert numbers(path) == numbers(CLEAN)
