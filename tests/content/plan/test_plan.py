"""Of 140 objects, 40 have the chance 198/400 of being unfit, and 100 the chance 2/200."""

from dataclasses import replace

import pandas as pd
import pytest
from scipy import stats

from inspection_app.content.plan import plan, plan_lists
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.visits import correct_tested
from inspection_app.core.importing.adding import add_to_survey
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.recorded_decision import decide
from tests.content.cases import said, series
from tests.core.plan.test_planning import SAID, with_a_better_model_that_scored_nothing_new
from tests.seasons import foreseen, issued, scored_again, stock, stock_table, visited
from tests.support import fit_scores, study_of, surveyed

KEPT = "In the long run, its rule keeps the miss limit of 5 %."


def could_be(*shape):
    return int(stats.betanbinom.ppf(0.95, *shape))


def answer(study=None, **draft):
    return said(plan.proposal_answer(foreseen(study, **draft)))


def grounds(study, **draft):
    return " ".join(said(plan.grounds(foreseen(study, **draft))))


def test_a_plan_that_keeps_the_limit():
    assert answer() == [
        "Inspect 40 of 140 objects, and 20 more as an audit.",
        "Its rule keeps the miss limit of 5 % only for objects like the tested ones, and these "
        "score otherwise.",
        "Going by the tested objects, the list will find about 20 unfit. About 1 will be left "
        f"among the 100 deferred, and it could be {could_be(20, 198, 3)}. Of those, about 0.1 will "
        f"be emergencies, and it could be {could_be(4, 40, 1)}. To be deferred is no finding of "
        "safety.",
    ]


def test_objects_like_the_tested_ones_have_the_promise():
    assert answer(stock([0.9] * 100 + [0.1] * 50))[1] == KEPT


def test_a_short_budget_says_how_many_more_it_takes():
    lead, limit, expected = answer(
        stock(settings={"cost_unit": "UAH", "inspection_cost": 30}), budget=20
    )
    assert lead == "Inspect 16 of 140 objects, and 4 more as an audit. That costs 600 UAH."
    assert (
        limit
        == "▲ The plan does not keep the miss limit of 5 %: that takes 24 more objects on the list."
    )
    assert "about 7.9 unfit. About 13 will be left among the 124" in expected
    # The list takes 16 of 40 equal risks, and so 79 of 198 tested unfit, and 16 of 40 emergencies.
    assert f"124 deferred, and it could be {could_be(8, 79, 122)}." in expected
    assert f"about 2.5 will be emergencies, and it could be {could_be(2, 16, 25)}." in expected
    assert "objects with a risk of up to 90.0 % are deferred" in grounds(stock(), budget=20)
    assert "cuts that short" not in grounds(stock(), budget=43)
    for budget, is_cut in ((43, True), (100, False)):
        assert (
            "what the list leaves" in said(plan.audit_prospect(foreseen(budget=budget)))[0]
        ) == is_cut


def test_a_budget_with_room_to_spare_or_with_too_little():
    lead, rest = answer(budget=500)
    assert lead == "Inspect all 140 objects: nothing is deferred."
    assert rest.endswith(
        "about 21 unfit. The budget has room for 360 more inspections, which are not needed."
    )
    assert answer(budget=40)[0] == "Inspect 40 of 140 objects, with no audit."
    assert (
        answer(budget=1, added=(50, 51, 52))[1]
        == "3 objects must be inspected, which exceeds the budget by 2."
    )


def test_a_rule_that_keeps_no_limit_and_a_limit_with_a_proviso():
    strict = stock(settings={"max_miss_rate": 0.005})
    assert answer(strict, rule="flagged")[1].endswith("of 0.5 %, since its rule does not.")
    assert "It defers 2 of 200 unfit objects" in grounds(strict, rule="flagged")
    assert "provided that" in said(plan.standing(replace(foreseen().forecast, has_proviso=True)))


