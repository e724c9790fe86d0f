import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from inspection_app.core.field.audit import Bounds, spread
from inspection_app.core.plan.random_order import RandomOrder, Start
from tests.seasons import checked, stock

NUMBERED = stock([0.1] * 1000)


def draw(objects, size, seed):
    return RandomOrder(NUMBERED.stock, Start(seed, 0), np.arange(1600) < 1000).first(objects, size)


def bounds(deferred, audit, found, listed_unfit=50, confidence=0.95, **more):
    return Bounds(
        deferred=deferred,
        audit=audit,
        audit_unfit=found,
        listed_unfit=listed_unfit,
        confidence=confidence,
        **more,
    )


@pytest.mark.parametrize(
    ("given", "least", "most", "verdict"),
    [
        ((1000, 100, 0, 50), 0, 28, "not_proven"),
        ((1000, 100, 8, 50), 42, 136, "fails"),
        ((4064, 200, 2, 906), 8, 124, "not_proven"),
        ((1000, 100, 0, 532), 0, 28, "meets"),  # 28 / 560 is just 5 %
        ((1000, 100, 0, 531), 0, 28, "not_proven"),
        ((20, 1, 0, 50), 0, 18, "not_proven"),  # with 19, the chance is just 1 / 20
        ((30, 30, 3, 0), 3, 3, "fails"),
        ((30, 0, 0, 50), 0, 30, "not_proven"),
        ((0, 0, 0, 0), 0, 0, "meets"),
    ],
)
def test_worked_bounds(given, least, most, verdict):
    found = bounds(*given)
    assert (found.least_unfit, found.most_unfit, found.verdict(0.05)) == (least, most, verdict)


@given(st.data(), st.integers(1, 300), st.sampled_from([0.8123, 0.9471, 0.9913]))
def test_bounds_against_scipy(data, deferred, confidence):
    audit = data.draw(st.integers(1, deferred))
    found = data.draw(st.integers(0, audit))
    unvisited, waiting = data.draw(st.integers(0, audit - found)), data.draw(st.integers(0, 9))
    unfit = np.arange(deferred + 1)
    law = stats.hypergeom(deferred, unfit, audit)
    most = unfit[law.cdf(found + unvisited) > 1 - confidence].max()
    least = unfit[law.sf(found - 1) > 1 - confidence].min()
    ours = bounds(
        deferred, audit, found, 7, confidence, audit_unvisited=unvisited, listed_unvisited=waiting
    )
    assert (ours.least_unfit, ours.most_unfit) == (least, most)
    assert (ours.lower, ours.upper) == (least / (least + 7 + waiting), most / (most + 7))


def test_a_million_deferred():
    most = bounds(10**6, 200, 1).most_unfit
    assert (
        stats.hypergeom.cdf(1, 10**6, most, 200)
        > 0.05
        >= stats.hypergeom.cdf(1, 10**6, most + 1, 200)
    )


@pytest.mark.parametrize(
    ("deferred", "unfit", "size"), [(224, 14, 44), (1000, 29, 100), (400, 120, 30)]
)
@pytest.mark.parametrize("skips_unfit", [False, True])
def test_the_bounds_cover_at_their_confidence(deferred, unfit, size, skips_unfit):
    """Simulated audits, also by a crew that stays away from half of the unfit objects."""
    runs = 2000
    found = [int((draw(np.arange(deferred), size, seed) < unfit).sum()) for seed in range(runs)]
    each = {
        it: bounds(
            deferred, size, it - it // 2 * skips_unfit, audit_unvisited=it // 2 * skips_unfit
        )
        for it in set(found)
    }
    too_low = sum(each[it].most_unfit < unfit for it in found)
    too_high = sum(each[it].least_unfit > unfit for it in found)
    assert stats.binomtest(max(too_low, too_high), runs, 0.05, "greater").pvalue > 0.01
    assert too_low > runs * 0.01  # it does not cover merely by being wide


def test_every_deferred_object_is_as_likely_to_be_drawn():
    drawn = np.array([draw(np.arange(30) * 2, 6, seed) for seed in range(2000)])
    assert all(len(set(it)) == 6 for it in drawn)
    assert stats.chisquare(np.bincount(drawn.ravel())[::2]).pvalue > 0.01
    assert draw(np.arange(30)[::-1] * 2, 6, 0).tolist() == drawn[0].tolist()


@given(st.integers(0, 60), st.integers(0, 60))
def test_any_short_season_has_its_share_of_the_audit(listed, audit):
    order = spread(np.arange(listed), 100 + np.arange(audit))
    assert order[order < 100].tolist() == [*range(listed)]
    assert order[order >= 100].tolist() == [*range(100, 100 + audit)]
    fair = np.arange(1, len(order) + 1) * audit / max(1, len(order))
    assert np.abs((order >= 100).cumsum() - fair).max(initial=0) <= 1 + audit / (listed + 1)


def test_the_audit_has_no_regular_rows():
    """Every fifth row is an audit's on average, and no remainder by five gives it away."""
    rows = np.flatnonzero(spread(np.arange(4000), 10_000 + np.arange(1000)) >= 10_000)
    assert (rows // 5).tolist() == [*range(1000)]
    assert stats.chisquare(np.bincount(rows % 5)).pvalue > 0.01


def test_other_visits_never_stand_in_for_the_audit():
    alone, beside = checked([3] * 40, [2] * 10), checked([3] * 40, [2] * 10, [2] * 80)
    assert (beside.audit.unvisited, beside.bounds.most_unfit) == (10, alone.bounds.most_unfit)


def test_the_upper_bound_never_denies_what_was_seen():
    lucky = checked([3] * 40, [2] * 90, [3] * 10, audit=90)
    assert checked([3] * 40, [2] * 90, audit=90).verdict == "meets"
    assert (lucky.bounds.most_unfit, lucky.is_clear, lucky.has_failed) == (10, False, True)


@pytest.mark.parametrize(
    ("found", "deferred", "audit", "percent"),
    [(49, 224, 44, 25), (909, 3829, 200, 43), (909, 3829, 766, 93)],
)
def test_the_chance_of_exposing_twice_the_limit(found, deferred, audit, percent):
    chance = bounds(deferred, audit, 0, found).chance_to_fail(round(found / 9), 0.05)
    assert round(100 * chance) == percent


@given(st.integers(1, 60), st.integers(0, 100), st.integers(1, 400))
def test_an_audits_chances_against_every_outcome(audit, unfit, found):
    verdicts = np.array([bounds(100, audit, it, found).verdict(0.05) for it in range(audit + 1)])
    chances = stats.hypergeom.pmf(np.arange(audit + 1), 100, unfit, audit)
    ours = bounds(100, audit, 0, found)
    assert ours.chance_to_fail(unfit, 0.05) == pytest.approx(chances[verdicts == "fails"].sum())
    assert ours.chance_to_meet(unfit, 0.05) == pytest.approx(chances[verdicts == "meets"].sum())
