import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.isotonic import IsotonicRegression

from inspection_app import InputError
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.check import checks_of, likely_range
from inspection_app.core.importing.adding import add_as_next_survey, add_to_survey
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.plan.expected import chances_of
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import Outlook
from inspection_app.core.plan.planning import draft_after
from inspection_app.core.recorded_decision import decide
from tests.seasons import RISKS, foreseen, issued, proposed, stock, stock_table, visited
from tests.support import P, fit_scores, noisy, study_of, table

SAID = {"conditions": "", "reason": "r", "author": "a", "date": "2026-03-31"}


def names(proposal):
    return [*map(proposal.study.name_of, proposal.backlog.objects[proposal.listed])]


@pytest.mark.parametrize(
    ("draft", "listed", "audit", "short_by", "unspent"),
    [
        ({}, 40, 20, 0, 0),
        ({"audit": 7}, 40, 7, 0, 0),
        ({"audit": 500}, 40, 100, 0, 0),
        ({"budget": 0}, 0, 0, 40, 0),
        ({"budget": 39}, 32, 7, 8, 0),
        ({"budget": 40}, 40, 0, 0, 0),
        ({"budget": 43}, 40, 3, 0, 0),
        ({"budget": 100}, 80, 20, 0, 0),
        ({"budget": 160}, 128, 12, 0, 20),
        ({"budget": 500}, 140, 0, 0, 360),
        ({"budget": 43, "audit": 10}, 33, 10, 7, 0),
        ({"budget": 43, "audit": 99, "added": (50, 51)}, 2, 41, 40, 0),
        ({"budget": 87, "budget_is_money": True}, 40, 3, 0, 0),  # an inspection costs 2
        ({"taken_out": ((3, "gone"),)}, 39, 20, 1, 0),
        ({"added": (139,)}, 41, 19, 0, 0),
    ],
)
def test_worked_budgets(draft, listed, audit, short_by, unspent):
    proposal = proposed(**draft)
    forecast = Outlook(proposal).forecast
    assert (forecast.listed, forecast.audit, forecast.deferred) == (listed, audit, 140 - listed)
    assert (forecast.short_by, proposal.unspent) == (short_by, unspent)
    assert forecast.keeps_limit == (not short_by)


@pytest.mark.parametrize("budget", [None, 1500])
def test_the_audit_is_at_most_200(budget):
    assert foreseen(stock([0.1] * 2000), budget=budget).forecast.audit == 200


def test_money_that_just_pays_for_three():
    study = stock(settings={"inspection_cost": 0.1})
    assert foreseen(study, budget=0.3, budget_is_money=True).forecast.inspections == 3
    with pytest.raises(InputError, match="needs the price"):
        proposed(stock(settings={"inspection_cost": 0}), budget=3, budget_is_money=True)


OBJECT = st.tuples(
    st.sampled_from([0, 0.1, 0.3, 0.6, 0.9]),
    st.sampled_from([0, 0.5, 1]),
    st.integers(0, 9),
    st.booleans(),
)


@given(st.lists(OBJECT, min_size=1, max_size=25), st.none() | st.integers(0, 30), st.booleans())
def test_the_list_against_a_plain_reading_of_the_method(objects, budget, is_weighed):
    risk, grave, traffic, is_school = map(list, zip(*objects, strict=True))
    frame = stock_table(risk, traffic=traffic, use=np.where(is_school, "school", "shed"))
    frame.iloc[: len(risk), frame.columns.get_indexer(P[2:])] = np.round(
        [[it * (1 - share), it * share] for it, share in zip(risk, grave, strict=True)], 3
    )
    frame["predicted_grade"] = np.where(frame["p_satisfactory"] < 0.5, 3, 2)
    study = study_of(frame.fillna({"use": "school"}))
    study = study.with_settings(
        replace(study.settings, selected="fairly", always_inspect=["use=school"])
    )
    proposal = proposed(
        study, rule="flagged", budget=budget, consequence="Traffic" if is_weighed else None
    )

    order = sorted(range(len(risk)), key=lambda at: (-risk[at], -risk[at] * grave[at], at))
    expected = [at for at in order if is_school[at]]
    flagged = [at for at in order if risk[at] > 0.5 and not is_school[at]]
    by_rule = len(expected) + len(flagged)
    room = by_rule if budget is None else budget - budget // 5
    if budget is None or by_rule <= budget:
        expected += flagged
    rest, free = [at for at in order if at not in expected], max(0, room - len(expected))
    half = math.ceil(free / 2) if is_weighed else free
    expected += (
        rest[:half] + sorted(rest[half:], key=lambda at: -risk[at] * traffic[at])[: free - half]
    )
    assert names(proposal) == [f"N{at}" for at in expected]
    assert Outlook(proposal).forecast.short_by == len({*flagged} - {*expected})
    if budget is not None:
        assert proposal.over_budget == max(0, sum(is_school) - budget)
        assert Outlook(proposal).forecast.inspections <= max(budget, sum(is_school))


