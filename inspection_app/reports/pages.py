"""A document as plain data, which the PDF's and the web page's templates both lay out."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from inspection_app.content.blocks import Cell, Chart, Matrix, Prose, Table, Text, Tiles, is_danger
from inspection_app.content.numbers import Number
from inspection_app.content.palette import LIGHT
from inspection_app.language import current_language, tr, whole
from inspection_app.progress import Progress
from inspection_app.reports.chart_pictures import picture
from inspection_app.reports.document import Columns, Document, Item, Signatures, flattened

Json = dict[str, Any]
# More columns than this do not fit across a page.
_MOST_COLUMNS = 10


def as_data(document: Document, printable: Callable[[str], str], progress: Progress) -> Json:
    """`printable` replaces the characters that the format cannot show."""
    parts = [part for section in document.sections for part in section.parts]
    charts = sum(isinstance(it, Chart) for part in parts for it in flattened(part.items))
    drawn = 0

    def item_data(item: Item, is_narrow: bool = False) -> Json:
        nonlocal drawn
        match item:
            case Columns():
                stacks = [[item_data(block, True) for block in stack] for stack in item.stacks]
                return {"kind": "columns", "stacks": stacks}
            case Chart(undefined=""):
                progress(drawn / charts)
                drawn += 1
                size = (3.4, 1.8) if is_narrow else (7, 2.3)
                svg = picture(item, "svg", size, titled=False, printable=printable)
                return {"kind": "chart", "title": item.title, "note": item.note, "svg": svg}
            case Chart():
                return {"kind": "chart", "title": item.title, "note": item.undefined, "svg": None}
        return _block_data(item)

    data: Json = {
        "title": document.title,
        "author": document.author,
        "footer": document.footer,
        "language": current_language(),
        "page_of": tr("page {page} of {pages}", page="{page}", pages="{pages}"),
        "colours": asdict(LIGHT),
        "sections": [
            {
                "title": section.title,
                "parts": [
                    {"model": part.model, "blocks": [*map(item_data, part.items)]}
                    for part in section.parts
                ],
            }
            for section in document.sections
        ],
    }
    return data


def _block_data(block: Prose | Tiles | Table | Matrix | Signatures) -> Json:
    match block:
        case Prose():
            paragraphs = [*map(_text, block.paragraphs)]
            return {"kind": "prose", "box": block.box, "paragraphs": paragraphs}
        case Tiles():
            tiles = [
                {"label": it.label, "detail": it.detail, **_cell(it.value)} for it in block.tiles
            ]
            return {"kind": "tiles", "tiles": tiles}
        case Signatures():
            return {"kind": "signature", "lines": block.signers}
        case Matrix():
            return {
                "kind": "matrix",
                "title": block.title,
                "row_axis": block.row_axis,
                "column_axis": block.column_axis,
                "rows": block.rows,
                "columns": block.columns,
                "caption": _text(block.caption),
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
                    for row in block.cells
                ],
            }
    rows = [[_cell(cell) for cell in row[:_MOST_COLUMNS]] for row in block.rows]
    reasons = (cell["why"] for row in rows for cell in row)
    notes = [block.note, *(f"— {reason}" for reason in dict.fromkeys(filter(None, reasons)))]
    if len(block.headers) > _MOST_COLUMNS:
        notes.append(tr("Further columns are in the workbook report (.xlsx)."))
    columns = list(zip(*rows, strict=True))
    return {
        "kind": "table",
        "title": block.title,
        "headers": block.headers[:_MOST_COLUMNS],
        "rows": rows,
        "numeric": [any(cell["numeric"] for cell in column) for column in columns],
        "widths": [
            _width(column, *block.headers[at : at + 1]) for at, column in enumerate(columns)
        ],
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
    return {"text": str(cell), "range": "", "why": "", "numeric": False, "danger": is_danger(cell)}


def _width(cells: tuple[Json, ...], header: str = "") -> float:
    """A column's share of the width, in letters. One long text must not squeeze out the rest."""
    longest = max(max(len(cell["text"]), 0.85 * len(cell["range"])) for cell in cells)
    word = max(map(len, header.split(" "))) * 1.15
    number = max(len(cell["text"]) * cell["numeric"] for cell in cells)
    return 3 + max(number, min(max(longest, word, len(header) / 2.5), 24))


def filtered(data: Any, printable: Callable[[str], str]) -> Any:
    """With every text made printable."""
    match data:
        case str():
            return printable(data)
        case bytes():
            svg = data.decode()
            return svg[svg.index("<svg") :]
        case dict():
            return {key: filtered(value, printable) for key, value in data.items()}
        case list() | tuple():
            return [filtered(value, printable) for value in data]
    return data
