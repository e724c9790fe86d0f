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
    """Between two surveys in a row, among the objects that both inspected."""

    # The later one's place in the study.
    place: int
    earlier: Tally
    later: Tally
    # The earlier grade in rows.
    grades: Ints
    carried: tuple[Carried, ...]
    # For each other model of the earlier survey.
    obstacles: dict[str, Obstacle]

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


def all_changes(study: Study, settings: Settings) -> list[Changes]:
    return [changes_to(study, place, settings) for place in range(1, study.latest + 1)]


def changes_to(
    study: Study, place: int, settings: Settings, progress: Progress = unwatched
) -> Changes:
    """From the survey before `place`. Each survey's own answer counts, not `settings.selected`."""
    stock, surveys = study.stock, study.surveys[place - 1 : place + 1]
    before, after = (grades_by_id(stock, it) for it in surveys)
    in_both = (before != NOT_INSPECTED) & (after != NOT_INSPECTED)
    grades = confusion_of(before[in_both], after[in_both])

    carried, obstacles = carry_cutoffs(study, place, before, settings, progress)
    first, second = (tally(stock, it) for it in surveys)
    return Changes(place, first, second, grades, carried, obstacles)


def changed_objects(study: Study, cell: ChangeCell) -> Ints:
    """Places in the stock, the worst grade first."""
    before, after = (grades_by_id(study.stock, study.surveys[cell.place - it]) for it in (1, 0))
    chosen = np.isin(after, cell.after) & (np.isin(before, cell.before) | (not cell.before))
    found = np.flatnonzero(chosen)
    if cell.model is not None:
        carried, _ = carry_cutoffs(study, cell.place, before, study.settings, only=cell.model)
        own = [it.missed if cell.only_deferred else it.scored for it in carried]
        found = found[np.isin(found, own)]
    return found[np.argsort(-after[found], kind="stable")]
