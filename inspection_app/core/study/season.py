"""The inspections of one survey's uninspected objects: what was planned, and what was found.

Objects are places in the stock. Of several with one id, the first stands for all.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.study.records import Grade, RuleKey

PLACEHOLDER_WEIGHTS = (1.0, 3.0, 10.0)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """What the engineer asks of a plan. None leaves a choice to the method."""

    model: str | None = None
    rule: RuleKey | None = None
    budget: float | None = None
    budget_is_money: bool = False
    audit: int | None = None
    seed: int | None = None
    consequence: str | None = None
    # Of the consequence classes CC1, CC2 and CC3.
    weights: tuple[float, float, float] = PLACEHOLDER_WEIGHTS
    added: tuple[int, ...] = ()
    # Each with its reason.
    taken_out: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """What a plan comes to, as far as that is known before anyone goes out."""

    listed: int
    audit: int
    # All that are not listed, the audit among them.
    deferred: int
    expected_unfit_listed: float | None = None
    expected_unfit_deferred: float | None = None
    expected_emergencies_deferred: float | None = None
    max_miss_rate: float
    rule_keeps_limit: bool = False
    # Only provided that the inspected objects were chosen without the model.
    has_proviso: bool = False
    # How many of the objects that the rule inspects are not listed.
    short_by: int = 0
    inspection_cost: float = 0
    cost_unit: str = ""

    @property
    def inspections(self) -> int:
        return self.listed + self.audit

    @property
    def cost(self) -> float:
        return self.inspections * self.inspection_cost

    @property
    def keeps_limit(self) -> bool:
        return self.rule_keeps_limit and not self.short_by


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """An issued plan. Nothing in it changes."""

    # The one that put the objects in order, even where the rule is "inspect_all".
    model: str
    rule: RuleKey
    seed: int
    draft: Draft
    forecast: Forecast
    # In the order to inspect them.
    listed: Ints
    audit: Ints
    deferred: Ints
    # For each listed object, its chance of being unfit.
    chances: Floats | None
    author: str = ""
    # YYYY-MM-DD.
    date: str = ""
    # Of the tested objects and the limits that it was issued on. Empty where that is not known.
    digest: str = ""

    @property
    def unaudited(self) -> Ints:
        """The deferred objects that are not in the audit."""
        return np.asarray(self.deferred[~np.isin(self.deferred, self.audit)])


@dataclass(frozen=True, kw_only=True)
class Visit:
    place: int
    # None where there is only a remark, such as "no access".
    grade: Grade | None
    # YYYY-MM-DD, or as it was written where that could be read in two ways.
    date: str = ""
    inspector: str = ""
    remark: str = ""
    # The file that it came in. Empty where it was typed on the object's card.
    source: str = ""
    recorded_by: str = ""
    # It takes back a grade that was entered for the wrong object.
    withdraws: bool = False

    @property
    def has_iso_date(self) -> bool:
        return self.date[:4].isdigit() and self.date[4:5] == "-"


@dataclass(frozen=True, eq=False)
class Season:
    """Its grades were chosen by a model, so they are kept apart from those that test one."""

    # Oldest first.
    plans: tuple[Plan, ...] = ()
    # None once the last plan has been issued, until another is begun.
    draft: Draft | None = field(default_factory=Draft)
    # Only ever added to. An object's last grade is in force.
    visits: tuple[Visit, ...] = ()

    @property
    def has_records(self) -> bool:
        return bool(self.plans or self.visits)

    @cached_property
    def in_force(self) -> dict[int, Visit]:
        """For each object, the last visit that gave a grade or withdrew one."""
        return {it.place: it for it in self.visits if it.grade or it.withdraws}

    @cached_property
    def graded(self) -> dict[int, Grade]:
        return {place: it.grade for place, it in self.in_force.items() if it.grade}

    def grades_of(self, objects: Ints) -> Ints:
        """As indices, and -1 where there is none."""
        grades = np.zeros(max(int(objects.max(initial=0)), *self.graded, 0) + 1, np.int8)
        grades[[*self.graded]] = [*self.graded.values()]
        return grades[objects] - 1

    def followed_by(self, other: "Season") -> "Season":
        """For two surveys that become one."""
        draft = other.draft if other.plans or not self.plans else self.draft
        return Season((*self.plans, *other.plans), draft, (*self.visits, *other.visits))