def test_where_the_rule_comes_from():
    study = stock()

    def decided(rule):
        return replace(study, decisions=(decide(evaluate_study(study), "M", rule, **SAID),))

    def changed(study, **settings):
        return study.with_settings(replace(study.settings, **settings))

    assert grounds(study).startswith(
        "This follows the program's advice, with M. Inspect the objects that it grades 3 or 4."
    )
    assert grounds(decided("inspect_all")).startswith(
        "This follows the recorded decision, with M. Inspect every object."
    )
    assert "decision, which is out of date, with M." in grounds(
        changed(decided("flagged"), confidence=0.9)
    )
    assert "does not follow the recorded decision, which is out of date." in grounds(
        changed(decided("flagged"), max_miss_rate=0.005)
    )
    asked = grounds(decided("inspect_all"), rule="flagged")
    assert ("that was asked for" in asked, "does not follow the recorded decision." in asked) == (
        True,
        True,
    )
    assert grounds(with_a_better_model_that_scored_nothing_new()).startswith(
        "The advised Better has not scored these objects, so this follows the best rule of M."
    )
    assert "expected numbers may be far off" in grounds(changed(study, selected="by-model"))


def test_what_is_forced_on_the_list_and_what_is_left_out_of_it():
    other = study_of(fit_scores([None], [0.99], object_id="X", model="Other"), "added")
    assert "1 object has no score from M, so it must be inspected." in grounds(
        add_to_survey(stock(), other).study
    )
    assert "3 objects have been visited already, and are left out." in grounds(
        visited(issued(), [3] * 3)
    )
    later = add_as_later_survey(
        stock(), study_of(stock_table()[:-7]), "2027", selected="fairly"
    ).study
    assert "7 objects of earlier surveys have neither a grade nor a score" in grounds(later)
    assert "left out" not in grounds(stock())


def test_what_the_audit_could_prove_at_best():
    most = max(it for it in range(101) if stats.hypergeom.pmf(0, 100, it, 20) > 0.05)
    (usual,) = said(plan.audit_prospect(foreseen()))
    assert usual.endswith(
        f"a clean audit shows only a miss rate of at most {100 * most / (most + 19.8):.1f} %."
    )
    # Twice the limit is 2 unfit among the deferred, and it takes both in the audit to show that.
    exposes = stats.hypergeom.pmf(2, 100, 2, 20)
    assert f"misses 10 % of the unfit, the audit has a chance of {100 * exposes:.0f} % to" in usual
    (paid,) = said(plan.audit_prospect(foreseen(budget=20)))
    assert paid.endswith("On the list, its visits would find about 2 unfit.")  # 4 * 0.495
    (whole,) = said(plan.audit_prospect(foreseen(audit=150)))
    assert (
        "only 100 of the 150 asked for" in whole,
        whole.endswith("it has a chance of 100 % to prove the limit."),
    ) == (True, True)
    assert (
        "nothing will show what the list leaves behind"
        in said(plan.audit_prospect(foreseen(audit=0)))[0]
    )
    assert said(plan.audit_prospect(foreseen(budget=500))) == []


def test_what_a_consequence_gains_and_gives_up():
    # By risk N0 and N1; weighed, N0 and N3. The weighed unfit: 0.495 * (1 + 1 + 1) + 0.01 * 100.
    study = stock([0.9, 0.9, 0.9, 0.1], traffic=[1, 1, None, 100])
    assert said(plan.trade_off(foreseen(study, budget=2, consequence="traffic"))) == [
        "Consequence. Weighed by traffic, the list covers 60 % of the unfit objects, against 40 % "
        "by risk alone. For that it finds about 0.5 unfit in place of 1, and 0.1 emergencies in "
        "place of 0.2. 1 object has no value, and counts as the median."
    ]
    (idle,) = said(plan.trade_off(foreseen(stock(cls="CC2"), consequence="cls")))
    assert ("It changes nothing here" in idle, idle.endswith("are placeholders.")) == (True, True)


