from contextlib import nullcontext
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from inspection_app import InputError
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.card import card_of, next_to_visit
from inspection_app.core.field.check import check_of
from inspection_app.core.field.returns import Returned, ReturnedFile
from inspection_app.core.field.visits import correct_tested, correct_visit
from inspection_app.core.importing.field_guard import refuse_returns
from inspection_app.core.importing.recording import record
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.study.finding import search
from inspection_app.core.study.visit import Visit
from tests.seasons import issued, issued_with_ids, scored_again, stock, stock_table, visited
from tests.support import study_of, table

PLANNED = issued()
# T0 is at place 140, and was inspected as 4.
T0 = 140


def row(object_id, grade, file="a.csv", **more):
    return Returned(file=file, object_id=object_id, grade=grade, **more)


def brought(*rows, study=PLANNED):
    return record(study, [ReturnedFile("a.csv", rows)], "Me")


ROWS = st.lists(
    st.builds(
        row,
        st.sampled_from(["N0", "N1", "n1", "T0", "X"]),
        st.sampled_from([None, 2, 3, 4]),
        remark=st.sampled_from(["", "rust"]),
        replaces=st.booleans(),
    ),
    max_size=8,
)


@given(ROWS)
def test_every_row_is_accounted_for_and_none_overwrites_unasked(rows):
    found = brought(*rows)
    assert sum(found.fates.values()) + len(found.doubts) == len(rows)
    assert len(found.study.corrections) == found.fates["replaced"]
    if not any(it.replaces for it in rows):
        first = {it.object_id.upper(): it.grade for it in reversed(rows) if it.grade}
        assert found.study.season.graded == {
            at: first[f"N{at}"] for at in (0, 1) if f"N{at}" in first
        }
        assert found.study.survey.grades is PLANNED.survey.grades


@given(ROWS)
def test_the_same_sheet_twice_changes_nothing(rows):
    first = brought(*rows)
    once, left_out = first.study, {it.at for it in first.doubts}
    taken = (replace(it, replaces=False) for at, it in enumerate(rows) if at not in left_out)
    again = brought(*taken, study=once)
    assert (again.study is once, again.changes_nothing) == (True, True)


def test_a_conflict_waits_and_then_leaves_a_correction():
    study = brought(row("N0", 2)).study
    (doubt,) = brought(row("N0", 4, "b.csv"), study=study).doubts
    assert (doubt.trouble, doubt.ours.grade) == ("conflict", 2)
    study = brought(doubt.settled(), study=study).study
    (correction,) = study.corrections
    assert (correction.old, correction.new, correction.reason, correction.author) == (
        2,
        4,
        "b.csv",
        "Me",
    )
    assert brought(row("N0", 2), study=study).fates == {
        "outdated": 1
    }  # the first sheet, brought again
    assert brought(row("N0", 2, "c.csv", remark="r"), study=study).doubts[0].ours.grade == 4


def test_a_tested_object_is_corrected_and_never_visited():
    assert brought(row("T0", 4)).changes_nothing
    (doubt,) = brought(row("T0", 2)).doubts
    study = brought(doubt.settled()).study
    assert (doubt.trouble, study.survey.grades[T0], study.season.visits) == ("tested", 1, ())


def test_a_remark_with_no_grade_is_kept_and_leaves_the_object_unvisited():
    season = brought(row("N0", None, remark="no access")).study.season
    assert ([it.remark for it in season.visits], season.graded) == (["no access"], {})


def test_what_is_odd_for_the_plan_is_counted():
    deferred = next(f"N{it}" for it in range(40, 140) if it not in PLANNED.season.plans[0].audit)
    found = brought(
        row(deferred, 2, date="2026-04-01"),
        row("N0", 2, date="2026-03-31"),
        row("N1", 2, date="03/04/2025"),
    )
    assert (found.fates["new"], found.unplanned, found.oddly_dated) == (3, [deferred], 1)


