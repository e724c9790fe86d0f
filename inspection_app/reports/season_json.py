"""The JSON's keys about seasons: plans, corrections, surveys and the changes between them."""

from typing import Any

from inspection_app.core.changes.between_surveys import (
    Changes,
    Tally,
    all_changes,
    last_known_tally,
    tallies,
    tally,
)
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import Check, checks_of
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.metrics.risks import sign_for
from inspection_app.core.metrics.thresholds import in_own_units
from inspection_app.core.plan.issuing import is_out_of_date
from inspection_app.core.plan.past_tests import PastTests, tests_in
from inspection_app.core.study.records import Correction


def season_json(evaluation: Evaluation) -> dict[str, Any]:
    """Return the JSON's keys about seasons. A script's evaluation has no study, so one survey."""
    if evaluation.study:
        return seasons_json(tests_in(evaluation))
    only = tally(evaluation.results.models[0].stock, evaluation.results.survey)
    return {
        "plans": [],
        "corrections": [],
        "survey": only.name,
        "surveys": [_tally(only)],
        "last_grades": [*only.grades],
        "changes": [],
    }


def seasons_json(tests: PastTests) -> dict[str, Any]:
    study = tests.study
    return {
        "plans": [_plan(tests, check) for check in checks_of(study)],
        "corrections": [*map(_correction, study.corrections)],
        "survey": study.survey.name,
        "surveys": [*map(_tally, tallies(study))],
        "last_grades": [*last_known_tally(study).grades],
        "changes": [*map(_changes, all_changes(study, study.settings))],
    }


def _tally(counted: Tally) -> dict[str, Any]:
    return {"name": counted.name, "objects": counted.objects, "grades": [*counted.grades]}


def _correction(correction: Correction) -> dict[str, Any]:
    keys = "object_id", "survey", "old", "new", "reason", "author", "time"
    return {key: getattr(correction, key) for key in keys}


def _changes(changes: Changes) -> dict[str, Any]:
    return {
        "from": changes.earlier.name,
        "to": changes.later.name,
        "objects": changes.objects,
        "grades": changes.grades.tolist(),
        "carried": [
            {
                "model": it.model,
                "cutoff": None
                if it.rule.groups
                else in_own_units(it.rule.overall.cutoff, sign_for(FIT_VS_UNFIT, it.rule.ranking)),
                "unfit": it.misses.objects,
                "unfit_deferred": it.misses.events,
                "verdict": it.verdict,
                "has_proviso": it.support == "unchecked",
                "newly_unfit": it.new_misses.objects,
                "newly_unfit_deferred": it.new_misses.events,
                "newly_unfit_verdict": it.verdict_on_new,
            }
            for it in changes.carried
        ],
    }


def _plan(tests: PastTests, check: Check) -> dict[str, Any]:
    study, plan, high = tests.study, check.plan, check.plan.forecast.unfit_left_high
    return {
        "model": None if plan.rule == "inspect_all" else plan.model,
        "rule": plan.rule,
        "seed": plan.seed,
        "keeps_limit": plan.forecast.keeps_limit,
        "out_of_date": is_out_of_date(plan, tests),
        "listed": [*map(study.name_of, plan.listed)],
        "audit": [*map(study.name_of, plan.audit)],
        "sample": [] if plan.sample is None else [*map(study.name_of, plan.sample)],
        "longest_wait": plan.forecast.longest_wait,
        "deferred": plan.forecast.deferred,
        "expected_unfit_listed": plan.forecast.expected_unfit_listed,
        "expected_unfit_left": None if high is None else plan.forecast.expected_unfit_deferred,
        "unfit_left_high": high,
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
        "has_failed": check.has_failed,
        "not_reached": len(check.not_reached),
    }
