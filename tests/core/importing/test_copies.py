"""Laptops that went their own ways, and come together again."""

from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app.core.field.check import checks_of
from inspection_app.core.field.returns import Returned, ReturnedFile
from inspection_app.core.field.visits import correct_tested, correct_visit, with_visits
from inspection_app.core.importing.recording import record
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.study.visit import Visit
from inspection_app.id_questions import IdAnswers, IdQuestion
from tests.seasons import issued, scored_again, stock, stock_table, visited
from tests.support import study_of

SHARED = with_visits(issued(), [Visit(place=it, grade=2, date="2026-04-02") for it in range(3)])
T0 = 140
LATER = study_of(stock_table())


def merging(ours, *copies, settled=None, **answers):
    files = [ReturnedFile("b.inspection", copy=it, answers=IdAnswers(**answers)) for it in copies]
    return record(ours, files, "The importer", settled)


def merged(ours, *copies):
    found = merging(ours, *copies)
    assert not found.doubts
    return found.study


def from_a_sheet(study, file="a.csv", **said):
    row = Returned(file=file, object_id="N9", grade=3, **said)
    return record(study, [ReturnedFile(file, [row])], "")


def withdrawn(study, place):
    return correct_visit(study, Visit(place=place, grade=None, recorded_by="A"), "wrong object")


def records(study):
    """All that came from the field, by ids, and so apart from any laptop's own order."""
    seasons = [
        (
            [(it.code, [*map(study.name_of, it.on_sheets)]) for it in season.plans],
            {it.id for it in season.visits},
            {study.name_of(place): it.finding for place, it in season.outcomes.items()},
        )
        for season in study.seasons
        if season.has_records
    ]
    last = {study.name_of(at): it for at, it in enumerate(study.last_known.grades.tolist())}
    return seasons, {it.key for it in study.corrections}, last


def worked(laptop, steps):
    """Each laptop has days of its own, and a tested object of its own, so that none conflicts."""
    study = SHARED
    for day, (step, place, grade) in enumerate(steps, 1):
        visit = Visit(place=place, grade=None, date=f"2026-0{5 + laptop}-{day:02}")
        if step == "withdraw" and place in study.season.outcomes:
            study = withdrawn(study, place)
        elif step == "regrade":
            study = correct_tested(study, [(T0 + laptop, grade, str(day))], str(laptop))
        elif step == "next season" and len(study.seasons) < 3:
            study = scored_again(study)
            study = issued(study, budget=20 + laptop) if grade > 2 else study
        elif step == "survey" and not study.latest:
            study = add_as_later_survey(study, LATER, "2027").study
        elif step in ("no_access", "gone"):
            study = with_visits(study, [replace(visit, outcome=step)])
        else:
            study = with_visits(study, [replace(visit, grade=grade)])
    return study


STEPS = st.lists(
    st.tuples(
        st.sampled_from(
            ["grade", "withdraw", "regrade", "next season", "survey", "no_access", "gone"]
        ),
        st.integers(0, 4),
        st.integers(1, 4),
    ),
    max_size=6,
)


@settings(max_examples=120)
@given(st.tuples(STEPS, STEPS, STEPS), st.permutations(range(3)))
def test_merging_is_the_same_in_any_order_and_twice(steps, order):
    laptops = [worked(at, it) for at, it in enumerate(steps)]
    together = merged(*laptops)
    assert records(reduce(merged, [laptops[it] for it in order])) == records(together)
    assert merging(together, *laptops, together).study is together
    entries = {it.id for one in laptops for season in one.seasons for it in season.visits}
    assert {it.id for season in together.seasons for it in season.visits} == entries
    assert "The importer" not in {it.author for it in together.corrections}


@pytest.mark.parametrize(
    "goes_on",
    [
        scored_again,
        lambda it: issued(scored_again(it)),
        lambda it: add_as_later_survey(it, study_of(stock_table()), "2027").study,
    ],
)
def test_a_laptop_that_has_gone_on_brings_back_its_emergencies_and_corrections(goes_on):
    planned = issued()
    theirs = goes_on(correct_tested(visited(planned, [4] * 40), [(T0, 3, "typo")], "B"))
    found = merging(planned, theirs)
    assert (found.fates["new"], checks_of(found.study)[0].listed.emergencies) == (40, 40)
    assert [(it.object_id, it.new, it.author) for it in found.study.corrections] == [("T0", 3, "B")]
    assert found.study.surveys[0].grades[T0] == 2


