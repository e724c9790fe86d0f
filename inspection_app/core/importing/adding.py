"""Adding a table to a study by id, whatever it holds. The table comes as a study of its own."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Mask
from inspection_app.core.importing.alignment import ABSENT, Alignment, align
from inspection_app.core.importing.merging import (
    Addition,
    Difference,
    gain,
    merge_albums,
    merge_column,
    merge_grades,
    merge_places,
    merge_predictions,
)
from inspection_app.core.importing.models import (
    apart_from_baselines,
)
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Selected
from inspection_app.core.study.column import Column
from inspection_app.core.study.records import Correction, time_now
from inspection_app.core.study.source import Source
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions, Survey

# They count rows of one file with no grade or no prediction, which another may now supply.
_ABOUT_GAPS = ("uninspected", "no_inspection", "no_prediction")


def add_to_survey(
    study: Study, table: Study, *, replaces: bool = False, selected: Selected = "unknown"
) -> Addition:
    """Add the table to the current survey. `selected` says how its graded objects were chosen."""
    study, rows = _with_next_survey_folded_in(study), table.stock.size
    table = apart_from_baselines(study, table)
    table = table if table.survey.predictions else _each_id_once(table)
    aligned = align(study, table.stock, _may_be_new(study, table))
    study = _with_grades_of_namesakes(aligned)
    survey, grades = merge_grades(study.survey, table.survey, aligned.source_row, replaces)
    if survey.is_of_a_season and (grades.gained or len(grades.conflicts)):
        raise refusals.SurveyIsASeason(table.survey.sources[0].name, survey.name)
    differences = [grades]

    stock_columns, survey_columns = dict(study.stock.columns), dict(survey.columns)
    for name, column in table.stock.columns.items():
        if name in stock_columns and name in table.stock.photo_columns:
            continue  # another photograph of an object is one more, and no conflict
        if name in stock_columns and study.current < study.latest:
            survey_columns.setdefault(name, stock_columns[name])  # the later surveys keep theirs
        home = survey_columns if name in survey_columns else stock_columns
        home[name], found = merge_column(name, home.get(name), column, aligned.source_row, replaces)
        differences.append(found)
    stock, entries = replace(study.stock, columns=stock_columns), list(survey.predictions)
    stock, places = merge_places(stock, table.stock, aligned.source_row, replaces)
    stock, photos = merge_albums(stock, table.stock, aligned.source_row, study.current)
    differences += places + photos
    for predictions in _placed(table, aligned):
        entries, found = merge_predictions(entries, predictions, stock, replaces)
        differences.append(found)

    survey = replace(survey, columns=survey_columns, predictions=tuple(entries))
    if grades.gained:
        survey = replace(survey, selected=_selected_together(survey.selected, selected))
    ids = table.stock.ids
    addition = Addition(
        replace(study, stock=stock).with_survey(survey),
        aligned.matched,
        aligned.new,
        tuple(differences),
        () if ids is None else tuple(filter(None, ids[aligned.places == ABSENT])),
        rows - table.stock.size,
    )
    return replace(addition, study=_recorded(addition, table, aligned, replaces))


def add_as_next_survey(study: Study, table: Study) -> Addition:
    """Add the table's uninspected objects as new predictions for a survey still to come.

    Nothing conflicts: the earlier surveys keep their own predictions and values.
    """
    table, waiting = apart_from_baselines(study, table), ~table.survey.inspected
    study = study.viewing(None).in_new_season()
    aligned = align(replace(study, surveys=study.graded_surveys), table.stock, waiting)
    study = with_later_columns(aligned, table.stock, keeps_known=True)
    own = (it.where(waiting[it.objects]) for it in table.survey.predictions)
    entries = tuple(it.moved(aligned.places) for it in own if len(it))
    survey = Survey(
        grades=np.full(study.stock.size, NOT_INSPECTED, np.int8),
        predictions=entries,
        sources=table.survey.sources,
        notices=table.survey.notices,
    )
    study = replace(study, surveys=(*study.surveys, survey))
    gained = tuple(gain("model", it.model, len(it)) for it in entries)
    return Addition(study, aligned.matched, aligned.new, gained)


def with_later_columns(aligned: Alignment, table: Stock, *, keeps_known: bool = False) -> Study:
    """Give the stock the table's values. The graded surveys keep those that this changes.

    With `keeps_known`, a blank in the table leaves the stock's value.
    """
    study, columns, earlier = aligned.study, dict(aligned.study.stock.columns), {}
    told = aligned.source_row != ABSENT
    for name, column in table.columns.items():
        ours = columns.get(name) or Column.blank(len(told))
        theirs = column.take(aligned.source_row)
        taken = told & theirs.filled if keeps_known else told
        columns[name] = ours.with_values(np.flatnonzero(taken), theirs.take(taken))
        matters = ours.filled if keeps_known else np.arange(len(told)) < len(told) - aligned.new
        if name in study.stock.columns and (matters & ours.differs_from(columns[name])).any():
            earlier[name] = ours
    graded = [replace(it, columns={**earlier, **it.columns}) for it in study.graded_surveys]
    surveys = (*graded, *study.surveys[len(graded) :])
    stock, _ = merge_places(study.stock, table, aligned.source_row, replaces=True)
    stock, _ = merge_albums(stock, table, aligned.source_row, len(graded))
    return replace(study, stock=replace(stock, columns=columns), surveys=surveys)


def _placed(table: Study, aligned: Alignment) -> Iterator[Predictions]:
    for predictions in table.survey.predictions:
        yield predictions.where(aligned.places[predictions.objects] != ABSENT).moved(aligned.places)


def _with_grades_of_namesakes(aligned: Alignment) -> Study:
    """Return the study in whose current survey a further row of a known id has that id's grade."""
    study, namesakes = aligned.study, aligned.study.stock.namesakes
    if namesakes is None or not aligned.new:
        return study
    grades = study.survey.grades.copy()
    grades[-aligned.new :] = grades[namesakes[-aligned.new :]]
    return study.with_survey(replace(study.survey, grades=grades))


