"""What a plan says that it leaves, against SciPy and against simulated stocks."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from inspection_app.core.plan.expected import left_behind
from inspection_app.core.rate import Rate
from tests.seasons import foreseen, stock
from tests.support import fit_scores, study_of


@given(
    st.floats(0, 900),
    st.integers(3, 900),
    st.integers(0, 300),
    st.sampled_from([0.8123, 0.9471, 0.9913]),
)
def test_the_upper_figure_against_scipy(found, caught, missed, confidence):
    left = left_behind(found, Rate(missed, missed + caught, confidence), at_least=0, at_most=5000)
    law = stats.betanbinom(max(1, round(found)), caught, missed + 1)
    high = np.searchsorted(law.pmf(np.arange(5000)).cumsum(), confidence)
    assert left.high == high
    assert left.expected == pytest.approx(min(5000, found * (missed + 1) / caught))


def test_it_lies_between_the_isotonic_figure_and_the_number_deferred():
    floor = left_behind(10, Rate(0, 100, 0.95), at_least=7.5, at_most=50)
    ceiling = left_behind(10, Rate(99, 100, 0.95), at_least=0, at_most=50)
    assert [(it.expected, it.high) for it in (floor, ceiling)] == [(7.5, 8), (50, 50)]
    assert left_behind(10, Rate(100, 100, 0.95), at_least=0, at_most=50) is None


def test_a_list_that_reaches_nothing_by_risk_cannot_tell():
    forecast = foreseen(budget=2, audit=0, added=(50, 51)).forecast
    assert (forecast.expected_unfit_deferred, forecast.unfit_left_high) == (None, None)


def test_emergencies_are_worked_out_alike():
    # None of the 40 tested emergencies is deferred, and the list should find 40 * 40 / 400.
    forecast = foreseen().forecast
    assert forecast.expected_emergencies_deferred == pytest.approx(4 * 1 / 40)
    assert forecast.emergencies_left_high == stats.betanbinom.ppf(0.95, 4, 40, 1)


def simulated_plan(seed, budget):
    """Return the forecast for 700 tested and 1,500 new objects, and the unfit that it leaves."""
    rng = np.random.default_rng(seed)
    is_unfit = rng.random(2200) < 0.12
    fit = 1 / (1 + np.exp(rng.normal(1.5 * is_unfit - 2, 1)))
    true = [*np.where(is_unfit, 3, 2)[:700], *[None] * 1500]
    study = study_of(fit_scores(true, fit, object_id=[f"B{at}" for at in range(2200)]))
    study = study.with_settings(replace(study.settings, selected="fairly"))
    outlook = foreseen(study, rule="screening", budget=budget)
    proposal = outlook.proposal
    return outlook.forecast, int(is_unfit[proposal.backlog.objects[proposal.deferred]].sum())


@pytest.mark.parametrize("budget", [None, 400])
def test_the_upper_figure_covers_at_about_its_confidence(budget):
    plans = [simulated_plan(seed, budget) for seed in range(150)]
    held = sum(left <= it.unfit_left_high for it, left in plans) / len(plans)
    assert 0.9 <= held < 1
    expected = sum(it.expected_unfit_deferred for it, _ in plans)
    assert math.isclose(expected, sum(left for _, left in plans), rel_tol=0.2)


def test_groups_are_judged_under_the_list_and_not_under_its_rule():
    """The rule defers no tested unfit. Half of its list defers those of timber, at the risk 0.6."""
    true = [None] * 40 + [3] * 200 + [2] * 200
    fit = [0.1] * 10 + [0.4] * 10 + [0.9] * 20 + [0.1] * 100 + [0.4] * 100 + [0.9] * 200
    material = ["steel"] * 140 + ["timber"] * 300
    ids = [f"B{at}" for at in range(440)]
    study = study_of(fit_scores(true, fit, object_id=ids, material=material))
    study = study.with_settings(stock().settings)
    assert foreseen(study, rule="flagged").groups_failing == ()
    (group,) = foreseen(study, rule="flagged", budget=10, audit=0).groups_failing
    assert (group.value, group.screened.events, group.screened.objects) == ("timber", 100, 100)
