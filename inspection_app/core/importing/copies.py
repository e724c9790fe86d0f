"""Another laptop's copy of the project: its seasons, plans and entries, in this one's places."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from inspection_app import id_questions
from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.field.returns import Copied, Returned, ReturnedFile
from inspection_app.core.field.visits import survey_grade
from inspection_app.core.importing.adding import add_as_next_survey
from inspection_app.core.importing.alignment import ABSENT, Alignment, align
from inspection_app.core.importing.closing import as_a_survey
from inspection_app.core.importing.surveys import add_as_earlier_survey, add_as_later_survey, only
from inspection_app.core.notices import Notice
from inspection_app.core.study.areas import with_areas
from inspection_app.core.study.fair_sample import SEASON
from inspection_app.core.study.ids import match_ids
from inspection_app.core.study.records import Correction
from inspection_app.core.study.right_table import check_table
from inspection_app.core.study.season import Draft, Plan, Season
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Survey
from inspection_app.core.study.survey_names import unused_name
from inspection_app.id_questions import AS_STORED

# The place of the survey that a season follows, and how many others followed it first.
_SeasonKey = tuple[int, int]


def with_seasons_of(study: Study, copy: Study, file: ReturnedFile) -> Study:
    """Return the study with room for all of the copy's entries.

    It gains the plans, seasons, surveys and objects that it lacks for them. None can conflict.
    """
    _check_kinship(study, copy, file)
    stock, study = study.stock, _with_surveys_of(study, copy)
    surveys, ours = _survey_places(study, copy), _keys(study)
    theirs = {key: it for key, it in _keys(copy, surveys).items() if it.has_records}
    is_ahead = bool(theirs) and (max(theirs) > max(ours) or not study.next_survey)
    seasons = dict(ours)
    if not study.season.has_records and max([*ours, *theirs]) not in ours:
        seasons.popitem()  # the copy has gone past a season in which nothing happened here
    if copy.next_survey and is_ahead and max(theirs)[0] == study.latest:
        scores = only(copy, len(copy.surveys) - 1)
        study = replace(add_as_next_survey(study, scores).study, seasons=study.seasons)
    aligned = _aligned(study, copy)
    for key, season in theirs.items():
        own = seasons.get(key) or Season(key[0])
        known = {it.code for it in own.plans}
        new = [_moved(it, aligned.places) for it in season.plans if it.code not in known]
        if new:
            plans = sorted((*own.plans, *new), key=lambda it: (it.follows, it.date, it.code))
            own = replace(
                own, survey=key[0], plans=tuple(plans), draft=own.draft if own.plans else None
            )
        seasons[key] = own
    in_order, study = tuple(it for _, it in sorted(seasons.items())), aligned.study
    if study.stock is not stock:
        study = with_areas(study)
    return study if in_order == study.seasons else replace(study, seasons=in_order)


def entries_of(study: Study, copy: Study, file: str) -> Iterator[Returned]:
    """Yield the copy's visits, and its corrections of surveys, for a study with room for them."""
    places, surveys = _aligned(study, copy).places, _survey_places(study, copy)
    names = {it.name: study.surveys[at].name for it, at in zip(copy.surveys, surveys, strict=False)}
    by_visit: dict[str, list[Correction]] = {}
    for it in copy.corrections:
        place = None if it.place is None else int(places[it.place])
        moved = replace(it, place=place, survey=names.get(it.survey, it.survey))
        by_visit.setdefault(it.visit, []).append(moved)
    ours = [*_keys(study)]
    for key, season in _keys(copy, surveys).items():
        stands = {it.id for own in season.findings.values() for it in own}
        # What cancels comes first, so that nothing is in conflict with what is about to go.
        for visit in sorted(season.visits, key=lambda it: (it.id in stands, not it.cancels)):
            visit = replace(visit, place=int(places[visit.place]))
            records, has_fallen = by_visit.get(visit.id, ()), visit.id not in stands
            yield Returned(
                file=file,
                object_id=study.name_of(visit.place),
                grade=visit.grade,
                outcome=visit.outcome,
                date=visit.date,
                copied=Copied(visit.place, ours.index(key), visit, tuple(records), has_fallen),
            )
    yield from _corrected_surveys(study, copy, by_visit.get("", []), file)


