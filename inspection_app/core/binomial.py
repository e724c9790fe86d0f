"""Exact (Clopper-Pearson) bounds on a share, and the binomial distribution under them."""

from collections.abc import Callable
from functools import lru_cache
from types import ModuleType

Interval = tuple[float, float]
# Lets an exact tie, such as 0.1 ** 2 against 1 - 0.99, count as one.
SLACK = 1e-12


def special_functions() -> ModuleType:
    """Return `scipy.special`, which is slow to import and so is left until needed."""
    from scipy import special

    return special


@lru_cache(4096)
def upper_bound(events: int, trials: int, confidence: float) -> float | None:
    """Return the rate at which so few events have a chance of 1 - confidence."""
    if events == trials:
        return 1.0 if trials else None
    return _least_rate(lambda rate: chance_of_at_most(events, trials, rate) <= 1 - confidence)


@lru_cache(4096)
def lower_bound(events: int, trials: int, confidence: float) -> float | None:
    """Return the rate at which so many events have a chance of 1 - confidence."""
    if events == 0:
        return 0.0 if trials else None
    return _least_rate(lambda rate: chance_of_at_least(events, trials, rate) >= 1 - confidence)


def exact_interval(events: int, trials: int, confidence: float) -> Interval | None:
    """Return the two-sided interval of the rate. None with no trials."""
    each_side = (1 + confidence) / 2
    low, high = lower_bound(events, trials, each_side), upper_bound(events, trials, each_side)
    return None if low is None or high is None else (low, high)


def chance_of_at_most(events: int, trials: int, rate: float) -> float:
    if events >= trials:
        return 1.0
    return float(special_functions().betaincc(events + 1, trials - events, rate))


def chance_of_at_least(events: int, trials: int, rate: float) -> float:
    if events <= 0:
        return 1.0
    return float(special_functions().betainc(events, trials - events + 1, rate))


def _least_rate(is_enough: Callable[[float], bool]) -> float:
    """Return the least rate that is enough, by bisecting to the last digit.

    SciPy's own inverse, `betaincinv`, is wrong at 1,000 events.
    """
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high
