"""A sheet of an Excel or OpenDocument workbook."""

import hashlib
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
import python_calamine as calamine

from inspection_app import limits
from inspection_app.core.field.returns import SHEET_CODE
from inspection_app.core.notices import Notice
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.columns.header import HEAD_ROWS, find_header, header_names, rows_above
from inspection_app.reading.columns.roles import fits
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.sheet_marks import Marks, Place, TooLarge, ods_marks, xlsx_marks
from inspection_app.reading.formats.table import (
    NO_VALUE,
    Table,
    Wanted,
    cell_text,
    same_name,
    typed_cells,
)

# calamine stops here in an OpenDocument sheet, and says nothing.
_MOST_ODS_ROWS = 1_048_576


def open_workbook(path: Path, options: FileOptions, *, takes_all: bool = False) -> list[Table]:
    """Return the first sheet asked for that it has, or else the first that holds what is wanted.

    With `takes_all`, return every such sheet.
    """
    wished = options.sheets
    is_zip, most = zipfile.is_zipfile(path), None if takes_all else 1
    with (
        _errors_named(path),
        path.open("rb") as file,
        zipfile.ZipFile(path) if is_zip else nullcontext() as archive,
    ):
        parts = _checked_parts(path, archive) if archive else []
        is_ods = "content.xml" in parts
        marks = ods_marks(archive) if archive and is_ods else {}
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(file)
        listed = [it for it in book.sheets_metadata if it.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(it.name for it in listed)
        named = [*dict.fromkeys(it for wish in wished for it in _named(names, wish))][:most]
        visible = [it.name for it in listed if it.visible == calamine.SheetVisibleEnum.Visible]
        # calamine refuses to give an OpenDocument sheet's merged cells, which `marks` holds.
        sheet_named = partial(book.get_sheet_by_name, load_merged_cells=not is_ods)
        sheets = [sheet_named(name) for name in named or visible]
        filled = [it for it in sheets if it.height]
        rivals = filled if named else [it for it in filled if _fits(it, options)] or filled
        chosen = rivals[:most] or [sheets[0]]
        if marks and any(it.end and it.end[0] + 1 >= _MOST_ODS_ROWS for it in chosen):
            raise TooLarge
        if archive and "xl/workbook.xml" in parts:
            marks = xlsx_marks(archive, [it.name for it in chosen])
    own = {it.name: marks.get(it.name, Marks()) for it in chosen}
    for it in [] if is_ods else chosen:
        own[it.name].merged = it.merged_cell_ranges
    rival_names = tuple(it.name for it in rivals) if len(rivals) > 1 else ()
    return [
        replace(
            _table(it, own[it.name], options),
            sha256=digest,
            sheets=names,
            rival_sheets=rival_names,
            hides_errors=it.name not in marks,
        )
        for it in chosen
    ]


def _named(sheets: Sequence[str], wish: str) -> list[str]:
    """Return the sheet of just that name, or else those that differ by spaces or letter case."""
    return [wish] if wish in sheets else [it for it in sheets if same_name(it, wish)]


def damaged(path: Path) -> InputError:
    return InputError(tr("{file} is damaged, or is not a workbook.", file=path.name))


def _head(sheet: calamine.CalamineSheet) -> list[list[str]]:
    # One cell past the limit is enough for it to be refused.
    rows = sheet.to_python(nrows=HEAD_ROWS if sheet.width <= limits.MAX_COLUMNS else 1)
    return [[cell_text(cell) for cell in row] for row in rows]


def _fits(sheet: calamine.CalamineSheet, options: FileOptions) -> bool:
    head = _head(sheet)
    if options.purpose == "truth" and head and any(map(SHEET_CODE.fullmatch, head[0])):
        return True  # a tab of our own crew sheet, whose header was deleted
    found = find_header(head, options)
    return fits([cell.strip() for cell in head[found.index]], head[found.body :], options)


def _table(sheet: calamine.CalamineSheet, marks: Marks, options: FileOptions) -> Table:
    name, head, (top, left) = options.name, _head(sheet), sheet.start or (0, 0)
    if not head and any(cause == NO_VALUE for cause, _ in marks.unreadable.values()):
        raise InputError(
            tr(
                "{file} holds only formulas with no stored value. Open it in a spreadsheet and "
                "save it.",
                file=name,
            )
        )
    found = find_header(head, options)
    header = header_names(name, head[found.index] if head else [])
    limits.check_rows(name, sheet.height - found.body)
    # From here on, places count from the first cell of data.
    top += found.body
    unreadable = {
        (row - top, column - left): mark
        for (row, column), mark in marks.unreadable.items()
        if row >= top and 0 <= column - left < len(header)
    }
    merged = [
        ((first[0] - top, first[1] - left), (last[0] - top, last[1] - left))
        for first, last in marks.merged
        if first[0] >= top and first[1] >= left
    ]

    def load(wanted: Wanted) -> pd.DataFrame:
        rows: list[list[Any]] = sheet.to_python()[found.body :]
        for (row, column), (_, text) in unreadable.items():
            rows += ([""] * len(header) for _ in range(row + 1 - len(rows)))
            rows[row][column] = text
        _fill_merged(rows, merged)
        body = pd.DataFrame(rows, columns=header, dtype=object)
        body.index += top + 1
        return typed_cells(body, wanted)

    _fill_merged(head[found.body :], merged)
    end = top - found.body + sheet.height
    hidden = sum(len(range(max(it.start, top), min(it.stop, end))) for it in marks.hidden_rows)
    about_hidden = [Notice("hidden_rows", hidden, {"file": name})] if hidden else []
    return Table(
        name=name,
        header=header,
        header_row=top - found.body + found.index + 1,
        head=head,
        preview=head[found.body :],
        first_row=top + 1,
        target=found.target,
        load=load,
        notices=(*rows_above(name, head, found.index), *about_hidden),
        sheet=sheet.name,
        unreadable={(top + 1 + row, at): it[0] for (row, at), it in unreadable.items()},
    )


def _fill_merged(rows: list[list[Any]], merged: list[tuple[Place, Place]]) -> None:
    """Copy each merged range's value into all of its cells.

    A row with no value of its own stays blank: one object may be drawn two rows high.
    """
    used = [any(cell != "" for cell in row) for row in rows] if merged else []
    for (top, left), (bottom, right) in merged:
        down = range(top, min(bottom + 1, len(rows)))
        across = range(left, min(right + 1, len(rows[0]) if rows else 0))
        for row, column in product(down, across):
            if used[row]:
                rows[row][column] = rows[top][left]


def _checked_parts(path: Path, archive: zipfile.ZipFile) -> list[str]:
    """Return the names of the archive's parts. Raise if it is damaged, or unpacks to gigabytes."""
    limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))
    # Those sizes are the file's own word. Reading it through shows whether they are true.
    if archive.testzip():
        raise damaged(path)
    return archive.namelist()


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
        if isinstance(error, TooLarge) or "limit exceeded" in str(error):
            raise InputError(
                tr(
                    "{file} has a sheet past the limit of a workbook: too many rows, or millions "
                    "of repeated or empty cells. Delete stray cells, or save it as CSV.",
                    file=path.name,
                )
            ) from error
        raise damaged(path) from error
