import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from inspection_app.core.decision.sample_size import least_unfit, sample_size
from inspection_app.core.rate import Rate
from tests.support import from_counts, model_json


def test_the_least_total_grows_with_the_misses_seen():
    assert [least_unfit(misses, 0.05, 0.95) for misses in range(4)] == [59, 93, 124, 153]


def test_two_of_twenty_missed_among_ninety_objects():
    assert model_json(from_counts(70, 2, 0, 18))["sample_size"] == {
        "least_unfit": 124,
        "fresh": [
            {"true_miss_rate": 0.01, "unfit": 124, "inspections": 558},
            {"true_miss_rate": 0.02, "unfit": 286, "inspections": 1287},
            {"true_miss_rate": 0.03, "unfit": 694, "inspections": 3123},
        ],
    }
    assert sample_size(Rate(2, 20, 0.95), 90, 0.05).least_more == 104


def test_with_no_unfit_object_the_inspections_are_undefined():
    fresh = model_json(from_counts(9, 0, 0, 0))["sample_size"]["fresh"]
    assert [test["inspections"] for test in fresh] == [None] * 3


@pytest.mark.parametrize("counts", [(9, 0, 0, 59), (9, 20, 0, 0)], ids=["meets", "fails"])
def test_a_settled_verdict_needs_no_more(counts):
    assert model_json(from_counts(*counts))["sample_size"] is None


@settings(max_examples=15)
@given(st.floats(0.03, 0.6), st.sampled_from([0.6, 0.9, 0.95, 0.99]))
def test_a_fresh_test_and_any_larger_one_are_likely_to_pass(limit, confidence):
    for test in sample_size(Rate(0, 1, confidence), 1, limit).fresh:
        sizes = np.arange(1, 3 * test.unfit)
        # The most misses that pass: one below the first count that is not rare enough.
        allowed = stats.binom.ppf(1 - confidence + 1e-12, sizes, limit) - 1
        likely = stats.binom.cdf(allowed, sizes, test.true_miss_rate) >= 0.8
        assert sizes[~likely].max(initial=0) == test.unfit - 1
