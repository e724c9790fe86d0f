"""Unfit objects passed as fit, and the verdict that follows from them."""

from dataclasses import dataclass

from inspection_app.core.arrays import Ints
from inspection_app.core.decision.sampling import Support
from inspection_app.core.grades import EMERGENCY, MISSES, UNFIT
from inspection_app.core.rate import Rate, Verdict
from inspection_app.core.settings import Settings


@dataclass(frozen=True)
class Safety:
    misses: Rate
    emergency_misses: Rate
    unfit_among_passed: Rate
    fit_flagged: Rate
    verdict: Verdict
    # Emergency objects alone fail the limit, which the other unfit ones hide.
    only_emergencies_fail: bool

    @property
    def most_passed_are_unfit(self) -> bool:
        return 2 * self.unfit_among_passed.events > self.unfit_among_passed.objects


def assess_safety(confusion: Ints, settings: Settings, support: Support) -> Safety:
    """Return the miss rates and their verdict. `confusion` has to count each id once."""

    def rate(events: Ints, objects: Ints) -> Rate:
        return Rate(int(events.sum()), int(objects.sum()), settings.confidence)

    misses = rate(confusion[MISSES], confusion[UNFIT:])
    emergencies = rate(confusion[EMERGENCY, :UNFIT], confusion[EMERGENCY])
    verdict = misses.verdict(settings.max_miss_rate)
    if verdict == "meets" and support == "withheld":
        verdict = "not_proven"
    return Safety(
        misses=misses,
        emergency_misses=emergencies,
        unfit_among_passed=rate(confusion[MISSES], confusion[:, :UNFIT]),
        fit_flagged=rate(confusion[:UNFIT, UNFIT:], confusion[:UNFIT]),
        verdict=verdict,
        only_emergencies_fail=verdict != "fails"
        and emergencies.verdict(settings.max_miss_rate) == "fails",
    )
