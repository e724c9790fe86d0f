"""The one way for a table to join a study, with every guard on the way."""

from dataclasses import dataclass, replace
from typing import Literal

from inspection_app import limits, refusals
from inspection_app.core.importing import adding, models, surveys
from inspection_app.core.importing.field_guard import refuse_returns
from inspection_app.core.importing.merging import Addition
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Selected
from inspection_app.core.study.areas import with_areas
from inspection_app.core.study.right_table import match_table, respelling_notice
from inspection_app.core.study.score_grades import with_scores_cut
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey_names import likely_name, renamed, unused_name
from inspection_app.id_questions import NOT_ANSWERED, IdAnswers


@dataclass(frozen=True, kw_only=True)
class TableAnswers:
    """Holds what the user has said about a table that is to join a study."""

    ids: IdAnswers = NOT_ANSWERED
    # For a table of one model: whose predictions they are. None takes the likeliest.
    model: str | None = None
    model_in_view: str = ""
    # No default: either way can throw away an unfit grade.
    on_conflict: Literal["unsettled", "keep", "replace", "next_survey"] = "unsettled"
    selected: Selected = "unknown"
    # Keeps the table's models beside those of the same name, as this version of them.
    version: str | None = None
    # It joins the survey of its own name, or else follows the latest. Several surveys always do.
    by_name: bool = False
    # The place that it takes as a survey of its own. None adds it to the one in view.
    place: int | None = None
    name: str = ""
    # For the study's own survey, which needed no name so far.
    first_name: str = ""


def add_table(study: Study, table: Study, answers: TableAnswers) -> Addition:
    """Return the study with the table in it, and what that changes.

    It raises where the objects are in doubt, where the grades are a plan's field results, and past
    a limit. Conflicts are left for the caller to show.
    """
    file = table.survey.sources[0].name
    table, respelled = _spelled_as_in(study, table, file, answers.ids)
    if answers.on_conflict != "next_survey":  # which takes no grades
        refuse_returns(study, table)
    addition = _joined(study, table, answers)
    _check_directions(addition.study, table, file)
    limits.check_models(file, len(addition.study.survey.models))
    limits.check_surveys(file, len(addition.study.surveys))
    study = with_areas(with_scores_cut(addition.study))
    return replace(addition, study=study, respelled=respelled)


def likely_answers(study: Study, table: Study, survey: str | None) -> TableAnswers:
    """Return answers to begin with: a later survey if it is said to be one, or has a new name."""
    known = [it.name for it in study.graded_surveys]
    first = known[0] or likely_name(study.survey.sources[0].name)
    given, waiting = survey or table.survey.name, study.viewing(None).next_survey
    likely = (waiting.name if waiting else "") or likely_name(table.survey.sources[0].name)
    name = unused_name(given or likely, [first, *known])
    is_later = study.place_of(given) is None if given else survey is not None
    is_later |= not given and study.survey.is_of_a_season
    has_grades = study.survey.inspected.any() or study.survey.is_of_a_season
    can_be = table.survey.inspected.any() and has_grades and len(table.surveys) == 1
    place = len(known) if is_later and can_be else None
    return TableAnswers(place=place, name=name, first_name=first)


def _check_directions(study: Study, table: Study, file: str) -> None:
    """Raise if the table's score runs the other way than the same model's in the study."""
    if any(it.score_scale for survey in table.surveys for it in survey.predictions):
        first: dict[str, str] = {}
        for it in (it for survey in study.surveys for it in survey.predictions if it.score_scale):
            if first.setdefault(it.model, it.ranking) != it.ranking:
                raise refusals.score_turned(file, it.model, first[it.model])


def _spelled_as_in(
    study: Study, table: Study, file: str, answers: IdAnswers
) -> tuple[Study, Notice | None]:
    """Return the table with its ids as the stock spells them, and the notice that says so."""
    matches, ids = match_table(study.stock, table.stock, file, answers), table.stock.ids
    if ids is None or study.stock.ids is None or not len(matches.near):
        return table, None
    respelled = ids.copy()
    respelled[matches.near] = study.stock.ids[matches.places[matches.near]]
    notice = respelling_notice(file, ids[matches.near], respelled[matches.near])
    table = replace(table, stock=replace(table.stock, ids=respelled).with_namesakes())
    return table.with_survey(replace(table.survey, notices=(*table.survey.notices, notice))), notice


def _joined(study: Study, table: Study, answers: TableAnswers) -> Addition:
    if answers.by_name or len(table.surveys) > 1:
        replaces = answers.on_conflict == "replace"
        return surveys.add_surveys(study, table, replaces=replaces, selected=answers.selected)
    if len(table.survey.models) != 1:
        return _placed(study, table, answers)
    model = answers.model or _likely_model(study, table, answers)
    return replace(_placed(study, models.graded_by(model, table), answers), model=model)


def _placed(study: Study, table: Study, answers: TableAnswers) -> Addition:
    if answers.place is not None:
        return _as_survey(study, table, answers, answers.place)
    if answers.version is not None:
        if not answers.version:
            raise refusals.unnamed_version()
        table = models.as_new_version(study, table, answers.version)
    if answers.on_conflict == "next_survey":
        return adding.add_as_next_survey(study, table)
    replaces = answers.on_conflict == "replace"
    return adding.add_to_survey(study, table, replaces=replaces, selected=answers.selected)


def _likely_model(study: Study, table: Study, answers: TableAnswers) -> str:
    """Return the model in view for scores that name none and can continue it, or else their own."""
    own, in_view = table.survey.models[0], answers.model_in_view
    if not in_view or models.names_its_models(table) or in_view in study.survey.baselines:
        return own
    if answers.place is not None:
        return in_view
    if table.survey.inspected.any():
        return own
    return (
        own if adding.add_to_survey(study, models.graded_by(in_view, table)).conflicts else in_view
    )


def _as_survey(study: Study, table: Study, answers: TableAnswers, place: int) -> Addition:
    if not study.surveys[0].name:
        study = renamed(study, [answers.first_name])
    if not (answers.name and study.surveys[0].name) or study.place_of(answers.name) is not None:
        raise refusals.unnamed_survey()
    if place <= study.latest:
        return surveys.add_as_earlier_survey(study, table, answers.name, place, answers.selected)
    replaces = answers.on_conflict == "replace"
    return surveys.add_as_later_survey(
        study, table, answers.name, replaces=replaces, selected=answers.selected
    )
