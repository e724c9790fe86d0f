"""What a rule comes to on the tested objects. All rules are priced alike.

An inspected object costs one inspection, and gets its true grade. A deferred one costs what the
table says for the grade that it keeps.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, count_each, share
from inspection_app.core.decision.rules import Flagged, InspectAll, Rule, Screen, rules_for
from inspection_app.core.decision.sampling import Support
from inspection_app.core.decision.screening import limits_of
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.cutoff_grader import deferred_grades
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.worst_rows import WorstRows
from inspection_app.core.rate import Rate
from inspection_app.core.settings import Terms
from inspection_app.core.study.records import RuleKey

# Why a rule is not shown to keep the limit.
Shortfall = Literal["withheld", "no_group_limits", "misses", "emergency_misses"]
# The cells of `Outcome.deferred`.
KINDS = 8


@dataclass(frozen=True, eq=False)
class Outcome:
    rule: Rule
    # The objects of each true grade.
    stock: Ints
    # Shape (4, 2): by true grade, and by the grade that they keep.
    deferred: Ints
    support: Support
    # It keeps the limit only because unfit objects were regraded.
    rests_on_corrections: bool = False

    @property
    def key(self) -> RuleKey:
        return self.rule.key

    @property
    def objects(self) -> int:
        return int(self.stock.sum())

    @property
    def inspections(self) -> int:
        return self.objects - int(self.deferred.sum())

    @property
    def misses(self) -> Rate:
        return self._deferred_among(UNFIT)

    @property
    def emergency_misses(self) -> Rate:
        return self._deferred_among(EMERGENCY)

    @cached_property
    def cost(self) -> float:
        return float(price(self.stock, self.deferred, self.rule.terms))

    @property
    def cost_per_object(self) -> float:
        return self.cost / self.objects

    @property
    def cost_of_inspecting_all(self) -> float:
        return float(price(self.stock, 0 * self.deferred, self.rule.terms))

    @property
    def saving(self) -> float | None:
        """Return the saving as a share of the cost of inspecting all. Below 0 if it costs more."""
        return share(self.cost_of_inspecting_all - self.cost, self.cost_of_inspecting_all)

    @cached_property
    def standing(self) -> tuple[float, int]:
        """Return the key that ranks it, lower being better: its cost, and then its misses.

        The cost is by the object, since models may have graded different numbers.
        """
        return float(f"{self.cost_per_object:.12g}"), self.misses.events

    @cached_property
    def shortfall(self) -> Shortfall | None:
        terms = self.rule.terms
        if isinstance(self.rule, InspectAll | Screen):
            return None
        if self.support == "withheld":
            return "withheld"
        if self.misses.verdict(terms.max_miss_rate) != "meets":
            return "misses"
        limit = terms.max_emergency_miss_rate
        if limit is not None and self.emergency_misses.verdict(limit) != "meets":
            return "emergency_misses"
        return "no_group_limits" if terms.guarantee_by else None

    @property
    def keeps_limit(self) -> bool:
        return self.shortfall is None

    @property
    def breaks_limit(self) -> bool:
        """Return whether it is shown to miss too many, not merely unproven to keep the limit."""
        limits = limits_of(self.rule.terms).items()
        return any(self._deferred_among(grade).verdict(it) == "fails" for grade, it in limits)

    @property
    def hides_emergencies(self) -> bool:
        """Return whether it keeps the limit, yet is shown to exceed it among emergency objects."""
        limit = self.rule.terms.max_miss_rate
        return self.keeps_limit and self.emergency_misses.verdict(limit) == "fails"

    @property
    def defers_mostly_unfit(self) -> bool:
        return 2 * self.misses.events > self.objects - self.inspections

    def _deferred_among(self, grade: int) -> Rate:
        deferred, objects = int(self.deferred[grade:].sum()), int(self.stock[grade:].sum())
        return Rate(deferred, objects, self.rule.terms.confidence_each)


def price(stock: Ints, deferred: Ints, terms: Terms) -> Floats:
    """Return the total cost. The arrays are shaped as an `Outcome`'s, after any leading axes."""
    costs, inspected = np.array(terms.costs), stock - deferred.sum(axis=-1)
    of_inspected = inspected * (terms.inspection_cost + costs.diagonal())
    return np.asarray(of_inspected.sum(axis=-1) + (deferred * costs[:, :UNFIT]).sum(axis=(-2, -1)))


def inspected_ids(rule: Rule, measurement: Measurement) -> Mask:
    return measurement.by_id.inspected(rule.inspects(measurement.output, measurement.fit_scores))


def kinds_of(by_id: WorstRows) -> Ints:
    """Return each id's cell of `Outcome.deferred`, from 0 to 7."""
    return by_id.true * 2 + deferred_grades(by_id.predicted)


def deferred_cells(measurement: Measurement, inspected: Mask) -> Ints:
    cells = kinds_of(measurement.by_id) + KINDS * inspected.view(np.int8)
    return count_each(cells, KINDS).reshape(4, 2)


def outcomes(measurement: Measurement, terms: Terms, support: Support) -> dict[RuleKey, Outcome]:
    confusion = measurement.confusion_by_id

    def deferred(rule: Rule) -> Ints:
        if isinstance(rule, InspectAll):
            return np.zeros((4, 2), np.int64)
        if isinstance(rule, Flagged) and not terms.always_inspect:
            return confusion[:, :UNFIT]
        return deferred_cells(measurement, inspected_ids(rule, measurement))

    found = {
        rule.key: Outcome(rule, confusion.sum(axis=1), deferred(rule), support)
        for rule in rules_for(measurement, terms, support)
    }
    if measurement.before_corrections is None:
        return found
    before = outcomes(measurement.before_corrections, terms, support)
    return {
        key: replace(it, rests_on_corrections=_is_lost(it, before.get(key), measurement))
        for key, it in found.items()
    }


def _is_lost(now: Outcome, before: Outcome | None, measurement: Measurement) -> bool:
    """Return whether a kept limit is not shown by the same rule, with the same cut-off, before."""
    if not now.keeps_limit or now.inspections == now.objects:
        return False
    if before is None or not before.keeps_limit:
        return True
    needed, taken = (inspected_ids(it.rule, measurement) for it in (before, now))
    return bool((needed & ~taken).any())
