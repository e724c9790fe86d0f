"""The way in which long work reports its progress."""

from collections.abc import Callable

# Called with the share done, from 0 to 1. It may raise to cancel the work.
Progress = Callable[[float], None]


def unwatched(_share: float) -> None:
    """Do nothing, as the `Progress` of work that nobody is waiting on."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Return a `Progress` that reports one stage as the span `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)
