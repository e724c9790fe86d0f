"""What is known of each object: its last grade, from any survey or visit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.grades import GRADES
from inspection_app.core.study.column import Column
from inspection_app.core.study.season import Season
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import NOT_INSPECTED, Survey
from inspection_app.core.study.visit import Visit

# The name under which it is offered as a column for groups.
LAST_GRADE = "last_grade"


@dataclass(frozen=True, eq=False)
class LastKnown:
    """Holds the latest word on each object. Cards, lists, plans and totals all ask it."""

    # As indices. An object that is gone has none.
    grades: Ints
    # The place of the survey that the word comes from, or that its season follows. -1 with none.
    surveys: Ints
    # For each id, which of the seasons' visits has the last word, counted from 1. 0 with none.
    which_visit: Ints
    seasons: Sequence[Season]
    stock: Stock

    @cached_property
    def visits(self) -> Mapping[int, Visit]:
        """Return the visit, for each id whose last word comes from the field."""
        every = [it for season in self.seasons for it in season.seen.values()]
        own = (every[at - 1] for at in self.which_visit[self.which_visit > 0].tolist())
        return {it.place: it for it in own}

    @cached_property
    def is_gone(self) -> Mask:
        return np.asarray((self.grades == NOT_INSPECTED) & (self.surveys >= 0))

    @property
    def by_id(self) -> Ints:
        """Return the grades with each id once, at its first object."""
        if self.stock.namesakes is None:
            return self.grades
        return np.where(
            self.stock.namesakes == np.arange(self.stock.size), self.grades, NOT_INSPECTED
        )


def last_known(stock: Stock, surveys: Sequence[Survey], seasons: Sequence[Season]) -> LastKnown:
    """Return what these surveys, and the seasons that follow them, say last of each object."""
    grades, sources = (np.full(stock.size, NOT_INSPECTED, np.int8) for _ in range(2))
    which, dates, counted = np.zeros(stock.size, np.int32), np.array([""]), []
    for at, survey in enumerate(surveys):
        if not survey.is_of_a_season:  # whose visits say more than its grades
            own = grades_by_id(stock, survey)
            is_graded = own != NOT_INSPECTED
            np.copyto(grades, own, where=is_graded, casting="unsafe")
            np.copyto(sources, at, where=is_graded)
            np.copyto(which, 0, where=is_graded)
        for season in (it for it in seasons if it.stands_at == at):
            places, found, days = season.last_words
            # A sheet that came back late may hold a later visit than the next season's.
            newer = np.flatnonzero((days == "") | (days >= dates[which[places]]))
            places = places[newer]
            grades[places], sources[places], which[places] = found[newer], at, len(dates) + newer
            dates = np.append(dates, days)
            counted.append(season)
    if stock.namesakes is not None:
        grades, sources = grades[stock.namesakes], sources[stock.namesakes]
    return LastKnown(grades, sources, which, counted, stock)


def searched(last: Ints, seasons: Sequence[Season]) -> Mask:
    """Return which objects have a `last` grade, or were deferred by a plan of these seasons."""
    found: Mask = last != NOT_INSPECTED
    for plan in (it for season in reversed(seasons) for it in season.plans):
        if found.all():
            break
        found[plan.deferred] = True
    return found


def grades_by_id(stock: Stock, survey: Survey) -> Ints:
    """Return the survey's grades, with an id's worst at its first object and none at its others."""
    if stock.namesakes is None:
        return survey.all_grades
    worst = np.full(stock.size, NOT_INSPECTED, np.int8)
    np.maximum.at(worst, stock.namesakes, survey.all_grades)
    return worst


def as_column(grades: Ints) -> Column:
    """Return grades as a column of the texts 1 to 4, blank where there is none."""
    return Column(grades + 1, np.array(["", *(str(it + 1) for it in GRADES)], object))
