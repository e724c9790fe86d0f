"""The report as PDF/A, typeset by Typst. The content goes in as data, never as markup."""

import json
import unicodedata
from datetime import UTC, date, datetime, time
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import typst
from matplotlib.ft2font import FT2Font

from inspection_app import resources
from inspection_app.progress import Progress, stage
from inspection_app.reports.document import Document
from inspection_app.reports.pages import Json, as_data, filtered
from inspection_app.reports.printable import spelled_out

# Only matplotlib's own DejaVu, so that every machine writes the same bytes.
_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"


def pdf(document: Document, progress: Progress) -> bytes:
    return typeset("report.typ", _data(document, progress), document.date)


def page_pictures(document: Document, dots_per_inch: float, progress: Progress) -> list[bytes]:
    """The PDF's pages as PNG, for a preview."""
    data = _data(document, progress)
    pages = _compile("report.typ", data, document.date, format="png", ppi=dots_per_inch)
    return pages if isinstance(pages, list) else [pages]


def typeset(template: str, data: Json, day: date) -> bytes:
    """A PDF/A from one of resources/templates, which reads `json(bytes(sys.inputs.report))`."""
    return bytes(_compile(template, data, day, format="pdf", pdf_standards=["a-2b"]))


def _data(document: Document, progress: Progress) -> Json:
    data = as_data(document, _printable, stage(progress, 0, 0.6))
    progress(0.6)
    return data


def _compile(template: str, data: Json, day: date, **output: Any) -> Any:
    return typst.compile(
        str(resources.TEMPLATES / template),
        font_paths=[str(_FONTS)],
        ignore_system_fonts=True,
        sys_inputs={"report": json.dumps(filtered(data, _printable), ensure_ascii=False)},
        timestamp=datetime.combine(day, time(), UTC),
        **output,
    )


def _printable(text: str) -> str:
    """PDF/A refuses a character that its fonts lack, and an id may hold any."""
    if text.isascii() and text.isprintable():
        return text
    known = _characters()
    return "".join(it if it in known else spelled_out(it) for it in text.replace("\t", " "))


@cache
def _characters() -> frozenset[str]:
    regular, bold = (
        FT2Font(str(_FONTS / name)).get_charmap().keys()
        for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
    )
    drawn = (chr(code) for code in regular & bold)
    return frozenset(it for it in drawn if not unicodedata.category(it).startswith("C")) | {"\n"}
