"""Closing a season, which makes a survey of its grades."""

from dataclasses import replace
from datetime import date

import numpy as np

from inspection_app import limits, refusals
from inspection_app.core.study.fair_sample import SEASON
from inspection_app.core.study.score_grades import with_scores_cut
from inspection_app.core.study.season import Season
from inspection_app.core.study.source import Source
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions, Survey
from inspection_app.core.study.survey_names import likely_name, renamed, unused_name

# They count a file's rows with no grade, which the season may now have.
_ABOUT_GAPS = ("uninspected", "no_inspection", "no_prediction")


def likely_season_name(study: Study) -> str:
    """Return the year of the open season's last visit or plan, numbered if a survey has it."""
    season = study.season
    days = [it.date for it in season.visits if it.has_iso_date] or [it.date for it in season.plans]
    year = max(days, default="")[:4] or str(date.today().year)
    return unused_name(year, [it.name for it in study.surveys[: _place_for(study)]])


def as_a_survey(study: Study, name: str, *, extends_test: bool) -> Study:
    """Return the study with its open season closed in a survey of that name, and another open.

    The survey has each model's latest scores, for every object.
    """
    study, place = study.viewing(None), _place_for(study)
    limits.check_surveys(name, place + 1)
    if not name or name.casefold() in (it.name.casefold() for it in study.surveys[:place]):
        raise refusals.unnamed_survey()
    if place and not study.surveys[0].name:
        study = renamed(study, [unused_name(likely_name(study.surveys[0].sources[0].name), [name])])
    scoring = [it for it in study.surveys[study.latest :] if it.predictions]
    scoring = (scoring or [it for it in study.surveys if it.predictions][-1:])[::-1]
    files = [it for one in scoring or study.surveys[-1:] for it in one.sources if it.kind != SEASON]
    notices = [it for one in scoring for it in one.notices if it.code not in _ABOUT_GAPS]
    survey = Survey(
        name=name,
        grades=np.full(study.stock.size, NOT_INSPECTED, np.int8),
        predictions=_newest(scoring, study.stock.size),
        sources=(*files, Source(name, None, 0, 0, kind=SEASON)),
        notices=tuple(it for at, it in enumerate(notices) if it not in notices[:at]),
    )
    follows = study.season.survey if study.season.has_records else study.latest
    closed = replace(
        study.season, survey=follows, draft=None, closed_in=place, extends_test=extends_test
    )
    study = replace(
        study,
        surveys=(*study.surveys[:place], survey),
        seasons=(*study.seasons[:-1], closed, Season()),
    )
    return with_scores_cut(study.with_closed_surveys(place))


def _place_for(study: Study) -> int:
    """Return the closed survey's place. It takes that of scores which still await their grades."""
    latest = study.surveys[study.latest]
    has_grades = latest.is_of_a_season or latest.inspected.any()
    return study.latest + bool(has_grades or study.surveys[study.latest + 1 :])


def _newest(surveys: list[Survey], size: int) -> tuple[Predictions, ...]:
    """Return each model's first prediction for each object, among surveys that are newest first."""
    models = dict.fromkeys(name for it in reversed(surveys) for name in it.models)
    found: list[Predictions] = []
    for model in models:
        is_scored, ranking = np.zeros(size, np.bool_), None
        for entry in (it for one in surveys for it in one.predictions if it.model == model):
            # Older scores of another kind would take the newer ones' probabilities away.
            if (ranking := ranking or entry.ranking) == entry.ranking or entry in surveys[
                0
            ].predictions:
                found.append(entry.where(~is_scored[entry.objects]))
                is_scored[entry.objects] = True
    return tuple(filter(len, found))
