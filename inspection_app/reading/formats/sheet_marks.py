"""What calamine does not tell about a sheet: failed formulas, hidden rows, and repeats.

It hands a failed formula over as an empty cell, which would pass as "not yet inspected".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol

from inspection_app.reading.formats.table import ERROR, NO_VALUE

# Places count from 0, from the sheet's corner.
Place = tuple[int, int]
# What repeats may add to an OpenDocument file: bytes, with a cell counted as 50.
_MOST_REPEATED, _CELL_BYTES = 250_000_000, 50
_WORTH_A_LOOK = re.compile(rb"""[<:]f[ >/]|t=["']e["']|hidden=["'][1t]""")


class TooLarge(Exception):
    """Signals that a small file would unfold into more than the memory holds."""


@dataclass
class Marks:
    # Each cell's cause, and what to show for it.
    unreadable: dict[Place, tuple[str, str]] = field(default_factory=dict)
    hidden_rows: list[range] = field(default_factory=list)
    # The first and the last cell of each range.
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def xlsx_marks(archive: ZipFile, sheets: Sequence[str]) -> dict[str, Marks]:
    """Return the marks of each of these sheets."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = {it.get("name"): _plain(it)["id"] for it in book.iterfind("*/{*}sheet")}
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {it.get("Id"): it.attrib["Target"] for it in relations}
    # A program that cannot compute formulas stores 0 for each, and asks Excel to compute them.
    asks = any(it.get("fullCalcOnLoad") in ("1", "true") for it in book.iterfind("{*}calcPr"))
    return {it: _xlsx_sheet_marks(archive, targets[links[it]], asks) for it in sheets}


def _xlsx_sheet_marks(archive: ZipFile, target: str, asks_to_compute: bool) -> Marks:
    part, marks = target[1:] if target.startswith("/") else f"xl/{target}", Marks()
    if not _WORTH_A_LOOK.search(archive.read(part)):
        return marks

    zeros, any_computed, row = {}, False, -1
    for element in _elements(archive, part, "row"):
        row, column = int(element.get("r", row + 2)) - 1, -1
        if element.get("hidden") in ("1", "true"):
            marks.hidden_rows.append(range(row, row + 1))
        for cell in element:
            column = xl_cell_to_rowcol(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            formula, value = cell.find("{*}f"), cell.findtext("{*}v")
            if cell.get("t") == "e":
                marks.unreadable[row, column] = ERROR, value or "#VALUE!"
            elif formula is not None and cell.get("t") != "inlineStr":
                mark = NO_VALUE, f"={formula.text or '…'}"
                if value is None or (not value and cell.get("t") != "str"):
                    marks.unreadable |= dict.fromkeys(_filled_by(formula, (row, column)), mark)
                elif value in ("", "0"):
                    zeros[row, column] = mark
                else:
                    any_computed = True
    if asks_to_compute and not any_computed:
        marks.unreadable |= zeros
    return marks


def ods_marks(archive: ZipFile) -> dict[str, Marks]:
    """Return the marks of every sheet, since calamine unfolds them all as it opens the file."""
    found, marks = {}, Marks()
    row = height = width = written = unfolded = 0
    for element in _elements(archive, "content.xml", "table-row", "table"):
        own = _plain(element)
        if element.tag.endswith("}table"):
            found[own.get("name", "")], marks = marks, Marks()
            unfolded += _CELL_BYTES * height * width
            row = height = width = 0
            continue
        rows = range(row, row + int(own.get("number-rows-repeated", 1)))
        row, column = rows.stop, 0
        if own.get("visibility") in ("collapse", "filter"):
            marks.hidden_rows.append(rows)
        for cell in element:
            own = _plain(cell)
            columns = range(column, column + int(own.get("number-columns-repeated", 1)))
            column = columns.stop
            if not (len(cell) or "value-type" in own or "formula" in own):
                continue
            text = "".join(cell.itertext())
            spaces = sum(int(_plain(it).get("c", 1)) for it in cell.iterfind(".//{*}s"))
            size = len(text) + len(own.get("string-value", ""))
            unfolded += len(rows) * len(columns) * (size + spaces) - size
            height, width, written = row, max(width, column), written + 1
            if unfolded + _CELL_BYTES * (height * width - 10 * written) > _MOST_REPEATED:
                raise TooLarge
            if "error" in (it for key, it in cell.items() if key.endswith("}value-type")):
                marks.unreadable |= dict.fromkeys(product(rows, columns), (ERROR, text or "#N/A"))
            elif not len(cell) and "value-type" not in own:
                mark = NO_VALUE, own["formula"].removeprefix("of:")
                marks.unreadable |= dict.fromkeys(product(rows, columns), mark)
            down, across = (int(own.get(f"number-{it}-spanned", 1)) for it in ("rows", "columns"))
            if down * across > 1:
                first = rows[0], columns[0]
                marks.merged.append((first, (first[0] + down - 1, first[1] + across - 1)))
    return found


def _filled_by(formula: Element, own: Place) -> Iterator[Place]:
    """Return the cells that a formula fills. An array formula stands only in its range's first."""
    corners = formula.get("ref", "").split(":") if formula.get("t") == "array" else []
    bottom, right = xl_cell_to_rowcol(corners[1]) if len(corners) == 2 else own
    if (bottom + 1 - own[0]) * (right + 1 - own[1]) * _CELL_BYTES > _MOST_REPEATED:
        raise TooLarge
    return product(range(own[0], bottom + 1), range(own[1], right + 1))


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    with archive.open(part) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()


def _plain(element: Element) -> dict[str, str]:
    """Return the element's attributes, without their namespaces."""
    return {key.rpartition("}")[2]: value for key, value in element.items()}
