"""The valid rows of all files as a `Study`, with the record of how they were read."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from inspection_app import limits, resources
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.importing.gathering import Rows, gathered
from inspection_app.core.importing.parts import as_objects
from inspection_app.core.notices import Notice
from inspection_app.core.study.score_grades import with_scores_cut
from inspection_app.core.study.source import Source
from inspection_app.core.study.study import Study, identity_of
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions
from inspection_app.language import quoted
from inspection_app.reading.column_roles import MODEL
from inspection_app.reading.options import ReadOptions, within
from inspection_app.reading.rows.albums import with_albums
from inspection_app.reading.rows.model_names import Entry, model_names
from inspection_app.reading.rows.parsed_rows import Output, ParsedRows
from inspection_app.reading.values.presets import STANDARD
from inspection_app.reading.values.scale import STANDARD_SCALE, Scale

# The SHA-256 of the example before it had places. Users may hold copies of it.
_EARLIER_EXAMPLE = "0bd7fa8b722f8441238b27c40df08ca7d6ca40a29cc2f0938965eee6fe2f2614"


def assemble(
    files: Sequence[ParsedRows],
    truth: ParsedRows | None,
    options: ReadOptions,
    kind: str | None = None,
) -> Study:
    """Return the valid rows as a study. `kind` is recorded for the files, in place of their own."""
    found = [(file, rows) for file in files for rows in _rows_by_model(file)]
    entries = [
        Entry(file.table.name, rows, it, len(file.outputs) == 1 and not file.roles.headers(MODEL))
        for file, rows in found
        for it in rows.predictions
    ]
    names, about_names = model_names(entries, options.one_model)
    tables = [
        replace(rows, predictions=[replace(it, model=names[it]) for it in rows.predictions])
        for _, rows in found
    ]
    limits.check_models(", ".join(file.table.name for file in files), len({*names.values()}))

    read = [*files, *([truth] if truth else [])]
    sources = tuple(_source(file, "truth" if file is truth else kind) for file in read)
    notices = tuple(
        notice
        for file, source in zip(read, sources, strict=True)
        for notice in _file_notices(file, source)
    )
    notices += (*_regraded_columns(read), *about_names)
    study = gathered([*tables, *(_unpredicted(truth, files) if truth else ())])
    survey = replace(study.survey, sources=sources, notices=notices, options=options.as_options())
    axes = frozenset(header for file in read for header in file.roles.place.values())
    stock = replace(study.stock, row_counter=files[0].row_counter, place_columns=axes)
    stock = with_albums(stock, read)
    return with_scores_cut(Study(stock, (survey,), identity=identity_of(survey)))


def _rows_by_model(file: ParsedRows) -> Iterator[Rows]:
    valid = ~file.invalid_rows.mask
    for index, model in enumerate(file.model_names if file.outputs else [""]):
        own = valid & (file.model_of == index) if file.outputs else valid
        if not own.any():
            continue
        found = np.flatnonzero(own)
        # A slice copies nothing.
        is_block = found[-1] - found[0] + 1 == len(found)
        at = slice(found[0], found[-1] + 1) if is_block else found
        objects = np.arange(own.sum(), dtype=np.int32)
        rows = None if file.table.kind == "counts" else file.rows[at]
        found_rows = Rows(
            true=file.true[at],
            labels=file.true_labels and file.true_labels.take(at),
            ids=None if file.ids is None else file.ids[at],
            id_numbers=None if file.id_numbers is None else file.id_numbers[at],
            columns={header: column.take(at) for header, column in file.extras.items()},
            locations=None if file.locations is None else file.locations[:, at],
            predictions=[
                Predictions(
                    _model_name(file, model, header),
                    objects,
                    output.grades[at],
                    _probabilities(output, index, at),
                    rows,
                    scores=None if output.scores is None else output.scores[at],
                    score_scale=output.score_scale,
                )
                for header, output in file.outputs.items()
            ],
        )
        yield _whole_objects(found_rows, file, at)


def _whole_objects(rows: Rows, file: ParsedRows, at: Ints | slice) -> Rows:
    if not file.has_parts:
        return rows
    return as_objects(rows, rows.true if file.own_grades is None else file.own_grades[at])


def _probabilities(output: Output, model: int, at: Ints | slice) -> Floats | None:
    having = output.has_probabilities
    if output.probabilities is None or having is None or not having[model]:
        return None
    return np.ascontiguousarray(output.probabilities[:, at])


def _unpredicted(truth: ParsedRows, files: Sequence[ParsedRows]) -> Iterator[Rows]:
    """Yield the inspected objects that no model graded, which stay in the stock for a later one."""
    if truth.unmatched_ids and truth.ids is not None and truth.id_numbers is not None:
        at = np.flatnonzero(_is_unmatched(truth) & ~truth.invalid_rows.mask)
        own = [it for it in truth.extras if all(it not in file.roles.by_header for file in files)]
        rows = Rows(
            true=truth.true[at],
            labels=truth.true_labels and truth.true_labels.take(at),
            ids=truth.ids[at],
            id_numbers=truth.id_numbers[at],
            columns={header: truth.extras[header].take(at) for header in own},
            locations=None if truth.locations is None else truth.locations[:, at],
        )
        yield _whole_objects(rows, truth, at)


def _is_unmatched(file: ParsedRows) -> Mask:
    assert file.ids is not None
    return np.fromiter(map(set(file.unmatched_ids).__contains__, file.ids), np.bool_)


def _model_name(file: ParsedRows, model: str, header: str) -> str:
    """Return a model's name. Models side by side go by their columns' headers."""
    if len(file.outputs) == 1:
        return model
    return f"{model}: {header}" if len(file.model_names) > 1 else header


def _source(file: ParsedRows, kind: str | None) -> Source:
    table, valid = file.table, ~file.invalid_rows.mask
    uninspected = int((valid & (file.true == NOT_INSPECTED)).sum())
    used = valid & (file.true != NOT_INSPECTED)
    if kind == "truth" and file.unmatched_ids:
        used &= ~_is_unmatched(file)
    return Source(
        name=table.name,
        sha256=table.sha256,
        rows=len(file.rows),
        rows_used=int(used.sum()),
        rows_uninspected=uninspected,
        kind=kind or table.kind,
        simulated=table.sha256 in (_example_digest(), _EARLIER_EXAMPLE),
        sheet=table.sheet,
        encoding=table.encoding,
        separator=table.separator,
        header_row=table.header_row,
        roles=file.roles.by_header,
        grades=_grades(file),
        left_out=file.invalid_rows.left_out(),
        unmatched_ids=file.unmatched_ids,
    )


def _grades(file: ParsedRows) -> dict[str, int | None]:
    """Return each label's grade, for the record.

    A label that means different grades in different columns goes with its column's name.
    """
    pairs = [(it.header, *pair) for it in file.labels for pair in it.mapping().items()]
    meanings = Counter(label for label, _ in {pair[1:] for pair in pairs})
    return {
        label if meanings[label] == 1 else within(header, label): grade
        for header, label, grade in sorted(pairs, key=lambda it: (it[2] or 0, it[1]))
    }


def _file_notices(file: ParsedRows, source: Source) -> Iterator[Notice]:
    named = {"file": source.name}
    if source.simulated:
        yield Notice("simulated", details=named)
    if file.invalid_rows:
        yield Notice(
            "rows_left_out",
            len(file.invalid_rows),
            {**named, "causes": " ".join(file.invalid_rows.causes)},
        )
    if source.rows_uninspected and source.kind != "truth":
        yield Notice("uninspected", source.rows_uninspected, named)
    for scale in dict.fromkeys(it.scale.name for it in file.labels):
        if scale not in ("", STANDARD):
            own, preset = [it for it in file.labels if it.scale.name == scale], Scale({}, scale)
            details = {**named, "scale": scale, "columns": quoted([it.header for it in own])}
            changed = {
                label: grade
                for it in own
                for label, grade in sorted(it.grades.items())
                if grade is not None and preset.grade_of(label) not in (None, grade)
            }
            if changed:
                details["changed"] = "\n".join(f"{it + 1}:{label}" for label, it in changed.items())
            yield Notice("scale", details=details)
    yield from (*file.table.notices, *file.table.about_rows, *file.notices)


def _regraded_columns(files: Sequence[ParsedRows]) -> Iterator[Notice]:
    """Yield a notice for each column of 1 to 4 that was regraded along with a longer scale.

    Answers meant for a column on that scale also reach one that may be on the usual.
    """
    columns = [(file.table.name, it) for file in files for it in file.labels]
    for name, column in columns:
        is_regraded = any(STANDARD_SCALE.grade_of(it) != column.grades[it] for it in column.grades)
        is_shared = any(
            it.numbers and not it.looks_usual and it.scale.answered == column.scale.answered
            for _, it in columns
        )
        if column.looks_usual and is_regraded and is_shared and not column.scale.name:
            yield Notice("usual_numbers_regraded", details={"file": name, "column": column.place})


@cache
def _example_digest() -> str:
    """Return the example's SHA-256, so that a copy under any name is still called simulated."""
    return hashlib.sha256(resources.EXAMPLE.read_bytes()).hexdigest()
