"""The fixed random order, closing, and what carries over from season to season."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from inspection_app.content.blocks import prose
from inspection_app.content.decision.advice import advice_text, choice_text, falls_back
from inspection_app.content.decision.rules import rules_table
from inspection_app.content.field import closing
from inspection_app.content.field.check import findings
from inspection_app.content.plan import plan as words
from inspection_app.core.changes.between_surveys import over_time
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.visits import correct_tested, with_visits
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.plan.closing import close_season
from inspection_app.core.plan.first_test import first_test
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.plan.past_tests import PastTests
from inspection_app.core.study.season import Draft
from inspection_app.core.study.visit import Visit
from inspection_app.reports.export import export_report
from tests.seasons import foreseen, issued, scored_again, visited
from tests.support import study_of
from tests.years import World

SIGNED = "The engineer", "2026-04-01"


def sampled(world, size, scores=None, **draft):
    study = study_of(world.scores() if scores is None else scores, "new")
    return first_test(study, Draft(sample=size, **draft)).issue(*SIGNED)


def after_a_test(world, size, scores=None, **draft):
    return close_season(world.visit(sampled(world, size, scores, **draft)), "Test")


def rescored(study, scores, version=None):
    answers = TableAnswers(on_conflict="next_survey", version=version)
    return add_table(study, study_of(scores, "added"), answers).study


def whole_stock(study, **draft):
    return outlook_of(PastTests(study), Draft(**{"whole_stock": True, "longest_wait": 5} | draft))


def names(study, places):
    return [*map(study.name_of, places)]


def said(prose):
    return " ".join(map(str, prose.paragraphs)).replace("\xa0", " ")


@pytest.mark.parametrize(("seed", "wait", "budget"), [(0, 5, None), (1, 3, None), (2, 4, 650)])
def test_in_ten_seasons_none_is_passed_over_beyond_the_wait(seed, wait, budget):
    world = World(1500, seed)
    study, passed_over, worst = after_a_test(world, 500), Counter(), 0
    seen = names(study, study.plans[-1].listed)
    for year in range(10):
        found = world.grades.reindex(seen)
        world.age(repaired=found.index[found >= 3], pace=0.1)
        study = rescored(study, world.scores())
        study = issue(whole_stock(study, longest_wait=wait, budget=budget), *SIGNED)
        plan = study.plans[-1]
        seen = names(study, plan.on_sheets)
        assert (plan.forecast.longest_wait, len(seen) <= (budget or 1500)) == (wait, True)
        passed_over = Counter({it: passed_over[it] + 1 for it in {*world.wear.index} - {*seen}})
        worst = max(worst, *passed_over.values())
        study = close_season(world.visit(study), str(year))
        assert study.survey.selected == "fairly"
    assert worst == wait - 1


def test_a_fair_samples_cutoff_keeps_its_promise_season_after_season():
    """Each season's cut-off is tried on all of the simulated stock as it then stood."""
    broken = []
    for seed in range(8):
        world = World(2000, seed)
        study = after_a_test(world, 500)
        for year in range(10):
            last = study.last_known.grades
            world.age(repaired=names(study, np.flatnonzero(last >= 2)), pace=0.9)
            study = rescored(study, scores := world.scores())
            study = issue(whole_stock(study, longest_wait=4), *SIGNED)
            study = close_season(world.visit(study), str(year))
            cutoff = evaluate_study(study).models[0].screening.overall.risk_threshold
            broken.append((scores["p_unfit"][world.grades.to_numpy() >= 3] <= cutoff).mean() > 0.05)
    assert (len(broken), sum(broken) <= 4) == (80, True)


def test_every_object_is_as_likely_to_be_in_a_first_sample():
    world = World(40)
    study = study_of(world.scores(), "new")
    drawn = [first_test(study, Draft(sample=8, seed=it)).issue(*SIGNED) for it in range(600)]
    counts = np.bincount(np.concatenate([it.plans[0].listed for it in drawn]))
    assert stats.chisquare(counts).pvalue > 0.01


