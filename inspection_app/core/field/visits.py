"""Recording a grade from the field, and correcting any inspected grade."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from inspection_app.core.study.column import Column
from inspection_app.core.study.records import Correction, Grade, time_now
from inspection_app.core.study.season import Visit
from inspection_app.core.study.study import Study


def with_visits(study: Study, visits: Iterable[Visit]) -> Study:
    return study.with_season(replace(study.season, visits=(*study.season.visits, *visits)))


def tested_grade(study: Study, place: int) -> Grade | None:
    """In the survey in view. Where the object's id is repeated, the worst."""
    worst = int(study.survey.grades[study.stock.with_id_of(place)].max())
    return cast(Grade, worst + 1) if worst >= 0 else None


def correct_tested(study: Study, changes: Sequence[tuple[int, Grade, str]], author: str) -> Study:
    """Each change is an object, its right grade, and the reason. Every model's figures follow."""
    survey, records = study.survey, []
    grades = survey.grades.copy()
    for place, grade, reason in changes:
        own = study.stock.with_id_of(place)
        own = own[grades[own] >= 0]
        for old in dict.fromkeys(grades[own][grades[own] != grade - 1].tolist()):
            records.append(_correction(study, survey.name, place, old + 1, grade, reason, author))
        grades[own] = grade - 1
    changed = np.flatnonzero(grades != survey.grades)
    written = Column.of([str(it + 1) for it in grades[changed]])
    labels = survey.labels and survey.labels.with_values(changed, written)
    study = study.with_survey(replace(survey, grades=grades, labels=labels))
    return replace(study, corrections=(*study.corrections, *records))


def correct_visit(study: Study, visit: Visit, reason: str) -> Study:
    """The visit replaces its object's grade from the field. With no grade, it withdraws that."""
    old = study.season.graded[visit.place]
    correction = field_correction(study, len(study.seasons) - 1, visit, old, reason)
    study = with_visits(study, [replace(visit, withdraws=not visit.grade)])
    return replace(study, corrections=(*study.corrections, correction))


def field_correction(
    study: Study, season: int, visit: Visit, old: Grade, reason: str
) -> Correction:
    is_open = season == len(study.seasons) - 1
    survey = study.surveys[-1 if is_open else study.seasons[season].survey].name
    made = _correction(study, survey, visit.place, old, visit.grade, reason, visit.recorded_by)
    return replace(made, season=season)


def _correction(
    study: Study, survey: str, place: int, old: Grade, new: Grade | None, reason: str, author: str
) -> Correction:
    return Correction(
        object_id=study.name_of(place),
        place=study.stock.first_of(place),
        survey=survey,
        old=old,
        new=new,
        reason=reason,
        author=author,
        time=time_now(),
    )
