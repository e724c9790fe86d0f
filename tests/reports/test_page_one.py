"""The page that the engineer signs, and what it leaves for later, before any layout."""

from dataclasses import replace

import pytest

from inspection_app.content.blocks import Prose, Table
from inspection_app.progress import unwatched
from inspection_app.reports.document import flattened
from inspection_app.reports.sections import OPTIONAL_SECTIONS, build
from tests.content.cases import CHOSEN, CONTEST, GOOD, PROVISO, evaluated, objects, said, stock
from tests.reports.read_back import FIELDS


def page_one(evaluation, **fields):
    """Its facts, and its sentences."""
    fields = replace(FIELDS, omitted_sections=OPTIONAL_SECTIONS, **fields)
    blocks = flattened(build(evaluation, fields, False, unwatched).sections[0].parts[0].items)
    facts = next(dict(said(it)) for it in blocks if isinstance(it, Table))
    return facts, [line for it in blocks if isinstance(it, Prose) for line in said(it)]


def test_it_is_about_the_best_model_and_names_the_others():
    facts, lines = page_one(stock("Twin", "Base", "Sharp", **CONTEST))
    assert facts["Model"] == "Sharp, tested on 85 objects"
    assert lines[1].startswith("Use Sharp only to screen: inspect the 35 of 85 objects")
    assert "▲ 3 of 20 unfit objects passed as fit, 2 of them emergency" in lines
    fails = "9 of 20 unfit objects passed as fit, 3 of them emergency. Fails the miss limit."
    others = lines[lines.index("The other models") + 1 :]
    assert others[:2] == [f"Base: {fails}", f"Twin: {fails}"]


def test_many_models_are_counted_and_none_is_promised_without_its_proviso():
    frames = [objects(GOOD, f"M{number}") for number in range(8)]
    _, lines = page_one(evaluated(*frames, selected="unknown"))
    assert "2 more models follow." in lines
    meeting = [line for line in lines if "Meets the miss limit" in line]
    assert len(meeting) == 6
    assert all(PROVISO in line for line in meeting)


def test_it_keeps_the_answer_that_the_model_chose():
    facts, lines = page_one(evaluated(objects(GOOD), selected="by-model"))
    assert facts["Inspected objects chosen"] == "by the model"
    assert f"Not proven to meet the miss limit. {CHOSEN}" in lines


@pytest.mark.parametrize(
    ("unseen", "start"), [("yes", "yes"), ("no", "no: the figures"), ("unknown", "not confirmed")]
)
def test_whether_the_objects_were_unseen(unseen, start):
    assert page_one(stock(), unseen=unseen)[0]["Test objects unseen in training"].startswith(start)


def test_a_caveat_about_the_data_is_on_it():
    _, lines = page_one(evaluated(objects().assign(object_id=lambda it: it["object_id"].str[:2])))
    assert any(line.startswith("Base: 12 ids are repeated") for line in lines)


def later(evaluation, section):
    """The sentences of one section, for each model."""
    fields = replace(FIELDS, omitted_sections=tuple({*OPTIONAL_SECTIONS} - {section}))
    return {
        part.model: [
            line for it in flattened(part.items) if isinstance(it, Prose) for line in said(it)
        ]
        for part in build(evaluation, fields, False, unwatched).sections[1].parts
    }


def test_each_other_model_has_its_verdict_further_on():
    lines = later(stock("Base", "Sharp", **CONTEST), "problems")
    assert lines["Base"][0] == "▲ 9 of 20 unfit objects passed as fit, 3 of them emergency"
    assert lines["Sharp"][0] == "Where it fails"


def test_the_stability_given_further_on_is_that_of_fit_or_unfit():
    # With no error, every resample has F1 = nMCC = J = 1. No other decision can be judged.
    lines = later(evaluated(objects({"A": [30], "D": (0, 0, 30)})), "recommendation")["Base"]
    assert lines[0].startswith("Report F1.")
    assert lines[2] == "The answer is the same in 100 % of 2,000 resamples of these objects."
