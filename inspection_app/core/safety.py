"""Unfit objects passed as fit, and the verdict that follows from them."""

from dataclasses import dataclass
from typing import Literal

from inspection_app.core import binomial
from inspection_app.core.arrays import Ints, share
from inspection_app.core.grades import EMERGENCY, MISSES, UNFIT
from inspection_app.core.settings import Settings

Verdict = Literal["meets", "fails", "not_proven"]


@dataclass(frozen=True)
class Rate:
    """So many events among so many objects."""

    events: int
    objects: int
    confidence: float

    @property
    def value(self) -> float | None:
        return share(self.events, self.objects)

    @property
    def upper(self) -> float | None:
        """One-sided, as is `lower`."""
        return binomial.upper_bound(self.events, self.objects, self.confidence)

    @property
    def lower(self) -> float | None:
        return binomial.lower_bound(self.events, self.objects, self.confidence)

    @property
    def interval(self) -> binomial.Interval | None:
        """Two-sided."""
        return binomial.exact_interval(self.events, self.objects, self.confidence)

    def verdict(self, limit: float) -> Verdict:
        upper, lower = self.upper, self.lower
        if upper is not None and upper <= limit * (1 + binomial.SLACK):
            return "meets"
        return (
            "fails" if lower is not None and lower > limit * (1 + binomial.SLACK) else "not_proven"
        )


@dataclass(frozen=True)
class Safety:
    misses: Rate
    emergency_misses: Rate
    unfit_among_passed: Rate
    fit_flagged: Rate
    verdict: Verdict

    @property
    def most_passed_are_unfit(self) -> bool:
        return 2 * self.unfit_among_passed.events > self.unfit_among_passed.objects


def assess_safety(confusion: Ints, settings: Settings) -> Safety:
    def rate(events: Ints, objects: Ints) -> Rate:
        return Rate(int(events.sum()), int(objects.sum()), settings.confidence)

    misses = rate(confusion[MISSES], confusion[UNFIT:])
    return Safety(
        misses=misses,
        emergency_misses=rate(confusion[EMERGENCY, :UNFIT], confusion[EMERGENCY]),
        unfit_among_passed=rate(confusion[MISSES], confusion[:, :UNFIT]),
        fit_flagged=rate(confusion[:UNFIT, UNFIT:], confusion[:UNFIT]),
        verdict=misses.verdict(settings.max_miss_rate),
    )
