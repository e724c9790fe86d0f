"""A cost table as a CSV file: four rows of four numbers, and an optional line "unit,NAME"."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from inspection_app.core.settings import Settings, checked_cost
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.formats.grid import parse_grid
from inspection_app.reading.formats.open_table import check_file, file_errors
from inspection_app.reading.formats.text_table import decoded
from inspection_app.reading.values.amounts import plain_amount
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes

_UNIT_LINE = re.compile(r"^unit([,;\t]).*$\n?", re.IGNORECASE | re.MULTILINE)
_MOST_BYTES = 100_000


def with_costs_from(path: Path, settings: Settings) -> Settings:
    with file_errors(path):
        check_file(path)
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(
                tr("{file} is a workbook. Save the cost table as CSV.", file=path.name)
            )
        with path.open("rb") as file:
            text = decoded(path.name, file.read(_MOST_BYTES))[0]
    unit = ""
    if line := _UNIT_LINE.search(text):
        cells = next(csv.reader(line[0].splitlines(), delimiter=line[1]))
        unit = cells[1].strip().removeprefix("'")
    try:
        return replace(with_typed_costs(_UNIT_LINE.sub("", text), settings), cost_unit=unit)
    except InputError as error:
        raise InputError(
            tr("{file} is not a usable cost table. {cause}", file=path.name, cause=error.message)
        ) from error


def with_typed_costs(text: str, settings: Settings) -> Settings:
    grid, labels = parse_grid(text), ["1", "2", "3", "4"]
    if labels in (grid[0], [row[0] for row in grid]):
        raise InputError(
            tr(
                "Its first row or column reads 1, 2, 3, 4. If those are the grades, a row or "
                "column of costs is missing; if not, write 1 as 1.0."
            )
        )
    # Where cells are parted by semicolons, a point often marks thousands.
    costs = [
        [
            checked_cost(plain_amount(cell, point_may_group=";" in text), true, assigned)
            for assigned, cell in enumerate(row)
        ]
        for true, row in enumerate(grid)
    ]
    return replace(settings, costs=costs)


def written_costs(settings: Settings) -> list[list[str]]:
    """Return the costs as text, in full, and so that none can be read back as a grade's label."""
    cells = [[repr(cost).removesuffix(".0") for cost in row] for row in settings.costs]
    cells[0][0] = "1.0" if cells[0][0] == "1" else cells[0][0]
    return cells


def save_costs(settings: Settings, path: Path, inputs: Iterable[Path] = ()) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(written_costs(settings))
    if settings.cost_unit:
        writer.writerow(["unit", as_spreadsheet_text(settings.cost_unit)])
    with replacing(path, inputs) as file:
        file.write(csv_bytes(text.getvalue()))
