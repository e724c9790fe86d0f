"""Issuing a plan, and telling whether an issued one still stands on its facts."""

import hashlib
import zlib
from dataclasses import replace

from inspection_app import refusals
from inspection_app.core.arrays import Ints
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.outlook import Outlook
from inspection_app.core.plan.random_order import draw_audit, start_of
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
    # The data decides the first seed, so that undoing a plan cannot fish for a kinder sample.
    start = start_of(study, draft.seed, zlib.crc32(backlog.risks.data) % 10**6)
    audit, end = draw_audit(study, backlog.objects[proposal.auditable], forecast.audit, start)
    known = backlog.objects[backlog.is_known_unfit]
    plan = Plan(
        model=proposal.choice.model.name,
        rule=proposal.choice.outcome.key,
        seed=start.seed,
        draft=draft,
        forecast=forecast,
        listed=backlog.objects[proposal.listed],
        audit=audit,
        deferred=backlog.objects[proposal.deferred],
        chances=None if outlook.chances is None else outlook.chances[proposal.listed],
        known_unfit=known if len(known) else None,
        stretch=(start.at, end),
        author=author,
        date=date,
        digest=_digest(proposal.choice.model),
        follows=len(study.season.plans),
    )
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


def groups_failing_under(plan: Plan, evaluation: Evaluation) -> tuple[Slice, ...]:
    """Return the groups in which the plan's list would defer too many of today's tested unfit."""
    study, models = evaluation.study, (it for it in evaluation.models if it.name == plan.model)
    model = next(models, None)
    if not (study and model and plan.rule in model.rules and plan.forecast.deferred):
        return ()
    return groups_failing(study, model, model.rules[plan.rule].rule, reach_of(study, plan))


def _season_of(study: Study, plan: Plan) -> int:
    return next(at for at, season in enumerate(study.seasons) if plan in season.plans)


def is_out_of_date(plan: Plan, evaluation: Evaluation) -> bool:
    """Return whether the test or the limits have changed under a plan that was to keep them."""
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