def test_what_must_be_inspected_cannot_be_taken_out_or_squeezed_out():
    study = stock(settings={"always_inspect": ["use=school"]}, use=["shed"] * 137 + ["school"] * 3)
    proposal = proposed(study, rule="flagged", budget=2, taken_out=((139, "gone"),))
    assert names(proposal) == ["N137", "N138", "N139"]
    with pytest.raises(InputError, match=r"3 objects must be inspected, .* by 1\."):
        issue(Outlook(proposal), "", "")


def test_an_unscored_object_must_be_inspected():
    other = fit_scores([None], [0.99], object_id="X", model="Other")
    proposal = proposed(add_to_survey(stock(), study_of(other, "added")).study, budget=1)
    assert (names(proposal), proposal.unscored) == (["X"], 1)


def test_an_id_is_listed_once_and_goes_by_its_riskiest_row():
    frame = stock_table([0.1, 0.2, 0.9, 0.9])
    frame.iloc[2, frame.columns.get_loc("object_id")] = "N0"
    study = study_of(frame)
    proposal = proposed(study.with_settings(replace(study.settings, selected="fairly")))
    assert (names(proposal), Outlook(proposal).forecast.deferred) == (["N0", "N3"], 1)


def test_newer_scores_take_the_place_of_older_ones():
    newer = fit_scores([None] * 3, [0.9, 0.1, 0.05], object_id=["N0", "N2", "T599"], model="M")
    study = add_as_next_survey(stock([0.9, 0.9, 0.1]), study_of(newer, "new")).study
    assert names(proposed(study)) == ["T599", "N2", "N1"]


def test_with_grades_alone_the_grade_stands_for_risk():
    true = [None] * 4 + [3] * 100 + [2] * 150
    frame = table(true, predicted=[1, 3, 2, 4] + [3] * 150 + [1] * 100, object_id=range(254))
    study = study_of(frame)
    proposal = proposed(study.with_settings(replace(study.settings, selected="fairly")), budget=3)
    assert names(proposal) == ["3", "1", "2"]
    assert Outlook(proposal).forecast.expected_unfit_listed == pytest.approx(2 / 3 + 2 / 3 + 1 / 3)


def with_a_better_model_that_scored_nothing_new():
    tested = stock_table([]).assign(model="Better")
    tested[P] = np.eye(4)[tested["true_grade"].to_numpy(int) - 1]
    return add_to_survey(stock(settings={"chosen_among": 1}), study_of(tested, "added")).study


def test_the_best_model_that_scored_the_objects_is_the_default():
    basis = proposed(with_a_better_model_that_scored_nothing_new()).choice
    assert (basis.model.name, basis.ground) == ("M", "best_scoring")


def test_a_decision_for_a_model_with_no_scores_is_refused_by_name():
    study = with_a_better_model_that_scored_nothing_new()
    study = replace(study, decisions=(decide(evaluate_study(study), "Better", "flagged", **SAID),))
    with pytest.raises(InputError, match=r"decision is for Better, .* scored by M\. Ask"):
        proposed(study)
    assert proposed(study, model="M").choice.ground == "asked"


def test_a_rejection_lists_everything_in_the_models_order():
    study = stock([0.1, 0.9, 0.3])
    study = replace(study, decisions=(decide(evaluate_study(study), "M", "inspect_all", **SAID),))
    assert names(proposed(study)) == ["N1", "N2", "N0"]
    assert not foreseen(study, budget=2).forecast.keeps_limit


def test_a_full_list_of_a_rule_that_misses_too_many_keeps_no_limit():
    forecast = foreseen(stock(settings={"max_miss_rate": 0.005}), rule="flagged").forecast
    assert (forecast.short_by, forecast.keeps_limit) == (0, False)


@pytest.mark.parametrize("written", [("CC1", "CC2", "CC3"), ("сс1", "СС-2", " CC 3"), (1, 3, 10)])
def test_consequence_classes(written):
    study = stock([0.4, 0.3, 0.2, 0.1], cls=[written[0], *written])
    assert names(proposed(study, budget=2, consequence="cls", rule="flagged")) == ["N0", "N3"]
    if written[0] != 1:
        flat = proposed(study, budget=2, consequence="cls", rule="flagged", weights=(1, 2, 3))
        assert names(flat) == ["N0", "N2"]


