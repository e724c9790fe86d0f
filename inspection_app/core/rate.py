"""A share of objects, its exact bounds, and how it stands against a limit."""

from dataclasses import dataclass
from typing import Literal

from inspection_app.core import binomial
from inspection_app.core.arrays import share

Verdict = Literal["meets", "fails", "not_proven"]


@dataclass(frozen=True)
class Rate:
    """Holds so many events among so many objects."""

    events: int
    objects: int
    confidence: float

    @property
    def value(self) -> float | None:
        return share(self.events, self.objects)

    @property
    def upper(self) -> float | None:
        """Return the upper bound, which is one-sided, as is `lower`."""
        return binomial.upper_bound(self.events, self.objects, self.confidence)

    @property
    def lower(self) -> float | None:
        return binomial.lower_bound(self.events, self.objects, self.confidence)

    @property
    def interval(self) -> binomial.Interval | None:
        """Return the two-sided interval."""
        return binomial.exact_interval(self.events, self.objects, self.confidence)

    def verdict(self, limit: float) -> Verdict:
        return verdict_of(self.lower, self.upper, limit)


def verdict_of(lower: float | None, upper: float | None, limit: float) -> Verdict:
    limit *= 1 + binomial.SLACK
    if upper is not None and upper <= limit:
        return "meets"
    return "fails" if lower is not None and lower > limit else "not_proven"
