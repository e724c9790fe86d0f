"""The plan lists 40 objects, defers 100, and audits 20 of those."""

from dataclasses import replace

import pytest
from scipy import stats

from inspection_app.content.field import card, check
from inspection_app.content.field.outcomes import corrections_table
from inspection_app.content.field.returns import recording_text
from inspection_app.core.field.card import card_of
from inspection_app.core.field.check import check_of
from inspection_app.core.field.returns import Returned, ReturnedFile
from inspection_app.core.field.visits import correct_tested, correct_visit
from inspection_app.core.importing.recording import record
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.study.visit import Visit
from tests.content.cases import said
from tests.seasons import checked, issued, scored_again, stock, stock_table, visited
from tests.support import study_of

HALF = [3] * 20 + [2] * 20


def most(found, audit=20):
    return max(it for it in range(101) if stats.hypergeom.cdf(found, 100, it, audit) > 0.05)


def least(found):
    return min(it for it in range(101) if stats.hypergeom.sf(found - 1, 100, it, 20) > 0.05)


def rate(missed, found):
    return f"{100 * missed / (missed + found):.1f} %"


def test_an_audit_that_proves_nothing_is_no_all_clear():
    answer = check.answer(checked(HALF, [3] + [2] * 19))
    assert answer.box is None
    assert said(answer) == [
        "The audit neither proves nor refutes the miss limit of 5 %.",
        f"The audit found 1 unfit in 20, and up to {most(1) - 1} more may remain among the 100 "
        f"deferred. By the audit, the list missed at least {rate(1, 20)} and at most "
        f"{rate(most(1), 20)} of the unfit objects, each with 95 % confidence.",
    ]


def test_a_failure_counts_the_unvisited_in_the_plans_favour():
    answer = check.answer(checked(HALF[:30], [3] * 5 + [2] * 13))
    lead, audit, waiting, step = said(answer)
    assert step.startswith("Inspect the deferred objects")
    assert (answer.box, lead) == ("danger", "▲ The plan broke the miss limit of 5 %.")
    assert f"at least {rate(least(5), 30)} and at most {rate(most(7), 20)}" in audit
    assert "found 5 unfit in 18" in audit
    assert "2 objects of the audit are unvisited, and may be unfit" in audit
    assert waiting == "10 listed objects have not been visited yet."


@pytest.mark.parametrize(("listed", "box"), [(40, "good"), (39, None)])
def test_the_limit_is_clear_only_once_the_list_is_done(listed, box):
    answer = check.answer(checked([3] * listed, [2] * 90, audit=90))
    assert said(answer)[0] == "The audit shows that the plan kept the miss limit of 5 %."
    assert f"missed at most {rate(most(0, 90), listed)} of" in said(answer)[1]
    assert (answer.box, "not been visited" in said(answer)[-1]) == (box, box is None)


def test_with_no_audit_visited_it_is_not_checked():
    assert said(check.answer(checked())) == [
        "Not checked: no grade has come back for this plan yet.",
        "40 listed objects have not been visited yet.",
    ]
    assert said(check.answer(checked(HALF))) == [
        "Not checked: no object of an audit has been visited."
    ]
    one_deferred = check_of(visited(issued(stock([0.9] * 40 + [0.1])), [3] * 40))
    assert (one_deferred.verdict, check.answer(one_deferred).box) == ("meets", None)
    assert said(check.answer(checked([3], budget=500)))[0].startswith("The plan deferred nothing")


def test_visits_outside_the_audit_can_show_a_failure():
    lead, _, others, _ = said(check.answer(checked(HALF, [2] * 20, [4, 3, 2])))
    assert lead == "▲ As counted, the plan missed more than the 5 % allowed."
    assert others == (
        "Outside the audit, 3 deferred objects were visited, and 2 found unfit. Counting those, "
        f"the list missed at least {rate(2, 20)}."
    )
    assert "neither proves" in said(check.answer(checked(HALF, [2] * 20, [3])))[0]


