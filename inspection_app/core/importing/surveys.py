"""Several surveys in one study: adding a later one, an earlier one, or many at once."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from inspection_app.core.arrays import Mask
from inspection_app.core.importing.adding import add_to_survey, with_later_columns
from inspection_app.core.importing.alignment import Alignment, align
from inspection_app.core.importing.merging import (
    Addition,
    Difference,
    gain,
    merge_albums,
    merge_places,
)
from inspection_app.core.importing.models import (
    apart_from_baselines,
    continued,
)
from inspection_app.core.settings import Selected
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Survey
from inspection_app.core.study.survey_names import likely_name, renamed, unused_name


def add_as_later_survey(
    study: Study, table: Study, name: str, *, replaces: bool = False, selected: Selected = "unknown"
) -> Addition:
    """Add a table of one survey after the latest. Predictions that await their grades join it.

    Only those can conflict with it: the earlier surveys keep their own grades and values.
    """
    study, table = _named(study, name), apart_from_baselines(study, table)
    if study.next_survey:
        return _with_grades_for_next_survey(study, table, name, replaces, selected)
    aligned = align(study, table.stock, np.ones(table.stock.size, np.bool_))
    survey = replace(_placed(table.survey, aligned), name=name, selected=selected)
    study = with_later_columns(aligned, table.stock).in_new_season()
    return _addition(replace(study, surveys=(*study.surveys, survey)), table, aligned)


def add_as_earlier_survey(
    study: Study, table: Study, name: str, place: int, selected: Selected = "unknown"
) -> Addition:
    """Add a survey before the one at `place`. The stock takes only what the later ones lack."""
    table = apart_from_baselines(study, table)
    aligned = align(_named(study, name), table.stock, np.ones(table.stock.size, np.bool_))
    study, columns = aligned.study, dict(aligned.study.stock.columns)
    own = {name: it.take_or_blank(aligned.source_row) for name, it in table.stock.columns.items()}
    new = np.arange(study.stock.size - aligned.new, study.stock.size)
    for header, column in own.items():
        known = columns.get(header)
        columns[header] = column if known is None else known.with_values(new, column.take(new))
    survey = replace(_placed(table.survey, aligned), name=name, selected=selected, columns=own)
    stock, _ = merge_places(study.stock, table.stock, aligned.source_row, replaces=False)
    albums = (
        replace(it, survey=it.survey + 1) if it.survey is not None and it.survey >= place else it
        for it in stock.albums
    )
    stock, _ = merge_albums(
        replace(stock, albums=(*albums,)), table.stock, aligned.source_row, place
    )
    study = replace(
        study,
        stock=replace(stock, columns=columns),
        surveys=(*study.surveys[:place], survey, *study.surveys[place:]),
        decisions=tuple(
            replace(it, survey=it.survey + (it.survey >= place)) for it in study.decisions
        ),
        seasons=tuple(
            replace(
                it,
                survey=it.survey + (it.survey >= place),
                closed_in=it.stands_at + (it.stands_at >= place) if it.is_closed else None,
            )
            for it in study.seasons
        ),
    )
    return _addition(study, table, aligned)


def add_surveys(
    study: Study, table: Study, *, replaces: bool = False, selected: Selected = "unknown"
) -> Addition:
    """Add each of the table's surveys to the one of its name, or else after the latest."""
    study, size = study.viewing(None), study.stock.size
    differences: list[Difference] = []
    for part in _apart(table):
        name = part.survey.name
        place = study.place_of(name)
        if place is None:
            part = continued(study, part)
            added = add_as_later_survey(study, part, name, replaces=replaces, selected=selected)
        else:
            added = add_to_survey(study.viewing(place), part, replaces=replaces, selected=selected)
        study = added.study.viewing(None)
        differences += added.differences
    new = study.stock.size - size
    return Addition(study, max(0, table.stock.size - new), new, tuple(differences))


def _named(study: Study, beside: str) -> Study:
    """Name the first survey if it has no name. It needed none while it was the only one."""
    study = study.viewing(None)
    if study.surveys[0].name:
        return study
    return renamed(study, [unused_name(likely_name(study.survey.sources[0].name), [beside])])


def _placed(survey: Survey, aligned: Alignment) -> Survey:
    predictions = (it.moved(aligned.places) for it in survey.predictions)
    return replace(survey.take(aligned.own_row), predictions=tuple(predictions))


def _addition(study: Study, table: Study, aligned: Alignment) -> Addition:
    own = table.survey
    gains = (
        gain("grades", "", int(own.inspected.sum())),
        *(gain("model", it.model, len(it)) for it in own.predictions),
    )
    return Addition(study, aligned.matched, aligned.new, gains)


def _with_grades_for_next_survey(
    study: Study, table: Study, name: str, replaces: bool, selected: Selected
) -> Addition:
    aligned = align(study, table.stock, np.zeros(table.stock.size, np.bool_))
    study = with_later_columns(aligned, table.stock)
    place = study.latest + 1
    waiting = replace(study.surveys[place], name=name, selected=selected)
    study = replace(study, viewed=place).with_survey(waiting)
    added = add_to_survey(study, table, replaces=replaces, selected=selected)
    study = added.study.viewing(None)
    return replace(added, study=study.in_new_season() if study.latest == place else study)


def _apart(table: Study) -> Iterator[Study]:
    """Yield each survey as a table of its own objects. The last gets those that none covers."""
    if len(table.surveys) == 1:
        yield table
        return
    covered = [it.covered for it in table.surveys]
    covered[-1] |= ~np.logical_or.reduce(covered)
    for place, own in enumerate(covered):
        yield only(table, place, own)


def only(study: Study, place: int, objects: Mask | None = None) -> Study:
    """Return one survey as a table of just these objects, by default those that it covers."""
    stock, survey = study.stock, study.surveys[place]
    objects = survey.covered if objects is None else objects
    albums = tuple(it for it in stock.albums if it.survey in (place, None))
    kept, places = np.flatnonzero(objects), objects.cumsum() - 1
    own = replace(stock, columns=survey.all_columns(stock), albums=albums).take(kept)
    predictions = tuple(it.moved(places) for it in survey.predictions)
    survey = replace(survey.take(kept), columns={}, predictions=predictions)
    return Study(own if stock.namesakes is None else own.with_namesakes(), (survey,))
