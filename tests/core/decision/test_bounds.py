"""The exact bounds, held against the equation that defines them."""

import math

import numpy as np
import pytest
from scipy import special

from inspection_app.core.binomial import lower_bound, upper_bound
from tests.support import from_counts, model_json


def chance_between(low, high, trials, rate):
    """The binomial sum term by term, with no incomplete beta function in it."""
    events = np.arange(low, high + 1)
    ways = (
        math.lgamma(trials + 1) - special.gammaln(events + 1) - special.gammaln(trials - events + 1)
    )
    return np.exp(ways + events * math.log(rate) + (trials - events) * math.log1p(-rate)).sum()


def sweep():
    rng = np.random.default_rng(9)
    for _ in range(400):
        trials = int(10 ** rng.uniform(0.5, 7))
        events = int(min(trials, 20_000) ** rng.uniform(0, 1) * rng.uniform(0.5, 1))
        yield events, trials, rng.choice([0.5, 0.8, 0.95, 0.975, 0.9999])
    # Where SciPy's own inverse goes wrong.
    for trials in (21_131, 70_081, *rng.integers(1_001, 100_000, 150)):
        yield from ((events, int(trials), 0.95) for events in (999, 1_000))


def test_each_bound_solves_its_equation():
    for events, trials, confidence in sweep():
        upper, lower = (bound(events, trials, confidence) for bound in (upper_bound, lower_bound))
        case = events, trials, confidence
        assert chance_between(0, events, trials, upper) == pytest.approx(
            1 - confidence, rel=1e-5
        ), case
        if events:
            far = min(trials, 3 * events + 200)
            tail = chance_between(events, far, trials, lower)
            assert tail == pytest.approx(1 - confidence, rel=1e-5), case


def test_the_ends():
    assert (upper_bound(0, 0, 0.95), lower_bound(0, 0, 0.95)) == (None, None)
    assert (upper_bound(7, 7, 0.95), lower_bound(0, 7, 0.95)) == (1, 0)
    assert upper_bound(0, 59, 0.95) == pytest.approx(1 - 0.05 ** (1 / 59), rel=1e-14)
    assert lower_bound(59, 59, 0.95) == pytest.approx(0.05 ** (1 / 59), rel=1e-14)


@pytest.mark.parametrize(
    ("unfit", "limit", "upper", "verdict"),
    [(70_081, 0.01, 0.015014, "fails"), (21_131, 0.05, 0.049748, "meets")],
)
def test_999_misses(unfit, limit, upper, verdict):
    safety = model_json(from_counts(5, 999, 0, unfit - 999), max_miss_rate=limit)["safety"]
    assert (round(safety["miss_rate_upper"], 6), safety["verdict"]) == (upper, verdict)
