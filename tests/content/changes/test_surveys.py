"""The sentences about surveys, on cases worked by hand."""

from dataclasses import replace

import pytest

from inspection_app import Settings
from inspection_app.content.changes import surveys
from inspection_app.core.changes.between_surveys import changed_objects, changes_to, tallies
from tests.support import scored, surveyed, two_years


def study_of(before, after, selected="fairly"):
    study = surveyed(old=before, new=after)
    return study.with_survey(replace(study.survey, selected=selected))


def box(study, **settings):
    found = surveys.cutoff_box(changes_to(study, 1, Settings(**settings)), "M")
    return found.box, " ".join(map(str, found.paragraphs)).replace("\xa0", " ")


def test_what_changed_and_what_is_left_out():
    study = study_of(
        scored([1, 2, 3, 3, 4, 1], [0.5] * 6, "abcdef"), scored([2, 4, 3, 1, 1], [0.5] * 5, "abcdz")
    )
    changes = changes_to(study, 1, Settings())
    assert [*map(str, surveys.changes_lead(study, changes).paragraphs[:3])] == [
        "From old to new, 2 of 4 objects got worse, and 1 went from fit to unfit.",
        "With those that got better, the unfit among them went from 2 to 2, and the emergencies "
        "from 0 to 1.",
        "Not compared: 2 inspected only in old (1 of them unfit), and 1 only in new.",
    ]
    caption = surveys.changes_matrix(changes).caption.text
    assert caption == "Above the diagonal, 2 got worse. Below it, 1 got better."
    first, *_ = surveys.grades_table(study).rows
    assert [*map(str, first)] == ["old", "6", "2", "1", "2", "1", "50.0\xa0%"]
    assert surveys.grades_chart(tallies(study)).series[1].y.tolist() == [2 / 6, 2 / 5]
    assert "The test in old gave M no cut-off" in box(study)[1]


def test_no_shared_id_is_not_said_as_no_change():
    changes = changes_to(study_of(scored([1], [1], "a"), scored([4], [1], "b")), 1, Settings())
    assert surveys.changes_sentence(changes).startswith("No id was inspected in both old and new")


@pytest.mark.parametrize(
    ("misses", "selected", "tint", "words"),
    [
        ((0, 0), "fairly", "good", "Of the 80 that were fit before, it defers 0. That meets"),
        ((0, 0), "unknown", "warning", "meets the limit of 5 %, provided that"),
        ((0, 0), "by-model", "warning", "nothing can be promised"),
        ((1, 2), "fairly", "warning", "defers 3 of the 180 objects unfit in new. That meets"),
        # scipy.stats.beta.ppf(0.95, 3, 78) is 0.0766.
        ((1, 2), "fairly", "warning", "limit of 5 %: the miss rate may be as high as 7.7 %"),
        ((0, 9), "fairly", "danger", "it defers 9. That fails the limit of 5 %"),
        ((30, 0), "by-model", "danger", "30 of the 180 objects unfit in new. That fails"),
    ],
)
def test_whether_the_cut_off_holds(misses, selected, tint, words):
    found, text = box(study_of(*two_years(*misses), selected))
    assert (found, words in text) == (tint, True), text
    assert selected != "by-model" or "meets" not in text


def test_missed_emergencies_spoil_an_all_clear():
    before, after = two_years(missed=2)
    after.loc[:1, "true_grade"] = 4
    found, text = box(study_of(before, after))
    assert (found, "Among emergency objects it defers 2 of 2" in text) == ("warning", True)


def test_each_count_leads_to_as_many_objects():
    study = study_of(*two_years(1, 2))
    changes = changes_to(study, 1, Settings())
    rows = surveys.cutoffs_table(changes, changes.carried).rows
    assert [[str(it) for it in row[:3]] for row in rows] == [
        ["All unfit", "180", "3"],
        ["Newly unfit", "80", "2"],
        ["Emergency only", "0", "0"],
    ]
    assert str(rows[2][3]) == "—"
    for number in (it for row in rows for it in row[1:3]):
        assert len(changed_objects(study, number.objects[1])) == number.value