@settings(max_examples=15)
@given(st.integers(0, 2**32 - 1), st.integers(1, 60), st.randoms(use_true_random=False))
def test_the_order_depends_on_the_ids_and_the_seed_alone(seed, size, chance):
    world = World(60)
    scores = world.scores()
    others = world.scores().sample(frac=1, random_state=chance.randrange(99))
    one, two = sampled(world, size, scores, seed=seed), sampled(world, 60, others, seed=seed)
    assert names(one, one.plans[0].listed) == names(two, two.plans[0].listed)[:size]


def test_only_the_sample_tests_and_all_grades_are_last_grades():
    study = visited(issued(), [3] * 40, [2] * 20)
    closed, sample = close_season(study, "2031"), study.plans[0].sample
    assert {*study.plans[0].audit} < {*sample} < {*study.plans[0].on_sheets}
    assert np.flatnonzero(closed.survey.inspected).tolist() == sorted(sample)
    assert (closed.last_known.grades[:140] >= 0).sum() == 60
    assert closed.survey.selected == "fairly"


@pytest.mark.parametrize(
    ("outcome", "lacking", "selected"),
    [("no_access", 1, "fairly"), ("no_access", 2, "by-model"), ("gone", 5, "fairly")],
)
def test_a_sample_is_fair_with_95_in_100_graded(outcome, lacking, selected):
    study = visited(issued(), [3] * 40, [2] * (20 - lacking))
    left = study.plans[0].audit[-lacking:].tolist()
    study = with_visits(study, (Visit(place=it, outcome=outcome, grade=None) for it in left))
    assert close_season(study, "2031").survey.selected == selected


def test_a_correction_reaches_the_closed_surveys_test():
    study = close_season(visited(issued(), [3] * 40, [2] * 20), "2031")
    place = int(study.plans[0].audit[0])
    corrected = correct_tested(study, [(place, 4, "A slip")], "The engineer")
    assert [
        evaluate_study(it).models[0].measurement.confusion_by_id[3, 1] for it in (study, corrected)
    ] == [0, 1]
    assert corrected.seasons[0].graded[place] == 4


def test_an_unfair_sample_leaves_the_last_cutoff_in_force():
    study = close_season(visited(issued(), [3] * 40, [2] * 5), "2031")
    outlook = whole_stock(study)
    assert outlook.proposal.choice.outcome.key == study.plans[0].rule != "inspect_all"
    assert ", 1 survey back." in said(words.grounds(outlook))
    assert "15 objects were due before and not reached" in said(words.grounds(outlook))


def test_a_budget_buys_the_known_unfit_then_the_overdue_then_the_stretch():
    study = visited(issued(), [3] * 30 + [2] * 10, [2] * 15)
    overdue, study = study.plans[0].audit[15:], close_season(study, "2031")
    known = np.flatnonzero(study.last_known.grades >= 2)

    def on_sheets(budget):
        return {*issue(whole_stock(study, budget=budget), *SIGNED).plans[-1].on_sheets}

    assert (len(known), on_sheets(230)) == (230, {*known})
    assert on_sheets(235) == {*known, *overdue}
    assert "may be passed over for ever" in said(
        words.proposal_answer(whole_stock(study, budget=235))
    )
    # The 50 that are left buy a tenth of the other 505, or so.
    short = whole_stock(study, budget=285)
    assert 8 <= short.forecast.longest_wait <= 14
    assert "does not buy a longest wait of 5 seasons" in said(words.proposal_answer(short))
    assert whole_stock(study, budget=400).forecast.longest_wait == 5


