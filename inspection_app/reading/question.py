"""What the reader asks when a file is ambiguous."""

from collections.abc import Sequence
from dataclasses import dataclass

from inspection_app.errors import InputError


@dataclass(frozen=True)
class Listing:
    """A sentence without its full stop, and the rows that it is about."""

    title: str
    rows: Sequence[str]

    def __str__(self) -> str:
        return "\n  ".join([f"{self.title}:", *self.rows])


class Question(InputError):
    """Raised when the file is ambiguous. Lists the options that settle it."""

    def __init__(self, text: str | Sequence[str | Listing], *options: str) -> None:
        parts = [text] if isinstance(text, str) else text
        super().__init__("\n".join(map(str, parts)), *options)
        # For the window, which lists the rows in a table of its own.
        self.sentences = [it if isinstance(it, str) else f"{it.title}." for it in parts]


class NoTrueGrades(Question):
    """Raised when no object has an inspected grade. The file could still join a project."""


class UnusableProbabilities(Question):
    """Raised when the probabilities make no sense. The file could be read as grades alone."""
