"""An evaluation as the public JSON. Scripts rely on these keys: add to them, never rename."""

import json
from typing import Any

from inspection_app.content.notices import message
from inspection_app.core.decision.comparison import Comparison
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.safety import Safety
from inspection_app.core.decision.sample_size import SampleSize
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.check import broken_promises
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
from inspection_app.core.metrics.recommendation import Recommendation, recommend
from inspection_app.core.metrics.thresholds import in_own_units
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.model_evaluation import LoneCutoff, ModelEvaluation
from inspection_app.core.plan.past_tests import PastTests
from inspection_app.core.recorded_decision import change_under
from inspection_app.core.settings import Settings, Terms
from inspection_app.core.study.baseline import Baseline
from inspection_app.core.study.records import Decision
from inspection_app.core.study.source import Source
from inspection_app.core.study.study import Study
from inspection_app.reports.season_json import season_json, seasons_json

SCHEMA = 1
Json = dict[str, Any]


def to_json(evaluation: Evaluation) -> str:
    return json.dumps(to_dict(evaluation), indent=1, allow_nan=False)


def to_dict(evaluation: Evaluation) -> Json:
    return {
        "schema": SCHEMA,
        "sources": [_source(source) for source in evaluation.results.sources],
        "settings": _settings(evaluation.settings, evaluation.terms),
        "notices": [{"code": one.code, "message": message(one)} for one in evaluation.notices],
        "models": [_model(model, evaluation.grouped_by) for model in evaluation.models],
        "comparisons": [_comparison(pair) for pair in evaluation.comparisons],
        "advice": {"model": evaluation.advice.model_name, "rule": evaluation.advice.outcome.key},
        "decision": evaluation.decision and _decision(evaluation.decision, evaluation),
        **season_json(evaluation),
    }


def untested_as_json(study: Study) -> str:
    """Return the same keys for a project that has seasons, and no test of a model in view."""
    results, settings = study.results(), study.settings
    notices = *(it.notice for it in broken_promises(study)), *results.notices
    said = {
        "schema": SCHEMA,
        "sources": [_source(source) for source in results.sources],
        "settings": _settings(settings, settings.terms(max(1, len(study.survey.models)))),
        "notices": [{"code": one.code, "message": message(one)} for one in notices],
        "models": [],
        "comparisons": [],
        "advice": {"model": None, "rule": "inspect_all"},
        "decision": None,
        **seasons_json(PastTests(study)),
    }
    return json.dumps(said, indent=1, allow_nan=False)


def _source(source: Source) -> Json:
    return {
        "name": source.name,
        "sha256": source.sha256,
        "rows": source.rows,
        "rows_used": source.rows_used,
        "rows_uninspected": source.rows_uninspected,
        "kind": source.kind,
        "simulated": source.simulated,
        "sheet": source.sheet,
        "encoding": source.encoding,
        "separator": source.separator,
        "header_row": source.header_row,
        "roles": dict(source.roles),
        "grades": dict(source.grades),
        "left_out": [
            {"cause": it.cause, "column": it.column, "rows": [*it.rows], "values": [*it.values]}
            for it in source.left_out
        ],
        "unmatched_ids": list(source.unmatched_ids),
    }


def _settings(settings: Settings, terms: Terms) -> Json:
    """Return every setting but `by`, with the rules' defaults filled in."""
    own = {name: it for name, it in vars(settings).items() if name != "by"}
    filled = {name: getattr(terms, name, None) for name, it in own.items() if it is None}
    return dict(json.loads(json.dumps(own | filled)))


def _model(model: ModelEvaluation, grouped_by: list[str]) -> Json:
    cost, least, scale = model.as_graded, model.least_cost, model.output.score_scale
    described = {
        "name": model.name,
        "baseline": model.output.baseline and _baseline(model.output.baseline),
        "score": scale
        and {"higher_is": scale.higher_is, "edges": [*scale.edges], "cut_here": scale.is_cut_here},
        "objects": len(model.output),
        "confusion": cost.confusion.tolist(),
        "overall": dict(model.overall),
        "safety": _safety(model.safety),
        "cost": {
            "total": cost.total,
            "per_object": cost.per_object,
            "unfit_as_fit_share": cost.miss_share,
            "no_model_total": model.no_model.total,
            "least_cost": least and {"confusion": least.confusion.tolist(), "total": least.total},
        },
        "problems": {problem.key: _problem(one) for problem, one in model.problems.items()},
        "screening_cutoff": _screening_cutoff(model.lone_cutoff, model.settings),
        "rules": {key: _rule(outcome) for key, outcome in model.rules.items()},
        "sample_size": model.sample_size and _sample_size(model.sample_size),
    }
    if grouped_by:
        described["slices"] = [
            _slice(one) for column in grouped_by for one in model.alone.slices[column]
        ]
    return described


