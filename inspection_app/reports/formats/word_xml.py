"""What python-docx has no calls for: fields, borders, shading and fixed widths."""

from collections.abc import Sequence
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm
from docx.table import _Cell


def element(tag: str, /, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(it) for key, it in attributes.items()})


def add_field(paragraph: Any, code: str, shown: str) -> None:
    field_mark(paragraph, "begin", code)
    paragraph.add_run(shown)
    field_mark(paragraph, "end")


def field_mark(paragraph: Any, kind: str, code: str = "") -> None:
    """Add a field's mark. What it shows stands between "begin", which takes the code, and "end"."""
    paragraph.add_run()._r.append(element("fldChar", fldCharType=kind))
    if code:
        instruction = element("instrText")
        instruction.text = code
        paragraph.add_run()._r.append(instruction)
        field_mark(paragraph, "separate")


def add_table(holder: Any, rows: int, widths: Sequence[float], margin: float = 1.5) -> Any:
    """Add and return a table with `widths` in millimetres. No row is split between pages."""
    table = holder.add_table(rows, len(widths))
    if isinstance(holder, _Cell):  # it adds an empty line, and what follows is to come first
        holder._tc.remove(holder.paragraphs[-1]._p)
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Mm(width)
    for row in table._tbl.tr_lst:
        row.get_or_add_trPr().append(element("cantSplit"))
        for cell, width in zip(row.tc_lst, widths, strict=True):
            cell.width = Mm(width)
    margins = element("tblCellMar")
    margins.extend(element(side, w=Mm(margin).twips, type="dxa") for side in ("left", "right"))
    table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
    return table


def set_borders(table: Any, **sides: tuple[int, str]) -> None:
    """Set each side's border: its width in eighths of a point, and its colour.

    Word wants the sides in its own order.
    """
    borders = element("tblBorders")
    for side in ("top", "left", "bottom", "right", "insideH", "insideV"):
        if side in sides:
            size, colour = sides[side]
            borders.append(element(side, val="single", sz=size, color=colour.removeprefix("#")))
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout")


def shade(cell: Any, colour: str) -> None:
    shading = element("shd", val="clear", color="auto", fill=colour.removeprefix("#"))
    cell._tc.get_or_add_tcPr().insert_element_before(shading, "w:vAlign")
