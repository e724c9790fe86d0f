"""The four objects that `sweep`'s docstring works through, and any others against plain counts."""

from itertools import permutations
from math import inf, log

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import roc_curve

from inspection_app.core.metrics.curve import sweep

OBJECTS = [(0.9, True), (0.6, True), (0.6, False), (0.2, False)]
SCORES = st.sampled_from([0, 5e-324, 0.25, 0.5, 1, 1.004, 7]) | st.floats(0, 1)
ANY_OBJECTS = st.lists(st.tuples(SCORES.map(float), st.booleans()), min_size=1, max_size=30)


def test_the_four_objects_in_any_order():
    for objects in permutations(OBJECTS):
        steps = sweep(*map(np.array, zip(*objects, strict=True))).steps
        assert steps.cutoffs.tolist() == [inf, 0.9, 0.6, 0.2]
        assert (steps.tp.tolist(), steps.fp.tolist()) == ([0, 1, 2, 2], [0, 0, 1, 2])


def test_what_the_four_objects_come_to():
    curve = sweep(*map(np.array, zip(*OBJECTS, strict=True)))
    assert curve.summary.auc == 3.5 / 4
    # Each side's objects are ranked rightly against 1 and 3/4 of the other: a variance of 1/32.
    assert curve.summary.auc_variance == pytest.approx(1 / 32 / 2 + 1 / 32 / 2)
    assert curve.summary.average_precision == pytest.approx((1 + 2 / 3) / 2)
    assert curve.log_loss == pytest.approx(-log(0.9 * 0.6 * 0.4 * 0.8) / 4)
    # J is 1/2 at both 0.9 and 0.6, and the stricter is taken.
    assert (curve.summary.youden, curve.summary.zero_fp) == (0.9, 0.9)
    assert [curve.steps.index_at(it) for it in (1, 0.61, 0.6, 0.59, 0)] == [0, 1, 2, 2, 3]


@given(ANY_OBJECTS)
def test_the_steps_are_scikit_learns(objects):
    scores, positive = map(np.array, zip(*objects, strict=True))
    assume(positive.any() and not positive.all())
    false_rate, true_rate, cutoffs = roc_curve(positive, scores, drop_intermediate=False)
    steps = sweep(scores, positive).steps
    assert steps.cutoffs.tolist() == cutoffs.tolist()
    assert steps.tp == pytest.approx(true_rate * positive.sum())
    assert steps.fp == pytest.approx(false_rate * (~positive).sum())


@given(ANY_OBJECTS, SCORES | st.just(inf))
def test_any_cutoff_splits_the_objects_as_counting_them_does(objects, cutoff):
    curve = sweep(*map(np.array, zip(*objects, strict=True)))
    point, cells = curve.point_at(cutoff), [(score >= cutoff, side) for score, side in objects]
    assert [point.tp, point.fp, point.fn, point.tn] == [
        cells.count((called, truly)) for called in (True, False) for truly in (True, False)
    ]
    scores = [score for score, _ in objects]
    assert point.cutoff == min((it for it in scores if it >= cutoff), default=None)
    assert curve.score_below(cutoff) == max((it for it in scores if it < cutoff), default=None)
    assert curve.cutoff_above(cutoff) == min((it for it in scores if it > cutoff), default=inf)
    assert curve.point(curve.steps.index_at(cutoff)) == point


def test_many_objects_wrong_with_certainty_each_lose_the_floor_and_no_more():
    curve = sweep(np.repeat([0.0, 1.0], 1000), np.repeat([True, False], 1000))
    assert curve.log_loss == pytest.approx(15 * log(10))


@given(ANY_OBJECTS)
def test_the_histogram_counts_a_score_of_one_or_more_in_its_last_bin(objects):
    scores, positive = map(np.array, zip(*objects, strict=True))
    edges = np.linspace(0, 1, 5)
    sides = sweep(scores, positive).steps.histogram(edges)
    for found, side in zip(sides, (positive, ~positive), strict=True):
        assert found.tolist() == np.histogram(scores[side].clip(max=1), edges)[0].tolist()
