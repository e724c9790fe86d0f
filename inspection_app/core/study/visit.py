"""What a crew found at one object, as entries that are added and never changed.

Nothing here depends on the order of the entries, so two laptops' are merged by their union.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from inspection_app.core.study.records import Grade

# "gone" is demolished or replaced. A "note" has only details, and a "withdrawal" only cancels.
# A new outcome gets its words in resources/names.toml and in content/field/outcomes.py.
Outcome = Literal["graded", "no_access", "gone", "note", "withdrawal"]
# Where no dates tell which visit came last, the later of these does.
_TELLING: tuple[Outcome, ...] = ("no_access", "graded", "gone")
# What was done about an object that was found unfit.
Action = Literal["restricted", "closed", "repaired", "none_needed"]
DETAILS = ("date", "inspector", "remark")


@dataclass(frozen=True, kw_only=True)
class Visit:
    """Records one visit to an object, or takes one back."""

    place: int
    # One that has a grade is "graded".
    grade: Grade | None
    outcome: Outcome = "note"
    # YYYY-MM-DD, or as it was written where that could be read in two ways.
    date: str = ""
    inspector: str = ""
    remark: str = ""
    # Paths from the project's folder.
    photos: tuple[str, ...] = ()
    # Of a note that records an action, whose date it has.
    action: Action | None = None
    # The file that it came in. Empty where it was typed on the object's card.
    source: str = ""
    recorded_by: str = ""
    # Of what it says, and so the same on every laptop. `entered` gives it.
    id: str = ""
    # The entries that it corrects or withdraws.
    cancels: tuple[str, ...] = ()
    # The cancellations that whoever entered it could see, and that therefore do not touch it.
    overrules: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.grade:
            object.__setattr__(self, "outcome", "graded")

    @property
    def finding(self) -> tuple[Outcome, Grade | None]:
        return self.outcome, self.grade

    @property
    def has_finding(self) -> bool:
        """Return whether it has an outcome of its own: a grade, no access, or gone."""
        return self.outcome in _TELLING

    @property
    def has_iso_date(self) -> bool:
        return self.date[:4].isdigit() and self.date[4:5] == "-"

    def is_before(self, other: "Visit") -> bool:
        return self.has_iso_date and other.has_iso_date and self.date < other.date

    def is_apart_from(self, other: "Visit") -> bool:
        """Return whether their dates show them to be two visits."""
        return self.is_before(other) or other.is_before(self)


def entered(visit: Visit, name: str, earlier: Sequence[Visit] = ()) -> Visit:
    """Return the visit with its id. `earlier` are the object's entries that its author has seen."""
    overrules = tuple(sorted(it.id for it in earlier if it.cancels))
    said = name, visit.finding, [getattr(visit, it) for it in DETAILS], visit.photos, visit.cancels
    action = [(visit.action, visit.recorded_by)] if visit.action else []
    digest = hashlib.sha256(ascii((said, overrules, *action)).encode())
    return replace(visit, id=digest.hexdigest()[:16], overrules=overrules)


def standing(entries: Sequence[Visit]) -> list[Visit]:
    """Return one object's findings that nothing has cancelled.

    A cancellation also reaches the same finding of the same day under other details, as when
    another laptop has read a later version of the sheet.
    """
    found = [it for it in entries if it.has_finding]
    if len(entries) == 1:
        return found
    for entry in (it for it in entries if it.cancels):
        fallen = {(it.finding, it.date) for it in entries if it.id in entry.cancels}
        found = [
            it
            for it in found
            if it.id not in entry.cancels
            and (
                it.id == entry.id or entry.id in it.overrules or (it.finding, it.date) not in fallen
            )
        ]
    return found


def latest(findings: Sequence[Visit]) -> Visit:
    """Return the last of one object's findings. Of grades that no date parts, that is the worst."""
    if len(findings) == 1:
        return findings[0]
    last = (it for it in findings if not any(map(it.is_before, findings)))
    return max(last, key=lambda it: (_TELLING.index(it.outcome), it.grade or 0, it.date, it.id))


def in_conflict_with(visit: Visit, findings: Sequence[Visit]) -> list[Visit]:
    """Return the findings with another grade that no date shows to be of another visit."""
    graded = (it for it in findings if visit.grade and it.grade and it.grade != visit.grade)
    return [it for it in graded if not it.is_apart_from(visit)]
