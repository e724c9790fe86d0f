"""The valid rows of all files as `Results`: one output for each model, and the record."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from inspection_app import resources
from inspection_app.core.arrays import Mask
from inspection_app.core.notices import Notice
from inspection_app.core.results import NO_KEY, NOT_INSPECTED, ModelOutput, Results, Source
from inspection_app.reading import limits
from inspection_app.reading.answers import quoted
from inspection_app.reading.entries import Entries


def assemble(files: Sequence[Entries], truth: Entries | None, options: tuple[str, ...]) -> Results:
    found = [(file.table.name, *parts) for file in files for parts in _outputs(file)]
    # The same model may have its inspected objects in one file and the rest in another.
    uses = Counter((part.name, at) for _, *parts in found for at, part in enumerate(parts) if part)
    models, uninspected, notices = [], [], []
    names: set[str] = set()
    for file_name, inspected, awaiting in found:
        name = inspected.name
        if max(uses[name, 0], uses[name, 1]) > 1:
            name = _unused(
                file_name if file_name.startswith(name) else f"{name} ({file_name})", names
            )
        names.add(name)
        if inspected:
            output, repeats = without_repeated_keys(replace(inspected, name=name))
            models.append(output)
            notices += repeats
        if awaiting:
            uninspected.append(replace(awaiting, name=name))
    limits.check_models(", ".join(file.table.name for file in files), len(names))
    evaluated = {output.name for output in models}
    notices += [
        Notice("model_uninspected", details={"model": output.name})
        for output in uninspected
        if models and output.name not in evaluated
    ]

    read = [*files, *([truth] if truth else [])]
    sources = [_source(file, file is truth) for file in read]
    about_files = [
        notice
        for file, source in zip(read, sources, strict=True)
        for notice in _file_notices(file, source)
    ]
    return Results(
        tuple(models), tuple(uninspected), tuple(sources), (*about_files, *notices), options
    )


def without_repeated_keys(output: ModelOutput) -> tuple[ModelOutput, list[Notice]]:
    """A repeated id cannot be paired with one object of another model, so it loses its key."""
    if output.keys is None or output.ids is None:
        return output, []
    times = np.bincount(output.keys + 1)
    repeated = (times[output.keys + 1] > 1) & (output.keys != NO_KEY)
    if not repeated.any():
        return output, []
    some = list(dict.fromkeys(output.ids[repeated][:1000].tolist()))
    details = {"model": output.name, "ids": quoted(some, 5)}
    notice = Notice("repeated_ids", int((times[1:] > 1).sum()), details)
    return replace(output, keys=np.where(repeated, NO_KEY, output.keys)), [notice]


def _outputs(file: Entries) -> Iterator[tuple[ModelOutput, ModelOutput]]:
    """Each model's inspected objects, and those that await inspection."""
    valid, inspected = ~file.faults.invalid, file.true != NOT_INSPECTED
    for index, model in enumerate(file.model_names):
        own = valid & (file.model_of == index)
        probabilities = file.probabilities if file.has_probabilities[index] else None
        for header, predicted in file.predicted.items():
            name = model
            if len(file.predicted) > 1:
                name = f"{model}: {header}" if len(file.model_names) > 1 else header
            everything = ModelOutput(
                name,
                file.true,
                predicted,
                probabilities,
                file.rows,
                file.ids,
                file.keys,
                file.extras,
            )
            if own.any():
                yield _part(everything, own & inspected), _part(everything, own & ~inspected)


def _part(output: ModelOutput, chosen: Mask) -> ModelOutput:
    return output if chosen.all() else output.take(np.flatnonzero(chosen))


def _unused(name: str, used: set[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(used) + 3))
    return next(candidate for candidate in (name, *numbered) if candidate not in used)


def _source(file: Entries, is_truth: bool) -> Source:
    table, valid = file.table, ~file.faults.invalid
    awaiting = int((valid & (file.true == NOT_INSPECTED)).sum())
    used = valid & (file.true != NOT_INSPECTED)
    if is_truth and file.unmatched_ids and file.ids is not None:
        used &= ~np.fromiter(map(set(file.unmatched_ids).__contains__, file.ids), np.bool_)
    return Source(
        name=table.name,
        sha256=table.sha256,
        rows=len(file.rows),
        rows_used=int(used.sum()),
        rows_uninspected=awaiting,
        kind="truth" if is_truth else table.kind,
        simulated=table.sha256 == _example_digest(),
        sheet=table.sheet,
        encoding=table.encoding,
        separator=table.separator,
        header_row=table.header_row,
        roles=file.roles.by_header,
        grades=file.labels.mapping(),
        left_out=file.faults.left_out(),
        unmatched_ids=file.unmatched_ids,
    )


def _file_notices(file: Entries, source: Source) -> Iterator[Notice]:
    named = {"file": source.name}
    if source.simulated:
        yield Notice("simulated", details=named)
    if file.faults:
        yield Notice(
            "rows_left_out", len(file.faults), {**named, "causes": " ".join(file.faults.causes)}
        )
    if source.rows_uninspected and source.kind != "truth":
        yield Notice("uninspected", source.rows_uninspected, named)
    yield from (*file.table.notices, *file.notices)


@cache
def _example_digest() -> str:
    """The example is known by its content, so a copy under any name is still called simulated."""
    return hashlib.sha256(resources.EXAMPLE.read_bytes()).hexdigest()