def left_behind(study: Study, copy: Study, file: str) -> Iterator[Notice]:
    """Yield a notice for the copy's own areas, and for other grades in a shared survey."""
    if areas := {it.name for it in copy.areas.drawn} - {it.name for it in study.areas.drawn}:
        yield Notice("areas_left_behind", len(areas), {"file": file})
    places = _aligned(study, copy).places
    corrected = [it.place for it in study.corrections if it.place is not None and not it.visit]
    corrected += [
        places[it.place] for it in copy.corrections if it.place is not None and not it.visit
    ]
    for survey, at in zip(copy.graded_surveys, _survey_places(study, copy), strict=True):
        ours = np.append(study.surveys[at].grades, NOT_INSPECTED)[places]
        differs = survey.inspected & (survey.grades != ours) & ~np.isin(places, corrected)
        if count := 0 if survey.is_of_a_season else int(differs.sum()):
            yield Notice("survey_left_behind", count, {"file": file})


def _corrected_surveys(
    study: Study, copy: Study, corrections: list[Correction], file: str
) -> Iterator[Returned]:
    """Yield a row for each grade of a survey that the copy has corrected, once or more."""
    shared = {it.key for it in copy.corrections}
    only_ours = {
        (it.survey, it.place) for it in study.corrections if not (it.visit or it.key in shared)
    }
    by_grade: dict[tuple[str, int], list[Correction]] = {}
    for it in corrections:
        if it.place is not None:
            by_grade.setdefault((it.survey, it.place), []).append(it)
    surveys = _survey_places(study, copy)
    their_places = {it.key: it.place for it in copy.corrections}
    for (name, place), own in by_grade.items():
        if (at := study.place_of(name)) is not None and at in surveys:
            yield Returned(
                file=file,
                object_id=study.name_of(place),
                grade=survey_grade(copy, their_places[own[-1].key] or 0, surveys.index(at)),
                remark=own[-1].reason,
                copied=Copied(place, at, None, tuple(own), (name, place) in only_ours),
            )


def _check_kinship(study: Study, copy: Study, file: ReturnedFile) -> None:
    """Raise unless the two began as one project. Two towns may share a vendor's test, not plans."""
    if file.answers.is_same_stock:
        return
    if copy.stock.ids is not None:
        places = match_ids(study.stock.ids, copy.stock.ids, AS_STORED).places
        ours, theirs = (replace(it.stock, row_counter="") for it in (study, copy))
        check_table(ours, theirs, places, file.name, file.answers)
    codes, their_codes = ({it.code for it in one.plans} for one in (study, copy))
    if study.identity != copy.identity or (codes and their_codes and not codes & their_codes):
        raise id_questions.other_project(file.name)


def _with_surveys_of(study: Study, copy: Study) -> Study:
    """Return the study with the graded surveys that only the copy has."""
    for at, survey in enumerate(copy.graded_surveys):
        places = _survey_places(study, copy)
        is_first_test = not (
            at or study.latest or study.survey.is_of_a_season or study.survey.inspected.any()
        )
        if survey.is_of_a_season and (places[at] == ABSENT or is_first_test):
            study = _closed_like(study, copy, at)
        elif places[at] == ABSENT:
            table, name = only(copy, at), survey.name
            if later := [it for it in places[at:] if it != ABSENT]:
                study = add_as_earlier_survey(study, table, name, later[0], survey.selected).study
            else:
                study = add_as_later_survey(study, table, name, selected=survey.selected).study
    return study


