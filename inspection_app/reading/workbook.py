"""A sheet of an Excel or OpenDocument workbook."""

import hashlib
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
import python_calamine as calamine

from inspection_app.core.notices import Notice
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import limits
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.table import (
    HEAD_ROWS,
    Head,
    Table,
    Wanted,
    cell_text,
    find_header,
    header_names,
    rows_above,
    typed_cells,
)

# calamine stops here in an OpenDocument sheet, and says nothing.
_MOST_ODS_ROWS = 1_048_576
_ERROR_CELLS = (b' t="e"><', b':value-type="error"')


@dataclass(frozen=True)
class _Sheet:
    cells: calamine.CalamineSheet
    head: Head
    header_index: int

    @property
    def header(self) -> list[str]:
        return list(self.head[self.header_index])


def open_workbook(
    path: Path, wished: tuple[str, ...], options: ReadOptions, fits: Callable[[list[str]], bool]
) -> Table:
    """The first of the `wished` sheets that it has, or else the sheet whose header `fits`."""
    with _errors_named(path), path.open("rb") as file:
        is_ods, has_errors = _look_inside(path)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(file)
        listed = [it for it in book.sheets_metadata if it.typ == calamine.SheetTypeEnum.WorkSheet]
        named = [it.name for wish in wished for it in listed if same_name(it.name, wish)]
        visible = [it.name for it in listed if it.visible == calamine.SheetVisibleEnum.Visible]
        sheets = [_sheet(book.get_sheet_by_name(name), options) for name in named[:1] or visible]
    filled = [sheet for sheet in sheets if sheet.head]
    if not filled:
        raise InputError(tr("{file} is empty.", file=path.name))
    rivals = [sheet for sheet in filled if fits(sheet.header)] or filled
    sheet = rivals[0]
    cells, index = sheet.cells, sheet.header_index
    header = header_names(path.name, sheet.header)
    limits.check_rows(path.name, cells.height - index - 1)
    top = cells.start[0] if cells.start else 0
    if is_ods and top + cells.height >= _MOST_ODS_ROWS:
        raise _too_large(path)

    def load(wanted: Wanted) -> pd.DataFrame:
        body = pd.DataFrame(cells.to_python()[index + 1 :], columns=header, dtype=object)
        body.index += top + index + 2
        return typed_cells(body, wanted)

    return Table(
        name=path.name,
        header=header,
        header_row=top + index + 1,
        preview=sheet.head[index + 1 :],
        load=load,
        rows_at_most=cells.height,
        notices=(
            *rows_above(path.name, sheet.head, index),
            *[Notice("error_cells", details={"file": path.name})] * has_errors,
        ),
        sha256=digest,
        sheet=cells.name,
        sheets=tuple(it.name for it in listed),
        rival_sheets=tuple(it.cells.name for it in rivals) if len(rivals) > 1 else (),
    )


def same_name(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def _sheet(cells: calamine.CalamineSheet, options: ReadOptions) -> _Sheet:
    # One cell past the limit is enough for it to be refused.
    rows = cells.to_python(nrows=HEAD_ROWS if cells.width <= limits.MAX_COLUMNS else 1)
    head = [[cell_text(cell) for cell in row] for row in rows]
    return _Sheet(cells, head, find_header(head, options)[0])


def _look_inside(path: Path) -> tuple[bool, bool]:
    """Refuse a small file that unpacks to gigabytes.

    Returns whether it is OpenDocument, and whether a formula in it failed: calamine hands such a
    cell over as an empty one.
    """
    if not zipfile.is_zipfile(path):
        return False, False
    has_errors = False
    with zipfile.ZipFile(path) as archive:
        limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))
        # Those sizes are the file's own word. Reading it through raises if they are not true.
        for part in archive.infolist():
            with archive.open(part) as file:
                for block in iter(partial(file.read, 1 << 22), b""):
                    has_errors |= any(sign in block for sign in _ERROR_CELLS)
        return "content.xml" in archive.namelist(), has_errors


def _too_large(path: Path) -> InputError:
    return InputError(
        tr(
            "{file} has a sheet past the limit of a workbook: 1,048,575 rows, or 100 million "
            "cells from corner to corner. Delete stray cells, or save it as CSV.",
            file=path.name,
        )
    )


def damaged(path: Path) -> InputError:
    return InputError(tr("{file} is damaged, or is not a workbook.", file=path.name))


@contextmanager
def _errors_named(path: Path) -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError as error:
        raise InputError(
            tr("{file} is protected by a password. Save a copy without one.", file=path.name)
        ) from error
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    # A panic in calamine's Rust code is no `Exception`, and has no class to import.
    except BaseException as error:
        raise (_too_large if "limit exceeded" in str(error) else damaged)(path) from error