def test_the_table_and_the_chart():
    proposal = foreseen(stock([0.1, 0.9, 0.9, 0.1]), added=(3,), taken_out=((1, "gone"),))
    assert said(plan_lists.proposal_table(proposal.proposal)) == [
        ["1", "N3", "added", "", "10.0 %", "2 satisfactory"],
        ["2", "N2", "inspect", "", "90.0 %", "3 unfit"],
        ["3", "N1", "taken out", "gone", "90.0 %", "3 unfit"],
        ["4", "N0", "defer", "", "10.0 %", "2 satisfactory"],
    ]
    chart = plan_lists.yield_chart(proposal)
    assert series(chart, "in this order").y == pytest.approx([0, 0.01, 0.505, 1, 1.01])
    assert series(chart, "end of the list").readout(0) == "the first 2: about 0.5 unfit"


def test_an_issued_plan_gives_its_record():
    study = issued(seed=9, taken_out=((1, "gone"),))
    assert said(plan.issued_answer(evaluate_study(study), study.season.plans[0]))[-1] == (
        "Issued: 2026-04-01, The engineer. It applies “Inspect what it flags”, in the order that M "
        "gives. It leaves out 1 object that the rule inspects. The audit was drawn with the seed 9."
    )
    assert said(plan_lists.taken_out_table(study, study.season.plans[0])) == [["N1", "gone"]]


def test_after_a_failed_audit_no_plan_by_that_model_keeps_the_limit():
    failed = visited(issued(), [3] * 40, [3] * 20)
    for study in (failed, visited(issued(failed, rule="flagged"), audit=[1])):
        lead, warning, _ = answer(study)
        assert lead.startswith("Inspect all ")
        assert warning.startswith("▲ In the field, a plan that was to keep the miss limit broke it")
        limit = answer(study, rule="flagged")[1]
        assert limit == "▲ The plan does not keep the miss limit of 5 %, since its rule does not."
    assert "After that failure, M only puts the objects in order." in grounds(failed)


def test_a_later_look_gives_facts_and_no_promise():
    study = scored_again(visited(issued(), [4, 3, 3], [3] + [2] * 9))
    lead, promise, left = answer(study, budget=1)
    assert lead == (
        "Inspect 1 of 140 objects, with no audit. ▲ It leaves out 3 objects known to be unfit (0 "
        "emergency)."
    )
    assert promise.startswith("No miss limit is promised, since objects here were inspected")
    assert promise.endswith("The last audit found 1 unfit in 10 deferred objects.")
    assert left.startswith("What will be left among the 139 deferred cannot be told")
    assert grounds(study).startswith("4 objects last found unfit (1 emergency) come first")
    assert (
        "leaves out 1 object known to be unfit (1 emergency)"
        in answer(study, taken_out=((0, "closed"),))[0]
    )


def test_what_the_cutoff_did_last_time_on_maryland(maryland):
    first, second = (pd.read_csv(it, dtype={"object_id": str}) for it in maryland)
    study = surveyed(**{"2017": first, "2022": second})
    study = scored_again(study, second.drop(columns="true_grade"))
    assert (
        "Last time, its cut-off deferred 2 of the 93 objects that became unfit." in answer(study)[1]
    )


def test_an_issued_promise_goes_out_of_date_with_its_test():
    study = issued()

    def standing(study, **settings):
        study = study.with_settings(replace(study.settings, **settings))
        return said(plan.standing_now(evaluate_study(study), study.season.plans[0]))

    assert standing(study, cost_unit="UAH") == [KEPT]
    for limit in ("max_miss_rate", "max_emergency_miss_rate"):
        assert "have changed since" in standing(study, **{limit: 0.01})[0]
    assert "have changed since" in standing(correct_tested(study, [(739, 4, "r")], "a"))[0]


def test_with_no_unfit_object_tested_nothing_is_expected():
    frame = stock_table()
    assert (
        "cannot be estimated"
        in answer(study_of(frame[~(frame["true_grade"] >= 3).fillna(False)]))[-1]
    )
