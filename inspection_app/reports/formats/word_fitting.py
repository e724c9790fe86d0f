"""Word breaks its own pages, so a part that has to fit them gets smaller type by an estimate."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from docx.shared import Pt

_SCALES = (1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65)
# Calibri's, in ems: a letter's width, on the wide side, and a line's height.
_LETTER, _LINE = 0.5, 1.22
_EMU_IN_POINT = 12_700
# By a style's id, its size and the space around it, in points.
Styles = Mapping[str | None, tuple[float, float]]


def fit(elements: Sequence[Any], styles: Styles, width: float, height: float) -> None:
    """Shrink these paragraphs and tables into that many points."""
    fitting = (it for it in _SCALES if _height(elements, styles, width, it) <= height)
    scale = next(fitting, _SCALES[-1])
    for element in elements if scale < 1 else ():
        for run in element.xpath(".//w:r"):
            size = _size(run, styles) * scale
            run.get_or_add_rPr().sz_val = Pt(round(2 * size) / 2)
        for extent in element.xpath(".//wp:extent | .//a:xfrm/a:ext"):
            extent.cx, extent.cy = int(extent.cx * scale), int(extent.cy * scale)


def _size(run: Any, styles: Styles) -> float:
    own = run.rPr is not None and run.rPr.sz_val
    return float(own.pt) if own else styles[run.getparent().style][0]


def _height(elements: Sequence[Any], styles: Styles, width: float, scale: float) -> float:
    def of_row(row: Any) -> float:
        cells = (
            _height(it.inner_content_elements, styles, it.width.pt - 8, scale) for it in row.tc_lst
        )
        return float(max(row.trHeight_val.pt if row.trHeight_val else 0, *cells))

    def of_paragraph(paragraph: Any) -> float:
        size = scale * max((_size(run, styles) for run in paragraph.r_lst), default=0)
        lengths = (len(line) * _LETTER * size / width for line in paragraph.text.split("\n"))
        pictures = sum(it.cy for it in paragraph.xpath(".//wp:extent")) * scale / _EMU_IN_POINT
        return float(
            _LINE * size * sum(map(math.ceil, lengths)) + pictures + styles[paragraph.style][1]
        )

    return sum(
        sum(map(of_row, it.tr_lst)) if hasattr(it, "tr_lst") else of_paragraph(it)
        for it in elements
    )
