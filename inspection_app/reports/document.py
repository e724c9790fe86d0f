"""What a report holds. Every format is drawn from this one description."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from inspection_app.content.blocks import Block


@dataclass(frozen=True)
class Columns:
    """Stacks of blocks side by side."""

    stacks: Sequence[Sequence[Block]]


@dataclass(frozen=True)
class Signature:
    """Lines to write on, each with its caption and what is already filled in."""

    lines: Sequence[tuple[str, str]]


Item = Block | Columns | Signature


@dataclass(frozen=True)
class Part:
    # The model that it is about, or empty.
    model: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    date: date
    # Repeated on every page.
    footer: str
    sections: Sequence[Section]


def flattened(items: Sequence[Item]) -> list[Block | Signature]:
    """For formats that have no side by side."""
    return [
        block
        for item in items
        for stack in (item.stacks if isinstance(item, Columns) else [[item]])
        for block in stack
    ]