@pytest.mark.parametrize(
    ("values", "says"),
    [(["CC1", "CC4"], "holds “CC4”"), (["5", "-1"], "holds “-1”"), (["", ""], "is empty")],
)
def test_a_consequence_that_is_none_is_refused(values, says):
    study = study_of(stock_table([0.1, 0.2], c=values).fillna({"c": "1"}))
    with pytest.raises(InputError, match=says):
        proposed(study, consequence="c")


def test_half_and_half_on_the_bridges(bridges_path):
    tested = pd.read_csv(bridges_path).query("model == 'RandomForest'")
    traffic = pd.read_csv(bridges_path.with_name("register.csv"))[["object_id", "daily_traffic"]]
    tested = tested.merge(traffic).set_index("object_id")
    twins = tested.drop(columns="true_grade").rename(index="twin of {}".format)
    study = add_as_next_survey(study_of(tested), study_of(twins, "new")).study
    unfit = tested.query("true_grade >= 3")["daily_traffic"]
    for column, emergencies, share in [(None, 147, 35), ("daily_traffic", 117, 75)]:
        chosen = names(proposed(study, budget=881, audit=0, consequence=column))
        listed = tested.loc[[it.removeprefix("twin of ") for it in chosen]]
        assert (listed["true_grade"] == 4).sum() == emergencies
        assert round(100 * unfit[unfit.index.isin(listed.index)].sum() / unfit.sum()) == share


@pytest.mark.parametrize("least", [3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_chances_against_scikit_learn(seed, least):
    frame, at = noisy(400, seed, decimals=2 + seed), np.linspace(0, 1, 101)
    risks = 1 - (frame["p_normal"] + frame["p_satisfactory"]).round(12)
    peer = IsotonicRegression(out_of_bounds="clip").fit(risks, frame["true_grade"] >= least)
    measurement = evaluate_study(study_of(frame)).models[0].measurement
    assert chances_of(measurement, least - 1, False).at(at) == pytest.approx(peer.predict(at))


@given(st.lists(st.sampled_from([0, 0.013, 0.21, 0.537, 0.93, 1]), min_size=1, max_size=40))
def test_the_likely_range_against_scipy(chances):
    cumulative = stats.poisson_binom(chances).cdf(np.arange(len(chances) + 1))
    expected = tuple(int(np.argmax(cumulative >= it)) for it in (0.025, 0.975))
    assert likely_range(np.array(chances, float), 0.95) == expected


def test_issuing_freezes_the_plan_and_the_same_data_draws_the_same_audit():
    one, again, other = (issued(**it).season.plans[0] for it in ({}, {}, {"seed": 1}))
    assert one.audit.tolist() == again.audit.tolist() != other.audit.tolist()
    assert issued(seed=one.seed).season.plans[0].audit.tolist() == one.audit.tolist()
    assert (len({*one.audit}), min(one.audit) >= 40, other.seed) == (20, True, 1)


def test_another_plan_leaves_out_what_was_visited():
    study = visited(issued(budget=10, added=(77,)), [3] * 8, [2] * 2)
    draft = draft_after(study.season.plans[0])
    proposal = proposed(study, **vars(draft))
    assert (len(proposal.backlog), draft.added) == (len(RISKS) - 10, ())
    assert not {*proposal.backlog.objects} & {*study.season.graded}


def test_field_grades_never_reach_the_evaluation():
    before = evaluate_study(stock()).models[0]
    after = evaluate_study(visited(issued(), [4] * 40, [4] * 20, [4] * 80)).models[0]
    assert after.measurement.digest == before.measurement.digest


def test_no_objects_and_no_ids_are_refused():
    with pytest.raises(InputError, match="no uninspected objects"):
        proposed(stock([]))
    with pytest.raises(InputError, match="140 uninspected objects have no id"):
        issued(study_of(stock_table().drop(columns="object_id")))


def test_next_seasons_scores_begin_a_new_season_and_keep_the_old():
    first = add_as_next_survey(stock([]), study_of(stock_table()[:140], "new")).study
    first = visited(issued(first), [3] * 40, [2] * 20)
    again = fit_scores([None] * 2, [0.1, 0.05], object_id=["N0", "T0"], model="M")
    study = add_as_next_survey(first, study_of(again, "new")).study
    assert [it.listed.unfit for it in checks_of(study)] == [40]
    # Those that were neither visited nor scored again are unscored, and so must be inspected.
    proposal = proposed(study)
    assert (names(proposal)[-2:], proposal.unscored, len(proposal.backlog)) == (
        ["T0", "N0"],
        80,
        82,
    )


def test_a_plan_is_for_the_latest_survey():
    study = add_as_later_survey(stock(), study_of(stock_table()), "2027").study
    assert foreseen(study.with_settings(stock().settings)).forecast.listed == 40
    with pytest.raises(InputError, match="latest survey, 2027"):
        proposed(study.viewing(0))
