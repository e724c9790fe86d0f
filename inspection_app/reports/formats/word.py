"""The report for Word, in its own styles, so that a part can be pasted into another document."""

import io
import math
from base64 import b64decode
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_ALIGN_VERTICAL
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.shared import Mm, Pt, RGBColor
from PIL import Image

from inspection_app.content.palette import LIGHT
from inspection_app.progress import Progress, stage
from inspection_app.reports.document import Document
from inspection_app.reports.formats.pages import Json, as_data, filtered
from inspection_app.reports.formats.word_fitting import fit
from inspection_app.reports.formats.word_xml import (
    add_field,
    add_table,
    element,
    field_mark,
    set_borders,
    shade,
)
from inspection_app.reports.printable import without_controls

# python-docx gives a body and a cell no common type.
Holder = Any
# Of the text on a page, in millimetres.
_WIDTH, _HEIGHT = 170, 260
_FONT, _SIZE = "Calibri", 10.5
# Each style's size, colour, whether it is bold, and the points above and below it.
_STYLES = {
    "Normal": (_SIZE, "ink", False, 0, 4),
    "Title": (19, "ink", True, 10, 4),
    "Heading 1": (14, "accent", True, 12, 4),
    "Heading 2": (12, "accent", True, 10, 3),
    "Heading 3": (_SIZE, "ink", True, 7, 2),
    "Caption": (9.5, "ink", True, 8, 3),
    "List Bullet": (_SIZE, "ink", False, 0, 2),
    "Footer": (8, "muted", False, 0, 0),
    "TOC Heading": (14, "accent", True, 12, 4),
    "toc 1": (_SIZE, "ink", False, 0, 1),
    "Note": (8.5, "muted", False, 2, 2),
    "Table Text": (8.5, "ink", False, 1, 1),
}
_TONE_STYLES = {"heading": "Heading 3", "note": "Note"}


def word(document: Document, progress: Progress) -> bytes:
    drawn = as_data(document, without_controls, stage(progress, 0, 0.7), "png")
    data, file = filtered(drawn, without_controls), docx.Document()
    _set_up(file, data, document)
    _letterhead(file, data, document)
    front = 0
    for done, section in enumerate(data["sections"]):
        if done == 1 and data["contents"]:
            _contents(file, data)
        heading = file.add_paragraph(section["heading"], "Heading 1")
        if done == 1 and data["has_front_page"] and not data["contents"]:
            heading.paragraph_format.page_break_before = True
        for part in section["parts"]:
            progress(0.7 + 0.3 * done / len(data["sections"]))
            if part["heading"]:
                file.add_paragraph(part["heading"], "Heading 2")
            for at, block in enumerate(part["blocks"]):
                if part["has_lead_in"] and not at and not block["box"]:
                    for text in block["paragraphs"]:
                        _paragraph(file, text).paragraph_format.keep_with_next = True
                else:
                    _block(file, block, _WIDTH)
        if not done and data["has_front_page"]:
            _fit(file, 0, 1)
            front = len(file.element.body.inner_content_elements)
    if document.most_pages:
        # Less the gaps that whole tables leave at the foot of a page.
        _fit(file, front, 0.88 * (document.most_pages - bool(front)))
    output = io.BytesIO()
    file.save(output)
    return output.getvalue()


