"""Plans for objects of which something is known already."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.check import check_of
from inspection_app.core.field.visits import with_visits
from inspection_app.core.study.visit import Visit
from tests.seasons import foreseen, issued, scored_again, stock, stock_table, visited
from tests.support import fit_scores, study_of, surveyed, two_years


def known(grades, study=None):
    """A second season, after N0, N1 and so on were found so in the field."""
    visits = (Visit(place=at, grade=it) for at, it in grades.items() if it)
    return scored_again(with_visits(study or stock(), visits))


def listed(outlook):
    return outlook.proposal.backlog.objects[outlook.proposal.listed].tolist()


def test_emergencies_and_then_the_unfit_follow_what_must_be_inspected():
    assert listed(foreseen(known({90: 3, 100: 4, 5: 1}), added=(120,)))[:4] == [120, 100, 90, 0]


@settings(max_examples=30)
@given(
    st.dictionaries(st.integers(0, 139), st.integers(1, 4), min_size=1, max_size=30),
    st.none() | st.integers(0, 80),
)
def test_no_other_object_is_inspected_while_a_known_unfit_one_waits(grades, budget):
    (plan,) = issued(known(grades), budget=budget).season.plans
    unfit = sorted((it for it in grades.values() if it >= 3), reverse=True)[:budget]
    assert [grades.get(it) for it in plan.listed[: len(unfit)].tolist()] == unfit
    assert not plan.forecast.keeps_limit


def test_an_object_that_was_only_deferred_before_ends_the_first_look():
    assert foreseen().forecast.keeps_limit
    assert foreseen(issued()).forecast.keeps_limit, "the same season is still the first look"
    later = scored_again(issued())
    assert not foreseen(later).forecast.keeps_limit
    assert foreseen(later, rule="inspect_all").forecast.keeps_limit


def test_new_objects_are_a_first_look_in_any_season():
    others = stock_table()[:140].assign(object_id=[f"X{at}" for at in range(140)])
    study = scored_again(visited(issued(rule="inspect_all"), [2] * 140), others)
    assert foreseen(study).forecast.keeps_limit


def test_with_no_test_of_searched_objects_nothing_is_foreseen_and_nothing_passes():
    study = issued(known({0: 3}), audit=100)
    forecast = study.season.plans[0].forecast
    assert (forecast.expected_unfit_listed, forecast.unfit_left_high) == (None, None)
    check = check_of(visited(study, [3] * 40, [2] * 100))
    assert (check.bounds.upper, check.verdict, check.is_clear) == (0, "not_proven", False)


def test_the_known_unfit_do_not_flatter_the_check():
    study = issued(known(dict.fromkeys(range(38), 3)), audit=100)
    check = check_of(visited(study, [3] * 40, [3] + [2] * 99))
    assert (check.listed.unfit, check.bounds.lower, check.has_failed) == (2, 1 / 3, True)


def test_a_later_look_is_foreseen_from_the_objects_that_became_unfit():
    """Of the 80 newly unfit, the 20 that score 0.9 are deferred. The 100 old ones do not count."""
    before, after = two_years(newly_missed=20)
    study = surveyed(first=before, second=after).with_settings(stock().settings)
    again = fit_scores([None] * 300, [0.3] * 190 + [0.9] * 110, object_id=after["object_id"])
    outlook = foreseen(scored_again(study, again.assign(model="M")), rule="flagged")
    # Ten objects that were fit have the risk 0.7, at which all the tested ones became unfit.
    assert outlook.forecast.expected_unfit_listed == pytest.approx(10)
    assert (outlook.last_time.events, outlook.last_time.objects) == (20, 80)


def test_the_last_grade_is_a_column_for_groups():
    before, after = two_years(missed=3, newly_missed=20)
    study = surveyed(first=before, second=after)
    (model,) = evaluate_study(study).models
    groups = model.slices_under(model.rules["flagged"].rule)["last_grade"]
    found = {it.value: (it.screened.events, it.screened.objects) for it in groups}
    assert found == {"2": (20, 80), "3": (3, 100)}
    assert "last_grade" not in study_of(before).results().models[0].extras


def audit_of(study):
    return study.season.plans[-1].audit.tolist()


def test_issuing_again_keeps_the_audit():
    first = issued()
    assert audit_of(issued(first)) == audit_of(first)
    assert audit_of(issued(first, audit=30))[:20] == audit_of(first)
    assert audit_of(issued(first, seed=1)) != audit_of(first)


def test_issuing_again_in_mid_season_goes_on_with_the_same_audit():
    first = visited(issued(), [3] * 5, [2] * 4)
    assert audit_of(issued(first))[:16] == audit_of(first)[4:]


def test_the_next_seasons_audit_takes_other_objects():
    first = visited(issued(), [2] * 40, [2] * 20)
    assert not np.isin(audit_of(issued(scored_again(first))), audit_of(first)).any()