def test_a_later_seasons_visits_come_with_their_plan_their_survey_and_their_new_objects():
    frame = stock_table().replace({"object_id": {"N139": "X"}, "true_grade": {4: 2}})
    theirs = add_as_later_survey(SHARED, study_of(frame), "2027").study
    theirs = with_visits(issued(theirs), [Visit(place=it, grade=4) for it in (T0, 740)])
    found = merging(SHARED, theirs)
    assert (found.new_plans, found.new_surveys) == (1, ["2027"])
    assert records(found.study) == records(theirs) == records(merged(theirs, SHARED))


def test_a_withdrawn_grade_does_not_return():
    read = from_a_sheet(SHARED).study
    ours = withdrawn(read, 9)
    fuller = from_a_sheet(SHARED, remark="rust").study
    for found in (merging(ours, read), merging(read, ours), from_a_sheet(ours, "a (1).csv")):
        assert (9 in found.study.season.graded, found.doubts) == (False, [])
    assert 9 not in merged(ours, fuller).season.graded
    (doubt,) = from_a_sheet(ours, remark="rust").doubts
    assert doubt.trouble == "withdrawn"
    assert from_a_sheet(ours, date="2026-05-04").study is ours


def test_a_grade_entered_again_after_its_withdrawal_stands_on_both():
    ours = withdrawn(SHARED, 0)
    again = with_visits(ours, [Visit(place=0, grade=2, date="2026-04-02")])
    assert [it.season.graded.get(0) for it in (merged(ours, again), merged(again, ours))] == [2, 2]


def test_two_grades_for_one_visit_wait_for_the_engineer_once():
    ours, theirs = (correct_visit(SHARED, Visit(place=0, grade=it), "slip") for it in (3, 4))
    (doubt,) = merging(ours, theirs).doubts
    assert (doubt.trouble, doubt.ours.grade, doubt.row.grade) == ("conflict", 3, 4)
    settled = merging(ours, theirs, settled={doubt.at: doubt.settled()}).study
    assert merged(settled, theirs, ours) is settled
    assert merged(theirs, settled).season.graded[0] == settled.season.graded[0] == 4


def test_two_corrections_of_one_tested_grade_wait_too():
    ours, theirs = (correct_tested(SHARED, [(T0, it, "r")], str(it)) for it in (3, 1))
    (doubt,) = merging(ours, theirs).doubts
    settled = merging(ours, theirs, settled={doubt.at: doubt.settled()}).study
    assert {(it.old, it.new, it.author) for it in settled.corrections} == {
        (4, 3, "3"),
        (4, 1, "1"),
        (3, 1, "The importer"),
    }
    assert (settled.survey.grades[T0], merged(settled, theirs) is settled) == (0, True)


@pytest.mark.parametrize(
    "theirs",
    [
        replace(SHARED, identity="00000000"),
        visited(issued(stock([0.1] * 100 + [0.9] * 40)), [4]),
        issued(stock(town="Southfield")),
    ],
)
def test_another_towns_project_is_asked_about(theirs):
    ours = issued(stock(town="Northfield"))
    ours = replace(ours, identity=SHARED.identity if theirs.season.visits else theirs.identity)
    with pytest.raises(IdQuestion, match=r"another project|Southfield"):
        merging(ours, theirs)
    assert merging(ours, theirs, is_same_stock=True).doubts == []


def test_a_survey_comes_along_and_another_table_under_its_name_is_pointed_out():
    worse = stock_table().replace({"true_grade": {3: 4}})
    ours, theirs = (
        add_as_later_survey(SHARED, study_of(it), "2027").study for it in (stock_table(), worse)
    )
    assert records(merged(SHARED, theirs)) == records(merged(theirs, SHARED)) == records(theirs)
    assert [(it.code, it.count) for it in merging(ours, theirs).notices] == [
        ("survey_left_behind", 160)
    ]
    assert merging(ours, correct_tested(ours, [(T0, 1, "r")], "B")).notices == []