def _set_up(file: Any, data: Json, document: Document) -> None:
    about = file.core_properties
    about.title, about.author = data["title"][:255], data["author"][:255]
    about.comments = about.last_modified_by = ""
    about.created = about.modified = datetime.combine(document.date, time())
    for name, (size, colour, is_bold, above, below) in _STYLES.items():
        if name not in file.styles:
            added = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name == "toc 1")
            added.base_style = file.styles["Normal"]
        style = file.styles[name]
        # The template's theme fonts, rules and tabs would show through.
        for inherited in style.element.xpath(".//w:rFonts | .//w:pBdr | .//w:tabs"):
            inherited.getparent().remove(inherited)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold, font.color.rgb = _FONT, Pt(size), is_bold, _rgb(colour)
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(below), 1
    file.styles["Caption"].paragraph_format.keep_with_next = True
    file.styles["Normal"].element.rPr.append(element("lang", val=data["language"]))
    for mode in file.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.getparent().replace(
            mode, element("compatSetting", name="compatibilityMode", uri=mode.values()[1], val=15)
        )

    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.bottom_margin = Mm((210 - _WIDTH) / 2)
    page.top_margin, page.footer_distance = Mm(17), Mm(10)
    footer = page.footer.paragraphs[0]
    footer.paragraph_format.tab_stops.add_tab_stop(Mm(_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    before, between = data["page_of"].removesuffix("{pages}").split("{page}")
    footer.add_run(f"{data['footer']}\t{before}")
    add_field(footer, "PAGE", "1")
    footer.add_run(between)
    add_field(footer, "NUMPAGES", "1")


def _letterhead(file: Any, data: Json, document: Document) -> None:
    logo = data["logo"]
    room = [logo["width"] + 5] if logo else []
    table = add_table(file, 1, [*room, _WIDTH - 55 - sum(room), 55])
    set_borders(table, bottom=(8, LIGHT.accent))
    *_, name, reference = cells = table.rows[0].cells
    if logo:
        _picture(cells[0].paragraphs[0], document.firm.logo, logo["width"], logo["description"])
    _run(name.paragraphs[0], data["firm"], bold=True, size=13)
    reference.paragraphs[0].add_run(data["reference"])
    reference.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
    for cell in cells:
        cell.vertical_alignment = WD_ALIGN_VERTICAL.CENTER
    file.add_paragraph(data["title"], "Title")
    if data["facts"]:
        facts = file.add_paragraph()
        for label, value in data["facts"]:
            _run(facts, f"{label}: ", "muted")
            facts.add_run(f"{value}\N{EM SPACE}\N{EM SPACE}")
    if data["stamps"]:
        _run(file.add_paragraph(), " · ".join(data["stamps"]).upper(), "warning", bold=True)


def _fit(file: Any, start: int, pages: float) -> None:
    """Shrink all that has been written, from the body's element `start` on, to fit `pages`."""
    styles = {
        None if name == "Normal" else file.styles[name].style_id: (size, above + below)
        for name, (size, _, _, above, below) in _STYLES.items()
    }
    written = file.element.body.inner_content_elements[start:]
    fit(written, styles, Mm(_WIDTH).pt, pages * Mm(_HEIGHT).pt)


def _contents(file: Any, data: Json) -> None:
    """Add the list of contents. Word adds the page numbers when the field is updated."""
    heading = file.add_paragraph(data["contents"], "TOC Heading")
    heading.paragraph_format.page_break_before = data["has_front_page"]
    lines = [file.add_paragraph(style="toc 1") for _ in data["sections"]]
    field_mark(lines[0], "begin", r'TOC \o "1-1" \h')
    for line, section in zip(lines, data["sections"], strict=True):
        line.add_run(section["heading"])
    field_mark(lines[-1], "end")


def _block(holder: Holder, block: Json, width: float) -> None:
    match block["kind"]:
        case "columns" if len(block["stacks"]) == 1:
            start = len(holder.element.body.xpath(".//w:p"))
            for inner in block["stacks"][0]:
                _block(holder, inner, width)
            for paragraph in holder.element.body.xpath(".//w:p")[start:-1]:
                paragraph.get_or_add_pPr().keepNext_val = True
        case "columns":
            each = width / len(block["stacks"])
            cells = add_table(holder, 1, [each] * len(block["stacks"])).rows[0].cells
            for cell, stack in zip(cells, block["stacks"], strict=True):
                for inner in stack:
                    _block(cell, inner, each - 4)
                _drop_first_line(cell)
            _gap(holder)
        case "prose" if block["box"]:
            table = add_table(holder, 1, [width])
            set_borders(table, left=(24, LIGHT[block["box"]]))
            shade(cell := table.cell(0, 0), LIGHT[f"{block['box']}_tint"])
            for text in block["paragraphs"]:
                _paragraph(cell, text, lead=block["box"])
            _drop_first_line(cell)
            _gap(holder)
        case "prose":
            for text in block["paragraphs"]:
                _paragraph(holder, text)
        case "points":
            for text in block["paragraphs"]:
                tone = "danger" if text["tone"] == "danger" else "plain"
                _paragraph(holder, text | {"tone": tone}).style = "List Bullet"
        case "chart":
            _caption(holder, block)
            _picture(holder.add_paragraph(), block["picture"], width, block["title"])
            _note(holder, block["note"])
        case kind:
            draw = {"tiles": _tiles, "table": _table, "matrix": _matrix, "signatures": _signatures}
            (draw | {"plate": _plate})[kind](holder, block, width)


def _plate(holder: Holder, block: Json, width: float) -> None:
    _caption(holder, block)
    table = add_table(holder, math.ceil(len(block["pictures"]) / 3), [width / 3] * 3)
    for at, one in enumerate(block["pictures"]):
        cell = table.cell(*divmod(at, 3))
        if jpeg := b64decode(one["jpeg"]):
            across, down = Image.open(io.BytesIO(jpeg)).size
            fitted = (width / 3 - 4) * min(1, 0.75 * across / down)
            _picture(_line(cell, keep=True), jpeg, fitted, one["lines"][0]["text"])
        lines = cell.add_paragraph(style="Table Text")
        for number, line in enumerate(one["lines"]):
            _run(lines, "\n" * bool(number) + line["text"], "danger" * line["danger"])
    _note(holder, block["note"])


def _paragraph(holder: Holder, text: Json, lead: str = "") -> Any:
    tone = text["tone"]
    paragraph = holder.add_paragraph(style=_TONE_STYLES.get(tone))
    colour = tone if tone in ("danger", "warning", "good") else lead if tone == "lead" else ""
    if text["opening"]:
        _run(paragraph, f"{text['opening']} ", colour, bold=True)
    _run(paragraph, text["text"], colour, bold=tone == "lead")
    if tone == "equation":
        paragraph.paragraph_format.left_indent = Mm(5)
    return paragraph


def _caption(holder: Holder, block: Json) -> None:
    """Add a caption, if the block has a number.

    The number is a field, which Word counts on from the tables of the document that takes it.
    """
    if block["number"]:
        caption = holder.add_paragraph(f"{block['label']} ", "Caption")
        add_field(caption, rf"SEQ {block['label']} \* ARABIC", str(block["number"]))
        caption.add_run(f". {block['title']}")


def _table(holder: Holder, block: Json, width: float) -> None:
    _caption(holder, block)
    headers, rows = block["headers"], block["rows"]
    table = add_table(holder, len(rows) + bool(headers), [it * width for it in block["shares"]])
    set_borders(table, top=(6, LIGHT.muted), bottom=(4, LIGHT.border), insideH=(4, LIGHT.border))
    lines, size = [*table.rows], 7.5 if block["scale"] < 0.9 else 0
    if headers:
        first = lines.pop(0)
        first._tr.get_or_add_trPr().append(element("tblHeader"))
        for cell, name, is_number in zip(first.cells, headers, block["numeric"], strict=True):
            shade(cell, LIGHT.page)
            _run(_line(cell, "right" if is_number else "", keep=True), name, bold=True, size=size)
    for at, (line, row) in enumerate(zip(lines, rows, strict=True)):
        keep = at < (len(rows) - 1 if len(rows) <= 10 else 1)
        for cell, it, is_number in zip(line.cells, row, block["numeric"], strict=True):
            paragraph = _line(cell, "right" if is_number else "", keep=keep)
            _run(paragraph, it["text"], "danger" if it["danger"] else "", size=size)
            if it["range"]:
                _run(paragraph, ("\n" if headers else "  ") + it["range"], "muted", size=7.5)
    _note(holder, block["note"], after_table=True)


def _matrix(holder: Holder, block: Json, width: float) -> None:
    _caption(holder, block)
    size = len(block["columns"])
    table = add_table(holder, size + 2, [0.23 * width, *[0.77 * width / size] * size], margin=0.5)
    set_borders(table, **dict.fromkeys(("bottom", "insideH", "insideV"), (4, LIGHT.border)))
    above = table.cell(0, 1).merge(table.cell(0, size))
    _run(_line(above, "center", keep=True), block["column_axis"], "muted")
    _line(table.cell(0, 0), keep=True)
    _run(_line(table.cell(1, 0), keep=True), block["row_axis"], "muted")
    for at, name in enumerate(block["columns"], 1):
        _run(_line(table.cell(1, at), "center", keep=True), name, size=7.5)
    for line, name, row in zip([*table.rows][2:], block["rows"], block["cells"], strict=True):
        line.height, (first, *cells) = Mm(9), line.cells
        _run(_line(first, keep=True), name)
        for cell, it in zip(cells, row, strict=True):
            paragraph = _line(cell, "center", keep=True)
            if it["miss"] or it["right"]:
                shade(cell, LIGHT.danger_tint if it["miss"] else LIGHT.accent_tint)
            _run(paragraph, it["text"], "danger" if it["miss"] else "", bold=True, size=10)
            if it["name"]:
                _run(paragraph, f"\n{it['name']}", "muted", size=7.5)
        for cell in line.cells:
            cell.vertical_alignment = WD_ALIGN_VERTICAL.CENTER
    _paragraph(holder, block["caption"])


def _tiles(holder: Holder, block: Json, width: float) -> None:
    tiles: Sequence[Json] = block["tiles"]
    table = add_table(holder, 1, [width / len(tiles)] * len(tiles))
    sides = ("top", "left", "bottom", "right", "insideV")
    set_borders(table, **dict.fromkeys(sides, (4, LIGHT.border)))
    for cell, tile in zip(table.rows[0].cells, tiles, strict=True):
        paragraph, size = _line(cell), min(14, 4.8 * width / len(tiles) // len(tile["text"]))
        paragraph.add_run(f"{tile['label']}\n")
        _run(paragraph, tile["text"], "danger" if tile["danger"] else "", bold=True, size=size)
        for detail in filter(None, (tile["range"], tile["detail"])):
            _run(paragraph, f"\n{detail}", "muted")
    _gap(holder)


def _signatures(holder: Holder, block: Json, width: float) -> None:
    _gap(holder)
    shares = (0.16, 0.4, 0.26, 0.18)
    table = add_table(holder, len(block["signers"]) + 1, [it * width for it in shares])
    set_borders(table, insideH=(4, LIGHT.ink))
    *lines, last = table.rows
    for line, (role, name) in zip(lines, block["signers"], strict=True):
        line.height = Mm(10)
        for cell, text in zip(line.cells, (role, name, "", ""), strict=True):
            cell.vertical_alignment = WD_ALIGN_VERTICAL.BOTTOM
            _run(_line(cell, keep=True), text, bold=text is role, size=10)
    for cell, text in zip(last.cells, ("", "", *block["blanks"]), strict=True):
        _run(_line(cell), text, "muted")
    _gap(holder)


def _picture(paragraph: Any, png: bytes, width: float, description: str) -> None:
    shape = paragraph.add_run().add_picture(io.BytesIO(png), Mm(width))
    shape._inline.docPr.set("descr", description)
    shape._inline.attrib.update({"distL": "0", "distR": "0"})


def _line(cell: Any, alignment: str = "", *, keep: bool = False) -> Any:
    paragraph = cell.paragraphs[0]
    # By its id: looking a style up by name for every cell takes most of the time.
    paragraph._p.style = "TableText"
    if alignment:
        paragraph.alignment = getattr(WD_ALIGN_PARAGRAPH, alignment.upper())
    if keep:
        paragraph.paragraph_format.keep_with_next = True
    return paragraph


def _run(
    paragraph: Any, text: str, colour: str = "", *, bold: bool = False, size: float = 0
) -> None:
    font = paragraph.add_run(text).font
    if colour:
        font.color.rgb = _rgb(colour)
    if bold:
        font.bold = True
    if size:
        font.size = Pt(size)


def _note(holder: Holder, note: str, *, after_table: bool = False) -> None:
    if note:
        holder.add_paragraph(note, "Note")
    elif after_table:
        _gap(holder)


def _gap(holder: Holder) -> None:
    """Add a thin empty line, since Word would join two tables that have nothing between them."""
    spacing = holder.add_paragraph().paragraph_format
    spacing.space_after, spacing.line_spacing = Pt(0), Pt(4)


def _drop_first_line(cell: Any) -> None:
    """Remove the empty line that a new cell comes with."""
    if len(cell.paragraphs) > 1:
        cell._tc.remove(cell.paragraphs[0]._p)


def _rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(LIGHT[colour].removeprefix("#").upper())
