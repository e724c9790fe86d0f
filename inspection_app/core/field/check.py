"""Did a plan work? What the field's grades say of its list, and of what it deferred."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.field.audit import Bounds
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.notices import Notice
from inspection_app.core.rate import Verdict, verdict_of
from inspection_app.core.study.season import Plan, Season
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Outcome


@dataclass(frozen=True)
class Findings:
    """Counts what was found among some objects of a plan."""

    objects: int
    visited: int
    # Grades 3 and 4.
    unfit: int
    emergencies: int

    @classmethod
    def of(cls, grades: Ints) -> "Findings":
        return cls(len(grades), *(int((grades >= it).sum()) for it in (0, UNFIT, EMERGENCY)))

    @property
    def unvisited(self) -> int:
        return self.objects - self.visited


@dataclass(frozen=True, eq=False)
class Check:
    """Sets a plan beside its season's visits, counting only objects not known as unfit before."""

    plan: Plan
    season: Season
    # Both are the project's present ones, except in `as_issued`.
    limit: float
    confidence: float

    @cached_property
    def listed(self) -> Findings:
        return self._among(self.plan.listed)

    @cached_property
    def audit(self) -> Findings:
        return self._among(self.plan.audit)

    @cached_property
    def others(self) -> Findings:
        """Return the findings among deferred objects outside the audit.

        None of them can stand in for one inside it.
        """
        return self._among(self.plan.unaudited)

    @cached_property
    def whole_list(self) -> Findings:
        """Return the findings among the listed objects, counting those known to be unfit."""
        return Findings.of(self.season.grades_of(self.plan.listed))

    @cached_property
    def all_deferred(self) -> Findings:
        """Return the findings among the deferred objects, counting those known to be unfit."""
        return Findings.of(self.season.grades_of(self.plan.deferred))

    @cached_property
    def not_reached(self) -> Ints:
        """Return the plan's objects whose latest outcome is no access."""
        return self._with_outcome("no_access")

    @cached_property
    def gone(self) -> Ints:
        return self._with_outcome("gone")

    @property
    def has_begun(self) -> bool:
        """Return whether any of the plan's objects has an outcome."""
        visited = self.whole_list.visited or self.all_deferred.visited
        return bool(visited or len(self.not_reached) or len(self.gone))

    def _with_outcome(self, outcome: Outcome) -> Ints:
        objects = np.concatenate([self.plan.listed, self.plan.deferred])
        return np.asarray(objects[np.isin(objects, self.season.with_outcome(outcome))])

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(
            deferred=self.audit.objects + self.others.objects,
            audit=self.audit.objects,
            audit_unfit=self.audit.unfit,
            audit_unvisited=self.audit.unvisited,
            listed_unfit=self.listed.unfit,
            listed_unvisited=self.listed.unvisited,
            others_unfit=self.others.unfit,
            confidence=self.confidence,
        )

    @property
    def can_pass(self) -> bool:
        """Return whether the plan may be said to keep the limit. An untested later look may not."""
        forecast = self.plan.forecast
        return not (self.plan.draft.is_test or (forecast.is_untested and forecast.deferred))

    @property
    def verdict(self) -> Verdict:
        verdict = self.bounds.verdict(self.limit)
        return "not_proven" if verdict == "meets" and not self.can_pass else verdict

    @cached_property
    def as_issued(self) -> "Check":
        """Return the check at the plan's own limit and confidence, whatever was set since."""
        limit, confidence = self.plan.forecast.max_miss_rate, self.plan.forecast.confidence
        is_same = (limit, confidence) == (self.limit, self.confidence)
        return self if is_same else replace(self, limit=limit, confidence=confidence)

    @property
    def audit_to_come(self) -> int:
        """Return how many of the audit's objects await a crew. In a closed season none does."""
        untried = ~np.isin(self.plan.audit, [*self.season.outcomes]) & self._counts(self.plan.audit)
        return 0 if self.season.is_closed else int(untried.sum())

    @property
    def is_checked(self) -> bool:
        return self.audit.visited > 0

    @property
    def exceeds_limit(self) -> bool:
        """Return whether too many were missed, by the bounds or as counted."""
        return self.verdict == "fails" or self.exceeds_limit_as_counted

    @property
    def has_failed(self) -> bool:
        """Return whether it exceeds the limit that it was issued with. No setting changes that."""
        return self.has_begun and self.as_issued.exceeds_limit

    @property
    def is_clear(self) -> bool:
        """Return whether the limit is proven, none listed waits, and no known unfit is left out."""
        is_audited = self.is_checked or not self.bounds.deferred
        is_done = not self.whole_list.unvisited and self.bounds.deferred == len(self.plan.deferred)
        return self.verdict == "meets" and is_audited and is_done

    @property
    def exceeds_limit_as_counted(self) -> bool:
        """Return whether visits outside the audit show a failure that the audit alone does not."""
        as_counted = verdict_of(self.bounds.least_as_counted, None, self.limit)
        return self.verdict != "fails" and as_counted == "fails"

    @cached_property
    def expected(self) -> tuple[float, int, int] | None:
        """Return the unfit expected among the visited listed objects, and their range's ends."""
        if self.plan.chances is None or not self.listed.visited:
            return None
        is_visited = self.season.grades_of(self.plan.listed) >= 0
        chances = self.plan.chances[is_visited & self._counts(self.plan.listed)]
        return float(chances.sum()), *likely_range(chances, self.confidence)

    @property
    def surprise(self) -> Literal["fewer", "more"] | None:
        if self.expected is None:
            return None
        _, low, high = self.expected
        if self.listed.unfit < low:
            return "fewer"
        return "more" if self.listed.unfit > high else None

    def _among(self, objects: Ints) -> Findings:
        return Findings.of(self.season.grades_of(objects[self._counts(objects)]))

    def _counts(self, objects: Ints) -> Mask:
        return ~np.isin(objects, [] if self.plan.known_unfit is None else self.plan.known_unfit)


