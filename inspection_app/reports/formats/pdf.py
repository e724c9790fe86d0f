"""The report as PDF/A, typeset by Typst. The content goes in as data, never as markup."""

import json
import unicodedata
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any

import typst

from inspection_app import resources
from inspection_app.progress import Progress, stage
from inspection_app.reports.document import Document
from inspection_app.reports.formats.chart_pictures import FONTS, font_codes
from inspection_app.reports.formats.pages import Json, as_data, filtered
from inspection_app.reports.printable import spelled_out

# Sizes of type, tried in turn until the pages are few enough and the last is not nearly empty.
_SCALES = (1, 0.96, 0.92, 0.88, 0.84, 0.8, 0.75, 0.7)
_ARCHIVAL = {"format": "pdf", "pdf_standards": ["a-2b"]}


def pdf(document: Document, progress: Progress) -> bytes:
    return bytes(_fitted(document, progress, **_ARCHIVAL))


def page_pictures(document: Document, dots_per_inch: float, progress: Progress) -> list[bytes]:
    """Return the PDF's pages as PNG, for a preview."""
    pages = _fitted(document, progress, format="png", ppi=dots_per_inch)
    return pages if isinstance(pages, list) else [pages]


def typeset(template: str, data: Json, day: date) -> bytes:
    """Return a PDF/A from a file of resources/templates.

    The template reads the data as `json(bytes(sys.inputs.report))`.
    """
    return bytes(_compile(template, data, day, **_ARCHIVAL))


def _fitted(document: Document, progress: Progress, **output: Any) -> Any:
    data = as_data(document, _printable, stage(progress, 0, 0.6))

    def attempt(scale: float, must_fit: bool) -> Any:
        progress(0.6)
        fit = {"scale": scale, "most_pages": document.most_pages, "must_fit": must_fit}
        return _compile("report.typ", data | fit, document.date, **output)

    for scale in _SCALES[:-1]:
        try:
            return attempt(scale, must_fit=True)
        except typst.TypstError as error:
            if "does not fit" not in error.message:
                raise
    return attempt(_SCALES[-1], must_fit=False)


def _compile(template: str, data: Json, day: date, **output: Any) -> Any:
    return typst.compile(
        str(resources.TEMPLATES / template),
        font_paths=[str(FONTS)],
        ignore_system_fonts=True,
        sys_inputs={"report": json.dumps(filtered(data, _printable), ensure_ascii=False)},
        timestamp=datetime.combine(day, time(), UTC),
        **output,
    )


def _printable(text: str) -> str:
    """Spell out the characters that the fonts lack: PDF/A refuses them, and an id may hold any."""
    if text.isascii() and text.isprintable():
        return text
    known = _characters()
    return "".join(it if it in known else spelled_out(it) for it in text.replace("\t", " "))


@cache
def _characters() -> frozenset[str]:
    drawn = map(chr, font_codes("DejaVuSans.ttf") & font_codes("DejaVuSans-Bold.ttf"))
    return frozenset(it for it in drawn if not unicodedata.category(it).startswith("C")) | {"\n"}
