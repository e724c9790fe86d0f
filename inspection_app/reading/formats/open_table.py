"""Telling what kind of input something is, and opening it as a table."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from inspection_app import limits
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.frame import open_frame
from inspection_app.reading.formats.kinds import layer_kind, refuse_unread
from inspection_app.reading.formats.matrix import as_counts
from inspection_app.reading.formats.table import Table
from inspection_app.reading.formats.text_table import open_text
from inspection_app.reading.options import Pasted

Input = str | os.PathLike[str] | pd.DataFrame | Pasted
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def names_of(sources: Sequence[Input]) -> list[str]:
    """Return a name for each input.

    Files of one name go by as many of their folders as it takes: "forest/results.csv".
    """
    paths = {
        at: Path(os.path.normpath(Path(it).absolute()))
        for at, it in enumerate(sources)
        if isinstance(it, str | os.PathLike)
    }
    names = [tr("Pasted table") if isinstance(it, Pasted) else "DataFrame" for it in sources]
    for at, path in paths.items():
        namesakes = {it for it in paths.values() if it.name == path.name}
        depth = 1
        while max(Counter(it.parts[-depth:] for it in namesakes).values()) > 1:
            depth += 1
        names[at] = "/".join(path.parts[-depth:])
    return names


def open_table(source: Input, options: FileOptions) -> Table:
    table = open_tables(source, options, takes_all=False)[0]
    folder = Path(source).parent if isinstance(source, str | os.PathLike) else Path()
    return as_counts(replace(table, folder=str(folder.absolute())), options)


def open_tables(source: Input, options: FileOptions, *, takes_all: bool = True) -> list[Table]:
    """Return the file's tables, of which a workbook or a GIS file may have several."""
    if isinstance(source, pd.DataFrame):
        return [open_frame(source, options.name)]
    if isinstance(source, Pasted):
        table = open_text(source.text.encode(errors="replace"), "utf_8", options)
        return [replace(table, kind="pasted", encoding=None)]

    if not isinstance(source, str | os.PathLike):
        raise InputError(tr("Give the path of a file, or a pandas DataFrame."))
    path = Path(source)
    with file_errors(path):
        check_file(path)
        with path.open("rb") as file:
            start = file.read(4096)
        if kind := layer_kind(path, start):
            from inspection_app.reading.formats.layer import open_layers  # slow to import

            return open_layers(path, kind, options, takes_all=takes_all)
        refuse_unread(path, start)
        is_workbook = start.startswith(_WORKBOOK_STARTS)
        # Not ".xls": many programs give that ending to delimited text.
        if is_workbook or path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
            from inspection_app.reading.formats.workbook import (
                damaged,
                open_workbook,  # slow to import
            )

            if not is_workbook:
                raise damaged(path)
            return open_workbook(path, options, takes_all=takes_all)
        return [open_text(path, options.encoding, options)]


def check_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(tr("{file} is a folder, not a file.", file=path))
    size = path.stat().st_size
    limits.check_bytes(path.name, size)
    if not size:
        raise InputError(tr("{file} is empty.", file=path.name))


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(tr("{file} was not found: there is no such file.", file=path)) from error
    except OSError as error:
        raise InputError(
            tr("{file} cannot be read: {cause}.", file=path, cause=error.strerror or error)
        ) from error