@dataclass(frozen=True, eq=False)
class BrokenPromise:
    """Holds a plan that was issued to keep the miss limit, and failed."""

    plan: Plan
    # Among all of the project's plans, from 1.
    number: int
    # The name of the survey that has given its model a fair test since, if one has.
    retested_in: str | None
    # The place of the survey that its season followed. No test up to that one has mended it.
    after: int

    @property
    def notice(self) -> Notice:
        retested = {} if self.retested_in is None else {"survey": self.retested_in}
        details = {"name": self.plan.model, "date": self.plan.date, **retested}
        return Notice("plan_failed", self.number, details)


def checks_of(study: Study) -> list[Check]:
    """Return the check of every plan in the project, oldest first."""
    limits = study.settings.max_miss_rate, study.settings.confidence
    return [Check(plan, season, *limits) for season in study.seasons for plan in season.plans]


def check_of(study: Study, at: int = -1) -> Check | None:
    """Return that plan's check, or else the last's. None where this season has visits alone."""
    checks = checks_of(study)
    if 0 <= at < len(checks):
        return checks[at]
    latest = next((it for it in reversed(study.seasons) if it.has_records), study.season)
    is_unplanned = not latest.plans and (latest is study.season or latest.is_closed)
    return checks[-1] if checks and not is_unplanned else None


def broken_promises(study: Study | None) -> list[BrokenPromise]:
    """Return every broken promise that the project has ever had, oldest first."""
    if study is None:
        return []
    return [
        BrokenPromise(check.plan, number, _next_fair_test(study, check), check.season.survey)
        for number, check in enumerate(checks_of(study), 1)
        if check.plan.forecast.keeps_limit and check.season.visits and check.has_failed
    ]


def refuted_models(study: Study | None, tested_in: int | None = None) -> set[str]:
    """Return the models whose plan broke its promise, and that have had no fair test since.

    A cut-off from the survey `tested_in` gains nothing by a later one.
    """
    return {
        it.plan.model
        for it in broken_promises(study)
        if it.retested_in is None or (tested_in is not None and tested_in <= it.after)
    }


def _next_fair_test(study: Study, check: Check) -> str | None:
    for survey in study.graded_surveys[check.season.survey + 1 :]:
        own = [
            survey.grades[it.objects] for it in survey.predictions if it.model == check.plan.model
        ]
        unfit = sum(int((it >= UNFIT).sum()) for it in own)
        # A season's sample is a test only if it holds enough unfit objects for a cut-off.
        is_enough = not survey.is_of_a_season or (1 - check.limit) ** unfit <= 1 - check.confidence
        is_fair = survey.selected == "fairly" and not survey.is_of_a_part
        if is_fair and is_enough and any((it >= 0).any() for it in own):
            return survey.name
    return None


def likely_range(chances: Floats, confidence: float) -> tuple[int, int]:
    """Return the central range of how many objects are unfit, where each has its own chance."""
    cumulative, tail = _chance_of_each_count(chances).cumsum(), (1 - confidence) / 2
    ends: Ints = np.searchsorted(cumulative, [tail, 1 - tail]).clip(max=len(chances))
    return int(ends[0]), int(ends[1])


def _chance_of_each_count(chances: Floats) -> Floats:
    """Return the product of the polynomials (1 - p) + p z, taken in pairs."""
    padded = np.zeros(1 << len(chances).bit_length())
    padded[: len(chances)] = chances
    products = np.column_stack([1 - padded, padded])
    while len(products) > 1:
        spectra = np.fft.rfft(products, 2 * products.shape[1])
        products = np.fft.irfft(spectra[::2] * spectra[1::2])
    return np.asarray(products[0])
