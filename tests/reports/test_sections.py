"""What follows page one, before any layout."""

import re
from dataclasses import replace

import pytest

from inspection_app.content.blocks import Chart, Prose, Table
from inspection_app.core.study.records import Correction
from inspection_app.core.study.study import Study
from inspection_app.language import set_language
from inspection_app.progress import unwatched
from inspection_app.reports.document import Points, flattened
from inspection_app.reports.sections import OPTIONAL_SECTIONS, build
from tests.content.cases import (
    CONTEST,
    DEAR,
    GOOD,
    PROVISO,
    decided,
    evaluated,
    in_regions,
    objects,
    said,
    stock,
)
from tests.reports.read_back import FIELDS


def sections(evaluation, *appendices, brief=False, **fields):
    """Each section's blocks, for each model."""
    omitted = tuple({*OPTIONAL_SECTIONS} - {*appendices})
    fields = replace(FIELDS, omitted_sections=omitted, **fields)
    return {
        section.title: {part.model: flattened(part.items) for part in section.parts}
        for section in build(evaluation, fields, False, unwatched, brief=brief).sections
    }


def lines(blocks):
    return [line for it in blocks if isinstance(it, Prose | Points) for line in said(it)]


def tables(blocks):
    return [it for it in blocks if isinstance(it, Table)]


def test_each_other_model_has_its_verdict():
    found = sections(stock("Base", "Sharp", **CONTEST), "problems")
    (table,) = tables(found["The model's grades"][""])
    assert said(table) == [
        ["Sharp", "20", "3", "2", "Not proven to meet the miss limit"],
        ["Base", "20", "9", "3", "Fails the miss limit"],
    ]
    later = found["Hierarchy and grades"]
    assert lines(later["Base"])[0] == "▲ 9 of 20 unfit objects passed as fit, 3 of them emergency"
    assert lines(later["Sharp"])[0] == "Where it fails"


def test_five_models_are_given_in_full_unless_more_are_named():
    names = [f"M{number}" for number in range(7)]
    evaluation = evaluated(*(objects(GOOD, name) for name in names), selected="unknown")
    found = sections(evaluation, "missed", "comparison")
    assert [*found["Missed objects"]] == names[:5]
    ranking, metrics, pairs = tables(found["Comparison"][""])
    assert (metrics.headers, ranking.headers[-1]) == (["Model", "AUC", "F1", "nMCC"], "Saving")
    assert (len(ranking.rows), len(pairs.rows)) == (7, 10)
    (table,) = tables(found["The model's grades"][""])
    assert {row[-1] for row in table.rows} == {"Meets the miss limit, with reservations"}
    assert table.note == f"A model meets the limit{PROVISO} These are the first 5 of 7 models."
    assert [*sections(evaluation, "missed", models=names)["Missed objects"]] == names


def test_only_the_chosen_models_are_compared():
    evaluation = stock("Base", "Sharp", "Twin", **CONTEST)
    blocks = sections(evaluation, "comparison", models=("Twin", "Base"))["Comparison"][""]
    assert lines(blocks)[0] == "Only 2 of the 3 models that were tested are compared here."
    assert lines(blocks)[1].startswith("These models are level in cost, within chance: Base, Twin.")
    drawn = [series.name for it in blocks if isinstance(it, Chart) for series in it.series]
    assert "Twin" in drawn
    assert "Sharp" not in str([lines(blocks), said(tables(blocks)), drawn])
    assert "Comparison" not in sections(evaluation, "comparison", models=("Twin",))


def test_the_stability_is_that_of_fit_or_unfit():
    # With no error, every resample has F1 = nMCC = J = 1. No other decision can be judged.
    found = sections(evaluated(objects({"A": [30], "D": (0, 0, 30)})), "recommendation")
    first, _, stability, *_ = lines(found["nMCC or F1"]["Base"])
    assert first.startswith("Report F1.")
    assert stability == "The answer is the same in 100 % of 2,000 resamples of these objects."


def test_the_groups_are_those_of_the_decided_rule():
    (table,) = tables(sections(decided(stock(**DEAR), "flagged"))["Groups"][""])
    assert [row[:4] for row in said(table)] == [
        ["material", "timber", "13", "7"],
        ["material", "steel", "7", "2"],
    ]
    assert table.note.startswith("2 of the 2 groups")


