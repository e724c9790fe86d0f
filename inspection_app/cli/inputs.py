"""From the options to what they mean: files, answers and settings."""

from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path

from inspection_app import resources
from inspection_app.core.settings import Settings
from inspection_app.id_questions import IdAnswers
from inspection_app.reading.options import ReadOptions, roles_by_header
from inspection_app.reports.firm import Firm, read_logo


def files_of(options: Namespace) -> list[Path]:
    return [*([resources.EXAMPLE] if options.example else []), *options.files]


def inputs_of(options: Namespace) -> list[Path]:
    """Return the files that are read, but for the sheets of `record`. No output may replace one."""
    others = (options.truth, options.costs, *(getattr(options, it, None) for it in ("new", "logo")))
    surveys = (file for _, file in options.survey)
    return [*files_of(options), *surveys, *options.attributes, *filter(None, others)]


def firm_of(options: Namespace) -> Firm:
    return Firm(options.firm, read_logo(options.logo) if options.logo else b"")


def answers_of(options: Namespace) -> ReadOptions:
    return ReadOptions(
        sheets=tuple(options.sheet),
        encoding=options.encoding,
        truth_sheet=options.truth_sheet,
        truth_encoding=options.truth_encoding,
        columns=roles_by_header(options.column),
        grades=dict(options.grade),
        scales=dict(options.scale),
        matrix=options.matrix,
        skip_invalid=options.skip_invalid,
        parts=options.parts,
        higher_is=options.higher_is,
        score_edges=options.score_edges,
        crs=options.crs,
        one_model=options.one_model,
        one_survey=options.one_survey,
        survey_order=tuple(options.survey_order),
        ids=IdAnswers(
            meant=dict(options.id), are_exact=options.exact_ids, is_same_stock=options.same_stock
        ),
    )


def with_options(settings: Settings, options: Namespace) -> Settings:
    """Return the settings with each option that was given in place of a project's own."""
    if options.costs or options.cost_rows:
        from inspection_app.storage.cost_file import with_costs_from, with_typed_costs

        if options.costs:
            settings = with_costs_from(options.costs, settings)
        if options.cost_rows:
            settings = with_typed_costs(options.cost_rows.replace("/", "\n"), settings)
    # Each setting has an option of its name.
    names = (field.name for field in fields(Settings) if field.name != "costs")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    return replace(settings, **given)
