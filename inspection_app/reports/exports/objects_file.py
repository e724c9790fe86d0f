"""A list of objects as a workbook or a layer: numbers are numbers, and text stays text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from inspection_app.content.blocks import Cell
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.numbers import Number
from inspection_app.core.study.study import Study
from inspection_app.language import tr
from inspection_app.progress import Progress, stage
from inspection_app.reports.exports.layer_file import attribute, layer_bytes
from inspection_app.reports.formats.workbook import Book, list_sheets
from inspection_app.storage.safe_write import replacing

# Excel keeps 15 digits, so a longer number, such as a code, would be changed.
_TOO_LONG = 1e15


def export_objects(
    path: Path, rows: LazyRows, about: Sequence[str], inputs: Iterable[Path], progress: Progress
) -> None:
    """Write the list as a workbook. `about` says which objects these are, on a sheet of its own."""
    table = replace(rows, fields=[*map(_with_numbers, rows.fields)]).table("")
    with (
        replacing(path, inputs, progress) as file,
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        book = Book(scratch)
        list_sheets(book, tr("Objects"), table, stage(progress, 0, 0.9))
        sheet = book.sheet(tr("About this list"))
        for line in about:
            sheet.line([line])
        file.write(book.close())


def export_layer(
    path: Path,
    study: Study,
    rows: LazyRows,
    about: Sequence[str],
    inputs: Iterable[Path],
    progress: Progress,
) -> None:
    """Write the list as a layer. An object with no place has no point, and keeps its row."""
    attributes = []
    for done, field in enumerate(rows.fields):
        progress(done / len(rows.fields) / 2)
        attributes.append(attribute(field, rows.order))
    name = tr("Objects") + (f" ({tr('Simulated data')})" if study.simulated else "")
    with replacing(path, inputs, progress) as file:
        file.write(
            layer_bytes(path.suffix.lower(), name, study, rows.places, attributes, " ".join(about))
        )


def _with_numbers(field: Field) -> Field:
    if field.column is None or (numbers := field.column.numbers) is None:
        return field
    codes = field.column.codes

    def cell(index: int) -> Cell:
        number = float(numbers[codes[index]])
        is_kept = not math.isnan(number) and abs(number) < _TOO_LONG
        return Number(number, "exact") if is_kept else field.cell(index)

    return replace(field, cell=cell)
