"""One table's rows as arrays, with the invalid ones marked."""

from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Floats, Ints, Mask, Texts
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column
from inspection_app.core.study.survey import NOT_INSPECTED, most_probable
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress
from inspection_app.reading import limits, names
from inspection_app.reading.invalid_rows import InvalidRows
from inspection_app.reading.labels import Labels
from inspection_app.reading.options import (
    EXTRA,
    ID,
    MODEL,
    PREDICTED,
    PROBABILITIES,
    TRUE,
    option,
)
from inspection_app.reading.probabilities import ProbabilityColumn, read_probabilities
from inspection_app.reading.question import Question
from inspection_app.reading.roles import Roles
from inspection_app.reading.table import Table, Wanted, header_as_written

_BLOCK = 4_096
_strip = np.frompyfunc(str.strip, 1, 1)


@dataclass
class ParsedRows:
    table: Table
    roles: Roles
    labels: Labels
    invalid_rows: InvalidRows
    rows: Ints
    true: Ints
    ids: Texts | None
    id_hashes: Ints
    extras: dict[str, Texts]
    # Each row's index into `model_names`, which are in the file's order.
    model_of: Ints
    model_names: list[str]
    # By header; several for models side by side.
    predicted: dict[str, Ints] = field(default_factory=dict)
    probabilities: Floats | None = None
    # For each of `model_names`.
    has_probabilities: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    notices: list[Notice] = field(default_factory=list)
    unmatched_ids: tuple[str, ...] = ()
    # A number for each id, shared by all the files that are read together.
    id_numbers: Ints | None = None
    true_labels: Column | None = None


def load_body(table: Table, roles: Roles, progress: Progress) -> pd.DataFrame:
    """The rows that are not blank, under their headers. Cells past the header keep numbers."""
    place = {header: at for at, header in enumerate(table.header)}
    model, models, loaded = roles.header(MODEL), set(), 0

    def watch(part: pd.DataFrame) -> None:
        nonlocal loaded
        loaded += len(part)
        progress(min(1.0, loaded / max(table.rows_at_most, 1)))
        if model:
            models.update(part[place[model]].cat.categories.astype(str).str.strip().tolist())
            limits.check_models(table.name, len(models - {""}))

    numbers = {place[header] for header in roles.headers(*PROBABILITIES)}
    grades = {place[header] for header in roles.headers(TRUE, PREDICTED)}
    labels = grades | {place[header] for header in roles.headers(MODEL)}
    body = table.load(Wanted(numbers, labels, grades, watch))
    # The cheap columns first: after them, few rows can still be blank.
    blank = np.arange(len(body))
    for at in sorted(range(body.shape[1]), key=lambda at: at not in labels | numbers):
        blank = blank[_is_empty(body[at].iloc[blank])] if len(blank) else blank
    if len(blank) == len(body):
        raise InputError(tr("{file} has a header but no rows of data.", file=table.name))
    body = body.drop(body.index[blank]) if len(blank) else body
    return body.rename(columns=dict(enumerate(table.header)))


def read_truth(
    table: Table, roles: Roles, body: pd.DataFrame, labels: Labels, *, with_grades: bool = True
) -> ParsedRows:
    """All of a table but what the model said."""
    rows = body.index.to_numpy(np.int32)
    invalid_rows = InvalidRows(table.name, rows)
    for at in body.columns[len(table.header) :]:
        if (filled := ~_is_empty(body[at])).any():
            invalid_rows.add(
                filled, "extra_cells", f"#{int(at) + 1}", body[at].to_numpy(object).take
            )
    if _starts_by_numbering_columns(table):
        invalid_rows.add(
            rows == table.header_row + 1,
            "column_numbers",
            table.header[0],
            lambda at: np.array(["1, 2, 3…"]),
        )
    invalid_rows.misshapen = invalid_rows.mask.copy()
    id_column, true_column = roles.header(ID), roles.header(TRUE) if with_grades else None
    ids, hashes = _ids(body[id_column].to_numpy(object)) if id_column else (None, rows[:0])
    true = np.full(len(rows), NOT_INSPECTED, np.int8)
    written = None
    if true_column:
        cells = body[true_column].cat
        written = Column(cells.codes.to_numpy(), cells.categories.to_numpy(object))
        true = labels.read(body[true_column], true_column, invalid_rows).astype(np.int8)
    extras = {
        header: values
        for header in roles.headers(EXTRA)
        if _says_something(header, values := body[header].to_numpy(object), bool(id_column))
    }
    model_of, model_names = _models(table, roles, body, invalid_rows)
    return ParsedRows(
        table,
        roles,
        labels,
        invalid_rows,
        rows,
        true,
        ids,
        hashes,
        extras,
        model_of,
        model_names,
        true_labels=written,
    )


