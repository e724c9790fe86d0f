"""The record of how a file was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class LeftOut:
    """Holds the rows that are invalid for one cause in one column, each with its value."""

    cause: str
    column: str
    rows: tuple[int, ...]
    values: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """Records how one file was read. `rows` counts its rows of data, used or not."""

    name: str
    sha256: str | None
    rows: int
    rows_used: int
    rows_uninspected: int = 0
    # "results", "truth" (inspected grades to join), "pasted", "frame" or "counts";
    # "added" (joined to a project later) or "attributes" (only more columns); or "season".
    kind: str = "results"
    simulated: bool = False
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    # Each label as written, and its grade from 1 to 4; None stands for "not inspected".
    grades: Mapping[str, int | None] = field(default_factory=dict)
    left_out: tuple[LeftOut, ...] = ()
    unmatched_ids: tuple[str, ...] = ()
