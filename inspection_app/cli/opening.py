"""From the files on the command line to one study."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from inspection_app import refusals
from inspection_app.cli.inputs import answers_of, files_of, with_options
from inspection_app.cli.messages import say
from inspection_app.content.changes.surveys import order_warning
from inspection_app.content.notices import message
from inspection_app.content.study.adding import addition_text, conflicts_refusal
from inspection_app.core.evaluation import Evaluation, evaluate_study
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.importing.models import has_nameless_model
from inspection_app.core.settings import Settings
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey_names import likely_name, viewing_named
from inspection_app.errors import InputError
from inspection_app.id_questions import NOT_ANSWERED
from inspection_app.language import tr
from inspection_app.reading import reader
from inspection_app.reading.options import ReadOptions
from inspection_app.storage.project import load_project, project_among
from inspection_app.typed_options import option


def open_study(
    options: Namespace,
    others: Iterable[reader.Layout] = (),
    new: Study | None = None,
    *,
    may_be_a_register: bool = False,
) -> Study:
    """Return one study from the files on the command line, with the options' settings.

    `others` are tables read elsewhere, to which an option for reading may be meant to apply.
    """
    with_options(Settings(), options)  # a bad option is refused before a long read
    files, reading = files_of(options), answers_of(options)
    saved = project_among(files)
    if saved:
        added = [*(file for file in files if file != saved), *filter(None, [options.truth])]
        requests = [reader.Request([file], purpose="added") for file in added]
        requests += [_surveys(options, "added")] if options.survey else []
    elif options.survey:
        if files:
            raise refusals.table_beside_surveys(files[0].name)
        surveyed = _surveys(options, "results")
        requests = [replace(surveyed, truth=options.truth, may_lack_a_side=may_be_a_register)]
    else:
        requests = [reader.Request(files, options.truth, may_lack_a_side=may_be_a_register)]
    tables = [reader.begin(request, reading) for request in requests]
    attributes = [_begin_attributes(file, options) for file in options.attributes]
    layouts = [*(layout for it in (*tables, *attributes) for layout in it.layouts), *others]
    if not layouts and replace(reading, ids=NOT_ANSWERED) != ReadOptions():
        raise InputError(
            tr(
                "A project holds data that was already read: options for reading do not apply to "
                "it."
            )
        )
    reader.check_answers_apply(reading, layouts)

    study = load_project(saved) if saved else _read(tables.pop(0))
    for attempt in tables:
        study = _with_table(study, attempt)
    if new:
        study = _in_the_next_season(study, new, options)
    for attempt in attributes:
        study = _with_table(study, attempt)
    study = with_photos(study, options)
    say(map(str, order_warning([it.name for it in study.graded_surveys])))
    if options.selected and not saved:
        surveys = (replace(it, selected=options.selected) for it in study.surveys)
        study = replace(study, surveys=tuple(surveys))
    if options.on_survey is not None:
        study = viewing_named(study, options.on_survey)
    if study.survey.is_of_a_season and options.selected not in (None, study.survey.selected):
        raise InputError(
            tr("Its visits say whether a closed season's sample is fair. Leave out --selected.")
        )
    return study.with_settings(with_options(study.settings, options))


def _in_the_next_season(study: Study, new: Study, options: Namespace) -> Study:
    """Return the study with new scores. A test is closed first, since its grades would be none."""
    from inspection_app.content.field.closing import ends_unclosed
    from inspection_app.core.plan.closing import close_season

    if study.season.graded and any(it.draft.is_test for it in study.season.plans):
        say([tr("They begin a new season, so the open one is closed first.")])
        study = close_season(study)
    after = with_new(study, new, options.model, options)
    say(filter(None, [ends_unclosed(study, after)]))
    return after


def with_photos(study: Study, options: Namespace) -> Study:
    if options.photos is None:
        return study
    from inspection_app.content.study.photographs import linking_text
    from inspection_app.reading.photos.folders import with_folder

    linking = with_folder(study, options.photos)
    say([linking_text(linking, options.photos)])
    return linking.study


def with_attributes(study: Study, options: Namespace) -> Study:
    """Add the columns of the --attributes files to objects that were read apart from the rest."""
    for file in options.attributes:
        study = _with_table(study, _begin_attributes(file, options))
    return study


def _begin_attributes(file: Path, options: Namespace) -> reader.Attempt:
    return reader.begin(reader.Request([file], purpose="attributes"), answers_of(options))


def _read(attempt: reader.Attempt) -> Study:
    return reader.study_of(reader.finish(attempt))


def _surveys(options: Namespace, purpose: Literal["results", "added"]) -> reader.Request:
    names, files = zip(*options.survey, strict=True)
    return reader.Request(files, purpose=purpose, surveys=names)


def _with_table(study: Study, attempt: reader.Attempt) -> Study:
    table = _read(attempt)
    name = table.survey.sources[0].name
    answers = TableAnswers(ids=attempt.options.ids, by_name=bool(table.survey.name))
    addition = add_table(study, table, answers)
    if addition.conflicts:
        as_survey = option("--survey", f"{likely_name(name)}={name}")
        ways_out = [as_survey] if addition.regraded and not table.survey.name else []
        raise InputError(conflicts_refusal(addition, name), *ways_out)
    # Its warnings follow as notices.
    say(str(it) for it in addition_text(addition, name).paragraphs if it.tone != "warning")
    return addition.study


def read_new(options: Namespace) -> tuple[Study, list[reader.Layout]]:
    """Read the uninspected objects that `triage` and `plan` are given apart from the rest."""
    if saved := project_among([options.new]):
        study = load_project(saved)
        return Study(study.stock, (study.next_survey or study.survey,)), []
    # One set of options serves both files, so each needs to apply to only one of them.
    truth = options.truth if options.new in options.files else None
    attempt = reader.begin(reader.Request([options.new], truth, "new"), answers_of(options))
    return _read(attempt), attempt.layouts


def evaluated(study: Study) -> Evaluation:
    evaluation = evaluate_study(study)
    say(map(message, evaluation.notices))
    return evaluation


def which_model(asked: str | None, models: Sequence[str]) -> str:
    """Return the model that graded the new objects: that asked for, or the only one, if any."""
    if asked is not None:
        return asked
    if len(models) > 1:
        raise InputError(
            tr("The reference has several models. Say which one graded the new objects."),
            *(option("--model", name) for name in models),
        )
    return models[0] if models else ""


def with_new(study: Study, new: Study, model: str | None, options: Namespace) -> Study:
    """Return the study with scores for its next survey.

    Scores that name no model are those of the one asked for, decided on, or the only one.
    """
    answers = TableAnswers(ids=answers_of(options).ids, on_conflict="next_survey")
    if has_nameless_model(new):
        decided = study.decision.model if study.decision else None
        known = study.survey.models or new.survey.models
        answers = replace(answers, model=which_model(model or decided, known))
    named = [answers.model] if answers.model else new.survey.models
    if study.survey.is_of_a_season and {*named}.isdisjoint(study.survey.models):
        # A new version is tested on the sample that it has scored.
        scores = new.with_survey(replace(new.survey, grades=np.full_like(new.survey.grades, -1)))
        study = add_table(study, scores, replace(answers, on_conflict="keep")).study
    return add_table(study, new, answers).study
