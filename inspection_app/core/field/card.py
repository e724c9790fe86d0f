"""All that a study holds about one object."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Ints
from inspection_app.core.field.audit import spread
from inspection_app.core.field.visits import season_with, survey_grade
from inspection_app.core.metrics.risks import risks_in
from inspection_app.core.study.records import Grade
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Parts, Ranking, Survey
from inspection_app.core.study.visit import Visit
from inspection_app.core.study.waiting import awaiting

Part = Literal["listed", "audit", "deferred"]


@dataclass(frozen=True)
class Opinion:
    survey: str
    model: str
    # An index. None for a score that has no edges.
    grade: int | None
    risk: float | None
    ranking: Ranking


@dataclass(frozen=True, eq=False)
class Card:
    study: Study
    place: int
    # All the objects that share its id.
    namesakes: Ints
    awaits_visit: bool
    # Its grade in the survey in view, and its latest finding in the open season or a closed one.
    tested: Grade | None
    found: Visit | None

    @property
    def opinions(self) -> list[Opinion]:
        """Return every model's grade and risk for the object, the latest survey's first."""
        found = []
        for survey in reversed(self.study.surveys):
            for entry in survey.predictions:
                own = entry.take(np.flatnonzero(np.isin(entry.objects, self.namesakes)))
                risks = [None] * len(own) if own.ranking == "grades" else risks_in(own).tolist()
                found += [
                    Opinion(
                        survey.name, own.model, grade if own.has_grades else None, risk, own.ranking
                    )
                    for grade, risk in zip(own.grades.tolist(), risks, strict=True)
                ]
        return found

    @property
    def parts(self) -> list[Parts]:
        """Return its photographs or elements as each model graded them, in the latest survey."""
        for survey in reversed(self.study.surveys):
            own = [it.parts.of(self.namesakes) for it in survey.predictions if it.parts]
            if found := [it for it in own if len(it.rows)]:
                return found
        return []

    def grade_in(self, survey: Survey) -> int | None:
        """Return the object's worst grade in that survey, as an index. None if it has none."""
        worst = int(survey.all_grades[self.namesakes].max())
        return worst if worst >= 0 else None

    def part_in(self, plan: Plan) -> Part | None:
        parts: dict[Part, Ints] = {
            "listed": plan.listed,
            "audit": plan.audit,
            "deferred": plan.deferred,
        }
        return next((name for name, objects in parts.items() if self.place in objects), None)


def card_of(study: Study, place: int) -> Card:
    place = study.stock.first_of(place)
    at = season_with(study, place)
    tested, found = (
        survey_grade(study, place),
        None if at is None else study.seasons[at].outcomes[place],
    )
    latest = study.surveys[study.latest]
    is_due = latest.all_grades[study.stock.with_id_of(place)].max() < 0 or awaiting(study)[place]
    awaits = is_due and place not in study.season.seen and not study.last_known.is_gone[place]
    return Card(study, place, study.stock.with_id_of(place), bool(awaits), tested, found)


def next_to_visit(study: Study, after: int | None = None) -> int | None:
    """Return the next unvisited object on the last plan's sheet, from `after` or from the top."""
    if not study.season.plans:
        return None
    plan = study.season.plans[-1]
    order = spread(plan.listed, plan.audit)
    if after in order:
        order = np.roll(order, -1 - order.tolist().index(after))
    waiting = order[~np.isin(order, [*study.season.outcomes])]
    return int(waiting[0]) if len(waiting) else None
