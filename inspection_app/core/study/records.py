"""What the engineer decided and did. A record is added to a study, and never altered."""

from dataclasses import dataclass
from typing import Literal

Grade = Literal[1, 2, 3, 4]


@dataclass(frozen=True, kw_only=True)
class Correction:
    """An inspected grade that was replaced."""

    object_id: str
    survey: str
    old: Grade
    new: Grade
    reason: str
    author: str
    # ISO 8601.
    time: str


@dataclass(frozen=True, kw_only=True)
class Decision:
    outcome: Literal["accept", "screening_only", "reject"]
    model: str | None
    rule: str
    conditions: str = ""
    reason: str = ""
    author: str = ""
    date: str = ""


@dataclass(frozen=True, kw_only=True)
class Plan:
    model: str | None
    rule: str
    seed: int
    # Places in the stock, in the order to inspect them.
    listed: tuple[int, ...] = ()
    audit: tuple[int, ...] = ()
