"""The commands `plan`, `sheet` and `record`."""

from argparse import Namespace
from dataclasses import replace
from datetime import date

from inspection_app.cli.inputs import answers_of, inputs_of, with_options
from inspection_app.cli.messages import say
from inspection_app.cli.opening import evaluated, open_study, read_new, with_photos
from inspection_app.content.blocks import Prose, prose
from inspection_app.content.field import check, returns
from inspection_app.content.field.closing import as_closed
from inspection_app.content.plan import first_test as test_words
from inspection_app.content.plan import plan
from inspection_app.content.plan.crew_sheet import SheetOptions, placeless_sentence
from inspection_app.content.plan.triage import source_text
from inspection_app.core.field.check import checks_of
from inspection_app.core.field.to_do import ToDo
from inspection_app.core.importing.recording import record
from inspection_app.core.plan.closing import close_season
from inspection_app.core.plan.first_test import first_test
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.plan.past_tests import PastTests, has_a_test
from inspection_app.core.study.season import Draft
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import reader
from inspection_app.reading.values.presets import PRESETS
from inspection_app.reports.printable import without_controls
from inspection_app.storage import PROJECT_SUFFIX
from inspection_app.storage.field_files import read_field_file
from inspection_app.storage.project import load_project, project_among, save_project


def run_plan(options: Namespace) -> int:
    _check_output(options)
    new, layouts = read_new(options) if options.new else (None, [])
    if new and options.new not in options.files:
        say(map(str, source_text(new.results()).paragraphs))
    new = None if options.new in options.files else new
    study = open_study(options, layouts, new, may_be_a_register=options.sample is not None)
    names = ("model", "rule", "budget", "audit", "seed", "consequence", "weights", "longest_wait")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    if options.sample is not None and (others := given.keys() - {"seed", "model"}):
        flags = ", ".join(sorted(f"--{it.replace('_', '-')}" for it in others))
        raise InputError(
            tr("A fair sample alone has only a size. Leave out {options}.", options=flags)
        )
    if "budget" in given:
        given["budget_is_money"] = False
    draft = study.season.draft or Draft()
    if study.season.draft is None:  # issuing again does not change whom the season is for
        last = study.season.plans[-1].draft
        draft = Draft(whole_stock=last.whole_stock, longest_wait=last.longest_wait)
    draft = replace(draft, **given)
    draft = replace(draft, whole_stock=draft.whole_stock or options.whole_stock)
    signed = options.author or study.report.author, date.today().isoformat()
    if options.sample is not None or not has_a_test(study):
        if options.sample is None and not any(it.predictions for it in study.surveys):
            evaluated(study)  # which says what is missing
        test = first_test(
            study, replace(draft, sample=options.sample or options.budget or draft.sample)
        )
        study, said = test.issue(*signed), [test_words.answer(test)]
    else:
        tests = PastTests(study, evaluated(study) if study.can_be_evaluated else None)
        outlook = outlook_of(tests, replace(draft, is_test=False))
        study, said = (
            issue(outlook, *signed),
            [plan.proposal_answer(outlook), *plan.reasons(outlook)],
        )
    save_project(study, options.output, inputs_of(options))
    _print(*said)
    say([tr("Saved {file}", file=options.output)])
    return 0


def run_close(options: Namespace) -> int:
    _check_output(options)
    _check_is_project(options)
    study = close_season(open_study(options), options.name)
    save_project(study, options.output, inputs_of(options))
    _print(as_closed(study, study.seasons[-2]), prose(*check.audit_warning(study)))
    say([tr("Saved {file}", file=options.output)])
    return 0


def run_sheet(options: Namespace) -> int:
    from inspection_app.reports.exports.crew_sheet import write_crew_sheet

    _check_is_project(options)
    study = open_study(options)
    if not study.plans:
        raise InputError(
            tr(
                "{file} has no plan. Issue one with the command plan, or in the window.",
                file=options.files[0].name,
            )
        )
    wishes = SheetOptions(
        split_by=options.split_by, crews=options.crews, shows_model=options.show_model
    )
    write_crew_sheet(options.output, study, study.plans[-1], wishes, inputs_of(options))
    if options.output.suffix.lower() in (".gpkg", ".kml", ".gpx"):
        say(filter(None, [placeless_sentence(study, study.plans[-1].on_sheets)]))
    say(map(str, check.audit_warning(study)))
    say([tr("Saved {file}", file=options.output)])
    return 0


def run_record(options: Namespace) -> int:
    _check_output(options)
    _check_is_project(options)
    study, reading = load_project(options.files[0]), answers_of(options)
    study = with_photos(study.with_settings(with_options(study.settings, options)), options)
    tables = [read_field_file(path, reading, study) for path in options.sheets]
    reader.check_answers_apply(reading, [it for table in tables for it in table.layouts])
    recording = record(study, tables, options.author or "")
    for table in tables:
        if table.scale_is_in_doubt:
            lines = [returns.scale_question(table.name), *returns.doubts_listed(recording.doubts)]
            raise InputError("\n  ".join(lines), *(f"--scale {it}" for it in PRESETS))
    if recording.doubts and not options.skip_invalid:
        raise returns.doubts_refusal(recording.doubts)
    study = recording.study
    save_project(study, options.output, [*inputs_of(options), *options.sheets])
    say(map(str, returns.recording_text(recording, tables).paragraphs))
    if recording.doubts:
        say([tr("These rows were left out:"), *returns.doubts_listed(recording.doubts)])
    last = None
    for at in recording.plans:
        last = checks_of(study)[at]
        name = prose(check.plan_name(at, last.plan) if len(recording.plans) > 1 else "")
        to_do = check.to_do_lead(ToDo.of(last.season))
        _print(name, to_do, check.answer(last), check.findings(study, last.season, last))
        _print(as_closed(study, last.season) if last.season.is_closed else prose())
    _print(prose(*check.audit_warning(study, last)))
    say([tr("Saved {file}", file=options.output)])
    return 0


def _check_output(options: Namespace) -> None:
    if options.output.suffix.lower() != PROJECT_SUFFIX:
        raise InputError(tr("A project's name must end in {ending}.", ending=PROJECT_SUFFIX))


def _check_is_project(options: Namespace) -> None:
    if not project_among(options.files):
        raise InputError(
            tr(
                "{file} is not a project. Give the one that holds the plan first.",
                file=options.files[0].name,
            )
        )


def _print(*blocks: Prose) -> None:
    for text in (it for block in blocks for it in block.paragraphs):
        print(without_controls(str(text)))
