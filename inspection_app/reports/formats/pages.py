"""A document as numbered plain data, which the PDF, the web page and the Word file lay out."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import count
from textwrap import wrap
from typing import Any

from inspection_app.content.blocks import (
    Cell,
    Chart,
    Map,
    Matrix,
    Plate,
    Prose,
    Table,
    Text,
    Tiles,
    is_danger,
)
from inspection_app.content.numbers import Number
from inspection_app.content.palette import LIGHT
from inspection_app.language import current_language, shortened, tr, whole
from inspection_app.progress import Progress
from inspection_app.reports.document import Columns, Document, Item, Points, Signatures, flattened
from inspection_app.reports.firm import Firm
from inspection_app.reports.formats.chart_pictures import picture
from inspection_app.reports.formats.map_picture import map_picture

Json = dict[str, Any]
# More columns than this do not fit across a page.
_MOST_COLUMNS, _LETTERS_ACROSS = 11, 118
_MOST_IN_CELL, _MOST_IN_HEADING = 600, 120


def as_data(
    document: Document, printable: Callable[[str], str], progress: Progress, pictures: str = "svg"
) -> Json:
    """Return the document as plain data, numbered and with its charts drawn.

    `printable` replaces what the format cannot show in a chart. `filtered` does the rest.
    """
    parts = [part for section in document.sections for part in section.parts]
    charts = sum(
        isinstance(it, Chart | Map | Plate) for part in parts for it in flattened(part.items)
    )
    tables, figures = count(1), count(1)

    def chart_data(chart: Chart | Map, is_narrow: bool) -> Json:
        if isinstance(chart, Chart) and chart.undefined:
            return _block_data(Prose([Text(chart.undefined, "note", opening=f"{chart.title}.")]))
        number = next(figures)
        progress((number - 1) / charts)
        size = (3.3, 1.7) if is_narrow else (6.7, 2)
        if isinstance(chart, Map):
            drawn = map_picture(chart, pictures, printable)
        else:
            drawn = picture(chart, pictures, size, titled=False, printable=printable)
        return {
            "kind": "chart",
            **_caption(tr("Figure"), number, chart.title),
            "note": chart.note,
            "picture": drawn[drawn.index(b"<svg") :].decode() if pictures == "svg" else drawn,
        }

    def stack_data(items: Sequence[Item], is_narrow: bool = False) -> list[Json]:
        return [item_data(item, is_narrow) for item in items if not _is_empty(item)]

    def item_data(item: Item, is_narrow: bool) -> Json:
        match item:
            case Columns(stacks=stacks):
                sides = [stack_data(stack, len(stacks) > 1) for stack in stacks]
                return {"kind": "columns", "stacks": sides}
            case Chart() | Map():
                return chart_data(item, is_narrow)
            case Plate():
                return _plate_data(item) | _caption(tr("Figure"), next(figures), item.title)
            case Table():
                number = next(tables) if item.title or item.headers else 0
                across = _LETTERS_ACROSS * (0.48 if is_narrow else 1)
                return _table_data(item, across) | _caption(tr("Table"), number, item.title)
            case Matrix():
                return _matrix_data(item) | _caption(tr("Table"), next(tables), item.title)
        return _block_data(item)

    sections = []
    for section, (mark, label) in zip(document.sections, _numbers(document), strict=True):
        named, own = count(1), []
        for part in section.parts:
            blocks, name = stack_data(part.items), shortened(part.model)
            own.append(
                {
                    "heading": f"{mark}.{next(named)} {name}" if name else "",
                    "blocks": blocks,
                    # A few lines under a heading go with the table that they lead to.
                    "has_lead_in": len(blocks) > 1 and _is_short_prose(blocks[0]),
                }
            )
        heading = f"{label} {section.title}"
        sections.append({"heading": heading, "is_appendix": section.is_appendix, "parts": own})
    has_appendices = any(section.is_appendix for section in document.sections)
    return {
        "title": shortened(document.title, 2 * _MOST_IN_HEADING),
        "author": document.author,
        "firm": shortened(document.firm.name, _MOST_IN_HEADING),
        "short_firm": shortened(document.firm.name, 50),
        "logo": _logo(document.firm),
        "reference": document.reference,
        "facts": [(name, shortened(it, _MOST_IN_HEADING)) for name, it in document.facts],
        "stamps": document.stamps,
        "footer": document.footer,
        "has_front_page": document.has_front_page,
        "contents": tr("Contents") if has_appendices else "",
        "language": current_language(),
        "page_of": tr("page {page} of {pages}", page="{page}", pages="{pages}"),
        "colours": asdict(LIGHT),
        "sections": sections,
    }


def filtered(data: Any, printable: Callable[[str], str]) -> Any:
    """Return the data with every text made printable."""
    match data:
        case str():
            return printable(data)
        case dict():
            return {key: filtered(value, printable) for key, value in data.items()}
        case list() | tuple():
            return [filtered(value, printable) for value in data]
    return data


def _numbers(document: Document) -> Iterator[tuple[str, str]]:
    """Yield each section's number or letter, and how its heading opens."""
    numbers, letters = count(1), iter(tr("A B C D E F G H I J K L M N O P Q R").split())
    for section in document.sections:
        mark = next(letters) if section.is_appendix else str(next(numbers))
        yield mark, tr("Appendix {letter}.", letter=mark) if section.is_appendix else f"{mark}."


