"""How the stock changed between surveys. An id counts once, by its worst grade."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Ints, count_each
from inspection_app.core.changes.carried_cutoff import Carried, Obstacle, carry_cutoffs
from inspection_app.core.decision.cells import ChangeCell
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.overall import confusion_of
from inspection_app.core.settings import Settings
from inspection_app.core.study.known import grades_by_id
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Survey
from inspection_app.progress import Progress, unwatched


@dataclass(frozen=True)
class Tally:
    name: str
    # How many objects have each grade.
    grades: tuple[int, ...]

    @property
    def objects(self) -> int:
        return sum(self.grades)


@dataclass(frozen=True, eq=False)
class Changes:
    """Sets a survey's grades beside the earlier ones of the objects that have both."""

    # The later one's place in the study.
    place: int
    earlier: Tally
    later: Tally
    # The earlier grade in rows.
    grades: Ints
    carried: tuple[Carried, ...]
    # For each other model of the earlier survey.
    obstacles: dict[str, Obstacle]
    # The earlier grades are those of the survey before, and no older or later ones.
    is_from_one_survey: bool
    # The later one is a closed season.
    is_of_a_season: bool = False

    @property
    def objects(self) -> int:
        return int(self.grades.sum())

    @property
    def worse(self) -> int:
        return int(np.triu(self.grades, 1).sum())

    @property
    def better(self) -> int:
        return int(np.tril(self.grades, -1).sum())

    @property
    def newly_unfit(self) -> int:
        return int(self.grades[:UNFIT, UNFIT:].sum())

    @property
    def unfit_not_seen_again(self) -> int:
        return sum(self.earlier.grades[UNFIT:]) - int(self.grades[UNFIT:].sum())


def tally(stock: Stock, survey: Survey) -> Tally:
    return Tally(survey.name, tuple(count_each(grades_by_id(stock, survey), 4).tolist()))


def tallies(study: Study) -> list[Tally]:
    return [tally(study.stock, survey) for survey in study.graded_surveys]


def over_time(study: Study) -> list[Tally]:
    """Return the totals at each survey. After a season, which visits the worst, as last known."""
    return [
        Tally(it.name, tuple(count_each(study.known_before_survey(at + 1).by_id, 4).tolist()))
        if it.is_of_a_season
        else tally(study.stock, it)
        for at, it in enumerate(study.graded_surveys)
    ]


def last_known_tally(study: Study) -> Tally:
    """Return the stock's totals by each object's last grade. Those that are gone are left out."""
    return Tally("", tuple(count_each(study.last_known.by_id, 4).tolist()))


def is_from_one_survey(study: Study, place: int) -> bool:
    """Return whether all the last grades before that survey are those of the one before it."""
    previous = grades_by_id(study.stock, study.surveys[place - 1])
    return bool(np.array_equal(study.known_before_survey(place).by_id, previous))


def all_changes(study: Study, settings: Settings) -> list[Changes]:
    """Return the changes between each two surveys in a row, as the JSON gives them."""
    places = range(1, study.latest + 1)
    return [changes_to(study, it, settings, only_previous=True) for it in places]


def changes_to(
    study: Study,
    place: int,
    settings: Settings,
    progress: Progress = unwatched,
    *,
    only_previous: bool = False,
) -> Changes:
    """Return the changes from each object's last grade, or from the previous survey alone.

    Each survey's own answer counts, and not `settings.selected`.
    """
    stock, surveys = study.stock, study.surveys[place - 1 : place + 1]
    previous, after = (grades_by_id(stock, it) for it in surveys)
    before = previous if only_previous else study.known_before_survey(place).by_id
    in_both = (before != NOT_INSPECTED) & (after != NOT_INSPECTED)
    grades = confusion_of(before[in_both], after[in_both])

    carried, obstacles = carry_cutoffs(study, place, before, settings, progress)
    first, second = (
        Tally(surveys[0].name, tuple(count_each(before, 4).tolist())),
        tally(stock, surveys[1]),
    )
    return Changes(
        place,
        first,
        second,
        grades,
        carried,
        obstacles,
        np.array_equal(before, previous),
        surveys[1].is_of_a_season,
    )


def changed_objects(study: Study, cell: ChangeCell) -> Ints:
    """Return the cell's objects as places in the stock, the worst grade first."""
    before = study.known_before_survey(cell.place).by_id
    after = grades_by_id(study.stock, study.surveys[cell.place])
    chosen = np.isin(after, cell.after) & (np.isin(before, cell.before) | (not cell.before))
    found = np.flatnonzero(chosen)
    if cell.model is not None:
        carried, _ = carry_cutoffs(study, cell.place, before, study.settings, only=cell.model)
        own = [it.missed if cell.only_deferred else it.scored for it in carried]
        found = found[np.isin(found, own)]
    return found[np.argsort(-after[found], kind="stable")]
