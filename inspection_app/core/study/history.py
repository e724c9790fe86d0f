"""Undo and redo: the studies before and after the present one. They share their arrays."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inspection_app.core.study.study import Study

MOST_STEPS = 200


@dataclass(frozen=True)
class Step:
    study: Study
    # Names the change that led to it.
    change: str = ""


@dataclass(frozen=True)
class History:
    steps: tuple[Step, ...]
    place: int = 0

    @property
    def study(self) -> Study:
        return self.steps[self.place].study

    @property
    def to_undo(self) -> str | None:
        return self.steps[self.place].change if self.place else None

    @property
    def to_redo(self) -> str | None:
        return self.steps[self.place + 1].change if self.place + 1 < len(self.steps) else None

    def then(self, study: Study, change: str, *, continues: bool = False) -> History:
        """Add a step. With `continues`, a run of the same change, such as a drag, is one step."""
        is_same = continues and self.to_undo == change and self.to_redo is None
        kept = self.steps[: self.place if is_same else self.place + 1]
        steps = (*kept, Step(study, change))[-MOST_STEPS:]
        return History(steps, len(steps) - 1)

    def showing(self, study: Study) -> History:
        """Put the same work, in another view, in place of the present step. No step is added."""
        steps = [*self.steps]
        steps[self.place] = replace(steps[self.place], study=study)
        return replace(self, steps=tuple(steps))

    def undone(self) -> History:
        return replace(self, place=max(0, self.place - 1))

    def redone(self) -> History:
        return replace(self, place=min(len(self.steps) - 1, self.place + 1))
