"""Returned rows set beside the project, and taken into it. Nothing is replaced unasked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np

from inspection_app.core.field.returns import Doubt, Returned
from inspection_app.core.field.visits import correct_tested, field_correction, tested_grade
from inspection_app.core.study.finding import Spellings, places_among, spellings_of
from inspection_app.core.study.records import Correction, Grade
from inspection_app.core.study.season import Season, Visit
from inspection_app.core.study.study import Study
from inspection_app.core.study.waiting import awaiting

# What became of a row. "noted": it adds only a remark, a date or an inspector. "outdated": the
# project has it, and has corrected its grade since. "blank": it is still to be filled in.
Fate = Literal["new", "replaced", "noted", "known", "outdated", "blank"]
# So many undated grades do not all come out the same in another season.
_TOO_MANY_FOR_CHANCE = 10


@dataclass(frozen=True, eq=False)
class Recording:
    """The study with all the rows in it that are in no doubt."""

    study: Study
    fates: Mapping[Fate, int]
    doubts: tuple[Doubt, ...]
    # The place of the season that the rows belong to.
    season: int
    # The plan whose sheets they fit best, among all of the project's. -1 if that season has none.
    plan: int
    # Of the new grades: on none of its sheets, and dated before its plan or after today.
    unplanned: int
    oddly_dated: int

    @property
    def changes_nothing(self) -> bool:
        return not (self.fates["new"] or self.fates["replaced"] or self.fates["noted"])

    @property
    def is_of_a_past_season(self) -> bool:
        return self.season < len(self.study.seasons) - 1


def record(study: Study, rows: Sequence[Returned | None], author: str) -> Recording:
    """None stands for a row that the engineer left out."""
    study, given = study.viewing(None), [*filter(None, rows)]
    spellings = spellings_of(study.stock, {it.object_id for it in given})
    places = places_among(spellings)
    graded = [
        _visit(it, places[it.object_id]) for it in given if it.grade and it.object_id in places
    ]
    ledger = _Ledger(study, _season_meant(study, graded), author)
    season, today = study.seasons[ledger.season], date.today().isoformat()
    planned = ledger.planned
    with_zeros = {it.file for it in given if _has_zeros(it.object_id) and not it.id_is_exact}
    fates, doubts = Counter[Fate](), []
    for at, row in enumerate(rows):
        if row is None:
            continue
        is_intact = row.id_is_exact or row.file in with_zeros
        candidates = () if is_intact else _before_losing_zeros(row.object_id, spellings, planned)
        found = ledger.take(at, row, None if candidates else places.get(row.object_id))
        if isinstance(found, Doubt):
            doubts.append(replace(found, candidates=candidates))
        else:
            fates[found] += 1
    issued = season.plans[0].date if season.plans else ""
    return Recording(
        ledger.recorded(),
        fates,
        tuple(doubts),
        ledger.season,
        _plan_meant(
            study, ledger.season, [places[it.object_id] for it in given if it.object_id in places]
        ),
        unplanned=sum(it.place not in planned for it in ledger.new) if season.plans else 0,
        oddly_dated=sum(it.has_iso_date and not issued <= it.date <= today for it in ledger.new),
    )


class _Ledger:
    """One season's visits and the survey's grades, with the rows that have been taken so far."""

    def __init__(self, study: Study, place: int, author: str) -> None:
        self.season, self._study, self._author = place, study, author
        self.new: list[Visit] = []
        season = study.seasons[place]
        self._log, self._awaits = _Log(season.visits), awaiting(study)
        self.planned = _on_sheets(season)
        self._awaits[[*self.planned]] = True
        self._visits: list[Visit] = []
        self._corrections: list[Correction] = []
        self._retested: list[tuple[int, Grade, str]] = []
        self._regraded: dict[int, Grade] = {}

    def take(self, at: int, row: Returned, place: int | None) -> Fate | Doubt:
        if not (row.grade or row.flaws or row.remark or row.withdraws):
            return "blank"
        if place is None:
            return Doubt(at, row, "unknown_id")
        if row.flaws:
            return Doubt(at, row, row.flaws[0][0])
        visit = replace(_visit(row, place), recorded_by=self._author)
        if row.is_correction or not self._awaits[place]:
            tested = self._regraded.get(place) or tested_grade(self._study, place)
            if tested:
                return self._take_for_tested(at, row, visit, tested)
        return self._take_visit(at, row, visit)

    def recorded(self) -> Study:
        study = self._study
        if self._visits:
            season = study.seasons[self.season]
            study = study.with_season(
                replace(season, visits=(*season.visits, *self._visits)), self.season
            )
            study = replace(study, corrections=(*study.corrections, *self._corrections))
        return correct_tested(study, self._retested, self._author) if self._retested else study

    def _take_for_tested(self, at: int, row: Returned, visit: Visit, ours: Grade) -> Fate | Doubt:
        if row.grade in (ours, None):
            note = replace(visit, grade=None, withdraws=False)
            has_news = row.remark and not row.is_correction and not self._log.tells_as_much(note)
            return self._add(note, "noted") if has_news else "known"
        if not row.replaces:
            return Doubt(at, row, "tested", ours)
        assert row.grade is not None
        self._retested.append((visit.place, row.grade, _reason(row)))
        self._regraded[visit.place] = row.grade
        if row.remark and not row.is_correction:
            self._add(replace(visit, grade=None), "noted")
        return "replaced"

    def _take_visit(self, at: int, row: Returned, visit: Visit) -> Fate | Doubt:
        ours = self._log.grade(visit.place)
        is_note = not (row.grade or row.withdraws)
        if is_note or row.grade == ours:
            is_known = row.withdraws or self._log.tells_as_much(visit)
            return "known" if is_known else self._add(visit, "noted")
        if row.grade and not row.replaces and self._log.has_copy_of(visit):
            return "outdated"
        if ours is None:
            self.new.append(visit)
            return self._add(visit, "new")
        if not row.replaces:
            return Doubt(at, row, "conflict", ours)
        self._corrections.append(
            field_correction(self._study, self.season, visit, ours, _reason(row))
        )
        return self._add(visit, "replaced")

    def _add(self, visit: Visit, fate: Fate) -> Fate:
        self._visits.append(visit)
        self._log.add(visit)
        return fate


class _Log:
    """Visits by their object."""

    def __init__(self, visits: Iterable[Visit]) -> None:
        self._visits: dict[int, list[Visit]] = {}
        for visit in visits:
            self.add(visit)

    def add(self, visit: Visit) -> None:
        self._visits.setdefault(visit.place, []).append(visit)

    def grade(self, place: int) -> Grade | None:
        telling = (it for it in reversed(self._visits.get(place, ())) if it.grade or it.withdraws)
        return next((it.grade for it in telling), None)

    def tells_as_much(self, visit: Visit) -> bool:
        """Whether some visit has its grade, and every detail that it gives."""
        given = ["grade", *(it for it in ("date", "inspector", "remark") if getattr(visit, it))]
        return any(
            all(getattr(it, name) == getattr(visit, name) for name in given)
            for it in self._visits.get(visit.place, ())
        )

    def has_copy_of(self, visit: Visit) -> bool:
        own = self._visits.get(visit.place, ())
        return any(replace(it, recorded_by=visit.recorded_by) == visit for it in own)


def _season_meant(study: Study, graded: Sequence[Visit]) -> int:
    """The latest, unless the rows fit a past season's sheets better: they may come back late."""
    latest = len(study.seasons) - 1
    current = _on_sheets(study.season)
    best = (sum(it.place in current for it in graded), False, latest)
    for at, season in enumerate(study.seasons[:-1]):
        log, planned = _Log(season.visits), _on_sheets(season)
        held = sum(map(log.tells_as_much, graded))
        awaited = sum(it.place in planned and not log.grade(it.place) for it in graded)
        is_telling = held >= _TOO_MANY_FOR_CHANCE or all(it.date for it in graded)
        is_old_news = bool(graded) and held == len(graded) and is_telling
        best = max(best, (awaited + held * is_telling, is_old_news, at))
    return best[-1]


