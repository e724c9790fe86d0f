"""The command `baseline`."""

from argparse import Namespace
from collections.abc import Iterable

from inspection_app.cli.inputs import inputs_of
from inspection_app.cli.messages import say
from inspection_app.cli.opening import open_study
from inspection_app.content.baselines import guard
from inspection_app.content.notices import message
from inspection_app.content.numbers import metric
from inspection_app.core.baselines.building import build
from inspection_app.core.baselines.leaks import examine, unusable_columns
from inspection_app.core.baselines.order import CHOSEN_BY_NAME, Order, check_order
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.study.baseline import Method, notices_about
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import quoted, tr
from inspection_app.reading.columns.roles import match_header
from inspection_app.reading.questions.registers import suspect_by_name
from inspection_app.reports.exports.csv_files import export_baselines
from inspection_app.storage import PROJECT_SUFFIX
from inspection_app.storage.project import project_among, save_project
from inspection_app.typed_options import option


def run_baseline(options: Namespace) -> int:
    ending = options.output.suffix.lower()
    if ending not in (".csv", PROJECT_SUFFIX):
        raise InputError(tr("The name must end in .csv or {suffix}.", suffix=PROJECT_SUFFIX))
    methods = _methods(options)
    study = open_study(options, may_be_a_register=True)
    order = Order(
        methods=methods,
        columns=_columns(study, options.features),
        with_previous_grade=options.previous_grade,
        one_column=options.one_column and _column(study, options.one_column),
        folds_by=options.folds_by and _column(study, options.folds_by),
        seed=options.seed,
    )
    check_order(study, order)
    examined = examine(study, order.all_columns, suspect_by_name)
    suspects = {it.name: it for it in examined if it.suspicion}
    allowed = _columns(study, options.allow)
    if refused := [it for name, it in suspects.items() if name not in allowed]:
        raise guard.refusal(refused)

    say(map(message, study.survey.notices))
    built, inputs = build(study, order, suspects), inputs_of(options)
    if ending == PROJECT_SUFFIX:
        evaluate_study(built)  # settings that do not fit would keep the project from opening
        own = project_among(inputs)  # a project may be saved in its own place
        save_project(built, options.output, [it for it in inputs if it != own])
    else:
        export_baselines(options.output, built, inputs)
    if earlier := [*study.survey.baselines]:
        say([tr("The earlier baselines were replaced: {models}.", models=quoted(earlier))])
    for name, it in built.survey.baselines.items():
        say([tr("{model}: fit-or-unfit AUC {auc}, out of fold.", model=name, auc=metric(it.auc))])
    say(map(message, notices_about(built.survey.baselines, built.survey.grades)))
    say([guard.cannot_catch_all(), tr("Saved {file}", file=options.output)])
    return 0


def _methods(options: Namespace) -> tuple[Method, ...]:
    known = {it.casefold(): it for it in CHOSEN_BY_NAME}
    is_alone = options.one_column and not (options.features or options.previous_grade)
    usual = [] if is_alone else ["RandomForest"]
    wished = _listed(options.models or usual)
    if unknown := [it for it in wished if it.casefold() not in known]:
        raise InputError(
            tr("There is no baseline model named {name}.", name=quoted(unknown)),
            option("--models", ",".join(CHOSEN_BY_NAME)),
        )
    methods = dict.fromkeys(known[it.casefold()] for it in wished)
    return (*methods, "OneColumn") if options.one_column else tuple(methods)


def _listed(texts: Iterable[str]) -> list[str]:
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def _columns(study: Study, texts: Iterable[str]) -> tuple[str, ...]:
    """Return the columns that comma-separated lists name. A header with a comma is given alone."""
    known = [*study.stock.columns]
    names = (name for it in texts for name in ([it] if match_header(known, it) else _listed([it])))
    return tuple(dict.fromkeys(_column(study, name) for name in names))


def _column(study: Study, wished: str) -> str:
    if name := match_header([*study.stock.columns], wished):
        return name
    for column in unusable_columns(study):
        if match_header([column.name], wished):
            raise InputError(
                tr(
                    "“{column}” cannot be used: {reason}.",
                    column=column.name,
                    reason=guard.why_suspect(column),
                )
            )
    raise InputError(
        tr(
            "There is no column named “{column}”. The columns are {columns}.",
            column=wished,
            columns=quoted([*study.stock.columns], 30),
        )
    )
