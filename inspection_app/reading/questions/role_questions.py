"""Asking about a role that has no column, or more than one."""

from collections.abc import Sequence

from inspection_app.errors import InputError
from inspection_app.language import quoted, shortened, tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import (
    EXTRA,
    ID,
    MODEL,
    PREDICTED,
    PROBABILITIES,
    SCORE,
    SURVEY,
    TRUE,
    role_name,
)
from inspection_app.reading.columns.header import header_as_written
from inspection_app.reading.columns.probability_columns import ProbabilitySet
from inspection_app.reading.columns.roles import Roles
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.question import (
    Answer,
    Aside,
    NoPredictions,
    NoTrueGrades,
    Question,
    with_role,
)
from inspection_app.reading.values.scale import STANDARD_SCALE, is_usual_grade
from inspection_app.reading.values.survey_order import are_times


def check_roles(roles: Roles, options: FileOptions) -> None:
    file, purpose = options.name, options.purpose
    if len(roles.by_header) == 1 and not roles.headers(TRUE, PREDICTED):
        raise InputError(
            tr(
                "{file} has only one column, {column}. A table needs the true grade and the "
                "model's, parted by a comma, semicolon, tab or pipe.",
                file=file,
                column=quoted(list(roles.by_header)),
            )
        )
    _check_rivals(roles, options)

    truth = roles.header(TRUE)
    if not truth and purpose in ("results", "truth", "added"):
        _ask_about_parts(roles, options)
        _ask_about_years(roles, options)
    if not truth and purpose in ("results", "truth"):
        raise (NoTrueGrades if purpose == "results" else Question)(
            _with_columns(
                tr(
                    "{file} has no column of true (inspected) grades, such as true_grade.",
                    file=file,
                ),
                roles,
            ),
            *(
                with_role(
                    tr("“{column}” is the true grade", column=shortened(it, 30)),
                    TRUE,
                    [it],
                    options,
                )
                for it in roles.headers(EXTRA)
                if names.may_be_true_grades(it) and not roles.models
            ),
            # With scores alone, the model can still be tested.
            *(
                with_role(
                    tr("Nothing is inspected yet: “{column}” is a score", column=shortened(it, 30)),
                    SCORE,
                    [it],
                    options,
                )
                for it in roles.headers(EXTRA)
                if names.may_be_an_opinion(it) and purpose == "results" and not roles.models
            ),
            "--column true_grade=HEADER",
            *(["--truth FILE"] if purpose == "results" else []),
        )
    if truth and is_usual_grade(header_as_written(truth)):
        raise Question(
            tr("{file} seems to have no header: its first row holds grades. Add one.", file=file)
        )
    # A register opened by itself is read first, so that its grades can be shown.
    if purpose in ("predictions", "new") and not roles.models:
        raise no_predictions(file, roles)
    stands_alone = purpose in ("results", "new") or (purpose == "added" and roles.models)
    if not stands_alone and not roles.header(ID):
        raise Question(
            _with_columns(
                tr(
                    "{file} has no id column, such as object_id. Tables are matched "
                    "by id, never by row.",
                    file=file,
                ),
                roles,
            ),
            "--column object_id=HEADER",
        )


def as_score(header: str, options: FileOptions) -> Answer:
    text = tr("“{column}” is the model's score", column=shortened(header, 30))
    return with_role(text, SCORE, [header], options)


def no_predictions(
    file: str, roles: Roles, *more: str, answers: Sequence[Answer] = (), scores: Sequence[str] = ()
) -> NoPredictions:
    lacks = tr(
        "{file} has no column with the model's grade, such as predicted_grade, and no score or "
        "probabilities.",
        file=file,
    )
    if scores:
        lacks = tr("{file}: is a model's score in {columns}?", file=file, columns=quoted([*scores]))
    return NoPredictions(
        [*_with_columns(lacks, roles), *more],
        *answers,
        "--column predicted_grade=HEADER",
        "--column score=HEADER",
        " ".join(f"--column {role}=HEADER" for role in PROBABILITIES),
    )


def _with_columns(sentence: str, roles: Roles) -> list[str]:
    columns = quoted([*roles.by_header], 15)
    return [sentence, Aside(tr("Its columns are {columns}.", columns=columns))]


def _check_rivals(roles: Roles, options: FileOptions) -> None:
    groups = [(role, roles.headers(role)) for role in (ID, MODEL, TRUE, PREDICTED, SURVEY)]
    groups = [(role, it) for role, it in groups if not _were_all_meant(role, it, roles)]
    for found in roles.probability_sets:
        for grade, role in enumerate(PROBABILITIES):
            rivals = [name for name, it in found.grades.items() if it == grade]
            if not _share_a_grade(rivals, found):
                groups.append((role, rivals))
    for role, rivals in groups:
        if len(rivals) > 1:
            answers = [with_role(shortened(it, 30), role, [it], options) for it in rivals]
            together = {
                PREDICTED: tr("All, as several models"),
                TRUE: tr("The worst of them"),
                ID: tr("All of them together"),
            }
            if role in together:
                answers.append(with_role(together[role], role, rivals, options))
            raise Question(
                tr(
                    "{file} has more than one column that could be “{role}”: {columns}. "
                    "Which is it?",
                    file=options.name,
                    role=role_name(role),
                    columns=quoted(rivals),
                ),
                *answers,
            )


def _were_all_meant(role: str, headers: list[str], roles: Roles) -> bool:
    """Return whether the role's columns were all meant, and so are no rivals.

    They may be models side by side, the parts of a model's name or of an id, or the parts of a
    structure.
    """
    paired = [it.predicted for it in roles.models if it.probabilities and it.probabilities.stem]
    unsettled = [it for it in headers if it not in roles.given and it not in paired]
    most_unsettled = 1 if role == PREDICTED else 0
    return (role != SURVEY or bool(roles.year)) and len(unsettled) <= most_unsettled


def _share_a_grade(rivals: list[str], found: ProbabilitySet) -> bool:
    """Return whether the rivals are the probabilities of different labels, to be added."""
    labels = {found.labels.get(name, "") for name in rivals}
    standard = [label for label in labels if STANDARD_SCALE.grade_in_header(label) is not None]
    renamed = len(standard) <= 1 or all(label.isdigit() for label in labels)
    return len(labels - {""}) == len(rivals) and renamed


def _ask_about_parts(roles: Roles, options: FileOptions) -> None:
    parts = [it for it in roles.headers(EXTRA) if names.is_part(it) and it not in roles.given]
    if len(parts) > 1:
        answers = [with_role(tr("The true grade is the worst of them"), TRUE, parts, options)]
        if options.purpose == "added":
            answers.append(with_role(tr("Keep them as extra columns"), EXTRA, parts, options))
        raise Question(
            tr(
                "{file} has no column of true (inspected) grades, but it rates the parts of each "
                "structure: {columns}.",
                file=options.name,
                columns=quoted(parts),
            ),
            *answers,
            "--column true_grade=HEADER",
        )


def _ask_about_years(roles: Roles, options: FileOptions) -> None:
    years = [it for it in roles.headers(EXTRA) if are_times([it]) and it not in roles.given]
    if len(years) > 1 and options.purpose == "results":
        raise NoTrueGrades(
            tr(
                "{file} has no column of true (inspected) grades, but it has one for each year: "
                "{columns}.",
                file=options.name,
                columns=quoted(years),
            ),
            with_role(tr("Each holds a survey's grades"), SURVEY, years, options),
            "--column true_grade=HEADER",
        )
