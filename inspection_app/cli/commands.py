"""The commands `evaluate`, `report` and `triage`, and the table of all. None imports Qt."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from inspection_app.cli.arguments import REPORT_TEXTS
from inspection_app.cli.inputs import answers_of, firm_of, inputs_of
from inspection_app.cli.messages import say
from inspection_app.cli.opening import (
    evaluated,
    open_study,
    read_new,
    which_model,
    with_attributes,
    with_new,
)
from inspection_app.content.notices import message
from inspection_app.core.field.check import broken_promises, refuted_models
from inspection_app.core.importing.models import graded_by, has_nameless_model
from inspection_app.core.study.score_grades import cut_like
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reports.json_output import to_json, untested_as_json
from inspection_app.storage.project import load_project, project_among
from inspection_app.typed_options import option

CHECK_FAILED = 1


def run_evaluate(options: Namespace) -> int:
    study = open_study(options)
    if any(it.has_records for it in study.seasons) and not study.can_be_evaluated:
        from inspection_app.reports.summary import untested_as_text

        print(untested_as_json(study) if options.json else untested_as_text(study))
        return CHECK_FAILED if options.check else 0
    evaluation = evaluated(study)
    if options.json:
        print(to_json(evaluation))
    else:
        from inspection_app.reports.summary import as_text

        print(as_text(evaluation))
    return CHECK_FAILED if options.check and not evaluation.all_meet_limits else 0


def run_report(options: Namespace) -> int:
    from inspection_app.reports.export import export_report, format_of
    from inspection_app.reports.sections import OPTIONAL_SECTIONS, SECTIONS

    format_of(options.output)
    if options.brief and options.sections is not None:
        raise InputError(tr("The brief report has no appendices. Leave out --brief or --sections."))
    firm, study = firm_of(options), open_study(options)
    names = (*REPORT_TEXTS, "date", "unseen")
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
        evaluated(study),
        replace(study.report, **given),
        brief=options.brief,
        firm=firm,
        inputs=inputs_of(options),
    )
    say([tr("Saved {file}", file=options.output)])
    return 0


def run_triage(options: Namespace) -> int:
    from inspection_app.content.decision.screening import conditions
    from inspection_app.content.plan.triage import (
        apart_from_decision,
        source_text,
        taken_alone,
        triage_text,
        why_none_for,
    )
    from inspection_app.core.plan.triage import rule_for_triage, triage
    from inspection_app.reports.exports.csv_files import export_triage

    if options.output.suffix.lower() != ".csv":
        raise InputError(tr("The triage list's name must end in .csv."))
    new, layouts = read_new(options)
    is_other_project = options.new not in options.files and project_among([options.new])
    study = open_study(options, layouts)
    name = which_model(options.model, [output.name for output in study.results().models])
    if has_nameless_model(new):
        new = graded_by(name, new)
    if options.new not in options.files:  # so that the two sets of scores can be compared
        study = with_new(study, new, name, options)
    model = evaluated(study).model(name)
    results = cut_like(with_attributes(new, options), name, model.output.score_scale).results()
    uninspected = results.uninspected_of(name)
    if uninspected is None:
        raise InputError(why_none_for(name, results))
    say([source_text(results).paragraphs[0].text])
    alone, outcome = rule_for_triage(model)
    # A project that holds the new objects may know more of them than the reference does.
    records = [study, *([load_project(options.new)] if is_other_project else [])]
    plan = triage(uninspected, outcome.rule, records, answers_of(options).ids)
    say(message(it.notice) for other in records[1:] for it in broken_promises(other))
    is_refuted = any(name in refuted_models(it) for it in records)
    export_triage(options.output, plan, inputs_of(options))
    is_flattered = bool(study.known_unfit_in_the_sample)
    said = triage_text(plan, alone, outcome, is_refuted=is_refuted, is_flattered=is_flattered)
    say(text.text for text in said.paragraphs)
    if plan.deferred.any():
        if alone is not model:
            say([taken_alone(model)])
        say([conditions().text])
        if study.decision:
            say([apart_from_decision()])
    say([tr("Saved {file}", file=options.output)])
    return 0


def _late(module: str, name: str) -> Callable[[Namespace], int]:
    return lambda options: getattr(import_module(f"{__package__}.{module}"), name)(options)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "evaluate": run_evaluate,
    "report": run_report,
    "triage": run_triage,
    "plan": _late("season", "run_plan"),
    "sheet": _late("season", "run_sheet"),
    "record": _late("season", "run_record"),
    "close": _late("season", "run_close"),
    "baseline": _late("baseline", "run_baseline"),
}