def read_predictions(parsed: ParsedRows, body: pd.DataFrame) -> None:
    """Add the predicted grades and the probabilities, whichever of them each model has."""
    roles, invalid_rows, named = parsed.roles, parsed.invalid_rows, {"file": parsed.table.name}
    for header in roles.headers(PREDICTED):
        parsed.predicted[header] = parsed.labels.read(body[header], header, invalid_rows)
    if parsed.labels.is_another_scale:
        return  # which probability is whose depends on the answer
    _ask_about_strays(parsed)

    headers = roles.headers(*PROBABILITIES)
    parsed.has_probabilities = np.zeros(len(parsed.model_names), np.bool_)
    if headers and len(parsed.predicted) > 1:
        parsed.notices.append(Notice("probabilities_unused", details=named))
    elif headers:
        _add_probabilities(parsed, {header: ProbabilityColumn(body[header]) for header in headers})
    else:
        parsed.notices += [
            Notice("confidence_only", details={**named, "column": header})
            for header in roles.headers(EXTRA)
            if names.is_confidence_only(header)
        ]

    parsed.notices += [
        Notice("count_column", details={**named, "column": header})
        for header in parsed.extras
        if names.is_count(header) and parsed.ids is None and not headers
    ]
    if not parsed.predicted:
        parsed.predicted[headers[0]] = np.full(len(parsed.rows), NOT_INSPECTED, np.int8)
    for header, grades in parsed.predicted.items():
        missing = grades == NOT_INSPECTED
        if parsed.probabilities is not None and missing.any():
            # Only for a model that gives no grades at all: a gap among given grades is a fault.
            derived = (parsed.has_probabilities & ~_models_with(parsed, ~missing))[parsed.model_of]
            grades[derived] = most_probable(parsed.probabilities)[derived]
            missing &= ~derived
        invalid_rows.add(missing, "no_prediction", header)


def _ids(cells: Texts) -> tuple[Texts, Ints]:
    """Stripped and hashed a block at a time, so that each text is fetched from memory once."""
    ids, hashes = np.empty(len(cells), object), np.empty(len(cells), np.int64)
    for start in range(0, len(cells), _BLOCK):
        block = slice(start, start + _BLOCK)
        _strip(cells[block], out=ids[block])
        hashes[block] = np.fromiter(map(hash, ids[block]), np.int64)
    return ids, hashes


def _add_probabilities(parsed: ParsedRows, columns: dict[str, ProbabilityColumn]) -> None:
    filled = ~np.logical_and.reduce([column.empty for column in columns.values()])
    parsed.has_probabilities = _models_with(parsed, filled)
    expected = parsed.has_probabilities[parsed.model_of] & ~parsed.invalid_rows.mask
    # A model that never fills a column has none for that grade, as when models are stacked.
    for column in columns.values():
        if (column.empty & expected).any():
            column.mark_absent(~_models_with(parsed, ~column.empty)[parsed.model_of])
    if expected.any():
        grades = {header: PROBABILITIES.index(parsed.roles.by_header[header]) for header in columns}
        parsed.probabilities, notices = read_probabilities(
            columns, grades, expected, parsed.invalid_rows
        )
        parsed.notices += notices


def _models_with(parsed: ParsedRows, where: Mask) -> Mask:
    found = np.zeros(len(parsed.model_names), np.bool_)
    found[parsed.model_of[where]] = True
    return found


def _ask_about_strays(parsed: ParsedRows) -> None:
    roles = parsed.roles
    if not roles.strays:
        return
    header, label = next(iter(roles.strays.items()))
    by_label = {it: name for name, it in (roles.labels | roles.strays).items()}
    if sorted(by_label) == ["0", "1", "2", "3"]:
        columns = zip(PROBABILITIES, sorted(by_label), strict=True)
        options = [" ".join(option("--column", f"{role}={by_label[it]}") for role, it in columns)]
    else:
        options = [
            " ".join(f"--column {role}=HEADER" for role in PROBABILITIES),
            option("--column", f"extra={header}"),
        ]
    raise Question(
        tr(
            "{file}: column “{column}” looks like the probability of a label “{label}”, "
            "which is not a grade from 1 to 4. Say which grade each probability column is for.",
            file=parsed.table.name,
            column=header,
            label=label,
        ),
        *options,
    )


def _models(
    table: Table, roles: Roles, body: pd.DataFrame, invalid_rows: InvalidRows
) -> tuple[Ints, list[str]]:
    header = roles.header(MODEL)
    if header is None or (unnamed := _is_empty(body[header])).all():
        return np.zeros(len(body), np.int16), [PurePath(table.name).stem]
    invalid_rows.add(unnamed, "no_model", header)
    codes = body[header].cat.codes.to_numpy()
    written = [name.strip() for name in body[header].cat.categories]
    ordered = list(dict.fromkeys(written[code] for code in pd.unique(codes) if written[code]))
    places = [ordered.index(name) if name in ordered else 0 for name in written]
    return np.array(places, np.int16)[codes], ordered


def _is_empty(cells: pd.Series) -> Mask:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        empty = np.asarray(cells.cat.categories.astype(str).str.strip() == "")
        return np.asarray(empty[cells.cat.codes.to_numpy()])
    if pd.api.types.is_numeric_dtype(cells):
        return cells.isna().to_numpy()
    return (cells.isna() | (cells.astype(str).str.strip() == "")).to_numpy()


def _says_something(header: str, values: Texts, has_ids: bool) -> bool:
    """Not so of an unnamed column that is empty, or that only counts rows which have ids."""
    if header_as_written(header) and not header.startswith("Unnamed: "):
        return True
    counts_rows = values[:3].tolist() in (["0", "1", "2"], ["1", "2", "3"])
    return bool(values.astype(np.bool_).any()) and not (counts_rows and has_ids)


def _starts_by_numbering_columns(table: Table) -> bool:
    """Official forms put 1, 2, 3… under the header. In a table of whole numbers it may be data."""
    first, second = (
        [it.strip() for it in row if it.strip()] for row in [*table.preview, [], []][:2]
    )
    is_numbering = len(first) > 2 and first == [str(at + 1) for at in range(len(first))]
    return is_numbering and not all(map(str.isdigit, second))
