"""From the engineer's draft to a plan: a list to inspect, and an audit of the rest."""

import math
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Floats, Ints, Mask, highest_first
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.audit import usual_size
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.risks import SIGNS
from inspection_app.core.plan.backlog import UNSCORED, Backlog, backlog_of
from inspection_app.core.plan.consequence import Consequence, consequence_of
from inspection_app.core.plan.expected import chances_of
from inspection_app.core.plan.past_tests import PastTests, tests_in
from inspection_app.core.plan.random_order import RandomOrder, length_for, start_of
from inspection_app.core.plan.rule_choice import RuleChoice, choose_rule
from inspection_app.core.study.known import searched
from inspection_app.core.study.season import Draft, Plan, Reach
from inspection_app.core.study.study import Study
from inspection_app.core.study.waiting import awaiting, unvisited

# In seasons: a placeholder for the owner's own regulations.
USUAL_WAIT = 5
_TRIES = 40


@dataclass(frozen=True, eq=False)
class Listing:
    """Holds one way to fill a list. Its arrays hold places in the backlog."""

    # In the order to inspect them.
    places: Ints
    has_rule: bool
    # The objects that compete for the room that is left, riskiest first, and how many win by risk.
    others: Ints
    by_risk: int


@dataclass(frozen=True, eq=False)
class Proposal:
    """Holds a plan's list before issue. Only a new seed can move the start of its stretch."""

    study: Study
    draft: Draft
    tests: PastTests
    choice: RuleChoice
    backlog: Backlog
    order: RandomOrder
    consequence: Consequence | None
    # In inspections.
    budget: int | None

    @cached_property
    def must(self) -> Mask:
        return np.asarray(self.backlog.must | np.isin(self.backlog.objects, self.draft.added))

    @cached_property
    def taken_out(self) -> Mask:
        """Return which objects the engineer took out. One that must be inspected cannot be."""
        return np.isin(self.backlog.objects, [*dict(self.draft.taken_out)]) & ~self.must

    def is_bound_to(self, place: int) -> bool:
        """Return whether that object must be inspected, whatever the engineer chooses."""
        return bool(self.backlog.must[self.backlog.objects == place].any())

    @cached_property
    def is_first_look(self) -> bool:
        """Return whether no object of it has a last grade, or was deferred in an earlier season."""
        study, backlog = self.study, self.backlog
        if backlog.last_grades.max() >= 0:
            return False
        return not searched(study.last_known.grades, study.seasons[:-1])[backlog.objects].any()

    @property
    def over_budget(self) -> int:
        return 0 if self.budget is None else max(0, int(self.must.sum()) - self.budget)

    @property
    def unspent(self) -> int:
        return max(0, (self.budget or 0) - len(self.listed) - self.audit)

    @property
    def unscored(self) -> int:
        return int((self.backlog.predicted == UNSCORED).sum())

    @property
    def known_only_earlier(self) -> Ints:
        """Return the last grades of objects that only earlier surveys know, and no plan is for."""
        study = self.study
        if self.draft.whole_stock or study.survey.is_of_a_season:
            return self.backlog.last_grades[:0]
        ours = np.flatnonzero(
            ~study.survey.inspected & ~self.order.among & ~study.last_known.is_gone
        )
        return np.asarray(study.last_known.grades[ours[study.stock.identities(ours) == ours]])

    @cached_property
    def listed(self) -> Ints:
        """Return the listed objects' places in the backlog, in the order to inspect them."""
        return self._listing.places

    @cached_property
    def deferred(self) -> Ints:
        return np.flatnonzero(~self.is_listed)

    @cached_property
    def auditable(self) -> Ints:
        """Return the deferred objects of which an audit has something to learn."""
        return np.flatnonzero(~self.is_listed & ~self.backlog.is_known_unfit)

    @property
    def audit(self) -> int:
        size, done = self._audit_allowed, len(self.audited_already)
        if size is None:
            size = usual_size(len(self.auditable) + done) - done
        return max(min(size, len(self.deferred)), int((self._turn & ~self.is_listed).sum()))

    @cached_property
    def is_listed(self) -> Mask:
        found = np.zeros(len(self.backlog), np.bool_)
        found[self.listed] = True
        return found

    @cached_property
    def reach(self) -> Reach:
        filled, risks = self._listing, self.backlog.risks
        reach = Reach(has_rule=filled.has_rule, by_grades=self.backlog.by_grades)
        if not filled.by_risk:
            return reach
        lowest = risks[filled.others[filled.by_risk - 1]]
        is_tied = risks[filled.others] == lowest
        share = is_tied[: filled.by_risk].sum() / is_tied.sum()
        return replace(reach, lowest_risk=float(lowest), share_at_lowest=float(share))

    @property
    def highest_risk_deferred(self) -> float | None:
        """Return the highest risk among the rule's own objects that the budget leaves out."""
        left = self.backlog.risks[self.backlog.by_rule & ~self.taken_out & ~self.is_listed]
        return float(left[0]) if len(left) and not self.backlog.by_grades else None

    @property
    def audit_is_cut(self) -> bool:
        """Return whether the list leaves the audit less than its usual share of the budget."""
        usual = min(usual_size(self.budget or 0), len(self.auditable))
        return self.draft.audit is None and self.audit + len(self.audited_already) < usual

    def filled(self, consequence: Consequence | None, *, with_audit: bool = True) -> Listing:
        """Return the list that the budget buys beside the stretch."""
        if self.budget is None:
            return self._filled(consequence, int(self._wanted.sum()))
        most = self.budget - (self._audit_allowed or 0) * with_audit
        if not (with_audit and self._turn.any()):
            return self._filled(consequence, most)
        # An object whose turn it is costs nothing more on the list, so the room is found by trying.
        outside = self.budget - int(self._turn.sum())
        room = min(
            most,
            int(
                np.searchsorted(
                    np.cumsum(~self._turn[self._filled(None, most).places]), outside, "right"
                )
            ),
        )
        best = None
        for _ in range(_TRIES):
            listing = self._filled(consequence, room)
            spare = outside - int((~self._turn[listing.places]).sum())
            best = listing if spare >= 0 else best
            if best and (spare <= 0 or room >= min(most, len(self.backlog))):
                break
            room = min(most, room + spare)
        return best or self._filled(consequence, min(most, int(self._urgent.sum())))

    def _filled(self, consequence: Consequence | None, room: int) -> Listing:
        """Return a list: musts, known unfit, overdue, the rule's objects if all fit, then by risk.

        With a `consequence`, the second half of the last part goes by risk times consequence.
        """
        backlog, wanted = self.backlog, int(self._wanted.sum())
        urgent = np.flatnonzero(self._urgent & ~self.must)
        gravity = np.where(backlog.is_known_unfit[urgent], backlog.last_grades[urgent], 0)
        urgent = urgent[np.argsort(-gravity, kind="stable")]
        first = self._wanted if wanted <= room else self._urgent
        parts = [
            np.flatnonzero(self.must),
            urgent[: max(0, room - int(self.must.sum()))],
            np.flatnonzero(first & ~self._urgent),
        ]
        others = np.flatnonzero(~first & ~self.taken_out)
        free = min(len(others), max(0, room - int(first.sum())))
        by_risk = math.ceil(free / 2) if consequence and free < len(others) else free
        parts.append(others[:by_risk])
        if consequence and by_risk < free:
            risks = backlog.risks[others[by_risk:]]
            if backlog.ranking in SIGNS:  # a score has an order, but no size to multiply
                risks = self._as_chances(risks)
            stakes = risks * consequence.values[others[by_risk:]]
            weighed = highest_first(stakes / (stakes.max(initial=0) or 1))
            parts.append(others[by_risk:][weighed[: free - by_risk]])
        return Listing(np.concatenate(parts), wanted <= room, others, by_risk)

    def _as_chances(self, scores: Floats) -> Floats:
        """Return the chance of being unfit at each score or, with no test to tell, its rank."""
        if self.choice.ground == "untested":
            return np.linspace(1, 0, len(scores))
        return chances_of(self.choice.model.measurement, UNFIT, by_grades=False).at(scores)

    @cached_property
    def _listing(self) -> Listing:
        return self.filled(self.consequence)

    @cached_property
    def _urgent(self) -> Mask:
        """Return which objects are musts, or are known unfit or overdue and were not taken out."""
        first = self.backlog.is_known_unfit | self.backlog.is_overdue
        return np.asarray(self.must | first & ~self.taken_out)

    @cached_property
    def _wanted(self) -> Mask:
        """Return which objects are urgent, or are the rule's and were not taken out."""
        return np.asarray(self._urgent | self.backlog.by_rule & ~self.taken_out)

    @cached_property
    def audited_already(self) -> Ints:
        """Return the objects that this season's earlier audits have graded. They count."""
        season, seed = self.study.season, self.order.start.seed
        audits = [it.audit for it in season.plans if it.stretch and it.seed == seed]
        earlier = np.unique(np.concatenate([self.backlog.objects[:0], *audits]))
        return np.asarray(earlier[season.grades_of(earlier) >= 0])

    @cached_property
    def _audit_allowed(self) -> int | None:
        """Return the audit's size before it is cut to the number deferred, or grown for the wait.

        None stands for the usual size: a fifth of those, up to MOST_BY_DEFAULT.
        """
        budget, asked, done = self.budget, self.draft.audit, len(self.audited_already)
        if budget is None:
            return None if asked is None else max(0, asked - done)
        if asked is not None:  # the engineer's own size gives way only to what must be inspected
            return max(0, min(asked - done, budget - int(self.must.sum())))
        is_rule_first = self.is_first_look and not self.draft.longest_wait
        first = self._wanted if is_rule_first and self._wanted.sum() <= budget else self._urgent
        return max(0, min(usual_size(budget) - done, budget - int(first.sum())))

    @cached_property
    def _ahead(self) -> Floats:
        return np.asarray(self.order.ahead[self.backlog.objects])

    @cached_property
    def _length_for_the_wait(self) -> float:
        """Return the stretch that the longest wait takes, or as much of it as the budget buys."""
        if not (wait := self.draft.longest_wait):
            return 0.0
        if self.budget is None:
            return length_for(wait)
        room, ahead = self.budget - int(self._urgent.sum()), self._ahead
        others = ahead[~self._urgent & (ahead < length_for(wait))]
        if room < 0 or room == 0 < len(others):
            return 0.0
        return length_for(wait) if len(others) <= room else float(np.partition(others, room)[room])

    @cached_property
    def _turn(self) -> Mask:
        """Return which objects lie in the stretch that the longest wait takes."""
        if not self._length_for_the_wait:
            return np.zeros(len(self.backlog), np.bool_)
        return np.asarray(self._ahead < self._length_for_the_wait)

    @cached_property
    def drawn(self) -> tuple[Ints, float]:
        """Return the audit, in the random order, and the length of the stretch that holds it."""
        order, deferred = self.order, self.backlog.objects[self.deferred]
        if not len(deferred):
            return deferred, 1.0
        if not (self.audit or self._length_for_the_wait or len(self.audited_already)):
            return deferred[:0], 0.0
        first = order.first(deferred, self.audit + 1)
        audit, end = first[: self.audit], order.ahead[first[self.audit :]].min(initial=1)
        done = self.audited_already[order.ahead[self.audited_already] < end]
        return audit, max(order.length_to_hold(np.append(audit, done)), self._length_for_the_wait)

    @cached_property
    def has_its_turn(self) -> Mask:
        """Return which deferred objects are in the audit, if a longest wait lets that be seen."""
        if not self.draft.longest_wait:
            return np.zeros(len(self.backlog), np.bool_)
        return np.asarray(~self.is_listed & (self._ahead < self.drawn[1]))

    @property
    def longest_wait(self) -> int | None:
        """Return the wait that was asked for, or the longer one that the budget buys, if any."""
        asked = self.draft.longest_wait
        length = self.drawn[1] if asked else 0
        return max(asked or 0, math.ceil(1 / length)) if length else None


