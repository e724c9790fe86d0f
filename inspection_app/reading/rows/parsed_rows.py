"""One table's rows as arrays, with the invalid ones marked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from inspection_app import limits
from inspection_app.core.arrays import Floats, Ints, Mask, Texts, in_text_blocks
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column, stacked
from inspection_app.core.study.ids import BETWEEN_PARTS, DAMAGED
from inspection_app.core.study.survey import NOT_INSPECTED, ScoreScale
from inspection_app.errors import InputError
from inspection_app.language import quoted, tr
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
)
from inspection_app.reading.columns.roles import ModelColumns, Roles
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.table import ERROR, Table, Wanted, is_empty
from inspection_app.reading.rows.extra_columns import extra_columns
from inspection_app.reading.rows.invalid_rows import InvalidRows
from inspection_app.reading.rows.labels import Labels
from inspection_app.reading.rows.not_data import mark_rows_that_are_not_data

_BLOCK = 4_096
_strip = np.frompyfunc(str.strip, 1, 1)


@dataclass(frozen=True)
class Output:
    """Holds what one model's columns say: its grades, and any probabilities or score."""

    grades: Ints
    probabilities: Floats | None = None
    # For each of the file's `model_names`.
    has_probabilities: Mask | None = None
    columns: ModelColumns | None = None
    scores: Floats | None = None
    score_scale: ScoreScale | None = None

    def where(self, chosen: Mask) -> "Output":
        probabilities = None if self.probabilities is None else self.probabilities[:, chosen]
        scores = None if self.scores is None else self.scores[chosen]
        return replace(self, grades=self.grades[chosen], probabilities=probabilities, scores=scores)


@dataclass(frozen=True)
class Numbering:
    """Describes probability columns whose numbers are not their grades, as "prob_0" to "prob_3"."""

    # Each header's number, and each number's grade as an index.
    numbers: dict[str, str]
    grades: dict[str, int]
    # Whether the labels agree better with these numbers than with the usual scale.
    labels_follow: bool
    # Whether the true grades clearly say otherwise than the model's.
    is_contested: bool = False


@dataclass(frozen=True)
class IdPool:
    """Holds a file's ids for numbering: without the repeats, where those are known already."""

    texts: Texts
    hashes: Ints
    # Each row's place in `texts`. None where every row has its own.
    places: Ints | None = None

    def for_each_row(self, values: np.ndarray) -> np.ndarray:
        return values if self.places is None else values[self.places]


@dataclass
class ParsedRows:
    table: Table
    roles: Roles
    options: FileOptions
    invalid_rows: InvalidRows
    rows: Ints
    true: Ints
    ids: Texts | None
    id_pool: IdPool | None
    # Each row's index into `model_names`, which are in the file's order.
    model_of: Ints
    model_names: list[str]
    extras: dict[str, Column]
    notices: list[Notice]
    # One for each column of grades.
    labels: list[Labels] = field(default_factory=list)
    true_labels: Column | None = None
    # By the model's header; several for models side by side.
    outputs: dict[str, Output] = field(default_factory=dict)
    numbering: Numbering | None = None
    unmatched_ids: tuple[str, ...] = ()
    # A number for each id, shared by all the files that are read together.
    id_numbers: Ints | None = None
    # The survey column as written, and each row's survey by its place among all the files'.
    survey_names: Column | None = None
    survey_of: Ints | None = None
    # Of rows that are parts: their own true grades, where `true` has their objects'.
    own_grades: Ints | None = None
    # As in `Stock`.
    locations: Floats | None = None

    def where(self, chosen: Mask) -> "ParsedRows":
        """Return the chosen rows alone. Call it only once all rows are checked."""
        if chosen.all():
            return self
        ids = None if self.ids is None else self.ids[chosen]
        own_ids = set(ids.tolist()) if self.unmatched_ids and ids is not None else set()
        return replace(
            self,
            invalid_rows=self.invalid_rows.where(chosen),
            rows=self.rows[chosen],
            true=self.true[chosen],
            ids=ids,
            model_of=self.model_of[chosen],
            extras={name: it.take(chosen).compacted() for name, it in self.extras.items()},
            true_labels=self.true_labels and self.true_labels.take(chosen),
            outputs={name: it.where(chosen) for name, it in self.outputs.items()},
            locations=None if self.locations is None else self.locations[:, chosen],
            own_grades=None if self.own_grades is None else self.own_grades[chosen],
            unmatched_ids=tuple(it for it in self.unmatched_ids if it in own_ids),
            id_numbers=None if self.id_numbers is None else self.id_numbers[chosen],
        )

    @property
    def row_counter(self) -> str:
        """Return the ids' header if they seem only to count rows, or else an empty text."""
        header, pool = self.roles.header(ID) or "", self.id_pool
        is_counter = pool and self.roles.id_is_unconfirmed and names.counts_rows(header, pool.texts)
        return header if is_counter else ""

    @property
    def has_parts(self) -> bool:
        return bool(self.options.all.parts) and self.options.purpose != "attributes"

    @property
    def has_code_page(self) -> bool:
        return not (self.table.encoding or "utf").startswith("utf")

    @property
    def other_encoding(self) -> str:
        """Return the option to try where the text looks garbled."""
        flag = "--truth-encoding" if self.options.purpose == "truth" else "--encoding"
        return f"{flag} {'utf_8' if self.table.encoding == 'cp1251' else 'cp1251'}"

    def read_grades(self, body: pd.DataFrame, header: str) -> Ints:
        self.labels.append(Labels(header, self.options.scale(header)))
        return self.labels[-1].read(body[header], self.invalid_rows)


