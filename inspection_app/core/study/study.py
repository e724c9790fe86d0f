"""All that a project holds. It is frozen: every change makes another, which shares its arrays."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.grades import GRADES, UNFIT
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Settings
from inspection_app.core.study.fair_sample import as_closed, in_one_test
from inspection_app.core.study.known import LAST_GRADE, LastKnown, as_column, last_known
from inspection_app.core.study.records import Areas, Correction, Decision, ReportFields
from inspection_app.core.study.results import ModelOutput, Results, results_of
from inspection_app.core.study.season import Plan, Season
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import NOT_INSPECTED, Survey, joined


@dataclass(frozen=True, eq=False)
class Study:
    stock: Stock
    # Oldest first, and at least one.
    surveys: tuple[Survey, ...]
    # Oldest first. The last is the open one, and every other has a plan or a visit.
    seasons: tuple[Season, ...] = field(default_factory=lambda: (Season(),), kw_only=True)
    # All but `selected`, which each survey answers for itself. `settings` puts the two together.
    shared_settings: Settings = field(default_factory=Settings)
    report: ReportFields = field(default_factory=ReportFields)
    # Oldest first. The last one is in force.
    decisions: tuple[Decision, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # The same in every copy of the project, and on its crew sheets.
    identity: str = field(default="", kw_only=True)
    areas: Areas = field(default_factory=Areas, kw_only=True)
    # Whole paths: of the layers to draw under the map, and of the folders from which the visits'
    # photographs lead.
    outlines: tuple[str, ...] = field(default=(), kw_only=True)
    visit_folders: tuple[str, ...] = field(default=(), kw_only=True)
    # The place of the survey that is looked at, or None for the latest. It is not saved.
    viewed: int | None = None

    @property
    def current(self) -> int:
        """Return the place of the survey that results, settings and changes are about."""
        return self.latest if self.viewed is None else self.viewed

    @property
    def graded_surveys(self) -> tuple[Survey, ...]:
        return self.surveys[: self.latest + 1]

    @cached_property
    def latest(self) -> int:
        """Return the place of the latest survey that has grades or is a season's, or else 0."""
        later = reversed(range(1, len(self.surveys)))
        surveys = ((at, self.surveys[at]) for at in later)
        return next((at for at, it in surveys if it.is_of_a_season or it.inspected.any()), 0)

    @property
    def survey(self) -> Survey:
        return self.surveys[self.current]

    @property
    def next_survey(self) -> Survey | None:
        """Return the survey with predictions but no grades yet. None while an older is viewed."""
        return next(iter(self.surveys[self.latest + 1 :]), None) if self.viewed is None else None

    @property
    def can_be_evaluated(self) -> bool:
        """Return whether a model has graded an inspected object. A register alone has none."""
        inspected = self.survey.inspected
        return any(inspected[it.objects].any() for it in self.survey.predictions)

    @property
    def decision(self) -> Decision | None:
        """Return the last decision made on this survey, or else on the nearest before it."""
        return next(reversed(self._decisions_so_far), None)

    @property
    def earlier_decisions(self) -> list[Decision]:
        return self._decisions_so_far[:-1]

    @property
    def _decisions_so_far(self) -> list[Decision]:
        made = (it for it in self.decisions if self.viewed is None or it.survey <= self.viewed)
        return sorted(made, key=lambda it: it.survey)

    @property
    def settings(self) -> Settings:
        return replace(self.shared_settings, selected=self.survey.selected)

    def results(self) -> Results:
        """Return each model's predictions beside the true grades of the survey in view."""
        following = None
        if self.next_survey:
            following = results_of(self._stock_to_plan_for, self.next_survey)
        stock = self._with_last_grades(self.known_before_test.grades)
        before, earlier = self._before_lenient_corrections(), self.surveys[: self.current]
        results = results_of(stock, self.survey, following, before, earlier)
        any_grade = {LAST_GRADE: as_column(np.array(GRADES))} if self.latest else {}
        at_other_times = (self.stock.columns, any_grade, *(it.columns for it in self.surveys))
        notices = (*results.notices, *self._about_the_sample())
        return replace(results, columns_at_other_times=at_other_times, notices=notices)

    def _about_the_sample(self) -> Iterator[Notice]:
        if self.survey.is_of_a_season and self.survey.inspected.any():
            if self.survey.selected != "fairly":
                yield Notice("sample_unfair", details={"survey": self.survey.name})
            elif self.survey.is_of_a_part:
                yield Notice("sample_of_a_part")
            if known := self.known_unfit_in_the_sample:
                yield Notice("sample_flatters", known)

    @property
    def known_unfit_in_the_sample(self) -> int:
        """Return how many of a season's tested objects were known to be unfit before it."""
        is_known = self.known_before_test.by_id >= UNFIT
        return int((is_known & self.survey.inspected).sum()) if self.survey.is_of_a_season else 0

    def latest_scores(self, model: str, *, whole_stock: bool) -> Iterator[ModelOutput]:
        """Yield the model's predictions to plan by, the newest first."""
        for survey in reversed(self.surveys[0 if whole_stock else self.latest :]):
            own = [it for it in survey.predictions if it.model == model]
            if not whole_stock:
                own = [it.where(survey.grades[it.objects] == NOT_INSPECTED) for it in own]
            if own := [*filter(len, own)]:
                scores = joined(own, self.stock)
                yield ModelOutput(scores, survey.grades[scores.objects], self._stock_to_plan_for)

    @cached_property
    def _stock_to_plan_for(self) -> Stock:
        return (
            self._with_last_grades(self.known_before_season().grades) if self.latest else self.stock
        )

    def _with_last_grades(self, grades: Ints) -> Stock:
        """Return the stock with one more column, where a test can have earlier grades at all."""
        if not self.latest or self.stock.spelled(LAST_GRADE):
            return self.stock
        return replace(self.stock, columns={**self.stock.columns, LAST_GRADE: as_column(grades)})

    def _before_lenient_corrections(self) -> Ints | None:
        """Return the survey's grades as if no unfit one had been lowered. None if none was."""
        visits = {
            it.id for season in self.seasons_in_the_test for it in season.visits if it.cancels
        }
        own = (
            it
            for it in self.corrections
            if (it.visit in visits if it.visit else it.survey == self.survey.name)
        )
        lowered = [(it.place, it.old - 1) for it in own if it.place is not None and it.old > UNFIT]
        if not lowered:
            return None
        worst = np.full(self.stock.size, NOT_INSPECTED, np.int8)
        np.maximum.at(worst, *np.array(lowered).T)
        grades = self.survey.grades
        worst = worst[self.stock.identities(np.arange(len(worst)))]
        before = np.where(self.survey.inspected, np.maximum(grades, worst), grades)
        return None if np.array_equal(before, grades) else before

    @cached_property
    def last_known(self) -> LastKnown:
        """Return the latest word on each object, from any survey or visit."""
        return last_known(self.stock, self.surveys, self.seasons)

    def known_before_survey(self, place: int) -> LastKnown:
        return last_known(self.stock, self.surveys[:place], self.seasons)

    @property
    def seasons_in_the_test(self) -> list[Season]:
        """Return the closed seasons whose samples are the test of the survey in view."""
        return in_one_test(self.seasons, self.current)

    @property
    def start_of_the_test(self) -> int:
        """Return the place of the survey in view, or of the first of those that are one test."""
        return next((it.stands_at for it in self.seasons_in_the_test), self.current)

    @cached_property
    def known_before_test(self) -> LastKnown:
        return self.known_before_survey(self.start_of_the_test)

    def known_before_season(self, place: int = -1) -> LastKnown:
        season = self.seasons[place]
        surveys = self.surveys[: season.survey + 1] if season.has_records else self.surveys
        return last_known(self.stock, surveys, self.seasons[:place])

    def place_of(self, name: str) -> int | None:
        """Return the place of the graded survey with that name, in any letter case."""
        names = [it.name.casefold() for it in self.graded_surveys]
        return names.index(name.casefold()) if name.casefold() in names else None

    def viewing(self, place: int | None) -> "Study":
        viewed = None if place == self.latest else place
        return self if viewed == self.viewed else replace(self, viewed=viewed)

    def with_settings(self, settings: Settings) -> "Study":
        """Return the study with those settings. Only visits say if a season's sample is fair."""
        selected = self.survey.selected if self.survey.is_of_a_season else settings.selected
        answered = self.with_survey(replace(self.survey, selected=selected))
        return replace(answered, shared_settings=replace(settings, selected="unknown"))

    def with_survey(self, survey: Survey) -> "Study":
        """Return the study with that survey in place of the current one."""
        at = self.current
        return replace(self, surveys=(*self.surveys[:at], survey, *self.surveys[at + 1 :]))

    @property
    def season(self) -> Season:
        """Return the open season, to which new plans and visits belong."""
        return self.seasons[-1]

    @property
    def plans(self) -> list[Plan]:
        """Return every issued plan, oldest first."""
        return [plan for season in self.seasons for plan in season.plans]

    @property
    def has_field_records(self) -> bool:
        return bool(self.corrections) or any(it.has_records for it in self.seasons)

    def with_season(self, season: Season, place: int = -1) -> "Study":
        """Return the study with that season in place of the open one, or of the one at `place`."""
        seasons = [*self.seasons]
        if season.has_records and seasons[place] is self.season and not self.season.has_records:
            season = replace(season, survey=self.latest)
        seasons[place] = season
        study = replace(self, seasons=tuple(seasons))
        return study.with_closed_surveys(season.stands_at) if season.is_closed else study

    def with_closed_surveys(self, start: int = 0) -> "Study":
        """Return the study with closed seasons' surveys, from that place on, up to date."""
        surveys = [*self.surveys]
        for at in (it.stands_at for it in self.seasons if it.is_closed and it.stands_at >= start):
            surveys[at] = as_closed(surveys[at], self.stock, in_one_test(self.seasons, at))
        return self if (*surveys,) == self.surveys else replace(self, surveys=(*surveys,))

    def in_new_season(self) -> "Study":
        """Return the study with an empty season open. The last is kept if it has any record."""
        past = self.seasons if self.season.has_records else self.seasons[:-1]
        return replace(self, seasons=(*past, Season()))

    def name_of(self, place: int) -> str:
        """Return an object's id or, where it has none, its row in the file."""
        return self.stock.id_of(place) or str(self.rows[place])

    @cached_property
    def rows(self) -> Ints:
        """Return each object's row in the first file that scored it, or its number in the stock."""
        rows = np.arange(1, self.stock.size + 1, dtype=np.int32)
        for it in reversed([it for survey in self.surveys for it in survey.predictions]):
            if it.rows is not None:
                rows[it.objects] = it.rows
        return rows

    @property
    def simulated(self) -> bool:
        return any(it.simulated for survey in self.surveys for it in survey.sources)

    @property
    def ever_inspected(self) -> Mask:
        """Return which objects have a grade in any survey, themselves or under their id."""
        found = np.logical_or.reduce([it.all_grades >= 0 for it in self.surveys])
        namesakes = self.stock.namesakes
        return np.asarray(
            found if namesakes is None else np.bincount(namesakes, found)[namesakes] > 0
        )

    def without_next_survey(self) -> "Study":
        """Return the study without the next survey's predictions, in the season that they ended."""
        *past, last = self.seasons
        is_undone = past and past[-1].survey == self.latest and not last.has_records
        seasons = tuple(past) if is_undone and not past[-1].is_closed else self.seasons
        return replace(self, surveys=self.graded_surveys, seasons=seasons)

    def has_data_of(self, other: "Study") -> bool:
        """Return whether the two give the same results, so that nothing needs sorting again."""
        return (
            self.stock is other.stock
            and self.viewed == other.viewed
            and len(self.surveys) == len(other.surveys)
            # A past season's grades are among the last grades.
            and (not self.latest or self.seasons[:-1] == other.seasons[:-1])
            and all(
                value is getattr(theirs, name)
                for ours, theirs in zip(self.surveys, other.surveys, strict=True)
                for name, value in vars(ours).items()
                if name != "selected"
            )
        )

    def has_records_of(self, other: "Study") -> bool:
        """Return whether the two differ in nothing but the report's fields."""
        names = (it.name for it in fields(self) if it.name != "report")
        return all(getattr(self, name) is getattr(other, name) for name in names)


def identity_of(survey: Survey) -> str:
    """Return the identity of a project that begins with this survey: that of its first table."""
    first = survey.sources[0]
    return (first.sha256 or hashlib.sha256(ascii((first.rows, first.roles)).encode()).hexdigest())[
        :8
    ]
