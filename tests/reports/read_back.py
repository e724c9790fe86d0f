"""What a person finds in a report's file."""

import html
import re

import docx
import openpyxl
import pypdf

from inspection_app.core.study.records import ReportFields

FIELDS = ReportFields(
    number="17/26",
    client="County roads",
    author="The engineer",
    checker="The checker",
    vendor="The vendor",
    model_version="2.4",
    date="2026-03-31",
    remarks="Seen on site.",
    unseen="yes",
)


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def web_text(path):
    return " ".join(
        html.unescape(re.sub(r"<[^>]+>", " ", path.read_text(encoding="utf-8"))).split()
    )


def word_text(path):
    body = docx.Document(path).element.body
    return " ".join(" ".join(it.text for it in body.xpath(".//w:p")).split())


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def absent(phrases, text):
    return [phrase for phrase in phrases if phrase not in text]


def pdf_lines(path):
    """Each page's lines between its header and its footer, with their heights."""
    pages = []

    def note(text, matrix, text_matrix, *_):
        height = round(text_matrix[5] * matrix[3] + matrix[5])
        if text.strip() and 55 < height < 790:
            pages[-1][height] = pages[-1].get(height, "") + text

    for page in pypdf.PdfReader(path).pages:
        pages.append({})
        page.extract_text(visitor_text=note)
    return [[*page.items()] for page in pages]