def _caption(kind: str, number: int, title: str) -> Json:
    return {"label": kind, "number": number, "title": shortened(title, 2 * _MOST_IN_HEADING)}


def _logo(firm: Firm) -> Json | None:
    """Return the firm's logo, if any, as an SVG, since a template takes only text."""
    if not firm.logo:
        return None
    width, height = firm.logo_size
    size = f'width="{width:.2f}mm" height="{height:.2f}mm"'
    image = f'<image {size} href="data:image/png;base64,{b64encode(firm.logo).decode()}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'
    return {"picture": svg, "width": width, "description": tr("Logo")}


def _is_empty(item: Item) -> bool:
    match item:
        case Prose() | Points():
            return not item.paragraphs
        case Table():
            return not item.rows
    return False


def _is_short_prose(block: Json) -> bool:
    return block["kind"] == "prose" and sum(len(it["text"]) for it in block["paragraphs"]) < 600


def _block_data(block: Prose | Points | Tiles | Signatures) -> Json:
    match block:
        case Prose():
            paragraphs = [*map(_text, block.paragraphs)]
            return {"kind": "prose", "box": block.box, "paragraphs": paragraphs}
        case Points():
            return {"kind": "points", "paragraphs": [*map(_text, block.paragraphs)]}
        case Tiles():
            tiles = [
                {"label": it.label, "detail": it.detail, **_cell(it.value)} for it in block.tiles
            ]
            return {"kind": "tiles", "tiles": tiles}
        case Signatures():
            return {
                "kind": "signatures",
                "signers": [(role, shortened(name, 80)) for role, name in block.signers],
                "blanks": [tr("Signature"), tr("Date of signing")],
            }


def _plate_data(plate: Plate) -> Json:
    pictures = [
        {"jpeg": b64encode(jpeg).decode(), "lines": [*map(_cell, lines)]}
        for jpeg, lines in plate.pictures
    ]
    return {"kind": "plate", "pictures": pictures, "note": plate.note}


def _matrix_data(matrix: Matrix) -> Json:
    return {
        "kind": "matrix",
        "row_axis": matrix.row_axis,
        "column_axis": matrix.column_axis,
        "rows": matrix.rows,
        "columns": matrix.columns,
        "caption": _text(matrix.caption),
        "cells": [
            [
                {
                    "text": whole(it.count),
                    "name": it.name,
                    "miss": it.is_miss,
                    "right": it.is_right,
                }
                for it in row
            ]
            for row in matrix.cells
        ],
    }


def _table_data(table: Table, across: float) -> Json:
    rows = [[_cell(cell) for cell in row[:_MOST_COLUMNS]] for row in table.rows]
    headers = [shortened(header) for header in table.headers[:_MOST_COLUMNS]]
    reasons = (cell["why"] for row in rows for cell in row)
    notes = [table.note, *(f"— {reason}" for reason in dict.fromkeys(filter(None, reasons)))]
    if len(table.headers) > _MOST_COLUMNS:
        notes.append(tr("Further columns are in the workbook report (.xlsx)."))
    columns = list(zip(*rows, strict=True))
    widths = _widths(columns, headers, across) if headers else [1, *[2.2] * (len(columns) - 1)]
    return {
        "kind": "table",
        "headers": headers,
        "rows": rows,
        "numeric": [bool(headers) and any(it["numeric"] for it in column) for column in columns],
        "shares": [width / sum(widths) for width in widths],
        # Smaller type, where the words would not fit otherwise.
        "scale": max(0.8, min(1, across / sum(widths))),
        "note": " ".join(filter(None, notes)),
    }


def _text(text: Text) -> Json:
    return {"opening": text.opening, "text": text.text, "tone": text.tone}


def _cell(cell: Cell) -> Json:
    if isinstance(cell, Number):
        return {
            "text": cell.text,
            "range": cell.range,
            "why": cell.why_undefined,
            "numeric": True,
            "danger": cell.danger,
        }
    text = str(cell) if len(cell) <= _MOST_IN_CELL else shortened(cell, _MOST_IN_CELL)
    return {"text": text, "range": "", "why": "", "numeric": False, "danger": is_danger(cell)}


def _widths(
    columns: Sequence[Sequence[Json]], headers: Sequence[str], across: float
) -> list[float]:
    """Return column widths in letters. Each fits its longest word, and long texts get the rest."""
    least, wanted = [], []
    for cells, header in zip(columns, headers, strict=True):
        # A word or two, such as a grade, stay on one line.
        words = (it for cell in cells for it in wrap(cell["text"], 16, break_long_words=False))
        heading = min(max(map(len, header.split(" "))), 16)
        ranges = max(len(it["range"]) for it in cells)
        word = min(max(map(len, words), default=0), 20)
        least.append(2.7 + max(1.13 * word, 1.25 * heading, 0.9 * ranges))
        longest = max(len(header) / 1.6, *(len(cell["text"]) for cell in cells))
        wanted.append(max(0, 3 + min(longest, 45) - least[-1]))
    share = min(1, max(0, across - sum(least)) / (sum(wanted) or 1))
    return [low + share * more for low, more in zip(least, wanted, strict=True)]
