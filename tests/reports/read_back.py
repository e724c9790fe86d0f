"""What a person finds in a report's file."""

import html
import re

import openpyxl
import pypdf

from inspection_app.core.study.report_fields import ReportFields

FIELDS = ReportFields(
    number="17/26",
    client="County roads",
    author="The engineer",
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


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def absent(phrases, text):
    return [phrase for phrase in phrases if phrase not in text]
