"""How long work reports on itself."""

from collections.abc import Callable

# Called with the share done, from 0 to 1. It may raise to cancel the work.
Progress = Callable[[float], None]


def unwatched(_share: float) -> None:
    """The `Progress` of work that nobody is waiting on."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Report one stage of the work as the span from `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)
