"""Bringing back field results: each row's object and season are found, and it is entered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from inspection_app import id_questions
from inspection_app.core.field.check import checks_of
from inspection_app.core.field.ledger import Fate, Ledger
from inspection_app.core.field.returns import SHEET_CODE, Doubt, Returned, ReturnedFile
from inspection_app.core.grades import UNFIT
from inspection_app.core.importing.copies import entries_of, left_behind, with_seasons_of
from inspection_app.core.notices import Notice
from inspection_app.core.study.ids import UNKNOWN, match_ids
from inspection_app.core.study.records import Grade
from inspection_app.core.study.right_table import check_table, respelling_notice
from inspection_app.core.study.score_grades import with_scores_cut
from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Visit

# So many undated grades do not all come out the same in another season.
_TOO_MANY_FOR_CHANCE = 10


@dataclass(eq=False)
class Recording:
    """Holds the study with all the rows in it that are in no doubt, and what became of them."""

    study: Study
    changes_nothing: bool = True
    fates: Counter[Fate] = field(default_factory=Counter)
    doubts: list[Doubt] = field(default_factory=list)
    # The plans whose sheets the rows fit best, among all of the project's: one for each season.
    plans: list[int] = field(default_factory=list)
    # What a copy has brought besides its entries.
    new_plans: int = 0
    new_surveys: Sequence[str] = ()
    notices: list[Notice] = field(default_factory=list)
    # The ids of the rows that have been corrected since, and of new grades that are on no sheet.
    outdated: list[str] = field(default_factory=list)
    unplanned: list[str] = field(default_factory=list)
    # New visits that are dated before their plan or after today, and those of past seasons.
    oddly_dated: int = 0
    late: int = 0
    # The objects that those found unfit, each with that grade.
    late_unfit: list[tuple[int, Grade]] = field(default_factory=list)

    @property
    def outranked(self) -> list[str]:
        """Return the ids of those whose last grade is a better one, from a later round."""
        last = self.study.last_known.grades
        return [
            self.study.name_of(at) for at, grade in self.late_unfit if 0 <= last[at] < grade - 1
        ]

    @property
    def plan(self) -> int:
        """Return the plan to show: one that has failed, or else the last. -1 with none."""
        checks = checks_of(self.study)
        return max(self.plans, key=lambda it: (checks[it].has_failed, it), default=-1)


@dataclass(frozen=True)
class _Placed:
    row: Returned
    season: int
    # UNKNOWN where the id is unknown, or is in doubt between these candidates.
    place: int
    candidates: tuple[str, ...] | None = None


def record(
    study: Study,
    files: Sequence[ReturnedFile],
    author: str,
    settled: Mapping[int, Returned | None] | None = None,
) -> Recording:
    """Return the study with the files' rows in it. Raise an `IdQuestion` for a file in doubt.

    `settled` has the engineer's answer to each `Doubt` by its `at`, or None to leave the row out.
    """
    original = study = study.viewing(None)
    copies = [(it.copy, it) for it in files if it.copy]
    # One copy's survey can end a season that was only just opened for another's entries.
    for copy, file in (*copies, *copies[:-1]):
        study = with_seasons_of(study, copy, file)
    found, ledger = Recording(study), Ledger(study, author)
    for copy, file in copies:
        found.notices += left_behind(study, copy, file.name)
    objects: dict[int, list[int]] = {}
    for at, placed in _placed_rows(found, files, settled or {}):
        _enter(found, ledger, at, placed)
        if placed.place != UNKNOWN and not (placed.row.copied and not placed.row.copied.visit):
            objects.setdefault(placed.season, []).append(placed.place)
    found.study = ledger.recorded()
    if any(it.is_closed for it in study.seasons) and found.study is not original:
        found.study = with_scores_cut(found.study.with_closed_surveys())
    found.changes_nothing = found.study is original
    if folders := [it for copy, _ in copies for it in copy.visit_folders]:
        known = dict.fromkeys([*study.visit_folders, *folders])
        found.study = replace(found.study, visit_folders=(*known,))
    found.plans = [it for own in sorted(objects.items()) for it in _plan_meant(study, *own)]
    found.new_plans = len(study.plans) - len(original.plans)
    sources = [it.sources[0] for it in original.graded_surveys]
    found.new_surveys = [it.name for it in study.graded_surveys if it.sources[0] not in sources]
    closed = [study.surveys[it.stands_at].name for it in study.seasons if it.is_closed]
    found.new_surveys = [
        *dict.fromkeys(
            [*found.new_surveys, *closed[sum(it.is_closed for it in original.seasons) :]]
        )
    ]
    return found


def _enter(found: Recording, ledger: Ledger, at: int, placed: _Placed) -> None:
    row, season = placed.row, found.study.seasons[placed.season]
    fate: Fate | Doubt
    if row.copied:
        fate = ledger.take_copied(at, row, row.copied)
    elif not (row.grade or row.flaws or row.remark or row.outcome != "note"):
        fate = "blank"
    elif placed.candidates is not None:
        fate = Doubt(at, row, "doubtful_id", candidates=placed.candidates)
    elif placed.place == UNKNOWN:
        fate = Doubt(at, row, "unknown_id")
    else:
        fate = ledger.take(at, row, placed.season, placed.place)
    is_off = bool(season.plans) and not row.copied and placed.place not in season.on_sheets
    if isinstance(fate, Doubt):
        found.doubts.append(replace(fate, is_off_the_sheets=is_off and fate.is_a_conflict))
        return
    found.fates[fate] += 1
    if fate == "outdated":
        found.outdated.append(row.object_id)
    if is_off and fate != "blank" and placed.place not in season.entries:
        found.unplanned.append(row.object_id)
    if fate in ("new", "again", "no_access", "gone"):
        issued, visit = season.plans[0].date if season.plans else "", row.as_visit(placed.place)
        found.oddly_dated += visit.has_iso_date and not issued <= row.date <= str(date.today())
        found.late += season is not found.study.season
        if season is not found.study.season and row.grade and row.grade > UNFIT:
            found.late_unfit.append((placed.place, row.grade))


def _placed_rows(
    found: Recording, files: Sequence[ReturnedFile], settled: Mapping[int, Returned | None]
) -> Iterator[tuple[int, _Placed]]:
    """Yield each row that was not left out, under its number among those of all the files."""
    study, start = found.study, 0
    for file in sorted(files, key=lambda it: it.copy is None):  # a copy may hold a sheet's rows
        given = [*entries_of(study, file.copy, file.name)] if file.copy else file.rows
        answered = [settled.get(at, row) for at, row in enumerate(given, start)]
        rows = [ours or theirs for ours, theirs in zip(answered, given, strict=True)]
        placed = _copied(rows) if file.copy else _on_sheet(found, file, rows)
        pairs = enumerate(zip(answered, placed, strict=True), start)
        yield from ((at, it) for at, (is_kept, it) in pairs if is_kept)
        start += len(given)


def _copied(rows: Sequence[Returned]) -> list[_Placed]:
    entries = ((row, row.copied) for row in rows if row.copied)
    return [_Placed(row, it.at if it.visit else -1, it.place) for row, it in entries]


def _on_sheet(found: Recording, file: ReturnedFile, rows: Sequence[Returned]) -> list[_Placed]:
    study, known = found.study, found.study.stock.ids
    written = np.array([it.object_id for it in file.rows], object)
    matches = match_ids(known, written, file.answers, may_be_new=False)
    coded = _seasons_by_code(study, file)
    tabs: dict[str, list[int]] = {}
    for at, row in enumerate(rows):
        if row.code not in coded:
            tabs.setdefault(row.sheet, []).append(at)
    for tab in map(np.array, tabs.values() if file.table else ()):
        assert file.table is not None
        check_table(study.stock, file.table.take(tab), matches.places[tab], file.name, file.answers)
    if known is not None and len(matches.near):
        meant = known[matches.places[matches.near]]
        found.notices.append(respelling_notice(file.name, written[matches.near], meant))

    # The ids that the engineer has given, and those in doubt, as they stand.
    asked = [at for at, it in enumerate(rows) if it.id_is_exact or it.object_id in matches.doubts]
    options = [*{*(it for own in matches.doubts.values() for it in own)}]
    typed = np.array([*(rows[at].object_id for at in asked), *options], object)
    places = (
        match_ids(known, typed, may_be_new=False, is_intact=True).places.tolist() if asked else []
    )
    place_of, own = dict(zip(typed.tolist(), places, strict=True)), matches.places.tolist()
    for at in asked:
        own[at] = place_of[rows[at].object_id]

    visits = [it.as_visit(place) for it, place in zip(rows, own, strict=True)]
    likeliest = _season_meant(study, [visits[at] for tab in tabs.values() for at in tab])
    by_tab = {
        name: _season_meant(study, [visits[at] for at in it], likeliest)
        for name, it in tabs.items()
    }
    placed = []
    for row, place in zip(rows, own, strict=True):
        season = coded[row.code] if row.code in coded else by_tab[row.sheet]
        candidates = None if row.id_is_exact else matches.doubts.get(row.object_id)
        on_sheets = [
            it for it in candidates or () if place_of[it] in study.seasons[season].on_sheets
        ]
        is_sure = candidates is None or on_sheets == [row.object_id]
        placed.append(
            _Placed(row, season, place) if is_sure else _Placed(row, season, UNKNOWN, candidates)
        )
    return placed


def _seasons_by_code(study: Study, file: ReturnedFile) -> dict[str, int]:
    """Return the season of each of our own sheets in the file. Raise for any other project's."""
    seasons = {plan.code: at for at, it in enumerate(study.seasons) for plan in it.plans}
    found = {}
    for code in filter(None, map(SHEET_CODE.fullmatch, sorted({it.code for it in file.rows}))):
        if code[1] == study.identity and code[2] in seasons:
            found[code[0]] = seasons[code[2]]
        elif not file.answers.is_same_stock:
            is_ours = code[1] == study.identity
            raise (id_questions.other_plan if is_ours else id_questions.other_project)(file.name)
    return found