def test_with_no_audit_and_no_wait_the_start_stays():
    first = issued(audit=0, seed=7)
    study = close_season(visited(first, [2] * 40), "2031")
    assert (first.plans[0].sample, study.survey.inspected.any()) == (None, False)
    assert issue(whole_stock(study, audit=0), *SIGNED).plans[-1].stretch == pytest.approx((0, 0.2))


def test_a_sample_with_known_unfit_objects_promises_nothing(tmp_path):
    world = World(2000)
    study = after_a_test(world, 1900)
    study = close_season(world.visit(issue(whole_stock(study, longest_wait=3), *SIGNED)), "2031")
    world.build(np.zeros(50) - 2)
    outlook = foreseen(rescored(study, world.scores()[-50:]))
    assert (outlook.forecast.is_first_look, outlook.forecast.deferred) == (True, 50)
    assert "the model's test held objects already known" in said(words.proposal_answer(outlook))
    assert not outlook.forecast.keeps_limit
    export_report(path := tmp_path / "r.html", evaluate_study(study), study.report, brief=True)
    text = path.read_text(encoding="utf-8")
    assert not re.search("(This|The) rule keeps the miss limit", text)
    assert ("No miss limit is promised" in text, "screen, M can be relied" in text) == (True, False)

    evaluation = evaluate_study(study)
    model, first, sample = evaluation.models[0], *(names(study, it.sample) for it in study.plans)
    known = (world.grades[[*{*first} & {*sample}]] >= 3).sum()
    flatters = f"The sample holds {known} objects that were already known to be unfit."
    assert flatters in said(advice_text(evaluation, model))
    assert flatters in said(choice_text(evaluation, model, "screening"))
    assert flatters not in said(choice_text(evaluation, model, "inspect_all"))
    kept = dict(zip(model.rules, rules_table(evaluation, model).rows, strict=True))
    assert (kept["screening"][-1], kept["inspect_all"][-1]) == ("on this sample only", "yes")


def test_a_sample_of_a_picked_batch_speaks_for_no_other_objects():
    world = World(6000)
    scores = world.scores()
    tested = study_of(scores[:1000].assign(true_grade=world.grades.to_numpy()[:1000]))
    tested = tested.with_settings(replace(tested.settings, selected="fairly", inspection_cost=10))
    rest = scores[1000:].sort_values("p_unfit", ascending=False)
    study = close_season(world.visit(issued(rescored(tested, rest[:1200]))), "2031")
    evaluation = evaluate_study(study)
    assert evaluation.support == "withheld"
    assert "sample_of_a_part" in [it.code for it in evaluation.notices]
    outlook = foreseen(rescored(study, rest[1200:]))
    assert outlook.proposal.choice.tested.current == 0
    backlog = outlook.proposal.backlog
    left = (
        world.grades[names(outlook.proposal.study, backlog.objects[outlook.proposal.deferred])] >= 3
    ).sum()
    assert left < 0.05 * (world.grades[1000:] >= 3).sum()


def test_what_a_plan_deferred_is_no_test_and_the_rest_of_the_stock_is():
    world = World(3000)
    study = close_season(world.visit(issued(after_a_test(world, 600))), "Rest")
    assert evaluate_study(study).support == "sound"
    for plan in (issued(study), first_test(study, Draft(sample=300)).issue(*SIGNED)):
        assert evaluate_study(close_season(world.visit(plan), "Left")).support == "withheld"


def test_a_smaller_sample_issued_later_loses_no_grade():
    world = World(1000)
    study = first_test(world.visit(sampled(world, 300)), Draft(sample=100)).issue(*SIGNED)
    assert close_season(study, "Test").survey.inspected.sum() == 300


def test_a_plan_says_when_a_late_sheet_gives_a_newer_test():
    world = World(3000)
    study = issued(after_a_test(world, 600))
    listed, audit = study.plans[-1].listed, study.plans[-1].audit
    early = close_season(world.visit(study, [*listed, *audit[30:]]), "2031")
    ahead = issue(whole_stock(early), *SIGNED)
    assert "1 survey back" in said(words.issued_answer(PastTests(ahead), ahead.plans[-1]))
    late = ahead.with_season(replace(ahead.seasons[1], visits=world.visit(study).season.visits), 1)
    told = said(words.issued_answer(PastTests(late), late.plans[-1]))
    assert ("older than the last fair test of M" in told, "survey back" in told) == (True, False)