def _may_be_new(study: Study, table: Study) -> Mask:
    """Return which of the table's objects may be added to the stock.

    Columns alone make no object. Nor does a row with no id, in a file that was read before.
    """
    stock, survey = table.stock, table.survey
    read = {source.sha256 for source in study.survey.sources} - {None}
    if any(source.sha256 in read for source in survey.sources):
        return np.zeros(stock.size, np.bool_) if stock.ids is None else stock.ids != ""
    return np.full(stock.size, bool(survey.predictions or survey.inspected.any()))


def _each_id_once(table: Study) -> Study:
    """Keep one row for each id: its first graded row, or else its first."""
    stock = table.stock
    if stock.namesakes is None or stock.ids is None:
        return table
    order = np.argsort(~table.survey.inspected, kind="stable")
    kept = np.sort(order[np.unique(stock.namesakes[order], return_index=True)[1]])
    return Study(stock.take(kept), (table.survey.take(kept),))


def _with_next_survey_folded_in(study: Study) -> Study:
    """Move the next survey's predictions into this one, if it knows none of their objects.

    They then belong in it, with their grades.
    """
    survey, following = study.survey, study.next_survey
    if following is None or survey.is_of_a_season:
        return study
    is_known = survey.covered
    for season in study.seasons[:-1]:
        is_known[[*season.graded]] = True
    if any(is_known[it.objects].any() for it in following.predictions):
        return study
    folded = replace(
        survey,
        predictions=(*survey.predictions, *following.predictions),
        sources=(*survey.sources, *(replace(it, kind="added") for it in following.sources)),
        notices=(*survey.notices, *following.notices),
    )
    return replace(study, surveys=study.graded_surveys).with_survey(folded)


def _selected_together(earlier: Selected, added: Selected) -> Selected:
    """Return how all the graded objects were chosen.

    An answer about the earlier grades says nothing of the added ones.
    """
    if "by-model" in (earlier, added):
        return "by-model"
    return "fairly" if earlier == added == "fairly" else "unknown"


def _recorded(addition: Addition, table: Study, aligned: Alignment, replaces: bool) -> Study:
    """Record the table as a source, with a notice or a correction for all that was not plain."""
    study, survey, source = addition.study, addition.study.survey, table.survey.sources[0]
    is_waiting = (aligned.places != ABSENT) & ~survey.inspected[aligned.places]
    waiting_rows = [
        it.rows[is_waiting[it.objects]] for it in table.survey.predictions if it.rows is not None
    ]
    waiting = (
        len(np.unique(np.concatenate(waiting_rows))) if waiting_rows else int(is_waiting.sum())
    )
    unused = len(addition.unmatched_ids) + addition.repeats
    source = replace(
        source,
        kind="attributes" if source.kind == "attributes" else "added",
        rows_used=source.rows_used + source.rows_uninspected - waiting - unused,
        rows_uninspected=waiting,
        unmatched_ids=addition.unmatched_ids,
    )
    fills_gaps = any(it.gained for it in addition.differences if it.subject in ("grades", "model"))
    notices = [
        *(it for it in survey.notices if not (fills_gaps and it.code in _ABOUT_GAPS)),
        *(it for it in table.survey.notices if it.code not in _ABOUT_GAPS),
    ]
    counts = {
        "ids_unknown": len(addition.unmatched_ids),
        "rows_repeat_ids": addition.repeats,
        "differs_from_field": _differing_from_the_field(study, table, aligned),
        "conflicts_replaced" if replaces else "conflicts_kept": addition.conflicts,
    }
    notices += [Notice(code, n, {"file": source.name}) for code, n in counts.items() if n]
    survey = replace(survey, sources=(*survey.sources, source), notices=tuple(notices))
    corrections = _corrections(study, addition.differences[0], source) if replaces else ()
    return replace(study.with_survey(survey), corrections=(*study.corrections, *corrections))


def _differing_from_the_field(study: Study, table: Study, aligned: Alignment) -> int:
    """Return how many of the table's grades are outranked by another one from a later visit."""
    after_it = (it for it in study.seasons if it.survey == study.current)
    found = {place: grade - 1 for it in after_it for place, grade in it.graded.items()}
    told = np.append(table.survey.grades, NOT_INSPECTED)[aligned.source_row[[*found]]]
    return int(((told != NOT_INSPECTED) & (told != [*found.values()])).sum())


def _corrections(study: Study, grades: Difference, source: Source) -> Iterator[Correction]:
    ids, time = study.stock.ids, time_now()
    values = (np.asarray(it) + 1 for it in (grades.ours, grades.theirs))
    for place, old, new in zip(grades.conflicts, *values, strict=True):
        assert ids is not None
        yield Correction(
            object_id=ids[place],
            place=study.stock.first_of(place),
            survey=study.survey.name,
            old=old.item(),
            new=new.item(),
            reason=source.name,
            author=study.report.author,
            time=time,
        )
