"""What the command line asks of the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inspection_app.core.settings import Settings
from inspection_app.reading.options import Pasted, ReadOptions


@dataclass(frozen=True)
class LaunchOptions:
    files: Sequence[Path | Pasted] = ()
    # Each a survey's name and its table, oldest first.
    surveys: Sequence[tuple[str, Path]] = ()
    on_survey: str | None = None
    truth: Path | None = None
    attributes: Sequence[Path] = ()
    photos: Path | None = None
    answers: ReadOptions = field(default_factory=ReadOptions)
    # Applies the command line's settings over the defaults, or over a project's.
    adjust_settings: Callable[[Settings], Settings] = lambda settings: settings
    language: str | None = None
    self_test: Path | None = None