def test_every_model_follows_a_correction():
    frame = stock_table([])
    frames = [
        frame.assign(model="A", predicted_grade=2),
        frame.assign(model="B", predicted_grade=3),
    ]
    study = study_of(pd.concat(frames))
    corrected = correct_tested(study, [(0, 1, "typo")], "Me")
    true = [1, *frame["true_grade"][1:]]
    for model, grade in zip(evaluate_study(corrected).models, (2, 3), strict=True):
        expected = confusion_matrix(true, [grade] * 600, labels=[1, 2, 3, 4])
        assert model.measurement.confusion.tolist() == expected.tolist()
    assert (study.survey.grades[0], corrected.survey.labels.values[0]) == (3, "1")


def test_a_correction_reaches_every_row_of_an_id():
    study = study_of(table([2, 2, 1], predicted=[1, 1, 1], object_id=["a", "a", "b"]))
    assert correct_tested(study, [(1, 4, "r")], "Me").survey.grades.tolist() == [3, 3, 0]


@pytest.mark.parametrize(
    ("ids", "candidates"),
    [
        ({"N0": "007", "N1": "7"}, ("007", "7")),
        ({"N0": "007", "N99": "7"}, ("007", "7")),
        ({"N98": "007", "N99": "7"}, ("007", "7")),
        ({"N0": "007", "N1": "07"}, ("007", "07")),
    ],
)
def test_a_number_that_may_have_lost_its_zeros_waits(ids, candidates):
    study = issued_with_ids(**ids)
    found = brought(row("7", 1), study=study)
    (doubt,) = found.doubts
    assert (doubt.candidates, found.changes_nothing) == (candidates, True)
    for name, own in ids.items():
        settled = brought(doubt.settled(own), study=study)
        assert (settled.doubts, settled.study.season.graded) == ([], {int(name[1:]): 1})


def test_an_answer_about_one_number_settles_no_other():
    study, rows = issued_with_ids(N0="007", N1="7"), [row("7", 4), row("7", 1)]
    first, _ = brought(*rows, study=study).doubts
    found = record(study, [ReturnedFile("a.csv", rows)], "Me", {first.at: first.settled("007")})
    assert ([it.at for it in found.doubts], found.study.season.graded) == ([1], {0: 4})


def test_a_number_is_taken_as_written_where_nothing_speaks_of_lost_zeros():
    both = issued_with_ids(N0="007", N1="7")
    with_zeros = brought(row("7", 1), row("007", None), study=both).study
    alone_on_sheet = brought(row("7", 1), study=issued_with_ids(N99="007", N1="7")).study
    from_a_copy = record(both, [ReturnedFile("b", copy=with_zeros)], "").study
    assert [it.season.graded for it in (with_zeros, alone_on_sheet, from_a_copy)] == [{1: 1}] * 3


def test_search_gives_the_very_id_first_then_parts_then_columns():
    frame = table(
        [1] * 4, predicted=[1] * 4, object_id=["x", "B12", "b1", "y"], road=["B1 road", "", "", "A"]
    )
    assert search(study_of(frame).stock, " B1", 9) == [2, 1, 0]


def test_the_next_object_follows_the_sheet():
    study = visited(issued(audit=0), [3, 3])
    assert [next_to_visit(study, it) for it in (None, 0, 7, 39, T0)] == [2, 2, 8, 2, 2]
    assert next_to_visit(visited(issued(audit=0), [3] * 40)) is None


@pytest.mark.parametrize(
    ("place", "state"), [(0, (False, None, 3)), (1, (True, None, None)), (T0, (False, 4, None))]
)
def test_a_cards_state(place, state):
    card = card_of(visited(PLANNED, [3]), place)
    assert (card.awaits_visit, card.tested, card.found and card.found.grade) == state


def test_a_remark_on_a_tested_object_is_kept():
    study = brought(row("T0", 4, remark="new crack")).study
    assert [(it.grade, it.remark) for it in study.season.visits] == [(None, "new crack")]
    assert brought(row("T0", 4, remark="new crack"), study=study).changes_nothing


def test_a_date_after_today_is_odd():
    assert brought(row("N0", 2, date="2962-01-01")).oddly_dated == 1


def next_season(study):
    return issued(scored_again(study), seed=1)


def sheet_of(study, season, grade):
    plan = study.seasons[season].plans[-1]
    return [row(f"N{it}", grade) for it in (*plan.listed, *plan.audit)]


