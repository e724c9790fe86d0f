"""From the engineer's draft to a plan: a list to inspect, and an audit of the rest."""

import hashlib
import math
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Ints, Mask, highest_first, share
from inspection_app.core.deciding import figures_of
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.grades import EMERGENCY
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.season.audit import Bounds, draw, usual_size
from inspection_app.core.season.backlog import Backlog, awaiting, backlog_of, unvisited
from inspection_app.core.season.basis import Basis, basis_of
from inspection_app.core.season.check import broken_promises
from inspection_app.core.season.consequence import Consequence, consequence_of
from inspection_app.core.season.expected import Chances, chances_of
from inspection_app.core.season.opinions import UNSCORED
from inspection_app.core.study.season import Draft, Forecast, Plan
from inspection_app.core.study.study import Study


@dataclass(frozen=True)
class Catch:
    """What a list is expected to find."""

    unfit: float
    emergencies: float
    # Of all the unfit objects, each weighed by its consequence.
    share_of_consequence: float | None


@dataclass(frozen=True, eq=False)
class Proposal:
    """A plan before it is issued. Its audit is drawn only then, so that no one can steer it."""

    study: Study
    draft: Draft
    basis: Basis
    backlog: Backlog
    consequence: Consequence | None
    # In inspections.
    budget: int | None

    @cached_property
    def must(self) -> Mask:
        return np.asarray(self.backlog.must | np.isin(self.backlog.objects, self.draft.added))

    @cached_property
    def taken_out(self) -> Mask:
        """An object that must be inspected cannot be taken out."""
        return np.isin(self.backlog.objects, [*dict(self.draft.taken_out)]) & ~self.must

    def is_bound_to(self, place: int) -> bool:
        """Whether that object must be inspected, whatever the engineer chooses."""
        return bool(self.backlog.must[self.backlog.objects == place].any())

    @property
    def is_refuted(self) -> bool:
        """Whether the field has shown that this model's rules miss too many."""
        models = {it.model for it in broken_promises(self.study)}
        return self.basis.outcome.key != "inspect_all" and self.basis.model.name in models

    @property
    def over_budget(self) -> int:
        return 0 if self.budget is None else max(0, int(self.must.sum()) - self.budget)

    @property
    def unspent(self) -> int:
        return max(0, (self.budget or 0) - self.forecast.inspections)

    @property
    def unscored(self) -> int:
        return int((self.backlog.predicted == UNSCORED).sum())

    @property
    def known_only_earlier(self) -> int:
        study = self.study
        ours = np.flatnonzero(~study.survey.inspected & ~awaiting(study))
        return int((study.stock.identities(ours) == ours).sum())

    @cached_property
    def listed(self) -> Ints:
        """Places in the backlog, in the order to inspect them."""
        return self._filled(self.consequence)

    @cached_property
    def deferred(self) -> Ints:
        return np.flatnonzero(~self.is_listed)

    @cached_property
    def is_listed(self) -> Mask:
        found = np.zeros(len(self.backlog), np.bool_)
        found[self.listed] = True
        return found

    @cached_property
    def forecast(self) -> Forecast:
        chances, outcome, terms = self.backlog.chances, self.basis.outcome, self.basis.model.terms
        deferred, audit = len(self.deferred), self._audit_allowed
        # A test with no unfit object says nothing of how many to expect.
        is_known = outcome.misses.objects > 0
        return Forecast(
            listed=len(self.listed),
            audit=usual_size(deferred) if audit is None else min(audit, deferred),
            deferred=deferred,
            expected_unfit_listed=float(chances[self.is_listed].sum()) if is_known else None,
            expected_unfit_deferred=float(chances[self.deferred].sum()) if is_known else None,
            expected_emergencies_deferred=self._emergencies(self.deferred) if is_known else None,
            max_miss_rate=terms.max_miss_rate,
            rule_keeps_limit=outcome.keeps_limit and not self.is_refuted,
            has_proviso=figures_of(outcome).has_proviso,
            short_by=int(self.backlog.by_rule[self.deferred].sum()),
            inspection_cost=terms.inspection_cost,
            cost_unit=terms.cost_unit,
        )

    @property
    def audit_at_best(self) -> Bounds:
        """If it finds no unfit object, and the list finds as many as expected."""
        forecast = self.forecast
        return Bounds(
            deferred=forecast.deferred,
            audit=forecast.audit,
            audit_unfit=0,
            listed_unfit=forecast.expected_unfit_listed or 0,
            confidence=self.basis.model.terms.confidence,
        )

    @cached_property
    def trade_off(self) -> tuple[Catch, Catch] | None:
        """By risk alone, and with the consequence. None where that changes no object."""
        if self.consequence is None:
            return None
        by_risk = self._filled(None)
        if self.is_listed[by_risk].all():
            return None
        backlog, weighed = self.backlog, self.backlog.chances * self.consequence.values

        def catch(places: Ints) -> Catch:
            return Catch(
                float(backlog.chances[places].sum()),
                self._emergencies(places),
                share(weighed[places].sum(), weighed.sum()),
            )

        return catch(by_risk), catch(self.listed)

    @property
    def highest_risk_deferred(self) -> float | None:
        """Of the rule's own objects that the budget leaves out."""
        left = self.backlog.risks[self._by_rule & ~self.is_listed]
        return float(left[0]) if len(left) and not self.backlog.by_grades else None

    @property
    def audit_is_cut(self) -> bool:
        """Whether the rule's objects leave it less than its usual share of the budget."""
        usual = min(usual_size(self.budget or 0), self.forecast.deferred)
        return self.draft.audit is None and self.forecast.audit < usual

    @cached_property
    def _chances_of_emergency(self) -> Chances:
        return chances_of(self.basis.model.measurement, EMERGENCY, self.backlog.by_grades)

    def _emergencies(self, places: Ints) -> float:
        return float(self._chances_of_emergency.at(self.backlog.risks[places]).sum())

    @cached_property
    def _by_rule(self) -> Mask:
        """With those that must be inspected, and without those taken out."""
        return np.asarray(self.must | self.backlog.by_rule & ~self.taken_out)

    @cached_property
    def _audit_allowed(self) -> int | None:
        """Before it is cut to the number deferred. None for a fifth of those."""
        budget, asked = self.budget, self.draft.audit
        if budget is None:
            return asked
        # An audit of the engineer's own size gives way only to what must be inspected.
        first = self._by_rule if asked is None and self._by_rule.sum() <= budget else self.must
        wished = usual_size(budget) if asked is None else asked
        return max(0, min(wished, budget - int(first.sum())))

    def _filled(self, consequence: Consequence | None) -> Ints:
        """The list: what must be inspected, the rule's objects if all fit, then others by risk.

        With a `consequence`, the second half of those others goes by risk times consequence.
        """
        by_rule = int(self._by_rule.sum())
        room = by_rule if self.budget is None else self.budget - (self._audit_allowed or 0)
        first = self._by_rule if by_rule <= room else self.must
        others, room = np.flatnonzero(~first & ~self.taken_out), max(0, room - int(first.sum()))
        if consequence and room:
            half = math.ceil(room / 2)
            stakes = self.backlog.risks[others[half:]] * consequence.values[others[half:]]
            others[half:] = others[half:][highest_first(stakes / (stakes.max(initial=0) or 1))]
        parts = np.flatnonzero(self.must), np.flatnonzero(first & ~self.must), others[:room]
        return np.concatenate(parts)


