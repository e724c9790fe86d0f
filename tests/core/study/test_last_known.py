"""One record of what is known: every page asks it, so none can know less than another."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from inspection_app.content.changes import surveys
from inspection_app.content.field import card
from inspection_app.content.study.stock_objects import stock_listing
from inspection_app.core.baselines.features import previous_grade
from inspection_app.core.changes.between_surveys import all_changes, changed_objects, changes_to
from inspection_app.core.decision.cells import UNINSPECTED, WHOLE_STOCK, newly_unfit
from inspection_app.core.field.card import card_of
from inspection_app.core.field.check import check_of
from inspection_app.core.field.visits import with_visits
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.study.season import Season
from inspection_app.core.study.visit import Visit, entered
from tests.content.cases import said
from tests.seasons import foreseen, issued, scored_again, stock, visited
from tests.support import scored, study_of, surveyed, table

# a and b are inspected in odd years, and c and d in even ones.
IN_TURNS = surveyed(
    **{
        "2019": scored([2, 3], [0.9, 0.2], "ab"),
        "2020": scored([1, 4], [0.9, 0.2], "cd"),
        "2021": scored([3, 3, 1], [0.9, 0.2, 0.9], "abe"),
    }
)


def seen(study, place, outcome, date=""):
    grade = outcome if isinstance(outcome, int) else None
    return with_visits(study, [Visit(place=place, grade=grade, outcome=outcome, date=date)])


@given(
    st.lists(
        st.tuples(st.booleans(), st.dictionaries(st.integers(0, 3), st.integers(1, 4), min_size=1))
    )
)
def test_the_last_grade_against_a_plain_replay(rounds):
    study, expected = study_of(scored([1] * 4, [0.5] * 4)), [1] * 4
    for at, (is_a_survey, grades) in enumerate(rounds):
        if is_a_survey:
            later = table([*grades.values()], object_id=[f"B{it}" for it in grades])
            study = add_as_later_survey(study, study_of(later, "added"), str(at)).study
        else:
            visits = (Visit(place=place, grade=it) for place, it in grades.items())
            study = with_visits(study.in_new_season(), visits)
        expected = [grades.get(place, it) for place, it in enumerate(expected)]
    assert (study.last_known.grades + 1).tolist() == expected


def test_each_object_is_paired_with_its_own_last_grade():
    changes = changes_to(IN_TURNS, 2, IN_TURNS.settings)
    assert said(surveys.changes_lead(IN_TURNS, changes)) == [
        "In 2021, 1 of 2 objects were worse than when last seen, and 1 went from fit to unfit.",
        "With those that got better, the unfit among them went from 1 to 2, and the emergencies "
        "from 0 to 0.",
        "Not compared: 2 not inspected in 2021 (1 of them last found unfit), and 1 with no earlier "
        "grade.",
        "As last known, 3 of 5 graded objects are unfit, 1 of them emergency.",
    ]
    assert changed_objects(IN_TURNS, newly_unfit(2)).tolist() == [0]
    assert previous_grade(IN_TURNS, [2]).values.tolist() == [1, 2, 0, 3, -1]
    assert [it.objects for it in all_changes(IN_TURNS, IN_TURNS.settings)] == [0, 0]


def test_the_totals_and_the_lists_take_in_what_the_crews_found():
    study = seen(seen(visited(issued(), [4] * 11), 140, "gone"), 141, 2, "2026-05-04")
    assert said(surveys.one_survey(study))[0] == (
        "As last known, 209 of 610 graded objects are unfit, 49 of them emergency. "
        "1 object is gone."
    )
    totals = [(row[0], row[5]) for row in said(surveys.grades_table(study))]
    assert totals == [("This survey", "40"), ("As last known", "49")]
    rows = said(stock_listing(study, WHOLE_STOCK, "M").table(""))
    assert [rows[at][2:4] for at in (0, 20, 140, 141, 142)] == [
        ["4 emergency", "in the field"],
        ["", ""],
        ["gone", "in the field"],
        ["2 satisfactory", "2026-05-04"],
        ["4 emergency", ""],
    ]
    assert len(UNINSPECTED.objects(study)) == 129


def test_a_second_visit_is_the_last_word_and_the_check_keeps_the_worst():
    study = seen(seen(issued(), 0, 2, "2026-07-01"), 0, 4, "2026-05-04")
    assert said(card.heading(card_of(study, 0))) == "N0: 2 satisfactory (2026-07-01)"
    assert (check_of(study).listed.visited, check_of(study).listed.emergencies) == (1, 1)


def test_a_late_sheet_with_a_later_date_outranks_the_next_season():
    study = seen(scored_again(issued()), 0, 2, "2027-05-04")
    late = entered(Visit(place=0, grade=4, date="2027-06-01"), "N0")
    study = study.with_season(replace(study.seasons[0], visits=(late,)), 0)
    assert study.last_known.grades[0] == 3


def test_no_access_and_gone_are_no_grades():
    study = seen(seen(seen(seen(issued(), 0, "no_access"), 1, "gone"), 2, "no_access"), 2, 3)
    check = check_of(study)
    assert (check.listed.visited, check.not_reached.tolist(), check.gone.tolist()) == (1, [0], [1])
    assert [said(card.heading(card_of(study, it))) for it in range(3)] == [
        "N0: no access",
        "N1: gone",
        "N2: 3 unfit",
    ]
    assert foreseen(study).proposal.backlog.objects[:2].tolist() == [0, 3]


def test_only_a_grade_or_gone_takes_an_object_off_the_known_unfit():
    study = scored_again(seen(seen(seen(stock(), 100, 4), 101, 4), 102, 4))
    study = scored_again(seen(seen(seen(study, 100, "no_access"), 101, "gone"), 102, 1))
    backlog = foreseen(study).proposal.backlog
    assert backlog.objects[backlog.is_known_unfit].tolist() == [100]
    assert 101 not in backlog.objects
    shut = seen(study, 100, "no_access")
    assert said(card.heading(card_of(shut, 100))) == "N100: no access. Last found 4 emergency"


@given(
    st.lists(
        st.tuples(
            st.sampled_from([1, 4, "gone", "no_access"]),
            st.sampled_from(["", "2026-05-04", "2026-06-01"]),
        ),
        min_size=1,
        max_size=5,
    ),
    st.randoms(),
)
def test_the_order_of_entries_decides_nothing(found, chance):
    study = study_of(scored([None], [0.5]), "new")
    for outcome, date in found:
        study = seen(study, 0, outcome, date)
    visits = study.season.visits
    shuffled = Season(visits=tuple(chance.sample(visits, len(visits))))
    assert (shuffled.outcomes, shuffled.seen) == (study.season.outcomes, study.season.seen)


def test_a_tables_grade_that_a_visit_outranks_is_pointed_out():
    more = study_of(table([4], object_id="N0"), "added")
    study = add_table(seen(stock(), 0, 2), more, TableAnswers()).study
    assert "differs_from_field" in [it.code for it in study.survey.notices]
