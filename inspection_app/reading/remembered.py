"""Reading a file with the answers that were given for an earlier one with the same headers.

Roles and sheets follow from the headers. Grades do not: 1 to 4 may be the usual scale, or a scale
of 1 to 5 in a year with no 5. So grades are reused only where the labels leave no doubt.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar, get_args

from inspection_app.core.notices import Notice
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.id_questions import NOT_ANSWERED
from inspection_app.language import quoted, tr
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.reading import names
from inspection_app.reading.file_options import Purpose
from inspection_app.reading.options import WITHIN, ReadOptions
from inspection_app.reading.reader import Attempt, Request, begin, finish, signature_of
from inspection_app.reading.rows.labels import Labels, in_order
from inspection_app.reading.values.presets import PRESETS, STANDARD
from inspection_app.reading.values.scale import STANDARD_SCALE, Scale

T = TypeVar("T")


@dataclass(frozen=True)
class Doubt:
    """Says why earlier answers about grades were not used unasked."""

    sentence: str
    earlier: ReadOptions
    # What they are remembered under.
    signature: str


@dataclass(frozen=True)
class Recalled:
    """Holds an attempt to read with the remembered answers.

    With a `doubt`, the attempt was made without the earlier grades, and must be shown.
    """

    attempt: Attempt
    # Of the headers as first found, before any answer changed the sheet.
    signature: str
    doubt: Doubt | None = None


def read_with_remembered(
    request: Request,
    options: ReadOptions,
    remembered: Mapping[str, ReadOptions],
    progress: Progress = unwatched,
) -> Recalled:
    """Read the files with the answers that were given for earlier ones with the same headers.

    `remembered` holds those by signature. The answers in `options` come first.
    """
    plain = begin(request, options)
    progress(0.1)
    signature, rest = plain.signature, stage(progress, 0.1, 1)
    earlier = remembered.get(signature, options) if options == ReadOptions() else options
    known = [] if _has_grades(options) else [it for it in _signatures(plain) if it in remembered]
    graded = [it for it in known if _has_grades(remembered[it])]
    if graded:
        earlier = earlier.with_grades_of(remembered[graded[0]])
    if earlier == options:
        return Recalled(finish(plain, rest), signature)

    earlier = _renamed(earlier, {number: name for name, number in _file_numbers(plain).items()})
    attempt = finish(begin(request, earlier), rest)
    if graded and (sentence := _why_in_doubt(attempt)):
        attempt = finish(begin(request, earlier.with_grades_of(ReadOptions())), rest)
        return Recalled(attempt, signature, Doubt(sentence, earlier, graded[0]))
    if study := attempt.study:
        notices = (Notice("answers_reused"), *study.survey.notices)
        attempt.study = study.with_survey(replace(study.survey, notices=notices))
    return Recalled(attempt, signature)


def to_remember(attempt: Attempt, earlier: ReadOptions | None) -> ReadOptions:
    """Return the answers but for those decided for each file, such as its encoding or its ids."""
    options = _renamed(attempt.options, _file_numbers(attempt))
    options = replace(options, encoding=None, truth_encoding=None, matrix=None, skip_invalid=False)
    options = replace(options, survey_order=(), ids=NOT_ANSWERED, one_model=None, one_survey=False)
    # One file on the usual scale does not show that the next will be.
    if earlier and _regrades(earlier) and not _regrades(options):
        return options.with_grades_of(earlier)
    return options


def _signatures(attempt: Attempt) -> list[str]:
    """Return the files' joint signature, then each file's alone for every purpose.

    A scale holds whether the file is opened or added.
    """
    alone = [[(use, it.table.header)] for it in attempt.layouts for use in get_args(Purpose)]
    return [attempt.signature, *map(signature_of, alone)]


def _file_numbers(attempt: Attempt) -> dict[str, str]:
    """Return each file's number, under which its answers are kept: next year's has another name."""
    return {it.table.name: f"<{at}>" for at, it in enumerate(attempt.layouts, 1)}


def _renamed(options: ReadOptions, files: dict[str, str]) -> ReadOptions:
    def renamed(answers: Mapping[str, T]) -> dict[str, T]:
        split = ((key.partition(WITHIN), value) for key, value in answers.items())
        return {files.get(file, file) + mark + rest: it for (file, mark, rest), it in split}

    return replace(
        options,
        columns=renamed(options.columns),
        grades=renamed(options.grades),
        scales=renamed(options.scales),
    )


def _has_grades(options: ReadOptions) -> bool:
    return bool(options.grades or options.scales)


def _regrades(options: ReadOptions) -> bool:
    """Return whether a label that has a usual meaning was given another."""
    scales = (Scale({key.rpartition(WITHIN)[2]: it}) for key, it in options.grades.items())
    return any(it != STANDARD for it in options.scales.values()) or any(
        scale.renumbered or STANDARD_SCALE.grade_of(label) not in (None, scale.grade_of(label))
        for scale in scales
        for label in scale.answered
    )


def _why_in_doubt(attempt: Attempt) -> str | None:
    """Return why the earlier grades may not hold for these files.

    It is None if the labels are those that were answered, or mean the same either way.
    """
    unread = tr("You gave grades for the labels of an earlier file with these headers.")
    if len(attempt.parsed_rows) < len(attempt.layouts):
        return unread
    usual = STANDARD_SCALE.grade_of
    for file in attempt.parsed_rows:
        for column in file.labels:
            known = [it for it in column.counts if usual(it) is not None]
            strange = [
                it for it in {*column.counts} - {*known} if column.grades[it] != NOT_INSPECTED
            ]
            if not strange and any(usual(it) != column.grades[it] for it in known):
                return tr(
                    "{file}: column “{column}” holds {labels}. That fits the usual scale, from 1 "
                    "(normal) to 4 (emergency), but for an earlier file with these headers you "
                    "gave those labels other grades. Which scale is this file on?",
                    file=file.table.name,
                    column=column.header,
                    labels=quoted(sorted(known)),
                )
    for file in attempt.parsed_rows:
        found = {names.label_key(label) for it in file.labels for label in it.counts}
        if any(_may_be_on_another_scale(it, found) for it in file.labels):
            return tr(
                "{file} has the labels {labels}, unlike the earlier file with these headers. It "
                "may be on another scale, so your earlier grades were not used.",
                file=file.table.name,
                labels=quoted(sorted(found, key=in_order)),
            )
    # Answers for one file of several cannot be matched to it once it is opened in other company.
    columns = [it for file in attempt.parsed_rows for it in file.labels]
    are_used = any(it.scale.name or it.scale.answered for it in columns)
    return unread if _regrades(attempt.options) and columns and not are_used else None


def _may_be_on_another_scale(column: Labels, found: set[str]) -> bool:
    """Return whether earlier answers may not fit the column. `found` has all its file's labels."""
    scale, numbers = column.scale, {it for it in found if names.is_number(it)}
    is_answered = any(
        grade not in (STANDARD_SCALE.grade_of(label), None, NOT_INSPECTED)
        for label, grade in column.grades.items()
    )
    if not is_answered:
        return False
    if any(map(names.is_number, column.unknown)):
        return True
    if not scale.name:
        return not scale.answered <= found
    size = len(scale.numbers) or float("inf")
    shorter = (it.grades for it in PRESETS.values() if sum(map(str.isdigit, it.grades)) < size)
    is_narrow = bool(scale.edges) and len({*column.grades.values()} - {None, NOT_INSPECTED}) < 4
    return is_narrow or (bool(column.numbers) and any(numbers <= it.keys() for it in shorter))