def _closed_like(study: Study, copy: Study, at: int) -> Study:
    """Close the open season as the copy has closed it. Its plans and visits may be yet to come."""
    survey, theirs = copy.surveys[at], next(it for it in copy.seasons if it.closed_in == at)
    if at and survey.predictions:
        none = np.full(copy.stock.size, NOT_INSPECTED, np.int8)
        files = tuple(it for it in survey.sources if it.kind != SEASON)
        scores = replace(survey, grades=none, found=None, sources=files)
        added = add_as_next_survey(study, only(copy.viewing(at).with_survey(scores), at))
        study = replace(added.study, seasons=study.seasons)
    # The copy may have had seasons since the last survey that it left unclosed.
    before = sum(it.survey == theirs.survey for it in copy.seasons[: copy.seasons.index(theirs)])
    while sum(it.survey == study.latest for it in study.seasons[:-1]) < before:
        past = replace(study.season, survey=study.latest)
        study = replace(study, seasons=(*study.seasons[:-1], past, Season()))
    name = unused_name(survey.name, [it.name for it in study.graded_surveys if at])
    return as_a_survey(study, name, extends_test=theirs.extends_test)


def _survey_places(study: Study, copy: Study) -> list[int]:
    """Return the place in the study of each of the copy's graded surveys, or ABSENT."""

    def place_of(at: int, survey: Survey) -> int:
        if at and survey.is_of_a_season:  # whatever each laptop has named it
            before, surveys = places[-1], study.graded_surveys
            if before in (ABSENT, study.latest):
                return ABSENT
            return before + surveys[before + 1].is_of_a_season
        ours = [
            (place, it)
            for place, it in enumerate(study.graded_surveys)
            if not (place and it.is_of_a_season)
        ]
        file = survey.sources[0].sha256
        by_file = [place for place, it in ours if file and it.sources[0].sha256 == file]
        if (named := study.place_of(survey.name)) is not None and len(by_file) != 1:
            return named
        if by_file:
            return by_file[min(at, len(by_file) - 1)]
        return 0 if not at and not (survey.name and study.surveys[0].name) else ABSENT

    places: list[int] = []
    for at, survey in enumerate(copy.graded_surveys):
        places.append(place_of(at, survey))
    return places


def _keys(study: Study, surveys: list[int] | None = None) -> dict[_SeasonKey, Season]:
    """Return the seasons, each under what it is known by where the surveys have those places."""
    found: dict[_SeasonKey, Season] = {}
    for season in study.seasons:
        is_placed = season.has_records or season is not study.season
        at = min(season.survey, study.latest) if is_placed else study.latest
        at = at if surveys is None else surveys[at]
        found[at, sum(it == at for it, _ in found)] = season
    return found


def _aligned(study: Study, copy: Study) -> Alignment:
    """Match the copy's objects with the study's. One with no id is the one at the same place."""
    aligned = align(study, copy.stock, _on_record(copy) & ~copy.stock.lacks_id)
    shared = min(study.stock.size, copy.stock.size)
    nameless = np.flatnonzero(study.stock.lacks_id[:shared] & copy.stock.lacks_id[:shared])
    aligned.places[nameless] = nameless
    if (aligned.places[_on_record(copy)] == ABSENT).any():
        raise id_questions.no_id_to_go_by()
    return aligned


def _on_record(study: Study) -> Mask:
    """Return which objects have a visit or a correction, or are in a plan."""
    found = np.zeros(study.stock.size, np.bool_)
    found[[it.place for season in study.seasons for it in season.visits]] = True
    found[[it.place for it in study.corrections if it.place is not None]] = True
    for plan in study.plans:
        found[plan.listed] = found[plan.deferred] = True
    return found


def _moved(plan: Plan, places: Ints) -> Plan:
    def moved(objects: Ints) -> Ints:
        return places[objects].astype(np.int32)

    draft: Draft = replace(
        plan.draft,
        added=tuple(int(places[it]) for it in plan.draft.added if places[it] != ABSENT),
        taken_out=tuple(
            (int(places[it]), why) for it, why in plan.draft.taken_out if places[it] != ABSENT
        ),
    )
    return replace(
        plan,
        draft=draft,
        listed=moved(plan.listed),
        audit=moved(plan.audit),
        deferred=moved(plan.deferred),
        known_unfit=None if plan.known_unfit is None else moved(plan.known_unfit),
        sample=None if plan.sample is None else moved(plan.sample),
    )
