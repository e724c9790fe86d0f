"""What the reader asks when a file is ambiguous."""

from collections.abc import Sequence
from dataclasses import dataclass

from inspection_app.errors import InputError
from inspection_app.language import shortened, tr
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.options import TRUTH_FILE, ReadOptions, within


@dataclass(frozen=True)
class Answer:
    """Holds one way to settle a question: a button in the window, or command-line options."""

    text: str
    options: ReadOptions

    def __str__(self) -> str:
        return " ".join(self.options.as_options())


@dataclass(frozen=True)
class Listing:
    """Holds a sentence without its full stop, and the rows that it is about."""

    title: str
    rows: Sequence[str]

    def __str__(self) -> str:
        return "\n  ".join([f"{self.title}:", *self.rows])


class Aside(str):
    """Marks a sentence as for the command line only, since the window shows that anyway."""


class Question(InputError):
    """Asks about an ambiguous file, and lists the options that settle it.

    An option that is plain text has a gap to fill in, such as HEADER.
    """

    def __init__(self, text: str | Sequence[str | Listing], *options: str | Answer) -> None:
        parts = [text] if isinstance(text, str) else text
        super().__init__("\n".join(map(str, parts)), *dict.fromkeys(map(str, options)))
        # For the window, which lists the rows in a table of its own.
        shown = (it for it in parts if not isinstance(it, Aside))
        self.sentences = [it if isinstance(it, str) else f"{it.title}." for it in shown]
        self.answers = [it for it in options if isinstance(it, Answer)]


class NoTrueGrades(Question):
    """Reports that no object has an inspected grade. The file could still join a project."""


class NoPredictions(Question):
    """Reports inspected grades with no model's output. The file could still join a project."""


class Undecided(Question):
    """Asks what the window needs to be told, where a command goes on with a default or a notice."""


class MaybeSurveys(Question):
    """Asks whether files that give the same ids other grades are from different times."""


def with_role(text: str, role: str, headers: Sequence[str], options: FileOptions) -> Answer:
    file = TRUTH_FILE if options.purpose == "truth" else ""
    return Answer(text, ReadOptions(columns={within(file, it): role for it in headers}))


def is_the_models_grade(header: str) -> str:
    return tr("“{column}” is the model's grade", column=shortened(header, 30))
