"""What the engineer decided and did. A record is added to a study, and never altered."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from inspection_app.core.settings import Terms

Grade = Literal[1, 2, 3, 4]
RuleKey = Literal["inspect_all", "flagged", "screening", "least_cost"]
Use = Literal["accept", "screening_only", "reject"]


@dataclass(frozen=True, kw_only=True)
class Correction:
    """Records that an inspected grade was replaced."""

    object_id: str
    # In the stock. None where an older project's id names no object.
    place: int | None = None
    survey: str
    # The id of the entry by which it corrects a visit. Empty for a survey's own grade.
    visit: str = ""
    old: Grade
    # None where a grade from the field was withdrawn.
    new: Grade | None
    reason: str
    author: str
    # ISO 8601.
    time: str

    @property
    def key(self) -> tuple[object, ...]:
        """Return what identifies it in any copy of the project, though places and names differ."""
        return self.time, self.author, self.object_id, self.old, self.new, self.reason, self.visit


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Holds what a rule came to on the tested objects."""

    objects: int
    inspections: int
    unfit: int
    unfit_deferred: int
    emergency_deferred: int
    cost: float
    saving: float | None
    keeps_limit: bool
    # Only provided that the inspected objects were the whole stock or a random sample.
    has_proviso: bool
    # Of a screening rule with one cut-off for all objects.
    risk_threshold: float | None
    # Where that risk is a model's one score: what a higher one means.
    higher_is: Literal["worse", "better"] | None = None


@dataclass(frozen=True, kw_only=True)
class Decision:
    outcome: Use
    # None for "inspect_all".
    model: str | None
    rule: RuleKey
    conditions: str
    reason: str
    author: str
    # YYYY-MM-DD.
    date: str
    # What it was made on.
    terms: Terms
    figures: Figures
    data_digest: str
    follows_advice: bool
    # That survey's place in the study.
    survey: int = 0


def time_now() -> str:
    """Return the time for a correction, by this computer's clock and with its zone."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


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


@dataclass(frozen=True)
class Area:
    name: str
    # Each corner's longitude and latitude.
    outline: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Areas:
    """Holds the areas drawn on the map, which fill one column of the stock."""

    # An object in several is in the first, so that a new area never changes an older one.
    drawn: tuple[Area, ...] = ()
    # That column's header, and its word for an object that has a place, and is in no area.
    column: str = ""
    outside: str = ""
