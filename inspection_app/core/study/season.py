"""One season of inspections: what was planned, and what was found.

Objects are places in the stock. Of several with one id, the first stands for all.
"""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.study.records import Grade, ReportFields, RuleKey
from inspection_app.core.study.visit import Outcome, Visit, latest, standing

PLACEHOLDER_WEIGHTS = (1.0, 3.0, 10.0)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Holds what the engineer asks of a plan. None leaves a choice to the method."""

    model: str | None = None
    rule: RuleKey | None = None
    budget: float | None = None
    budget_is_money: bool = False
    audit: int | None = None
    seed: int | None = None
    # It is for every object that is not gone, and not only for those that await inspection.
    whole_stock: bool = False
    # In seasons.
    longest_wait: int | None = None
    # It is a fair sample alone, to test a model: of this size, or else of the one that should hold
    # enough unfit objects if they are this share of the stock.
    is_test: bool = False
    sample: int | None = None
    unfit_share: float = 0.1
    consequence: str | None = None
    # Of the consequence classes CC1, CC2 and CC3.
    weights: tuple[float, float, float] = PLACEHOLDER_WEIGHTS
    added: tuple[int, ...] = ()
    # Each with its reason.
    taken_out: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Reach:
    """Says which objects a list takes by the model's word, so it can be tried on tested ones."""

    # Whether it holds all that its rule inspects.
    has_rule: bool = True
    # The lowest risk that it goes down to, beyond the rule or short of it. None with no such part.
    lowest_risk: float | None = None
    # Of the objects that have just that risk, the share that it takes.
    share_at_lowest: float = 1
    # A risk is then the model's grade, from 1 to 4.
    by_grades: bool = False

    @property
    def is_empty(self) -> bool:
        """Return whether the list had no room left for any object by its risk."""
        return not self.has_rule and self.lowest_risk is None


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """Holds what a plan comes to, as far as that is known before anyone goes out.

    The expected numbers leave out the objects that are already known to be unfit.
    """

    listed: int
    audit: int
    # All that are not listed, the audit among them.
    deferred: int
    expected_unfit_listed: float | None = None
    expected_unfit_deferred: float | None = None
    expected_emergencies_deferred: float | None = None
    # How many there could be, at the plan's confidence. Project format 3 had no such figures.
    unfit_left_high: int | None = None
    emergencies_left_high: int | None = None
    max_miss_rate: float
    confidence: float = 0.95
    # None of its objects has a last grade, or was deferred in an earlier season.
    is_first_look: bool = True
    # It is a later look, and no test shows how the model does on a stock that was searched.
    is_untested: bool = False
    # Its cut-off is from a sample with objects that were known to be unfit, which flatter a model.
    is_flattered: bool = False
    # It is for a part of the stock that is unlike the rest, so its sample speaks for no others.
    is_of_a_part: bool = False
    # The one that was asked for, or a longer one where the budget buys no better. None with none.
    longest_wait: int | None = None
    # None in project format 3.
    reach: Reach | None = None
    rule_keeps_limit: bool = False
    # Only provided that the inspected objects were the whole stock or a random sample.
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
        """Return whether the limit is promised. That takes a first look, or nothing deferred."""
        is_whole = self.rule_keeps_limit and not self.short_by
        return is_whole and ((self.is_first_look and not self.is_flattered) or not self.deferred)


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """Holds an issued plan. Nothing in it changes."""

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
    # Those of its objects that were known to be unfit when it was issued, if any were.
    known_unfit: Ints | None = None
    # Where its audit begins and ends in the random order. None in project format 3.
    stretch: tuple[float, float] | None = None
    author: str = ""
    # YYYY-MM-DD.
    date: str = ""
    # Of the tested objects and the limits that it was issued on. Empty where that is not known.
    digest: str = ""
    # How many plans its season had before it.
    follows: int = 0
    # It is known by this on its sheets, and in other copies of the project.
    code: str = ""
    # The fair sample: all the objects in its stretch, listed or not. None with no stretch.
    sample: Ints | None = None

    @cached_property
    def unaudited(self) -> Ints:
        """Return the deferred objects that are not in the audit."""
        return np.asarray(self.deferred[~np.isin(self.deferred, self.audit)])

    @property
    def on_sheets(self) -> Ints:
        """Return the objects that crews are sent to."""
        return np.concatenate([self.listed, self.audit])


