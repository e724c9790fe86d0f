"""Telling what kind of input something is, and opening it as a table."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import limits
from inspection_app.reading.options import Pasted, ReadOptions
from inspection_app.reading.roles import Purpose, fits
from inspection_app.reading.table import Table, cell_text, header_names, typed_cells
from inspection_app.reading.text_table import open_text
from inspection_app.reading.workbook import damaged, open_workbook

Input = str | os.PathLike[str] | pd.DataFrame | Pasted
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_table(source: Input, options: ReadOptions, purpose: Purpose) -> Table:
    if isinstance(source, pd.DataFrame):
        return _open_frame(source)
    if isinstance(source, Pasted):
        data = source.text.encode(errors="replace")
        table = open_text(tr("Pasted table"), lambda: io.BytesIO(data), "utf_8", options)
        return replace(table, kind="pasted", encoding=None)

    if not isinstance(source, str | os.PathLike):
        raise InputError(tr("Give the path of a file, or a pandas DataFrame."))
    path, is_truth = Path(source), purpose == "truth"
    with file_errors(path):
        check_file(path)
        with path.open("rb") as file:
            start = file.read(8)
        if start.startswith(b"%PDF"):
            raise InputError(
                tr(
                    "{file} is a PDF, not a table. Ask for a CSV file or a workbook.",
                    file=path.name,
                )
            )
        if start.startswith(_WORKBOOK_STARTS):
            own = (options.truth_sheet,) if is_truth and options.truth_sheet else ()
            return open_workbook(
                path, own or options.sheets, options, lambda header: fits(header, options, purpose)
            )
        # Not ".xls": many programs give that ending to delimited text.
        if path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
            raise damaged(path)
        encoding = (options.truth_encoding if is_truth else None) or options.encoding
        return open_text(path.name, lambda: path.open("rb"), encoding, options)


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


def _open_frame(frame: pd.DataFrame) -> Table:
    name = "DataFrame"
    if named := [level for level in frame.index.names if level and level not in frame.columns]:
        frame = frame.reset_index(named)
    limits.check_rows(name, len(frame))
    # Rows are numbered as they would be in the frame's CSV file.
    body = frame.set_axis(pd.RangeIndex(2, len(frame) + 2))
    return Table(
        name=name,
        header=header_names(name, [cell_text(title) for title in frame.columns]),
        header_row=1,
        preview=[],
        load=lambda wanted: typed_cells(body, wanted),
        rows_at_most=len(frame),
        kind="frame",
    )
