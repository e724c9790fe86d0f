"""A season's fair sample, and the surveys that closed seasons stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Ints
from inspection_app.core.settings import Selected
from inspection_app.core.study.season import Season
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import NOT_INSPECTED, Survey

# One in so many of the sample's listed objects, and of its audit, may go without a grade.
_SPARED = 20
SEASON = "season"


@dataclass(frozen=True, eq=False)
class FairSample:
    """Holds the objects in a season's stretch of the random order, but for those that are gone."""

    # Those that were on the list and those in the audit, and of each the ones with no grade.
    parts: tuple[Ints, Ints]
    ungraded: tuple[Ints, Ints]
    is_of_a_part: bool

    @property
    def objects(self) -> Ints:
        return np.concatenate(self.parts)

    @property
    def lacking(self) -> list[int]:
        """Return how many more of its listed objects, and of its audit, need a grade."""
        pairs = zip(self.parts, self.ungraded, strict=True)
        return [max(0, len(left) - len(part) // _SPARED) for part, left in pairs]

    @property
    def is_fair(self) -> bool:
        return not any(self.lacking)


def sample_of(season: Season) -> FairSample | None:
    """Return the largest of the plans' samples that is fair, or else the last. None with none."""
    return max(_samples(season), key=lambda it: it.is_fair * len(it.objects), default=None)


def _samples(season: Season) -> Iterator[FairSample]:
    gone = [it for it in season.with_outcome("gone") if it not in season.graded]
    for at, plan in reversed([*enumerate(season.plans, 1)]):
        if plan.sample is not None:
            objects = plan.sample[~np.isin(plan.sample, gone)]
            is_audit = np.isin(objects, np.concatenate([it.audit for it in season.plans[:at]]))
            listed, audit = objects[~is_audit], objects[is_audit]
            has_none = (season.grades_of(it) == NOT_INSPECTED for it in (listed, audit))
            ungraded = listed[next(has_none)], audit[next(has_none)]
            yield FairSample((listed, audit), ungraded, plan.forecast.is_of_a_part)


def in_one_test(seasons: Sequence[Season], place: int) -> list[Season]:
    """Return the seasons whose samples are the test of the survey at that place, oldest first."""
    found: list[Season] = []
    for season in reversed([it for it in seasons if it.is_closed and it.stands_at <= place]):
        if not (found[0].extends_test if found else season.closed_in == place):
            break
        found.insert(0, season)
    return found


def as_closed(survey: Survey, stock: Stock, seasons: Sequence[Season]) -> Survey:
    """Return the survey of the last of these seasons, which are one test: the same if unchanged."""
    everything = np.arange(stock.size)
    found = seasons[-1].grades_of(everything)
    grades, samples = np.full(stock.size, NOT_INSPECTED, np.int8), [*map(sample_of, seasons)]
    for season, sample in zip(seasons[::-1], samples[::-1], strict=True):
        if sample:  # an object counts once, by its first grade
            own = season.grades_of(sample.objects)
            grades[sample.objects[own >= 0]] = own[own >= 0]
    if stock.namesakes is not None:
        found, grades = found[stock.namesakes], grades[stock.namesakes]
    selected: Selected = "fairly" if all(it and it.is_fair for it in samples) else "by-model"
    is_same = survey.found is not None and np.array_equal(found, survey.found)
    is_of_a_part = any(it and it.is_of_a_part for it in samples)
    is_same &= (selected, is_of_a_part) == (survey.selected, survey.is_of_a_part)
    if is_same and np.array_equal(grades, survey.grades):
        return survey
    rows = len(seasons[-1].graded)
    used = int(((grades >= 0) & (found >= 0)).sum())
    sources = tuple(
        replace(it, rows=rows, rows_used=used) if it.kind == SEASON else it for it in survey.sources
    )
    return replace(
        survey,
        grades=grades,
        found=found,
        selected=selected,
        is_of_a_part=is_of_a_part,
        sources=sources,
    )
