"""How many unfit objects a test needs before it can prove the miss limit."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from inspection_app.core.arrays import Ints
from inspection_app.core.binomial import SLACK, chance_of_at_most
from inspection_app.core.rate import Rate

CHANCE_TO_PASS = 0.8
# True miss rates to plan for, as shares of the limit: 1, 2 and 3 % where 5 % is allowed.
_SHARES_OF_LIMIT = (0.2, 0.4, 0.6)


@dataclass(frozen=True)
class FreshTest:
    """Describes a test, fixed in advance, that a model of this true miss rate will likely pass."""

    true_miss_rate: float
    unfit: int
    # At the tested objects' share of unfit ones. None where there were none.
    inspections: int | None


@dataclass(frozen=True)
class SampleSize:
    # The fewest unfit objects among which the misses already seen would pass.
    least_unfit: int
    least_more: int
    fresh: tuple[FreshTest, ...]


@dataclass(frozen=True)
class Lack:
    """Says that too few objects are of this grade or worse for any cut-off to keep their limit."""

    grade: int
    limit: float
    needed: int
    tested: int
    # To find as many as are needed. None where none was found.
    inspections: int | None


def lacks(stock: Ints, limits: Mapping[int, float], confidence: float) -> tuple[Lack, ...]:
    found = []
    for grade, limit in limits.items():
        needed, tested = least_unfit(0, limit, confidence), int(stock[grade:].sum())
        if tested < needed:
            found.append(
                Lack(grade, limit, needed, tested, _inspections(needed, tested, int(stock.sum())))
            )
    return tuple(found)


def _inspections(wanted: int, found: int, objects: int) -> int | None:
    return math.ceil(wanted * objects / found) if found else None


def sample_size(misses: Rate, objects: int, limit: float) -> SampleSize:
    def fresh(true_rate: float) -> FreshTest:
        unfit = _likely_to_pass(true_rate, limit, misses.confidence)
        return FreshTest(true_rate, unfit, _inspections(unfit, misses.objects, objects))

    least = least_unfit(misses.events, limit, misses.confidence)
    tests = tuple(fresh(float(f"{part * limit:.12g}")) for part in _SHARES_OF_LIMIT)
    return SampleSize(least, max(0, least - misses.objects), tests)


def unfit_for_a_test(limit: float, confidence: float) -> int:
    """Return how many unfit objects a first test should hold: 124, at 5 % and 95 %."""
    return _likely_to_pass(float(f"{_SHARES_OF_LIMIT[0] * limit:.12g}"), limit, confidence)


@lru_cache(256)
def least_unfit(misses: int, limit: float, confidence: float) -> int:
    """Return the smallest number of unfit objects that allows so many misses."""

    def allows(unfit: int) -> bool:
        return chance_of_at_most(misses, unfit, limit) <= (1 - confidence) * (1 + SLACK)

    enough = next(2**power for power in count() if allows(2**power))
    return bisect_left(range(enough), True, key=allows)


@lru_cache(64)
def _likely_to_pass(true_rate: float, limit: float, confidence: float) -> int:
    """Return the size from which on every test is likely to be passed.

    The chance falls as a test grows, until one more miss is allowed. So a size is safe only if the
    last one that allows the same misses is.
    """

    def is_likely(misses: int) -> bool:
        largest = least_unfit(misses + 1, limit, confidence) - 1
        return chance_of_at_most(misses, largest, true_rate) >= CHANCE_TO_PASS

    return least_unfit(next(filter(is_likely, count())), limit, confidence)
