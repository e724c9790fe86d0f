"""What the engineer adds to a report, and chooses for it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class ReportFields:
    title: str = ""
    number: str = ""
    client: str = ""
    author: str = ""
    checker: str = ""
    vendor: str = ""
    model_version: str = ""
    # YYYY-MM-DD; empty for the day of the export.
    date: str = ""
    remarks: str = ""
    # Whether the test objects were unseen in training.
    unseen: Literal["yes", "no", "unknown"] = "unknown"
    # Empty for all of them. Page one is about the first model named, or else the best.
    models: tuple[str, ...] = ()
    # How many objects of the plan a report lists, but for a workbook, which has them all.
    inspections: int = 20
    # Those left out, so that a section added in a later version is in by default.
    omitted_sections: tuple[str, ...] = ()