def _season_meant(study: Study, visits: Sequence[Visit], otherwise: int = -1) -> int:
    """Return the season whose sheets the visits fit best. A tie goes to that one, or the latest."""
    visits = [it for it in visits if it.has_finding and it.place != UNKNOWN]
    begins = [it.plans[0].date if it.plans else "" for it in study.seasons]

    def fit(at: int, season: Season) -> tuple[int, bool, int, bool, int]:
        ends = next(filter(None, begins[at + 1 :]), "9")
        in_time = sum(it.has_iso_date and begins[at] <= it.date < ends for it in visits)
        if season is study.season:
            on_sheets = sum(it.place in season.on_sheets for it in visits)
            return on_sheets, False, in_time, at == otherwise, at
        held = [it for it in visits if _is_held(season.entries, it)]
        # A visit made since a later survey would be outranked by it, if it were filed here.
        awaited = sum(
            it.place in season.on_sheets
            and it.place not in season.seen
            and not _is_held(season.entries, it)
            and not (
                it.has_iso_date
                and it.date >= ends
                and study.last_known.surveys[it.place] > season.stands_at
            )
            for it in visits
        )
        is_telling = (
            len(held) >= _TOO_MANY_FOR_CHANCE
            or all(it.date for it in visits)
            or not all(_is_held(season.findings, it) for it in held)  # it has been corrected since
        )
        is_old_news = bool(visits) and len(held) == len(visits) and is_telling
        return awaited + len(held) * is_telling, is_old_news, in_time, at == otherwise, at

    return max(fit(*it) for it in enumerate(study.seasons))[-1]


def _is_held(entries: Mapping[int, Sequence[Visit]], visit: Visit) -> bool:
    own = entries.get(visit.place, ())
    return any(it.finding == visit.finding and visit.date in ("", it.date) for it in own)


def _plan_meant(study: Study, season: int, objects: Sequence[int]) -> list[int]:
    """Return the season's plan whose sheets hold most of the objects, and then fewest others."""
    earlier = sum(len(it.plans) for it in study.seasons[:season])
    fits = (
        (int(np.isin(plan.on_sheets, objects).sum()), len(plan.on_sheets), at)
        for at, plan in enumerate(study.seasons[season].plans, earlier)
    )
    return [it[-1] for it in sorted((held, held and -size, at) for held, size, at in fits)[-1:]]