@pytest.mark.parametrize(
    ("by", "columns"), [((), ["material", "region"]), (("MATERIAL",), ["material"])]
)
def test_which_columns_are_tabulated(by, columns):
    frame = in_regions(objects()).assign(
        address=lambda it: "Street " + it["object_id"], note=lambda it: it["material"] * 30
    )
    found = sections(evaluated(frame, by=by), "reliability")
    blocks = found["Groups and calibration"]["Base"]
    assert [it.headers[0] for it in tables(blocks)] == columns
    assert sorted({row[0] for row in tables(found["Groups"][""])[0].rows}) == columns
    assert ("Free text is not tabulated as groups: “address”, “note”." in lines(blocks)) == (not by)


def test_of_many_columns_the_worst_are_tabulated():
    frame = objects().drop(columns="material").assign(**{f"c{at}": "x" for at in range(9)})
    found = sections(evaluated(in_regions(frame), **DEAR), "reliability")["Groups and calibration"]
    assert [it.headers[0] for it in tables(found["Base"])][::5] == ["region", "c4"]
    assert "Of 10 columns, the 6 with the worst groups are shown." in lines(found["Base"])


def test_the_deferred_objects_are_listed_first():
    blocks = sections(decided(stock(**DEAR), "least_cost"), "missed")["Missed objects"]["Base"]
    assert lines(blocks)[0] == (
        "By the model's grades, 9 of 20 unfit objects passed as fit, 3 of them emergency. Unfit "
        "objects that “Inspect where it pays” defers: 2."
    )
    assert [(row[0][:2], row[3]) for row in tables(blocks)[0].rows] == [
        *[("A4", "▲ deferred"), ("B3", "▲ deferred")],
        *[("C4", "inspected")] * 2,
        *[("C3", "inspected")] * 5,
    ]


@pytest.mark.parametrize(("brief", "listed"), [(True, 6), (False, 9)])
def test_corrections(brief, listed):
    made = Correction(
        object_id="A1-1",
        survey="",
        old=1,
        new=3,
        reason="Misread",
        author="E",
        time="2026-03-01T10:15",
    )
    results = stock().results
    study = Study(results.models[0].stock, (results.survey,), corrections=(made,) * 9)
    found = sections(stock().of(study), brief=brief)
    (table,) = tables(found["Corrections"][""])
    row = ["A1-1", "1 normal", "3 unfit", "Misread", "E", "2026-03-01 10:15"]
    assert (said(table), "The first 6 of 9" in table.note) == ([row] * listed, brief)
    assert any(it.startswith("9 corrections were made") for it in lines(found["Summary"][""]))
    assert lines(sections(stock())["Corrections"][""]) == ["No inspector's grade was corrected."]


@pytest.mark.parametrize("brief", [True, False])
def test_long_remarks_go_on_under_conditions(brief):
    remarks = " ".join(f"w{at}" for at in range(600))
    found = sections(stock(), brief=brief, remarks=remarks)
    assert lines(found["Summary"][""])[-1] == f"{remarks[:300]}… (continued under “Conditions”)"
    rest = f"{remarks[:1500]}… (the full report has the rest)" if brief else remarks
    assert rest in lines(found["Conditions"][""])


@pytest.mark.parametrize(
    ("language", "terms"),
    [
        (
            "en",
            [
                "AUC",
                "nMCC",
                "F1",
                "Youden",
                "Brier",
                "Log loss",
                "DeLong",
                "McNemar",
                "Holm",
                "kappa",
            ],
        ),
        ("uk", ["AUC", "nMCC", "Юдена", "Браєра", "Лог-штраф", "Делонга", "Мак-Немара", "Голма"]),
    ],
)
def test_a_term_is_defined_once_and_where_it_first_appears(language, terms):
    set_language(language)
    found = sections(stock("Base", "Sharp", "Twin", **CONTEST), *OPTIONAL_SECTIONS)
    blocks = [it for parts in found.values() for own in parts.values() for it in own]
    for term in terms:
        using = [
            at
            for at, it in enumerate(blocks)
            if re.search(rf"\b{term.removesuffix('а')}", repr(it))
        ]
        defining = [
            at
            for at, it in enumerate(blocks)
            for text in getattr(it, "paragraphs", ())
            if text.tone == "note" and re.fullmatch(rf"(\w+ )?{term}('s)?( \w+)*\.", text.opening)
            if not text.opening.startswith(("Macro", "Weighted"))
        ]
        assert len(defining) == 1, term
        assert 0 <= defining[0] - using[0] <= 2, term


def test_a_term_that_is_not_used_is_not_defined():
    found = sections(stock(), brief=True)
    text = " ".join(line for parts in found.values() for line in lines(parts[""]))
    assert (
        "F1. How well" in text,
        "Sensitivity" in text or "Macro F1" in text,
        "Brier" in text,
    ) == (
        True,
        False,
        False,
    )