def load_body(table: Table, roles: Roles) -> pd.DataFrame:
    """Load the rows that are not blank, under their headers. Columns past those go by number."""
    place = {header: at for at, header in enumerate(table.header)}
    numbers = {place[header] for header in roles.headers(*PROBABILITIES, SCORE)}
    grades = {place[header] for header in roles.headers(TRUE, PREDICTED)}
    labels = grades | {place[header] for header in roles.headers(MODEL, SURVEY)}
    body = table.load(Wanted(numbers, labels, grades))
    # The cheap columns first: after them, few rows can still be blank.
    first, *others = sorted(range(body.shape[1]), key=lambda at: at not in labels | numbers)
    blank = np.flatnonzero(is_empty(body[first]))
    for at in others:
        blank = blank[is_empty(body[at].iloc[blank])] if len(blank) else blank
    if len(blank) == len(body):
        raise InputError(tr("{file} has a header but no rows of data.", file=table.name))
    body = body.drop(body.index[blank]) if len(blank) else body
    return body.rename(columns=dict(enumerate(table.header)))


def parse_rows(table: Table, roles: Roles, options: FileOptions, body: pd.DataFrame) -> ParsedRows:
    """Parse all of a table but what the models said, and mark its invalid rows."""
    rows = body.index.to_numpy(np.int32)
    invalid_rows = InvalidRows(table.name, rows)
    mark_rows_that_are_not_data(table, roles, options, body, invalid_rows)
    notices = _mark_unreadable_cells(table, roles, options, body, invalid_rows)
    id_column = roles.header(ID)
    pool = None
    if id_column and len(roles.id_parts) > 1:
        parts = zip(*(body[it].tolist() for it in roles.id_parts), strict=True)
        body[id_column] = pd.Series([*map(joined_id, parts)], body.index, dtype=object)
    if id_column and roles.headers(MODEL):
        # Every model repeats the ids: from here on, one text serves them all.
        codes, distinct = pd.factorize(body[id_column].to_numpy(object))
        body[id_column] = pd.Series(distinct[codes], body.index, object, copy=False)
        codes = codes.astype(np.int32)
        pool = IdPool(*_ids(distinct), codes)
    elif id_column:
        pool = IdPool(*_ids(body[id_column].to_numpy(object)))
    if id_column and pool and not options.all.ids.are_exact:
        _mark_damaged_ids(pool, id_column, invalid_rows)
    extras, about_numbers = extra_columns(table, roles, body)
    parsed = ParsedRows(
        table,
        roles,
        options,
        invalid_rows,
        rows,
        np.full(len(rows), NOT_INSPECTED, np.int8),
        pool.for_each_row(pool.texts) if pool else None,
        pool,
        *_models(table, roles, body, invalid_rows),
        extras,
        notices + about_numbers,
    )
    if options.purpose != "attributes" and roles.header(TRUE):
        _read_true_grades(parsed, body)
    if roles.year:
        parsed.survey_names = Column(np.zeros(len(rows), np.int32), np.array([roles.year], object))
    elif options.purpose != "attributes" and (header := roles.header(SURVEY)):
        cells = body[header].cat
        parsed.survey_names = Column(cells.codes.to_numpy(), cells.categories.to_numpy(object))
    return parsed