def test_a_new_version_never_inherits_a_cutoff():
    world = World(2000)
    study = rescored(after_a_test(world, 600), world.scores(), "v2")
    outlook = whole_stock(study, model="M (v2)")
    assert (outlook.proposal.choice.outcome.key, outlook.forecast.deferred) == ("inspect_all", 0)
    assert "M (v2) has had no test of its own" in said(words.grounds(outlook))
    assert whole_stock(study, model="M").forecast.deferred > 800


def test_a_plan_with_no_stretch_closes_with_last_grades_only():
    study = issued()
    released = replace(study.plans[0], stretch=None, sample=None)
    study = visited(study.with_season(replace(study.season, plans=(released,))), [3] * 40, [2] * 20)
    closed = close_season(study, "2031")
    assert (closed.survey.inspected.sum(), (closed.survey.all_grades >= 0).sum()) == (0, 60)


def after_a_season():
    """A season on the whole of a tested stock, whose sample is too small for a cut-off."""
    world = World(1500)
    study = rescored(after_a_test(world, 600), world.scores())
    study = issue(whole_stock(study, longest_wait=20), *SIGNED)
    return world, close_season(world.visit(study), "2031")


def test_a_closed_season_says_which_grades_test_the_model():
    world, study = after_a_season()
    plan, evaluation = study.plans[-1], evaluate_study(study)
    assert str(closing.tested_on_the_sample(study)).replace("\xa0", " ") == (
        "These figures are of the season's random sample alone: "
        f"{len(plan.sample)} of its {len(plan.on_sheets):,} grades."
    )
    assert (world.grades[names(study, plan.sample)] >= 3).sum() < 59  # the least for a cut-off
    lead, _, goes_on = falls_back(evaluation, evaluation.models[0])
    assert (lead.text, goes_on.text, goes_on.link.target) == (
        "This season's sample sets no new cut-off.",
        "Plans go on by the test in “Test”.",
        "survey/0",
    )
    first = evaluate_study(after_a_test(world, 100))
    assert closing.tested_on_the_sample(first.study) is None
    assert falls_back(first, first.models[0]) == []


def test_grades_over_time_are_not_those_of_a_list_that_seeks_the_worst():
    world, study = after_a_season()
    seen = {*names(study, study.plans[0].on_sheets), *names(study, study.plans[1].on_sheets)}
    last = world.grades[[*seen]].value_counts().sort_index()
    assert over_time(study)[-1].grades == tuple(last)


def test_what_must_be_inspected_is_said_to_stand_before_the_known_unfit():
    study = scored_again(visited(issued(), [4, 3, 3]))
    assert (
        "2 objects must be inspected whatever their risk, and head the list. 3 objects last found "
        "unfit (1 emergency) come next"
    ) in said(words.grounds(foreseen(study, added=(100, 101))))


def test_an_object_not_reached_is_named_with_its_last_grade():
    study = issued(scored_again(visited(issued(), [2, 4])))
    study = with_visits(study, [Visit(place=at, grade=None, outcome="no_access") for at in (0, 1)])
    (line,) = findings(study, study.season, None).paragraphs
    assert (said(prose(line)), line.tone) == (
        "Not reached: N1 (last found 4 emergency), N0",
        "warning",
    )


@pytest.mark.parametrize(("audit", "seasons"), [(100, 1), (99, 2), (34, 3)])
def test_the_wait_at_the_pace_of_an_audit_of_100_deferred(audit, seasons):
    assert foreseen(audit=audit).wait_at_this_pace == seasons
