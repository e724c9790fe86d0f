"""A printed cut-off splits the tested objects exactly as the real one does."""

from decimal import Decimal

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inspection_app.content import numbers
from inspection_app.core.metrics.curve import sweep
from inspection_app.core.metrics.thresholds import risk_threshold
from tests.support import fit_scores, model_json


def test_a_cutoff_just_above_a_round_score():
    # 941 unfit objects allow 35 misses: 34 score just above 0.8, and 13 more exactly 0.8.
    scores = [0.800000026822] * 34 + [0.8] * 13 + [0.1] * 894 + [0.9]
    found = model_json(fit_scores([3] * 941 + [2], scores))["screening_cutoff"]
    assert (found["point"]["fp"], found["risk_threshold"]) == (34, 0.19999998)


def test_the_shortest_threshold_is_taken():
    assert [risk_threshold(0.969355, below) for below in (0.96934, 0.9691, 0.9, 0.5)] == [
        0.03065,
        0.0307,
        0.04,
        0.1,
    ]
    assert risk_threshold(1, 0.99) == 0


near = st.builds(
    lambda base, step, power: min(1, base / 10 + step / 10**power),
    st.integers(0, 9),
    st.integers(0, 9),
    st.integers(1, 17),
)


@given(st.lists(near | st.floats(0, 1), min_size=1, max_size=12))
def test_any_printed_cutoff_splits_alike(scores):
    scores = np.array(scores)
    curve = sweep(scores, scores > 0.5)
    for point in map(curve.point, range(1, len(curve.steps))):
        printed = float(numbers.cutoff(point.printed_cutoff))
        assert np.array_equal(scores >= printed, scores >= point.cutoff)


@given(st.lists(near, min_size=2, max_size=12))
def test_any_printed_risk_splits_alike(scores):
    scores = np.round(scores, 12)
    curve = sweep(scores, scores > 0.5)
    for cutoff in curve.steps.cutoffs[1:].tolist():
        text = numbers.exact_percent(risk_threshold(cutoff, curve.score_below(cutoff)))
        above = [1 - Decimal(repr(it)) > Decimal(text.split()[0]) / 100 for it in scores.tolist()]
        assert above == (scores < cutoff).tolist()