def _plan_meant(study: Study, season: int, objects: Sequence[int]) -> int:
    """Return the plan whose sheets hold most of the objects, and then the fewest others."""
    earlier = sum(len(it.plans) for it in study.seasons[:season])
    fits = (
        (int(np.isin(plan.on_sheets, objects).sum()), len(plan.on_sheets), at)
        for at, plan in enumerate(study.seasons[season].plans, earlier)
    )
    return max(((held, held and -size, at) for held, size, at in fits), default=(-1,))[-1]


def _has_zeros(object_id: str) -> bool:
    return len(object_id) > 1 and object_id.isdigit() and object_id.startswith("0")


def _before_losing_zeros(number: str, spellings: Spellings, planned: set[int]) -> tuple[str, ...]:
    """The ids that it could have been, if several, unless only its own is on a crew sheet."""
    if not number.isdigit() or len(alike := spellings[number]) < 2:
        return ()
    on_sheets = [it for it, place in alike.items() if place in planned]
    return () if on_sheets == [number] else tuple(alike)


def _on_sheets(season: Season) -> set[int]:
    return {it for plan in season.plans for it in plan.on_sheets.tolist()}


def _visit(row: Returned, place: int) -> Visit:
    return Visit(
        place=place,
        grade=row.grade,
        date=row.date,
        inspector=row.inspector,
        remark=row.remark,
        source=row.file,
        withdraws=row.withdraws,
    )


def _reason(row: Returned) -> str:
    return ": ".join(filter(None, [row.file, row.remark]))
