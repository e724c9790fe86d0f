"""What is known of each object: its last grade, from any survey or visit."""

from collections.abc import Sequence

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.grades import GRADES
from inspection_app.core.study.column import Column
from inspection_app.core.study.season import Season
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import NOT_INSPECTED, Survey

# The name under which it is offered as a column for groups.
LAST_GRADE = "last_grade"


def last_grades(stock: Stock, surveys: Sequence[Survey], seasons: Sequence[Season]) -> Ints:
    """Return each object's latest grade in these surveys and the seasons that follow them."""
    last = np.full(stock.size, NOT_INSPECTED, np.int8)
    for at, survey in enumerate(surveys):
        own = grades_by_id(stock, survey)
        np.copyto(last, own, where=own != NOT_INSPECTED, casting="unsafe")
        for season in (it for it in seasons if it.survey == at and it.graded):
            last[[*season.graded]] = np.subtract([*season.graded.values()], 1)
    return last if stock.namesakes is None else last[stock.namesakes]


def searched(last: Ints, seasons: Sequence[Season]) -> Mask:
    """Return which objects have a `last` grade, or were deferred by a plan of these seasons."""
    found: Mask = last != NOT_INSPECTED
    for plan in (it for season in seasons for it in season.plans):
        found[plan.deferred] = True
    return found


def grades_by_id(stock: Stock, survey: Survey) -> Ints:
    """Return the survey's grades, with an id's worst at its first object and none at its others."""
    if stock.namesakes is None:
        return survey.grades
    worst = np.full(stock.size, NOT_INSPECTED, np.int8)
    np.maximum.at(worst, stock.namesakes, survey.grades)
    return worst


def as_column(grades: Ints) -> Column:
    """Return grades as a column of the texts 1 to 4, blank where there is none."""
    return Column(grades + 1, np.array(["", *(str(it + 1) for it in GRADES)], object))