@dataclass(frozen=True, eq=False)
class Season:
    """Holds a season's plans and visits. Of its grades, only the fair sample's test a model."""

    # The place of the survey that it follows.
    survey: int = 0
    # Oldest first.
    plans: tuple[Plan, ...] = ()
    # None once the last plan has been issued, until another is begun.
    draft: Draft | None = field(default_factory=Draft)
    # Only ever added to.
    visits: tuple[Visit, ...] = ()
    # The place of the survey that closing made of it.
    closed_in: int | None = None
    # Its sample and that of the survey before are one test, since that one held too few unfit.
    extends_test: bool = False
    # The number, date, names and remarks of its own report.
    report: ReportFields | None = None

    @property
    def is_closed(self) -> bool:
        return self.closed_in is not None

    @property
    def has_records(self) -> bool:
        return bool(self.plans or self.visits or self.is_closed)

    @property
    def stands_at(self) -> int:
        """Return the place of the first survey by whose end its grades are known."""
        return self.survey if self.closed_in is None else self.closed_in

    @cached_property
    def actions(self) -> dict[int, Visit]:
        """Return the action that stands for each object that has one."""
        entries = [it for it in self.visits if it.action]
        replaced = {key for it in entries for key in it.cancels}
        in_time = sorted(entries, key=lambda it: (it.date, it.id))
        return {it.place: it for it in in_time if it.id not in replaced}

    @cached_property
    def entries(self) -> dict[int, list[Visit]]:
        """Return all that was entered for each object, whether or not it stands."""
        found: dict[int, list[Visit]] = {}
        for visit in self.visits:
            found.setdefault(visit.place, []).append(visit)
        return found

    @cached_property
    def findings(self) -> dict[int, list[Visit]]:
        """Return the grades and other outcomes that stand, for each object that has any."""
        return {place: own for place, it in self.entries.items() if (own := standing(it))}

    @cached_property
    def outcomes(self) -> dict[int, Visit]:
        """Return each object's latest finding."""
        return {place: latest(it) for place, it in self.findings.items()}

    @cached_property
    def seen(self) -> dict[int, Visit]:
        """Return each object's latest finding but "no access", which tells nothing of its state."""
        each = self.findings.items()
        reached = ((place, [it for it in own if it.outcome != "no_access"]) for place, own in each)
        return {place: latest(own) for place, own in reached if own}

    @cached_property
    def graded(self) -> dict[int, Grade]:
        """Return each object's worst grade. No repair or demolition undoes what was found."""
        each = (
            (place, [it.grade for it in own if it.grade]) for place, own in self.findings.items()
        )
        return {place: max(grades) for place, grades in each if grades}

    @cached_property
    def last_words(self) -> tuple[Ints, Ints, NDArray[np.str_]]:
        """Return `seen` as arrays: the objects, their grades as indices, and any ISO dates."""
        visits = self.seen.values()
        return (
            np.fromiter(self.seen, np.int32, len(visits)),
            np.array([(it.grade or 0) - 1 for it in visits], np.int8),
            np.array([it.date if it.has_iso_date else "" for it in visits], "U10"),
        )

    @cached_property
    def _worst_grades(self) -> tuple[Ints, Ints]:
        return np.array([*self.graded], np.int32), np.array([*self.graded.values()], np.int8)

    @cached_property
    def on_sheets(self) -> set[int]:
        """Return the objects that any of its plans sends a crew to."""
        return {it for plan in self.plans for it in plan.on_sheets.tolist()}

    def with_outcome(self, outcome: Outcome) -> list[int]:
        """Return the objects whose latest finding is that."""
        return [place for place, it in self.outcomes.items() if it.outcome == outcome]

    def grades_of(self, objects: Ints) -> Ints:
        """Return these objects' worst grades as indices, and -1 where there is none."""
        places, worst = self._worst_grades
        grades = np.zeros(max(objects.max(initial=0), places.max(initial=0)) + 1, np.int8)
        grades[places] = worst
        return grades[objects] - 1

    def still_to_visit(self, objects: Ints) -> Ints:
        """Return those of the objects that have no grade, and are not gone."""
        return np.asarray(objects[~np.isin(objects, [*self.seen])])

    @property
    def left_on_sheets(self) -> int:
        """Return how many objects of its latest plan are still to visit."""
        return len(self.still_to_visit(self.plans[-1].on_sheets)) if self.plans else 0


def plan_code(plan: Plan, season: int) -> str:
    """Return the code of a plan for the season at that place. Its objects and its test decide."""
    digest = hashlib.sha256(ascii((season, plan.follows, plan.digest, len(plan.listed))).encode())
    digest.update(plan.on_sheets.astype("<i4").data)
    return digest.hexdigest()[:8]