def _baseline(baseline: Baseline) -> Json:
    return {
        "method": baseline.method,
        "columns": [*baseline.columns],
        "suspect_columns": [*baseline.suspects],
        "previous_survey": baseline.previous_survey,
        "folds": baseline.folds,
        "folds_by": baseline.folds_by,
        "seed": baseline.seed,
    }


def _screening_cutoff(cutoff: LoneCutoff, settings: Settings) -> Json:
    point = cutoff.point
    return {
        "unfit_needed": cutoff.unfit_needed,
        "allowed_misses": cutoff.allowed_misses,
        "point": _point(point, recommend(point, settings)) if point else None,
        "risk_threshold": in_own_units(cutoff.risk_threshold, -point.sign if point else 0),
    }


def _rule(outcome: Outcome) -> Json:
    return {
        "inspections": outcome.inspections,
        "unfit_deferred": outcome.misses.events,
        "emergency_deferred": outcome.emergency_misses.events,
        "cost": outcome.cost,
        "keeps_limit": outcome.keeps_limit,
    }


def _decision(decision: Decision, evaluation: Evaluation) -> Json:
    return {
        "outcome": decision.outcome,
        "model": decision.model,
        "rule": decision.rule,
        "conditions": decision.conditions,
        "reason": decision.reason,
        "author": decision.author,
        "date": decision.date,
        "keeps_limit": decision.figures.keeps_limit,
        "out_of_date": change_under(decision, evaluation) is not None,
    }


def _safety(safety: Safety) -> Json:
    return {
        "unfit": safety.misses.objects,
        "unfit_as_fit": safety.misses.events,
        "emergency_as_fit": safety.emergency_misses.events,
        "fit_as_unfit": safety.fit_flagged.events,
        "miss_rate": safety.misses.value,
        "miss_rate_upper": safety.misses.upper,
        "emergency_miss_rate": safety.emergency_misses.value,
        "emergency_miss_rate_upper": safety.emergency_misses.upper,
        "verdict": safety.verdict,
    }


def _sample_size(size: SampleSize) -> Json:
    return {"least_unfit": size.least_unfit, "fresh": [{**vars(test)} for test in size.fresh]}


def _problem(one: ProblemEvaluation) -> Json:
    points = {name: _point(point, one.recommendations[name]) for name, point in one.points.items()}
    return {
        "as_graded": points["as_graded"],
        "youden": points.get("youden"),
        "zero_fp": points.get("zero_fp"),
        "auc": one.auc,
        "auc_interval": one.auc_interval and list(one.auc_interval),
        "average_precision": one.average_precision,
        "log_loss": one.log_loss,
        "recommended": {"metric": one.recommended.metric, "basis": one.basis},
    }


def _point(point: Point, recommendation: Recommendation) -> Json:
    return {
        "cutoff": in_own_units(point.cutoff, point.sign),
        "tp": point.tp,
        "fp": point.fp,
        "fn": point.fn,
        "tn": point.tn,
        **point.metrics,
        "recommendation": {
            "metric": recommendation.metric,
            "differences": {key: step.difference for key, step in recommendation.steps.items()},
        },
    }


def _slice(one: Slice) -> Json:
    return {
        "column": one.column,
        "value": one.value,
        "objects": one.objects,
        "confusion": one.confusion.tolist(),
        "safety": _safety(one.safety),
        "screening_misses": one.screened and one.screened.events,
        "screening_verdict": one.screened_verdict,
    }


def _comparison(pair: Comparison) -> Json:
    return {
        "a": pair.a,
        "b": pair.b,
        "objects": pair.objects,
        "auc_difference": pair.auc_difference,
        "delong_p": pair.delong_p,
        "mcnemar_p": pair.mcnemar_p,
        "delong_p_holm": pair.delong_p_holm,
        "mcnemar_p_holm": pair.mcnemar_p_holm,
    }
