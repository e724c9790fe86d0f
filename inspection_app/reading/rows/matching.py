"""Everything that goes by id: joining inspected grades, and matching objects across models."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from inspection_app import id_questions
from inspection_app.core.arrays import Ints, Texts
from inspection_app.core.notices import Notice
from inspection_app.core.study.ids import UNKNOWN, Matches
from inspection_app.core.study.right_table import match_table, respelling_notice
from inspection_app.core.study.stock import NO_ID, Stock
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.id_questions import IdAnswers
from inspection_app.language import quoted, tr
from inspection_app.reading.column_roles import ID, TRUE
from inspection_app.reading.question import Question
from inspection_app.reading.rows.parsed_rows import IdPool, ParsedRows


def number_ids(files: Sequence[ParsedRows], answers: IdAnswers) -> None:
    """Give each id a number, the same in every file, and the spelling of its first file."""
    known, first, used = None, None, 0
    known_numbers: Ints = np.empty(0, np.int32)
    for file, pool in ((it, it.id_pool) for it in files if it.id_pool):
        numbers = _id_numbers(pool.texts, pool.hashes)
        numbers[numbers != NO_ID] += used
        used += len(numbers)
        for own, table in _tables_in(file, pool, is_alone=len(files) == 1):
            if known is None or first is None:
                known, known_numbers, first = table, numbers[own], file
                continue
            matches = _matched(known, first, table, file, answers)
            is_known, near = matches.places != UNKNOWN, matches.near
            numbers[own[is_known]] = known_numbers[matches.places[is_known]]
            assert known.ids is not None
            if len(near):
                meant = known.ids[matches.places[near]]
                file.notices.append(
                    respelling_notice(file.table.name, pool.texts[own[near]], meant)
                )
                pool.texts[own[near]] = meant
                file.ids = pool.for_each_row(pool.texts)
            if len(new := own[~is_known]):
                places = np.append(np.arange(known.size), np.full(len(new), UNKNOWN))
                known = known.take(places, np.concatenate([known.ids, pool.texts[new]]))
                known_numbers = np.append(known_numbers, numbers[new])
        file.id_numbers = pool.for_each_row(numbers)


def _matched(
    known: Stock, first: ParsedRows, table: Stock, file: ParsedRows, answers: IdAnswers
) -> Matches:
    try:
        return match_table(known, table, file.table.name, answers, is_intact=file is first)
    except id_questions.StockCountsRows as error:  # unlike a project, that file can be read again
        raise id_questions.which_column(first.table.name, error.counter, [error.column]) from None


def _tables_in(file: ParsedRows, pool: IdPool, *, is_alone: bool) -> Iterator[tuple[Ints, Stock]]:
    """Yield the ids to match, by their places in the pool: each model's apart, if those differ."""
    parts, rows = [np.arange(len(pool.texts))], np.arange(len(pool.texts))
    if pool.places is not None:
        rows[pool.places] = np.arange(len(pool.places))
        if np.bincount(pool.places).min() < len(file.model_names):
            models = range(len(file.model_names))
            parts = [pd.unique(pool.places[file.model_of == it]) for it in models]
    for own in () if is_alone and len(parts) == 1 else parts:
        columns = {name: it.take(rows[own]) for name, it in file.extras.items()}
        yield (
            own,
            Stock(
                len(own),
                pool.texts[own] if len(parts) > 1 else pool.texts,
                None,
                columns,
                file.row_counter,
            ),
        )


def _id_numbers(ids: Texts, hashes: Ints) -> Ints:
    # Sorting hashes shows that all ids differ in half the time and memory of a hash table.
    maybe_empty = np.flatnonzero(hashes == hash(""))
    hashes.sort()
    if (hashes[1:] != hashes[:-1]).all():
        numbers = np.arange(len(ids), dtype=np.int32)
    else:
        numbers = pd.factorize(ids)[0].astype(np.int32)
    numbers[maybe_empty[ids[maybe_empty] == ""]] = NO_ID
    return numbers


