"""The JSON's `plans` and `corrections`."""

from dataclasses import asdict
from typing import Any

from inspection_app.core.evaluation import Evaluation
from inspection_app.core.season.check import Check, checks_of
from inspection_app.core.season.planning import is_out_of_date
from inspection_app.core.study.study import Study


def season_json(evaluation: Evaluation) -> dict[str, Any]:
    study = evaluation.study
    if study is None:
        return {"plans": [], "corrections": []}
    return {
        "plans": [_plan(evaluation, study, check) for check in checks_of(study)],
        "corrections": [*map(asdict, study.corrections)],
    }


def _plan(evaluation: Evaluation, study: Study, check: Check) -> dict[str, Any]:
    plan = check.plan
    return {
        "model": None if plan.rule == "inspect_all" else plan.model,
        "rule": plan.rule,
        "seed": plan.seed,
        "keeps_limit": plan.forecast.keeps_limit,
        "out_of_date": is_out_of_date(plan, evaluation),
        "listed": [*map(study.name_of, plan.listed)],
        "audit": [*map(study.name_of, plan.audit)],
        "deferred": plan.forecast.deferred,
        "expected_unfit_listed": plan.forecast.expected_unfit_listed,
        "check": _check(check) if check.has_begun else None,
    }


def _check(check: Check) -> dict[str, Any]:
    return {
        "listed_visited": check.listed.visited,
        "listed_unfit": check.listed.unfit,
        "audit_visited": check.audit.visited,
        "audit_unfit": check.audit.unfit,
        "deferred_unfit_low": check.bounds.least_unfit,
        "deferred_unfit_high": check.bounds.most_unfit,
        "miss_rate_lower": check.bounds.lower,
        "miss_rate_upper": check.bounds.upper,
        "verdict": check.verdict,
    }
