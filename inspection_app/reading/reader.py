"""Reading from start to finish: to a `Study`, or to the question that stands in the way."""

import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast

import pandas as pd

from inspection_app.core.study.results import Results
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.reading import matching, roles
from inspection_app.reading.assembly import assemble
from inspection_app.reading.labels import Labels
from inspection_app.reading.names import Scale
from inspection_app.reading.open_table import Input, file_errors, open_table
from inspection_app.reading.options import (
    ReadOptions,
    option,
    quoted,
    roles_by_header,
)
from inspection_app.reading.parsed_rows import ParsedRows, load_body, read_predictions, read_truth
from inspection_app.reading.question import Listing, NoTrueGrades, Question
from inspection_app.reading.roles import Purpose, Roles
from inspection_app.reading.table import Table
from inspection_app.reading.workbook import same_name


@dataclass(frozen=True)
class Request:
    """What to read. With a `truth` file, the others hold predictions to join it to."""

    files: Sequence[Input]
    truth: Input | None = None
    purpose: Literal["results", "new", "added", "attributes"] = "results"


@dataclass(frozen=True)
class Layout:
    table: Table
    purpose: Purpose
    roles: Roles


@dataclass
class Attempt:
    """How far reading got. It has either a `study` or a `question`."""

    request: Request
    options: ReadOptions
    layouts: list[Layout]
    parsed_rows: list[ParsedRows] = field(default_factory=list)
    study: Study | None = None
    question: Question | None = None
    # Whether leaving out the invalid rows would be enough to go on.
    can_skip: bool = False

    @property
    def signature(self) -> str:
        """The same for files with the same headers."""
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
    skip_invalid: bool = False,
) -> Results:
    """Read a path, a DataFrame, or a list of them. Raises `InputError` with the cause.

    `columns` maps a role to its header, and `grades` a label to its grade from 1 to 4.
    """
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
        skip_invalid=skip_invalid,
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
    is_joined = request.truth is not None and request.purpose == "results"
    purpose: Purpose = "predictions" if is_joined else request.purpose
    inputs: list[tuple[Input, Purpose]] = [(file, purpose) for file in request.files]
    if request.truth is not None:
        inputs.append((request.truth, "truth"))
    layouts = []
    for source, use in inputs:
        table = open_table(source, options, use)
        layouts.append(Layout(table, use, roles.assign(table.header, options, use)))
    return Attempt(request, options, layouts)


def finish(attempt: Attempt, progress: Progress = unwatched) -> Attempt:
    """Load and check the rows. A question is kept in the attempt; any other error is raised."""
    try:
        attempt.study = _read_rows(attempt, progress)
    except Question as question:
        attempt.question = question
    return attempt


def check_answers_apply(options: ReadOptions, layouts: Sequence[Layout]) -> None:
    """A mistyped sheet or header must not be passed over."""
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
    for wish in options.columns:
        if not roles.match_header(headers, wish):
            raise InputError(
                tr(
                    "There is no column named “{column}”. The columns are {columns}.",
                    column=wish,
                    columns=quoted(headers, 15),
                )
            )


def _read_rows(attempt: Attempt, progress: Progress) -> Study:
    layouts, options, parsed_rows = attempt.layouts, attempt.options, attempt.parsed_rows
    for layout in layouts:
        _ask_which_sheet(layout)
        roles.check(layout.table.name, layout.roles, layout.purpose)
    for done, layout in enumerate(layouts):
        part = stage(progress, 0.9 * done / len(layouts), 0.9 * (done + 1) / len(layouts))
        _load(layout, options, parsed_rows, part)
        if parsed_rows[-1].labels.is_another_scale:
            raise _about_invalid_rows(parsed_rows[-1:], can_skip=False)

    files, truth = parsed_rows, None
    matching.number_ids(parsed_rows)
    if attempt.request.truth is not None:
        *files, truth = parsed_rows
        matching.join_truth(files, truth)
    else:
        matching.check_truth_agrees(files)
        for file in files:
            matching.check_added(file)
    progress(0.95)

    attempt.can_skip = not any(file.invalid_rows.mask.all() for file in parsed_rows)
    if any(file.invalid_rows for file in parsed_rows) and not (
        options.skip_invalid and attempt.can_skip
    ):
        raise _about_invalid_rows(parsed_rows, attempt.can_skip)
    kind = "attributes" if attempt.request.purpose == "attributes" else None
    study = assemble(files, truth, options.as_options(), kind)
    if attempt.request.purpose == "results" and not study.survey.inspected.any():
        raise NoTrueGrades(
            tr(
                "No object in {file} has a true (inspected) grade, so there is nothing to "
                "evaluate.",
                file=", ".join(file.table.name for file in files),
            ),
            "--column true_grade=HEADER",
            "--truth FILE",
        )
    return study


def _load(
    layout: Layout, options: ReadOptions, parsed_rows: list[ParsedRows], progress: Progress
) -> None:
    with file_errors(Path(layout.table.name)):
        body = load_body(layout.table, layout.roles, progress)
    # Added before it is complete, so that a question can still show its labels.
    parsed_rows.append(
        read_truth(
            layout.table,
            layout.roles,
            body,
            Labels(Scale(options.grades)),
            with_grades=layout.purpose != "attributes",
        )
    )
    if layout.purpose not in ("truth", "attributes") and layout.roles.has_predictions:
        read_predictions(parsed_rows[-1], body)


def _ask_which_sheet(layout: Layout) -> None:
    if rivals := layout.table.rival_sheets:
        flag = "--truth-sheet" if layout.purpose == "truth" else "--sheet"
        raise Question(
            tr(
                "{file} has more than one sheet that could be meant: {sheets}. Which is it?",
                file=layout.table.name,
                sheets=quoted(list(rivals)),
            ),
            *(option(flag, sheet) for sheet in rivals),
        )


def _about_invalid_rows(files: Iterable[ParsedRows], can_skip: bool) -> Question:
    lines: list[str | Listing] = []
    options = []
    for file in files:
        if file.invalid_rows:
            sentences, choices = file.labels.question(file.table.encoding)
            rows = [file.invalid_rows.listing()]
            lines += sentences + rows if file.labels.is_another_scale else rows + sentences
            options += choices
    return Question(lines, *dict.fromkeys(options), *["--skip-invalid"] * can_skip)
