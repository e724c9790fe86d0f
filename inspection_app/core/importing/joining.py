"""The user's answers about a table that is to join a study, and what they come to."""

from dataclasses import dataclass, replace
from typing import Literal

from inspection_app import refusals
from inspection_app.core.importing import adding, surveys
from inspection_app.core.importing.adding import Addition
from inspection_app.core.settings import Selected
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey_names import likely_name, renamed, unused_name


@dataclass(frozen=True)
class Joining:
    # For a table of one model: whose predictions they are. None until the likeliest is known.
    model: str | None = None
    # No default: either way can throw away an unfit grade.
    on_conflict: Literal["unsettled", "keep", "replace", "next_survey"] = "unsettled"
    selected: Selected = "unknown"
    # Keeps the table's models beside those of the same name, as this version of them.
    version: str | None = None
    # The place that it takes as a survey of its own. None adds it to the one in view.
    place: int | None = None
    name: str = ""
    # For the study's own survey, which needed no name so far.
    first_name: str = ""


def proposed(study: Study, table: Study, survey: str | None) -> Joining:
    """A table is a later survey if it is said to be one, or names one that the study lacks."""
    known = [it.name for it in study.graded_surveys]
    first = known[0] or likely_name(study.survey.sources[0].name)
    given, waiting = survey or table.survey.name, study.viewing(None).next_survey
    likely = (waiting.name if waiting else "") or likely_name(table.survey.sources[0].name)
    name = unused_name(given or likely, [first, *known])
    is_later = study.place_of(given) is None if given else survey is not None
    can_be = (
        table.survey.inspected.any() and study.survey.inspected.any() and len(table.surveys) == 1
    )
    return Joining(place=len(known) if is_later and can_be else None, name=name, first_name=first)


def joined_as(
    study: Study, table: Study, wishes: Joining, model_in_view: str
) -> tuple[Joining, Addition]:
    """Also returns the wishes, with the likeliest model filled in."""
    replaces, selected = wishes.on_conflict == "replace", wishes.selected
    if len(table.surveys) > 1:
        return wishes, surveys.add_surveys(study, table, replaces=replaces, selected=selected)
    if len(table.survey.models) == 1:
        model = wishes.model or _likely_model(study, table, wishes, model_in_view)
        wishes, table = replace(wishes, model=model), adding.graded_by(model, table)
    if wishes.place is not None:
        return wishes, _as_survey(study, table, wishes, wishes.place)
    if wishes.version is not None:
        if not wishes.version:
            raise refusals.unnamed_version()
        table = adding.as_new_version(study, table, wishes.version)
    if wishes.on_conflict == "next_survey":
        return wishes, adding.add_as_next_survey(study, table)
    return wishes, adding.add_table(study, table, replaces=replaces, selected=selected)


def _likely_model(study: Study, table: Study, wishes: Joining, in_view: str) -> str:
    if wishes.place is None or adding.names_its_models(table) or not in_view:
        return adding.likely_model(study, table, in_view)
    return table.survey.models[0] if in_view in study.survey.baselines else in_view


def _as_survey(study: Study, table: Study, wishes: Joining, place: int) -> Addition:
    if not study.surveys[0].name:
        study = renamed(study, [wishes.first_name])
    if not (wishes.name and study.surveys[0].name) or study.place_of(wishes.name) is not None:
        raise refusals.unnamed_survey()
    if place <= study.latest:
        return surveys.add_as_earlier_survey(study, table, wishes.name, place, wishes.selected)
    replaces = wishes.on_conflict == "replace"
    return surveys.add_as_later_survey(
        study, table, wishes.name, replaces=replaces, selected=wishes.selected
    )