@pytest.mark.parametrize(
    "later",
    [next_season, lambda it: add_as_later_survey(it, study_of(stock_table()), "2027").study],
)
def test_a_sheet_that_comes_back_late_reaches_its_own_plan(later):
    study = later(PLANNED)
    found = brought(*sheet_of(study, 0, 3), study=study)
    assert (found.late, found.study.season.visits) == (60, ())
    assert check_of(found.study, found.plan).verdict == "fails"
    assert brought(*sheet_of(study, 0, 3), study=found.study).changes_nothing


def test_last_seasons_copy_is_no_visit_of_this_one():
    done = brought(*sheet_of(PLANNED, 0, 2)).study
    study = next_season(done)
    assert record(study, [ReturnedFile("old", copy=done)], "").changes_nothing
    assert len(brought(*sheet_of(study, 1, 2), study=study).study.season.graded) == 60


@pytest.mark.parametrize(
    "study", [PLANNED, add_as_later_survey(PLANNED, study_of(stock_table()), "2").study]
)
@pytest.mark.parametrize(
    ("listed", "audit", "others", "is_fair"),
    [
        (40, 20, 0, False),
        (0, 20, 0, False),
        (1, 0, 0, False),
        (40, 20, 40, False),
        (40, 20, 78, True),
        (8, 4, 13, True),
    ],
)
def test_only_a_fair_survey_of_a_plans_objects_can_be_added(study, listed, audit, others, is_fair):
    graded = visited(PLANNED, [3] * listed, [2] * audit, [2] * others).season.graded
    added = study_of(table([*graded.values()], object_id=[f"N{it}" for it in graded]), "added")
    with nullcontext() if is_fair else pytest.raises(InputError, match="field results"):
        refuse_returns(study, added)


def test_a_repeated_id_has_its_worst_grade():
    study = study_of(table([2, 4, 1], predicted=[1, 1, 1], object_id="a"))
    assert [card_of(study, at).tested for at in range(3)] == [4] * 3
    assert brought(row("a", 4), study=study).doubts == []


def test_a_copys_correction_of_an_earlier_survey_leaves_the_later_one_alone():
    later = stock_table().replace({"true_grade": {4: 3}})
    theirs = correct_tested(stock(), [(T0, 3, "typo")], "B")
    theirs = add_as_later_survey(theirs, study_of(later), "2027").study
    ours = add_as_later_survey(stock(), study_of(stock_table()), "2027").study
    found = record(ours, [ReturnedFile("b", copy=theirs)], "")
    assert (found.doubts, [it.grades[T0] for it in found.study.surveys]) == ([], [2, 3])


def test_a_corrected_grade_does_not_return_in_the_next_season():
    rows = row("N0", 1), row("N1", 2)
    study = correct_visit(brought(*rows).study, Visit(place=0, grade=4), "slip")
    found = brought(*rows, study=next_season(study))
    assert (found.changes_nothing, found.outdated) == (True, ["N0"])


def test_a_grade_with_an_unclear_date_is_not_taken_for_an_earlier_visits():
    study = brought(row("N0", 4, date="2026-04-01"), row("N0", 2, date="2026-05-01")).study
    (doubt,) = brought(row("N0", 4, date="07/08/2026"), study=study).doubts
    assert (doubt.trouble, doubt.ours.grade) == ("conflict", 2)


def test_a_visit_since_a_later_survey_is_not_filed_before_it():
    later = stock_table().assign(true_grade=lambda it: it["true_grade"].fillna(2))
    study = add_as_later_survey(PLANNED, study_of(later), "2027", selected="fairly").study
    study = issued(scored_again(study), rule="flagged", audit=0)
    audited = int(PLANNED.season.plans[0].audit[0])
    dated, undated = (
        brought(row(f"N{audited}", 4, date=it), study=study) for it in ("2026-06-01", "")
    )
    assert (dated.study.last_known.grades[audited], dated.outranked) == (3, [])
    assert undated.outranked == [f"N{audited}"]


def test_each_tab_finds_its_own_season():
    study = next_season(PLANNED)
    tabs = ([replace(it, sheet=str(at)) for it in sheet_of(study, at, 3 - at)] for at in (0, 1))
    found = brought(*(it for tab in tabs for it in tab), study=study)
    assert [{*it.graded.values()} for it in found.study.seasons] == [{3}, {2}]