def propose(source: Evaluation | PastTests, draft: Draft) -> Proposal:
    tests = tests_in(source)
    study = tests.study
    check_can_plan(study, draft)
    choice = choose_rule(tests, draft)
    backlog = backlog_of(study, choice, draft.whole_stock)
    consequence = consequence_of(study.stock, backlog.objects, draft)
    budget = _inspections(draft, choice.model.terms.inspection_cost)
    # The data decides the first seed, so that undoing a plan cannot fish for a kinder sample.
    start = start_of(study, draft.seed, zlib.crc32(backlog.risks.data) % 10**6)
    order = RandomOrder(study.stock, start, awaiting(study, draft.whole_stock))
    return Proposal(study, draft, tests, choice, backlog, order, consequence, budget)


def check_can_plan(study: Study, draft: Draft) -> None:
    if study.viewed is not None:
        raise refusals.plan_is_for_the_latest(study.surveys[study.latest].name)
    if not unvisited(study, draft.whole_stock).any():
        raise refusals.nothing_to_plan(are_visited=bool(study.season.graded))


def for_the_whole_stock(draft: Draft) -> Draft:
    """Return the draft for every object, with the placeholder for a longest wait."""
    return replace(
        draft, whole_stock=True, longest_wait=draft.longest_wait or USUAL_WAIT, is_test=False
    )


