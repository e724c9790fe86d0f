"""Recording a grade from the field, and correcting any inspected grade."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from inspection_app.core.grades import UNFIT
from inspection_app.core.study.column import Column
from inspection_app.core.study.records import Correction, Grade, time_now
from inspection_app.core.study.score_grades import with_scores_cut
from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Action, Visit, entered


def with_visits(study: Study, visits: Iterable[Visit]) -> Study:
    """Return the study with these visits, as the engineer enters them.

    They go to the open season, but for one that the season just closed was still waiting for.
    """
    by_season: dict[int, list[Visit]] = {}
    for visit in visits:
        by_season.setdefault(-2 if is_late(study, visit.place) else -1, []).append(visit)
    for at, own in by_season.items():
        study = _with_entered(study, at, own)
    return study


def is_late(study: Study, place: int) -> bool:
    """Return whether the season just closed still waits for that object, with none begun since."""
    if len(study.seasons) < 2 or study.season.plans or study.seasons[-2].closed_in != study.latest:
        return False
    return place in study.seasons[-2].on_sheets and place not in study.seasons[-2].seen


def _with_entered(study: Study, at: int, visits: Iterable[Visit]) -> Study:
    season = study.seasons[at]
    new = (entered(it, study.name_of(it.place), season.entries.get(it.place, ())) for it in visits)
    study = study.with_season(with_entries(season, new), at)
    # A score that had no tested objects has no edges yet.
    return with_scores_cut(study) if season.is_closed and not _has_edges(study) else study


def _has_edges(study: Study) -> bool:
    return all(it.has_grades for it in study.survey.predictions)


def season_with(study: Study, place: int) -> int | None:
    """Return the place of the latest season, open or closed, that has a finding for the object."""
    for at, season in reversed([*enumerate(study.seasons)]):
        is_current = season is study.season or study.last_known.surveys[place] <= season.stands_at
        if place in season.outcomes and is_current and (season is study.season or season.is_closed):
            return at
    return None


def finding_to_act_on(study: Study, place: int) -> int | None:
    """Return the place of the last season that saw the object, if that found it unfit."""
    seen = (at for at, it in reversed([*enumerate(study.seasons)]) if place in it.seen)
    at = next(seen, None)
    return at if at is not None and study.seasons[at].graded.get(place, 0) > UNFIT else None


def with_action(
    study: Study, places: Iterable[int], action: Action, date: str, author: str
) -> Study:
    """Return the study with what was done about these findings, in place of any earlier action.

    It changes no grade: only a new one, or "gone", takes an object off the known unfit.
    """
    entries: dict[int, list[Visit]] = {}
    done = partial(Visit, grade=None, action=action, date=date, recorded_by=author)
    for place in places:
        at = finding_to_act_on(study, place)
        assert at is not None
        earlier = sorted(it.id for it in study.seasons[at].entries[place] if it.action)
        entries.setdefault(at, []).append(done(place=place, cancels=(*earlier,)))
    for at, own in entries.items():
        study = _with_entered(study, at, own)
    return study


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
    if study.survey.is_of_a_season:
        for place, grade, reason in changes:
            study = _correct_in_a_season(study, study.stock.first_of(place), grade, reason, author)
        return study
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


def _correct_in_a_season(study: Study, place: int, grade: Grade, reason: str, author: str) -> Study:
    """Correct the visits from which a closed season's survey has the object's grade."""
    at = next(study.seasons.index(it) for it in study.seasons_in_the_test if place in it.graded)
    while (worst := study.seasons[at].graded[place]) != grade:
        old = next(it for it in study.seasons[at].findings[place] if it.grade == worst)
        study = _in_place_of(
            study, at, old, Visit(place=place, grade=grade, recorded_by=author), reason
        )
    return study


def correct_visit(study: Study, visit: Visit, reason: str) -> Study:
    """Return the study with that in place of the object's latest finding, or with it withdrawn."""
    at = season_with(study, visit.place)
    assert at is not None
    return _in_place_of(study, at, study.seasons[at].outcomes[visit.place], visit, reason)


def _in_place_of(study: Study, at: int, old: Visit, visit: Visit, reason: str) -> Study:
    season = study.seasons[at]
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
    made = [field_correction(study, at, visit, old.grade, reason)] if old.grade else []
    study = study.with_season(with_entries(season, [visit]), at)
    return replace(study, corrections=(*study.corrections, *made))


def field_correction(
    study: Study, season: int, visit: Visit, old: Grade, reason: str
) -> Correction:
    """Return the record of the entry by which a visit's grade in that season is corrected."""
    is_open = study.seasons[season] is study.season
    survey = study.surveys[-1 if is_open else study.seasons[season].stands_at].name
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
