"""Building the baselines that an `Order` asks for, and putting them in the study."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, count

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Ints
from inspection_app.core.baselines.features import column_feature, inputs_of, previous_grade
from inspection_app.core.baselines.folds import FOLDS, folds_by_group, folds_by_id
from inspection_app.core.baselines.leaks import auc_of
from inspection_app.core.baselines.learners import load_library
from inspection_app.core.baselines.order import Order, check_order
from inspection_app.core.baselines.scoring import out_of_fold
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.problems import chance_not_fit
from inspection_app.core.study.baseline import Baseline, Method, digest_of
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions, Survey, most_probable
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.vocabulary import baseline_name

# How the progress is shared among the methods.
_EFFORT = {"RandomForest": 10, "SVC": 20}


def build(
    study: Study, order: Order, suspects: Collection[str] = (), progress: Progress = unwatched
) -> Study:
    """Return the study with the order's baselines in it.

    `suspects` are columns that are used in spite of the guard's warning. Only the current survey's
    grades are learned from: never those of a season's field visits, which a model chose. A survey
    still to come is scored as well, on its own values.
    """
    check_order(study, order)
    study = study if order.keeps_earlier else _without_baselines(study)
    size, survey = study.stock.size, study.survey
    surveys, inspected = _scored_surveys(study), survey.inspected
    # From here on, a row is an object at the time of one of those surveys.
    grades = np.pad(survey.grades, (0, size * (len(surveys) - 1)), constant_values=NOT_INSPECTED)
    folds = np.tile(_folds(study, order), len(surveys))
    identities = study.stock.identities(np.arange(size))
    is_known = np.tile(np.isin(identities, identities[inspected]), len(surveys))
    features = {name: column_feature(study, name, surveys) for name in order.all_columns}
    version, rows = load_library(), study.rows
    effort = np.cumsum([0, *(_EFFORT.get(it, 1) for it in order.methods)])

    for done, method in enumerate(order.methods):
        columns, with_grade = order.columns_of(method), order.uses_previous_grade(method)
        own = [features[name] for name in columns]
        own += [previous_grade(study, surveys)] if with_grade else []
        part = stage(progress, *effort[done : done + 2] / effort[-1])
        inputs = inputs_of(own, grades != NOT_INSPECTED)
        scores = out_of_fold(method, inputs, grades, folds, is_known, order.seed, part)
        risks = chance_not_fit(scores[:, :size][:, inspected])
        record = Baseline(
            method=method,
            columns=columns,
            suspects=tuple(name for name in columns if name in suspects),
            previous_survey=study.surveys[study.current - 1].name if with_grade else None,
            seed=order.seed,
            folds=FOLDS,
            folds_by=order.folds_by,
            objects=len(risks),
            auc=auc_of(risks, survey.grades[inspected] >= UNFIT) or 0.0,
            grades_digest=digest_of(survey.grades),
            scikit_learn=version,
        )
        name, objects = _free_name(study, method, columns), np.arange(size, dtype=np.int32)
        entries = [
            Predictions(name, objects, most_probable(it), it.copy(), rows, baseline=record)
            for it in np.split(scores, len(surveys), axis=1)
        ]
        scored = map(partial(_with_scores, study), study.surveys[study.current :], entries)
        study = _with_surveys(study, scored)
    models = tuple(name for name in study.report.models if name in study.survey.models)
    return replace(study, report=replace(study.report, models=models))


def _scored_surveys(study: Study) -> range:
    return range(study.current, study.current + (2 if study.next_survey else 1))


def _with_surveys(study: Study, scored: Iterable[Survey]) -> Study:
    changed = dict(zip(_scored_surveys(study), scored, strict=False))
    return replace(study, surveys=tuple(changed.get(at, it) for at, it in enumerate(study.surveys)))


def _folds(study: Study, order: Order) -> Ints:
    stock, survey = study.stock, study.survey
    if order.folds_by is None:
        folds = folds_by_id(stock, survey.grades, order.seed)
    else:
        values = column_feature(study, order.folds_by, [study.current]).values
        groups = np.unique(values, return_inverse=True)[1]
        folds = folds_by_group(stock, survey.grades, groups, order.seed)
    if len(np.unique(folds[survey.inspected])) < FOLDS:
        raise refusals.too_few_for_folds(order.folds_by, FOLDS)
    return folds


def _without_baselines(study: Study) -> Study:
    cleared = (
        replace(survey, predictions=tuple(it for it in survey.predictions if not it.baseline))
        for survey in study.surveys[study.current :]
    )
    return _with_surveys(study, cleared)


def _with_scores(study: Study, survey: Survey, scores: Predictions) -> Survey:
    """Return the survey with the scores in it.

    Beside another model, objects that only an earlier survey knows get no score. They may be gone,
    and a score would put them on the next plan.
    """
    # Nor do the further rows that another survey had for an id.
    is_first = study.stock.identities(scores.objects) == scores.objects
    is_wanted = ~study.ever_inspected if survey.predictions else is_first
    scores = scores.where(survey.covered | is_wanted)
    return replace(survey, predictions=(*survey.predictions, scores))


def _free_name(study: Study, method: Method, columns: tuple[str, ...]) -> str:
    """Return an unused name for a baseline.

    It is never that of a model from a file, in any survey, or one would pass for the other.
    """
    name = f"{method} ({columns[0]})" if method == "OneColumn" else method
    if any(it.model == name and not it.baseline for s in study.surveys for it in s.predictions):
        name = baseline_name(name)
    numbered = (f"{name} {number}" for number in count(2))
    taken = {model for at in _scored_surveys(study) for model in study.surveys[at].models}
    return next(it for it in chain([name], numbered) if it not in taken)
