"""Several surveys: in files of their own, or told apart by a column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from inspection_app import limits
from inspection_app.core.arrays import Ints
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.study.column import Column
from inspection_app.core.study.stock import NO_ID
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.core.study.survey_names import likely_name, renamed
from inspection_app.errors import InputError
from inspection_app.language import quoted, tr, trn
from inspection_app.reading import names
from inspection_app.reading.column_roles import EXTRA, SURVEY, TRUE
from inspection_app.reading.columns.header import header_as_written
from inspection_app.reading.columns.roles import Roles
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.question import Answer, MaybeSurveys, Question
from inspection_app.reading.rows.assembly import assemble
from inspection_app.reading.rows.parsed_rows import ParsedRows
from inspection_app.reading.values.survey_order import are_times, in_order_of_time
from inspection_app.typed_options import option


def place_rows(
    files: Sequence[ParsedRows], given: Sequence[str], order: Sequence[str]
) -> list[str]:
    """Give each row its survey, and return their names, oldest first. Empty with no surveys.

    `given` names each file's survey. From here on, an id has another number in each survey, so
    that it is joined and checked within its own.
    """
    if given:
        found = _place_files(files, given)
    elif any(file.survey_names for file in files):
        found = _place_by_column(files, order)
    else:
        return []
    if len(found) > 1:
        _number_ids_apart(files, len(found))
    return found


def by_survey(files: Sequence[ParsedRows], given: Sequence[str]) -> list[Sequence[ParsedRows]]:
    """Return the files that are given as one survey together, or else all of them."""
    keys = [*map(_key, given)]
    each = (
        [it for it, key in zip(files, keys, strict=True) if key == own]
        for own in dict.fromkeys(keys)
    )
    return [*each] or [files]


def assemble_surveys(
    files: Sequence[ParsedRows],
    truth: ParsedRows | None,
    surveys: Sequence[str],
    options: ReadOptions,
) -> Study:
    study: Study | None = None
    for place, name in enumerate(surveys):
        own, own_truth = _rows_of(files, place), _rows_of([truth] if truth else [], place)
        if all(file.invalid_rows.mask.all() for file in own):
            raise InputError(tr("Survey “{survey}” has no row that can be used.", survey=name))
        table = assemble(own, next(iter(own_truth), None), options)
        if place < len(surveys) - 1 and not table.survey.inspected.any():
            raise InputError(
                tr(
                    "Survey “{survey}” has no inspected grade. Only the latest may still await "
                    "its grades.",
                    survey=name,
                )
            )
        table, answers = renamed(table, [name]), TableAnswers(ids=options.ids, by_name=True)
        study = table if study is None else add_table(study, table, answers).study
    assert study is not None
    return study


def check_for_surveys(files: Sequence[ParsedRows]) -> None:
    """Raise if ids have two grades, and a column of years or dates would explain that."""
    for file in files:
        candidates = {
            header: column
            for header, column in file.extras.items()
            if header not in file.roles.given and 1 < len(column.texts) <= limits.MAX_SURVEYS
        }
        if file.id_numbers is None or not candidates or not (count := _regraded(file)):
            continue
        for header, column in candidates.items():
            if _could_name_surveys(file, header, column, count):
                raise _column_question(file, header, column, count)


def check_files_for_surveys(files: Sequence[ParsedRows]) -> None:
    """Raise if files differ on an id's grade, since they may be from different times."""
    rivals = [it for it in files if "conflicting_truth" in it.invalid_rows.causes]
    if len(rivals) < 2:
        return
    sentence = tr(
        "The same ids have other grades in {files}. Are these surveys from different times?",
        files=quoted([it.table.name for it in rivals], 4),
    )
    named = likely_surveys([it.table.name for it in files])
    raise MaybeSurveys(
        sentence,
        " ".join(option("--survey", f"{name}={files[at].table.name}") for at, name in named),
        Answer(tr("No: show the rows that differ"), ReadOptions(one_survey=True)),
    )


def by_year(roles: Roles) -> list[Roles]:
    """Return the roles for each survey of a table that has a column of grades for each.

    That is one in which the user gave several columns the survey's role. A model's output belongs
    to the latest. Any other table has only its own roles.
    """
    years = roles.headers(SURVEY)
    if len(years) < 2 or roles.header(TRUE):
        return [roles]
    latest = (in_order_of_time(years) or years)[-1]
    return [
        replace(
            roles,
            by_header=roles.by_header | {year: TRUE},
            models=roles.models if year == latest else [],
            year=year,
        )
        for year in years
    ]


def likely_surveys(files: Sequence[str]) -> list[tuple[int, str]]:
    """Return each file's place and a name for its survey, in the order that those names suggest."""
    likely = [*map(likely_name, files)]
    if len({*likely}) == 1:
        return [*enumerate(files)]
    order = in_order_of_time([*dict.fromkeys(likely)]) or likely
    return sorted(enumerate(likely), key=lambda it: order.index(it[1]))


def _number_ids_apart(files: Sequence[ParsedRows], surveys: int) -> None:
    keys = []
    for file in files:
        if file.id_numbers is None:
            raise Question(
                tr(
                    "{file} has no id column, such as object_id. Surveys are matched by id, "
                    "never by row.",
                    file=file.table.name,
                ),
                "--column object_id=HEADER",
            )
        assert file.survey_of is not None
        keys.append(file.id_numbers * surveys + file.survey_of)
    numbers = pd.factorize(np.concatenate(keys))[0].astype(np.int32)
    ends = np.cumsum([*map(len, keys)])
    for file, own in zip(files, np.split(numbers, ends[:-1]), strict=True):
        file.id_numbers = np.where(file.id_numbers == NO_ID, NO_ID, own)


