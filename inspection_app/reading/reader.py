"""Reading from start to finish: to a `Study`, or to the question that stands in the way."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast

import numpy as np
import pandas as pd

from inspection_app.core.study.results import Results
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.errors import InputError
from inspection_app.id_questions import IdAnswers, IdQuestion
from inspection_app.language import quoted, tr
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.reading.column_roles import MODEL, PREDICTED, SCORE, SURVEY, TRUE
from inspection_app.reading.columns import roles
from inspection_app.reading.columns.roles import Roles
from inspection_app.reading.file_options import FileOptions, Purpose
from inspection_app.reading.formats.open_table import Input, file_errors, names_of, open_table
from inspection_app.reading.formats.table import Table, same_name
from inspection_app.reading.options import WITHIN, HigherIs, ReadOptions, roles_by_header
from inspection_app.reading.question import (
    Answer,
    Listing,
    NoPredictions,
    NoTrueGrades,
    Question,
    Undecided,
)
from inspection_app.reading.questions import surveys
from inspection_app.reading.questions.class_order import check_class_order
from inspection_app.reading.questions.id_column import check_id_column
from inspection_app.reading.questions.registers import about_register, name_rows_without_ids
from inspection_app.reading.questions.repeats import check_repeats
from inspection_app.reading.questions.role_questions import as_score, check_roles
from inspection_app.reading.questions.scale_questions import check_scales, unknown_labels
from inspection_app.reading.questions.score_questions import about_scores, possible_scores
from inspection_app.reading.rows import matching
from inspection_app.reading.rows.assembly import assemble
from inspection_app.reading.rows.locations import read_locations
from inspection_app.reading.rows.model_names import MAYBE_ONE
from inspection_app.reading.rows.outputs import read_outputs
from inspection_app.reading.rows.parsed_rows import ParsedRows, load_body, parse_rows
from inspection_app.reading.rows.parts import (
    about_parts,
    as_parts,
    grade_by_worst_part,
    has_repeats,
)
from inspection_app.typed_options import option


@dataclass(frozen=True)
class Request:
    """Says what to read. With a `truth` file, the others hold predictions to join it to."""

    files: Sequence[Input]
    truth: Input | None = None
    purpose: Literal["results", "new", "added", "attributes"] = "results"
    # Whether grades with no model's output, or that output with no grades, make a study too.
    may_lack_a_side: bool = False
    # For each of `files`, the name of its survey, oldest first. Empty if they are not surveys.
    surveys: Sequence[str] = ()


@dataclass(frozen=True)
class Layout:
    table: Table
    options: FileOptions
    roles: Roles

    @property
    def purpose(self) -> Purpose:
        return self.options.purpose

    @property
    def is_matrix(self) -> bool:
        return self.table.kind == "counts"


@dataclass
class Attempt:
    """Holds how far reading got: a `study`, a `question`, or both if it needs no answer."""

    request: Request
    options: ReadOptions
    layouts: list[Layout]
    parsed_rows: list[ParsedRows] = field(default_factory=list)
    study: Study | None = None
    question: Question | None = None
    # Whether leaving out the invalid rows would be enough to go on.
    can_skip: bool = False
    # Their names, oldest first, once the files or a column are read as surveys.
    surveys: Sequence[str] = ()

    @property
    def is_plain_register(self) -> bool:
        """Return whether it has inspected grades, and no column that may be a model in disguise."""
        return isinstance(self.question, NoPredictions) and not self.question.answers

    @property
    def true_counts(self) -> list[int] | None:
        """Count the rows not inspected, and those of each grade. Return None if unsure."""
        files = [it for it in self.parsed_rows if it.roles.header(TRUE) and it.labels]
        if not files or any(it.asked for file in self.parsed_rows for it in file.labels):
            return None
        file = files[0]
        grades = file.true[(file.model_of == 0) & ~file.invalid_rows.mask]
        return [*map(int, np.bincount(grades - NOT_INSPECTED, minlength=5))]

    @property
    def scales_may_differ(self) -> bool:
        """Return whether one column has only 1 to 4, in doubt, and another has other numbers."""
        columns = [it for file in self.parsed_rows for it in file.labels]
        is_in_doubt = any(it.is_in_doubt and it.looks_usual for it in columns)
        return is_in_doubt and any(it.numbers and not it.looks_usual for it in columns)

    @property
    def signature(self) -> str:
        """Return a digest that is the same for files with the same headers."""
        return signature_of([(layout.purpose, layout.table.header) for layout in self.layouts])


def signature_of(headers: list[tuple[Purpose, list[str]]]) -> str:
    return hashlib.sha256(ascii(headers).encode()).hexdigest()


def read_results(
    source: str | os.PathLike[str] | pd.DataFrame | Sequence[str | os.PathLike[str] | pd.DataFrame],
    *,
    truth: str | os.PathLike[str] | pd.DataFrame | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    grades: Mapping[str, int | None] | None = None,
    scale: str | Mapping[str, str] | None = None,
    matrix: str | None = None,
    skip_invalid: bool = False,
    ids: Mapping[str, str] | None = None,
    exact_ids: bool = False,
    same_stock: bool = False,
    one_model: bool | None = None,
    crs: str | None = None,
    parts: bool | None = None,
    higher_is: HigherIs | None = None,
    score_edges: str | float | Sequence[float] | None = None,
) -> Results:
    """Read a path, a DataFrame, or a list of them. Raises `InputError` with the cause.

    `columns` maps a role to its header, and `grades` a label to its grade from 1 to 4. `scale`
    is a preset's name or an index's edges, or maps a column or a file to one.
    """
    scales = scale if isinstance(scale, Mapping) else {"": scale} if scale else {}
    files: Sequence[Input] = (
        [*source] if isinstance(source, list | tuple) else [cast(Input, source)]
    )
    options = ReadOptions(
        sheets=(str(sheet),) if sheet else (),
        encoding=encoding,
        columns=roles_by_header(
            (str(header), role)
            for role, headers in (columns or {}).items()
            for header in (headers if isinstance(headers, list | tuple) else [headers])
        ),
        grades={str(label): grade for label, grade in (grades or {}).items()},
        scales={str(place): str(it) for place, it in scales.items()},
        matrix=matrix,
        skip_invalid=skip_invalid,
        one_model=one_model,
        crs=crs,
        parts=parts,
        higher_is=higher_is,
        score_edges="" if score_edges is None else "/".join(map(str, np.ravel(score_edges))),
        ids=IdAnswers(
            meant={str(written): str(meant) for written, meant in (ids or {}).items()},
            are_exact=exact_ids,
            is_same_stock=same_stock,
        ),
    )
    return read(Request(files, truth), options).results()


def read(request: Request, options: ReadOptions, progress: Progress = unwatched) -> Study:
    attempt = begin(request, options)
    check_answers_apply(options, attempt.layouts)
    return study_of(finish(attempt, progress))


def study_of(attempt: Attempt) -> Study:
    if attempt.study is None:
        assert attempt.question is not None
        raise attempt.question
    return attempt.study


def begin(request: Request, options: ReadOptions) -> Attempt:
    """Open the files and find their headers, without loading their rows."""
    if not request.files:
        raise InputError(tr("No file was given."))
    if request.surveys and request.truth is not None:
        raise InputError(tr("Each survey's file has to hold its own true grades."))
    is_joined = request.truth is not None and request.purpose == "results"
    purpose: Purpose = "predictions" if is_joined else request.purpose
    inputs: list[tuple[Input, Purpose]] = [(file, purpose) for file in request.files]
    if request.truth is not None:
        inputs.append((request.truth, "truth"))
    layouts = []
    for (source, use), name in zip(inputs, names_of([it for it, _ in inputs]), strict=True):
        own = FileOptions(options, name, use)
        table = open_table(source, own)
        layouts.append(
            Layout(table, own, roles.assign(table.header, table.preview, own, table.target))
        )
    return Attempt(request, options, layouts)


def finish(attempt: Attempt, progress: Progress = unwatched) -> Attempt:
    """Load and check the rows. A question is kept in the attempt; any other error is raised."""
    try:
        attempt.study = _read_rows(attempt, progress)
    except Question as question:
        attempt.question = question
    except IdQuestion as asked:
        answers = (Answer(text, ReadOptions.about_ids(it)) for text, it in asked.answers.items())
        attempt.question, attempt.can_skip = Question(asked.message, *answers), False
    return attempt


def check_answers_apply(options: ReadOptions, layouts: Sequence[Layout]) -> None:
    """Raise if an option names a sheet, file or header that is not read, as a mistyped one does."""
    sheets = [sheet for layout in layouts for sheet in layout.table.sheets]
    for wish in filter(None, (*options.sheets, options.truth_sheet)):
        if not any(same_name(wish, sheet) for sheet in sheets):
            raise InputError(
                tr("There is no sheet named “{sheet}”.", sheet=wish),
                *(option("--sheet", sheet) for sheet in sheets),
            )
        if not any(same_name(wish, layout.table.sheet or "") for layout in layouts):
            raise InputError(
                tr(
                    "A workbook gives one sheet at a time, so “{sheet}” would not be read.",
                    sheet=wish,
                )
            )
    headers = list(dict.fromkeys(name for layout in layouts for name in layout.table.header))
    for wish, role in options.columns.items():
        if any(roles.match_header(it.table.header, it.options.header_in(wish)) for it in layouts):
            continue
        header = wish.rpartition(WITHIN)[2]
        if role == TRUE and options.columns.get(header) == PREDICTED:
            raise InputError(tr("Column “{column}” was given two roles.", column=header))
        raise InputError(
            tr(
                "There is no column named “{column}”. The columns are {columns}.",
                column=wish,
                columns=quoted(headers, 15),
            )
        )
    if options.survey_order and not any(it.roles.header(SURVEY) for it in layouts):
        raise InputError(tr("An order of surveys needs a survey column."), "--column survey=HEADER")
    has_score = any(it.roles.header(SCORE) for it in layouts)
    if (options.higher_is or options.score_edges) and not has_score:
        raise InputError(tr("A direction or edges need a score's column."), "--column score=HEADER")
    places = [*options.scales, *(it.rpartition(WITHIN)[0] for it in options.grades)]
    for place in filter(None, places):
        if not any(it.options.level(place, name) for it in layouts for name in it.table.header):
            raise InputError(tr("There is no file or column named “{name}”.", name=place))


def _read_rows(attempt: Attempt, progress: Progress) -> Study:
    layouts, options, parsed_rows = attempt.layouts, attempt.options, attempt.parsed_rows
    has_models = [bool(it.roles.models) for it in layouts]
    may_lack, given = attempt.request.may_lack_a_side, attempt.request.surveys
    for at, layout in enumerate(layouts):
        _ask_which_sheet(layout)
        try:
            for own in surveys.by_year(layout.roles):
                check_roles(own, layout.options)
        except NoTrueGrades as question:
            if given and given[0] != given[at] == given[-1] and has_models[at]:
                continue  # the latest survey may still await its grades
            if not (may_lack and all(has_models)) or any(it.roles.header(TRUE) for it in layouts):
                raise
            attempt.question = question
    for done, layout in enumerate(layouts):
        part = stage(progress, 0.9 * done / len(layouts), 0.9 * (done + 1) / len(layouts))
        _load(layout, parsed_rows, part)
    check_scales(parsed_rows)
    for file in parsed_rows:
        check_id_column(file)
        if file.options.purpose == "results" and not file.roles.models:
            if any(it.unknown for it in file.labels) and not options.skip_invalid:
                raise _about_invalid_rows(parsed_rows, can_skip=True)
            doubt = about_register(file)
            if (given or (file.roles.year and any(has_models))) and not doubt.answers:
                continue  # a survey needs no model
            attempt.question = doubt
            if not may_lack or (any(has_models) and not given):
                raise doubt
            if not (given or file.survey_names):
                name_rows_without_ids(file)

    files, truth = parsed_rows, None
    for together in surveys.by_survey(parsed_rows, given):
        matching.number_ids(together, options.ids)
    names = surveys.place_rows(parsed_rows, given, options.survey_order)
    attempt.surveys = names
    if not names:
        surveys.check_for_surveys(parsed_rows)
    for file in parsed_rows:
        if file.has_parts:
            grade_by_worst_part(file)
    if attempt.request.truth is not None:
        if parsed_rows[-1].roles.year:
            raise InputError(tr("Each survey's file has to hold its own true grades."))
        *files, truth = parsed_rows
        matching.join_truth(files, truth)
    else:
        matching.check_truth_agrees(files)
        for file in files:
            if file.options.purpose != "results":
                matching.check_added(file)
    for file in files:
        for output in file.outputs.values():
            check_class_order(file, output)
        if file.outputs and not file.has_parts:
            check_repeats(file)
    progress(0.95)

    if not (names or truth or options.one_survey or options.skip_invalid):
        surveys.check_files_for_surveys(files)
    attempt.can_skip = not any(file.invalid_rows.mask.all() for file in parsed_rows)
    skips = options.skip_invalid and attempt.can_skip
    if any(file.invalid_rows for file in parsed_rows) and not skips:
        raise _about_invalid_rows(parsed_rows, attempt.can_skip)
    kind = "attributes" if attempt.request.purpose == "attributes" else None
    study = (
        surveys.assemble_surveys(files, truth, names, options)
        if names and not kind
        else assemble(files, truth, options, kind)
    )
    if attempt.request.purpose == "results" and not study.survey.inspected.any():
        no_grades = NoTrueGrades(
            tr(
                "No object in {file} has a true (inspected) grade, so there is nothing to "
                "evaluate.",
                file=", ".join(file.table.name for file in files),
            ),
            "--column true_grade=HEADER",
            "--truth FILE",
        )
        if not (may_lack and all(has_models)):
            raise no_grades
        attempt.question = attempt.question or no_grades
    undecided = about_scores(files) or about_parts(files) or _about_models(study)
    # A column that may be a model's output is settled first, since the rest depends on it.
    if undecided and not (attempt.question and attempt.question.answers):
        attempt.question = undecided
    return study


def _load(layout: Layout, parsed_rows: list[ParsedRows], progress: Progress) -> None:
    with file_errors(Path(layout.table.name)):
        body = load_body(layout.table, layout.roles)
    progress(0.7)
    for own in surveys.by_year(layout.roles):
        # Reading changes some columns, which frees their memory, but the next year needs them.
        rows = body.copy(deep=False) if own.year else body
        if own.year and own.headers(MODEL) and own.id_parts and not own.models:
            rows = rows.drop_duplicates([*own.id_parts, own.year])  # each model repeats them
        # Added before it is complete, so that a question can still show its labels.
        parsed_rows.append(parse_rows(layout.table, own, layout.options, rows))
        read_locations(parsed_rows[-1])
        if layout.purpose != "attributes" and own.models:
            read_outputs(parsed_rows[-1], rows)


def _about_models(study: Study) -> Undecided | None:
    """Return what the window asks about models that may be one. A command only gives the notice."""
    notices = (it for survey in study.surveys for it in survey.notices)
    if (doubt := next((it for it in notices if it.code == MAYBE_ONE), None)) is None:
        return None
    return Undecided(
        tr("{models} have no object in common. Are they one model?", **doubt.details),
        Answer(tr("Yes, they are one model"), ReadOptions(one_model=True)),
        Answer(tr("No, they are different models"), ReadOptions(one_model=False)),
    )


def _ask_which_sheet(layout: Layout) -> None:
    if rivals := layout.table.rival_sheets:
        is_truth = layout.purpose == "truth"
        named = {"file": layout.table.name, "sheets": quoted(list(rivals))}
        raise Question(
            tr(
                "{file} has more than one layer that could be meant: {sheets}. Which is it?",
                **named,
            )
            if layout.table.is_layer
            else tr(
                "{file} has more than one sheet that could be meant: {sheets}. Which is it?",
                **named,
            ),
            *(
                Answer(it, ReadOptions(truth_sheet=it) if is_truth else ReadOptions(sheets=(it,)))
                for it in rivals
            ),
        )


def _about_invalid_rows(files: Sequence[ParsedRows], can_skip: bool) -> Question:
    listings: list[str | Listing] = [it.invalid_rows.listing() for it in files if it.invalid_rows]
    sentences, options = unknown_labels(files)
    if any("conflicting_truth" in it.invalid_rows.causes and has_repeats(it) for it in files):
        options.append(as_parts())
    for file in files:
        if file.invalid_rows.mask.all() and "no_prediction" in file.invalid_rows.causes:
            options += [as_score(it, file.options) for it in possible_scores(file)]
    if can_skip:
        options.append("--skip-invalid")
    return Question([*listings, *sentences], *options)
