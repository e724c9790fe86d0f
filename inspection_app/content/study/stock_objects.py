"""Lists drawn from the whole stock, which need no model: all objects, or those that changed."""

from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import Cell, ObjectName, Text
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.study.fields import (
    column_field,
    grade_field,
    last_known_fields,
    risk_field,
)
from inspection_app.content.study.object_list import Facts, facts_of_the_stock
from inspection_app.content.words import grade_title
from inspection_app.core.arrays import Ints
from inspection_app.core.changes.between_surveys import changed_objects, is_from_one_survey
from inspection_app.core.decision.cells import ChangeCell, StockCell
from inspection_app.core.plan.backlog import opinions_in, ranking_of
from inspection_app.core.study.known import grades_by_id
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions
from inspection_app.language import shortened, tr, trn, whole


def stock_listing(study: Study, selection: StockCell | ChangeCell, model: str) -> LazyRows:
    """List the objects with every survey's grade, and what `model` says of those that it scored."""
    stock, surveys = study.stock, study.graded_surveys
    has_later_word = study.latest or study.last_known.visits
    if isinstance(selection, ChangeCell):
        order = changed_objects(study, selection)
        grades = [grades_by_id(stock, it) for it in surveys]
        study, model = study.viewing(selection.place), selection.model or model
    else:
        order, grades = selection.objects(study), [it.all_grades for it in surveys]
    titles = [tr("Grade in {survey}", survey=shortened(it.name, 30)) for it in surveys]
    titles = titles if len(surveys) > 1 else [tr("True grade")]
    fields = [
        _id_field(study),
        *map(grade_field, titles, grades),
        *(last_known_fields(study) if has_later_word else []),
        *_model_fields(study, model, grades[study.current]),
        *(column_field(name, column) for name, column in study.survey.all_columns(stock).items()),
    ]
    return LazyRows(fields, order)


def stock_facts(study: Study, selection: StockCell | ChangeCell, model: str) -> Facts:
    seen = study
    if isinstance(selection, ChangeCell):
        seen, model = study.viewing(selection.place), selection.model or model
    facts = facts_of_the_stock(seen, model, _entries(seen, model, seen.survey.grades))
    return facts if seen is study else replace(facts, corrects=None)


def stock_selection_name(study: Study, selection: StockCell | ChangeCell) -> str:
    if isinstance(selection, StockCell):
        return tr("Not inspected") if selection.only_uninspected else tr("The whole stock")
    earlier, later = (shortened(study.surveys[selection.place - at].name, 20) for at in (1, 0))
    name = tr("{grade} in {survey}", grade=words.side_name(selection.after), survey=later)
    if selection.before:
        before = tr("{grade} in {survey}", grade=words.side_name(selection.before), survey=earlier)
        if not is_from_one_survey(study, selection.place):
            before = tr("last found {grade}", grade=words.side_name(selection.before))
        name = f"{before} → {name}"
    if selection.only_deferred:
        name = tr("{objects}, deferred by the cut-off of {survey}", objects=name, survey=earlier)
    elif selection.model:
        name = tr(
            "{objects}, scored by {model}", objects=name, model=shortened(selection.model, 30)
        )
    return name[0].upper() + name[1:]


def stock_lead(study: Study, selection: StockCell | ChangeCell, found: int) -> Text:
    if selection == StockCell():
        inspected = whole(int((study.last_known.grades >= 0).sum()))
        sentence = trn(
            "{n} object, {inspected} with an inspected grade.",
            "{n} objects, {inspected} with an inspected grade.",
            found,
            inspected=inspected,
        )
        return Text(sentence, "lead")
    counted = trn("{n} object", "{n} objects", found)
    return Text(f"{stock_selection_name(study, selection)}: {counted}.", "lead")


def _id_field(study: Study) -> Field:
    ids = study.stock.ids
    if ids is None:
        title = tr("Row") if study.survey.covered.all() and study.survey.models else tr("Object")
        return Field(title, study.rows, lambda at: ObjectName(study.name_of(at), at))

    def cell(at: int) -> Cell:
        return ObjectName(str(ids[at]) or tr("(no id)"), at)

    return Field(tr("Object"), ids, cell)


def _entries(study: Study, model: str, true: Ints) -> list[Predictions]:
    """Return the model's predictions. An object that awaits inspection has the newest."""
    entries = [it for it in study.survey.predictions if it.model == model]
    if following := study.next_survey:
        own = (it for it in following.predictions if it.model == model)
        entries += [it.where(true[it.objects] == NOT_INSPECTED) for it in own]
    return entries


def _model_fields(study: Study, model: str, true: Ints) -> list[Field]:
    if not (entries := _entries(study, model, true)):
        return []
    grades, risks = opinions_in(entries, len(true))
    title = grade_title(any(it.score_scale and it.score_scale.is_cut_here for it in entries))
    fields = [grade_field(title, grades, true, absent="")]
    if (ranking := ranking_of(entries, model)) != "grades":
        fields.append(risk_field(tr("Probability unfit (3–4)"), risks, ranking))
    return fields