def _read_true_grades(parsed: ParsedRows, body: pd.DataFrame) -> None:
    """Read the true grades. Of several columns, such as deck and substructure, take the worst."""
    headers, named = parsed.roles.headers(TRUE), {"file": parsed.table.name}
    grades = np.array([parsed.read_grades(body, it) for it in headers], np.int8)
    cells = [body[it].cat for it in headers]
    written = [Column(it.codes.to_numpy(), it.categories.to_numpy(object)) for it in cells]
    parsed.true, parsed.true_labels = grades.max(axis=0), written[0]
    if len(headers) > 1:
        worst = grades.argmax(axis=0) * len(body) + np.arange(len(body))
        parsed.true_labels = stacked(written).take(worst)
        parsed.notices.append(Notice("worst_of", details={**named, "columns": quoted(headers)}))
    if parsed.table.hides_errors and any(is_empty(body[it]).any() for it in headers):
        parsed.notices.append(Notice("old_workbook", details=named))


def _mark_unreadable_cells(
    table: Table, roles: Roles, options: FileOptions, body: pd.DataFrame, invalid_rows: InvalidRows
) -> list[Notice]:
    """Mark a failed formula's row invalid; in an extra column, empty the cell with a notice."""
    rows: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for (row, at), cause in table.unreadable.items():
        rows[table.header[at], cause].append(row)
    codes = {}
    for (header, cause), numbers in rows.items():
        where, cells = body.index.isin(numbers), body[header].to_numpy(object)
        if roles.by_header[header] == EXTRA:
            body[header] = pd.Series(np.where(where, "", cells), body.index, dtype=object)
            codes["error_cells" if cause == ERROR else "formulas_without_values"] = True
            continue
        # A lookup that found no inspection gives #N/A, so that one can be answered as a label.
        is_label = (cells == "#N/A") & (roles.by_header[header] == TRUE)
        if options.scale(header).was_given("#N/A"):
            where &= ~is_label
        invalid_rows.add(where, cause, header, cells.take)
        invalid_rows.not_data |= where & ~is_label
    return [Notice(code, details={"file": table.name}) for code in codes]


def joined_id(parts: Sequence[str]) -> str:
    """Return the id that these cells make together, which is empty only if all of them are."""
    return BETWEEN_PARTS.join(map(str.strip, parts)) if "".join(parts).strip() else ""


def _mark_damaged_ids(pool: IdPool, header: str, invalid_rows: InvalidRows) -> None:
    """Mark the ids such as 3.21E+17, each of which may stand for many objects."""
    if any("+" in "".join(block.tolist()) for _, block in in_text_blocks(pool.texts)):
        is_damaged = np.array([bool(DAMAGED.fullmatch(it)) for it in pool.texts.tolist()])
        cells = pool.for_each_row(pool.texts).take
        invalid_rows.add(pool.for_each_row(is_damaged), "damaged_id", header, cells)


def _ids(cells: Texts) -> tuple[Texts, Ints]:
    """Return the ids stripped, and their hashes.

    It works a block at a time, so that each text is fetched from memory once.
    """
    ids, hashes = np.empty(len(cells), object), np.empty(len(cells), np.int64)
    for start in range(0, len(cells), _BLOCK):
        block = slice(start, start + _BLOCK)
        _strip(cells[block], out=ids[block])
        hashes[block] = np.fromiter(map(hash, ids[block]), np.int64)
    return ids, hashes


def _models(
    table: Table, roles: Roles, body: pd.DataFrame, invalid_rows: InvalidRows
) -> tuple[Ints, list[str]]:
    """Return each row's model, as an index, and the models' names.

    Several columns, such as a model's settings, name it together: "alpha=0.1, lambda=1".
    """
    headers = [it for it in roles.headers(MODEL) if not is_empty(body[it]).all()]
    if not headers:
        path = PurePath(table.name)
        name = path.parent.as_posix() if path.parent.name else path.stem
        return np.zeros(len(body), np.int16), [name]
    unnamed = np.logical_and.reduce([is_empty(body[it]) for it in headers])
    invalid_rows.add(unnamed, "no_model", headers[0])
    codes, written = np.zeros(len(body), np.int64), [""]
    for header in headers:
        texts = [it.strip() for it in body[header].cat.categories]
        limits.check_models(table.name, len({*texts} - {""}))
        codes, pairs = pd.factorize(codes * len(texts) + body[header].cat.codes.to_numpy())
        parts = [f"{header}={it}" if it else "" for it in texts] if len(headers) > 1 else texts
        written = [
            ", ".join(filter(None, (written[earlier], parts[own])))
            for earlier, own in zip(*np.divmod(pairs, len(texts)), strict=True)
        ]
        limits.check_models(table.name, len({*written} - {""}))
    ordered = list(dict.fromkeys(filter(None, written)))
    places = [ordered.index(name) if name else 0 for name in written]
    return np.array(places, np.int16)[codes], ordered
