"""Promises that rest on something: on corrections, or on emergencies that the test did not see."""

from dataclasses import replace

import pytest
from scipy import stats

from inspection_app import Settings, evaluate, read_results
from inspection_app.content.decision import advice, rules
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.visits import correct_tested
from tests.content.cases import said
from tests.support import scored, study_of

# 200 unfit objects, of which the first 12 look sound, and 200 fit ones.
STUDY = study_of(scored([3] * 200 + [2] * 200, [0.9] * 12 + [0.1] * 188 + [0.9] * 200))
STUDY = STUDY.with_settings(replace(STUDY.settings, selected="fairly"))


def regraded(places, grade=2):
    return evaluate_study(correct_tested(STUDY, [(it, grade, "r") for it in places], "a"))


def is_noticed(evaluation):
    return "rests_on_corrections" in [it.code for it in evaluation.notices]


def test_a_promise_that_needs_regraded_misses_says_so():
    evaluation = regraded(range(11))
    (model,) = evaluation.models
    flagged = model.rules["flagged"]
    assert (flagged.keeps_limit, flagged.rests_on_corrections) == (True, True)
    assert (is_noticed(evaluation), model.is_clear) == (True, False)
    assert "kept only because unfit objects were regraded" in rules.limit_standing(flagged)


@pytest.mark.parametrize(("places", "grade"), [([100], 2), ([0], 4), ([300], 3)])
def test_other_corrections_carry_no_promise(places, grade):
    assert not is_noticed(regraded(places, grade))


def test_a_saving_is_charged_for_emergencies_that_the_test_happened_not_to_defer():
    frame = scored([4] * 20 + [3] * 180 + [2] * 800, [0.1] * 200 + [0.9] * 800)
    costs = ((0, 0, 0, 0), (0, 0, 0, 0), (9, 9, 0, 0), (1000, 1000, 0, 0))
    settings = Settings(costs=costs, inspection_cost=1, selected="fairly")
    evaluation = evaluate(read_results(frame), settings)
    low, high = evaluation.models[0].intervals_of("flagged").saving
    most = stats.chi2.ppf(0.975, 2) / 2
    sure = stats.binom.ppf(0.025, 1000, 0.8)
    assert low == pytest.approx((sure - 1000 * most) / 1000, abs=0.004)
    assert high == pytest.approx(stats.binom.ppf(0.975, 1000, 0.8) / 1000, abs=0.004)
    assert 3 < most < 4
    assert "deferred 0 of its emergencies, but that could have been 4," in " ".join(
        said(advice.doubts(evaluation.advice))
    )
