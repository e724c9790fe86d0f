"""However much is put into a report, it stays short and its pages stay whole."""

import re
from dataclasses import replace
from functools import cache

import docx
import pandas as pd
import pytest

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.study.records import Correction
from inspection_app.core.study.study import Study
from inspection_app.language import set_language, tr
from inspection_app.reports.export import export_report
from inspection_app.reports.firm import Firm
from tests.content.cases import decided, stock
from tests.reports.read_back import FIELDS, pdf_lines, pdf_pages
from tests.support import noisy

WORDS = "Довгий текст про стан споруди. " * 400


@cache
def crowded():
    """Every text is long, the decision is out of date, and most warnings apply."""
    names = [f"{WORDS[:150]}{number}" for number in range(7)]
    frame = noisy(1_500).assign(
        **{f"{WORDS[:90]}{at}": [f"{WORDS[:70]}{it % 20}" for it in range(1_500)] for at in (1, 2)}
    )
    frame.loc[:5, "object_id"], frame.loc[7, "p_unfit"] = WORDS[:200], -1
    results = read_results(pd.concat(frame.assign(model=it) for it in names), skip_invalid=True)
    settings = Settings(max_miss_rate=0.03, always_inspect=[f"{frame.columns[-1]}={WORDS[:70]}3"])
    texts = dict.fromkeys(["conditions", "reason", "author"], WORDS)
    old = decided(evaluate(results, settings), "flagged", names[0], **texts).decision
    made = Correction(
        object_id=WORDS, survey=WORDS, old=1, new=3, reason=WORDS, author=WORDS, time="2026-03-01"
    )
    study = Study(
        results.models[0].stock, (results.survey,), decisions=(old,), corrections=(made,) * 50
    )
    return evaluate(results, replace(settings, max_miss_rate=0.04)).of(study)


def crowded_fields():
    names = ["title", "number", "client", "vendor", "model_version", "author", "checker", "remarks"]
    return replace(FIELDS, unseen="no", **dict.fromkeys(names, WORDS))


def test_the_most_crowded_brief_report_has_four_pages_and_is_signed_on_the_first(tmp_path):
    set_language("uk")  # the longer language
    export_report(tmp_path / "r.pdf", crowded(), crowded_fields(), brief=True, firm=Firm(WORDS))
    pages = pdf_pages(tmp_path / "r.pdf")
    assert (len(pages), tr("Date of signing") in pages[0]) == (4, True)


@pytest.fixture(scope="module")
def with_long_notes(tmp_path_factory):
    frame = noisy(1_000).assign(notes=[f"{at} {WORDS}"[:10_000] for at in range(1_000)])
    path = tmp_path_factory.mktemp("notes") / "r.pdf"
    evaluation = evaluate(read_results(frame.assign(model="Base", predicted_grade=1)))
    export_report(path, decided(evaluation, "flagged"), FIELDS)
    return path


def test_long_notes_make_no_long_report(with_long_notes):
    pages = pdf_pages(with_long_notes)
    assert len(pages) <= 25
    assert "The first 100 of" in " ".join(pages)
    assert "Long texts are shortened." in " ".join(pages)


def test_no_page_ends_in_a_heading_or_is_nearly_empty(with_long_notes):
    for lines in pdf_lines(with_long_notes)[1:]:
        lowest, last = min(lines)
        assert lowest < 620, last  # of 842 points, counted from the foot
        assert not re.match(r"(Table|Figure) \d+\.|Appendix|[A-Z]\.\d |\d\. [A-Z]", last)


def test_tables_figures_and_appendices_are_numbered_in_order(with_long_notes):
    pages = pdf_pages(with_long_notes)
    for kind in ("Table", "Figure"):
        numbers = [*map(int, re.findall(rf"{kind} (\d+)\.", " ".join(pages)))]
        assert numbers == [*range(1, max(numbers) + 1)]
    contents = re.findall(r"(Appendix [A-Z]\. [\w ]+?) ?(?:\. ?){3,} ?\W?(\d+)", pages[1])
    assert "".join(name[9] for name, _ in contents) == "ABCDEFGH"
    assert all(name in pages[int(page) - 1] for name, page in contents)


def test_only_a_crowded_word_file_gets_smaller_type(tmp_path):
    def sizes(evaluation, fields):
        export_report(tmp_path / "r.docx", evaluation, fields, brief=True)
        plain = (
            it for it in docx.Document(tmp_path / "r.docx").paragraphs if it.style.name == "Normal"
        )
        return {run.font.size and run.font.size.pt for it in plain for run in it.runs}

    assert sizes(stock(), FIELDS) == {None}
    assert max(sizes(crowded(), crowded_fields())) < 9