def join_truth(files: Sequence[ParsedRows], truth: ParsedRows) -> None:
    """Give each prediction the inspected grade, and the other columns, of its id."""
    assert truth.id_numbers is not None
    assert truth.ids is not None
    size = _id_count([*files, truth])
    truth.invalid_rows.add(truth.id_numbers == NO_ID, "no_id", truth.roles.headers(ID)[0])
    _mark_conflicts([truth], _differing(_grades_seen(truth, size)))
    # A row with a grade wins over a row of the same id without one.
    usable = np.flatnonzero(~truth.invalid_rows.mask)
    usable = usable[np.argsort(truth.true[usable] != NOT_INSPECTED, kind="stable")]
    row_of = np.full(size, -1)
    row_of[truth.id_numbers[usable]] = usable

    predicted = np.zeros(size, np.bool_)
    for file in files:
        assert file.id_numbers is not None
        assert file.ids is not None
        file.invalid_rows.add(file.id_numbers == NO_ID, "no_id", file.roles.headers(ID)[0])
        predicted[file.id_numbers] = True
        rows = row_of[file.id_numbers]
        matched = rows >= 0
        if len(usable) and not matched.any():
            raise Question(
                tr(
                    "No id in {file} ({ids}) matches one in {truth} ({truth_ids}). Ids must be "
                    "written the same way in both.",
                    file=file.table.name,
                    ids=quoted(file.ids[:4].tolist(), 3),
                    truth=truth.table.name,
                    truth_ids=quoted(truth.ids[:4].tolist(), 3),
                ),
                "--column object_id=HEADER",
                *(it.other_encoding for it in (file, truth) if it.has_code_page),
            )
        file.true = np.where(matched, truth.true[rows], NOT_INSPECTED).astype(np.int8)
        file.true_labels = truth.true_labels and truth.true_labels.take_or_blank(rows)
        for header, values in truth.extras.items():
            name = f"{header} ({truth.table.name})" if header in file.extras else header
            file.extras[name] = values.take_or_blank(rows)
        if truth.locations is not None:
            told = np.where(matched, truth.locations[:, rows], np.nan)
            own = told if file.locations is None else file.locations
            file.locations = np.where(np.isnan(own), told, own)
        named = {"truth": truth.table.name}
        uninspected = file.ids[~matched & (file.id_numbers != NO_ID)]
        _note_unmatched(file, uninspected, "no_inspection", named)
        if column := file.roles.overridden:
            details = {**named, "file": file.table.name, "column": column}
            file.notices.append(Notice("truth_replaced", details=details))
    unpredicted = usable[~predicted[truth.id_numbers[usable]]]
    _note_unmatched(truth, truth.ids[unpredicted], "no_prediction", {})


def check_added(file: ParsedRows) -> None:
    """Mark the rows with no id, and the ids with two grades, in a table with no predictions.

    In such a table a row means nothing without an id, and an id can have one grade only.
    """
    if file.id_numbers is not None and not file.outputs:
        file.invalid_rows.add(file.id_numbers == NO_ID, "no_id", file.roles.headers(ID)[0])
        _mark_conflicts([file], _differing(_grades_seen(file, _id_count([file]))))


def check_truth_agrees(files: Sequence[ParsedRows]) -> None:
    """Mark an id whose true grade differs between models as invalid in all of them."""
    having = [file for file in files if file.id_numbers is not None]
    if sum(len(file.model_names) for file in having) < 2:
        return
    size = _id_count(having)
    # An id may be repeated within a model, with other grades: then the models' sets must agree.
    first, differs = np.zeros(size, np.uint8), np.zeros(size, np.bool_)
    for file in having:
        for model in range(len(file.model_names)):
            seen = _grades_seen(file, size, model)
            differs |= (seen != 0) & (first != 0) & (seen != first)
            first = np.where(first == 0, seen, first)
    _mark_conflicts(having, differs)


def _id_count(files: Sequence[ParsedRows]) -> int:
    """Return the size of an array indexed by id number, with a spare last place for NO_ID."""
    return max(int(file.id_numbers.max()) for file in files if file.id_numbers is not None) + 2


def _grades_seen(file: ParsedRows, size: int, model: int = 0) -> np.ndarray:
    """Return, for each id, a bit for each true grade that the model's rows give it."""
    assert file.id_numbers is not None
    own = np.flatnonzero(file.model_of == model)
    own = own[(file.true[own] != NOT_INSPECTED) & ~file.invalid_rows.mask[own]]
    seen = np.zeros(size, np.uint8)
    np.bitwise_or.at(seen, file.id_numbers[own], (1 << file.true[own]).astype(np.uint8))
    seen[NO_ID] = 0
    return seen


def _differing(seen: np.ndarray) -> np.ndarray:
    return np.asarray(np.bitwise_count(seen) > 1)


def _mark_conflicts(files: Sequence[ParsedRows], differs: np.ndarray) -> None:
    for file in files:
        if file.id_numbers is not None and file.ids is not None and differs.any():
            column = file.roles.header(TRUE) or TRUE
            described = _describer(file.ids, file.true)
            file.invalid_rows.add(differs[file.id_numbers], "conflicting_truth", column, described)


def _describer(ids: Texts, true: Ints) -> Callable[[Ints], np.ndarray]:
    grades = np.array([": 1", ": 2", ": 3", ": 4", ""], object)
    return lambda at: ids[at] + grades[true[at]]


def _note_unmatched(file: ParsedRows, ids: Texts, code: str, details: dict[str, str]) -> None:
    file.unmatched_ids = tuple(pd.unique(ids).tolist())
    if file.unmatched_ids:
        listed = {"file": file.table.name, "ids": quoted(list(file.unmatched_ids[:11]))}
        file.notices.append(Notice(code, len(file.unmatched_ids), {**details, **listed}))
