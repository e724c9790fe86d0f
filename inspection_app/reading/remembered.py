"""Reading a file with the answers that were given for an earlier one with the same headers.

Roles and sheets follow from the headers. Grades do not: 1 to 4 may be the usual scale, or a scale
of 1 to 5 in a year with no 5. So grades are reused only where the labels leave no doubt.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import get_args

from inspection_app.core.notices import Notice
from inspection_app.language import tr
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.reading import names
from inspection_app.reading.options import ReadOptions, quoted
from inspection_app.reading.reader import Attempt, Request, begin, finish, signature_of
from inspection_app.reading.roles import Purpose


@dataclass(frozen=True)
class Doubt:
    """Why earlier answers about grades were not used unasked."""

    sentence: str
    earlier: ReadOptions
    # What they are remembered under.
    signature: str


@dataclass(frozen=True)
class Recalled:
    """With a `doubt`, the attempt was made without the earlier grades, and must be shown."""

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
    """`remembered` holds earlier answers by signature. Those in `options` come first."""
    plain = begin(request, options)
    progress(0.1)
    signature, rest = plain.signature, stage(progress, 0.1, 1)
    earlier = remembered.get(signature, options) if options == ReadOptions() else options
    graded = [it for it in _signatures(plain) if it in remembered and remembered[it].grades]
    if graded and not options.grades:
        earlier = replace(earlier, grades=remembered[graded[0]].grades)
    if earlier == options:
        return Recalled(finish(plain, rest), signature)

    attempt = finish(begin(request, earlier), rest)
    if graded and (sentence := _why_in_doubt(attempt)):
        attempt = finish(begin(request, replace(earlier, grades={})), rest)
        return Recalled(attempt, signature, Doubt(sentence, earlier, graded[0]))
    if study := attempt.study:
        notices = (Notice("answers_reused"), *study.survey.notices)
        attempt.study = study.with_survey(replace(study.survey, notices=notices))
    return Recalled(attempt, signature)


def to_remember(attempt: Attempt, earlier: ReadOptions | None) -> ReadOptions:
    """Leaving rows out, and an encoding, are decided afresh for each file."""
    options = attempt.options
    grades = options.grades
    # One file on the usual scale does not show that the next will be.
    if earlier and _regraded(earlier.grades) and not _regraded(grades):
        grades = earlier.grades
    return ReadOptions(
        sheets=options.sheets,
        truth_sheet=options.truth_sheet,
        columns=options.columns,
        grades=grades,
    )


def _signatures(attempt: Attempt) -> list[str]:
    """The files' own, then each file's alone: a scale holds whether it is opened or added."""
    alone = [[(use, it.table.header)] for it in attempt.layouts for use in get_args(Purpose)]
    return [attempt.signature, *map(signature_of, alone)]


def _regraded(grades: Mapping[str, int | None]) -> bool:
    """Whether a label that has a usual meaning was given another."""
    scale = names.Scale(grades)
    return scale.renumbered or any(
        names.STANDARD_SCALE.grade_of(it) not in (None, scale.grade_of(it)) for it in grades
    )


def _why_in_doubt(attempt: Attempt) -> str | None:
    """None if the labels are those that were answered, or mean the same either way."""
    grades, usual = attempt.options.grades, names.STANDARD_SCALE.grade_of
    scale = names.Scale(grades)
    if not attempt.parsed_rows:
        return tr("You gave grades for the labels of an earlier file with these headers.")
    for file in attempt.parsed_rows:
        for column, labels in file.labels.by_column.items():
            known = [it for it in labels if usual(it) is not None]
            strange = [it for it in labels - {*known} if (scale.grade_of(it) or 0) >= 0]
            if not strange and any(usual(it) != scale.grade_of(it) for it in known):
                return tr(
                    "{file}: column “{column}” holds {labels}. That fits the usual scale, from 1 "
                    "(normal) to 4 (emergency), but for an earlier file with these headers you "
                    "gave those labels other grades. Which scale is this file on?",
                    file=file.table.name,
                    column=column,
                    labels=quoted(sorted(known)),
                )
    answered = {names.label_key(it) for it, grade in grades.items() if grade}
    for file in attempt.parsed_rows:
        found = {names.label_key(it) for it in file.labels.counts}
        own = {it for it in found if usual(it) != scale.grade_of(it) and it in answered}
        if own and (answered - found or file.labels.is_another_scale):
            return tr(
                "{file} has the labels {labels}, where an earlier file with these headers had "
                "{earlier}. It may be on another scale, so your earlier grades were not used.",
                file=file.table.name,
                labels=quoted(sorted(found)),
                earlier=quoted(sorted(answered)),
            )
    return None
