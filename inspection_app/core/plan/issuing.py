"""Issuing a plan, and telling whether an issued one still stands on its facts."""

import hashlib
from dataclasses import replace

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Ints
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.outlook import Outlook
from inspection_app.core.plan.past_tests import PastTests, tests_in
from inspection_app.core.plan.reach import groups_failing, reach_of
from inspection_app.core.study.known import searched
from inspection_app.core.study.season import Plan, plan_code
from inspection_app.core.study.study import Study


def issue(outlook: Outlook, author: str, date: str) -> Study:
    """Draw the audit, and return the study with the plan frozen in its open season."""
    proposal, forecast = outlook.proposal, outlook.forecast
    study, draft, backlog = proposal.study, proposal.draft, proposal.backlog
    if proposal.over_budget:
        raise refusals.over_budget(int(proposal.must.sum()), proposal.over_budget)
    if nameless := int(study.stock.lacks_id[backlog.objects].sum()):
        raise refusals.plan_needs_ids(nameless)
    order, deferred = proposal.order, backlog.objects[proposal.deferred]
    audit, length = proposal.drawn
    sample = found if length and len(found := order.within(length)) else None
    # An audit of project format 3 was drawn in another way, and is kept as far as it still fits.
    old = next((it for it in study.season.plans if it.stretch is None), None)
    if (
        old
        and old.seed == order.start.seed
        and len(audit)
        and np.isin(deferred, old.deferred).all()
    ):
        kept = order.first(np.intersect1d(deferred, old.audit), len(audit))
        audit, sample = np.append(kept, audit[~np.isin(audit, kept)])[: len(audit)], None
    known = backlog.objects[backlog.is_known_unfit]
    plan = Plan(
        model=proposal.choice.name,
        rule=proposal.choice.outcome.key,
        seed=order.start.seed,
        draft=draft,
        forecast=forecast,
        listed=backlog.objects[proposal.listed],
        audit=audit,
        deferred=deferred,
        chances=None if outlook.chances is None else outlook.chances[proposal.listed],
        known_unfit=known if len(known) else None,
        stretch=order.stretch(length),
        sample=sample,
        author=author,
        date=date,
        digest=_digest(proposal.choice.model),
    )
    return with_plan(study, plan)


def with_plan(study: Study, plan: Plan) -> Study:
    plan = replace(plan, follows=len(study.season.plans))
    plan = replace(plan, code=plan_code(plan, len(study.seasons) - 1))
    return study.with_season(replace(study.season, plans=(*study.season.plans, plan), draft=None))


def grades_before(study: Study, plan: Plan) -> Ints:
    """Return each object's last grade before the plan's season, as that is known today."""
    return study.known_before_season(_season_of(study, plan)).grades


def is_promised_after_a_search(study: Study, plan: Plan) -> bool:
    """Return whether a plan of project format 3, which did not ask, was no first look."""
    if plan.stretch is not None:
        return False
    is_searched = searched(grades_before(study, plan), study.seasons[: _season_of(study, plan)])
    return bool(is_searched[plan.listed].any() or is_searched[plan.deferred].any())


def basis_of(
    plan: Plan, source: Evaluation | PastTests
) -> tuple[Evaluation, ModelEvaluation] | None:
    """Return the test that the plan was issued on, if unchanged, or else its model's newest."""
    tests = tests_in(source)
    same = (it for it in tests.of(plan.model) if _digest(it[1]) == plan.digest)
    return next(same, None) or next(tests.of(plan.model), None)


def groups_failing_under(plan: Plan, source: Evaluation | PastTests) -> tuple[Slice, ...]:
    """Return the groups in which the plan's list would defer too many of today's tested unfit."""
    test = basis_of(plan, source) if plan.forecast.deferred else None
    if not (test and test[0].study and plan.rule in test[1].rules):
        return ()
    reach = reach_of(tests_in(source).study, plan)
    return groups_failing(test[0].study, test[1], test[1].rules[plan.rule].rule, reach)


def _season_of(study: Study, plan: Plan) -> int:
    return next(at for at, season in enumerate(study.seasons) if plan in season.plans)


def is_out_of_date(plan: Plan, source: Evaluation | PastTests) -> bool:
    """Return whether the test or the limits have changed under a plan that was to keep them."""
    if not (plan.digest and plan.forecast.keeps_limit and plan.forecast.deferred):
        return False
    return not any(_digest(it) == plan.digest for _, it in tests_in(source).of(plan.model))


def _digest(model: ModelEvaluation) -> str:
    terms = model.terms
    limits = terms.max_miss_rate, terms.max_emergency_miss_rate, terms.confidence_each
    conditions = terms.always_inspect, terms.guarantee_by, model.support == "withheld"
    return hashlib.sha256(
        model.measurement.digest + ascii((limits, conditions)).encode()
    ).hexdigest()