def next_seasons_draft(study: Study) -> Draft:
    """Return a draft for the whole stock, with the last such plan's means."""
    earlier = [draft_after(it) for it in study.plans if it.draft.whole_stock]
    return earlier[-1] if earlier else for_the_whole_stock(study.season.draft or Draft())


def with_next_seasons_draft(study: Study) -> Study:
    return study.with_season(replace(study.season, draft=next_seasons_draft(study)))


def going_on(closed: Study) -> Study:
    """Return the study with its next plan begun for the whole stock, if the last one was."""
    if not (closed.plans and closed.plans[-1].draft.whole_stock):
        return closed
    return with_next_seasons_draft(closed)


def draft_after(plan: Plan) -> Draft:
    """Return a draft for another plan: the same means, and no choices about single objects."""
    return replace(
        plan.draft,
        model=None,
        rule=None,
        seed=None,
        added=(),
        taken_out=(),
        is_test=False,
        sample=None,
    )


def with_added(draft: Draft, place: int) -> Draft:
    kept = _without_choice(draft, place)
    return replace(kept, added=(*kept.added, place))


def with_taken_out(draft: Draft, place: int, reason: str) -> Draft:
    kept = _without_choice(draft, place)
    return replace(kept, taken_out=(*kept.taken_out, (place, reason)))


def _without_choice(draft: Draft, place: int) -> Draft:
    return replace(
        draft,
        added=tuple(it for it in draft.added if it != place),
        taken_out=tuple(it for it in draft.taken_out if it[0] != place),
    )


def _inspections(draft: Draft, price: float) -> int | None:
    if draft.budget is None:
        return None
    if not draft.budget_is_money:
        return int(draft.budget)
    if not price:
        raise refusals.budget_needs_price()
    # 0.3 buys three inspections at 0.1.
    return math.floor(round(min(draft.budget / price, 1e15), 9))
