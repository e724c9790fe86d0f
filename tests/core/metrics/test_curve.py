"""The four objects that `sweep`'s docstring works through."""

from itertools import permutations
from math import inf, log

import numpy as np
import pytest

from inspection_app.core.metrics.curve import sweep

OBJECTS = [(0.9, True), (0.6, True), (0.6, False), (0.2, False)]


def test_the_four_objects_in_any_order():
    for objects in permutations(OBJECTS):
        curve = sweep(*map(np.array, zip(*objects, strict=True)))
        assert curve.cutoffs.tolist() == [inf, 0.9, 0.6, 0.2]
        assert (curve.tp.tolist(), curve.fp.tolist()) == ([0, 1, 2, 2], [0, 0, 1, 2])


def test_what_the_four_objects_come_to():
    curve = sweep(*map(np.array, zip(*OBJECTS, strict=True)))
    assert curve.summary.auc == 3.5 / 4
    # Each side's objects are ranked rightly against 1 and 3/4 of the other: a variance of 1/32.
    assert curve.summary.auc_variance == pytest.approx(1 / 32 / 2 + 1 / 32 / 2)
    assert curve.summary.average_precision == pytest.approx((1 + 2 / 3) / 2)
    assert curve.log_loss == pytest.approx(-log(0.9 * 0.6 * 0.4 * 0.8) / 4)
    # J is 1/2 at both 0.9 and 0.6, and the stricter is taken.
    assert (curve.summary.youden, curve.summary.zero_fp) == (1, 1)
    assert [curve.index_at(cutoff) for cutoff in (1, 0.61, 0.6, 0.59, 0)] == [0, 1, 2, 2, 3]
