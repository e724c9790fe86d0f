"""From the engineer's draft to a plan: a list to inspect, and an audit of the rest."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Ints, Mask, highest_first
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.audit import usual_size
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.risks import SIGNS
from inspection_app.core.plan.backlog import UNSCORED, Backlog, backlog_of
from inspection_app.core.plan.consequence import Consequence, consequence_of
from inspection_app.core.plan.expected import chances_of
from inspection_app.core.plan.rule_choice import RuleChoice, choose_rule
from inspection_app.core.study.known import searched
from inspection_app.core.study.season import Draft, Plan, Reach
from inspection_app.core.study.study import Study
from inspection_app.core.study.waiting import awaiting, unvisited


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
    """Holds a plan's list before issue. Its audit is drawn only then, so no one can steer it."""

    study: Study
    draft: Draft
    choice: RuleChoice
    backlog: Backlog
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
        study = self.study
        return not searched(study.last_known.grades, study.seasons[:-1])[self.backlog.objects].any()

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
        ours = np.flatnonzero(
            ~study.survey.inspected & ~awaiting(study) & ~study.last_known.is_gone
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
        allowed, among = self._audit_allowed, len(self.auditable)
        return usual_size(among) if allowed is None else min(allowed, among)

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
        return self.draft.audit is None and self.audit < usual

    def filled(self, consequence: Consequence | None, *, with_audit: bool = True) -> Listing:
        """Return the list: the musts, the known unfit, the rule's objects if all fit, then by risk.

        With a `consequence`, the second half of the last part goes by risk times consequence.
        """
        backlog, wanted = self.backlog, int(self._wanted.sum())
        audit = (self._audit_allowed or 0) * with_audit
        room = wanted if self.budget is None else self.budget - audit
        known = np.flatnonzero(self._urgent & ~self.must)
        known = known[np.argsort(-backlog.last_grades[known], kind="stable")]
        first = self._wanted if wanted <= room else self._urgent
        parts = [
            np.flatnonzero(self.must),
            known[: max(0, room - int(self.must.sum()))],
            np.flatnonzero(first & ~self._urgent),
        ]
        others = np.flatnonzero(~first & ~self.taken_out)
        free = min(len(others), max(0, room - int(first.sum())))
        by_risk = math.ceil(free / 2) if consequence and free < len(others) else free
        parts.append(others[:by_risk])
        if consequence and by_risk < free:
            risks = backlog.risks[others[by_risk:]]
            if backlog.ranking in SIGNS:  # a score has an order, but no size to multiply
                risks = chances_of(self.choice.model.measurement, UNFIT, by_grades=False).at(risks)
            stakes = risks * consequence.values[others[by_risk:]]
            weighed = highest_first(stakes / (stakes.max(initial=0) or 1))
            parts.append(others[by_risk:][weighed[: free - by_risk]])
        return Listing(np.concatenate(parts), wanted <= room, others, by_risk)

    @cached_property
    def _listing(self) -> Listing:
        return self.filled(self.consequence)

    @cached_property
    def _urgent(self) -> Mask:
        """Return which objects must be inspected, or are known unfit and were not taken out."""
        return np.asarray(self.must | self.backlog.is_known_unfit & ~self.taken_out)

    @cached_property
    def _wanted(self) -> Mask:
        """Return which objects are urgent, or are the rule's and were not taken out."""
        return np.asarray(self._urgent | self.backlog.by_rule & ~self.taken_out)

    @cached_property
    def _audit_allowed(self) -> int | None:
        """Return the audit's size before it is cut to the number deferred.

        None stands for the usual size: a fifth of those, up to MOST_BY_DEFAULT.
        """
        budget, asked = self.budget, self.draft.audit
        if budget is None:
            return asked
        if asked is not None:  # the engineer's own size gives way only to what must be inspected
            return max(0, min(asked, budget - int(self.must.sum())))
        first = self._wanted if self._wanted.sum() <= budget else self._urgent
        return max(0, min(usual_size(budget), budget - int(first.sum())))


def propose(evaluation: Evaluation, draft: Draft) -> Proposal:
    study = evaluation.study
    assert study is not None
    if study.viewed is not None:
        raise refusals.plan_is_for_the_latest(study.surveys[study.latest].name)
    if not unvisited(study).any():
        raise refusals.nothing_to_plan(are_visited=bool(study.season.graded))
    choice = choose_rule(evaluation, draft)
    backlog = backlog_of(study, evaluation.results, choice)
    consequence = consequence_of(study.stock, backlog.objects, draft)
    budget = _inspections(draft, evaluation.terms.inspection_cost)
    return Proposal(study, draft, choice, backlog, consequence, budget)


def draft_after(plan: Plan) -> Draft:
    """Return a draft for another plan: the same means, and no choices about single objects."""
    return replace(plan.draft, model=None, rule=None, seed=None, added=(), taken_out=())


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
