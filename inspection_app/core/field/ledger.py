"""Returned rows set beside what the project holds, one by one. Nothing is replaced unasked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from inspection_app.core.field.returns import Copied, Doubt, Returned
from inspection_app.core.field.visits import (
    correct_tested,
    field_correction,
    survey_grade,
    with_entries,
)
from inspection_app.core.study.records import Correction, Grade
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import DETAILS, Visit, entered, in_conflict_with, standing
from inspection_app.core.study.waiting import awaiting

# What became of a row. "new" is a grade, and "again" one from a second visit. "noted": it adds only
# details. "outdated": the project has it, and has corrected it since. "blank": it is not filled in.
Fate = Literal[
    "new", "again", "no_access", "gone", "replaced", "noted", "known", "outdated", "blank"
]


class Ledger:
    """Keeps the entries and corrections that have been taken so far."""

    def __init__(self, study: Study, author: str) -> None:
        self._study, self._author, self._awaits = study, author, awaiting(study)
        # Each by the places of a season, or of a survey, and of an object.
        self._entries: dict[tuple[int, int], list[Visit]] = {}
        self._regraded: dict[tuple[int, int], Grade] = {}
        self._corrections = {it.key: it for it in study.corrections}
        # The corrections of surveys that are the importer's own.
        self._chosen: list[tuple[int, int, Grade, str]] = []

    def take(self, at: int, row: Returned, season: int, place: int) -> Fate | Doubt:
        """Return what becomes of a sheet's row about that object."""
        if row.flaws:
            return Doubt(at, row, row.flaws[0][0])
        visit, entries = row.as_visit(place, self._author), self._entries_of(season, place)
        is_due = self._awaits[place] or place in self._study.seasons[season].on_sheets
        is_visited = row.is_new_visit or any(it.has_finding for it in entries)
        if row.grade and not (is_due or is_visited):
            survey = self._study.latest
            if ours := self._grade_in(survey, place):
                is_due_a_note = row.remark and (row.replaces or ours == row.grade)
                noted = self._note(season, visit) if is_due_a_note else "known"
                return noted if ours == row.grade else self._regrade(at, row, survey, place, ours)
        return self._take_visit(at, row, season, visit)

    def take_copied(self, at: int, row: Returned, copied: Copied) -> Fate | Doubt:
        """Return what becomes of another copy's entry, which keeps its id and its author."""
        if copied.visit is None:
            return self._take_corrections(at, row, copied)
        visit, entries = copied.visit, self._entries_of(copied.at, copied.place)
        if any(it.id == visit.id for it in entries):
            return "known" if copied.is_overtaken or _stands(visit, entries) else "outdated"
        before, after = standing(entries), standing([*entries, visit])
        is_live = visit in after and not copied.is_overtaken
        rivals = in_conflict_with(visit, after) if is_live else []
        if rivals and not row.replaces:
            return Doubt(at, row, "conflict", rivals[0])
        entries.append(visit)
        self._keep(copied.corrections)
        if rivals:
            self._overrule(row, copied.at, replace(visit, recorded_by=self._author), rivals)
        if rivals or any(it not in after for it in before):
            return "replaced"
        if is_live and not any(_is_same_visit(visit, it) for it in before):
            return _fate_of_new(visit, before)
        return "outdated" if visit.has_finding and visit not in after else "noted"

    def recorded(self) -> Study:
        """Return the study with all that was taken, or the same one if that is nothing."""
        study = original = self._study
        for at, season in enumerate(original.seasons):
            own = [it for (of, _), entries in self._entries.items() if of == at for it in entries]
            if {it.id for it in own} - {it.id for it in season.visits}:
                study = study.with_season(with_entries(season, own), at)
        for survey in {at for at, _ in self._regraded}:
            chosen = [it[1:] for it in self._chosen if it[0] == survey]
            study = correct_tested(study.viewing(survey), chosen, self._author)
            self._keep(study.corrections)
            final = [(it[1], grade, "") for it, grade in self._regraded.items() if it[0] == survey]
            regraded = correct_tested(study, final, "")
            study = replace(regraded, corrections=study.corrections).viewing(None)
        held = {it.key for it in study.corrections}
        if new := [it for key, it in self._corrections.items() if key not in held]:
            merged = sorted((*study.corrections, *new), key=lambda it: it.key[:3])
            study = replace(study, corrections=tuple(merged))
        return study

    def _take_visit(self, at: int, row: Returned, season: int, visit: Visit) -> Fate | Doubt:
        entries = self._entries_of(season, visit.place)
        findings = standing(entries)
        is_held = any(_is_same_visit(visit, it) for it in findings)
        # With no clear date, a grade that a second visit has changed since may be a third visit's.
        if is_held and in_conflict_with(visit, findings) and not _is_told(visit, entries):
            is_held = False
        if is_held or not visit.has_finding:
            return self._note(season, visit)
        is_taken_back = any(_is_same_visit(visit, it) for it in entries) and not row.replaces
        if is_taken_back and _is_told(visit, entries):
            return "outdated"
        gone = (it for it in findings if it.outcome == "gone" and not it.is_apart_from(visit))
        rivals = [*in_conflict_with(visit, findings), *(gone if visit.grade else ())]
        if rivals and row.replaces:
            self._overrule(row, season, visit, rivals)
            return "replaced"
        if rivals:
            return Doubt(at, row, "conflict", rivals[0])
        if is_taken_back:
            return Doubt(at, row, "withdrawn")
        entries.append(self._entered(visit, entries if row.replaces else ()))
        return _fate_of_new(visit, findings)

    def _note(self, season: int, visit: Visit) -> Fate:
        entries = self._entries_of(season, visit.place)
        if _is_told(visit, entries):
            return "known"
        entries.append(self._entered(replace(visit, grade=None, outcome="note")))
        return "noted"

    def _overrule(self, row: Returned, season: int, visit: Visit, rivals: Sequence[Visit]) -> None:
        entries = self._entries_of(season, visit.place)
        cancels = tuple(sorted(it.id for it in rivals))
        entries.append(entry := self._entered(replace(visit, cancels=cancels), entries))
        if old := max((it.grade for it in rivals if it.grade), default=None):
            self._keep([field_correction(self._study, season, entry, old, _reason(row))])

    def _take_corrections(self, at: int, row: Returned, copied: Copied) -> Fate | Doubt:
        new = [it for it in copied.corrections if it.key not in self._corrections]
        if not new:
            return "known"
        key, ours = (copied.at, copied.place), self._grade_in(copied.at, copied.place)
        fate: Fate | Doubt = "noted"
        if ours and row.grade and ours != row.grade:
            is_contested = copied.is_overtaken or key in self._regraded or ours != new[0].old
            fate = self._regrade(at, row, *key, ours) if is_contested else "replaced"
            if not is_contested:
                self._regraded[key] = row.grade
        if not isinstance(fate, Doubt):
            self._keep(new)
        return fate

    def _regrade(
        self, at: int, row: Returned, survey: int, place: int, ours: Grade
    ) -> Fate | Doubt:
        if not row.replaces:
            return Doubt(at, row, "tested", Visit(place=place, grade=ours))
        assert row.grade is not None
        self._chosen.append((survey, place, row.grade, _reason(row)))
        self._regraded[survey, place] = row.grade
        return "replaced"

    def _grade_in(self, survey: int, place: int) -> Grade | None:
        return self._regraded.get((survey, place)) or survey_grade(self._study, place, survey)

    def _entries_of(self, season: int, place: int) -> list[Visit]:
        if (season, place) not in self._entries:
            self._entries[season, place] = [*self._study.seasons[season].entries.get(place, ())]
        return self._entries[season, place]

    def _entered(self, visit: Visit, seen: Sequence[Visit] = ()) -> Visit:
        return entered(visit, self._study.name_of(visit.place), seen)

    def _keep(self, corrections: Sequence[Correction]) -> None:
        self._corrections.update((it.key, it) for it in corrections)


def _stands(visit: Visit, entries: Sequence[Visit]) -> bool:
    return not visit.has_finding or any(it.id == visit.id for it in standing(entries))


def _is_same_visit(visit: Visit, other: Visit) -> bool:
    return visit.finding == other.finding and not visit.is_apart_from(other)


def _is_told(visit: Visit, entries: Sequence[Visit]) -> bool:
    """Return whether the entries hold every detail that the visit gives."""
    given = ((name, text) for name in DETAILS if (text := getattr(visit, name)))
    entries = [it for it in entries if not it.action]
    return all(any(getattr(it, name) == text for it in entries) for name, text in given)


def _fate_of_new(visit: Visit, earlier: Sequence[Visit]) -> Fate:
    if visit.outcome == "no_access" or visit.outcome == "gone":
        return visit.outcome
    return "again" if any(it.grade for it in earlier) else "new"


def _reason(row: Returned) -> str:
    return ": ".join(filter(None, [row.file, row.remark]))
