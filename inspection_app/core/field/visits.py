"""Recording a grade from the field, and correcting any inspected grade."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from inspection_app.core.study.column import Column
from inspection_app.core.study.records import Correction, Grade, time_now
from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Visit, entered


def with_visits(study: Study, visits: Iterable[Visit]) -> Study:
    """Return the study with these visits, as the engineer enters them, in its open season."""
    season = study.season
    new = (entered(it, study.name_of(it.place), season.entries.get(it.place, ())) for it in visits)
    return study.with_season(with_entries(season, new))


def with_entries(season: Season, entries: Iterable[Visit]) -> Season:
    """Return the season with those of the entries that it lacks."""
    return replace(season, visits=(*{it.id: it for it in (*season.visits, *entries)}.values(),))


def survey_grade(study: Study, place: int, survey: int | None = None) -> Grade | None:
    """Return the object's grade in that survey, or the one in view. Of a repeated id, the worst."""
    grades = (study.survey if survey is None else study.surveys[survey]).grades
    worst = int(grades[study.stock.with_id_of(place)].max())
    return cast(Grade, worst + 1) if worst >= 0 else None


def correct_tested(study: Study, changes: Sequence[tuple[int, Grade, str]], author: str) -> Study:
    """Return the study with grades of the survey in view corrected. Every model's figures follow.

    Each change is an object, its right grade, and the reason.
    """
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
    """Return the study with that in place of the object's latest finding, or with it withdrawn."""
    season = study.season
    old = season.outcomes[visit.place]
    wrong = (it for it in season.findings[visit.place] if it.outcome == old.outcome)
    visit = replace(
        visit,
        outcome=visit.outcome if visit.has_finding else "withdrawal",
        date=old.date,
        inspector=old.inspector,
        remark=old.remark if old.grade else reason,  # only a grade gets a record of its correction
        cancels=tuple(sorted(it.id for it in wrong if not it.is_apart_from(old))),
    )
    visit = entered(visit, study.name_of(visit.place), season.entries[visit.place])
    made = [field_correction(study, -1, visit, old.grade, reason)] if old.grade else []
    study = study.with_season(with_entries(season, [visit]))
    return replace(study, corrections=(*study.corrections, *made))


def field_correction(
    study: Study, season: int, visit: Visit, old: Grade, reason: str
) -> Correction:
    """Return the record of the entry by which a visit's grade in that season is corrected."""
    is_open = study.seasons[season] is study.season
    survey = study.surveys[-1 if is_open else study.seasons[season].survey].name
    made = _correction(study, survey, visit.place, old, visit.grade, reason, visit.recorded_by)
    return replace(made, visit=visit.id)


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