def test_progress_and_found_against_expected():
    low, high = map(int, stats.binom.interval(0.95, 30, 0.495))
    assert said(check.tiles(checked([4, 4] + [3] * 10 + [1] * 18, [4, 2]))) == {
        "Visited on the list": ["30", "of 40"],
        "Visited in the audit": ["2", "of 20"],
        "Unfit found on the list": ["12", f"about 15 expected ({low}–{high})"],
        "Emergencies found": ["3", "1 among the deferred"],
    }
    assert [it[0] for it in said(check.tiles(checked())).values()] == ["0", "0", "—", "—"]


@pytest.mark.parametrize(
    ("unfit", "says"), [(13, "fewer unfit"), (14, ""), (26, ""), (27, "more unfit")]
)
def test_a_list_that_finds_what_chance_does_not_explain(unfit, says):
    assert stats.binom.interval(0.95, 40, 0.495) == (14, 26)
    study = visited(issued(), [4] + [3] * (unfit - 1) + [2] * (40 - unfit))
    named, *rest = said(check.findings(study, study.season, check_of(study)))
    assert named == "Found in emergency condition: N0"
    assert [says in it for it in rest] == [True] * bool(says)


def test_only_a_broken_promise_warns_elsewhere():
    assert said(check.audit_warning(visited(issued(), HALF, [3] * 20))) == [
        "▲ In the field, a plan that was to keep the miss limit broke it: plan 1, of 2026-04-01. "
        "Until M has had another fair test, defer nothing on its word."
    ]
    assert check.audit_warning(visited(issued(budget=20), HALF, [3] * 4)) == []
    assert check.audit_warning(visited(issued(), HALF, [2] * 20)) == []


def test_the_table_hides_the_audit_until_it_is_visited():
    study = visited(issued(), [2], [4], [3])
    rows = [it[1:3] for it in said(check.visits_table(study, study.season, check_of(study)))]
    assert rows[:3] == [
        ["▲ 4 emergency", "audit"],
        ["▲ 3 unfit", "deferred"],
        ["2 satisfactory", "list"],
    ]
    assert rows[3:] == [["not visited", ""]] * 58
    assert len(check.unfit_table(study, check_of(study)).rows) == 2


def test_a_cards_history_and_the_corrections():
    study = visited(issued(), [2])
    study = correct_visit(study, Visit(place=0, grade=4, recorded_by="B"), "slip")
    study = correct_tested(study, [(140, 1, "typo")], "C")
    own = card_of(study, 0)
    _, part, first, second, correction = said(card.history(own))
    assert (said(card.heading(own)), part) == ("N0: 4 emergency", "Plan of 2026-04-01: on the list")
    assert (first, second) == (
        "In the field: 2 satisfactory (taken back)",
        "In the field: 4 emergency",
    )
    assert correction.endswith("corrected from 2 satisfactory to 4 emergency by B. Reason: slip")
    assert said(card.opinions_table(own)) == [["M", "3 unfit", "90.0 %"]]
    waiting = card_of(study, int(study.season.plans[0].audit[0]))
    assert said(card.history(waiting)) == ["History", "Nothing yet."]
    assert [row[:5] for row in said(corrections_table(study.corrections))] == [
        ["N0", "2 satisfactory", "4 emergency", "slip", "B"],
        ["T0", "4 emergency", "1 normal", "typo", "C"],
    ]


def test_what_a_returned_file_changes():
    given = [("N0", 3, ""), ("N0", 3, ""), ("N0", 3, ""), ("N1", 3, ""), ("N2", None, "locked")] + [
        ("N3", None, "")
    ] * 3
    rows = [
        Returned(file="f", object_id=own, grade=grade, remark=text) for own, grade, text in given
    ]
    file = ReturnedFile("f", rows, two_way_dates=4, unread_sheets=["Notes"])
    assert said(recording_text(record(issued(), [file], ""), [file], 5)) == [
        "2 new grades from the field.",
        "1 row adds only a remark, date or inspector. 2 rows are in the project already. 3 rows "
        "have no grade yet.",
        "5 rows are left out. 4 dates are kept as written, since their day and month could be "
        "either way round. These sheets of f are hidden or have no column of grades, and were not "
        "read: “Notes”.",
    ]


