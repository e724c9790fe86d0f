"""The audit: a random sample of the objects that a plan defers, and what it says of the rest."""

import zlib
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app.core import binomial
from inspection_app.core.arrays import Ints
from inspection_app.core.rate import Verdict, verdict_of

MOST_BY_DEFAULT = 200
# Lets an exact tie with 1 - confidence count as one.
_SLACK = 1e-9


def usual_size(inspections: int) -> int:
    return min(inspections // 5, MOST_BY_DEFAULT)


def spread(listed: Ints, audit: Ints) -> Ints:
    """Spread the audit evenly through the list, so that a short season does not drop it first.

    Each of its objects lies anywhere in one of as many equal stretches, so no crew can tell which.
    """
    turns = np.arange(len(audit))
    ends = np.arange(len(audit) + 1) * (len(listed) + len(audit)) // (len(audit) or 1)
    chance = np.random.RandomState(zlib.crc32(audit.astype("<i4").data))
    rows = ends[:-1] + (chance.random_sample(len(audit)) * np.diff(ends)).astype(int)
    return np.insert(listed, rows - turns, audit)


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """Bounds the number of unfit objects among those deferred, and so the plan's miss rate."""

    deferred: int
    audit: int
    audit_unfit: int
    # They count as unfit for the upper bound, and as fit for the lower.
    audit_unvisited: int = 0
    listed_unfit: float
    # They count as unfit for the lower bound only.
    listed_unvisited: int = 0
    # Deferred objects outside the audit that were visited anyway, and found unfit.
    others_unfit: int = 0
    confidence: float

    @cached_property
    def most_unfit(self) -> int:
        """Return the most deferred unfit with which so few in the audit would be no surprise."""
        found = self.audit_unfit + self.audit_unvisited
        first_unlikely = bisect_left(
            range(self.deferred + 1), True, key=lambda it: not self._is_likely(found, it)
        )
        return max(first_unlikely - 1, self.audit_unfit + self.others_unfit)

    @cached_property
    def least_unfit(self) -> int:
        """Return the fewest deferred unfit with which so many in the audit would be no surprise."""
        fit = self.audit - self.audit_unfit
        return bisect_left(
            range(self.deferred + 1), True, key=lambda it: self._is_likely(fit, self.deferred - it)
        )

    @property
    def upper(self) -> float:
        return _miss_rate(self.most_unfit, self.listed_unfit)

    @property
    def lower(self) -> float:
        return _miss_rate(self.least_unfit, self.listed_unfit + self.listed_unvisited)

    @property
    def least_as_counted(self) -> float:
        """Return the least miss rate from the unfit objects seen, with nothing left to chance."""
        seen = self.audit_unfit + self.others_unfit
        return _miss_rate(seen, self.listed_unfit + self.listed_unvisited)

    def verdict(self, limit: float) -> Verdict:
        return verdict_of(self.lower, self.upper, limit)

    def chance_to_fail(self, unfit: int, limit: float) -> float:
        """Return the chance that the audit shows a failure, with so many unfit deferred."""
        least = self._least_found(lambda it: it.verdict(limit) == "fails")
        return self._chance_of_at_most(self.audit - least, self.deferred - unfit)

    def chance_to_meet(self, unfit: int, limit: float) -> float:
        """Return the chance that the audit proves the limit, with so many unfit deferred."""
        too_many = self._least_found(lambda it: it.verdict(limit) != "meets")
        return self._chance_of_at_most(too_many - 1, unfit)

    def _least_found(self, holds: Callable[["Bounds"], bool]) -> int:
        """Return the fewest unfit in the audit with which that holds, or one more than its size."""
        counts = range(self.audit + 1)
        return bisect_left(counts, True, key=lambda it: holds(replace(self, audit_unfit=it)))

    def _is_likely(self, at_most: int, marked: int) -> bool:
        return self._chance_of_at_most(at_most, marked) > (1 - self.confidence) * (1 + _SLACK)

    def _chance_of_at_most(self, at_most: int, marked: int) -> float:
        """Return the chance that the audit draws no more than so many of the `marked` objects."""
        unmarked = self.deferred - marked
        counts = np.arange(max(0, self.audit - unmarked), min(at_most, marked) + 1)
        ways = _log_ways(marked, counts) + _log_ways(unmarked, self.audit - counts)
        return min(1.0, float(np.exp(ways - _log_ways(self.deferred, self.audit)).sum()))


def _log_ways(among: int, chosen: Ints | int) -> np.ndarray:
    log_gamma = binomial.special_functions().gammaln
    return np.asarray(log_gamma(among + 1) - log_gamma(chosen + 1) - log_gamma(among - chosen + 1))


def _miss_rate(missed: int, found: float) -> float:
    return missed / (missed + found) if missed else 0.0
