"""What a report holds. Every format is drawn from this one description."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from inspection_app.content.blocks import Block, Text
from inspection_app.core.study.records import ReportFields
from inspection_app.language import shortened, tr
from inspection_app.reports.firm import Firm
from inspection_app.version import __version__


@dataclass(frozen=True)
class Points:
    """Holds a list with bullets."""

    paragraphs: Sequence[Text]


@dataclass(frozen=True)
class Columns:
    """Holds stacks of blocks side by side, which stay on one page. So does a single stack."""

    stacks: Sequence[Sequence[Block | Points]]


@dataclass(frozen=True)
class Signatures:
    """Holds each signer's role and name, to be set with room to sign and date."""

    signers: Sequence[tuple[str, str]]


Item = Block | Points | Columns | Signatures


@dataclass(frozen=True)
class Part:
    # The model that it is about, or empty.
    model: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]
    # Appendices come last, and bring a list of contents. In a workbook each has a sheet.
    is_appendix: bool = False


@dataclass(frozen=True)
class Document:
    """Holds a whole report. The renderers number its sections, tables and figures."""

    title: str
    number: str
    author: str
    date: date
    firm: Firm
    # Names and values, under the title.
    facts: Sequence[tuple[str, str]]
    # What every page must say, such as that it is a draft.
    stamps: Sequence[str]
    sections: Sequence[Section]
    # The first section then has the first page to itself, and is set to fit it.
    has_front_page: bool = False
    # The PDF's type shrinks to keep within them.
    most_pages: int | None = None

    @property
    def reference(self) -> str:
        """Return the number and date that tell it from other reports."""
        number = tr("Report {number}", number=shortened(self.number, 40)) if self.number else ""
        return " · ".join(filter(None, [number, self.date.isoformat()]))

    @property
    def footer(self) -> str:
        return " · ".join([self.reference, *self.stamps, f"Inspection App {__version__}"])


def issued(
    title: str,
    sections: Sequence[Section],
    stamps: Mapping[str, bool],
    fields: ReportFields,
    firm: Firm,
) -> Document:
    """Return a document with the number, date, client and stamps that a project's reports bear."""
    facts = {
        tr("Client"): fields.client,
        tr("Model's vendor"): fields.vendor,
        tr("Model's version"): fields.model_version,
    }
    return Document(
        title,
        fields.number.strip(),
        fields.author,
        date.fromisoformat(fields.date) if fields.date else date.today(),
        firm,
        [(name, value) for name, value in facts.items() if value.strip()],
        [stamp for stamp, applies in stamps.items() if applies],
        sections,
    )


def signatures(fields: ReportFields) -> Signatures:
    return Signatures([(tr("Prepared by"), fields.author), (tr("Checked by"), fields.checker)])


def flattened(items: Sequence[Item]) -> list[Block | Points | Signatures]:
    """Return the blocks one after another, for formats that have no side by side."""
    return [
        block
        for item in items
        for stack in (item.stacks if isinstance(item, Columns) else [[item]])
        for block in stack
    ]
