"""Did a plan work? What the field's grades say of its list, and of what it deferred."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from inspection_app.core.arrays import Ints
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.rate import Verdict, verdict_of
from inspection_app.core.season.audit import Bounds
from inspection_app.core.season.expected import likely_range
from inspection_app.core.settings import Settings
from inspection_app.core.study.season import Plan, Season
from inspection_app.core.study.study import Study


@dataclass(frozen=True)
class Findings:
    """Of some objects of a plan."""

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
    plan: Plan
    season: Season
    settings: Settings

    @cached_property
    def listed(self) -> Findings:
        return Findings.of(self.season.grades_of(self.plan.listed))

    @cached_property
    def audit(self) -> Findings:
        return Findings.of(self.season.grades_of(self.plan.audit))

    @cached_property
    def others(self) -> Findings:
        """Deferred, and not in the audit. None of them can stand in for one that is."""
        return Findings.of(self.season.grades_of(self.plan.unaudited))

    @property
    def has_begun(self) -> bool:
        return bool(self.listed.visited or self.audit.visited or self.others.visited)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(
            deferred=len(self.plan.deferred),
            audit=self.audit.objects,
            audit_unfit=self.audit.unfit,
            audit_unvisited=self.audit.unvisited,
            listed_unfit=self.listed.unfit,
            listed_unvisited=self.listed.unvisited,
            others_unfit=self.others.unfit,
            confidence=self.settings.confidence,
        )

    @property
    def verdict(self) -> Verdict:
        return self.bounds.verdict(self.settings.max_miss_rate)

    @property
    def as_issued(self) -> "Check":
        """Against the limit that the plan was issued for, whatever it has been set to since."""
        limit = self.plan.forecast.max_miss_rate
        return replace(self, settings=replace(self.settings, max_miss_rate=limit))

    @property
    def is_checked(self) -> bool:
        return self.audit.visited > 0

    @property
    def has_failed(self) -> bool:
        return self.verdict == "fails" or self.exceeds_limit_as_counted

    @property
    def is_clear(self) -> bool:
        """The limit is proven, and no listed object still waits."""
        is_audited = self.is_checked or not self.bounds.deferred
        return self.verdict == "meets" and is_audited and not self.listed.unvisited

    @property
    def exceeds_limit_as_counted(self) -> bool:
        """Visits outside the audit can show what the audit alone does not."""
        as_counted = verdict_of(self.bounds.least_as_counted, None, self.settings.max_miss_rate)
        return self.verdict != "fails" and as_counted == "fails"

    @cached_property
    def expected(self) -> tuple[float, int, int] | None:
        """The unfit among the visited listed objects: how many, and the ends of its range."""
        if self.plan.chances is None or not self.listed.visited:
            return None
        chances = self.plan.chances[self.season.grades_of(self.plan.listed) >= 0]
        return float(chances.sum()), *likely_range(chances, self.settings.confidence)

    @property
    def surprise(self) -> Literal["fewer", "more"] | None:
        if self.expected is None:
            return None
        _, low, high = self.expected
        if self.listed.unfit < low:
            return "fewer"
        return "more" if self.listed.unfit > high else None


def checks_of(study: Study) -> list[Check]:
    """Of every plan in the project, oldest first."""
    seasons = (survey.season for survey in study.surveys)
    return [Check(plan, season, study.settings) for season in seasons for plan in season.plans]


def check_of(study: Study, at: int = -1) -> Check | None:
    """Of that plan, or else the last. None where this season has visits and no plan for them."""
    checks = checks_of(study)
    if 0 <= at < len(checks):
        return checks[at]
    is_unplanned = study.season.visits and not study.season.plans
    return checks[-1] if checks and not is_unplanned else None


def broken_promises(study: Study) -> list[Plan]:
    """Since the latest survey, the plans that were to keep their miss limit and did not."""
    seasons = (survey.season for survey in study.surveys[study.latest :])
    return [
        plan
        for season in seasons
        for plan in season.plans
        if plan.forecast.keeps_limit and Check(plan, season, study.settings).as_issued.has_failed
    ]