def test_a_looser_limit_does_not_hide_the_one_that_was_broken():
    study = visited(issued(), [3] * 40, [3] * 5 + [2] * 15)
    study = study.with_settings(replace(study.settings, max_miss_rate=0.7))
    answer = check.answer(check_of(study))
    lead, _, settings, _ = said(answer)
    assert (lead, answer.box) == ("▲ The plan broke the miss limit of 5 %.", "danger")
    assert settings == (
        "That is as the plan was issued. Today's settings, a limit of 70 % with 95 % confidence, "
        "do not undo it."
    )
    assert len(check.audit_warning(study)) == 1


def test_a_stricter_limit_is_judged_beside_the_plans_own():
    study = visited(issued(audit=90), [3] * 40, [2] * 90)
    answer = check.answer(
        check_of(study.with_settings(replace(study.settings, max_miss_rate=0.01)))
    )
    assert (answer.box, said(answer)[-1]) == (
        None,
        "It was issued for a limit of 5 %, with 95 % confidence. The audit shows that the plan "
        "kept the miss limit of 5 %.",
    )


def test_a_later_look_is_measured_and_never_passed():
    study = issued(scored_again(visited(issued(), [4, 3, 3])), budget=2)
    lead, *_, left_out, aside, _ = said(check.answer(check_of(visited(study, [4]))))
    assert lead == "Not checked: the plan has no audit."
    assert left_out == "▲ 1 object known to be unfit was left off the list."
    assert aside == "The check leaves aside the 3 objects that were already known to be unfit."
    study = visited(issued(study, audit=100), [3] * 39, [2] * 100)
    assert said(check.answer(check_of(study)))[0] == (
        "The plan promised no miss limit. This is what its audit measured."
    )


def test_a_fair_test_since_rewords_a_failure_and_keeps_it():
    failed = visited(issued(), HALF, [3] * 20)
    fair, unsure = (
        add_as_later_survey(failed, study_of(stock_table()), "2027", selected=it).study
        for it in ("fairly", "unknown")
    )
    assert said(check.audit_warning(fair)) == [
        "Plan 1, of 2026-04-01, broke the miss limit in the field. Since then M has had a fair "
        "test, in 2027."
    ]
    assert "defer nothing on its word" in said(check.audit_warning(unsure))[0]


def test_a_card_keeps_an_earlier_grade_in_sight():
    study = add_as_later_survey(stock(), study_of(stock_table()[141:]), "2027").study
    assert (
        said(card.heading(card_of(study, 140)))
        == "T0: not inspected this time. Last found 4 emergency (DataFrame)"
    )


def test_a_short_plan_that_failed_is_a_reservation_and_blames_no_model():
    study = visited(issued(budget=20), HALF, [3] * 4)
    assert "with no promise to keep the limit" in said(check.answer(check_of(study)))[-1]
    assert "issued with no promise to keep it" in said(check.season_reservation(study))[0]
    assert check.season_reservation(visited(issued(), HALF, [2] * 20)) == []


@pytest.mark.parametrize(("emergencies", "ends"), [(40, "N39"), (42, "N39, and 2 more")])
def test_no_emergency_goes_unnamed_without_a_word(emergencies, ends):
    study = visited(issued(), [4] * 40, [4] * (emergencies - 40))
    assert said(check.findings(study, study.season, None))[0].endswith(ends)


def test_a_bound_of_all_is_left_unsaid():
    lead, audit = said(check.answer(checked([2] * 40, [2] * 20)))
    assert lead.startswith("The audit neither proves nor refutes")
    assert audit == (
        f"The audit found 0 unfit in 20, and up to {most(0)} more may remain among the 100 "
        "deferred."
    )
