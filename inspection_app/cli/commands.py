"""evaluate, report and triage. None of them imports Qt."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import replace

from inspection_app.cli.inputs import answers_of, files_of, inputs_of, with_options
from inspection_app.core.evaluation import Evaluation, evaluate
from inspection_app.core.settings import Settings
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import reader
from inspection_app.reading.answers import Answers, option
from inspection_app.reports.printable import without_controls
from inspection_app.storage.project import Project, load_project, project_among

CHECK_FAILED = 1


def run_evaluate(options: Namespace) -> int:
    evaluation = _evaluated(_open(options), options)
    if options.json:
        print(evaluation.to_json())
    else:
        from inspection_app.reports.summary import as_text

        print(as_text(evaluation))
    meets = all(model.safety.verdict == "meets" for model in evaluation.models)
    return CHECK_FAILED if options.check and not meets else 0


def run_report(options: Namespace) -> int:
    from inspection_app.reports.export import export_report, format_of
    from inspection_app.reports.sections import OPTIONAL_SECTIONS, SECTIONS

    format_of(options.output)
    project = _open(options)
    names = ("title", "number", "client", "author", "remarks", "date", "unseen")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    if options.model:
        given["models"] = tuple(options.model)
    if options.sections is not None:
        wanted = {name.strip().lower() for name in options.sections.split(",")} - {""}
        if unknown := wanted - set(SECTIONS):
            raise InputError(
                tr("There is no section named “{name}”.", name=min(unknown)),
                option("--sections", ",".join(OPTIONAL_SECTIONS)),
            )
        given["omitted_sections"] = tuple(key for key in OPTIONAL_SECTIONS if key not in wanted)
    export_report(
        options.output,
        _evaluated(project, options),
        replace(project.report, **given),
        awaiting=project.awaiting,
        inputs=inputs_of(options),
    )
    _tell([tr("Saved {file}", file=options.output)])
    return 0


def run_triage(options: Namespace) -> int:
    from inspection_app.content.triage import source_text, triage_text
    from inspection_app.core.triage import graded_by, objects_for, triage, why_none_for
    from inspection_app.reports.triage_file import export_triage

    if options.output.suffix.lower() != ".csv":
        raise InputError(tr("The triage list's name must end in .csv."))
    others = []
    if saved := project_among([options.new]):
        project = load_project(saved)
        new = project.awaiting or project.results
    else:
        # One set of answers serves both files, so each needs to apply to only one of them.
        truth = options.truth if options.new in options.files else None
        attempt = reader.begin(
            reader.Request([options.new], truth, awaiting=True), answers_of(options)
        )
        new, others = reader.results_of(reader.finish(attempt)), attempt.layouts
    evaluation = _evaluated(_open(options, others), options)
    if options.model is None and len(evaluation.models) > 1:
        raise InputError(
            tr("The reference has several models. Say which one graded the new objects."),
            *(option("--model", model.name) for model in evaluation.models),
        )
    model = evaluation.models[0] if options.model is None else evaluation.model(options.model)
    new = graded_by(model.name, new)
    waiting = objects_for(model.name, evaluation.results, new)
    if waiting is None:
        raise InputError(why_none_for(model.name, new))
    _tell([source_text(new).paragraphs[0].text])
    plan = triage(waiting, model)
    export_triage(options.output, plan, inputs_of(options))
    _tell(text.text for text in triage_text(plan, model).paragraphs)
    _tell([tr("Saved {file}", file=options.output)])
    return 0


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "evaluate": run_evaluate,
    "report": run_report,
    "triage": run_triage,
}


def _open(options: Namespace, others: Iterable[reader.Layout] = ()) -> Project:
    with_options(Settings(), options)  # a bad option is refused before a long read
    files, answers = files_of(options), answers_of(options)
    if saved := project_among(files):
        if options.truth or (answers != Answers() and not others):
            raise InputError(
                tr(
                    "A project holds data that was already read: options for reading do not apply "
                    "to it."
                )
            )
        return load_project(saved)
    attempt = reader.begin(reader.Request(files, options.truth), answers)
    reader.check_answers_apply(answers, [*attempt.layouts, *others])
    return Project(reader.results_of(reader.finish(attempt)))


def _evaluated(project: Project, options: Namespace) -> Evaluation:
    evaluation = evaluate(project.results, with_options(project.settings, options))
    _tell(notice.message for notice in evaluation.notices)
    return evaluation


def _tell(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        print(without_controls(sentence), file=sys.stderr)