def _place_files(files: Sequence[ParsedRows], given: Sequence[str]) -> list[str]:
    found = _distinct(given)
    limits.check_surveys(files[0].table.name, len(found))
    for file, name in zip(files, given, strict=True):
        if header := file.roles.header(SURVEY):
            raise Question(
                tr(
                    "{file} is given as one survey, but its column “{column}” names surveys too.",
                    file=file.table.name,
                    column=header,
                ),
                Answer(tr("Keep it as an extra column"), ReadOptions(columns={header: EXTRA})),
            )
        file.survey_of = np.full(len(file.rows), _places([name], found)[0])
    return found


def _place_by_column(files: Sequence[ParsedRows], order: Sequence[str]) -> list[str]:
    written: list[tuple[ParsedRows, Column]] = []
    for file in files:
        if file.survey_names is None:
            raise Question(
                tr("{file} has no survey column, as the other files do.", file=file.table.name),
                "--column survey=HEADER",
            )
        written.append((file, file.survey_names))
    in_valid_rows = (it.take(~file.invalid_rows.mask).compacted() for file, it in written)
    found = _distinct([text for column in in_valid_rows for text in column.texts])
    limits.check_surveys(files[0].table.name, len(found))
    found = _ordered(found, order)
    for file, column in written:
        # An object that awaits inspection has no date yet, and belongs to the latest survey.
        undated = ~column.filled & ((file.true != NOT_INSPECTED) | (not found))
        file.invalid_rows.add(undated, "no_survey", file.roles.headers(SURVEY)[0])
        file.survey_of = _places(column.texts.tolist(), found)[column.codes]
    return found


def _ordered(found: list[str], order: Sequence[str]) -> list[str]:
    if not order and (in_time := in_order_of_time(found)) is not None:
        return in_time
    if sorted(map(_key, order)) == sorted(map(_key, found)):
        return [found[at] for at in _places(order, found)]
    raise Question(
        tr(
            "The surveys are {surveys}. Which came first? A wrong order reverses the changes.",
            surveys=quoted(found),
        ),
        *(
            Answer(" → ".join(it), ReadOptions(survey_order=tuple(it)))
            for it in (found, found[::-1])
        ),
    )


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _distinct(written: Sequence[str]) -> list[str]:
    """Return each name once, in its first spelling, and leave out the blank."""
    found: dict[str, str] = {}
    for name in written:
        found.setdefault(_key(name), " ".join(name.split()))
    return [*filter(None, found.values())]


def _places(written: Sequence[str], found: Sequence[str]) -> Ints:
    place = {_key(name): at for at, name in enumerate(found)}
    return np.array([place.get(_key(name), len(found) - 1) for name in written], np.int32)


def _rows_of(files: Sequence[ParsedRows], survey: int) -> list[ParsedRows]:
    parts = ((file, np.asarray(file.survey_of == survey)) for file in files)
    return [file.where(own) for file, own in parts if own.any()]


def _regraded(file: ParsedRows, within: Column | None = None) -> int:
    """Count the ids that have two grades; with `within`, two under one of its values."""
    assert file.id_numbers is not None
    told = (file.id_numbers != NO_ID) & (file.true != NOT_INSPECTED) & ~file.invalid_rows.mask
    keys = file.id_numbers[told]
    if within is not None:
        keys = pd.factorize(keys.astype(np.int64) * len(within.texts) + within.codes[told])[0]
    if not len(keys) or np.bincount(keys).max() == 1:
        return 0
    seen = np.zeros((4, int(keys.max()) + 1), np.bool_)
    seen[file.true[told], keys] = True
    return int((seen.sum(axis=0, dtype=np.int8) > 1).sum())


def _could_name_surveys(file: ParsedRows, header: str, column: Column, regraded: int) -> bool:
    """Return whether the column could name surveys, and so explain the ids with two grades.

    It could by its header; or by its years or dates, if many ids stand under more than one of them.
    """
    assert file.id_numbers is not None
    is_named = names.is_survey(header_as_written(header))
    if not (is_named or are_times(_distinct(column.texts.tolist()))):
        return False
    pairs = file.id_numbers.astype(np.int64) * len(column.texts) + column.codes
    is_revisited = len(pd.unique(pairs)) >= 1.2 * len(pd.unique(file.id_numbers))
    return (is_named or is_revisited) and 2 * _regraded(file, column) <= regraded


def _column_question(file: ParsedRows, header: str, column: Column, regraded: int) -> Question:
    values = _distinct(column.texts.tolist())
    sentence = trn(
        "{file}: {n} id has more than one true grade, under different values of “{column}”: "
        "{values}. Are these surveys from different times?",
        "{file}: {n} ids have more than one true grade, under different values of “{column}”: "
        "{values}. Are these surveys from different times?",
        regraded,
        file=file.table.name,
        column=header,
        values=quoted(in_order_of_time(values) or values, 5),
    )
    return Question(
        sentence,
        Answer(tr("Yes, they are surveys"), ReadOptions(columns={header: SURVEY})),
        Answer(tr("No: judge each object by its worst row"), ReadOptions(columns={header: EXTRA})),
    )