def propose(evaluation: Evaluation, draft: Draft) -> Proposal:
    study = evaluation.study
    assert study is not None
    if study.viewed is not None:
        raise refusals.plan_is_for_the_latest(study.surveys[study.latest].name)
    if not unvisited(study).any():
        raise refusals.nothing_to_plan(are_visited=bool(study.season.graded))
    basis = basis_of(evaluation, draft)
    backlog = backlog_of(study, evaluation.results, basis)
    consequence = consequence_of(study.stock, backlog.objects, draft)
    budget = _inspections(draft, evaluation.terms.inspection_cost)
    return Proposal(study, draft, basis, backlog, consequence, budget)


def issue(proposal: Proposal, author: str, date: str) -> Study:
    """Draws the audit, and freezes the plan in the study's season."""
    study, draft, backlog = proposal.study, proposal.draft, proposal.backlog
    if proposal.over_budget:
        raise refusals.over_budget(int(proposal.must.sum()), proposal.over_budget)
    if nameless := int(study.stock.lacks_id[backlog.objects].sum()):
        raise refusals.plan_needs_ids(nameless)
    # The data decides, so that issuing again cannot fish for a kinder sample.
    earlier = sum(len(it.season.plans) for it in study.surveys)
    seed = zlib.crc32(backlog.risks.data, earlier) % 10**6 if draft.seed is None else draft.seed
    deferred = backlog.objects[proposal.deferred]
    plan = Plan(
        model=proposal.basis.model.name,
        rule=proposal.basis.outcome.key,
        seed=seed,
        draft=draft,
        forecast=proposal.forecast,
        listed=backlog.objects[proposal.listed],
        audit=draw(deferred, proposal.forecast.audit, seed),
        deferred=deferred,
        chances=None
        if proposal.forecast.expected_unfit_listed is None
        else backlog.chances[proposal.listed],
        author=author,
        date=date,
        digest=_digest(proposal.basis.model),
    )
    return study.with_season(replace(study.season, plans=(*study.season.plans, plan), draft=None))


def is_out_of_date(plan: Plan, evaluation: Evaluation) -> bool:
    """Whether the tested objects or the limits have changed under a plan that was to keep them."""
    if not (plan.digest and plan.forecast.keeps_limit and plan.forecast.deferred):
        return False
    return not any(it.name == plan.model and _digest(it) == plan.digest for it in evaluation.models)


def _digest(model: ModelEvaluation) -> str:
    terms = model.terms
    limits = terms.max_miss_rate, terms.max_emergency_miss_rate, terms.confidence_each
    conditions = terms.always_inspect, terms.guarantee_by, model.support == "withheld"
    return hashlib.sha256(
        model.measurement.digest + ascii((limits, conditions)).encode()
    ).hexdigest()


def draft_after(plan: Plan) -> Draft:
    """For another plan: the same means, and none of the choices about single objects."""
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
