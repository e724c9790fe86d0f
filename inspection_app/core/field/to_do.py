"""What a season's results call for."""

from dataclasses import dataclass
from typing import Literal

from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study

Need = Literal["emergencies", "no_action", "not_reached"]


@dataclass(frozen=True)
class ToDo:
    emergencies: list[int]
    # Those of them that have no recorded action.
    no_action: list[int]
    not_reached: list[int]

    @classmethod
    def of(cls, season: Season) -> "ToDo":
        worst = [place for place, grade in season.graded.items() if grade == 4]
        waiting = [it for it in worst if it not in season.actions]
        return cls(worst, waiting, season.with_outcome("no_access"))


def still_waiting(study: Study, season: Season) -> list[int]:
    """Return the season's emergencies with no action, of which nothing newer is known."""
    visits = study.last_known.visits
    return [it for it in ToDo.of(season).no_action if visits.get(it) is season.seen[it]]
