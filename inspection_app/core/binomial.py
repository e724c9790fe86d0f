"""Exact (Clopper-Pearson) bounds on a share, and the binomial distribution under them."""

from types import ModuleType

Interval = tuple[float, float]
# Lets an exact tie, such as 0.1 ** 2 against 1 - 0.99, count as one.
SLACK = 1e-12


def special_functions() -> ModuleType:
    """`scipy.special`, which is slow to import and so is left until needed."""
    from scipy import special

    return special


def upper_bound(events: int, trials: int, confidence: float) -> float | None:
    if events == trials:
        return 1.0 if trials else None
    return float(special_functions().betaincinv(events + 1, trials - events, confidence))


def lower_bound(events: int, trials: int, confidence: float) -> float | None:
    if events == 0:
        return 0.0 if trials else None
    return float(special_functions().betaincinv(events, trials - events + 1, 1 - confidence))


def exact_interval(events: int, trials: int, confidence: float) -> Interval | None:
    """Two-sided."""
    each_side = (1 + confidence) / 2
    low, high = lower_bound(events, trials, each_side), upper_bound(events, trials, each_side)
    return None if low is None or high is None else (low, high)


def chance_of_at_most(events: int, trials: int, rate: float) -> float:
    if events >= trials:
        return 1.0
    return float(special_functions().betaincc(events + 1, trials - events, rate))
